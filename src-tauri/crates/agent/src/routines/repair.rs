//! A model takes over where a routine no longer fits, and its way becomes a change to offer.

use futures::future::BoxFuture;
use similar::{Algorithm, ChangeTag, TextDiff, capture_diff_slices};
use waymark_protocol::{
    DiffLine, Driver, Ending, EventKind, Inputs, LineChange, Outcome, Problem, ProblemCode, RunEvent, StepChange, Task,
};

use super::facts::RoutineFault;
use super::{Library, Routine, WaitingRepair, format, learn, outline, rewrite};
use crate::run::{Pilot, React, Session};

pub struct Mending {
    pub routine: Routine,
    /// Asked only once a step does not fit.
    pub model: Box<dyn FnMut() -> Option<React> + Send + Sync>,
    pub library: Library,
}

impl Pilot for Mending {
    fn driver(&self) -> Driver {
        self.routine.driver()
    }

    fn signs_in(&self) -> bool {
        self.routine.signs_in()
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move {
            let (mismatch, fitted) = match self.routine.play(task, session).await {
                (Err(problem), fitted) if problem.code == ProblemCode::RoutineMismatch => (problem, Some(fitted)),
                (ended, _) => return ended,
            };
            let Some(mut model) = (self.model)() else { return Err(mismatch) };
            let mut task = task.clone();
            task.limits.max_steps = task.limits.max_steps.saturating_add(session.journal.step);
            task.text += &format!(
                "\n\nA recorded routine began this task, and its earlier steps are done. {mismatch} \
                 Go on from the page as it is, and do not submit anything twice."
            );
            session.forget_foretold();
            session.journal.warn(mismatch).await?;
            session.observe().await?;
            let ending = model.steer(&task, session).await?;
            if ending.outcome == Outcome::Verified {
                let repair = WaitingRepair { run: session.journal.run().into(), fitted };
                self.library.set_repair(&self.routine.script.name, Some(repair))?;
            }
            Ok(ending)
        })
    }
}

/// Where in a run's log the model took over.
pub fn takeover(events: &[RunEvent]) -> Option<usize> {
    let is_mismatch = |problem: &Problem| problem.code == ProblemCode::RoutineMismatch;
    events.iter().position(|event| matches!(&event.kind, EventKind::Warned { problem, .. } if is_mismatch(problem)))
}

/// The routine with the model's steps after those that `fitted`. All else stays, but an output rule that read nothing.
pub fn mended(old: &str, fitted: Option<usize>, events: &[RunEvent], inputs: &Inputs) -> Result<String, Problem> {
    let file = format::tree(old)?;
    let (fitted, since) = fitted.zip(takeover(events)).unwrap_or_default();
    let kept: Vec<_> = file["step"].as_array().into_iter().flatten().take(fitted).cloned().collect();
    let (steps, output) = learn::sequel(&file, kept, events, since, inputs)?;
    let text = rewrite::with_section(old, "step", &steps);
    let reads_nothing = file.get("output").is_some_and(|rule| !learn::still_reads(rule, events));
    let text = match output.filter(|_| reads_nothing) {
        Some(rule) => text.and_then(|text| rewrite::with_section(&text, "output", &rule)),
        None => text,
    };
    Ok(text.map_err(RoutineFault::from)?)
}

pub fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    let line = |change: similar::Change<&str>| DiffLine {
        change: named(change.tag()),
        text: change.value().trim_end().into(),
    };
    TextDiff::from_lines(old, new).iter_all_changes().map(line).collect()
}

/// Both routines' steps in one list, each with what becomes of it.
pub fn changed_steps(old: &str, new: &str) -> Result<Vec<StepChange>, Problem> {
    let read = |source: &str| -> Result<_, RoutineFault> {
        let mut steps = format::tree(source)?["step"].take();
        steps.sort_all_objects();
        let meanings: Vec<_> = steps.as_array().into_iter().flatten().map(ToString::to_string).collect();
        Ok((meanings, outline::steps(&format::read_unfilled(source)?)))
    };
    let ((were, old), (are, new)) = (read(old)?, read(new)?);
    let runs = capture_diff_slices(Algorithm::Myers, &were, &are);
    let changes = runs.iter().flat_map(|run| run.iter_changes(&old, &new));
    Ok(changes.map(|it| StepChange { change: named(it.tag()), step: it.value() }).collect())
}

fn named(tag: ChangeTag) -> LineChange {
    match tag {
        ChangeTag::Equal => LineChange::Same,
        ChangeTag::Insert => LineChange::Added,
        ChangeTag::Delete => LineChange::Removed,
    }
}

#[test]
fn a_repair_is_told_as_the_steps_that_go_and_come() {
    let routine = |steps: &str| format!("version = 2\ntask = 'Pay'\nstart = '/'\nstep = [{steps}]");
    let old = routine("{ tool = 'press', key = 'a' }, { tool = 'press', key = 'b' }");
    let new = routine("{ key = 'a', tool = 'press' }, { tool = 'press', key = 'c' }");
    let steps = changed_steps(&old, &new).unwrap();
    let told: Vec<_> = steps.iter().map(|it| (it.change, it.step.value.as_deref().unwrap())).collect();
    assert_eq!(told, [(LineChange::Same, "a"), (LineChange::Removed, "b"), (LineChange::Added, "c")]);
}
