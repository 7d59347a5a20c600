//! How one value is read from each row.

use std::borrow::Cow;
use std::iter::repeat;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use waymark_proof::checks::Plain;
use waymark_protocol::{Passage, Record};
use waymark_text::{regex, value};

use super::sheet::{BEFORE, Sheet};

pub const NUMBER: &str = r"-?\d[\d,]*(?:\.\d+)?";
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| regex(NUMBER));

/// Looks in the one cell that `column` or `after` names, or else in each of a row's cells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub name: String,
    column: Option<String>,
    /// The label in the cell before.
    after: Option<String>,
    /// For a field that may stand anywhere on a page, the text in the cell after.
    before: Option<String>,
    /// Its first group, or else all that it matches. Without one, the whole cell.
    #[serde(default, deserialize_with = "pattern")]
    pattern: Option<Regex>,
    /// What the whole cells of its column look like. A card's parts may change places, and then this finds it again.
    #[serde(default, deserialize_with = "pattern")]
    like: Option<Regex>,
    /// Which of the matches is meant, counted from 1. By default the first.
    nth: Option<NonZeroUsize>,
    /// Give a number rather than text.
    #[serde(default)]
    number: bool,
    /// A list in which no row has it is still the right list.
    #[serde(default)]
    pub optional: bool,
    /// Version 1: the tag and classes of the cell.
    markup: Option<String>,
    /// Version 1: the rows in which `nth` was counted, with `1` for a cell that has a digit and `a` for one of words.
    shape: Option<String>,
    /// Version 1: take the whole cell this many after the match's own, or before it if negative.
    beside: Option<isize>,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

impl Field {
    /// A value for each row, and null for a gap. `page` has the rows that version 1 would count cells in.
    pub fn read(&self, sheet: &Sheet, page: &[&Passage], goes_by_place: bool) -> Vec<Value> {
        let column = self.column_in(sheet).or_else(|| column_under(self.column.as_ref()?, page, sheet));
        let mut found: Vec<_> = sheet.rows.iter().map(|row| self.find(sheet, row, column)).collect();
        let is_lost = self.column.is_none() && found.iter().all(Option::is_none);
        let has_hints = self.markup.is_some() || self.shape.is_some() || goes_by_place;
        if let Some(column) = (is_lost || has_hints).then(|| self.column_on(page, sheet)).flatten() {
            let whole = |row| Some((sheet.cells(row, Some(column), false).pop()?.into_owned(), false));
            found = sheet.rows.iter().map(whole).collect();
        }
        if !self.number {
            return found.into_iter().map(|it| it.map(|(text, _)| text).into()).collect();
        }
        let texts: Vec<_> = found.iter().map(|it| it.as_ref().map_or("", |(text, _)| text)).collect();
        let number = |(value, found): (value::Value, &Option<(String, bool)>)| {
            let (text, lost_its_minus) = found.as_ref()?;
            let number = if let value::Value::Amount(amount) = value { amount.number } else { sole_figure(text)? };
            let number = if *lost_its_minus { -number } else { number };
            Some(if number.fract() == 0.0 && number.abs() < 1e15 { Value::from(number as i64) } else { number.into() })
        };
        value::column(&texts).into_iter().zip(&found).map(|it| number(it).into()).collect()
    }

