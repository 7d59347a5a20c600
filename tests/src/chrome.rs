//! A Chromium as a person has it open: on a display, with its switch for remote debugging on, and one tab.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use serde_json::json;

use crate::{Home, chromium, wait_for};

pub struct OwnChrome {
    /// The display, its window manager and the browser.
    programs: Vec<Box<dyn ChildWrapper>>,
    display: String,
    folder: Home,
}

impl OwnChrome {
    pub fn open_at(url: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]);
        xvfb.stdout(Stdio::piped());
        let mut xvfb = spawn(xvfb);
        let number = BufReader::new(xvfb.stdout().take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        let mut chrome = Self { programs: vec![xvfb], display: format!(":{number}"), folder: Home::default() };

        let (folder, profile) = (&chrome.folder, chrome.folder());
        fs::create_dir(profile.join("Default")).and(fs::create_dir(chrome.downloads())).unwrap();
        folder.file("Local State", json!({"devtools": {"remote_debugging": {"user-enabled": true}}}).to_string());
        folder.file("Default/Preferences", json!({"download": {"default_directory": chrome.downloads()}}).to_string());
        chrome.programs.push(spawn(chrome.command("openbox")));
        let mut browser = chrome.command(chromium().to_str().unwrap());
        browser.args(["--no-sandbox", "--no-first-run", "--disable-gpu", "--password-store=basic"]);
        browser.args(["--disable-background-networking", "--disable-component-update"]);
        browser.args([&format!("--user-data-dir={}", profile.display()), url]);
        chrome.programs.push(spawn(browser));
        wait_for("Chromium to listen", || profile.join("DevToolsActivePort").exists().then_some(()));
        chrome
    }

    /// Its user-data folder.
    pub fn folder(&self) -> PathBuf {
        self.folder.path().into()
    }

    pub fn downloads(&self) -> PathBuf {
        self.folder().join("Downloads")
    }

    pub fn press(&self, key: &str) {
        assert!(self.command("xdotool").args(["key", key]).status().unwrap().success());
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.folder())));
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
        command
    }
}

fn spawn(mut command: Command) -> Box<dyn ChildWrapper> {
    command.stderr(Stdio::null());
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn().expect("a program is missing: use scripts/test")
}

impl Drop for OwnChrome {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            // Xvfb removes its socket only if it is asked to end.
            let _ = program.signal(15);
            let _ = program.wait();
        }
    }
}
