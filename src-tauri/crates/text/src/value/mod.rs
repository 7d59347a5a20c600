//! What the cells of a list are by value. A column is read as a whole, since one cell seldom tells a code from a
//! number, a decimal comma from a thousands mark, or the day from the month.

mod amount;
mod moment;
mod order;
#[cfg(test)]
mod tests;
mod units;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use jiff::civil::{Date, Time};

pub use self::amount::{Amount, Look, Mark};
pub use self::order::{natural, ranks};

/// Among prices, these are the lowest.
const FREE: [&str; 4] = ["free", "gratis", "免费", "免費"];
/// So many kinds of word, such as "Sold out", never spoil a column of prices or days.
const FEW_WORDS: usize = 3;
/// More kinds of word after a figure are names.
const MOST_UNITS: usize = 8;
/// Bare digits that run so long, and equally long in every cell, name something.
const CODE_DIGITS: usize = 7;
const PHONE_DIGITS: usize = 11;
const SAMPLE: usize = 200;
/// Bare figures must so far outnumber the cells that only look like them, as `12a` does.
const FIGURES_PER_DOUBT: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Gap,
    /// In a column of text or codes.
    Text,
    /// Among amounts or days, a cell that has none, such as "Sold out".
    Word,
    /// It has a value, and there is no telling which: `$5–$9`, or `03/04/2027` with nothing to give the order away.
    Unclear,
    Amount(Amount),
    Day(Date, Option<Time>),
    /// A month and a day.
    Yearless(i8, i8),
    Time(Time),
}

/// One text, with no column to go by.
pub fn read(text: &str) -> Value {
    column(&[text]).swap_remove(0)
}

pub fn column(cells: &[&str]) -> Vec<Value> {
    column_of_table(cells, None)
}

/// The decimal mark that a table's first cells give away.
pub fn table_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Mark> {
    let marked = |cell: &str| Mark::given_away_by(&narrowed(cell)).filter(|_| Amount::read(cell, None).is_some());
    commonest(cells.take(10 * SAMPLE).filter_map(marked))
}

/// `mark` is the [table's](table_mark), for a column that gives none away.
pub fn column_of_table(cells: &[&str], mark: Option<Mark>) -> Vec<Value> {
    let cells: Vec<_> = cells.iter().map(|cell| narrowed(cell.trim())).collect();
    let cells: Vec<_> = cells.iter().map(|cell| cell.trim()).collect();
    let text = || cells.iter().map(|cell| if cell.is_empty() { Value::Gap } else { Value::Text }).collect();
    if is_plainly_text(&cells) { None } else { values(&cells, mark) }.unwrap_or_else(text)
}

fn values(cells: &[&str], mark: Option<Mark>) -> Option<Vec<Value>> {
    amounts(cells, mark).or_else(|| moment::column(cells))
}

/// Most long columns are names, and a sample tells so: its cells differ, and not one has a value.
fn is_plainly_text(cells: &[&str]) -> bool {
    if cells.len() < 10 * SAMPLE {
        return false;
    }
    let sample: HashSet<_> = cells.iter().step_by(cells.len() / SAMPLE).collect();
    sample.len() > SAMPLE / 2 && sample.iter().all(|cell| values(&[cell], None).is_none() && !is_bare_figure(cell))
}

fn is_bare_figure(cell: &str) -> bool {
    cell.chars().all(|sign| is_digit(sign) || sign == ' ')
}

/// Whether it is a column of amounts.
pub fn is_numeric(cells: &[&str]) -> bool {
    column(cells).iter().any(|value| matches!(value, Value::Amount(_)))
}

/// The first figure in a text of any kind, such as the 22 of `In stock (22 left)`.
pub fn first_figure(text: &str) -> Option<f64> {
    let text = narrowed(text);
    let start = text.find(is_digit)?;
    let run = text[start..].split(|sign| !is_digit(sign) && !".,".contains(sign)).next()?.trim_end_matches(['.', ',']);
    let figure = run.parse().ok().or_else(|| Amount::read(run, None).map(|amount| amount.number))?;
    Some(if &text[..start] == "-" { -figure } else { figure })
}

