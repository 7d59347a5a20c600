//! The registry: every tool's name, description and schema, and the reading of calls to them.

mod facts;
mod lists;
mod run;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use waymark_text::excerpt;

pub use self::facts::CallFault;
pub use self::lists::{Collect, Query};
pub use self::run::{Finish, Origin, RunTool, SetChecks};
use crate::{Action, Fact, Record, schema};

/// What the names of outside servers' tools start with, and no others.
pub const OUTSIDE_PREFIX: &str = "mcp_";
const LIST_TOOLS: [&str; 2] = ["collect", "query"];

/// A tool as a model is told of it.
#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// The JSON schema of its arguments.
    pub parameters: Value,
}

/// The most that a tool can do, whatever it is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// It changes nothing.
    Looks,
    /// It changes only what is in view.
    Moves,
    /// It can send a form, and so pay, order or delete.
    Commits,
}

/// A call whose arguments have been validated.
#[derive(Debug, PartialEq)]
pub enum Command {
    Browser(Action),
    Run(RunTool),
    /// Of an outside server. Only the run knows its schema, so its arguments are still to be read.
    Outside,
}

static BROWSER_TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(tools_of::<Action>);
static RUN_TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(tools_of::<RunTool>);

pub fn all() -> impl Iterator<Item = &'static Tool> {
    BROWSER_TOOLS.iter().chain(RUN_TOOLS.iter())
}

/// The tools that a run can use.
pub fn offered(has_vision: bool) -> impl Iterator<Item = &'static Tool> {
    all().filter(move |tool| has_vision || !tool.name.starts_with("vision_"))
}

pub fn browser_tools() -> &'static [Tool] {
    &BROWSER_TOOLS
}

/// Those that need no run around them: the browser's, `collect` and `query`.
pub fn standalone_tools() -> impl Iterator<Item = &'static Tool> {
    BROWSER_TOOLS.iter().chain(RUN_TOOLS.iter().filter(|tool| LIST_TOOLS.contains(&tool.name.as_str())))
}

/// Reads a call to one of those.
pub fn parse_standalone(name: &str, arguments: &Value) -> Result<Command, Fact> {
    match standalone_tools().any(|tool| tool.name == name) {
        true => parse(name, arguments),
        false => Err(unknown(name, standalone_tools())),
    }
}

/// Reads a call to one of the browser's tools.
pub fn parse_action(name: &str, arguments: &Value) -> Result<Action, Fact> {
    let tool = BROWSER_TOOLS.iter().find(|tool| tool.name == name);
    tool.ok_or_else(|| unknown(name, BROWSER_TOOLS.iter()))?.read(arguments)
}

fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a Tool>) -> Fact {
    CallFault::NoSuchTool { name: excerpt(name, 40), tools: known.map(|tool| tool.name.clone()).collect() }.into()
}

/// Reads a call. The error tells the caller what to correct.
pub fn parse(name: &str, arguments: &Value) -> Result<Command, Fact> {
    if name.starts_with(OUTSIDE_PREFIX) {
        return Ok(Command::Outside);
    }
    let named = |tool: &&Tool| tool.name == name;
    if let Some(tool) = BROWSER_TOOLS.iter().find(named) {
        return tool.read(arguments).map(Command::Browser);
    }
    if let Some(tool) = RUN_TOOLS.iter().find(named) {
        return tool.read::<RunTool>(arguments)?.validated().map(Command::Run).map_err(|cause| tool.wrong(cause));
    }
    Err(unknown(name, offered(false)))
}

/// One tool for each variant of an externally tagged enum.
pub fn tools_of<T: JsonSchema>() -> Vec<Tool> {
    let tool = |variant: &Value| {
        let (name, arguments) = variant["properties"].as_object()?.iter().next()?;
        let properties = arguments.get("properties").cloned().unwrap_or_else(|| json!({}));
        let mut parameters = json!({"type": "object", "properties": properties});
        if let Some(required) = arguments.get("required") {
            parameters["required"] = required.clone();
        }
        let description = variant["description"].as_str()?.replace('\n', " ");
        Some(Tool { name: name.clone(), description, parameters })
    };
    schema::variants(&schema::of::<T>())
        .map(|variant| tool(variant).expect("a tool is a documented variant with named fields"))
        .collect()
}

impl Tool {
    /// That of any call to it. Only the standalone tools are known to do less than commit.
    pub fn risk(&self) -> Risk {
        if LIST_TOOLS.contains(&self.name.as_str()) {
            return Risk::Moves;
        }
        let required = self.parameters["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        // A digit serves as a number and as text.
        let any = |key: &str| self.parameters["properties"][key]["enum"].get(0).cloned().unwrap_or(json!(1));
        let call = required.map(|key| (key, any(key))).collect();
        parse_action(&self.name, &call).map_or(Risk::Commits, |action| action.risk())
    }

    pub fn read<T: DeserializeOwned>(&self, arguments: &Value) -> Result<T, Fact> {
        let name = &self.name;
        let given = self.object(arguments)?;
        let fitted = schema::conform(&self.parameters, given).map_err(|mismatch| self.wrong(mismatch.fault))?;
        serde_json::from_value(json!({name: fitted})).map_err(|error| self.wrong(Fact::verbatim(error)))
    }

    /// Arguments that are no object are refused.
    pub fn object<'a>(&self, arguments: &'a Value) -> Result<&'a Record, Fact> {
        arguments.as_object().ok_or_else(|| {
            let written = arguments.as_str().map_or_else(|| arguments.to_string(), String::from);
            CallFault::NotAnObject { tool: self.name.clone(), written: excerpt(&written, 80) }.into()
        })
    }

    /// Its arguments are wrong, for this cause.
    pub fn wrong(&self, cause: impl Into<Fact>) -> Fact {
        CallFault::WrongArguments { tool: self.name.clone(), cause: cause.into() }.into()
    }
}
