//! The words and signs that stand beside a figure.

use crate::is_unspaced;

/// Each currency's spellings, the one that names it first.
pub const CURRENCIES: [&[&str]; 27] = [
    &["$", "US$", "US $", "USD", "美元"],
    &["¥", "CN¥", "CNY", "RMB", "元", "人民币"],
    &["€", "EUR", "欧元"],
    &["£", "GBP", "英镑"],
    &["JPY", "JP¥", "円", "日元"],
    &["HKD", "HK$", "港元", "港币"],
    &["TWD", "NT$"],
    &["CAD", "CA$", "C$"],
    &["AUD", "AU$", "A$"],
    &["NZD", "NZ$"],
    &["SGD", "S$"],
    &["MXN", "MX$"],
    &["BRL", "R$"],
    &["₹", "INR", "Rs.", "Rs"],
    &["₩", "KRW"],
    &["₽", "RUB"],
    &["₺", "TRY"],
    &["₫", "VND"],
    &["฿", "THB"],
    &["₱", "PHP"],
    &["CHF"],
    &["PLN", "zł"],
    &["CZK", "Kč"],
    &["kr", "kr."],
    &["SEK"],
    &["NOK"],
    &["DKK"],
];
/// With their powers of ten. A small `m` is as often metres or minutes.
pub const SCALES: [(&str, i32); 13] = [
    ("万亿", 12),
    ("千万", 7),
    ("百万", 6),
    ("万", 4),
    ("萬", 4),
    ("亿", 8),
    ("億", 8),
    ("k", 3),
    ("K", 3),
    ("M", 6),
    ("million", 6),
    ("B", 9),
    ("billion", 9),
];

/// The currency that a text names, and the text without it.
pub fn currency(text: &str) -> Option<(&'static str, String)> {
    if text.is_empty() {
        return None;
    }
    if let Some(spellings) = CURRENCIES.iter().find(|spellings| spellings.contains(&text.trim())) {
        return Some((spellings[0], String::new()));
    }
    let stands_in = |spelling: &str| {
        let at = text.find(spelling)?;
        let (before, after) = (&text[..at], &text[at + spelling.len()..]);
        (!are_one_word(before, spelling) && !are_one_word(spelling, after)).then_some((before, after))
    };
    let spellings = CURRENCIES.iter().flat_map(|all| all.iter().map(|spelling| (all[0], *spelling)));
    let found = spellings.filter_map(|(name, spelling)| Some((name, spelling.len(), stands_in(spelling)?)));
    found.max_by_key(|(_, length, _)| *length).map(|(name, _, (before, after))| (name, format!("{before}{after}")))
}

pub fn names_money(text: &str) -> bool {
    currency(text).is_some()
}

/// The power of ten that a text opens with, and the rest. `5 B` is bytes and `5 K` a temperature.
pub fn scale(after: &str) -> Option<(i32, &str)> {
    SCALES.iter().find_map(|(word, power)| {
        let rest = if word.len() == 1 { after } else { after.trim_start() }.strip_prefix(word)?;
        (!are_one_word(word, rest)).then_some((*power, rest))
    })
}

fn are_one_word(left: &str, right: &str) -> bool {
    let is_letter = |sign: char| sign.is_alphabetic() && !is_unspaced(sign);
    left.ends_with(is_letter) && right.starts_with(is_letter)
}
