//! How the cost of `waymark` grows: with the records that are checked, with checks on a long page, and with the rows
//! of a batch. Name some of `records`, `stop`, `steps` and `batch` to run only those.

use std::process::Command;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;
use waymark_tests::{Home, Pages, Reply, Running, ScriptedModel};

const OUTPUT: &str = "[[check]]\nkind = 'output'\nfields = ['code', 'price']";
const CLICKS: usize = 15;
const BATCH_ROWS: usize = 30;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] = [("records", records), ("stop", stop), ("steps", steps), ("batch", batch)];
    for (_, measure) in parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name)) {
        measure();
    }
}

fn stock(rows: usize) -> String {
    let rows: String = (0..rows).map(|row| format!("<tr><td>K{row:06}<td>${}.50", row + 10)).collect();
    format!("<table><tr><th>Code<th>Price{rows}</table>")
}

fn start(home: &Home, pages: &Pages, model: &ScriptedModel, checks: Option<&str>) -> Running {
    let mut command = home.command("waymark");
    command.args(["run", "Work", "--url", &pages.url("/"), "--base-url", &model.base_url(), "--headless", "--json"]);
    if let Some(checks) = checks {
        command.args(["--checks", &home.file("checks.toml", checks)]);
    }
    Running::start(&mut command)
}

/// Has a model hand in every row of a table, last first. `then` is given the run and the moment of that reply.
fn hand_in(count: usize, then: impl FnOnce(Running, Instant)) {
    let record = |row: usize| json!({"code": format!("K{row:06}"), "price": format!("${}.50", row + 10)});
    let finish = json!({"answer": "All.", "data": (0..count).rev().map(record).collect::<Vec<_>>()}).to_string();
    let (asked, moments) = mpsc::channel();
    let model = ScriptedModel::start(move |_| {
        asked.send(Instant::now()).unwrap();
        Reply::call("finish", &finish).whole()
    });
    let (home, pages) = (Home::default(), Pages::serve(&[("/", &stock(count))]));
    let run = start(&home, &pages, &model, Some(OUTPUT));
    then(run, moments.recv().unwrap());
}

fn records() {
    for count in [1_000, 10_000] {
        hand_in(count, |run, since| {
            assert_eq!(run.wait().json()["outcome"], "verified");
            println!("{count:6} records: {:.2?} from finish to exit", since.elapsed());
        });
    }
}

fn stop() {
    for delay in [100, 500, 1_500, 3_000].map(Duration::from_millis) {
        hand_in(10_000, |run, _| {
            sleep(delay);
            let since = Instant::now();
            assert!(Command::new("kill").args(["-INT", &run.pid().to_string()]).status().unwrap().success());
            let outcome = run.wait().json()["outcome"].take();
            println!("Ctrl-C {delay:.1?} into checking 10,000 records: {outcome} after {:.2?}", since.elapsed());
        });
    }
}

fn steps() {
    let counter = "<button onclick='count.textContent = `Count ${++window.clicks}`'>Add one</button>
        <p id=count>Count 0</p><script>window.clicks = 0</script>";
    let pages = Pages::serve(&[("/", &format!("{counter}{}", stock(10_000)))]);
    let checks = format!(
        "check = [{{kind = 'text', contains = 'Count {CLICKS}'}}, {{kind = 'rows', contains = 'K009000'}},
            {{kind = 'rows', contains = '$', at_least = 5}}]"
    );
    let [unchecked, checked] = [None, Some(&*checks)].map(|checks| {
        let arrivals = Arc::new(Mutex::new(Vec::new()));
        let noted = arrivals.clone();
        let model = ScriptedModel::start(move |request| {
            noted.lock().unwrap().push(Instant::now());
            match request.number {
                ..=CLICKS => Reply::call("click", json!({"id": request.id("Add one")})),
                _ => Reply::finish("Counted."),
            }
        });
        let home = Home::default();
        assert_eq!(start(&home, &pages, &model, checks).wait().json()["outcome"], "verified");
        let mut steps: Vec<_> = arrivals.lock().unwrap().windows(2).map(|pair| pair[1] - pair[0]).collect();
        steps.sort_unstable();
        steps[CLICKS / 2]
    });
    let ratio = checked.div_duration_f64(unchecked);
    println!("a step on 10,000 rows: {unchecked:.0?} unchecked, {checked:.0?} checked, ratio {ratio:.2}");
}

fn batch() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", "<input aria-label=Name>")]));
    let routine = format!(
        "version = 1\ntask = 'Enter {{name}}'\nstart = '{}'\ninputs.name = {{}}
        step = [{{tool = 'type', target.name = 'Name', text = '{{name}}'}}]
        check = [{{kind = 'field', name = 'Name', equals = '{{name}}'}}]",
        pages.url("/")
    );
    assert_eq!(home.waymark(&["routine", "import", &home.file("enter.toml", routine)]).code, Some(0));
    let names: String = (0..BATCH_ROWS).map(|row| format!("Customer {row}\n")).collect();
    let (rows, since) = (home.file("rows.csv", format!("name\n{names}")), Instant::now());
    let played = home.waymark(&["routine", "run", "enter", "--headless", "--rows", &rows, "--out", "out.csv"]);
    assert_eq!(played.code, Some(0), "{played:?}");
    println!("a batch of {BATCH_ROWS}: {:.2} rows a second", BATCH_ROWS as f64 / since.elapsed().as_secs_f64());
}
