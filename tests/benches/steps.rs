//! Times moving between steps in the real window, in a run of 10 steps and in one of 500.

#[allow(dead_code)]
#[path = "../tests/window/desktop.rs"]
mod desktop;
#[allow(dead_code)]
#[path = "../tests/window/picture.rs"]
mod picture;
#[allow(dead_code)]
#[path = "../tests/window/window.rs"]
mod window;

use std::time::Instant;

use serde_json::json;
use waymark_tests::{Home, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::window::Window;

const LENGTHS: [usize; 2] = [10, 500];
const TABS: [&str; 3] = ["Decision", "Elements", "Model"];
const MOVES: usize = 60;
const MOST_RATIO: f64 = 2.0;

/// Each click changes the page, so that every step has a screenshot of its own.
const PAGE: &str = r#"<meta charset="utf-8"><title>Counter</title><h1 id="count">0</h1>
<button onclick="count.textContent++">Add one</button>
<script>for (let n = 0; n < 60; n++) document.write(`<a href="/${n}" style="float: left; width: 18%; height: 40px">Link ${n}</a>`)</script>"#;

/// Presses a key, and answers with the milliseconds until the step's screenshot is decoded and painted.
const MOVE: &str = "const [key, done] = arguments;
    const held = () => document.querySelector('.steps [role=listbox]').getAttribute('aria-activedescendant');
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    (async () => {
        const [from, started] = [held(), performance.now()];
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        await null;
        while (held() === from || document.querySelector('.details .spinner')) await frame();
        await document.querySelector('.stage .screenshot img').decode();
        await frame();
        done(performance.now() - started);
    })()";

#[tokio::main]
async fn main() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", PAGE)]));
    for steps in LENGTHS {
        record(&home, &pages.url("/"), steps);
    }
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    let (short, long) = (measure(&window, LENGTHS[0]).await, measure(&window, LENGTHS[1]).await);
    for ((tab, short), long) in TABS.into_iter().zip(short).zip(long) {
        let ratio = long / short;
        println!("{tab} tab, median move: {short:.0} ms in 10 steps, {long:.0} ms in 500, ratio {ratio:.2}");
        assert!(ratio <= MOST_RATIO, "a move in the long run takes more than {MOST_RATIO} times as long");
    }
}

fn task(steps: usize) -> String {
    format!("Count for {steps} steps")
}

/// A real run of this many steps, with a scripted model.
fn record(home: &Home, url: &str, steps: usize) {
    let model = ScriptedModel::start(move |request| {
        if request.number < steps {
            Reply::call("click", json!({"id": request.id("Add one")}))
        } else {
            Reply::finish("Counted.")
        }
    });
    let mut command = home.command("waymark");
    command.args(["run", &task(steps), "--headless", "--json", "--url", url, "--base-url", &model.base_url()]);
    let output = command.args(["--max-steps", "1000", "--timeout", "3600"]).output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["steps"].as_u64() >= Some(steps as u64), "{result}");
}

/// The median time of a move, with each of the tabs open.
async fn measure(window: &Window, steps: usize) -> Vec<f64> {
    window.go_to("History").await;
    let row = window.find(".history-row", &task(steps)).await;
    let started = Instant::now();
    window.on(row, "click", json!({})).await;
    window.find(".result-answer", "Counted.").await;
    println!("{steps} steps open in {} ms", started.elapsed().as_millis());

    time_move(window, "ArrowUp").await;
    let mut medians = Vec::new();
    for tab in TABS {
        window.click("[role=tab]", tab).await;
        let mut times = Vec::new();
        // The long run is walked straight on, so that its lists scroll and no picture is met twice.
        let stretch = if steps > TABS.len() * MOVES { MOVES } else { 6 };
        for number in 0..MOVES {
            let key = if (number / stretch).is_multiple_of(2) { "ArrowUp" } else { "ArrowDown" };
            times.push(time_move(window, key).await);
        }
        times.sort_by(f64::total_cmp);
        medians.push(times[MOVES / 2]);
    }
    medians
}

async fn time_move(window: &Window, key: &str) -> f64 {
    window.post("/execute/async", json!({"script": MOVE, "args": [key]})).await.as_f64().unwrap()
}
