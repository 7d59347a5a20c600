//! A run that asks the person, and a result that shows where it came from.

use serde_json::json;
use waymark_tests::{Home, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;

const PAGE: &str = r#"<meta charset="utf-8"><title>Kettles</title>
<table><tr><td>Steel kettle</td><td>$40</td></tr><tr><td>Glass kettle</td><td>$55</td></tr></table>"#;

#[tokio::test]
async fn a_question_is_answered_and_the_record_links_to_its_source() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("ask_user", json!({"question": "Steel or glass?"})),
        _ => Reply::call("finish", json!({"answer": "$55", "data": [{"name": "Glass kettle", "price": "$55"}]})),
    });
    let (home, pages) = (Home::default(), Pages::serve(&[("/", PAGE)]));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.fill("base_url", &model.base_url()).await;
    window.fill("model", ScriptedModel::NAME).await;
    window.click("[type=submit]", "Save").await;
    window.find("[role=status]", "Saved").await;
    window.go_to("New task").await;
    window.fill("task", "Find the price of a kettle").await;
    window.fill("url", &pages.url("/")).await;
    window.click("[type=submit]", "Run").await;

    window.find(".question", "Steel or glass?").await;
    window.find(".run-header", "Clock paused").await;
    window.fill("answer", "The see-through one").await;
    window.picture("question").await;
    window.click(".question [type=submit]", "Send").await;
    assert_eq!(window.outcome().await, "Unverified");
    assert!(model.request(2).messages().iter().any(|message| message.to_string().contains("The see-through one")));

    window.click(".data-source button", "Step").await;
    window.find(".source .notice", "Glass kettle").await;
    window.find(".overlay-source", "").await;
    window.picture("source").await;
    window.click(".step", "Steel or glass?").await;
    window.find(".facts", "The see-through one").await;
}
