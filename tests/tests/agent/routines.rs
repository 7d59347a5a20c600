//! A verified run saved as a routine, and played with other values, on a changed site, and for many rows.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Path;
use axum::response::Html;
use axum::routing::get;
use serde_json::{Value, json};
use waymark_engine::{Config, Engine, Layout, PracticeSite};
use waymark_protocol::NewsKind;
use waymark_tests::{Finished, Home, ModelRequest, Reply, Running, ScriptedModel, Server, wait_for};

use crate::shop::{Shop, click, ended, events, search};

pub fn replay(home: &Home, name: &str, arguments: &[&str]) -> Finished {
    home.waymark(&[&["routine", "run", name, "--headless", "--json"], arguments].concat())
}

pub fn save(home: &Home, result: &Value, name: &str, inputs: &[&str]) -> String {
    let inputs = inputs.iter().flat_map(|input| ["--input", input]);
    let saved = Running::start(
        home.command("waymark").args(["routine", "save", result["id"].as_str().unwrap(), name]).args(inputs),
    )
    .wait();
    assert_eq!(saved.code, Some(0), "{}", saved.stderr);
    home.waymark(&["routine", "show", name]).stdout
}

/// The first flight that the page lists.
fn first_flight(request: &ModelRequest) -> Value {
    let list = request.last().split("航班列表").last().unwrap();
    let words: Vec<_> = list.split(|c: char| !c.is_ascii_alphanumeric() && !"¥,:".contains(c)).collect();
    let number = words.iter().find(|word| word.len() == 6 && word.starts_with(|c: char| c.is_ascii_uppercase()));
    let (time, price) =
        (words.iter().find(|it| it.len() == 5 && it.contains(':')), words.iter().find(|it| it.starts_with('¥')));
    json!({"flight_no": number, "depart": time, "price": price})
}

/// Makes these moves on the flight site, and then reports its first flight. A move is a control's name, with
/// `=` and what is entered there.
fn traveller(moves: String) -> ScriptedModel {
    let stage = AtomicUsize::new(0);
    ScriptedModel::start(move |request| {
        if let Some(id) = request.find("\"×\"") {
            return Reply::call("click", json!({"id": id}));
        }
        let Some(next) = moves.split(' ').nth(stage.fetch_add(1, Ordering::SeqCst)) else {
            return Reply::call("finish", json!({"answer": "Found.", "data": [first_flight(request)]}));
        };
        let id = |name: &str| request.id(&format!("\"{name}"));
        match next.split_once('=') {
            None if next == "wait" => Reply::call("wait", json!({"text": "×", "seconds": 2})),
            None => Reply::call("click", json!({"id": id(next)})),
            Some((name, date)) if date.is_ascii() => Reply::call("set_date", json!({"id": id(name), "date": date})),
            Some((name, text)) => Reply::call("type", json!({"id": id(name), "text": text})),
        }
    })
}

