//! Playing a routine: its steps, then reading the results, then the same `finish` as a model's.

use std::time::Duration;

use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use waymark_files::tables::cell_text;
use waymark_protocol::{
    Called, Check, Driver, Element, ElementState, Ending, Fact, Limits, Outcome, Problem, ProblemCode, Record, Survey,
    Task, ToolCall, Verdict,
};

use super::Routine;
use super::facts::{RoutineAnswer, RoutineStop};
use super::format::Step;
use super::read::{LOOK_INTERVAL, PATIENCE, Reader};
use super::target::{Miss, Target};
use crate::placeholders::fill;
use crate::run::{Pilot, Session};

const OPTIONAL_PATIENCE: Duration = Duration::from_secs(5);
const PAGER_PATIENCE: Duration = Duration::from_secs(1);
/// A step costs no model call, so the usual step limit is too low.
const MOST_STEPS: u32 = 300;

impl Pilot for Routine {
    fn driver(&self) -> Driver {
        Driver::Routine { name: self.script.name.clone(), inputs: self.inputs.clone() }
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move { self.play(task, session).await.0 })
    }
}

impl Routine {
    /// How it ended, and how many of its steps fitted.
    pub(super) async fn play(&self, task: &Task, session: &mut Session) -> (Result<Ending, Problem>, usize) {
        let max_steps = Some(task.limits.max_steps).filter(|steps| *steps != Limits::default().max_steps);
        let max_steps = max_steps.unwrap_or(MOST_STEPS);
        let reader = self.script.output.as_ref().map(|rule| Reader::new(rule, max_steps));
        let mut player = Player { routine: self, session, max_steps, fitted: 0, reader, is_read: false };
        (player.play().await, player.fitted)
    }
}

struct Player<'a> {
    routine: &'a Routine,
    session: &'a mut Session,
    max_steps: u32,
    fitted: usize,
    reader: Option<Reader<'a>>,
    /// No step has changed the page since its records were read.
    is_read: bool,
}

