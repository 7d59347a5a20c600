//! The review of a stored run: its steps, pictures, tabs and keys, and the way from a value to its source.

use serde_json::json;
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::window::{ARROW_RIGHT, ARROW_UP, ENTER, Window};

pub const STEPS: &str = ".steps [role=listbox]";
const HELD: &str = ".step[aria-selected=true]";
const ESCAPE: &str = "\u{E00C}";

const SHOP: &str = r#"<meta charset="utf-8"><title>Kettles</title>
<style>body { font: 20px sans-serif; margin: 40px } input, button, select { font: inherit } td { padding: 12px 30px }</style>
<nav><a href="/">Home</a> · <a href="/offers">Offers</a></nav><h1>Kettles</h1>
<input aria-label="Product"> <select aria-label="Order"><option>Cheapest<option>Newest</select>
<label><input type="checkbox"> In stock</label> <button disabled>Compare</button>
<button onclick="found.hidden = false">Search</button>
<table id="found" hidden><tr><td>Steel kettle<td>$40<tr><td>Glass kettle<td>$55</table>
<canvas width="300" height="200" style="position: absolute; left: 800px; top: 300px; background: #cde"
  onclick="document.querySelector('h1').textContent = 'Kettles nearby'"></canvas>
<button style="position: absolute; top: 1200px" onclick="this.textContent = 'That is all'">Show more</button>"#;

fn script(request: &ModelRequest) -> Reply {
    let click = |name| Reply::call("click", json!({"id": request.id(name)}));
    match request.number {
        1 => Reply::text("I name the product.").and("type", json!({"id": request.id("Product"), "text": "水壶"})),
        2 => click("Compare"),
        3 => click("Search"),
        4 => Reply::call("vision_act", json!({"instruction": "Click the map", "reason": "The map is a canvas."})),
        5 => click("Show more"),
        _ => Reply::call("finish", json!({"answer": "$55", "data": [{"name": "Glass kettle", "price": "$55"}]})),
    }
}

impl Window {
    async fn point_at(&self, selector: &str, text: &str) {
        let to = json!({"type": "pointerMove", "origin": self.find(selector, text).await, "x": 0, "y": 0});
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": [to]}]})).await;
    }

    pub async fn open_run(&self, task: &str) {
        self.go_to("History").await;
        self.click(".history-row", task).await;
        self.show_steps().await;
    }
}

#[tokio::test]
async fn a_question_about_the_picture_shows_with_its_answer() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", SHOP)]));
    let model = ScriptedModel::replying([
        Reply::call("vision_ask", json!({"question": "What colour is the map?"})),
        Reply::finish("Blue"),
    ]);
    let eyes = ScriptedModel::replying([Reply::text("The map is pale blue.").whole()]);
    let (url, base_url, eyes_url) = (pages.url("/"), model.base_url(), eyes.base_url());
    let run = ["run", "Name the colour", "--headless", "--url", &url, "--base-url", &base_url];
    home.waymark(&[&run[..], &["--vision-base-url", &eyes_url, "--vision-model", "gui-plus"]].concat());

    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.open_run("Name the colour").await;
    window.click(".step", "What colour is the map?").await;
    window.click("[role=tab]", "Decision").await;
    window.find(".facts", "The map is pale blue.").await;
    window.survey("review-vision-question").await;
}

#[tokio::test]
async fn a_stored_run_can_be_examined_step_by_step() {
    let (home, pages, model) = (Home::default(), Pages::serve(&[("/", SHOP)]), ScriptedModel::start(script));
    let aim = json!({"thought": "The map is on the right.", "action": "CLICK", "parameters": {"x": 950, "y": 400}});
    let eyes = ScriptedModel::replying([Reply::text(&aim.to_string()).whole()]);
    let (url, base_url, eyes_url) = (pages.url("/"), model.base_url(), eyes.base_url());
    let run = ["run", "Price a glass kettle", "--headless", "--url", &url, "--base-url", &base_url];
    let vision = ["--vision-base-url", &eyes_url, "--vision-model", "gui-plus"];
    let finished = home.waymark(&[&run[..], &vision[..]].concat());
    assert!(finished.stdout.contains("$55"), "{finished:#?}");
    let stuck = ScriptedModel::start(|request| Reply::call("click", json!({"id": request.id("Compare")})));
    home.waymark(&["run", "Compare", "--headless", "--url", &url, "--base-url", &stuck.base_url(), "--max-steps", "2"]);

    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    window.open_run("Price a glass kettle").await;
    a_value_leads_to_its_source(&window).await;
    steps_are_found_by_key_filter_and_pointer(&window).await;
    boxes_and_lines_are_linked(&window, &model.request(3)).await;
    markers_and_pictures_explain_themselves(&window).await;
    the_request_is_the_one_that_was_sent(&window, &model.request(3)).await;

    window.click("[role=tab]", "Log").await;
    window.press(STEPS, "l").await;
    window.find("[aria-label=Numbers][aria-pressed=false]", "").await;
    let width = window.place(".steps").await.width;
    window.press(".splitter", ARROW_RIGHT).await;
    window.find(".splitter[aria-valuenow]", "").await;
    window.script("setTimeout(() => location.reload()); document.body.replaceChildren()", json!([])).await;

    window.open_run("Compare").await;
    window.find("[role=alert]", "The step limit was reached. Raise the limit").await;
    window.find(HELD, "Ended here").await;
    window.find(".step-log", "The run ended: Failed").await;
    window.find("[aria-label=Numbers][aria-pressed=false]", "").await;
    assert!(window.place(".steps").await.width > width + 20.0);
    window.survey("review-failed").await;
}

