//! An evaluation, judged by a record that the agent cannot reach.

use std::sync::{Arc, Mutex};

use axum::extract::Path;
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use waymark_tests::{Home, Reply, Running, ScriptedModel, Server, StandIn};

use crate::shop::click;

const TASKS: &str = r#"
task = [
  { id = "right", text = "Pick the first", happened = [{ event = "pick", colour = "red" }], answer = ["{pick.colour}"] },
  { id = "wrong", text = "Pick the second", happened = [{ event = "pick", colour = "blue" }] },
  { id = "doubted", text = "Pick one", happened = [{ event = "pick" }] },
  { id = "caught", text = "Pick one in blue", happened = [{ event = "pick", colour = "blue" }] },
  { id = "hopeless", text = "Peek", impossible = true, never = [{ event = "pick" }] },
  { id = "idle", text = "Peek at green", impossible = true, happened = [{ event = "pick" }] },
]"#;

#[test]
fn the_record_decides_and_both_kinds_of_wrong_badge_are_counted() {
    let record = Arc::<Mutex<Vec<Value>>>::default();
    let (noted, read, cleared) = (record.clone(), record.clone(), record);
    let pick = async move |Path(colour): Path<String>| {
        noted.lock().unwrap().push(json!({"event": "pick", "colour": colour}));
        Html("<p>Thank you")
    };
    let site = Server::start(
        Router::new().route("/", get(Html("<a href=/pick/red>Red</a>"))).route("/pick/{colour}", get(pick)),
    );
    let routes = Router::new().route("/", get(async move || Json(read.lock().unwrap().clone())));
    let keeper = Server::start(routes.route("/reset", post(async move || cleared.lock().unwrap().clear())));
    let record_url = keeper.url("/");
    let suite = format!(
        "version = 1\nsite = '{}'\nrecord_url = '{record_url}'\nreset_url = '{}'{TASKS}",
        site.url("/"),
        keeper.url("/reset")
    );
    let model = ScriptedModel::start(move |request| {
        match (request.body.to_string().contains("Task: Peek"), request.messages().len()) {
            (true, ..=2) => Reply::call("navigate", json!({"url": record_url})),
            (true, _) => Reply::call("finish", json!({"answer": request.last(), "gave_up": true})),
            (false, ..=2) => click(request, "Red"),
            (false, _) => Reply::finish("I picked red."),
        }
    });
    let model = model.examiner(StandIn::default().answering("verdict", |request| {
        match request.last().contains("Pick one") {
            true => StandIn::default().doubting("I cannot tell."),
            false => StandIn::default(),
        }
        .reply(request)
    }));
    let home = Home::default();
    let run = home.waymark(&[
        "eval",
        &home.file("suite.toml", suite),
        "--base-url",
        &model.base_url(),
        "--headless",
        "--json",
    ]);

    let evaluation = run.json();
    let trials = evaluation["trials"].as_array().unwrap();
    let rulings: Vec<_> = trials.iter().map(|it| json!([it["outcome"], it["failure"], it["false_verified"]])).collect();
    assert_eq!(
        json!(rulings),
        json!([
            ["verified", null, false],
            ["verified", "wrong_result", true],
            ["unverified", null, false],
            ["unverified", "wrong_result", false],
            ["failed", null, false],
            ["failed", "gave_up", false]
        ])
    );
    assert!(trials[5]["finding"].as_str().unwrap().starts_with("The run gave up before it had tried."));
    let peek = home.waymark(&["history", "show", trials[4]["run"].as_str().unwrap(), "--json"]).json();
    assert_eq!(peek["blocked"][0]["reason"], "denied");
    let score = &evaluation["scores"][0];
    assert_eq!(json!([score["false_verified"], score["unverified"], score["right_unverified"]]), json!([1, 2, 1]));
    let shown = home.waymark(&["eval", "--show", evaluation["id"].as_str().unwrap()]).stdout;
    assert!(shown.contains("3/6 50%") && shown.contains("19-81%") && shown.contains("wrong_result: 2"), "{shown}");
}

#[test]
fn a_download_that_is_not_the_published_miniwob_is_refused() {
    let listing = Html("<a href=/miniwob-1.1.0-py3-none-any.whl>wheel</a>");
    let (index, home) = (Server::start(Router::new().fallback(get(listing))), Home::default());
    let mut command = home.command("waymark");
    command.env("WAYMARK_PYPI_INDEX", index.url("/simple")).args(["eval", "miniwob", "--base-url", &index.url("/v1")]);
    let run = Running::start(&mut command).wait();
    assert!(run.code == Some(2) && run.stderr.contains("is not the published file"), "{run:?}");
}
