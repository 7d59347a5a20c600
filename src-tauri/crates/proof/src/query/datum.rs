//! A value as SQLite holds it: one text that keeps its value, its look and where it came from through any subquery.

use std::borrow::Cow;
use std::fmt;

use rusqlite::types::{Value as Sql, ValueRef};
use serde_json::Value as Json;
use waymark_text::value::{self, Amount, Mark, Value};

use super::Origin;

const BETWEEN_PARTS: char = '\u{1f}';
/// From here on, a float skips whole numbers.
const LEAST_INEXACT: f64 = 9e15;

#[derive(Clone, Debug)]
pub struct Datum<'a> {
    /// One spelling for equal values: a plain number, an ISO day or time, or the text. It is stored first, where SQLite
    /// reads a condition's truth.
    pub key: Cow<'a, str>,
    pub kind: Kind,
    pub unit: Cow<'a, str>,
    pub lineage: Lineage,
    pub shown: Cow<'a, str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Word,
    Unclear,
    /// A figure that has no look of its own, such as a count.
    Number,
    Amount(Mark),
    Day,
    Yearless,
    Time,
}

const KINDS: [(Kind, &str); 9] = [
    (Kind::Text, "t"),
    (Kind::Word, "w"),
    (Kind::Unclear, "?"),
    (Kind::Number, "n"),
    (Kind::Amount(Mark::Point), "."),
    (Kind::Amount(Mark::Comma), ","),
    (Kind::Day, "d"),
    (Kind::Yearless, "y"),
    (Kind::Time, ":"),
];

/// What a value was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lineage {
    /// The SQL's own literals.
    Spelt,
    /// Rows, without saying which one its record stands for.
    Worked,
    Row(Origin),
    /// A group of rows.
    Group,
}

impl Lineage {
    /// That of something made from all of these.
    pub fn of(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::Spelt, |whole, part| match (whole, part) {
            (Self::Group, _) | (_, Self::Group) => Self::Group,
            (Self::Row(_), _) | (_, Self::Spelt) => whole,
            _ => part,
        })
    }

    fn read(stored: &str) -> Option<Self> {
        Some(match stored {
            "s" => Self::Spelt,
            "w" => Self::Worked,
            "g" => Self::Group,
            _ => {
                let (table, row) = stored.split_once(':')?;
                Self::Row(Origin { table: table.parse().ok()?, row: row.parse().ok()? })
            }
        })
    }
}

impl<'a> Datum<'a> {
    /// None for a gap.
    pub fn new(shown: &'a str, value: Value, lineage: Lineage) -> Option<Self> {
        let (kind, key, unit): (_, Cow<str>, _) = match value {
            Value::Gap => return None,
            Value::Text => (Kind::Text, shown.into(), None),
            Value::Word => (Kind::Word, shown.into(), None),
            Value::Unclear => (Kind::Unclear, shown.into(), None),
            Value::Amount(Amount { number, unit, look }) => (Kind::Amount(look.mark), plain(number).into(), Some(unit)),
            Value::Day(day, None) => (Kind::Day, day.to_string().into(), None),
            Value::Day(day, Some(time)) => (Kind::Day, format!("{day} {time}").into(), None),
            Value::Yearless(month, day) => (Kind::Yearless, format!("{month:02}-{day:02}").into(), None),
            Value::Time(time) => (Kind::Time, time.to_string().into(), None),
        };
        let key = if key.contains(BETWEEN_PARTS) { key.replace(BETWEEN_PARTS, " ").into() } else { key };
        Some(Self { key, kind, unit: unit.unwrap_or_default().into(), lineage, shown: shown.into() })
    }

    pub fn number(number: impl ToString, lineage: Lineage) -> Self {
        let key = Cow::from(number.to_string());
        Self { shown: key.clone(), key, kind: Kind::Number, unit: "".into(), lineage }
    }

