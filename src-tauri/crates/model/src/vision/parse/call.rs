//! What a call means, under all the names that models give to actions and their arguments.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};
use waymark_protocol::{Gesture, Point, VisionAction};
use waymark_text::regex;

use crate::facts::Misreading;

const PLACES: [&str; 7] = ["coordinate", "start_box", "start_point", "point", "point_2d", "bbox_2d", "coordinate1"];
const ENDS: [&str; 4] = ["coordinate2", "end_coordinate", "end_box", "end_point"];
const WORDS: [&str; 4] = ["text", "content", "message", "reason"];
/// In CSS pixels. A distance up to `MOST_NOTCHES` counts turns of the wheel.
const NOTCH: f64 = 100.0;
const MOST_NOTCHES: f64 = 10.0;
const LONGEST_WAIT_SECONDS: f64 = 30.0;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"-?[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?"));
static KEY_DEBRIS: LazyLock<Regex> = LazyLock::new(|| regex(r#"^keys=|[\[\]'"]"#));
static TWO_WORD_KEY: LazyLock<Regex> = LazyLock::new(|| regex(r"(page|arrow)[ _-](up|down|left|right)"));

/// An action's name and its arguments, side by side.
pub struct Call(pub Map<String, Value>);

impl Call {
    pub fn action(&self) -> Result<VisionAction, Misreading> {
        let name = self.name();
        let words = || self.text(&WORDS).unwrap_or_default().to_owned();
        let failed = self.text(&["status"]).is_some_and(|status| status.trim().to_lowercase().starts_with("fail"));
        match name.as_str() {
            "finish" | "finished" | "terminate" | "stop" | "done" | "answer" if !failed => {
                Ok(VisionAction::Finish { message: words() })
            }
            "finish" | "finished" | "terminate" | "stop" | "done" | "answer" | "fail" | "faile" | "call_user"
            | "interact" => Ok(VisionAction::Fail { reason: words() }),
            name => Ok(VisionAction::Act { gesture: self.gesture(name)? }),
        }
    }

    pub fn text(&self, names: &[&str]) -> Option<&str> {
        self.field(names)?.as_str()
    }

    /// A bare point is a click.
    fn name(&self) -> String {
        let tool = || self.text(&["name"]).filter(|name| !name.ends_with("_use"));
        let implied = if self.0.contains_key("text") { "" } else { "click" };
        let name = self.text(&["action"]).or_else(tool).unwrap_or(implied);
        name.trim().to_lowercase().replace([' ', '-'], "_").trim_start_matches("computer_").to_owned()
    }

    fn gesture(&self, name: &str) -> Result<Gesture, Misreading> {
        let place = self.place(&PLACES, "x", "y")?;
        let point = || place.ok_or(Misreading::NoPoint);
        Ok(match name {
            "click" | "left_click" | "left_single" => Gesture::Click { point: point()? },
            "double_click" | "left_double" => Gesture::DoubleClick { point: point()? },
            "right_click" | "right_single" => Gesture::RightClick { point: point()? },
            "hover" | "mouse_move" => Gesture::Hover { point: point()? },
            "drag" | "left_click_drag" => {
                let to = self.place(&ENDS, "x2", "y2")?.ok_or(Misreading::HalfADrag)?;
                Gesture::Drag { from: point()?, to }
            }
            "type" => Gesture::Type {
                text: self.typed().ok_or(Misreading::NoText)?,
                point: place,
                clear: self.flag(&["clear"]),
                enter: self.flag(&["needs_enter", "enter"]),
            },
            "key" | "key_press" | "hotkey" | "press" => Gesture::Key { key: self.chord()? },
            "scroll" | "hscroll" => {
                let (right, down) = self.distances(name == "hscroll")?;
                Gesture::Scroll { point: place, right, down }
            }
            "wait" => {
                let seconds = self.number(&["time", "seconds"]).unwrap_or(1.0);
                Gesture::Wait { seconds: seconds.clamp(0.0, LONGEST_WAIT_SECONDS) }
            }
            _ => return Err(Misreading::Unknown { name: name.into() }),
        })
    }

    /// A point, or the centre of a box.
    fn place(&self, names: &[&str], x: &str, y: &str) -> Result<Option<Point>, Misreading> {
        let found = match (self.numbers(names), self.numbers(&[x]), self.numbers(&[y])) {
            (whole, ..) if !whole.is_empty() => whole,
            (_, pair, y) if pair.len() == 2 && (y.is_empty() || y == pair || y == pair[1..]) => pair,
            (_, x, y) if x.len() == 2 && y.len() == 2 => vec![x[0], y[0], x[1], y[1]],
            (_, x, y) => [x, y].concat(),
        };
        match found[..] {
            [] => Ok(None),
            [x, y] => Ok(Some(Point { x, y })),
            [left, top, right, bottom] => Ok(Some(Point { x: left.midpoint(right), y: top.midpoint(bottom) })),
            _ => Err(Misreading::HalfAPoint),
        }
    }

    fn typed(&self) -> Option<String> {
        let value = self.field(&["text", "content"])?;
        value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string))
    }

    /// Right and down.
    fn distances(&self, sideways: bool) -> Result<(f64, f64), Misreading> {
        let word = |name| self.text(&[name]).unwrap_or_default().trim().to_lowercase();
        let given = self.number(&["pixels", "amount"]);
        let given = given.map(|amount| if amount.abs() <= MOST_NOTCHES { amount * NOTCH } else { amount });
        let usual = match word("amount").as_str() {
            "small" => NOTCH,
            "large" => 6.0 * NOTCH,
            _ => 3.0 * NOTCH,
        };
        let far = given.map_or(usual, f64::abs);
        match (word("direction").as_str(), given) {
            ("up", _) => Ok((0.0, -far)),
            ("down", _) => Ok((0.0, far)),
            ("left", _) => Ok((-far, 0.0)),
            ("right", _) => Ok((far, 0.0)),
            ("", Some(right)) if sideways => Ok((right, 0.0)),
            ("", Some(up)) => Ok((0.0, -up)),
            _ => Err(Misreading::NoDirection),
        }
    }

    fn chord(&self) -> Result<String, Misreading> {
        let written = match self.field(&["keys", "key", "hotkey", "text"]) {
            Some(Value::Array(keys)) => keys.iter().filter_map(Value::as_str).collect(),
            other => Vec::from_iter(other.and_then(Value::as_str)),
        };
        let keys: Vec<_> = written.into_iter().flat_map(key_names).collect();
        if keys.is_empty() { Err(Misreading::NoKey) } else { Ok(keys.join("+")) }
    }

    fn flag(&self, names: &[&str]) -> bool {
        self.field(names).is_some_and(|value| *value == true || *value == "true") || self.number(names) == Some(1.0)
    }

    fn number(&self, names: &[&str]) -> Option<f64> {
        self.numbers(names).first().copied()
    }

    /// However they are wrapped: in arrays, in quotes or in tags.
    fn numbers(&self, names: &[&str]) -> Vec<f64> {
        let written = self.field(names).map(|value| value.as_str().map_or_else(|| value.to_string(), String::from));
        let written = written.unwrap_or_default();
        let numbers = NUMBER.find_iter(&written).filter_map(|number| number.as_str().parse::<f64>().ok());
        numbers.filter(|number| number.is_finite()).collect()
    }

    fn field(&self, names: &[&str]) -> Option<&Value> {
        names.iter().find_map(|name| self.0.get(*name).filter(|value| !value.is_null()))
    }
}

fn key_names(written: &str) -> Vec<String> {
    if written.chars().count() == 1 {
        return vec![key_name(written)];
    }
    let lower = written.to_lowercase();
    let bare = KEY_DEBRIS.replace_all(&lower, "");
    let joined = TWO_WORD_KEY.replace_all(&bare, "${1}${2}");
    let plus = joined.ends_with("++").then_some("+");
    joined.split(['+', ' ', ',']).filter(|key| !key.is_empty()).chain(plus).map(key_name).collect()
}

fn key_name(key: &str) -> String {
    let usual = match key {
        "ctrl" => "Control",
        "cmd" | "command" | "win" | "super" => "Meta",
        "esc" => "Escape",
        "return" => "Enter",
        " " => "Space",
        "pageup" | "pgup" => "PageUp",
        "pagedown" | "pgdn" => "PageDown",
        "up" | "arrowup" => "ArrowUp",
        "down" | "arrowdown" => "ArrowDown",
        "left" | "arrowleft" => "ArrowLeft",
        "right" | "arrowright" => "ArrowRight",
        _ => match key.split_at_checked(1) {
            Some((initial, rest)) if !rest.is_empty() => return initial.to_uppercase() + rest,
            _ => key,
        },
    };
    usual.into()
}
