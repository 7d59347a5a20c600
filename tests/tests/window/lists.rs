//! A list from its reading to its table, and beside another run's.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::Router;
use axum::extract::{Path, Query};
use axum::response::Html;
use axum::routing::get;
use rusqlite::{Connection, params};
use serde_json::json;
use tokio::sync::watch;
use waymark_engine::{Config, Engine};
use waymark_tests::{Home, ModelRequest, Reply, ScriptedModel, Server};

use crate::desktop::Desktop;
use crate::steering::home_with;
use crate::window::Window;

const CUSTOMERS: [&str; 4] = ["Northwind", "上海明华贸易", "Okafor &lt;b&gt;Ltd", "=1+1"];
const FIRST_CELLS: &str = ".grid td:first-child";
const GRID: &str = "[role=grid]";
const SHIFT_DOWN_RIGHT: &str = "\u{E008}\u{E015}\u{E014}\u{E000}";
const END: &str = "\u{E010}";
const HOME: &str = "\u{E011}";

/// 74 invoices, 20 to a page. The `cut` edition ends after two pages, and has one invoice paid.
fn invoices(edition: &str, page: u32) -> Html<String> {
    let row = |number: u32| {
        let status = if number.is_multiple_of(3) || (edition == "cut" && number == 2) { "Paid" } else { "Open" };
        let (customer, amount) = (CUSTOMERS[number as usize % 4], number * 37 % 74 + number * 2);
        format!("<tr><td>INV-{number:03}<td>{customer}<td>{status}<td>${amount}.50")
    };
    let rows: String = (page * 20 - 19..=(page * 20).min(74)).map(row).collect();
    let last = if edition == "cut" { 2 } else { 4 };
    let next = if page < last { format!("<a href='?page={}'>Next</a>", page + 1) } else { String::new() };
    Html(format!(
        "<!doctype html><meta charset=utf-8><title>Invoices</title><h1>Invoices</h1><p>74 results</p>
        <table width=700><thead><tr><th>Invoice<th>Customer<th>Status<th>Amount<tbody>{rows}</table><nav>{next}</nav>"
    ))
}

fn script(request: &ModelRequest) -> Reply {
    let body = request.body.to_string();
    let name = regex::Regex::new(r"\[(e\d+)\] list").unwrap().captures_iter(&body).last();
    let sql = format!("SELECT * FROM {}", name.as_ref().map_or("", |name| &name[1]));
    match request.number {
        1 | 4 => Reply::call("collect", json!({})),
        2 | 5 => Reply::call("query", json!({"sql": sql})),
        _ => Reply::call("finish", json!({"answer": "Here are the invoices.", "sql": sql})),
    }
}

#[tokio::test]
async fn a_list_shows_its_progress_its_count_and_what_changed() {
    let (release, released) = watch::channel(false);
    let serve = move |Path(edition): Path<String>, Query(query): Query<HashMap<String, u32>>| {
        let (page, mut released) = (query.get("page").copied().unwrap_or(1), released.clone());
        async move {
            if page == 3 {
                released.wait_for(|released| *released).await.unwrap();
            }
            invoices(&edition, page)
        }
    };
    let (site, model) = (Server::start(Router::new().route("/{edition}", get(serve))), ScriptedModel::start(script));
    let home = home_with(&model);
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task("Collect the invoices", &site.url("/whole")).await;
    window.find(".live-action:has([role=progressbar])", "0 of 74 rows").await;
    window.survey("lists-live").await;
    release.send(true).unwrap();
    window.find(".result .list-count[data-tone=good]", "74 of 74 rows").await;
    window.survey("lists-result").await;
    sort_filter_and_trace(&window).await;
    copy(&window).await;

    window.open_step("Read the whole list").await;
    window.find(".tool-sheet:has(.screenshot)", "Invoice · Customer · Status · Amount").await;
    window.survey("lists-collect").await;
    window.open_step("Query the rows").await;
    window.find(".tool-sheet td", "INV-001").await;
    window.survey("lists-query").await;

    window.start_task("Collect them again", &site.url("/cut")).await;
    window.find(".result .list-count[data-tone=warn]", "40 of 74 rows").await;
    window.survey("lists-part").await;
    window.click(".run-header button", "Export").await;
    window.click("[role=menuitem]", "web page").await;
    window.find(".toast .caption", ".html").await;
    let report = std::fs::read_to_string(window.texts(".toast .caption").await.pop().unwrap()).unwrap();
    assert!(report.contains("40 of 74 rows") && report.contains("not known to be the whole list"));
    for page in report.split(r##"href="#page-"##).skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(report.contains(&format!(r#"id="page-{page}""#)), "a row leads to page {page}, which is not there");
    }

    window.click(".toast > button:last-child", "").await;
    window.go_to("History").await;
    for task in ["Collect the invoices", "Collect them again"] {
        window.click(&format!(".history-list li:has([title='{task}']) > input"), "").await;
    }
    window.click(".history-footer button", "Compare").await;
    window.find(".compare-rows", "1 changed, 0 added, 34 gone, 39 the same").await;
    window.find(".compare-rows .notice", "only in part").await;
    window.find(".compare-rows td:has(del):has(ins)", "Open Paid").await;
    window.survey("lists-compare").await;
}

impl Window {
    async fn starts_with(&self, first: &str) {
        self.lists(".grid [aria-rowindex='2'] td:first-child", &[first]).await;
    }
}

