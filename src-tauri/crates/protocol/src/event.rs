//! The log of a run: numbered, appended, and edited only to take a password out.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Approval, BlockedHost, CheckResult, Driver, Examination, Fact, Hold, ListSample, ListSummary, Observation,
    PlanPart, Problem, QuerySample, Recall, Receipt, Report, RequirementResult, RunResult, Task, Usage, VisionEvidence,
};

/// Names a stored screenshot or request by the SHA-256 of its bytes, in hex.
pub type BlobHash = String;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RunEvent {
    /// Counts from 1 within a run.
    pub seq: u32,
    /// Milliseconds since the Unix epoch.
    pub at: i64,
    /// One model call, or one step of a routine. Opening the start address is step 0.
    pub step: u32,
    #[serde(flatten)]
    pub kind: EventKind,
}

/// Within a step the order is `thought`, then for each call `acted` and the `observed` that
/// follows it. So the picture before an action is the latest `observed` ahead of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "a task is only a little larger than the other kinds")]
pub enum EventKind {
    Started {
        task: Task,
        driver: Driver,
    },
    Observed {
        observation: Box<Observation>,
        screenshot: Option<BlobHash>,
    },
    /// The model's reply. A routine has none.
    Thought {
        /// Older histories name it only as the run's driver.
        #[serde(default)]
        model: String,
        text: String,
        reasoning: String,
        calls: Vec<ToolCall>,
        usage: Usage,
        /// The body of the request that it answers, as it was sent.
        #[serde(default)]
        request: Option<BlobHash>,
        duration_ms: u64,
    },
    Acted {
        call: ToolCall,
        report: Box<Report>,
        duration_ms: u64,
    },
    Checked {
        results: Vec<CheckResult>,
    },
    /// The whole plan, whenever it or a part's state changes.
    Planned {
        parts: Vec<PlanPart>,
    },
    /// How far `collect` has come. It is logged before the `acted` of its call.
    Listed {
        list: ListSummary,
    },
    /// The lists that a verified model's records may have come from. It is logged before the `acted` of `finish`.
    Sampled {
        lists: Vec<ListSample>,
        #[serde(default)]
        queries: Vec<QuerySample>,
    },
    /// What the task asks for, at the start and after the person has added to it.
    Required {
        requirements: Vec<RequirementResult>,
    },
    /// A whole receipt, when its write leaves and whenever it changes.
    Wrote {
        receipt: Box<Receipt>,
    },
    Examined {
        examination: Box<Examination>,
    },
    /// How the requirements stood at a request to finish.
    Judged {
        requirements: Vec<RequirementResult>,
    },
    /// Hosts that were turned away for the first time.
    Blocked {
        hosts: Vec<BlockedHost>,
    },
    /// A step by sight. It comes just before the `acted` of its `vision_act`.
    Sighted {
        evidence: Box<VisionEvidence>,
    },
    /// Site notes were looked up, at the start or because the site changed.
    Recalled {
        recall: Recall,
    },
    /// The run and its clock wait for the person. It comes before the `acted` of the call that asked, if one did.
    Asked {
        reason: AskReason,
        question: String,
        /// The question as data. Older histories have none.
        #[serde(default)]
        fact: Option<Fact>,
        /// With the reason `approval`. The answer is then `yes` or `no`.
        #[serde(default)]
        approval: Option<Box<Approval>>,
    },
    Answered {
        answer: String,
        /// Set where the question was an approval.
        #[serde(default)]
        approved: Option<bool>,
    },
    /// The run and its clock stand still until `resumed`. A question is logged as `asked` instead.
    Held {
        hold: Hold,
    },
    Resumed,
    /// A routine that is tried step by step comes to this one. One past its last stands for reading and proving.
    Reached {
        number: usize,
    },
    /// From here on the person acts, and is recorded.
    Showing,
    /// The person pointed at a value that stands in no list.
    Pointed {
        name: String,
        text: String,
        /// The page has the name after the value, as a tile does.
        name_follows: bool,
    },
    /// The person told the model something in the middle of the run.
    Corrected {
        text: String,
    },
    /// Something went wrong and the run went on: a retry, a reminder.
    Warned {
        problem: Problem,
        /// Set where the run now waits for a model.
        #[serde(default)]
        wait: Option<Wait>,
    },
    Ended {
        result: Box<RunResult>,
    },
}

/// A pause before a model is asked again. Both spans count from the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Wait {
    pub pause_ms: u64,
    /// After this the run gives up.
    pub left_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AskReason {
    /// The model's own question.
    Question,
    /// A captcha, bot wall or login, for the person to get past in the browser.
    Wall,
    /// The agent goes round in circles.
    Loop,
    /// An action waits for a yes or a no.
    Approval,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// An object, or the raw text where the model's JSON could not be read.
    pub arguments: serde_json::Value,
}

/// What a subscriber to a run receives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "updates are passed on one at a time")]
pub enum RunUpdate {
    Event {
        event: RunEvent,
    },
    /// The model's words as they stream. They are not stored; the finished `thought` is.
    Delta {
        step: u32,
        text: String,
    },
}
