//! Bad input and failing services: each says what is wrong and how to mend it.

use waymark_tests::{Finished, Home, Reply, Running, dead_url};

use crate::shop::{Shop, ended, events};

#[track_caller]
fn refused(run: Finished, cause: &str) {
    assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(cause), "{run:#?}");
}

#[test]
fn bad_input_is_refused_before_anything_runs() {
    let shop = Shop::replying([Reply::finish("Done.")]);
    let (home, base_url) = (&shop.home, shop.model.base_url());
    let checks = home.file("checks.toml", "[[check]]\nkind = 'url'\ncontain = 'x'");
    refused(shop.run(&["--checks", &checks]), "checks.toml: line 3: `contain` is unknown");
    refused(shop.run(&["--checks", "absent.toml"]), "absent.toml: No such file");
    let gbk = home.file("gbk.toml", b"[[check]]\nkind = '\xc9\xcf\xba\xa3'");
    refused(shop.run(&["--checks", &gbk]), "not \"上海\"");
    refused(shop.run(&["--max-steps", "0"]), "--max-steps");
    refused(home.waymark(&["run", "Find tea"]), "No model is set");
    refused(home.waymark(&["run", " ", "--base-url", &base_url]), "The task is empty");
    refused(home.waymark(&["run", "Find tea", "--base-url", "nowhere"]), "\"nowhere\" is not a model's base URL");
    refused(home.waymark(&["demo", "--date", "soon"]), "must be a date");
    refused(home.waymark(&["history", "show", "nothing"]), "no run \"nothing\"");
    assert!(shop.model.requests().is_empty());
    assert_eq!(home.waymark(&["history", "list", "--json"]).stdout, "[]\n");
}

#[test]
fn an_unwritable_home_is_named() {
    let home = Home::default();
    // Below a file, which stops even root.
    let folder = format!("{}/home", home.file("file", ""));
    let run = Running::start(home.command("waymark").arg("demo").env("WAYMARK_HOME", &folder)).wait();
    assert!(run.stderr.contains("set WAYMARK_HOME"), "{run:#?}");
    refused(run, &format!("Cannot write to {folder}"));
}

#[test]
fn a_missing_browser_fails_the_run_before_any_model_call() {
    let shop = Shop::replying([Reply::finish("Done.")]);
    let run = shop.run(&["--browser", "/no/such/browser"]);
    assert_eq!(ended(&run, "failed", Some("browser"))["problem"]["code"], "browser_missing");
    assert!(run.stderr.contains("/no/such/browser") && shop.model.requests().is_empty(), "{run:#?}");
}

#[test]
fn a_dead_start_page_fails_the_run_before_any_model_call() {
    let shop = Shop::replying([Reply::finish("Done.")]);
    let (url, base_url) = (dead_url(), shop.model.base_url());
    let run = shop.home.waymark(&["run", "Look", "--headless", "--json", "--url", &url, "--base-url", &base_url]);
    assert_eq!(ended(&run, "failed", Some("browser"))["problem"]["code"], "start_page_failed");
    assert!(shop.model.requests().is_empty());
}

#[test]
fn a_wrong_key_is_tried_once_and_never_shown() {
    let shop = Shop::replying([Reply::error(401, "Incorrect API key: sk-wrong-123")]);
    let run = Running::start(shop.command().env("WAYMARK_API_KEY", "sk-wrong-123")).wait();
    assert_eq!(ended(&run, "failed", Some("model"))["problem"]["code"], "bad_key");
    let sent: Vec<_> = shop.model.requests().into_iter().map(|request| request.authorization).collect();
    assert_eq!(sent, [Some("Bearer sk-wrong-123".into())]);
    assert!(run.stderr.contains("WAYMARK_API_KEY") && !format!("{run:?}").contains("sk-wrong"), "{run:#?}");
}

#[test]
fn an_address_that_has_never_answered_is_not_waited_for() {
    let (home, base_url) = (Home::default(), dead_url());
    let run = home.waymark(&["run", "Look", "--headless", "--json", "--base-url", &base_url, "--model", "m"]);
    let result = ended(&run, "failed", Some("model"));
    assert!(
        result["problem"]["message"].as_str().unwrap().starts_with(&format!("Cannot reach the model at {base_url}"))
    );
    assert_eq!(events(&home, &result, "warned").len(), 1);
}

#[test]
fn passing_faults_are_retried_within_the_step() {
    let cut_off = Reply::raw(200, "text/event-stream", "data: {\"choices\": [{\"delta\": {\"content\": \"I\"}}]}\n\n");
    let shop = Shop::replying([
        Reply::error(429, "slow down"),
        cut_off,
        Reply::error(200, "upstream"),
        Reply::finish("Done."),
    ]);
    let result = ended(&shop.run(&[]), "verified", None);
    assert_eq!(result["steps"], 1);
    assert_eq!(events(&shop.home, &result, "warned").len(), 3);
    assert_eq!(shop.model.request(1).body, shop.model.request(4).body);
}
