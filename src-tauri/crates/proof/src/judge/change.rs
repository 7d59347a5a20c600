//! A change is proved by a write that stands, or by the file that was asked for.

use std::collections::HashSet;

use waymark_protocol::{Entry, Receipt, WriteState};
use waymark_text::Meaning;

use super::case::Gap;
use super::facts::{Remedy, Shortfall};
use super::pairing::{Rows, same};
use super::trial::{Point, Proof, Trial};
use crate::checks::Plain;
use crate::evidence::{Exhibit, FileRole};

/// What is wrong with a write. One that never left counts only where something had to.
pub fn flaw(receipt: &Receipt, must_leave: bool) -> Option<Gap> {
    let remedy = match receipt.state {
        WriteState::Refused | WriteState::Different => Some(Remedy::Mend),
        // To send it again could do it twice.
        WriteState::Unknown => None,
        WriteState::Unsent if must_leave => Some(Remedy::Save),
        WriteState::Declined if must_leave => None,
        _ => return None,
    };
    let control = if receipt.control.is_empty() { &receipt.record } else { &receipt.control };
    Some(Gap { why: Shortfall::Write { control: control.clone(), how: receipt.fact.clone() }.into(), remedy })
}

fn takes_back(later: &Receipt, earlier: &Receipt) -> bool {
    let restores = |new: &Entry| {
        earlier.values.iter().any(|old| old.label == new.label && old.before.as_ref() == Some(&new.entered))
    };
    earlier.superseded_by.as_ref() == Some(&later.name)
        && matches!(earlier.state, WriteState::Saved | WriteState::Accepted)
        && later.values.iter().all(restores)
}

/// To take back a reversal is to make the change again.
fn is_reversal(write: &Receipt, all: &[&Receipt]) -> bool {
    all.iter().any(|earlier| takes_back(write, earlier) && !is_reversal(earlier, all))
}

impl<'a> Trial<'a> {
    pub fn prove_change(&self, point: &Point<'a>, used: &mut HashSet<&'a str>) -> Proof {
        let by_rows = point.rows.as_ref().filter(|_| point.item.met).map(|rows| {
            let rows = rows.as_ref().map_err(|cause| Shortfall::QueryFailed { cause: cause.clone() }.for_good())?;
            self.write_for_each(rows, point, used)
        });
        self.check_writes(point, true)?;
        let mut proofs: Vec<_> = by_rows.transpose()?.unwrap_or_default();
        let is_new = |exhibit: &&Exhibit| proofs.iter().all(|known| known.name() != exhibit.name());
        let cited: Vec<_> =
            point.cited.iter().filter(is_new).filter(|it| it.stands() || is_asked_file(**it, point)).collect();
        proofs.extend(cited.into_iter().filter(|it| !self.only_takes_back(**it, point)));
        if proofs.is_empty() {
            return Err(self.why_unwritten(point));
        }
        self.check_dates_of_change(point, &proofs)?;
        Ok(proofs.into_iter().map(|exhibit| exhibit.citation(None)).collect())
    }

    /// A cited write that went wrong sinks its requirement, unless it changed nothing and is called harmless.
    pub fn check_writes(&self, point: &Point, must_leave: bool) -> Result<(), Gap> {
        let counts = |receipt: &&Receipt| {
            let may_have_changed = matches!(receipt.state, WriteState::Different | WriteState::Unknown);
            let is_excused = self.hearing.is_some_and(|hearing| hearing.excuse(&receipt.name).is_some());
            receipt.superseded_by.is_none() && (may_have_changed || !is_excused)
        };
        point
            .cited
            .iter()
            .filter_map(|it| it.write())
            .filter(counts)
            .find_map(|it| flaw(it, must_leave))
            .map_or(Ok(()), Err)
    }

    /// A write that is cited with the one that it took back leaves things as they were.
    fn only_takes_back(&self, exhibit: Exhibit, point: &Point) -> bool {
        let all: Vec<_> = self.exhibits.iter().filter_map(|it| it.write()).collect();
        let mut cited = point.cited.iter().filter_map(|it| it.write());
        exhibit.write().is_some_and(|later| cited.any(|it| takes_back(later, it)) && is_reversal(later, &all))
    }

    fn why_unwritten(&self, point: &Point) -> Gap {
        let undone = point.cited.iter().filter_map(|it| it.write()).find(|receipt| receipt.superseded_by.is_some());
        let is_shown = point.item.already && point.cited.iter().any(|exhibit| self.is_as_left(*exhibit));
        match (self.writes().find_map(|receipt| flaw(receipt, true)), undone) {
            (Some(flaw), _) => flaw,
            (None, Some(undone)) => Shortfall::Undone { control: undone.control.clone() }.so(Remedy::DoTheRest),
            (None, None) if is_shown => Shortfall::AlreadySo.for_good(),
            (None, None) => Shortfall::NoWrite.so(Remedy::DoTheRest),
        }
    }

