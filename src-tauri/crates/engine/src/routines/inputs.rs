//! A routine's inputs, and the `{placeholders}` that stand for them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;
use waymark_protocol::{InputField, InputKind};

use crate::text::{excerpt, quoted};

pub type Values = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[serde(default)]
    kind: Kind,
    default: Option<String>,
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
    /// As a form shows it, starting from `value`.
    pub fn field(&self, name: &str, value: Option<String>) -> InputField {
        let kind = match self.kind {
            Kind::Text => InputKind::Text,
            Kind::Date => InputKind::Date,
        };
        InputField { name: name.into(), kind, default: value, suggestions: Vec::new() }
    }
}

pub fn resolve(declared: &BTreeMap<String, Input>, mut given: Values, today: Date) -> Result<Values, String> {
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

fn date(text: &str, today: Date) -> Option<Date> {
    match text.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] if year.len() == 4 => {
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        }
        [month, day] => {
            let (month, day) = (month.parse().ok()?, day.parse().ok()?);
            // Leap days can lie eight years apart.
            (0..=8).filter_map(|ahead| Date::new(today.year() + ahead, month, day).ok()).find(|date| *date > today)
        }
        _ => None,
    }
}

/// Replaces each `{name}` that has a value, in one pass. Other braces stay as they are.
pub fn fill(template: &str, values: &Values) -> String {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([\w.]+)\}").expect("a valid pattern"));
    let value = |found: &Captures| values.get(&found[1]).cloned().unwrap_or_else(|| found[0].to_owned());
    PLACEHOLDER.replace_all(template, value).into_owned()
}

pub fn fill_all(tree: &mut Value, values: &Values) {
    match tree {
        Value::String(text) => *text = fill(text, values),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_all(item, values)),
        Value::Object(table) => table.values_mut().for_each(|item| fill_all(item, values)),
        _ => {}
    }
}
