//! The rule by which a routine reads its records from a page's rows.

use std::iter::repeat;
use std::num::NonZeroUsize;

use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use waymark_protocol::{Passage, Record, Survey};

use crate::checks::Plain;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputRule {
    /// What the page says when there are no results.
    empty_text: Option<String>,
    /// There is one record, and it stands in prose rather than in a list.
    #[serde(default)]
    prose: bool,
    /// Only rows of this many cells count.
    cells: Option<usize>,
    fields: Vec<Field>,
}

/// Looks in the one cell that `column` or `after` names, or else in each of a row's cells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    name: String,
    /// The heading above the cell.
    column: Option<String>,
    /// The label in the cell before.
    after: Option<String>,
    /// Its first group, or else all that it matches. Without one, the whole cell.
    #[serde(default, deserialize_with = "pattern")]
    pattern: Option<Regex>,
    /// Which of the row's matches is meant, counted from 1. By default the first.
    nth: Option<NonZeroUsize>,
    /// Take the whole cell this many after the match's own, or before it if negative.
    beside: Option<isize>,
    /// Give a number rather than text.
    #[serde(default)]
    number: bool,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

impl OutputRule {
    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }

    /// One record for each row in which every field is found.
    pub fn records(&self, passages: &[Passage]) -> Vec<Record> {
        passages
            .iter()
            .filter_map(|row| self.record(row, passages))
            .take(if self.prose { 1 } else { usize::MAX })
            .collect()
    }

    /// Where it goes by columns, the rows that give no record though others of their list do.
    pub fn passed_over(&self, passages: &[Passage]) -> Vec<Vec<String>> {
        let headings: Vec<_> = self.fields.iter().filter_map(|field| field.column.as_ref()).collect();
        let rows = passages.iter().filter(|row| row.list.is_some() && (self.cells.is_some() || !headings.is_empty()));
        let (read, unread): (Vec<_>, Vec<_>) = rows.partition(|row| self.record(row, passages).is_some());
        let is_missed = |row: &&Passage| {
            read.iter().any(|other| other.list == row.list) && !headings.iter().any(|it| row.cells.contains(it))
        };
        unread.into_iter().filter(is_missed).map(|row| row.cells.clone()).collect()
    }

    fn record(&self, row: &Passage, page: &[Passage]) -> Option<Record> {
        let is_wanted = row.list.is_none() == self.prose && self.cells.is_none_or(|count| count == row.cells.len());
        is_wanted.then(|| self.fields.iter().map(|it| Some((it.name.clone(), it.read(row, page)?))).collect())?
    }

    pub fn states_empty(&self, page: &Survey) -> bool {
        self.empty_text.as_ref().is_some_and(|text| Plain::new(&page.text).contains(&Plain::new(text)))
    }
}

impl Field {
    pub fn read(&self, row: &Passage, page: &[Passage]) -> Option<Value> {
        let place = |cells: &[String], label: &str| cells.iter().position(|cell| cell == label);
        let cells = match (&self.column, &self.after) {
            (Some(heading), _) => {
                let alike = page.iter().filter(|other| other.cells.len() == row.cells.len());
                let at = alike.into_iter().find_map(|other| place(&other.cells, heading))?;
                row.cells.get(at..=at).filter(|cell| cell[0] != *heading)?
            }
            (None, Some(label)) => place(&row.cells, label).and_then(|at| row.cells.get(at + 1..at + 2))?,
            (None, None) => &row.cells,
        };
        let nth = self.nth.map_or(0, |nth| nth.get() - 1);
        let text = match &self.pattern {
            None => cells.get(nth).filter(|cell| !cell.is_empty())?.as_str(),
            Some(pattern) => {
                let matches = cells.iter().enumerate();
                let (at, found) =
                    matches.flat_map(|(at, cell)| repeat(at).zip(pattern.captures_iter(cell))).nth(nth)?;
                match self.beside {
                    Some(offset) => cells.get(at.checked_add_signed(offset)?)?,
                    None => found.get(1).or(found.get(0))?.as_str(),
                }
            }
        };
        match self.number {
            true => text.replace(',', "").parse().ok().map(Value::Number),
            false => Some(text.into()),
        }
    }
}
