//! A write with no entries, which is known by what it does to its row.

use waymark_protocol::{Passage, Survey, WriteState};

use super::sought::{Found, Sought};
use super::values::is_distinctive;
use super::words::Words;

/// What became of the row that a control stood in.
enum Change<'a> {
    Removed,
    Became(&'a Passage),
}

impl Sought {
    /// The cell that tells the control's row from the others.
    pub(super) fn key(&self) -> Option<&str> {
        let origin = &self.deed.origin;
        let tells = |cell: &&String| is_distinctive(cell) && rows_with(&origin.passages, cell).len() == 1;
        origin.row.iter().find(tells).map(String::as_str)
    }

    fn neighbours(&self) -> impl Iterator<Item = &Passage> {
        let all = &self.deed.origin.passages;
        let own = self.key().and_then(|key| rows_with(all, key).first().copied());
        all.iter().filter(move |it| own.is_some_and(|own| it.list == own.list && it.cells != own.cells))
    }

    fn is_listed_in(&self, passages: &[Passage]) -> bool {
        self.neighbours().any(|row| passages.iter().any(|it| it.cells == row.cells))
    }

    fn change(&self) -> Option<Change<'_>> {
        let (key, after) = (self.key()?, &self.deed.after.passages);
        let old = *rows_with(&self.deed.origin.passages, key).first()?;
        match rows_with(after, key)[..] {
            [] if self.deed.says(Words::Remove) || Words::Remove.are_in(&self.deed.origin.aim.name) => {
                Some(Change::Removed)
            }
            [] if self.deed.after.url == self.deed.aim.page
                && self.is_listed_in(after)
                && !self.deed.says(Words::Make) =>
            {
                let is_by_form = self.deed.sent.iter().any(|it| it.landed.is_some());
                (!is_by_form).then_some(Change::Removed)
            }
            [new] if new.cells != old.cells => Some(Change::Became(new)),
            _ => None,
        }
    }

    pub(super) fn changes_a_row(&self) -> bool {
        self.change().is_some()
    }

    pub(super) fn removes(&self) -> bool {
        self.drafts.is_empty() && matches!(self.change(), Some(Change::Removed))
    }

    /// For a write with no entries.
    pub(super) fn by_row(&self, page: &Survey) -> Option<Found> {
        let (change, key) = (self.change()?, self.key()?);
        let old = *rows_with(&self.deed.origin.passages, key).first()?;
        // With no other row to go by, the list has loaded if the rest of the page has.
        let is_as_left = || {
            self.deed.after.passages.iter().take(3).all(|left| page.passages.iter().any(|it| it.cells == left.cells))
        };
        let state = match (&change, &rows_with(&page.passages, key)[..]) {
            (Change::Removed, []) if self.is_listed_in(&page.passages) => WriteState::Saved,
            (Change::Removed, []) if self.neighbours().count() <= 1 && !page.text.is_empty() && is_as_left() => {
                WriteState::Saved
            }
            (Change::Removed, [row]) if row.cells == old.cells && self.is_listed_in(&page.passages) => {
                WriteState::Refused
            }
            (Change::Became(new), [row]) if row.cells == new.cells => WriteState::Saved,
            (Change::Became(new), [row]) if row.cells == old.cells && self.is_restated(old, new) => WriteState::Refused,
            _ => return None,
        };
        Some(Found { state, values: Vec::new(), is_removal: matches!(change, Change::Removed) })
    }

    /// One of its values gave way to another. A button that says "Added" for a while is no value.
    fn is_restated(&self, old: &Passage, new: &Passage) -> bool {
        let differs =
            |(old, new): (&String, &String)| old != new && !old.is_empty() && !old.contains(&self.deed.origin.aim.name);
        old.cells.len() == new.cells.len() && old.cells.iter().zip(&new.cells).any(differs)
    }
}

pub(super) fn rows_with<'a>(passages: &'a [Passage], key: &str) -> Vec<&'a Passage> {
    passages.iter().filter(|it| it.list.is_some() && it.cells.iter().any(|cell| cell.trim() == key.trim())).collect()
}
