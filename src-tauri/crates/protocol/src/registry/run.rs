//! The tools that belong to a run and not to the browser.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::CallFault;
use crate::{ListSummary, Record, Source};

/// As with the browser's tools, the doc comments are what the model reads.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RunTool {
    /// Read a whole list, table or feed, through all its pages and scrolling. The reply names it, as e3.
    Collect(super::Collect),
    /// One SQLite SELECT over lists, each a table under its name. Amounts and dates work by value, with no CAST:
    /// "Price" > 5, "Due" < '2027-01-15'.
    Query(super::Query),
    /// Optional: add conditions that must also hold on the final page.
    SetChecks(SetChecks),
    /// Write down facts that you will need later. Notes stay for the whole run; pages do not.
    Note { text: String },
    /// Have a vision model do ONE click, straight drag, scroll, key press or typing in the viewport. Allowed with an
    /// unreadable region in view, or after two failed tries with elements.
    VisionAct {
        /// What to do, by what is visible, such as: click day 15 in the January panel.
        instruction: String,
        /// Why elements cannot do it.
        reason: String,
    },
    /// Ask a vision model what the viewport shows: a picture, a chart, colours, a layout.
    VisionAsk { question: String },
    /// Search the web. Gives titles, addresses and snippets; navigate to one to read it.
    WebSearch { query: String },
    /// Run Python in the workspace, offline, and get what it prints. Only the standard library is sure.
    /// json.load(open(COLLECTED)) gives the pages seen: [{url, title, rows: [[cell]], text: [str]}].
    // OpenAI reserves the name `python`.
    RunPython { code: String },
    /// List the files in the workspace.
    ListFiles {},
    /// Read a workspace file (text, CSV, Excel, PDF), a part at a time.
    ReadFile {
        path: String,
        #[serde(default)]
        offset: Option<u32>,
    },
    /// Save a file in the workspace. For .xlsx, give CSV text.
    WriteFile { path: String, text: String },
    /// In a text file, replace the one occurrence of old with new.
    EditFile { path: String, old: String, new: String },
    /// Ask the person, and wait. Only for what they alone know or can do, such as a login.
    AskUser { question: String },
    /// End the task. It is refused if a part of it is not proved.
    Finish(Finish),
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The result, in the language of the task.
    pub answer: String,
    /// One flat record per result, each value copied as its row on the page shows it.
    #[serde(default)]
    pub data: Vec<Record>,
    /// In place of data: a query whose rows are the result.
    #[serde(default)]
    pub sql: Option<String>,
    /// Fields of data that a query or Python worked out.
    #[serde(default)]
    pub computed: Vec<String>,
    /// True if the task cannot be done. Say why in the answer.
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
    #[serde(default)]
    #[schemars(schema_with = "flat_checks")]
    pub checks: Vec<Record>,
    /// Why your earlier checks were wrong. With it, these replace all of them.
    #[serde(default)]
    pub reason: Option<String>,
    /// A site note whose check template to use.
    #[serde(default)]
    pub note: Option<String>,
    /// The template's values.
    #[serde(default)]
    pub inputs: Vec<Input>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Input {
    pub name: String,
    pub value: String,
}

/// All kinds of check in one object, since not every provider takes a union.
pub fn flat_checks(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let text = |description: &str| json!({"type": "string", "description": description});
    let texts = |description: &str| json!({"type": "array", "items": {"type": "string"}, "description": description});
    schemars::json_schema!({"type": "array", "items": {"type": "object", "required": ["kind"], "properties": {
        "kind": {"type": "string", "enum": ["field", "url", "text", "absent", "rows", "output", "file"]},
        "name": text("field: the control's name as observed, or else its role"),
        "equals": text("field: its value; true or false for a checkbox"),
        "contains": texts("url, text: what the address or the page's text (not its fields) holds. absent: what the page must not show. rows: what one row holds. file: what it holds"),
        "path": text("file: its path"),
        "at_least": {"type": "integer", "description": "rows: how many"},
        "or_text": text("rows: what the page says if there are no results"),
        "fields": texts("output: the fields of each record in finish's data"),
    }}})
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
