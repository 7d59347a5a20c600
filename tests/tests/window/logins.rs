//! A login that is kept after a take-over, outlives a restart, and is renewed and forgotten in the settings.

use serde_json::json;
use waymark_tests::{Office, Reply, ScriptedModel, wait_for};

use crate::desktop::Desktop;
use crate::steering::home_with;
use crate::window::Window;

pub async fn sign_in(window: &Window, office: &Office) {
    let loads = office.loads();
    window.click(".live-surface", "").await;
    window.press("[name=page_keys]", &format!("{}\u{e007}", Office::PASSWORD)).await;
    wait_for("the page behind the login", || (office.loads() > loads).then_some(()));
}

#[tokio::test]
async fn a_kept_login_is_used_after_a_restart() {
    let model = ScriptedModel::start(|request| match request.find("Password") {
        Some(_) => Reply::call("ask_user", json!({"question": "Please sign in."})),
        None if request.last().contains(Office::WELCOME) => Reply::finish(Office::WELCOME),
        None => Reply::call("observe", "{}"),
    });
    let (home, office) = (home_with(&model), Office::open());
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.start_task("Who am I at the office?", &office.url()).await;
    window.click(".live-question button", "Take over").await;
    sign_in(&window, &office).await;
    window.click(".live-control button", "Hand back").await;
    window.find(".notice", "Keep your login").await;
    window.survey("login-offer").await;
    window.click(".notice button", "Keep login").await;
    window.find(".toast", "Login kept").await;
    window.close().await;

    let window = desktop.open_window().await;
    window.start_task("Who am I today?", &office.url()).await;
    window.find(".notice", &format!("Using your kept login for {}", office.site())).await;
    window.find(".result", Office::WELCOME).await;
    window.survey("login-used").await;

    office.end_sessions();
    window.go_to("Settings").await;
    window.go_to("Browser").await;
    window.find(".kept-login", &office.site()).await;
    window.script("document.querySelector('.kept-login').scrollIntoView({ block: 'center' })", json!([])).await;
    window.survey("logins").await;
    window.click(".kept-login button", "Sign in again").await;
    window.find(".sign-in canvas:not([hidden])", "").await;
    window.survey("sign-in").await;
    sign_in(&window, &office).await;
    window.click("dialog button", "Keep this login").await;
    window.find("body:not(:has(dialog))", "").await;
    window.click(".kept-login button", "Forget").await;
    window.click("dialog button", "Forget").await;
    window.find("main", "No logins are kept").await;
}
