//! What a page printed, copied or showed as a PDF during an action is among its effects.

use super::turn::Turn;
use crate::cdp::State;
use crate::facts::Effect;
use crate::page::PATIENCE;

impl Turn<'_> {
    pub async fn take_handouts(&mut self) {
        let shown = self.page.cdp.state().pdf_shown;
        if let Some(shown) = shown.filter(|shown| *shown > self.started) {
            let is_saved = |state: &State| state.transfers.iter().any(|it| it.began > shown && !it.is_running());
            self.page.cdp.within(PATIENCE, is_saved).await;
        }
        self.browser.downloads.save_printouts().await;
        self.page.cdp.update(|state| self.news.extend(state.copied.take().map(|text| Effect::PutOnClipboard { text })));
    }
}
