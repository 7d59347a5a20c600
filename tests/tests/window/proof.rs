//! What a run proved and what it changed: in the window, the history, the report and the terminal.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::response::{Html, Redirect};
use axum::routing::get;
use axum::{Form, Router};
use serde_json::json;
use waymark_tests::{ModelRequest, Reply, ScriptedModel, Server, StandIn};

use crate::desktop::Desktop;
use crate::steering::home_with;

const CHANGE: &str = "Change Ann's phone to 555-0142";
const QUESTION: &str = "tell me her credit limit";
const DOUBT: &str = "No page shows a <b>credit</b> limit";

/// One customer's form, which keeps the phone that is posted to it.
fn customers() -> Server {
    let phone = Arc::new(Mutex::new(String::from("555-0100")));
    let shown = phone.clone();
    let form = async move || {
        Html(format!(
            "<!doctype html><title>Customers</title><body style='font: 24px sans-serif; margin: 60px'><h1>Ann Lee</h1>
            <form method=post><label>Phone <input name=phone value='{}'></label> <button>Save</button></form>",
            shown.lock().unwrap()
        ))
    };
    let save = async move |Form(mut fields): Form<HashMap<String, String>>| {
        *phone.lock().unwrap() = fields.remove("phone").unwrap();
        Redirect::to("/")
    };
    Server::start(Router::new().route("/", get(form).post(save)))
}

fn saving(then: fn() -> Reply) -> impl Fn(&ModelRequest) -> Reply {
    move |request| match request.number {
        1 => Reply::call("type", json!({"id": request.id("Phone"), "text": "555-0142"})),
        2 => Reply::call("click", json!({"id": request.id("Save")})),
        _ => then(),
    }
}

#[tokio::test]
async fn a_partly_proved_run_shows_its_evidence_its_change_and_what_is_missing() {
    let examiner = StandIn::parts(&[(CHANGE, "change"), (QUESTION, "fact")]).doubting(DOUBT);
    let model = ScriptedModel::start(saving(|| Reply::finish("The phone is changed."))).examiner(examiner);
    let (site, home) = (customers(), home_with(&model));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task(&format!("{CHANGE} and {QUESTION}"), &site.url("/")).await;
    assert_eq!(window.outcome().await, "1 of 2 proved");
    window.find(".result [data-state=unproved]", DOUBT).await;
    window.lists(".receipt[data-state=saved] td", &["555-0100", "555-0142", "555-0142"]).await;
    window.survey("proof-result").await;

    window.show_steps().await;
    window.click("[data-state=proved] .checklist-evidence button", "Change: ").await;
    window.find(".step[aria-selected=true]:has([data-tone=good])", "Save").await;
    let (control, picture) = (window.place(".overlay-source").await, window.place(".source .screenshot").await);
    assert!(picture.contains(control.center()), "the control is at {control:?}, and the picture at {picture:?}");
    window.survey("proof-evidence").await;

    window.click(".step", "Finish").await;
    window.click("[role=tab]", "Model").await;
    window.click(".examination button", "does the evidence prove it").await;
    window.find(".examination .request", model.examined("verdict")[0].last()).await;
    window.survey("proof-examiner").await;

    window.click(".run-header button", "Export").await;
    window.click("[role=menuitem]", "web page").await;
    window.find(".toast .caption", ".html").await;
    let report = std::fs::read_to_string(window.texts(".toast .caption").await.pop().unwrap()).unwrap();
    for part in ["1 of 2 proved", "&#60;b&#62;credit", "<td>Phone</td><td>555-0100</td><td>555-0142</td>"] {
        assert!(report.contains(part), "the report lacks {part:?}");
    }

    window.go_to("History").await;
    window.lists(".history-row .badge", &["1 of 2 proved"]).await;
    window.find(".history-row", &format!("1 change · Not proved: {QUESTION}")).await;

    let runs = home.waymark(&["history", "list", "--json"]).json();
    let shown = home.waymark(&["history", "show", runs[0]["id"].as_str().unwrap()]).stdout;
    let (proved, unproved) = (format!("✓ {CHANGE}"), format!("✗ {QUESTION}"));
    for part in [r#"Phone: "555-0100" → "555-0142""#, &proved, &unproved, DOUBT, "unverified: 1 of 2 proved"] {
        assert!(shown.contains(part), "{part:?} is not in {shown}");
    }
}

#[tokio::test]
async fn a_chosen_examiner_lists_the_task_and_a_stopped_run_shows_its_change() {
    let model = ScriptedModel::start(saving(Reply::never));
    let examiner = ScriptedModel::replying([Reply::call("ping", "{}")]).examiner(StandIn::of("change"));
    let (site, home) = (customers(), home_with(&model));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.click("button", "Use another model").await;
    window.fill("examiner_base_url", &examiner.base_url()).await;
    window.fill("examiner_model", ScriptedModel::NAME).await;
    window.click("form:has([name=examiner_model]) button", "Test connection").await;
    window.find(".notice", "Connected and saved").await;
    window.survey("settings-examiner").await;

    window.start_task(CHANGE, &site.url("/")).await;
    window.find(".turn [data-state=open]", CHANGE).await;
    window.find(".turn .receipt:is([data-state=saved], [data-state=accepted])", "555-0142").await;
    window.survey("proof-live").await;
    window.click(".run-header button", "Stop").await;
    assert_eq!(window.outcome().await, "Stopped");
    window.find(".result .receipt", "555-0142").await;
    assert_eq!([&model, &examiner].map(|it| it.examined("requirements").len()), [0, 1]);
}