/// Plays the flight routine for each row of from, to and date, whose cities have these codes.
fn replay_trips(home: &Home, site: &PracticeSite, trips: &[([&str; 3], [&str; 2])]) {
    let rows: String = trips.iter().map(|(trip, _)| format!("\n{}", trip.join(","))).collect();
    let rows = home.file("trips.csv", format!("from,to,date{rows}"));
    let batch = replay(home, "flights", &["--rows", &rows, "--out", "out.json"]);
    let out = std::fs::read_to_string(home.path().join("out.json")).unwrap();
    assert_eq!(batch.code, Some(0), "{batch:?}\n{out}");
    let (lines, record) = (serde_json::from_str::<Vec<Value>>(&out).unwrap(), site.record());
    for (row, ([.., date], [from, to])) in (2..).zip(trips) {
        let seen = record.iter().find(|it| it["from"] == *from && it["to"] == *to && it["date"] == *date).unwrap();
        let flights: Vec<_> = lines.iter().filter(|line| line["row"] == row).collect();
        assert_eq!((&json!(flights.len()), &flights[0]["flight_no"]), (&seen["count"], &seen["first_flight"]));
        assert_eq!(flights[0]["outcome"], "verified");
        assert!(events(home, &json!({"id": flights[0]["run_id"]}), "thought").is_empty());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flight_search_replays_for_other_trips_and_layouts_and_is_repaired_after_a_redesign() {
    let site = PracticeSite::start().await.unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let window = client.get(format!("{}/flights/api/window", site.url())).send().await.unwrap();
    let window: Value = window.json().await.unwrap();
    let [tomorrow, last] = ["tomorrow", "last"].map(|day| window[day].as_str().unwrap());
    let model = traveller(format!(
        "wait 出发城市=深圳 出发城市=上海 上海(所有机场) 到达城市=北京 北京(所有机场) 出发日期={tomorrow} 搜索"
    ));
    let home = Home::default();
    let checks = format!(
        "check = [{{kind = 'url', contains = 'from=sha&to=bjs&depdate={tomorrow}'}}, {{kind = 'rows', contains = ['虹桥', '首都']}}]"
    );
    let arguments =
        ["--url", &site.url(), "--base-url", &model.base_url(), "--checks", &home.file("checks.toml", checks)];
    let run = home.waymark(&[&["run", "查上海到北京的航班", "--headless", "--json"], &arguments[..]].concat());
    let file =
        save(&home, &ended(&run, "verified", None), "flights", &["from=上海", "to=北京", &format!("date={tomorrow}")]);
    assert!(file.contains("optional = true") && !file.contains("深圳") && !file.contains("sha"), "{file}");
    // The run gave the first flight alone, and all are wanted.
    assert!(file.contains("picked = true"), "{file}");
    home.file("routines/flights.toml", file.replace("picked = true", ""));

    let spring = format!("{}-03-02", tomorrow[..4].parse::<u32>().unwrap() + u32::from(&tomorrow[5..] > "03-02"));
    replay_trips(
        &home,
        &site,
        &[(["广州", "西安", tomorrow], ["can", "sia"]), (["北京", "昆明", &spring], ["bjs", "kmg"])],
    );
    site.set_layout(Layout::Changed);
    replay_trips(
        &home,
        &site,
        &[(["杭州", "成都", last], ["hgh", "ctu"]), (["武汉", "厦门", &spring], ["wuh", "xmn"])],
    );

    site.set_layout(Layout::Redesigned);
    let model = traveller(format!(
        "规划行程 从哪儿飞=上海 上海(所有机场) 飞往哪儿=北京 北京(所有机场) 哪天启程={tomorrow} 看看机票"
    ));
    ended(&replay(&home, "flights", &["--base-url", &model.base_url()]), "verified", None);
    assert_eq!(home.waymark(&["routine", "repair", "flights", "--accept"]).code, Some(0));
    let file = home.waymark(&["routine", "show", "flights"]).stdout;
    let learned =
        ["optional = true", "规划行程", "从哪儿飞\" }\ntext = \"{from}", "哪天启程\" }\ndate = \"{date}", "看看机票"];
    assert!(learned.iter().all(|part| file.contains(part)) && !file.contains("搜索"), "{file}");
}

#[test]
fn a_step_that_no_longer_fits_fails_there_or_is_repaired_by_a_model() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.find("\"Search\"") {
        Some(_) => search(request),
        None => Reply::call("finish", json!({"answer": "Found.", "data": [{"code": "T101", "price": 1280}]})),
    }));
    let file = save(&shop.home, &ended(&shop.run_checked(), "verified", None), "tea", &["tea=龙井"]);
    let file = format!("# Mine\n{}", file.replace("picked = true\n", "").replace("[[step]]", "# Mind this\n[[step]]"));
    // Two buttons would be as good as none, but they fail without the wait for one to appear.
    shop.home.file("routines/tea.toml", file.replace("role = \"button\", name = \"Search\"", ""));
    let failed = ended(&replay(&shop.home, "tea", &[]), "failed", Some("gave_up"));
    assert!(failed["problem"]["message"].as_str().unwrap().contains("at step 2 (click): 2 candidates"), "{failed}");

    let repaired = replay(&shop.home, "tea", &["--base-url", &shop.model.base_url()]);
    assert_eq!(ended(&repaired, "verified", None)["model_calls"], 2);
    assert!(repaired.stderr.contains("+ target = { role = \"button\", name = \"Search\" }"), "{}", repaired.stderr);
    assert_eq!(shop.home.waymark(&["routine", "repair", "tea", "--accept"]).code, Some(0));
    assert_eq!(shop.home.waymark(&["routine", "show", "tea"]).stdout, file, "a repair keeps every other line");
    let result = ended(&replay(&shop.home, "tea", &[]), "verified", None);
    assert_eq!(result["data"][2], json!({"code": "T103", "price": 95}));
    assert!(events(&shop.home, &result, "thought").is_empty());
}

