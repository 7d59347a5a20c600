//! Playing a routine: its steps, then reading the results, then the same `finish` as a model's.

use std::time::Duration;

use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use waymark_protocol::{Driver, Problem, ProblemCode, Record, Survey, Task, ToolCall, Verdict};

use super::format::Step;
use super::target::Miss;
use super::{Routine, inputs};
use crate::agent::{Called, Pilot, Session};
use crate::store::Ending;

/// How long a target or the results may take to appear.
const PATIENCE: Duration = Duration::from_secs(15);
const OPTIONAL_PATIENCE: Duration = Duration::from_secs(5);
const LOOK_INTERVAL: Duration = Duration::from_millis(150);

impl Pilot for Routine {
    fn driver(&self) -> Driver {
        Driver::Routine { name: self.script.name.clone(), inputs: self.inputs.clone() }
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(Player { routine: self, session, max_steps: task.limits.max_steps }.play())
    }
}

struct Player<'a> {
    routine: &'a Routine,
    session: &'a mut Session,
    max_steps: u32,
}

impl Player<'_> {
    async fn play(mut self) -> Result<Ending, Problem> {
        for (index, step) in self.routine.script.steps.iter().enumerate() {
            if let Err(cause) = self.play_step(step).await? {
                return Err(mismatch(&format!("at step {} ({})", index + 1, step.tool), &cause));
            }
        }
        let records = self.read_records().await?;
        let called = self.call("finish", json!({"answer": self.answer(&records), "data": records})).await?;
        called.ending.ok_or_else(|| {
            Problem::new(
                ProblemCode::ChecksUnmet,
                format!("The routine ran to its end, but {}.", called.report.summary),
            )
        })
    }

    /// The inner error says why the step does not fit the page.
    async fn play_step(&mut self, step: &Step) -> Result<Result<(), String>, Problem> {
        let mut arguments = step.arguments.clone();
        if let Some(target) = &step.target {
            let patience = if step.optional { OPTIONAL_PATIENCE } else { PATIENCE };
            self.session.between_steps().await?;
            let page = loop {
                let page = self.wait_for(patience, |page| target.find(&page.elements) != Err(Miss::Absent)).await?;
                // After a take-over the target is looked for afresh.
                if !self.session.between_steps().await? {
                    break page;
                }
            };
            match target.find(&page.elements) {
                Ok(id) => arguments.insert("id".into(), id.into()),
                Err(Miss::Absent) if step.optional => return Ok(Ok(())),
                Err(Miss::Absent) => return Ok(Err(format!("the page has no {target}"))),
                Err(Miss::Ambiguous(count)) => return Ok(Err(format!("{count} candidates fit the {target}"))),
            };
        }
        let Called { report, ending, .. } = self.call(&step.tool, arguments.into()).await?;
        if let Some(problem) = ending.and_then(|ending| ending.problem) {
            return Err(problem);
        }
        Ok(if report.verdict == Verdict::Refused { Err(report.summary) } else { Ok(()) })
    }

    /// Scrolls until the list stops growing. Rows are gathered on the way, as some lists drop those
    /// that have left the screen.
    async fn read_records(&mut self) -> Result<Vec<Record>, Problem> {
        let rule = &self.routine.script.output;
        let page = self.wait_for(PATIENCE, |page| !rule.records(page).is_empty() || rule.states_empty(page)).await?;
        let mut records = rule.records(&page);
        if records.is_empty() && !rule.states_empty(&page) {
            return Err(mismatch("when reading the results", "no row on the page has the fields of its output"));
        }
        let mut growing = !records.is_empty();
        while growing {
            let scrolled = self.call("scroll", json!({"direction": "down"})).await?.report.verdict == Verdict::Changed;
            let mut fresh = rule.records(&self.session.survey().await?);
            fresh.retain(|record| !records.contains(record));
            growing = scrolled || !fresh.is_empty();
            records.append(&mut fresh);
        }
        Ok(records)
    }

    /// The page once `ready` holds, or as it is when patience ends. If it had to wait, the page is
    /// observed again, so that the history shows what the next step acted on.
    async fn wait_for(&mut self, patience: Duration, ready: impl Fn(&Survey) -> bool) -> Result<Survey, Problem> {
        let deadline = Instant::now() + patience;
        let mut page = self.session.survey().await?;
        if ready(&page) {
            return Ok(page);
        }
        while !ready(&page) && Instant::now() < deadline {
            sleep(LOOK_INTERVAL).await;
            page = self.session.survey().await?;
        }
        self.session.observe().await?;
        Ok(page)
    }

    async fn call(&mut self, tool: &str, arguments: Value) -> Result<Called, Problem> {
        self.session.next_step(self.max_steps).await?;
        let id = format!("step_{}", self.session.journal.step);
        self.session.call(&ToolCall { id, name: tool.into(), arguments }).await
    }

    fn answer(&self, records: &[Record]) -> String {
        let (answer, language) = (&self.routine.script.answer, self.routine.language);
        let Some(first) = records.first() else { return answer.empty.get(language).into() };
        let fields = first.iter().filter_map(|(name, value)| Some((format!("first.{name}"), value.as_str()?.into())));
        inputs::fill(answer.found.get(language), &fields.chain([("count".into(), records.len().to_string())]).collect())
    }
}

fn mismatch(place: &str, cause: &str) -> Problem {
    let message = format!("The routine stopped {place}: {}. Check its inputs.", cause.trim_end_matches('.'));
    Problem::new(ProblemCode::RoutineMismatch, message)
}
