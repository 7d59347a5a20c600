//! `collect`, `query` and `finish` with `sql`, from the model's side.

use std::process::Command;

use serde_json::{Value, json};
use waymark_tests::{Reply, Running, ScriptedModel, wait_for};

use crate::shop::{Shop, click, ended, events};

const OUTPUT: &str = "[[check]]\nkind = \"output\"\nfields = [\"code\"]\n";

/// Twenty rows from `first` on, each linked to its own page.
fn stock(first: usize, below: &str) -> String {
    let rows = (first..first + 20).map(|n| format!("<tr><td><a href=/item{n}>K{n:03}</a><td>${n}.50"));
    format!("<h1>Stock</h1><table><tr><th>Code<th>Price{}</table><p>{below}", rows.collect::<String>())
}

fn three_pages(total: &str, model: ScriptedModel) -> Shop {
    let pages = [
        stock(0, &format!("{total} <a href=/2>Next</a>")),
        stock(20, &format!("{total} <a href=/>Previous</a> <a href=/3>Next</a>")),
        stock(40, &format!("{total} <a href=/2>Previous</a>")),
    ];
    Shop::of(&[("/", &pages[0]), ("/2", &pages[1]), ("/3", &pages[2])], model)
}

fn collect() -> Reply {
    Reply::call("collect", json!({}))
}

fn finish(sql: &str) -> Reply {
    Reply::call("finish", json!({"answer": "Here.", "sql": sql}))
}

fn checked(shop: &Shop, outcome: &str) -> Value {
    ended(&shop.run(&["--checks", &shop.home.file("checks.toml", OUTPUT)]), outcome, None)
}

