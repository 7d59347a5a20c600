use std::fs;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::routing::any;
use futures::StreamExt;
use serde_json::json;

use crate::script::Script;
use crate::stage::Stage;

const GO: &str = "<button onclick=\"textContent = 'Hit'\">Go</button>";
const GAP: &str = "<div style='height:2500px'></div>";

#[tokio::test]
async fn awkward_targets_are_reached_or_refused() {
    let mut script = Script::new().await;
    script.put("/deep", &format!("{GAP}{GO}{GAP}"));
    let bar = "<div style='position:fixed;inset:0 0 auto;height:500px;background:#ddd'>Menu</div>";
    for page in [
        format!("{bar}{GAP}{GO}{GAP}"),
        format!("<div style='height:200px;overflow:auto'>{GAP}{GO}</div>"),
        format!("{GAP}<iframe src=OTHER_SITE/deep></iframe>{GAP}"),
        format!("{bar}{GAP}<iframe src=OTHER_SITE/deep style='scale:.6' height=400></iframe>{GAP}"),
        format!("<style>@keyframes s {{ from {{ margin-left: 700px }} }}</style><p style='animation:s 3s'>{GO}"),
    ] {
        script.go(&page, "changed: *Hit").await;
    }
    script.go("<button disabled>Go</button>", "refused: *disabled").await;
    script
        .show(&format!(
            "{GO}<p><button onclick='v.hidden = false'>Veil</button><div id=v hidden \
        style='position:fixed;inset:0;background:#eee'>Cookies</div>"
        ))
        .await;
    let id = script.id("Go").await;
    script.click("Veil", "changed").await;
    script.act("click", json!({ "id": id }), "refused: *covered by*Cookies").await;
    let popup = "<div style='position:absolute;top:0;left:0;width:300px;height:90px;background:#eee'>Colours</div>";
    script.go(&format!("{GO}{popup}"), "refused: *covered by a floating*Colours*Escape").await;
    script
        .show("<style>ul { display: none } div:hover ul { display: block }</style><div>Trips<ul><li>Past</ul></div>")
        .await;
    let id = script.id("Trips").await;
    script.act("hover", json!({ "id": id }), "changed: *Past").await;
    script.end();
}

