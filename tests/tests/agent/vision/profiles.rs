//! Every profile hits small targets, at every device scale, and leaves its evidence.

use std::fs;

use waymark_protocol::CoordinateSpace::{Pixels, Thousandths};
use waymark_protocol::Dialect::{ToolCall, UiTars};
use waymark_protocol::{VisionAction, VisionCondition, VisionEvidence};
use waymark_tests::{Home, Reply, ScriptedModel};

use super::picture::Picture;
use super::stand_in::{GUI_PLUS, Profile};
use super::targets::{GREEN, RED, RED_CORNER, Targets, square};
use super::{assert_told, vision_act};
use crate::shop::{ended, events};

fn hits_at_every_scale(profile: Profile) {
    for scale in [1.0, 1.5, 2.0] {
        hits_both_targets(profile, scale);
    }
}

fn hits_both_targets(profile: Profile, scale: f64) {
    let targets = Targets::with(ScriptedModel::replying([vision_act(RED), vision_act(GREEN), Reply::finish("Hit.")]));
    let vision = profile.clicking(square);
    let run = targets.run(&vision, profile.model, &scale.to_string(), "red was hit green was hit");
    let result = ended(&run, "verified", None);
    assert_told(&targets.shop.model.request(2), "changed:");
    assert_told(&targets.shop.model.request(3), "changed:");

    let sighted = events(&targets.shop.home, &result, "sighted");
    assert_eq!((sighted.len(), vision.requests().len()), (2, 2));
    let evidence: VisionEvidence = serde_json::from_value(sighted[0]["evidence"].clone()).unwrap();
    assert_eq!((evidence.model.as_str(), evidence.space), (profile.model, profile.space));
    assert_eq!((evidence.viewport.scale, evidence.viewport.scroll_y), (scale, 1500.0));
    assert_records_the_red_hit(&evidence, &targets.shop.home, &Picture::of(&vision.request(1)));
}

fn assert_records_the_red_hit(evidence: &VisionEvidence, home: &Home, received: &Picture) {
    assert_eq!((evidence.instruction.as_str(), evidence.reason.as_str()), (RED, "It is drawn on a canvas."));
    assert_eq!(evidence.condition, VisionCondition::UnreadableRegion);
    let point = evidence.gesture.as_ref().unwrap().point().unwrap();
    assert!((0.0..12.0).contains(&(point.x - RED_CORNER.0)), "{point:?}");
    assert!((0.0..12.0).contains(&(point.y - RED_CORNER.1)), "{point:?}");

    let exchange = &evidence.exchanges[0];
    assert!(exchange.reply.contains("I see it.") && exchange.thought.contains("I see it."), "{exchange:?}");
    assert!(matches!(exchange.action, Some(VisionAction::Act { .. })), "{exchange:?}");
    assert_eq!((exchange.width, exchange.height), received.pixels.dimensions());
    let stored = fs::read(home.path().join("blobs").join(&exchange.image[..2]).join(&exchange.image)).unwrap();
    assert!(stored == received.png, "the stored image is not the one that was sent");
}

#[test]
fn gui_plus_hits() {
    hits_at_every_scale(GUI_PLUS);
}

#[test]
fn the_dated_gui_plus_hits() {
    hits_at_every_scale(Profile { model: "gui-plus-2026-02-26", dialect: ToolCall, space: Thousandths });
}

#[test]
fn qwen_2_5_hits() {
    hits_at_every_scale(Profile { model: "qwen2.5-vl-7b", dialect: ToolCall, space: Pixels });
}

#[test]
fn qwen_3_hits() {
    hits_at_every_scale(Profile { model: "qwen3-vl-8b", dialect: ToolCall, space: Thousandths });
}

#[test]
fn ui_tars_hits() {
    hits_at_every_scale(Profile { model: "ui-tars-7b", dialect: UiTars, space: Thousandths });
}

#[test]
fn ui_tars_1_5_hits() {
    hits_at_every_scale(Profile { model: "ui-tars-1.5-7b", dialect: UiTars, space: Pixels });
}
