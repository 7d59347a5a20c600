//! The tool by which another agent hands Waymark a whole task. Waymark's own model never gets it.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use waymark_proof::checks::checks_from_model;
use waymark_protocol::registry::{Tool, tools_of};
use waymark_protocol::{Fact, Limits, Record, RunId, Task};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum TaskTool {
    /// Have Waymark's agent do a whole task in a browser of its own. The outcome is `verified` only if code
    /// holds evidence for all that the task asks, or found your checks true.
    RunTask {
        /// What to do, in plain words.
        task: String,
        /// The id of an earlier run that this follows up. With an empty task, that run goes on where it stopped.
        follows: Option<String>,
        /// The page to start on.
        url: Option<String>,
        /// What must be true when the task is done.
        #[serde(default)]
        #[schemars(schema_with = "flat_checks")]
        checks: Vec<Record>,
        /// The most model calls to make.
        max_steps: Option<u32>,
        /// The most seconds to take.
        timeout: Option<u32>,
    },
}

/// All kinds of check in one object, since not every provider takes a union.
fn flat_checks(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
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

static TOOL: LazyLock<Tool> = LazyLock::new(|| tools_of::<TaskTool>().remove(0));

/// `run_task`, as an MCP client is told of it.
pub fn task_tool() -> &'static Tool {
    &TOOL
}

/// Reads a call to [`task_tool`], with the run that it follows. The error tells the caller what to correct.
pub fn read_task_call(arguments: &Value) -> Result<(Task, Option<RunId>), Fact> {
    let TaskTool::RunTask { task, follows, url, checks, max_steps, timeout } = TOOL.read(arguments)?;
    let usual = Limits::default();
    let limits = Limits {
        max_steps: max_steps.unwrap_or(usual.max_steps),
        timeout_seconds: timeout.unwrap_or(usual.timeout_seconds),
        ..usual
    };
    let task = Task { text: task, url, checks: checks_from_model(&checks)?, limits, ..Task::default() };
    Ok((task, follows.filter(|id| !id.is_empty())))
}
