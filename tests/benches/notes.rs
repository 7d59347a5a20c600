//! Times `waymark knowledge search`, from the start of the process to its end, over 100 and 10,000 notes.

use std::fs;
use std::time::Instant;

use waymark_tests::Home;

const ROUNDS: usize = 15;
const TOPICS: [&str; 4] = ["flight, 机票", "hotel, 酒店", "refund, 退款", "invoice, 发票"];
const SEARCHES: [&[&str]; 3] = [
    &["flights from Shanghai to Beijing on Ctrip"],
    &["查询上海到北京的机票"],
    &["ask for a refund", "--url", "https://site42.test/"],
];

fn main() {
    let homes = [100, 10_000].map(home_with);
    report("first search, which builds the index", 1, &homes, |home, _| search(home, SEARCHES[0]));
    for arguments in SEARCHES {
        report(arguments[0], ROUNDS, &homes, |home, _| search(home, arguments));
    }
    report("after a note is added, when every file is looked at", ROUNDS, &homes, |home, round| {
        write_note(home, 20_000 + round);
        search(home, SEARCHES[0])
    });
}

fn home_with(notes: usize) -> Home {
    let home = Home::default();
    fs::create_dir(home.path().join("notes")).unwrap();
    (0..notes).for_each(|number| write_note(&home, number));
    home
}

fn write_note(home: &Home, number: usize) {
    let topic = TOPICS[number % TOPICS.len()];
    let body = format!("Ask for a {topic} under menu{number}. 从上海或北京出发时，先登录再查询。");
    home.file(
        &format!("notes/{number}.md"),
        format!("+++\nsite = 'site{number}.test'\nkeywords = '{topic}'\n+++\n{body}"),
    );
}

/// Milliseconds.
fn search(home: &Home, arguments: &[&str]) -> f64 {
    let started = Instant::now();
    let output = home.command("waymark").args(["knowledge", "search", "--json"]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    started.elapsed().as_secs_f64() * 1000.0
}

/// The two sizes take turns, so that other load on the machine falls on both.
fn report(what: &str, rounds: usize, homes: &[Home; 2], measure: impl Fn(&Home, usize) -> f64) {
    let times: Vec<_> = (0..rounds).map(|round| homes.each_ref().map(|home| measure(home, round))).collect();
    let [few, many] = [0, 1].map(|size| {
        let mut times: Vec<_> = times.iter().map(|pair| pair[size]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    });
    println!("{few:6.0} ms {many:6.0} ms {:5.1}x  {what}", many / few);
}
