//! How a run ends.

use crate::{BlobHash, Fact, ListSummary, MadeFile, Outcome, Problem, ProblemCode, Record, Report, Source};

/// How a run ended. The rest of its result follows from the log.
#[derive(Debug)]
pub struct Ending {
    pub outcome: Outcome,
    pub problem: Option<Problem>,
    pub answer: String,
    pub data: Vec<Record>,
    pub sources: Vec<Option<Source>>,
    pub computed: Vec<String>,
    pub sql: Option<String>,
    pub lists: Vec<ListSummary>,
    /// The log lacks those that came after the last call.
    pub downloads: Vec<MadeFile>,
    /// The lists that it leaves to later turns.
    pub shelf: Option<BlobHash>,
}

impl Ending {
    pub fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            problem: None,
            answer: String::new(),
            data: Vec::new(),
            sources: Vec::new(),
            computed: Vec::new(),
            sql: None,
            lists: Vec::new(),
            downloads: Vec::new(),
            shelf: None,
        }
    }
}

impl From<Problem> for Ending {
    fn from(problem: Problem) -> Self {
        let outcome = match problem.code {
            ProblemCode::Interrupted => Outcome::Interrupted,
            ProblemCode::NeedsPerson | ProblemCode::NeedsApproval | ProblemCode::Wall | ProblemCode::SignedOut => {
                Outcome::Blocked
            }
            ProblemCode::WeakChecks => Outcome::Unverified,
            _ => Outcome::Failed,
        };
        Self { problem: Some(problem), ..Self::new(outcome) }
    }
}

/// What came of one call.
pub struct Called {
    pub report: Report,
    /// False if the call named no tool or had wrong arguments.
    pub understood: bool,
    /// The person has just said no to it.
    pub declined: bool,
    /// It was a request to finish.
    pub finishing: bool,
    /// Set if the call ends the run.
    pub ending: Option<Ending>,
}

impl Called {
    pub fn refused(reason: impl Into<Fact>) -> Self {
        Self::reporting(Report::refused(reason))
    }

    pub fn reporting(report: Report) -> Self {
        Self { report, understood: true, declined: false, finishing: false, ending: None }
    }
}
