//! A browser that is kept between runs carries nothing from one to the next.

use std::fs;

use axum::Router;
use serde_json::json;
use waymark_browser::{Browser, Guard, LaunchOptions, Standby};

use crate::script::Script;
use crate::stage::Stage;

const PAGE: &str = "<p id=o></p><a href=/ target=_blank>Tab</a> <a href='data:,x' download=note.txt>Save</a>
    <a href=OTHER_SITE/>Away</a> <button onclick='confirm(`Sure?`)'>Ask</button>
    <script>(async () => {
        const kept = [document.cookie, localStorage.mark, (await indexedDB.databases())[0], (await caches.keys())[0]];
        document.cookie = 'mark=1'; localStorage.mark = 1; indexedDB.open('mark'); await caches.open('mark');
        o.textContent = `Found ${kept.filter(Boolean).length}`;
    })()</script>";

#[tokio::test]
async fn each_run_has_its_own_storage_tabs_downloads_and_guard() {
    let standby = Standby::default();
    let options = |deny: &str| LaunchOptions {
        standby: Some(standby.clone()),
        guard: Guard::new(&[], &[deny.into()]).unwrap(),
        headless: true,
        ..LaunchOptions::default()
    };
    let mut script = Script::on(Stage::launching(Router::new(), options("other.localhost")).await);
    script.show(PAGE).await;
    script.act("wait", json!({ "text": "Found 0" }), "*shows").await;
    script.click("Save", "*note.txt").await;
    script.click("Tab", "*tab").await;
    script.act("wait", json!({ "text": "Found 4" }), "*shows").await;
    script.click("Away", "changed: *localhost").await;
    script.click("Ask", "*Sure?").await;
    let mut stage = script.end();
    stage.browser.close().await;
    assert_eq!(format!("{standby:?}"), "Standby(1)");

    let workspace = tempfile::tempdir().unwrap();
    let next = LaunchOptions { workspace: Some(workspace.path().into()), ..options("localhost") };
    stage.browser = Browser::launch(next).await.unwrap();
    assert_eq!(format!("{standby:?}"), "Standby(0)");
    let mut script = Script::on(stage);
    script.visit("/", "changed:").await;
    script.act("wait", json!({ "text": "Found 0" }), "*shows").await;
    assert_eq!((script.stage.seen.tabs.len(), script.stage.browser.saved_downloads().count()), (1, 0));
    script.click("Save", "*note.txt").await;
    script.click("Away", "*block").await;
    let stage = script.end();
    assert_eq!([&stage.workspace, &workspace].map(|folder| fs::read_dir(folder).unwrap().count()), [1, 1]);
    stage.browser.close().await;
    standby.close().await;
}
