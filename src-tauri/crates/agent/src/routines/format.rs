//! The routine file.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Map, Value};
use waymark_files::handwritten;
use waymark_proof::checks;
use waymark_protocol::{
    Action, Check, Fact, Inputs, Intent, Language, RequirementKind, SecretGrant, WriteState, registry,
};

use super::demand::Demand;
use super::facts::RoutineFault;
use super::inputs::{self, Input};
use super::output::{OutputRule, sql};
use super::target::Target;
use crate::placeholders::fill_all;

pub const VERSION: u32 = 3;
/// A routine that says nothing of a login is still written as this.
pub const VERSION_WITHOUT_LOGIN: u32 = 2;

/// The arguments that may hold what a step types, chooses, presses or opens.
pub const VALUE_KEYS: [&str; 6] = ["text", "option", "date", "key", "url", "path"];

/// The part that is read before inputs are filled in.
#[derive(Deserialize)]
pub struct File {
    version: u32,
    #[serde(default)]
    inputs: BTreeMap<String, Input>,
    #[serde(flatten)]
    pub script: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(default)]
    pub name: String,
    #[serde(skip)]
    pub inputs: BTreeMap<String, Input>,
    pub start: String,
    pub task: Wording,
    /// The browser profile that has its login.
    pub profile: Option<String>,
    /// Its steps begin behind a login.
    #[serde(default)]
    pub signed_in: bool,
    #[serde(default)]
    pub allow: Vec<String>,
    #[serde(default)]
    pub secrets: Vec<SecretGrant>,
    #[serde(rename = "requirement", default)]
    pub requirements: Vec<Demand>,
    #[serde(rename = "step", default)]
    pub steps: Vec<Step>,
    pub output: Option<OutputRule>,
    pub answer: Option<Answer>,
    #[serde(rename = "check", default)]
    pub checks: Vec<Check>,
}

impl Script {
    /// Those that a query gives stand in the output check.
    pub fn field_names(&self) -> Vec<String> {
        let own: Vec<_> = self.output.iter().flat_map(|rule| &rule.fields).map(|it| it.name.clone()).collect();
        let checked = self.checks.iter().find_map(|check| match check {
            Check::Output { fields } if own.is_empty() && self.output.is_some() => Some(fields.clone()),
            _ => None,
        });
        checked.unwrap_or(own)
    }

    pub fn index_of_step(&self, number: usize) -> Result<usize, RoutineFault> {
        let steps = self.steps.len();
        number.checked_sub(1).filter(|at| *at < steps).ok_or(RoutineFault::NoSuchStep { number, steps })
    }

    /// The requirements, counted from 1, that ask for a change which no step makes.
    pub fn unproved(&self) -> Vec<usize> {
        let changes = self.requirements.iter().zip(1..);
        let changes = changes.filter(|(it, _)| it.kind == RequirementKind::Change && !it.needs_model).map(|it| it.1);
        changes.filter(|number| self.steps.iter().all(|step| !step.proves.contains(number))).collect()
    }

    /// The first thing in it that cannot be played, after its section and its index there.
    pub fn fault(&self) -> Option<(&'static str, usize, RoutineFault)> {
        let in_step = |(at, step): (usize, &Step)| {
            Some(("step", at, RoutineFault::InStep { number: at + 1, cause: step.fault(self.requirements.len())? }))
        };
        let in_check = |(at, check): (usize, &Check)| {
            Some(("check", at, RoutineFault::InCheck { number: at + 1, cause: checks::validate(check).err()? }))
        };
        let reads_nothing = self.output.as_ref().is_some_and(|rule| match rule.query {
            Some(_) => rule.lists.is_empty() || rule.lists.iter().any(|list| list.name.is_empty()),
            None => rule.lists.is_empty() && rule.fields.is_empty(),
        });
        (self.steps.iter().enumerate().find_map(in_step))
            .or(reads_nothing.then_some(("output", 0, RoutineFault::NothingToRead)))
            .or_else(|| self.checks.iter().enumerate().find_map(in_check))
    }
}

/// One call to a tool.
#[derive(Deserialize)]
pub struct Step {
    pub tool: String,
    /// The element whose id becomes the `id` argument.
    pub target: Option<Target>,
    /// Where a drag ends.
    pub to: Option<Target>,
    /// The page has records, which are read before this step leaves it.
    #[serde(default)]
    pub read_first: bool,
    /// Left out if its target does not appear.
    #[serde(default)]
    pub optional: bool,
    /// Done again for as long as its target appears.
    #[serde(default)]
    pub repeat: bool,
    /// What a click leaves its box as. One that is so already is left alone.
    pub ticked: Option<bool>,
    pub intent: Option<Intent>,
    /// Its owner lets it run without asking.
    #[serde(default)]
    pub allowed: bool,
    /// How its write stood in the run.
    pub receipt: Option<WriteState>,
    /// The requirements that its write meets, counted from 1.
    #[serde(default)]
    pub proves: Vec<usize>,
    #[serde(flatten)]
    pub arguments: Map<String, Value>,
}

