//! Decides on a request to finish. This is the only place where a run becomes verified, and it is pure.

mod facts;
mod queried;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Action, Author, Called, Check, CheckResult, Ending, Fact, Observation, Outcome, Problem, ProblemCode, Report,
    Survey, Task, Verdict,
};
use waymark_text::excerpt;

pub use self::facts::Ruling;
use self::facts::Weakness;
use crate::checks;
use crate::checks::{Demands, Evidence, Facts, FileTexts, Ledger, Suspicions, describe_check};
use crate::lists::extent;
use crate::plan::Plan;

const REFUSALS_ALLOWED: u32 = 3;

pub struct Judge {
    pub evidence: Evidence,
    /// The page before the first action, once there has been one.
    pub start: Option<Survey>,
    /// The files that checks name, as they stand and as they stood before the first action.
    pub files: FileTexts,
    pub files_at_start: FileTexts,
    pub task: String,
    pub plan: Plan,
    ledger: Ledger,
    demands: Demands,
    suspicions: Suspicions,
    /// Refusals in a row between which neither the page nor the set of met checks changed.
    refusals: (u32, Vec<bool>),
    told_of_weakness: bool,
}

/// How near the run is to an ending that would be verified.
#[derive(Debug, PartialEq)]
pub enum Standing {
    Unmet,
    /// The checks on the page hold, but leave this unproved.
    Short(Fact),
    /// They hold, as they did before the first action.
    Idle,
    Met,
}

impl Standing {
    pub fn holds(&self) -> bool {
        *self != Self::Unmet
    }
}

impl Judge {
    pub fn new(task: &Task, author: Author, today: Date) -> Self {
        Self {
            evidence: Evidence::default(),
            start: None,
            files: FileTexts::new(),
            files_at_start: FileTexts::new(),
            task: task.text.clone(),
            plan: Plan::default(),
            ledger: Ledger::new(author, &task.checks),
            demands: Demands::new(&task.text, today),
            suspicions: Suspicions::default(),
            refusals: (0, Vec::new()),
            told_of_weakness: false,
        }
    }

