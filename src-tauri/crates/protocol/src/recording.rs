//! Teaching a routine by doing its job once.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{InputField, Inputs, ListShape, RoutineStep};

/// What a demonstration has shown so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Recording {
    /// Without its detours and corrected entries.
    pub steps: Vec<RoutineStep>,
    /// The values that could become inputs, each as its default.
    pub inputs: Vec<InputField>,
    /// A free name for its routine, and words for its task.
    pub name: String,
    pub task: String,
    /// The person signed in.
    pub signs_in: bool,
    /// The routine that it adds steps to.
    pub routine: Option<String>,
}

/// What the person makes of a demonstration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Teaching {
    pub name: String,
    /// If empty, the suggested words.
    pub task: String,
    /// Each value as it was entered.
    pub inputs: Inputs,
    pub login: LoginChoice,
    pub list: Option<ListShape>,
}

/// How a routine gets past the sign-in that its demonstration went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LoginChoice {
    /// Its steps sign in, and the password is saved as a secret.
    Secret,
    /// Those steps are left out, and the login is kept, in the profile if there is one.
    Kept,
    /// Its steps sign in, and nothing is saved: the secret is given later.
    #[default]
    Unsaved,
}
