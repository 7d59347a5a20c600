//! Whole runs with a flaky model, in the other wire formats, and through a proxy.

use std::sync::{Arc, Mutex};

use axum::http::Uri;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use waymark_tests::{Home, Pages, Reply, Running, ScriptedModel, Server};

use crate::shop::{Shop, ended, events, finish_with, search};

#[test]
fn a_flaky_model_gets_there_and_nothing_unfinished_runs() {
    let give_up = json!({"name": "finish", "arguments": json!({"answer": "No.", "gave_up": true}).to_string()});
    let shop = Shop::with(ScriptedModel::start(move |request| {
        let stream = |reason: Value| {
            let delta = json!({"tool_calls": [{"index": 0, "id": "c", "function": give_up}]});
            let chunk = json!({"choices": [{"delta": delta, "finish_reason": reason}]});
            Reply::raw(200, "text/event-stream", &format!("data: {chunk}\n\n"))
        };
        match request.number {
            1 => Reply::error(503, "overloaded"),
            2 => stream(Value::Null),
            3 => stream("length".into()),
            4 => Reply::text(&format!("<think><tool_call>{give_up}</tool_call></think>")),
            5 => search(request),
            6 => Reply::raw(200, "text/html", "<html>Gateway</html>"),
            7 => Reply::text(&give_up.to_string()),
            _ => finish_with("T101", 1280),
        }
    }));
    let result = ended(&shop.run_checked(), "verified", None);
    assert_eq!(result["steps"], 6);
    let thoughts = events(&shop.home, &result, "thought");
    let calls: Vec<_> = thoughts.iter().map(|thought| thought["calls"].as_array().unwrap().len()).collect();
    assert_eq!(calls, [0, 0, 2, 0, 0, 1]);
}

/// Runs a task whose model opens a page and then finishes, and gives the model's last request. The
/// model's host does not exist, so it is reached only if the proxy variable is obeyed.
fn run_through_proxy(api: &str, path: &str, reply: fn(&str, Value) -> Value) -> Value {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", "<h1>Teas found</h1>")]));
    let (requests, url) = (Arc::<Mutex<Vec<(Uri, Value)>>>::default(), pages.url("/"));
    let seen = requests.clone();
    let answer = move |uri: Uri, Json(body): Json<Value>| {
        let mut seen = seen.lock().unwrap();
        seen.push((uri, body));
        std::future::ready(Json(match seen.len() {
            1 => reply("navigate", json!({"url": url})),
            _ => reply("finish", json!({"answer": "Found."})),
        }))
    };
    let proxy = Server::start(Router::new().route(path, post(answer)));
    let checks = home.file("checks.toml", "[[check]]\nkind = 'text'\ncontains = 'Teas found'");
    let mut command = home.command("waymark");
    command.args(["run", "Find tea", "--headless", "--json", "--checks", &checks]);
    command.args(["--base-url", "http://model.invalid/v1", "--model", "m", "--api", api]);
    command.envs([("HTTP_PROXY", proxy.url("")), ("http_proxy", proxy.url(""))]);
    ended(&Running::start(&mut command).wait(), "verified", None);
    let (uri, body) = requests.lock().unwrap().pop().unwrap();
    assert_eq!(uri.host(), Some("model.invalid"));
    body
}

#[test]
fn a_run_speaks_anthropic_messages() {
    let request = run_through_proxy("anthropic", "/v1/messages", |name, input| {
        let thinking = json!({"type": "thinking", "thinking": "", "signature": "sig"});
        json!({"content": [thinking, {"type": "tool_use", "id": name, "name": name, "input": input}], "stop_reason": "tool_use"})
    });
    assert_eq!(request["messages"][1]["content"][0]["signature"], "sig");
    assert_eq!(request["messages"][2]["content"][0]["tool_use_id"], "navigate");
    assert!(request["messages"][2].to_string().contains("Teas found"));
}

#[test]
fn a_run_speaks_openai_responses() {
    let request = run_through_proxy("responses", "/v1/responses", |name, arguments| {
        let call = json!({"type": "function_call", "call_id": name, "name": name, "arguments": arguments.to_string()});
        json!({"status": "completed", "output": [{"type": "reasoning", "encrypted_content": "opaque"}, call]})
    });
    let input = request["input"].as_array().unwrap();
    assert!(input.iter().any(|item| item["encrypted_content"] == "opaque"));
    assert!(input.iter().any(|item| item["type"] == "function_call_output" && item["call_id"] == "navigate"));
    assert!(input.last().unwrap().to_string().contains("Teas found"));
}
