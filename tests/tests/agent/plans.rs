//! A plan over several pages: who ticks its parts, and what they prove.

use serde_json::{Value, json};
use waymark_tests::{Reply, ScriptedModel};

use crate::shop::{Shop, click, ended, events};

const PAGES: [(&str, &str); 3] = [
    ("/", "<h1>Shops</h1><a href=/north>North</a>"),
    ("/north", "<p>North sells it at ¥95</p><a href=/south>South</a>"),
    ("/south", "<p>South sells it at ¥80</p>"),
];

fn part(title: &str, shows: &str) -> Value {
    json!({"title": title, "checks": [{"kind": "text", "contains": [shows]}]})
}

#[test]
fn parts_are_ticked_page_by_page_and_verify_the_run() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => {
            let parts =
                [part("Ask North", "North sells"), part("Ask South", "South sells"), json!({"title": "Compare"})];
            Reply::call("plan", json!({"parts": parts})).and("click", json!({"id": request.id("\"North\"")}))
        }
        2 => Reply::call("plan", json!({"done": [2]})),
        4 => click(request, "South"),
        5 => Reply::call("plan", json!({"done": [3]})),
        _ => Reply::finish("South is cheaper."),
    });
    let shop = Shop::of(&PAGES, model);
    let run = shop.run(&[]);
    let result = ended(&run, "verified", None);
    let said = |number| shop.model.request(number).last().to_owned();
    assert!(said(2).contains("Your plan:\n1. done: Ask North\n2. open: Ask South (ticked when"), "{}", said(2));
    assert!(!said(2).contains("All the checks on the page hold"));
    assert!(said(3).starts_with("refused: part 2 has checks"));
    assert!(said(4).starts_with("refused: these parts of the plan are open: 2. \"Ask South\""), "{}", said(4));
    assert_eq!(result["checks"][0]["found"], "North sells it at ¥95 South");
    assert_eq!(events(&shop.home, &result, "planned").len(), 4);
    assert!(run.stderr.contains("[x] Ask North\n       [ ] Ask South"), "{}", run.stderr);
}

#[test]
fn open_parts_use_up_the_refusals_and_idle_checks_prove_nothing() {
    let plan = |shows| Reply::call("plan", json!({"parts": [part("Look", shows)]}));
    let run = |shows| Shop::of(&PAGES, ScriptedModel::replying([plan(shows), Reply::finish("Done.")])).run(&[]);
    assert_eq!(ended(&run("Sold"), "failed", Some("checks_unmet"))["steps"], 4);
    assert_eq!(ended(&run("Shops"), "unverified", None)["problem"]["code"], "weak_checks");
}
