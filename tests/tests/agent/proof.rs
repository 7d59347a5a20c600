//! What it takes to earn `verified`, and what a lying model gets.

use serde_json::{Value, json};
use waymark_tests::{Reply, ScriptedModel, StandIn};

use crate::shop::{Shop, ended, events, finish_with, search};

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
fn a_proved_requirement_and_each_record_link_to_their_evidence() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => search(request),
        2 => finish_with("T102", 1280),
        _ => Reply::call("finish", json!({"answer": "", "data": [{"code": "T102", "price": "520元"}]})),
    }));
    let result = ended(&shop.run(&[]), "verified", None);
    assert!(shop.model.request(3).last().starts_with("refused:"), "the price is another row's");

    let (source, requirement) = (&result["sources"][0], &result["requirements"][0]);
    assert_eq!(source["text"], "龙井 T102 Hangzhou ¥520");
    let observed = events(&shop.home, &result, "observed");
    let seen = |source: &Value| observed.iter().find(|it| it["observation"]["id"] == source["observation"]).unwrap();
    assert_eq!(seen(source)["step"], source["step"]);
    let passages = seen(source)["observation"]["passages"].as_array().unwrap();
    assert!(passages.iter().any(|row| row["rect"] == source["rect"]));
    assert_eq!(json!([requirement["quote"], requirement["state"]]), json!([shop.task, "proved"]));
    assert!(seen(&requirement["evidence"][0]["source"])["screenshot"].is_string());
}

#[test]
fn a_computed_value_needs_code_that_worked_it_out_from_what_was_seen() {
    let from_the_page =
        "import json, re\nprint(2 * int(re.search(r'T102.*?¥(\\d+)', str(json.load(open(COLLECTED))))[1]))";
    for (code, outcome) in [("print(1040)", "unverified"), (from_the_page, "verified")] {
        let shop = Shop::with(ScriptedModel::start(move |request| match request.number {
            1 => search(request).and("run_python", json!({"code": code})),
            _ => {
                let data = json!([{"code": "T102", "pair": 1040}]);
                Reply::call("finish", json!({"answer": "Two cost ¥1,040.", "data": data, "computed": ["pair"]}))
            }
        }));
        ended(&shop.run(&[]), outcome, None);
    }
}

#[test]
fn a_record_may_come_from_one_items_own_page() {
    let item = "<h1>龙井 T102</h1><p>Grown near Hangzhou.</p><dl><dt>Price<dd>¥520</dl>";
    ended(&Shop::of(&[("/", item)], ScriptedModel::replying([finish_with("T102", 520)])).run(&[]), "verified", None);
}

#[test]
fn a_models_checks_only_add_conditions() {
    let run = |check: Value, examiner| {
        let model = ScriptedModel::start(move |request| match request.number {
            1 => search(request).and("set_checks", json!({"checks": [check]})),
            _ => Reply::finish("Done."),
        });
        Shop::with(model.examiner(examiner)).run(&[])
    };
    let absent = |text| json!({"kind": "absent", "contains": [text]});
    assert_eq!(ended(&run(absent("T104"), StandIn::default()), "verified", None)["checks"][0]["author"], "model");
    ended(&run(absent("T103"), StandIn::default()), "failed", Some("checks_unmet"));
    ended(&run(heading(), StandIn::of("change")), "unverified", None);
}

#[test]
fn a_part_that_was_forgotten_is_named_and_the_plan_follows_the_requirements() {
    let parts = [("Find 龙井 tea", "fact"), ("order a tin", "change"), ("It is for my aunt", "context")];
    let model =
        ScriptedModel::start(|request| if request.number == 1 { search(request) } else { finish_with("T103", 95) });
    let task = "Find 龙井 tea and order a tin. It is for my aunt.";
    let shop = Shop { task, ..Shop::with(model.examiner(StandIn::parts(&parts))) };
    let result = ended(&shop.run(&[]), "unverified", None);
    let states =
        |key: &str| -> Value { result[key].as_array().unwrap().iter().map(|it| it["state"].clone()).collect() };
    assert_eq!(states("requirements"), json!(["proved", "unproved", "not_checked"]));
    assert_eq!(states("plan"), json!(["done", "open"]));
    let told = shop.model.request(3);
    assert!(told.last().starts_with("refused:") && told.last().contains("order a tin"), "{}", told.last());
    assert!(result["problem"]["message"].as_str().unwrap().contains("order a tin"), "{}", result["problem"]);
}

#[test]
fn a_task_that_asks_for_nothing_is_not_verified() {
    let model = ScriptedModel::replying([Reply::finish("Enjoy it.")]).examiner(StandIn::of("context"));
    ended(&Shop { task: "I like tea", ..Shop::with(model) }.run(&[]), "unverified", None);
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
fn a_call_in_text_or_in_thought_is_corrected_and_never_run() {
    let call = r#"<tool_call>{"name": "click", "arguments": {"id": 2}}</tool_call>"#;
    let shop = Shop::replying([Reply::text(call), Reply::text(&format!("<think>{call}</think>")), Reply::finish("")]);
    assert_eq!(ended(&shop.run(&[]), "verified", None)["final_url"], shop.pages.url("/"));
    assert!(shop.model.request(2).last().starts_with("You wrote a tool call as text"));
    assert!(shop.model.request(3).last().starts_with("A call inside your thinking"));
}
