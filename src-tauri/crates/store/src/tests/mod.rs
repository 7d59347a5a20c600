mod finding;
mod removal;
mod spending;
mod threads;

use serde_json::{Value, json};
use waymark_protocol::{Fact, Observation, Outcome, ProblemCode, Rect, WriteState};

use super::*;

async fn begin(store: &Store) -> Claim {
    store.begin(Task::default(), Driver::Model { model: "m".into(), base_url: String::new() }).await.unwrap()
}

#[tokio::test]
async fn a_run_is_interrupted_only_once_its_claim_is_gone() {
    let home = tempfile::tempdir().unwrap();
    let claim = begin(&Store::open(home.path()).unwrap()).await;
    let (id, other) = (claim.id.clone(), Store::open(home.path()).unwrap());
    assert_eq!(other.result(&id).await.unwrap().outcome, Outcome::Running);
    drop(claim);
    assert_eq!(other.result(&id).await.unwrap().outcome, Outcome::Interrupted);
}

#[tokio::test]
async fn a_crash_leaves_each_write_as_it_last_stood_and_no_search_among_them() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let claim = begin(&store).await;
    let log = [
        ("e1", "unknown", None),
        ("e2", "unknown", None),
        ("e1", "saved", Some("edit")),
        ("e2", "unknown", Some("look")),
        ("e3", "unknown", None),
    ];
    for (name, state, intent) in log {
        let wrote = json!({"type": "wrote", "receipt": {
            "name": name, "state": state, "intent": intent, "summary": "", "fact": Fact::verbatim(""), "control": "",
            "record": "", "url": "", "values": [], "dispatches": [], "said": [], "side_effect": false,
            "source": {"step": 1, "observation": 1, "rect": Rect::default(), "text": ""},
        }});
        store.append(&claim.id, 1, serde_json::from_value(wrote).unwrap()).await.unwrap();
    }
    let id = claim.id.clone();
    drop(claim);

    let result = store.result(&id).await.unwrap();
    assert_eq!(result.outcome, Outcome::Interrupted);
    let writes = Vec::from_iter(result.writes.iter().map(|write| (&*write.name, write.state)));
    assert_eq!(writes, [("e1", WriteState::Saved), ("e3", WriteState::Unknown)]);
}

#[tokio::test]
async fn nothing_is_logged_after_the_end() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let claim = begin(&store).await;
    store.end(&claim.id, Ending::new(Outcome::Stopped)).await.unwrap();
    store.end(&claim.id, Ending::new(Outcome::Verified)).await.unwrap();
    let (events, running) = store.events(&claim.id, 0).await.unwrap();
    assert_eq!((events.len(), running), (2, false));
    assert_eq!(store.result(&claim.id).await.unwrap().outcome, Outcome::Stopped);
}

#[tokio::test]
async fn blobs_are_reached_by_hash_only() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let hash = store.put_blob(b"picture".to_vec()).await.unwrap();
    assert_eq!(store.blob(&hash).await.unwrap(), b"picture");
    assert_eq!(store.blob("../history.db").await.unwrap_err().code, ProblemCode::BadInput);
    assert_eq!(store.blob(&"0".repeat(64)).await.unwrap_err().code, ProblemCode::NotFound);
}

#[test]
fn a_history_that_cannot_be_read_is_named_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("history.db");
    for (version, cause) in [(999, "newer Waymark"), (1, "before Waymark's first release")] {
        rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", version).unwrap();
        let bytes = std::fs::read(&file).unwrap();
        assert!(Store::open(home.path()).err().unwrap().message.contains(cause));
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }

    let junk = "not a database".repeat(100);
    std::fs::write(&file, &junk).unwrap();
    assert!(Store::open(home.path()).err().unwrap().message.contains("is damaged"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), junk);
}

#[test]
fn a_new_history_is_of_version_3_and_can_shrink_in_place() {
    let home = tempfile::tempdir().unwrap();
    let database = Database::open(home.path()).unwrap();
    let number = |name| database.connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(["user_version", "auto_vacuum"].map(number), [3, 2]);
}

/// Logs a run that visits these addresses, and leaves it running.
async fn visit(store: &Store, text: &str, model: &str, addresses: &[&str]) -> Claim {
    let driver = Driver::Model { model: model.into(), base_url: String::new() };
    let claim = store.begin(Task { text: text.into(), ..Task::default() }, driver).await.unwrap();
    for url in addresses {
        let observation = Box::new(Observation { url: (*url).into(), ..Observation::default() });
        store.append(&claim.id, 1, EventKind::Observed { observation, screenshot: None }).await.unwrap();
    }
    claim
}

async fn finish(store: &Store, claim: Claim, outcome: Outcome, answer: &str) -> RunId {
    store.end(&claim.id, Ending { answer: answer.into(), ..Ending::new(outcome) }).await.unwrap();
    claim.id.clone()
}

async fn found(store: &Store, query: Value) -> Vec<RunId> {
    let page = store.search(serde_json::from_value(query).unwrap(), None, 50).await.unwrap();
    page.runs.into_iter().map(|run| run.result.id).collect()
}

/// Tidies as if this many minutes had passed.
fn tidy_after(home: &Path, minutes: i64, keep_days: Option<u32>) -> u64 {
    Database::open(home).unwrap().tidy(keep_days, database::now() + minutes * 60_000).unwrap()
}

fn stored_bytes(home: &Path) -> Vec<u8> {
    ["history.db", "history.db-wal"].map(|name| std::fs::read(home.join(name)).unwrap()).concat()
}

fn lingers(home: &Path, text: &str) -> bool {
    String::from_utf8_lossy(&stored_bytes(home)).contains(text)
}
