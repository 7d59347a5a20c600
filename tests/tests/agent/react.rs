//! The loop: what the model is sent, and what becomes of its replies.

use serde_json::json;
use waymark_tests::{Reply, Running, ScriptedModel};

use crate::shop::{CHECKS, Shop, ended, events, finish_with, search};

fn searching() -> Shop {
    Shop::with(ScriptedModel::start(|request| match request.number {
        1 => search(request),
        _ => finish_with("T101", 1280).whole(),
    }))
}

#[test]
fn a_search_ends_verified_and_every_step_can_be_reopened() {
    let shop = searching();
    let result = ended(&shop.run_checked(), "verified", None);
    assert_eq!((&result["steps"], &result["model_calls"]), (&json!(2), &json!(2)));
    assert_eq!((&result["answer"], &result["data"]), (&json!("Found it."), &json!([{"code": "T101", "price": 1280}])));
    assert_eq!(result["final_url"], shop.pages.url("/list?q=%E9%BE%99%E4%BA%95"));
    assert_eq!(result["usage"]["input_tokens"], 200);
    let fact = json!({"kind": "Finding.Shown", "args": {"text": "龙井"}});
    assert_eq!(
        result["checks"][0],
        json!({"kind": "field", "name": "Tea", "equals": "龙井", "author": "user", "met": true, "found": "龙井", "fact": fact})
    );

    assert_eq!(shop.home.waymark(&["history", "list", "--json"]).json(), json!([result]));
    let observed = events(&shop.home, &result, "observed");
    assert_eq!(observed.iter().map(|event| event["step"].as_u64().unwrap()).collect::<Vec<_>>(), [0, 1, 1, 2]);
    for event in observed {
        let hash = event["screenshot"].as_str().unwrap();
        let picture = std::fs::read(shop.home.path().join("blobs").join(&hash[..2]).join(hash)).unwrap();
        assert_eq!(picture[..2], [0xff, 0xd8]);
        assert!(event["observation"]["elements"][0]["rect"]["width"].as_f64().unwrap() > 0.0);
    }
    let shown = shop.home.waymark(&["history", "show", result["id"].as_str().unwrap()]).stdout;
    assert!(
        shown.contains("Searching.") && shown.contains("T101  1280") && shown.contains("verified · 2 steps"),
        "{shown}"
    );
}

#[test]
fn the_prompt() {
    let shop = searching();
    let checks = shop.home.file("checks.toml", CHECKS);
    ended(
        &Running::start(shop.command().args(["--checks", &checks]).env("TZ", "Asia/Shanghai")).wait(),
        "verified",
        None,
    );
    let request = shop.model.request(2);
    let render = |message: &serde_json::Value| {
        let calls =
            message["tool_calls"].as_array().into_iter().flatten().map(|call| format!("\n{}", call["function"]));
        format!("--- {}\n{}{}\n", message["role"], message["content"].as_str().unwrap(), calls.collect::<String>())
    };
    let text = request.messages().iter().map(render).collect::<String>().replace(&shop.pages.url(""), "http://shop");
    let today = text.split_once("Today is ").unwrap().1.split_once('.').unwrap().0;
    assert!(today.contains("day, 20"), "{today}");
    insta::assert_snapshot!("messages", text.replace(today, "<weekday, date>"));
    let tools = request.body["tools"].as_array().unwrap().iter().map(|tool| format!("{}\n", tool["function"]));
    insta::assert_snapshot!("tools", tools.collect::<String>());
}

#[test]
fn instructions_and_tools_are_short_and_constant_and_an_unchanged_page_is_no_news() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => Reply::call("read", json!({})),
        2 => search(request),
        _ => Reply::finish("Done."),
    }));
    let own = shop.model.base_url();
    let mut command = shop.command();
    command.args(["--vision-base-url", &own, "--vision-model", "gui-plus"]).env("TZ", "America/Argentina/Buenos_Aires");
    Running::start(command.env("WAYMARK_SEARCH", "searxng").env("WAYMARK_SEARCH_SEARXNG_URL", &own)).wait();
    let requests = [1, 2, 3].map(|number| shop.model.request(number));
    let fixed = requests.each_ref().map(|request| format!("{}{}", request.messages()[0], request.body["tools"]));
    assert!(["vision_act", "web_search", "run_python"].iter().all(|name| fixed[0].contains(name)), "{}", fixed[0]);
    assert!(fixed[0].chars().count() <= 10_000, "{} characters", fixed[0].chars().count());
    assert!(fixed.iter().all(|each| *each == fixed[0]));
    assert_eq!(requests.each_ref().map(|it| it.last().contains("The page has not changed")), [false, true, false]);
}

