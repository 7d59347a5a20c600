use waymark_protocol::{CoordinateSpace, Viewport};

use super::*;

fn usage(input: u64) -> Value {
    json!({"input_tokens": input, "output_tokens": 2, "cached_tokens": 1})
}

async fn spent(store: &Store) -> Vec<(String, [u64; 3])> {
    let all = store.spending().await.unwrap().into_iter();
    all.map(|it| (it.model, [it.usage.input_tokens, it.usage.output_tokens, it.usage.cached_tokens])).collect()
}

#[tokio::test]
async fn each_model_s_tokens_are_added_up_and_outlast_their_run() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let claim = begin(&store).await;
    let thought = |model, input| json!({"type": "thought", "model": model, "text": "", "reasoning": "", "calls": [], "usage": usage(input), "duration_ms": 1});
    let glance = json!({"image": "", "width": 1, "height": 1, "reply": "", "thought": "", "usage": usage(10)});
    let log = [
        thought("main", 100),
        thought("main", 200),
        thought("boastful", u64::MAX),
        json!({"type": "examined", "examination": {"inquiry": "verdict", "model": "judge", "usage": usage(50), "duration_ms": 1}}),
        json!({"type": "sighted", "evidence": {
            "instruction": "", "reason": "", "condition": "only_looks", "model": "eye", "exchanges": [glance, glance],
            "space": CoordinateSpace::Pixels, "viewport": Viewport::default(),
        }}),
        json!({"type": "corrected", "text": r#""type":"thought""#}),
    ];
    for event in log {
        store.append(&claim.id, 1, serde_json::from_value(event).unwrap()).await.unwrap();
    }
    store.end(&claim.id, Ending::new(Outcome::Verified)).await.unwrap();
    store.erase(&claim.id, Ok, Vec::new()).await.unwrap();
    let database = rusqlite::Connection::open(home.path().join("history.db")).unwrap();
    database.execute_batch("PRAGMA foreign_keys = ON; DELETE FROM runs").unwrap();

    let expected = [("boastful", [u64::MAX, 2, 1]), ("main", [300, 4, 2]), ("judge", [50, 2, 1]), ("eye", [20, 4, 2])];
    assert_eq!(spent(&store).await, expected.map(|(model, tokens)| (model.to_owned(), tokens)));
}

#[tokio::test]
async fn a_history_of_version_2_is_counted_in_its_own_months() {
    let home = tempfile::tempdir().unwrap();
    let old = rusqlite::Connection::open(home.path().join("history.db")).unwrap();
    old.execute_batch(&format!("{} PRAGMA user_version = 2", include_str!("../schema.sql"))).unwrap();
    let driver = Driver::Model { model: "m".into(), base_url: String::new() };
    let result = summary::ended(summary::begun("old", 1, &Task::default(), &driver), Ending::new(Outcome::Verified), 2);
    old.execute("INSERT INTO runs (id, running, result) VALUES ('old', 0, ?)", [json!(result).to_string()]).unwrap();
    for (seq, at) in [(1, 1_768_478_400_000_i64), (2, 1_771_156_800_000)] {
        let event = format!(r#"{{"seq":{seq},"at":{at},"step":1,"type":"thought","usage":{}}}"#, usage(7));
        old.execute("INSERT INTO events VALUES ('old', ?, ?)", (seq, event)).unwrap();
    }

    let spending = Store::open(home.path()).unwrap().spending().await.unwrap();
    let months = Vec::from_iter(spending.iter().map(|it| (&*it.month, &*it.model, it.usage.input_tokens)));
    assert_eq!(months, [("2026-02", "m", 7), ("2026-01", "m", 7)]);
}
