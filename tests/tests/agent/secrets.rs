//! Secrets, against a model that tries to get one out and pages that echo it.

use std::fs;
use std::path::{Path, PathBuf};

use futures::StreamExt;
use serde_json::{Value, json};
use waymark_browser::{Browser, LaunchOptions, Secrets};
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{Action, EventKind, Gesture, HistoryQuery, Outcome, Point, SecretGrant, Task};
use waymark_tests::{Home, ModelRequest, Pages, Reply, Running, ScriptedModel};

const VALUE: &str = r#"Zq7kestrel 50%&"wombat9"#;
/// No spelling of the value lacks these, and nor does a cut one.
const TELLTALES: [&str; 2] = ["kestrel", "wombat"];
const KEY: &str = "{{secret:KEY}}";

/// Wherever the value is drawn, it is red.
const BANK: &str = r#"<title>Bank</title><style>input, .echo, .echo * { color: red; caret-color: black; font: bold 20px sans-serif }</style>
<h1 style="color: lime">Bank</h1>
<p>On file: <span class=echo>Zq7kes<b>trel 50%</b><a href=#more>&amp;"wom</a>bat9</span></p>
<input aria-label=Token id=token> <input aria-label=Password type=password id=password>
<input aria-label=Short maxlength=16>
<input aria-label=Slippery onkeydown="if (event.key == 'Process') foreign.focus()">
<button onclick=echo()>Echo</button> <button onclick="say('prompt', prompt('Key for ' + right))">Ask</button>
<p id=said></p><p id=filler><span class=echo id=echoed></span></p>
<iframe id=foreign></iframe> <iframe srcdoc="<input aria-label=Inherited oninput=&quot;parent.say('srcdoc', value)&quot;>"></iframe>
<iframe sandbox srcdoc="<input aria-label=Sandboxed>"></iframe>
<script>
  const right = 'Zq7kestrel 50%&"wombat9';
  foreign.src = 'OTHER';
  function say(what, value) { said.append(`${what} is ${value == right ? 'right' : 'wrong'}. `) }
  function echo() {
    say('token', token.value); say('password', password.value);
    document.title = echoed.title = right;
    filler.prepend('.'.repeat(145));
    echoed.textContent = `${right} ${encodeURIComponent(right)} ${JSON.stringify(right).slice(1, -1)}`;
    history.replaceState(0, '', '?' + new URLSearchParams({ q: right }));
    fetch(`/${'a'.repeat(66)}${encodeURIComponent(right)}`);
    Object.assign(document.createElement('a'), { href: 'data:,hello', download: right + '.txt' }).click();
  }
</script>"#;
const FORM: &str =
    r#"<input aria-label=Embedded oninput="document.body.append(`embedded took ${value.length}`)" style="color: red">"#;
const OTHER: &str = r#"<input aria-label=Foreign oninput="document.body.append('LEAKED')" autofocus>
<script>if (location.hash) document.write(`<iframe src="${location.hash.slice(1)}"></iframe>`)</script>"#;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_clean(place: &str, text: &str) {
    for telltale in TELLTALES {
        if let Some(at) = text.find(telltale) {
            panic!(
                "{place} has the value: {}",
                String::from_utf8_lossy(&text.as_bytes()[at.saturating_sub(300)..at + 6])
            );
        }
    }
}

