//! A routine keeps the meaning of its run while the site's lists change.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::Uri;
use axum::response::Html;
use jiff::{Timestamp, ToSpan, tz};
use serde_json::{Value, json};
use waymark_tests::{Home, ModelRequest, Reply, Running, ScriptedModel, Server, StandIn};

use crate::routines::{replay, save};
use crate::shop::{click, ended};

/// Pages that a test replaces between a run and its replays. An address that has none gets that of `/`.
pub struct Site {
    pub home: Home,
    pages: Arc<Mutex<HashMap<String, String>>>,
    server: Server,
}

impl Site {
    pub fn showing(page: &str) -> Self {
        let pages = Arc::new(Mutex::new(HashMap::from([("/".to_owned(), page.to_owned())])));
        let served = pages.clone();
        let serve = async move |uri: Uri| {
            let pages = served.lock().unwrap();
            Html(format!("<!doctype html><meta charset=utf-8>{}", pages.get(uri.path()).unwrap_or(&pages["/"])))
        };
        Self { home: Home::default(), pages, server: Server::start(Router::new().fallback(serve)) }
    }

    pub fn show(&self, path: &str, page: &str) {
        self.pages.lock().unwrap().insert(path.into(), page.into());
    }

    /// Saves a run that goes by the person's check.
    fn learn(
        &self,
        task: &str,
        check: &str,
        inputs: &[&str],
        reply: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static,
    ) -> String {
        let checks = self.home.file("checks.toml", format!("check = [{check}]"));
        self.learn_from(StandIn::default(), task, &["--checks", &checks], inputs, reply)
    }

    /// Saves a run as the routine `it`.
    pub fn learn_from(
        &self,
        examiner: StandIn,
        task: &str,
        arguments: &[&str],
        inputs: &[&str],
        reply: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static,
    ) -> String {
        let model = ScriptedModel::start(reply).examiner(examiner);
        let options = ["--url", &self.server.url("/"), "--base-url", &model.base_url()];
        let run = self.home.waymark(&[&["run", task, "--headless", "--json"], &options[..], arguments].concat());
        save(&self.home, &ended(&run, "verified", None), "it", inputs)
    }

    #[track_caller]
    pub fn data(&self, outcome: &str, arguments: &[&str]) -> Value {
        ended(&replay(&self.home, "it", arguments), outcome, None)["data"].take()
    }
}

pub fn finish(data: Value) -> Reply {
    Reply::call("finish", json!({"answer": "Found.", "data": data}))
}

pub fn invoices(rows: &str) -> String {
    let rows: String = rows.split(", ").map(|row| format!("<tr><td>{}", row.replace(' ', "<td>"))).collect();
    format!("<h1>Invoices</h1><table><tr><th>Number<th>Amount<th>Status{rows}</table>")
}

fn cards(rows: &[&str]) -> String {
    let card = |row: &&str| {
        let (name, price) = row.split_once('|').unwrap();
        format!("<div class=card><h3>{name}</h3><p class=price>{price}</p></div>")
    };
    format!("<div>{}</div>", rows.iter().map(card).collect::<String>())
}

pub const BILLS: &str = "A1 $120.00 Paid, A2 $80.00 Unpaid, A3 $9.50 Unpaid";
const ON_BILLS: &str = "{kind = 'text', contains = 'Invoices'}";
const UNPAID: &str = r#"SELECT "Number" AS no, "Amount" FROM e1 WHERE "Status" = 'Unpaid' ORDER BY "Amount""#;

#[test]
fn a_query_is_kept_with_its_input_and_runs_over_pages_that_came_later() {
    let site = Site::showing(&invoices(BILLS));
    let reply = |_: &ModelRequest| Reply::call("finish", json!({"answer": "Two.", "sql": UNPAID}));
    site.learn("List the Unpaid invoices", ON_BILLS, &["status=Unpaid"], reply);
    site.show("/", &(invoices(BILLS) + "<p>Showing 1–3 of 5</p><nav><b>1</b> <a href=/2>2</a></nav>"));
    let more = invoices("A4 $1,000.00 Unpaid, A5 $5.00 O'Neil").replace("<h1>Invoices</h1>", "");
    site.show("/2", &(more + "<p>Showing 4–5 of 5</p><nav><a href=/>1</a> <b>2</b></nav>"));
    let bill = |no, amount| json!({"no": no, "Amount": amount});
    assert_eq!(site.data("verified", &[]), json!([bill("A3", "$9.50"), bill("A2", "$80.00"), bill("A4", "$1,000.00")]));
    assert_eq!(site.data("verified", &["--input", "status=O'Neil"]), json!([bill("A5", "$5.00")]));
    assert_eq!(site.data("verified", &["--input", "status=x' OR 'a' = 'a"]), json!([]));

    site.show("/", &(invoices(BILLS) + "<p>Showing 1–3 of 74</p>"));
    let part = ended(&replay(&site.home, "it", &[]), "unverified", None);
    assert!(part["problem"]["message"].as_str().unwrap().contains("3 of 74"), "{part}");
}

