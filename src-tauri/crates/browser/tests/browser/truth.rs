use axum::Router;
use axum::http::StatusCode;
use axum::routing::any;
use serde_json::json;

use crate::script::Script;
use crate::stage::Stage;

/// Things that change whether or not anyone clicks.
const RESTLESS: &[&str] = &[
    "<p id=c>0</p><script>setInterval(() => c.textContent = Date.now(), 16)</script>",
    "<p id=c></p><script>setInterval(() => c.textContent = new Date().toISOString(), 1000)</script>",
    "<p id=c>0</p><script>(function f() { c.innerHTML = `<b>${Date.now()}</b>`; requestAnimationFrame(f) })()</script>",
    "<p id=c>Rome</p><script>let n = 0; setInterval(() => c.innerHTML = \
     `<a href=#>${['Oslo', 'Lima', 'Rome'][n++ % 3]}</a>`, 700)</script>",
    "<p id=c>0</p><script>setInterval(async () => { await (await fetch('/slow?ms=40')).text(); \
     c.textContent = Date.now() + ' online' }, 300)</script>",
    "<canvas id=c></canvas><script>setInterval(() => c.getContext('2d').fillRect(Math.random() * 99, 9, 9, 9), 30)\
     </script>",
    "<div id=c><p>A<p hidden>B<p hidden>C<p hidden>D<p hidden>E</div><script>let n = 0; setInterval(() => { \
     c.children[n++ % 5].hidden = true; c.children[n % 5].hidden = false; document.title = n }, 900)</script><title>0</title>",
    "<iframe src=OTHER_SITE/clock></iframe>",
];

#[tokio::test]
async fn what_moves_anyway_is_no_effect_and_hides_none() {
    let mut script = Script::new().await;
    script.put("/clock", RESTLESS[1]);
    for restless in RESTLESS {
        let buttons =
            "<button>Go</button><button onclick=\"fetch('/slow?ms=99').then(() => say('Saved'))\">Save</button>";
        script.go(&format!("{buttons}{restless}"), "no effect").await;
        script.click("Save", "changed: appeared: \"Saved\"").await;
    }
    script.end();
}

#[tokio::test]
async fn feedback_under_the_pointer_is_no_effect() {
    let mut script = Script::new().await;
    for page in [
        "<style>button:hover { color: red; scale: 1.1 }</style><button>Go</button>",
        "<button style='margin:200px' onmouseenter=\"style.background = 'red'; className = 'lit'\">Go</button>",
        "<button onclick=\"const s = this.appendChild(document.createElement('span')); \
         s.style.cssText = 'position:absolute;width:20px;height:20px;background:#0002'\">Go</button>",
    ] {
        script.go(page, "no effect").await;
    }
    script.end();
}

