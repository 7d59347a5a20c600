//! One action with all that it set off.

use waymark_protocol::{
    Carrier, Category, Dispatch, Element, ElementState, Fate, Intent, Notice, Observation, Outgoing, Passage, Place,
    Source,
};
use waymark_text::Meaning;

use super::act::{Act, Input};
use super::drafts::{Draft, Kind, Stage};
use super::requests::{carries, is_beside_the_point, is_get, is_named_write};
use super::values::{held_by, is_distinctive, is_label, is_typed_into, shows};
use crate::approvals::is_toolbar;

/// A control, as it is known again.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Aim {
    pub name: String,
    pub around: Vec<String>,
    pub page: String,
}

/// Where a deed began: at its own control, or at the one that opened its dialog or menu.
#[derive(Clone)]
pub(super) struct Origin {
    pub aim: Aim,
    pub row: Vec<String>,
    pub passages: Vec<Passage>,
}

#[derive(Clone)]
pub(super) struct Deed {
    pub id: u32,
    pub input: Input,
    pub place: Place,
    pub aim: Aim,
    /// What the listing said of its control, which may have no words of its own.
    pub listed_as: Option<String>,
    /// Its control was a closed menu or section.
    pub unfolds: bool,
    /// The document's title, where no heading tells more.
    pub bare_title: Option<String>,
    pub origin: Origin,
    pub source: Source,
    /// It entered something itself.
    pub enters: bool,
    /// The intent that a routine has stored.
    pub foretold: Option<Intent>,
    pub sent: Vec<Outgoing>,
    pub said: Vec<Notice>,
    pub after: Aftermath,
}

/// The page after a deed.
#[derive(Clone, Default)]
pub(super) struct Aftermath {
    pub url: String,
    pub passages: Vec<Passage>,
    pub fields: Vec<Element>,
    /// The name of what then stood in the control's place.
    pub successor: Option<String>,
    pub asks_to_sign_in: bool,
    pub is_past_password: bool,
}

impl Aim {
    pub fn at(element: &Element, page: &Observation) -> Self {
        Self { name: element.name.clone(), around: element.around.clone(), page: page.url.clone() }
    }
}

impl Deed {
    pub fn new(id: u32, act: &Act, enters: bool, earlier: Option<&Self>) -> Self {
        let aim = act.target.map(|target| Aim::at(target, act.before)).unwrap_or_default();
        let is_in_menu = act.target.is_some_and(|target| target.role == "menuitem");
        let is_opened = act.place.row.is_empty() && (is_in_menu || !act.place.dialog.is_empty());
        let origin = match earlier.filter(|earlier| is_opened && earlier.aim.page == aim.page) {
            Some(earlier) => earlier.origin.clone(),
            None => {
                let is_bulk = act.place.is_command
                    && Meaning::Remove.is_in(&act.place.control)
                    && is_toolbar(&act.place.row, act.before);
                let row = if is_bulk { Vec::new() } else { act.place.row.clone() };
                Origin { aim: aim.clone(), row, passages: act.before.passages.clone() }
            }
        };
        let rect = act.target.map(|target| target.rect).unwrap_or_default();
        let source =
            Source { step: act.step, observation: act.before.id, rect, text: act.place.control.clone(), run: None };
        let (input, place) = (act.input.clone(), act.place.clone());
        let (foretold, sent, said, after) = Default::default();
        let listed_as = act.target.map(|it| format!("{} {:?} {}", it.role, it.name, it.detail).trim_end().into());
        let unfolds = act.target.is_some_and(|it| it.is(ElementState::Collapsed)) && !place.is_command;
        let record = place.record();
        let is_bare = record == act.before.title || place.fields.iter().any(|it| is_label(&it.name, &record));
        let bare_title = (is_bare && place.row.is_empty() && !record.is_empty()).then(|| act.before.title.clone());
        Self {
            id,
            input,
            place,
            aim,
            listed_as,
            unfolds,
            bare_title,
            origin,
            source,
            enters,
            foretold,
            sent,
            said,
            after,
        }
    }

    pub fn see(&mut self, before: &Observation, after: &Observation) {
        let has_password = |page: &Observation| page.elements.iter().any(|it| it.password);
        let stands_there =
            |it: &&Element| it.category == Category::Button && it.rect.contains(self.source.rect.center());
        let top = after.passages.first().map(|it| it.cells.join(" ")).unwrap_or_default();
        self.after = Aftermath {
            url: after.url.clone(),
            passages: after.passages.clone(),
            fields: after.elements.iter().filter(|it| held_by(it).is_some()).cloned().collect(),
            successor: after.elements.iter().rfind(stands_there).map(|it| it.name.clone()),
            is_past_password: has_password(before) && !has_password(after),
            asks_to_sign_in: has_password(after)
                && !has_password(before)
                && Meaning::SignIn.is_in(&format!("{} {} {top}", after.url, after.title)),
        };
    }

    pub fn hear(&mut self, said: &[Notice]) {
        for notice in said {
            if !self.said.contains(notice) {
                self.said.push(notice.clone());
            }
        }
    }

    pub fn says(&self, words: Meaning) -> bool {
        words.is_in(&self.place.control)
    }

    /// It is a control that sends a form, or Enter in one.
    pub fn submits(&self) -> bool {
        let is_named = [Meaning::Keep, Meaning::Make, Meaning::Submit].into_iter().any(|words| self.says(words));
        self.input.presses() && (is_named || self.input != Input::Click)
    }

    pub fn record(&self) -> String {
        match self.origin.row == self.place.row || self.origin.row.is_empty() {
            true => self.place.record(),
            false => format!("{} / {}", self.origin.row.join(" | "), self.place.record()),
        }
    }

