//! Faults as people are told of them.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Fact;

/// What kind of remedy a problem has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCode {
    BrowserMissing,
    BrowserFailed,
    BrowserClosed,
    /// A browser is a snap, which cannot open the profiles.
    BrowserConfined,
    /// Another run has the browser profile.
    ProfileInUse,
    /// The person's own Chrome cannot be reached, or cannot be used as asked.
    MyBrowser,
    StartPageFailed,
    NoModel,
    BadKey,
    NoCredit,
    ModelUnreachable,
    ModelBusy,
    ModelRejected,
    /// The model itself declined the request.
    ModelRefused,
    /// The provider's content filter stopped the request or the reply.
    Moderated,
    /// The key is good, but the account has not switched the model service on.
    ServiceOff,
    /// A gateway took the request, and the provider behind it did not.
    UpstreamRejected,
    UnusableReply,
    StepLimit,
    TimeLimit,
    ChecksUnmet,
    /// The model's own checks prove too little, so the run ends unverified.
    WeakChecks,
    /// The task and one page do not fit the model's context.
    ContextTooSmall,
    /// The main model takes no images, so the run goes on with text.
    ImagesRejected,
    /// A password that the person gave has become a secret, and the run's earlier events were edited.
    PasswordHidden,
    /// The run is signed in with a login that the person kept.
    LoginUsed,
    Loop,
    /// The model asked a question, and nobody was there.
    NeedsPerson,
    /// A captcha, a bot wall or a login.
    Wall,
    /// A routine met a sign-in page, as its login has expired or was never kept.
    SignedOut,
    /// An action needed approval, and nobody was there.
    NeedsApproval,
    /// An outside server or a sandbox cannot be used, and the run goes on without it.
    ToolUnavailable,
    GaveUp,
    RoutineMismatch,
    /// A batch has stopped until the person accepts or rejects a repair.
    RepairWaits,
    Interrupted,
    BadInput,
    Storage,
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub code: ProblemCode,
    /// The fact in English.
    pub message: String,
    /// The cause, then how to mend it. Older histories have only the message.
    #[serde(default)]
    pub fact: Option<Fact>,
}

impl Problem {
    pub fn new(code: ProblemCode, fact: impl Into<Fact>) -> Self {
        let fact = fact.into();
        Self { code, message: fact.to_string(), fact: Some(fact) }
    }

    /// With a further sentence.
    pub fn and(self, sentence: impl Into<Fact>) -> Self {
        Self::new(self.code, Fact::sentences([Fact::from(self), sentence.into()]))
    }
}

impl From<Problem> for Fact {
    fn from(problem: Problem) -> Self {
        problem.fact.unwrap_or_else(|| Self::verbatim(problem.message))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
