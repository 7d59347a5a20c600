//! All that a run has seen, and where in it each record of a result stands.

mod gaps;
mod index;
mod seen;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use regex::Regex;
use waymark_protocol::{ListView, Passage, Record, Rect, Row, RunId, Source};
use waymark_text::{excerpt, fold, pattern};

pub use self::index::is_gap;
use self::index::{Entry, Index, Wanted};
use self::seen::Seen;
use super::facts::Finding;

const MOST_MEGABYTES: usize = 256;
const BYTES_PER_ENTRY: usize = 200;
/// How many rows are indexed, or records placed, between two chances to stop.
const SLICE: usize = 50;
/// How many of the rows that have one of its values are searched for the one that a wrong record meant.
const MOST_NEAR_MISSES: usize = 500;

/// The name of a field that asks for what is struck out.
static FORMER: LazyLock<Regex> = LazyLock::new(|| {
    let words = "before|was|old|list|regular|full|msrp|rrp|crossed|struck|strike[a-z]*|former|previous|original";
    pattern(&format!(
        "(?:^|[^a-z])(?:{words})(?:price|[^a-z]|$)|[原旧](?:始|来的?)?[售单定]?(?:价|金额)|划线|吊牌|门市|市场价"
    ))
});

pub fn asks_for_former(field: &str) -> bool {
    FORMER.is_match(&fold(field))
}

/// When passages were seen, and how large the viewport was.
#[derive(Clone, Copy, Default)]
pub struct Sighting {
    pub step: u32,
    pub observation: u32,
    pub viewport: Rect,
}

/// The distinct rows, cards and stretches of prose that a run has seen.
#[derive(Default)]
pub struct Evidence {
    /// The oldest first.
    order: Vec<Arc<Seen>>,
    known: HashSet<Arc<Seen>>,
    /// By the hash of what is shown, which a list's row shares with its passage.
    places: HashMap<u64, (Sighting, Rect)>,
    /// The earlier turn that a place is in, by the same hash.
    earlier: HashMap<u64, RunId>,
    hasher: RandomState,
    bytes: usize,
    struck_fields: Vec<String>,
    /// Most runs give no records, so nothing is indexed until one does.
    search: Mutex<Search>,
}

#[derive(Default)]
struct Search {
    index: Index,
    /// The hash of the records being placed, and of all else that their places depend on.
    subject: u64,
    /// For each record so far, its entry. One that is all computed has none.
    placed: Vec<Result<Option<usize>, Unplaced>>,
}

struct Unplaced;

impl Evidence {
    pub fn add(&mut self, passages: &[Passage], sighting: Sighting) {
        passages.iter().for_each(|passage| self.keep(Seen::passage(passage), (sighting, passage.rect)));
    }

    /// Unlike passages, these have their merged cells, icons, links, pictures and gaps.
    pub fn add_rows(&mut self, view: &ListView, sighting: Sighting) {
        let columns = view.columns.iter().map(|column| column.name.clone()).collect();
        view.rows.iter().for_each(|row| self.keep(Seen::row(row, &columns), (sighting, row.rect)));
    }

    /// Rows that an earlier turn read. They are added before any of this run's.
    pub fn add_earlier(&mut self, run: &RunId, columns: Arc<[String]>, rows: impl Iterator<Item = (Row, Sighting)>) {
        for (row, sighting) in rows {
            let seen = Seen::row(&row, &columns);
            let shown = self.hasher.hash_one(seen.shown());
            self.keep(seen, (sighting, row.rect));
            self.earlier.insert(shown, run.clone());
        }
    }

    /// Lets a field hold what is struck out, though its name does not say so.
    pub fn ask_for_struck(&mut self, field: &str) {
        self.struck_fields.push(field.into());
    }

    fn keep(&mut self, seen: Seen, place: (Sighting, Rect)) {
        let shown = self.hasher.hash_one(seen.shown());
        if !self.known.contains(&seen) {
            if self.is_full() {
                return;
            }
            self.bytes += seen.bytes() + BYTES_PER_ENTRY;
            let seen = Arc::new(seen);
            self.known.insert(seen.clone());
            self.order.push(seen);
        }
        // The best place to link to is the latest screenshot that has it in view.
        let shows = |(sighting, rect): &(Sighting, Rect)| sighting.viewport.contains(rect.center());
        let known = self.places.entry(shown).or_insert(place);
        if shows(&place) || !shows(known) {
            *known = place;
            self.earlier.remove(&shown);
        }
    }

    fn is_full(&self) -> bool {
        self.bytes >= MOST_MEGABYTES << 20
    }

    /// Does a moment's work towards grounding these records with each item, so that a caller can stop in between.
    /// Whatever is left undone is done when they are judged.
    pub fn study(&self, data: &[Record], computed: &[String]) -> impl Iterator<Item = ()> + Send {
        let subject = self.hasher.hash_one((data, computed, self.order.len(), &self.struck_fields));
        std::iter::from_fn(move || {
            let search = &mut *self.search();
            if std::mem::replace(&mut search.subject, subject) != subject {
                search.placed.clear();
            }
            let records = data.get(search.placed.len()..).filter(|left| !left.is_empty())?;
            match &self.order[search.index.entries.len()..] {
                [] => {
                    records.iter().take(SLICE).for_each(|record| search.place(record, &self.values(record, computed)))
                }
                unread => unread.iter().take(SLICE).for_each(|seen| search.index.add(seen.clone())),
            }
            Some(())
        })
    }