#[tokio::test]
async fn text_is_selected_on_the_page_in_a_field_and_in_an_editor() {
    let mut script = Script::new().await;
    script
        .show(
            "<p hidden>two three</p><p>One two <b>three</b>\n four</p><p style='user-select:none'>Locked</p>
            <input aria-label=Note value='call Li today'><div contenteditable aria-label=Letter>Dear Li, hello</div>
            <button onclick=\"say('got ' + getSelection())\">Go</button>",
        )
        .await;
    script.act("select_text", json!({ "text": "two three four" }), r#"changed: "two three four" is selected"#).await;
    script.click("Go", "changed: *got two three four").await;
    script.act("select_text", json!({ "text": "five" }), "refused: the page does not show").await;
    script.act("select_text", json!({ "text": "Locked" }), "no effect:").await;
    for (name, left) in [("Note", "call X today"), ("Letter", "Dear X, hello")] {
        let id = script.id(name).await;
        script.act("select_text", json!({ "text": "Li", "id": id }), "changed").await;
        script.act("press", json!({ "key": "X" }), &format!("changed: *{left}")).await;
    }
    script.act("press", json!({ "key": "Control+a" }), "changed: text is now selected (13 characters)").await;
    script.act("press", json!({ "key": "Control+a" }), "no effect:").await;
    script.act("press", json!({ "key": "Control+c" }), "changed: copied").await;
    script.end();
}

/// Linux binds no key with Meta, as macOS binds none of these at all.
#[tokio::test]
async fn each_editing_shortcut_works_once_with_control_or_meta() {
    let mut script = Script::new().await;
    for (held, word) in [("Control", "tea"), ("Meta", "rice")] {
        script.show(&format!("<input aria-label=Note value={word}>")).await;
        script.click("Note", "changed").await;
        let twice = word.repeat(2);
        let presses = [("a", word), ("c", word), ("v", word), ("v", &twice), ("a", &twice), ("x", "")];
        let undoing = [("z", &*twice), ("Shift+z", ""), ("z", &twice), ("y", ""), ("v", &twice)];
        for (key, left) in presses.into_iter().chain(undoing) {
            script.stage.act("press", json!({ "key": format!("{held}+{key}") })).await;
            assert_eq!(script.stage.element("Note").value.as_deref().unwrap_or_default(), left, "{held}+{key}");
        }
    }
    script.end();
}

#[tokio::test]
async fn a_shape_that_moves_or_appears_is_an_effect_and_a_refused_entry_is_none() {
    let mut script = Script::new().await;
    let drawing = "<svg id=s width=200 height=200 onclick=';'><circle id=c cx=20 cy=20 r=9 /></svg>";
    for deed in ["c.setAttribute('cx', 90)", "s.append(c.cloneNode()); s.lastChild.setAttribute('r', 2)"] {
        script.go(&format!("{drawing}<button onclick=\"{deed}\">Go</button>"), "changed:").await;
    }
    script.go("<button onclick=\"say('t'); document.body.lastChild.remove()\">Go</button>", "no effect:").await;
    let sorts = "<p>A</p><p id=b>B</p><p id=c>C</p><button onclick=\"c.after(b); say('Sorted')\">Go</button>";
    script.go(sorts, r#"changed: appeared: "Sorted"; the order of items changed, to: "C", "B""#).await;
    script.show("<input aria-label=Seats value=0 onkeydown='return false'>").await;
    let id = script.id("Seats").await;
    script.act("type", json!({ "id": id, "text": "4" }), r#"no effect: *still holds "0""#).await;
    script.end();
}

#[tokio::test]
async fn native_and_mouse_drags_arrive() {
    let mut script = Script::new().await;
    let native = (
        "<p draggable=true ondragstart=\"event.dataTransfer.setData('text', 'Landed')\">Bag</p>",
        "<p ondragover='return false' ondrop=\"textContent = event.dataTransfer.getData('text')\">Belt</p>",
    );
    let by_mouse = (
        "<p style='cursor:grab' onmousedown='held = true; return false'>Bag</p>",
        "<p onmouseup=\"if (held) textContent = 'Landed'\">Belt</p>",
    );
    for (bag, belt) in [native, by_mouse] {
        for gap in ["", GAP] {
            script.show(&format!("{bag}{gap}{belt}")).await;
            let ids = json!({ "id": script.id("Bag").await, "to": script.id("Belt").await });
            script.act("drag", ids, "changed: *Landed").await;
        }
    }
    script.end();
}

#[tokio::test]
async fn a_drag_lands_on_the_side_that_it_names() {
    let mut script = Script::new().await;
    let lands = "const box = this.getBoundingClientRect(); \
                 say(`Landed ${event.y < box.y + box.height / 2 ? 'above' : 'below'} \
                 ${event.x < box.x + box.width / 3 ? 'left' : 'elsewhere'}`)";
    let bag = "<p draggable=true>Bag</p>";
    let belt = format!(r#"<p draggable=true ondragover='return false' ondrop="{lands}">Belt</p>"#);
    let lid = "<div style='position:fixed; inset:0 0 0 70%'></div>";
    for (side, page, expected) in [
        ("up", format!("{bag}{belt}"), "changed: *Landed above elsewhere"),
        ("down", format!("{bag}{GAP}{belt}"), "changed: *Landed below elsewhere"),
        ("left", format!("{bag}{belt}"), "changed: *left"),
        ("right", format!("{bag}{belt}{lid}"), "refused: that side of *is covered"),
    ] {
        script.show(&page).await;
        let arguments = json!({ "id": script.id("Bag").await, "to": script.id("Belt").await, "side": side });
        script.act("drag", arguments, expected).await;
    }
    script.end();
}

#[tokio::test]
async fn only_arrow_keys_repeat() {
    let mut script = Script::new().await;
    script.go("<button onclick=\"say('Held')\" onkeydown='n.textContent++'>Go</button><p id=n>0</p>", "changed:").await;
    script.act("press", json!({ "key": "ArrowRight", "times": 37 }), r#"changed: *"37""#).await;
    script.act("press", json!({ "key": "Enter", "times": 2 }), "refused: `times` is for the arrow keys").await;
    for times in [0, 201] {
        script.act("press", json!({ "key": "ArrowUp", "times": times }), "refused: `times` must be from 1").await;
    }
    assert!(script.end().seen.text.contains("37"));
}

#[tokio::test]
async fn a_wait_with_no_text_ends_on_new_words_and_not_on_a_clock() {
    let mut script = Script::new().await;
    let clock = "<p id=c>0</p><script>setInterval(() => c.textContent++, 50)</script>";
    script.show(clock).await;
    script.act("wait", json!({ "seconds": 0.4 }), "no effect: the page did not change").await;
    script.show("<script>setInterval(() => say('la'.repeat(document.body.children.length)), 100)</script>").await;
    script.act("wait", json!({}), "changed: appeared: *la").await;
    script.act("wait", json!({ "text": "l" }), r#"no effect: "l" already shows, in "la"#).await;
    script.end();
}

#[tokio::test]
async fn uploads_come_from_the_workspace_alone() {
    let mut script = Script::new().await;
    let outside = tempfile::NamedTempFile::new().unwrap();
    fs::write(script.stage.workspace.path().join("票.txt"), "seat 12A").unwrap();
    let field = "<input type=file id=f aria-label=Go onchange='files[0].text().then(say)'";
    for page in [
        format!("{field}>"),
        format!("{field} hidden><button onclick='f.click()'>Go</button>"),
        "<p ondragover='return false' ondrop='event.dataTransfer.files[0].text().then(say); return false'>Go".into(),
    ] {
        script.show(&page).await;
        let id = script.id("Go").await;
        script.act("upload", json!({ "id": id, "path": ["票.txt"] }), "changed: *seat 12A").await;
    }
    let id = script.id("Go").await;
    script.act("upload", json!({ "id": id, "path": [outside.path()] }), "refused: *outside").await;
    script.act("upload", json!({ "id": id, "path": ["none.txt"] }), "refused: *`path`").await;
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(), script.stage.workspace.path().join("link")).unwrap();
        script.act("upload", json!({ "id": id, "path": ["link"] }), "refused: *outside").await;
    }
    script.end();
}

#[tokio::test]
async fn downloads_arrive_whole_and_overwrite_nothing() {
    let slowly = async || {
        tokio::time::sleep(Duration::from_millis(600)).await;
        let parts = futures::stream::iter(["a,", "b"]).then(|part| async move {
            tokio::time::sleep(Duration::from_millis(200)).await;
            Ok::<_, std::io::Error>(part)
        });
        (
            [("content-disposition", "attachment; filename=f.csv"), ("content-type", "text/csv")],
            Body::from_stream(parts),
        )
    };
    let mut script = Script::on(Stage::serving(Router::new().route("/file", any(slowly))).await);
    let blob = "<button onclick=\"Object.assign(document.createElement('a'), \
                { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'f.csv' }).click()\">Go</button>";
    for page in ["<a href=/file>Go</a>", "<a href=/file download>Go</a>", "<a href=/file target=_blank>Go</a>", blob] {
        script.go(page, "changed: downloaded*3 bytes").await;
    }
    script.visit("/file", "changed: downloaded \"f (5).csv\"").await;
    let saved = fs::read_dir(script.stage.workspace.path()).unwrap();
    let saved: Vec<_> = saved.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    script.end();
    assert_eq!(saved, ["a,b"; 5]);
}

#[tokio::test]
async fn dialogs_are_told_and_answered_at_any_moment() {
    let mut script = Script::new().await;
    let (yes, no) = (json!({ "accept": true }), json!({ "accept": false }));
    script.go("<button onclick=\"alert('One'); say(prompt('Two'))\">Go</button>", "changed: *One").await;
    script.act("press", json!({ "key": "Enter" }), "refused: *dialog").await;
    script.act("dialog", yes.clone(), "changed: *Two").await;
    script.act("dialog", json!({ "accept": true, "text": "Ada" }), "changed: *Ada").await;
    script.act("dialog", yes.clone(), "refused: no dialog").await;

    script.put("/load", "<script>alert('Early')</script>Loaded");
    script.visit("/load", "changed: *Early").await;
    script.act("dialog", yes.clone(), "changed: accepted").await;
    script.stage.assert_shows("Loaded");

    script.put("/ask", "<button onclick=\"say(confirm('Sure?'))\">Go</button>");
    script.go("<iframe src=OTHER_SITE/ask></iframe>", "changed: *Sure?").await;
    script.act("dialog", no.clone(), "changed: dismissed*false").await;

    script.put("/next", "Next");
    script.go("<button onclick='onbeforeunload = event => event.preventDefault()'>Go</button>", "no effect").await;
    script.visit("/next", "changed: *beforeunload").await;
    script.act("dialog", no, "changed: dismissed").await;
    script.visit("/next", "changed: *beforeunload").await;
    script.act("dialog", yes.clone(), "changed: *now at*/next").await;

    script
        .go(
            "<title>a</title><button onclick=\"document.title = '\\ud83d'; alert('Half \\ud83d')\">Go</button>",
            "changed: *Half",
        )
        .await;
    script.act("dialog", yes.clone(), "changed: accepted").await;
    script.end();
}

#[tokio::test]
async fn popups_are_followed_there_and_back() {
    let mut script = Script::new().await;
    script.put("/login", "<button onclick=\"opener.postMessage('Signed in', '*'); window.close()\">Allow</button>");
    script.put("/blink", "<script>window.close()</script>");
    let opener = "<button onclick=\"window.open('OTHER_SITE/login', '', 'width=400')\">Go</button>";
    script.go(&format!("{opener}<script>onmessage = event => say(event.data)</script>"), "changed: a new tab").await;
    script.click("Allow", "changed: the tab closed").await;
    script.stage.assert_shows("Signed in");
    script.go("<button onclick=\"window.open('/blink')\">Go</button>", "changed: a new tab opened and closed").await;
    script.go("<a href=/login target=_blank>Go</a>", "changed: a new tab*/login").await;
    script.act("switch_tab", json!({ "tab": 1 }), "changed: now in tab 1").await;
    script.act("close_tab", json!({ "tab": 2 }), "changed: closed tab 2").await;
    script.act("switch_tab", json!({ "tab": 2 }), "refused: *`tab`").await;
    script.end();
}

#[tokio::test]
async fn sums_in_fields_are_part_of_what_a_button_would_set_off() {
    use waymark_browser::{Spot, Touch};
    let mut script = Script::new().await;
    let fields = "<input readonly value=$10.50><label>Amount <input value=77></label><input name=card value=4111>";
    script.show(&format!("<form>{fields}<input type=password name=total value=909><button>Pay</button></form>")).await;
    let button = Spot::Element(script.id("Pay").await);
    let found = script.stage.browser.foresee(Touch::Click, button).await.unwrap().unwrap();
    assert_eq!(found.surroundings, "Amount $10.50 ¤77");
}
