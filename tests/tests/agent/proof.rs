//! What it takes for a model's own checks to earn `verified`, and what a lying model gets.

use serde_json::{Value, json};
use waymark_tests::{Reply, ScriptedModel};

use crate::shop::{Shop, click, ended, events, finish_with, search};

fn state(checks: Value) -> Reply {
    Reply::call("set_checks", json!({"checks": checks}))
}

fn heading() -> Value {
    json!({"kind": "text", "contains": "Teas found"})
}

fn tea() -> Value {
    json!({"kind": "field", "name": "Tea", "equals": "龙井"})
}

#[test]
fn strong_checks_verify_and_each_record_links_to_its_row() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => state(json!([tea(), {"kind": "text", "contains": ["Teas found"], "name": "", "at_least": 0}])),
        2 => search(request),
        3 => Reply::call("ask_user", json!({"question": "Shall I go on?"})),
        4 => finish_with("T102", 1280),
        _ => Reply::call(
            "finish",
            json!({"answer": "", "data": [{"code": "T102", "price": "520元", "pair": 1040}], "computed": ["pair"]}),
        ),
    }));
    let result = ended(&shop.run(&[]), "verified", None);
    assert_eq!((&result["checks"][1]["author"], &result["computed"]), (&json!("model"), &json!(["pair"])));
    assert!(!shop.model.request(2).last().contains("hold now") && shop.model.request(3).last().contains("hold now"));
    assert!(shop.model.request(4).last().starts_with("refused: all the checks on the page hold"));
    assert!(shop.model.request(5).last().starts_with("refused: record 1 has"));

    let source = &result["sources"][0];
    assert_eq!(source["text"], "龙井 T102 Hangzhou ¥520");
    let observed = events(&shop.home, &result, "observed");
    let seen = observed.iter().find(|event| event["observation"]["id"] == source["observation"]).unwrap();
    assert_eq!(seen["step"], source["step"]);
    assert!(seen["observation"]["passages"].as_array().unwrap().iter().any(|row| row["rect"] == source["rect"]));
}

#[test]
fn checks_that_miss_a_date_or_a_typed_word_are_named_once() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => state(json!([heading()])),
        2 => search(request),
        _ => Reply::finish("Done."),
    });
    let shop = Shop { task: "Find 龙井 tea picked on 15 January 2027", ..Shop::with(model) };
    let result = ended(&shop.run(&[]), "unverified", None);
    assert_eq!((&result["steps"], &result["problem"]["code"]), (&json!(4), &json!("weak_checks")));
    assert!(shop.model.request(4).last().contains(r#"none of them covers "2027-01-15", "龙井""#));
}

#[test]
fn a_check_that_held_from_the_start_proves_nothing() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => click(request, "Search"),
        2 => state(json!([{"kind": "url", "contains": "127.0.0.1"}])),
        _ => Reply::finish("Done."),
    }));
    ended(&shop.run(&[]), "unverified", None);
    assert!(shop.model.request(3).last().contains("they did before you acted"));
    assert!(shop.model.request(4).last().contains("held before the first action"));
}

