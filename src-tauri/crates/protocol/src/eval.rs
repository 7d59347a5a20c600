//! Measuring the agent on a suite of tasks whose true outcome is known.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Fact, Outcome, Problem, Progress, RunId, Strategy};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Suite {
    pub name: String,
    pub title: String,
    /// The title of a practice suite, as data.
    #[serde(default)]
    pub caption: Option<Fact>,
    /// None until it has been downloaded.
    pub tasks: Option<u32>,
    /// It is one of the person's own.
    pub own: bool,
    /// The fact in English.
    pub fault: Option<String>,
    /// Why it cannot be read.
    #[serde(default)]
    pub fact: Option<Fact>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct EvalRequest {
    pub suite: String,
    /// Task ids or tags. Empty takes all.
    pub only: Vec<String>,
    /// Draw this many of the tasks, by the seed.
    pub sample: Option<u32>,
    pub seed: u64,
    /// How often each task is tried. 0 counts as 1.
    pub repeats: u32,
    /// Model names at the one endpoint. Empty takes the usual model.
    pub models: Vec<String>,
    /// Empty takes the usual strategy.
    pub strategies: Vec<Strategy>,
    /// How many trials go at once. 0 counts as 1.
    pub parallel: u32,
    /// Take only the first number's share of the drawn tasks, out of as many shares as the second says.
    pub shard: Option<(u32, u32)>,
}

/// One try at one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Trial {
    /// The task's id in its suite.
    pub task: String,
    pub text: String,
    pub tags: Vec<String>,
    pub model: String,
    pub strategy: Strategy,
    /// Counts from 1.
    pub repeat: u32,
    pub run: RunId,
    /// What Waymark said of the run.
    pub outcome: Outcome,
    /// What the site's own record says of it.
    pub success: bool,
    /// Waymark said verified, and the record disagrees.
    pub false_verified: bool,
    /// With no success: a run's `failure`, `blocked`, `wrong_result`, `wrong_answer` or `side_effect`.
    pub failure: Option<String>,
    /// The fact in English.
    pub finding: String,
    /// The judge's reason. Older evaluations have only `finding`.
    #[serde(default)]
    pub fact: Option<Fact>,
    pub final_url: String,
    pub steps: u32,
    pub tokens: u64,
    pub duration_ms: u64,
}

/// The trials of one model under one strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Score {
    pub model: String,
    pub strategy: Strategy,
    pub trials: u32,
    pub successes: u32,
    /// The 95% interval of the success rate, from 0 to 1.
    pub low: f64,
    pub high: f64,
    pub false_verified: u32,
    pub unverified: u32,
    /// Those of the unverified that the record shows to be right.
    #[serde(default)]
    pub right_unverified: u32,
    pub mean_steps: f64,
    pub mean_tokens: f64,
    pub mean_duration_ms: f64,
    pub failures: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Evaluation {
    pub id: String,
    pub request: EvalRequest,
    /// Milliseconds since the Unix epoch.
    pub started_at: i64,
    pub progress: Progress,
    /// How many trials it will have when finished.
    pub planned: u32,
    pub scores: Vec<Score>,
    /// A list of evaluations leaves these out.
    pub trials: Vec<Trial>,
    /// Why it stopped by itself.
    pub problem: Option<Problem>,
}
