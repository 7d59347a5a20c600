//! Runs that ask the person, and one that belongs to a terminal.

use serde_json::json;
use waymark_tests::{Pages, Reply, Running, ScriptedModel, wait_for};

use crate::desktop::Desktop;
use crate::steering::home_with;

const KETTLES: &str = r#"<meta charset="utf-8"><title>Kettles</title>
<table><tr><td>Steel kettle</td><td>$40</td></tr><tr><td>Glass kettle</td><td>$55</td></tr></table>"#;
const WALL: &str = r#"<h1>Verify you are human</h1><button onclick="location = '/'"
  style="position: fixed; inset: 25%; width: 50%">Go on</button>"#;

#[tokio::test]
async fn a_wall_is_handed_to_the_person_and_a_question_is_answered() {
    let model = ScriptedModel::start(|request| match request.find("Go on") {
        Some(id) => Reply::call("click", json!({"id": id})),
        None if request.last().contains("The see-through one") => {
            Reply::call("finish", json!({"answer": "$55", "data": [{"name": "Glass kettle", "price": "$55"}]}))
        }
        None => Reply::call("ask_user", json!({"question": "Steel or glass?"})),
    });
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", KETTLES), ("/wall", WALL)]));
    let desktop = Desktop::start(home.path(), "");
    let notifications = desktop.bus.notifications();
    let window = desktop.open_window().await;

    window.find("nav", "").await;
    let own = desktop.look_away();
    window.start_task("Find the price of a kettle", &pages.url("/wall")).await;
    window.find(".live-question", "Take over to get past it").await;
    wait_for("a notification", || notifications.stdout().contains("Find the price of a kettle").then_some(()));
    desktop.turn_to(own);
    window.survey("wall").await;
    window.click(".live-question button", "Take over").await;
    window.click(".live-surface", "").await;
    window.click(".live-control button", "Hand back").await;

    window.find(".live-question", "Steel or glass?").await;
    window.go_to("History").await;
    window.click(".activity [data-standing=asking]", "Find the price").await;
    window.find(".run-header .badge", "Waiting for you").await;
    window.fill("answer", "The see-through one").await;
    window.survey("question").await;
    window.click(".live-question [type=submit]", "Send").await;
    assert_eq!(window.outcome().await, "Verified");
    window.find("main", "Glass kettle").await;

    let silent = ScriptedModel::replying([Reply::never()]);
    let arguments = ["run", "Watch the kettles", "--url", &pages.url("/"), "--base-url", &silent.base_url()];
    let terminal = Running::start(home.command("waymark").args(arguments));
    window.click(".activity button", "Watch the kettles").await;
    window.find(".run-header", "Steer it from its terminal").await;
    window.find(".live-picture img", "").await;
    window.survey("elsewhere").await;
    assert!(window.texts(".run-header .button, .live-correction").await.is_empty());
    drop(terminal);
}
