//! What a fresh load shows of a write. It speaks against one only where it surely shows the same record.

use waymark_protocol::{Element, Notice, Passage, Survey, WriteState};
use waymark_text::value::{self, Value};
use waymark_text::{Meaning, day};

use super::additions::cut_cell;
use super::drafts::{Draft, Kind};
use super::rows::rows_with;
use super::sought::{Found, Sought};
use super::values::{are_same, held_by, is_cut_short, is_distinctive, is_label, is_typed_into, shows};

impl Sought {
    /// `url` is the address that was loaded.
    pub fn find(&self, url: &str, page: &Survey) -> Option<Found> {
        // Some sites show a refused form again, with its values and its message, until it is mended.
        let is_repeated = |notice: &Notice| !notice.text.is_empty() && page.text.contains(&notice.text);
        if self.deed.said.iter().any(is_repeated) && self.deed.complaint(&self.drafts).is_some() {
            return None;
        }
        if self.drafts.is_empty() {
            return self.by_row(page);
        }
        if let Some(found) = self.by_ticked_rows(page) {
            return Some(found);
        }
        let (in_form, in_text) = (self.in_form(url, page), self.in_text(page));
        let values: Vec<_> = in_form.into_iter().zip(in_text).map(|(field, text)| field.or(text)).collect();
        let states = || values.iter().zip(&self.drafts).filter_map(|(it, draft)| Some((it.as_ref()?.1, draft)));
        let has = |state| states().any(|(it, _)| it == state);
        let has_news = states().any(|(state, draft)| state == WriteState::Saved && draft.is_change());
        let state = match (has(WriteState::Different), has(WriteState::Refused)) {
            (false, false) if has_news || (has(WriteState::Saved) && !self.drafts.iter().any(Draft::is_change)) => {
                WriteState::Saved
            }
            (false, false) if marks_first(&self.drafts).is_some_and(|mark| self.is_dropped(mark, url, page)) => {
                WriteState::Refused
            }
            (false, false) => return None,
            (false, true) if !has_news => WriteState::Refused,
            _ => WriteState::Different,
        };
        Some(Found { state, values, is_removal: false })
    }

    /// Whether waiting could show no more: the write is there, or its new record is not on a page that has filled in.
    pub fn is_settled_by(&self, url: &str, page: &Survey) -> bool {
        let Self { deed, drafts } = self;
        let seen = if url == deed.after.url { &deed.after.passages } else { &deed.origin.passages };
        let is_passing = |cell: &str| {
            deed.said.iter().any(|notice| notice.text.contains(cell))
                || drafts.iter().any(|it| shows(cell, &it.entered))
        };
        let is_back = |cell: &String| page.passages.iter().any(|it| it.cells.contains(cell)) || is_passing(cell);
        let has_filled_in = || !page.passages.is_empty() && seen.iter().flat_map(|it| &it.cells).all(is_back);
        match self.find(url, page) {
            Some(found) => found.state == WriteState::Saved,
            None => self.makes() && seen.iter().all(|it| self.count_in(it) == 0) && has_filled_in(),
        }
    }

    /// Whether there is anything to look for.
    pub(super) fn can_be_found(&self) -> bool {
        self.drafts.iter().any(|draft| draft.kind != Kind::Secret) || self.changes_a_row()
    }

    /// Its form makes something new, so that it is blank again, or at its defaults, after a good write.
    pub(super) fn makes(&self) -> bool {
        let place = &self.deed.place;
        let address = place.frame_url.split('?').next().unwrap_or_default().rsplit('/').find(|it| !it.is_empty());
        // A blank box that was left alone may be a toolbar's.
        let counts = |field: &&Element| self.draft_of(field).is_some() || !self.held_at_first(field).is_empty();
        let first = self.texts().find(counts).map(|field| self.held_at_first(field));
        first.is_some_and(str::is_empty)
            || (self.deed.says(Meaning::Make) && !self.deed.enters && !self.deed.says(Meaning::Keep))
            || [address.unwrap_or_default(), &place.heading].iter().any(|it| Meaning::Make.is_in(it))
    }

