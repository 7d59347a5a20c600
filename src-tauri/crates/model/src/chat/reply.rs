//! Putting a reply together from its chunks.

use serde_json::{Map, Value};

use super::CALL_EXTRAS;
use crate::wire::{Assembly, append, content, count, items, read_call, text, usage};
use crate::{Completion, Defect, Fault, OnText};

#[derive(Default)]
pub struct Reply {
    completion: Completion,
    calls: Vec<PartialCall>,
    /// OpenRouter's `reasoning_details`.
    details: Vec<Value>,
    refusal: String,
    filtered: bool,
    begun: bool,
    ended: bool,
}

#[derive(Default)]
struct PartialCall {
    index: Option<u64>,
    id: String,
    name: String,
    arguments: Value,
    /// Gemini's thought signature is in here.
    extra: Option<Value>,
}

impl Assembly for Reply {
    fn add(&mut self, chunk: &Value, on_text: OnText) {
        if chunk["usage"].is_object() {
            let mut usage = usage(&chunk["usage"], "prompt_tokens", "completion_tokens");
            usage.cached_tokens = usage.cached_tokens.max(count(&chunk["usage"]["prompt_cache_hit_tokens"]));
            self.completion.usage = usage;
        }
        let choice = &chunk["choices"][0];
        let reason = text(&choice["finish_reason"]);
        self.ended |= !reason.is_empty();
        self.filtered |= reason.starts_with("content_filter");
        if reason == "length" {
            self.completion.defect = Some(Defect::CutOff);
        }
        let whole = !choice["delta"].is_object();
        let part = &choice[if whole { "message" } else { "delta" }];
        self.begun |= part.is_object();

        self.add_reasoning(part, whole, on_text);
        self.refusal.push_str(text(&part["refusal"]));
        let words = content(&part["content"]);
        if !words.is_empty() {
            on_text(&words);
        }
        self.completion.text.push_str(&words);
        items(&part["tool_calls"]).for_each(|fragment| self.add_call(fragment, whole));
    }

    fn has_begun(&self) -> bool {
        self.begun
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn finish(self: Box<Self>) -> Result<Completion, Fault> {
        if !self.refusal.is_empty() {
            return Err(Fault::refusal(&self.refusal));
        } else if self.filtered {
            return Err(Fault::filtered_reply());
        }
        let Self { mut completion, calls, details, .. } = *self;
        let mut extras = Map::new();
        for PartialCall { id, name, arguments, extra, .. } in calls {
            let call = read_call(&id, &name, &arguments);
            extras.extend(extra.map(|extra| (call.id.clone(), extra)));
            completion.calls.push(call);
        }
        if !extras.is_empty() {
            completion.replay.insert(CALL_EXTRAS.into(), extras.into());
        }
        if !details.is_empty() {
            completion.replay.remove("reasoning");
            completion.replay.insert("reasoning_details".into(), details.into());
        }
        Ok(completion)
    }
}

impl Reply {
    /// Reasoning goes back under the name that it came by.
    fn add_reasoning(&mut self, part: &Value, whole: bool, on_text: OnText) {
        let fields = ["reasoning_content", "reasoning"];
        for field in fields.into_iter().filter(|field| part[field].is_string()) {
            append(self.completion.replay.entry(field).or_insert(Value::Null), text(&part[field]));
        }
        if let Some(piece) = fields.iter().map(|field| text(&part[field])).find(|piece| !piece.is_empty()) {
            on_text(piece);
            self.completion.reasoning.push_str(piece);
        }
        if part["extra_content"].is_object() {
            self.completion.replay.insert("extra_content".into(), part["extra_content"].clone());
        }
        items(&part["reasoning_details"]).for_each(|detail| self.add_detail(detail, whole));
    }

    /// A streamed detail comes in pieces, and its signature holds only for the whole.
    fn add_detail(&mut self, detail: &Value, whole: bool) {
        let Some(fields) = detail.as_object() else { return };
        let continues = |last: &&mut Value| {
            let same = last["type"] == detail["type"] && last["index"] == detail["index"];
            !whole && same && detail["data"].is_null() && text(&last["signature"]).is_empty()
        };
        let Some(last) = self.details.last_mut().filter(continues) else {
            return self.details.push(detail.clone());
        };
        for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
            match key.as_str() {
                "text" | "summary" => append(&mut last[key], text(value)),
                _ => last[key] = value.clone(),
            }
        }
    }

    /// Fragments are joined by index. Some servers omit it or always send 0; there a new id, or with
    /// neither a new name, starts the next call.
    fn add_call(&mut self, fragment: &Value, whole: bool) {
        let index = fragment["index"].as_u64();
        let (id, name) = (text(&fragment["id"]), text(&fragment["function"]["name"]));
        let continues = |call: &PartialCall| match (index, id) {
            (None, "") => name.is_empty(),
            (None, _) if call.id == id => true,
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
        if fragment["extra_content"].is_object() {
            call.extra = Some(fragment["extra_content"].clone());
        }
        match &fragment["function"]["arguments"] {
            Value::Null => {}
            Value::String(piece) if piece.is_empty() => {}
            Value::String(piece) => append(&mut call.arguments, piece),
            parsed => call.arguments = parsed.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn calls(fragments: &[Value]) -> Value {
        let mut assembly = Box::<Reply>::default();
        for fragment in fragments {
            assembly.add(&json!({"choices": [{"delta": {"tool_calls": [fragment]}}]}), &|_| {});
        }
        assembly.finish().unwrap().calls.into_iter().map(|call| json!([call.name, call.arguments])).collect()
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
