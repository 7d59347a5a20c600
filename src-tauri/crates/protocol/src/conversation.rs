//! Runs that belong together: the turns of a conversation, and the rows of a batch.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Attachment, RunId};

/// Where a run stands in a conversation. The first run has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Turn {
    /// The first run, whose id names the conversation.
    pub conversation: RunId,
    /// The run before this one.
    pub follows: RunId,
    /// It has that run's task, and goes on where that stopped.
    pub goes_on: bool,
    /// Its address is where that run ended, and so is not the person's word.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub reopens: bool,
}

/// What a person adds to a conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct FollowUp {
    /// Without any, the last turn goes on where it stopped.
    pub text: String,
    pub files: Vec<Attachment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    Conversation,
    Batch,
}

/// The runs that one entry of the history stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HistoryGroup {
    pub kind: GroupKind,
    /// The conversation's or the batch's.
    pub id: String,
    /// A conversation's first task, or a batch's routine.
    pub title: String,
    /// The oldest first.
    pub runs: Vec<RunId>,
    /// How many of them are verified, and how many still run.
    pub verified: u32,
    pub running: u32,
}
