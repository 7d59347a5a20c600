//! The `output` check: every record stands, whole, in something that the run saw.

use std::collections::BTreeSet;

use serde_json::Value;
use waymark_protocol::{Passage, Record};

use super::{Finding, Plain, passage_text};
use crate::text::excerpt;

/// The distinct rows, cards and stretches of prose that a run has seen.
#[derive(Default)]
pub struct Evidence {
    passages: BTreeSet<String>,
}

impl Evidence {
    pub fn add(&mut self, passages: &[Passage]) {
        self.passages.extend(passages.iter().map(passage_text));
    }
}

pub fn judge(fields: &[String], data: &[Record], evidence: &Evidence) -> Finding {
    if data.is_empty() {
        return Err("no records".into());
    }
    let seen: Vec<_> = evidence.passages.iter().map(|text| (text.as_str(), Plain::new(text))).collect();
    for (index, record) in data.iter().enumerate() {
        ground(fields, record, &seen).map_err(|fault| format!("record {} {fault}", index + 1))?;
    }
    Ok(format!("{} of {0} seen on a page", data.len()))
}

fn ground(fields: &[String], record: &Record, seen: &[(&str, Plain)]) -> Result<(), String> {
    let values: Vec<_> =
        record.iter().map(|(key, value)| (key, plain(value))).filter(|(_, value)| !value.is_empty()).collect();
    if let Some(field) = fields.iter().find(|field| !values.iter().any(|(key, _)| key == field)) {
        return Err(format!("has no \"{field}\""));
    }
    let lacking = |passage: &Plain| -> Vec<_> {
        values.iter().filter(|(_, value)| !passage.holds(value)).map(|(key, _)| *key).collect()
    };
    let nearest = seen.iter().map(|(text, passage)| (text, lacking(passage))).min_by_key(|(_, keys)| keys.len());
    match nearest {
        Some((_, keys)) if keys.is_empty() => Ok(()),
        Some((text, keys)) if keys.len() < values.len() => {
            let wrong: Vec<_> = keys.iter().map(|key| format!("{key}={}", record[*key])).collect();
            Err(format!("has {}, which is not in its row \"{}\"", excerpt(&wrong.join(", "), 120), excerpt(text, 200)))
        }
        _ => Err("has values that no page of this run showed".into()),
    }
}

fn plain(value: &Value) -> Plain {
    match value {
        Value::Null => Plain::new(""),
        Value::String(text) => Plain::new(text),
        other => Plain::new(&other.to_string()),
    }
}
