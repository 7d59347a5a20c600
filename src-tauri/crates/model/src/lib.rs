//! Language models behind one narrow seam: messages and tools in, a reply and its usage out.

mod anthropic;
mod chat;
mod client;
mod context;
mod defect;
mod discovery;
mod endpoint;
pub mod facts;
mod fault;
mod free_form;
mod patience;
mod presets;
mod reading;
mod responses;
mod sent;
#[cfg(test)]
mod tests;
pub mod vision;
mod wire;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use futures::future::BoxFuture;
use waymark_protocol::registry::Tool;
use waymark_protocol::{ModelSettings, Problem, ToolCall, Usage};

pub use self::defect::Defect;
pub use self::discovery::detect_local_servers;
pub use self::endpoint::{Endpoint, client_for, is_loopback, parse_base_url, within_origin};
pub use self::fault::Fault;
pub use self::presets::{presets, usual_local_servers};
pub use self::sent::read_sent;

/// A model at an address. A call is one attempt; the caller decides about trying again later.
pub trait Provider: Send + Sync {
    fn complete<'a>(&'a self, request: &'a Request, on_text: OnText<'a>) -> BoxFuture<'a, Result<Completion, Fault>>;

    /// The context size that the server reports; `None` within two seconds if it does not say.
    fn context_limit(&self) -> BoxFuture<'_, Option<u32>>;

    /// The names of the models that the server lists, of which there is at least one.
    fn models(&self) -> BoxFuture<'_, Result<Vec<String>, Problem>>;
}

/// Receives the model's words as they arrive.
pub type OnText<'a> = &'a (dyn Fn(&str) + Send + Sync);

pub fn connect(settings: &ModelSettings, key: Option<String>) -> Result<Box<dyn Provider>, Problem> {
    Ok(Box::new(client::Client::new(settings, key)?))
}

#[derive(Clone)]
pub struct Request {
    pub system: String,
    pub messages: Vec<Message>,
    pub tools: Vec<Tool>,
    /// A JPEG that goes with the last message.
    pub image: Option<Vec<u8>>,
}

impl Request {
    fn image_base64(&self) -> Option<String> {
        self.image.as_ref().map(|jpeg| BASE64_STANDARD.encode(jpeg))
    }

    fn image_url(&self) -> Option<String> {
        self.image_base64().map(|data| format!("data:image/jpeg;base64,{data}"))
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    User { text: String },
    Assistant(Completion),
    ToolResult { call_id: String, text: String, refused: bool },
}

/// A model's reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    /// With a defect `calls` is empty, so nothing of the reply runs.
    pub defect: Option<Defect>,
    /// What the adapter must send back with this reply in later requests. Only it looks inside.
    pub replay: serde_json::Map<String, serde_json::Value>,
    /// The body of the request that it answers. Whoever logs it takes it out.
    pub request: Option<serde_json::Value>,
}
