//! The person's own Chrome: where it listens, their leave to connect, and the tab that they hand over.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, SystemTime};
use std::{fmt, fs};

use chromiumoxide_cdp::cdp::browser_protocol::target::GetTargetsParams;
use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::http::StatusCode;
use url::Url;
use waymark_protocol::{ChromeState, ChromeTab, Fact, Problem};

use crate::cdp::{Cdp, Link, Setup, Switchboard, Wire, read};
use crate::facts::ChromeFault;
use crate::guard::Guard;

const ALLOW_LIMIT: Duration = Duration::from_secs(120);

type Attempt = Shared<BoxFuture<'static, Result<Switchboard, Problem>>>;

/// Holds the one connection, which clones share.
#[derive(Clone)]
pub struct Chrome(Arc<Inner>);

struct Inner {
    /// The user-data folders that it may have.
    folders: Vec<PathBuf>,
    /// It outlives those who wait for it, since a second one would put a second question on top of the first.
    attempt: Mutex<Option<Attempt>>,
    handed: Mutex<Vec<Weak<str>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Target {
    target_id: String,
    r#type: String,
    subtype: Option<String>,
    title: String,
    url: String,
    parent_frame_id: String,
}

/// Where in it a run works.
#[derive(Clone, Debug)]
pub struct Personal {
    pub chrome: Chrome,
    /// A tab's id, or words of its title or address. Without one, a new tab.
    pub tab: Option<String>,
    /// The tab was named for an earlier run. Words may fit another by now, so only its id finds it, or else a new one
    /// will do.
    pub is_sequel: bool,
}

impl Chrome {
    pub fn in_one_of(folders: Vec<PathBuf>) -> Self {
        Self(Arc::new(Inner { folders, attempt: Mutex::default(), handed: Mutex::default() }))
    }

    /// It asks the person nothing.
    pub async fn state(&self) -> ChromeState {
        let attempt = self.attempt().clone();
        match attempt {
            Some(attempt) if attempt.peek().is_some() => ChromeState::Connected,
            Some(_) => ChromeState::Asking,
            None if find(&self.0.folders).await.is_some() => ChromeState::Found,
            None => ChromeState::Off,
        }
    }

    /// Waits for the person's Allow, unless they have given it.
    pub async fn connect(&self) -> Result<(), Problem> {
        self.wire().await.map(drop)
    }

    /// The web pages that are open, for the person to choose from. None are before they have allowed it.
    pub async fn tabs(&self) -> Result<Vec<ChromeTab>, Problem> {
        if self.state().await != ChromeState::Connected {
            return Ok(Vec::new());
        }
        let pages = self.targets().await?.into_iter().filter(|it| it.r#type == "page" && it.subtype.is_none());
        let tabs = pages.map(|Target { target_id, title, url, .. }| ChromeTab { id: target_id, title, url });
        Ok(tabs.filter(|tab| tab.url.starts_with("http")).collect())
    }

    /// Whether one runs for the site of the tab, or of a frame in it. Chrome does not tell which pages use it.
    async fn has_shared_worker(&self, tab: &str) -> Result<bool, Problem> {
        let targets = self.targets().await?;
        let origin = |it: &Target| Url::parse(&it.url).ok().map(|url| url.origin());
        let frames = targets.iter().filter(|it| it.target_id == tab || it.parent_frame_id == tab);
        let origins: Vec<_> = frames.filter_map(origin).collect();
        Ok(targets.iter().filter(|it| it.r#type == "shared_worker").filter_map(origin).any(|it| origins.contains(&it)))
    }

    async fn targets(&self) -> Result<Vec<Target>, Problem> {
        let cdp = Cdp::new(self.wire().await?, Setup::default(), Guard::default());
        let mut answer = cdp.call(GetTargetsParams::default()).await.map_err(|_| ChromeFault::ChromeOff)?;
        Ok(read(answer["targetInfos"].take()))
    }

    async fn wire(&self) -> Result<Wire, Problem> {
        let attempt = self.attempt().get_or_insert_with(|| ask(self.0.folders.clone())).clone();
        let unanswered = ChromeFault::ChromeUnanswered { seconds: ALLOW_LIMIT.as_secs() };
        let board = timeout(ALLOW_LIMIT, attempt).await.map_err(|_| unanswered)??;
        Ok(board.branch().await.ok_or(ChromeFault::ChromeOff)?.into())
    }

    /// Without one that has failed, or whose browser has gone.
    fn attempt(&self) -> MutexGuard<'_, Option<Attempt>> {
        let mut attempt = self.0.attempt.lock().unwrap_or_else(PoisonError::into_inner);
        attempt.take_if(|it| it.peek().is_some_and(|ended| !ended.as_ref().is_ok_and(Switchboard::is_open)));
        attempt
    }

    /// No other run gets the tab while this lives.
    fn claim(&self, tab: &str) -> Result<Arc<str>, ChromeFault> {
        let mut handed = self.0.handed.lock().unwrap_or_else(PoisonError::into_inner);
        handed.retain(|it| it.strong_count() > 0);
        if handed.iter().filter_map(Weak::upgrade).any(|it| *it == *tab) {
            return Err(ChromeFault::HandedTabBusy);
        }
        let claim = Arc::from(tab);
        handed.push(Arc::downgrade(&claim));
        Ok(claim)
    }
}

impl fmt::Debug for Chrome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Chrome").field(&self.0.folders).finish()
    }
}

impl Personal {
    /// Refuses what could not be enforced, before the person is asked anything.
    pub fn check(&self, guard: &Guard, has_profile: bool) -> Result<(), Problem> {
        if has_profile {
            return Err(ChromeFault::ChromeWithProfile.into());
        }
        if self.tab.is_some() && !self.is_sequel && guard.has_lists() {
            return Err(ChromeFault::HandedTabWithLists.into());
        }
        Ok(())
    }

