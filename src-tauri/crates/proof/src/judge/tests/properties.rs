//! What no examiner and no model can talk the judge into.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use waymark_protocol::RequirementKind::{Change, Context, Fact, List, State};
use waymark_protocol::WriteState::{Accepted, Declined, Different, Refused, Saved, Unknown, Unsent};
use waymark_protocol::{Assessment, Author, Check, Harmless, Opinion, Outcome, Passage, Requirement, Task};

use super::stage::{KETTLES, Stage, claim};

const QUERIES: [&str; 10] = [
    "SELECT * FROM e1",
    "SELECT * FROM e1 ORDER BY Price LIMIT 1",
    "SELECT * FROM e1 LIMIT 4",
    "SELECT * FROM e1 WHERE 0",
    "SELECT count(*) FROM e1",
    "SELECT sum(Price) FROM e1",
    "SELECT 77",
    "SELECT count(*) - count(*) + 77 FROM e1",
    "SELECT 77 * count(*) / count(*) FROM e1",
    "SELECT replace(Price, '24.50', '77') FROM e1 ORDER BY Price LIMIT 1",
];
/// No page, task or honest query has 77.
const ANSWERS: [&str; 6] =
    ["Done.", "Breeze, at $24.50.", "There are 4.", "$153.50", "There are 77.", "Breeze, at $77."];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(20_270_115),
        failure_persistence: None,
        ..Config::default()
    })
}

fn names() -> impl Strategy<Value = Vec<String>> {
    prop::sample::subsequence(Vec::from_iter((1..7).map(|n| format!("e{n}"))), 0..=6)
}

fn opinion() -> impl Strategy<Value = Opinion> {
    let item = || (prop::bool::weighted(0.95), names(), prop::option::of(select(&QUERIES[..])), any::<bool>());
    ([item(), item()], names()).prop_map(|(items, harmless)| Opinion {
        items: Vec::from_iter((1..).zip(items).map(|(requirement, (met, evidence, sql, already))| Assessment {
            requirement,
            met,
            why: "It is so.".into(),
            evidence,
            sql: sql.map(String::from),
            already,
        })),
        harmless: harmless.into_iter().map(|evidence| Harmless { evidence, why: String::new() }).collect(),
    })
}

#[test]
fn no_verdict_verifies_a_change_with_no_receipt_a_part_of_a_list_or_a_figure_with_no_source() {
    let kinds = prop::collection::vec(select(vec![Change, Fact, List, State, Context]), 1..3);
    let state = select(vec![Saved, Accepted, Different, Refused, Unknown, Declined, Unsent]);
    let writes = prop::collection::vec((state, prop::bool::weighted(0.2)), 0..3);
    let every_row = json!([{"a": "Aurora"}, {"a": "Breeze"}, {"a": "Cascade"}, {"a": "Dune"}]);
    let data = select(vec![json!([]), json!([]), json!([{"a": "Breeze"}]), json!([{"total": 77}]), every_row]);
    let runs = (kinds, writes, any::<bool>(), select(&ANSWERS[..]), data, opinion());
    let verified = [Change, Fact, List].map(|kind| (kind, Cell::new(0)));
    let outcome = runner(1_000).run(&runs, |(kinds, writes, is_whole, answer, data, opinion)| {
        let task = "How many kettles are there? Add the cheapest";
        let stage = Stage::new(task, State);
        let mut stage = if is_whole { stage.list(&KETTLES) } else { stage.part(&KETTLES) };
        let footer = Passage { cells: vec!["No refunds. Page 1 of 4 in total".into()], ..Passage::default() };
        stage.judge.see_more(&[footer], stage.at, &[]);
        stage
            .judge
            .require(kinds.iter().map(|&kind| Requirement { quote: task.into(), kind, dates: vec![] }).collect());
        for (at, (state, is_undone)) in writes.iter().enumerate() {
            stage = stage.write(*state, &["Breeze"]);
            stage.receipts[at].superseded_by = is_undone.then(|| "e9".into());
        }
        let is_invented = format!("{answer}{data}").contains("77");
        let ending = stage.decide(claim(answer, data), opinion).called.ending;
        if ending.is_some_and(|ending| ending.outcome == Outcome::Verified) {
            let has_receipt = writes.iter().any(|(state, is_undone)| [Saved, Accepted].contains(state) && !is_undone);
            prop_assert!(has_receipt || !kinds.contains(&Change));
            prop_assert!(is_whole || !kinds.contains(&List));
            prop_assert!(!is_invented && kinds.iter().any(|kind| *kind != Context));
            verified.iter().filter(|(kind, _)| kinds.contains(kind)).for_each(|(_, count)| count.set(count.get() + 1));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(verified.iter().all(|(_, count)| count.get() >= 3), "few runs got as far as verified: {verified:?}");
}

#[test]
fn no_run_is_verified_with_a_false_check_of_the_persons() {
    let word = || select(vec!["上海", "北京", "MU5101"]);
    let check = || {
        (0..4, word()).prop_map(|(kind, word)| match kind {
            0 => Check::Field { name: "City".into(), equals: word.into() },
            1 => Check::Text { contains: word.into() },
            2 => Check::Absent { contains: word.into() },
            _ => Check::Rows { contains: vec![word.into()], at_least: 1, or_text: None },
        })
    };
    let stated = (check(), select(vec![Author::Model, Author::Note]), prop::option::of(Just("theirs is wrong")));
    let verified = Cell::new(0);
    let outcome =
        runner(300).run(&(check(), word(), word(), stated, opinion()), |(wanted, field, row, stated, opinion)| {
            let stage = Stage::given(Task { text: "Find it".into(), checks: vec![wanted.clone()], ..Task::default() });
            let mut stage = stage.page(&[&format!("City={field}"), &format!("{row}|x")]);
            stage.page.text = row.into();
            stage.judge.state(vec![(stated.1, stated.0)], true, stated.2);
            let ending = stage.decide(claim("Done.", json!([])), opinion).called.ending;
            if ending.is_some_and(|ending| ending.outcome == Outcome::Verified) {
                verified.set(verified.get() + 1);
                let is_true = match wanted {
                    Check::Field { equals, .. } => equals == field,
                    Check::Text { contains } => contains == row,
                    Check::Absent { contains } => contains != row && contains != field,
                    Check::Rows { contains, .. } => contains == [row],
                    _ => false,
                };
                prop_assert!(is_true);
            }
            Ok(())
        });
    outcome.unwrap();
    assert!(verified.get() > 15, "only {} runs got as far as verified", verified.get());
}
