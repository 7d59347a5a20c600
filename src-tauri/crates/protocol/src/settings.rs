//! What a person sets once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Language, Price, PythonSettings, SafetySettings, SearchSettings, VisionSettings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// Without one, the system's language is used.
    pub language: Option<Language>,
    pub model: Option<ModelSettings>,
    /// Without one, the main model examines. With no base URL, it is another model at the main one's address.
    pub examiner: Option<ModelSettings>,
    /// An embeddings endpoint, with which site notes are also found by meaning.
    pub embeddings: Option<ModelSettings>,
    pub vision: Option<VisionSettings>,
    /// Also send the main model each screenshot, with numbered boxes.
    pub send_screenshots: bool,
    pub browser: BrowserSettings,
    pub search: SearchSettings,
    pub python: PythonSettings,
    pub safety: SafetySettings,
    /// How many runs go at once while the rest queue. Without one, [`DEFAULT_PARALLEL_RUNS`].
    pub parallel_runs: Option<u32>,
    /// Runs older than this are deleted, unless they are starred. Without one, all are kept.
    pub keep_days: Option<u32>,
    /// By the model's name.
    pub prices: BTreeMap<String, Price>,
}

pub const DEFAULT_PARALLEL_RUNS: u32 = 3;

/// The key is not here: it is kept apart and never sent back to the window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ModelSettings {
    pub base_url: String,
    pub model: String,
    /// Without one, the base URL decides, and an unknown address speaks Chat Completions.
    pub api: Option<Api>,
}

/// A provider's wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Api {
    Chat,
    Responses,
    Anthropic,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BrowserSettings {
    /// Without one, an installed Chrome, Chromium or Edge is looked for.
    pub path: Option<String>,
    /// Hide the browser even where there is a display.
    pub headless: bool,
    pub trusted_certificates: Vec<Certificate>,
    /// How long the browser waits for a follow-up. Without one, [`DEFAULT_IDLE_MINUTES`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub idle_minutes: Option<u32>,
}

pub const DEFAULT_IDLE_MINUTES: u32 = 10;

/// An intranet's certificate, which the browser is to trust.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Certificate {
    pub name: String,
    /// In base64.
    pub der: String,
    /// The hosts that may present this very certificate. A name may start with `*.`.
    pub hosts: Vec<String>,
    /// Whatever it has issued is trusted too.
    pub is_authority: bool,
    /// In seconds since 1970.
    pub expires: i64,
}

/// A provider's usual address, to start the settings from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Preset {
    pub id: String,
    pub name: String,
    pub base_url: String,
    /// A model to suggest. Local servers have none.
    pub model: Option<String>,
    pub needs_key: bool,
    /// Where to get a key, or a local server's program.
    pub get_url: String,
}

/// A model server that answered on this computer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LocalServer {
    pub name: String,
    pub base_url: String,
    pub models: Vec<String>,
}

/// What a connection test found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ConnectionTest {
    pub duration_ms: u64,
    /// Whether the model answered with a native tool call, without which it cannot browse.
    pub calls_tools: bool,
}