    /// A title may serve every record of its kind, so the form's first telling value, as it was, is added to it.
    pub fn named_record(&self, drafts: &[Draft]) -> String {
        let Some(title) = self.bare_title.as_ref().filter(|_| self.origin.row.is_empty()) else { return self.record() };
        let mut texts = self.place.fields.iter().filter(|it| is_typed_into(it) && !Meaning::Search.is_in(&it.name));
        let name = texts.find_map(|field| {
            let before = drafts.iter().find(|it| it.element == field.id).and_then(|it| it.before.as_deref());
            before.into_iter().chain(field.value.as_deref()).find(|it| is_distinctive(it) && !it.contains('\n'))
        });
        match name.filter(|name| !shows(title, name)) {
            Some(name) if title.is_empty() => name.into(),
            Some(name) => format!("{title} › {name}"),
            None if title.is_empty() => self.record(),
            None => title.clone(),
        }
    }

    /// Nothing was pressed to send the entries: text was typed, or a menu was opened as the page's time to save came.
    pub fn is_autosave(&self, drafts: &[Draft]) -> bool {
        let only_types = matches!(self.input, Input::Text { submit: false, .. } | Input::Day(_));
        let only_unfolds = self.unfolds && !self.enters && !self.submits() && !self.says(Meaning::Commit);
        (only_types || only_unfolds) && drafts.iter().any(|it| it.kind == Kind::Text) && !self.sent.is_empty()
    }

    /// What may have written. Storage and GETs count only where nothing else has left.
    pub fn candidates(&self) -> Vec<&Outgoing> {
        let rank = |it: &Dispatch| if is_get(it) { 2 } else { usize::from(it.carrier == Carrier::Storage) };
        let mut open: Vec<_> = self.sent.iter().filter(|it| !is_beside_the_point(&it.dispatch)).collect();
        let best = open.iter().map(|it| rank(&it.dispatch)).min();
        open.retain(|it| Some(rank(&it.dispatch)) == best);
        open
    }

    /// Those that decide how it stands: the ones with its values, and of those that were tried again the last.
    pub fn carriers(&self, drafts: &[Draft]) -> Vec<&Outgoing> {
        let mut all = self.candidates();
        let has_value = |it: &&Outgoing| {
            drafts.iter().any(|draft| is_distinctive(&draft.entered) && carries(&it.dispatch, &draft.entered))
        };
        if all.iter().any(has_value) && drafts.iter().all(|draft| draft.kind != Kind::Pick) {
            all.retain(|it| has_value(it) || is_named_write(&it.dispatch));
        }
        let is_retry = |one: &Dispatch, other: &Dispatch| {
            (&one.method, &one.url, &one.operation) == (&other.method, &other.url, &other.operation)
                && (one.sent == other.sent || (self.enters && self.input != Input::Click))
        };
        let is_last =
            |(at, it): &(usize, &&Outgoing)| all[at + 1..].iter().all(|later| !is_retry(&it.dispatch, &later.dispatch));
        all.iter().enumerate().filter(is_last).map(|(_, it)| *it).collect()
    }

    /// Something of it was held back, and nothing that names a write has left.
    pub fn was_declined(&self) -> bool {
        let (declined, left): (Vec<_>, Vec<_>) = self.sent.iter().partition(|it| it.fate == Fate::Declined);
        let writes = |it: &Dispatch| it.carrier != Carrier::Storage && is_named_write(it);
        !declined.is_empty() && !left.iter().any(|it| writes(&it.dispatch))
    }

    pub fn is_pending(&self) -> bool {
        self.candidates().iter().any(|it| it.fate == Fate::Pending && it.dispatch.carrier != Carrier::Socket)
    }

    /// Whether the draft went with it. Saves carry ids and respell days, so the body alone cannot tell.
    pub fn takes(&self, draft: &Draft) -> bool {
        let sent = self.candidates();
        let is_sent = sent.iter().any(|it| carries(&it.dispatch, &draft.entered));
        let is_shown = self.place.fields.iter().any(|field| draft.is_held_by(field));
        let is_telling = is_sent && is_distinctive(&draft.entered);
        // A form that is still open may have been given its new record's address.
        let has_moved = draft.url != self.place.frame_url
            && is_sent
            && self.place.fields.iter().any(|field| field.id == draft.element && draft.is_held_by(field));
        let is_of_form = (draft.form == self.place.form || has_moved) && draft.deed <= self.id;
        let would_show = draft.kind == Kind::Text && is_distinctive(&draft.entered);
        let is_whole_form = sent.is_empty() || sent.iter().any(|it| it.dispatch.carrier == Carrier::Form);
        let is_chosen =
            !would_show && (self.enters || !self.place.is_command) && matches!(draft.kind, Kind::Pick | Kind::Choice);
        let picks_row = draft.kind == Kind::Tick && !draft.row.is_empty() && self.origin.row.is_empty();
        let goes_along = is_sent
            || is_whole_form
            || self.says(Meaning::Keep)
            || (self.submits() && !would_show)
            || (picks_row && self.says(Meaning::Remove))
            || is_chosen;
        match draft.stage {
            _ if draft.deed == self.id => true,
            _ if draft.is_search => is_of_form && is_telling && is_shown && draft.stage == Stage::Open,
            // Its list closes, and sends it, on a click anywhere.
            Stage::Open if draft.kind == Kind::Pick && draft.url == self.place.frame_url => draft.deed <= self.id,
            Stage::Open => is_telling || (is_of_form && goes_along),
            Stage::Used => is_of_form && is_shown && goes_along && draft.is_change(),
            Stage::Stowed => is_telling || (is_sent && draft.url == self.place.frame_url && draft.kind == Kind::Text),
            Stage::Abandoned => is_telling && is_shown,
        }
    }
}