#[test]
fn calls_stop_at_the_first_refusal_and_each_gets_a_result() {
    let first = Reply::call("click", json!({"id": 999})).and("finish", json!({"answer": "too early"}));
    let shop = Shop::replying([first, Reply::finish("later")]);
    assert_eq!(ended(&shop.run(&[]), "verified", None)["answer"], "later");
    let request = shop.model.request(2);
    let [.., refused, skipped] = request.messages() else { panic!() };
    assert_eq!((&refused["tool_call_id"], &skipped["tool_call_id"]), (&json!("call_1_0"), &json!("call_1_1")));
    assert!(refused["content"].as_str().unwrap().starts_with("refused: "));
    assert!(request.last().starts_with("refused: not run") && request.find("\"Search\"").is_some());
}

#[test]
fn a_field_that_does_not_hold_what_was_asked_stops_the_calls_behind_it() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => search(request),
        _ => Reply::finish("It takes one letter."),
    });
    let shop =
        Shop::of(&[("/", "<form><input aria-label=Tea name=q maxlength=1><button>Search</button></form>")], model);
    assert_eq!(shop.run(&[]).json()["final_url"], shop.pages.url("/"));
    let request = shop.model.request(2);
    assert!(request.last().starts_with("refused: not run") && request.last().contains("did not do all that was asked"));
}

#[test]
fn four_unusable_replies_in_a_row_end_the_run() {
    let (talk, broken) = (Reply::text("I will search."), Reply::call("click", "{\"id\": "));
    let usable = Reply::call("observe", json!({}));
    let shop = Shop::replying([talk.clone(), usable, talk, Reply::text(""), broken, Reply::call("fly", json!({}))]);
    let result = ended(&shop.run(&[]), "failed", Some("model"));
    assert_eq!((&result["model_calls"], &result["problem"]["code"]), (&json!(6), &json!("unusable_reply")));
    let reminded = shop.model.request(2);
    assert!(reminded.last().starts_with("Your reply called no tool") && reminded.find("\"Search\"").is_some());
    let corrected = shop.model.request(6);
    assert!(corrected.last().starts_with("refused: the arguments of click are not one valid JSON object"));
    assert_eq!(corrected.messages().iter().nth_back(1).unwrap()["tool_calls"][0]["function"]["arguments"], "{}");
}

#[test]
fn the_step_limit_ends_the_run_and_is_stored_with_it() {
    let shop = Shop::replying([Reply::call("observe", json!({}))]);
    let result = ended(&shop.run(&["--max-steps", "3", "--timeout", "600"]), "failed", Some("max_steps"));
    assert_eq!((&result["steps"], shop.model.requests().len()), (&json!(3), 3));
    assert_eq!(shop.model.request(3).body.to_string().matches("button \\\"Search\\\"").count(), 1);
    let retry = json!({"attempts": 2, "wait_seconds": 300, "first_delay_ms": 500, "unusable_replies": 4});
    let limits = json!({"max_steps": 3, "timeout_seconds": 600, "context_tokens": null, "retry": retry});
    assert_eq!(events(&shop.home, &result, "started")[0]["task"]["limits"], limits);
}

#[test]
fn the_time_limit_ends_a_model_call() {
    ended(&Shop::replying([Reply::never()]).run(&["--timeout", "3"]), "failed", Some("timeout"));
}

#[test]
fn a_model_may_give_up() {
    let shop = Shop::replying([Reply::call("finish", json!({"answer": "No such tea.", "gave_up": true}))]);
    assert_eq!(ended(&shop.run_checked(), "failed", Some("gave_up"))["answer"], "No such tea.");
}
