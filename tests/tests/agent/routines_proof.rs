//! A routine proves its run's requirements again with no model, and a batch goes by the receipts.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::{Form, State};
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use serde_json::{Value, json};
use waymark_tests::{Finished, Home, ModelRequest, Reply, ScriptedModel, Server, StandIn};

use crate::routines::{replay, save};
use crate::routines_lists::{BILLS, Site, finish, invoices};
use crate::shop::{click, ended};

/// A mailing list. What it does with an address depends on the name in it.
struct Club {
    home: Home,
    posted: Arc<Mutex<Vec<String>>>,
    server: Server,
}

fn members(posted: &[String], note: &str) -> Html<String> {
    let listed =
        posted.iter().filter(|it| it.ends_with(".org") && !it.starts_with("hidden") && !it.starts_with("late"));
    let rows: String = listed.map(|email| format!("<tr><td>{email}<td>Member")).collect();
    Html(format!(
        "<title>Club</title>{note}<form method=post><label>Email <input name=email></label><button>Add</button></form>
        <table><tr><th>Email<th>Role<tr><td>eve@example.org<td>Chair<tr><td>gus@example.org<td>Member{rows}</table>"
    ))
}

impl Club {
    fn open() -> Self {
        type Posted = State<Arc<Mutex<Vec<String>>>>;
        let add = async |State(posted): Posted, Form(form): Form<Vec<(String, String)>>| {
            let (mut posted, email) = (posted.lock().unwrap(), &form[0].1);
            posted.push(email.clone());
            match email {
                _ if email.starts_with("late") => (StatusCode::GATEWAY_TIMEOUT, Html("<h1>Gateway</h1>".into())),
                _ if email.ends_with(".org") => (StatusCode::OK, members(&posted, "<p role=status>Added.</p>")),
                _ => (StatusCode::OK, members(&posted, "<p role=alert>Error: that is not a valid address</p>")),
            }
        };
        let show = async |State(posted): Posted| members(&posted.lock().unwrap(), "");
        let posted = Arc::<Mutex<Vec<String>>>::default();
        let server = Server::start(Router::new().route("/", get(show).post(add)).with_state(posted.clone()));
        Self { home: Home::default(), posted, server }
    }

    /// The run gets the address wrong at first.
    fn learn(&self) -> String {
        let model = ScriptedModel::start(|request| {
            let Some(email) = ["ann@example", "ann@example.org"].get(request.number - 1) else {
                return Reply::finish("Added.");
            };
            Reply::call("type", json!({"id": request.id("input \"Email\""), "text": email}))
                .and("click", json!({"id": request.id("\"Add\"")}))
        });
        let model = model.examiner(StandIn::of("change"));
        let options = ["--headless", "--json", "--url", &self.server.url("/"), "--base-url", &model.base_url()];
        let run = self.home.waymark(&[&["run", "Add ann@example.org to the club"], &options[..]].concat());
        let file = save(&self.home, &ended(&run, "verified", None), "add", &["email=ann@example.org"]);
        self.posted.lock().unwrap().clear();
        file
    }

    fn batch(&self, emails: &str, arguments: &[&str]) -> (Finished, Vec<Value>) {
        let rows = self.home.file("rows.csv", format!("email\n{}", emails.replace(' ', "\n")));
        let ran = replay(
            &self.home,
            "add",
            &[&["--rows", &rows, "--out", "out.json", "--browsers", "1"], arguments].concat(),
        );
        (ran, serde_json::from_slice(&std::fs::read(self.home.path().join("out.json")).unwrap()).unwrap())
    }
}

