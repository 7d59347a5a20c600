//! The engine as the window uses it.

use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{
    EventKind, Language, LocalServer, ModelSettings, Outcome, ProblemCode, RunUpdate, Settings, Task,
};
use waymark_tests::{Home, Reply, ScriptedModel, dead_url};

fn open(home: &Home) -> Engine {
    Engine::open(Config::new(home.path())).unwrap()
}

fn settings(model: &ScriptedModel) -> ModelSettings {
    ModelSettings { base_url: model.base_url(), model: ScriptedModel::NAME.into(), api: None }
}

async fn start(engine: &Engine, model: &ScriptedModel) -> String {
    engine.save_settings(&Settings { model: Some(settings(model)), ..Default::default() }).unwrap();
    let task = Task { text: "Look".into(), ..Default::default() };
    engine.start(task, RunOptions { headless: true, ..Default::default() }).await.unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn subscribers_get_the_whole_log_live_late_or_from_elsewhere() {
    let (home, model) = (Home::default(), ScriptedModel::replying([Reply::text("Let me see."), Reply::never()]));
    let engine = open(&home);
    let id = start(&engine, &model).await;
    let live = tokio::spawn(engine.subscribe(&id, 0).collect::<Vec<_>>());
    let elsewhere = tokio::spawn(open(&home).subscribe(&id, 0).collect::<Vec<_>>());
    model.request(2);
    engine.stop(&id);

    let mut live = live.await.unwrap();
    live.retain(|update| matches!(update, RunUpdate::Event { .. }));
    let log: Vec<_> = engine.events(&id).await.unwrap().into_iter().map(|event| RunUpdate::Event { event }).collect();
    assert_eq!(live, log);
    assert_eq!(elsewhere.await.unwrap(), log);
    assert_eq!(engine.subscribe(&id, 2).collect::<Vec<_>>().await, log[2..]);
    assert_eq!(engine.subscribe(&id, 99).count().await + engine.subscribe("unknown", 0).count().await, 0);
    assert_eq!(engine.result(&id).await.unwrap().outcome, Outcome::Stopped);
    engine.shutdown().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn words_are_passed_on_before_the_reply_is_complete() {
    let unfinished = "data: {\"choices\": [{\"delta\": {\"content\": \"Let me\"}}]}\n\n";
    let model = ScriptedModel::replying([Reply::raw(200, "text/event-stream", unfinished), Reply::never()]);
    let home = Home::default();
    let engine = open(&home);
    let id = start(&engine, &model).await;
    let mut words =
        engine.subscribe(&id, 0).filter(|update| std::future::ready(matches!(update, RunUpdate::Delta { .. })));
    assert_eq!(words.next().await, Some(RunUpdate::Delta { step: 1, text: "Let me".into() }));

    engine.shutdown().await;
    let last = engine.events(&id).await.unwrap().pop().unwrap();
    assert!(matches!(last.kind, EventKind::Ended { result } if result.outcome == Outcome::Stopped));
}

#[tokio::test]
async fn a_connection_test_uses_the_key_saved_for_that_origin() {
    let caller = ScriptedModel::replying([Reply::call("ping", json!({})), Reply::error(401, "no")]);
    let talker = ScriptedModel::replying([Reply::text("pong")]);
    let home = Home::default();
    let engine = open(&home);
    engine.save_api_key(&caller.base_url(), "saved").unwrap();
    assert!(engine.has_api_key(&caller.base_url()) && !engine.has_api_key(&talker.base_url()));

    assert!(engine.test_connection(&settings(&caller), None).await.unwrap().calls_tools);
    assert!(!engine.test_connection(&settings(&talker), None).await.unwrap().calls_tools);
    assert_eq!(engine.test_connection(&settings(&caller), Some("typed")).await.unwrap_err().code, ProblemCode::BadKey);
    let sent = [caller.request(1), talker.request(1), caller.request(2)].map(|request| request.authorization);
    assert_eq!(sent, [Some("Bearer saved".into()), None, Some("Bearer typed".into())]);
}

#[tokio::test]
async fn detection_lists_the_servers_that_answer() {
    let (home, model) = (Home::default(), ScriptedModel::replying([Reply::never()]));
    let mut config = Config::new(home.path());
    config.local_servers = vec![dead_url(), model.base_url(), "nonsense".into()];
    let found = Engine::open(config).unwrap().detect_local_servers().await;
    let [LocalServer { base_url, models, .. }] = &found[..] else { panic!("{found:?}") };
    assert_eq!((base_url, &models[..]), (&model.base_url(), &[ScriptedModel::NAME.to_owned()][..]));
}

#[tokio::test]
async fn a_sample_is_ready_for_a_model_but_needs_one() {
    let home = Home::default();
    let engine = open(&home);
    let task = engine.samples(Language::Zh).await.unwrap().remove(0).task;
    assert!(
        task.text.contains("上海到北京")
            && task.url.as_ref().unwrap().ends_with("/flights/")
            && !task.checks.is_empty()
    );
    assert_eq!(engine.start(task, RunOptions::default()).await.unwrap_err().code, ProblemCode::NoModel);
}
