//! What a task is launched with: a named profile, attached files, and a past run's task.

use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{Driver, Language, ModelSettings, ProblemCode, Settings, Task};
use waymark_tests::{Home, Pages, Reply, Running, ScriptedModel, wait_for};

const LOGIN: &str = "<p>Welcome</p><script>document.cookie = 'lasting=1; max-age=9999'; \
    document.cookie = 'session=2'; localStorage.token = 'stored=3'</script>";
const WHO: &str = "<p id=who></p><script>who.textContent = `I am ${document.cookie} ${localStorage.token}`</script>";

fn open(home: &Home, model: &ScriptedModel) -> Engine {
    let engine = Engine::open(Config::new(home.path())).unwrap();
    let model = ModelSettings { base_url: model.base_url(), model: ScriptedModel::NAME.into(), api: None };
    engine.save_settings(&Settings { model: Some(model), ..Default::default() }).unwrap();
    engine
}

fn hidden() -> RunOptions {
    RunOptions { headless: true, ..Default::default() }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_profile_has_one_user_and_keeps_its_login_through_a_stop_and_a_crash() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/login", LOGIN), ("/who", WHO)]));
    let model = ScriptedModel::start(|_| Reply::never());
    let engine = open(&home, &model);
    for wrong in ["", "..", "../up", "a/b", "a\\b", &"长".repeat(41)] {
        assert_eq!(engine.create_profile(wrong).unwrap_err().code, ProblemCode::BadInput, "{wrong}");
    }
    let task = Task {
        text: "Log in".into(),
        url: Some(pages.url("/login")),
        profile: Some("工作".into()),
        ..Default::default()
    };
    let attached = RunOptions { cdp_url: Some(pages.url("/")), ..hidden() };
    assert!(engine.start(task.clone(), attached).await.unwrap_err().message.contains("--cdp-url"));

    let id = engine.start(task.clone(), hidden()).await.unwrap();
    assert_eq!(engine.start(task, hidden()).await.unwrap_err().code, ProblemCode::ProfileInUse);
    assert_eq!(engine.delete_profile("工作").await.unwrap_err().code, ProblemCode::ProfileInUse);
    assert!(home.waymark(&["run", "Look", "--profile", "工作"]).stderr.contains("is in use"));
    assert_eq!(engine.history(10, 0).await.unwrap().len(), 1);
    model.request(1);
    engine.stop(&id);
    engine.subscribe(&id, 0).count().await;

    // The stopped run's browser is still closing.
    let page = engine.preview(&pages.url("/who"), Some("工作")).await.unwrap();
    assert!(page.screenshot.is_some());
    assert_logged_in(&page.observation.text);
    assert!(engine.last_page(&id).await.unwrap().observation.text.contains("Welcome"));

    let arguments = ["run", "Look", "--headless", "--profile", "工作", "--url", &pages.url("/who")];
    let doomed = Running::start(home.command("waymark").args(arguments));
    model.request(2);
    assert!(engine.profiles().unwrap()[0].in_use);
    drop(doomed);
    wait_for("the profile to be free", || (!engine.profiles().unwrap()[0].in_use).then_some(()));
    assert_logged_in(&engine.preview(&pages.url("/who"), Some("工作")).await.unwrap().observation.text);

    engine.delete_profile("工作").await.unwrap();
    assert_eq!(engine.profiles().unwrap(), []);
}

#[track_caller]
fn assert_logged_in(page: &str) {
    assert!(["lasting=1", "session=2", "stored=3"].iter().all(|part| page.contains(part)), "{page}");
}

#[test]
fn attached_files_can_be_uploaded_and_overwrite_nothing() {
    let form = "<input type=file aria-label=Resume onchange='this.files[0].text().then(it => got.textContent = it)'><p id=got>";
    let (home, elsewhere, workspace) = (Home::default(), Home::default(), Home::default());
    let pages = Pages::serve(&[("/", form)]);
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("upload", json!({"id": request.id("Resume"), "path": "cv (3).txt"})),
        _ => Reply::finish("Sent."),
    });
    let (first, second) = (home.file("cv.txt", "first draft"), elsewhere.file("cv.txt", "second draft"));
    let own = workspace.file("cv.txt", "my own");
    let (base_url, url) = (model.base_url(), pages.url("/"));
    let run = |more: &[&str]| {
        let usual =
            ["run", "Apply", "--headless", "--url", &url, "--base-url", &base_url, "--model", ScriptedModel::NAME];
        home.waymark(&[&usual, more].concat())
    };

    let finished = run(&["--attach", &first, "--attach", &second, "--workspace", workspace.path().to_str().unwrap()]);
    assert_eq!(finished.code, Some(0), "{finished:?}");
    let prompt = model.request(1).body.to_string();
    assert!(prompt.contains("cv (2).txt") && prompt.contains("cv (3).txt"), "{prompt}");
    assert!(model.request(2).last().contains("second draft"));
    assert_eq!(std::fs::read_to_string(own).unwrap(), "my own");

    assert!(run(&["--attach", "missing.pdf"]).stderr.contains("Cannot attach \"missing.pdf\""));
    assert!(run(&["--attach", workspace.path().to_str().unwrap()]).stderr.contains("it is a folder"));
    assert!(run(&["--attach", &first].repeat(21)).stderr.contains("at most 20 files"));
    let huge = home.file("huge.bin", "");
    std::fs::File::create(&huge).unwrap().set_len((50 << 20) + 1).unwrap();
    assert!(run(&["--attach", &huge]).stderr.contains("limit of 50 MB"));
}

#[tokio::test(flavor = "multi_thread")]
async fn past_samples_follow_the_practice_site_to_its_new_port() {
    let (home, model) = (Home::default(), ScriptedModel::start(|_| Reply::never()));
    let (earlier, later) = (open(&home, &model), open(&home, &model));
    let inputs = || [("to".to_owned(), "成都".to_owned())].into();
    let played = earlier.play_sample_with("flight-search", inputs(), Language::En, hidden()).await.unwrap();
    let task = earlier.sample_task("flight-search", inputs(), Language::En).await.unwrap();
    let asked = earlier.start(task.clone(), hidden()).await.unwrap();
    earlier.shutdown().await;

    let sample = later.samples(Language::En).await.unwrap().remove(0);
    assert!(sample.inputs.iter().any(|input| input.name == "to" && input.suggestions.contains(&"Chengdu".into())));
    assert_ne!(sample.task.url, task.url);
    for id in [&played, &asked] {
        assert_eq!(later.task_of(id).await.unwrap(), Task { url: sample.task.url.clone(), ..task.clone() });
    }
    let again = later.run_again(&played, Language::En, hidden()).await.unwrap();
    later.shutdown().await;
    let driver = later.result(&again).await.unwrap().driver;
    assert!(matches!(driver, Driver::Routine { inputs, .. } if inputs["to"] == "Chengdu"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_model_gets_the_sample_s_site_and_its_note_in_the_window_s_language() {
    for (language, own, other) in
        [(Language::En, "Departure date needs", "出发日期"), (Language::Zh, "出发日期 needs", "Kite")]
    {
        let (home, model) = (Home::default(), ScriptedModel::start(|_| Reply::never()));
        let engine = open(&home, &model);
        engine.start(engine.samples(language).await.unwrap().remove(0).task, hidden()).await.unwrap();
        let asked = json!(model.request(1).messages()).to_string();
        assert!(asked.contains(own) && !asked.contains(other), "{asked}");
        engine.shutdown().await;
    }
}
