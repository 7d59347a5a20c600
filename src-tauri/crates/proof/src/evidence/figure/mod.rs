//! The numbers, days, times and codes in a text.

mod digits;
mod showing;
#[cfg(test)]
mod tests;
mod words;

use std::mem::discriminant;
use std::sync::LazyLock;

use regex::Regex;
use waymark_text::day::Day;
use waymark_text::pattern;

use self::digits::{is_digit, readable};
pub use self::showing::Showing;

/// So many digits name something, as a phone number does, and may be written in groups.
const CODE_DIGITS: usize = 7;

static RUN: LazyLock<Regex> = LazyLock::new(|| pattern("[a-z]+|[0-9]+"));
static NUMBERING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[\s:;,。|(*\#])(?<number>[0-9]{1,3})(?:\.\s|[)、]|:\s|_\|)"));

#[derive(Clone, Debug)]
pub struct Figure {
    pub written: String,
    kind: Kind,
    /// Digits that any text which shows it has.
    probe: String,
    /// It is another reading of what other figures cover.
    is_a_guess: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    Day(Day),
    /// In minutes.
    Time(u32),
    Number(Number),
    /// Its letters and digits, and the days that it may be.
    Code(String, Vec<Day>),
}

#[derive(Clone, Debug, Default)]
struct Number {
    /// Each way to read it, with the worth of its last digit.
    readings: Vec<(f64, f64)>,
    currency: Option<char>,
    /// It is whole, and has no currency, percent sign or scale.
    is_bare: bool,
    is_scaled: bool,
    is_ordinal: bool,
    /// It may be a part of a day or a time, as in 2027 or 3月.
    is_of_a_moment: bool,
}

impl Figure {
    pub fn all(text: &str) -> Vec<Self> {
        Self::in_folded(&readable(text))
    }

    /// Those of an answer that need a source, which the numbering of a list and an ordinal do not.
    pub fn claimed(answer: &str) -> Vec<Self> {
        let (mut text, mut next) = (readable(answer), 1);
        let places: Vec<_> = NUMBERING.captures_iter(&text).filter_map(|it| Some(it.name("number")?.range())).collect();
        let is_a_list = places.iter().any(|place| &text[place.clone()] == "2");
        for place in places {
            let (number, opens) = (text[place.clone()].parse().unwrap_or(0), place.start == 0);
            if (number == 1 || number == next) && (is_a_list || opens || text[..place.start].ends_with('\n')) {
                text.replace_range(place.clone(), &" ".repeat(place.len()));
                next = number + 1;
            }
        }
        let mut all = Self::in_folded(&text);
        all.retain(|figure| {
            !figure.is_a_guess && !matches!(figure.kind, Kind::Number(Number { is_ordinal: true, .. }))
        });
        all
    }

    /// The figure that a cell is, if it has little else.
    pub fn sole(cell: &str) -> Option<Self> {
        let [only] = <[Self; 1]>::try_from(Self::all(cell)).ok()?;
        let letters = |text: &str| text.chars().filter(|sign| sign.is_alphabetic()).count();
        (letters(cell) <= letters(&only.written) + 3).then_some(only)
    }

    pub fn of_day(day: impl Into<Day>) -> Self {
        let day = day.into();
        Self {
            written: String::new(),
            kind: Kind::Day(day),
            probe: day.month_and_day().1.to_string(),
            is_a_guess: false,
        }
    }

    /// Each day that it may be.
    pub fn days(&self) -> Vec<Day> {
        match &self.kind {
            Kind::Day(day) => vec![*day],
            Kind::Code(_, days) => days.clone(),
            _ => Vec::new(),
        }
    }

    /// Its value, if it may be a count.
    pub fn count(&self) -> Option<usize> {
        match &self.kind {
            Kind::Number(number) if number.is_bare => Some(number.readings.first()?.0 as usize),
            _ => None,
        }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code(..))
    }

    pub fn is_money(&self) -> bool {
        matches!(self.kind, Kind::Number(Number { currency: Some(_), .. }))
    }

    pub fn is_in_words(&self) -> bool {
        !self.written.contains(is_digit)
    }

    /// Whether it could stand in the place of the other.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(&self.kind) == discriminant(&other.kind) && (self.is_money() || !other.is_money())
    }

    pub fn has_decimals(&self) -> bool {
        matches!(&self.kind, Kind::Number(number) if number.readings[0].0.fract() != 0.0)
    }
}
