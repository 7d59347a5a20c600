//! Deciding on a request to finish. This is the only place where a run becomes verified.

use waymark_protocol::{CheckResult, Outcome, Problem, ProblemCode, Report, Verdict};

use super::Called;
use crate::checks::describe_check;
use crate::store::Ending;
use crate::text::excerpt;
use crate::tools::Finish;

const REFUSALS_ALLOWED: u32 = 3;

/// Counts refusals in a row between which neither the page nor the set of met checks changed.
#[derive(Default)]
pub struct Refusals {
    met: Vec<bool>,
    count: u32,
}

impl Refusals {
    pub fn forget(&mut self) {
        self.count = 0;
    }

    fn add(&mut self, results: &[CheckResult]) -> u32 {
        let met: Vec<_> = results.iter().map(|result| result.met).collect();
        self.count = if met == self.met { self.count + 1 } else { 1 };
        self.met = met;
        self.count
    }
}

pub fn decide(request: Finish, results: &[CheckResult], refusals: &mut Refusals) -> Called {
    let Finish { answer, data, gave_up } = request;
    let (summary, ending) = if gave_up {
        let message = format!("The model gave up: {}", excerpt(&answer, 300));
        ("gave up", Problem::new(ProblemCode::GaveUp, message).into())
    } else if results.is_empty() {
        ("finished, with no check to judge", Ending::new(Outcome::Unverified))
    } else if results.iter().all(|result| result.met) {
        ("finished, with every check met", Ending::new(Outcome::Verified))
    } else {
        return refuse(results, refusals);
    };
    Called {
        ending: Some(Ending { answer, data, ..ending }),
        ..Called::reporting(Report::new(Verdict::Answered, summary))
    }
}

fn refuse(results: &[CheckResult], refusals: &mut Refusals) -> Called {
    let describe = |result: &CheckResult| format!("{} (found: {})", describe_check(&result.check), result.found);
    let unmet: Vec<_> = results.iter().filter(|result| !result.met).map(describe).collect();
    let summary = format!("these checks are not met: {}", unmet.join("; "));
    let ending = (refusals.add(results) >= REFUSALS_ALLOWED).then(|| {
        let message =
            format!("The model asked to finish {REFUSALS_ALLOWED} times with nothing changed, but {summary}.");
        Problem::new(ProblemCode::ChecksUnmet, message).into()
    });
    Called { ending, ..Called::reporting(Report::refused(summary)) }
}
