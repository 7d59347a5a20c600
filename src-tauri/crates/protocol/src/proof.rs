//! What a task asks for, and how far evidence proves it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BlobHash, EvidenceName, Fact, Source, ToolCall, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RequirementKind {
    Change,
    Fact,
    List,
    State,
    Context,
}

/// One thing that a task asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Requirement {
    /// The person's own words.
    pub quote: String,
    pub kind: RequirementKind,
    /// The days, as YYYY-MM-DD, that the result must be for.
    #[serde(default)]
    pub dates: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProofState {
    /// It has not been judged yet.
    Open,
    Proved,
    Unproved,
    /// It asks for nothing.
    NotChecked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RequirementResult {
    #[serde(flatten)]
    pub requirement: Requirement,
    pub state: ProofState,
    pub met: bool,
    /// The fact in English.
    pub why: String,
    /// The examiner's reason, or code's if that overruled it.
    pub fact: Option<Fact>,
    /// Only what code found to bear on it.
    pub evidence: Vec<Citation>,
    /// The query that proves it.
    pub sql: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceKind {
    Write,
    List,
    Page,
    File,
    Tool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Citation {
    pub name: EvidenceName,
    pub kind: EvidenceKind,
    /// A list's or page's title, a write's control, a file's path or a tool's name.
    pub title: String,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Inquiry {
    Requirements,
    Verdict,
    Intent,
    /// The intent of taking text from one place to another.
    Carry,
}

/// One request to the examiner, and its reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Examination {
    pub inquiry: Inquiry,
    pub model: String,
    pub request: Option<BlobHash>,
    pub call: Option<ToolCall>,
    /// Why the reply was of no use.
    pub fault: Option<Fact>,
    pub usage: Usage,
    pub duration_ms: u64,
}

/// The examiner's reply to `requirements`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Split {
    pub items: Vec<Requirement>,
}

/// The examiner's reply to `verdict`. Code believes none of it unchecked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Opinion {
    pub items: Vec<Assessment>,
    #[serde(default)]
    pub harmless: Vec<Harmless>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assessment {
    /// Counted from 1.
    pub requirement: u32,
    pub met: bool,
    #[serde(default)]
    pub why: String,
    #[serde(default)]
    pub evidence: Vec<EvidenceName>,
    #[serde(default)]
    pub sql: Option<String>,
    /// The change was not needed, as the cited page shows.
    #[serde(default)]
    pub already: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Harmless {
    pub evidence: EvidenceName,
    #[serde(default)]
    pub why: String,
}
