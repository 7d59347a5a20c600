//! A write that is known by what it does to its rows, and not by any entry.

use waymark_protocol::{Passage, Survey, WriteState};
use waymark_text::Meaning;

use super::drafts::{Draft, Kind};
use super::requests::is_get;
use super::sought::{Found, Sought};
use super::values::{TICKED, is_distinctive};

/// What became of the row that a control stood in.
enum Change<'a> {
    Removed,
    Became(&'a Passage),
}

impl Sought {
    /// The cell that tells the control's row from the others.
    pub(super) fn key(&self) -> Option<&str> {
        self.key_of(&self.deed.origin.row)
    }

    fn key_of<'a>(&self, row: &'a [String]) -> Option<&'a str> {
        let tells = |cell: &&String| is_distinctive(cell) && rows_with(&self.deed.origin.passages, cell).len() == 1;
        row.iter().find(tells).map(String::as_str)
    }

    fn says_remove(&self) -> bool {
        self.deed.says(Meaning::Remove) || Meaning::Remove.is_in(&self.deed.origin.aim.name)
    }

    /// It sent a removal, and did not merely fetch the question that comes first.
    fn sends_removal(&self) -> bool {
        self.says_remove()
            && self.deed.candidates().iter().any(|it| !is_get(&it.dispatch) || it.landed.is_some())
            && !self.deed.new_prose().any(|text| text.contains(['?', '？']))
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
            [] if self.says_remove() => Some(Change::Removed),
            [] if self.deed.after.url == self.deed.aim.page
                && self.is_listed_in(after)
                && !self.deed.says(Meaning::Make) =>
            {
                let is_by_form = self.deed.sent.iter().any(|it| it.landed.is_some());
                (!is_by_form).then_some(Change::Removed)
            }
            [new] if new.cells != old.cells => Some(Change::Became(new)),
            [_] if self.sends_removal() => Some(Change::Removed),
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

    /// For the removal of the rows that were ticked.
    pub(super) fn by_ticked_rows(&self, page: &Survey) -> Option<Found> {
        let before = &self.deed.origin.passages;
        let ticked = |draft: &Draft| {
            let key = self.key_of(&draft.row).filter(|_| draft.kind == Kind::Tick && draft.entered == TICKED)?;
            Some((*rows_with(before, key).first()?, rows_with(&page.passages, key).is_empty()))
        };
        let rows: Vec<(&Passage, bool)> = self.drafts.iter().map(ticked).collect::<Option<_>>()?;
        let list = rows.first().filter(|_| self.sends_removal())?.0.list;
        let is_back = |old: &Passage| page.passages.iter().any(|it| it.cells == old.cells);
        let state = if rows.iter().all(|(old, _)| is_back(old)) {
            WriteState::Refused
        } else if rows.iter().all(|(_, is_gone)| *is_gone) && before.iter().any(|it| it.list == list && is_back(it)) {
            WriteState::Saved
        } else {
            return None;
        };
        Some(Found { state, values: Vec::new(), is_removal: true })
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
