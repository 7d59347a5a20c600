//! Whether Waymark has what it needs on this computer.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Browser,
    Model,
    Vision,
    Embeddings,
    Sandbox,
    Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Working,
    /// It is not set up, and Waymark works without it.
    Absent,
    Faulty,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Diagnosis {
    pub part: Part,
    pub health: Health,
    /// What was found, in no language: a version, a name, an address or a folder.
    pub found: String,
    pub problem: Option<Problem>,
}

/// Where saved keys go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum KeyStore {
    /// The system's credential store.
    System,
    /// A file that only its owner can read.
    File { path: String },
}
