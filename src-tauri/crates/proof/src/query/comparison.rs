//! Whether two values are the same, and which comes first.

use std::cmp::Ordering;

use waymark_text::value::{self, Value, natural};

use super::QueryFault;
use super::datum::{Datum, Kind, Lineage};
use super::watch::Watch;

const DAY_LENGTH: usize = "2027-01-15".len();
const YEAR_LENGTH: usize = "2027-".len();

/// A gap is the same as `''`, and differs from all else.
pub fn same(one: Option<&Datum>, other: Option<&Datum>) -> Result<Option<bool>, QueryFault> {
    let (Some(one), Some(other)) = (one, other) else {
        return Ok(one.or(other).map(|datum| datum.shown.is_empty()));
    };
    Ok(Some(match (one.kind, other.kind) {
        _ if one.shown == other.shown => true,
        (Kind::Unclear, Kind::Day) => return Err(unclear(one)),
        (Kind::Day, Kind::Unclear) => return Err(unclear(other)),
        (Kind::Yearless, Kind::Day) => other.key.get(YEAR_LENGTH..DAY_LENGTH) == Some(&one.key),
        (Kind::Day, Kind::Yearless) => one.key.get(YEAR_LENGTH..DAY_LENGTH) == Some(&other.key),
        _ => as_asked(one, other).is_ok_and(Ordering::is_eq),
    }))
}

/// For `<` and its like. None where a word stands against a value.
pub fn compare(one: &Datum, other: &Datum, watch: &Watch) -> Result<Option<Ordering>, QueryFault> {
    let is_text = |datum: &Datum| matches!(datum.kind, Kind::Text | Kind::Word);
    let is_a_month = |datum: &Datum| is_text(datum) && format!("{}-01", datum.key).parse::<jiff::civil::Date>().is_ok();
    let is_by_month = |day: &Datum, month: &Datum| day.kind == Kind::Day && is_a_month(month);
    if is_text(one) && is_text(other) || is_by_month(one, other) || is_by_month(other, one) {
        return Ok(Some(natural(&one.key, &other.key)));
    }
    valued(one, watch)?.zip(valued(other, watch)?).map(|(one, other)| as_asked(&one, &other)).transpose()
}

/// For ORDER BY, `min` and `max`. `words` is where they stand against values.
pub fn order(one: &Datum, other: &Datum, words: Ordering, watch: &Watch) -> Result<Ordering, QueryFault> {
    let against_a_value = |text: &Datum| match text.kind {
        Kind::Word => {
            watch.skip(&text.shown);
            words
        }
        _ => Ordering::Greater,
    };
    match (one.has_value(), other.has_value()) {
        (true, true) => by_value(one, other),
        _ if one.kind == Kind::Unclear => Err(unclear(one)),
        _ if other.kind == Kind::Unclear => Err(unclear(other)),
        (false, true) => Ok(against_a_value(one)),
        (true, false) => Ok(against_a_value(other).reverse()),
        (false, false) => Ok(natural(&one.key, &other.key)),
    }
}

/// For groups, DISTINCT and joins. A bare figure is the same as that figure in any unit.
pub fn identity(one: &Datum, other: &Datum) -> Ordering {
    natural(&one.key, &other.key).then_with(|| match units_agree(one, other) {
        true => Ordering::Equal,
        false => one.unit.cmp(&other.unit),
    })
}

/// With a value, which a cell of a text column may yet have. None for a word, which is passed over.
pub fn valued<'a>(datum: &'a Datum, watch: &Watch) -> Result<Option<Datum<'a>>, QueryFault> {
    let Datum { shown, lineage, .. } = datum;
    let has_digits = shown.contains(char::is_numeric);
    match datum.kind {
        _ if datum.has_value() => Ok(Some(datum.clone())),
        Kind::Unclear => Err(unclear(datum)),
        Kind::Text if has_digits || *lineage == Lineage::Spelt => {
            let code = shown.parse().ok().filter(|_| has_digits).map(|code| Value::Amount(value::Amount::bare(code)));
            let read = Datum::new(shown, code.unwrap_or_else(|| value::read(shown)), *lineage);
            read.filter(Datum::has_value).map(Some).ok_or_else(|| unclear(datum))
        }
        _ => {
            watch.skip(shown);
            Ok(None)
        }
    }
}

/// As a condition means it: a day holds all its times, and beside a percentage a literal 10 is 10%.
fn as_asked(one: &Datum, other: &Datum) -> Result<Ordering, QueryFault> {
    let points = |datum: &Datum, beside: &Datum| {
        let is_points = beside.unit == "%" && datum.unit.is_empty() && datum.lineage == Lineage::Spelt;
        let figure = datum.figure().filter(|figure| is_points && figure.abs() > 1.0)?;
        format!("{figure}e-2").parse::<f64>().ok()
    };
    let figures = points(one, other).zip(other.figure()).or(one.figure().zip(points(other, one)));
    match (figures, one.kind, other.kind) {
        (Some((one, other)), ..) => Ok(one.total_cmp(&other)),
        (_, Kind::Day, Kind::Day) if one.key.len() != other.key.len() => {
            Ok(one.key.get(..DAY_LENGTH).cmp(&other.key.get(..DAY_LENGTH)))
        }
        _ => by_value(one, other),
    }
}

fn by_value(one: &Datum, other: &Datum) -> Result<Ordering, QueryFault> {
    match one.figure().zip(other.figure()) {
        Some((first, second)) if units_agree(one, other) => Ok(first.total_cmp(&second)),
        None if one.kind == other.kind => Ok(one.key.cmp(&other.key)),
        _ => Err(unlike(&one.shown, &other.shown)),
    }
}

fn units_agree(one: &Datum, other: &Datum) -> bool {
    one.unit == other.unit || one.unit.is_empty() || other.unit.is_empty()
}

pub fn unclear(datum: &Datum) -> QueryFault {
    QueryFault::Unclear { text: datum.shown.to_string() }
}

pub fn unlike(one: &impl ToString, other: &impl ToString) -> QueryFault {
    QueryFault::Unlike { one: one.to_string(), other: other.to_string() }
}
