//! What stays in the model's requests, and contexts that are small.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;
use waymark_tests::{Home, Pages, Reply, ScriptedModel, Server};

use crate::shop::{Shop, click, ended, events};

/// Each sheet fills a request with Chinese, which costs the most tokens.
const SHEETS: &str = "<meta charset=utf-8><button onclick='draw()'>Next</button><p id=o></p><ul id=u></ul><script>let n = 0; \
    function draw() { o.textContent = `Sheet ${++n}`; u.innerHTML = Array.from({length: 60}, (_, i) => \
    `<li>订单 ${n}-${i}：${'一把水壶和两只茶杯，'.repeat(6)}`).join('') } draw()</script>";

#[test]
fn notes_stay_in_every_later_request_of_a_large_or_a_small_context() {
    for tokens in ["200000", "8000"] {
        let model = ScriptedModel::start(|request| match request.number {
            1 => Reply::call("note", json!({"text": "The depot code is QX-7731"})),
            2 => Reply::call("note", json!({"text": "much ".repeat(10_000)})),
            ..22 => click(request, "Next"),
            _ => Reply::finish("Seen."),
        });
        let shop = Shop::of(&[("/", SHEETS)], model);
        let result = ended(&shop.run(&["--context-tokens", tokens, "--approve", "never"]), "verified", None);
        let too_long = &events(&shop.home, &result, "acted")[2]["report"];
        assert!(too_long["summary"].as_str().unwrap().contains("your notes have room for"), "{too_long}");
        for request in &shop.model.requests()[1..] {
            assert_eq!(request.body.to_string().matches("QX-7731").count(), 1, "request {}", request.number);
            assert!(request.last().matches("订单").count() >= 12, "{}", request.last());
        }
    }
}

#[test]
fn what_a_tool_returned_stays_for_four_requests() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("find", json!({"text": "订单 1-59"})),
        ..7 => click(request, "Next"),
        _ => Reply::finish("Seen."),
    });
    let shop = Shop::of(&[("/", SHEETS)], model);
    ended(&shop.run(&[]), "verified", None);
    let requests = shop.model.requests();
    let showing = requests[1..].iter().filter(|request| request.body.to_string().contains("1-59：一把水壶"));
    assert_eq!(showing.map(|request| request.number).collect::<Vec<_>>(), [2, 3, 4, 5]);
}

#[test]
fn a_note_beside_a_dead_action_does_not_hide_a_loop() {
    let model = ScriptedModel::start(|request| {
        Reply::call("note", json!({"text": format!("Try {}", request.number)}))
            .and("click", json!({"id": request.id("Idle")}))
    });
    ended(&Shop::of(&[("/", "<button>Idle</button>")], model).run(&[]), "failed", Some("loop"));
}

#[test]
fn a_context_too_small_for_a_page_ends_the_run_before_any_call() {
    let shop = Shop::replying([Reply::finish("Done.")]);
    let result = ended(&shop.run(&["--context-tokens", "4096"]), "failed", Some("model"));
    assert_eq!((&result["problem"]["code"], shop.model.requests().len()), (&json!("context_too_small"), 0));
    assert!(result["problem"]["message"].as_str().unwrap().contains("OLLAMA_CONTEXT_LENGTH"));
}

/// Ollama tells the size only once a request has loaded the model, and cuts that request without a word.
fn ollama() -> Server {
    let loaded = Arc::new(AtomicBool::new(false));
    let is_loaded = loaded.clone();
    let complete = async move || {
        loaded.store(true, Ordering::SeqCst);
        let call = json!({"id": "c", "function": {"name": "click", "arguments": r#"{"id": 1}"#}});
        Json(json!({"choices": [{"message": {"tool_calls": [call]}, "finish_reason": "tool_calls"}]}))
    };
    let running = async move || {
        let model = is_loaded.load(Ordering::SeqCst).then(|| json!({"name": "m:latest", "context_length": 4096}));
        Json(json!({"models": Vec::from_iter(model)}))
    };
    Server::start(Router::new().route("/v1/chat/completions", post(complete)).route("/api/ps", get(running)))
}

#[test]
fn a_reply_to_a_request_that_ollama_has_cut_is_not_acted_on() {
    let (home, pages, server) = (Home::default(), Pages::serve(&[("/", "<button>Go</button>")]), ollama());
    // With checks there is no examiner, whose request could load the model first.
    let checks = home.file("checks.toml", "[[check]]\nkind = 'text'\ncontains = 'Gone'");
    let run = ["run", "Go", "--headless", "--json", "--url", &pages.url("/"), "--checks", &checks];
    let result = ended(
        &home.waymark(&[&run[..], &["--base-url", &server.url("/v1"), "--model", "m"]].concat()),
        "failed",
        Some("model"),
    );
    assert_eq!((&result["problem"]["code"], &result["steps"]), (&json!("context_too_small"), &json!(1)));
    assert_eq!(events(&home, &result, "acted").len(), 1, "only the start page is opened");

    let unloaded = ollama();
    let found = home.waymark(&["doctor", "--json", "--base-url", &unloaded.url("/v1"), "--model", "m"]).json();
    assert_eq!(found[1]["problem"]["code"], "context_too_small");
}
