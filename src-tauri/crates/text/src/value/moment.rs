//! Columns of days and times.

use std::collections::{HashMap, HashSet};

use jiff::civil::{Date, Time, date};

use super::{FEW_WORDS, Tally, Value, is_digit, stray};
use crate::day::{self, Order, Reading, Year};

const LONGEST: usize = 60;
/// Two-digit years are those from 1957 to 2056.
const SHORT_YEARS_SEEN_FROM: Date = date(2026, 1, 1);
/// Whether each is past noon.
pub const HALVES: [(&str, bool); 10] = [
    ("am", false),
    ("a.m.", false),
    ("凌晨", false),
    ("早上", false),
    ("上午", false),
    ("pm", true),
    ("p.m.", true),
    ("中午", true),
    ("下午", true),
    ("晚上", true),
];

pub fn column(cells: &[&str]) -> Option<Vec<Value>> {
    let parts: Vec<_> = cells.iter().map(|cell| split(cell)).collect();
    let days: HashSet<_> = parts.iter().flatten().map(|(day, _)| day.as_str()).collect();
    let readings: HashMap<_, _> = days.into_iter().filter_map(|day| Some((day, reading(day)?))).collect();
    let orders: Vec<_> = readings.values().filter_map(|reading| reading.order()).collect();
    let order = orders.first().copied().filter(|first| orders.iter().all(|order| order == first));
    let value = |(day, time): &(String, Option<Time>)| {
        if day.is_empty() {
            return time.map(Value::Time);
        }
        // Nobody writes the month first with dots.
        let order = order.or_else(|| (orders.is_empty() && day.contains('.')).then_some(Order::DayFirst));
        let reading = readings.get(day.as_str())?;
        let Some(day) = order.map_or(*reading, |order| reading.preferring(order)).day() else {
            return Some(Value::Unclear);
        };
        let (month, of_month) = day.month_and_day();
        match day.year() {
            Year::Unsaid => Some(if time.is_some() { Value::Unclear } else { Value::Yearless(month, of_month) }),
            _ => Some(Value::Day(day.likeliest(SHORT_YEARS_SEEN_FROM)?, *time)),
        }
    };
    let found: Vec<_> = parts.iter().map(|parts| value(parts.as_ref()?)).collect();
    let moments = found.iter().flatten().count();
    let values: Vec<_> = cells.iter().zip(found).map(|(cell, found)| found.unwrap_or_else(|| stray(cell))).collect();
    let Tally { words, unclear, .. } = Tally::of(cells, &values);
    // Beside 25:10, 3:45 is a length of time.
    let most_unclear = if readings.is_empty() { 0 } else { moments };
    (moments > 0 && words <= moments.max(FEW_WORDS) && unclear <= most_unclear).then_some(values)
}

/// Two bare numbers are as often a fraction or a range, and eight digits a code.
fn reading(text: &str) -> Option<Reading> {
    let (numbers, has_words) = (numbers(text).count(), text.contains(char::is_alphabetic));
    let may_be_one = if has_words { (1..=3).contains(&numbers) } else { numbers == 3 };
    // The forms are many, and most text is a name or a code.
    let names_a_month = || text.contains('月') || text.split(|sign: char| !sign.is_alphabetic()).any(day::is_month);
    (may_be_one && (numbers == 3 || names_a_month())).then(|| day::read(text).ok())?
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign| !is_digit(sign)).filter(|run| !run.is_empty())
}

/// What may be its day, and its time as the page shows it, whatever the zone.
fn split(cell: &str) -> Option<(String, Option<Time>)> {
    if cell.len() > LONGEST || !cell.contains(is_digit) {
        return None;
    }
    let cell = cell.to_ascii_lowercase();
    let Some(colon) = cell.find(':') else { return Some((cell, None)) };
    let start = cell[..colon].trim_end_matches(is_digit).len();
    let end = cell.len() - cell[colon..].trim_start_matches(|sign| is_digit(sign) || ":.".contains(sign)).len();
    let (mut day, mut rest, mut is_past_noon) = (cell[..start].trim_end(), cell[end..].trim_start(), None);
    for (word, past_noon) in HALVES {
        let shorter = day.strip_suffix(word).map(|day| (day, rest)).or_else(|| Some((day, rest.strip_prefix(word)?)));
        if let Some(shorter) = shorter {
            ((day, rest), is_past_noon) = (shorter, Some(past_noon));
        }
    }
    let clock: Vec<_> = cell[start..end].split('.').next()?.split(':').collect();
    let part = |at: usize| clock.get(at).map_or(Some(0), |part| part.parse::<i8>().ok());
    let hour = part(0).map(|hour| is_past_noon.map_or(hour, |is_past| hour % 12 + 12 * i8::from(is_past)))?;
    let time = Time::new(hour, part(1)?, part(2)?, 0).ok().filter(|_| clock[1].len() == 2 && clock.len() <= 3)?;
    let day = day.strip_suffix('t').filter(|day| day.ends_with(is_digit)).unwrap_or(day);
    let day = day.strip_suffix(" at").unwrap_or(day).trim_end_matches([' ', ',']);
    // After a time alone, +1 is the next day.
    (rest.is_empty() || !day.is_empty() && is_a_zone(rest.trim_start())).then(|| (day.into(), Some(time)))
}

fn is_a_zone(text: &str) -> bool {
    let offset = text.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
    text.len() - offset.len() <= 4 && offset.chars().all(|sign| is_digit(sign) || "+-: ".contains(sign))
}
