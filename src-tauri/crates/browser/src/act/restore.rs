//! After a declined write, keeps the page from showing as done what was never sent.

use std::time::Instant;

use chromiumoxide_cdp::cdp::browser_protocol::page::{HandleJavaScriptDialogParams, NavigateParams, ReloadParams};
use futures::FutureExt;
use waymark_protocol::{Element, ElementState, Tone};

use super::effect::Deed;
use super::settle::{Expecting, NAVIGATION_LIMIT};
use super::turn::Turn;
use crate::cdp::{Declined, Loading, TabState};
use crate::facts::{Effect, Refusal};
use crate::fault::{Fault, Result};
use crate::observe::{Changes, Look, Moment, Scope};

/// A page may complain of the aborted request, and then ask whether to leave.
const MOST_DIALOGS: usize = 3;

/// Text that an action typed.
pub(crate) struct Typed {
    document: String,
    field: String,
    text: String,
}

impl Turn<'_> {
    /// Keeps what this action typed, in case the page has to be loaded again.
    pub fn remember_typed(&mut self, text: &str) {
        let (Some(document), Some(target)) = (self.before.as_ref().and_then(Look::document), &self.target) else {
            return;
        };
        let field = target.element.name.clone();
        self.browser.typed.retain(|it| it.document == document && it.field != field);
        self.browser.typed.push(Typed { document: document.to_owned(), field, text: text.to_owned() });
    }

    /// If a write has been declined, gives the action's true outcome and the page as it truly stands.
    pub async fn restore(&mut self, outcome: &mut Result<Deed>, after: &mut Result<Look>) {
        let mut declined = None;
        self.page.cdp.update(|state| declined = state.hold.declined.take());
        let Some(declined) = declined else { return };
        let is_own = self.deed == Some(declined.deed);
        if is_own && self.dismiss_dialog() {
            *after = self.look_afterwards(None).await;
        }
        let mut page = Effect::PageKept;
        if let Some(url) = self.address_to_restore(declined, after.as_ref().ok()) {
            let (started, target, before) = (self.started, self.target.take(), self.before.take());
            page = match self.load_again(&url).await {
                Ok(()) => Effect::PageRestored,
                Err(_) => Effect::PageUntrue,
            };
            if let Some(before) = before.as_ref().filter(|_| is_own && matches!(page, Effect::PageRestored)) {
                // What could not be typed again shows in the look.
                let _ = self.type_again(before, target.as_ref().map(|it| &it.element)).await;
            }
            *after = self.look(Scope::Near, Moment::After).await;
            (self.started, self.target, self.before) = (started, target, None);
        }
        if is_own {
            *outcome = Err(Fault::refusal(Refusal::Withheld { page: page.into() }));
        } else if !matches!(page, Effect::PageKept) {
            self.notes.push(Effect::EarlierWithheld { page: page.into() });
        }
    }

    /// None if the page tells no untruth.
    fn address_to_restore(&self, declined: Declined, after: Option<&Look>) -> Option<String> {
        let Some(before) = self.before.as_ref().filter(|_| self.deed == Some(declined.deed)) else {
            let state = self.page.cdp.state();
            let document = &state.ledger.places.scene(declined.deed)?.document;
            let after = after.filter(|look| look.frames.iter().any(|frame| frame.document == *document))?;
            return Some(after.url.clone());
        };
        let is_true = after.is_some_and(|after| self.shows_nothing_done(declined, before, after));
        (!is_true).then(|| before.url.clone())
    }

    fn shows_nothing_done(&self, declined: Declined, before: &Look, after: &Look) -> bool {
        let Changes { added, removed, reordered, elsewhere, restyled, .. } = &after.changes;
        let is_complaint = |text: &String| {
            after.notices.iter().any(|it| it.notice.tone == Tone::Error && it.notice.text.contains(text))
        };
        // Text in a form that was stopped is plainly unsent, where a field that sends itself would look saved.
        let is_draft = |it: &Element| declined.is_form && self.browser.typed.iter().any(|typed| typed.field == it.name);
        let stands_as = |was: &Element, is: &Element| {
            let states = [ElementState::Disabled, ElementState::Checked, ElementState::Selected];
            (was.value == is.value || is_draft(was)) && states.iter().all(|state| was.is(*state) == is.is(*state))
        };
        before.document() == after.document()
            && before.url == after.url
            && (declined.is_form || !restyled || !added.is_empty())
            && removed.is_empty()
            && reordered.is_empty()
            && added.iter().chain(elsewhere).all(is_complaint)
            && before.controls().all(|(node, was)| after.by_node(node).is_none_or(|is| stands_as(&was.element, is)))
    }

    /// Whether there was one.
    fn dismiss_dialog(&self) -> bool {
        let Some(dialog) = self.page.read(|tab| tab.dialog.clone()).flatten() else { return false };
        self.page.update(|tab| tab.dialog = None);
        drop(self.page.send(HandleJavaScriptDialogParams::new(dialog.kind == "beforeunload")));
        true
    }

    /// By a GET, since reloading would send again the form that led here.
    async fn load_again(&mut self, url: &str) -> Result<()> {
        // A look's address is masked, and one that made a change would make it again.
        let now = self.page.read(|tab| tab.url.clone()).unwrap_or_default();
        let url = if self.page.cdp.mask().masked(&now) == url { &now } else { url };
        if self.page.cdp.state().hold.spent.iter().any(|spent| url.split('#').next() == Some(spent)) {
            return Err(Fault::Left);
        }
        let shown = self.page.generation(&self.page.id);
        self.watch_requests();
        self.page.cdp.update(|state| state.ledger.move_on());
        let sent = self.page.send(NavigateParams::new(url)).shared();
        let mut answer = Err(Fault::Dialog);
        for _ in 0..MOST_DIALOGS {
            self.dismiss_dialog();
            answer = self.page.answer(sent.clone(), NAVIGATION_LIMIT).await;
            if answer != Err(Fault::Dialog) {
                break;
            }
        }
        // An address with a fragment only scrolls.
        if answer?["loaderId"].is_null() {
            self.page.update(|tab| tab.loading = Loading::Announced(Instant::now()));
            drop(self.page.send(ReloadParams::default()));
        }
        let has_loaded = |tab: &TabState| tab.documents.get(&tab.id) > Some(&shown);
        for _ in 0..MOST_DIALOGS {
            if self.page.within(NAVIGATION_LIMIT, has_loaded).await.is_ok() || !self.dismiss_dialog() {
                break;
            }
        }
        self.settle(Expecting::Page).await?;
        if self.page.read(has_loaded) == Some(true) { Ok(()) } else { Err(Fault::Left) }
    }

    /// Fills the fields that held typed text before the declined action, if the fresh page has them.
    async fn type_again(&mut self, before: &Look, target: Option<&Element>) -> Result<()> {
        let only = |look: &Look, name: &str| {
            let mut fields = look.elements().filter(|it| it.name == name && it.value.is_some());
            fields.next().filter(|_| fields.next().is_none()).cloned()
        };
        let mut typed = std::mem::take(&mut self.browser.typed);
        typed.retain(|it| before.document() == Some(&it.document) && target.is_none_or(|own| own.name != it.field));
        self.page.cdp.update(|state| state.ledger.take_up(self.deed));
        for Typed { field, text, .. } in typed {
            let fresh = self.look(Scope::Near, Moment::During).await?;
            let (Some(was), Some(is)) = (only(before, &field), only(&fresh, &field)) else { continue };
            if was.value != is.value && was.value.is_some_and(|value| !value.is_empty()) {
                self.observation(&Ok(fresh));
                self.type_into(is.id, &text, None, false).await?;
                self.remember_typed(&text);
                self.settle(Expecting::Progress).await?;
            }
        }
        Ok(())
    }
}
