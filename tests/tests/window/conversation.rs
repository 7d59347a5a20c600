//! A task as a conversation: a follow-up, and going on after Waymark was killed.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use axum::Router;
use axum::response::{Html, Redirect};
use axum::routing::get;
use serde_json::json;
use waymark_tests::{Reply, ScriptedModel, Server};

use crate::desktop::Desktop;
use crate::steering::home_with;
use crate::window::{ENTER, Window};

const TASK: &str = "Tell me the price of the glass kettle";
const ANSWER: &str = "The glass one costs $55.";
const FOLLOW_UP: &str = "Add a remark to that one";
const REMARK: &str = "Handle with care";

/// A product with a form for remarks, and how many it was sent.
fn shop() -> (Server, Arc<AtomicUsize>) {
    let remarks = Arc::new(AtomicUsize::new(0));
    let (shown, counted) = (remarks.clone(), remarks.clone());
    let page = async move || {
        Html(format!(
            "<!doctype html><title>Kettles</title><body style='font: 24px sans-serif; margin: 60px'>
            <h1>Glass kettle</h1><p>$55</p>{}
            <form method=post><label>Remark <input name=remark></label> <button>Save</button></form>",
            format!("<p>{REMARK}</p>").repeat(shown.load(SeqCst))
        ))
    };
    let save = async move || {
        counted.fetch_add(1, SeqCst);
        Redirect::to("/")
    };
    (Server::start(Router::new().route("/", get(page).post(save))), remarks)
}

/// It hangs after saving the remark, and when it is asked again it tries to save the same once more.
fn forgetful_model() -> ScriptedModel {
    let step = AtomicUsize::new(0);
    ScriptedModel::start(move |request| {
        if !request.body.to_string().contains(FOLLOW_UP) {
            return Reply::call(
                "finish",
                json!({"answer": ANSWER, "data": [{"name": "Glass kettle", "price": "$55"}]}),
            );
        }
        match step.fetch_add(1, SeqCst) {
            0 => Reply::call("ask_user", json!({"question": "What should it say?"})),
            1 | 4 => Reply::call("type", json!({"id": request.id("input \"Remark\""), "text": REMARK})),
            2 | 5 => Reply::call("click", json!({"id": request.id("Save")})),
            3 => Reply::text("The remark is in.").and("ask_user", json!({"question": "Is that all?"})),
            _ => Reply::finish("The remark is saved."),
        }
    })
}

#[tokio::test]
async fn a_task_is_followed_up_and_goes_on_after_a_kill() {
    let ((site, remarks), model) = (shop(), forgetful_model());
    let home = home_with(&model);
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task(TASK, &site.url("/")).await;
    assert_eq!(window.outcome().await, "Verified");
    window.fill("reply", FOLLOW_UP).await;
    assert!(!window.texts(".reply button").await.contains(&"Continue".into()));
    an_input_method_keeps_its_enter(&window).await;
    window.survey("conversation").await;
    window.click(".data-value", "$55").await;
    window.find(".source mark", "$55").await;
    window.survey("conversation-source").await;
    window.click(".source button", "Back").await;
    assert_eq!(window.value("reply").await, FOLLOW_UP);
    window.press("[name=reply]", ENTER).await;

    window.find(".live-question", "What should it say?").await;
    window.find(".turn:first-child .turn-answer", ANSWER).await;
    assert!(model.requests().last().unwrap().body.to_string().contains(ANSWER));
    window.fill("answer", REMARK).await;
    window.press("[name=answer]", ENTER).await;
    // The examiner's stand-in reads no change in the task, so the save needs approval.
    window.find(".live-approval button:enabled", "Allow").await;
    window.survey("conversation-approval").await;
    window.click(".live-approval button:enabled", "Allow").await;
    window.find(".live-question", "Is that all?").await;
    window.find(".turn-asked .badge", "Approved").await;
    window.find(".turn .receipt", REMARK).await;
    assert_eq!(window.texts(".said").await, [TASK, FOLLOW_UP, REMARK]);
    window.survey("conversation-live").await;
    drop(desktop);

    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.go_to("History").await;
    window.click(".history-row", "").await;
    assert_eq!(window.outcome().await, "Interrupted");
    window.find(".result .receipt", REMARK).await;
    window.survey("conversation-interrupted").await;
    window.click(".reply button", "Continue").await;
    window.find(".result-answer", "The remark is saved.").await;
    assert_eq!(remarks.load(SeqCst), 1);
    assert_eq!(window.texts(".said").await, [TASK, FOLLOW_UP, "Continue"]);
    window.survey("conversation-continued").await;

    window.click(".turn:nth-child(2) button", "Steps").await;
    window.find(".step", "Save").await;

    // A follow-up is not offered as a task of its own.
    assert!(!window.texts("button").await.contains(&"Edit and run".into()));
    window.go_to("New task").await;
    window.find(".launcher-recent", TASK).await;
    assert_eq!(window.texts(".launcher-recent .truncate").await, [TASK]);
}

/// Chromium marks the Enter that ends a composition as composing, and WebKit only by its code.
async fn an_input_method_keeps_its_enter(window: &Window) {
    let script = "return [{ isComposing: true }, { keyCode: 229 }, { shiftKey: true }].map((more) =>
        document.querySelector('[name=reply]').dispatchEvent(
            new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true, ...more })))";
    assert_eq!(window.script(script, json!([])).await, json!([true, true, true]));
}
