//! A Chromium as a person has it open: on a display, with its switch for remote debugging on, and one tab.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::{Screen, chromium, wait_for};

pub struct OwnChrome(Screen);

impl OwnChrome {
    pub fn open_at(url: &str) -> Self {
        let mut chrome = Self(Screen::start("1280x800"));
        let (folder, profile) = (&chrome.0.folder, chrome.folder());
        fs::create_dir(profile.join("Default")).and(fs::create_dir(chrome.downloads())).unwrap();
        folder.file("Local State", json!({"devtools": {"remote_debugging": {"user-enabled": true}}}).to_string());
        folder.file("Default/Preferences", json!({"download": {"default_directory": chrome.downloads()}}).to_string());
        let mut browser = chrome.0.command(chromium());
        browser.args(["--no-sandbox", "--no-first-run", "--disable-gpu", "--password-store=basic"]);
        browser.args(["--disable-background-networking", "--disable-component-update"]);
        browser.args([&format!("--user-data-dir={}", profile.display()), url]);
        chrome.0.run(browser);
        wait_for("Chromium to listen", || profile.join("DevToolsActivePort").exists().then_some(()));
        chrome
    }

    /// Its user-data folder.
    pub fn folder(&self) -> PathBuf {
        self.0.folder.path().into()
    }

    pub fn downloads(&self) -> PathBuf {
        self.folder().join("Downloads")
    }

    pub fn press(&self, key: &str) {
        assert!(self.0.command("xdotool").args(["key", key]).status().unwrap().success());
    }
}