#[test]
fn each_row_of_a_batch_stands_as_its_receipt_does() {
    let club = Club::open();
    let file = club.learn();
    assert!(file.contains("quote = \"Add {email} to the club\"") && !file.contains("[[check]]"), "{file}");
    assert!(file.ends_with("intent = \"edit\"\nreceipt = \"saved\"\nproves = [1]\n"), "{file}");

    let emails = "bob@example.org cy@example hidden@example.org late@example.org";
    let (ran, rows) = club.batch(emails, &[]);
    let outcomes: Vec<_> = rows.iter().map(|row| &row["outcome"]).collect();
    assert_eq!(json!([ran.code, outcomes]), json!([1, ["verified", "failed", "unverified", "flagged"]]), "{rows:?}");
    for (row, why) in rows[1..].iter().zip(["not a valid address", "a fresh load did not show", "no answer came"]) {
        assert!(row["answer"].as_str().unwrap().contains(why), "{row}");
    }
    assert_eq!(club.posted.lock().unwrap().join(" "), emails, "the run's wrong first try is no step");
    let result =
        |row: &Value| club.home.waymark(&["history", "show", row["run_id"].as_str().unwrap(), "--json"]).json();
    for (row, state) in rows.iter().zip(["proved", "unproved", "unproved", "unproved"]) {
        let result = result(row);
        assert_eq!(json!([result["requirements"][0]["state"], result["examiner_calls"]]), json!([state, 0]));
    }

    club.batch(emails, &["--again", "3"]);
    assert_eq!(club.posted.lock().unwrap().join(" "), format!("{emails} cy@example"));
}

#[test]
fn a_batch_commits_only_at_a_step_that_its_owner_has_allowed() {
    let club = Club::open();
    let routine = |arguments: &[&str]| club.home.waymark(&[&["routine"], arguments].concat());
    let file = format!(
        "version = 2\ntask = 'Add {{email}}'\nstart = '{}'\ninputs.email = {{}}
        step = [
          {{ tool = 'type', target.name = 'Email', text = '{{email}}' }},
          {{ tool = 'click', target.name = 'Add', intent = 'commit', receipt = 'accepted', allowed = true }},
        ]",
        club.server.url("/")
    );
    assert_eq!(routine(&["import", &club.home.file("add.toml", file)]).code, Some(0));
    let (_, rows) = club.batch("bob@example.org", &[]);
    assert_eq!(rows[0]["outcome"], "blocked", "an import brings no allowance: {rows:?}");
    assert!(rows[0]["answer"].as_str().unwrap().ends_with("waymark routine allow \"add\" 2"), "{rows:?}");
    assert!(routine(&["allow", "add", "2", "3"]).stderr.contains("no step 3"));
    assert!(routine(&["allow", "add"]).stdout.ends_with("2  click Add  [may ask]\n"));
    assert!(club.posted.lock().unwrap().is_empty());

    assert!(routine(&["allow", "add", "2"]).stdout.ends_with("2  click Add  [allowed]\n"));
    let (ran, _) = club.batch("bob@example.org", &["--again", "2"]);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(*club.posted.lock().unwrap(), ["bob@example.org"]);
    assert!(routine(&["allow", "add", "2", "--revoke"]).stdout.ends_with("[may ask]\n"));
}

#[test]
fn a_row_that_fails_after_its_write_is_never_sent_again() {
    let club = Club::open();
    let file = club.learn();
    club.home.file("routines/add.toml", format!("{file}\n[[step]]\ntool = 'click'\ntarget = {{}}\n"));
    let (ran, rows) = club.batch("bob@example.org", &[]);
    assert!(rows[0]["outcome"] == "flagged" && ran.stderr.contains("The site took \"Add\""), "{ran:?}");
    let (again, _) = club.batch("bob@example.org", &["--again", "2"]);
    assert!(again.code == Some(2) && again.stderr.contains("made twice"), "{again:?}");
    assert_eq!(*club.posted.lock().unwrap(), ["bob@example.org"]);
}

#[test]
fn a_repair_is_examined_and_keeps_what_its_step_proves() {
    let club = Club::open();
    let file = club.learn();
    club.home.file("routines/add.toml", file.replace("role = \"button\", name = \"Add\"", ""));
    for (email, examiner, outcome) in [
        ("email=bob@example.org", StandIn::of("change").doubting("It is another club."), "unverified"),
        ("email=cy@example.org", StandIn::of("change"), "verified"),
    ] {
        let reply =
            |request: &ModelRequest| if request.number == 1 { click(request, "Add") } else { Reply::finish("Added.") };
        let model = ScriptedModel::start(reply).examiner(examiner);
        ended(&replay(&club.home, "add", &["--input", email, "--base-url", &model.base_url()]), outcome, None);
    }
    assert_eq!(club.home.waymark(&["routine", "repair", "add", "--accept"]).code, Some(0));
    assert_eq!(club.home.waymark(&["routine", "show", "add"]).stdout, file);
}

