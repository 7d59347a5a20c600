//! Dates as fields write them.

use jiff::ZonedDateTime;
use jiff::civil::Date;
use waymark_text::day::{self, Doubt, Order, Year};

use crate::fault::{Result, refuse};

const SEPARATORS: [char; 3] = ['/', '.', '-'];

/// The first number of four digits.
pub(super) fn year_in(text: &str) -> Option<i16> {
    text.split(|it: char| !it.is_ascii_digit()).find(|digits| digits.len() == 4)?.parse().ok()
}

/// The day that `set_date` is asked for. It must have its year.
pub(super) fn asked(text: &str) -> Result<Date> {
    let reading = day::read(text);
    if reading.is_ok_and(|reading| reading.days().any(|day| day.year() == Year::Unsaid)) {
        refuse!(NoYear { date: text.into() });
    }
    match reading.and_then(|reading| reading.date(ZonedDateTime::now().date())) {
        Ok(date) => Ok(date),
        Err(Doubt::NotADay) => refuse!(NotADate { date: text.into() }),
        Err(Doubt::TimeOfDay) => refuse!(DateWithTime { date: text.into() }),
        Err(Doubt::TwoDays(one, other)) => {
            refuse!(AmbiguousDate { date: text.into(), one: one.to_string(), other: other.to_string() })
        }
    }
}

/// The ways to write the date, likeliest first, by the field's own hints or else by the page's other fields.
/// Day and month are put in a guessed order only where the wrong one gives no date.
pub(super) fn spellings(own: &[&str], others: &[&str], date: Date) -> Vec<String> {
    let is_plain = date.day() > 12 || date.day() == date.month();
    let guesses = ["%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"].into_iter().filter(|_| is_plain);
    let forms = match form_in(own) {
        Some(form) => vec![form],
        None => {
            let usual = ["%Y-%m-%d", "%Y/%m/%d"].into_iter().chain(guesses).map(String::from);
            form_in(others).into_iter().chain(usual).collect()
        }
    };
    forms.iter().map(|form| date.strftime(form).to_string()).collect()
}

/// By the first telling hint: a pattern such as TT.MM.JJJJ, or another date.
fn form_in(hints: &[&str]) -> Option<String> {
    let words = hints.iter().flat_map(|hint| hint.split(|it: char| !it.is_alphanumeric() && !SEPARATORS.contains(&it)));
    words.filter_map(|word| form_of(&word.to_lowercase())).next()
}

fn form_of(word: &str) -> Option<String> {
    if word == "yyyymmdd" {
        return Some("%Y%m%d".to_owned());
    }
    let separator = SEPARATORS.into_iter().find(|it| word.contains(*it))?;
    let parts: [&str; 3] = word.split(separator).collect::<Vec<_>>().try_into().ok()?;
    let is_month = |part: &str| part.starts_with(['m', 'м']);
    let is_pattern = parts.iter().all(|part| !part.is_empty() && part.chars().all(|it| part.starts_with(it)));
    let year = if parts[2].chars().count() == 4 { "%Y" } else { "%y" };
    let order = match day::read(word).ok().map(|example| example.order()) {
        None if !is_pattern => return None,
        _ if parts[0].chars().count() == 4 => ["%Y", "%m", "%d"],
        None if parts[0] == "yy" => ["%y", "%m", "%d"],
        None if is_month(parts[0]) => ["%m", "%d", year],
        None => ["%d", "%m", year],
        Some(Some(Order::MonthFirst)) => ["%m", "%d", year],
        Some(order) if order.is_some() || separator == '.' => ["%d", "%m", year],
        Some(_) => return None,
    };
    Some(order.join(&separator.to_string()))
}
