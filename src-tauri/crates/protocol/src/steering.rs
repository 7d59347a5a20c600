//! How a person steps into a run that is under way.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Control {
    /// Hold the run before its next action.
    Pause,
    /// Let a paused run take one step, and hold it again.
    Step,
    Resume,
    /// Tell the model something before its next decision.
    Correct {
        text: String,
    },
    /// Hold the run and give the page to the person.
    TakeOver,
    /// End a take-over. The agent looks at the page again and goes on.
    HandBack,
}

/// Why a run that has not ended stands still. Its clock does too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    /// As many runs as the settings allow are under way.
    Queued,
    Paused,
    TakenOver,
    /// It waits for an answer.
    Asking,
}

/// What a person does on the live picture during a take-over. It is never stored.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PersonInput {
    Move {
        point: Point,
    },
    Down {
        point: Point,
        clicks: u8,
    },
    Up {
        point: Point,
        clicks: u8,
    },
    Wheel {
        point: Point,
        dx: f64,
        dy: f64,
    },
    /// Typed, pasted or composed text.
    Text {
        text: String,
    },
    /// Named as for the `press` tool, such as `Enter` or `Control+a`.
    Key {
        key: String,
    },
}
