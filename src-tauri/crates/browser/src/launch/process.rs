//! The browser's process, which never outlives Waymark's.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{ChildStderr, Stdio};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::browser::{CloseParams, GetVersionParams};
use serde_json::json;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;
use waymark_protocol::{Certificate, Fact, Problem};

use super::{ProfileLease, Program, pipe, preferences, route};
use crate::cdp::{Cdp, Link};
use crate::child::child_command;
use crate::facts::LaunchFault;
use crate::guard::Proxy;
#[cfg(target_os = "linux")]
use crate::manners::Manners;
use crate::scratch::{self, Scratch};

const START_LIMIT: Duration = Duration::from_secs(45);
const LAST_WORDS_LIMIT: Duration = Duration::from_secs(2);
/// How long a browser may take to write a named profile to the disk and exit.
const EXIT_LIMIT: Duration = Duration::from_secs(8);

const FLAGS: &[&str] = &[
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
    // A locked key ring would stall a hidden browser, and lose a profile's logins between a desktop and a terminal.
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1280,940",
];

const DISABLED_FEATURES: &[&str] = &[
    // A page restored from the back-forward cache does not announce its frames again.
    "BackForwardCache",
    "Translate",
    "MediaRouter",
    "OptimizationHints",
    // Loading the address bar's popups ahead of their use is a third of the work of starting.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    // A renderer is started ahead for each new context, and mostly ends with it unused.
    "SpareRendererForSitePerProcess",
    // They put a warning in the way of a site that speaks only HTTP.
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
];

/// Edge, and Chrome when elevated, would start themselves again without the pipes.
const WINDOWS_FLAGS: &[&str] = &["--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"];

/// The link, and the last line that the browser has written to standard error.
type Spawned = io::Result<(Link, watch::Receiver<Fact>)>;

/// What is settled when a browser starts.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub program: Program,
    pub headless: bool,
    pub for_person: bool,
    pub trusted: Vec<Certificate>,
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        (&self.program.path, self.headless, self.for_person, &self.trusted)
            == (&other.program.path, other.headless, other.for_person, &other.trusted)
    }
}

/// Dropping it kills the browser, and removes its profile unless that is a named one.
pub(crate) struct Process {
    /// Takes how long the browser is given to exit by itself.
    stop: Option<mpsc::Sender<Duration>>,
    profile: Option<ProfileLease>,
    keeper: Option<JoinHandle<()>>,
    #[cfg(target_os = "linux")]
    manners: Option<Manners>,
}

impl Process {
    /// Returns once the browser answers.
    pub async fn start(
        recipe: &Recipe,
        profile: Option<ProfileLease>,
        proxy: Option<&Proxy>,
    ) -> Result<(Self, Link), Problem> {
        let Recipe { ref program, headless, trusted, .. } = recipe.clone();
        if let (Some(snap), Some(profile)) = (&program.snap, &profile) {
            snap.admit(profile.folder())?;
        }
        let mut flags = proxy.map(route::flags).unwrap_or_default();
        flags.extend(headless.then(|| "--headless".to_owned()));
        #[cfg(target_os = "linux")]
        let manners = if headless || recipe.for_person { None } else { Manners::start().await };
        #[cfg(target_os = "linux")]
        flags.extend(manners.as_ref().map(Manners::flag));
        let (started, spawned) = oneshot::channel();
        let (stop, stopped) = mpsc::channel();
        let (kept, named) = (program.clone(), profile.clone());
        // Linux ties a child's life to the thread that spawned it, so that thread has to stay.
        let keeper = thread::spawn(move || keep(&kept, &flags, named, &trusted, started, &stopped));
        let process = Self {
            stop: Some(stop),
            profile,
            keeper: Some(keeper),
            #[cfg(target_os = "linux")]
            manners,
        };
        let cause = match spawned.await.map_err(io::Error::other).flatten() {
            Ok((link, last_words)) => match greet(link, last_words).await {
                Ok(link) => return Ok((process, link)),
                Err(cause) => cause.into(),
            },
            Err(error) => Fact::verbatim(error),
        };
        Err(LaunchFault::NotStarted { path: program.path.display().to_string(), cause }.into())
    }

