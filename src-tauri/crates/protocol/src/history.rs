//! Looking through past runs.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{HistoryGroup, Outcome, RunResult};

/// Every part that is given must fit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct HistoryQuery {
    /// Words to find in the task, the answer or an address.
    pub text: String,
    pub outcome: Option<Outcome>,
    /// One of [`HistoryFacets::sites`].
    pub site: Option<String>,
    /// One of [`HistoryFacets::models`].
    pub model: Option<String>,
    /// The earliest start, in milliseconds since the Unix epoch.
    pub from: Option<i64>,
    /// The first start that is too late.
    pub until: Option<i64>,
    pub starred: bool,
    /// A conversation or a batch is one entry: that of its newest run that fits.
    #[ts(as = "Option<bool>", optional)]
    pub grouped: bool,
    /// Leaves out each run's `data` and `sources`, which may be many megabytes.
    #[serde(skip)]
    pub without_rows: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HistoryEntry {
    #[serde(flatten)]
    pub result: RunResult,
    pub starred: bool,
    /// How many records it has, also where they are left out.
    pub rows: u32,
    /// Set by a grouped search, for a batch and for a conversation of several turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub group: Option<HistoryGroup>,
}

/// Newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HistoryPage {
    pub runs: Vec<HistoryEntry>,
    /// What to ask with for the older runs, if there are any.
    pub next: Option<i64>,
}

/// The values that the history can be filtered by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct HistoryFacets {
    pub sites: Vec<String>,
    pub models: Vec<String>,
}

/// What the home folder holds. Sizes are in bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct DiskUse {
    pub folder: String,
    pub runs: u64,
    pub starred_runs: u64,
    pub log: u64,
    /// Screenshots, requests and attached files.
    pub evidence: u64,
    pub workspaces: u64,
    pub profiles: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Csv,
    Xlsx,
    Json,
    /// One page that holds the whole run, pictures included.
    Html,
    /// Annotated pictures and the log, as separate files.
    Folder,
}
