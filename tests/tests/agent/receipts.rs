//! What a run is told of its writes, and what its result keeps, on a site that really stores them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Query;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde_json::{Value, json};
use waymark_tests::{Home, ModelRequest, Reply, Running, ScriptedModel, Server, StandIn, wait_for};

type Fields = HashMap<String, String>;
/// The fields of each POST so far.
type Posts = [Fields];

#[derive(Clone, Copy)]
enum Step {
    Type(&'static str, &'static str),
    Click(&'static str),
    Accept,
    Pause,
    Back,
}
use Step::{Accept, Back, Click, Pause, Type};

struct Site {
    home: Home,
    server: Server,
    model: ScriptedModel,
    posts: Arc<Mutex<Vec<Fields>>>,
}

impl Site {
    /// `page` answers every GET, and `answer` every POST but those to `/never`.
    fn new(
        page: fn(&str, &Posts) -> String,
        answer: fn(&Fields) -> Response,
        steps: &[Step],
        intent: &'static str,
    ) -> Self {
        let posts = Arc::new(Mutex::new(Vec::new()));
        let kept = posts.clone();
        let serve = move |method: Method, uri: Uri, body: String| async move {
            if method == Method::GET {
                return Html(format!("<!doctype html><meta charset=utf-8>{}", page(uri.path(), &kept.lock().unwrap())))
                    .into_response();
            }
            let Query::<Fields>(fields) = Query::try_from_uri(&format!("/?{body}").parse().unwrap()).unwrap();
            kept.lock().unwrap().push(fields.clone());
            if uri.path() == "/never" {
                std::future::pending::<()>().await;
            }
            answer(&fields)
        };
        let steps = steps.to_vec();
        let model = ScriptedModel::start(move |request| reply(steps.get(request.number - 1), request));
        let model = model.examiner(StandIn::of("change").intent(intent));
        Self { home: Home::default(), server: Server::start(Router::new().fallback(serve)), model, posts }
    }

    fn start(&self) -> Running {
        let mut command = self.home.command("waymark");
        command.args(["run", "Make the change", "--headless", "--json", "--approve", "never"]);
        command.args([
            "--model",
            ScriptedModel::NAME,
            "--url",
            &self.server.url("/"),
            "--base-url",
            &self.model.base_url(),
        ]);
        Running::start(&mut command)
    }

    fn run(&self) -> Value {
        self.start().wait().json()
    }

    /// The first line of the reply to a step, counted from 1.
    fn told(&self, step: usize) -> String {
        let request = self.model.request(step + 1);
        let result = request.messages().iter().rfind(|message| message["role"] == "tool").unwrap();
        result["content"].as_str().unwrap().lines().next().unwrap().into()
    }

