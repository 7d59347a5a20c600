//! Acting by sight. The vision model is a stand-in that finds its target in the image it is sent.

mod commands;
mod limits;
mod motion;
mod picture;
mod practice;
mod profiles;
mod stand_in;
mod targets;

use serde_json::json;
use waymark_tests::{ModelRequest, Reply};

fn vision_act(instruction: &str) -> Reply {
    Reply::call("vision_act", json!({"instruction": instruction, "reason": "It is drawn on a canvas."}))
}

/// Asserts how the reply to the action before this request begins.
#[track_caller]
fn assert_told(request: &ModelRequest, opening: &str) {
    assert!(request.last().starts_with(opening), "expected {opening}\n{}", request.last());
}