impl Step {
    /// With any id for its targets.
    pub fn action(&self) -> Result<Action, Fact> {
        let mut arguments = self.arguments.clone();
        let aimed = [("id", &self.target), ("to", &self.to)].into_iter().filter(|(_, target)| target.is_some());
        arguments.extend(aimed.map(|(name, _)| (name.into(), 1.into())));
        registry::parse_action(&self.tool, &arguments.into())
    }

    fn fault(&self, requirements: usize) -> Option<Fact> {
        let is_endless = self.repeat && self.target.is_none();
        let stray = self.proves.iter().find(|it| !(1..=requirements).contains(it));
        let stray = stray.map(|&number| RoutineFault::NoSuchRequirement { number });
        self.action().err().or(is_endless.then_some(RoutineFault::EndlessRepeat).or(stray).map(Fact::from))
    }

    pub fn may_be_skipped(&self) -> bool {
        self.optional || self.repeat
    }

    pub fn may_submit(&self) -> bool {
        let only_fills = matches!(&*self.tool, "type" | "select" | "set_date" | "scroll" | "hover" | "wait");
        !only_fills || self.arguments.get("submit") == Some(&Value::Bool(true))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// May name `{count}`, and the first record's fields as `{first.NAME}`.
    pub found: Wording,
    pub empty: Wording,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, or one for each of `en` and `zh`")]
pub enum Wording {
    One(String),
    Each { en: String, zh: String },
}

impl Wording {
    pub fn get(&self, language: Language) -> &str {
        match (self, language) {
            (Self::One(text), _) | (Self::Each { en: text, .. }, Language::En) => text,
            (Self::Each { zh, .. }, Language::Zh) => zh,
        }
    }
}

/// Inputs go into the parsed file and not into its text, so no value can change its structure.
pub fn read(source: &str, given: Inputs, today: Date) -> Result<(Script, Inputs), RoutineFault> {
    let mut file = parse(source)?;
    let values = inputs::resolve(&file.inputs, given, today)?;
    let count = file.script["requirement"].as_array().map_or(0, Vec::len);
    let places = (0..count).map(|at| format!("/requirement/{at}/query")).chain(["/output/query".into()]);
    let filled = |place: String| Some((sql::filled(file.script.pointer(&place)?.as_str()?, &values), place));
    let queries: Vec<_> = places.filter_map(filled).collect();
    fill_all(&mut file.script, &values);
    for (query, place) in queries {
        if let Some(slot) = file.script.pointer_mut(&place) {
            *slot = query.into();
        }
    }
    Ok((script(file)?, values))
}

pub fn read_unfilled(source: &str) -> Result<Script, RoutineFault> {
    script(parse(source)?)
}

pub fn parse(source: &str) -> Result<File, RoutineFault> {
    let mut file: File = handwritten::parse(source).map_err(unreadable)?;
    handwritten::spell_dates(&mut file.script);
    if file.version > VERSION { Err(unreadable(RoutineFault::Newer)) } else { Ok(file) }
}

fn script(file: File) -> Result<Script, RoutineFault> {
    let script: Script = handwritten::shaped(file.script).map_err(unreadable)?;
    match script.fault() {
        Some((.., fault)) => Err(unreadable(fault)),
        None => Ok(Script { inputs: file.inputs, ..script }),
    }
}

/// The whole file as plain data, whatever it means.
pub fn tree(source: &str) -> Result<Value, RoutineFault> {
    let mut file = handwritten::parse(source).map_err(unreadable)?;
    handwritten::spell_dates(&mut file);
    Ok(file)
}

/// A step's value as one text.
pub fn shown(value: &Value) -> Option<String> {
    match value {
        Value::Array(items) => Some(Vec::from_iter(items.iter().filter_map(Value::as_str)).join(", ")),
        _ => value.as_str().map(String::from),
    }
}

pub fn holds_a_secret(text: &str) -> bool {
    text.contains("{{secret:")
}

pub fn unreadable(cause: impl Into<Fact>) -> RoutineFault {
    RoutineFault::Unreadable { cause: cause.into() }
}
