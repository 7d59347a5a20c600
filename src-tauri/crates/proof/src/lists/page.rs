//! One page of a list, which may grow or be drawn a window at a time, and where a view's rows lie in it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use waymark_protocol::{ListView, Rect, Row, Way};

use crate::checks::Sighting;

#[derive(Clone)]
pub(super) struct HeldRow {
    /// One for each field.
    pub values: Vec<String>,
    pub print: u64,
    pub step: u32,
    pub observation: u32,
    pub rect: Rect,
}

#[derive(Clone, Default)]
pub(super) struct Page {
    pub number: Option<u32>,
    pub url: String,
    pub rows: Vec<HeldRow>,
    keys: HashMap<String, usize>,
    pub before: Option<Way>,
    pub after: Option<Way>,
    pub next_link: Option<String>,
    /// Nothing came of going on, whatever it seems to offer.
    pub is_closed: bool,
    /// It offered nothing to press when it was closed, so a pager that comes later opens it again.
    lacked_pager: bool,
    pub has_hole: bool,
    pub truncated: bool,
}

/// How the view came about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// By one move onward, so that nothing lies between.
    Onward,
    Scrolled,
    Otherwise,
}

/// Where a view's rows lie in a page.
pub(super) struct Alignment {
    /// For each of them, the row that it is, if it is not new.
    places: Vec<Option<usize>>,
    /// How many of the new ones go before the page's first.
    ahead: usize,
    leaves_hole: bool,
}

impl Alignment {
    pub fn of_new(count: usize) -> Self {
        Self { places: vec![None; count], ahead: 0, leaves_hole: false }
    }

    pub fn adds_rows(&self) -> bool {
        self.places.contains(&None)
    }
}

/// Addresses count only where there are no words, since they may carry a token that each load renews.
pub(super) fn prints(rows: &[Row]) -> Vec<u64> {
    let print = |row: &Row| {
        let mut hasher = DefaultHasher::new();
        let mut texts = row.cells.iter().map(|cell| &cell.text).filter(|text| !text.is_empty()).peekable();
        if texts.peek().is_none() {
            row.cells.hash(&mut hasher);
        }
        texts.for_each(|text| text.hash(&mut hasher));
        hasher.finish()
    };
    rows.iter().map(print).collect()
}

impl Page {
    pub fn new(view: &ListView, number: Option<u32>) -> Self {
        Self { number, url: view.url.clone(), before: view.before, after: view.after, ..Self::default() }
    }

    pub fn shows(&self, prints: &[u64]) -> bool {
        self.rows.len() == prints.len() && agree(&self.rows, prints)
    }

    pub fn is_continued_by(&self, prints: &[u64]) -> bool {
        self.rows.len() < prints.len() && agree(&self.rows, prints)
    }

    /// Whether the view's keys start again, as those of another page do. None where there are none to go by.
    pub fn is_rekeyed_by(&self, view: &ListView) -> Option<bool> {
        let first = view.rows.first()?.key.as_ref().filter(|_| !self.keys.is_empty())?;
        Some(self.keys.contains_key(first))
    }

    /// None if the view shows something else.
    pub fn align(&self, view: &ListView, prints: &[u64], arrival: Arrival) -> Option<Alignment> {
        let at = |skipped: usize, ahead: usize| {
            let place = |row: usize| (row + skipped).checked_sub(ahead).filter(|at| *at < self.rows.len());
            Alignment { places: (0..prints.len()).map(place).collect(), ahead, leaves_hole: false }
        };
        let is_onward = arrival == Arrival::Onward;
        let is_window = is_onward || [view.before, view.after].contains(&Some(Way::Virtual));
        let may_grow = is_onward || self.after.is_some() || self.rows.is_empty();
        if (may_grow && self.is_continued_by(prints)) || (!is_window && self.shows(prints)) {
            return Some(at(0, 0));
        }
        if !is_window {
            return None;
        }
        if !self.keys.is_empty() && view.rows.iter().all(|row| row.key.is_some()) {
            let places: Vec<_> = view.rows.iter().map(|row| self.keys.get(row.key.as_ref()?).copied()).collect();
            if is_onward || places.iter().any(Option::is_some) {
                let holds =
                    |(place, print): (&Option<usize>, &u64)| place.is_none_or(|at| self.rows[at].print == *print);
                let ahead = places.iter().position(|place| *place == Some(0)).unwrap_or(0);
                let fits = is_onward || places.iter().zip(prints).all(holds);
                return fits.then_some(Alignment { places, ahead, leaves_hole: false });
            }
        }
        let below = (0..self.rows.len()).find(|skipped| agree(&self.rows[*skipped..], prints)).map(|it| at(it, 0));
        let above = || (1..prints.len()).find(|ahead| agree(&self.rows, &prints[*ahead..])).map(|it| at(0, it));
        match arrival {
            Arrival::Onward => below.or(Some(Alignment::of_new(prints.len()))),
            Arrival::Scrolled => {
                below.or_else(above).or(Some(Alignment { leaves_hole: true, ..Alignment::of_new(prints.len()) }))
            }
            Arrival::Otherwise => below.filter(|it| !it.adds_rows()),
        }
    }

