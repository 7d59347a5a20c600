//! A run with a search, Python, files, a blocked host and two approvals, from the launcher to its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::{any, get};
use axum::{Json, Router};
use serde_json::json;
use waymark_tests::{ModelRequest, Reply, ScriptedModel, Server, StandIn, wait_for};

use crate::desktop::Desktop;
use crate::steering::home_with;
use crate::window::Window;

const BASKET: &str = r#"<!doctype html><meta charset="utf-8"><title>Basket</title>
<body style="font: 24px sans-serif; margin: 60px"><h1>Basket</h1><table cellpadding="16" onclick="
  event.target.closest('tr').remove(); said.textContent = `${this.rows.length} left in the basket`">
<tr><td>Steel kettle</td><td>$40</td><td><button style="font: inherit">Delete steel</button></td></tr>
<tr><td>Glass kettle</td><td>$55</td><td><button style="font: inherit">Delete glass</button></td></tr>
</table><p id="said"></p>"#;

const CODE: &str = r#"import struct, zlib
prices = {"Steel": 40, "Glass": 55}
open("prices.csv", "w").write("kettle,price\n" + "".join(f"{k},{p}\n" for k, p in prices.items()))
bars = [n * 6 for price in prices.values() for n in [0] * 16 + [price] * 32] + [0] * 16
rows = b"".join(b"\0" + b"\x35\x56\xe0" * n + b"\xff" * 3 * (400 - n) for n in bars)
chunk = lambda body: struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
head = b"IHDR" + struct.pack(">IIBBBBB", 400, len(bars), 8, 2, 0, 0, 0)
open("chart.png", "wb").write(b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND"))
print("total", sum(prices.values()))"#;

const ENTER_AND_SPACE: [&str; 2] = ["\u{E007}", " "];

/// A shop whose logo is on another host, a SearXNG, and an engine that turns every search away.
fn shop(logo: &str) -> Server {
    let hits = json!({"results": [
        {"title": "Kettles <b>compared</b>", "url": "https://kettles.example/compared", "content": "Steel lasts longer."},
        {"title": "玻璃水壶怎么选", "url": "https://shuihu.example/glass", "content": "Glass costs more, and shows its scale."},
    ]});
    let routes = Router::new()
        .route("/", get(Html(format!(r#"{BASKET}<img alt="" src="{logo}">"#))))
        .route("/search", get(Json(hits)))
        .route("/busy", any(StatusCode::TOO_MANY_REQUESTS));
    Server::start(routes)
}

fn script(request: &ModelRequest, basket: &str) -> Reply {
    let click = |name| Reply::call("click", json!({"id": request.id(name)}));
    match request.number {
        1 => Reply::call("note", json!({"text": "Two kettles"})),
        2 => Reply::call("web_search", json!({"query": "kettle prices"})),
        3 => Reply::call("run_python", json!({"code": CODE})),
        4 => Reply::call("read_file", json!({"path": "prices.csv"}))
            .and("write_file", json!({"path": "advice.txt", "text": "Kettles\nKeep both\n"}))
            .and("edit_file", json!({"path": "advice.txt", "old": "Kettles\nKeep both", "new": "Kettles\nKeep steel"})),
        5 | 7 => Reply::call("navigate", json!({"url": basket})),
        6 => click("Delete steel"),
        8 => click("Delete glass"),
        9 => Reply::finish("The steel kettle is cheaper, and stays."),
        _ => Reply::never(),
    }
}

impl Window {
    pub async fn open_step(&self, phrase: &str) {
        self.show_steps().await;
        self.click(".step", phrase).await;
        self.find(".decision h2", phrase).await;
    }

    async fn strike(&self, keys: &[&str]) {
        let strokes = keys.iter().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": strokes.collect::<Vec<_>>()});
        self.post("/actions", json!({"actions": [keyboard]})).await;
    }
}

#[tokio::test]
async fn tools_have_their_views_and_risky_actions_wait_for_approval() {
    let fetches = Arc::new(AtomicUsize::new(0));
    let counted = fetches.clone();
    let cdn = Server::start(Router::new().fallback(async move || counted.fetch_add(1, Ordering::SeqCst).to_string()));
    let shop = shop(&cdn.url("/logo.png"));
    let [shop_host, cdn_host] = [&shop, &cdn].map(|server| server.url("").replace("http://", ""));
    let basket = shop.url("/");
    let examiner = StandIn::parts(&[("Compare the kettles", "fact"), ("keep the cheaper", "state")]);
    let model = ScriptedModel::start(move |request| script(request, &basket)).examiner(examiner);
    let home = home_with(&model);
    let (busy, searxng) = (shop.url("/busy"), shop.url("/search"));
    let search = [
        ("WAYMARK_SEARCH", "duckduckgo,searxng"),
        ("WAYMARK_SEARCH_DUCKDUCKGO_URL", busy.as_str()),
        ("WAYMARK_SEARCH_SEARXNG_URL", searxng.as_str()),
    ];
    let desktop = Desktop::start_with(home.path(), "", &search);
    let window = desktop.open_window().await;

    window.find(".composer", "").await;
    let secret = json!({"grant": {"name": "SHOP_PIN", "host": shop_host}, "value": "k9-plum-7731"});
    let save = "__TAURI_INTERNALS__.invoke('save_secret', arguments[0]).then(arguments[1], arguments[1])";
    assert!(window.post("/execute/async", json!({"script": save, "args": [secret]})).await.is_null());
    window.click(".composer-tools button", "Options").await;
    window.click(".composer-secrets [aria-pressed=false]", "SHOP_PIN").await;
    window.fill("allow", &shop_host).await;
    window.find(".composer-options [data-state=checked]", "When risky").await;
    window.survey("bounds").await;
    window.start_task("Compare the kettles and keep the cheaper", &shop.url("/")).await;

    window.find(".live-approval", "Delete steel").await;
    window.find(".live-asked .overlay-box[data-target]", "").await;
    window.find(".live-approval button:enabled", "Allow").await;
    window.strike(&ENTER_AND_SPACE).await;
    window.survey("approval").await;
    window.click(".live-approval button:enabled", "Don’t").await;
    window.find(".live-approval", "Delete glass").await;
    window.click(".live-approval button:enabled", "Allow").await;

    window.outcome().await;
    window.survey("tools-result").await;
    window.find(".result", "2 of 2 proved").await;
    window.find(".result-blocked", "Not among the allowed sites").await;
    assert_eq!(fetches.load(Ordering::SeqCst), 0);
    window.picture("tools-result").await;
    let chart = window.find(".result .made-files img", "").await;
    assert_eq!(window.script("return arguments[0].naturalWidth", json!([chart])).await, 400);
    window.find("[aria-label='Open prices.csv']", "").await;

    window.open_step("Delete glass").await;
    window.find(".decision .badge", "Approved").await;
    window.open_step("Delete steel").await;
    window.find(".decision .badge", "Declined").await;
    window.find(".stage .overlay-box[data-target]", "").await;
    window.survey("declined").await;
    window.open_step("Edit advice.txt").await;
    assert_eq!(window.texts(".tool-lines li").await, ["Kettles", "−Keep both", "+Keep steel"]);
    window.survey("edit").await;
    window.open_step("Read prices.csv").await;
    assert_eq!(window.texts(".tool-sheet td").await, ["Steel", "40", "Glass", "55"]);
    window.open_step("Run Python").await;
    window.find(".tool-text", "total 95").await;
    window.find(".tool-sheet .badge", "Local sandbox").await;
    window.survey("python").await;
    window.open_step("kettle prices").await;
    window.find(".tool-sheet .notice", "DuckDuckGo blocked the search").await;
    window.find(".tool-hits a[href='https://kettles.example/compared']", "compared").await;
    window.click("[role=tab]", "Proof").await;
    window.find(".details [data-state=open]", "keep the cheaper").await;
    window.survey("search").await;
    window.click(".step", "1 site blocked").await;
    window.click("[role=tab]", "Log").await;
    window.find(".step-log", &cdn_host).await;

    window.click(".step", "Result").await;
    window.click(".result-blocked label", &cdn_host).await;
    window.click(".result button:enabled", "run again").await;
    wait_for("the allowed host to be asked", || (fetches.load(Ordering::SeqCst) > 0).then_some(()));
    window.click(".run-header button", "Stop").await;
    window.click(".run-header button", "Edit and run").await;
    window.click(".composer-tools button", "Options").await;
    window.find(".composer-bounds", &format!("Only {shop_host}, {cdn_host}")).await;
    window.find(".composer-bounds", "Secret SHOP_PIN").await;
    window.survey("bounds-folded").await;
}
