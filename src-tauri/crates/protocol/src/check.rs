//! Conditions that code judges before a run may count as verified.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Driver, Fact, Rect, Task};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Check {
    /// A form control, by its name as observed, holds this value.
    Field { name: String, equals: String },
    /// The page's address holds this.
    Url { contains: String },
    /// Visible text anywhere on the page holds this.
    Text { contains: String },
    /// Neither the visible text nor a field holds this.
    Absent { contains: String },
    /// Repeated rows or cards each hold all of these.
    Rows {
        contains: Vec<String>,
        #[serde(default = "one")]
        at_least: u32,
        /// What the page says when there are no results, which then counts as a result.
        #[serde(default)]
        or_text: Option<String>,
    },
    /// Every record in finish's data has these fields, with values that the run saw.
    Output { fields: Vec<String> },
    /// The workspace has this file, and its text holds all of these.
    File {
        path: String,
        #[serde(default)]
        contains: Vec<String>,
    },
}

fn one() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    User,
    Routine,
    /// A template: a site note's, or one of the window's.
    Note,
    Model,
}

impl Author {
    /// Who wrote the checks that a task starts with.
    pub fn of_task(task: &Task, driver: &Driver) -> Self {
        match driver {
            Driver::Model { .. } if task.checks_from_template => Self::Note,
            Driver::Model { .. } => Self::User,
            Driver::Routine { .. } | Driver::Person { .. } => Self::Routine,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CheckResult {
    #[serde(flatten)]
    pub check: Check,
    pub author: Author,
    pub met: bool,
    /// The fact in English.
    pub found: String,
    /// What stood on the page or in the data. Older histories have only `found`.
    #[serde(default)]
    pub fact: Option<Fact>,
}

impl CheckResult {
    pub fn new(check: Check, author: Author, met: bool, found: impl Into<Fact>) -> Self {
        let fact = found.into();
        Self { check, author, met, found: fact.to_string(), fact: Some(fact) }
    }
}

/// Where a record of the result was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Source {
    pub step: u32,
    /// The id of the observation that `rect` belongs to. The box may lie outside its viewport.
    pub observation: u32,
    pub rect: Rect,
    /// The row, card or passage.
    pub text: String,
    /// The earlier turn whose step and observation these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub run: Option<crate::RunId>,
}
