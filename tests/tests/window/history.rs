//! Past runs: found, starred, deleted, compared and exported.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::window::Window;

const PAGE: &str = r#"<meta charset="utf-8"><title>Tickets</title>
<style>body { font: 28px sans-serif; margin: 80px } input, button { font: inherit; padding: 12px 24px }</style>
<h1>Tickets</h1><input aria-label="City">
<button onclick="found.textContent = 'MU5101 =1+1'">Flights</button>
<button onclick="found.textContent = 'Sold out'">Trains</button><p id="found"></p>"#;

const HOSTILE: &str = "<img src=x onerror=alert(1)>";
const FLIGHTS: &str = "查一下上海到北京的航班";
const ACTIVE_ROW: &str = "[data-active] > .history-row";
const ARROW_DOWN: &str = "\u{E015}";
const DELETE: &str = "\u{E017}";

/// Two runs of three steps, which part at the second.
fn script(request: &ModelRequest) -> Reply {
    match request.number {
        1 | 4 => Reply::call("type", json!({"id": request.id("City"), "text": "上海"})),
        2 => Reply::call("click", json!({"id": request.id("Flights")})),
        3 => Reply::call("finish", json!({"answer": HOSTILE, "data": [{"flight": "MU5101", "note": "=1+1"}]})),
        5 => Reply::call("click", json!({"id": request.id("Trains")})),
        _ => Reply::call("finish", json!({"answer": "Every seat is gone.", "gave_up": true})),
    }
}

impl Window {
    /// Chooses an option of a native select, whose popup the driver cannot reach.
    pub async fn choose_option(&self, name: &str, value: &str) {
        let select = self.find(&format!("select[name={name}]:has([value='{value}'])"), "").await;
        let script = "arguments[0].value = arguments[1];
            arguments[0].dispatchEvent(new Event('change', { bubbles: true }))";
        self.script(script, json!([select, value])).await;
    }

    /// Waits until exactly these texts match the selector.
    pub async fn lists(&self, selector: &str, expected: &[&str]) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.texts(selector).await != expected && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        assert_eq!(self.texts(selector).await, expected);
    }

    async fn lists_runs(&self, tasks: &[&str]) {
        self.lists(".history-row strong", tasks).await;
    }
}

#[tokio::test]
async fn runs_from_the_command_line_are_found_compared_and_exported() {
    let (home, pages, model) = (Home::default(), Pages::serve(&[("/", PAGE)]), ScriptedModel::start(script));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.go_to("History").await;
    window.find(".empty", "No runs yet").await;
    window.survey("history-empty").await;

    let trains = format!("Find trains {HOSTILE}");
    let checks = home.file("checks.toml", "[[check]]\nkind = 'text'\ncontains = 'MU5101'");
    for (task, code) in [(FLIGHTS, 0), (&trains, 1)] {
        let (url, base_url) = (pages.url("/"), model.base_url());
        let options = ["--url", &url, "--base-url", &base_url, "--model", ScriptedModel::NAME, "--checks", &checks];
        let run = home.waymark(&[&["run", task, "--headless"], &options[..]].concat());
        assert_eq!(run.code, Some(code), "{run:?}");
    }
    window.lists(".history-row .badge", &["Not possible", "Verified"]).await;
    window.find(".history-row .muted", HOSTILE).await;
    assert!(window.texts(".history img").await.is_empty());

    search_and_filter(&window, &trains).await;
    star_delete_and_undo(&window, &trains).await;
    export(&window, &home).await;
    compare(&window).await;

    window.go_to("History").await;
    window.click(".history-footer button", "Cancel").await;
    window.click(".history-footer button", "on disk").await;
    window.find(".settings-card", "2 runs, 1 starred").await;
    window.survey("settings-storage").await;

    window.go_to("History").await;
    window.press(ACTIVE_ROW, "c").await;
    window.click(".history-footer button", "Choose all").await;
    window.find(".history-footer", "2 chosen").await;
    window.click(".history-footer button", "Delete").await;
    window.survey("history-delete").await;
    window.click("dialog button", "Delete").await;
    window.find(".empty", "No runs yet").await;
    window.click(".toast button", "Undo").await;
    window.lists_runs(&[&trains, FLIGHTS]).await;
}

