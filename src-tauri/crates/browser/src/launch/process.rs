//! The browser's process, which never outlives Waymark's.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use serde_json::json;
use tokio::sync::oneshot;
use waymark_protocol::{Problem, ProblemCode};

use super::{ProfileLease, route};
use crate::cdp::Cdp;
use crate::guard::Proxy;
use crate::scratch::{self, Scratch};

const START_LIMIT: Duration = Duration::from_secs(45);
/// How long a browser may take to write a named profile to the disk and exit.
const EXIT_LIMIT: Duration = Duration::from_secs(8);

const FLAGS: &[&str] = &[
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-search-engine-choice-screen",
    // A window behind others must keep drawing and keep its timers.
    "--disable-backgrounding-occluded-windows",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-smooth-scrolling",
    "--disable-hang-monitor",
    // A page restored from the back-forward cache does not announce its frames again.
    // Loading the address bar's popups ahead of their use is a third of the work of starting.
    "--disable-features=BackForwardCache,Translate,MediaRouter,OptimizationHints,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    // A locked key ring would stall a hidden browser, and lose a profile's logins between a desktop and a terminal.
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1280,940",
];

type Started = Result<String, String>;

/// Dropping it kills the browser, and removes its profile unless that is a named one.
pub(crate) struct Process {
    /// Takes how long the browser is given to exit by itself.
    stop: Option<mpsc::Sender<Duration>>,
    profile: Option<ProfileLease>,
    keeper: Option<JoinHandle<()>>,
}

impl Process {
    /// Returns the process and the address of its DevTools socket.
    pub async fn start(
        executable: PathBuf,
        headless: bool,
        profile: Option<ProfileLease>,
        proxy: Option<&Proxy>,
    ) -> Result<(Self, String), Problem> {
        let mut flags = proxy.map(route::flags).unwrap_or_default();
        flags.extend(headless.then(|| "--headless".to_owned()));
        let (started, address) = oneshot::channel();
        let (stop, stopped) = mpsc::channel();
        let (program, named) = (executable.clone(), profile.clone());
        // Linux ties a child's life to the thread that spawned it, so that thread has to stay.
        let keeper = thread::spawn(move || keep(&program, &flags, named, started, &stopped));
        let process = Self { stop: Some(stop), profile, keeper: Some(keeper) };
        let cause = match tokio::time::timeout(START_LIMIT, address).await {
            Ok(Ok(Ok(address))) => return Ok((process, address)),
            Ok(Ok(Err(cause))) => cause,
            _ => format!("it did not open its DevTools port within {} s", START_LIMIT.as_secs()),
        };
        let advice = "Check that it is Chrome, Chromium or Edge and starts by hand, or choose another with --browser";
        let message = format!("The browser {} did not start: {cause}. {advice}.", executable.display());
        Err(Problem::new(ProblemCode::BrowserFailed, message))
    }

    /// A named profile's browser is asked to exit, since only then does it write down all that it holds.
    pub async fn close(self, cdp: &Cdp) {
        if let (Some(profile), Some(stop)) = (&self.profile, &self.stop) {
            profile.save_session(cdp).await;
            let _ = cdp.call("Browser.close", json!({})).await;
            let _ = stop.send(EXIT_LIMIT);
        }
        // Waiting for the process and removing its profile both block.
        drop(tokio::task::spawn_blocking(move || drop(self)).await);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.stop.take());
        if let Some(keeper) = self.keeper.take() {
            let _ = keeper.join();
        }
    }
}

fn keep(
    executable: &Path,
    flags: &[String],
    named: Option<ProfileLease>,
    started: oneshot::Sender<Started>,
    stopped: &mpsc::Receiver<Duration>,
) {
    named.iter().for_each(ProfileLease::clear_stale_locks);
    let spawned = Scratch::create().and_then(|scratch| {
        let profile = named.as_ref().map_or(scratch.path(), ProfileLease::folder);
        Ok((spawn(executable, flags, profile, is_root(scratch.path()))?, scratch))
    });
    let (mut child, _scratch) = match spawned {
        Ok(spawned) => spawned,
        Err(error) => return drop(started.send(Err(error.to_string()))),
    };
    if let Some(stderr) = child.stderr().take() {
        thread::spawn(move || read_address(stderr, started));
    }
    scratch::sweep();
    let grace = stopped.recv().unwrap_or_default();
    let since = Instant::now();
    while since.elapsed() < grace && matches!(child.try_wait(), Ok(None)) {
        thread::sleep(Duration::from_millis(10));
    }
    let _ = child.kill();
}

fn spawn(executable: &Path, flags: &[String], profile: &Path, as_root: bool) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = Command::new(executable);
    command.args(FLAGS).args(flags).arg(format!("--user-data-dir={}", profile.display()));
    if as_root {
        command.arg("--no-sandbox");
    }
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("WAYMARK_")) {
        command.env_remove(name);
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());

    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(9)?);
    command.spawn()
}

/// Chromium will not start as root with its sandbox on. A folder just made is owned by the effective user.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    own_folder.metadata().is_ok_and(|folder| std::os::unix::fs::MetadataExt::uid(&folder) == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

fn read_address(stderr: ChildStderr, started: oneshot::Sender<Started>) {
    let mut reader = BufReader::new(stderr);
    let mut last_words = String::from("nothing");
    for line in reader.by_ref().lines().map_while(Result::ok) {
        if let Some(address) = line.strip_prefix("DevTools listening on ") {
            let _ = started.send(Ok(address.trim().to_owned()));
            // A full pipe would block the browser.
            return drop(io::copy(&mut reader, &mut io::sink()));
        }
        if !line.trim().is_empty() {
            last_words = line;
        }
    }
    let _ = started.send(Err(format!("it exited, saying {last_words}")));
}
