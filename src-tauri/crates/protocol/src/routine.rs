//! Saved routines, and running them for many rows or on a schedule.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Check, Fact, InputField, Outcome, Problem, Requirement, RunId};

/// A routine's input values by name.
pub type Inputs = BTreeMap<String, String>;

/// A routine as people read it. Its texts still hold their `{input}` marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct RoutineSummary {
    pub name: String,
    pub task: String,
    pub start: String,
    pub inputs: Vec<InputField>,
    pub steps: Vec<RoutineStep>,
    #[serde(default)]
    pub requirements: Vec<Requirement>,
    /// The requirements, counted from 1, that ask for a change which no step makes.
    #[serde(default)]
    pub unproved: Vec<usize>,
    pub checks: Vec<Check>,
    /// The fields of its records.
    pub output: Vec<String>,
    /// The fact in English.
    pub fault: Option<String>,
    /// Why its file cannot be read.
    #[serde(default)]
    pub fact: Option<Fact>,
    pub repair: Option<Repair>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RoutineStep {
    pub tool: String,
    /// The name of what it acts on.
    pub target: Option<String>,
    /// What it types, chooses, presses or opens.
    pub value: Option<String>,
    /// The input that is all of that value.
    #[serde(default)]
    pub input: Option<String>,
    #[serde(default)]
    pub is_secret: bool,
    /// It presses Enter after typing.
    #[serde(default)]
    pub submit: bool,
    /// What a click leaves its box as.
    #[serde(default)]
    pub ticked: Option<bool>,
    /// The name of where a drag ends.
    #[serde(default)]
    pub to: Option<String>,
    /// Its answer to a dialog.
    #[serde(default)]
    pub accept: Option<bool>,
    /// The part of a field's text that it types over.
    #[serde(default)]
    pub replace: Option<String>,
    #[serde(default)]
    pub is_right_click: bool,
    #[serde(default)]
    pub is_double_click: bool,
    /// How often it clicks or presses, if more than once.
    #[serde(default)]
    pub times: Option<u32>,
    pub optional: bool,
    /// It is done for as long as its target appears.
    #[serde(default)]
    pub repeat: bool,
    /// By its words or its intent, it is likely to wait for approval.
    #[serde(default)]
    pub is_risky: bool,
    /// Its owner lets it run without asking.
    #[serde(default)]
    pub allowed: bool,
}

/// How a model got past a step that no longer fitted. It waits for the person to accept it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Repair {
    pub run: RunId,
    /// The routine's whole file, from the old to the new.
    pub diff: Vec<DiffLine>,
    /// The same for its steps.
    #[serde(default)]
    pub steps: Vec<StepChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct StepChange {
    pub change: LineChange,
    pub step: RoutineStep,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DiffLine {
    pub change: LineChange,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineChange {
    Same,
    Added,
    Removed,
}

/// A spreadsheet as a batch would read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BatchPreview {
    pub rows: u32,
    /// The first few.
    pub sample: Vec<Inputs>,
    /// What keeps it from running. Each names its row, its column and the cause.
    pub faults: Vec<Fact>,
    pub source: BatchSource,
}

/// How a batch's file was read, and what of it is not played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct BatchSource {
    /// None for a workbook.
    pub encoding: Option<String>,
    /// How many rows the workbook hides or filters out, and the numbers of the first few.
    pub hidden_rows: u32,
    pub first_hidden_rows: Vec<u32>,
    /// Those that have rows under the inputs' headings.
    pub hidden_sheets: Vec<String>,
    pub total_row: Option<u32>,
}

/// Of a batch or an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Running,
    /// Stopped or killed with work left.
    Stopped,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Batch {
    pub id: String,
    pub routine: String,
    /// The name of the file that its rows came from.
    pub file: String,
    pub source: BatchSource,
    /// Milliseconds since the Unix epoch.
    pub started_at: i64,
    pub progress: Progress,
    pub rows: u32,
    /// Rows that ended verified or unverified, with no write amiss.
    pub succeeded: u32,
    pub failed: u32,
    pub flagged: u32,
    /// Why it stopped by itself.
    pub problem: Option<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BatchRow {
    /// As the spreadsheet numbers it.
    pub row: u32,
    pub inputs: Inputs,
    pub run: Option<RunId>,
    /// None until it has started.
    pub outcome: Option<Outcome>,
    /// It did not succeed, yet may have changed the site, so only the person can have it run again.
    pub flagged: bool,
    /// The site has taken something of it, so it never runs again.
    #[serde(default)]
    pub written: bool,
    /// The answer, or what went wrong.
    pub note: Fact,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Schedule {
    /// Empty for one that is not saved yet.
    pub id: String,
    pub routine: String,
    pub inputs: Inputs,
    /// Five cron fields, in this computer's time zone.
    pub cron: String,
    pub enabled: bool,
    /// Run once when Waymark is back, if any time was missed. Otherwise missed times are skipped.
    pub catch_up: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleStatus {
    pub schedule: Schedule,
    /// Milliseconds since the Unix epoch.
    pub next_at: Option<i64>,
    pub last_at: Option<i64>,
    pub last_run: Option<RunId>,
    pub last_outcome: Option<Outcome>,
    /// Times that passed unused since it last ran on time.
    pub missed: u32,
}

/// What the person should hear of a scheduled run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleNews {
    pub routine: String,
    /// None if it could not start.
    pub run: Option<RunId>,
    /// The run that its rows differ from, if that is still in the history.
    pub earlier: Option<RunId>,
    pub kind: NewsKind,
    /// The rows that differ, or else the new answer, or what went wrong.
    pub text: Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NewsKind {
    Changed,
    Failed,
}
