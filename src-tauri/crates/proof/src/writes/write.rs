//! How one write stands.

use waymark_protocol::{Element, Entry, EvidenceName, Fact, Fate, Intent, Receipt, Tone, WriteState};
use waymark_text::{Meaning, excerpt};

use super::answers::{objection, was_cut_off};
use super::drafts::{Draft, Kind};
use super::facts::{Objection, WriteStanding};
use super::requests::carries;
use super::sought::{Found, Sought};
use super::values::{is_distinctive, shows};

const MOST_DISPATCHES: usize = 8;

#[derive(Clone)]
pub(super) struct Write {
    pub name: EvidenceName,
    pub sought: Sought,
    pub intent: Option<Intent>,
    pub is_read_back: bool,
    pub found: Option<Found>,
    pub superseded_by: Option<EvidenceName>,
    /// The agent was told that it was about to repeat it.
    pub was_warned_of: bool,
}

/// How a write stands before any fresh load.
enum Heard {
    Accepted,
    Declined,
    Nothing,
    /// By a status or a body.
    Refusal(Fact),
    /// On the page, where it may be about something else.
    Complaint(Fact),
}

impl Write {
    fn heard(&self) -> Heard {
        let Sought { deed, drafts } = &self.sought;
        if deed.was_declined() {
            return Heard::Declined;
        }
        let carriers = deed.carriers(drafts);
        let refusal = carriers.iter().find_map(|it| match &it.fate {
            Fate::Undelivered(why) => Some(why.clone()),
            _ => objection(&it.dispatch),
        });
        let is_unanswered =
            carriers.iter().any(|it| matches!(it.fate, Fate::Pending | Fate::Lost) || was_cut_off(&it.dispatch));
        match (refusal, deed.complaint(drafts)) {
            (Some(refusal), complaint) => Heard::Refusal(complaint.unwrap_or(refusal)),
            // A page that has heard nothing says "failed", and knows no more than that.
            _ if is_unanswered => Heard::Nothing,
            (None, Some(complaint)) => Heard::Complaint(complaint),
            (None, None) => Heard::Accepted,
        }
    }

    /// Loading a refused form again could cost the open one its token.
    pub fn wants_reading_back(&self) -> bool {
        let Sought { deed, drafts } = &self.sought;
        let is_marked_wrong = deed.said.iter().any(|notice| notice.tone == Tone::Error) && !deed.is_praised();
        let is_in_doubt = || match self.heard() {
            Heard::Accepted | Heard::Nothing => true,
            Heard::Refusal(_) | Heard::Declined => false,
            Heard::Complaint(_) => !(deed.candidates().is_empty() || (is_marked_wrong && deed.keeps_open(drafts))),
        };
        !self.is_read_back
            && self.superseded_by.is_none()
            && !deed.is_pending()
            && self.sought.can_be_found()
            && is_in_doubt()
    }

    /// Whether the page's mentions of its values are now the site's word. A form that merely stays filled in tells nothing.
    pub fn is_kept(&self, state: WriteState) -> bool {
        let Sought { deed, drafts } = &self.sought;
        let is_held = |draft: &Draft| deed.after.fields.iter().any(|field| draft.is_held_by(field));
        state == WriteState::Saved
            || (state == WriteState::Accepted && (deed.is_praised() || !drafts.iter().any(is_held)))
    }

    /// A field that the page emptied in place of sending it, as one does with a day that it cannot read.
    fn was_erased(&self, draft: &Draft) -> bool {
        let deed = &self.sought.deed;
        draft.kind == Kind::Text
            && draft.deed != deed.id
            && !draft.entered.is_empty()
            && (is_blank_in(&deed.place.fields, draft) || self.was_dropped(draft))
            && !deed.sent.iter().any(|it| carries(&it.dispatch, &draft.entered) && is_distinctive(&draft.entered))
            && !deed.origin.passages.iter().flat_map(|it| &it.cells).any(|cell| shows(cell, &draft.entered))
    }

    /// It is blank after the write, in a form that was not cleared for the next record.
    fn was_dropped(&self, draft: &Draft) -> bool {
        let Sought { deed, drafts } = &self.sought;
        let after = &deed.after.fields;
        let is_kept = |field: &Element| {
            field.value.as_deref().is_some_and(is_distinctive)
                && after.iter().any(|it| it.id == field.id && it.value == field.value)
        };
        let was_sent = |it: &Draft| deed.sent.iter().any(|sent| carries(&sent.dispatch, &it.entered));
        let was_filled = draft.before.as_ref().is_some_and(|before| !before.is_empty());
        is_blank_in(after, draft)
            && deed.says(Meaning::Keep)
            && (was_filled || !self.sought.makes())
            && deed.place.fields.iter().any(is_kept)
            && !drafts.iter().any(|it| is_blank_in(after, it) && was_sent(it))
    }

