//! Site notes and the settings that need no run.

use std::fs;

use serde_json::{Value, json};
use waymark_tests::Home;

use crate::desktop::Desktop;
use crate::window::Window;

const HOSTILE: &str = "<img src=x onerror=alert(1)>";
const EXPIRED: &str =
    "+++\nsite = \"kettles.test\"\nexpires = 2020-01-31\n+++\n# 旧版水壶商城\n\nOrders were under Account.";

#[tokio::test]
async fn notes_are_written_imported_and_tested_and_the_doctor_reports() {
    let home = Home::default();
    fs::create_dir(home.path().join("notes")).unwrap();
    home.file("notes/broken.md", "+++\nsite = \n+++\nText");
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Notes").await;
    window.click("[role=option]:has([data-tone=bad])", "broken").await;
    window.find("[role=alert]", "line 2").await;
    window.fill("note_filter", "ctrip.com").await;
    window.click("[role=option]", "携程").await;
    window.find(".notes-text td", "上海").await;
    window.survey("notes-read").await;
    window.fill("note_filter", "kettles").await;

    write_a_note(&window, &home).await;
    import_and_recall(&window, &home).await;
    settings(&window, &home).await;
}

async fn write_a_note(window: &Window, home: &Home) {
    window.click("button", "New note").await;
    window.fill("note_name", "kettles").await;
    window.survey("notes-new").await;
    window.click("[type=submit]", "Save").await;
    window.find(".notes-pane", "example.com").await;

    let text = format!("Orders on kettles.test are under Archive. {HOSTILE}");
    window.click("button", "Edit").await;
    window.fill("note_text", &text).await;
    window.go_to("History").await;
    window.go_to("Notes").await;
    window.click("[role=option]", "Unsaved").await;
    assert_eq!(window.value("note_text").await, text);
    window.click("[type=submit]", "Save").await;
    window.find(".notes-text", HOSTILE).await;
    assert!(window.texts(".notes img").await.is_empty());
    assert_eq!(fs::read_to_string(home.path().join("notes/kettles.md")).unwrap().trim(), text);
}

async fn import_and_recall(window: &Window, home: &Home) {
    window.press("[name=note_files]", &home.file("旧版.md", EXPIRED)).await;
    window.find(".notice", "expired after 2020-01-31").await;

    window.click("button", "What would a task recall?").await;
    window.fill("recall_task", "Find my orders").await;
    window.fill("recall_url", "https://kettles.test/").await;
    window.click("[type=submit]", "Test").await;
    window.find(".notes-passage", "under Archive").await;
    window.find(".notice", "would be left out. It has expired").await;
    window.survey("notes-recall").await;

    window.click(".notes-passage button", "Open note").await;
    window.click(".notes-pane button", "Delete").await;
    window.click("dialog button", "Delete").await;
    window.find(".notice", "No note would be given").await;
    assert!(!home.path().join("notes/kettles.md").exists());
}

async fn settings(window: &Window, home: &Home) {
    window.go_to("Settings").await;
    window.find(".settings-keys", "are kept in").await;
    window.fill("model", "half-typed").await;
    window.survey("settings-models").await;

    window.go_to("Browser").await;
    window.fill("profile_name", "work").await;
    window.click("[type=submit]", "Create").await;
    window.find(".settings-profile", "work").await;
    window.choose_option("parallel_runs", "2").await;
    window.survey("settings-browser").await;
    window.click(".settings-profile button", "Delete").await;
    window.click("dialog button", "Delete").await;
    window.lists(".settings-profile, dialog", &[]).await;

    window.go_to("Storage").await;
    window.choose_option("keep_days", "7").await;
    window.click("dialog button", "Cancel").await;
    assert_eq!(saved(home)["keep_days"], Value::Null);
    window.choose_option("keep_days", "30").await;
    window.survey("settings-retention").await;
    window.click("dialog button", "Delete older runs").await;
    window.find(".toast", "No run had to be deleted").await;
    assert_eq!([&saved(home)["keep_days"], &saved(home)["parallel_runs"]], [&json!(30), &json!(2)]);

    window.go_to("Doctor").await;
    window.find("[data-part=browser][data-health=working]", "hrom").await;
    window.find("[data-part=storage][data-health=working]", home.path().to_str().unwrap()).await;
    window.find("[data-part=vision]", "Not set up").await;
    window.survey("settings-doctor").await;
    window.click("[data-part=model] button", "Set up").await;
    assert_eq!(window.value("model").await, "half-typed");
}

fn saved(home: &Home) -> Value {
    serde_json::from_slice(&fs::read(home.path().join("settings.json")).unwrap()).unwrap()
}