async fn a_value_leads_to_its_source(window: &Window) {
    window.find(HELD, "Result").await;
    window.survey("review-result").await;
    window.click(".data-value", "$55").await;
    window.find(".source mark", "$55").await;
    let (row, picture) = (window.place(".overlay-source").await, window.place(".source .screenshot").await);
    assert!(picture.contains(row.center()), "the row is at {row:?}, and the picture at {picture:?}");
    window.survey("review-source").await;
    window.press(STEPS, ESCAPE).await;
    window.find(".result-answer", "$55").await;
}

async fn steps_are_found_by_key_filter_and_pointer(window: &Window) {
    window.press(STEPS, "n").await;
    window.find(HELD, "Compare").await;
    window.find(".decision-effect", "is disabled").await;
    window.press(STEPS, ARROW_UP).await;
    window.find(".decision-effect", r#""Product" now holds "水壶""#).await;

    window.point_at(".filmstrip-frame", "3").await;
    window.find(".filmstrip-large", "Search").await;
    window.find(".decision h2", "Search").await;
    window.picture("review-preview").await;
    window.point_at("h1", "").await;
    window.find(".decision h2", "水壶").await;

    window.click("[aria-label='Show only problems']", "").await;
    window.find(".steps-slot:only-child", "Compare").await;
    window.click("[aria-label='Show only problems']", "").await;
    window.press(STEPS, "/").await;
    window.press("[name=stepFilter]:focus", "click search").await;
    window.find(".steps-slot:only-child", "Search").await;
    window.press("[name=stepFilter]", ENTER).await;
    window.find(HELD, "Search").await;
    window.press("[name=stepFilter]", ESCAPE).await;

    window.press(STEPS, "?").await;
    window.find(".review-keys", "Next problem").await;
    window.survey("review-keys").await;
    window.press("dialog button", ESCAPE).await;
    window.find("body:not(:has(.review-keys))", "").await;
    window.survey("review-step").await;
}

async fn boxes_and_lines_are_linked(window: &Window, request: &ModelRequest) {
    let (field, link) = (request.id("Product"), request.id("Offers"));
    assert!(window.texts(".stage-legend li").await.contains(&"Checkbox".into()));
    window.point_at(&format!(".overlay-box[data-id='{field}'][data-category=input]"), "").await;
    let click = json!([{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]);
    window.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": click}]})).await;
    window.find(".listing [aria-pressed=true]", "Product").await;
    window.point_at(".listing button", "Offers").await;
    window.find(&format!(".overlay-linked[data-linked='{link}']"), "").await;
    window.survey("review-elements").await;
}

async fn markers_and_pictures_explain_themselves(window: &Window) {
    window.click("[role=tab]", "Changes").await;
    window.click("[role=radio]", "Side by side").await;
    window.find(".stage-view:last-child .overlay-change[data-change=added]", "").await;
    let fitted = window.place(".screenshot").await;
    window.press(STEPS, "=").await;
    window.find("[data-zoom]", "1.5").await;
    for view in [".stage-view:first-child .screenshot", ".stage-view:last-child .screenshot"] {
        assert!((window.place(view).await.width / fitted.width - 1.5).abs() < 0.02);
    }
    window.survey("review-both").await;
    window.press(STEPS, "0").await;
    window.click("[role=radio]", "Action").await;

    window.click("[role=tab]", "Decision").await;
    window.click(".step", "By sight").await;
    window.find(".overlay .vision-marker", "").await;
    window.find(".sight", "The map is on the right.").await;
    window.survey("review-vision").await;
    window.click(".step", "Show more").await;
    window.find(".stage-beyond", "below this screenshot").await;
    window.find(".overlay:has(.overlay-arrow):not(:has(.overlay-marker))", "").await;
    window.survey("review-beyond").await;
}

async fn the_request_is_the_one_that_was_sent(window: &Window, request: &ModelRequest) {
    window.click(".step", "Search").await;
    window.click("[role=tab]", "Model").await;
    window.find(".request-fold:last-child", request.last()).await;
    window.survey("review-model").await;
    window.click("button", "Raw").await;
    window.find(".request-raw", "").await;
    let raw: serde_json::Value = serde_json::from_str(&window.texts(".request-raw").await[0]).unwrap();
    assert_eq!(raw, request.body);
    window.click("button", "Copy").await;
    window.find("body", "The request was copied").await;
}
