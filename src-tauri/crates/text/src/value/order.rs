//! The order that a person expects of a column.

use std::cmp::Ordering;

use jiff::civil::Time;

use super::{Value, column};

/// Without regard to case, and with runs of digits by value, so that `item 2` comes before `Item 10`. Only the same
/// text is equal.
pub fn natural(one: &str, other: &str) -> Ordering {
    let (mut left, mut right) = (one.as_bytes(), other.as_bytes());
    while let ([first, left_rest @ ..], [second, right_rest @ ..]) = (left, right) {
        let order;
        if first.is_ascii_digit() && second.is_ascii_digit() {
            let (first, second);
            ((first, left), (second, right)) = (digits(left), digits(right));
            order = first.len().cmp(&second.len()).then_with(|| first.cmp(second));
        } else {
            order = first.to_ascii_lowercase().cmp(&second.to_ascii_lowercase());
            (left, right) = (left_rest, right_rest);
        }
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then_with(|| one.cmp(other))
}

/// The digits that it opens with, without leading zeros, and the rest.
fn digits(mut text: &[u8]) -> (&[u8], &[u8]) {
    while let [b'0', rest @ ..] = text {
        text = rest;
    }
    text.split_at(text.iter().position(|sign| !sign.is_ascii_digit()).unwrap_or(text.len()))
}

/// Each cell's place in rising order, which equal cells share. A gap has none, nor has a word among amounts or days.
pub fn ranks(cells: &[&str]) -> Vec<Option<u32>> {
    let values = column(cells);
    // Where no cell has a value, as when all days read two ways, their text is all there is to go by.
    let is_text = values.iter().all(|value| size(value).is_none());
    let key = |at: usize| match &values[at] {
        Value::Gap => None,
        _ if is_text => Some((at, 0.0, cells[at].trim())),
        value => Some((at, size(value)?, "")),
    };
    type Key<'a> = (usize, f64, &'a str);
    let compare = |one: &Key, other: &Key| one.1.total_cmp(&other.1).then_with(|| natural(one.2, other.2));
    let mut keys: Vec<_> = (0..cells.len()).filter_map(key).collect();
    keys.sort_by(compare);
    let mut ranks = vec![None; cells.len()];
    for (rank, equals) in (0..).zip(keys.chunk_by(|one, other| compare(one, other).is_eq())) {
        equals.iter().for_each(|(at, ..)| ranks[*at] = Some(rank));
    }
    ranks
}

/// A day without a year is taken to be the latest, as pages leave out the present year.
fn size(value: &Value) -> Option<f64> {
    let seconds = |time: Time| time.duration_since(Time::MIN).as_secs_f64();
    let day = |year: i16, month: i8, day: i8| (f64::from(year) * 1e4 + f64::from(month) * 1e2 + f64::from(day)) * 1e5;
    match *value {
        Value::Amount(ref amount) => Some(amount.number),
        Value::Day(date, time) => Some(day(date.year(), date.month(), date.day()) + time.map_or(0.0, seconds)),
        Value::Yearless(month, of_month) => Some(day(i16::MAX, month, of_month)),
        Value::Time(time) => Some(seconds(time)),
        Value::Gap | Value::Text | Value::Word | Value::Unclear => None,
    }
}
