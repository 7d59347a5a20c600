//! What a page printed, copied or showed as a PDF during an action is among its effects.

use chromiumoxide_cdp::cdp::browser_protocol::target::CloseTargetParams;

use super::turn::Turn;
use crate::Browser;
use crate::cdp::{Copied, State};
use crate::facts::Effect;
use crate::page::PATIENCE;

impl Browser {
    /// What a page copied during the latest action, with secrets masked.
    pub fn take_copied(&mut self) -> Option<Copied> {
        self.copied.take().map(|copied| Copied { text: self.cdp.mask().masked(&copied.text), ..copied })
    }
}

impl Turn<'_> {
    pub async fn take_handouts(&mut self) {
        self.await_pdf().await;
        self.browser.downloads.save_printouts().await;
        let mut copied = None;
        self.page.cdp.update(|state| copied = state.copied.take());
        if let Some(copied) = copied {
            self.news.push(Effect::PutOnClipboard { text: copied.text.clone() });
            self.browser.copied = Some(copied);
        }
    }

    /// Closes a tab that a page opened for a PDF, once that is saved. Whether this was one.
    pub async fn close_viewer(&self) -> bool {
        let page = &self.page;
        let has_others = page.cdp.state().tabs.len() > 1;
        let is_spare = has_others && page.read(|tab| tab.is_popup && tab.shows_pdf) == Some(true);
        if is_spare {
            self.await_pdf().await;
            drop(page.cdp.send(CloseTargetParams::new(page.id.clone())));
            page.cdp.within(PATIENCE, |state| state.tab(&page.id).is_none()).await;
        }
        is_spare
    }

    async fn await_pdf(&self) {
        let shown = self.page.cdp.state().pdf_shown;
        if let Some(shown) = shown.filter(|shown| *shown > self.started) {
            let is_saved = |state: &State| state.transfers.iter().any(|it| it.began > shown && !it.is_running());
            self.page.cdp.within(PATIENCE, is_saved).await;
        }
    }
}
