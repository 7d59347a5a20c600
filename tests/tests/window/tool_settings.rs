//! Setting up the tools beyond the browser, and the limits on a run.

use std::fs;

use serde_json::{Value, json};
use waymark_tests::{Home, Reply, ScriptedModel, SelfSigned, dead_url, reference_server, wait_for};

use crate::desktop::Desktop;

const ENTER: &str = "\u{e007}";

#[tokio::test]
async fn tools_and_limits_are_set_up_and_stored() {
    let home = Home::default();
    let stored = |name: &str| fs::read_to_string(home.path().join(name)).unwrap_or_default();
    let wait_until_saved = |pointer: &str, value: Value| {
        let saved = || serde_json::from_str::<Value>(&stored("settings.json")).ok()?.pointer(pointer).cloned();
        wait_for(pointer, || saved().filter(|saved| *saved == value));
    };
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.go_to("Settings").await;
    window.go_to("Tools").await;

    window.click("[name=baidu]", "").await;
    window.press("[aria-label='Move SearXNG down']", ENTER).await;
    wait_until_saved("/search/order", json!(["brave", "searxng", "tavily", "duckduckgo", "bing"]));
    window.find("li:nth-child(2) [aria-label='Move SearXNG down']:focus", "").await;
    window.fill("searxng_url", &dead_url()).await;
    window.fill("brave_key", "brave-key").await;
    window.press("[name=brave_key]", ENTER).await;
    window.find("[name=brave_key][placeholder^=Saved]", "").await;
    window.fill("seconds", "45").await;
    window.click("[role=radio]", "Daytona").await;
    wait_until_saved("/python/mode", json!("daytona"));
    wait_until_saved("/python/seconds", json!(45));
    window.script("document.querySelector('.settings > .page:not([hidden])').scrollTo(0, 0)", json!([])).await;
    window.survey("settings-tools").await;

    window.click("button", "Add a server").await;
    window.fill("server_name", "maps").await;
    window.fill("server_place", "no-such-program --fast").await;
    window.click("dialog [type=submit]", "Add").await;
    window.find(".settings-server", "was not found").await;
    window.click("button", "Add a server").await;
    window.click("dialog [role=radio]", "Paste JSON").await;
    let pasted = json!({"mcpServers": {"all": {"command": "node", "args": [reference_server("everything")]}}});
    window.fill("mcp_json", &pasted.to_string()).await;
    window.survey("settings-add-server").await;
    window.click("dialog [type=submit]", "Add").await;
    window.find(".settings-server", "get-sum").await;
    let config = home.file("config.toml", "[search]\nengine = \"Baidu\"\n[runflow]\nuse_data_analysis_agent = true\n");
    window.press("[name=import]", &config).await;
    let report = window.find(".settings-import", "runflow").await;
    window.script("arguments[0].scrollIntoView()", json!([report])).await;
    window.survey("settings-servers").await;
    window.click(".settings-server:has([data-tone=bad]) button", "Remove").await;
    window.click("dialog button", "Remove").await;
    wait_for("one server to be left", || {
        Some(stored("mcp.json")).filter(|it| it.contains("all") && !it.contains("maps"))
    });

    window.go_to("Safety").await;
    window.click("[role=radio]", "Always").await;
    window.fill("denied_host", "ads.example, *.tracker.example").await;
    window.press("[name=denied_host]", ENTER).await;
    wait_until_saved("/safety", json!({"approve": "always", "deny": ["ads.example", "*.tracker.example"]}));
    for (name, text) in [("secret_name", "PIN"), ("secret_host", "shop.example"), ("secret_value", "hunter-2468")] {
        window.fill(name, text).await;
    }
    window.press("[name=secret_value]", ENTER).await;
    window.find(".settings-secret", "Only on shop.example").await;
    assert_eq!(window.value("secret_value").await, "");
    assert!(!stored("settings.json").contains("hunter") && !stored("settings.json").contains("brave-key"));
    window.survey("settings-safety").await;
}

#[tokio::test]
async fn a_certificate_is_trusted_from_when_it_is_added_until_it_is_removed() {
    let (home, depot) = (Home::default(), SelfSigned::serve());
    let model = ScriptedModel::start(|_| Reply::finish("Done."));
    let run = ["run", "Look", "--headless", "--json", "--url", &depot.url, "--base-url", &model.base_url()];
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.go_to("Settings").await;
    window.go_to("Browser").await;

    window.press("[name=certificate]", &home.file("notes.txt", "Ask IT.")).await;
    window.find(".notice", "Cannot trust notes.txt").await;
    window.press("[name=certificate]", &depot.certificate).await;
    let row = window.find(".settings-certificate", "Only for depot.example, 127.0.0.1").await;
    window.script("arguments[0].scrollIntoView()", json!([row])).await;
    window.survey("settings-certificates").await;
    fs::remove_file(&depot.certificate).unwrap();
    assert_eq!(home.waymark(&run).json()["outcome"], "verified");

    window.click(".settings-certificate button", "Remove").await;
    let settings = || fs::read_to_string(home.path().join("settings.json")).unwrap();
    wait_for("it to be removed", || (!settings().contains("Depot")).then_some(()));
    assert!(home.waymark(&run).json()["problem"]["message"].as_str().unwrap().contains("--trust-cert"));
}
