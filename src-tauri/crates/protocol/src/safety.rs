//! The limits that code holds a run to, whatever a page tells its model.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Entry, Target, ToolCall};

/// What stands for a password, or any other value that is hidden.
pub const MASK: &str = "••••••";

/// What one task may reach and do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Bounds {
    /// The only hosts that may be reached, such as `example.com` or `*.example.com`. Empty allows any.
    pub allow: Vec<String>,
    /// Hosts that may not be reached, beside those in the settings.
    pub deny: Vec<String>,
    pub secrets: Vec<SecretGrant>,
    /// Without one, the settings decide.
    pub approve: Option<Approve>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SafetySettings {
    /// Hosts that no run may reach.
    pub deny: Vec<String>,
    pub approve: Approve,
}

/// Lets the model type `{{secret:NAME}}` on one host. The value is never here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SecretGrant {
    pub name: String,
    pub host: String,
}

/// Which actions wait for the person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Approve {
    /// All that can change anything.
    Always,
    /// Those that cannot be taken back, and changes that the task did not ask for.
    #[default]
    Risky,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    Pay,
    Order,
    Delete,
    /// By the examiner's word, it cannot be taken back.
    Commit,
    /// It changes something, and the task asks for no change.
    Unasked,
    /// It sends something, and nobody could say what for.
    Unclear,
    /// It takes what was read on one site to another.
    Carry,
    /// Python would run outside any sandbox.
    UnsandboxedCode,
    /// The person asked to approve every action.
    AnyAction,
}

/// A call that waits for the person's yes or no.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Approval {
    pub concern: Concern,
    pub call: ToolCall,
    /// What it would act on, placed in the newest observation before the question.
    pub target: Option<Target>,
    /// The row, dialog or heading that names what it is done to.
    #[serde(default)]
    pub record: String,
    /// What it would send, under the page's labels.
    #[serde(default)]
    pub values: Vec<Entry>,
    /// The person may allow the rest of its kind in this run.
    #[serde(default)]
    pub has_kind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BlockReason {
    NotAllowed,
    Denied,
    /// A private address that the task did not name.
    Private,
}

/// A host that was sent nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BlockedHost {
    /// As it would be written in an allow list.
    pub host: String,
    pub reason: BlockReason,
}