#[test]
fn typed_rows_that_are_a_choice_are_verified_again_only_by_their_query() {
    let unpaid = || json!([{"no": "A3", "due": 9.5}, {"no": "A2", "due": 80}]);
    let site = Site::showing(&invoices(BILLS));
    site.learn("List the unpaid invoices", ON_BILLS, &[], move |_| finish(unpaid()));
    assert_eq!(site.data("unverified", &[])[0], json!({"no": "A1", "due": 120}));

    let site = Site::showing(&invoices(BILLS));
    site.learn("List the unpaid invoices", ON_BILLS, &[], move |request| match request.number {
        1 => Reply::call("query", json!({"sql": UNPAID})),
        _ => finish(unpaid()),
    });
    assert_eq!(site.data("verified", &[]), unpaid());
}

#[test]
fn pages_that_the_run_turned_are_no_steps_and_no_checks() {
    let site = Site::showing(&(invoices(BILLS) + "<nav><b>1</b> <a href=/p2>2</a></nav>"));
    site.show("/p2", &(invoices("A4 $4.00 Paid, A5 $5.00 Paid") + "<nav><a href=/>1</a> <b>2</b></nav>"));
    let all = || json!(["A1", "A2", "A3", "A4", "A5"].map(|no| json!({"no": no})));
    let checks = format!("{ON_BILLS}, {{kind = 'url', contains = '/p2'}}");
    let reply = move |request: &ModelRequest| if request.number == 1 { click(request, "2") } else { finish(all()) };
    site.learn("List the invoices", &checks, &[], reply);
    assert_eq!(site.data("verified", &[]), all());
    site.show("/", &invoices("A7 $4.00 Paid, A8 $5.00 Paid"));
    assert_eq!(site.data("verified", &[]), json!([{"no": "A7"}, {"no": "A8"}]));
}

#[test]
fn cards_keep_their_gaps_and_signs_and_another_list_is_not_taken_for_theirs() {
    let kettle = |name, price: Option<i32>| json!({"name": name, "price": price});
    let found = json!([kettle("Aurora", Some(39)), kettle("Breeze", Some(24)), kettle("Dune", Some(31))]);
    let site = Site::showing(&format!("<h1>Kettles</h1>{}", cards(&["Aurora|$39.00", "Breeze|$24.00", "Dune|$31.00"])));
    site.learn("List the kettles", "{kind = 'text', contains = 'Kettles'}", &[], move |_| finish(found.clone()));
    let deals =
        format!("<h2>For your kitchen</h2>{}", cards(&["Toaster|$18.00", "Whisk|$4.00", "Pan|$7.00", "Pot|$8.00"]));
    site.show("/", &format!("<h1>Kettles</h1>{}{deals}", cards(&["7 Seas|$5.00", "Ember|Sold out", "Refund|-$25.00"])));
    let today = json!([kettle("7 Seas", Some(5)), kettle("Ember", None), kettle("Refund", Some(-25))]);
    assert_eq!(site.data("verified", &[]), today);
    site.show("/", &format!("<h1>Kettles</h1><p>None today.</p>{deals}"));
    assert_ne!(replay(&site.home, "it", &[]).json()["outcome"], "verified");
}

#[test]
fn a_record_is_read_again_from_an_items_own_page() {
    let page = |state, kilos| format!("<h1>Parcel</h1><p>Status: {state}, weight {kilos} kg</p>");
    let site = Site::showing(&page("Sent", 3));
    let reply = |_: &ModelRequest| finish(json!([{"state": "Sent", "kilos": 3}]));
    site.learn("Where is my parcel?", "{kind = 'text', contains = 'Parcel'}", &[], reply);
    site.show("/", &page("Delivered", 12));
    assert_eq!(site.data("verified", &[]), json!([{"state": "Delivered", "kilos": 12}]));
}

