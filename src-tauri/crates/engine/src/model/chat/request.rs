//! The body of a request. It sets no sampling, output cap or tool choice: each of those is an error
//! with some current model.

use serde_json::{Value, json};
use waymark_protocol::ToolCall;

use crate::model::{Completion, Message, Request};
use crate::tools::Tool;

pub fn body(model: &str, request: &Request) -> Value {
    let system = json!({"role": "system", "content": request.system});
    let messages: Vec<_> = [system].into_iter().chain(request.messages.iter().map(message)).collect();
    let mut body = json!({
        "messages": messages,
        "tools": request.tools.iter().map(tool).collect::<Value>(),
        "stream": true,
        "stream_options": {"include_usage": true},
    });
    if !model.is_empty() {
        body["model"] = model.into();
    }
    body
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    json!({"type": "function", "function": {"name": name, "description": description, "parameters": parameters}})
}

fn message(message: &Message) -> Value {
    match message {
        Message::User { text } => json!({"role": "user", "content": text}),
        Message::Assistant(completion) => assistant(completion),
        Message::ToolResult { call_id, text } => json!({"role": "tool", "tool_call_id": call_id, "content": text}),
    }
}

fn assistant(completion: &Completion) -> Value {
    let mut message = json!({"role": "assistant", "content": completion.text});
    if !completion.calls.is_empty() {
        message["tool_calls"] = completion.calls.iter().map(call).collect();
    } else if completion.text.trim().is_empty() {
        // Providers reject a message with nothing in it.
        message["content"] = "(no reply)".into();
    }
    for (key, value) in &completion.replay {
        message[key] = value.clone();
    }
    message
}

fn call(call: &ToolCall) -> Value {
    // Servers parse earlier calls again, and one broken call would fail every later request.
    let arguments = if call.arguments.is_object() { call.arguments.to_string() } else { "{}".into() };
    let name = if call.name.is_empty() { "unnamed" } else { &call.name };
    json!({"id": call.id, "type": "function", "function": {"name": name, "arguments": arguments}})
}
