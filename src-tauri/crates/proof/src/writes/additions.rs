//! A new row that a fresh load does not show as it was entered, in a list that was in view when it was added.

use waymark_protocol::{Element, Passage, Survey};
use waymark_text::Meaning;

use super::drafts::{Draft, Kind};
use super::sought::Sought;
use super::values::{is_cut_short, is_label, shows};

/// A list of so many rows may be the first page of a longer one.
const SHORTEST_PAGE: usize = 10;

impl Sought {
    /// The one row that a list has gained, if it has only the start of an entry.
    pub(super) fn cut_row<'a>(&self, page: &'a Survey) -> Option<&'a Passage> {
        let is_old = |row: &Passage| self.deed.origin.passages.iter().any(|it| it.cells == row.cells);
        page.passages.iter().find(|row| {
            let others = || page.passages.iter().filter(|it| it.list == row.list && it.cells != row.cells);
            self.drafts.iter().any(|draft| cut_cell(row, draft, page).is_some())
                && !is_old(row)
                && others().next().is_some()
                && others().all(is_old)
        })
    }

    /// The page put a row with this text in its list, and a fresh load shows all of that list without it.
    pub(super) fn is_dropped(&self, mark: &str, url: &str, page: &Survey) -> bool {
        let (before, after) = (&self.deed.origin.passages, &self.deed.after.passages);
        let is_added = |row: &&Passage| row.list.is_some() && row.cells.iter().any(|cell| shows(cell, mark));
        let Some(added) = after.iter().find(is_added) else { return false };
        let mut others = rows_of(after, added.list);
        others.retain(|cells| **cells != added.cells);
        let again = page.passages.iter().find(|it| it.list.is_some() && others.contains(&&it.cells));
        [&self.deed.aim.page, &self.deed.after.url].iter().all(|it| it.as_str() == url)
            && !url.contains('?')
            && before.iter().all(|it| it.cells != added.cells)
            && others.len() < SHORTEST_PAGE
            && again.is_some_and(|row| rows_of(&page.passages, row.list) == others)
            && !shows(&page.text, mark)
            && !page.elements.iter().any(|it| self.may_hide_rows(it))
    }

    /// It may be a pager or a filter.
    fn may_hide_rows(&self, element: &Element) -> bool {
        let name = element.name.trim();
        let is_entered = self.drafts.iter().any(|draft| is_label(&draft.label, name));
        let narrows = matches!(element.role.as_str(), "select" | "tab" | "radio") && !is_entered;
        narrows || ["2", ">", "›", "»"].contains(&name) || Meaning::More.is_in(name)
    }
}

/// The cell of a row that has only the start of a text, which the page shows nowhere in full.
pub(super) fn cut_cell<'a>(row: &'a Passage, draft: &Draft, page: &Survey) -> Option<&'a String> {
    let cell = row.cells.iter().find(|cell| is_cut_short(cell, &draft.entered))?;
    let is_old = draft.before.as_ref() == Some(cell);
    (row.list.is_some() && draft.kind == Kind::Text && !is_old && !shows(&page.text, &draft.entered)).then_some(cell)
}

fn rows_of(passages: &[Passage], list: Option<u32>) -> Vec<&Vec<String>> {
    passages.iter().filter(|it| it.list == list).map(|it| &it.cells).collect()
}