#[test]
fn a_button_that_no_longer_sends_anything_fails_the_replay() {
    let page = |script| format!("<h1>Lamp</h1><button onclick=\"{script}; this.after('Noted')\">Like</button>");
    let site = Site::showing(&page("fetch('/like', {method: 'POST'})"));
    let reply =
        |request: &ModelRequest| if request.number == 1 { click(request, "Like") } else { Reply::finish("Done.") };
    site.learn_from(StandIn::of("change"), "Like the lamp", &[], &[], reply);
    site.data("verified", &[]);
    site.show("/", &page(""));
    let failed = ended(&replay(&site.home, "it", &[]), "failed", Some("checks_unmet"));
    assert!(failed["problem"]["message"].as_str().unwrap().contains("Step 1 sent nothing"), "{failed}");
}

#[test]
fn the_examiners_queries_choose_the_rows_and_give_the_total() {
    let site = Site::showing(&invoices(BILLS));
    let examiner = StandIn::parts(&[("List the Unpaid invoices", "list"), ("tell me their total", "list")]);
    let verdict = |request: &ModelRequest| {
        let list = request.evidence().into_iter().find(|(_, kind)| *kind == "list").unwrap().0;
        let item = |number, columns| {
            let sql = format!("SELECT {columns} FROM {list} WHERE Status = 'Unpaid'");
            json!({"requirement": number, "met": true, "why": "It is shown.", "evidence": [list], "sql": sql})
        };
        Reply::call("verdict", json!({"items": [item(1, "Number, Amount"), item(2, "sum(Amount)")]}))
    };
    let bill = |no, due| json!({"no": no, "due": due});
    let claim = json!({"answer": "They come to $89.50.", "data": [bill("A2", "$80.00"), bill("A3", "$9.50")]});
    let task = "List the Unpaid invoices and tell me their total";
    let reply = move |_: &ModelRequest| Reply::call("finish", claim.clone());
    site.learn_from(examiner.answering("verdict", verdict), task, &[], &["status=Unpaid"], reply);
    site.show("/", &invoices("A1 $120.00 Paid, A2 $80.00 Unpaid, A4 $7.25 Paid"));
    let result = ended(&replay(&site.home, "it", &["--input", "status=Paid"]), "verified", None);
    assert_eq!(result["data"], json!([bill("A1", "$120.00"), bill("A4", "$7.25")]));
    assert!(result["answer"].as_str().unwrap().ends_with("$127.25"), "{result}");
}

#[test]
fn what_the_run_told_in_words_alone_is_not_verified_again() {
    let site = Site::showing("<h1>Parcel</h1><p>Weight: 3 kg</p>");
    let file = site.learn_from(StandIn::of("fact"), "How heavy is it?", &[], &[], |_| Reply::finish("3 kg."));
    assert!(file.contains("needs_model = true"), "{file}");
    let result = ended(&replay(&site.home, "it", &[]), "unverified", None);
    assert!(result["answer"].as_str().unwrap().contains("cannot prove"), "{result}");

    let site = Site::showing("<h1>Parcel</h1><p>Weight: 3 kg</p>");
    site.learn_from(StandIn::of("fact"), "How heavy is it?", &[], &[], |_| finish(json!([{"kilos": 3}])));
    site.show("/", "<h1>Parcel</h1><p>Weight: 12 kg</p>");
    assert_eq!(site.data("verified", &[]), json!([{"kilos": 12}]));
}

#[test]
fn a_state_is_looked_at_again_and_a_box_is_not_turned_back() {
    let page = |title, tick| format!("<title>{title}</title><label><input type=checkbox {tick}> Alerts</label>");
    let site = Site::showing(&page("Settings", "checked"));
    let reply =
        |request: &ModelRequest| if request.number == 1 { click(request, "Alerts") } else { Reply::finish("Off.") };
    let file = site.learn_from(StandIn::of("state"), "Make sure that Alerts is off", &[], &[], reply);
    assert!(file.contains("controls = { Alerts = \"off\" }") && file.contains("ticked = false"), "{file}");
    site.show("/", &page("Settings", ""));
    site.data("verified", &[]);
    site.show("/", &page("Maintenance", "checked"));
    site.data("unverified", &[]);
}
