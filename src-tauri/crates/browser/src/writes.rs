//! What became of the things that actions sent: their answers, and what a fresh load finds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::json;
use waymark_protocol::{Dispatch, Fact, Outgoing, Survey};

use crate::Browser;
use crate::background::BackgroundTab;
use crate::fault::{Fault, Result, refuse};
use crate::observe::{self, Ids};
use crate::page::{PATIENCE, Page};

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);
/// A page that has stood still for this long, and waits for nothing that can be seen, is as it will stay.
const STILLNESS: Duration = Duration::from_millis(400);
/// With less patience than this left after loading, a page could not even be read.
const LEAST_PATIENCE: Duration = Duration::from_secs(3);

impl Browser {
    /// All that has left, or has been answered, since the last call.
    pub fn dispatches(&mut self) -> Vec<Outgoing> {
        let mut news = Vec::new();
        self.cdp.update(|state| news = state.ledger.take_news(&state.mask));
        news
    }

    /// Tells what has left and has no answer yet, even while an action is under way.
    pub fn unanswered(&self) -> impl Fn() -> Vec<Outgoing> + Send + Sync + use<> {
        let cdp = self.cdp.clone();
        move || {
            let state = cdp.state();
            state.ledger.unanswered(&state.mask)
        }
    }

    /// Waits for the timers that inputs set, such as an autosave's, and for the answers to what has left.
    pub async fn await_writes(&mut self, limit: Duration) {
        let (deadline, deliberated) = (Instant::now() + limit, self.cdp.deliberation());
        if let Ok(page) = self.tabs.current() {
            let (frames, arguments) = (page.known_frames(), json!([limit.as_millis() as u64]));
            let waits =
                frames.iter().map(|it| page.run_for::<()>(it, "awaitOwed", arguments.clone(), limit + PATIENCE));
            let _ = tokio::time::timeout_at(deadline.into(), join_all(waits)).await;
        }
        self.cdp.await_answers(deadline + (self.cdp.deliberation() - deliberated), |_| false).await;
    }

    /// Loads the address in a tab that nobody sees and that changes nothing: of its requests other than GET, only
    /// those that `is_read` pass. Gives the page once it is `ready`, or has nothing more coming, or patience ends.
    pub fn fresh_load<R, P>(
        &self,
        url: &str,
        ready: R,
        is_read: P,
        patience: Duration,
    ) -> impl Future<Output = std::result::Result<Survey, Fact>> + Send + use<R, P>
    where
        R: Fn(&Survey) -> bool + Send + 'static,
        P: Fn(&Dispatch) -> bool + Send + Sync + 'static,
    {
        let (cdp, url) = (self.cdp.clone(), url.to_owned());
        async move {
            let deadline = Instant::now() + patience;
            let found = match BackgroundTab::open(&cdp, &url, Some(Arc::new(is_read))).await {
                Ok(tab) => read_when(&tab, url, ready, deadline.max(Instant::now() + LEAST_PATIENCE)).await,
                Err(fault) => Err(fault),
            };
            found.map_err(|fault| cdp.mask().fact(fault.said()))
        }
    }
}

async fn read_when(
    tab: &BackgroundTab,
    url: String,
    ready: impl Fn(&Survey) -> bool,
    deadline: Instant,
) -> Result<Survey> {
    let (began, mut ids) = (Instant::now(), Ids::default());
    let mut last: Option<(Survey, Instant)> = None;
    loop {
        let has_stood_still = last.as_ref().is_some_and(|(_, since)| since.elapsed() >= STILLNESS);
        // Asked before the look, which then takes in what the last timer brought.
        let is_final = has_stood_still && !expects_more(&tab.page, deadline).await;
        match survey_at_rest(tab, &mut ids).await {
            Ok(Some(survey)) => {
                let is_same = last.as_ref().is_some_and(|(last, _)| *last == survey);
                if ready(&survey) || (is_final && is_same) {
                    return Ok(survey);
                }
                if !is_same {
                    last = Some((survey, Instant::now()));
                }
                tokio::time::sleep(BETWEEN_LOOKS).await;
            }
            Ok(None) | Err(Fault::Left) => tab.page.check()?,
            Err(fault) => return Err(fault),
        }
        if Instant::now() >= deadline {
            let Some((survey, _)) = last else { refuse!(NoAnswer { url, seconds: began.elapsed().as_secs() }) };
            return Ok(survey);
        }
        // A request that is held open for news never ends.
        if began.elapsed() > (deadline - began).mul_f32(0.75) {
            tab.page.update(|tab| tab.network.end_action());
        }
    }
}

async fn survey_at_rest(tab: &BackgroundTab, ids: &mut Ids) -> Result<Option<Survey>> {
    if !tab.comes_to_rest().await? {
        return Ok(None);
    }
    Ok(Some(observe::survey(&tab.page, ids, None).await?.into_survey()))
}

/// A socket may bring the record at any time, and a timer when it is due.
async fn expects_more(page: &Page, deadline: Instant) -> bool {
    let left = json!([deadline.saturating_duration_since(Instant::now()).as_millis() as u64]);
    let frames = page.known_frames();
    let timers = join_all(frames.iter().map(|frame| page.run::<bool>(frame, "hasTimers", left.clone()))).await;
    page.read(|tab| tab.has_socket) == Some(true) || timers.contains(&Ok(true))
}