#[test]
fn ways_of_clicking_a_replaced_part_and_lists_are_saved_outlined_and_replayed() {
    const DESK: &str = "<script>const say = (text) => { out.append(text + ';'); return false }</script>
        <button oncontextmenu='return say(`menu`)'>File</button> <button ondblclick='say(`open`)'>Folder</button>
        <button onclick='say(`+`)'>More</button> <input id=note aria-label=Note value='Due Monday'>
        <select id=to aria-label=To multiple><option selected>All<option>Legal<option>Sales<option>Stores</select>
        <button onclick='say([note.value, ...[...to.selectedOptions].map((it) => it.label)])'>Show</button><p id=out>";
    let model = ScriptedModel::start(|request| {
        let id = |name: &str| request.id(&format!("\"{name}\""));
        match request.number {
            1 => Reply::call("click", json!({"id": id("File"), "button": "right"}))
                .and("click", json!({"id": id("Folder"), "count": 2}))
                .and("click", json!({"id": id("More"), "times": 3}))
                .and("type", json!({"id": id("Note"), "replace": "Monday", "text": "Friday"}))
                .and("select", json!({"id": id("To"), "option": ["Legal", "Sales"]}))
                .and("select", json!({"id": id("To"), "option": "Stores"}))
                .and("click", json!({"id": id("Show")})),
            _ => Reply::finish("Done."),
        }
    });
    let shop = Shop::of(&[("/", DESK)], model);
    let checks = "check = [{kind = 'text', contains = 'menu;open;+;+;+;Due Friday,Legal,Sales,Stores;'}]";
    let run = shop.run(&["--checks", &shop.home.file("checks.toml", checks)]);
    let file = save(&shop.home, &ended(&run, "verified", None), "desk", &["day=Friday"]);
    let outline = shop.home.waymark(&["routine", "allow", "desk"]).stdout;
    let steps = ["File (right)", "Folder (double)", "More (3 times)", "{day} (in place of Monday)", "To Legal, Sales"];
    assert!(steps.iter().all(|step| outline.contains(step)), "{outline}\n{file}");
    let result = replay(&shop.home, "desk", &["--input", "day=Sunday"]).json();
    let last = events(&shop.home, &result, "observed").pop().unwrap().to_string();
    assert!(last.contains("menu;open;+;+;+;Due Sunday,Legal,Sales,Stores;"), "{result}\n{file}\n{last}");
}

#[test]
fn a_replay_needs_no_cookie_question_and_keeps_a_row_that_lacks_a_field() {
    const TICKETS: &str = r#"<a href="?s=open">Open</a> <a href="?s=shut">Shut</a><table id=list></table>
        <form id=veil role=dialog aria-label=Cookies style="position: fixed; inset: 0; background: #fff">
        <button name=kept value=few>Essential only</button></form>
        <script>if (location.search) veil.remove()
        if (location.search.startsWith("?s=")) list.innerHTML = `<tr><th>Title<th>Owner<th>Age
            <tr><td>Lamp<td>Ann<td>3<tr><td>Door<td><td>5<tr><td>Sink<td>Bob<td>`</script>"#;
    fn tickets() -> Value {
        json!([{"title": "Lamp", "age": 3}, {"title": "Door", "age": 5}, {"title": "Sink", "age": null}])
    }
    let model = ScriptedModel::start(|request| match request.number {
        1 => click(request, "Essential only"),
        2 => click(request, "Open"),
        _ => Reply::call("finish", json!({"answer": "Found.", "data": tickets()})),
    });
    let shop = Shop::of(&[("/", TICKETS)], model);
    let run = shop.run(&["--checks", &shop.home.file("checks.toml", "check = [{kind = 'url', contains = 's=open'}]")]);
    let file = save(&shop.home, &ended(&run, "verified", None), "tickets", &["state=Open"]);
    assert!(file.contains("\"Essential only\" }\noptional = true"), "{file}");
    let replayed = replay(&shop.home, "tickets", &["--input", "state=Shut"]);
    let result = ended(&replayed, "verified", None);
    assert_eq!(result["data"], tickets());
}

