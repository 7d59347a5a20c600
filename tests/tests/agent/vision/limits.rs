//! When sight is refused, and what comes of a vision model's bad answers.

use serde_json::json;
use waymark_tests::{Reply, ScriptedModel};

use super::picture::Picture;
use super::stand_in::GUI_PLUS;
use super::targets::{RED, Targets, square};
use super::{assert_told, vision_act};
use crate::shop::{Shop, ended, events};

fn one_try() -> ScriptedModel {
    ScriptedModel::replying([vision_act(RED), Reply::finish("Done.")])
}

fn offers_vision(model: &ScriptedModel) -> bool {
    let request = model.request(1);
    request.body["tools"].as_array().unwrap().iter().any(|tool| tool["function"]["name"] == "vision_act")
}

#[test]
fn a_dead_spot_has_no_effect_and_an_unreadable_reply_is_asked_again() {
    let replies = [vision_act("Click beside the square"), vision_act(RED), Reply::finish("Hit.")];
    let targets = Targets::with(ScriptedModel::replying(replies));
    let vision = ScriptedModel::start(|request| {
        let picture = Picture::of(request);
        let red = square(&picture);
        match request.number {
            1 => GUI_PLUS.click(&picture, red.x - 150.0, red.y),
            2 => Reply::text("What a lovely picture.").whole(),
            _ => GUI_PLUS.click(&picture, red.x, red.y),
        }
    });
    let result = ended(&targets.run(&vision, GUI_PLUS.model, "1", "red was hit"), "verified", None);
    assert_told(&targets.shop.model.request(2), "no effect:");
    assert_told(&targets.shop.model.request(3), "changed:");
    assert_eq!(vision.requests().len(), 3);

    let sighted = events(&targets.shop.home, &result, "sighted");
    let exchanges = &sighted[1]["evidence"]["exchanges"];
    assert_eq!(exchanges[0]["reply"], "What a lovely picture.");
    assert!(exchanges[0]["fault"].is_string() && exchanges[1]["fault"].is_null(), "{exchanges}");
}

#[test]
fn a_point_outside_the_image_is_asked_again_once_and_never_clicked() {
    let page = r#"<body style="margin: 0"><canvas style="width: 100vw; height: 100vh; background: gray"></canvas>
        <script>addEventListener("mousedown", () => location.hash = "pressed")</script>"#;
    let shop = Shop::of(&[("/", page)], one_try());
    let vision = ScriptedModel::start(|request| {
        let picture = Picture::of(request);
        GUI_PLUS.click(&picture, f64::from(picture.pixels.width() + 40), 200.0)
    });
    let run = shop.run(&["--vision-base-url", &vision.base_url(), "--vision-model", GUI_PLUS.model]);
    let result = ended(&run, "verified", None);
    assert_told(&shop.model.request(2), "refused:");
    assert_eq!(vision.requests().len(), 2);
    assert_eq!(result["final_url"], shop.pages.url("/"));
    assert!(events(&shop.home, &result, "sighted")[0]["evidence"]["gesture"].is_null());
}

#[test]
fn the_vision_models_own_finish_proves_nothing() {
    let targets = Targets::with(one_try());
    let finish = json!({"thought": "All done.", "action": "FINISH", "parameters": {"message": "It is hit."}});
    let vision = ScriptedModel::replying([Reply::text(&finish.to_string()).whole()]);
    ended(&targets.run(&vision, GUI_PLUS.model, "1", "red was hit"), "failed", Some("checks_unmet"));
    assert_eq!(vision.requests().len(), 1);
    assert!(!targets.shop.model.request(2).last().starts_with("changed:"));
}

#[test]
fn sight_is_refused_where_elements_would_do() {
    let shop = Shop::with(one_try());
    let vision = GUI_PLUS.clicking(square);
    ended(&shop.run(&["--vision-base-url", &vision.base_url(), "--vision-model", GUI_PLUS.model]), "verified", None);
    assert!(offers_vision(&shop.model));
    assert_told(&shop.model.request(2), "refused:");
    assert!(vision.requests().is_empty());
}

#[test]
fn with_no_vision_model_the_tool_is_not_offered_and_the_agent_is_told() {
    let targets = Targets::with(ScriptedModel::replying([Reply::finish("I cannot see the canvas.")]));
    ended(&targets.shop.run(&[]), "verified", None);
    assert!(!offers_vision(&targets.shop.model));
    let request = targets.shop.model.request(1);
    assert!(request.last().to_lowercase().contains("no vision model"), "{}", request.last());
}

#[test]
fn a_question_about_the_picture_needs_no_condition_and_does_nothing() {
    let asks = Reply::call("vision_ask", json!({"question": "Which kettle is red?"}));
    let shop = Shop::with(ScriptedModel::replying([asks, Reply::finish("The left one.")]));
    let vision = ScriptedModel::replying([Reply::text("The left one.\nclick(start_box='(5,5)')").whole()]);
    let run = shop.run(&["--vision-base-url", &vision.base_url(), "--vision-model", GUI_PLUS.model]);
    let result = ended(&run, "verified", None);
    assert_told(&shop.model.request(2), r#"the vision model says: "The left one."#);
    assert!(vision.request(1).body.to_string().contains("Which kettle is red?"));
    assert!(Picture::of(&vision.request(1)).pixels.width() > 500);
    let evidence = &events(&shop.home, &result, "sighted")[0]["evidence"];
    assert!(evidence["condition"] == "only_looks" && evidence["gesture"].is_null(), "{evidence}");
}