async fn sort_filter_and_trace(window: &Window) {
    window.find(".grid td", "Okafor <b>Ltd").await;
    window.click(".grid th button", "Amount").await;
    window.starts_with("INV-002").await;
    window.click(".grid th button", "Amount").await;
    window.starts_with("INV-073").await;
    window.fill("rows", "paid inv-06").await;
    window.lists(FIRST_CELLS, &["INV-069", "INV-063", "INV-066", "INV-060"]).await;
    window.click(".data-value", "INV-063").await;
    window.find(".source mark", "INV-063").await;
    window.find(".source .stage-address", "page=4").await;
    window.survey("lists-source").await;
    window.click(".source button", "Back").await;
    window.lists(FIRST_CELLS, &["INV-069", "INV-063", "INV-066", "INV-060"]).await;
}

async fn copy(window: &Window) {
    window.press(GRID, HOME).await;
    window.press(GRID, SHIFT_DOWN_RIGHT).await;
    window.survey("lists-chosen").await;
    window.click(".grid-tools button", "Copy selection").await;
    window.find(".toast", "Copied from 2 rows").await;
    let pasteboard = "document.body.append(Object.assign(document.createElement('textarea'), { name: 'pasted' }))";
    window.script(pasteboard, json!([])).await;
    window.press("[name=pasted]", "\u{E009}v\u{E000}").await;
    assert_eq!(window.value("pasted").await, "INV-069\t上海明华贸易\nINV-063\t'=1+1");
    window.script("document.querySelector('[name=pasted]').remove()", json!([])).await;
    window.click(".toast > button", "").await;
}

#[tokio::test]
async fn a_schedule_tells_of_the_rows_that_differ() {
    static PRICE: AtomicU32 = AtomicU32::new(40);
    let kettles = async || {
        Html(format!(
            "<h1>Kettles</h1><table><tr><th>Name<th>Price<tr><td>Steel<td>${}<tr><td>Glass<td>$55<tr><td>Iron<td>$70</table>",
            PRICE.load(Ordering::SeqCst)
        ))
    };
    let (site, model) = (Server::start(Router::new().route("/", get(kettles))), ScriptedModel::start(script));
    let home = home_with(&model);
    let checks = home.file("checks.toml", "[[check]]\nkind = 'output'\nfields = ['Name', 'Price']");
    let run = home.waymark(&["run", "List the kettles", "--url", &site.url("/"), "--checks", &checks, "--json"]).json();
    let saved = home.waymark(&["routine", "save", run["id"].as_str().unwrap(), "kettles"]);
    assert_eq!(saved.code, Some(0), "{saved:?}");
    let schedule = json!({"id": "1", "routine": "kettles", "cron": "0 9 1 1 *", "enabled": true, "catch_up": true});
    let kept = json!({
        "schedule": schedule, "missed": 0, "settled_at": 0, "fingerprint": "of that run",
        "last_run": run["id"], "last_outcome": "verified",
    });
    home.file("schedules.json", json!({"version": 1, "schedules": [kept]}).to_string());
    PRICE.store(35, Ordering::SeqCst);

    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.find(".toast", r#"Steel: Price "$40" → "$35""#).await;
    window.picture("lists-news").await;
    window.click(".toast button", "Compare").await;
    window.find(".compare-rows td", "$40 $35").await;
}

#[tokio::test]
async fn a_hundred_thousand_rows_are_sorted_and_filtered_and_few_are_drawn() {
    let home = Home::default();
    store_rows(&home, 100_000);
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.open_run("Parts").await;
    window.find(".grid-tools", "100,000 rows").await;
    window.press(GRID, END).await;
    window.find(FIRST_CELLS, "P-99999").await;
    assert!(window.texts(FIRST_CELLS).await.len() < 60);
    window.survey("lists-long").await;
    window.click(".grid th button", "Price").await;
    window.starts_with("P-99999").await;
    window.fill("rows", "p-54321").await;
    window.lists(FIRST_CELLS, &["P-54321"]).await;
}

/// A run whose parts get cheaper row by row.
fn store_rows(home: &Home, count: u32) {
    drop(Engine::open(Config::new(home.path())).unwrap());
    let driver = json!({"kind": "model", "model": "m", "base_url": ""});
    let part = |row| json!({"Part": format!("P-{row}"), "Price": format!("${}.00", count - row)});
    let result = json!({
        "id": "1", "task": "Parts", "outcome": "unverified", "answer": "", "data": Vec::from_iter((0..count).map(part)),
        "final_url": "", "steps": 0, "model_calls": 0, "checks": [], "driver": driver, "usage": {},
        "started_at": 1, "duration_ms": 1,
    });
    let started = json!({"seq": 1, "at": 1, "step": 0, "type": "started", "task": {"text": "Parts"}, "driver": driver});
    let ended = json!({"seq": 2, "at": 2, "step": 0, "type": "ended", "result": result});
    let history = Connection::open(home.path().join("history.db")).unwrap();
    history.execute("INSERT INTO runs (id, running, result) VALUES ('1', 0, ?)", [result.to_string()]).unwrap();
    for (seq, event) in [(1, started), (2, ended)] {
        history
            .execute("INSERT INTO events (run, seq, event) VALUES ('1', ?, ?)", params![seq, event.to_string()])
            .unwrap();
    }
}
