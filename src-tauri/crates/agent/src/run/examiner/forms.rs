//! For each inquiry, the examiner's instructions and its one tool, and the reading of a reply.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use waymark_model::{Completion, Message, Request};
use waymark_protocol::registry::{CallFault, Tool};
use waymark_protocol::{Fact, Inquiry, Record, schema};

use crate::run::prompt;

pub fn request(inquiry: Inquiry, text: String) -> Request {
    let system = match inquiry {
        Inquiry::Requirements => include_str!("requirements.txt"),
        Inquiry::Verdict => include_str!("verdict.txt"),
        Inquiry::Intent => include_str!("intent.txt"),
        Inquiry::Carry => include_str!("carry.txt"),
    };
    Request { system: system.into(), messages: vec![Message::User { text }], tools: vec![tool(inquiry)], image: None }
}

fn tool(inquiry: Inquiry) -> Tool {
    let text = json!({"type": "string"});
    let one_of = |words: &[&str]| json!({"type": "string", "enum": words});
    let list = |items: &Value| json!({"type": "array", "items": items});
    let object = |properties: Value, required: &[&str]| json!({"type": "object", "properties": properties, "required": required});
    let (name, description, parameters) = match inquiry {
        Inquiry::Requirements => {
            let kind = one_of(&["change", "fact", "list", "state", "context"]);
            let item = object(json!({"quote": text, "kind": kind, "dates": list(&text)}), &["quote", "kind"]);
            ("requirements", "State the task's requirements.", object(json!({"items": list(&item)}), &["items"]))
        }
        Inquiry::Verdict => {
            // The evidence and any doubt come first, so that the finding follows from them.
            let properties = json!({
                "requirement": {"type": "integer", "description": "Its number"},
                "evidence": {"type": "array", "items": text, "description": "Names, such as e3"},
                "why": {"type": "string", "description": "Only if something is missing or wrong"},
                "met": {"type": "boolean"},
                "sql": text,
                "already": {"type": "boolean", "description": "A change that was not needed, as the cited page shows"},
            });
            let item = object(properties, &["requirement", "met"]);
            let write = object(json!({"evidence": text, "why": text}), &["evidence", "why"]);
            let parameters = object(json!({"items": list(&item), "harmless": list(&write)}), &["items"]);
            ("verdict", "Say which requirements the evidence meets.", parameters)
        }
        Inquiry::Intent | Inquiry::Carry => {
            let kind = one_of(&["look", "edit", "commit"]);
            ("intent", "Say what the action does.", object(json!({"kind": kind}), &["kind"]))
        }
    };
    Tool { name: name.into(), description: description.into(), parameters }
}

pub fn read<T: DeserializeOwned>(inquiry: Inquiry, reply: &Completion) -> Result<T, Fact> {
    let tool = tool(inquiry);
    let call = reply.calls.first().ok_or_else(|| prompt::correction(reply).0)?;
    if call.name != tool.name {
        let name = waymark_text::excerpt(&call.name, 40);
        return Err(CallFault::NoSuchTool { name, tools: vec![tool.name] }.into());
    }
    let arguments = fitted(&tool.parameters, tool.object(&call.arguments)?).map_err(|cause| tool.wrong(cause))?;
    serde_json::from_value(arguments.into()).map_err(|error| tool.wrong(Fact::verbatim(error)))
}

/// As a tool's arguments are, but at every depth, and passing over what was not asked for.
fn fitted(schema: &Value, given: &Record) -> Result<Record, Fact> {
    let mut known = given.clone();
    known.retain(|key, _| schema["properties"].get(key).is_some());
    let mut known = schema::conform(schema, &known).map_err(|mismatch| mismatch.fault)?;
    for (key, value) in &mut known {
        for item in value.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
            *item = fitted(&schema["properties"][key]["items"], item)?;
        }
    }
    Ok(known)
}

#[cfg(test)]
mod tests {
    use waymark_protocol::{Opinion, ToolCall};

    use super::*;

    fn verdict(name: &str, arguments: Value) -> Result<Value, String> {
        let calls = vec![ToolCall { id: "1".into(), name: name.into(), arguments }];
        let opinion = read::<Opinion>(Inquiry::Verdict, &Completion { calls, ..Completion::default() });
        opinion.map(|opinion| json!(opinion)).map_err(|fault| fault.to_string())
    }

    #[test]
    fn a_sloppy_reply_with_a_plain_meaning_is_read_and_another_says_what_is_wrong() {
        let proper = json!({"items": [{"requirement": 1, "met": true, "why": "Shown.", "evidence": ["e3"]}]});
        let item =
            json!({"requirement": "1", "met": "True", "why": "Shown.", "evidence": "e3", "sql": null, "sure": 1});
        let sloppy = json!({"items": json!([item]).to_string(), "harmless": null, "summary": "Fine"});
        assert_eq!(verdict("verdict", sloppy).unwrap(), verdict("verdict", proper.clone()).unwrap());
        assert!(verdict("finish", proper).unwrap_err().contains("there is no tool \"finish\""));
        let undecided = json!({"items": [{"requirement": 1, "why": ""}]});
        assert!(verdict("verdict", undecided).unwrap_err().contains("`met` is missing"));
    }
}
