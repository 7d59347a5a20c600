//! Reads a row's own page in a tab behind the list's.

use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::page::NavigateParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::{CloseTargetParams, CreateTargetParams};
use serde_json::json;
use waymark_protocol::{Cell, Fact};

use super::facts::PagingFault;
use crate::Browser;
use crate::cdp::{Cdp, Loading, TabState};
use crate::facts::{HostBlock, Refusal};
use crate::fault::{Fault, Result, refuse};
use crate::hosts::web_address;
use crate::page::{PATIENCE, Page};

const LOAD_LIMIT: Duration = Duration::from_secs(20);
const TIMER_LIMIT_MS: u64 = 3_000;

/// Closes its tab however the reading ends.
struct BackgroundTab {
    cdp: Cdp,
    id: String,
}

impl BackgroundTab {
    async fn open(cdp: &Cdp) -> Result<(Self, Page)> {
        cdp.update(|state| state.expects_tab = true);
        let browser_context_id = cdp.state().context_id();
        let blank =
            CreateTargetParams { browser_context_id, background: Some(true), ..CreateTargetParams::new("about:blank") };
        let created = cdp.call(blank).await?;
        let tab = Self { cdp: cdp.clone(), id: created["targetId"].as_str().unwrap_or_default().to_owned() };
        cdp.within(PATIENCE, |state| state.tab(&tab.id).is_some()).await;
        cdp.update(|state| (state.expects_tab, state.tab_opened) = (false, None));
        let page = Page::new(cdp, cdp.state().tab(&tab.id).ok_or(Fault::Left)?);
        Ok((tab, page))
    }
}

impl Drop for BackgroundTab {
    fn drop(&mut self) {
        drop(self.cdp.send(CloseTargetParams::new(self.id.clone())));
        // The agent is never to hear of it, though it takes a moment to close.
        self.cdp.update(|state| state.tabs.retain(|tab| tab.id != self.id));
    }
}

impl Browser {
    /// The labelled values on a page, which is opened and closed behind the current one.
    pub async fn particulars(&mut self, url: &str) -> std::result::Result<Vec<(String, Cell)>, Fact> {
        let mask = self.cdp.mask();
        let mut values = self.read_behind(url).await.map_err(|fault| mask.fact(fault.said()))?;
        mask.texts(values.iter_mut().map(|(label, _)| label));
        mask.cells(values.iter_mut().map(|(_, cell)| cell).collect());
        Ok(values)
    }

    async fn read_behind(&mut self, address: &str) -> Result<Vec<(String, Cell)>> {
        let (url, guard) = (web_address(address)?, self.guard());
        if let Some(blocked) = guard.judge(&url, false).await {
            refuse!(NotOpened { url: url.into(), why: HostBlock::of(blocked) });
        }
        let (_tab, page) = BackgroundTab::open(&self.cdp).await?;
        page.probe().await?;
        page.update(|tab| tab.network.begin_action());
        let answer = page.answer(page.send(NavigateParams::new(url.as_str())), LOAD_LIMIT).await?;
        if answer["isDownload"] == true {
            return Err(Fault::refusal(PagingFault::NoPage { url: url.into() }));
        }
        if let Some(status) = page.read(|tab| tab.status).flatten().filter(|status| *status >= 400) {
            return Err(Fault::refusal(PagingFault::PageFailed { url: url.into(), status }));
        }
        if let Some(error) = answer["errorText"].as_str().filter(|error| !error.is_empty()) {
            let why = guard.cause(url.as_str(), error).explained();
            return Err(Fault::refusal(Refusal::NotOpened { url: url.into(), why }));
        }
        let deadline = Instant::now() + LOAD_LIMIT;
        loop {
            match read_at_rest(&page).await {
                Ok(Some(values)) => return Ok(values),
                Ok(None) | Err(Fault::Left) if Instant::now() < deadline => page.check()?,
                Ok(None) => refuse!(NoAnswer { url: url.into(), seconds: LOAD_LIMIT.as_secs() }),
                Err(fault) => return Err(fault),
            }
        }
    }
}

/// None while the page is still fetching what it shows.
async fn read_at_rest(page: &Page) -> Result<Option<Vec<(String, Cell)>>> {
    let is_idle = |tab: &TabState| {
        matches!(tab.loading, Loading::Done | Loading::Parsed) && tab.network.pending().next().is_none()
    };
    let answered = || page.read(|tab| tab.network.answered.len());
    if !page.within(Duration::from_millis(200), is_idle).await? {
        return Ok(None);
    }
    let (before, frame) = (answered(), page.top_frame().await?);
    page.run::<usize>(&frame, "settle", json!([TIMER_LIMIT_MS, 0, true])).await?;
    if page.read(is_idle) != Some(true) || answered() != before {
        return Ok(None);
    }
    page.run(&frame, "particulars", json!([*page.cdp.mask()])).await.map(Some)
}