    /// Among all the cells of a page. None if two places give different values, since either may be meant.
    pub fn read_on_page<'a>(&self, cells: &'a [String]) -> Option<&'a str> {
        let is_in_place = |at: usize| {
            let sides = [(&self.after, at.checked_sub(1)), (&self.before, Some(at + 1))];
            sides.iter().all(|(text, _)| text.is_none())
                || sides.iter().any(|(text, at)| text.is_some() && text.as_ref() == at.and_then(|at| cells.get(at)))
        };
        let part = |cell: &'a String| match &self.pattern {
            Some(pattern) => pattern.captures(cell).and_then(|it| it.get(1).or(it.get(0))).map(|it| it.as_str()),
            None => Some(cell.as_str()),
        };
        let mut found = cells.iter().enumerate().filter(|(at, _)| is_in_place(*at)).filter_map(|(_, it)| part(it));
        found.next().filter(|first| found.all(|other| other == *first))
    }

    fn column_in<'a>(&self, sheet: &'a Sheet) -> Option<&'a String> {
        let named = self.column.as_ref().or(self.after.as_ref()).and_then(|name| column_named(name, sheet));
        let Some(like) = &self.like else { return named };
        let fits = |column: &&String| {
            sheet.rows.iter().filter_map(|row| row.get(*column)?.as_str()).any(|it| like.is_match(it))
        };
        let mut fitting = sheet.columns.iter().filter(|column| !column.ends_with(BEFORE)).filter(fits);
        named.filter(fits).or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
    }

    pub fn has_column_in(&self, sheet: &Sheet) -> bool {
        // The reader gives a column of former prices only where there is one.
        let own = self.column.as_ref().and_then(|column| column.strip_suffix(BEFORE));
        own.map_or(self.column_in(sheet), |own| column_named(own, sheet)).is_some()
    }

    /// Whether it stands in another column than it did. None if its looks cannot tell.
    pub fn has_moved(&self, sheet: &Sheet) -> Option<bool> {
        self.like.as_ref().map(|_| self.column_in(sheet) != self.column.as_ref())
    }

    pub fn reads(&self, column: &str) -> bool {
        self.column.as_deref() == Some(column)
    }

    pub fn reads_struck(&self) -> bool {
        self.has_struck_pattern() || self.column.as_ref().is_some_and(|column| column.ends_with(BEFORE))
    }

    fn has_struck_pattern(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern.as_str().contains("~~"))
    }

    /// Its pattern spells out words, and so chooses rows.
    pub fn is_a_filter(&self) -> bool {
        !self.optional && self.pattern.as_ref().is_some_and(|it| !it.as_str().contains(['\\', '[', '.']))
    }

    /// The text, and whether it is the bare figure of a negative amount.
    fn find(&self, sheet: &Sheet, row: &Record, column: Option<&String>) -> Option<(String, bool)> {
        let mut cells = sheet.cells(row, column, self.has_struck_pattern());
        match (column, &self.column, &self.after) {
            (None, Some(_), _) => return None,
            (None, None, Some(label)) => cells = vec![cells.into_iter().skip_while(|it| it != label).nth(1)?],
            _ => {}
        }
        let (cell, found) = self.pick(&cells)?;
        let is_negative = |text| matches!(value::read(text), value::Value::Amount(it) if it.number < 0.0);
        let lost_its_minus = found != cell && is_negative(cell) && NUMBERS.is_match(found) && !is_negative(found);
        Some((if lost_its_minus && !self.number { cell } else { found }.into(), lost_its_minus))
    }

    /// The cell, and the part of it.
    fn pick<'a>(&self, cells: &'a [Cow<str>]) -> Option<(&'a str, &'a str)> {
        let (nth, whole) =
            (self.nth.map_or(0, |nth| nth.get() - 1), |at: usize| cells.get(at).map(|it| (&**it, &**it)));
        let Some(pattern) = &self.pattern else { return whole(nth) };
        let (at, found) =
            cells.iter().enumerate().flat_map(|(at, cell)| repeat(at).zip(pattern.captures_iter(cell))).nth(nth)?;
        match self.beside {
            Some(offset) => whole(at.checked_add_signed(offset)?),
            None => Some((&cells[at], found.get(1).or(found.get(0))?.as_str())),
        }
    }

    /// Version 1 knew no columns. It means the one that holds what its keys find in the page's usual rows.
    fn column_on<'a>(&self, page: &[&Passage], sheet: &'a Sheet) -> Option<&'a String> {
        let marked = |row: &&Passage| {
            let wanted = self.markup.as_ref()?;
            let fits = |markup: &String| wanted.split(' ').all(|part| markup.split(' ').any(|it| it == part));
            let [at] = (0..row.markup.len()).filter(|at| fits(&row.markup[*at])).collect::<Vec<_>>()[..] else {
                return None;
            };
            row.standing.get(at).or(row.cells.get(at)).cloned()
        };
        let counted = |row: &&Passage| {
            let cells = standing_cells(row);
            let is_usual = self.shape.as_ref().is_none_or(|usual| cells.iter().map(|it| kind(it)).eq(usual.chars()));
            self.pick(&cells).filter(|_| is_usual && self.after.is_none()).map(|(_, found)| found.to_owned())
        };
        let column = |texts: Vec<String>| sheet.column_of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        column(page.iter().filter_map(marked).collect()).or_else(|| column(page.iter().filter_map(counted).collect()))
    }
}

fn column_named<'a>(name: &str, sheet: &'a Sheet) -> Option<&'a String> {
    sheet
        .columns
        .iter()
        .find(|column| *column == name || column.eq_ignore_ascii_case(name.trim_end_matches([':', '：', ' '])))
}

/// The reader joins a heading to the one above it, which version 1 did not.
fn column_under<'a>(heading: &String, page: &[&Passage], sheet: &'a Sheet) -> Option<&'a String> {
    let mut joined = sheet.columns.iter().filter(|column| column.ends_with(&format!(" {heading}")));
    joined.next().filter(|_| page.iter().any(|row| row.cells.contains(heading)))
}

fn sole_figure(text: &str) -> Option<f64> {
    let mut figures = NUMBERS.find_iter(text);
    let figure = figures.next().filter(|_| figures.next().is_none() && Plain::new(text).days().is_empty())?;
    figure.as_str().replace(',', "").parse().ok()
}

fn kind(cell: &str) -> char {
    match cell.contains(char::is_numeric) {
        _ if cell.is_empty() => '-',
        true => '1',
        false => 'a',
    }
}

/// Without what is struck out. A cell that is struck out whole is not counted.
pub fn standing_cells(row: &Passage) -> Vec<Cow<'_, str>> {
    let cells = row.cells.iter().enumerate().map(|(at, cell)| (cell, row.standing.get(at).unwrap_or(cell)));
    cells.filter(|(cell, standing)| cell.is_empty() || !standing.is_empty()).map(|(_, it)| it.into()).collect()
}