#[test]
fn tomorrow_is_counted_from_the_day_of_the_replay() {
    // The two zones are never on the same day.
    let tomorrow = |hours| tz::offset(hours).to_datetime(Timestamp::now()).date() + 1.day();
    let site = Site::showing("<form action=/on><label>Day <input name=day></label><button>Go</button></form>");
    let then = tomorrow(-12);
    let model = ScriptedModel::start(move |request| match request.number {
        1 => Reply::call(
            "type",
            json!({"id": request.id("\"Day\""), "text": then.strftime("%d.%m.%Y").to_string(), "submit": true}),
        ),
        _ => Reply::finish("Open."),
    });
    let in_zone = |zone: &str, arguments: &[&str]| {
        Running::start(site.home.command("waymark").env("TZ", zone).args(arguments)).wait()
    };
    let checks = site.home.file("checks.toml", "check = [{kind = 'url', contains = '/on'}]");
    let options = ["--url", &site.server.url("/"), "--base-url", &model.base_url(), "--checks", &checks];
    let run = in_zone("Etc/GMT+12", &[&["run", "打开明天的日程", "--headless", "--json"], &options[..]].concat());
    let saved =
        in_zone("Etc/GMT+12", &["routine", "save", ended(&run, "verified", None)["id"].as_str().unwrap(), "it"]);
    assert_eq!(saved.code, Some(0), "{saved:?}");
    let before = tomorrow(14);
    let played = ended(&in_zone("Etc/GMT-14", &["routine", "run", "it", "--headless", "--json"]), "verified", None);
    let is_for =
        |day: jiff::civil::Date| played["final_url"].as_str().unwrap().ends_with(&day.strftime("%d.%m.%Y").to_string());
    assert!(is_for(before) || is_for(tomorrow(14)), "{played}");
}

#[test]
fn every_key_of_version_one_reads_what_it_read() {
    let hotel = |row: &str| {
        let [name, town, time, price] = row.split('|').collect::<Vec<_>>()[..] else { panic!("{row}") };
        format!("<li><h3>{name}</h3><p class=town>{town}</p><p>{time}</p><p>Lobby</p><p class=price>{price}</p>")
    };
    let list =
        |rows: &[&str]| format!("<h1>Hotels</h1><ul>{}</ul>", rows.iter().map(|row| hotel(row)).collect::<String>());
    let first = list(&["Lodge|Bath|14:00|$40", "Inn 66|York|15:30|<s>$90</s> $70"]);
    let site = Site::showing(&(first + "<a href=/2>Next</a>"));
    site.show("/2", &(list(&["Barn|Ely|12:00|$25", "Hut|Deal|11:00|Sold out"]) + "<a href=/>Previous</a>"));
    let routine = r#"
        step = [{ tool = "click", target = { role = "link", name = "Next" }, read_first = true, repeat = true }]
        check = [{ kind = "output", fields = ["name", "price"] }]
        output.fields = [
          { name = "name", pattern = '^\D+$', shape = "aa1a1" },
          { name = "town", markup = "p town", pattern = '^\D+$', nth = 2 },
          { name = "desk", pattern = '\d\d:\d\d', beside = 1 },
          { name = "price", pattern = '\$(\d+)', number = true },
          { name = "then", pattern = '~~(.+?)~~', optional = true },
        ]"#;
    let file =
        site.home.file("it.toml", format!("version = 1\ntask = 'Hotels'\nstart = '{}'{routine}", site.server.url("/")));
    assert_eq!(site.home.waymark(&["routine", "import", &file]).code, Some(0));
    let record = |name, town, price: Option<u32>, then: Option<&str>| json!({"name": name, "town": town, "desk": "Lobby", "price": price, "then": then});
    let expected = [
        record("Lodge", "Bath", Some(40), None),
        record("Inn 66", "York", Some(70), Some("$90")),
        record("Barn", "Ely", Some(25), None),
        record("Hut", "Deal", None, None),
    ];
    assert_eq!(site.data("verified", &[]), json!(expected));
}
