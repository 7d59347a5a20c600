//! The lists that a run has read: the views that pages gave of them, merged and named.

mod draw;
mod facts;
mod fields;
mod list;
mod page;
mod pager;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use waymark_protocol::registry::Risk;
use waymark_protocol::{Action, EvidenceName, ListView, Report, RunId, ShelvedList, Verdict};

pub use self::draw::Drawn;
pub use self::facts::{ListGap, count, extent};
pub use self::list::{List, OwnPage, RowParts};
use crate::checks::Sighting;

/// A clone shares the rows, so that a query can take them to another thread.
#[derive(Clone, Default)]
pub struct Lists {
    all: Vec<Arc<List>>,
    /// How many pieces of evidence have a name.
    named: u32,
}

impl Lists {
    pub fn iter(&self) -> impl Iterator<Item = &List> {
        self.all.iter().map(Arc::as_ref)
    }

    pub fn get(&self, name: &str) -> Option<&List> {
        self.iter().find(|list| list.name().eq_ignore_ascii_case(name))
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut List> {
        self.all.iter_mut().find(|list| list.name() == name).map(Arc::make_mut)
    }

    /// The name for a new piece of evidence, of whatever kind.
    pub fn next_name(&mut self) -> EvidenceName {
        self.named += 1;
        format!("e{}", self.named)
    }

    /// Leaves a name, and all before it, to an earlier turn's evidence.
    pub fn reserve(&mut self, name: &str) {
        self.named = self.named.max(name.trim_start_matches('e').parse().unwrap_or(0));
    }

    /// Takes in a list that an earlier turn read, under the name that it had there.
    pub fn inherit(&mut self, list: ShelvedList, run: RunId) {
        self.reserve(&list.summary.name);
        self.all.push(Arc::new(List::unshelved(list, run)));
    }

    fn own_mut(&mut self) -> impl Iterator<Item = &mut List> {
        self.all.iter_mut().filter(|list| list.earlier().is_none()).map(Arc::make_mut)
    }

    /// Takes all the views of the present page, and names the list that each is a part of.
    pub fn see(&mut self, views: &[ListView], at: Sighting) -> Vec<EvidenceName> {
        // Those that were on the page come first, and then the newest.
        let (mut open, earlier): (Vec<_>, Vec<_>) = (0..self.all.len()).partition(|it| self.all[*it].pager.is_shown);
        open.extend(earlier.into_iter().rev().filter(|it| self.all[*it].earlier().is_none()));
        let mut names = Vec::new();
        for view in views {
            let (prints, mut is_first) = (page::prints(&view.rows), true);
            let taker = open.iter().position(|index| {
                let list = &mut self.all[*index];
                // An older reading of the same list gets no new pages.
                list.is_like(view) && {
                    let may_turn = std::mem::take(&mut is_first) || list.pager.is_shown;
                    Arc::make_mut(list).take(view, &prints, may_turn, at)
                }
            });
            names.push(match taker {
                Some(taker) => self.all[open.remove(taker)].name().to_owned(),
                None => self.start(view, at),
            });
        }
        for index in open {
            Arc::make_mut(&mut self.all[index]).pager.is_shown = false;
        }
        names
    }

    /// Another list, of this view alone.
    pub fn start(&mut self, view: &ListView, at: Sighting) -> EvidenceName {
        let name = self.next_name();
        self.all.push(Arc::new(List::new(name.clone(), view, at)));
        name
    }

    /// Reads a list afresh from this view of its start. The older reading stays as it is.
    pub fn restart(&mut self, older: &str, view: &ListView, at: Sighting) -> EvidenceName {
        if let Some(older) = self.get_mut(older) {
            (older.pager.is_shown, older.pager.turn) = (false, None);
        }
        self.start(view, at)
    }

    /// Notes what the agent did, which tells the next page of a list from another list.
    pub fn note(&mut self, action: &Action, report: &Report) {
        if action.risk() == Risk::Looks || report.verdict == Verdict::Refused {
            return;
        }
        for list in self.own_mut() {
            if !list.pager.note(action, report) {
                list.doubt_the_unseen();
            }
        }
    }

    /// The same of an action by sight, which names no control.
    pub fn note_unknown(&mut self) {
        for list in self.own_mut() {
            list.pager.turn = None;
            list.doubt_the_unseen();
        }
    }
}