    pub fn profile(&self) -> Option<&ProfileLease> {
        self.profile.as_ref()
    }

    /// Whether its windows cannot come forward by themselves.
    pub fn is_held_back(&self) -> bool {
        cfg_select! {
            target_os = "linux" => self.manners.is_some(),
            _ => false,
        }
    }

    /// A named profile's browser is asked to exit, since only then does it write down all that it holds.
    pub async fn close(self, cdp: &Cdp) {
        if let (Some(profile), Some(stop)) = (&self.profile, &self.stop) {
            profile.save_session(cdp).await;
            let _ = cdp.call(CloseParams::default()).await;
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

async fn greet(mut link: Link, mut last_words: watch::Receiver<Fact>) -> Result<Link, LaunchFault> {
    link.send(json!({ "id": 0, "method": GetVersionParams::IDENTIFIER }).to_string()).await;
    let answer = timeout(START_LIMIT, link.receive()).await;
    if let Ok(Some(_)) = answer {
        return Ok(link);
    }
    drop(timeout(LAST_WORDS_LIMIT, last_words.wait_for(|_| false)).await);
    let (seconds, saying) = (START_LIMIT.as_secs(), last_words.borrow().clone());
    Err(if answer.is_ok() { LaunchFault::Exited { saying } } else { LaunchFault::Unresponsive { seconds, saying } })
}

fn keep(
    program: &Program,
    flags: &[String],
    named: Option<ProfileLease>,
    trusted: &[Certificate],
    started: oneshot::Sender<Spawned>,
    stopped: &mpsc::Receiver<Duration>,
) {
    named.iter().for_each(ProfileLease::clear_stale_locks);
    let spawned = Scratch::create(program.snap.as_ref()).and_then(|scratch| {
        let profile = named.as_ref().map_or(scratch.path(), ProfileLease::folder);
        preferences::write(profile, trusted)?;
        Ok((spawn(&program.path, flags, profile, is_root(scratch.path()))?, scratch))
    });
    let ((mut child, link), _scratch) = match spawned {
        Ok(spawned) => spawned,
        Err(error) => return drop(started.send(Err(error))),
    };
    let (said, last_words) = watch::channel(LaunchFault::NoLastWords.into());
    if let Some(stderr) = child.stderr().take() {
        thread::spawn(move || listen(stderr, &said));
    }
    drop(started.send(Ok((link, last_words))));
    scratch::sweep(program.snap.as_ref());
    let grace = stopped.recv().unwrap_or_default();
    let since = Instant::now();
    while since.elapsed() < grace && matches!(child.try_wait(), Ok(None)) {
        thread::sleep(Duration::from_millis(10));
    }
    let _ = child.kill();
}

fn spawn(executable: &Path, flags: &[String], profile: &Path, as_root: bool) -> io::Result<(pipe::Child, Link)> {
    let mut command = child_command(executable);
    command.args(FLAGS).arg(format!("--disable-features={}", DISABLED_FEATURES.join(",")));
    command.args(flags).arg(format!("--user-data-dir={}", profile.display()));
    if cfg!(windows) {
        command.args(WINDOWS_FLAGS);
    }
    if as_root {
        command.arg("--no-sandbox");
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    pipe::spawn(command)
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

/// Reads to the end, since a full pipe would block the browser.
fn listen(stderr: ChildStderr, last_words: &watch::Sender<Fact>) {
    for line in BufReader::new(stderr).split(b'\n').map_while(Result::ok) {
        if !line.trim_ascii().is_empty() {
            last_words.send_replace(Fact::verbatim(String::from_utf8_lossy(line.trim_ascii())));
        }
    }
}
