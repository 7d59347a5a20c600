//! Text reduced to what it says, so that values compare as people write them.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// A number, a word of a script that puts spaces between words, or any other single character.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+(?:[.,:][0-9]+)*|[\p{Latin}\p{Cyrillic}\p{Greek}]+|[^\s\p{Cf}]").expect("a valid pattern")
});
static THOUSANDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?$").expect("a valid pattern"));

/// Text without its case, character widths, spacing and number formats: each piece stands between
/// two spaces, so `￥1,280.00起` is ` ¥ 1280 起 `.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain(String);

impl Plain {
    pub fn new(text: &str) -> Self {
        let folded = text.nfkc().collect::<String>().to_lowercase();
        let mut plain = String::from(" ");
        for piece in PIECE.find_iter(&folded).map(|piece| piece.as_str()) {
            if piece.starts_with(|c: char| c.is_ascii_digit()) {
                plain.push_str(&plain_number(piece));
            } else {
                plain.push_str(piece);
            }
            plain.push(' ');
        }
        Self(plain)
    }

    /// As [`Plain::new`], without the colon or asterisk that forms put around a label.
    pub fn label(text: &str) -> Self {
        Self::new(text.trim_matches(|c: char| c.is_whitespace() || ":：*＊".contains(c)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    pub fn starts_with(&self, start: &Self) -> bool {
        self.0.starts_with(&start.0)
    }

    /// Whether `value` stands here whole: not as a part of a longer word or number.
    pub fn holds(&self, value: &Self) -> bool {
        self.0.contains(&value.0)
    }

    /// Whether `part` stands here. It may begin or end inside a word, but not inside a number.
    pub fn contains(&self, part: &Self) -> bool {
        let bare = part.0.trim();
        let edge = |c: Option<char>| if c.is_some_and(|c| c.is_ascii_digit()) { " " } else { "" };
        self.0.contains(&format!("{}{bare}{}", edge(bare.chars().next()), edge(bare.chars().next_back())))
    }
}

fn plain_number(written: &str) -> String {
    if THOUSANDS.is_match(written) {
        return plain_number(&written.replace(',', ""));
    }
    if written.contains(',') {
        return written.split(',').map(plain_number).collect::<Vec<_>>().join(" , ");
    }
    if written.find(':') == Some(2) {
        return written.strip_prefix('0').unwrap_or(written).into();
    }
    if written.matches('.').count() == 1 {
        return written.trim_end_matches('0').trim_end_matches('.').into();
    }
    written.into()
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
