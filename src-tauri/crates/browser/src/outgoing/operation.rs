//! The name of what a request asks for, where one address serves many.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use waymark_text::shorten;

static GRAPHQL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?:^|\})\s*(query|mutation|subscription)\b\s*(\w*)[^{]*\{\s*(\w+)|\A\s*\{\s*(\w+)\s*[({]")
        .expect("a valid pattern")
});

/// A batch's names are joined by commas.
pub(super) fn operation(body: &str) -> Option<String> {
    let calls = match serde_json::from_str(body).ok()? {
        Value::Array(calls) => calls,
        call => vec![call],
    };
    let mut names: Vec<_> = calls.iter().filter_map(|call| graphql(call).or_else(|| remote_call(call))).collect();
    names.dedup();
    (!names.is_empty()).then(|| shorten(&names.join(", "), 1_000))
}

fn graphql(call: &Value) -> Option<String> {
    let chosen = call["operationName"].as_str();
    let defined = GRAPHQL.captures_iter(call["query"].as_str().unwrap_or_default()).filter_map(|found| {
        let name = found.iter().skip(2).flatten().map(|it| it.as_str()).find(|name| !name.is_empty())?;
        Some((found.get(1).map_or("query", |kind| kind.as_str()), name))
    });
    let defined: Vec<_> = defined.collect();
    match defined.iter().find(|(_, name)| Some(*name) == chosen).or(defined.first()) {
        Some((kind, name)) => Some(format!("{kind} {name}")),
        // The server keeps the query, and only its name is sent.
        None => chosen.map(str::to_owned),
    }
}

/// A `method` with no parameters beside it is a form's field, such as a way to pay.
fn remote_call(call: &Value) -> Option<String> {
    let method = call["method"].as_str().filter(|_| call.get("params").or(call.get("jsonrpc")).is_some())?;
    Some(call["params"]["method"].as_str().filter(|_| method == "call").unwrap_or(method).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operation_is_named_only_where_the_body_is_a_call() {
        for (body, name) in [
            (r#"{"id":1,"method":"model.party.write","params":[]}"#, Some("model.party.write")),
            (r#"{"jsonrpc":"2.0","method":"call","params":{"method":"web_save"}}"#, Some("web_save")),
            (r#"[{"jsonrpc":"2.0","method":"read"},{"jsonrpc":"2.0","method":"save"}]"#, Some("read, save")),
            (r#"{"query":"mutation Rename($n: String) { rename(n: $n) }"}"#, Some("mutation Rename")),
            (r#"{"query":"mutation{addTask(t:1){id}}"}"#, Some("mutation addTask")),
            (r#"{"query":"{ tasks { id } }"}"#, Some("query tasks")),
            (r#"{"query":"query A { a } mutation B { b }","operationName":"B"}"#, Some("mutation B")),
            (r#"{"operationName":"Kept","extensions":{}}"#, Some("Kept")),
            (r#"{"query":"mutation testing"}"#, None),
            (r#"{"method":"card","amount":5}"#, None),
            ("method=save&params=1", None),
        ] {
            assert_eq!(operation(body).as_deref(), name, "{body}");
        }
    }
}
