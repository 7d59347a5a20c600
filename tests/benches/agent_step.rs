//! Times a whole step of `waymark run` with a model that answers at once: from one request to the
//! next, so with the click, its wait, the observation, the checks, the screenshot and the history.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::json;
use waymark_tests::{Home, Pages, Reply, ScriptedModel};

const CLICKS: usize = 30;

fn main() {
    let counter = "<button onclick='count.textContent = `Count ${++window.clicks}`'>Add one</button>
        <p id=count>Count 0</p><script>window.clicks = 0</script>";
    let fields: String = (0..12).map(|number| format!("<p><label>Field {number} <input></label>")).collect();
    let pages = Pages::serve(&[("/", &format!("{counter}{fields}"))]);

    let arrivals = Arc::new(Mutex::new(Vec::new()));
    let noted = arrivals.clone();
    let model = ScriptedModel::start(move |request| {
        noted.lock().unwrap().push(Instant::now());
        match request.number {
            ..=CLICKS => Reply::call("click", json!({"id": request.id("Add one")})),
            _ => Reply::call("finish", json!({"answer": "Counted."})),
        }
    });
    let home = Home::default();
    let checks = home.file("checks.toml", format!("[[check]]\nkind = 'text'\ncontains = 'Count {CLICKS}'"));
    let (url, base_url) = (pages.url("/"), model.base_url());
    let arguments =
        ["run", "Count", "--url", &url, "--base-url", &base_url, "--checks", &checks, "--headless", "--json"];
    assert_eq!(home.waymark(&arguments).json()["outcome"], "verified");

    let mut steps: Vec<_> = arrivals.lock().unwrap().windows(2).map(|pair| (pair[1] - pair[0]).as_millis()).collect();
    steps.sort_unstable();
    println!("median {} ms, from {} to {}, over {CLICKS} steps", steps[CLICKS / 2], steps[0], steps[CLICKS - 1]);
}
