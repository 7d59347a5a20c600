//! The browsers that stay open after a turn, for a follow-up to go on in.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use futures::future::join_all;
use tokio::sync::oneshot;
use tokio::time::sleep;
use waymark_agent::run::Idle;
use waymark_protocol::{Bounds, Certificate, DEFAULT_IDLE_MINUTES, Problem, RunId, SafetySettings, Task};

use super::Engine;
use super::profiles::Vacancy;
use crate::RunOptions;

/// Each takes a few hundred megabytes.
const MOST_PARKED: usize = 3;
const GLANCE: Duration = Duration::from_millis(250);

/// Oldest first. Dropping the last clone closes them.
#[derive(Clone, Default)]
pub struct Parked(Arc<Mutex<Vec<Spot>>>);

struct Spot {
    conversation: RunId,
    terms: Terms,
    signed_in_at: Vec<String>,
    /// Asks its minder for the browser, which closes it if this is dropped.
    recall: oneshot::Sender<oneshot::Sender<Idle>>,
    minder: tokio::task::JoinHandle<()>,
}

/// What a browser was started with and cannot change. A follow-up on other terms gets a new one.
#[derive(PartialEq)]
pub struct Terms {
    bounds: Bounds,
    safety: SafetySettings,
    profile: Option<String>,
    executable: Option<PathBuf>,
    workspace: Option<PathBuf>,
    certificates: Vec<Certificate>,
    headless: bool,
    is_running_already: bool,
}

impl Parked {
    pub fn park(&self, conversation: RunId, terms: Terms, idle: Idle, patience: Duration) {
        let (signed_in_at, (recall, recalled)) = (idle.signed_in_at(), oneshot::channel());
        let vacancy = idle.profile().map(|lease| Vacancy::post(lease.folder()));
        let minder = tokio::spawn(mind(idle, vacancy, patience, recalled));
        let mut spots = self.spots();
        spots.retain(|spot| spot.conversation != conversation && !spot.minder.is_finished());
        spots.push(Spot { conversation, terms, signed_in_at, recall, minder });
        let excess = spots.len().saturating_sub(MOST_PARKED);
        spots.drain(..excess);
    }

    /// The browser of the turn that this task follows.
    pub async fn take(&self, task: &Task, terms: &Terms) -> Option<Idle> {
        let conversation = task.turn.as_ref()?.conversation.as_str();
        self.close(|spot| spot.conversation == conversation && spot.terms != *terms).await;
        let spot = self.spots().extract_if(.., |spot| spot.conversation == conversation).next()?;
        let (give, given) = oneshot::channel();
        spot.recall.send(give).ok()?;
        given.await.ok()
    }

    pub async fn close_all(&self) {
        self.close(|_| true).await;
    }

    pub async fn close_signed_in_at(&self, site: &str) {
        self.close(|spot| spot.signed_in_at.iter().any(|it| it == site)).await;
    }

    async fn close(&self, is_meant: impl Fn(&Spot) -> bool) {
        let minders: Vec<_> = self.spots().extract_if(.., |spot| is_meant(spot)).map(|spot| spot.minder).collect();
        join_all(minders).await;
    }

    fn spots(&self) -> MutexGuard<'_, Vec<Spot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Holds the browser until it is asked for, its time is up, its window is closed or its profile is wanted.
async fn mind(
    idle: Idle,
    vacancy: Option<Vacancy>,
    patience: Duration,
    mut recalled: oneshot::Receiver<oneshot::Sender<Idle>>,
) {
    // By the wall clock, which goes on while the computer sleeps.
    let since = SystemTime::now();
    let may_stay = |idle: &Idle| {
        idle.is_open()
            && since.elapsed().unwrap_or_default() < patience
            && !vacancy.as_ref().is_some_and(Vacancy::is_claimed)
    };
    let mut taker = None;
    while may_stay(&idle) {
        tokio::select! {
            asked = &mut recalled => {
                taker = asked.ok().filter(|_| may_stay(&idle));
                break;
            }
            () = sleep(GLANCE) => {}
        }
    }
    drop(vacancy);
    let unwanted = match taker {
        Some(taker) => taker.send(idle).err(),
        None => Some(idle),
    };
    if let Some(idle) = unwanted {
        idle.close().await;
    }
}

impl Engine {
    /// Closes the browsers of the deleted runs' conversations.
    pub(super) async fn close_browsers_of(&self, deleted: &[RunId]) {
        // One that has only just ended is still handing its browser over.
        join_all(deleted.iter().filter_map(|id| self.live.get(id)).map(|run| run.done.cancelled_owned())).await;
        self.parked.close(|spot| deleted.contains(&spot.conversation)).await;
    }

    pub(super) fn terms(&self, task: &Task, options: &RunOptions) -> Result<Terms, Problem> {
        let settings = self.settings()?;
        let (browser, options) = (settings.browser, options.clone());
        Ok(Terms {
            bounds: Bounds { secrets: Vec::new(), ..task.bounds.clone() },
            safety: settings.safety,
            profile: task.profile.clone(),
            workspace: options.workspace,
            executable: options.browser.or(browser.path.map(PathBuf::from)),
            certificates: [browser.trusted_certificates, options.certificates].concat(),
            headless: options.headless || browser.headless,
            is_running_already: options.cdp_url.is_some() || task.my_browser.is_some(),
        })
    }

    /// How long the run's browser waits for a follow-up, if it does.
    pub(super) fn idle_time(&self, options: &RunOptions) -> Result<Option<Duration>, Problem> {
        let minutes = self.settings()?.browser.idle_minutes.unwrap_or(DEFAULT_IDLE_MINUTES);
        let time = options.idle_time.unwrap_or(Duration::from_secs(u64::from(minutes) * 60));
        Ok((options.stays_open && !time.is_zero()).then_some(time))
    }
}
