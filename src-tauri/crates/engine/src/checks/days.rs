//! Finds days in text, in the ways that people write them in Chinese and English.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};

const MONTHS: &str = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|\
    oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const CHINESE_DIGITS: &str = "一二三四五六七八九";

/// Forms such as 01/02/2027 are left alone, since they do not say which number is the month.
static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let weekday = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?";
    let number = format!("[0-9]{{1,2}}|[{CHINESE_DIGITS}十]{{1,3}}");
    let (day, year) = ("(?<d>[0-9]{1,2})(?:st|nd|rd|th)?", "(?:,? (?<y>(?:19|20)[0-9]{2}))?");
    [
        "(?<y>(?:19|20)[0-9]{2})[-/.](?<m>[0-9]{1,2})[-/.](?<d>[0-9]{1,2})".to_owned(),
        format!("(?:(?<y>[0-9]{{4}}) ?年 ?)?(?<m>{number}) ?月 ?(?<d>{number}) ?[日号]"),
        format!(r"{weekday}{day} (?:of )?(?<m>{MONTHS})(?-u:\b)\.?{year}"),
        format!(r"{weekday}(?-u:\b)(?<m>{MONTHS})\.? {day}{year}"),
    ]
    .map(|form| Regex::new(&format!(r"{form}(?: ?\(?(?:周|星期)[一二三四五六日天]\)?)?")).expect("a valid pattern"))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Day {
    pub year: Option<i16>,
    pub month: i8,
    pub day: i8,
}

impl Day {
    pub fn on(date: Date) -> Self {
        Self { year: Some(date.year()), month: date.month(), day: date.day() }
    }

    pub fn has_month_and_day_of(self, other: Self) -> bool {
        (self.month, self.day) == (other.month, other.day)
    }

    /// A day with no year may be in any.
    pub fn may_be(self, other: Self) -> bool {
        self.has_month_and_day_of(other) && self.year.zip(other.year).is_none_or(|(a, b)| a == b)
    }

    /// With no year, the next such day.
    pub fn from(self, today: Date) -> Self {
        let has_passed = (self.month, self.day) < (today.month(), today.day());
        Self { year: self.year.or(Some(today.year() + i16::from(has_passed))), ..self }
    }
}

/// The days in lower-case text, in order, each with its place.
pub fn days_in(text: &str) -> Vec<(Range<usize>, Day)> {
    let stands_alone = |place: &Range<usize>| {
        let is_digit = |character: char| character.is_ascii_digit();
        let cuts_a_number = |at: usize| text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit);
        !cuts_a_number(place.start) && !cuts_a_number(place.end)
    };
    let found = FORMS.iter().flat_map(|form| form.captures_iter(text));
    let mut days: Vec<_> = found.filter_map(|found| Some((found.get(0)?.range(), read(&found)?))).collect();
    days.retain(|(place, _)| stands_alone(place));
    days.sort_by_key(|(place, _)| place.start);
    days.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    days
}

fn read(found: &Captures) -> Option<Day> {
    let named = || MONTHS.split('|').position(|name| found["m"].starts_with(&name[..3])).map(|at| at as i8 + 1);
    let (month, day) = (number(&found["m"]).or_else(named)?, number(&found["d"])?);
    let year = found.name("y").and_then(|year| year.as_str().parse().ok());
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(Day { year, month, day })
}

fn number(written: &str) -> Option<i8> {
    let digit = |text: &str| CHINESE_DIGITS.find(text).filter(|_| text.chars().count() == 1).map(|at| at as i8 / 3 + 1);
    let digit_or = |text: &str, usual| if text.is_empty() { Some(usual) } else { digit(text) };
    match written.split_once('十') {
        Some((tens, ones)) => Some(digit_or(tens, 1)? * 10 + digit_or(ones, 0)?),
        None => written.parse().ok().or_else(|| digit(written)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_found_as_people_write_them() {
        let found = |text| days_in(text).into_iter().map(|(_, it)| (it.year, it.month, it.day)).collect::<Vec<_>>();
        for text in ["2027-01-15", "2027/1/15", "2027年1月15日 周五", "friday, 15 january 2027", "jan 15th, 2027"]
        {
            assert_eq!(found(text), [(Some(2027), 1, 15)], "{text}");
        }
        for text in ["查一下 1 月 15 日上海", "一月十五号", "on the 15th of january", "查jan. 15的航班"]
        {
            assert_eq!(found(text), [(None, 1, 15)], "{text}");
        }
        for text in ["01/02/2027", "january 2027", "115 january", "2027-13-01", "15 mayors", "v2027.1.150"] {
            assert_eq!(found(text), [], "{text}");
        }
    }
}
