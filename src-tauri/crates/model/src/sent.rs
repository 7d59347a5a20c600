//! Reads the stored body of a request, in any of the three wire formats, back into turns.

use serde_json::Value;
use waymark_protocol::{SentConversation, SentPart, SentRequest, SentRole, SentTool, SentTurn};

use crate::wire::{items, text};

pub fn read_sent(body: &[u8]) -> SentRequest {
    let conversation = serde_json::from_slice(body).ok().and_then(|body| conversation(&body));
    SentRequest { body: String::from_utf8_lossy(body).into_owned(), conversation }
}

fn conversation(body: &Value) -> Option<SentConversation> {
    let messages = either(body, "messages", "input").as_array()?;
    let opening = SentTurn { role: SentRole::System, parts: parts(either(body, "system", "instructions")) };
    let turns = [opening].into_iter().chain(messages.iter().flat_map(turns));
    Some(SentConversation {
        model: text(&body["model"]).into(),
        turns: turns.filter(|turn| !turn.parts.is_empty()).collect(),
        tools: items(&body["tools"]).map(tool).collect(),
    })
}

fn turns(item: &Value) -> Vec<SentTurn> {
    let (role, own) = match (text(&item["type"]), text(&item["role"])) {
        ("function_call_output", _) => (SentRole::Tool, parts(&item["output"])),
        ("function_call", _) => (SentRole::Assistant, vec![call(item)]),
        ("reasoning", _) => {
            (SentRole::Assistant, items(&item["summary"]).filter_map(|it| reasoning(&it["text"])).collect())
        }
        (_, "assistant") => {
            let thought = reasoning(either(item, "reasoning_content", "reasoning"));
            let calls = items(&item["tool_calls"]).map(|it| call(&it["function"]));
            (SentRole::Assistant, thought.into_iter().chain(parts(&item["content"])).chain(calls).collect())
        }
        (_, "user") => (SentRole::User, parts(&item["content"])),
        (_, "tool") => (SentRole::Tool, parts(&item["content"])),
        _ => (SentRole::System, parts(&item["content"])),
    };
    // Anthropic's format carries the results of tools inside the user's turn.
    let results = items(&item["content"]).filter(|block| block["type"] == "tool_result");
    let results = results.map(|block| SentTurn { role: SentRole::Tool, parts: parts(&block["content"]) });
    results.chain([SentTurn { role, parts: own }]).collect()
}

fn parts(content: &Value) -> Vec<SentPart> {
    let blocks = items(content).filter_map(|block| match text(&block["type"]) {
        "thinking" => reasoning(&block["thinking"]),
        "tool_use" => Some(SentPart::Call { text: format!("{} {}", text(&block["name"]), block["input"]) }),
        "image" => image(&block["source"]["data"]),
        "image_url" => image(&block["image_url"]["url"]),
        "input_image" => image(&block["image_url"]),
        _ => words(&block["text"]).map(|text| SentPart::Text { text }),
    });
    words(content).map(|text| SentPart::Text { text }).into_iter().chain(blocks).collect()
}

fn reasoning(value: &Value) -> Option<SentPart> {
    words(value).map(|text| SentPart::Reasoning { text })
}

fn call(function: &Value) -> SentPart {
    SentPart::Call { text: format!("{} {}", text(&function["name"]), text(&function["arguments"])) }
}

/// From base64, bare or in a `data:` address.
fn image(data: &Value) -> Option<SentPart> {
    Some(SentPart::Image { bytes: data.as_str()?.rsplit(',').next()?.len() * 3 / 4 })
}

fn tool(tool: &Value) -> SentTool {
    let tool = tool.get("function").unwrap_or(tool);
    let properties = either(tool, "parameters", "input_schema")["properties"].as_object();
    SentTool {
        name: text(&tool["name"]).into(),
        description: text(&tool["description"]).into(),
        parameters: properties.into_iter().flat_map(|all| all.keys().cloned()).collect(),
    }
}

fn either<'a>(object: &'a Value, key: &str, other: &str) -> &'a Value {
    object.get(key).unwrap_or(&object[other])
}

fn words(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(Into::into)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_three_formats_read_alike() {
        let data = "A".repeat(4000);
        let url = format!("data:image/jpeg;base64,{data}");
        let (schema, arguments) = (json!({"properties": {"id": {}}}), r#"{"id":3}"#);
        let page = json!({"type": "text", "text": "page"});
        let chat = json!({
            "model": "m",
            "messages": [
                {"role": "system", "content": "Browse."},
                {"role": "assistant", "content": "", "tool_calls": [{"function": {"name": "click", "arguments": arguments}}]},
                {"role": "tool", "content": "changed"},
                {"role": "user", "content": [page, {"type": "image_url", "image_url": {"url": url}}]},
            ],
            "tools": [{"function": {"name": "click", "description": "Clicks.", "parameters": schema}}],
        });
        let responses = json!({
            "model": "m",
            "instructions": "Browse.",
            "input": [
                {"type": "reasoning", "summary": [], "encrypted_content": "opaque"},
                {"type": "function_call", "name": "click", "arguments": arguments},
                {"type": "function_call_output", "output": "changed"},
                {"role": "user", "content": [{"type": "input_text", "text": "page"}, {"type": "input_image", "image_url": url}]},
            ],
            "tools": [{"name": "click", "description": "Clicks.", "parameters": schema}],
        });
        let anthropic = json!({
            "model": "m",
            "system": [{"type": "text", "text": "Browse."}],
            "messages": [
                {"role": "assistant", "content": [{"type": "tool_use", "name": "click", "input": {"id": 3}}]},
                {"role": "user", "content": [
                    {"type": "tool_result", "content": "changed"}, page, {"type": "image", "source": {"data": data}},
                ]},
            ],
            "tools": [{"name": "click", "description": "Clicks.", "input_schema": schema}],
        });
        let expected = json!({
            "model": "m",
            "turns": [
                {"role": "system", "parts": [{"kind": "text", "text": "Browse."}]},
                {"role": "assistant", "parts": [{"kind": "call", "text": r#"click {"id":3}"#}]},
                {"role": "tool", "parts": [{"kind": "text", "text": "changed"}]},
                {"role": "user", "parts": [{"kind": "text", "text": "page"}, {"kind": "image", "bytes": 3000}]},
            ],
            "tools": [{"name": "click", "description": "Clicks.", "parameters": ["id"]}],
        });
        for body in [chat, responses, anthropic] {
            assert_eq!(json!(read_sent(body.to_string().as_bytes()).conversation), expected, "{body}");
        }
    }

    #[test]
    fn a_body_of_another_shape_is_only_kept() {
        for body in ["<html>", "null", r#"{"prompt": 1}"#] {
            assert_eq!(read_sent(body.as_bytes()), SentRequest { body: body.into(), conversation: None });
        }
    }
}
