//! The agent end to end: the built command, a real Chromium, and a scripted model.

mod approvals;
mod carry;
mod checks;
mod demo;
#[cfg(target_os = "linux")]
mod demonstrations;
mod doctor;
#[cfg(target_os = "linux")]
mod downloads;
mod errand;
mod evals;
mod examiner;
mod exports;
mod facade;
mod faults;
mod files;
mod growth;
mod history;
mod import;
#[cfg(target_os = "linux")]
mod keys;
mod knowledge;
mod launching;
#[cfg(target_os = "linux")]
mod lifecycle;
mod lists;
mod logins;
mod long_run;
mod loops;
mod mcp;
mod memory;
mod network;
#[cfg(target_os = "linux")]
mod outages;
mod outside;
#[cfg(target_os = "linux")]
mod own_chrome;
mod person;
mod proof;
mod providers;
#[cfg(target_os = "linux")]
mod python;
mod react;
mod receipts;
mod released;
mod replies;
mod routines;
mod routines_lists;
mod routines_proof;
mod rules;
mod search;
mod secrets;
mod shop;
#[cfg(target_os = "linux")]
mod snap;
mod steering;
#[cfg(target_os = "linux")]
mod teaching;
mod trials;
mod turns;
mod vision;

use std::process::Command;

#[test]
fn the_command_needs_no_webview() {
    let arguments = ["tree", "--offline", "--package", "waymark", "--edges", "normal,build", "--prefix", "none"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"waymark-engine"), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(crates.iter().find(|name| ["tauri", "webkit", "gtk"].iter().any(|gui| name.contains(gui))), None);
}