async fn search_and_filter(window: &Window, trains: &str) {
    for (words, task) in [("北京", FLIGHTS), ("trains", trains), ("航班", FLIGHTS), ("seat", trains)] {
        window.fill("search", words).await;
        window.lists_runs(&[task]).await;
    }
    window.choose_option("outcome", "verified").await;
    window.find(".empty", "No run fits").await;
    window.go_to("New task").await;
    window.go_to("History").await;
    assert_eq!([window.value("search").await, window.value("outcome").await], ["seat", "verified"]);
    window.choose_option("period", "custom").await;
    window.survey("history-no-match").await;
    window.click(".empty button", "Show all runs").await;
    window.lists_runs(&[trains, FLIGHTS]).await;

    window.choose_option("model", ScriptedModel::NAME).await;
    window.choose_option("period", "week").await;
    window.choose_option("outcome", "failed").await;
    window.lists_runs(&[trains]).await;
    window.click(".history-filters button", "Clear").await;
    window.lists_runs(&[trains, FLIGHTS]).await;
}

async fn star_delete_and_undo(window: &Window, trains: &str) {
    window.press(ACTIVE_ROW, DELETE).await;
    window.lists_runs(&[FLIGHTS]).await;
    window.press(ACTIVE_ROW, "s").await;
    window.click(".toast button", "Undo").await;
    window.lists_runs(&[trains, FLIGHTS]).await;
    window.find("[data-star][aria-pressed=true]", "").await;
    window.survey("history").await;

    window.click(".history-filters button", "Starred").await;
    window.lists_runs(&[FLIGHTS]).await;
}

/// The desktop has no downloads folder, so exports land in the home folder.
async fn export(window: &Window, home: &Home) {
    let mut files = Vec::new();
    for (item, extension) in [("CSV", ".csv"), ("web page", ".html")] {
        window.click("[data-active] [aria-label=Export]", "").await;
        window.click("[role=menuitem]", item).await;
        window.find(".toast .caption", extension).await;
        let path = window.texts(".toast .caption").await.into_iter().find(|path| path.ends_with(extension)).unwrap();
        assert!(path.starts_with(home.path().to_str().unwrap()), "{path}");
        files.push(fs::read_to_string(path).unwrap());
    }
    assert!(files[0].contains("MU5101") && !files[0].contains(",=1+1"), "{}", files[0]);
    assert!(files[1].contains(FLIGHTS) && files[1].contains("data:image/") && !files[1].contains(HOSTILE));
    while !window.texts(".toast").await.is_empty() {
        window.script("document.querySelector('.toast > button:last-child')?.click()", json!([])).await;
    }
    window.click(".history-filters button", "Clear").await;
}

async fn compare(window: &Window) {
    window.find(ACTIVE_ROW, "Find trains").await;
    window.press(ACTIVE_ROW, &format!("c{ARROW_DOWN}")).await;
    window.find(&format!("{ACTIVE_ROW}:focus"), FLIGHTS).await;
    window.press(ACTIVE_ROW, "c").await;
    window.find(".history-footer", "2 chosen").await;
    window.survey("history-chosen").await;
    window.click(".history-footer button", "Compare").await;

    window.find(".compare-parting", "They part at step 2. They acted differently.").await;
    let actions = window.texts(".compare-move h3").await;
    assert!(actions[0].ends_with("Flights") && actions[1].ends_with("Trains"), "{actions:?}");
    assert_eq!(window.texts(".compare-run .badge").await, ["Verified", "Not possible"]);
    assert_eq!(window.texts(".compare-shot:has(rect):has(circle)").await.len(), 2);
    window.find(".compare-ending", HOSTILE).await;
    window.survey("compare").await;
    window.press(".compare-bar button", "n").await;
    window.lists(".compare-move h3", &["Finish", "Give up"]).await;
}
