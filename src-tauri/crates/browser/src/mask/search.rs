//! Finds a value in text whatever its case and spacing, also escaped, in an address, or cut short.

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

pub(super) fn replace(text: &str, needles: &[String], mask: &str) -> String {
    let (mut replaced, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(character) = rest.chars().next() {
        match needles.iter().filter_map(|needle| after(rest, needle)).min_by_key(|after| after.len()) {
            Some(after) => {
                replaced.push_str(mask);
                rest = after;
            }
            None => {
                replaced.push(character);
                rest = &rest[character.len_utf8()..];
            }
        }
    }
    replaced
}

/// What follows the needle, if the text starts with it.
fn after<'a>(mut text: &'a str, needle: &str) -> Option<&'a str> {
    let mut matched = 0;
    for wanted in needle.chars() {
        text = loop {
            if let Some(rest) = strip(text, |found| lower(found) == wanted) {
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
        let (hex, rest) = text.strip_prefix(sign)?.split_at_checked(2)?;
        (bytes[length - 1], text) = (u8::from_str_radix(hex, 16).ok()?, rest);
        if let Ok(character) = str::from_utf8(&bytes[..length]) {
            return Some((character.chars().next()?, text));
        }
    }
    None
}
