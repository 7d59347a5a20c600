//! Routines that are taught by real input in a visible browser, with no model.

use serde_json::json;
use waymark_tests::{Hands, Home, Office, wait_for};

use crate::desktop::Desktop;
use crate::window::Window;

#[tokio::test]
async fn what_is_shown_once_plays_verified() {
    let (home, office) = (Home::default(), Office::open());
    // A recording shows its browser all the same.
    home.file("settings.json", json!({"version": 1, "browser": {"headless": true}}).to_string());
    let (desktop, hands) = Desktop::with_hands(home.path());
    let window = desktop.open_window().await;

    a_search_is_taught_and_played_for_another_city(&desktop, &window, &hands).await;
    a_password_becomes_a_secret(&window, &hands, &office).await;
    let routine = std::fs::read_to_string(home.path().join("routines/drawer.toml")).unwrap();
    assert!(routine.contains("{{secret:") && !routine.contains(Office::PASSWORD), "{routine}");
}

async fn a_search_is_taught_and_played_for_another_city(desktop: &Desktop, window: &Window, hands: &Hands) {
    window.click(".launcher-templates button", "Show Waymark how").await;
    window.click(".record button", "Use the practice site").await;
    window.survey("record").await;
    window.click("[type=submit]", "Start recording").await;
    window.find(".studio[data-phase=recording]", "They appear here").await;
    let is_in_front = |title: &str| desktop.xdotool(&["getactivewindow", "getwindowname"]).contains(title);
    wait_for("the browser to be in front", || is_in_front("Kite Travel").then_some(()));

    hands.click(".shut", "");
    for (field, city) in [("#from", "Shanghai"), ("#to", "Beijing")] {
        hands.click(field, "");
        hands.type_text(city);
        hands.click(".hint", city);
        window.find(".recorded li", &format!("Type “{city}”")).await;
    }
    hands.click("input[readonly]", "");
    hands.click(".panel + .panel .cell:last-child", "");
    hands.click("button", "Search");
    hands.see(".flight", "");
    window.find(".recorded li", "Click Search").await;
    window.find(".studio-page .stage-address", "list").await;
    window.survey("recording").await;

    hands.click("button", "Collect a list");
    hands.click(".flight .airline", "");
    window.find(".studio-sheet tbody tr", "¥").await;
    window.survey("recording-list").await;
    hands.click("button", "Done");

    window.fill("routine_name", "flights").await;
    assert_eq!(window.texts(".routine-suggestion").await.len(), 3);
    window.fill("routine_task", "Find flights from Shanghai to Beijing").await;
    window.fill("column_Airline", "Carrier").await;
    window.click(".pointed button", "Add a filter").await;
    window.fill("filter_0", "pine").await;
    window.find(".pointed", "rows are kept").await;
    window.survey("recorded").await;
    window.click(".teaching footer button", "Save routine").await;

    window.find(".shelf-pane h2", "flights").await;
    window.fill("input_arrival_city", "Chengdu").await;
    window.click(".shelf-pane [type=submit]", "Run").await;
    assert_eq!(window.outcome().await, "Verified");
    window.find(".run-header h1", "from Shanghai to Chengdu").await;
    window.find(".grid th", "Carrier").await;
    window.find(".grid tbody tr", "¥").await;
    assert!(window.texts(".grid tbody tr").await.iter().all(|row| row.is_empty() || row.contains("Pine")));
}

async fn a_password_becomes_a_secret(window: &Window, hands: &Hands, office: &Office) {
    window.go_to("New task").await;
    window.click(".launcher-templates button", "Show Waymark how").await;
    window.fill("url", &office.url()).await;
    window.click("[type=submit]", "Start recording").await;
    window.find(".studio[data-phase=recording]", "").await;

    hands.click("[type=password]", "");
    hands.type_text(Office::PASSWORD);
    hands.press("Return");
    hands.click("button", "Drawer");
    window.find(".recorded li", "Click Drawer").await;
    window.click(".studio button", "Done").await;

    window.fill("routine_name", "drawer").await;
    // What was chosen outlasts a visit to another screen.
    window.go_to("History").await;
    window.go_to("Open run").await;
    assert_eq!(window.value("routine_name").await, "drawer");
    window.find(".teaching [aria-checked=true]", "Save the password").await;
    assert!(!window.texts("body").await.concat().contains(Office::PASSWORD));
    window.survey("recorded-login").await;
    window.click(".teaching footer button", "Save routine").await;

    window.find(".shelf-pane h2", "drawer").await;
    window.click(".shelf-pane [type=submit]", "Run").await;
    assert_eq!(window.outcome().await, "Verified");
}
