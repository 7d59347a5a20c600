//! From what is proved and what is not, to how the run goes on or ends.

use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Assessment, Called, CheckResult, Ending, Fact, Opinion, Outcome, Problem, ProblemCode, ProofState, Report,
    RequirementKind, RequirementResult, Verdict,
};

use super::case::Gap;
use super::facts::{Remedy, Ruling, Shortfall};
use super::trial::{Findings, Trial};
use super::{Case, Decision, Hearing, Judge, change};
use crate::checks::describe_check;
use crate::lists::extent;
use crate::requirements;

const REFUSALS_ALLOWED: u32 = 3;
const SEND_BACKS_ALLOWED: u32 = 2;
const MOST_NAMED: usize = 6;

/// The summary and the ending, or else what became of a request that was turned down.
type Ruled = Result<(Ruling, Ending), Box<Called>>;

impl Judge {
    /// `hearing` says why, if there is none.
    pub fn decide(&mut self, claim: Finish, case: &Case, hearing: Result<Hearing, Fact>) -> Decision {
        let mut findings = Trial::hold(self, &claim, case, hearing.as_ref().ok());
        let unheard = hearing.err().filter(|_| self.is_examined() || self.asks_something());
        let ruled = match unmet(case.checks) {
            _ if claim.gave_up => Ok((Ruling::GaveUp, self.impossible(&claim, case).into())),
            Some(fault) => Err(self.refuse(case.checks, fault.into())),
            None => self.rule(&claim, case, &findings, unheard),
        };
        let (summary, ending) = match ruled {
            Ok(ruled) => ruled,
            Err(called) => {
                if let Some(problem) = called.ending.as_ref().and_then(|ending| ending.problem.clone()) {
                    leave_unproved(&mut findings.requirements, &Fact::from(problem));
                }
                return Decision { called: *called, requirements: findings.requirements, side_effects: Vec::new() };
            }
        };
        let Findings { mut requirements, side_effects, sources, .. } = findings;
        if let Some(problem) = ending.problem.clone() {
            leave_unproved(&mut requirements, &if claim.gave_up { Shortfall::Unshown.into() } else { problem.into() });
        }
        let Finish { answer, data, mut computed, sql, origin, .. } = claim;
        computed.retain(|field| data.iter().any(|record| record.contains_key(field)));
        let ending = Some(Ending { answer, data, sources, computed, sql, lists: origin.lists, ..ending });
        let called = Called { ending, ..Called::reporting(Report::new(Verdict::Answered, summary)) };
        Decision { called, requirements, side_effects }
    }

    /// No examiner is needed to send a result back if only changes were asked for, none stands, and a write can be
    /// mended. The last word is never given without one.
    pub fn foregone_opinion(&self, case: &Case) -> Option<Opinion> {
        let exhibits = self.exhibits(case);
        let writes = || exhibits.iter().filter_map(|it| it.write()).filter(|it| it.superseded_by.is_none());
        let asked = || (1..).zip(&self.requirements).filter(|(_, it)| it.kind != RequirementKind::Context);
        let is_foregone = self.times_sent_back < SEND_BACKS_ALLOWED
            && asked().all(|(_, it)| it.kind == RequirementKind::Change)
            && exhibits.iter().all(|it| !it.stands() && it.file_role().is_none())
            && writes().find_map(|it| change::flaw(it, true)).is_some_and(|gap| gap.remedy.is_some());
        let evidence = || writes().map(|it| it.name.clone()).collect();
        let unmet = |(requirement, _)| Assessment { requirement, evidence: evidence(), ..Assessment::default() };
        is_foregone.then(|| Opinion { items: asked().map(unmet).collect(), harmless: Vec::new() })
    }

    fn rule(&mut self, claim: &Finish, case: &Case, findings: &Findings, unheard: Option<Fact>) -> Ruled {
        let unproved = |why: Ruling| Ok((Ruling::Unproved, Problem::new(ProblemCode::WeakChecks, why).into()));
        let by_checks_alone = !self.is_examined() && self.requirements.is_empty();
        if let Some(fault) = findings.ungrounded.clone().filter(|_| by_checks_alone && self.has_checks()) {
            return Err(self.refuse(case.checks, Ruling::Uncopied { fault }.into()));
        } else if !self.requirements.is_empty() && !self.asks_something() {
            return unproved(Ruling::EndedUnproved { gaps: vec![Shortfall::NothingAsked.into()] });
        } else if let Some(cause) = unheard {
            return unproved(Ruling::EndedUnexamined { cause });
        }
        let gaps: Vec<_> = findings.gaps.iter().take(MOST_NAMED).map(|gap| gap.why.clone()).collect();
        let remedies = remedies(&findings.gaps);
        if !remedies.is_empty() && !self.is_replay && self.times_sent_back < SEND_BACKS_ALLOWED {
            self.times_sent_back += 1;
            return Err(Box::new(Called::refused(Ruling::SentBack { gaps, remedies })));
        }
        let part = claim.origin.lists.iter().find(|list| !list.complete).filter(|_| by_checks_alone);
        match part {
            _ if findings.is_refused => {
                Ok((Ruling::Unproved, Problem::new(ProblemCode::ChecksUnmet, Ruling::EndedRefused { gaps }).into()))
            }
            Some(list) => unproved(Ruling::EndedPart { extent: extent(list) }),
            None if !gaps.is_empty() => unproved(Ruling::EndedUnproved { gaps }),
            None if self.asks_something() => Ok((Ruling::Proved, Ending::new(Outcome::Verified))),
            None if by_checks_alone && self.ledger.is_given() => Ok((Ruling::Verified, Ending::new(Outcome::Verified))),
            None => Ok((Ruling::Unchecked, Ending::new(Outcome::Unverified))),
        }
    }

    fn refuse(&mut self, results: &[CheckResult], fault: Fact) -> Box<Called> {
        let met: Vec<_> = results.iter().map(|result| result.met).collect();
        self.refusals = (if met == self.refusals.1 { self.refusals.0 + 1 } else { 1 }, met);
        let ending = (self.refusals.0 >= REFUSALS_ALLOWED).then(|| {
            let why = Ruling::EndedUnmet { times: REFUSALS_ALLOWED, fault: fault.clone() };
            Problem::new(ProblemCode::ChecksUnmet, why).into()
        });
        Box::new(Called { ending, ..Called::refused(fault) })
    }
}

fn remedies(gaps: &[Gap]) -> Vec<Remedy> {
    let mut all = Vec::new();
    for remedy in gaps.iter().filter_map(|gap| gap.remedy.clone()) {
        if !all.contains(&remedy) {
            all.push(remedy);
        }
    }
    all
}

/// A run that ends leaves nothing open.
fn leave_unproved(results: &mut [RequirementResult], why: &Fact) {
    for result in results.iter_mut().filter(|result| result.state == ProofState::Open) {
        requirements::settle(result, ProofState::Unproved, why.clone());
    }
}

fn unmet(results: &[CheckResult]) -> Option<Ruling> {
    let describe = |it: &CheckResult| Ruling::UnmetCheck { check: describe_check(&it.check), found: it.fact.clone() };
    let checks: Vec<_> = results.iter().filter(|result| !result.met).map(describe).collect();
    (!checks.is_empty()).then_some(Ruling::Unmet { checks })
}
