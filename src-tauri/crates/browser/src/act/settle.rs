//! Waits for what an action set going, within limits, and never for a fixed time.

use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::page::StopLoadingParams;
use futures::future::join_all;
use serde_json::json;

use super::turn::Turn;
use crate::cdp::{Loading, State, TabState};
use crate::facts::Effect;
use crate::fault::{Fault, Result};
use crate::outgoing::WRITE_LIMIT;
use crate::page::PATIENCE;

/// For a server to answer a navigation.
pub(super) const NAVIGATION_LIMIT: Duration = Duration::from_secs(15);
/// For a document to be parsed, and then again for its pictures and frames.
const PARSE_LIMIT: Duration = Duration::from_secs(10);
const LOAD_LIMIT: Duration = Duration::from_secs(2);
/// For an announced navigation or window to come about.
const ANNOUNCEMENT_LIMIT: Duration = Duration::from_secs(1);
/// For an action's requests, and for those that a new page makes by itself.
const REQUEST_LIMIT: Duration = Duration::from_secs(6);
const PAGE_REQUEST_LIMIT: Duration = Duration::from_secs(3);
const TIMER_LIMIT: Duration = Duration::from_millis(3_200);
/// For a first sign of life from a worker, a socket or storage, none of which can be followed.
const FIRST_SIGN_LIMIT: Duration = Duration::from_millis(250);
/// Each round ends with a navigation or an answered request, either of which can start more.
const MOST_ROUNDS: u32 = 12;
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expecting {
    /// No input was sent: only a navigation under way is waited for.
    Nothing,
    /// One of several inputs was sent.
    Progress,
    Effect,
    Page,
}

