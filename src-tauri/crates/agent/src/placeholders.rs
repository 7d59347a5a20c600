//! The `{placeholders}` of routines and notes.

use std::sync::LazyLock;

use jiff::civil::Date;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::{Captures, Regex};
use serde_json::Value;
use waymark_protocol::Inputs;

/// All but what an address may hold anywhere.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Replaces each `{name}` that has a value, in one pass. Other braces stay as they are.
/// `{name|url}` is escaped for an address, `{name|lower}` is in lower case, and `{name|%d.%m.%Y}` spells a date.
pub fn fill(template: &str, values: &Inputs) -> String {
    let value = |found: &Captures| {
        let value = values.get(&found[1])?;
        match found.get(2).map(|form| form.as_str()) {
            None => Some(value.clone()),
            Some("url") => Some(utf8_percent_encode(value, ESCAPED).to_string()),
            Some("lower") => Some(value.to_lowercase()),
            Some("lower|url") => Some(utf8_percent_encode(&value.to_lowercase(), ESCAPED).to_string()),
            Some(spelling) => jiff::fmt::strtime::format(spelling, value.parse::<Date>().ok()?).ok(),
        }
    };
    PLACEHOLDER.replace_all(template, |found: &Captures| value(found).unwrap_or_else(|| found[0].into())).into_owned()
}

pub static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{([\w.]+)(?:\|([^{}]+))?\}").expect("a valid pattern"));

/// The name in a text that is one placeholder and nothing else.
pub fn sole_placeholder(text: &str) -> Option<&str> {
    Some(PLACEHOLDER.captures(text).filter(|found| found[0].len() == text.len())?.get(1)?.as_str())
}

pub fn fill_all(tree: &mut Value, values: &Inputs) {
    match tree {
        Value::String(text) => *text = fill(text, values),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_all(item, values)),
        Value::Object(table) => table.values_mut().for_each(|item| fill_all(item, values)),
        _ => {}
    }
}
