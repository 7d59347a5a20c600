//! The routine file.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Map, Value};
use waymark_protocol::{Check, Language};

use super::inputs::{self, Input, Values};
use super::output::OutputRule;
use super::target::Target;

const VERSION: u32 = 1;

/// The part that is read before inputs are filled in.
#[derive(Deserialize)]
struct File {
    version: u32,
    #[serde(default)]
    inputs: BTreeMap<String, Input>,
    #[serde(flatten)]
    script: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub name: String,
    #[serde(skip)]
    pub inputs: BTreeMap<String, Input>,
    pub start: String,
    pub task: Wording,
    #[serde(rename = "step")]
    pub steps: Vec<Step>,
    pub output: OutputRule,
    pub answer: Answer,
    #[serde(rename = "check")]
    pub checks: Vec<Check>,
}

/// One call to a tool.
#[derive(Deserialize)]
pub struct Step {
    pub tool: String,
    /// The element whose id becomes the `id` argument.
    pub target: Option<Target>,
    /// Left out if its target does not appear.
    #[serde(default)]
    pub optional: bool,
    #[serde(flatten)]
    pub arguments: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// May name `{count}`, and the first record's fields as `{first.NAME}`.
    pub found: Wording,
    pub empty: Wording,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    en: String,
    zh: String,
}

impl Wording {
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Zh => &self.zh,
        }
    }
}

/// Inputs go into the parsed file and not into its text, so no value can change its structure.
pub fn read(source: &str, given: Values, today: Date) -> Result<(Script, Values), String> {
    let unreadable = |cause: &str| format!("Cannot read the routine: {cause}.");
    let mut file: File = toml::from_str(source).map_err(|error| unreadable(error.message()))?;
    if file.version > VERSION {
        return Err(unreadable("a newer Waymark wrote it"));
    }
    let values = inputs::resolve(&file.inputs, given, today)?;
    inputs::fill_all(&mut file.script, &values);
    let script = serde_json::from_value(file.script).map_err(|error| unreadable(&error.to_string()))?;
    Ok((Script { inputs: file.inputs, ..script }, values))
}
