//! Waits for what an action set going, within limits, and never for a fixed time.

use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::json;

use super::turn::Turn;
use crate::cdp::{DownloadState, Loading, State};
use crate::fault::{Fault, Result};
use crate::page::PATIENCE;

/// For a server to answer a navigation.
pub(super) const NAVIGATION_LIMIT: Duration = Duration::from_secs(20);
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
        // Each round ends with a navigation or an answered request, either of which can start more.
        for round in 0..12 {
            if self.finish_loading(expecting).await? {
                (expecting, since) = (Expecting::Page, Instant::now());
            }
            if expecting == Expecting::Nothing {
                return Ok(());
            }
            let answered = self.page.read(|tab| tab.network.answered.len());
            match self.let_frames_rest(expecting, round == 0).await {
                Err(Fault::Left) if self.page.check().is_ok() => {
                    expecting = Expecting::Page;
                    continue;
                }
                rested => rested?,
            }
            let limit = if expecting == Expecting::Page { PAGE_REQUEST_LIMIT } else { REQUEST_LIMIT };
            let waited = self.finish_requests(since + limit).await?;
            let is_quiet = !waited && answered == self.page.read(|tab| tab.network.answered.len());
            if self.page.read(|tab| is_navigating(tab.loading)) != Some(true) && (is_quiet || since.elapsed() >= limit)
            {
                break;
            }
        }
        self.await_window_and_downloads().await;
        Ok(())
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
        if !page.within(NAVIGATION_LIMIT, |tab| tab.loading != Loading::Requested).await? {
            page.call("Page.stopLoading", json!({})).await?;
            self.news.push(format!(
                "the server did not answer within {} s, so loading was stopped",
                NAVIGATION_LIMIT.as_secs()
            ));
        }
        page.within(PARSE_LIMIT, |tab| tab.loading != Loading::Parsing).await?;
        page.within(LOAD_LIMIT, |tab| tab.loading != Loading::Parsed).await?;
        // What has not loaded by now is not waited for again.
        page.update(|tab| {
            if tab.loading != Loading::Requested {
                tab.loading = Loading::Done;
            }
        });
        Ok(true)
    }

    async fn let_frames_rest(&self, expecting: Expecting, is_first_round: bool) -> Result<()> {
        let top = self.page.top_frame().await?;
        let is_new_page = expecting == Expecting::Page;
        let limit = if is_new_page { TIMER_LIMIT / 2 } else { TIMER_LIMIT };
        let first_sign =
            if expecting == Expecting::Effect && is_first_round { FIRST_SIGN_LIMIT } else { Duration::ZERO };
        let rest = |frame, first_sign: Duration| {
            let args = json!([limit.as_millis() as u64, first_sign.as_millis() as u64, is_new_page]);
            self.page.run_for::<()>(frame, "settle", args, PATIENCE + limit / 2)
        };
        let before = self.before.iter().flat_map(|look| look.frames.iter().skip(1));
        let children = before.map(|frame| tokio::time::timeout(limit, rest(frame, Duration::ZERO)));
        let (rested, _) = tokio::join!(rest(&top, first_sign), join_all(children));
        rested
    }

    /// Whether there were any to wait for.
    async fn finish_requests(&self, deadline: Instant) -> Result<bool> {
        let is_idle = |tab: &crate::cdp::TabState| tab.network.pending().next().is_none() || is_navigating(tab.loading);
        if self.page.read(is_idle) != Some(false) {
            return Ok(false);
        }
        // A response can also end by going quiet, which no event announces.
        while Instant::now() < deadline && !self.page.within(Duration::from_millis(100), is_idle).await? {}
        Ok(true)
    }

    async fn await_window_and_downloads(&self) {
        let cdp = &self.page.cdp;
        if self.page.read(|tab| tab.opened_window).flatten().is_some_and(|at| at > self.started) {
            let is_new = |state: &State| state.tabs.iter().any(|tab| !self.browser.tabs.knows(&tab.id));
            cdp.within(ANNOUNCEMENT_LIMIT, |state| is_new(state) || !state.downloads.is_empty()).await;
        }
        let is_running =
            |state: &State| state.downloads.iter().any(|download| download.state == DownloadState::Running);
        cdp.within(DOWNLOAD_LIMIT.saturating_sub(self.started.elapsed()), |state| !is_running(state)).await;
    }
}

fn is_navigating(loading: Loading) -> bool {
    loading != Loading::Done
}