    /// The query may have columns that no form asks for, so a column counts if most rows had it saved.
    fn write_for_each(&self, rows: &Rows, point: &Point, used: &mut HashSet<&'a str>) -> Result<Vec<Exhibit<'a>>, Gap> {
        self.check_query(rows)?;
        rows.check_whole()?;
        let writes: Vec<_> = self.exhibits.iter().copied().filter(|exhibit| exhibit.stands()).collect();
        if point.cited.iter().any(|it| is_asked_file(*it, point) && self.is_in_file(rows, *it)) {
            return Ok(Vec::new());
        }
        let texts: Vec<_> = writes.iter().filter_map(|it| it.write()).map(Carried::of).collect();
        let all: Vec<_> = (0..rows.len()).map(|at| rows.cells(at)).collect();
        let (mut taken, mut best) = (HashSet::new(), Vec::new());
        for row in all.iter().take(if texts.is_empty() { 0 } else { usize::MAX }) {
            let cells: Vec<_> = row.iter().map(|cell| (cell.as_str(), Plain::new(cell))).collect();
            let held = |at: usize| Vec::from_iter(cells.iter().map(|cell| texts[at].has(cell)));
            // One write may carry many rows, but not the same values for two.
            let key = |at: usize, held: &[bool]| {
                (
                    at,
                    Vec::from_iter(
                        row.iter().zip(held).filter(|(_, is_held)| **is_held).map(|(cell, _)| cell.as_str()),
                    ),
                )
            };
            let free =
                (0..texts.len()).rev().map(|at| (at, held(at))).filter(|(at, held)| !taken.contains(&key(*at, held)));
            let found = free.max_by_key(|(at, held)| key(*at, held).1.len());
            taken.extend(found.as_ref().map(|(at, held)| key(*at, held)));
            best.push(found);
        }
        best.resize(all.len(), None);
        let counts = |column: &usize| {
            let filled = all.iter().filter(|row| !row[*column].is_empty()).count();
            best.iter().flatten().filter(|(_, held)| held[*column]).count() * 2 >= filled.max(1)
        };
        let columns: Vec<_> = (0..all.first().map_or(0, Vec::len)).filter(counts).collect();
        let writer = |at: usize| {
            let (write, held) = best[at].as_ref()?;
            let is_whole = columns.iter().all(|column| held[*column] || all[at][*column].is_empty());
            (is_whole && columns.iter().any(|column| held[*column])).then_some(*write)
        };
        let mut found: Vec<_> = (0..all.len()).filter_map(writer).collect();
        let count = all.len() - found.len();
        found.sort_unstable();
        found.dedup();
        used.extend(found.iter().map(|at| writes[*at].name()));
        match (0..all.len()).find(|at| writer(*at).is_none()) {
            Some(at) => {
                Err(Shortfall::RowsUnwritten { count, all: all.len(), row: rows.text(at) }.so(Remedy::DoTheRest))
            }
            None => Ok(found.into_iter().map(|at| writes[at]).collect()),
        }
    }
}

/// Any download may be what a task meant. A file of the agent's own must have been asked for.
fn is_asked_file(exhibit: Exhibit, point: &Point) -> bool {
    match exhibit.file_role() {
        Some(FileRole::Downloaded) => true,
        Some(FileRole::Written) => Meaning::File.is_in(&point.requirement.quote),
        _ => false,
    }
}

/// The values that a write carried, and the words that say of which record.
struct Carried<'a> {
    entered: Vec<(&'a str, Plain)>,
    about: Plain,
}

impl<'a> Carried<'a> {
    fn of(receipt: &'a Receipt) -> Self {
        let labels = receipt.values.iter().flat_map(|entry| [Some(&entry.label), entry.before.as_ref()]).flatten();
        let about: Vec<_> = [&receipt.record].into_iter().chain(labels).map(String::as_str).collect();
        let entered = receipt.values.iter().map(|entry| (entry.entered.as_str(), Plain::new(&entry.entered))).collect();
        Self { entered, about: Plain::new(&about.join(" | ")) }
    }

    fn has(&self, (cell, plain): &(&str, Plain)) -> bool {
        let is_it = |(text, entered): &(&str, Plain)| entered.holds(plain) || same(text, cell);
        !plain.is_empty() && (self.entered.iter().any(is_it) || self.about.holds(plain))
    }
}
