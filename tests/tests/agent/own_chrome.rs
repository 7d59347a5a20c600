//! The person's own Chrome: a real Chromium on a display, through its Allow dialog.

use std::fs;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{Html, IntoResponse};
use futures::StreamExt;
use serde_json::json;
use tokio::task::block_in_place;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{
    Bounds, ChromeState, FollowUp, MyBrowser, Outcome, ProblemCode, RunId, RunResult, SecretGrant, Task,
};
use waymark_tests::{Home, ModelRequest, OwnChrome, Reply, Running, ScriptedModel, Server, StandIn, wait_for};

/// Chrome's question takes the focus from the page, which is how the test learns that it shows.
const MINE: &str = r#"<title>My diary</title><p>Dear diary</p><input aria-label=Entry>
<button onclick="this.textContent = 'Stamped'; fetch('/stamp')">Stamp</button> <a href=/tab target=_blank>Side</a>
<script>
const tell = what => fetch('/' + what);
const load = name => Object.assign(document.createElement('a'), { href: '/file/' + name }).click();
document.querySelector('input').value = 'unsaved words';
setInterval(() => document.hasFocus() == window.had || tell((window.had = document.hasFocus()) ? 'focus' : 'blur'), 50);
onkeydown = ({ key }) => key == 'd' ? load('mine.csv') : key == 'a' && tell(innerWidth == 1280 ? 'resized' : 'alive');
onkeyup = ({ key }) => key == 's' && new SharedWorker('/shared.js');
</script>"#;
/// A public page, whose service worker pays for it. It is ready to be handed over once it tells of its focus.
const SHOP: &str = r#"<title>Shop</title><button onclick="connect()">Chat</button>
<button onclick="navigator.serviceWorker.controller.postMessage('')">Proceed</button><script>
const ended = host => new Promise(done => new WebSocket('OTHER/'.replace('http://127.0.0.1', 'ws://' + host) + host).onclose = done);
const connect = () => Promise.all(['127.0.0.1', 'intranet.localhost', 'chat.localhost'].map(ended)).then(() => document.body.append('All tried'));
navigator.serviceWorker.register('/service.js');
navigator.serviceWorker.oncontrollerchange = () =>
  setInterval(() => document.hasFocus() == window.had || fetch((window.had = document.hasFocus()) ? '/focus' : '/blur'), 50);
</script>"#;
const SERVICE: &str = "onactivate = () => clients.claim(); onfetch = event => event.respondWith(fetch(event.request));
onmessage = () => fetch('/pay', { method: 'POST' })";
const WORK: &str = r#"<title>Work</title><p>WHO</p><input aria-label=Pin> <a href=/file/report.csv>Report</a>
<a href=OTHER/popup target=_blank>Away</a> <button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>
<img src=OTHER/image><script>
const ended = url => new Promise(done => new WebSocket(url.replace('http', 'ws')).onclose = done);
const worker = new Promise(done => new Worker('/worker.js').onmessage = done);
navigator.serviceWorker?.register('/worker.js');
Promise.all([ended('OTHER/socket'), ended(origin + '/socket'), worker]).then(() => document.body.append('All tried'));
</script>"#;
const WORKER: &str = "new WebSocket('OTHER/worker'.replace('http', 'ws')).onclose = () => postMessage('')";

