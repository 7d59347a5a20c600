//! `type` and `select`.

mod choosing;
mod editors;
mod typing;

use serde_json::json;

use crate::stage::Stage;

/// Calls `type` or `select` on the element of that name, and checks the reply's first line.
async fn fill(stage: &mut Stage, tool: &str, name: &str, text: &str, expected: &str) {
    let argument = if tool == "type" { "text" } else { "option" };
    let said = stage.act(tool, json!({ "id": stage.element(name).id, argument: text })).await;
    assert!(said.contains(expected), "{expected:?} is not in {said:?}\n{}", stage.seen.text);
}
