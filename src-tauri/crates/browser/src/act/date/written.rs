//! Dates as fields write them.

use jiff::civil::Date;

const SEPARATORS: [char; 3] = ['/', '.', '-'];
const ENGLISH_MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Thai calendars count from 543 BC.
const THAI_ERA: i32 = 543;

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The first number of four digits.
pub(super) fn year_in(text: &str) -> Option<i16> {
    numbers(text).find(|digits| digits.len() == 4)?.parse().ok()
}

/// Whether the text can be this day, in any order of its parts. The year may be missing, and the month a word.
pub(in crate::act) fn mentions(text: &str, date: Date) -> bool {
    let [year, month, day] = [i32::from(date.year()), date.month().into(), date.day().into()];
    if ["%Y%m%d", "%d%m%Y", "%m%d%Y"].iter().any(|form| text.contains(&date.strftime(form).to_string())) {
        return true;
    }
    let untimed = text.split([' ', 'T']).filter(|word| !word.contains(':'));
    let (years, mut parts): (Vec<i32>, Vec<i32>) =
        untimed.flat_map(numbers).filter_map(|digits| digits.parse::<i32>().ok()).partition(|number| *number > 999);
    let mut take = |wanted| parts.iter().position(|part| *part == wanted).map(|at| parts.remove(at)).is_some();
    let (has_day, has_month) = (take(day), take(month));
    let lower = text.to_lowercase();
    let named = |name: &str| lower.split(|it: char| !it.is_alphabetic()).any(|word| word.starts_with(name));
    // "mar" is also Tuesday in Spanish, French and Italian, so it rules nothing out.
    let names_another = ENGLISH_MONTHS.iter().any(|name| *name != "mar" && named(name));
    let may_name_it = text.contains(char::is_alphabetic) && !names_another && parts.iter().all(|it| *it == year % 100);
    let has_year = years.is_empty() || years.iter().any(|it| [year, year + THAI_ERA].contains(it));
    has_day && has_year && (has_month || named(ENGLISH_MONTHS[month as usize - 1]) || may_name_it)
}

/// Writes the date the way that the first telling hint does: a pattern such as TT.MM.JJJJ, or another date.
pub(super) fn as_in(hints: &[&str], date: Date) -> String {
    let words = hints.iter().flat_map(|hint| hint.split(|it: char| !it.is_alphanumeric() && !SEPARATORS.contains(&it)));
    let form = words.filter_map(|word| form_of(&word.to_lowercase())).next();
    date.strftime(form.as_deref().unwrap_or("%Y-%m-%d")).to_string()
}

fn form_of(word: &str) -> Option<String> {
    if word == "yyyymmdd" {
        return Some("%Y%m%d".to_owned());
    }
    let separator = SEPARATORS.into_iter().find(|it| word.contains(*it))?;
    let parts: [&str; 3] = word.split(separator).collect::<Vec<_>>().try_into().ok()?;
    let [first, second, _] = parts.map(|part| part.parse::<u16>().ok());
    let is_month = |part: &str| part.starts_with(['m', 'м']);
    let is_pattern = parts.iter().all(|part| !part.is_empty() && part.chars().all(|it| part.starts_with(it)));
    let year = if parts[2].chars().count() == 4 { "%Y" } else { "%y" };
    let order = match first.zip(second) {
        None if !is_pattern => return None,
        _ if parts[0].chars().count() == 4 => ["%Y", "%m", "%d"],
        None if parts[0] == "yy" => ["%y", "%m", "%d"],
        None if is_month(parts[0]) => ["%m", "%d", year],
        None => ["%d", "%m", year],
        Some((_, 13..)) => ["%m", "%d", year],
        Some((first, _)) if first > 12 || separator == '.' => ["%d", "%m", year],
        Some(_) => return None,
    };
    Some(order.join(&separator.to_string()))
}