impl Turn<'_> {
    pub async fn settle(&mut self, mut expecting: Expecting) -> Result<()> {
        let mut since = Instant::now();
        let mut downloads_asked = 0;
        for round in 0..MOST_ROUNDS {
            let deliberated = self.page.cdp.deliberation();
            if self.finish_loading(expecting).await? {
                (expecting, since) = (Expecting::Page, Instant::now());
            }
            if expecting == Expecting::Nothing {
                return Ok(());
            }
            let answered = self.requests_answered();
            match self.let_frames_rest(expecting, round == 0).await {
                Err(Fault::Left) if self.page.check().is_ok() => {
                    expecting = Expecting::Page;
                    continue;
                }
                rested => downloads_asked = downloads_asked.max(rested?),
            }
            let has_written = self.finish_writes(is_navigating).await?;
            if has_written {
                since = Instant::now();
            }
            let deadline = since + if expecting == Expecting::Page { PAGE_REQUEST_LIMIT } else { REQUEST_LIMIT };
            let is_quiet =
                !self.finish_requests(deadline).await? && !has_written && answered == self.requests_answered();
            // What was held has only now left.
            if self.page.cdp.deliberation() > deliberated {
                since = Instant::now();
                continue;
            }
            let is_staying = self.page.read(is_navigating) != Some(true);
            if is_staying && (is_quiet || Instant::now() >= deadline) {
                break;
            }
        }
        self.await_window().await;
        self.await_downloads(downloads_asked).await;
        Ok(())
    }

    fn requests_answered(&self) -> Option<usize> {
        self.page.read(|tab| tab.network.answered.len())
    }

    /// Whether there was a navigation to wait for.
    async fn finish_loading(&mut self, expecting: Expecting) -> Result<bool> {
        let page = &self.page;
        page.check()?;
        let loading = page.read(|tab| tab.loading).unwrap_or_default();
        if loading == Loading::Done || (expecting == Expecting::Nothing && loading != Loading::Requested) {
            return Ok(false);
        }
        if let Loading::Announced(at) = loading {
            page.within(ANNOUNCEMENT_LIMIT.saturating_sub(at.elapsed()), |tab| tab.loading != loading).await?;
        }
        self.finish_writes(|tab| tab.loading != Loading::Requested).await?;
        // A call on the page may have sat out part of the limit already.
        let patience = NAVIGATION_LIMIT.saturating_sub(self.started.elapsed()).max(NAVIGATION_LIMIT / 3);
        if !page.within(patience, |tab| tab.loading != Loading::Requested).await? {
            page.call(StopLoadingParams::default()).await?;
            self.notes.push(Effect::LoadingStopped { seconds: NAVIGATION_LIMIT.as_secs() });
        }
        self.finish_parsing().await?;
        page.within(LOAD_LIMIT, |tab| tab.loading != Loading::Parsed).await?;
        // What has not loaded by now is not waited for again.
        page.update(|tab| {
            if tab.loading != Loading::Requested {
                tab.loading = Loading::Done;
            }
        });
        Ok(true)
    }

    /// A document that is slow to arrive is waited for, and one that a script has hung is not.
    async fn finish_parsing(&self) -> Result<()> {
        let deadline = Instant::now() + PARSE_LIMIT;
        let is_parsed = |tab: &TabState| tab.loading != Loading::Parsing;
        while Instant::now() < deadline && !self.page.within(PARSE_LIMIT / 10, is_parsed).await? {
            if self.page.probe().await == Err(Fault::Hung) {
                return Err(Fault::Hung);
            }
        }
        Ok(())
    }

    /// How many downloads the frames have asked for.
    async fn let_frames_rest(&self, expecting: Expecting, is_first_round: bool) -> Result<usize> {
        let top = self.page.top_frame().await?;
        let is_new_page = expecting == Expecting::Page;
        let limit = if is_new_page { TIMER_LIMIT / 2 } else { TIMER_LIMIT };
        let first_sign =
            if expecting == Expecting::Effect && is_first_round { FIRST_SIGN_LIMIT } else { Duration::ZERO };
        let rest = |frame, first_sign: Duration| {
            let args = json!([limit.as_millis() as u64, first_sign.as_millis() as u64, is_new_page]);
            self.page.run_for::<usize>(frame, "settle", args, PATIENCE + limit / 2)
        };
        let before = self.before.iter().flat_map(|look| look.frames.iter().skip(1));
        let children = before.map(|frame| tokio::time::timeout(limit, rest(frame, Duration::ZERO)));
        let (top, children) = tokio::join!(rest(&top, first_sign), join_all(children));
        Ok(top? + children.into_iter().flatten().flatten().sum::<usize>())
    }

    /// Waits for the answers to what has left, unless the tab moves on. Whether there were any to wait for.
    async fn finish_writes(&self, has_moved_on: fn(&TabState) -> bool) -> Result<bool> {
        let page = &self.page;
        let is_over = |state: &State| page.obstacle(state).is_some() || state.tab(&page.id).is_some_and(has_moved_on);
        let first = page.cdp.state().ledger.writes_since(self.started).map(|write| write.left).min();
        let has_waited = page.cdp.await_answers(first.map_or(self.started, |left| left + WRITE_LIMIT), is_over).await;
        page.check().map(|()| has_waited)
    }

    /// Whether there were any to wait for.
    async fn finish_requests(&self, deadline: Instant) -> Result<bool> {
        let is_idle = |tab: &TabState| tab.network.pending().next().is_none() || is_navigating(tab);
        if self.page.read(is_idle) != Some(false) {
            return Ok(false);
        }
        // A response can also end by going quiet, which no event announces.
        while Instant::now() < deadline && !self.page.within(Duration::from_millis(100), is_idle).await? {}
        Ok(true)
    }

    async fn await_window(&self) {
        if self.page.read(|tab| tab.opened_window).flatten() > Some(self.started) {
            let has_come = |state: &State| state.tab_opened > Some(self.started) || !state.transfers.is_empty();
            self.page.cdp.within(ANNOUNCEMENT_LIMIT, has_come).await;
        }
    }

    /// Those that an earlier action left running are not waited for again.
    async fn await_downloads(&mut self, asked: usize) {
        let (cdp, started) = (&self.page.cdp, self.started);
        let begun = |state: &State| state.transfers.iter().filter(|it| it.began > started).count();
        cdp.within(REQUEST_LIMIT, |state| begun(state) >= asked).await;
        let have_ended = |state: &State| !state.transfers.iter().any(|it| it.began > started && it.is_running());
        cdp.within(DOWNLOAD_LIMIT.saturating_sub(started.elapsed()), have_ended).await;
        let late = asked.saturating_sub(begun(&cdp.state()));
        self.browser.downloads.expect(late);
    }
}

fn is_navigating(tab: &TabState) -> bool {
    tab.loading != Loading::Done
}
