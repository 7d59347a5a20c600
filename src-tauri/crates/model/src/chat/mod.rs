//! OpenAI's Chat Completions format, which most providers and local servers speak.

mod reply;
mod request;

use super::wire::{Quirk, Wire};

/// The key in `replay` under which each call's `extra_content` is kept, by the call's id.
const CALL_EXTRAS: &str = "call_extras";

pub const WIRE: Wire = Wire {
    path: "chat/completions",
    body: request::body,
    headers: |_| &[],
    remedies: &[
        ("stream_options", Quirk::NoStreamOptions),
        (r#""param":"stream""#, Quirk::NoStream),
        ("tools with stream", Quirk::NoStream),
        ("streaming is not supported", Quirk::NoStream),
        ("reasoning_effort", Quirk::NoEffort),
        ("must be passed back", Quirk::AlwaysReasoning),
        ("reasoning_content is missing", Quirk::AlwaysReasoning),
        ("missing `reasoning_content`", Quirk::AlwaysReasoning),
        ("thought_signature", Quirk::AlwaysSigned),
        ("reasoning", Quirk::NoReasoning),
        ("bound to a different conversation", Quirk::NoReasoning),
        ("must alternate", Quirk::Alternating),
        ("successive user", Quirk::Alternating),
        ("after role 'tool'", Quirk::Alternating),
    ],
    assembly: |_, _| Box::<reply::Reply>::default(),
};