#[tokio::test]
async fn the_focus_is_an_effect_where_keys_go_on_from_it() {
    let mut script = Script::new().await;
    let rules = format!("<textarea aria-label=Rules readonly>{}</textarea>", "A rule.\n".repeat(40));
    let knob = "<span class=knob tabindex=0 title=Size style='display:block;width:20px;height:20px;background:red;\
                cursor:pointer'></span>";
    script.go(&format!("<button>Go</button><button>Next</button>{rules}{knob}"), "no effect").await;
    script.act("press", json!({ "key": "Tab" }), r#"changed: the focus is now in *button "Next""#).await;
    script.act("press", json!({ "key": "F2" }), "no effect").await;
    script.click("Rules", r#"changed: the focus is now in *"Rules""#).await;
    script.act("press", json!({ "key": "Control+End" }), r#"changed: *"Rules" scrolled"#).await;
    script.click("Size", r#"changed: the focus is now in *"Size""#).await;
    script.end();
}

#[tokio::test]
async fn late_and_wordless_effects_are_told() {
    let mut script = Script::new().await;
    let late = [
        ("setTimeout(() => fetch('/slow?ms=400').then(() => setTimeout(say, 200, 'Found')), 400)", ""),
        ("x = new XMLHttpRequest; x.open('GET', '/slow?ms=400'); x.onload = () => say('Found'); x.send()", ""),
        ("disabled = true; setTimeout(say, 1500, 'Found')", ""),
        ("state = 'Found'", "setInterval(() => o.textContent = state, 800)"),
        ("state = 'Found'", "setInterval(() => o.innerHTML = `<b>${Date.now()}</b> <p>${state}</p>`, 100)"),
        ("fetch('/slow?ms=600').then(() => say('Found'))", "setInterval(() => fetch('/slow?ms=1'), 50)"),
    ];
    for (click, routine) in late {
        let page = format!("<button onclick=\"{click}\">Go</button><div id=o>Idle</div>");
        script.go(&format!("{page}<script>state = 'Idle'; {routine}</script>"), "changed: *Found").await;
    }
    let counter = "<script>n = 0; setInterval(() => o.textContent = `Bags: ${n}`, 100)</script>";
    script.go(&format!("<button onclick='n++'>Go</button><p id=o>Bags: 0</p>{counter}"), "changed: *Bags: 1").await;
    script.click("Go", "changed: *Bags: 2").await;
    let draw = "c.getContext('2d').fillRect(0, 0, 50, 50)";
    script.go(&format!("<canvas id=c aria-label=Go onclick=\"{draw}\"></canvas>"), "changed: *canvas").await;
    script.go(&format!("<canvas id=c></canvas><button onclick=\"{draw}\">Go</button>"), "changed: *canvas").await;
    script.go(&format!("<canvas id=c hidden></canvas><button onclick=\"{draw}\">Go</button>"), "no effect").await;
    script.go("<button onclick=\"className = 'on'\">Go</button>", "changed: *look").await;
    let shape = "<button onclick='s.remove()'>Go</button><div id=s style='height:40px;background:red'></div>";
    script.go(shape, "changed: *look").await;
    script.end();
}

#[tokio::test]
async fn requests_and_addresses_are_told() {
    let routes = Router::new()
        .route("/broken", any((StatusCode::INTERNAL_SERVER_ERROR, "Sorry")))
        .route("/moved", any(axum::response::Redirect::to("/next")));
    let mut script = Script::on(Stage::serving(routes).await);
    script.put("/next", "Next");
    script.put("/hop", "<script>location.replace('/next')</script>");
    let post = "<button onclick=\"fetch('/broken', { method: 'POST' })\">Go</button>";
    script.go(post, "changed: POST /broken failed with 500; nothing changed").await;
    let spare = "Promise.all([fetch('/locale/en.json'), fetch('/slow?ms=1')]).then(() => say('Hello'))";
    script.go(&format!("<button onclick=\"{spare}\">Go</button>"), "changed: appeared: \"Hello\"").await;
    let menu = "<p>Customers, contracts, invoices and reports</p>".repeat(5);
    for (page, told) in [
        ("No such customer".to_owned(), "says \"No such customer\""),
        (format!("{menu}<h1>Not found</h1>"), "headed \"Not found\""),
        (format!("<title>Orders | Acme</title>{menu}"), "titled \"Orders | Acme\""),
        (format!("<h1>Customers</h1>{menu}<p class=success>Ann was saved</p>"), "says \"Ann was saved\""),
    ] {
        script.put("/said", &page);
        script.visit("/said", &format!("changed: now at *{told}")).await;
    }
    let timed = "<button onclick='location.reload()'>Go</button><script>say(`Page: ${Math.random()}ms`)</script>";
    script.go(timed, "changed: now at *with no new text").await;
    script.show("<button>Go</button><script>setInterval(() => fetch('/broken'), 50)</script>").await;
    script.click("Go", "no effect").await;
    assert_eq!(script.click("Go", "no effect").await, "no effect: nothing changed on the page");
    for (href, told) in [("/moved", "/next"), ("/hop", "/next"), ("#a", "#a"), ("/none", "404"), ("/broken", "500")] {
        script.go(&format!("<a href={href}>Go</a>"), &format!("changed: now at *{told}")).await;
        script.act("back", json!({}), "changed: now at").await;
        assert_eq!(script.stage.seen.url, script.stage.url("/"));
    }
    let answers_itself = "<button onclick='sessionStorage.sent = 1; location.reload()'>Go</button>
        <script>if (sessionStorage.sent) say('The coupon has expired')</script>";
    script.go(answers_itself, r#"changed: now at *loaded again, and now says "The coupon has expired""#).await;
    script.go("<button onclick=\"history.pushState(0, '', '/two')\">Go</button>", "changed: now at */two").await;
    script.act("back", json!({}), "changed: now at").await;
    script.end();
}

#[tokio::test]
async fn ids_follow_meaning_through_redraws() {
    let mut script = Script::new().await;
    let rebuilt = "u.innerHTML = rows.map(row => `<li><span>${row}</span> <button>Hold</button>`).join('')";
    let reused = "rows.forEach((row, at) => u.children[at].firstChild.textContent = row)";
    for (redraw, rows, expected) in [
        (rebuilt, "['MU5101', 'CA1858']", "changed: *Held MU5101"),
        (rebuilt, "['CA1858', 'MU5101']", "changed: *Held MU5101"),
        (rebuilt, "['HO1252', 'CA1858']", "refused"),
        (reused, "['CA1858', 'MU5101']", "refused"),
    ] {
        script
            .show(&format!(
                "<button onclick=\"rows = {rows}; {redraw}\">Redraw</button>\
                 <ul id=u onclick=\"say('Held ' + event.target.parentNode.firstChild.textContent)\"></ul>\
                 <script>rows = ['MU5101', 'CA1858']; {rebuilt}</script>"
            ))
            .await;
        let id = script.id("Hold").await;
        script.click("Redraw", "").await;
        script.act("click", json!({ "id": id }), expected).await;
    }
    let hold = r#"<button onclick="say('Held ' + (previousSibling.ariaLabel ?? ''))">Hold</button>"#;
    let row = |cells: &str| format!("<li><p>{}</p>{hold}", cells.replace('|', "<p>"));
    let rows = |rows: &str| rows.split(',').map(row).collect::<String>();
    let popup = |text| format!("<li>City<div style='position:absolute;z-index:9;left:300px'>{text}</div>{hold}");
    let twins = format!("<div style='height:500px'><input aria-label=From>{hold}<input aria-label=To>{hold}</div>");
    let rebuilt = "u.innerHTML = t.innerHTML";
    let reused =
        "u.querySelectorAll('p').forEach((p, at) => p.innerText = t.content.querySelectorAll('p')[at].innerText)";
    for (redraw, before, after, expected) in [
        (reused, rows("_/4"), rows("3/4"), "changed: *Held"),
        (rebuilt, rows("Ann|1 comment,Bob|1 comment"), rows("Ann|2 comments,Bob|1 comment"), "changed: *Held"),
        (rebuilt, rows("Ann|Kiel"), rows("Ann|Kiel|Overdue"), "changed: *Held"),
        (rebuilt, popup("Kiel"), popup("Bonn"), "changed: *Held"),
        (rebuilt, twins.clone(), twins, "changed: *Held From"),
        (rebuilt, rows("Ann|14,Ann|15"), rows("Ann|15"), "refused"),
        (reused, rows("Ann|2 nights,Ann|3 nights"), rows("Ann|3 nights,Ann|2 nights"), "refused"),
        (rebuilt, rows("Ann|Kiel"), rows("Ann|Bonn"), "refused"),
    ] {
        let button = format!("<button onclick=\"{redraw}\">Redraw</button>");
        script.show(&format!("{button}<ul id=u>{before}</ul><template id=t>{after}</template>")).await;
        let id = script.id("Hold").await;
        script.click("Redraw", "").await;
        script.act("click", json!({ "id": id }), expected).await;
    }
    let dropdown = "<select aria-label=Owner onchange='pick(parentNode.firstChild, value)'>\
                    <option>-<option>Bob<option>Cy</select>";
    for (rows, pick, expected) in [
        (&["Nobody"][..], "cell.innerText = name", "changed: *Cy"),
        (&["Nobody"], "cell.innerText = 'Dora'", "refused"),
        (&["Ann", "Bob"], "cell.innerText = name; u.lastChild.remove()", "refused"),
    ] {
        let rows: String = rows.iter().map(|name| format!("<li><p>{name}</p>{dropdown}")).collect();
        script.show(&format!("<ul id=u>{rows}</ul><script>pick = (cell, name) => {{ {pick} }}</script>")).await;
        let id = script.id("Owner").await;
        script.act("select", json!({ "id": id, "option": "Bob" }), "changed").await;
        script.act("select", json!({ "id": id, "option": "Cy" }), expected).await;
    }
    for (name, expected) in [("More", "changed: *went away before the click"), ("Pay", "refused: *no longer")] {
        let loads = "<script>onscroll = () => u.innerHTML = 'Row 21'</script>";
        script
            .show(&format!("<p id=u style='margin-top:calc(100vh + 200px)'><button>{name}</button></p>{loads}"))
            .await;
        script.click(name, expected).await;
    }
    script.act("click", json!({ "id": 9999 }), "refused: *`id`").await;
    script.end();
}

#[tokio::test]
async fn only_what_is_really_covered_is_left_out_and_only_items_change_order() {
    let mut script = Script::new().await;
    let frame = "<div style='position:absolute;inset:0'><button>Menu</button>\
                 <main style='position:absolute;inset:40px 0 0;background:#fff'><button>Save</button></main></div>";
    script.show(&format!("{frame}<p style='position:fixed;bottom:0;z-index:9'>Online</p>")).await;
    assert!(!script.stage.seen.text.contains("overlay"), "{}", script.stage.seen.text);
    script.stage.assert_shows("Menu");
    script.show(&format!("{frame}<div style='position:fixed;inset:0;background:#0008'>Sign in</div>")).await;
    script.stage.assert_shows("An overlay blocks");

    let drawer = "<div id=d hidden style='position:fixed;inset:0 0 0 60%;background:#eee'>Details</div>";
    let page = "<button onclick='d.hidden = false'>Go</button><p style='margin-left:70%'>Totals <button>Sum</button>";
    let said = script.go(&format!("{page}</p>{drawer}"), "changed").await;
    assert_eq!(said, r#"changed: appeared: "Details""#);
    let listing = script.stage.listing().join("\n");
    assert!(listing.contains("Go") && listing.contains("left out") && !listing.contains("Sum"), "{listing}");

    let item = |name| format!("<li onmouseenter='this.append(e)'><a href=#>{name}</a></li>");
    script.show(&format!("<ul>{}{}{}</ul><button id=e>Edit</button>", item("Ann"), item("Bob"), item("Cy"))).await;
    for (tool, name) in [("hover", "Ann"), ("hover", "Bob"), ("click", "Cy")] {
        let id = script.id(name).await;
        let said = script.act(tool, json!({ "id": id }), "").await;
        assert!(!said.contains("order"), "{said}");
    }
    script.end();
}