    fn standing(&self) -> (WriteState, WriteStanding, Vec<Entry>) {
        let drafts = &self.sought.drafts;
        let alike = |state| drafts.iter().map(|draft| draft.entry(state)).collect();
        let found = self.found.as_ref();
        let is_there = found.is_some_and(|found| found.state != WriteState::Refused);
        match self.heard() {
            Heard::Declined => return (WriteState::Declined, WriteStanding::HeldBack, alike(WriteState::Declined)),
            Heard::Refusal(why) => {
                return (WriteState::Refused, WriteStanding::Refused { why }, alike(WriteState::Refused));
            }
            Heard::Complaint(why) if !is_there => {
                return (WriteState::Refused, WriteStanding::Refused { why }, alike(WriteState::Refused));
            }
            Heard::Nothing if !is_there => {
                return (WriteState::Unknown, WriteStanding::Unknown, alike(WriteState::Unknown));
            }
            _ => {}
        }
        let entry = |(at, draft): (usize, &Draft)| {
            let erased = || self.was_erased(draft).then(|| (String::new(), WriteState::Different));
            match found.and_then(|found| found.values.get(at).cloned().flatten()).or_else(erased) {
                Some((held, state)) => Entry { after: Some(held), ..draft.entry(state) },
                None => draft.entry(WriteState::Accepted),
            }
        };
        let mut entries: Vec<_> = drafts.iter().enumerate().map(entry).collect();
        let amiss: Vec<_> = entries.iter().filter(|it| has_failed(it.state)).cloned().collect();
        let unseen: Vec<_> = entries.iter().filter(|it| it.after.is_none()).map(|it| it.label.clone()).collect();
        let (state, standing) = match found {
            Some(found) if found.state == WriteState::Refused => {
                entries.iter_mut().for_each(|entry| entry.state = WriteState::Refused);
                let still = |it: Entry| Objection::StillHolds { label: it.label, value: it.after.unwrap_or_default() };
                let why = if !amiss.is_empty() {
                    Fact::clauses(amiss.into_iter().map(still))
                } else if drafts.is_empty() || found.is_removal {
                    Objection::AsBefore.into()
                } else {
                    Objection::NotListed.into()
                };
                (WriteState::Refused, WriteStanding::Refused { why })
            }
            _ if !amiss.is_empty() => {
                let holds = |it: Entry| {
                    Objection::Holds { label: it.label, value: it.after.unwrap_or_default(), entered: it.entered }
                        .into()
                };
                (WriteState::Different, WriteStanding::Different { fields: amiss.into_iter().map(holds).collect() })
            }
            Some(found) if found.is_removal => (WriteState::Saved, WriteStanding::Removed),
            Some(_) if unseen.is_empty() => (WriteState::Saved, WriteStanding::Saved),
            Some(_) => (WriteState::Saved, WriteStanding::SavedAsFarAsShown { unseen }),
            None => (WriteState::Accepted, WriteStanding::Accepted),
        };
        (state, standing, entries)
    }

    pub fn receipt(&self) -> Receipt {
        let Sought { deed, drafts } = &self.sought;
        let (state, standing, values) = self.standing();
        let is_autosave = deed.is_autosave(drafts) && state != WriteState::Declined;
        let fact = match Fact::from(standing) {
            standing if !is_autosave => standing,
            standing if state == WriteState::Refused => WriteStanding::AutosaveFailed { standing }.into(),
            standing => WriteStanding::Autosaved { standing }.into(),
        };
        // A click that only closed a list or opened a menu is not what made the change.
        let closes = !deed.enters && !deed.place.is_command && drafts.iter().all(|draft| draft.kind == Kind::Pick);
        let control = drafts
            .last()
            .filter(|_| closes || (is_autosave && !deed.enters))
            .map_or(&deed.place.control, |it| &it.label);
        Receipt {
            name: self.name.clone(),
            state,
            summary: fact.to_string(),
            fact,
            control: control.clone(),
            record: excerpt(&deed.named_record(drafts), 400),
            url: deed.place.frame_url.clone(),
            values,
            dispatches: deed.carriers(drafts).into_iter().take(MOST_DISPATCHES).map(|it| it.dispatch.clone()).collect(),
            said: deed.said.iter().map(|notice| notice.text.clone()).filter(|text| !text.is_empty()).collect(),
            intent: self.intent,
            superseded_by: self.superseded_by.clone(),
            side_effect: false,
            harmless: None,
            source: deed.source.clone(),
        }
    }
}

fn is_blank_in(fields: &[Element], draft: &Draft) -> bool {
    fields.iter().any(|field| field.id == draft.element && field.value.as_deref() == Some(""))
}

fn has_failed(state: WriteState) -> bool {
    matches!(state, WriteState::Refused | WriteState::Different)
}

pub(super) fn changed_nothing(state: WriteState) -> bool {
    matches!(state, WriteState::Refused | WriteState::Declined)
}

pub(super) fn went_well(state: WriteState) -> bool {
    matches!(state, WriteState::Saved | WriteState::Accepted)
}
