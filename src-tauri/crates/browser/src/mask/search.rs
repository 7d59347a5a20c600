//! Finds a value in text whatever its case and spacing, also escaped, in an address, or cut short.

use std::collections::HashMap;

use super::legacy::encodings_of;

/// A shorter value is too common to be hidden outside its field. A character beyond ASCII counts double.
pub(super) const SHORTEST: usize = 4;

/// What pages, listings and addresses put between a value's characters. `js/src/mask/boxes.ts` agrees.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || "+-|".contains(character)
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

pub(super) fn weight(character: char) -> usize {
    if character.is_ascii() { 1 } else { 2 }
}

pub(super) fn needle(value: &str) -> Option<String> {
    let needle: String = value.chars().filter(|character| !is_gap(*character)).map(lower).collect();
    (needle.chars().map(weight).sum::<usize>() >= SHORTEST).then_some(needle)
}

/// The bytes that an address may have for a needle's character other than its UTF-8.
#[derive(Clone, Default)]
pub(super) struct OtherBytes(HashMap<char, Vec<Vec<u8>>>);

impl OtherBytes {
    pub fn learn(&mut self, value: &str) {
        for character in value.chars().filter(|character| !character.is_ascii()) {
            self.0.entry(lower(character)).or_insert_with(|| {
                let cases = [character, lower(character)].into_iter().chain(character.to_uppercase());
                let cases = cases.filter(|case| !case.is_ascii());
                cases.flat_map(|case| encodings_of(case).into_iter().chain([as_escape_writes(case)])).collect()
            });
        }
    }

    fn strip<'a>(&self, text: &'a str, wanted: char) -> Option<&'a str> {
        let forms = self.0.get(&wanted)?;
        forms.iter().find_map(|bytes| bytes.iter().try_fold(text, |text, byte| strip_byte(text, *byte)))
    }
}

/// JavaScript's `escape`, beyond Latin-1.
fn as_escape_writes(character: char) -> Vec<u8> {
    character.encode_utf16(&mut [0; 2]).iter().flat_map(|unit| format!("%u{unit:04X}").into_bytes()).collect()
}

fn strip_byte(text: &str, byte: u8) -> Option<&str> {
    let escaped = ["%", "%25"].into_iter().filter_map(|sign| unescape(text, sign)).find(|(found, _)| *found == byte);
    escaped.map(|(_, rest)| rest).or_else(|| text.strip_prefix(char::from(byte)).filter(|_| byte.is_ascii()))
}

pub(super) fn replace(text: &str, needles: &[String], others: &OtherBytes, mask: &str) -> String {
    let (mut replaced, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(character) = rest.chars().next() {
        let found = needles.iter().filter_map(|needle| after(rest, needle, others)).min_by_key(|after| after.len());
        let (first, later) = rest.split_at(character.len_utf8());
        replaced.push_str(if found.is_some() { mask } else { first });
        rest = found.unwrap_or(later);
    }
    replaced
}

/// What follows the needle, if the text starts with it.
fn after<'a>(mut text: &'a str, needle: &str, others: &OtherBytes) -> Option<&'a str> {
    let mut matched = 0;
    for wanted in needle.chars() {
        text = loop {
            if let Some(rest) = strip(text, |found| lower(found) == wanted).or_else(|| others.strip(text, wanted)) {
                break rest;
            } else if matched >= SHORTEST && text.starts_with('…') {
                return Some(text);
            } else if matched == 0 {
                return None;
            }
            text = strip(text, |found| is_gap(found) || found == '\\')?;
        };
        matched += weight(wanted);
    }
    Some(text)
}

/// Takes off the first character, plain or percent-encoded, if it fits.
fn strip(text: &str, fits: impl Fn(char) -> bool) -> Option<&str> {
    let decoded = || ["%", "%25"].into_iter().filter_map(|sign| decode(text, sign)).find(|(found, _)| fits(*found));
    text.strip_prefix(&fits).or_else(|| Some(decoded()?.1))
}

fn decode<'a>(mut text: &'a str, sign: &str) -> Option<(char, &'a str)> {
    let mut bytes = [0; 4];
    for length in 1..=bytes.len() {
        (bytes[length - 1], text) = unescape(text, sign)?;
        if let Ok(character) = str::from_utf8(&bytes[..length]) {
            return Some((character.chars().next()?, text));
        }
    }
    None
}

fn unescape<'a>(text: &'a str, sign: &str) -> Option<(u8, &'a str)> {
    let (hex, rest) = text.strip_prefix(sign)?.split_at_checked(2)?;
    Some((u8::from_str_radix(hex, 16).ok()?, rest))
}
