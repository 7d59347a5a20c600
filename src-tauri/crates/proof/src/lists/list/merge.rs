//! Which page of a list a view shows, and taking its rows in.

use waymark_protocol::{Fact, ListView, Row, Way};

use super::{List, MOST_BYTES, MOST_ROWS, fill};
use crate::checks::Sighting;
use crate::lists::facts::ListGap;
use crate::lists::page::{Alignment, Arrival, HeldRow, Page, prints};
use crate::lists::pager::Turn;

impl List {
    /// Takes the view if it shows a page that is known, or with `may_turn` another page. Says whether it did.
    pub(in crate::lists) fn take(&mut self, view: &ListView, prints: &[u64], may_turn: bool, at: Sighting) -> bool {
        let (turn, is_linked) = (self.pager.turn, self.pager.leads_to(view));
        let was_turned = matches!(turn, Some(Turn::Next | Turn::Other));
        if !was_turned && !is_linked && view.title != self.title {
            return false;
        }
        // A page may be blank while the next one loads.
        if was_turned && prints.is_empty() {
            return true;
        }
        let agrees = view.total.is_none() || self.total.is_none() || view.total == self.total;
        let arrival = if turn == Some(Turn::Scroll) { Arrival::Scrolled } else { Arrival::Otherwise };
        let known = [self.cursor].into_iter().chain(0..self.pages.len()).find_map(|index| {
            let page = &self.pages[index];
            let alignment =
                page.align(view, prints, if index == self.cursor { arrival } else { Arrival::Otherwise })?;
            let is_here = page.url == view.url || was_turned;
            let fits = match alignment.adds_rows() {
                true => is_here && (index + 1 == self.pages.len() || !page.is_continued_by(prints)),
                false => agrees && (is_here || !prints.is_empty()),
            };
            let is_same = view.page.is_none() || page.number.is_none() || view.page == page.number;
            (fits && is_same && !(was_turned && self.is_twin(page, view, prints))).then_some((index, alignment))
        });
        if let Some((index, alignment)) = known {
            self.pager.turn.take_if(|_| index != self.cursor);
            self.cursor = index;
            self.turned_in.extend((was_turned && alignment.adds_rows()).then_some(at.observation));
            self.merge(view, prints, &alignment, at);
            return true;
        }
        let here = &self.pages[self.cursor];
        let is_sibling = view.page.is_some() && view.url == here.url && self.pager.is_shown;
        if !may_turn || !agrees || !(was_turned || is_linked || is_sibling) {
            return false;
        }
        let before = self.pages.iter().find(|page| page.next_link.as_ref() == Some(&view.url));
        let before = if turn == Some(Turn::Next) { Some(here) } else { before };
        let number = view.page.or(before.and_then(|page| Some(page.number? + 1)));
        if number.is_some() && self.pages.iter().any(|page| page.number == number) {
            return false;
        }
        // A pager may show its new number ahead of the rows.
        if !self.repeats(view, prints) {
            self.add_page(view, prints, number, at);
            self.pager.turn = None;
            self.turned_in.push(at.observation);
        }
        true
    }

    pub(in crate::lists) fn is_like(&self, view: &ListView) -> bool {
        self.filters == view.filters && self.order == view.order && self.fields.fit(&view.columns)
    }

