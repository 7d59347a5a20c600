//! Anthropic's Messages format.

mod reply;
mod request;

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use super::wire::{Assembly, Headers, Quirk, Wire};
use super::{Message, Request};

/// The key in `replay` for the fingerprint of the request that a reply answered.
const PREFIX: &str = "prefix";

pub const WIRE: Wire = Wire {
    path: "messages",
    body: request::body,
    headers,
    remedies: &[
        ("bound to a different conversation", Quirk::BoundReasoning),
        ("bound to a different conversation", Quirk::NoReasoning),
        ("adaptive", Quirk::NoRemarks),
        ("display", Quirk::NoRemarks),
        ("beta", Quirk::NoRemarks),
        ("thinking", Quirk::NoReasoning),
        ("thinking", Quirk::NoRemarks),
        ("cache_control", Quirk::NoCacheMarks),
        ("max_tokens", Quirk::OutputCap(8192)),
        ("max_tokens", Quirk::OutputCap(4096)),
    ],
    assembly,
};

fn headers(quirks: &[Quirk]) -> Headers {
    if quirks.contains(&Quirk::NoRemarks) { &[] } else { &[("anthropic-beta", "thinking-display-updates-2026-08-18")] }
}

fn assembly(request: &Request, quirks: &[Quirk]) -> Box<dyn Assembly> {
    let mut prefix = Fingerprint::of_preamble(request);
    request.messages.iter().for_each(|message| prefix.add(message));
    Box::new(reply::Reply::new(prefix.value(), !quirks.contains(&Quirk::NoRemarks)))
}

/// Tells whether a conversation is, up to some message, still the one that the model saw.
struct Fingerprint(DefaultHasher);

impl Fingerprint {
    fn of_preamble(request: &Request) -> Self {
        let mut hasher = DefaultHasher::new();
        request.system.hash(&mut hasher);
        request.tools.iter().for_each(|tool| (&tool.name, &tool.description).hash(&mut hasher));
        Self(hasher)
    }

    fn add(&mut self, message: &Message) {
        format!("{message:?}").hash(&mut self.0);
    }

    fn value(&self) -> Value {
        self.0.finish().into()
    }
}
