//! Reads the counts and amounts that are written in words.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use waymark_text::pattern;

use super::Figure;

const UNITS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|\
    seventeen|eighteen|nineteen";
const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";

/// A Chinese numeral is a figure only before a currency or a measure word, since names and idioms have numerals too.
static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
    let word = format!("(?:{UNITS}|{TENS}|(?:hundred|thousand|million)(?:_and)?|point)");
    pattern(&format!(
        r"(?i-u:\b(?<english>{word}(?:(?:-|_){word})*)\b
            (?:_(?<currency>dollar|euro|yuan)s?(?:_and_(?<cents>{word}(?:(?:-|_){word})?)_cents)?)?)
        | (?<chinese>[第几数点零一二两三四五六七八九十百千万亿]+)
            (?:(?<yuan>元|块钱)(?:(?<tenths>[一二两三四五六七八九])[角毛])? | [个条张份笔件款家位项封本台人天])"
    ))
});

impl Figure {
    /// Without "one", which is seldom a count.
    pub fn in_words(text: &str) -> Vec<Self> {
        PHRASE.captures_iter(text).filter_map(|found| read(&found)).collect()
    }
}

fn read(found: &Captures) -> Option<Figure> {
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let (written, whole, cents) = match part("english") {
        Some(words) => (words, english(words)?, part("cents").map_or(Some(0.0), english)?),
        None => {
            let words = part("chinese")?;
            (words, chinese(words)?, part("tenths").map_or(Some(0.0), chinese)? * 10.0)
        }
    };
    let amount = whole + cents / 100.0;
    let digits = match part("currency").or(part("yuan")).map(str::to_lowercase).as_deref() {
        Some("dollar") => format!("${amount:.2}"),
        Some("euro") => format!("€{amount:.2}"),
        Some(_) => format!("¥{amount:.2}"),
        None if whole < 2.0 => return None,
        None => whole.to_string(),
    };
    Some(Figure { written: written.into(), ..Figure::all(&digits).pop()? })
}

/// None for a fraction, and for a scale with no number before it.
fn english(words: &str) -> Option<f64> {
    let (words, mut closed, mut open) = (words.to_lowercase(), 0.0, 0.0);
    for word in words.split([' ', '-']).filter(|word| *word != "and") {
        let place = |table: &str| table.split('|').position(|known| known == word);
        match word {
            "hundred" if open > 0.0 => open *= 100.0,
            "thousand" if open > 0.0 => (closed, open) = (closed + open * 1e3, 0.0),
            "million" if open > 0.0 => (closed, open) = (closed + open * 1e6, 0.0),
            _ => open += place(UNITS).map(|at| at + 1).or(place(TENS).map(|at| at * 10 + 20))? as f64,
        }
    }
    Some(closed + open)
}

/// None for an ordinal, a fraction, and a rough number such as 两三 or 几十.
fn chinese(words: &str) -> Option<f64> {
    let (mut closed, mut open, mut digit) = (0.0, 0.0, None::<f64>);
    for sign in words.replace('两', "二").chars().filter(|sign| *sign != '零') {
        match sign {
            '十' => open += digit.take().unwrap_or(1.0) * 10.0,
            '百' => open += digit.take()? * 100.0,
            '千' => open += digit.take()? * 1e3,
            '万' => (closed, open) = ((open + digit.take().unwrap_or(0.0)) * 1e4, 0.0),
            _ if digit.is_some() => return None,
            _ => digit = Some("一二三四五六七八九".chars().position(|known| known == sign)? as f64 + 1.0),
        }
    }
    Some(closed + open + digit.unwrap_or(0.0)).filter(|number| *number > 0.0)
}
