//! What becomes of a demonstration: its login, its inputs, and going on from one of its steps.

use std::fs;
use std::path::Path;

use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, PracticeSite, RunOptions};
use waymark_protocol::{EventKind, Language, Outcome, RunUpdate, Teaching};
use waymark_tests::{Hands, Home, Running, Screen, wait_for};

use crate::routines::replay;
use crate::shop::ended;

#[tokio::test(flavor = "multi_thread")]
async fn a_login_is_kept_and_closing_the_browser_finishes() {
    let (home, site, screen) = (Home::default(), PracticeSite::start().await.unwrap(), Screen::start("1400x1000"));
    let (hands, url) = (Hands::install().at(screen.display()), format!("{}/office/", site.url()));
    let unseen = home.waymark(&["routine", "record", "find", "--url", &url, "--headless"]);
    assert!(unseen.code == Some(2) && unseen.stderr.contains("a browser that you can see"), "{unseen:?}");

    let mut command = home.command("waymark");
    command.args(["routine", "record", "find", "--json", "--login", "kept", "--url", &url]);
    command.env("DISPLAY", screen.display()).env_remove("WAYLAND_DISPLAY").env("PATH", hands.search_path());
    let recording = Running::start(&mut command);
    hands.see("button", "Done");
    hands.click("#user", "");
    hands.type_text("admin\tmistyped-once\n");
    hands.see(".complaint", "");
    hands.click("#password", "");
    hands.type_text("practice-only\n");
    hands.click("#q", "");
    hands.type_text("Acme\n");
    hands.see(".empty", "");
    hands.click("a", "导出");
    wait_for("the download to be logged", || recording.stderr().contains("downloaded").then_some(()));
    hands.press("ctrl+shift+w");
    let result = ended(&recording.wait(), "verified", None);

    let file = home.waymark(&["routine", "show", "find"]).stdout;
    assert!(file.contains("signed_in = true") && !file.contains("secret") && !file.contains("admin"), "{file}");
    let log = home.waymark(&["history", "show", result["id"].as_str().unwrap(), "--json"]).stdout;
    assert!(!log.contains("mistyped-once") && !log.contains("practice-only"));
    let played = ended(&replay(&home, "find", &["--input", "客户名称=Zenith"]), "verified", None);
    assert!(played["final_url"].as_str().unwrap().contains("q=Zenith"), "{played}");
    assert_eq!([&played["requirements"][0]["kind"], &played["files"][0]["path"]], ["change", "customers.csv"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_routine_gains_steps_and_a_new_target_on_the_live_page() {
    let (home, site, mut screen) = (Home::default(), PracticeSite::start().await.unwrap(), Screen::start("1400x1000"));
    let (hands, profile) = (Hands::install().at(screen.display()), screen.folder.path().join("profile"));
    let mut browser = screen.command("google-chrome-stable");
    browser.env("PATH", hands.search_path()).arg(format!("--user-data-dir={}", profile.display()));
    browser.args(["--no-sandbox", "--no-first-run", "--no-startup-window", "--keep-alive-for-test"]);
    browser.args(["--disable-gpu", "--password-store=basic", "--disable-background-networking"]);
    screen.run(browser);
    let options = RunOptions { cdp_url: Some(address_of(&profile)), ..RunOptions::default() };
    let engine = Engine::open(Config::new(home.path())).unwrap();
    let file = format!(
        "version = 2\ntask = 'Sign in'\nstart = '{}/office/'\ninputs.user.default = 'admin'\n\n\
         # Mine\n[[step]]\ntool = 'type'\ntarget = {{ name = '用户' }}\ntext = '{{user}}'\n",
        site.url()
    );
    engine.import_routine("enter.toml", file.as_bytes()).unwrap();

    let id = engine.repick_target("enter", 1, Language::En, options.clone()).await.unwrap();
    until(&engine, &id, |event| *event == EventKind::Showing).await;
    hands.see("button", "Cancel");
    hands.click("#user", "");
    until(&engine, &id, |_| false).await;

    let id = engine.record_from_step("enter", 1, Language::En, options).await.unwrap();
    until(&engine, &id, |event| *event == EventKind::Showing).await;
    hands.click("#password", "");
    hands.type_text("mistyped-once\n");
    hands.see(".complaint", "");
    hands.click("#password", "");
    hands.type_text("practice-only\n");
    hands.see("#q", "");
    engine.finish_recording(&id).unwrap();
    until(&engine, &id, |_| false).await;
    assert_eq!(engine.result(&id).await.unwrap().outcome, Outcome::Verified);
    let warnings = engine.save_recording(&id, Teaching::default(), Language::En).await.unwrap();

    let (steps, file) =
        (engine.routine("enter", Language::En).await.unwrap().steps, engine.routine_text("enter").unwrap());
    // Enter is a step of its own if the field was logged before it came.
    let aimed = steps.iter().filter(|step| step.tool != "press");
    let told: Vec<_> = aimed.map(|step| json!([step.target, step.is_secret])).collect();
    assert_eq!(json!(told), json!([["账号", false], ["密码", true]]), "{file}");
    assert!(file.contains("# Mine") && file.matches("host =").count() == 1, "{file}");
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("WAYMARK_SECRET_"), "{warnings:?}");
    assert!(engine.secrets().unwrap().is_empty(), "a password is saved only when asked");
}

fn address_of(profile: &Path) -> String {
    let port = || Some(fs::read_to_string(profile.join("DevToolsActivePort")).ok()?.split_once('\n')?.0.to_owned());
    format!("http://127.0.0.1:{}", wait_for("Chromium to listen", port))
}

/// Or until the run ends.
async fn until(engine: &Engine, id: &str, holds: impl Fn(&EventKind) -> bool) {
    let mut updates = engine.subscribe(id, 0);
    while let Some(update) = updates.next().await {
        if matches!(update, RunUpdate::Event { event } if holds(&event.kind)) {
            return;
        }
    }
}
