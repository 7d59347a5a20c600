//! Other buttons, repeated clicks, rows, and pages in quirks mode.

use axum::Router;
use axum::response::Html;
use axum::routing::get;
use serde_json::{Value, json};

use crate::script::Script;
use crate::stage::Stage;

async fn click(script: &mut Script, name: &str, mut arguments: Value, expected: &str) {
    arguments["id"] = script.id(name).await.into();
    script.act("click", arguments, expected).await;
}

#[tokio::test]
async fn a_click_can_be_right_double_or_repeated() {
    let mut script = Script::new().await;
    script.show("<button oncontextmenu=\"say('Menu')\" ondblclick=\"say('Opened')\">File</button>").await;
    click(&mut script, "File", json!({ "button": "right" }), "changed: *Menu").await;
    click(&mut script, "File", json!({ "count": 2 }), "changed: *Opened").await;
    click(&mut script, "File", json!({ "times": 3 }), "no effect: *after click 1 of 3").await;
    click(&mut script, "File", json!({ "count": 3 }), "refused: `count`").await;
    click(&mut script, "File", json!({ "times": 0 }), "refused: `times`").await;

    let weeks = |last: &str| {
        format!(
            "<div id=d></div><script>let n = 0; function turn() {{ n = Math.min(n + 1, 6);
            d.innerHTML = `Week ${{n}} <button onclick=turn() ${{n < 6 ? '>Next' : '{last}'}}</button>` }} turn()</script>"
        )
    };
    script.show(&weeks(">Next")).await;
    click(&mut script, "Next", json!({ "times": 3 }), "changed: clicked 3 times*Week 4").await;
    click(&mut script, "Next", json!({ "times": 9 }), "changed: stopped after click 3 of 9*changed nothing").await;
    script.show(&weeks(">Submit")).await;
    click(&mut script, "Next", json!({ "times": 9 }), "changed: stopped after click 5 of 9*no longer").await;

    script.put(
        "/day",
        "<script>const n = +location.search.slice(1); document.write(`Day ${n} <a href=?${n + 1}>On</a>`)</script>",
    );
    script.visit("/day?1", "changed").await;
    click(&mut script, "On", json!({ "times": 3 }), "changed: clicked 3 times*day?4").await;

    let row = |name| format!("<li>{name} <button onclick=parentNode.remove()>Drop</button>");
    script.show(&format!("<ul>{}</ul>", ["Tea", "Rice", "Salt"].map(row).concat())).await;
    click(&mut script, "Drop", json!({ "times": 3 }), "changed: *after click 1 of 3").await;
    script.stage.assert_shows("Rice");
    script.end();
}

#[tokio::test]
async fn a_row_opens_by_its_one_live_cell_and_shows_its_buttons_by_itself() {
    let mut script = Script::new().await;
    script
        .show(
            "<table width=900><tr style=cursor:pointer><td>Tea<td>Green<td>Loose<td class=n>Open stock</table>
            <script>addEventListener('click', e => e.target.matches('.n') && say('Opened'))</script>",
        )
        .await;
    let id = script.stage.seen.elements[0].id;
    script.act("click", json!({ "id": id }), "changed: *Opened").await;

    let toggles = "onmouseenter=\"lastChild.style.display='inline'\" onmouseleave=\"lastChild.style.display=''\"";
    for (style, listeners, is_listed) in [
        ("button { display: none } li:hover button { display: inline }", "", true),
        ("li:not(:hover) > button { visibility: hidden }", "", true),
        ("button { opacity: 0; &:is(:where(li):hover *) { @media all { opacity: 1 } } }", "", true),
        ("button { display: none }", toggles, true),
        ("button { display: none }", "", false),
    ] {
        let row = |name| format!("<li {listeners}>{name} <button onclick=\"say('{name} pinned')\">Pin</button></li>");
        script
            .show(&format!(
                "<style>{style}</style><ul style=margin-top:200px>{}</ul>",
                ["Tea", "Rice"].map(row).concat()
            ))
            .await;
        let pins: Vec<_> = script.stage.seen.elements.iter().filter(|it| it.name == "Pin").map(|it| it.id).collect();
        assert_eq!(pins.len(), if is_listed { 2 } else { 0 }, "{style}\n{}", script.stage.seen.text);
        for (id, name) in pins.into_iter().zip(["Tea", "Rice"]) {
            script.act("click", json!({ "id": id }), &format!("changed: *{name} pinned")).await;
        }
    }
    script.end();
}

#[tokio::test]
async fn pages_and_frames_in_quirks_mode_are_worked() {
    let form =
        "<input aria-label=Name><div style=height:3000px></div><button onclick=\"textContent='Hit'\">Go</button>";
    let routes = Router::new()
        .route("/form", get(Html(form)))
        .route("/menu", get(Html("Menu")))
        .route("/set", get(Html("<frameset cols=150,*><frame src=/menu><frame src=/form></frameset>")));
    let mut script = Script::on(Stage::serving(routes).await);
    for path in ["/form", "/set"] {
        script.visit(path, "changed").await;
        let id = script.id("Name").await;
        script.act("type", json!({ "id": id, "text": "Li" }), "changed: *Li").await;
        script.act("scroll", json!({ "direction": "down" }), "changed: scrolled the page down").await;
        script.click("Go", "changed: *Hit").await;
    }
    script.end();
}
