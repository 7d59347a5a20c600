//! A routine's inputs, and the `{placeholders}` that stand for them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::civil::Date;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::{Captures, Regex};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use waymark_protocol::{InputField, InputKind, Inputs};

use crate::text::{excerpt, quoted};

/// All but what an address may hold anywhere.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// As a spreadsheet's long dates have it.
static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |,? ?\(?(星期|周)[一二三四五六日天]\)?$")
        .expect("a valid pattern")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[serde(default)]
    kind: Kind,
    #[serde(default, deserialize_with = "as_text")]
    default: Option<String>,
}

/// People leave the quotes off a number or a date.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => Ok(Some(text)),
        toml::Value::Integer(number) => Ok(Some(number.to_string())),
        toml::Value::Datetime(date) => Ok(Some(date.to_string())),
        other => Err(D::Error::custom(format!("a default is text in quotes, and this is a TOML {}", other.type_str()))),
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Text,
    /// `YYYY-MM-DD`, or `MM-DD` for the next such day.
    Date,
}

impl Input {
    pub fn default_on(&self, today: Date) -> Option<String> {
        match self.kind {
            Kind::Text => self.default.clone(),
            Kind::Date => date(self.default.as_ref()?, today).map(|date| date.to_string()),
        }
    }

    /// As a form shows it, starting from `value`.
    pub fn field(&self, name: &str, value: Option<String>) -> InputField {
        let kind = match self.kind {
            Kind::Text => InputKind::Text,
            Kind::Date => InputKind::Date,
        };
        InputField { name: name.into(), kind, default: value, suggestions: Vec::new() }
    }
}

pub fn resolve(declared: &BTreeMap<String, Input>, mut given: Inputs, today: Date) -> Result<Inputs, String> {
    if let Some(name) = given.keys().find(|name| !declared.contains_key(*name)) {
        return Err(format!("The routine has no input \"{name}\", only {}.", quoted(declared.keys())));
    }
    let resolve_one = |(name, input): (&String, &Input)| {
        let written = given.remove(name).or_else(|| input.default.clone()).unwrap_or_default();
        let value = match (&input.kind, written.trim()) {
            (_, "") => return Err(format!("The input \"{name}\" needs a value.")),
            (Kind::Text, text) => text.to_owned(),
            (Kind::Date, text) => date(text, today).map(|date| date.to_string()).ok_or_else(|| {
                format!("The input \"{name}\" must be a date such as 2027-01-15, not \"{}\".", excerpt(text, 40))
            })?,
        };
        Ok((name.clone(), value))
    };
    declared.iter().map(resolve_one).collect()
}

/// A day written year first or with its month's name, in any usual way. With no year, the next such day.
pub fn date(text: &str, today: Date) -> Option<Date> {
    let text: String = text.nfkc().collect();
    let text = WEEKDAY.replace(text.trim(), "");
    if let Some(day) = with_month_name(&text) {
        return Some(day);
    }
    let day = text.trim().trim_end_matches(":00").trim_end_matches(['日', '号']);
    let day = [" 00", " 0", "T00"].iter().find_map(|midnight| day.strip_suffix(midnight)).unwrap_or(day);
    match day.split(['-', '/', '.', '年', '月']).map(str::trim).collect::<Vec<_>>()[..] {
        [digits] if digits.len() == 8 => Date::strptime("%Y%m%d", digits).ok(),
        [year, month, day] if year.len() == 4 => {
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        }
        // 3/2 does not say which number is the month.
        [month, day] if !text.contains(['/', '.']) => {
            let (month, day) = (month.parse().ok()?, day.parse().ok()?);
            // Leap days can lie eight years apart.
            (0..=8).filter_map(|ahead| Date::new(today.year() + ahead, month, day).ok()).find(|date| *date > today)
        }
        _ => None,
    }
}

/// Such as 2 March 2027, Mar 2nd, 2027 and 02-Mar-2027.
fn with_month_name(text: &str) -> Option<Date> {
    let words: Vec<_> = text.split([' ', ',', '.', '-', '/']).filter(|word| !word.is_empty()).collect();
    let [first, second, year] = words[..] else { return None };
    let read = |day: &str, month: &str| {
        let day = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending)).unwrap_or(day);
        ["%d %B %Y", "%d %b %Y"].iter().find_map(|form| Date::strptime(form, format!("{day} {month} {year}")).ok())
    };
    read(first, second).or_else(|| read(second, first)).filter(|_| year.len() == 4)
}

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

pub fn fill_all(tree: &mut Value, values: &Inputs) {
    match tree {
        Value::String(text) => *text = fill(text, values),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_all(item, values)),
        Value::Object(table) => table.values_mut().for_each(|item| fill_all(item, values)),
        _ => {}
    }
}
