//! Text reduced to what it says, so that values compare as people write them.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use waymark_text::day::{self, Day, Year};
use waymark_text::{amount, fold, pattern};

/// Stands before each respelled day. Unicode keeps it for a program's own use.
const DAY_MARK: char = '\u{fdd0}';

/// A number, a word of a script that puts spaces between words, or any other single character.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9]+(?:[.,:][0-9]+)*|[\p{Latin}\p{Cyrillic}\p{Greek}]+|[^\s\p{Cf}]"));
static CURRENCY: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Sc}_"));

/// Text without its case, character widths, spacing and number formats: each piece stands between
/// two spaces, so `￥1,280.00起` is ` ¥ 1280 起 `.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    literal: String,
    /// The same with each day and each amount in yuan in one spelling. The years are in `days`.
    respelled: String,
    days: Vec<Day>,
    /// A day is in Chinese numerals, where one may be the end of another: 一月五日 of 十一月五日.
    has_numerals: bool,
}

impl Plain {
    pub fn new(text: &str) -> Self {
        let folded = fold(text).replace(DAY_MARK, "");
        let found = day::find(&folded);
        let (mut respelled, mut copied) = (String::new(), 0);
        for (place, day) in &found {
            let (month, day) = day.month_and_day();
            respelled += &format!("{} {DAY_MARK}{month}月{day}日 ", &folded[copied..place.start]);
            copied = place.end;
        }
        respelled += &folded[copied..];
        let (literal, respelled) = (pieces(&folded), amount::with_yuan_signs(&respelled));
        let respelled = if respelled == folded { literal.clone() } else { pieces(&respelled) };
        let has_numerals = found.iter().any(|(place, _)| !folded[place.clone()].starts_with(|c: char| c.is_ascii()));
        Self { literal, respelled, days: found.into_iter().map(|(_, day)| day).collect(), has_numerals }
    }

    /// As [`Plain::new`], without the colon or asterisk that forms put around a label.
    pub fn label(text: &str) -> Self {
        Self::new(text.trim_matches(|c: char| c.is_whitespace() || ":：*＊".contains(c)))
    }

    pub fn is_empty(&self) -> bool {
        self.literal.trim().is_empty()
    }

    /// Whether the text would be empty, which is quicker told than made.
    pub fn is_blank(text: &str) -> bool {
        !PIECE.is_match(text)
    }

    /// A text that holds this one has all the pieces of one of these among its own.
    pub fn spellings(&self) -> [Vec<&str>; 2] {
        let is_kept = |piece: &&str| !piece.starts_with(DAY_MARK) && !is_currency(piece);
        [self.pieces(), self.respelled.split_whitespace().filter(is_kept).collect()]
    }

    /// Its words and numbers that do not depend on how a day or a sum is spelled.
    pub fn fixed_pieces(&self) -> Vec<String> {
        let [literal, respelled] = self.spellings();
        let is_fixed = |piece: &&str| respelled.contains(piece) && piece.starts_with(char::is_alphanumeric);
        let is_of_a_day = |piece: &&str| !self.days.is_empty() && ["月", "日"].contains(piece);
        literal.into_iter().filter(|piece| is_fixed(piece) && !is_of_a_day(piece)).map(String::from).collect()
    }

    pub fn days(&self) -> &[Day] {
        &self.days
    }

    /// Its words, numbers and single characters.
    pub fn pieces(&self) -> Vec<&str> {
        self.literal.split_whitespace().collect()
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.relates(other, |a, b| a == b) || other.relates(self, |a, b| a == b)
    }

    pub fn starts_with(&self, start: &Self) -> bool {
        self.literal.starts_with(&start.literal)
    }

    /// Whether `value` stands here whole: not as a part of a longer word or number.
    pub fn holds(&self, value: &Self) -> bool {
        self.relates(value, |text, value| text.contains(value))
    }

    /// Whether `part` stands here. It may begin or end inside a word, but not inside a number.
    pub fn contains(&self, part: &Self) -> bool {
        self.relates(part, |text, part| {
            let bare = part.trim();
            let edge = |c: Option<char>| if c.is_some_and(|c| c.is_ascii_digit()) { " " } else { "" };
            text.contains(&format!("{}{bare}{}", edge(bare.chars().next()), edge(bare.chars().next_back())))
        })
    }

    /// A year or a currency may be left unsaid, but never be another.
    fn relates(&self, other: &Self, relation: impl Fn(&str, &str) -> bool) -> bool {
        if !other.has_numerals && relation(&self.literal, &other.literal) {
            return true;
        }
        let respelled = self.without_other_years(&other.days);
        let bare_amount = || {
            let bare = CURRENCY.replace_all(&other.respelled, "");
            !CURRENCY.is_match(&respelled) && bare.contains(|c: char| c.is_ascii_digit()) && relation(&respelled, &bare)
        };
        other.days.iter().all(|day| self.allows(*day)) && (relation(&respelled, &other.respelled) || bare_amount())
    }