    fn posted(&self) -> usize {
        self.posts.lock().unwrap().len()
    }
}

fn reply(step: Option<&Step>, request: &ModelRequest) -> Reply {
    let id = |name| request.id(&format!("\"{name}\""));
    match step {
        Some(Type(name, text)) => Reply::call("type", json!({"id": id(name), "text": text})),
        Some(Click(name)) => Reply::call("click", json!({"id": id(name)})),
        Some(Accept) => Reply::call("dialog", json!({"accept": true})),
        Some(Pause) => Reply::call("wait", json!({"text": "Never shown", "seconds": 1})),
        Some(Back) => Reply::call("back", json!({})),
        None => Reply::finish("Done."),
    }
}

fn home(_: &Fields) -> Response {
    Redirect::to("/").into_response()
}

fn ok(_: &Fields) -> Response {
    r#"{"ok": true}"#.into_response()
}

#[track_caller]
fn assert_ended(result: &Value, outcome: &str, states: &[&str]) {
    let found: Vec<_> = result["writes"].as_array().unwrap().iter().map(|it| it["state"].as_str().unwrap()).collect();
    assert_eq!(
        (result["outcome"].as_str().unwrap(), &found[..]),
        (outcome, states),
        "{:#}\n{}",
        result["writes"],
        result["problem"]
    );
}

fn latest<'a>(posts: &'a Posts, name: &str, at_first: &'a str) -> &'a str {
    posts.iter().rev().find_map(|fields| fields.get(name)).map_or(at_first, String::as_str)
}

fn customer(phone: &str, end: &str) -> String {
    format!(
        "<h1>Edit customer</h1><a href=/help>Help</a><form method=post action=/save><label>Name <input name=name value='Ann Lee'></label>\
         <label>Phone <input name=phone value='{phone}'></label><label>End <input name=end value='{end}'></label><button>Save</button></form>"
    )
}

const NEW_PHONE: [Step; 2] = [Type("Phone", "555 0142"), Click("Save")];

#[test]
fn a_save_is_read_back_and_kept_with_its_values() {
    let page = |_: &str, posts: &Posts| customer(&latest(posts, "phone", "555-0100").replace(' ', "-"), "");
    let site = Site::new(page, home, &NEW_PHONE, "edit");
    let result = site.run();

    assert_ended(&result, "verified", &["saved"]);
    assert!(site.told(2).ends_with("saved, and still there after a fresh load"), "{}", site.told(2));
    let write = &result["writes"][0];
    let phone =
        json!({"label": "Phone", "before": "555-0100", "entered": "555 0142", "after": "555-0142", "state": "saved"});
    assert_eq!(
        (&write["control"], &write["record"], &write["values"]),
        (&json!("Save"), &json!("Edit customer"), &json!([phone]))
    );
    assert_eq!((site.posted(), site.model.examined("intent").len()), (1, 1));
}

#[test]
fn a_site_that_says_saved_is_not_believed() {
    let page =
        |_: &str, posts: &Posts| "<p role=status>Record saved</p>".repeat(posts.len()) + &customer("555-0100", "");
    let site = Site::new(page, home, &NEW_PHONE, "edit");
    assert_ended(&site.run(), "failed", &["refused"]);
    assert!(site.told(2).ends_with(r#"after a fresh load "Phone" still holds "555-0100""#), "{}", site.told(2));

    let page = |_: &str, posts: &Posts| customer(latest(posts, "phone", "555-0100"), "");
    let result = Site::new(page, home, &[Type("End", "31.3.28"), NEW_PHONE[0], NEW_PHONE[1]], "edit").run();
    assert_ended(&result, "unverified", &["different"]);
    assert_eq!([0, 1].map(|at| &result["writes"][0]["values"][at]["state"]), ["refused", "saved"]);
}

#[test]
fn a_value_that_the_site_erases_is_different() {
    let page = |_: &str, posts: &Posts| {
        let form = customer("555-0100", if posts.is_empty() { "2027-04-01" } else { "" });
        form.replacen("<label>", "<input aria-label=Command><label>", 1)
    };
    assert_ended(
        &Site::new(page, home, &[Type("End", "soon"), Click("Save")], "edit").run(),
        "unverified",
        &["different"],
    );
}

#[test]
fn a_refusal_is_cleared_by_a_later_success_and_a_write_by_its_undoing() {
    let page = |_: &str, posts: &Posts| match latest(posts, "phone", "555-0100") {
        "none" => "<p role=alert>That number is invalid</p>".to_owned() + &customer("none", ""),
        phone => customer(phone, ""),
    };
    let steps =
        [Type("Phone", "none"), Click("Save"), NEW_PHONE[0], NEW_PHONE[1], Type("Phone", "555 0143"), Click("Save")];
    let site = Site::new(page, home, &steps, "edit");
    let result = site.run();

    assert_ended(&result, "verified", &["refused", "saved", "saved"]);
    assert!(
        site.told(2).ends_with(r#"the site refused it: the page says "That number is invalid""#),
        "{}",
        site.told(2)
    );
    let writes = &result["writes"];
    assert_eq!(
        [0, 1, 2].map(|at| &writes[at]["superseded_by"]),
        [&writes[1]["name"], &writes[2]["name"], &Value::Null]
    );
    assert_eq!(site.model.examined("intent").len(), 1);
}

#[test]
fn a_form_that_the_browser_stops_is_refused_though_nothing_left() {
    let page = |_: &str, _: &Posts| {
        "<form method=post><label>Email <input type=email name=e></label><button>Invite</button></form>".into()
    };
    let site = Site::new(page, home, &[Type("Email", "ann"), Click("Invite")], "edit");
    assert_ended(&site.run(), "failed", &["refused"]);
    assert_eq!(site.posted(), 0);
}

fn expenses(_: &str, posts: &Posts) -> String {
    let rows = posts.iter().map(|it| format!("<tr><td>{}<td>${}", it["what"], it["sum"].replace(".99", ".00")));
    format!(
        "<form method=post action=/add><label>What <input name=what></label><label>Amount <input name=sum value=1></label><button>Add</button></form>\
         <table><tr><th>What<th>Amount<tr><td>Lunch<td>$12.00<tr><td>Hotel<td>$90.00{}</table>",
        rows.collect::<String>()
    )
}

#[test]
fn a_new_record_is_found_in_its_row_and_one_out_of_sight_is_accepted() {
    let steps = |sum| [Type("What", "Taxi"), Type("Amount", sum), Click("Add")];
    assert_ended(&Site::new(expenses, home, &steps("18.50"), "edit").run(), "verified", &["saved"]);
    assert_ended(&Site::new(expenses, home, &steps("18.99"), "edit").run(), "unverified", &["different"]);
    let first_page = |path: &str, _: &Posts| expenses(path, &[]);
    assert_ended(&Site::new(first_page, home, &steps("18.50"), "edit").run(), "verified", &["accepted"]);
}

#[test]
fn the_same_write_is_refused_once() {
    let steps = [Type("What", "Taxi"), Click("Add"), Type("What", "Taxi"), Click("Add"), Click("Add")];
    let site = Site::new(expenses, home, &steps, "edit");
    site.run();
    assert!(site.told(4).starts_with(r#"refused: "Add" has already sent these same values"#), "{}", site.told(4));
    assert_eq!(site.posted(), 2);
}

#[test]
fn entries_are_not_left_behind_without_a_warning() {
    let page = |path: &str, _: &Posts| if path == "/" { customer("555-0100", "") } else { "<h1>Manual</h1>".into() };
    let site = Site::new(page, home, &[NEW_PHONE[0], Click("Help"), Click("Help"), Back], "edit");
    assert_ended(&site.run(), "unverified", &["unsent"]);
    assert!(site.told(2).starts_with(r#"refused: what was entered in "Phone" has not been sent"#), "{}", site.told(2));
    assert!(site.told(3).starts_with("changed"), "{}", site.told(3));
}

fn files(is_gone: bool) -> String {
    let remove = "if (confirm('Sure?')) { fetch('/files/1', {method: 'DELETE'}); this.closest('tr').remove() }";
    let first = if is_gone {
        String::new()
    } else {
        format!("<tr><td>thesis.docx<td>2 MB<td><button onclick=\"{remove}\">Delete</button>")
    };
    format!("<table><tr><th>File<th>Size<th>{first}<tr><td>notes.txt<td>1 kB<td><tr><td>plan.txt<td>3 kB<td></table>")
}

#[test]
fn a_removal_is_saved_only_if_the_row_stays_away() {
    let steps = [Click("Delete"), Accept];
    let result = Site::new(|_, posts| files(!posts.is_empty()), ok, &steps, "commit").run();
    assert_ended(&result, "verified", &["saved"]);
    assert!(result["writes"][0]["record"].as_str().unwrap().contains("thesis.docx"), "{result}");
    assert_ended(&Site::new(|_, _| files(false), ok, &steps, "commit").run(), "failed", &["refused"]);
}

#[test]
fn an_autosave_is_waited_for_and_belongs_to_its_edit() {
    let page = |_: &str, posts: &Posts| {
        let save = "clearTimeout(this.t); this.t = setTimeout(() => fetch('/note', {method: 'POST', body: new URLSearchParams({n: this.value})}), 4000)";
        format!("<label>Note <input value='{}' oninput=\"{save}\"></label>", latest(posts, "n", "Old note"))
    };
    let result = Site::new(page, ok, &[Type("Note", "Call the bank")], "edit").run();
    assert_ended(&result, "verified", &["saved"]);
    assert_eq!(result["writes"][0]["control"], "Note");
}

#[test]
fn a_page_that_watches_its_form_by_itself_has_a_receipt_for_each_save() {
    let page = |_: &str, posts: &Posts| {
        let tick = if latest(posts, "urgent", "") == "on" { "checked" } else { "" };
        format!(
            "<form id=f><label>Note <input name=n value='{}'></label><label><input type=checkbox name=urgent {tick}>Urgent</label></form>\
             <script>const read = () => new URLSearchParams(new FormData(f)); let saved = `${{read()}}`, last = saved;\
             setInterval(() => {{ if (last == read() && saved != last) saved = last, fetch('/note', {{method: 'POST', body: read()}}); last = `${{read()}}` }}, 400)</script>",
            latest(posts, "n", "Old note")
        )
    };
    let steps = [Type("Note", "Call the bank"), Pause, Click("Urgent"), Pause];
    let result = Site::new(page, ok, &steps, "edit").run();
    assert_ended(&result, "verified", &["saved", "saved"]);
}

#[test]
fn a_record_is_not_named_after_a_forms_foot_or_a_comment_above_it_and_its_confirmation_is_no_echo() {
    let page = |_: &str, posts: &Posts| {
        let field = |name| format!("<tr><th>{name}<td><input name={name} aria-label={name}>");
        let said = posts.iter().map(|it| format!("<p>We have noted {}.</p>", it["Topic"])).collect::<String>();
        format!(
            "<h1>Ticket 41</h1>{said}<article><h3>Tomas wrote</h3><p>It flickers.</p></article><form method=post action=/save><table>{}{}\
             <tr><td><button>Save</button><td><a href=/copy>Make a copy</a></table></form>",
            field("Topic"),
            field("Room")
        )
    };
    let site = Site::new(page, home, &[Type("Topic", "Broken cable"), Click("Save")], "edit");
    assert_eq!(site.run()["writes"][0]["record"], "Ticket 41");
    let brief = json!(site.model.examined("verdict")[0].messages()).to_string();
    assert!(brief.contains("noted Broken cable") && !brief.contains("cable. (echoes"), "{brief}");
}

#[test]
fn an_application_that_keeps_its_data_in_the_browser_has_receipts() {
    let page = |_: &str, _: &Posts| {
        "<input id=t aria-label=Task><button onclick=\"localStorage.tasks = t.value; t.value = ''; show()\">Add</button><p id=l></p>\
         <script>function show() { l.textContent = localStorage.tasks ?? '' } show()</script>".into()
    };
    assert_ended(
        &Site::new(page, ok, &[Type("Task", "Renew passport"), Click("Add")], "edit").run(),
        "verified",
        &["saved"],
    );
}

#[test]
fn a_search_or_a_sign_in_by_post_is_no_write() {
    let page = |_: &str, posts: &Posts| {
        let gate = "<label>User <input name=u></label><label>Password <input type=password name=p></label><button>Sign in</button>";
        let search = "<label>City <input name=c></label><button>Go</button>";
        format!("<form method=post action=/go>{}</form>", if posts.is_empty() { gate } else { search })
    };
    let steps =
        [Type("User", "ann"), Type("Password", "dummy-word"), Click("Sign in"), Type("City", "Leeds"), Click("Go")];
    let site = Site::new(page, home, &steps, "look");
    assert_ended(&site.run(), "unverified", &[]);
    assert_eq!((site.posted(), site.model.examined("intent").len()), (2, 1));
}

#[test]
fn a_status_refuses_and_a_gateway_that_gave_up_leaves_it_unknown() {
    let page = |_: &str, _: &Posts| "<button onclick=\"fetch('/approve', {method: 'POST'})\">Approve</button>".into();
    let steps = [Click("Approve")];
    assert_ended(
        &Site::new(page, |_| StatusCode::FORBIDDEN.into_response(), &steps, "edit").run(),
        "failed",
        &["refused"],
    );
    let gateway = |_: &Fields| StatusCode::GATEWAY_TIMEOUT.into_response();
    assert_ended(&Site::new(page, gateway, &steps, "edit").run(), "unverified", &["unknown"]);
}

#[test]
fn a_run_that_is_killed_while_its_write_is_unanswered_still_shows_it() {
    let page = |_: &str, _: &Posts| customer("555-0100", "").replace("/save", "/never");
    assert_shown_when_killed(&Site::new(page, home, &NEW_PHONE, "edit"));
}

#[test]
fn a_write_that_leaves_after_its_action_has_ended_is_logged_first() {
    let page = |_: &str, _: &Posts| {
        let save = "fetch('/never', {method: 'POST', body: new URLSearchParams({n: this.value})})";
        format!(
            "<label>Phone <input oninput=\"clearTimeout(this.t); this.t = setTimeout(() => {save}, 3000)\"></label>"
        )
    };
    assert_shown_when_killed(&Site::new(page, ok, &NEW_PHONE[..1], "edit"));
}

fn assert_shown_when_killed(site: &Site) {
    let running = site.start();
    let latest = || {
        let listed = site.home.waymark(&["history", "list", "--json"]).json();
        site.home.waymark(&["history", "show", listed[0]["id"].as_str().unwrap(), "--json"]).json()
    };
    wait_for("the post", || (site.posted() == 1).then_some(()));
    drop(running);

    let result = latest();
    assert_ended(&result, "interrupted", &["unknown"]);
    assert_eq!(result["writes"][0]["values"][0]["entered"], "555 0142");
}
