//! A routine behind a login, which is signed in again for a batch.

use waymark_tests::{Office, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::logins::sign_in;
use crate::steering::home_with;

#[tokio::test]
async fn a_batch_stops_at_a_sign_in_page_and_goes_on_once_signed_in() {
    let model = ScriptedModel::start(|_| Reply::finish("No model is needed."));
    let (home, office) = (home_with(&model), Office::open());
    let routine = format!(
        "version = 3\ntask = 'Open the drawer for {{who}}'\nstart = '{}'\nsigned_in = true\ninputs.who = {{}}\n\
         [[step]]\ntool = 'click'\ntarget.name = 'Drawer'\n\
         [[check]]\nkind = 'text'\ncontains = 'Drawer open'\n",
        office.url()
    );
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Routines").await;
    window.press("[name=routine_file]", &home.file("drawer.toml", routine)).await;
    window.click("[role=radio]", "For each row").await;
    window.press("[name=rows_file]", &home.file("rows.csv", "who\nAnn\nBo\n")).await;
    window.find(".shelf-pane", "rows.csv · 2 rows").await;
    window.click(".shelf-pane button:enabled", "Start").await;
    window.find(".shelf-pane .notice", "The routine is not signed in").await;
    window.find(".shelf-pane", "0 of 2 done, 0 failed").await;
    window.survey("routine-signed-out").await;

    window.click(".notice button", "Sign in and go on").await;
    window.find(".sign-in canvas:not([hidden])", "").await;
    sign_in(&window, &office).await;
    window.click("dialog button", "Keep this login").await;
    window.find(".shelf-pane", "2 of 2 done, 0 failed").await;
    assert!(model.requests().is_empty());
}
