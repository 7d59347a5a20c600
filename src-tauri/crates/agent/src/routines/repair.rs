//! A model takes over where a routine no longer fits, and its way becomes a change to offer.

use futures::future::BoxFuture;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};
use waymark_files::handwritten;
use waymark_protocol::{
    DiffLine, Driver, Ending, EventKind, Fact, Inputs, LineChange, Outcome, Problem, ProblemCode, RunEvent, Task,
};

use super::format::unreadable;
use super::{Library, Routine, WaitingRepair, learn, rewrite};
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
    let mut file: Value = handwritten::parse(old).map_err(unreadable)?;
    handwritten::spell_dates(&mut file);
    let (fitted, since) = fitted.zip(takeover(events)).unwrap_or_default();
    let kept: Vec<_> = file["step"].as_array().into_iter().flatten().take(fitted).cloned().collect();
    let (steps, output) = learn::sequel(&file, kept, events, since, inputs)?;
    let text = rewrite::with_section(old, "step", &steps);
    let reads_nothing = file.get("output").is_some_and(|rule| !learn::still_reads(rule, events));
    let text = match output.filter(|_| reads_nothing) {
        Some(rule) => text.and_then(|text| rewrite::with_section(&text, "output", &rule)),
        None => text,
    };
    Ok(text.map_err(|error| unreadable(Fact::verbatim(error.message())))?)
}

pub fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    let line = |change: similar::Change<&str>| DiffLine {
        change: match change.tag() {
            ChangeTag::Equal => LineChange::Same,
            ChangeTag::Insert => LineChange::Added,
            ChangeTag::Delete => LineChange::Removed,
        },
        text: change.value().trim_end().into(),
    };
    TextDiff::from_lines(old, new).iter_all_changes().map(line).collect()
}
