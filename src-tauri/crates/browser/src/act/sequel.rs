//! Adds to an action's reply where it was done, what left the page, and what the page then said.

use waymark_protocol::{Carrier, ElementId, Fact, Fate, Notice, Observation, Place, Report, Tone, Verdict};

use super::effect::request;
use super::turn::Turn;
use crate::facts::{Effect, some_of};
use crate::mask::has_placeholder;
use crate::observe::Look;

const MOST_NOTICES: usize = 8;
/// A page with no more text than this is itself a message.
const LONGEST_MESSAGE_PAGE: usize = 400;

impl Turn<'_> {
    pub fn has_sent(&self) -> bool {
        self.deed.is_some() && self.page.cdp.state().ledger.writes_since(self.started).any(|it| self.spans(it.left))
    }

    /// The page may be blocked by it, and must then be left alone.
    pub fn has_write_under_way(&self) -> bool {
        self.has_sent() && self.page.cdp.state().ledger.writes_since(self.started).any(|it| it.fate == Fate::Pending)
    }

    pub fn place(&self) -> Option<Place> {
        let state = self.page.cdp.state();
        state.ledger.places.of(self.deed?, &state.mask)
    }

    /// The gravest first. A call that sends no input gets those that have come since the last reply.
    pub fn notices(&mut self, after: Option<&Look>, seen: &Observation) -> Vec<Notice> {
        let mut passing = Vec::new();
        self.page.cdp.update(|state| passing = state.ledger.take_notices());
        self.notices_with(passing, after, seen)
    }

    /// `passing` came on the way, and may be gone.
    pub fn notices_with(&mut self, mut passing: Vec<Notice>, after: Option<&Look>, seen: &Observation) -> Vec<Notice> {
        let late = after.map(|look| self.browser.notices.catch_up(look.document().unwrap_or_default(), &look.notices));
        let mut said = late.unwrap_or_default();
        let mask = self.page.cdp.mask();
        mask.texts(passing.iter_mut().map(|notice| &mut notice.text));
        if let (Some(before), Some(after)) = (&self.before, after) {
            let has_moved = before.url != after.url;
            // On another page, red text is as likely a part of its design.
            let heeds_colour =
                !has_moved || shares_fields(before, after) || after.text().chars().count() < LONGEST_MESSAGE_PAGE;
            let posted = after.notices.iter().filter(|posted| heeds_colour || !posted.is_faint);
            let is_answer = !has_moved || self.has_sent();
            said = self.browser.notices.news(&before.notices, posted, has_moved, is_answer);
        }
        let alert = seen.dialog.iter().filter(|dialog| dialog.kind == "alert");
        let alert = alert.map(|dialog| Notice { text: dialog.message.clone(), tone: Tone::Alert, field: None });
        for notice in passing.into_iter().chain(alert) {
            if said.iter().all(|known| known.text != notice.text) {
                said.push(notice);
            }
        }
        said.sort_by_key(|notice| notice.tone);
        said.truncate(MOST_NOTICES);
        said
    }

    /// Says those notices that the comparison of the two looks has passed over.
    pub fn tell_notices(&self, report: &mut Report, said: &[Notice], after: Option<&Look>) {
        let (Some(before), Some(after)) = (&self.before, after) else { return };
        let is_same_page = before.document() == after.document();
        if !is_same_page && (before.url == after.url || !self.has_sent()) {
            return;
        }
        let changes = &after.changes;
        let added = changes.added.iter().filter(|_| !before.veiled || after.veiled);
        let passing = changes.passing.iter().filter(|_| changes.added.is_empty());
        let told: Vec<_> = added.chain(passing).chain(&changes.elsewhere).collect();
        let is_told = |text: &str| is_same_page && told.iter().any(|piece| text.contains(piece.trim_end_matches('…')));
        let untold: Vec<_> = said.iter().map(|it| &it.text).filter(|text| !text.is_empty() && !is_told(text)).collect();
        if !untold.is_empty() {
            report
                .restate(Fact::clauses([report.said(), Effect::PageThenSaid { texts: some_of(&untold, 240) }.into()]));
        }
    }

    /// An action that sent something has had an effect, whatever the page shows and whatever went wrong after.
    pub fn tell_writes(&self, report: &mut Report, seen: &Observation) {
        if report.verdict == Verdict::Changed || !self.acted || self.deed.is_none() {
            return;
        }
        let state = self.page.cdp.state();
        let writes = state.ledger.writes_since(self.started).filter(|it| self.spans(it.left));
        let Some(write) = writes.min_by_key(|it| it.carrier == Carrier::Storage) else { return };
        let request = request(&write.method, &write.url, seen);
        let sent = match write.carrier {
            Carrier::Storage => Effect::StoredInBrowser,
            Carrier::Socket => Effect::MessageSent,
            _ if write.fate == Fate::Answered => Effect::RequestSent { request },
            _ => Effect::RequestUnanswered { request },
        };
        report.verdict = Verdict::Changed;
        report.restate(Fact::clauses([sent.into(), report.said()]));
    }

    /// A password that the task spells out is no secret of the run's, and still has no place in a body.
    pub fn note_password(&self, id: ElementId, text: &str) {
        if self.browser.ids.get(id).is_some_and(|entry| entry.shown.password) && !has_placeholder(text) {
            self.page.cdp.update(|state| state.ledger.note_password(text));
        }
    }
}

/// The same form has come back.
fn shares_fields(before: &Look, after: &Look) -> bool {
    let names = |look: &Look| look.elements().filter(|it| it.value.is_some()).map(|it| it.name.clone()).collect();
    let (before, after): (Vec<_>, Vec<_>) = (names(before), names(after));
    before.iter().filter(|name| after.contains(name)).count() * 2 > before.len()
}