    /// It was blank, and its address or heading says that it is for a new record, which its first save gives another.
    fn begins_a_record(&self) -> bool {
        let place = &self.deed.place;
        let mut names = place.frame_url.split(['/', '?', '#']).skip(3).chain([place.heading.as_str()]);
        self.texts().next().is_some_and(|field| self.held_at_first(field).is_empty())
            && names.any(|name| Meaning::Make.is_in(name))
    }

    fn texts(&self) -> impl Iterator<Item = &Element> {
        self.deed
            .place
            .fields
            .iter()
            .filter(|field| is_typed_into(field) && !Meaning::Search.is_in(&field.name) && !field.name.is_empty())
    }

    fn draft_of(&self, field: &Element) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.element == field.id)
    }

    fn held_at_first<'a>(&'a self, field: &'a Element) -> &'a str {
        self.draft_of(field).map_or(&field.value, |draft| &draft.before).as_deref().unwrap_or_default()
    }

    /// The untouched fields that tell its record from another.
    fn anchors(&self) -> impl Iterator<Item = (&str, &str)> {
        let untouched = self.texts().filter(|field| self.draft_of(field).is_none());
        untouched.filter_map(|it| Some((it.name.as_str(), it.value.as_deref().filter(|it| is_distinctive(it))?)))
    }

    /// Whether its own form should hold the values when it is opened again.
    fn edits(&self) -> bool {
        let picks_rows =
            self.drafts.iter().any(|it| it.kind == Kind::Tick && !it.row.is_empty() && it.deed != self.deed.id);
        let overwrites =
            self.drafts.iter().any(|it| it.kind == Kind::Text && it.before.as_deref().is_some_and(is_distinctive));
        let autosaves = self.deed.enters && !self.deed.input.presses()
            || self.drafts.iter().all(|it| it.kind == Kind::Tick && it.deed == self.deed.id);
        !picks_rows
            && (autosaves && !self.begins_a_record() || !self.makes() && (overwrites || self.deed.says(Meaning::Keep)))
    }

    fn in_form(&self, url: &str, page: &Survey) -> Vec<Option<(String, WriteState)>> {
        let held: Vec<_> = self.drafts.iter().map(|draft| self.field_of(draft, page)).collect();
        let pairs = || self.drafts.iter().zip(&held).filter_map(|(draft, held)| Some((draft, (*held)?)));
        let agrees = |(label, value): (&str, &str)| {
            namesakes(page, label).filter_map(held_by).map(|held| are_same(held, value)).max()
        };
        let agreements: Vec<_> = self.anchors().filter_map(agrees).collect();
        let (is_anchored, is_own) = (agreements.contains(&true), url == self.deed.place.frame_url);
        let has_news = pairs().any(|(it, held)| it.is_change() && is_distinctive(&it.entered) && holds(it, held));
        let is_blank =
            pairs().all(|(_, held)| held.is_empty()) && pairs().any(|(it, _)| it.before.as_deref() != Some(""));
        let may_be_it = has_news || is_anchored || (is_own && agreements.is_empty());
        let is_cut = pairs().any(|(it, held)| {
            it.kind == Kind::Text && it.before.as_deref() != Some(held) && is_cut_short(held, &it.entered)
        });
        let is_surely_it = match is_own {
            true if may_be_it && is_cut => true,
            true => may_be_it && (self.edits() && (is_anchored || !is_blank) || has_news && !self.makes()),
            false => has_news || (is_anchored && self.edits()),
        };
        let is_whole = pairs().all(|(draft, held)| holds(draft, held));
        let read = |(draft, held): (&Draft, &Option<&str>)| {
            let held = held.filter(|_| is_surely_it || (may_be_it && is_whole))?;
            Some((held.to_owned(), state_of(draft, held)))
        };
        self.drafts.iter().zip(&held).map(read).collect()
    }

    fn field_of<'a>(&self, draft: &Draft, page: &'a Survey) -> Option<&'a str> {
        if !matches!(draft.kind, Kind::Text | Kind::Choice | Kind::Tick) {
            return None;
        }
        let key = draft.row.iter().find(|cell| is_distinctive(cell) && !is_label(cell, &draft.label));
        let is_in_row = |field: &&Element| key.is_some_and(|key| field.around.iter().any(|it| are_same(it, key)));
        let all: Vec<_> = namesakes(page, &draft.label).collect();
        let field = match all[..] {
            [only] if key.is_none() || only.around.is_empty() => Some(only),
            _ if key.is_some() => all.iter().copied().find(is_in_row),
            _ => all
                .iter()
                .copied()
                .find(|field| held_by(field).is_some_and(|held| is_distinctive(held) && holds(draft, held))),
        };
        held_by(field?)
    }

    /// In a row of a list, or on the record's own page.
    fn in_text(&self, page: &Survey) -> Vec<Option<(String, WriteState)>> {
        let known = self.known_row(page);
        let record = known.or_else(|| self.new_passage(page)).or_else(|| self.cut_row(page));
        let Some(record) = record else { return vec![None; self.drafts.len()] };
        let headings = headings_of(record, &page.passages, &self.drafts);
        let is_row = known.is_some() || headings.is_some() || (record.list.is_some() && self.count_in(record) > 1);
        let read = |draft: &Draft| {
            if matches!(draft.kind, Kind::Secret | Kind::Tick) {
                return None;
            }
            let column = headings.and_then(|it| it.cells.iter().position(|cell| is_label(cell, &draft.label)));
            if let Some(cell) = column.and_then(|at| record.cells.get(at)) {
                let state = if shows(cell, &draft.entered) { WriteState::Saved } else { state_of(draft, cell) };
                let is_sure = state == WriteState::Saved
                    || (state == WriteState::Refused && !cell.is_empty())
                    || contradicts(draft, cell);
                return is_sure.then(|| (cell.clone(), state));
            }
            let is_telling = is_distinctive(&draft.entered) || day::read(&draft.entered).is_ok();
            let elsewhere = page.passages.iter().filter(|_| !is_row && is_telling);
            if let Some(cell) = [record].into_iter().chain(elsewhere).find_map(|it| cell_with(it, &draft.entered)) {
                let held = if are_same(cell, &draft.entered) { cell } else { &draft.entered };
                return Some((held.clone(), WriteState::Saved));
            }
            if let Some(cell) = cut_cell(record, draft, page) {
                return Some((cell.clone(), WriteState::Different));
            }
            let before = draft.before.as_deref().filter(|it| known.is_some() && is_distinctive(it))?;
            record.cells.iter().find(|cell| are_same(cell, before)).map(|cell| (cell.clone(), WriteState::Refused))
        };
        self.drafts.iter().map(read).collect()
    }

    /// The one row of the record that was edited.
    fn known_row<'a>(&self, page: &'a Survey) -> Option<&'a Passage> {
        let is_edit = self.edits() || (!self.deed.origin.row.is_empty() && self.deed.says(Meaning::Keep));
        let is_untouched =
            |key: &&str| self.drafts.iter().all(|it| it.before.as_deref().is_none_or(|it| !are_same(it, key)));
        let mut keys = (self.key().into_iter().chain(self.anchors().map(|(_, value)| value).take(1)))
            .chain([self.deed.place.heading.as_str()])
            .filter(|key| is_edit && is_distinctive(key))
            .filter(is_untouched);
        keys.find_map(|key| match rows_with(&page.passages, key)[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    /// Of the passages that show an entry more often than the page did before, the one that shows most.
    fn new_passage<'a>(&self, page: &'a Survey) -> Option<&'a Passage> {
        let has_text = self.drafts.iter().any(|it| it.kind == Kind::Text && is_distinctive(&it.entered));
        let marks = self
            .drafts
            .iter()
            .filter(|it| it.is_change() && is_distinctive(&it.entered) && (it.kind == Kind::Text || !has_text));
        let earlier = &self.deed.origin.passages;
        let showing = marks.flat_map(|draft| {
            let shows_it = |passage: &&Passage| cell_with(passage, &draft.entered).is_some();
            let all: Vec<_> = page.passages.iter().filter(shows_it).collect();
            let is_more = draft.kind == Kind::Pick || all.len() > earlier.iter().filter(shows_it).count();
            all.into_iter().filter(move |it| is_more && (it.list.is_none() || draft.kind != Kind::Pick || !has_text))
        });
        // A row that shares a value or two may be an older record, out of view before.
        let is_likely = |passage: &&Passage| {
            passage.list.is_none() || marks_first(&self.drafts).is_none_or(|it| cell_with(passage, it).is_some())
        };
        showing.filter(is_likely).max_by_key(|it| (self.count_in(it), earlier.iter().all(|old| old.cells != it.cells)))
    }

    fn count_in(&self, passage: &Passage) -> usize {
        self.drafts.iter().filter(|draft| cell_with(passage, &draft.entered).is_some()).count()
    }
}

