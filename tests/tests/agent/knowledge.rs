//! `waymark knowledge search`. The bundled notes expire, so these tests bring their own.

use std::fs;
use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use waymark_tests::{Finished, Home, Running, Server, dead_url};

const REFUNDS: &str = "+++\nsite = 'shop.test'\nkeywords = ['refund']\nsource = 'Help pages'\nchecked = 2026-05-01\n+++\n\
    # 退款\n退款在账户页。";

fn home() -> Home {
    let home = Home::default();
    fs::create_dir(home.path().join("notes")).unwrap();
    home.file("notes/refunds.md", REFUNDS);
    home
}

fn search_with_embeddings(home: &Home, url: &str, query: &str) -> Finished {
    let mut command = home.command("waymark");
    command
        .env("WAYMARK_EMBEDDINGS_URL", url)
        .env("WAYMARK_EMBEDDINGS_MODEL", "tiny")
        .env("WAYMARK_API_KEY", "sk-chat");
    Running::start(command.args(["knowledge", "search", query, "--json"])).wait()
}

#[test]
fn passages_are_printed_and_what_is_left_out_is_reported() {
    let home = home();
    home.file("notes/old.md", REFUNDS.replace("checked = 2026", "expires = 2020"));
    home.file("notes/broken.md", "+++\nsite = ");
    let found = home.waymark(&["knowledge", "search", "get a refund", "--url", "www.shop.test/orders", "--json"]);
    let passage = json!({"note": "refunds", "title": "退款", "site": "shop.test", "text": "退款在账户页。",
        "source": "Help pages", "checked": "2026-05-01", "confirmed": true, "own": true, "needs_vision": false});
    assert_eq!((found.code, found.json()), (Some(0), json!([passage])));
    assert!(found.stderr.contains("old expired on 2020-05-01") && found.stderr.contains("broken.md"), "{found:?}");

    let elsewhere = home.waymark(&["knowledge", "search", "get a refund", "--url", "https://other.test", "--json"]);
    assert_eq!((elsewhere.code, elsewhere.json()), (Some(0), json!([])));
    assert!(home.waymark(&["knowledge", "search", "refund"]).stdout.contains("Source: Help pages"));
}

#[test]
fn a_bad_query_or_address_is_refused() {
    for (arguments, cause) in [([" ", "--url", "shop.test"], "empty"), (["refund", "--url", "a b"], "not an address")] {
        let refused = home().waymark(&[&["knowledge", "search"], &arguments[..]].concat());
        assert!(refused.code == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn embeddings_find_a_note_by_meaning_and_embed_it_once() {
    let requests = Arc::new(Mutex::new(Vec::new()));
    let seen = requests.clone();
    let embed = async move |headers: HeaderMap, Json(request): Json<Value>| {
        seen.lock().unwrap().push((request["model"].clone(), headers.contains_key("authorization")));
        let vector = |text: &Value| match ["refund", "money back"].iter().any(|word| text.to_string().contains(word)) {
            true => json!({"embedding": [3.0, 1.0]}),
            false => json!({"embedding": [1.0, 3.0]}),
        };
        Json(json!({"data": request["input"].as_array().unwrap().iter().map(vector).collect::<Vec<_>>()}))
    };
    let server = Server::start(Router::new().route("/v1/embeddings", post(embed)));
    let home = home();
    assert_eq!(home.waymark(&["knowledge", "search", "I want my money back", "--json"]).json(), json!([]));
    for _ in 0..2 {
        requests.lock().unwrap().clear();
        let found = search_with_embeddings(&home, &server.url("/v1"), "I want my money back").json();
        assert_eq!((&found[0]["note"], &found[1]), (&json!("refunds"), &Value::Null));
    }
    // The second time only the query is sent, and never the chat model's key.
    assert_eq!(*requests.lock().unwrap(), [(json!("tiny"), false)]);
}

#[test]
fn a_failing_embeddings_endpoint_is_only_a_warning() {
    let server = Server::start(Router::new().route("/embeddings", post(async || "<html>")));
    for url in [dead_url(), server.url(""), "no address".into()] {
        let found = search_with_embeddings(&home(), &url, "get a refund");
        assert_eq!((found.code, &found.json()[0]["note"]), (Some(0), &json!("refunds")));
        assert!(found.stderr.starts_with("warning: The embeddings endpoint"), "{found:?}");
    }
}
