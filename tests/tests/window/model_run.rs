//! A model's run: set up, watched, reviewed, and found again after a restart.

use std::convert::Infallible;

use axum::response::sse::{Event, Sse};
use axum::{Router, routing};
use futures::{StreamExt, stream};
use serde_json::json;
use waymark_protocol::Rect;
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel, Server};

use crate::desktop::Desktop;
use crate::review::STEPS;
use crate::window::{ARROW_RIGHT, ARROW_UP, Window};

/// Each control has a colour that nothing else has. They reach the far corners, and the page is
/// long enough for a scrollbar, so that a wrong scale or offset shows.
const PAGE: &str = r#"<meta charset="utf-8"><title>Flights</title>
<style>body { height: 3000px } input, button, a { position: fixed; width: 200px; height: 60px; border: 0; padding: 0 }</style>
<input aria-label="City" style="left: 40px; top: 60px; background: #ff0">
<button style="left: 500px; top: 300px; background: #0f0"
  onclick="found.textContent = 'MU5101 07:00 09:15 ¥520 <b>direct</b>'">搜索</button>
<a href="/help" style="right: 30px; bottom: 30px; background: #0ff">Help</a>
<p id="found" style="margin-top: 200px"></p>"#;
const CONTROLS: [(&str, [u8; 3]); 3] = [("City", [255, 255, 0]), ("搜索", [0, 255, 0]), ("Help", [0, 255, 255])];

const TASK: &str = "查一下 <i>上海</i> 的航班";
const FLIGHT: [&str; 5] = ["MU5101", "07:00", "09:15", "¥520", "<b>direct</b>"];

fn script(request: &ModelRequest) -> Reply {
    let [flight_no, depart, arrive, price, note] = FLIGHT;
    let flight = json!({"flight_no": flight_no, "depart": depart, "arrive": arrive, "price": price, "note": note});
    match request.number {
        1 => Reply::call("ping", "{}"),
        2 => Reply::call("type", json!({"id": request.id("City"), "text": "上海"})),
        3 => Reply::text("The city is in, so I search.").and("click", json!({"id": request.id("搜索")})),
        _ => Reply::call("finish", json!({"answer": "One flight.", "data": [flight]})),
    }
}

#[tokio::test]
async fn a_run_is_drawn_in_place_and_kept() {
    let (home, pages, model) = (Home::default(), Pages::serve(&[("/", PAGE)]), ScriptedModel::start(script));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.fill("base_url", &model.base_url()).await;
    window.fill("model", ScriptedModel::NAME).await;
    window.fill("key", "sk-window").await;
    window.click("button", "Test connection").await;
    window.find(".notice", "The model called a tool").await;
    window.click("[type=submit]", "Save").await;
    window.find("[name=key][placeholder^=Saved]", "").await;

    window.start_task(TASK, &pages.url("/")).await;
    review(&window, &model).await;
    assert_eq!(model.request(2).authorization.as_deref(), Some("Bearer sk-window"));
    window.close().await;

    let window = desktop.open_window().await;
    window.go_to("History").await;
    window.click(".history-row", TASK).await;
    review(&window, &model).await;
}

async fn review(window: &Window, model: &ScriptedModel) {
    assert_eq!(window.outcome().await, "Verified");
    assert_eq!(window.texts("h1").await, [TASK]);
    assert_eq!(window.texts(".grid td").await[..FLIGHT.len()], FLIGHT);

    window.show_steps().await;
    let request = model.request(3);
    let search = request.id("搜索");
    for _ in 0..2 {
        window.press(STEPS, ARROW_UP).await;
    }
    window.find("[aria-selected=true].step", &format!("Click [{search}] 搜索")).await;
    window.click("[role=tab]", "Decision").await;
    window.find(".facts", "The city is in, so I search.").await;
    assert_boxes_lie_on_their_controls(window, &request).await;

    window.click("[role=tab]", "Elements").await;
    window.find(".listing [data-target]", &format!("[{search}]")).await;
    assert!(request.last().contains(&window.texts(".listing").await[0]));

    window.press(STEPS, ARROW_RIGHT).await;
    window.find("[role=radio][aria-checked=true]", "After").await;
    assert!(window.texts(".overlay-marker").await.is_empty());
}

/// Compares where each box is drawn with where its control's colour is in the window's own pixels.
async fn assert_boxes_lie_on_their_controls(window: &Window, request: &ModelRequest) {
    let marker = window.place(".overlay-marker").await.center();
    window.picture("boxes").await;
    let mut boxes = Vec::new();
    for (name, _) in CONTROLS {
        let id = request.id(name);
        let drawn = window.place(&format!(".overlay-box[data-id='{id}']")).await;
        assert!(window.texts(".overlay-label").await.contains(&id.to_string()), "{name} has no number");
        boxes.push(drawn);
    }

    window.click("[role=radio]", "Before").await;
    window.press(STEPS, "old").await;
    window.find(".overlay:not(:has(rect))", "").await;
    // The thumbnails show the same colours.
    window.script("document.querySelector('.filmstrip').style.visibility = 'hidden'", json!([])).await;
    let bare = window.picture("bare").await;
    let edges = |rect: Rect| [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
    for ((name, colour), drawn) in CONTROLS.into_iter().zip(boxes) {
        let seen = bare.bounds_of(colour);
        let aligned = edges(drawn).into_iter().zip(edges(seen)).all(|(a, b)| (a - b).abs() <= 3.0);
        assert!(aligned, "the box of {name} is at {drawn:?}, but the control is at {seen:?}");
        assert_eq!(seen.contains(marker), name == "搜索", "the marker is at {marker:?}, and {name} at {seen:?}");
    }
    window.press(STEPS, "old").await;
    window.click("[role=radio]", "Action").await;
}

#[tokio::test]
async fn a_detected_model_streams_its_words_until_it_is_stopped() {
    let words = json!({"choices": [{"delta": {"content": "Let me think about 上海"}}]}).to_string();
    let endless = async move || {
        Sse::new(stream::iter([Ok::<_, Infallible>(Event::default().data(words))]).chain(stream::pending()))
    };
    let server = Server::start(
        Router::new()
            .route("/v1/models", routing::get(axum::Json(json!({"data": [{"id": "ponderer"}]}))))
            .route("/v1/chat/completions", routing::post(endless)),
    );
    let home = Home::default();
    let desktop = Desktop::start(home.path(), &server.url("/v1"));
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.click(".local-server button", "ponderer").await;
    window.click("[type=submit]", "Save").await;
    window.find("[role=status]", "Saved").await;
    let pages = Pages::serve(&[("/", PAGE)]);
    window.start_task(TASK, &pages.url("/")).await;

    window.find(".live-pane", "Let me think about 上海").await;
    window.show_steps().await;
    window.click(".step", "Thinking").await;
    window.find(".decision", "Let me think about 上海").await;
    window.survey("review-live").await;
    window.click(".steps button", "Follow live").await;
    window.find(".live-pane", "").await;
    window.click(".run-header button", "Stop").await;
    assert_eq!(window.outcome().await, "Stopped");
}