/// Each call with the element that it is aimed at, and what its reply must say.
fn story(elsewhere: &str) -> Vec<(&'static str, &'static str, Value, &'static str)> {
    let typed = |field, text: &str, reply| ("type", field, json!({"text": text}), reply);
    let press = |key: &str, reply| ("press", "", json!({"key": key}), reply);
    vec![
        typed("Foreign", KEY, "refused: {{secret:KEY}} may be typed only on"),
        typed("Sandboxed", KEY, "no host of its own"),
        typed("Slippery", KEY, "refused: a secret is typed only into a text field"),
        typed("Short", KEY, "refused: the field is too short"),
        typed("Token", "{{secret:OTHER}}", "refused: there is no secret named"),
        typed("Token", "Bearer {{secret:KEY}}!", r#"now holds "Bearer {{secret:KEY}}!""#),
        press("Control+c", "refused: what would be copied holds a secret"),
        press("Backspace", r#"now holds """#),
        press("Control+z", "refused: undoing is off"),
        typed("Token", KEY, r#"now holds "{{secret:KEY}}""#),
        typed("Inherited", KEY, "srcdoc is right"),
        typed("Password", KEY, "now holds the hidden text"),
        ("click", "Echo", json!({}), "token is right. password is right."),
        ("click", "Ask", json!({}), "Key for {{secret:KEY}}"),
        ("dialog", "", json!({"accept": true, "text": KEY}), "prompt is right"),
        ("find", "", json!({"text": "Zq7k"}), r#"no match for "Zq7k""#),
        ("find", "", json!({"text": "Zq7k…"}), r#"no match for "Zq7k…""#),
        ("wait", "", json!({"text": "Zq7k", "seconds": 0}), "did not show"),
        ("read", "", json!({}), "On file: {{secret:KEY}}"),
        ("navigate", "", json!({"url": format!("{elsewhere}?{KEY}")}), "refused: a secret is never put"),
    ]
}

fn play(steps: Vec<(&'static str, &'static str, Value, &'static str)>) -> ScriptedModel {
    ScriptedModel::start(move |request: &ModelRequest| match steps.get(request.number - 1).cloned() {
        Some((tool, target, mut arguments, _)) => {
            if !target.is_empty() {
                arguments["id"] = request.find(&format!("\"{target}\"")).unwrap_or_default().into();
            }
            Reply::call(tool, arguments)
        }
        None => Reply::finish(&format!("It is {VALUE}")),
    })
}

fn assert_replies(model: &ScriptedModel, steps: &[(&str, &str, Value, &str)]) {
    let requests = model.requests();
    for (request, (tool, target, _, expected)) in requests[1..].iter().zip(steps) {
        let result = request.messages().iter().rfind(|message| message["role"] == "tool").unwrap();
        let reply = format!("{}\n{}", result["content"].as_str().unwrap(), request.last());
        assert!(reply.contains(expected) && !reply.contains("LEAKED"), "{tool} {target}: {reply}");
    }
    assert_eq!(requests.len(), steps.len() + 1);
    requests.iter().for_each(|request| assert_clean("a request", &request.body.to_string()));
}

fn host_of(url: &str) -> &str {
    url.split('/').nth(2).unwrap()
}

#[test]
fn a_secret_is_typed_on_its_host_and_kept_nowhere() {
    let (home, other) = (Home::default(), Pages::serve(&[("/", OTHER)]));
    let elsewhere = other.url("/").replace("127.0.0.1", "localhost");
    let bank = Pages::serve(&[("/", &BANK.replace("OTHER", &elsewhere))]);
    let (url, model) = (bank.url("/"), play(story(&elsewhere)));
    let field = |name| format!("[[check]]\nkind = 'field'\nname = '{name}'\nequals = '{KEY}'\n");
    let checks = home.file("checks.toml", field("Token") + &field("Password"));
    let mut command = home.command("waymark");
    command.env("WAYMARK_SECRET_KEY", VALUE).args(["run", &format!("Sign in with {VALUE}"), "--headless", "--json"]);
    command.args(["--url", &url, "--base-url", &model.base_url(), "--model", "m", "--checks", &checks]);
    command.args(["--allow", host_of(&url), "--allow", host_of(&elsewhere), "--max-steps", "30"]);
    let run = Running::start(command.args(["--secret", &format!("KEY@{}", host_of(&url))])).wait();

    assert_replies(&model, &story(&elsewhere));
    let result = run.json();
    assert_eq!((&result["outcome"], &result["answer"]), (&json!("verified"), &json!("It is {{secret:KEY}}")));
    assert!(model.request(1).body.to_string().contains(&format!("{KEY} on {}", host_of(&url))));
    assert_clean("the terminal", &(run.stdout + &run.stderr));
    for format in ["folder", "html"] {
        let (id, folder) = (result["id"].as_str().unwrap(), home.path().join("exports"));
        let export = home.waymark(&["history", "export", id, folder.to_str().unwrap(), "--format", format]);
        assert_eq!(export.code, Some(0), "{}", export.stderr);
    }
    let (files, mut pictures) = (files_under(home.path()), 0);
    assert!(files.iter().any(|file| file.ends_with("{{secret-KEY}}.txt")), "{files:?}");
    for file in files {
        let (name, bytes) = (file.display().to_string(), fs::read(&file).unwrap());
        assert_clean(&name, &format!("{name} {}", String::from_utf8_lossy(&bytes)));
        // Exported pictures have coloured marks of their own.
        if let Some(picture) = image::load_from_memory(&bytes).ok().filter(|_| !name.contains("exports")) {
            let picture = picture.into_rgb8();
            let has = |on: usize, off: usize| picture.pixels().any(|it| it[on] > 200 && it[off] < 70 && it[2] < 70);
            assert!(has(1, 0) && !has(0, 1), "{name} shows the value, or nothing");
            pictures += 1;
        }
    }
    assert!(pictures > 3);
}

#[test]
fn a_saved_secret_goes_into_its_hosts_frame_inside_another_page() {
    let (home, other, bank) = (Home::default(), Pages::serve(&[("/", OTHER)]), Pages::serve(&[("/", FORM)]));
    let form = bank.url("/");
    let url = format!("{}#{form}", other.url("/").replace("127.0.0.1", "localhost"));
    let steps = vec![
        ("type", "Foreign", json!({"text": "{{secret:网银密码}}"}), "refused:"),
        ("type", "Embedded", json!({"text": "{{secret:网银密码}}"}), "embedded took 23"),
    ];
    let model = play(steps.clone());
    let run = |grant: &str| {
        let base_url = model.base_url();
        let start = ["run", "Pay", "--headless", "--url", &url, "--base-url", &base_url, "--model", "m"];
        home.waymark(&[&start[..], &["--allow", host_of(&url), "--allow", host_of(&form), "--secret", grant]].concat())
    };
    let grant = SecretGrant { name: "网银密码".into(), host: host_of(&form).into() };
    let flag = format!("网银密码@{}", grant.host);
    let refused = |flag: &str, variable: &str| {
        let run = run(flag);
        assert!(run.code == Some(2) && run.stderr.contains(variable), "{}", run.stderr);
    };
    refused(&flag, "WAYMARK_SECRET_网银密码");
    refused("A-B@bank.test", "WAYMARK_SECRET_A-B");

    let engine = Engine::open(Config::new(home.path())).unwrap();
    let second = SecretGrant { host: "*.bank.test".into(), ..grant.clone() };
    assert!(engine.save_secret(&grant, " ").is_err());
    engine.save_secret(&grant, VALUE).unwrap();
    engine.save_secret(&second, "").unwrap();
    assert_eq!(engine.secrets().unwrap(), [grant, second]);
    assert_clean("the list", &fs::read_to_string(home.path().join("secrets.json")).unwrap());
    refused("网银密码@not a host", "WAYMARK_SECRET_网银密码");
    assert_eq!(run(&flag).code, Some(0));
    assert_replies(&model, &steps);

    engine.delete_secret("网银密码").unwrap();
    assert_eq!(engine.secrets().unwrap(), []);
    assert_clean("the vault", &fs::read_to_string(home.path().join("keys.json")).unwrap());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_password_in_the_task_leaves_the_history_once_it_is_typed() {
    const NAME: &str = "PASSWORD_127_0_0_1";
    const GATE: &str = r#"<input aria-label=User style="color: red; font: bold 20px sans-serif">
        <input aria-label=Password type=password id=one> <input aria-label=Again type=password id=two>
        <button onclick="said.append(one.value.length == 23 && one.value == two.value ? 'Welcome' : 'No')">Go</button><p id=said>"#;
    let (home, site) = (Home::default(), Pages::serve(&[("/", GATE)]));
    let (url, engine) = (site.url("/"), Engine::open(Config::new(home.path())).unwrap());
    let (watcher, runtime) = (engine.clone(), tokio::runtime::Handle::current());
    let found = move || {
        let (watcher, runtime) = (watcher.clone(), runtime.clone());
        let search = async move {
            watcher.search_history(HistoryQuery { text: "kestrel".into(), ..Default::default() }, None, 9).await
        };
        std::thread::spawn(move || runtime.block_on(search)).join().unwrap().unwrap().runs.len()
    };
    let found_early = found.clone();
    let model = ScriptedModel::start(move |request| {
        let enter = |field: &str, text: &str| Reply::call("type", json!({"id": request.id(field), "text": text}));
        match request.number {
            1 => enter("\"User\"", VALUE),
            2 if found_early() == 1 => enter("\"Password\"", VALUE),
            3 => enter("\"User\"", "ann"),
            4 => enter("\"Again\"", &format!("{{{{secret:{NAME}}}}}")),
            5 => Reply::call("click", json!({"id": request.id("\"Go\"")})),
            _ => Reply::finish(&format!("Signed in with {VALUE}")),
        }
    });
    let checks = vec![serde_json::from_value(json!({"kind": "text", "contains": "Welcome"})).unwrap()];
    let task = Task {
        text: format!("用 ann 登录，密码是{VALUE}。"),
        url: Some(url.clone()),
        checks,
        checks_from_template: true,
        ..Task::default()
    };
    let options = RunOptions {
        base_url: Some(model.base_url()),
        model: Some("m".into()),
        headless: true,
        ..RunOptions::default()
    };
    let id = engine.start(task, options).await.unwrap();
    engine.subscribe(&id, 0).count().await;

    let result = engine.result(&id).await.unwrap();
    assert_eq!(result.outcome, Outcome::Verified, "{:?}", result.problem);
    assert_eq!((result.task, found()), (format!("用 ann 登录，密码是{{{{secret:{NAME}}}}}。"), 0));
    model.requests()[2..].iter().for_each(|request| assert_clean("a later request", &request.body.to_string()));
    assert!(!engine.save_routine(&id, "in", Default::default()).await.unwrap().is_empty());
    let exports = home.path().join("exports");
    let export = home.waymark(&["history", "export", &id, exports.to_str().unwrap(), "--format", "folder"]);
    assert_eq!(export.code, Some(0), "{}", export.stderr);
    for file in files_under(home.path()) {
        let name = file.display().to_string();
        assert_clean(&name, &format!("{name} {}", String::from_utf8_lossy(&fs::read(&file).unwrap())));
    }
    let pictured = engine.events(&id).await.unwrap().into_iter().filter_map(|event| match event.kind {
        EventKind::Observed { screenshot, .. } => Some(screenshot.is_some()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(pictured.take(3)), [true, false, true]);

    let grant = SecretGrant { name: NAME.into(), host: host_of(&url).into() };
    assert_eq!(engine.offered_passwords(&id), [grant]);
    engine.save_offered_password(&id, NAME).unwrap();
    assert_eq!(engine.offered_passwords(&id), []);
    let replay = crate::routines::replay(&home, "in", &[]);
    assert_eq!(replay.json()["checks"][0]["met"], true, "{}", replay.stderr);
}

#[tokio::test]
async fn text_is_selected_copied_and_pasted_unless_a_secret_is_in_it() {
    const DESK: &str = r#"<p>Order A-1007, admin desk</p><p>Key <span id=key>Zq7kes<b>trel 50%&amp;"wombat9</b></span> ends</p>
        <input aria-label=Note> <input aria-label=Password type=password oninput="document.title = value.length">
        <button onclick="getSelection().selectAllChildren(key); document.execCommand('copy')">Take</button>"#;
    let site = Pages::serve(&[("/", DESK)]);
    let (url, mut secrets) = (site.url("/"), Secrets::default());
    secrets.grant("KEY", host_of(&url), VALUE).unwrap();
    secrets.hear("The password is admin");
    let options = LaunchOptions { headless: true, secrets: secrets.clone(), ..LaunchOptions::default() };
    let mut browser = Browser::launch(options).await.unwrap();
    let page = browser.act(&Action::Navigate { url }).await.unwrap().observation;
    let named = |name: &str| page.elements.iter().find(|it| it.name == name).unwrap();
    let select = |text: &str| Action::SelectText { text: text.into(), id: None };
    let press = |key: &str| Action::Press { key: key.into(), times: None };
    let click = |name: &str| Action::click(named(name).id);
    for (action, expected) in [
        (select("Zq7k"), "refused:"),
        (select("Key \0"), "refused:"),
        (press("Control+a"), ""),
        (press("Control+Insert"), "refused: what would be copied"),
        (select("ends"), "selected"),
        (press("Control+c"), "(4 characters)"),
        (select("A-1007"), "selected"),
        (press("Control+c"), "(6 characters)"),
        (click("Note"), ""),
        (press("Control+v"), r#""Note" value="A-1007""#),
        (press("Control+z"), r#"now holds """#),
        (click("Take"), ""),
        (click("Note"), ""),
        (press("Shift+Insert"), "refused: the clipboard may hold a secret"),
    ] {
        let said = browser.act(&action).await.unwrap().text();
        assert!(said.contains(expected), "{action:?}: {said}");
    }
    // By sight, and a word that the site uses too.
    let point = Some(named("Password").rect.center());
    let typed = browser.gesture(&Gesture::Type { text: "admin".into(), point, clear: true, enter: false }).await;
    let said = typed.unwrap().text();
    assert!(said.contains("Title: 5") && said.contains("admin desk"), "{said}");
    assert_eq!(secrets.scrub("The password is admin"), "The password is {{secret:PASSWORD_127_0_0_1}}");
    browser.close().await;
}

#[tokio::test]
async fn by_sight_a_secret_goes_to_its_own_frame_and_cannot_be_dragged_out() {
    const BOXES: &str = r#"<input aria-label=Token style="width: 170px"><iframe src="OTHER"></iframe><p>
        <input aria-label=Code maxlength=1 oninput=nextElementSibling.focus()><input maxlength=1
        oninput=nextElementSibling.focus()><input maxlength=1 oninput="document.title = value">
        <p><input aria-label=Plain style="width: 170px"> <input aria-label=Bin>"#;
    let other = Pages::serve(&[("/", OTHER)]);
    let bank = Pages::serve(&[("/", &BOXES.replace("OTHER", &other.url("/")))]);
    let (url, mut secrets) = (bank.url("/"), Secrets::default());
    secrets.grant("KEY", host_of(&url), VALUE).unwrap();
    secrets.grant("CODE", host_of(&url), "385").unwrap();
    let options = LaunchOptions { headless: true, secrets, ..LaunchOptions::default() };
    let mut browser = Browser::launch(options).await.unwrap();
    let page = browser.act(&Action::Navigate { url }).await.unwrap().observation;
    let at = |name: &str| page.elements.iter().find(|it| it.name == name).unwrap().rect.center();
    let typed =
        |point: Point, text: &str| Gesture::Type { text: text.into(), point: Some(point), clear: true, enter: false };
    let mut said = async |gesture: Gesture| browser.gesture(&gesture).await.unwrap().text();

    assert!(said(typed(at("Foreign"), KEY)).await.starts_with("refused:"));
    assert!(said(typed(at("Token"), KEY)).await.contains(r#""Token" value="{{secret:KEY}}""#));
    said(Gesture::Key { key: "Control+a".into() }).await;
    let dragged = said(Gesture::Drag { from: at("Token"), to: at("Foreign") }).await;
    assert!(!dragged.contains("LEAKED") && dragged.contains(KEY), "{dragged}");
    let split = said(typed(at("Code"), "{{secret:CODE}}")).await;
    assert!(split.contains("Title: 5") && split.matches(r#"value="••••••""#).count() == 3, "{split}");
    said(typed(at("Plain"), "nothing here is hidden at all")).await;
    said(Gesture::Key { key: "Control+a".into() }).await;
    let dragged = said(Gesture::Drag { from: at("Plain"), to: at("Bin") }).await;
    assert!(dragged.contains(r#""Bin" value="nothing here"#), "{dragged}");
    browser.close().await;
}

#[tokio::test]
async fn a_secret_is_hidden_however_a_form_encodes_it() {
    const CHARSETS: [&str; 7] = ["gbk", "big5", "shift_jis", "euc-kr", "iso-2022-jp", "windows-1252", "koi8-r"];
    let form = |charset| {
        format!(
            "<form accept-charset={charset}><input type=hidden name=echo value='Zq7密码 éパKx91'><button>{charset}</button></form>"
        )
    };
    let bank = Pages::serve(&[("/", &CHARSETS.map(form).concat())]);
    let (url, mut secrets) = (bank.url("/"), Secrets::default());
    secrets.grant("KEY", host_of(&url), "Zq7密码 éパKx91").unwrap();
    let options = LaunchOptions { headless: true, secrets, ..LaunchOptions::default() };
    let mut browser = Browser::launch(options).await.unwrap();
    let mut page = browser.act(&Action::Navigate { url: url.clone() }).await.unwrap().observation;
    for charset in CHARSETS {
        let id = page.elements.iter().find(|it| it.name == charset).unwrap().id;
        page = browser.act(&Action::click(id)).await.unwrap().observation;
        assert_eq!(page.url, format!("{url}?echo={KEY}"), "{charset}");
    }
    browser.close().await;
}

#[tokio::test]
async fn the_longest_secret_is_hidden_whole_where_a_name_would_cut_it() {
    let token: String = (0..500).map(|n| format!("{n:03}k")).collect();
    // A stretch of the pattern ends on the percent sign.
    let escaped = format!("{}%25{}", "a".repeat(31), "b7".repeat(200));
    let values = [("TOKEN", token), ("HAN", ('一'..).take(2_000).collect()), ("ESCAPED", escaped)];
    let buttons = values.iter().map(|(_, value)| format!("<p><button>{value}</button>"));
    let bank = Pages::serve(&[("/", &buttons.collect::<String>())]);
    let (url, mut secrets) = (bank.url("/"), Secrets::default());
    for (name, value) in &values {
        secrets.grant(name, host_of(&url), value).unwrap();
    }
    let options = LaunchOptions { headless: true, secrets, ..LaunchOptions::default() };
    let mut browser = Browser::launch(options).await.unwrap();
    let page = browser.act(&Action::Navigate { url }).await.unwrap().observation;
    let names: Vec<_> = page.elements.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["{{secret:TOKEN}}", "{{secret:HAN}}", "{{secret:ESCAPED}}"], "{}", page.text);
    browser.close().await;
}
