//! One amount: its number, its unit, and how the page writes it.

use std::fmt;

use super::{is_digit, narrowed, units};
use crate::day;

/// What a float and a spreadsheet keep.
pub const MOST_DIGITS: usize = 15;
const LONGEST: usize = 80;
const LONGEST_UNIT: usize = 12;
const PERCENT: &str = "%";
const GROUP_MARKS: [char; 5] = [',', '.', ' ', '\'', '’'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amount {
    /// `15%` is 0.15, and `12万` is 120000.
    pub number: f64,
    /// A currency under one of its spellings, `%`, a word such as `kg`, or nothing.
    pub unit: String,
    pub look: Look,
}

/// How to write another number in the same way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// What stands around the figure, without its sign or a word such as 万.
    pub before: String,
    pub after: String,
    pub mark: Mark,
    pub group: Option<char>,
    pub decimals: usize,
    /// Below zero, it stands in brackets.
    pub brackets: bool,
}

/// What stands before the decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    Point,
    Comma,
}

struct Figure {
    /// As Rust reads it.
    plain: String,
    group: Option<char>,
    decimals: usize,
}

impl Mark {
    pub fn sign(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    /// None if the cell reads either way, as `1,234` does.
    pub(super) fn given_away_by(cell: &str) -> Option<Self> {
        let (_, figure, _) = split(cell).filter(|(_, figure, _)| figure.contains(['.', ',']))?;
        match (Self::Point.read(figure), Self::Comma.read(figure)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    fn read(self, written: &str) -> Option<Figure> {
        let (whole, fraction) = written.split_once(self.sign()).unwrap_or((written, ""));
        let group = whole.chars().find(|sign| !is_digit(*sign));
        let groups: Vec<_> = whole.split(|sign| Some(sign) == group).collect();
        let is_grouped_well = match groups[..] {
            // In India, lakhs and crores have two digits.
            [first, ref middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && middle.iter().all(|it| it.len() == 3 || it.len() == 2 && group == Some(','))
                    && last.len() == 3
            }
            _ => whole.len() == 1 || !whole.starts_with('0'),
        };
        let digits = groups.concat();
        let is_figure = digits.len() <= MOST_DIGITS && digits.chars().chain(fraction.chars()).all(is_digit);
        let is_an_address = group == Some('.') && groups.len() == 4 && fraction.is_empty();
        (is_figure && is_grouped_well && !is_an_address && group.is_none_or(|group| GROUP_MARKS.contains(&group)))
            .then(|| Figure { plain: format!("{digits}.{fraction}"), group, decimals: fraction.len() })
    }
}

impl Amount {
    pub fn bare(number: f64) -> Self {
        Self { number, ..Self::default() }
    }

    /// `mark` settles a figure that reads either way.
    pub fn read(text: &str, mark: Option<Mark>) -> Option<Self> {
        Self::read_with_wording(narrowed(text).trim(), mark).map(|(amount, _)| amount)
    }

    /// With the words beside it that are no currency, such as `from` or `/month`.
    pub(super) fn read_with_wording(cell: &str, mark: Option<Mark>) -> Option<(Self, String)> {
        let inside = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let (before, figure, after) = split(inside.map_or(cell, str::trim))?;
        let (before, after, has_minus) = unsigned(before, after);
        let (power, after) = units::scale(after).unwrap_or((0, after));
        let (unit, wording) = unit(&before, after)?;
        // Brackets around a bare whole number hold a count, as in Reviews (25).
        let brackets = inside.is_some() && (!unit.is_empty() && wording.is_empty() || figure.contains(['.', ',']));
        let usual = if after.ends_with(['€', '₫']) { Mark::Comma } else { Mark::Point };
        let mark = mark.unwrap_or(usual);
        let (mark, figure) = [mark, mark.other()].into_iter().find_map(|mark| Some((mark, mark.read(figure)?)))?;
        let size: f64 = format!("{}e{}", figure.plain, if unit == PERCENT { -2 } else { power }).parse().ok()?;
        let (group, decimals) = match power {
            0 => (figure.group, figure.decimals),
            _ => (Some(mark.other().sign()), figure.decimals.saturating_sub(power as usize)),
        };
        let look = Look { before, after: after.into(), mark, group, decimals, brackets };
        Some((Self { number: if has_minus || brackets { 0.0 - size } else { size }, unit, look }, wording))
    }

    pub fn is_money(&self) -> bool {
        !self.unit.is_empty() && units::CURRENCIES.iter().any(|spellings| spellings[0] == self.unit)
    }

    pub fn is_percent(&self) -> bool {
        self.unit == PERCENT
    }

    /// Whether its unit is a word, such as `kg`.
    pub fn is_worded(&self) -> bool {
        !self.unit.is_empty() && !self.is_percent() && !self.is_money()
    }

    /// The figure that is written: 15 for `15%`.
    pub fn figure(&self) -> f64 {
        if self.is_percent() { format!("{}e2", self.number).parse().unwrap_or(self.number) } else { self.number }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Look { before, after, mark, group, decimals, brackets } = &self.look;
        let plain = format!("{:.decimals$}", self.figure().abs());
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let mut figure = String::new();
        for (at, digit) in whole.char_indices() {
            figure.extend(group.filter(|_| at > 0 && (whole.len() - at).is_multiple_of(3)));
            figure.push(digit);
        }
        figure.extend((*decimals > 0).then(|| mark.sign()));
        match (self.number < 0.0 && plain.contains(|digit| ('1'..='9').contains(&digit)), brackets) {
            (false, _) => write!(out, "{before}{figure}{fraction}{after}"),
            (true, false) => write!(out, "-{before}{figure}{fraction}{after}"),
            (true, true) => write!(out, "({before}{figure}{fraction}{after})"),
        }
    }
}

/// What stands before the first digit, from there to the last, and after that.
fn split(cell: &str) -> Option<(&str, &str, &str)> {
    if cell.len() > LONGEST {
        return None;
    }
    let (first, last) = (cell.find(is_digit)?, cell.rfind(is_digit)?);
    let is_bare_fraction = cell[..first].strip_suffix('.').is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
    let first = first - usize::from(is_bare_fraction);
    Some((&cell[..first], &cell[first..=last], &cell[last + 1..]))
}

/// Without the sign, which may stand before the currency, after it or last, and whether that is a minus.
fn unsigned<'a>(before: &str, after: &'a str) -> (String, &'a str, bool) {
    // In `25,-` the dash stands for no cents.
    let after = after.strip_prefix(",-").or_else(|| after.strip_prefix(".-")).unwrap_or(after);
    let signs = ['-', '+'];
    match before.strip_prefix(signs).map(str::trim_start).or_else(|| before.strip_suffix(signs)) {
        Some(rest) => (rest.into(), after, before.contains('-')),
        None => (before.into(), after.strip_suffix('-').unwrap_or(after), after.ends_with('-')),
    }
}

/// The unit, and the wording. None if these words make the figure part of a name.
fn unit(before: &str, after: &str) -> Option<(String, String)> {
    let (leading, trailing) = (units::currency(before), units::currency(after));
    // In `$5 CAD`, the later one is the more exact.
    if let Some((name, _)) = trailing.as_ref().or(leading.as_ref()) {
        let rests = [(&leading, before), (&trailing, after)];
        let rests = rests.map(|(found, whole)| found.as_ref().map_or(whole, |(_, rest)| rest).trim());
        return Some(((*name).into(), rests.concat().to_lowercase()));
    }
    let (word, ago) = after.trim_start().strip_suffix(" ago").map_or((after.trim_start(), ""), |word| (word, " ago"));
    // Seat 12A, flat 3b and the 2nd.
    let is_a_label =
        word == after && matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'f'] | b"st" | b"nd" | b"rd" | b"th");
    let is_of_a_moment = ["am", "pm"].contains(&word.to_lowercase().as_str()) || day::is_month(word);
    let is_a_unit = word.chars().count() <= LONGEST_UNIT
        && word.starts_with(|sign: char| sign.is_alphabetic() || "°℃㎡".contains(sign))
        && !word.contains(' ')
        && !is_of_a_moment
        && !is_a_label;
    match word {
        _ if !before.is_empty() => None,
        "" | PERCENT => Some((word.into(), String::new())),
        _ => {
            let singular = word.strip_suffix('s').filter(|rest| rest.len() > 1).unwrap_or(word);
            is_a_unit.then(|| (format!("{singular}{ago}"), singular.into()))
        }
    }
}
