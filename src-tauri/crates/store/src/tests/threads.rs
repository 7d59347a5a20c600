use waymark_protocol::{GroupKind, Turn};

use super::*;

fn driver() -> Driver {
    Driver::Routine { name: "enter".into(), inputs: Default::default() }
}

async fn run(store: &Store, task: Task) -> RunId {
    let claim = store.begin(task, driver()).await.unwrap();
    store.end(&claim.id, Ending::new(Outcome::Verified)).await.unwrap();
    claim.id.clone()
}

fn after(first: &str, text: &str) -> Task {
    let turn = Turn { conversation: first.into(), follows: first.into(), goes_on: false, reopens: true };
    Task { text: text.into(), turn: Some(turn), ..Task::default() }
}

#[tokio::test]
async fn a_history_of_version_2_gains_threads_and_each_is_one_entry_on_whatever_page() {
    let home = tempfile::tempdir().unwrap();
    let released = format!("{} PRAGMA user_version = 2", include_str!("../schema.sql"));
    let old = rusqlite::Connection::open(home.path().join("history.db")).unwrap();
    old.execute_batch(&released).unwrap();
    let task = Task { text: "kettles".into(), ..Task::default() };
    let result = summary::ended(summary::begun("old", 1, &task, &driver()), Ending::new(Outcome::Verified), 2);
    old.execute("INSERT INTO runs (id, running, result) VALUES ('old', 0, ?)", [json!(result).to_string()]).unwrap();

    let store = Store::open(home.path()).unwrap();
    for _ in 0..3 {
        run(&store, Task { batch: Some("b".into()), ..Task::default() }).await;
    }
    run(&store, Task::default()).await;
    let second = run(&store, after("old", "only red kettles")).await;
    let live = store.begin(after("old", "as Excel"), driver()).await.unwrap();
    assert!(store.begin(after("old", "at the same time"), driver()).await.is_err());
    assert_eq!(store.conversation(&second).await.unwrap().len(), 3);

    let query = |text: &str| HistoryQuery { text: text.into(), grouped: true, ..HistoryQuery::default() };
    let first_page = store.search(query(""), None, 2).await.unwrap();
    let rest = store.search(query(""), first_page.next, 9).await.unwrap();
    let groups = first_page.runs.iter().chain(&rest.runs).map(|entry| entry.group.as_ref());
    let groups = groups.map(|group| group.map(|it| (it.kind, &*it.title, it.runs.len(), it.verified, it.running)));
    assert_eq!(
        Vec::from_iter(groups),
        [Some((GroupKind::Conversation, "kettles", 3, 2, 1)), None, Some((GroupKind::Batch, "enter", 3, 3, 0))]
    );
    assert_eq!(first_page.runs[0].result.id, live.id);
    let found = store.search(query("kettles"), None, 9).await.unwrap().runs;
    assert_eq!(Vec::from_iter(found.iter().map(|entry| &entry.result.id)), [&second]);
}
