//! How each family of vision models writes a click.

use serde_json::json;
use waymark_protocol::{CoordinateSpace, Dialect};
use waymark_tests::{Reply, ScriptedModel};

use super::picture::{Patch, Picture};

#[derive(Clone, Copy)]
pub struct Profile {
    pub model: &'static str,
    pub dialect: Dialect,
    pub space: CoordinateSpace,
}

pub const GUI_PLUS: Profile = Profile { model: "gui-plus", dialect: Dialect::Json, space: CoordinateSpace::Pixels };

impl Profile {
    /// A model that clicks whatever `find` picks out of each picture.
    pub fn clicking(self, find: fn(&Picture) -> Patch) -> ScriptedModel {
        ScriptedModel::start(move |request| {
            let picture = Picture::of(request);
            let patch = find(&picture);
            self.click(&picture, patch.x, patch.y)
        })
    }

    /// A click on a pixel of the picture.
    pub fn click(self, picture: &Picture, x: f64, y: f64) -> Reply {
        let along = |pixel: f64, side: u32| -> i64 {
            match self.space {
                CoordinateSpace::Pixels => pixel.round() as i64,
                CoordinateSpace::Thousandths => (pixel * 1000.0 / f64::from(side)).round() as i64,
            }
        };
        let (x, y) = (along(x, picture.pixels.width()), along(y, picture.pixels.height()));
        let text = match self.dialect {
            Dialect::Json => {
                json!({"thought": "I see it.", "action": "CLICK", "parameters": {"x": x, "y": y}}).to_string()
            }
            Dialect::ToolCall => {
                let call = json!({"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}});
                format!("Action: I see it.\n<tool_call>\n{call}\n</tool_call>")
            }
            Dialect::UiTars => format!("Thought: I see it.\nAction: click(start_box='({x},{y})')"),
        };
        Reply::text(&text).whole()
    }
}
