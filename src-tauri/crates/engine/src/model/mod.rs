//! Language models behind one narrow seam: messages and tools in, a reply and its usage out.

mod chat;
mod discovery;
mod endpoint;
mod fault;
mod presets;

use futures::future::BoxFuture;
use waymark_protocol::{ModelSettings, Problem, ToolCall, Usage};

pub use self::discovery::{detect_local_servers, test_connection};
pub use self::endpoint::parse_base_url;
pub use self::fault::Fault;
pub use self::presets::{presets, usual_local_servers};
use crate::tools::Tool;

/// One wire format. An adapter makes one attempt; the caller decides about trying again.
pub trait Provider: Send + Sync {
    fn complete<'a>(&'a self, request: &'a Request, on_text: OnText<'a>) -> BoxFuture<'a, Result<Completion, Fault>>;
}

/// Receives the model's words as they arrive.
pub type OnText<'a> = &'a (dyn Fn(&str) + Send + Sync);

pub fn connect(settings: &ModelSettings, key: Option<String>) -> Result<Box<dyn Provider>, Problem> {
    let endpoint = endpoint::Endpoint::new(&settings.base_url, key)?;
    Ok(Box::new(chat::ChatCompletions { endpoint, model: settings.model.trim().into() }))
}

pub struct Request {
    pub system: String,
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
}

#[derive(Clone, Debug)]
pub enum Message {
    User { text: String },
    Assistant(Completion),
    ToolResult { call_id: String, text: String },
}

/// A model's reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    /// What the adapter must send back with this reply in later requests. Only it looks inside.
    pub replay: serde_json::Map<String, serde_json::Value>,
}