    /// A way in, and the claim on the tab that is handed over, whose site counts as one that the person named.
    pub(crate) async fn enter(&self, guard: &Guard) -> Result<(Wire, Option<Arc<str>>), Problem> {
        let wire = self.chrome.wire().await?;
        let Some(wanted) = self.tab.as_deref().filter(|_| !guard.has_lists()) else { return Ok((wire, None)) };
        let words = wanted.trim().to_lowercase();
        let has_words = |text: &String| !self.is_sequel && !words.is_empty() && text.to_lowercase().contains(&words);
        let mut tabs = self.chrome.tabs().await?;
        tabs.retain(|tab| tab.id == wanted || has_words(&tab.title) || has_words(&tab.url));
        match &tabs[..] {
            [] if self.is_sequel => Ok((wire, None)),
            [] => Err(ChromeFault::HandedTabGone.into()),
            [tab] if self.chrome.has_shared_worker(&tab.id).await? => match self.is_sequel {
                true => Ok((wire, None)),
                false => Err(ChromeFault::HandedTabSharesWorker.into()),
            },
            [tab] => {
                // By a later run, the address may be one that a page led to.
                if !self.is_sequel {
                    guard.start_at(&tab.url).map_err(|cause| ChromeFault::ChromeUnreachable { cause })?;
                }
                // The page is public content, if it is, though the run never loaded it.
                if let Ok(url) = Url::parse(&tab.url) {
                    guard.judge(&url, true).await;
                }
                Ok((wire, Some(self.chrome.claim(&tab.id)?)))
            }
            _ => Err(ChromeFault::HandedTabUnclear { count: tabs.len(), words: wanted.into() }.into()),
        }
    }
}

fn ask(folders: Vec<PathBuf>) -> Attempt {
    let asking = async move {
        let address = find(&folders).await.ok_or(ChromeFault::ChromeOff)?;
        let link = Link::over_socket(&address).await.map_err(|error| match error {
            Error::Http(answer) if answer.status() == StatusCode::FORBIDDEN => ChromeFault::ChromeDeclined,
            error => ChromeFault::ChromeUnreachable { cause: Fact::verbatim(error) },
        })?;
        Ok::<_, Problem>(Switchboard::over(link))
    };
    let attempt = asking.boxed().shared();
    tokio::spawn(attempt.clone().map(drop));
    attempt
}

/// The socket of the one that began to listen last. A browser that has closed may leave its note behind.
async fn find(folders: &[PathBuf]) -> Option<String> {
    let mut notes: Vec<_> = folders.iter().filter_map(|folder| note_in(folder)).collect();
    notes.sort();
    for (_, port, path) in notes.into_iter().rev() {
        if TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_ok() {
            return Some(format!("ws://127.0.0.1:{port}{path}"));
        }
    }
    None
}

/// When Chrome wrote down its port and its socket's path, and those.
fn note_in(folder: &Path) -> Option<(SystemTime, u16, String)> {
    let file = folder.join("DevToolsActivePort");
    let text = fs::read_to_string(&file).ok()?;
    let mut lines = text.lines();
    let (port, path) = (lines.next()?.parse().ok()?, lines.next().filter(|path| path.starts_with('/'))?);
    Some((fs::metadata(file).ok()?.modified().ok()?, port, path.to_owned()))
}
