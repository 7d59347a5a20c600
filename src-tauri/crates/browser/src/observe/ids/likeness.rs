//! Whether the words on and around a control still speak of the same thing.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use waymark_text::fold_tight;

use crate::observe::Context;

/// The script gives no more of a context than this. See `contextOf` in `js/src/see/snapshot.ts`.
const MOST_CELLS: usize = 16;
/// A bare number that moves further than this is more likely a price or another record's.
const LARGEST_STEP: u8 = 3;

/// A place in a series, as in `_/4` or `1-20 of 95`, or a number of things, as in `3 comments`.
static COUNTER: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"第? ?[_0-9]+(?: ?[-–] ?[0-9]+)? ?(?:/|of) ?[0-9]+\+? ?[页条]?";
    let things = r"(?:已选择?|共)? ?[0-9]{1,3} ?(?:([a-z]{4,}?)s?|[条个项件人次篇封].{0,3})";
    Regex::new(&format!("^(?:{place}|{things})$")).unwrap()
});
static TALLY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" ?[(（][0-9]{1,3}(?:/[0-9]+|\+)?[)）]$").unwrap());
static MONEY: LazyLock<Regex> = LazyLock::new(|| Regex::new("[¥￥$€£元]|yuan|dollar|euro|pound").unwrap());

/// Whether a count may differ. It may not where counts are all that tells two things apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counts {
    Matter,
    MayChange,
}

impl Counts {
    pub fn same_name(self, a: &str, b: &str) -> bool {
        a == b || (self == Self::MayChange && untallied(a) == untallied(b))
    }

    fn same_cell(self, a: &str, b: &str) -> bool {
        // The script masks digits that keep changing by themselves with `#`.
        let words = |cell: &str| cell.replace(|it: char| it == '#' || it.is_ascii_digit(), "");
        a == b
            || (a.contains('#') != b.contains('#') && words(a) == words(b))
            || (self == Self::MayChange && uncounted(a) == uncounted(b))
    }

    /// Text may be added, as an error message is, or be out of reach, as a wide table's last column is.
    fn one_holds_other(self, a: &[&str], b: &[&str]) -> bool {
        let (fewer, more) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let is_stepped = |at: usize| match (fewer[at].parse::<u8>(), more[at].parse::<u8>()) {
            (Ok(a), Ok(b)) => self == Self::MayChange && at > 0 && a.max(b) < 100 && a.abs_diff(b) <= LARGEST_STEP,
            _ => false,
        };
        let is_held = |at: usize| more.iter().any(|other| self.same_cell(fewer[at], other)) || is_stepped(at);
        a == b || (0..fewer.len()).all(is_held) || is_rewrapped(a, b)
    }
}

/// A narrower layout breaks the same words into other cells.
fn is_rewrapped(a: &[&str], b: &[&str]) -> bool {
    let words = |cells: &[&str]| cells.join(" ");
    a.len() != b.len() && words(a) == words(b)
}

/// Without the count in `Inbox (3)`.
pub(super) fn untallied(name: &str) -> &str {
    let tally = name.ends_with([')', '）']).then(|| TALLY.find(name)).flatten();
    tally.map_or(name, |tally| &name[..tally.start()])
}

fn uncounted(cell: &str) -> Cow<'_, str> {
    match COUNTER.captures(cell).filter(|_| !MONEY.is_match(cell)) {
        Some(counter) => match counter.get(1) {
            Some(things) => format!("#{}", things.as_str()).into(),
            None => cell.replace(|it: char| it.is_ascii_digit() || matches!(it, '_' | ' '), "").into(),
        },
        None => untallied(cell).into(),
    }
}

impl Context {
    /// The cells that say which thing this is. A count or a price can change while the thing stays.
    pub(super) fn identity(&self) -> Vec<&str> {
        let is_amount = |cell: &str| {
            let digits = cell.chars().filter(char::is_ascii_digit).count();
            let is_price = cell.contains(['¥', '￥', '$', '€', '£', '元']);
            digits > 0
                && (is_price || digits <= 3)
                && !cell.contains(':')
                && !cell.chars().any(|it| it.is_alphabetic() && it != '元')
        };
        let cells = self.cells.iter().enumerate();
        cells.filter(|(at, cell)| *at == 0 || !is_amount(cell)).map(|(_, cell)| cell.as_str()).collect()
    }

    /// Its identity without counts. Things that share it are told apart by their counts alone.
    pub(super) fn gist(&self) -> Vec<Cow<'_, str>> {
        self.identity().into_iter().map(uncounted).collect()
    }

    /// Its first cell without counts, which a redrawn copy shares whatever else it has gained.
    pub(super) fn lead(&self) -> Option<Cow<'_, str>> {
        self.cells.first().map(|cell| uncounted(cell))
    }

    pub(super) fn is_of_same_thing(&self, other: &Self, counts: Counts) -> bool {
        self.cells == other.cells || counts.one_holds_other(&self.identity(), &other.identity())
    }

    /// Whether it has gained one of these options, and nothing else. An option may say more than is shown of it.
    pub(super) fn adds_only(&self, options: &[String], earlier: &Self) -> bool {
        let is_chosen = |cell: &String| options.iter().any(|it| fold_tight(it).contains(&fold_tight(cell)));
        let mut gained = self.cells.iter().filter(|cell| !earlier.cells.contains(cell)).peekable();
        !options.is_empty() && gained.peek().is_some() && gained.all(is_chosen)
    }

    /// Prices included.
    pub(super) fn reads_as(&self, other: &Self, counts: Counts) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.cells.iter().map(String::as_str).collect::<Vec<_>>());
        self.is_regrouped(other) || counts.one_holds_other(&ours, &theirs)
    }

    /// One is a part of a form, and the other the opening words of a whole section that was taken for a row.
    pub(super) fn is_regrouped(&self, other: &Self) -> bool {
        let is_section = |it: &Self| it.row && it.cells.len() == MOST_CELLS;
        let is_part = |it: &Self| !it.row && it.cells.len() <= MOST_CELLS / 4;
        (is_section(self) && is_part(other)) || (is_section(other) && is_part(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_may_change_and_a_price_or_a_records_number_may_not() {
        let reads_alike = |was, is| Counts::MayChange.one_holds_other(&["Ann", was], &["Ann", is]);
        for (was, is) in [
            ("_/4", "3/4"),
            ("_ / 1", "1 / 2"),
            ("1-20 of 95", "21-40 of 95"),
            ("第 1/3 页", "第 2/3 页"),
            ("1 comment", "2 comments"),
            ("已选 1 项", "已选 12 项"),
            ("共 9 条记录", "共 10 条记录"),
            ("Notes", "Notes (0/2)"),
            ("附件（1）", "附件（99+）"),
            ("4", "5"),
        ] {
            assert!(reads_alike(was, is), "{was} and {is}");
        }
        for (was, is) in [
            ("¥5", "¥6"),
            ("20 dollars", "25 dollars"),
            ("45", "55"),
            ("114", "115"),
            ("Order 12", "Order 13"),
            ("3 March", "4 March"),
            ("5 mg", "6 mg"),
            ("2 comments", "2 likes"),
            ("Report (2023)", "Report (2024)"),
        ] {
            assert!(!reads_alike(was, is), "{was} and {is}");
        }
    }
}