    /// Takes what one move onward by `way` has brought. False if reading must stop here.
    pub fn follow(&mut self, view: &ListView, way: Option<Way>, at: Sighting) -> bool {
        let (prints, here) = (prints(&view.rows), &self.pages[self.cursor]);
        let is_renumbered = view.page.is_some() && here.number.is_some() && view.page != here.number;
        let has_grown = here.is_continued_by(&prints) && !here.rows.is_empty();
        let may_have_turned =
            [way, view.before].contains(&Some(Way::Page)) || (is_renumbered && way != Some(Way::Virtual));
        let is_rekeyed = here.is_rekeyed_by(view).unwrap_or(way == Some(Way::Page));
        // What loads more may count its loads as pages.
        let has_turned = !has_grown && may_have_turned && (is_rekeyed || (is_renumbered && way == Some(Way::Page)));
        if !has_turned {
            if let Some(alignment) = here.align(view, &prints, Arrival::Onward) {
                self.merge(view, &prints, &alignment, at);
                self.pages[self.cursor].after = view.after;
            }
            return !self.is_full();
        }
        let number = view.page.filter(|_| is_renumbered).or(here.number.map(|number| number + 1));
        let is_known = number.is_some() && self.pages.iter().any(|page| page.number == number);
        if is_known || self.repeats(view, &prints) {
            if self.is_counted() {
                self.close()
            } else {
                self.halt(ListGap::Repeats)
            }
            return false;
        }
        if let Some((from, to)) = self.total.zip(view.total).filter(|(from, to)| from != to) {
            self.flaw.get_or_insert(ListGap::Shifted { from, to }.into());
        }
        self.pages[self.cursor].after = Some(Way::Page);
        self.add_page(view, &prints, number, at);
        !self.is_full()
    }

    /// Nothing follows the page that is shown.
    pub fn close(&mut self) {
        self.pages[self.cursor].close();
        self.halt = None;
    }

    pub fn halt(&mut self, why: impl Into<Fact>) {
        self.halt = Some(why.into());
    }

    pub fn spoil(&mut self, why: impl Into<Fact>) {
        self.flaw = Some(why.into());
    }

    fn repeats(&self, view: &ListView, prints: &[u64]) -> bool {
        self.pages.iter().any(|page| page.shows(prints) && !self.is_twin(page, view, prints))
    }

    /// Whether a view with a page's very rows is another page all the same.
    fn is_twin(&self, page: &Page, view: &ListView, prints: &[u64]) -> bool {
        let (is_renumbered, has_moved) = (view.page.is_some() && view.page != page.number, view.url != page.url);
        let is_uniform = !prints.is_empty() && prints.iter().all(|print| *print == prints[0]);
        let is_short = self.total.is_some_and(|total| self.length < total as usize);
        let is_last = view.after.is_none() && page.after.is_some();
        match is_uniform {
            true => (is_renumbered || has_moved) && (is_short || is_last),
            false => is_renumbered && has_moved && is_short,
        }
    }

    pub(super) fn add_page(&mut self, view: &ListView, prints: &[u64], number: Option<u32>, at: Sighting) {
        let rank = |number: Option<u32>| number.unwrap_or(u32::MAX);
        self.cursor = self.pages.partition_point(|page| rank(page.number) <= rank(number));
        self.pages.insert(self.cursor, Page::new(view, number));
        self.merge(view, prints, &Alignment::of_new(prints.len()), at);
    }

    fn merge(&mut self, view: &ListView, prints: &[u64], alignment: &Alignment, at: Sighting) {
        let slots = self.slots(&view.columns, view.rows.iter().map(|row| row.cells.as_slice()));
        let (width, page) = (self.fields.0.len(), &mut self.pages[self.cursor]);
        let (held, mut room, mut is_full) = (page.rows.len(), MOST_ROWS - self.length, false);
        page.merge(view, prints, alignment, at, |row: &Row, print| {
            is_full |= room == 0 || self.bytes > MOST_BYTES;
            if is_full {
                return None;
            }
            let mut values = vec![String::new(); width];
            room -= 1;
            self.bytes += fill(&mut values, &slots, &row.cells);
            Some(HeldRow { values, print, step: at.step, observation: at.observation, rect: row.rect })
        });
        if page.rows.len() > held {
            (self.length, self.halt) = (self.length + page.rows.len() - held, None);
        }
        if is_full {
            self.spoil(ListGap::Full { rows: MOST_ROWS, megabytes: MOST_BYTES >> 20 });
        }
        self.total = view.total.or(self.total);
        self.is_virtual |= [view.before, view.after].contains(&Some(Way::Virtual));
        (self.aside, self.last_seen_in) = (view.aside, at.observation);
        self.pager.see(view);
    }
}
