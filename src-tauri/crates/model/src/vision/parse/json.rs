//! Calls written as JSON, alone or in a `<tool_call>` block, with the usual slips mended.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Deserializer, Map, Value};
use waymark_text::regex;

use super::call::Call;

/// `"x": 139, 675`
static NAMELESS_Y: LazyLock<Regex> = LazyLock::new(|| regex(r#"("x"\s*:\s*-?[\d.]+\s*,)\s*(-?[\d.]+)"#));
/// A brace in prose has no key after it.
static OPENING: LazyLock<Regex> = LazyLock::new(|| regex(r#"\{\s*""#));

/// The words before the first object, and its call.
pub fn find(text: &str) -> Option<(&str, Call)> {
    let (before, rest) = text.split_at(OPENING.find(text)?.start());
    let mut fields = object(rest).or_else(|| mended(rest))?;
    for wrapper in ["arguments", "parameters", "params"] {
        match fields.remove(wrapper) {
            Some(Value::Object(inner)) => fields.extend(inner),
            Some(Value::String(inner)) => fields.extend(object(&inner)?),
            _ => {}
        }
    }
    Some((before, Call(fields)))
}

fn object(text: &str) -> Option<Map<String, Value>> {
    Deserializer::from_str(text).into_iter().next()?.ok()
}

fn mended(text: &str) -> Option<Map<String, Value>> {
    let end = ["</tool_call>", "```"].iter().filter_map(|closer| text.find(closer)).min().unwrap_or(text.len());
    // What follows a whole object is not read, so spare braces do no harm.
    object(&format!("{}}}}}}}", NAMELESS_Y.replace(&text[..end], r#"${1}"y":${2}"#)))
}
