//! What a later write makes of an earlier one.

use waymark_protocol::{Entry, Receipt, WriteState};
use waymark_text::Meaning;

use super::drafts::{Draft, Kind};
use super::sought::Sought;
use super::values::{are_same, is_distinctive, is_label};
use super::write::Write;

impl Write {
    /// Whether this one, which went well, does what an earlier one failed to.
    pub fn mends(&self, earlier: &Self, failed: &Receipt) -> bool {
        let (own, other) = (&self.sought.deed, &earlier.sought.deed);
        let is_sent_again =
            |old: &Draft| self.sought.drafts.iter().any(|new| new.element == old.element && new.entered == old.entered);
        let is_same_record = self.is_at_record_of(earlier)
            || (other.is_autosave(&earlier.sought.drafts) && earlier.sought.drafts.iter().all(is_sent_again));
        let entered = |entry: &Entry| self.sought.drafts.iter().find(|draft| is_label(&draft.label, &entry.label));
        let is_repeated = |entry: &Entry| entered(entry).is_some_and(|draft| are_same(&draft.entered, &entry.entered));
        let amiss = || {
            failed.values.iter().filter(|entry| entry.state != WriteState::Saved && entry.state != WriteState::Accepted)
        };
        if failed.values.is_empty() {
            // A form that was sent empty is mended by filling it in.
            return is_same_record && own.place.control == other.place.control && own.origin.row == other.origin.row;
        }
        match failed.state {
            WriteState::Refused | WriteState::Declined => {
                let is_another = failed.values.len() > 1 && !failed.values.iter().any(is_repeated);
                // A value that the form could not take may have been left out.
                let is_retried = 2 * amiss().filter(|entry| entered(entry).is_some()).count() > amiss().count();
                is_same_record && !is_another && is_retried
            }
            WriteState::Different => {
                let corrects = |entry: &Entry| {
                    let overwrites = |draft: &Draft| {
                        draft.before.as_ref().zip(entry.after.as_ref()).is_some_and(|(a, b)| are_same(a, b))
                    };
                    entered(entry).is_some_and(overwrites) && (is_same_record || is_repeated(entry))
                };
                amiss().all(corrects)
            }
            // What may have been made once may now have been made twice.
            _ => is_same_record && !earlier.sought.makes() && failed.values.iter().all(is_repeated),
        }
    }

    /// Whether this one, which went well, leaves nothing of an earlier one.
    pub fn undoes(&self, earlier: &Self) -> bool {
        let (own, other) = (&self.sought, &earlier.sought);
        if own.removes() {
            let mut marks = other.drafts.iter().filter(|it| it.kind == Kind::Text && is_distinctive(&it.entered));
            let is_in_row = |value: &str| own.deed.origin.row.iter().any(|cell| are_same(cell, value));
            let was_put_there = other.deed.says(Meaning::Make) && other.key().is_some_and(is_in_row);
            return marks.next().map_or(was_put_there, |mark| is_in_row(&mark.entered));
        }
        if other.drafts.is_empty() {
            let turns_into =
                |one: &Sought, other: &Sought| one.deed.after.successor.as_ref() == Some(&other.deed.place.control);
            let is_opposite =
                own.deed.place.control != other.deed.place.control && turns_into(own, other) && turns_into(other, own);
            return is_opposite && self.is_at_record_of(earlier);
        }
        let is_overwritten = |old: &Draft| {
            let follows = |new: &Draft| new.before.as_ref().is_some_and(|before| are_same(before, &old.entered));
            own.drafts.iter().any(|new| is_label(&new.label, &old.label) && follows(new) && new.is_change())
        };
        // A form that keeps what it has sent makes another record of the next values.
        self.is_at_record_of(earlier) && !own.deed.says(Meaning::Make) && other.drafts.iter().all(is_overwritten)
    }

    pub fn is_at_record_of(&self, earlier: &Self) -> bool {
        let (own, other) = (&self.sought, &earlier.sought);
        let url = &own.deed.place.frame_url;
        let is_landing = other.deed.sent.iter().any(|it| it.landed.as_ref().unwrap_or(&it.dispatch.url) == url);
        let is_at_address = *url == other.deed.place.frame_url
            || is_landing
            || own.deed.aim.page == other.deed.after.url && own.deed.place.form == other.deed.place.form;
        let is_same_row =
            own.deed.origin.row.is_empty() || other.deed.origin.row.is_empty() || own.key() == other.key();
        is_at_address && is_same_row
    }
}
