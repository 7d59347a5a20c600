//! Canvases that move by themselves, and pages that move while the vision model thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use axum::Router;
use axum::routing::get;
use waymark_tests::{Reply, ScriptedModel, Server, wait_for};

use super::picture::Picture;
use super::stand_in::GUI_PLUS;
use super::targets::{RED, square};
use super::{assert_told, vision_act};
use crate::shop::{Shop, ended, events};

/// A blue ball rolls along the top. A click on the red square, at `left`, draws a black one and tells nobody.
const BOARD: &str = r##"<body style="margin: 0"><canvas id=c width=600 height=300 style="position: relative; z-index: 1"></canvas><script>
let left = 100, hit = false; const pen = c.getContext("2d");
const paint = (colour, ...box) => { pen.fillStyle = colour; pen.fillRect(...box) };
(function draw(time) {
  paint("#ddd", 0, 0, 600, 300); paint("blue", time / 3 % 580, 10, 20, 20); paint("red", left, 200, 24, 24);
  if (hit) paint("black", left + 30, 200, 10, 24);
  requestAnimationFrame(draw);
})(0);
c.onclick = ({offsetX: x, offsetY: y}) => { hit ||= x >= left && x < left + 24 && y >= 200 && y < 224 };
</script>"##;

fn run(shop: &Shop, vision: &ScriptedModel) -> serde_json::Value {
    ended(&shop.run(&["--vision-base-url", &vision.base_url(), "--vision-model", GUI_PLUS.model]), "verified", None)
}

#[test]
fn pixels_tell_an_effect_from_an_animation() {
    let model = ScriptedModel::replying([vision_act("Click beside it"), vision_act(RED), Reply::finish("")]);
    // A smaller link lies partly under the canvas, right where the square is.
    let link =
        "<a href=/ style='position: absolute; z-index: 0; left: 90px; top: 190px; width: 60px; height: 400px'>Card</a>";
    let shop = Shop::of(&[("/", &format!("{BOARD}{link}"))], model);
    let vision = ScriptedModel::start(|request| {
        let picture = Picture::of(request);
        let red = square(&picture);
        GUI_PLUS.click(&picture, red.x + if request.number == 1 { 200.0 } else { 0.0 }, red.y)
    });
    let sighted = events(&shop.home, &run(&shop, &vision), "sighted");
    assert_eq!(sighted[1]["evidence"]["element_before"]["role"], "canvas");
    assert_told(&shop.model.request(2), "no effect:");
    assert_told(&shop.model.request(3), "changed: the drawing on the canvas changed");
}

#[test]
fn a_target_that_moves_meanwhile_is_looked_for_again() {
    // 0: at rest. 1: the model is thinking. 2: the page has heard. 3: it has moved the target and asked again.
    let phase = Arc::new(AtomicU8::new(0));
    let heard = phase.clone();
    let signal = Server::start(Router::new().route(
        "/",
        get(async move || {
            let _ = heard.fetch_update(SeqCst, SeqCst, |at| (1..3).contains(&at).then_some(at + 1));
            ([("access-control-allow-origin", "*")], heard.load(SeqCst).to_string())
        }),
    ));
    let poll =
        "async function poll() { if (await (await fetch('URL')).text() > 1) left = 400; setTimeout(poll, 200) } poll()";
    let page = format!("{BOARD}<script>{}</script>", poll.replace("URL", &signal.url("/")));
    let shop = Shop::of(&[("/", &page)], ScriptedModel::replying([vision_act(RED), Reply::finish("")]));
    let vision = ScriptedModel::start(move |request| {
        let _ = phase.compare_exchange(0, 1, SeqCst, SeqCst);
        wait_for("the target to move", || (phase.load(SeqCst) == 3).then_some(()));
        let picture = Picture::of(request);
        let red = square(&picture);
        GUI_PLUS.click(&picture, red.x, red.y)
    });
    let evidence = events(&shop.home, &run(&shop, &vision), "sighted")[0]["evidence"].take();
    assert_eq!(evidence["exchanges"][0]["fault"], "the page moved meanwhile");
    assert!(evidence["gesture"]["point"]["x"].as_f64().unwrap() > 400.0, "{evidence}");
    assert_told(&shop.model.request(2), "changed:");
}
