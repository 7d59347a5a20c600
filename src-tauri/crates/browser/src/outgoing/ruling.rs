//! How the ledger tells of a write that was held: not at all while it waits, and then as sent or declined.

use std::time::Instant;

use waymark_protocol::Fate;

use super::entry::Entry;
use super::ledger::Ledger;

impl Ledger {
    /// A link's GET and a beacon have no entry while they wait.
    fn own(&mut self, copy: &Entry) -> Option<&mut Entry> {
        self.entries.iter_mut().rfind(|entry| entry.id == copy.id)
    }

    pub fn note_held(&mut self, held: &Entry) {
        self.own(held).into_iter().for_each(|entry| entry.is_held = true);
    }

    /// The wait for its answer starts only now.
    pub fn note_released(&mut self, held: &Entry) {
        self.sightings.allow(held);
        if let Some(entry) = self.own(held) {
            let patience = entry.due.saturating_duration_since(entry.left);
            (entry.left, entry.due) = (Instant::now(), Instant::now() + patience);
            (entry.is_held, entry.is_told) = (false, false);
        }
    }

    pub fn note_declined(&mut self, held: Entry) {
        // A read that went with the write is one that the page needs in order to load.
        if !self.causes.is_habit(&held) {
            self.sightings.ban(&held);
        }
        let declined = Entry { fate: Fate::Declined, due: Instant::now(), ..held };
        match self.own(&declined) {
            Some(entry) => *entry = declined,
            None => {
                let deed = declined.deed;
                self.add(declined, Some(deed));
            }
        }
    }
}
