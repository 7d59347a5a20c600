//! Addresses, history, tabs and dialogs: the actions that are aimed at no element.

use chromiumoxide_cdp::cdp::browser_protocol::page::{
    GetNavigationHistoryParams, HandleJavaScriptDialogParams, NavigateParams, NavigateToHistoryEntryParams,
    StopLoadingParams,
};
use serde::Deserialize;

use super::effect::Deed;
use super::settle::NAVIGATION_LIMIT;
use super::turn::Turn;
use crate::cdp::{Loading, TabState, read};
use crate::facts::{Effect, HostBlock};
use crate::fault::{Fault, Result, refuse};
use crate::hosts::web_address;
use crate::mask::has_placeholder;
use crate::page::PATIENCE;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Navigated {
    error_text: String,
    is_download: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    current_index: usize,
    entries: Vec<HistoryEntry>,
}

#[derive(Deserialize)]
struct HistoryEntry {
    id: i64,
    url: String,
}

impl Turn<'_> {
    pub async fn navigate(&mut self, address: &str) -> Result<Deed> {
        if has_placeholder(address) {
            refuse!(SecretInAddress);
        }
        let url = web_address(address)?;
        let guard = self.browser.guard();
        if let Some(blocked) = guard.judge(&url, false).await {
            refuse!(NotOpened { url: url.into(), why: HostBlock::of(blocked) });
        }
        self.leave().await?;
        self.acted = true;
        let sent = self.page.send(NavigateParams::new(url.as_str()));
        let answer: Navigated = match self.page.answer(sent, NAVIGATION_LIMIT).await {
            Err(Fault::Left) if self.page.check().is_ok() => {
                self.page.call(StopLoadingParams::default()).await?;
                refuse!(NoAnswer { url: url.into(), seconds: NAVIGATION_LIMIT.as_secs() })
            }
            answer => read(answer?),
        };
        match answer.error_text.as_str() {
            _ if answer.is_download => {
                self.page.cdp.within(PATIENCE, |state| !state.transfers.is_empty()).await;
                Ok(Deed::Input)
            }
            // An error status with no body is still the server's answer.
            "" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE" => Ok(Deed::Visit),
            error => refuse!(NotOpened { why: guard.cause(url.as_str(), error).explained(), url: url.into() }),
        }
    }

    /// Makes the tab ready to be left, whatever state it is in.
    async fn leave(&mut self) -> Result<()> {
        let is_stuck = match self.page.read(|tab| tab.loading) {
            Some(Loading::Requested) => self.page.check(),
            _ => self.page.probe().await,
        };
        let is_fresh = self.page.read(|tab| tab.status.is_none() && tab.documents.len() <= 1) == Some(true);
        match is_stuck {
            // Its process is only slow to start, and Chromium can crash if a tab is navigated before that.
            Err(Fault::Hung) if is_fresh => self.page.probe().await?,
            Err(fault @ (Fault::Crashed | Fault::Hung)) => {
                self.browser.tabs.replace(&self.page).await?;
                self.page = self.browser.tabs.current()?;
                self.news.push(Effect::TabReplaced { fault: fault.into() });
            }
            Err(Fault::Left) => {}
            other => other?,
        }
        self.watch_requests();
        self.page.cdp.update(|state| state.ledger.move_on());
        Ok(())
    }

    pub async fn back(&mut self) -> Result<Deed> {
        let history: History = read(self.page.call(GetNavigationHistoryParams::default()).await?);
        let earlier = history.current_index.checked_sub(1).and_then(|at| history.entries.get(at));
        let entry = earlier.filter(|entry| entry.url != "about:blank");
        let Some(entry) = entry else { return Ok(Deed::Nothing(Effect::NoEarlierPage)) };
        self.begin().await?;
        self.acted = true;
        self.page.update(|tab| tab.loading = Loading::Announced(std::time::Instant::now()));
        self.page.call(NavigateToHistoryEntryParams::new(entry.id)).await?;
        Ok(Deed::Input)
    }

    pub fn switch_tab(&mut self, tab: u32) -> Result<Deed> {
        if !self.browser.tabs.switch(tab)? {
            return Ok(Deed::Nothing(Effect::AlreadyInTab { tab }));
        }
        self.page = self.browser.tabs.current()?;
        let url = self.page.read(|tab| tab.url.clone()).unwrap_or_default();
        Ok(Deed::Did(Effect::SwitchedTab { tab, url }))
    }

    pub async fn close_tab(&mut self, tab: u32) -> Result<Deed> {
        self.browser.tabs.close(tab).await?;
        self.page = self.browser.tabs.current()?;
        let current = self.browser.tabs.number_of(&self.page.id);
        Ok(Deed::Did(Effect::ClosedTab { tab, current }))
    }

    pub async fn answer_dialog(&mut self, accept: bool, text: Option<&str>) -> Result<Deed> {
        let Some(dialog) = self.page.read(|tab| tab.dialog.clone()).flatten() else { refuse!(NoDialog) };
        if self.page.read(TabState::asks_to_sign_in) == Some(true) {
            return self.sign_in(dialog, accept.then(|| text.unwrap_or_default())).await;
        }
        let text = text.filter(|_| accept).map(|text| self.reveal_to_dialog(text)).transpose()?;
        // The page cannot be looked at under a dialog, so the effect is measured from the action that raised it.
        self.before = self.browser.interrupted.take();
        self.watch_requests();
        let is_confirmed = accept && matches!(&*dialog.kind, "confirm" | "prompt");
        self.page.cdp.update(|state| self.deed = Some(state.ledger.resume(is_confirmed)));
        self.acted = true;
        let suggested = self.page.read(|tab| tab.prompt_text.clone()).unwrap_or_default();
        let answer = HandleJavaScriptDialogParams { accept, prompt_text: text.or(Some(suggested)) };
        self.page.update(|tab| tab.dialog = None);
        match self.page.call(answer).await {
            Ok(_) | Err(Fault::Dialog) => {}
            Err(fault) => return Err(fault),
        }
        let (dialog, message) = (dialog.kind, dialog.message);
        Ok(Deed::Did(match accept {
            true => Effect::DialogAccepted { dialog, message },
            false => Effect::DialogDismissed { dialog, message },
        }))
    }
}
