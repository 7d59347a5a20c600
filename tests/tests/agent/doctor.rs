//! `waymark doctor`, with parts that work, are absent and are faulty.

use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use waymark_tests::{Home, Reply, Running, ScriptedModel, Server, dead_url};

use crate::shop::{Shop, ended};

fn healths(diagnoses: &Value) -> Vec<String> {
    let health = |found: &Value| format!("{} {}", found["part"], found["health"]).replace('"', "");
    diagnoses.as_array().unwrap().iter().map(health).collect()
}

#[test]
fn every_part_is_really_tried() {
    let (home, model) = (Home::default(), ScriptedModel::replying([Reply::call("ping", "{}")]));
    let routes = Router::new()
        .route("/embeddings", post(async || Json(json!({"data": [{"embedding": [1.0]}]}))))
        .route("/chat/completions", post(async || Json(json!({"choices": [{"message": {"content": "Blank."}}]}))));
    let server = Server::start(routes);
    let helper = json!({"base_url": server.url(""), "model": "helper"});
    home.file("settings.json", json!({"version": 1, "vision": helper, "embeddings": helper}).to_string());
    let done = home.waymark(&["doctor", "--json", "--base-url", &model.base_url(), "--model", ScriptedModel::NAME]);
    let found = done.json();
    // Some containers refuse namespaces, and then the doctor must say so.
    let confined = std::process::Command::new("bwrap").args(["--unshare-all", "--ro-bind", "/", "/", "true"]).output();
    let (sandbox, detail, words) = match confined.unwrap().status.success() {
        true => ("sandbox working", &found[4]["found"], "Python 3."),
        false => ("sandbox absent", &found[4]["problem"]["message"], "user namespaces"),
    };
    let expected =
        ["browser working", "model working", "vision working", "embeddings working", sandbox, "storage working"];
    assert_eq!((healths(&found), done.code), (expected.map(String::from).into(), Some(0)), "{found:#}");
    assert!(detail.as_str().unwrap().contains(words), "{detail}");
    assert!(found[0]["found"].as_str().unwrap().contains(" · /"), "{found:#}");
}

#[test]
fn faults_come_with_their_remedies() {
    let (home, talker) = (Home::default(), ScriptedModel::replying([Reply::text("Pong.")]));
    let mut command = home.command("waymark");
    command.args(["doctor", "--json", "--browser", "no-such-browser", "--base-url", &talker.base_url()]);
    let done = Running::start(command.env("PATH", home.path()).env("WAYMARK_EMBEDDINGS_URL", dead_url())).wait();
    let found = done.json();
    let expected =
        ["browser faulty", "model faulty", "vision absent", "embeddings faulty", "sandbox absent", "storage working"];
    assert_eq!((healths(&found), done.code), (expected.map(String::from).into(), Some(1)), "{found:#}");
    for (part, words) in [(0, "no-such-browser"), (1, "called no tool"), (4, "Install the package bubblewrap")] {
        assert!(found[part]["problem"]["message"].as_str().unwrap().contains(words), "{found:#}");
    }

    let done = Running::start(home.command("waymark").arg("doctor").env("WAYMARK_HOME", home.file("file", ""))).wait();
    assert!(done.code == Some(1) && done.stdout.starts_with("Storage     FAULTY"), "{done:?}");
}

#[test]
fn the_model_is_tried_with_a_runs_tools_and_none_is_named_python() {
    let shop = Shop::with(ScriptedModel::start(|request| {
        match request.body["tools"].as_array().unwrap().iter().any(|tool| tool["function"]["name"] == "python") {
            true => Reply::error(400, "Invalid 'tools': the function name 'python' is reserved."),
            false => Reply::finish("Done."),
        }
    }));
    ended(&shop.run(&[]), "verified", None);
    let found = shop.home.waymark(&["doctor", "--json", "--base-url", &shop.model.base_url()]).json();
    assert_eq!(found[1]["health"], "working");
    let [run, trial] = [1, 2].map(|number| shop.model.request(number).body["tools"].clone());
    assert!(run == trial && run.to_string().contains("\"run_python\""), "{run}\n{trial}");
}

#[test]
fn a_model_that_is_gone_is_answered_with_the_endpoints_list() {
    let (home, model) = (Home::default(), ScriptedModel::replying([Reply::error(404, "The model does not exist")]));
    let found = home.waymark(&["doctor", "--json", "--base-url", &model.base_url(), "--model", "retired"]).json();
    assert!(found[1]["problem"]["message"].as_str().unwrap().ends_with("The endpoint lists scripted."), "{found:#}");
}
