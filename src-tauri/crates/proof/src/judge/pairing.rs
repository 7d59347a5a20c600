//! A query's rows, and which of the result's records each of them is.

use std::collections::HashMap;
use std::hash::Hash;

use jiff::civil::Date;
use waymark_protocol::registry::{Finish, Origin};
use waymark_protocol::{Record, Source};
use waymark_text::fold_tight;

use super::case::Gap;
use super::facts::{Remedy, Shortfall};
use super::records::values;
use crate::checks::Plain;
use crate::evidence::{Figure, Showing, text_of};
use crate::lists::{Drawn, extent};

/// More rows than these, beyond those that are paired exactly, cannot have been typed.
const MOST_COMPARED: usize = 5_000;
/// A record that is no row is compared with all of them, so only so many are tried.
const MOST_MISSES: usize = 30;

pub struct Rows<'a> {
    pub sql: &'a str,
    records: &'a [Record],
    pub origin: &'a Origin,
    literals: &'a [String],
}

#[derive(Default)]
pub struct Pairing {
    /// For each row, its record.
    pub records: Vec<Option<usize>>,
}

impl<'a> Rows<'a> {
    pub fn of(sql: &'a str, drawn: &'a Drawn) -> Self {
        Self::new(sql, &drawn.records, &drawn.origin, &drawn.literals)
    }

    pub fn of_claim(claim: &'a Finish) -> Option<Self> {
        let sql = claim.sql.as_deref().filter(|_| claim.origin.sources.is_some())?;
        Some(Self::new(sql, &claim.data, &claim.origin, &claim.computed))
    }

    /// A sum of no rows is one row of gaps.
    fn new(sql: &'a str, records: &'a [Record], origin: &'a Origin, literals: &'a [String]) -> Self {
        let is_nothing = matches!(records, [only] if values(only).is_empty());
        Self { sql, records: if is_nothing { &[] } else { records }, origin, literals }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// One for each column that the SQL does not spell out. A gap is empty.
    pub fn cells(&self, at: usize) -> Vec<String> {
        self.records[at].iter().filter(|(name, _)| !self.literals.contains(name)).map(|(_, it)| text_of(it)).collect()
    }

    pub fn filled(&self, at: usize) -> Vec<String> {
        self.cells(at).into_iter().filter(|cell| !cell.is_empty()).collect()
    }

    pub fn text(&self, at: usize) -> String {
        self.filled(at).join(" | ")
    }

    /// None for a row that sums or counts others.
    pub fn source(&self, at: usize) -> Option<&'a Source> {
        self.origin.sources.as_ref()?.get(at)?.as_ref()
    }

    /// It is one sum, count or the like, which an answer can give with no records.
    pub fn is_one_total(&self) -> bool {
        self.len() == 1 && self.source(0).is_none()
    }

    pub fn check_whole(&self) -> Result<(), Gap> {
        let Some(part) = self.origin.lists.iter().find(|list| !list.complete) else { return Ok(()) };
        Err(Shortfall::Part { name: part.name.clone(), extent: extent(part) }.so(Remedy::Collect))
    }

    /// Equal values go first, so that "Pen" does not take the row of "Pen holder".
    pub fn pair(&self, claim: &Finish) -> Pairing {
        if self.records == claim.data {
            return Pairing { records: (0..self.len()).map(Some).collect() };
        }
        let (mut pairing, mut free) =
            (Pairing { records: vec![None; self.len()] }, Vec::from_iter(0..claim.data.len()));
        let sorted = |values: Vec<String>| {
            let mut values: Vec<_> = values.iter().map(|value| fold_tight(value)).collect();
            values.sort();
            Some(values).filter(|values| !values.is_empty())
        };
        pairing.by_key(&mut free, |row| sorted(self.filled(row)), |record| sorted(values(&claim.data[record])));
        let seen_in = |record: usize| Some(&claim.origin.sources.as_ref()?.get(record)?.as_ref()?.text);
        pairing.by_key(&mut free, |row| Some(&self.source(row)?.text), seen_in);
        self.pair_loosely(claim, &free, &mut pairing);
        pairing
    }

    /// A record may leave out columns of its row, or have more than the query.
    fn pair_loosely(&self, claim: &Finish, free: &[usize], pairing: &mut Pairing) {
        let open = (0..self.len()).filter(|row| pairing.records[*row].is_none());
        let open: Vec<_> = open.take(if free.is_empty() { 0 } else { MOST_COMPARED }).collect();
        let mut rows: Vec<_> = open.iter().map(|row| Some(Values::new(self.filled(*row), self.source(*row)))).collect();
        let mut having = HashMap::<Plain, Vec<usize>>::new();
        for (at, row) in rows.iter().flatten().enumerate() {
            row.plain.iter().for_each(|cell| having.entry(cell.clone()).or_default().push(at));
        }
        let mut misses = 0;
        for &record in free {
            let own = Values::new(values(&claim.data[record]), None);
            let likeliest = own.plain.iter().filter_map(|value| having.get(value)).min_by_key(|rows| rows.len());
            let mut candidates = likeliest.into_iter().flatten().copied().chain(0..rows.len());
            match candidates.find(|at| rows[*at].as_ref().is_some_and(|row| row.holds(&own) || own.holds(row))) {
                Some(at) => (pairing.records[open[at]], rows[at]) = (Some(record), None),
                None if misses == MOST_MISSES => return,
                None => misses += 1,
            }
        }
    }
}

impl Pairing {
    pub fn is_whole(&self) -> bool {
        self.records.iter().all(Option::is_some)
    }

    fn by_key<K: Eq + Hash>(
        &mut self,
        free: &mut Vec<usize>,
        of_row: impl Fn(usize) -> Option<K>,
        of_record: impl Fn(usize) -> Option<K>,
    ) {
        if free.is_empty() {
            return;
        }
        let mut open = HashMap::<K, Vec<usize>>::new();
        for row in (0..self.records.len()).rev().filter(|row| self.records[*row].is_none()) {
            of_row(row).into_iter().for_each(|key| open.entry(key).or_default().push(row));
        }
        free.retain(|record| {
            let row = of_record(*record).and_then(|key| open.get_mut(&key)?.pop());
            row.inspect(|row| self.records[*row] = Some(*record)).is_none()
        });
    }
}

struct Values {
    written: Vec<String>,
    plain: Vec<Plain>,
    /// The whole row that they were drawn from.
    around: Option<Plain>,
}

impl Values {
    fn new(written: Vec<String>, source: Option<&Source>) -> Self {
        let plain = written.iter().map(|value| Plain::new(value)).collect();
        Self { written, plain, around: source.map(|source| Plain::new(&source.text)) }
    }

    fn holds(&self, other: &Self) -> bool {
        let has = |(written, value): (&String, &Plain)| {
            self.plain.iter().chain(&self.around).any(|cell| cell.holds(value))
                || self.written.iter().any(|cell| same(cell, written))
        };
        !other.plain.is_empty() && other.written.iter().zip(&other.plain).all(has)
    }
}

/// Whether the value is the cell's figure, spelt in another way or rounded.
pub fn same(cell: &str, value: &str) -> bool {
    let is_short = |text: &str| text.len() <= 30 && text.contains(|sign: char| sign.is_ascii_digit());
    let has_more_decimals = || cell.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() > 3);
    is_short(cell)
        && is_short(value)
        && cell.chars().find(|sign| ('1'..='9').contains(sign)) == value.chars().find(|sign| ('1'..='9').contains(sign))
        && Figure::sole(value).is_some_and(|it| Showing::new(cell, has_more_decimals(), Date::ZERO).shows(&it))
}
