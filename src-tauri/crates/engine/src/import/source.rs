//! A `config.toml` whose keys are taken one by one, so that none goes unmentioned.

use std::collections::BTreeMap;

use toml::{Table, Value};
use waymark_files::line_at;
use waymark_protocol::{Fact, ImportReport, LeftBehind, Service};
use waymark_text::excerpt;

use super::facts::{ImportFault, Imported, NotImported, line};
use super::reasons;

const SECTIONS: [&str; 7] = ["llm", "browser", "search", "sandbox", "daytona", "mcp", "runflow"];

pub struct Key {
    /// Its name in the file.
    pub what: Fact,
    pub owner: Owner,
    pub secret: String,
}

#[derive(PartialEq)]
pub enum Owner {
    /// A model provider, by its origin.
    Origin(String),
    Service(Service),
}

pub struct Source {
    /// By dotted name.
    untaken: BTreeMap<String, Value>,
    report: ImportReport,
}

impl Source {
    /// The error does not quote the line, which may hold a key.
    pub fn parse(text: &str) -> Result<Self, ImportFault> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = line_at(text, error.span().map_or(0, |span| span.start));
            let has_backslash = text.lines().nth(line - 1).is_some_and(|line| line.contains('\\'));
            let error = error.message().into();
            if has_backslash { ImportFault::Backslash { line, error } } else { ImportFault::Syntax { line, error } }
        })?;
        if !SECTIONS.iter().any(|section| table.get(*section).is_some_and(Value::is_table)) {
            return Err(ImportFault::NoSections);
        }
        let mut untaken = BTreeMap::new();
        flatten("", table, &mut untaken);
        Ok(Self { untaken, report: ImportReport::default() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.untaken.contains_key(name)
    }

    pub fn has_section(&self, section: &str) -> bool {
        self.untaken.keys().any(|name| name.strip_prefix(section).is_some_and(|rest| rest.starts_with('.')))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        self.take(name, NotImported::NotText, |value| Some(value.as_str()?.trim().to_owned()))
    }

    /// As [`Self::text`], but an empty one is listed and not given.
    pub fn filled_text(&mut self, name: &str) -> Option<String> {
        let text = self.text(name)?;
        if text.is_empty() {
            self.leave(name, NotImported::Empty);
        }
        Some(text).filter(|text| !text.is_empty())
    }

    /// The key, if it is a real one.
    pub fn secret(&mut self, name: &str) -> Option<String> {
        let secret = self.filled_text(name)?;
        let is_local_filler =
            ["ollama", "none", "empty", "bear", "lm-studio"].contains(&secret.to_lowercase().as_str());
        if is_local_filler || is_placeholder(&secret) || !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
            self.leave(name, NotImported::Placeholder);
            return None;
        }
        Some(secret)
    }

    /// A value that `read` cannot use is listed as `unfit`.
    pub fn take<T>(&mut self, name: &str, unfit: NotImported, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let value = read(&self.untaken.remove(name)?);
        if value.is_none() {
            self.leave(name, unfit);
        }
        value
    }

    /// Says what a key became, and what that replaced.
    pub fn carry(&mut self, name: &str, new: Fact, old: Option<Fact>) {
        match old.filter(|old| *old != new) {
            Some(old) => self.note(Fact::verbatim(name), Imported::Replacing { new, old }),
            None => self.note(Fact::verbatim(name), new),
        }
    }

    /// As [`Self::carry`], for values that read the same in any language.
    pub fn carry_text(&mut self, name: &str, new: &str, old: Option<String>) {
        self.carry(name, Fact::verbatim(new), old.map(Fact::verbatim));
    }

    pub fn note(&mut self, what: Fact, became: impl Into<Fact>) {
        self.report.carried.push(line(what, became));
    }

    pub fn leave(&mut self, name: &str, why: NotImported) {
        self.leave_as(Fact::verbatim(excerpt(name, 120)), why);
    }

    pub fn leave_as(&mut self, what: Fact, why: NotImported) {
        self.report.left.push(LeftBehind { what, why: why.into() });
    }

    pub fn close(mut self) -> ImportReport {
        for name in std::mem::take(&mut self.untaken).into_keys() {
            self.leave(&name, reasons::why(&name));
        }
        self.report
    }
}

/// Such as `YOUR_API_KEY`, `<key>`, `${KEY}` or `sk-xxxx`.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.to_lowercase().replace(['-', ' '], "_");
    let filler = text.trim_start_matches("sk_").chars().all(|letter| matches!(letter, 'x' | '.' | '*' | '_'));
    let is_yours = text.split(['_', '/']).any(|word| word == "your");
    filler || is_yours || text.contains(['{', '<']) || text.starts_with('$') || text == "api_key"
}

fn flatten(prefix: &str, table: Table, into: &mut BTreeMap<String, Value>) {
    for (key, value) in table {
        match value {
            Value::Table(table) => flatten(&format!("{prefix}{key}."), table, into),
            value => drop(into.insert(format!("{prefix}{key}"), value)),
        }
    }
}