    /// An amount that was worked out.
    pub fn amount(amount: Amount, lineage: Lineage) -> Self {
        let (key, shown) = (plain(amount.number), amount.to_string());
        let kind = if key == shown { Kind::Number } else { Kind::Amount(amount.look.mark) };
        Self { key: key.into(), kind, unit: amount.unit.into(), lineage, shown: shown.into() }
    }

    /// From a literal, or from what one of SQLite's own functions gave.
    pub fn raw(raw: ValueRef<'a>, lineage: Lineage) -> Option<Self> {
        let text = match raw {
            ValueRef::Null => return None,
            ValueRef::Integer(number) => return Some(Self::number(number, lineage)),
            ValueRef::Real(number) => return number.is_finite().then(|| Self::number(plain(number), lineage)),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => str::from_utf8(bytes).ok()?,
        };
        let value = match value::read(text) {
            Value::Gap => Value::Text,
            // With no column to go by, "12 monkeys" is more likely a name.
            Value::Amount(amount) if lineage != Lineage::Spelt && amount.is_worded() => Value::Text,
            value => value,
        };
        Self::new(text, value, lineage)
    }

    /// From any value of a rewritten query. A condition's is a bare number.
    pub fn stored(stored: ValueRef<'a>) -> Option<Self> {
        stored.as_str().ok().and_then(Self::read).or_else(|| Self::raw(stored, Lineage::Worked))
    }

    pub fn read(stored: &'a str) -> Option<Self> {
        let mut parts = stored.splitn(5, BETWEEN_PARTS);
        let (key, kind, unit, lineage) = (parts.next()?, parts.next()?, parts.next()?, parts.next()?);
        Some(Self {
            key: key.into(),
            kind: KINDS.iter().find(|(_, sign)| *sign == kind)?.0,
            unit: unit.into(),
            lineage: Lineage::read(lineage)?,
            shown: parts.next().unwrap_or(key).into(),
        })
    }

    pub fn figure(&self) -> Option<f64> {
        matches!(self.kind, Kind::Number | Kind::Amount(_)).then(|| self.key.parse().ok())?
    }

    /// Whether it is an amount, a day or a time.
    pub fn has_value(&self) -> bool {
        !matches!(self.kind, Kind::Text | Kind::Word | Kind::Unclear)
    }

    /// As SQLite's own functions take a value: a number, an ISO day or time, or text.
    pub fn sql(&self) -> Sql {
        match (self.figure(), self.key.parse()) {
            (Some(_), Ok(whole)) => Sql::Integer(whole),
            (Some(figure), _) => Sql::Real(figure),
            (None, _) => Sql::Text(self.key.to_string()),
        }
    }

    pub fn json(&self) -> Json {
        match (self.kind, self.sql()) {
            (Kind::Number, Sql::Integer(whole)) => whole.into(),
            (Kind::Number, Sql::Real(figure)) => figure.into(),
            _ => self.shown.as_ref().into(),
        }
    }
}

impl fmt::Display for Datum<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, unit, shown, .. } = self;
        let kind = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, sign)| sign);
        write!(out, "{key}{BETWEEN_PARTS}{kind}{BETWEEN_PARTS}{unit}{BETWEEN_PARTS}")?;
        match self.lineage {
            Lineage::Spelt => out.write_str("s"),
            Lineage::Worked => out.write_str("w"),
            Lineage::Group => out.write_str("g"),
            Lineage::Row(Origin { table, row }) => write!(out, "{table}:{row}"),
        }?;
        if shown == key { Ok(()) } else { write!(out, "{BETWEEN_PARTS}{shown}") }
    }
}

/// To the 15 digits that a float holds truly, so that 0.1 + 0.2 is 0.3.
fn plain(number: f64) -> String {
    let is_exact = number.fract() == 0.0 && number.abs() < LEAST_INEXACT;
    let tidy = if is_exact { number } else { format!("{number:.14e}").parse().unwrap_or(number) };
    (tidy + 0.0).to_string()
}
