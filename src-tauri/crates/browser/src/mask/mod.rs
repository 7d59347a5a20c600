//! Values that must not leave this crate.

mod legacy;
mod password;
mod search;
mod secrets;
mod spelling;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::form_urlencoded;
use waymark_protocol::{Element, Fact, MASK, Observation, Report};
use waymark_text::shorten;

pub use self::secrets::Secrets;
use self::secrets::as_patterns;
pub(crate) use self::secrets::has_placeholder;

/// No fact keeps more of a text than a whole line can show.
const LONGEST_IN_FACT: usize = 700;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Mask {
    fields: Vec<Hidden>,
    /// What is hidden wherever it shows, in the form that `search` compares.
    needles: Vec<String>,
    #[serde(skip)]
    other_bytes: search::OtherBytes,
    /// These show as their placeholders.
    #[serde(serialize_with = "as_patterns")]
    pub secrets: Secrets,
}

/// A value and the field that it was entered in. See `js/src/mask/record.ts`.
#[derive(Clone, Default, Deserialize, Serialize)]
struct Hidden {
    /// Without one, any field that holds the value is meant.
    field: Option<String>,
    /// What the field is called in a form's query.
    name: String,
    value: String,
    /// It was picked from the page's own options, which stay readable.
    chosen: bool,
    /// The field was left or submitted with it, so it is no mere stage of typing.
    settled: bool,
}

