//! Requests that wait to be cleared: what code can tell of them, and what the examiner and the person are shown.

use waymark_protocol::{Dispatch, Element, Entry, Fate, Intent, Observation, Outgoing, Place, WriteState};

use super::act::{Act, Input};
use super::deed::Deed;
use super::drafts::Draft;
use super::requests::{is_get, may_write_by_get};
use super::values::is_label;
use super::{Question, Writes};
use crate::approvals::Setting;

const MOST_VALUES: usize = 12;

/// The requests of one deed, with the action under way, if there is one.
pub struct Waiting<'a> {
    pub deed: u32,
    pub place: &'a Place,
    pub dispatches: &'a [Dispatch],
    /// Its control casts doubt even on a GET.
    pub may_commit: bool,
    pub input: &'a Input,
    pub target: Option<&'a Element>,
    pub page: &'a Observation,
}

/// What they would do, unless code knows that they only look.
pub struct Proposal {
    pub question: Question,
    pub setting: Setting,
    /// Their methods, paths without ids, and operations.
    pub routes: String,
    pub values: Vec<Entry>,
    /// What holds if nobody says.
    pub presumed: Option<Intent>,
    /// Those of the values that this run entered.
    pub(super) entered: Vec<Entry>,
}

impl Waiting<'_> {
    /// Under ids that nothing which has left can have.
    fn pending(&self) -> Vec<Outgoing> {
        let pending = |(dispatch, id)| Outgoing { id, deed: self.deed, dispatch, fate: Fate::Pending, landed: None };
        self.dispatches.iter().cloned().zip((0..=u32::MAX).rev()).map(pending).collect()
    }
}

impl Writes {
    pub fn proposal(&self, waiting: &Waiting) -> Option<Proposal> {
        let Waiting { deed: id, place, dispatches, may_commit, input, target, page } = *waiting;
        if !may_commit && dispatches.iter().all(|it| is_get(it) && !place.is_command && !may_write_by_get(it)) {
            return None;
        }
        let mut drafts = self.drafts.clone();
        let mut deed = self.deed(id).cloned().unwrap_or_else(|| {
            let after = &Observation { url: page.url.clone(), ..Observation::default() };
            let act = Act { input, deed: Some(id), step: 0, target, place, before: page, after, said: &[] };
            Deed::new(id, &act, drafts.note(&act), self.deeds.last())
        });
        deed.sent = waiting.pending();
        let taken: Vec<_> = drafts.all.into_iter().filter(|draft| deed.takes(draft)).collect();
        let is_suspect =
            may_commit || dispatches.iter().any(|it| it.method == "DELETE" || (is_get(it) && may_write_by_get(it)));
        let is_search = taken.iter().any(|draft| draft.is_search) && dispatches.iter().all(is_get);
        if deed.candidates().is_empty() || ((is_search || !is_suspect) && deed.is_plainly_a_look(&taken)) {
            return None;
        }
        Some(Proposal {
            question: Question { kind: deed.kind(), about: deed.description(&taken) },
            setting: setting_of(&deed),
            routes: deed.routes(),
            entered: taken.iter().map(|draft| draft.entry(WriteState::Unsent)).collect(),
            values: values(&taken, &deed.place.fields),
            presumed: (!is_suspect && deed.is_presumed_a_look()).then_some(Intent::Look),
        })
    }

    /// Takes the deed of these requests, if it is new, with only the page before it to go by.
    pub fn note_unseen(&mut self, waiting: &Waiting, step: u32, foretold: Option<Intent>) {
        let Waiting { deed, place, input, target, page, .. } = *waiting;
        if self.deed(deed).is_none() {
            let act = Act { input, deed: Some(deed), step, target, place, before: page, after: page, said: &[] };
            self.note(&act, foretold, Vec::new());
        }
    }

    /// A copy in which these requests have left, and have no answer yet.
    pub fn as_if_sent(&self, waiting: &Waiting, step: u32, foretold: Option<Intent>) -> Self {
        let mut writes = self.clone();
        writes.note_unseen(waiting, step, foretold);
        writes.take(waiting.pending());
        writes
    }

    /// The outer None means that it has not been asked.
    pub fn known_answer(&self, question: &Question) -> Option<Option<Intent>> {
        self.intents.get(&question.kind).copied()
    }

    /// Keeps the weightiest intent of a deed's requests, so that its receipt needs no second question.
    pub fn note_intent(&mut self, deed: u32, intent: Option<Intent>) {
        let known = self.heard.entry(deed).or_insert(intent);
        *known = if *known == Some(Intent::Look) { intent } else { intent.max(*known) };
    }

    /// As a routine or the examiner gave it.
    pub fn intent_of(&self, deed: u32) -> Option<Intent> {
        self.given_intent(self.deed(deed)?).flatten()
    }

    pub fn latest_deed(&self) -> u32 {
        self.deeds.last().map_or(0, |deed| deed.id)
    }

    /// Of the action that opened whatever is open now.
    pub fn latest_setting(&self) -> Setting {
        self.deeds.last().map(setting_of).unwrap_or_default()
    }

    /// What has been entered and waits to be sent.
    pub fn waiting_values(&self) -> Vec<Entry> {
        values(&Vec::from_iter(self.drafts.waiting().cloned()), &[])
    }
}

fn setting_of(Deed { place, origin, .. }: &Deed) -> Setting {
    let (control, said, heading) = (place.control.clone(), place.dialog.clone(), place.heading.clone());
    let fields = Some(place.fields.iter().map(|field| field.id).collect());
    Setting { control, row: origin.row.clone(), said, heading, fields }
}

/// What was entered, and then what the form held already.
fn values(drafts: &[Draft], fields: &[Element]) -> Vec<Entry> {
    let untouched =
        |it: &&Element| !drafts.iter().any(|draft| draft.element == it.id || is_label(&draft.label, &it.name));
    let held = fields.iter().filter(untouched).filter_map(|field| {
        let entered = field.value.clone().filter(|value| !value.is_empty() && !field.password)?;
        Some(Entry { label: field.name.clone(), before: None, entered, after: None, state: WriteState::Unsent })
    });
    drafts.iter().map(|draft| draft.entry(WriteState::Unsent)).chain(held).take(MOST_VALUES).collect()
}
