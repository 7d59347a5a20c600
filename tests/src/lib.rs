//! What the end-to-end tests share. Servers run on their own threads, so plain and async tests can
//! both use them, and each listens on a loopback port of its own.

mod bus;
#[cfg(target_os = "linux")]
mod chrome;
#[cfg(target_os = "linux")]
mod hands;
mod home;
mod model;
mod office;
mod pages;
#[cfg(target_os = "linux")]
mod screen;
mod server;
mod tls;

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub use bus::Bus;
#[cfg(target_os = "linux")]
pub use chrome::OwnChrome;
#[cfg(target_os = "linux")]
pub use hands::Hands;
pub use home::{Finished, Home, Running};
pub use model::{ModelRequest, Reply, ScriptedModel, StandIn};
pub use office::Office;
pub use pages::Pages;
#[cfg(target_os = "linux")]
pub use screen::Screen;
pub use server::{Server, dead_url};
pub use tls::SelfSigned;

/// Generous, since tests share a small machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A program of this workspace, from the same target folder as the running test.
pub fn binary(name: &str) -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let path = test.ancestors().nth(2).unwrap().join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "{} is missing: run `cargo build` first, or use scripts/test", path.display());
    path
}

/// The installed browser.
pub fn chromium() -> PathBuf {
    let names = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser"];
    names.into_iter().find_map(|name| which::which(name).ok()).expect("no browser is installed: use scripts/test")
}

/// The script of one of MCP's reference servers, such as `everything`.
pub fn reference_server(name: &str) -> String {
    let path =
        format!("{}/../node_modules/@modelcontextprotocol/server-{name}/dist/index.js", env!("CARGO_MANIFEST_DIR"));
    assert!(PathBuf::from(&path).exists(), "{path} is missing: run `npm ci` first, or use scripts/test");
    path
}

/// Asks until there is an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(25));
    }
}