impl Mask {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.secrets.is_empty()
    }

    pub fn entries(&self) -> usize {
        self.fields.len()
    }

    /// Without what the person entered, which they may see.
    pub fn of_secrets(&self) -> Self {
        Self { secrets: self.secrets.clone(), ..Self::default() }
    }

    /// Hides the value in a query under this name, however short it is and however the page encodes it.
    pub fn hide_parameter(&mut self, name: &str, value: &str) {
        let (field, name, value) = (Some(String::new()), name.to_owned(), value.to_owned());
        self.add(Hidden { field, name, value, chosen: true, settled: true });
    }

    pub fn hide(&mut self, value: &str) {
        self.add(Hidden { value: value.to_owned(), settled: true, ..Hidden::default() });
    }

    /// Takes a message from the page's recorder.
    pub fn note_edit(&mut self, message: &str) {
        let Ok(edit) = serde_json::from_str::<Hidden>(message) else { return };
        // The person may merely have left a field that the agent had filled.
        if !edit.settled || self.fields.iter().any(|known| known.field == edit.field) {
            self.add(edit);
        }
    }

    fn add(&mut self, new: Hidden) {
        if new.value.is_empty() {
            return;
        }
        let is_stage = |old: &Hidden| {
            let was_trimmed = old.value.strip_prefix(&new.value).is_some_and(|rest| rest.chars().count() == 1);
            !old.settled && old.field == new.field && (new.value.starts_with(&old.value) || was_trimmed)
        };
        self.fields.retain(|old| !is_stage(old));
        self.other_bytes.learn(&new.value);
        if !self.fields.iter().any(|old| old.field == new.field && old.value == new.value) {
            self.fields.push(new);
        }
        let typed = self.fields.iter().filter(|hidden| !hidden.chosen);
        let pieces = typed.flat_map(|hidden| hidden.value.lines().chain([hidden.value.as_str()]));
        self.needles = pieces.filter_map(search::needle).collect();
        self.needles.sort_unstable();
        self.needles.dedup();
    }

    pub fn masked(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.text(&mut text);
        text
    }

    pub fn text(&self, text: &mut String) {
        if let Cow::Owned(scrubbed) = self.secrets.scrub(text) {
            *text = scrubbed;
        }
        if self.fields.is_empty() {
            return;
        }
        if text.contains('=') {
            *text = self.without_parameters(text);
        }
        *text = search::replace(text, &self.needles, &self.other_bytes, MASK);
    }

    /// In an address, even a short value is known by its field's name.
    fn without_parameters(&self, text: &str) -> String {
        let ends = |character: char| "?&#\";,)".contains(character) || character.is_whitespace();
        let mask = |piece: &str| {
            let pair = piece.trim_end_matches(ends);
            let (name, value) = form_urlencoded::parse(pair.as_bytes()).next()?;
            // A page in a legacy encoding sends bytes that cannot be compared.
            let is_it = |hidden: &Hidden| hidden.name == name && (hidden.value == value || value.contains('\u{fffd}'));
            let (written_name, _) = pair.split_once('=').filter(|_| self.fields.iter().any(is_it))?;
            Some(format!("{written_name}={MASK}{}", &piece[pair.len()..]))
        };
        text.split_inclusive(ends).map(|piece| mask(piece).unwrap_or_else(|| piece.to_owned())).collect()
    }

    pub fn texts<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        texts.into_iter().for_each(|text| self.text(text));
    }

    /// What the browser itself knows of its tabs, as against what a look finds in them.
    pub fn tab_facts(&self, seen: &mut Observation) {
        self.texts([&mut seen.url, &mut seen.title]);
        self.texts(seen.tabs.iter_mut().flat_map(|tab| [&mut tab.url, &mut tab.title]));
        self.texts(seen.dialog.as_mut().map(|dialog| &mut dialog.message));
    }

    /// Facts hold their texts whole until here, since a value that has been cut would not be recognised.
    pub fn fact(&self, mut fact: Fact) -> Fact {
        fact.args.values_mut().for_each(|argument| self.argument(argument));
        fact
    }

    fn argument(&self, argument: &mut Value) {
        match argument {
            Value::String(text) => {
                self.text(text);
                *text = shorten(text, LONGEST_IN_FACT);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.argument(item)),
            Value::Object(fact) => {
                let arguments = fact.get_mut("args").and_then(Value::as_object_mut);
                arguments.into_iter().flat_map(|it| it.values_mut()).for_each(|argument| self.argument(argument));
            }
            _ => {}
        }
    }

    pub fn report(&self, report: &mut Report) {
        report.restate(self.fact(report.said()));
        self.texts(report.failed_requests.iter_mut().map(|request| &mut request.url));
        if let Some(target) = &mut report.target {
            self.element(&mut target.element);
        }
    }

    pub fn element(&self, element: &mut Element) {
        self.texts([&mut element.name, &mut element.detail, &mut element.context]);
        self.texts(element.value.iter_mut().chain(&mut element.typed));
        self.texts([&mut element.signals, &mut element.captions, &mut element.around].into_iter().flatten());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_is_found_however_it_is_written_and_a_short_one_only_by_its_name() {
        let mut mask = Mask::default();
        let edits = [("who", "Ann L", false), ("who", "Ann Lee@张", false), ("n", "1", false), ("from", "Paris", true)];
        for (name, value, settled) in edits {
            let edit = json!({"field": name, "name": name, "value": value, "chosen": false, "settled": settled});
            mask.note_edit(&edit.to_string());
        }
        mask.hide("4111111111111111");
        for (text, masked) in [
            ("Hello, ANN  LEE@张!", "Hello, ••••••!"),
            ("/?next=Ann+Lee%40%E5%BC%A0&n=1&page=1", "/?next=••••••&n=••••••&page=1"),
            ("/?next=Ann%2520Lee%2540%25E5%25BC%25A0&n=12", "/?next=••••••&n=12"),
            ("/?a=Ann+Lee%40%D5%C5&b=Ann%20Lee@%u5F20&c=Ann+Lee%40%26%2324352%3B", "/?a=••••••&b=••••••&c=••••••"),
            ("Card 4111 1111-1111 1111 or 4111 11…", "Card •••••• or ••••••…"),
            ("Ann Lowe has 1 seat from Paris, 100%", "Ann Lowe has 1 seat from Paris, 100%"),
        ] {
            let mut text = text.to_owned();
            mask.text(&mut text);
            assert_eq!(text, masked);
        }
    }
}