fn amounts(cells: &[&str], mark: Option<Mark>) -> Option<Vec<Value>> {
    if are_codes(cells) {
        return None;
    }
    let mark = commonest(cells.iter().filter_map(|cell| Mark::given_away_by(cell))).or(mark);
    let mut found: Vec<_> = cells.iter().map(|cell| Amount::read_with_wording(cell, mark)).collect();
    // `$5/month` and `$50/year` do not compare, so only one wording counts.
    let wordings = found.iter().flatten().map(|(_, wording)| wording).filter(|wording| !wording.is_empty());
    let wording = commonest(wordings).cloned().unwrap_or_default();
    // `500 g` and `1 kg` keep their units, so that nobody takes the order of their text for theirs.
    let units: HashSet<_> = found.iter().flatten().map(|(amount, _)| &amount.unit).collect();
    let are_measures = units.len() <= MOST_UNITS;
    for amount in &mut found {
        amount.take_if(|(amount, own)| !(own.is_empty() || *own == wording || are_measures && amount.is_worded()));
    }
    let price = found.iter().flatten().map(|(amount, _)| amount).find(|amount| amount.is_money()).cloned();
    let value = |(cell, amount): (&&str, Option<(Amount, _)>)| match (amount, &price) {
        (Some((amount, _)), _) => Value::Amount(amount),
        (None, Some(price)) if FREE.iter().any(|free| cell.eq_ignore_ascii_case(free)) => {
            Value::Amount(Amount { number: 0.0, ..price.clone() })
        }
        (None, _) => stray(cell),
    };
    let values: Vec<_> = cells.iter().zip(found).map(value).collect();
    let tally = Tally::of(cells, &values);
    let holds = match (price, wording.is_empty()) {
        (Some(_), true) => tally.values > 0 && tally.words <= tally.values.max(FEW_WORDS),
        (Some(_), false) => tally.values >= tally.words.max(1),
        (None, true) => tally.values >= tally.words.max(tally.unclear * FIGURES_PER_DOUBT).max(1),
        (None, false) => tally.values >= tally.words.max(1) && tally.unclear == 0,
    };
    // To pass over "about 120" would make a sum wrong.
    let doubted = |(cell, value): (&&str, Value)| match value {
        Value::Word if cell.ends_with(is_digit) => Value::Unclear,
        value => value,
    };
    holds.then(|| cells.iter().zip(values).map(doubted).collect())
}

/// Whether its digits name things, as postcodes, phone numbers and order numbers do.
fn are_codes(cells: &[&str]) -> bool {
    let digits = |cell: &str| cell.bytes().filter(u8::is_ascii_digit).count();
    let is_code = |cell: &&str| match cell.strip_prefix('+') {
        Some(rest) => is_bare_figure(rest) && digits(rest) > CODE_DIGITS,
        None => is_bare_figure(cell) && (cell.len() > 1 && cell.starts_with('0') || digits(cell) > amount::MOST_DIGITS),
    };
    let figures = || cells.iter().filter(|cell| cell.contains(is_digit));
    let lengths: HashSet<_> = figures().map(|cell| digits(cell)).collect();
    let are_long = lengths.iter().all(|length| *length >= CODE_DIGITS) && figures().all(|cell| is_bare_figure(cell));
    cells.iter().any(is_code) || are_long && (lengths.len() == 1 || lengths.contains(&PHONE_DIGITS))
}

/// A cell that is not of its column's kind.
fn stray(cell: &str) -> Value {
    let opens_with_a_figure = cell.trim_start_matches(|sign: char| !sign.is_alphanumeric()).starts_with(is_digit);
    match cell {
        "" => Value::Gap,
        _ if opens_with_a_figure || cell.contains(is_digit) && units::names_money(cell) => Value::Unclear,
        _ => Value::Word,
    }
}

#[derive(Default)]
struct Tally {
    values: usize,
    unclear: usize,
    /// Different ones.
    words: usize,
}

impl Tally {
    fn of(cells: &[&str], values: &[Value]) -> Self {
        let (mut tally, mut words) = (Self::default(), HashSet::new());
        for (cell, value) in cells.iter().zip(values) {
            match value {
                Value::Gap => {}
                Value::Word => tally.words += usize::from(words.insert(cell)),
                Value::Unclear => tally.unclear += 1,
                _ => tally.values += 1,
            }
        }
        tally
    }
}

/// Of equally common ones, the first.
fn commonest<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = HashMap::new();
    for (at, one) in all.enumerate() {
        counts.entry(one).or_insert((0, std::cmp::Reverse(at))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(one, _)| one)
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

/// With plain digits, signs and spaces. Folding would also make a figure of the ² in m².
fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow = |sign: char| match sign {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(sign as u32 - 0xfee0),
        '￥' => Some('¥'),
        '−' | '–' => Some('-'),
        '\u{200b}'..='\u{200f}' => None,
        _ if sign.is_whitespace() => Some(' '),
        _ => Some(sign),
    };
    if text.is_ascii() && !text.contains('\n') { text.into() } else { text.chars().filter_map(narrow).collect() }
}
