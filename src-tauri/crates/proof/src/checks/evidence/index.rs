//! Finds the rows that hold a record's values, without reading every row for every record.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use waymark_text::{is_address, readable_address, value};

use super::seen::{Layer, Seen};
use crate::checks::Plain;

const LONGEST_AMOUNT: usize = 40;

/// One value of a record.
pub struct Wanted<'a> {
    pub field: &'a str,
    pub plain: Plain,
    /// As it was given, which is how an address compares.
    pub written: &'a str,
    /// Set if it was given as a number, which a cell may spell in any way, as `(25.00)` does -25.
    number: Option<String>,
    may_be_struck: bool,
}

impl<'a> Wanted<'a> {
    /// None for a gap.
    pub fn new(field: &'a str, value: &'a Value, may_be_struck: bool) -> Option<Self> {
        let written = value.as_str().unwrap_or_default().trim();
        let plain = || if value.is_string() { Plain::new(written) } else { Plain::new(&value.to_string()) };
        let number = value.as_f64().map(|number| number.to_string());
        (!is_gap(value)).then(|| Self { field, plain: plain(), written, number, may_be_struck })
    }
}

pub fn is_gap(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(Plain::is_blank)
}

pub struct Entry {
    pub seen: Arc<Seen>,
    shown: Plain,
    struck: Option<Box<Plain>>,
    /// The value of each cell that is an amount.
    numbers: Vec<String>,
}

impl Entry {
    pub fn holds_all(&self, values: &[Wanted]) -> bool {
        values.iter().all(|value| self.holds(value))
    }

    pub fn holds(&self, value: &Wanted) -> bool {
        self.seen.addresses().any(|address| is_address(address, value.written))
            || value.number.as_ref().is_some_and(|number| self.numbers.contains(number))
            || self.shown.holds(&value.plain)
            || (value.may_be_struck && self.strikes(value))
    }

    pub fn strikes(&self, value: &Wanted) -> bool {
        self.struck.as_ref().is_some_and(|struck| struck.holds(&value.plain))
    }
}

#[derive(Default)]
pub struct Index {
    /// The oldest first.
    pub entries: Vec<Entry>,
    /// For each word, number and address, the entries that have it, in order.
    holders: HashMap<Box<str>, Vec<u32>>,
}

/// The entries that may hold a value: those that are in every list of one of its spellings.
struct Spellings<'a>(Vec<Vec<&'a [u32]>>);

impl Index {
    pub fn add(&mut self, seen: Arc<Seen>) {
        let (number, struck) = (self.entries.len() as u32, seen.text(Layer::Struck));
        let struck = (!struck.is_empty()).then(|| Box::new(Plain::new(&struck)));
        let numbers = seen.cells(Layer::Shown).filter_map(number_in).collect();
        let escaped = seen.addresses().filter(|address| address.contains('%'));
        let readable: Vec<_> = escaped.map(|address| readable_address(address).into_owned()).collect();
        let entry = Entry { shown: Plain::new(&seen.text(Layer::Shown)), struck, numbers, seen };
        let pieces = [&entry.shown].into_iter().chain(entry.struck.as_deref()).flat_map(Plain::spellings).flatten();
        let addresses = entry.seen.addresses().chain(readable.iter().map(String::as_str));
        for piece in pieces.chain(addresses).chain(entry.numbers.iter().map(String::as_str)) {
            match self.holders.get_mut(piece) {
                Some(holders) if holders.last() == Some(&number) => {}
                Some(holders) => holders.push(number),
                None => drop(self.holders.insert(piece.into(), vec![number])),
            }
        }
        self.entries.push(entry);
    }

    /// Newest first, every entry that holds all the values, among others that only have their pieces.
    pub fn candidates(&self, values: &[Wanted]) -> impl Iterator<Item = usize> {
        let values: Vec<_> = values.iter().map(|value| self.spellings(value)).collect();
        let latest = move |from: u32| agreed(&values, from, Spellings::latest);
        let first = (self.entries.len() as u32).checked_sub(1).and_then(&latest);
        std::iter::successors(first, move |found| latest(found.checked_sub(1)?)).map(|number| number as usize)
    }

    /// The newest of a list's rows that holds all the values. Only such a row tells of columns and gaps.
    pub fn row_holding(&self, values: &[Wanted]) -> Option<usize> {
        self.candidates(values)
            .find(|at| self.entries[*at].seen.columns.is_some() && self.entries[*at].holds_all(values))
    }

    fn spellings(&self, value: &Wanted) -> Spellings<'_> {
        let holders = |piece: &str| self.holders.get(piece).map(Vec::as_slice);
        let spellings =
            value.plain.spellings().into_iter().chain([vec![value.number.as_deref().unwrap_or(value.written)]]);
        let mut known: Vec<Vec<_>> = spellings.filter_map(|pieces| pieces.into_iter().map(holders).collect()).collect();
        known.iter_mut().for_each(|lists| lists.sort_by_key(|list| list.len()));
        Spellings(known)
    }
}

impl Spellings<'_> {
    fn latest(&self, from: u32) -> Option<u32> {
        let in_list = |list: &&[u32], from: u32| list[..list.partition_point(|number| *number <= from)].last().copied();
        self.0.iter().filter_map(|lists| agreed(lists, from, in_list)).max()
    }
}

fn number_in(cell: &str) -> Option<String> {
    let may_be_one = cell.len() <= LONGEST_AMOUNT && cell.contains(|sign: char| sign.is_ascii_digit());
    match may_be_one.then(|| value::read(cell))? {
        value::Value::Amount(amount) => Some(amount.number.to_string()),
        _ => None,
    }
}

/// The highest number up to `from` that every set has. `latest` gives that of one set.
fn agreed<T>(sets: &[T], mut from: u32, latest: impl Fn(&T, u32) -> Option<u32>) -> Option<u32> {
    loop {
        match sets.iter().try_fold(from, |from, set| latest(set, from))? {
            reached if reached == from => return Some(from),
            reached => from = reached,
        }
    }
}
