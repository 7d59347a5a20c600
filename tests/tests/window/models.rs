//! Choosing a model, and waiting for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use waymark_tests::{Home, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;

#[tokio::test]
async fn a_listed_model_that_passed_its_test_is_kept_and_waited_for() {
    let is_back = Arc::new(AtomicBool::new(false));
    let seen = is_back.clone();
    let model = ScriptedModel::start(move |request| match request.number == 1 || seen.load(Ordering::SeqCst) {
        true => Reply::finish("Done."),
        false => Reply::error(503, "overloaded"),
    });
    let (home, pages) = (Home::default(), Pages::serve(&[("/", "<h1>Kettles</h1>")]));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.click("fieldset button", "DeepSeek").await;
    window.find(".settings-guide a", "platform.deepseek.com").await;
    window.survey("settings-guide").await;
    window.fill("base_url", &model.base_url()).await;
    window.fill("key", "sk-window").await;
    window.click("button", "List models").await;
    window.click(".listed-models button", ScriptedModel::NAME).await;
    window.click("button", "Test connection").await;
    window.find(".notice", "Connected and saved").await;
    window.picture("model-listed").await;

    window.start_task("Look at the kettles", &pages.url("/")).await;
    window.find(".live-attention .notice", "The model is busy. Waymark tries again in").await;
    window.picture("model-awaited").await;
    is_back.store(true, Ordering::SeqCst);
    assert_eq!(window.outcome().await, "Verified");
    assert!(!window.texts(".live-attention .notice").await.concat().contains("busy"));
    assert_eq!(model.request(2).authorization.as_deref(), Some("Bearer sk-window"));

    window.go_to("Settings").await;
    window.go_to("Usage").await;
    window.find(".usage-months", ScriptedModel::NAME).await;
    window.click(".usage-prices button", "Set a price").await;
    window.fill("price_input", "1000").await;
    window.fill("price_output", "2000").await;
    window.survey("settings-price").await;
    window.click("dialog button", "Save").await;
    window.find(".usage-months", "$0.").await;
    window.survey("settings-usage").await;
}
