//! Questions and walls, with and without someone there.

use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{AskReason, EventKind, Outcome, RunUpdate, Task};
use waymark_tests::{Reply, ScriptedModel};

use crate::shop::{Shop, click, ended};

fn ask() -> Reply {
    Reply::call("ask_user", json!({"question": "Which tea?"}))
}

#[test]
fn a_question_with_nobody_there_ends_as_blocked() {
    let result = ended(&Shop::replying([ask()]).run(&[]), "blocked", None);
    assert!(result["problem"]["message"].as_str().unwrap().contains("Which tea?"));
}

#[test]
fn a_captcha_is_never_clicked() {
    let wall = "<h1>Verify you are human</h1><button onclick=\"location = '/in'\">Go on</button>";
    let shop = Shop::of(&[("/", wall), ("/in", "Inside")], ScriptedModel::start(|request| click(request, "Go on")));
    let result = ended(&shop.run(&[]), "blocked", None);
    assert_eq!(
        (result["problem"]["code"].as_str(), result["final_url"].as_str()),
        (Some("wall"), Some(&*shop.pages.url("/")))
    );
}

#[test]
fn giving_up_at_a_login_is_being_blocked() {
    let login = "<input aria-label=User><input aria-label=Password type=password><button>Sign in</button>";
    let model = ScriptedModel::replying([Reply::call("finish", json!({"answer": "No account.", "gave_up": true}))]);
    assert_eq!(ended(&Shop::of(&[("/", login)], model).run(&[]), "blocked", None)["answer"], "No account.");
}

#[tokio::test]
async fn a_person_answers_a_question_and_breaks_a_loop() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => ask(),
        _ if request.last().starts_with("The person answers: Stop there") => Reply::finish("Stopped."),
        _ => click(request, "Go"),
    });
    let shop = Shop::of(&[("/", "<button>Go</button>")], model);
    let engine = Engine::open(Config::new(shop.home.path())).unwrap();
    let task = Task { text: "Buy tea".into(), url: Some(shop.pages.url("/")), ..Task::default() };
    let options =
        RunOptions { base_url: Some(shop.model.base_url()), headless: true, attended: true, ..Default::default() };
    let id = engine.start(task, options).await.unwrap();
    let (mut updates, mut reasons) = (engine.subscribe(&id, 0), Vec::new());
    while let Some(update) = updates.next().await {
        if let RunUpdate::Event { event } = update
            && let EventKind::Asked { reason, .. } = event.kind
        {
            engine.answer(&id, if reason == AskReason::Loop { "Stop there" } else { "龙井" }).unwrap();
            reasons.push(reason);
        }
    }
    engine.shutdown().await;
    assert_eq!(reasons, [AskReason::Question, AskReason::Loop]);
    assert!(shop.model.request(2).last().starts_with("The person answers: 龙井"));
    assert_eq!(engine.result(&id).await.unwrap().outcome, Outcome::Verified);
    assert!(engine.answer(&id, "late").is_err());
}