#[test]
fn a_list_is_collected_queried_and_saved_with_no_row_typed() {
    let sum = json!({"sql": "SELECT count(*) AS n, sum(Price) AS total FROM e1", "path": "sum.csv"});
    let replies = [collect(), Reply::call("query", sum), finish("SELECT Code AS code FROM e1 WHERE Price > 18")];
    let shop = three_pages("", ScriptedModel::replying(replies));
    let result = checked(&shop, "verified");

    let collected = shop.model.request(2).last().split("</page_data>").next().unwrap().to_owned();
    assert!(collected.starts_with("[e1] list of 60 rows, complete"), "{collected}");
    assert!(
        collected.contains(r#""Code", "Code link", "Price""#) && collected.contains("(52 more rows)"),
        "{collected}"
    );
    assert!(shop.model.request(3).last().contains("- 60 | $1"), "{}", shop.model.request(3).last());
    assert_eq!((result["data"].as_array().unwrap().len(), &result["data"][2]), (42, &json!({"code": "K020"})));
    assert_eq!((&result["lists"][0]["pages"], &result["files"][0]["path"]), (&json!(3), &json!("sum.csv")));
    let observed = events(&shop.home, &result, "observed");
    let look = observed.iter().find(|it| it["observation"]["id"] == result["sources"][2]["observation"]).unwrap();
    assert!(look["observation"]["url"] == shop.pages.url("/2") && look["screenshot"].is_string(), "{look}");
}

#[test]
fn pages_that_the_agent_turned_are_one_list_and_collect_goes_back_for_those_it_did_not() {
    let model = ScriptedModel::start(|request| match request.number {
        1 | 2 => click(request, "Next"),
        _ => finish("SELECT Code AS code FROM e1"),
    });
    assert_eq!(checked(&three_pages("", model), "verified")["data"].as_array().unwrap().len(), 60);

    let mut shop = three_pages("", ScriptedModel::replying([]));
    let last = shop.pages.url("/3");
    shop.model = ScriptedModel::replying([
        Reply::call("navigate", json!({"url": last})).and("collect", json!({})),
        Reply::finish("Done."),
    ]);
    shop.run(&[]);
    assert!(shop.model.request(2).last().contains("list of 60 rows, complete"), "{}", shop.model.request(2).last());
}

#[test]
fn a_part_says_so_and_is_not_verified() {
    let replies = [collect(), finish("SELECT Code AS code FROM e1")];
    let result = checked(&three_pages("74 results", ScriptedModel::replying(replies)), "unverified");
    assert!(result["problem"]["message"].as_str().unwrap().contains("60 of 74 rows"), "{}", result["problem"]);
    assert_eq!((result["data"].as_array().unwrap().len(), &result["lists"][0]["complete"]), (60, &json!(false)));
}

#[test]
fn a_literal_and_a_file_of_the_runs_own_prove_nothing() {
    let own = Reply::call("write_file", json!({"path": "a.csv", "text": "code,price\nK999,1"}));
    let replies = [
        finish("SELECT 'K999' AS code FROM e1"),
        own.and("read_file", json!({"path": "a.csv"})),
        finish("SELECT * FROM e3"),
    ];
    let shop = Shop::of(&[("/", &stock(0, ""))], ScriptedModel::replying(replies));
    ended(&shop.run(&["--checks", &shop.home.file("checks.toml", OUTPUT)]), "failed", Some("checks_unmet"));
    assert!(shop.model.request(2).last().contains("the query spells \"code\" out"));
    assert!(shop.model.request(4).last().starts_with("refused: the run wrote this file itself"));
}

#[test]
fn an_attached_table_joins_a_page() {
    let replies = [finish("SELECT e2.Code AS code FROM e1 JOIN e2 ON wanted = e2.Code")];
    let shop = Shop::of(&[("/", &stock(0, ""))], ScriptedModel::replying(replies));
    let (file, checks) = (shop.home.file("order.csv", "wanted,n\nK003,1\nK900,2\n"), shop.home.file("c.toml", OUTPUT));
    let result = ended(&shop.run(&["--attach", &file, "--checks", &checks]), "verified", None);
    assert!(shop.model.request(1).last().contains("[e1] list of 2 rows"));
    assert_eq!(result["data"], json!([{"code": "K003"}]));
}

#[test]
fn a_limit_ends_the_run_with_the_rows_that_were_read() {
    let shop = three_pages("", ScriptedModel::replying([Reply::call("collect", json!({"rows": 30}))]));
    let result = ended(&shop.run(&["--max-steps", "1"]), "failed", Some("max_steps"));
    assert_eq!(
        (result["data"].as_array().unwrap().len(), &result["lists"][0]["gap"]["kind"]),
        (40, &json!("ListGap.Enough"))
    );

    let endless = "<table id=t></table><button onclick=show()>Next</button><script>let n = 0;
        function show() { t.innerHTML = '<tr><th>Code<th>Price' + [1, 2, 3].map(() => `<tr><td>K${++n}<td>$5`).join('') }
        show()</script>";
    let shop = Shop::of(&[("/", endless)], ScriptedModel::replying([collect()]));
    let running = Running::start(&mut shop.command());
    wait_for("a page to be turned", || running.stderr().contains("rows so far").then_some(()));
    Command::new("kill").args(["-INT", &running.pid().to_string()]).status().unwrap();
    let result = ended(&running.wait(), "stopped", None);
    assert_eq!(
        (&result["data"][5]["Code"], &result["lists"][0]["gap"]["kind"]),
        (&json!("K6"), &json!("ListGap.Stopped"))
    );
}

#[test]
fn the_rows_own_pages_give_further_columns() {
    let item = |colour: &str| format!("<h1>Item</h1><dl><dt>Colour<dd>{colour}<dt>Weight<dd>1 kg</dl>");
    let list = "<table><tr><th>Code<th>Price<tr><td><a href=/a>K1</a><td>$1<tr><td><a href=/b>K2</a><td>$2</table>";
    let replies = [Reply::call("collect", json!({"details": true})), finish("SELECT Code AS code, Colour FROM e1")];
    let shop = Shop::of(&[("/", list), ("/a", &item("Red")), ("/b", &item("Blue"))], ScriptedModel::replying(replies));
    let data = json!([{"code": "K1", "Colour": "Red"}, {"code": "K2", "Colour": "Blue"}]);
    assert_eq!(checked(&shop, "verified")["data"], data);
}

#[test]
fn lists_that_load_more_grow_or_draw_only_some_rows_are_read_whole() {
    let start = "<h1>Stock</h1><div id=box style='height:300px;overflow:auto'><div id=list></div></div><script>
        const card = (n) => `<div class=card style='height:40px'><b>K${n}</b> <span>$${n}.50</span></div>`;
        const cards = (from, count) => Array.from({ length: count }, (_, at) => card(from + at)).join('');
        const grow = () => list.insertAdjacentHTML('beforeend', cards(list.children.length, 20));";
    let more = "grow(); box.insertAdjacentHTML('afterend', '<button id=more>Load more</button>');
        more.onclick = () => { grow(); more.hidden = list.children.length == 60 }";
    let endless = "grow();
        box.onscroll = () => list.children.length < 60 && box.scrollTop + 320 > box.scrollHeight && grow()";
    let windowed = "(box.onscroll = () => { const first = Math.min(51, Math.floor(box.scrollTop / 40));
        list.style = `box-sizing:border-box;height:2400px;padding-top:${first * 40}px;overflow-anchor:none`;
        list.innerHTML = cards(first, 9) })()";
    for (name, script) in [("load more", more), ("endless", endless), ("virtual", windowed)] {
        let html = format!("{start}{script}</script>");
        let shop = Shop::of(&[("/", &html)], ScriptedModel::replying([collect(), Reply::finish("Done.")]));
        shop.run(&[]);
        let request = shop.model.request(2);
        assert!(request.last().contains("list of 60 rows, complete"), "{name}: {}", request.last());
    }
}
