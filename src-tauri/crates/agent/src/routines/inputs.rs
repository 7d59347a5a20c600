//! A routine's inputs.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use waymark_protocol::{InputField, InputKind, Inputs};
use waymark_text::day::{self, Doubt, Order, Year, relative};

use super::facts::RoutineFault;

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
    /// In any spelling, or counted from today. Steps get it as `YYYY-MM-DD`.
    Date,
}

impl Input {
    pub fn default_on(&self, today: Date) -> Option<String> {
        match self.kind {
            Kind::Text => self.default.clone(),
            Kind::Date => default_date(self.default.as_ref()?, today).ok().map(|date| date.to_string()),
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

pub fn resolve(declared: &BTreeMap<String, Input>, mut given: Inputs, today: Date) -> Result<Inputs, RoutineFault> {
    if let Some(name) = given.keys().find(|name| !declared.contains_key(*name)) {
        return Err(RoutineFault::NoSuchInput { name: name.clone(), known: declared.keys().cloned().collect() });
    }
    let resolve_one = |(name, input): (&String, &Input)| {
        let (given, default) = (given.remove(name), input.default.as_deref());
        let value = match (&input.kind, given.as_deref().or(default).unwrap_or_default().trim()) {
            (_, "") => return Err(RoutineFault::EmptyInput { name: name.clone() }),
            (Kind::Text, text) => text.to_owned(),
            (Kind::Date, text) => match given {
                Some(_) if relative::read(text).is_none() => day::read(text).and_then(|reading| reading.date(today)),
                _ => default_date(text, today),
            }
            .map_err(|doubt| refusal(name.clone(), text.into(), doubt))?
            .to_string(),
        };
        Ok((name.clone(), value))
    };
    declared.iter().map(resolve_one).collect()
}

fn refusal(name: String, text: String, doubt: Doubt) -> RoutineFault {
    match doubt {
        Doubt::NotADay => RoutineFault::NotADay { name, text },
        Doubt::TimeOfDay => RoutineFault::TimeOfDay { name, text },
        Doubt::TwoDays(one, other) => {
            RoutineFault::TwoDays { name, text, one: one.to_string(), other: other.to_string() }
        }
    }
}

/// A default is there for every day, so with no year it is always the next such day, and `03-02` is month first.
fn default_date(text: &str, today: Date) -> Result<Date, Doubt> {
    if let Some(day) = relative::read(text) {
        return day.on(today).ok_or(Doubt::NotADay);
    }
    let reading = day::read(text)?;
    let yearless = reading.preferring(Order::MonthFirst).day().filter(|day| day.year() == Year::Unsaid);
    match yearless.filter(|_| !text.contains('/')) {
        Some(day) => day.likeliest(today).ok_or(Doubt::NotADay),
        None => reading.date(today),
    }
}
