//! Whether the site said no: by a status, or in a body.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};
use waymark_protocol::{Carrier, Dispatch, Fact};
use waymark_text::{excerpt, regex};

use super::facts::Objection;
use super::words::Words;

const LONGEST_REASON: usize = 200;
/// A gateway that gave up knows nothing of what the server behind it did.
const NO_ANSWER: [u16; 3] = [502, 504, 524];
/// Where an answer wraps its outcome, as GraphQL does under `data` and the operation's name.
const DEEPEST: usize = 3;

pub(super) fn was_cut_off(dispatch: &Dispatch) -> bool {
    dispatch.status.is_some_and(|status| NO_ANSWER.contains(&status))
}

pub(super) fn objection(dispatch: &Dispatch) -> Option<Fact> {
    let said = dispatch.answer.as_deref().filter(|_| dispatch.carrier != Carrier::Storage).and_then(in_body);
    match (dispatch.status.filter(|status| *status >= 400), said) {
        _ if was_cut_off(dispatch) => None,
        (_, Some(words)) => Some(Objection::Answered { words: excerpt(&words, LONGEST_REASON) }.into()),
        (Some(status), None) => Some(Objection::Status { status }.into()),
        (None, None) => None,
    }
}

fn in_body(body: &str) -> Option<String> {
    /// Only the start of a long body is kept, which is then no JSON.
    static BEGUN: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"^\[?\s*\{[^{\[]*"(?:errors?"\s*:\s*(?:"[^"]|\[\s*[^\]\s]|\{\s*")|(?:ok|success)"\s*:\s*false)"#)
    });
    // Socket libraries number their messages.
    let body = body.trim();
    let json = body.trim_start_matches(|sign: char| sign.is_ascii_digit());
    match serde_json::from_str(json) {
        Ok(value) => in_value(&value, 0),
        Err(_) if json.starts_with(['{', '[']) => BEGUN.is_match(json).then(|| body.to_owned()),
        Err(_) => {
            (body.len() <= LONGEST_REASON && !body.contains('<') && Words::Failure.are_in(body)).then(|| body.into())
        }
    }
}

fn in_value(value: &Value, depth: usize) -> Option<String> {
    match value {
        Value::Array(all) if depth == 0 => all.iter().find_map(|it| in_value(it, depth)),
        Value::Object(fields) if says_no(fields, depth == 0) => {
            Some(reason(value).unwrap_or_else(|| value.to_string()))
        }
        Value::Object(fields) if depth < DEEPEST => {
            let wraps = |name: &str| ["data", "result", "payload", "response"].contains(&name) || fields.len() == 1;
            let inner = fields.iter().filter(|(name, inner)| wraps(name) && inner.is_object());
            inner.filter_map(|(_, inner)| in_value(inner, depth + 1)).next()
        }
        _ => None,
    }
}

/// A `status` or a `code` further in, or beside an `id`, is the saved record's own.
fn says_no(fields: &Map<String, Value>, is_outermost: bool) -> bool {
    let has_message = fields.keys().any(|name| is_message(name));
    let is_envelope = is_outermost && (has_message || !fields.contains_key("id"));
    fields.iter().any(|(name, value)| match (name.to_lowercase().replace('_', "").as_str(), value) {
        ("ok" | "success" | "succeeded" | "saved", Value::Bool(false)) => true,
        ("error" | "errors" | "usererrors" | "errcode" | "errno" | "errorcode", _) => is_something(value),
        ("status" | "result" | "type", Value::String(word)) if is_envelope => {
            ["error", "fail", "failed", "failure"].contains(&word.to_lowercase().as_str())
        }
        ("status" | "result", Value::Bool(false)) => is_envelope && has_message,
        ("code" | "status", Value::Number(code)) if is_envelope && has_message => match code.as_i64() {
            Some(0 | 200..300) => false,
            Some(..0 | 400..600) => true,
            _ => fields
                .iter()
                .any(|(name, it)| is_message(name) && it.as_str().is_some_and(|it| Words::Failure.are_in(it))),
        },
        _ => false,
    })
}

fn is_message(name: &str) -> bool {
    ["message", "msg", "errmsg", "detail", "reason"].contains(&name.to_lowercase().as_str())
}

fn is_something(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is) => *is,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !["", "0", "ok", "none", "success"].contains(&text.to_lowercase().as_str()),
        Value::Array(all) => !all.is_empty(),
        Value::Object(fields) => fields.get("code").is_none_or(is_something) && fields.values().any(is_something),
    }
}

/// The words in it that are meant for a person.
fn reason(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Array(all) => {
            Some(all.iter().filter_map(reason).collect::<Vec<_>>().join(": ")).filter(|it| !it.is_empty())
        }
        Value::Object(fields) => {
            let named =
                |fits: fn(&str) -> bool| fields.iter().filter(|(name, _)| fits(name)).find_map(|(_, it)| reason(it));
            named(is_message).or_else(|| named(|name| name.to_lowercase().contains("error")))
        }
        _ => None,
    }
}
