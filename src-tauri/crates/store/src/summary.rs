//! A run's result as a fold of its events.

use waymark_protocol::{
    Author, CheckResult, Driver, Ending, EventKind, Failure, Hold, Outcome, PartState, PlanPart, ProblemCode,
    ProofState, RequirementResult, RunEvent, RunResult, Task, Usage,
};

use super::facts::Awaited;

fn failure(code: ProblemCode) -> Option<Failure> {
    use ProblemCode::*;
    match code {
        BrowserMissing | BrowserFailed | BrowserClosed | BrowserConfined | ProfileInUse | MyBrowser
        | StartPageFailed => Some(Failure::Browser),
        NoModel | BadKey | NoCredit | ModelUnreachable | ModelBusy | ModelRejected | UnusableReply | ModelRefused
        | Moderated | ServiceOff | UpstreamRejected | ContextTooSmall => Some(Failure::Model),
        StepLimit => Some(Failure::MaxSteps),
        TimeLimit => Some(Failure::Timeout),
        Loop => Some(Failure::Loop),
        ChecksUnmet => Some(Failure::ChecksUnmet),
        GaveUp | RoutineMismatch | RepairWaits => Some(Failure::GaveUp),
        ImagesRejected | WeakChecks | NeedsPerson | NeedsApproval | ToolUnavailable | Wall | Interrupted | BadInput
        | Storage | NotFound | PasswordHidden | LoginUsed | SignedOut => None,
    }
}

pub(super) fn begun(id: &str, at: i64, task: &Task, driver: &Driver) -> RunResult {
    let author = Author::of_task(task, driver);
    let unjudged = |check| CheckResult::new(check, author, false, Awaited::Judgement);
    RunResult {
        id: id.into(),
        task: task.text.clone(),
        turn: task.turn.clone(),
        batch: task.batch.clone(),
        outcome: Outcome::Running,
        hold: None,
        failure: None,
        problem: None,
        answer: String::new(),
        data: Vec::new(),
        sources: Vec::new(),
        computed: Vec::new(),
        sql: None,
        lists: Vec::new(),
        shelf: None,
        files: Vec::new(),
        plan: Vec::new(),
        blocked: Vec::new(),
        final_url: String::new(),
        steps: 0,
        model_calls: 0,
        examiner_calls: 0,
        requirements: Vec::new(),
        writes: Vec::new(),
        checks: task.checks.iter().cloned().map(unjudged).collect(),
        driver: driver.clone(),
        usage: Usage::default(),
        started_at: at,
        duration_ms: 0,
    }
}

pub(super) fn apply(result: &mut RunResult, event: &RunEvent) {
    result.duration_ms = u64::try_from(event.at - result.started_at).unwrap_or(0);
    match &event.kind {
        EventKind::Started { .. }
        | EventKind::Warned { .. }
        | EventKind::Recalled { .. }
        | EventKind::Listed { .. }
        | EventKind::Sampled { .. }
        | EventKind::Showing
        | EventKind::Pointed { .. }
        | EventKind::Reached { .. }
        | EventKind::Corrected { .. } => {}
        EventKind::Asked { .. } => result.hold = Some(Hold::Asking),
        EventKind::Held { hold } => result.hold = Some(*hold),
        EventKind::Answered { .. } | EventKind::Resumed => result.hold = None,
        EventKind::Observed { observation, .. } => result.final_url.clone_from(&observation.url),
        EventKind::Thought { usage, .. } => {
            result.steps = event.step;
            result.model_calls += 1;
            result.usage += *usage;
        }
        EventKind::Sighted { evidence } => {
            evidence.exchanges.iter().for_each(|exchange| result.usage += exchange.usage)
        }
        EventKind::Acted { report, .. } => {
            result.steps = event.step;
            result.files.retain(|earlier| report.files.iter().all(|file| file.path != earlier.path));
            result.files.extend_from_slice(&report.files);
        }
        EventKind::Planned { parts } => result.plan.clone_from(parts),
        EventKind::Required { requirements } | EventKind::Judged { requirements } => {
            result.requirements.clone_from(requirements);
            result.plan = requirements.iter().filter_map(part).collect();
        }
        EventKind::Wrote { receipt } if receipt.is_withdrawn() => {
            result.writes.retain(|earlier| earlier.name != receipt.name)
        }
        EventKind::Wrote { receipt } => match result.writes.iter_mut().find(|earlier| earlier.name == receipt.name) {
            Some(earlier) => earlier.clone_from(receipt),
            None => result.writes.push(*receipt.clone()),
        },
        EventKind::Examined { examination } => {
            result.examiner_calls += 1;
            result.usage += examination.usage;
        }
        EventKind::Blocked { hosts } => result.blocked.extend_from_slice(hosts),
        EventKind::Checked { results } => result.checks.clone_from(results),
        EventKind::Ended { result: ended } => result.clone_from(ended),
    }
}

fn part(result: &RequirementResult) -> Option<PlanPart> {
    let state = match result.state {
        ProofState::Proved => PartState::Done,
        ProofState::Open | ProofState::Unproved => PartState::Open,
        ProofState::NotChecked => return None,
    };
    Some(PlanPart { title: result.requirement.quote.clone(), state, checks: Vec::new() })
}

pub(super) fn ended(mut result: RunResult, ending: Ending, now: i64) -> RunResult {
    let Ending { outcome, problem, answer, data, sources, computed, sql, lists, mut downloads, shelf } = ending;
    downloads.retain(|download| result.files.iter().all(|file| file.path != download.path));
    result.files.extend(downloads);
    // A crash may be noticed days later; the run lasted until its last event.
    let duration_ms = match outcome {
        Outcome::Interrupted => result.duration_ms,
        _ => u64::try_from(now - result.started_at).unwrap_or(0),
    };
    let failure = problem.as_ref().and_then(|problem| failure(problem.code));
    RunResult {
        outcome,
        hold: None,
        failure,
        problem,
        answer,
        data,
        sources,
        computed,
        sql,
        lists,
        shelf,
        duration_ms,
        ..result
    }
}