#[test]
fn a_replay_reads_every_page_and_neither_suggestions_nor_former_prices() {
    const BOOKS: &str = r#"<ul><li><a href="?by=Ann">Ann</a><li><a href="?by=Bob">Bob</a><li><a href="?by=Cy">Cy</a>
        <li><a href="?by=Di">Di</a></ul><main id=found></main><script>
        const asked = new URLSearchParams(location.search), by = asked.get("by"), page = Number(asked.get("page"))
        const shelves = { Ann: ["Ash|$5|4", "Elm|$6|"], Bob: ["1984|<s><i>$</i>9</s> $7|5"], Cy: ["Fir|$1|2", "Oak|$2|", "Yew|$3|1"] }
        const card = ([title, price, stars]) => `<li><h3>${title}</h3><p>${price}<p>${stars && stars + " stars"}`
        const list = book => `<ul>${card(book.split("|"))}</ul>`, shelf = shelves[by] ?? []
        if (by) found.innerHTML = `<h2>By ${by}</h2>${shelf[page] ? list(shelf[page]) : "<p>Nothing found</p>"}
            ${shelf[page + 1] ? `<a href="?by=${by}&page=${page + 1}">Next ›</a>` : ""}
            <section><h2>You may also like</h2>${list("Dune|$8|5")}</section><aside>${list("Emma|$4|3")}</aside>
            <ol><li>By Eve: Nothing found</ol>${shelf[0] ? "" : "<h2>New in</h2>" + list("Kim|$6|2")}`
        </script>"#;
    let book = |title, price, stars: Option<u32>| json!({"title": title, "price": price, "stars": stars});
    let found = json!({"answer": "Found.", "data": [book("Ash", 5, Some(4)), book("Elm", 6, None)]});
    let model = ScriptedModel::start(move |request| match request.number {
        1 => click(request, "Ann"),
        2 => click(request, "Next ›"),
        _ => Reply::call("finish", found.clone()),
    });
    let shop = Shop::of(&[("/", BOOKS)], model);
    let run = shop.run(&["--checks", &shop.home.file("checks.toml", "check = [{kind = 'text', contains = 'By Ann'}]")]);
    let file = save(&shop.home, &ended(&run, "verified", None), "books", &["author=Ann"]);
    shop.home.file("routines/books.toml", file.replace("[output]", "[output]\nempty_text = 'Nothing found'"));
    for (author, books) in [
        ("Bob", vec![book("1984", 7, Some(5))]),
        ("Cy", vec![book("Fir", 1, Some(2)), book("Oak", 2, None), book("Yew", 3, Some(1))]),
        ("Di", vec![]),
    ] {
        let result = ended(&replay(&shop.home, "books", &["--input", &format!("author={author}")]), "verified", None);
        assert_eq!(result["data"], json!(books), "{file}");
    }
}

/// A form that counts what is sent to it, and never answers for the name `hang`.
struct Register {
    home: Home,
    sent: Arc<Mutex<Vec<String>>>,
    _server: Server,
}

impl Register {
    fn open() -> Self {
        const FORM: &str =
            "<input aria-label=Name id=who><button onclick=\"location = '/sent/' + who.value\">Send</button>";
        let (home, sent) = (Home::default(), Arc::<Mutex<Vec<String>>>::default());
        let noted = sent.clone();
        let take = async move |Path(name): Path<String>| {
            noted.lock().unwrap().push(name.clone());
            if name == "hang" {
                std::future::pending::<()>().await;
            }
            Html(format!("<p>Thanks, {name}"))
        };
        let server = Server::start(Router::new().route("/", get(Html(FORM))).route("/sent/{name}", get(take)));
        let routine = format!(
            "version = 1\ntask = 'Register {{name}}'\nstart = '{}'\ninputs.name = {{}}
            step = [{{tool = 'type', target.name = 'Name', text = '{{name}}'}}, {{tool = 'click', target.name = 'Send'}}]
            check = [{{kind = 'text', contains = 'Thanks, {{name}}'}}]",
            server.url("/")
        );
        assert_eq!(home.waymark(&["routine", "import", &home.file("register.toml", routine)]).code, Some(0));
        Self { home, sent, _server: server }
    }

    fn batch(&self, rows: impl AsRef<[u8]>, arguments: &[&str]) -> Running {
        let mut command = self.home.command("waymark");
        command.args(["routine", "run", "register", "--headless", "--json", "--out", "out.json", "--rows"]);
        Running::start(command.arg(self.home.file("rows.csv", rows)).args(arguments))
    }