    /// The run's own, and those of the plan's parts.
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.ledger.entries().iter().map(|(_, check)| check).chain(self.plan.checks())
    }

    /// The files that checks name.
    pub fn file_paths(&self) -> Vec<String> {
        let path = |check: &Check| if let Check::File { path, .. } = check { Some(path.clone()) } else { None };
        self.checks().filter_map(path).collect()
    }

    pub fn has_checks(&self) -> bool {
        !self.ledger.entries().is_empty() || self.plan.checks().next().is_some()
    }

    /// Whether a survey is wanted before the first action, to tell later which checks were false then.
    pub fn wants_start(&self) -> bool {
        self.start.is_none() && !self.ledger.is_given()
    }

    pub fn state(&mut self, stated: Vec<(Author, Check)>, has_acted: bool, reason: Option<&str>) -> Report {
        match self.ledger.state(stated, has_acted, reason.is_some_and(|reason| !reason.trim().is_empty())) {
            Ok(summary) => Report::new(Verdict::Answered, summary),
            Err(reason) => Report::refused(reason),
        }
    }

    pub fn note(&mut self, action: &Action, report: &Report, before: &Observation, after: &Observation) {
        self.demands.note(action, report, before, after);
        self.suspicions.note(Some(action), report, before, after);
        self.note_progress(report);
    }

    pub fn note_by_sight(&mut self, entered: &str, report: &Report, before: &Observation, after: &Observation) {
        self.demands.note_entered(entered);
        self.demands.last_was_an_entry = false;
        self.suspicions.note(None, report, before, after);
        self.note_progress(report);
    }

    /// Of a call that wrote in the workspace.
    pub fn note_writing(&mut self, report: &Report) {
        if report.verdict != Verdict::Refused {
            self.suspicions.move_on();
        }
        self.note_progress(report);
    }

    fn note_progress(&mut self, report: &Report) {
        if report.verdict == Verdict::Changed {
            self.refusals.0 = 0;
        }
    }

    /// Ticks the parts of the plan whose checks hold on this page.
    pub fn tick(&mut self, page: &Survey) {
        let mut plan = std::mem::take(&mut self.plan);
        plan.tick(page, |checks| self.judge(checks, page, &Finish::default()));
        self.plan = plan;
    }

    /// The run's own checks, then those of the ticked parts. A page has been left behind, but a file must still hold.
    pub fn results(&self, page: &Survey, request: &Finish) -> Vec<CheckResult> {
        let mut results = self.judge(self.ledger.entries(), page, request);
        for ticked in self.plan.proofs().flat_map(|(results, _)| results) {
            match ticked.check {
                Check::File { .. } => {
                    results.extend(self.judge(&[(ticked.author, ticked.check.clone())], page, request))
                }
                _ => results.push(ticked.clone()),
            }
        }
        results
    }

    fn judge(&self, checks: &[(Author, Check)], page: &Survey, request: &Finish) -> Vec<CheckResult> {
        let of_query: Vec<_> = checks.iter().map(|(author, check)| queried::judge(*author, check, request)).collect();
        let rest: Vec<_> =
            checks.iter().zip(&of_query).filter(|(_, it)| it.is_none()).map(|(it, _)| it.clone()).collect();
        let mut rest = checks::judge(&rest, &self.facts(page, request)).into_iter();
        let mut results: Vec<_> = of_query.into_iter().filter_map(|result| result.or_else(|| rest.next())).collect();
        results.iter_mut().for_each(|result| self.suspicions.doubt(result));
        results
    }

    pub fn standing(&self, results: &[CheckResult], page: &Survey) -> Standing {
        if !page_checks_hold(results) || self.plan.open_count() > 0 {
            return Standing::Unmet;
        }
        match self.shortfall(results, page) {
            Some(shortfall) => Standing::Short(shortfall),
            None if self.held_from_the_start(results) => Standing::Idle,
            None => Standing::Met,
        }
    }

    /// `results` are those for this page and request.
    pub fn decide(&mut self, mut request: Finish, page: &Survey, results: &[CheckResult]) -> Called {
        let grounds = match request.origin.sources.take() {
            Some(sources) => sources.into_iter().map(Ok).collect(),
            None => checks::ground(&self.facts(page, &request)),
        };
        let ungrounded = grounds.iter().find_map(|ground| ground.clone().err());
        let ungrounded = ungrounded.map(|finding| Ruling::Ungrounded { finding: finding.into() });
        let sources: Vec<_> = grounds.into_iter().map(|ground| ground.ok().flatten()).collect();
        // A count or a sum comes from no one row.
        let is_drawn = request.sql.is_some()
            && !request.origin.lists.is_empty()
            && request.data.first().is_none_or(|record| record.keys().any(|key| !request.computed.contains(key)));
        let shows_data = is_drawn || sources.iter().any(Option::is_some);
        let part = request.origin.lists.iter().find(|list| !list.complete);
        let part = part.map(|list| Problem::new(ProblemCode::WeakChecks, Ruling::EndedPart { extent: extent(list) }));
        let (summary, ending) = if request.gave_up {
            let why = Ruling::EndedGivingUp { answer: excerpt(&request.answer, 300) };
            (Ruling::GaveUp, Problem::new(ProblemCode::GaveUp, why).into())
        } else if let Some(fault) = self.plan.unfinished() {
            return self.refuse(results, fault);
        } else if let Some(fault) = unmet(results).or(ungrounded).filter(|_| !results.is_empty()) {
            return self.refuse(results, fault.into());
        } else if let Some(problem) = part {
            (Ruling::FromPart, problem.into())
        } else if results.is_empty() {
            (Ruling::Unchecked, Ending::new(Outcome::Unverified))
        } else if let Some(weakness) = self.weakness(results, page, shows_data) {
            if !std::mem::replace(&mut self.told_of_weakness, true) {
                let advice = Ruling::MendChecks.into();
                return Called::reporting(Report::refused(Ruling::TooWeak { weakness, advice }));
            }
            (Ruling::Weak, Problem::new(ProblemCode::WeakChecks, Ruling::EndedWeak { weakness }).into())
        } else {
            (Ruling::Verified, Ending::new(Outcome::Verified))
        };
        let Finish { answer, data, mut computed, sql, origin, .. } = request;
        computed.retain(|field| data.iter().any(|record| record.contains_key(field)));
        let ending = Some(Ending { answer, data, sources, computed, sql, lists: origin.lists, ..ending });
        Called { ending, ..Called::reporting(Report::new(Verdict::Answered, summary)) }
    }

    fn facts<'a>(&'a self, page: &'a Survey, request: &'a Finish) -> Facts<'a> {
        Facts { page, evidence: &self.evidence, data: &request.data, computed: &request.computed, files: &self.files }
    }

    fn refuse(&mut self, results: &[CheckResult], fault: Fact) -> Called {
        let open_parts = std::iter::repeat_n(false, self.plan.open_count());
        let met: Vec<_> = results.iter().map(|result| result.met).chain(open_parts).collect();
        self.refusals = (if met == self.refusals.1 { self.refusals.0 + 1 } else { 1 }, met);
        let ending = (self.refusals.0 >= REFUSALS_ALLOWED).then(|| {
            let why = Ruling::EndedUnmet { times: REFUSALS_ALLOWED, fault: fault.clone() };
            Problem::new(ProblemCode::ChecksUnmet, why).into()
        });
        Called { ending, ..Called::reporting(Report::refused(fault)) }
    }

    /// What the task asks for and the model's own checks leave unproved, whatever data comes with them.
    fn shortfall(&self, results: &[CheckResult], page: &Survey) -> Option<Fact> {
        if self.ledger.is_given() {
            return None;
        }
        let mut uncovered = self.demands.uncovered(&results[..self.ledger.entries().len()], page);
        for (ticked, page_then) in self.plan.proofs() {
            let left = self.demands.uncovered(ticked, page_then);
            uncovered.retain(|demand| left.contains(demand));
        }
        let unsent = checks::button_to_send(&self.task, &page.elements).filter(|_| self.demands.last_was_an_entry);
        joined([
            (!uncovered.is_empty()).then(|| Weakness::Uncovered { demands: uncovered }.into()),
            unsent.map(|button| Weakness::Unsent { button: button.name.clone() }.into()),
        ])
    }

    /// Whether the model's own checks would all have been met had it done nothing.
    fn held_from_the_start(&self, results: &[CheckResult]) -> bool {
        let all: Vec<_> = results.iter().map(|result| (result.author, result.check.clone())).collect();
        let was_false = |start| {
            let at_start =
                checks::judge(&all, &Facts { files: &self.files_at_start, ..self.facts(start, &Finish::default()) });
            at_start.iter().any(|result| is_about_page(result) && !result.met)
        };
        !self.ledger.is_given() && !self.start.as_ref().is_some_and(was_false)
    }

    fn weakness(&self, results: &[CheckResult], page: &Survey, shows_data: bool) -> Option<Fact> {
        let shows_nothing = !shows_data && self.held_from_the_start(results);
        joined([self.shortfall(results, page), shows_nothing.then(|| Weakness::Idle.into())])
    }
}

fn joined(faults: [Option<Fact>; 2]) -> Option<Fact> {
    faults.into_iter().flatten().reduce(|first, second| Weakness::Both { first, second }.into())
}

/// Whether there are checks on the page, and all of them are met.
fn page_checks_hold(results: &[CheckResult]) -> bool {
    let mut on_page = results.iter().filter(|result| is_about_page(result)).peekable();
    on_page.peek().is_some() && on_page.all(|result| result.met)
}

fn is_about_page(result: &CheckResult) -> bool {
    !matches!(result.check, Check::Output { .. })
}

fn unmet(results: &[CheckResult]) -> Option<Ruling> {
    let describe = |it: &CheckResult| Ruling::UnmetCheck { check: describe_check(&it.check), found: it.fact.clone() };
    let checks: Vec<_> = results.iter().filter(|result| !result.met).map(describe).collect();
    (!checks.is_empty()).then_some(Ruling::Unmet { checks })
}
