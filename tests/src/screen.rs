//! A private display with a window manager, and the programs that run on it.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};

use crate::{Home, wait_for};

pub struct Screen {
    programs: Vec<Box<dyn ChildWrapper>>,
    display: String,
    /// For what its programs write.
    pub folder: Home,
}

impl Screen {
    /// `size` is such as `1280x800`.
    pub fn start(size: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp", "-noreset"]);
        xvfb.stdout(Stdio::piped());
        let mut xvfb = spawn(xvfb);
        let number = BufReader::new(xvfb.stdout().take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        let mut screen = Self { programs: vec![xvfb], display: format!(":{number}"), folder: Home::default() };
        screen.run(screen.command("openbox"));
        wait_for("the window manager", || {
            screen.command("xdotool").arg("get_desktop").output().ok()?.status.success().then_some(())
        });
        screen
    }

    /// What `DISPLAY` is set to.
    pub fn display(&self) -> &str {
        &self.display
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.envs(["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.folder.path())));
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
        command
    }

    /// The program ends with the screen.
    pub fn run(&mut self, command: Command) {
        self.programs.push(spawn(command));
    }
}

fn spawn(mut command: Command) -> Box<dyn ChildWrapper> {
    command.stderr(Stdio::null());
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn().expect("a program is missing: use scripts/test")
}

impl Drop for Screen {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            // Xvfb removes its socket only if it is asked to end.
            let _ = program.signal(15);
            let _ = program.wait();
        }
    }
}
