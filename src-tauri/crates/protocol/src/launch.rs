//! What a task is put together from.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BlobHash, Observation, Task};

/// A file that goes with a task. The run finds it in its workspace under this name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    pub hash: BlobHash,
    pub bytes: u64,
}

/// A browser profile, which keeps logins from run to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Profile {
    pub name: String,
    pub in_use: bool,
}

/// The choice of the person's own Chrome, with its logins, over a browser that Waymark starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct MyBrowser {
    /// The tab that they hand over: its id, or words of its title or address. Without one, a new tab is opened.
    pub tab: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChromeState {
    /// It is not running, or its switch for remote debugging is off.
    Off,
    Found,
    /// It is asking the person whether to allow the connection.
    Asking,
    Connected,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChromeTab {
    pub id: String,
    pub title: String,
    pub url: String,
}

/// A page to point at while building checks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Preview {
    pub observation: Observation,
    pub screenshot: Option<BlobHash>,
}

/// A ready-made task on the practice site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Sample {
    pub id: String,
    /// With each input at its default.
    pub task: Task,
    pub inputs: Vec<InputField>,
}

/// A value that a sample or a routine asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct InputField {
    pub name: String,
    pub kind: InputKind,
    /// A date is YYYY-MM-DD.
    pub default: Option<String>,
    /// Values to offer. Others may be typed.
    pub suggestions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum InputKind {
    Text,
    Date,
}
