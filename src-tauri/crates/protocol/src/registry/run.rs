//! The tools that belong to a run and not to the browser.

use schemars::JsonSchema;
use serde::Deserialize;

use super::CallFault;
use crate::{ListSummary, Record, Source};

/// As with the browser's tools, the doc comments are what the model reads.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RunTool {
    /// Read a whole list through all its pages. It gets a name, as e3.
    Collect(super::Collect),
    /// SQLite SELECT over lists by name. Amounts and dates need no CAST: "Due" < '2027-01-15'.
    Query(super::Query),
    /// Optional conditions on the final page.
    SetChecks(SetChecks),
    /// Keep facts for later.
    Note { text: String },
    /// One click, drag, scroll or typing by sight, in an unreadable region or after two failed tries.
    VisionAct { instruction: String, reason: String },
    /// Ask what the screen shows.
    VisionAsk { question: String },
    /// Search the web, if you have no address.
    WebSearch { query: String },
    /// Offline, standard library. json.load(open(COLLECTED)) is the pages seen: [{url,title,rows,text}].
    // OpenAI reserves the name `python`.
    RunPython { code: String },
    /// List the workspace.
    ListFiles {},
    /// Read text, CSV, Excel or PDF.
    ReadFile {
        path: String,
        #[serde(default)]
        offset: Option<u32>,
    },
    /// For .xlsx, give CSV.
    WriteFile { path: String, text: String },
    /// Replace old, found once.
    EditFile { path: String, old: String, new: String },
    /// Only for what the person alone knows or can do.
    AskUser { question: String },
    /// Answer in the task's language, just what it asks. For a change, a few words.
    Finish(Finish),
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    pub answer: String,
    /// Flat records, values exactly as shown.
    #[serde(default)]
    pub data: Vec<Record>,
    /// Its rows are the data.
    #[serde(default)]
    pub sql: Option<String>,
    /// Fields from a query or Python.
    #[serde(default)]
    pub computed: Vec<String>,
    #[serde(default)]
    pub gave_up: bool,
    #[serde(skip)]
    pub origin: Origin,
}

/// Where a result came from, which code alone fills in.
#[derive(Debug, Default, PartialEq)]
pub struct Origin {
    pub lists: Vec<ListSummary>,
    /// One for each record, if a query gave the records.
    pub sources: Option<Vec<Option<Source>>>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetChecks {
    /// By kind: field {name,equals}; url, text, absent, rows {contains}; file {path}; output {fields}.
    #[serde(default)]
    pub checks: Vec<Record>,
    /// To replace earlier ones.
    #[serde(default)]
    pub reason: Option<String>,
    // A site note that has a check template tells the model of these two.
    #[serde(default)]
    pub note: Option<String>,
    #[serde(default)]
    pub inputs: Vec<Input>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Input {
    pub name: String,
    pub value: String,
}

impl RunTool {
    /// The rules that a plain schema cannot state.
    pub(super) fn validated(self) -> Result<Self, CallFault> {
        let Self::Finish(finish) = &self else { return Ok(self) };
        match finish.data.iter().flatten().find(|(_, value)| value.is_array() || value.is_object()) {
            Some((key, _)) => Err(CallFault::NestedData { key: key.clone() }),
            None => Ok(self),
        }
    }
}