impl Player<'_> {
    async fn play(&mut self) -> Result<Ending, Problem> {
        for (index, step) in self.routine.script.steps.iter().enumerate() {
            loop {
                if step.read_first {
                    self.read_records().await?;
                    if self.has_paged() && step.target.as_ref().is_some_and(Target::is_in_a_pager) {
                        break;
                    }
                }
                let stop = |cause: RoutineStop| RoutineStop::AtStep {
                    number: index + 1,
                    tool: step.tool.clone(),
                    cause: cause.into(),
                };
                let had_effect = self.play_step(step).await?.map_err(stop)?;
                self.is_read &= !had_effect;
                if !(step.repeat && had_effect) {
                    break;
                }
            }
            self.fitted += 1;
        }
        let checks_held = self.wait_for_checks().await?;
        let reads_now = !self.is_read;
        self.read_records().await?;
        // The checks are about the page that the steps led to, and not about the last page of its list.
        let first_page = self.reader.as_mut().and_then(|reader| reader.left_page.take());
        self.finish(first_page.filter(|_| checks_held && reads_now)).await
    }

    async fn read_records(&mut self) -> Result<(), Problem> {
        match &mut self.reader {
            Some(reader) if !std::mem::replace(&mut self.is_read, true) => reader.read(self.session).await,
            _ => Ok(()),
        }
    }

    fn has_paged(&self) -> bool {
        self.reader.as_ref().is_some_and(|reader| reader.left_page.is_some())
    }

    async fn finish(&mut self, checked_page: Option<Survey>) -> Result<Ending, Problem> {
        let (mut arguments, records, doubt) = match &mut self.reader {
            Some(reader) => (reader.conclude(self.session).await?, std::mem::take(&mut reader.records), reader.doubt()),
            None => (json!({}), Vec::new(), None),
        };
        let caveat = doubt.as_ref().map(|doubt| format!("\n{}", self.say(doubt)));
        arguments["answer"] = (self.answer(&records) + &caveat.unwrap_or_default()).into();
        drop(records);
        self.session.checked_page = checked_page;
        let called = self.call("finish", arguments).await?;
        let ending = called.ending.ok_or_else(|| RoutineStop::Unmet { cause: called.report.said() })?;
        Ok(match doubt.filter(|_| ending.outcome == Outcome::Verified) {
            Some(doubt) => {
                let problem = Some(Problem::new(ProblemCode::WeakChecks, doubt));
                Ending { outcome: Outcome::Unverified, problem, ..ending }
            }
            None => ending,
        })
    }

    /// Whether it changed anything. The inner error says why the step does not fit the page.
    async fn play_step(&mut self, step: &Step) -> Result<Result<bool, RoutineStop>, Problem> {
        let mut arguments = step.arguments.clone();
        // A field may hold its value already, and an option be the chosen one.
        let mut may_idle = step.may_be_skipped() || !matches!(&*step.tool, "click" | "press" | "drag" | "upload");
        for (name, target) in [("id", &step.target), ("to", &step.to)] {
            let Some(target) = target else { continue };
            match self.locate(target, step).await? {
                Ok(element) if step.may_be_skipped() && element.is(ElementState::Disabled) => return Ok(Ok(false)),
                Ok(element) => {
                    may_idle |= element.value.is_some()
                        || element.is(ElementState::Selected)
                        || element.is(ElementState::Checked);
                    arguments.insert(name.into(), element.id.into());
                }
                Err(Miss::Absent) if step.may_be_skipped() => return Ok(Ok(false)),
                Err(Miss::Absent) => return Ok(Err(RoutineStop::Absent { target: target.described() })),
                Err(Miss::Ambiguous(count, target)) => return Ok(Err(RoutineStop::Ambiguous { count, target })),
            }
        }
        let Called { report, ending, declined, .. } = self.call(&step.tool, arguments.into()).await?;
        if let Some(problem) = ending.and_then(|ending| ending.problem) {
            return Err(problem);
        }
        Ok(match report.verdict {
            _ if declined => return Err(RoutineStop::Declined.into()),
            Verdict::Refused => Err(RoutineStop::Refused { cause: report.said() }),
            Verdict::NoEffect if !may_idle => Err(RoutineStop::NoEffect { cause: report.said() }),
            verdict => Ok(verdict == Verdict::Changed),
        })
    }

    async fn locate(&mut self, target: &Target, step: &Step) -> Result<Result<Element, Miss>, Problem> {
        self.session.between_steps().await?;
        // A page's results are there once they have been read, and so is the way to the next.
        let at_first = if step.read_first && step.may_be_skipped() { PAGER_PATIENCE } else { OPTIONAL_PATIENCE };
        loop {
            // A namesake in another role counts only once the target itself has had time to appear.
            let mut page = self.wait_for(at_first, |page| target.find(&page.elements) != Err(Miss::Absent)).await?;
            if !step.may_be_skipped() && target.find_in_any_role(&page.elements) == Err(Miss::Absent) {
                let is_there = |page: &Survey| target.find_in_any_role(&page.elements) != Err(Miss::Absent);
                page = self.wait_for(PATIENCE - OPTIONAL_PATIENCE, is_there).await?;
            }
            // After a take-over the target is looked for afresh.
            if !self.session.between_steps().await? {
                return Ok(target.find_in_any_role(&page.elements).cloned());
            }
        }
    }

    /// Results may come later than the last step. Says whether the checks came to hold.
    async fn wait_for_checks(&mut self) -> Result<bool, Problem> {
        let deadline = Instant::now() + PATIENCE;
        let has_page_checks = self.routine.script.checks.iter().any(|check| !matches!(check, Check::Output { .. }));
        while has_page_checks && !self.session.review().await?.holds() {
            if Instant::now() > deadline {
                return Ok(false);
            }
            sleep(LOOK_INTERVAL).await;
        }
        Ok(true)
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
        let called = self.session.call(&ToolCall { id, name: tool.into(), arguments }).await?;
        // A model could try again, but a routine would only go on without the file.
        match called.report.downloads.iter().find_map(|download| Some((download.name.clone(), download.failure()?))) {
            Some((name, cause)) => Err(RoutineStop::DownloadFailed { name, cause }.into()),
            None => Ok(called),
        }
    }

    fn answer(&self, records: &[Record]) -> String {
        let count = records.len();
        let first = records.first().into_iter().flatten().map(|(name, value)| (name, cell_text(Some(value))));
        if let Some(answer) = &self.routine.script.answer {
            let wording = if count == 0 { &answer.empty } else { &answer.found };
            let values = first.map(|(name, text)| (format!("first.{name}"), text.to_string()));
            return fill(
                wording.get(self.routine.language),
                &values.chain([("count".into(), count.to_string())]).collect(),
            );
        }
        let first = first.map(|(_, text)| text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" · ");
        match count {
            _ if self.routine.script.output.is_none() => self.say(RoutineAnswer::Done),
            0 if self.routine.script.output.as_ref().is_some_and(|it| it.query.is_some()) => {
                self.say(RoutineAnswer::NoMatches)
            }
            0 => self.say(RoutineAnswer::NoResults),
            1 => first,
            _ => self.say(RoutineAnswer::Results { count, first }),
        }
    }

    fn say(&self, line: impl Into<Fact>) -> String {
        line.into().say(self.routine.language).unwrap_or_default()
    }
}
