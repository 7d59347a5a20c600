//! Times opening and searching the history through the engine, with 100 and with 10,000 runs.

use std::time::Instant;

use rusqlite::{Connection, params};
use serde_json::{Value, json};
use waymark_engine::{Config, Engine};
use waymark_protocol::HistoryQuery;
use waymark_tests::Home;

const ROUNDS: usize = 101;
/// Every search fills a page of this size in both histories, or finds the same few runs in both.
const PAGE: u32 = 20;
const FIRST_START: i64 = 1_700_000_000_000;
const HOUR: i64 = 3_600_000;
const CITIES: [(&str, &str); 5] =
    [("Beijing", "北京"), ("Chengdu", "成都"), ("Shenzhen", "深圳"), ("Hangzhou", "杭州"), ("Harbin", "哈尔滨")];
const SITES: [&str; 3] = ["flights.ctrip.com", "www.qunar.com", "www.booking.com"];
const MODELS: [&str; 3] = ["qwen-plus", "gpt-5", "deepseek-chat"];

#[tokio::main]
async fn main() {
    let homes = [home_with(100).await, home_with(10_000).await];
    report("open the engine, the first page and the filters' values", async |size| {
        let engine = open(&homes[size]);
        engine.search_history(HistoryQuery::default(), None, PAGE).await.unwrap();
        engine.history_facets().await.unwrap();
    })
    .await;

    let engines = homes.each_ref().map(open);
    for (what, query, expected) in searches() {
        let query: HistoryQuery = serde_json::from_value(query).unwrap();
        report(what, async |size| {
            let page = engines[size].search_history(query.clone(), None, PAGE).await.unwrap();
            assert_eq!(page.runs.len(), expected as usize, "{what}");
        })
        .await;
    }
}

fn searches() -> Vec<(&'static str, Value, u32)> {
    vec![
        ("the first page", json!({}), PAGE),
        ("a rare word", json!({"text": "zanzibar"}), 1),
        ("a common word", json!({"text": "flights"}), PAGE),
        ("a word being typed", json!({"text": "sh"}), PAGE),
        ("Chinese", json!({"text": "上海 机票"}), PAGE),
        ("one Chinese character", json!({"text": "票"}), PAGE),
        ("part of an address", json!({"text": "ctrip.com/search"}), PAGE),
        ("outcome", json!({"outcome": "failed"}), PAGE),
        ("site", json!({"site": "qunar.com"}), PAGE),
        ("model", json!({"model": "gpt-5"}), PAGE),
        ("date, the oldest days", json!({"from": FIRST_START, "until": FIRST_START + 72 * HOUR}), PAGE),
        ("star", json!({"starred": true}), PAGE),
        ("a filter that matches nothing", json!({"outcome": "blocked"}), 0),
        ("a word and a filter", json!({"text": "flights", "outcome": "verified"}), PAGE),
        ("a word and a date", json!({"text": "flights", "until": FIRST_START + 72 * HOUR}), PAGE),
    ]
}

fn open(home: &Home) -> Engine {
    Engine::open(Config::new(home.path())).unwrap()
}

/// Only the log is written here. The engine indexes it, as it does after an upgrade.
async fn home_with(runs: usize) -> Home {
    let home = Home::default();
    let engine = open(&home);
    engine.tidy_history().await.unwrap();
    let mut connection = Connection::open(home.path().join("history.db")).unwrap();
    let transaction = connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate).unwrap();
    (0..runs).for_each(|number| write_run(&transaction, number));
    transaction.commit().unwrap();
    let started = Instant::now();
    engine.history_facets().await.unwrap();
    println!("indexed {runs} runs in {:.1?}", started.elapsed());
    home
}

fn write_run(connection: &Connection, number: usize) {
    let (id, at) = (format!("{number:012x}"), FIRST_START + number as i64 * HOUR);
    let (task, answer) = task_and_answer(number);
    let driver = json!({"kind": "model", "model": MODELS[number / 2 % 3], "base_url": "http://127.0.0.1/v1"});
    let mut addresses: Vec<_> =
        (1..6).map(|page| format!("https://{}/search?trip={number}&page={page}", SITES[number % 3])).collect();
    addresses.push(format!("https://airline{}.test/booking/{}", number / 10, number * 7919));
    let result = json!({
        "id": id, "task": task, "outcome": if number % 4 == 3 { "failed" } else { "verified" }, "answer": answer,
        "data": (0..5).map(|row| json!({"flight": format!("MU{}", number + row), "price": 400 + row})).collect::<Vec<_>>(),
        "final_url": addresses[5], "steps": 6, "model_calls": 6, "checks": [], "driver": driver, "usage": {},
        "started_at": at, "duration_ms": 40_000,
    });
    let row = "INSERT INTO runs (id, running, result, starred) VALUES (?, 0, ?, ?)";
    connection.execute(row, params![id, result.to_string(), number.is_multiple_of(5)]).unwrap();

    let mut events = vec![json!({"type": "started", "task": {"text": task}, "driver": driver})];
    events.extend(addresses.iter().enumerate().map(|(step, url)| {
        let observation = json!({"url": url, "text": "[12] button Search 搜索\n".repeat(60)});
        json!({"type": "observed", "observation": observation, "screenshot": format!("{:064x}", number * 8 + step)})
    }));
    events.push(json!({"type": "ended", "result": result}));
    let mut log = connection.prepare_cached("INSERT INTO events (run, seq, event) VALUES (?, ?, ?)").unwrap();
    for (seq, mut event) in (1..).zip(events) {
        (event["seq"], event["at"], event["step"]) = (json!(seq), json!(at), json!(seq - 1));
        log.execute(params![id, seq, event.to_string()]).unwrap();
    }
}

fn task_and_answer(number: usize) -> (String, String) {
    let ((city, chinese), day, price) = (CITIES[number % 5], number % 28 + 1, 400 + number % 900);
    let city = if number == 42 { "Zanzibar" } else { city };
    if number.is_multiple_of(2) {
        (format!("Find flights from Shanghai to {city} on {day} January"), format!("MU{number} is cheapest: ¥{price}."))
    } else {
        (format!("查询1月{day}日上海到{chinese}的机票"), format!("最便宜的是 MU{number}，票价 {price} 元。"))
    }
}

/// The two sizes take turns, so that other load on the machine falls on both.
async fn report(what: &str, work: impl AsyncFn(usize)) {
    let mut times = [Vec::new(), Vec::new()];
    for size in [0, 1].repeat(ROUNDS) {
        let started = Instant::now();
        work(size).await;
        times[size].push(started.elapsed());
    }
    let [few, many] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1000.0
    });
    println!("{few:6.2} ms {many:6.2} ms {:5.1}x  {what}", many / few);
}
