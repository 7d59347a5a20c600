//! Logins that stay, and the browser that waits for a follow-up.

use std::fs;
use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::response::Html;
use axum::response::sse::{Event, Sse};
use axum::routing::get;
use futures::{StreamExt, stream};
use serde_json::json;
use tokio::time::{Duration, sleep};
use waymark_engine::{BatchInput, BatchOptions, Config, Engine, RunOptions};
use waymark_protocol::{
    Approve, Bounds, Control, EventKind, FollowUp, Language, ModelSettings, NewsKind, PersonInput, ProblemCode,
    Progress, RunUpdate, ScheduleNews, SecretGrant, Settings, Task,
};
use waymark_tests::{Home, Office, Pages, Reply, ScriptedModel, Server};

/// It does what the task's first word says, once, and then finishes.
fn model() -> ScriptedModel {
    ScriptedModel::start(|request| {
        let said = json!(request.messages()).to_string();
        let has_acted = request.messages().iter().any(|message| message["role"] == "tool");
        match () {
            () if has_acted => Reply::finish("Done."),
            () if said.contains("HELP") && request.find("Password").is_some() => {
                Reply::call("ask_user", json!({"question": "Please sign in"}))
            }
            () if said.contains("SCAN") => Reply::call("ask_user", json!({"question": "Please scan the code"})),
            () if said.contains("SECRET") => {
                Reply::call("type", json!({"id": request.id("Password"), "text": "{{secret:PW}}", "submit": true}))
            }
            () if said.contains("WANDER") => Reply::call("click", json!({"id": request.id("Elsewhere")})),
            () => match request.find("\"Drawer\"").filter(|_| said.contains("DRAWER")) {
                Some(id) => Reply::call("click", json!({"id": id})),
                None => Reply::call("observe", "{}"),
            },
        }
    })
}

fn open(home: &Home, model: &ScriptedModel) -> Engine {
    let engine = Engine::open(Config::new(home.path())).unwrap();
    let model = ModelSettings { base_url: model.base_url(), model: ScriptedModel::NAME.into(), api: None };
    let mut settings = Settings { model: Some(model), ..Default::default() };
    settings.browser.headless = true;
    engine.save_settings(&settings).unwrap();
    engine
}

fn in_the_window() -> RunOptions {
    RunOptions { attended: true, shows_page: true, stays_open: true, ..Default::default() }
}

fn task(text: &str, url: &str) -> Task {
    Task { text: text.into(), url: Some(url.into()), ..Task::default() }
}

fn key(key: &str) -> PersonInput {
    PersonInput::Key { key: key.into() }
}

fn password() -> Vec<PersonInput> {
    vec![PersonInput::Text { text: Office::PASSWORD.into() }, key("Enter")]
}

/// The last page of the run, once that has ended.
async fn last_page(engine: &Engine, id: &str) -> String {
    engine.subscribe(id, 0).count().await;
    engine.last_page(id).await.unwrap().observation.text
}

async fn says_so(engine: &Engine, id: &str) -> bool {
    let is_news =
        |kind: &_| matches!(kind, EventKind::Warned { problem, .. } if problem.code == ProblemCode::LoginUsed);
    engine.events(id).await.unwrap().iter().any(|event| is_news(&event.kind))
}

