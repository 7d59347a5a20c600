//! Finding, starring and deleting runs, by command and through the engine.

use std::fs;

use serde_json::{Value, json};
use waymark_engine::{Config, Engine};
use waymark_protocol::Settings;
use waymark_tests::{Running, ScriptedModel, wait_for};

use crate::shop::{CHECKS, Shop, ended, finish_with, search};

#[tokio::test]
async fn a_run_is_found_starred_deleted_restored_and_at_last_too_old() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => search(request),
        _ => finish_with("T101", 1280),
    }));
    let home = &shop.home;
    fs::create_dir(home.path().join("mine")).unwrap();
    let (checks, mine) = (home.file("checks.toml", CHECKS), home.file("mine/letter.txt", "Dear"));
    let run = Running::start(shop.command().args(["--checks", &checks, "--workspace", "mine"])).wait();
    let result = ended(&run, "verified", None);
    let (id, model) = (result["id"].as_str().unwrap(), result["driver"]["model"].as_str().unwrap());
    let history = |arguments: &[&str]| home.waymark(&[&["history"], arguments].concat());
    let list = |filters: &[&str]| -> Value { history(&[&["list", "--json"], filters].concat()).json() };

    let all = ["--search", "龙井 foun t101", "--outcome", "verified", "--site", "127.0.0.1", "--model", model];
    assert_eq!(list(&all), json!([result]));
    assert_eq!(history(&["list", "--starred"]).stdout.trim(), "No run matches.");
    assert!(history(&["list", "--outcome", "good"]).stderr.contains("`verified`"));

    assert!(history(&["delete", id, "nothing"]).stderr.contains("no run \"nothing\""));
    assert_eq!(history(&["star", id]).code, Some(0));
    assert_eq!(history(&["delete", id]).code, Some(0));
    assert_eq!(list(&[]), json!([]));
    assert_eq!(history(&["restore", id]).code, Some(0));
    assert_eq!(list(&["--starred"]), json!([result]));

    let database = rusqlite::Connection::open(home.path().join("history.db")).unwrap();
    // Dates the run back to 1970.
    database.execute_batch("UPDATE run_words SET rowid = 1; UPDATE runs SET position = 1").unwrap();
    let open = || Engine::open(Config::new(home.path())).unwrap();
    let engine = open();
    engine.save_settings(&Settings { keep_days: Some(30), ..Settings::default() }).unwrap();
    assert_eq!(engine.tidy_history().await.unwrap(), 0);
    let before = engine.disk_use().await.unwrap();
    assert!((before.runs, before.starred_runs) == (1, 1) && before.evidence > 0 && before.log > 0, "{before:?}");

    assert_eq!(history(&["star", id, "--off"]).code, Some(0));
    let engine = open();
    let is_purged = || !database.prepare("SELECT 1 FROM events").unwrap().exists([]).unwrap();
    wait_for("the clean-up at the start", || is_purged().then_some(()));
    engine.tidy_history().await.unwrap();
    let after = engine.disk_use().await.unwrap();
    assert_eq!((after.runs, after.evidence), (0, 0));
    assert_eq!(fs::read_to_string(mine).unwrap(), "Dear");
}
