//! What a scripted model can answer, and its form on the wire.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

/// A message is streamed unless it is made [`whole`](Reply::whole).
#[derive(Clone, Debug)]
pub struct Reply(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Message { text: String, calls: Vec<(String, String)>, whole: bool },
    Raw { status: u16, content_type: &'static str, body: String },
    Never,
}

impl Reply {
    pub fn text(text: &str) -> Self {
        Self(Kind::Message { text: text.into(), calls: Vec::new(), whole: false })
    }

    /// `arguments` is JSON, or any text for a broken call.
    pub fn call(name: &str, arguments: impl ToString) -> Self {
        Self::text("").and(name, arguments)
    }

    pub fn finish(answer: &str) -> Self {
        Self::call("finish", json!({"answer": answer}))
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::raw(status, "application/json", &json!({"error": {"message": message}}).to_string())
    }

    pub fn raw(status: u16, content_type: &'static str, body: &str) -> Self {
        Self(Kind::Raw { status, content_type, body: body.into() })
    }

    /// Keeps the caller waiting for ever.
    pub fn never() -> Self {
        Self(Kind::Never)
    }

    /// Adds a call to a message.
    pub fn and(mut self, name: &str, arguments: impl ToString) -> Self {
        let Kind::Message { calls, .. } = &mut self.0 else { panic!("only a message has calls") };
        calls.push((name.into(), arguments.to_string()));
        self
    }

    /// Sends a message as one JSON object.
    pub fn whole(mut self) -> Self {
        let Kind::Message { whole, .. } = &mut self.0 else { panic!("only a message is streamed") };
        *whole = true;
        self
    }

    pub(super) async fn into_response(self, number: usize) -> Response {
        match self.0 {
            Kind::Message { text, calls, whole } => {
                let call = |(index, (name, arguments))| {
                    let function = json!({"name": name, "arguments": arguments});
                    json!({"index": index, "id": format!("call_{number}_{index}"), "type": "function", "function": function})
                };
                let calls: Vec<_> = calls.into_iter().enumerate().map(call).collect();
                if whole { whole_message(&text, &calls) } else { streamed_message(&text, &calls) }
            }
            Kind::Raw { status, content_type, body } => {
                (StatusCode::from_u16(status).unwrap(), [("content-type", content_type)], body).into_response()
            }
            Kind::Never => std::future::pending().await,
        }
    }
}

fn whole_message(text: &str, calls: &[Value]) -> Response {
    let message = json!({"role": "assistant", "content": text, "tool_calls": calls});
    Json(json!({"choices": [{"message": message, "finish_reason": finish_reason(calls)}], "usage": usage()}))
        .into_response()
}

fn streamed_message(text: &str, calls: &[Value]) -> Response {
    let mut deltas: Vec<_> = pieces(text).into_iter().map(|piece| json!({"content": piece})).collect();
    for call in calls {
        let mut opening = call.clone();
        let arguments = opening["function"]["arguments"].take();
        let fragment = |piece| json!({"index": call["index"], "function": {"arguments": piece}});
        let fragments = pieces(arguments.as_str().unwrap()).into_iter().map(fragment);
        deltas.extend([opening].into_iter().chain(fragments).map(|part| json!({"tool_calls": [part]})));
    }
    let closing = [
        json!({"choices": [{"delta": {}, "finish_reason": finish_reason(calls)}]}),
        json!({"choices": [], "usage": usage()}),
    ];
    let chunks = deltas.into_iter().map(|delta| json!({"choices": [{"delta": delta}]})).chain(closing);
    let events: String = chunks.map(|chunk| format!("data: {chunk}\n\n")).collect();
    ([("content-type", "text/event-stream")], format!(": keep-alive\n\n{events}data: [DONE]\n\n")).into_response()
}

fn pieces(text: &str) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(5).map(String::from_iter).collect()
}

fn finish_reason(calls: &[Value]) -> &str {
    if calls.is_empty() { "stop" } else { "tool_calls" }
}

fn usage() -> Value {
    json!({"prompt_tokens": 100, "completion_tokens": 10})
}