async fn until(mut holds: impl AsyncFnMut() -> bool) {
    let waiting = async {
        while !holds().await {
            sleep(Duration::from_millis(30)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), waiting).await.unwrap();
}

/// A routine that opens the office's drawer. `login` is its line on how it is signed in.
fn drawer_routine(start: &str, login: &str) -> String {
    format!(
        "version = 3\ntask = 'Open it for {{who}}'\nstart = '{start}'\n{login}\ninputs.who = {{}}\n\
         [[step]]\ntool = 'click'\ntarget.name = 'Drawer'\n[[check]]\nkind = 'text'\ncontains = 'Drawer open'\n"
    )
}

/// What is told of a schedule of that routine which is overdue.
async fn scheduled(engine: &Engine, home: &Home) -> ScheduleNews {
    let schedule = json!({"id": "1", "routine": "drawer", "inputs": {"who": "Ann"}, "cron": "0 9 1 1 *", "enabled": true, "catch_up": true});
    let kept = json!({"schedule": schedule, "missed": 0, "settled_at": 0, "fingerprint": "an earlier result"});
    home.file("schedules.json", json!({"version": 1, "schedules": [kept]}).to_string());
    let mut news = None;
    let told = until(async || {
        news = engine.take_schedule_news().pop();
        news.is_some()
    });
    tokio::select! {
        () = engine.clone().keep_schedules() => {}
        () = told => {}
    }
    news.unwrap()
}

/// Takes over at the run's question, and hands back once the office has been loaded again.
async fn take_over(engine: &Engine, id: &str, inputs: Vec<PersonInput>, office: &Office) {
    let is_question = |update: RunUpdate| matches!(update, RunUpdate::Event { event } if matches!(event.kind, EventKind::Asked { .. }));
    assert!(engine.subscribe(id, 0).any(|update| std::future::ready(is_question(update))).await);
    let loads = office.loads();
    engine.control(id, Control::TakeOver).unwrap();
    engine.send_input(id, inputs).await.unwrap();
    until(async || office.loads() > loads).await;
    engine.answer(id, "").unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_take_over_signs_in_for_the_follow_up_and_once_kept_for_later_tasks_that_name_the_site() {
    let (home, model, office) = (Home::default(), model(), Office::open());
    let engine = open(&home, &model);
    let id = engine.start(task("HELP me in", &office.url()), in_the_window()).await.unwrap();
    take_over(&engine, &id, password(), &office).await;
    assert!(last_page(&engine, &id).await.contains(Office::WELCOME));
    assert_eq!((engine.offered_logins(&id), engine.logins()), (vec![office.site()], vec![]));

    let loads = office.loads();
    for text in ["Open the DRAWER", "And now?"] {
        let next = engine.follow_up(&id, FollowUp { text: text.into(), files: vec![] }, in_the_window()).await.unwrap();
        assert!(last_page(&engine, &next).await.contains("Drawer open"));
        assert!(engine.offered_logins(&next).is_empty() && !says_so(&engine, &next).await);
    }
    assert_eq!(office.loads(), loads);
    engine.keep_offered_logins(&id).unwrap();
    engine.shutdown().await;
    let file = fs::read_dir(home.path().join("logins")).unwrap().next().unwrap().unwrap();
    let stored = fs::read_to_string(file.path()).unwrap() + &format!("{:?}", engine.events(&id).await.unwrap());
    assert!(!stored.contains(Office::TOKEN) && !stored.contains(Office::PASSWORD));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);

    let engine = open(&home, &model);
    let portal = Pages::serve(&[("/", &format!("<a href={}>Elsewhere</a>", office.url()))]);
    let mut runs = Vec::new();
    for task in [task("Look", &office.url()), task("Look too", &office.url()), task("WANDER", &portal.url("/"))] {
        runs.push(engine.start(task, RunOptions::default()).await.unwrap());
    }
    for (id, is_named) in runs.iter().zip([true, true, false]) {
        let page = last_page(&engine, id).await;
        assert!(page.contains(if is_named { Office::WELCOME } else { "Password" }), "{page}");
        assert_eq!((says_so(&engine, id).await, engine.offered_logins(id)), (is_named, vec![]));
    }
    engine.import_routine("drawer.toml", drawer_routine(&office.url(), "signed_in = true").as_bytes()).unwrap();
    let news = scheduled(&engine, &home).await;
    assert!(news.kind == NewsKind::Changed && says_so(&engine, &news.run.unwrap()).await, "{}", news.text);
    engine.forget_login(&office.site()).await.unwrap();
    assert_eq!((engine.logins(), fs::read_dir(home.path().join("logins")).unwrap().count()), (vec![], 0));
    engine.shutdown().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_secret_or_a_scanned_code_signs_in_and_a_wrong_password_does_not() {
    let (home, model, office) = (Home::default(), model(), Office::open());
    let engine = open(&home, &model);
    let grant = SecretGrant { name: "PW".into(), host: office.site() };
    for (value, offers) in [("not-the-one-9", vec![]), (Office::PASSWORD, vec![office.site()])] {
        engine.save_secret(&grant, value).unwrap();
        let bounds = Bounds { secrets: vec![grant.clone()], approve: Some(Approve::Never), ..Bounds::default() };
        let task = Task { bounds, ..task("Sign in with the SECRET", &office.url()) };
        let id = engine.start(task, RunOptions::default()).await.unwrap();
        let page = last_page(&engine, &id).await;
        assert_eq!(engine.offered_logins(&id), offers, "{page}");
    }

    let scan = format!(
        "<meta charset=utf-8><h1 id=say>扫码登录</h1><script>onkeydown = () => {{
        localStorage.token = 't'; say.textContent = '退出登录'; fetch('{}', {{ mode: 'no-cors' }}) }}</script>",
        office.url()
    );
    let pages = Pages::serve(&[("/", &scan)]);
    let id = engine.start(task("SCAN", &pages.url("/")), in_the_window()).await.unwrap();
    take_over(&engine, &id, vec![key("Enter")], &office).await;
    last_page(&engine, &id).await;
    assert_eq!(engine.offered_logins(&id), [pages.url("").replace("http://", "")]);
    engine.dismiss_offered_logins(&id);
    assert!(engine.keep_offered_logins(&id).is_err() && engine.logins().is_empty());
    engine.shutdown().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_profile_is_signed_in_by_hand_shared_by_rows_and_given_up_by_its_idle_browser() {
    let (home, model, office) = (Home::default(), model(), Office::open());
    let engine = open(&home, &model);
    let visit = engine.open_sign_in(&office.url(), Some("work")).await.unwrap();
    assert!(engine.finish_sign_in(&visit).await.unwrap_err().message.contains("still asks for a password"));
    engine.send_input(&visit, password()).await.unwrap();
    until(async || office.loads() > 1).await;
    engine.finish_sign_in(&visit).await.unwrap();
    assert!(engine.logins().is_empty() && engine.live_picture(&visit).await.is_err());

    let in_profile = Task { profile: Some("work".into()), ..task("Look", &office.url()) };
    let id = engine.start(in_profile.clone(), in_the_window()).await.unwrap();
    until(async || !engine.is_own_run(&id)).await;
    assert!(!engine.profiles().unwrap()[0].in_use);
    let row = Task { batch: Some("rows".into()), ..in_profile };
    let one = engine.start(row.clone(), RunOptions::default()).await.unwrap();
    let other = engine.start(row, RunOptions::default()).await.unwrap();
    for id in [id, one, other] {
        assert!(last_page(&engine, &id).await.contains("Welcome, Ann"));
    }
    engine.shutdown().await;
    assert_eq!(fs::read_dir(home.path().join("profiles/work/waymark-copies")).unwrap().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_routine_uses_its_profile_and_a_batch_waits_while_that_is_signed_out() {
    let (home, model, office) = (Home::default(), model(), Office::open());
    let engine = open(&home, &model);
    let routine = drawer_routine(&office.url(), "profile = 'work'");
    let name = engine.import_routine("drawer.toml", routine.as_bytes()).unwrap();
    assert!(!engine.routine_text(&name).unwrap().contains("profile"));
    engine.save_routine_text(&name, &routine).unwrap();
    let file = engine.attach("rows.csv", b"who\nAnn\nBo\n".to_vec()).await.unwrap();
    let rows = BatchInput { file, encoding: None, fixed: Default::default() };
    let id = engine.start_batch(&name, &rows, BatchOptions::hidden(1, Language::En)).await.unwrap();
    until(async || engine.batch(&id).unwrap().progress != Progress::Running).await;
    let batch = engine.batch(&id).unwrap();
    assert_eq!((batch.problem.map(|it| it.code), batch.failed), (Some(ProblemCode::SignedOut), 0));
    assert_eq!(office.loads(), 1);
    let news = scheduled(&engine, &home).await;
    assert!(news.kind == NewsKind::Failed && news.text.to_string().contains("has expired"), "{}", news.text);

    let Task { url, profile, .. } = engine.signed_out_task(&id).await.unwrap();
    assert_eq!(profile.as_deref(), Some("work"));
    let visit = engine.open_sign_in(&url.unwrap(), profile.as_deref()).await.unwrap();
    let loads = office.loads();
    engine.send_input(&visit, password()).await.unwrap();
    until(async || office.loads() > loads).await;
    engine.finish_sign_in(&visit).await.unwrap();
    engine.resume_batch(&id, &[], BatchOptions::hidden(2, Language::En)).await.unwrap();
    until(async || engine.batch(&id).unwrap().progress != Progress::Running).await;
    assert_eq!((engine.batch(&id).unwrap().succeeded, model.requests().len()), (2, 0));
    assert_eq!(scheduled(&engine, &home).await.kind, NewsKind::Changed);
    engine.shutdown().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_row_that_always_meets_the_sign_in_page_fails_alone() {
    let (home, model) = (Home::default(), model());
    let engine = open(&home, &model);
    let site = Pages::serve(&[
        ("/Ann", "<button onclick=\"this.after('Drawer open')\">Drawer</button>"),
        ("/Boss", "<h1>Sign in</h1><form><label>Password <input type=password></label><button>Sign in</button></form>"),
    ]);
    engine.import_routine("drawer.toml", drawer_routine(&site.url("/{who}"), "signed_in = true").as_bytes()).unwrap();
    let file = engine.attach("rows.csv", b"who\nBoss\nAnn\n".to_vec()).await.unwrap();
    let rows = BatchInput { file, encoding: None, fixed: Default::default() };
    let id = engine.start_batch("drawer", &rows, BatchOptions::hidden(1, Language::En)).await.unwrap();
    until(async || engine.batch(&id).unwrap().progress != Progress::Running).await;
    assert_eq!(engine.batch(&id).unwrap().problem.map(|it| it.code), Some(ProblemCode::SignedOut));
    assert_eq!(engine.signed_out_task(&id).await.unwrap().url, Some(site.url("/Ann")));

    engine.resume_batch(&id, &[], BatchOptions::hidden(1, Language::En)).await.unwrap();
    until(async || engine.batch(&id).unwrap().progress != Progress::Running).await;
    let batch = engine.batch(&id).unwrap();
    assert_eq!((batch.progress, batch.succeeded, batch.failed), (Progress::Finished, 1, 1));
    assert!(engine.batch_rows(&id, 0, 1).await.unwrap()[0].note.to_string().contains("sign-in page again"));
    engine.shutdown().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_waiting_browser_closes_when_three_later_ones_wait_or_its_time_is_up() {
    // Each open page holds a stream, and so a clone of the token with its number.
    let tokens = Arc::new([0, 1, 2, 3].map(Arc::new));
    let held = tokens.clone();
    let hold = async move |Path(number): Path<usize>| {
        let token = held[number].clone();
        Sse::new(stream::iter([()]).chain(stream::pending()).map(move |()| Event::default().json_data(*token)))
    };
    let page = async || Html("<h1>Open</h1><script>new EventSource(location.pathname + '/hold')</script>");
    let site = Server::start(Router::new().route("/{number}", get(page)).route("/{number}/hold", get(hold)));
    let open_pages = || Vec::from_iter((0..4).filter(|number| Arc::strong_count(&tokens[*number]) > 1));
    let (home, model) = (Home::default(), ScriptedModel::start(|_| Reply::finish("Done.")));
    let (engine, mut id) = (open(&home, &model), String::new());
    for number in 0..4 {
        id = engine.start(task("Look", &site.url(&format!("/{number}"))), in_the_window()).await.unwrap();
        until(async || !engine.is_own_run(&id)).await;
    }
    until(async || open_pages() == [1, 2, 3]).await;

    let briefly = RunOptions { idle_time: Some(Duration::from_millis(100)), ..in_the_window() };
    engine.follow_up(&id, FollowUp { text: "And now?".into(), files: vec![] }, briefly).await.unwrap();
    until(async || open_pages() == [1, 2]).await;
    engine.shutdown().await;
    until(async || open_pages().is_empty()).await;
}
