//! A tab behind the agent's, in the same context, that nobody is told of.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::emulation::SetScriptExecutionDisabledParams;
use chromiumoxide_cdp::cdp::browser_protocol::network::SetBypassServiceWorkerParams;
use chromiumoxide_cdp::cdp::browser_protocol::page::NavigateParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::{CloseTargetParams, CreateTargetParams};
use serde_json::json;
use tokio::sync::oneshot;

use crate::cdp::{Cdp, Loading, ReadTest, TabState};
use crate::facts::HostBlock;
use crate::fault::{Fault, Result, refuse};
use crate::hosts::web_address;
use crate::page::{PATIENCE, Page};

pub(crate) const LOAD_LIMIT: Duration = Duration::from_secs(20);
const TIMER_LIMIT_MS: u64 = 3_000;

/// Closes its tab however the reading ends.
pub(crate) struct BackgroundTab {
    pub page: Page,
    _open: oneshot::Sender<()>,
}

impl BackgroundTab {
    pub async fn blank(cdp: &Cdp) -> Result<Self> {
        let ((open, ended), (give, given)) = (oneshot::channel(), oneshot::channel());
        tokio::spawn(keep(cdp.clone(), give, ended));
        let page = given.await.map_err(|_| Fault::Left)?;
        page.probe().await?;
        Ok(Self { page, _open: open })
    }

    /// With a test, the tab may only read.
    pub async fn open(cdp: &Cdp, address: &str, read_test: Option<ReadTest>) -> Result<Self> {
        let (url, guard) = (web_address(address)?, cdp.state().guard.clone());
        if let Some(blocked) = guard.judge(&url, false).await {
            refuse!(NotOpened { url: url.into(), why: HostBlock::of(blocked) });
        }
        let tab = Self::blank(cdp).await?;
        let page = &tab.page;
        if read_test.is_some() {
            page.update(|tab| tab.read_test = read_test);
            let calls = cdp.state().read_only_calls();
            for call in calls {
                page.call(call).await?;
            }
        }
        page.update(|tab| tab.network.begin_action());
        let answer = page.answer(page.send(NavigateParams::new(url.as_str())), LOAD_LIMIT).await?;
        if answer["isDownload"] == true {
            refuse!(NoPage { url: url.into() });
        }
        if let Some(status) = page.read(|tab| tab.status).flatten().filter(|status| *status >= 400) {
            refuse!(PageFailed { url: url.into(), status });
        }
        if let Some(error) = answer["errorText"].as_str().filter(|error| !error.is_empty()) {
            let why = guard.cause(url.as_str(), error).explained();
            refuse!(NotOpened { url: url.into(), why });
        }
        Ok(tab)
    }

    /// Draws the HTML as if the address had served it, so that its pictures come with the site's cookies.
    pub async fn showing(cdp: &Cdp, address: &str, html: &str) -> Result<Self> {
        let (url, tab) = (web_address(address)?, Self::blank(cdp).await?);
        let page = &tab.page;
        page.call(SetBypassServiceWorkerParams::new(true)).await?;
        page.update(|tab| (tab.stand_in, tab.loading) = (Some(html.to_owned()), Loading::Requested));
        page.answer(page.send(NavigateParams::new(url.as_str())), LOAD_LIMIT).await?;
        page.within(PATIENCE, |tab| tab.status.is_some() && tab.loading == Loading::Done).await?;
        Ok(tab)
    }

    /// Waits a little. False while the page is still fetching what it shows.
    pub async fn comes_to_rest(&self) -> Result<bool> {
        let page = &self.page;
        let is_idle = |tab: &TabState| {
            matches!(tab.loading, Loading::Done | Loading::Parsed) && tab.network.pending().next().is_none()
        };
        let answered = || page.read(|tab| tab.network.answered.len());
        if !page.within(Duration::from_millis(200), is_idle).await? {
            return Ok(false);
        }
        let (before, frame) = (answered(), page.top_frame().await?);
        page.run::<usize>(&frame, "settle", json!([TIMER_LIMIT_MS, 0, true])).await?;
        Ok(page.read(is_idle) == Some(true) && answered() == before)
    }
}

/// Owns the tab from before it exists, so that a reading which is dropped half way leaves none open.
async fn keep(cdp: Cdp, give: oneshot::Sender<Page>, ended: oneshot::Receiver<()>) {
    let browser_context_id = cdp.state().context_id();
    let address = cdp.state().address_behind();
    let blank = CreateTargetParams { browser_context_id, background: Some(true), ..CreateTargetParams::new(address) };
    let Ok(created) = cdp.call(blank).await else { return };
    let id = created["targetId"].as_str().unwrap_or_default().to_owned();
    cdp.within(PATIENCE, |state| state.tab(&id).is_some()).await;
    let page = cdp.state().tab(&id).map(|tab| Page::new(&cdp, tab));
    if let Some(page) = page {
        let _ = give.send(page.clone());
        let _ = ended.await;
        // A page that saves as it is left would put what it loaded over what has been written since.
        let _ = page.call(SetScriptExecutionDisabledParams::new(true)).await;
    }
    let _ = cdp.call(CloseTargetParams::new(id)).await;
}
