//! A model takes over where a routine no longer fits, and its way becomes a change to offer.

use futures::future::BoxFuture;
use serde_json::{Map, Value};
use similar::{ChangeTag, TextDiff};
use waymark_protocol::{DiffLine, Driver, Inputs, LineChange, Outcome, Problem, ProblemCode, RunEvent, Task};

use super::{Library, Routine, bad_input, learn, write};
use crate::agent::{Pilot, React, Session};
use crate::store::Ending;

pub struct Mending {
    pub routine: Routine,
    pub model: React,
    pub library: Library,
}

impl Pilot for Mending {
    fn driver(&self) -> Driver {
        self.routine.driver()
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move {
            let mismatch = match self.routine.steer(task, session).await {
                Err(problem) if problem.code == ProblemCode::RoutineMismatch => problem,
                ended => return ended,
            };
            let mut task = task.clone();
            task.limits.max_steps = task.limits.max_steps.saturating_add(session.journal.step);
            task.text += &format!(
                "\n\nA recorded routine began this task, and its earlier steps are done. {mismatch} \
                 Go on from the page as it is, and do not submit anything twice."
            );
            session.journal.warn(mismatch).await?;
            session.observe().await?;
            let ending = self.model.steer(&task, session).await?;
            if ending.outcome == Outcome::Verified {
                self.library.set_repair(&self.routine.script.name, Some(session.journal.run().into()))?;
            }
            Ok(ending)
        })
    }
}

/// The routine with the steps of a run that repaired it. All else stays, but an output rule that read nothing.
pub fn mended(old: &str, events: &[RunEvent], inputs: &Inputs) -> Result<String, Problem> {
    let mut file: Map<String, Value> = toml::from_str(old).map_err(|error| bad_input(error.message().into()))?;
    let mut lesson = learn::from_run(events, "", inputs)?;
    let still_reads = file.get("output").is_none_or(|rule| learn::reads_any_row(rule, events));
    for section in ["step", "output"].into_iter().filter(|section| *section == "step" || !still_reads) {
        if let Some(learned) = lesson.file.remove(section) {
            file.insert(section.into(), learned);
        }
    }
    Ok(write::toml(&file))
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
