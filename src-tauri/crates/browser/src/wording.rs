//! Small helpers for the text that replies are made of.

use unicode_normalization::UnicodeNormalization;

pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Page text in quotes, on one line, so that it cannot pass for part of the reply.
pub(crate) fn quote(text: &str, most: usize) -> String {
    serde_json::Value::from(shorten(text, most)).to_string()
}

/// The form in which texts are compared: without case, character width or spaces.
pub(crate) fn fold(text: &str) -> String {
    text.nfkc().filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// As many of the items as fit in about `room` characters, and a count of the rest.
pub(crate) fn some_of(items: &[impl AsRef<str>], room: usize) -> String {
    let mut listed = Vec::new();
    let mut used = 0;
    for item in items {
        if used >= room {
            break;
        }
        let quoted = quote(item.as_ref(), 80);
        used += quoted.chars().count();
        listed.push(quoted);
    }
    match items.len() - listed.len() {
        0 => listed.join(", "),
        rest => format!("{} and {rest} more", listed.join(", ")),
    }
}