struct Site {
    server: Server,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Site {
    fn start(other: &str) -> Self {
        let heard = Arc::<Mutex<Vec<String>>>::default();
        let (log, other) = (heard.clone(), other.to_owned());
        let serve = async move |method: Method, uri: Uri, headers: HeaderMap| {
            log.lock().unwrap().push(format!("{method} {uri}"));
            let who = if headers.contains_key(COOKIE) { "Signed in as Li" } else { "Signed out" };
            match uri.path() {
                "/mine" => ([(SET_COOKIE, "user=li")], Html(MINE)).into_response(),
                "/work" => Html(WORK.replace("WHO", who).replace("OTHER", &other)).into_response(),
                "/worker.js" => ([(CONTENT_TYPE, "text/javascript")], WORKER.replace("OTHER", &other)).into_response(),
                "/shop" => Html(SHOP.replace("OTHER", &other)).into_response(),
                "/service.js" => ([(CONTENT_TYPE, "text/javascript")], SERVICE).into_response(),
                "/shared.js" => ([(CONTENT_TYPE, "text/javascript")], "fetch('/sharing')").into_response(),
                path if path.starts_with("/file/") => {
                    ([(CONTENT_TYPE, "text/csv"), (CONTENT_DISPOSITION, "attachment")], "a,b").into_response()
                }
                _ => Html("<title>Side</title>Side page").into_response(),
            }
        };
        Self { server: Server::start(Router::new().fallback(serve)), heard }
    }

    fn count(&self, request: &str) -> usize {
        self.heard.lock().unwrap().iter().filter(|it| *it == request).count()
    }

    /// Waits for the request, and forgets it and all before it.
    fn hears(&self, request: &str) {
        wait_for(request, || {
            let mut heard = self.heard.lock().unwrap();
            heard.iter().position(|it| it == request).map(|at| drop(heard.drain(..=at)))
        });
    }
}

fn click(request: &ModelRequest, name: &str) -> Reply {
    Reply::call("click", json!({"id": request.id(&format!("\"{name}\""))}))
}

fn using(model: &ScriptedModel) -> RunOptions {
    RunOptions { base_url: Some(model.base_url()), model: Some(ScriptedModel::NAME.into()), ..Default::default() }
}

async fn end_of(engine: &Engine, id: RunId) -> RunResult {
    engine.subscribe(&id, 0).count().await;
    block_in_place(|| wait_for("the run to leave Chrome", || (!engine.is_own_run(&id)).then_some(())));
    engine.result(&id).await.unwrap()
}

async fn titles(engine: &Engine) -> Vec<String> {
    engine.chrome_tabs().await.unwrap().into_iter().map(|tab| tab.title).collect()
}

#[test]
fn a_chrome_that_is_not_there_is_explained() {
    let (home, model) = (Home::default(), ScriptedModel::replying([]));
    let (url, name) = (model.base_url(), ScriptedModel::NAME);
    let run = |more: &[&str]| {
        let arguments = [&["run", "Look", "--base-url", &url, "--model", name, "--json"], more].concat();
        Running::start(home.command("waymark").env("WAYMARK_CHROME_DIR", home.path()).args(arguments)).wait()
    };
    let missing = run(&["--my-browser"]);
    assert_eq!((missing.code, &missing.json()["failure"]), (Some(1), &json!("browser")));
    assert!(missing.stderr.contains("chrome://inspect/#remote-debugging"), "{}", missing.stderr);
    for (more, cause) in [
        (&["--my-browser", "--profile", "work"][..], "its own logins"),
        (&["--my-browser", "--cdp-url", &url], "cannot be used with"),
        (&["--my-tab", "diary", "--allow", "shop.example"], "open already"),
    ] {
        let refused = run(more);
        assert!(refused.code == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn a_handed_public_page_reaches_no_private_socket_and_its_service_worker_waits_for_approval() {
    let other = Site::start("");
    let site = Site::start(&other.server.url(""));
    let chrome = OwnChrome::open_at(&site.server.url("/shop").replace("127.0.0.1", "shop.localhost"));
    let model = ScriptedModel::start(|request| match request.number {
        1 => click(request, "Chat"),
        2 => Reply::call("wait", json!({"text": "All tried", "seconds": 30})),
        _ => click(request, "Proceed"),
    })
    .examiner(StandIn::default().intent("commit"));
    site.hears("GET /focus");
    let home = Home::default();
    let mut command = home.command("waymark");
    command.env("WAYMARK_CHROME_DIR", chrome.folder());
    command.env("WAYMARK_HOSTS", "shop.localhost=127.0.0.1,chat.localhost=127.0.0.1");
    command.args(["run", "Pay the bill", "--my-tab", "Shop", "--json"]);
    let running = Running::start(command.args(["--base-url", &model.base_url(), "--model", ScriptedModel::NAME]));
    site.hears("GET /blur");
    chrome.press("Tab");
    wait_for("the answer to count", || {
        chrome.press("space");
        (site.count("GET /focus") > 0).then_some(())
    });
    let ended = running.wait();
    let result = ended.json();
    assert_eq!(*other.heard.lock().unwrap(), ["GET /chat.localhost"], "{ended:?}");
    assert_eq!(result["blocked"].as_array().map(Vec::len), Some(2), "{result}");
    assert_eq!((&result["problem"]["code"], site.count("POST /pay")), (&json!("needs_approval"), 0), "{ended:?}");
    assert!(model.examined("intent").iter().any(|it| it.body.to_string().contains("/pay")));
    assert!(site.heard.lock().unwrap().iter().all(|it| !it.contains("waymark")));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_allow_serves_every_run_and_the_rest_of_chrome_is_left_alone() {
    let other = Site::start("");
    let site = Site::start(&other.server.url(""));
    let (home, chrome) = (Home::default(), Arc::new(OwnChrome::open_at(&site.server.url("/mine"))));
    let mut config = Config::new(home.path());
    config.chrome_folders = vec![home.path().into(), chrome.folder()];
    config.secrets.insert("PIN".into(), "zebra-4711".into());
    let engine = Engine::open(config).unwrap();
    site.hears("GET /focus");
    assert_eq!((engine.chrome_state().await, titles(&engine).await), (ChromeState::Found, vec![]));

    // The dialog opens on Cancel, and ignores keys for its first moment.
    let answer = async |keys_to_button: &[&str]| {
        let asker = engine.clone();
        let connecting = tokio::spawn(async move { asker.connect_chrome().await });
        block_in_place(|| site.hears("GET /blur"));
        assert_eq!(engine.chrome_state().await, ChromeState::Asking);
        keys_to_button.iter().for_each(|key| chrome.press(key));
        block_in_place(|| {
            wait_for("the answer to count", || {
                chrome.press("space");
                connecting.is_finished().then_some(())
            });
            site.hears("GET /focus");
        });
        connecting.await.unwrap()
    };
    let declined = answer(&[]).await.unwrap_err();
    assert!(declined.code == ProblemCode::MyBrowser && declined.message.contains("turned"), "{declined:?}");
    answer(&["Tab"]).await.unwrap();

    // The model's thread may outlive the test, which must be the one to end the browser.
    let person = Arc::downgrade(&chrome);
    let model = ScriptedModel::start(move |request| match request.number {
        1 => {
            let person = person.upgrade().unwrap();
            person.press("d");
            wait_for("their own download", || person.downloads().join("mine.csv").exists().then_some(()));
            Reply::call("wait", json!({"text": "All tried", "seconds": 30}))
        }
        2 => click(request, "Report"),
        3 => click(request, "Away"),
        4 => Reply::call("type", json!({"id": request.id("\"Pin\""), "text": "{{secret:PIN}}"})),
        _ => click(request, "Pay now"),
    });
    let secrets = vec![SecretGrant { name: "PIN".into(), host: "127.0.0.1".into() }];
    let task = Task {
        text: "Pay the bill".into(),
        url: Some(site.server.url("/work")),
        my_browser: Some(MyBrowser::default()),
        bounds: Bounds { allow: vec![site.server.url("/")], secrets, ..Default::default() },
        ..Default::default()
    };
    let paying = engine.start(task.clone(), using(&model)).await.unwrap();
    let reader = ScriptedModel::start(|_| Reply::finish("Seen."));
    let beside = Task { url: Some(site.server.url("/tab")), ..task };
    end_of(&engine, engine.start(beside, using(&reader)).await.unwrap()).await;
    assert!(reader.request(1).last().contains("Side page") && !reader.request(1).last().contains("Work"));
    let paid = end_of(&engine, paying).await;
    assert_eq!(paid.problem.map(|it| it.code), Some(ProblemCode::NeedsApproval));
    let seen = model.requests().iter().map(|request| request.last().to_owned()).collect::<String>();
    assert!(["Signed in as Li", "All tried", "not on the allow list"].iter().all(|it| seen.contains(it)), "{seen}");
    assert!(["diary", "zebra", "mine.csv", "Side"].iter().all(|it| !seen.contains(it)), "{seen}");
    assert_eq!(*other.heard.lock().unwrap(), [""; 0]);
    assert_eq!((site.count("GET /socket"), site.count("POST /pay")), (1, 0));
    assert_eq!(fs::read_to_string(engine.own_workspace(&paid.id).join("report.csv")).expect(&seen), "a,b");
    let theirs: Vec<_> = fs::read_dir(chrome.downloads()).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(theirs, ["mine.csv"]);
    assert_eq!(titles(&engine).await, ["My diary"]);

    let model = ScriptedModel::start(|request| match request.number {
        1 => click(request, "Side"),
        2 => Reply::call("close_tab", json!({"tab": 1})),
        3 => Reply::call("switch_tab", json!({"tab": 1})),
        _ => Reply::finish("Read."),
    });
    let in_tab = |tab: &str| Task {
        text: "Read my page".into(),
        my_browser: Some(MyBrowser { tab: Some(tab.into()) }),
        ..Default::default()
    };
    let lost = end_of(&engine, engine.start(in_tab("Ledger"), using(&model)).await.unwrap()).await;
    assert_eq!((lost.outcome, lost.model_calls), (Outcome::Failed, 0));
    let tab = engine.chrome_tabs().await.unwrap().remove(0).id;
    let read = end_of(&engine, engine.start(in_tab(&tab), using(&model)).await.unwrap()).await;
    assert!(model.request(1).last().contains("unsaved words"), "{}", model.request(1).last());
    assert!(serde_json::to_string(model.request(3).messages()).unwrap().contains("stays open"));

    let model = ScriptedModel::start(|request| match request.number {
        1 => click(request, "Stamp"),
        _ => Reply::finish("Stamped."),
    });
    let reply = FollowUp { text: "Now stamp it".into(), files: Vec::new() };
    end_of(&engine, engine.follow_up(&read.id, reply, using(&model)).await.unwrap()).await;
    assert_eq!((site.count("GET /stamp"), site.count("GET /mine")), (1, 0));
    assert_eq!(titles(&engine).await, ["My diary"]);

    chrome.press("s");
    block_in_place(|| site.hears("GET /sharing"));
    let shared = end_of(&engine, engine.start(in_tab(&tab), using(&model)).await.unwrap()).await;
    assert!(shared.model_calls == 0 && shared.problem.is_some_and(|it| it.message.contains("shared worker")));
    engine.shutdown().await;
    block_in_place(|| {
        wait_for("their tab to be as it was", || {
            chrome.press("a");
            (site.count("GET /alive") > 0).then_some(())
        })
    });
}