    fn wait_for(&self, name: &str) {
        wait_for("the form to be sent", || self.sent.lock().unwrap().contains(&name.into()).then_some(()));
    }

    /// Each row's outcome, once sure that no name was sent twice.
    fn outcomes(&self) -> Vec<String> {
        let sent = self.sent.lock().unwrap().clone();
        assert!(sent.iter().all(|name| sent.iter().filter(|other| *other == name).count() == 1), "{sent:?}");
        let rows: Vec<Value> =
            serde_json::from_slice(&std::fs::read(self.home.path().join("out.json")).unwrap()).unwrap();
        assert!(rows.iter().all(|row| row["run_id"].is_string()), "{rows:?}");
        rows.iter().map(|row| row["outcome"].as_str().unwrap().into()).collect()
    }
}

#[test]
fn a_killed_batch_resumes_and_flags_the_row_that_may_have_been_sent() {
    let (register, rows) = (Register::open(), "NAME,note\nann,a\nhang,b\nbob,c\n");
    let faulty = register.batch("name,note\n,a\n", &[]).wait();
    assert!(faulty.code == Some(2) && faulty.stderr.contains("Row 2, column \"name\": it is empty"), "{faulty:?}");

    let killed = register.batch(rows, &["--browsers", "1"]);
    register.wait_for("hang");
    drop(killed);
    let resumed = register.batch(rows, &[]).wait();
    assert!(resumed.code == Some(1) && resumed.stderr.contains("Row 3 is flagged"), "{resumed:?}");
    assert_eq!(register.outcomes(), ["verified", "flagged", "verified"]);

    register.batch("name\ncy\nbob\nhang\nann\n", &[]).wait();
    assert_eq!(register.outcomes(), ["verified", "verified", "flagged", "verified"], "an edited file resumes too");

    assert_eq!(register.batch("name\nzed\n", &[]).wait().code, Some(0));
    register.batch(rows, &[]).wait();
    assert_eq!(register.outcomes(), ["verified", "flagged", "verified"], "a file of the same name wipes nothing");
}

#[test]
fn a_chosen_encoding_is_named_and_kept_and_another_submits_nothing_twice() {
    // Яна in KOI8-R.
    let (register, rows) = (Register::open(), b"name\n\xf1\xce\xc1\nhang\n\xf1\n");
    let killed = register.batch(rows, &["--browsers", "1", "--encoding", "koi8-r"]);
    register.wait_for("hang");
    drop(killed);
    let refused = register.batch(rows, &["--encoding", "windows-1251"]).wait();
    assert!(refused.code == Some(2) && refused.stderr.contains("Row 2 has run"), "{refused:?}");

    let resumed = register.batch(rows, &[]).wait();
    assert!(resumed.stderr.contains("Read as KOI8-R"), "{resumed:?}");
    assert_eq!(resumed.json()["source"]["encoding"], "KOI8-R");
    assert_eq!(*register.sent.lock().unwrap(), ["Яна", "hang", "Я"]);
}

#[test]
fn a_batch_plays_what_a_workbook_shows_and_says_what_it_hides() {
    let (register, mut book) = (Register::open(), rust_xlsxwriter::Workbook::new());
    let sheet = book.add_worksheet().write_column(0, 0, ["name", "filtered"]).unwrap().set_row_hidden(1).unwrap();
    sheet.write_with_format(2, 0, 7, &rust_xlsxwriter::Format::new().set_num_format("000")).unwrap();
    let played = register.batch(book.save_to_buffer().unwrap(), &[]).wait();
    assert!(played.code == Some(0) && played.stderr.contains("hidden or filtered: 2."), "{played:?}");
    assert_eq!(*register.sent.lock().unwrap(), ["007"]);
}

