//! A private display with a window manager and tauri-driver on it.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use tempfile::TempDir;
use waymark_tests::{Bus, Hands, Home, Running, binary, wait_for};

use crate::window::Window;

pub struct Desktop {
    pub bus: Bus,
    driver: Box<dyn ChildWrapper>,
    manager: Child,
    display: Child,
    display_name: String,
    port: u16,
    _user_folders: TempDir,
}

impl Desktop {
    /// Its windows keep their data in `home`, and look for local model servers only at `local_servers`.
    pub fn start(home: &Path, local_servers: &str) -> Self {
        Self::start_with(home, local_servers, &[])
    }

    /// As [`Self::start`], with more in the windows' environment.
    pub fn start_with(home: &Path, local_servers: &str, variables: &[(&str, &str)]) -> Self {
        let native_driver =
            which::which("WebKitWebDriver").expect("WebKitWebDriver is missing: install webkit2gtk-driver");
        let driver = which::which("tauri-driver").expect("tauri-driver is missing: run `cargo install tauri-driver`");
        let (display, display_name) = start_display();
        let user_folders = TempDir::new().unwrap();
        let manager = start_window_manager(&display_name, user_folders.path());
        let bus = Bus::start();
        let [port, native_port] = free_ports();

        let mut command = Command::new(driver);
        command
            .args(["--port", &port.to_string(), "--native-port", &native_port.to_string(), "--native-driver"])
            .arg(native_driver)
            .envs(
                ["TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"]
                    .map(|name| (name, user_folders.path())),
            )
            .env("DISPLAY", &display_name)
            .env("DBUS_SESSION_BUS_ADDRESS", &bus.address)
            .env("LC_ALL", "C.UTF-8")
            .env("NO_AT_BRIDGE", "1")
            // The display has no GPU, and emulating one costs several times as much as drawing without.
            .env("WEBKIT_DISABLE_COMPOSITING_MODE", "1")
            .env("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1")
            .env("WAYMARK_HOME", home)
            .env("WAYMARK_LOCAL_SERVERS", local_servers)
            .env("WAYMARK_KEY_STORE", "file")
            .env("WAYMARK_SEARCH", "")
            .env("WAYMARK_CHROME_DIR", "")
            .envs(variables.iter().copied())
            .env_remove("WAYMARK_API_KEY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null());
        let driver = CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn().unwrap();
        let desktop = Self { bus, driver, manager, display, display_name, port, _user_folders: user_folders };
        wait_for("the window manager", || desktop.windows_in("_NET_SUPPORTING_WM_CHECK").pop());
        for port in [port, native_port] {
            wait_for("the driver to listen", || TcpStream::connect(("127.0.0.1", port)).ok());
        }
        desktop
    }

    /// With a person at the browsers that its windows show.
    pub fn with_hands(home: &Path) -> (Self, Hands) {
        let hands = Hands::install();
        let desktop = Self::start_with(home, "", &[("PATH", &hands.search_path())]);
        let hands = hands.at(&desktop.display_name);
        (desktop, hands)
    }

    pub async fn open_window(&self) -> Window {
        Window::open(self.port, &binary("waymark-desktop")).await
    }

    /// A start of the program on this desktop, outside the driver.
    pub fn start_program(&self, home: &Home) -> Running {
        let mut command = home.command("waymark-desktop");
        command.env("DISPLAY", &self.display_name).env("DBUS_SESSION_BUS_ADDRESS", &self.bus.address);
        command.envs(["XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path())));
        Running::start(command.env("NO_AT_BRIDGE", "1").env_remove("WAYLAND_DISPLAY"))
    }

    /// Takes the focus from the window, by minimising it, and gives its number.
    pub fn look_away(&self) -> u32 {
        let window = wait_for("a window with the focus", || self.active_window());
        self.xdotool(&["windowminimize", &window.to_string()]);
        wait_for("the focus to go", || self.active_window().is_none().then_some(()));
        window
    }

    pub fn turn_to(&self, window: u32) {
        self.xdotool(&["windowactivate", &window.to_string()]);
        wait_for("the focus to come", || (self.active_window() == Some(window)).then_some(()));
    }

    pub fn active_window(&self) -> Option<u32> {
        self.windows_in("_NET_ACTIVE_WINDOW").pop()
    }

    /// From the lowest to the topmost.
    pub fn stack(&self) -> Vec<u32> {
        self.windows_in("_NET_CLIENT_LIST_STACKING")
    }

    /// Real input, which goes to whichever window the window manager says.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.output_of("xdotool", arguments)
    }

    fn windows_in(&self, property: &str) -> Vec<u32> {
        let said = self.output_of("xprop", &["-root", property]);
        let numbers =
            said.split([' ', ',', '\n']).filter_map(|word| u32::from_str_radix(word.strip_prefix("0x")?, 16).ok());
        numbers.filter(|window| *window != 0).collect()
    }

    fn output_of(&self, program: &str, arguments: &[&str]) -> String {
        let run = Command::new(program).args(arguments).env("DISPLAY", &self.display_name).output();
        String::from_utf8(run.unwrap_or_else(|_| panic!("{program} is missing: use scripts/test")).stdout).unwrap()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // The group holds the native driver and the app too.
        let _ = self.driver.kill();
        for child in [&mut self.manager, &mut self.display] {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

fn start_display() -> (Child, String) {
    let mut xvfb = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null()) // It complains of every display number that is taken.
        .spawn()
        .expect("Xvfb is missing: install xvfb");
    let number = BufReader::new(xvfb.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
    (xvfb, format!(":{number}"))
}

fn start_window_manager(display: &str, user_folders: &Path) -> Child {
    Command::new("openbox")
        .arg("--sm-disable")
        .envs(["XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, user_folders)))
        .env("DISPLAY", display)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .expect("openbox is missing: install openbox")
}

fn free_ports() -> [u16; 2] {
    [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|held| held.local_addr().unwrap().port())
}
