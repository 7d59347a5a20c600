//! What a person asks for, and how it ended.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Attachment, BlobHash, BlockedHost, Bounds, Check, CheckResult, Hold, ListSummary, MadeFile, MyBrowser, PlanPart,
    Problem, ProofState, Receipt, RequirementResult, Source, Strategy, Turn,
};

pub type RunId = String;

/// One row of a result, in the order its fields were given.
pub type Record = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Task {
    pub text: String,
    /// Opened before the first model call.
    pub url: Option<String>,
    pub checks: Vec<Check>,
    /// A template wrote the checks. They are then added conditions, and not the person's own definition of done.
    pub checks_from_template: bool,
    pub limits: Limits,
    pub strategy: Strategy,
    /// The named browser profile to work in. Without one, the run gets a fresh one.
    pub profile: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub my_browser: Option<MyBrowser>,
    pub files: Vec<Attachment>,
    pub bounds: Bounds,
    /// Set by the engine on a follow-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub turn: Option<Turn>,
    /// The batch that it is a row of.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub batch: Option<String>,
}

impl Task {
    /// Its address is where the turn before it ended.
    pub fn reopens(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.reopens)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Limits {
    pub max_steps: u32,
    pub timeout_seconds: u32,
    /// The model's context size. Without one, the server is asked.
    pub context_tokens: Option<u32>,
    pub retry: RetryPolicy,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_steps: 40, timeout_seconds: 900, context_tokens: None, retry: RetryPolicy::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct RetryPolicy {
    /// How often an address that has never answered is tried, the first time included.
    pub attempts: u32,
    /// How long a model that is busy, or has become unreachable, is waited for.
    pub wait_seconds: u32,
    /// The wait after the first failure. It doubles each time.
    pub first_delay_ms: u32,
    /// How many empty, malformed or talk-only replies in a row end the run.
    pub unusable_replies: u32,
}

impl Default for RetryPolicy {
    fn default() -> Self {
        Self { attempts: 2, wait_seconds: 300, first_delay_ms: 500, unusable_replies: 4 }
    }
}

/// Who chose the steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Driver {
    Model {
        model: String,
        base_url: String,
    },
    Routine {
        name: String,
        inputs: BTreeMap<String, String>,
    },
    /// A demonstration.
    Person {
        /// It adds to this routine, whose steps up to `step` are played first.
        routine: Option<String>,
        step: u32,
        /// It only picks the element of the step after those.
        picks: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Running,
    Verified,
    Unverified,
    Failed,
    Blocked,
    Stopped,
    Interrupted,
}

impl Outcome {
    /// Ended from outside, which says nothing of how the work was going.
    pub fn is_cut_off(self) -> bool {
        matches!(self, Self::Stopped | Self::Interrupted)
    }

    /// The run ended short of a result, and can be continued.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Failed | Self::Blocked | Self::Stopped | Self::Interrupted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    MaxSteps,
    Timeout,
    Loop,
    ChecksUnmet,
    GaveUp,
    Model,
    Browser,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// The part of the input that the provider served from its cache.
    pub cached_tokens: u64,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.cached_tokens = self.cached_tokens.saturating_add(other.cached_tokens);
    }
}

/// A run at a glance: what `--json` prints and the history lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RunResult {
    pub id: RunId,
    pub task: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub turn: Option<Turn>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub batch: Option<String>,
    pub outcome: Outcome,
    /// Why a run that is still `running` stands still.
    #[serde(default)]
    pub hold: Option<Hold>,
    pub failure: Option<Failure>,
    /// Why a run did not finish, and how to mend it.
    pub problem: Option<Problem>,
    pub answer: String,
    pub data: Vec<Record>,
    /// One for each record: where it was seen, or null if it was not.
    #[serde(default)]
    pub sources: Vec<Option<Source>>,
    /// The fields of `data` that the model worked out itself, and that no page vouches for.
    #[serde(default)]
    pub computed: Vec<String>,
    /// The query whose rows are `data`.
    #[serde(default)]
    pub sql: Option<String>,
    /// The lists that `data` was drawn from.
    #[serde(default)]
    pub lists: Vec<ListSummary>,
    /// The blob of the lists that it leaves to later turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub shelf: Option<BlobHash>,
    /// The files that it wrote or downloaded, each as it last stood.
    #[serde(default)]
    pub files: Vec<MadeFile>,
    #[serde(default)]
    pub plan: Vec<PlanPart>,
    #[serde(default)]
    pub blocked: Vec<BlockedHost>,
    pub final_url: String,
    pub steps: u32,
    pub model_calls: u32,
    #[serde(default)]
    pub examiner_calls: u32,
    pub checks: Vec<CheckResult>,
    #[serde(default)]
    pub requirements: Vec<RequirementResult>,
    /// What it changed, or tried to.
    #[serde(default)]
    pub writes: Vec<Receipt>,
    pub driver: Driver,
    pub usage: Usage,
    /// Milliseconds since the Unix epoch.
    pub started_at: i64,
    pub duration_ms: u64,
}

impl RunResult {
    /// The id of its conversation, which is that of the first turn.
    pub fn conversation(&self) -> &str {
        self.turn.as_ref().map_or(&self.id, |turn| &turn.conversation)
    }

    /// How many requirements are proved, and of how many, if it ended unverified with some but not all.
    pub fn partly_proved(&self) -> Option<(usize, usize)> {
        let asked = self.requirements.iter().filter(|it| it.state != ProofState::NotChecked);
        let (proved, all) = (asked.clone().filter(|it| it.state == ProofState::Proved).count(), asked.count());
        (self.outcome == Outcome::Unverified && (1..all).contains(&proved)).then_some((proved, all))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    Zh,
}