    /// `hold` gives a row of the view as it is kept, or None if there is no room for it.
    pub fn merge(
        &mut self,
        view: &ListView,
        prints: &[u64],
        alignment: &Alignment,
        at: Sighting,
        mut hold: impl FnMut(&Row, u64) -> Option<HeldRow>,
    ) {
        let Alignment { places, ahead, leaves_hole } = alignment;
        let (known, mut moved_up) = (self.rows.len(), 0);
        for (index, ((row, print), place)) in view.rows.iter().zip(prints).zip(places).enumerate() {
            let place = match *place {
                // A virtual row may be drawn blank and filled later.
                Some(place) if self.rows[place].print != *print => {
                    let Some(newer) = hold(row, *print) else { continue };
                    self.has_hole |= is_another(&self.rows[place], &newer);
                    self.rows[place] = newer;
                    place
                }
                Some(place) => {
                    // The best place to link to is the latest screenshot that has it in view.
                    if at.viewport.contains(row.rect.center()) {
                        let held = &mut self.rows[place];
                        (held.step, held.observation, held.rect) = (at.step, at.observation, row.rect);
                    }
                    place
                }
                None => {
                    let Some(new) = hold(row, *print) else { continue };
                    self.rows.push(new);
                    moved_up += usize::from(index < *ahead);
                    self.rows.len() - 1
                }
            };
            if let Some(key) = &row.key {
                self.keys.insert(key.clone(), place);
            }
        }
        self.move_up(known, moved_up);
        if known == 0 || moved_up > 0 || (places.first() == Some(&Some(0)) && self.before.is_some()) {
            self.before = view.before;
        }
        let gains_pager = self.lacked_pager && matches!(view.after, Some(Way::Page | Way::LoadMore));
        self.is_closed &= self.rows.len() == known && !gains_pager;
        let shows_end = self.rows.len() > known + moved_up || known == 0 || places.contains(&Some(known - 1));
        let only_out_of_view =
            self.rows.len() == known && self.after.is_none() && matches!(view.after, Some(Way::Scroll | Way::Virtual));
        if shows_end && !self.is_closed && !only_out_of_view {
            self.after = view.after;
        }
        self.next_link.clone_from(&view.next_link);
        self.has_hole |= leaves_hole;
        self.truncated |= view.truncated;
    }

    /// Moves the `count` rows that follow the first `known` to the front.
    fn move_up(&mut self, known: usize, count: usize) {
        if count > 0 {
            self.rows[..known + count].rotate_right(count);
            for place in self.keys.values_mut().filter(|place| **place < known + count) {
                *place = (*place + count) % (known + count);
            }
        }
    }

    pub fn close(&mut self) {
        self.lacked_pager = matches!(self.after, None | Some(Way::Scroll));
        (self.after, self.is_closed) = (None, true);
    }
}

/// As far as both go.
fn agree(rows: &[HeldRow], prints: &[u64]) -> bool {
    rows.iter().zip(prints).all(|(row, print)| row.print == *print)
}

/// The older was no placeholder, and most of what it said is gone.
fn is_another(older: &HeldRow, newer: &HeldRow) -> bool {
    let said: HashSet<_> = older.values.iter().filter(|value| !value.is_empty()).collect();
    said.len() > 1 && said.iter().filter(|value| newer.values.contains(value)).count() * 2 < said.len()
}
