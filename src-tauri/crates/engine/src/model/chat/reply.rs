//! Putting a reply together from its chunks. A whole reply is a stream of one.

use serde_json::{Value, json};
use waymark_protocol::{ToolCall, Usage};

use crate::model::{Completion, OnText};

#[derive(Default)]
pub struct Assembly {
    completion: Completion,
    calls: Vec<PartialCall>,
    /// DeepSeek and DashScope want reasoning back under the name they sent it by.
    replays_reasoning: bool,
    complete: bool,
}

#[derive(Default)]
struct PartialCall {
    index: Option<u64>,
    id: String,
    name: String,
    arguments: String,
}

impl Assembly {
    pub fn add(&mut self, chunk: &Value, on_text: OnText) {
        if chunk["usage"].is_object() {
            self.completion.usage = usage(&chunk["usage"]);
        }
        let choice = &chunk["choices"][0];
        self.complete |= choice["finish_reason"].is_string();
        let whole = !choice["delta"].is_object();
        let part = &choice[if whole { "message" } else { "delta" }];

        self.replays_reasoning |= part["reasoning_content"].is_string();
        let reasoning = part["reasoning_content"].as_str().or(part["reasoning"].as_str()).unwrap_or_default();
        let text = content(&part["content"]);
        [reasoning, &text].into_iter().filter(|words| !words.is_empty()).for_each(on_text);
        self.completion.reasoning.push_str(reasoning);
        self.completion.text.push_str(&text);

        for fragment in part["tool_calls"].as_array().into_iter().flatten() {
            self.add_call(fragment, whole);
        }
    }

    /// Whether the server said why the reply ended.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    pub fn finish(mut self) -> Completion {
        if self.replays_reasoning {
            self.completion.replay.insert("reasoning_content".into(), self.completion.reasoning.clone().into());
        }
        Completion { calls: self.calls.into_iter().map(PartialCall::finish).collect(), ..self.completion }
    }

    /// Fragments are joined by index. Some servers omit it or always send 0; there a new id, or with
    /// neither a new name, starts the next call.
    fn add_call(&mut self, fragment: &Value, whole: bool) {
        let index = fragment["index"].as_u64();
        let id = fragment["id"].as_str().unwrap_or_default();
        let name = fragment["function"]["name"].as_str().unwrap_or_default();
        let continues = |call: &PartialCall| match (index, id) {
            (None, "") => name.is_empty(),
            (_, "") => call.index == index,
            _ => call.index == index && (call.id == id || call.id.is_empty() || name.is_empty()),
        };
        let position = self.calls.iter().rposition(continues).filter(|_| !whole).unwrap_or_else(|| {
            self.calls.push(PartialCall { index, ..Default::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[position];
        if call.id.is_empty() {
            call.id = id.into();
        }
        if call.name != name {
            call.name.push_str(name);
        }
        match &fragment["function"]["arguments"] {
            Value::Null => {}
            Value::String(text) => call.arguments.push_str(text),
            parsed => call.arguments = parsed.to_string(),
        }
    }
}

impl PartialCall {
    fn finish(self) -> ToolCall {
        let arguments = match self.arguments.trim() {
            "" | "null" => json!({}),
            text => serde_json::from_str(text).ok().filter(Value::is_object).unwrap_or_else(|| text.into()),
        };
        let id = if self.id.is_empty() { format!("call_{:08x}", fastrand::u32(..)) } else { self.id };
        ToolCall { id, name: self.name.trim().into(), arguments }
    }
}

fn content(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

fn usage(usage: &Value) -> Usage {
    let count = |pointer| usage.pointer(pointer).and_then(Value::as_u64).unwrap_or(0);
    Usage {
        input_tokens: count("/prompt_tokens"),
        output_tokens: count("/completion_tokens"),
        cached_tokens: count("/prompt_tokens_details/cached_tokens"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls(fragments: &[Value]) -> Value {
        let mut assembly = Assembly::default();
        for fragment in fragments {
            assembly.add(&json!({"choices": [{"delta": {"tool_calls": [fragment]}}]}), &|_| {});
        }
        assembly.finish().calls.into_iter().map(|call| json!([call.name, call.arguments])).collect()
    }

    #[test]
    fn interleaved_fragments_are_joined_by_index() {
        let fragments = [
            json!({"index": 0, "id": "a", "function": {"name": "click", "arguments": "{\"id\""}}),
            json!({"index": 1, "id": "b", "function": {"name": "back", "arguments": ""}}),
            json!({"index": 0, "id": "", "function": {"arguments": ": 3}"}}),
        ];
        assert_eq!(calls(&fragments), json!([["click", {"id": 3}], ["back", {}]]));
    }

    #[test]
    fn calls_stay_apart_without_a_useful_index() {
        for (index, ids) in [(json!(null), ["", ""]), (json!(null), ["a", "b"]), (json!(0), ["a", "b"])] {
            let click =
                |id, n| json!({"index": index, "id": id, "function": {"name": "click", "arguments": {"id": n}}});
            assert_eq!(
                calls(&[click(ids[0], 1), click(ids[1], 2)]),
                json!([["click", {"id": 1}], ["click", {"id": 2}]])
            );
        }
    }

    #[test]
    fn broken_arguments_are_kept_as_text() {
        let fragment = json!({"index": 0, "function": {"name": "click", "arguments": "{\"id\":"}});
        assert_eq!(calls(&[fragment]), json!([["click", "{\"id\":"]]));
    }
}