/// The first telling text that was typed, which as a rule names the record.
fn marks_first(drafts: &[Draft]) -> Option<&str> {
    drafts.iter().find(|it| it.kind == Kind::Text && is_distinctive(&it.entered)).map(|it| it.entered.as_str())
}

fn namesakes<'a>(page: &'a Survey, label: &str) -> impl Iterator<Item = &'a Element> {
    page.elements.iter().filter(move |it| held_by(it).is_some() && is_label(&it.name, label))
}

fn cell_with<'a>(passage: &'a Passage, value: &str) -> Option<&'a String> {
    passage.cells.iter().find(|cell| shows(cell, value))
}

/// The nearest passage above a row that has as many cells, and a label among them.
fn headings_of<'a>(row: &Passage, passages: &'a [Passage], drafts: &[Draft]) -> Option<&'a Passage> {
    row.list?;
    let above = &passages[..passages.iter().position(|it| std::ptr::eq(it, row))?];
    let is_heading = |cell: &String| !cell.is_empty() && drafts.iter().any(|draft| is_label(cell, &draft.label));
    let heads = |it: &&Passage| it.cells.len() == row.cells.len() && it.cells.iter().any(is_heading);
    // In a table of labels and values, the label is in the row itself.
    above.iter().rfind(heads).filter(|_| !row.cells.iter().any(is_heading))
}

/// A choice may come back with a code or a path beside it.
fn holds(draft: &Draft, held: &str) -> bool {
    let is_within = draft.kind == Kind::Choice && shows(held, &draft.entered) && draft.before.as_deref() != Some(held);
    are_same(held, &draft.entered) || is_within
}

fn state_of(draft: &Draft, held: &str) -> WriteState {
    match &draft.before {
        _ if holds(draft, held) => WriteState::Saved,
        Some(before) if are_same(before, held) => WriteState::Refused,
        _ => WriteState::Different,
    }
}

/// A list may word a value in its own way, or cut it short. An amount or a day it cannot.
fn contradicts(draft: &Draft, cell: &str) -> bool {
    let is_cut = cell.ends_with('…') || cell.ends_with("...") || cell.contains('*');
    match (value::read(&draft.entered), value::read(cell)) {
        _ if draft.kind != Kind::Text || is_cut => false,
        (Value::Amount(_), Value::Amount(_)) | (Value::Day(..), Value::Day(..)) => true,
        (Value::Amount(_) | Value::Day(..), other) => other == Value::Gap,
        _ => !cell.is_empty() && is_distinctive(&draft.entered),
    }
}