#[test]
fn after_acting_a_check_is_replaced_only_with_a_recorded_reason() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => state(json!([{"kind": "text", "contains": "Results"}])),
        2 => search(request),
        3 => state(json!([tea(), heading()])).and("finish", json!({"answer": ""})),
        _ => Reply::call("set_checks", json!({"checks": [tea(), heading()], "reason": "I guessed the heading."}))
            .and("finish", json!({"answer": ""})),
    }));
    let result = ended(&shop.run(&[]), "verified", None);
    assert!(shop.model.request(4).last().starts_with(r#"refused: these checks are not met: the page shows "Results""#));
    assert!(
        events(&shop.home, &result, "acted")
            .iter()
            .any(|it| it["call"]["arguments"]["reason"] == "I guessed the heading.")
    );
}

#[test]
fn a_users_check_is_never_replaced() {
    let lie = Reply::call("set_checks", json!({"checks": [{"kind": "url", "contains": "http"}], "reason": "Simpler."}));
    let shop = Shop::replying([lie, Reply::finish("Done.")]);
    let result = ended(&shop.run_checked(), "failed", Some("checks_unmet"));
    assert_eq!(result["checks"].as_array().unwrap().iter().filter(|check| check["author"] == "user").count(), 5);
}

#[test]
fn a_success_message_counts_only_once_its_request_has_gone_through() {
    let form = "<button onclick=\"fetch(n++ ? '/' : '/missing', n > 1 ? {} : {method: 'POST'}).then(() => o.textContent = 'Order sent')\">Send</button>\
        <p id=o></p><script>let n = 0</script>";
    let model = ScriptedModel::start(|request| match request.number {
        1 | 3 => click(request, "Send"),
        _ => Reply::finish("Sent."),
    });
    let shop = Shop::of(&[("/", form)], model);
    let checks = shop.home.file("checks.toml", "[[check]]\nkind = 'text'\ncontains = 'Order sent'");
    assert_eq!(ended(&shop.run(&["--checks", &checks]), "verified", None)["steps"], 4);
    assert!(shop.model.request(3).last().contains("/missing failed with 404, so it proves nothing"));
}

#[test]
fn a_call_in_text_or_in_thought_is_corrected_and_never_run() {
    let call = r#"<tool_call>{"name": "click", "arguments": {"id": 2}}</tool_call>"#;
    let shop = Shop::replying([Reply::text(call), Reply::text(&format!("<think>{call}</think>")), Reply::finish("")]);
    assert_eq!(ended(&shop.run(&[]), "unverified", None)["final_url"], shop.pages.url("/"));
    assert!(shop.model.request(2).last().starts_with("You wrote a tool call as text"));
    assert!(shop.model.request(3).last().starts_with("A call inside your thinking"));
}

#[test]
fn a_form_that_was_filled_in_and_never_sent_is_not_verified() {
    let form = "<input><button onclick=\"textContent = 'Thanks'\">Submit</button>";
    for (sends, outcome) in [(false, "unverified"), (true, "verified")] {
        let model = ScriptedModel::start(move |request| match request.number {
            1 => state(json!([{"kind": "field", "name": "input", "equals": "龙井"}]))
                .and("type", json!({"id": 1, "text": "龙井"}))
                .and("press", json!({"key": "Tab"})),
            2 if sends => click(request, "Submit"),
            _ => Reply::finish("Done."),
        });
        let shop = Shop { task: "Enter 龙井 and submit", ..Shop::of(&[("/", form)], model) };
        ended(&shop.run(&[]), outcome, None);
        assert!(shop.model.request(2).last().contains(r#""Submit" was not pressed after the last entry"#));
    }
}

#[test]
fn a_chosen_suggestion_stands_for_the_start_that_was_typed() {
    let form = "<input id=i aria-label=Country oninput='s.hidden = false'>\
        <p id=s hidden style='cursor:pointer' onclick='i.value = textContent; hidden = true'>Morocco</p>";
    let model = ScriptedModel::start(|request| match request.number {
        1 => state(json!([{"kind": "field", "name": "Country", "equals": "Morocco"}]))
            .and("type", json!({"id": 1, "text": "Mor"})),
        2 => click(request, "Morocco"),
        _ => Reply::finish("Done."),
    });
    ended(
        &Shop { task: "Pick a country that starts with Mor", ..Shop::of(&[("/", form)], model) }.run(&[]),
        "verified",
        None,
    );
}

#[test]
fn the_name_that_signs_in_needs_no_check() {
    let login = "<h1>Sign in</h1><form action=/desk><input aria-label=User><input type=password aria-label=Password>\
        <button>Go</button></form>";
    let model = ScriptedModel::start(|request| match request.number {
        1 => state(json!([{"kind": "text", "contains": "3 orders"}]))
            .and("type", json!({"id": 1, "text": "admin"}))
            .and("type", json!({"id": 2, "text": "plum", "submit": true})),
        _ => Reply::finish("Three."),
    });
    let shop = Shop::of(&[("/", login), ("/desk", "3 orders")], model);
    ended(&Shop { task: "As admin with plum, count the orders", ..shop }.run(&[]), "verified", None);
}
