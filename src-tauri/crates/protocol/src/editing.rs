//! Changing a routine without touching its text. Steps, requirements and checks are counted from 1.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BlobHash, Problem, Rect, Viewport};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RoutineEdit {
    /// What the step types, chooses, presses or opens. Whatever else named the old value follows.
    SetValue {
        step: usize,
        value: String,
    },
    /// The step's value becomes the default of a new input.
    MakeInput {
        step: usize,
        name: String,
    },
    SetDefault {
        name: String,
        value: String,
    },
    Delete {
        step: usize,
    },
    /// `to` is its number afterwards.
    Move {
        step: usize,
        to: usize,
    },
    SetOptional {
        step: usize,
        optional: bool,
    },
    SetTask {
        text: String,
    },
    DropRequirement {
        number: usize,
    },
    DropCheck {
        number: usize,
    },
}

/// The page just before a step, in a run that took it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct StepPicture {
    pub screenshot: BlobHash,
    pub viewport: Viewport,
    /// Its element, if the picture has that in view.
    pub rect: Option<Rect>,
}

/// Why a routine's text cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RoutineFlaw {
    pub problem: Problem,
    pub step: Option<usize>,
    pub line: Option<usize>,
}
