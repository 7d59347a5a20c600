//! Conversations: what a follow-up knows, and what a run that goes on does not do again.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::response::{Html, Redirect};
use axum::routing::{get, post};
use calamine::{Reader, Xlsx, open_workbook};
use serde_json::{Value, json};
use waymark_tests::{Home, ModelRequest, Pages, Reply, Running, ScriptedModel, Server, StandIn, wait_for};

use crate::shop::{click, ended};

fn start(home: &Home, model: &ScriptedModel, arguments: &[&str]) -> Running {
    let mut command = home.command("waymark");
    command.args(arguments).args(["--headless", "--json", "--model", ScriptedModel::NAME]);
    Running::start(command.args(["--base-url", &model.base_url()]))
}

fn id(result: &Value) -> &str {
    result["id"].as_str().unwrap()
}

fn customers(rows: [(&str, &str); 3], pager: &str) -> String {
    let rows: String = rows.iter().map(|(name, tier)| format!("<tr><td>{name}<td>{tier}")).collect();
    format!("<h1>Customers</h1><table><tr><th>Name<th>Tier{rows}</table>{pager}")
}

#[test]
fn a_follow_up_is_answered_and_proved_from_a_list_that_was_read_though_the_site_is_gone() {
    let site = Pages::serve(&[
        ("/", &customers([("Acme", "key"), ("Birch", "small"), ("Cedar", "small")], "<a href=/2 rel=next>Next</a>")),
        ("/2", &customers([("Delta", "key"), ("Elm", "small"), ("Fir", "small")], "<a href=/ rel=prev>Previous</a>")),
    ]);
    let (home, workspace, all) = (Home::default(), Home::default(), "SELECT * FROM e1");
    let model = ScriptedModel::replying([
        Reply::call("collect", json!({})).and("note", json!({"text": "Tiers are in lower case"})),
        Reply::call("write_file", json!({"path": "memo.txt", "text": "Zeta owes 4711"})),
        Reply::call("finish", json!({"answer": "Here they are.", "sql": all})),
    ]);
    let model = model.examiner(StandIn::of("list").sql(all));
    let first = start(&home, &model, &["run", "List the customers", "--url", &site.url("/")]).wait();
    let first = ended(&first, "verified", None);
    let addresses = [site.url("/"), site.url("/2")];
    drop(site);

    let key = "SELECT Name FROM e1 WHERE Tier = 'key'";
    let model = ScriptedModel::replying([
        Reply::call("query", json!({"sql": key, "path": "key.xlsx"})),
        Reply::call("finish", json!({"answer": "Saved.", "sql": key})),
    ]);
    let model = model.examiner(StandIn::of("list").sql(key));
    let folder = workspace.path().to_str().unwrap();
    let arguments = ["continue", id(&first), "Now only the key accounts, as Excel", "--workspace", folder];
    let second = ended(&start(&home, &model, &arguments).wait(), "verified", None);

    assert_eq!(second["data"], json!([{"Name": "Acme"}, {"Name": "Delta"}]));
    assert_eq!([&second["turn"]["conversation"], &second["sources"][0]["run"]], [&first["id"]; 2]);
    let mut sheet: Xlsx<_> = open_workbook(workspace.path().join("key.xlsx")).unwrap();
    assert_eq!(sheet.worksheet_range_at(0).unwrap().unwrap().height(), 3);
    let exported = |format| {
        let printed = home.waymark(&["history", "export", id(&second), folder, "--format", format]).stdout;
        std::path::PathBuf::from(printed.trim())
    };
    let mut sheet: Xlsx<_> = open_workbook(exported("xlsx")).unwrap();
    let sheet = sheet.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(Vec::from_iter(sheet.rows().skip(1).map(|row| row[1].to_string())), addresses);
    let report = std::fs::read_to_string(exported("html")).unwrap();
    for (source, address) in second["sources"].as_array().unwrap().iter().zip(addresses) {
        let anchor = format!("page-{}-{}", id(&first), source["observation"]);
        assert!(report.contains(&format!("\"#{anchor}\">Step {} of an earlier turn<", source["step"])));
        assert!(report.contains(&format!("id=\"{anchor}\"><figcaption>{address}</figcaption><svg")));
    }
    let told = model.request(1).body.to_string();
    for known in ["List the customers", "Here they are.", "Tiers are in lower case", "[e1] list", "memo.txt"] {
        assert!(told.contains(known), "{known}: {told}");
    }
    assert!(model.examined("requirements")[0].last().contains("Asked: List the customers"));

    // What an earlier turn wrote down is there to read, and still proves nothing.
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("read_file", json!({"path": "memo.txt"})),
        _ => Reply::finish("Zeta owes 4711."),
    });
    let third = start(&home, &model, &["continue", id(&first), "What does Zeta owe?", "--workspace", folder]).wait();
    assert_eq!(ended(&third, "unverified", None)["turn"]["follows"], second["id"]);
    assert!(model.request(2).last().contains("Zeta owes 4711"));

    let idle = start(&home, &model, &["continue", id(&first)]).wait();
    assert!(idle.stderr.contains("Say what should be done next"), "{}", idle.stderr);
    let saved = home.waymark(&["routine", "save", id(&second), "key"]);
    assert!(saved.stderr.contains("rests on earlier turns"), "{}", saved.stderr);
}

