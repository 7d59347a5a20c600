//! Peak memory of `waymark routine run --rows` for 100 and 1,000 rows of ten records each. It reads /proc.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use waymark_tests::{Home, Pages};

const LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// Adding up the browsers' pages is slow.
const LOOKS_PER_BROWSER_LOOK: u32 = 200;

fn main() {
    let stock: String = (0..10).map(|at| format!("<tr><td>Part {at}<td>Shelf {at}<td>{at}.50")).collect();
    let table = format!("<table><tr><th>Part<th>Place<th>Price{stock}</table>");
    let pages = Pages::serve(&[("/open", &format!("<input aria-label=Name>{table}")), ("/shut", "<p>Shut")]);
    let routine = format!(
        "version = 1\ntask = 'Look up {{name}}'\nstart = '{}'\ninputs = {{name = {{}}, door = {{}}}}
        step = [{{tool = 'type', target.name = 'Name', text = '{{name}}'}}]
        output.fields = [{{name = 'part', column = 'Part'}}, {{name = 'price', column = 'Price', number = true}}]
        check = [{{kind = 'field', name = 'Name', equals = '{{name}}'}}]",
        pages.url("/{door}")
    );
    for rows in [100, 1_000] {
        let home = Home::default();
        assert_eq!(home.waymark(&["routine", "import", &home.file("stock.toml", &routine)]).code, Some(0));
        // With one row failed, the same command again plays nothing and only writes the results.
        let lines: String = (1..rows).map(|row| format!("Customer {row},open\n")).collect();
        home.file("rows.csv", format!("name,door\nNobody,shut\n{lines}"));
        for (work, out) in [("play, to CSV", "out.csv"), ("write CSV", "out.csv"), ("write xlsx", "out.xlsx")] {
            let started = Instant::now();
            let (own, browsers) = peaks(&home, out);
            let seconds = started.elapsed().as_secs();
            println!("{rows:5} rows, {work:12}: Waymark {own:5.1} MB, browsers {browsers:4.0} MB, {seconds} s");
        }
        let written = fs::read_to_string(home.path().join("out.csv")).unwrap();
        assert_eq!(written.matches(",verified,").count(), (rows - 1) * 10);
    }
}

/// Megabytes: the command's own resident peak, and the most that its browsers were seen to hold together.
fn peaks(home: &Home, out: &str) -> (f64, f64) {
    let mut command = home.command("waymark");
    command.args(["routine", "run", "stock", "--headless", "--rows", "rows.csv", "--out", out]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (mut own, mut browsers, mut looks) = (0.0_f64, 0.0_f64, 0);
    while child.try_wait().unwrap().is_none() {
        own = own.max(megabytes(child.id(), "status", "VmHWM:"));
        if looks % LOOKS_PER_BROWSER_LOOK == 0 {
            let shares = descendants(child.id()).into_iter().map(|pid| megabytes(pid, "smaps_rollup", "Pss:"));
            browsers = browsers.max(shares.sum());
        }
        looks += 1;
        sleep(LOOK_INTERVAL);
    }
    (own, browsers)
}

/// Nothing for a process that has ended.
fn megabytes(pid: u32, file: &str, label: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
    let kilobytes = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0.0) / 1024.0
}

fn descendants(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let listed: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children = listed.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(|child| [child].into_iter().chain(descendants(child))).collect()
}