    /// For each record, where it was seen or why it cannot have been. Only the first fault is looked into.
    pub(crate) fn ground(&self, data: &[Record], computed: &[String]) -> Vec<Result<Option<Source>, Finding>> {
        let (search, mut is_first_fault) = (self.studied(data, computed), true);
        let ground = |(at, placed): (usize, &Result<Option<usize>, _>)| match placed {
            Ok(entry) => Ok(entry.map(|entry| self.source(&self.order[entry]))),
            Err(Unplaced) if std::mem::take(&mut is_first_fault) => {
                Err(self.fault(&search.index, at + 1, &data[at], computed))
            }
            Err(Unplaced) => Err(Finding::InNoRow { record: at + 1 }),
        };
        search.placed.iter().enumerate().map(ground).collect()
    }

    /// What is wrong with the first record that leaves out a field which its row has, or else that was not seen.
    pub(super) fn vouch(&self, data: &[Record], computed: &[String], fields: &[String]) -> Result<(), Finding> {
        let search = self.studied(data, computed);
        let rows: Vec<_> = search.placed.iter().map(|placed| Some(&*self.order[(*placed.as_ref().ok()?)?])).collect();
        let row_of = |record: &Record| Some(&*self.order[search.index.row_holding(&self.values(record, computed))?]);
        let lacks = fields.iter().filter_map(|field| Some((gaps::first_omission(field, data, &rows, row_of)?, field)));
        if let Some((at, field)) = lacks.min_by_key(|(at, _)| *at) {
            return Err(Finding::RecordLacks { record: at + 1, field: field.clone() });
        }
        let unplaced = search.placed.iter().position(Result::is_err);
        unplaced.map_or(Ok(()), |at| Err(self.fault(&search.index, at + 1, &data[at], computed)))
    }

    fn studied(&self, data: &[Record], computed: &[String]) -> MutexGuard<'_, Search> {
        self.study(data, computed).count();
        self.search()
    }

    fn search(&self) -> MutexGuard<'_, Search> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn values<'a>(&self, record: &'a Record, computed: &[String]) -> Vec<Wanted<'a>> {
        let may_be_struck = |field: &String| self.struck_fields.contains(field) || asks_for_former(field);
        let copied = record.iter().filter(|(field, _)| !computed.contains(field));
        copied.filter_map(|(field, value)| Wanted::new(field, value, may_be_struck(field))).collect()
    }

    fn source(&self, seen: &Seen) -> Source {
        let shown = self.hasher.hash_one(seen.shown());
        let (Sighting { step, observation, .. }, rect) = self.places[&shown];
        Source { step, observation, rect, text: excerpt(seen.shown(), 400), run: self.earlier.get(&shown).cloned() }
    }

    fn fault(&self, index: &Index, number: usize, record: &Record, computed: &[String]) -> Finding {
        if self.is_full() {
            return Finding::BeyondMemory { record: number, megabytes: MOST_MEGABYTES };
        }
        let values = self.values(record, computed);
        let near = values.chunks(1).flat_map(|value| index.candidates(value).take(MOST_NEAR_MISSES));
        let misses = near.map(|at| &index.entries[at]).map(|entry| {
            let lacking: Vec<_> = values.iter().filter(|value| !entry.holds(value)).collect();
            (entry, lacking)
        });
        // Between two near misses, the record's first value most likely names its row.
        let distance = |(entry, lacking): &(&Entry, Vec<&Wanted>)| {
            let absent = lacking.iter().filter(|value| !entry.strikes(value)).count();
            (absent, lacking.len(), lacking.first().is_some_and(|value| value.field == values[0].field))
        };
        let Some(((absent, ..), (entry, lacking))) = misses.map(|it| (distance(&it), it)).min_by_key(|it| it.0) else {
            return Finding::NeverSeen { record: number };
        };
        let wrong: Vec<_> = lacking.iter().map(|value| format!("{}={}", value.field, record[value.field])).collect();
        let (wrong, row) = (excerpt(&wrong.join(", "), 120), excerpt(entry.seen.shown(), 200));
        match absent {
            0 => Finding::StruckOut { record: number, values: wrong, row },
            _ if absent < values.len() => Finding::NotInRow { record: number, values: wrong, row },
            _ => Finding::NeverSeen { record: number },
        }
    }
}

impl Search {
    fn place(&mut self, record: &Record, values: &[Wanted]) {
        if values.is_empty() {
            return self.placed.push(Ok(None));
        }
        let (index, has_gap) = (&self.index, record.values().any(is_gap));
        let holds = |at: &usize| index.entries.get(*at).is_some_and(|entry| entry.holds_all(values));
        // Records mostly come in the page's order, which also finds those whose every value is common.
        let next = self.placed.last().and_then(|placed| *placed.as_ref().ok()?).map(|at| at + 1);
        let found = (next.filter(holds).filter(|at| !has_gap || index.entries[*at].seen.columns.is_some()))
            .or_else(|| has_gap.then(|| index.row_holding(values))?)
            .or_else(|| index.candidates(values).find(holds));
        self.placed.push(found.map(Some).ok_or(Unplaced));
    }
}