/// A form with a fresh token on each load. It never answers for a guest called Slow.
fn guest_book() -> (Server, Arc<Mutex<Vec<String>>>) {
    let (guests, loads) = (Arc::new(Mutex::new(Vec::<String>::new())), Arc::new(AtomicUsize::new(0)));
    let (shown, kept) = (guests.clone(), guests.clone());
    let form = async move || {
        let rows: String = shown.lock().unwrap().iter().map(|name| format!("<li>{name}")).collect();
        Html(format!(
            "<h1>Guests</h1><ul>{rows}</ul><form method=post action=/add><input type=hidden name=csrf value={}>\
             <label>Name <input name=name></label><button>Add</button></form>",
            loads.fetch_add(1, Ordering::SeqCst)
        ))
    };
    let add = async move |body: String| {
        let name = body.rsplit('=').next().unwrap().to_owned();
        kept.lock().unwrap().push(name.clone());
        if name == "Slow" {
            std::future::pending::<()>().await;
        }
        Redirect::to("/")
    };
    (Server::start(Router::new().route("/", get(form)).route("/add", post(add))), guests)
}

/// Adds each guest in two steps, and finishes.
fn adding(names: &'static [&'static str]) -> ScriptedModel {
    let script = move |request: &ModelRequest| match (names.get((request.number - 1) / 2), request.number % 2) {
        (Some(name), 1) => Reply::call("type", json!({"id": request.id("\"Name\""), "text": name})),
        (Some(_), _) => click(request, "Add"),
        (None, _) => Reply::finish("Added."),
    };
    ScriptedModel::start(script).examiner(StandIn::of("change"))
}

#[test]
fn a_run_that_goes_on_is_proved_by_what_was_written_before_and_cannot_write_it_again() {
    let (home, (site, guests)) = (Home::default(), guest_book());
    let arguments = ["run", "Add Ann and Bob", "--url", &site.url("/"), "--max-steps", "2"];
    let first = ended(&start(&home, &adding(&["Ann"]), &arguments).wait(), "failed", Some("max_steps"));

    let model = adding(&["Ann", "Ann", "Bob"]);
    let second = ended(&start(&home, &model, &["continue", id(&first)]).wait(), "verified", None);

    assert_eq!(*guests.lock().unwrap(), ["Ann", "Bob"]);
    assert!(model.request(1).last().contains("Name=\"Ann\""), "{}", model.request(1).last());
    assert!([3, 5].iter().all(|step| model.request(*step).last().contains("so it is not sent again")));
    let cited = second["requirements"][0]["evidence"].as_array().unwrap();
    assert_eq!(Vec::from_iter(cited.iter().map(|it| &it["source"]["run"])), [&first["id"], &Value::Null]);
    assert_eq!(second["writes"].as_array().unwrap().len(), 1);

    // Once the task is done, the person may ask for the same thing anew.
    ended(&start(&home, &adding(&["Bob"]), &["continue", id(&first), "Add another Bob"]).wait(), "verified", None);
    assert_eq!(guests.lock().unwrap().len(), 3);
}

#[test]
fn a_write_that_had_no_answer_when_the_run_was_killed_is_not_sent_again() {
    let (home, (site, guests), model) = (Home::default(), guest_book(), adding(&["Slow"]));
    let killed = start(&home, &model, &["run", "Add Slow", "--url", &site.url("/"), "--approve", "never"]);
    wait_for("the write", || guests.lock().unwrap().first().cloned());
    drop(killed);
    let first = &home.waymark(&["history", "list", "--json"]).json()[0];
    assert_eq!([&first["outcome"], &first["writes"][0]["state"]], ["interrupted", "unknown"]);

    let second = start(&home, &adding(&["Slow"]), &["continue", id(first)]).wait();

    assert!(ended(&second, "unverified", None)["requirements"][0]["why"].as_str().unwrap().contains("no answer came"));
    assert_eq!(*guests.lock().unwrap(), ["Slow"]);
}
