//! Whether the site said no: by a status, or in a body.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};
use waymark_protocol::{Carrier, Dispatch, Fact};
use waymark_text::{Meaning, excerpt, regex};

use super::facts::Objection;

const LONGEST_REASON: usize = 200;
/// A gateway that gave up knows nothing of what the server behind it did.
const NO_ANSWER: [u16; 3] = [502, 504, 524];
/// Where an answer wraps its outcome, as GraphQL does under `data` and the operation's name.
const DEEPEST: usize = 3;
/// A socket's word for no.
const NACK: &str = "nack";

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
            let is_no = body.eq_ignore_ascii_case(NACK) || Meaning::Failure.is_in(body);
            (body.len() <= LONGEST_REASON && !body.contains('<') && is_no).then(|| body.into())
        }
    }
}

fn in_value(value: &Value, depth: usize) -> Option<String> {
    match value {
        // A socket's event, with its name first.
        Value::Array(all) if depth == 0 && all.first().is_some_and(is_a_no) => reason(value),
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
        ("ok" | "success" | "succeeded" | "saved" | "ack", Value::Bool(false)) => true,
        ("ok" | "success", _) if is_envelope => ["0", "false"].contains(&word_of(value).as_str()),
        ("type" | "event" | "op" | "status", _) if word_of(value) == NACK => true,
        ("error" | "errors" | "usererrors" | "errcode" | "errno" | "errorcode", _) => is_something(value),
        ("status" | "result" | "type" | "event" | "code", _) if is_envelope && is_a_no(value) => true,
        ("status" | "result", Value::Bool(false)) => is_envelope && has_message,
        ("code" | "status", _) if is_envelope && has_message => match word_of(value).parse::<i64>().ok() {
            Some(0 | 200..300) => false,
            Some(..0 | 400..600) => true,
            Some(4000..6000 | 40000..60000) if !fields.contains_key("id") => true,
            None => false,
            _ => fields
                .iter()
                .any(|(name, it)| is_message(name) && it.as_str().is_some_and(|it| Meaning::Failure.is_in(it))),
        },
        _ => false,
    })
}

/// A text, a number or a truth value, however the site spells it.
fn word_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_lowercase)
}

fn is_a_no(value: &Value) -> bool {
    ["error", "fail", "failed", "failure", NACK].contains(&word_of(value).as_str())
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
