//! OpenAI's Responses format, without which its newer models cannot both reason and call tools.

mod reply;
mod request;

use super::wire::{Quirk, Wire};

pub const WIRE: Wire = Wire {
    path: "responses",
    body: request::body,
    headers: |_| &[],
    remedies: &[
        (r#""param":"stream""#, Quirk::NoStream),
        (r#""param":"include"#, Quirk::NoInclude),
        ("encrypted content is not supported", Quirk::NoInclude),
        ("encrypted", Quirk::NoReasoning),
        ("reasoning", Quirk::NoReasoning),
        ("item with id", Quirk::NoReasoning),
    ],
    assembly: |_, _| Box::<reply::Reply>::default(),
};
