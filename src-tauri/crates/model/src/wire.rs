//! What a wire format must provide, and the pieces that all formats share.

use serde_json::{Value, json};
use waymark_protocol::{ToolCall, Usage};

use super::{Completion, Fault, OnText, Request};

pub struct Wire {
    /// The method's path below the base URL.
    pub path: &'static str,
    /// All of a request's body but the model's name.
    pub body: fn(&Request, &[Quirk]) -> Value,
    pub headers: fn(&[Quirk]) -> Headers,
    /// Words of a rejection, in lower case, and the change that answers each, the mildest first.
    pub remedies: &'static [(&'static str, Quirk)],
    pub assembly: fn(&Request, &[Quirk]) -> Box<dyn Assembly>,
}

pub type Headers = &'static [(&'static str, &'static str)];

/// Puts a reply together from its events. A whole reply is a stream of one.
pub trait Assembly: Send {
    fn add(&mut self, event: &Value, on_text: OnText);

    /// Whether any event was of this format.
    fn has_begun(&self) -> bool;

    /// Whether the server said why the reply ended.
    fn has_ended(&self) -> bool;

    /// Fails where the model declined, or a filter stopped it.
    fn finish(self: Box<Self>) -> Result<Completion, Fault>;
}

/// A departure from the usual request. It is learned from a rejection and not from the host's name,
/// which a gateway hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    NoStream,
    NoStreamOptions,
    /// Reasoning is not sent back.
    NoReasoning,
    /// Reasoning is sent back only while all that came before it is as the model saw it.
    BoundReasoning,
    /// Every assistant message needs `reasoning_content`, if only an empty one.
    AlwaysReasoning,
    /// Tools work only with reasoning turned off.
    NoEffort,
    /// Every turn of calls needs a thought signature, if only the stand-in.
    AlwaysSigned,
    /// A user message may follow only the model's.
    Alternating,
    NoInclude,
    NoCacheMarks,
    /// Remarks between calls are not asked for.
    NoRemarks,
    /// Objects with fields of any name are asked for as JSON text. This one is learned from a reply.
    ObjectsAsText,
    OutputCap(u32),
}

/// Providers reject a message with nothing in it.
const NO_REPLY: &str = "(no reply)";

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

/// The text of a message's content, which may come in parts.
pub fn content(content: &Value) -> String {
    content.as_str().into_iter().chain(items(content).map(|part| text(&part["text"]))).collect()
}

/// OpenAI's formats differ only in what they call the two counts.
pub fn usage(usage: &Value, input: &str, output: &str) -> Usage {
    let cached_tokens = count(&usage[format!("{input}_details")]["cached_tokens"]);
    Usage { input_tokens: count(&usage[input]), output_tokens: count(&usage[output]), cached_tokens }
}

/// Adds a streamed piece to a text field.
pub fn append(field: &mut Value, piece: &str) {
    match field {
        Value::String(text) => text.push_str(piece),
        _ => *field = piece.into(),
    }
}

/// Arguments that are no JSON object are kept as text, for the error that tells the model so.
pub fn read_call(id: &str, name: &str, arguments: &Value) -> ToolCall {
    let arguments = match arguments.as_str().map(str::trim) {
        Some("" | "null") => json!({}),
        Some(text) => serde_json::from_str(text).ok().filter(Value::is_object).unwrap_or_else(|| text.into()),
        None if arguments.is_null() => json!({}),
        None => arguments.clone(),
    };
    let id = if id.is_empty() { format!("call_{:08x}", fastrand::u32(..)) } else { id.into() };
    ToolCall { id, name: name.trim().into(), arguments }
}

/// A call's name and arguments as they can be sent back. Servers parse earlier calls again, and one
/// broken call would fail every later request.
pub fn sendable(call: &ToolCall) -> (&str, Value) {
    let name = if call.name.is_empty() { "unnamed" } else { &call.name };
    (name, if call.arguments.is_object() { call.arguments.clone() } else { json!({}) })
}

impl Completion {
    /// Keeps the reply's blocks as they came, for the formats that want them back so.
    pub(super) fn keep_blocks(&mut self, blocks: Vec<Value>) {
        self.replay.insert("blocks".into(), blocks.into());
        self.replay.insert("calls".into(), json!(self.calls));
    }

    /// The kept blocks, unless the reply was unusable or its calls have been edited since.
    pub(super) fn kept_blocks(&self) -> Option<&Vec<Value>> {
        let usable = self.defect.is_none()
            && !self.is_blank()
            && self.calls.iter().all(|call| call.arguments.is_object())
            && self.replay.get("calls") == Some(&json!(self.calls));
        self.replay.get("blocks")?.as_array().filter(|_| usable)
    }

    /// The words to send back.
    pub(super) fn sendable_text(&self) -> &str {
        if self.is_blank() { NO_REPLY } else { &self.text }
    }

    fn is_blank(&self) -> bool {
        self.calls.is_empty() && self.text.trim().is_empty()
    }
}

/// Takes the text of the last message, to be sent again beside an image. Only a user's message can hold one, so a
/// tool's result stays behind with its first line, in `result_key`.
pub fn take_last_text(messages: &mut Vec<Value>, result_key: &str) -> Value {
    if let Some(mut message) = messages.pop_if(|last| last["role"] == "user") {
        return message["content"].take();
    }
    let Some(result) = messages.last_mut().map(|last| &mut last[result_key]) else { return "".into() };
    let first_line = Value::from(text(result).lines().find(|line| !line.is_empty()).unwrap_or_default());
    std::mem::replace(result, first_line)
}