#[test]
fn asking_for_a_row_again_never_starts_a_batch_over() {
    let (register, rows) = (Register::open(), "name\nann\n");
    let refuses = |row: &str, cause: &str| {
        let refused = register.batch(rows, &["--again", row]).wait();
        assert!(refused.code == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    };
    refuses("2", "Row 2 has not run yet");
    assert_eq!(register.batch(rows, &[]).wait().code, Some(0));
    refuses("2", "Row 2 has succeeded");
    refuses("9", "no row 9");
    assert_eq!(register.outcomes(), ["verified"]);

    let file = register.home.waymark(&["routine", "show", "register"]).stdout;
    register.home.file("routines/register.toml", file.replace("target.name = 'Send'", "target = {}"));
    assert_eq!(register.batch("name\nbob\n", &[]).wait().code, Some(1));
    register.home.file("routines/register.toml", file);
    assert_eq!(register.batch("name\nann\nbob\n", &["--again", "3"]).wait().code, Some(0));
    assert_eq!(register.outcomes(), ["verified"; 2]);
    assert!(register.batch(rows, &[]).wait().stderr.contains("Starting over with 1 of 1 rows"));
}

#[test]
fn a_batch_pays_for_a_repair_and_then_waits_for_the_person() {
    let (register, rows) = (Register::open(), "name\nann\nbob\ncy\n");
    let file = register.home.waymark(&["routine", "show", "register"]).stdout;
    register.home.file("routines/register.toml", file.replace("target.name = 'Send'", "target = {}"));
    let model = ScriptedModel::start(|request| match request.find("\"Send\"") {
        Some(_) => click(request, "Send"),
        None => Reply::finish("Sent."),
    });
    let arguments = ["--browsers", "1", "--base-url", &model.base_url()];
    let stopped = register.batch(rows, &arguments).wait();
    let batch = stopped.json();
    let standing = json!([batch["progress"], batch["succeeded"], batch["failed"], batch["problem"]["code"]]);
    assert_eq!(standing, json!(["stopped", 2, 0, "repair_waits"]), "{stopped:?}");
    assert!(stopped.stderr.contains("repair \"register\" --accept"), "{stopped:?}");

    assert_eq!(register.home.waymark(&["routine", "repair", "register", "--accept"]).code, Some(0));
    assert_eq!(register.batch(rows, &arguments).wait().code, Some(0));
    assert_eq!(register.outcomes(), ["verified"; 3]);
    assert_eq!(model.requests().len(), 4, "two for each of the first two rows");
}

/// A browser that was started apart from Waymark, and its DevTools address.
fn remote_browser(folder: &Home) -> (Running, String) {
    let program =
        ["chromium", "google-chrome", "chromium-browser"].into_iter().find_map(|name| which::which(name).ok());
    let mut command = Command::new(program.unwrap());
    command.args(["--headless", "--no-sandbox", "--remote-debugging-port=0", "--disable-background-networking"]);
    command.env("TMPDIR", folder.path()).args(["--disable-component-update", "--password-store=basic"]);
    let browser =
        Running::start(command.arg(format!("--user-data-dir={}", folder.path().display())).arg("about:blank"));
    let port =
        || Some(std::fs::read_to_string(folder.path().join("DevToolsActivePort")).ok()?.split_once('\n')?.0.to_owned());
    (browser, format!("http://127.0.0.1:{}", wait_for("the browser", port)))
}

#[test]
fn a_batch_goes_on_when_one_of_its_remote_browsers_dies() {
    let (register, folders) = (Register::open(), [Home::default(), Home::default()]);
    let ((doomed, first), (_sound, second)) = (remote_browser(&folders[0]), remote_browser(&folders[1]));
    let batch = register.batch("name\nhang\nann\nbob\ncy\ndee\n", &["--cdp-url", &first, "--cdp-url", &second]);
    register.wait_for("hang");
    drop(doomed);
    assert_eq!(batch.wait().json()["progress"], "finished");
    assert_eq!(register.outcomes(), ["flagged", "verified", "verified", "verified", "verified"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_missed_schedule_is_caught_up_once_and_a_change_is_news() {
    let register = Register::open();
    let schedule = json!({"id": "1", "routine": "register", "inputs": {"name": "ann"}, "cron": "0 9 1 1 *", "enabled": true, "catch_up": true});
    let kept = json!({"schedule": schedule, "missed": 0, "settled_at": 0, "fingerprint": "an earlier result"});
    register.home.file("schedules.json", json!({"version": 1, "schedules": [kept]}).to_string());
    let engine = Engine::open(Config::new(register.home.path())).unwrap();
    tokio::spawn(engine.clone().keep_schedules());
    assert_eq!(wait_for("news", || engine.take_schedule_news().pop()).kind, NewsKind::Changed);
    assert!(engine.schedules().unwrap()[0].missed > 50);
    assert_eq!(*register.sent.lock().unwrap(), ["ann"]);
}