    /// A day with no year takes the years that the text gives it elsewhere.
    fn allows(&self, wanted: Day) -> bool {
        let is_dated = |day: &&Day| day.year() != Year::Unsaid && day.month_and_day() == wanted.month_and_day();
        let mut dated = self.days.iter().filter(is_dated).peekable();
        dated.peek().is_none() || dated.any(|day| day.may_be(wanted))
    }

    /// The respelled text, in which only a day that may be a wanted one keeps its mark.
    fn without_other_years(&self, wanted: &[Day]) -> Cow<'_, str> {
        if wanted.is_empty() {
            return Cow::from(&self.respelled);
        }
        let mut days = self.days.iter();
        let mut is_wanted = || days.next().is_some_and(|day| wanted.iter().any(|it| day.may_be(*it)));
        self.respelled.chars().filter(|c| *c != DAY_MARK || is_wanted()).collect()
    }
}

fn is_currency(piece: &str) -> bool {
    !piece.starts_with(char::is_alphanumeric) && CURRENCY.is_match(&format!("{piece} "))
}

fn pieces(folded: &str) -> String {
    let mut plain = String::from(" ");
    for piece in PIECE.find_iter(folded).map(|piece| piece.as_str()) {
        if piece.starts_with(|c: char| c.is_ascii_digit()) {
            plain.push_str(&amount::plain_figure(piece));
        } else {
            plain.push_str(piece);
        }
        plain.push(' ');
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::Plain;

    #[test]
    fn spellings_of_one_value_are_equal() {
        for (a, b) in
            [("￥1,280.00", "¥ 1280"), ("ＭＵ５１０１", "mu 5101"), ("07:30", "7:30"), ("上\u{200b}海", "上海")]
        {
            assert_eq!(Plain::new(a), Plain::new(b));
        }
    }

    #[test]
    fn a_year_or_a_currency_may_be_unsaid_but_not_another() {
        let cases = [
            ("1月15日", "2027-01-15", true),
            ("15 January 2027", "2027年1月15日 周五", true),
            ("2028-01-15", "2027年1月15日", false),
            ("1月15日", "2027-11-15", false),
            ("¥1,280", "1280", true),
            ("1280元", "￥1,280", true),
            ("$1280", "¥1280", false),
        ];
        for (a, b, same) in cases {
            let (a, b) = (Plain::new(a), Plain::new(b));
            assert_eq!([a.equals(&b), b.equals(&a), a.holds(&b), b.contains(&a)], [same; 4], "{a:?} {b:?}");
        }
        assert!(!Plain::new("2027年1月15日, 1月15日").contains(&Plain::new("2028-01-15")));
        assert!(!Plain::new("no price").contains(&Plain::new("¥")));
    }

    #[test]
    fn a_day_is_never_met_by_another() {
        let pages = ["15 October 2027", "Nov 15th, 2027", "15-Dec-27", "01/15/2027", "二月十五日"];
        for (month, page) in [10, 11, 12, 1, 2].into_iter().zip(pages) {
            let meets = |month: &i32| Plain::new(page).contains(&Plain::new(&format!("2027-{month:02}-15")));
            assert_eq!((1..=12).filter(meets).collect::<Vec<_>>(), [month], "{page}");
        }
        for (page, check) in [
            ("十一月五日", "一月五日"),
            ("15-Nov-26", "2027-11-15"),
            ("二〇二六年十一月十五日", "2027-11-15"),
            ("03/04/2027", "2027-03-04"),
            ("Out 15 Nov 2027, back 15 Nov 2026", "back 2027-11-15"),
        ] {
            assert!(!Plain::new(page).contains(&Plain::new(check)), "{page}");
            assert!(Plain::new(page).contains(&Plain::new(page)), "{page}");
        }
    }

    #[test]
    fn a_number_is_never_found_inside_a_longer_one() {
        for page in ["¥1520", "¥5200", "¥1,520", "¥520.50", "0.520"] {
            assert!(!Plain::new(page).contains(&Plain::new("520")), "{page}");
        }
        assert!(!Plain::new("07:30").holds(&Plain::new("30")));
        assert!(Plain::new("经济舱¥520起").holds(&Plain::new("520")));
    }

    #[test]
    fn a_part_of_a_word_is_contained_but_not_held() {
        let (page, part) = (Plain::new("All flights"), Plain::new("flight"));
        assert!(page.contains(&part) && !page.holds(&part));
    }
}
