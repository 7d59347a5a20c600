//! Playing a routine: its steps, then reading the results, then the same `finish` as a model's.

use std::time::Duration;

use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use waymark_protocol::{
    Called, Check, Driver, Element, ElementState, Ending, Limits, Problem, ProblemCode, Survey, Task, ToolCall, Verdict,
};

use super::Routine;
use super::demand::{Demand, tick_of};
use super::ending::{Showing, qualified};
use super::facts::{RoutineAnswer, RoutineStop};
use super::format::Step;
use super::played::{self, Played};
use super::read::{LOOK_INTERVAL, PATIENCE, Reader};
use super::target::{Miss, Target};
use crate::run::{Pilot, Session};

const OPTIONAL_PATIENCE: Duration = Duration::from_secs(5);
const PAGER_PATIENCE: Duration = Duration::from_secs(1);
/// A step costs no model call, so the usual step limit is too low.
const MOST_STEPS: u32 = 300;

impl Pilot for Routine {
    fn driver(&self) -> Driver {
        Driver::Routine { name: self.script.name.clone(), inputs: self.inputs.clone() }
    }

    fn signs_in(&self) -> bool {
        self.has_sign_in_steps()
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move { self.play(task, session).await.0 })
    }
}

impl Routine {
    /// How it ended, and how many of its steps fitted.
    pub(super) async fn play(&self, task: &Task, session: &mut Session) -> (Result<Ending, Problem>, usize) {
        let profile = task.profile.as_deref();
        if self.is_shut_out(profile, session) {
            return (Err(self.signed_out(profile, session)), 0);
        }
        let mut player = Player::new(self, task, session);
        let ended = player.play().await;
        let problem = ended.as_ref().map_or_else(Some, |ending| ending.problem.as_ref());
        let went_wrong =
            problem.is_some_and(|it| matches!(it.code, ProblemCode::RoutineMismatch | ProblemCode::ChecksUnmet));
        let ended = match ended {
            _ if went_wrong && !player.met_password && self.has_lost_login(player.session) => {
                Err(self.signed_out(profile, player.session))
            }
            Err(problem) if matches!(problem.code, ProblemCode::RoutineMismatch | ProblemCode::ChecksUnmet) => {
                Err(played::obstacle(player.session.writes().receipts()).map_or(problem, Problem::from))
            }
            ended => ended,
        };
        (ended, player.fitted)
    }

    /// Plays only its first `count` steps, so that a person can go on from there. It reads and proves nothing.
    pub async fn play_first(&self, count: usize, task: &Task, session: &mut Session) -> Result<(), Problem> {
        if self.is_shut_out(task.profile.as_deref(), session) {
            return Err(self.signed_out(task.profile.as_deref(), session));
        }
        let mut player = Player { reader: None, ..Player::new(self, task, session) };
        player.play_steps(count).await?.map_or(Ok(()), |rejection| Err(rejection.into()))
    }
}

struct Player<'a> {
    routine: &'a Routine,
    session: &'a mut Session,
    max_steps: u32,
    fitted: usize,
    played: Vec<Played<'a>>,
    reader: Option<Reader<'a>>,
    /// No step has changed the page since its records were read.
    is_read: bool,
    /// A step was aimed at a password field, so a sign-in page is no surprise.
    met_password: bool,
}

impl<'a> Player<'a> {
    fn new(routine: &'a Routine, task: &Task, session: &'a mut Session) -> Self {
        let max_steps = Some(task.limits.max_steps).filter(|steps| *steps != Limits::default().max_steps);
        let max_steps = max_steps.unwrap_or(MOST_STEPS);
        let reader = routine.script.output.as_ref().map(|rule| Reader::new(rule, max_steps));
        Self { routine, session, max_steps, fitted: 0, played: Vec::new(), reader, is_read: false, met_password: false }
    }

    async fn play(&mut self) -> Result<Ending, Problem> {
        let requirements = &self.routine.script.requirements;
        if !requirements.is_empty() {
            self.session.require(requirements.iter().map(Demand::requirement).collect()).await?;
        }
        let count = self.routine.step_count();
        if let Some(rejection) = self.play_steps(count).await? {
            return self.fail(rejection).await;
        }
        if self.routine.is_tried {
            self.session.reach(count + 1).await?;
            self.session.run_on();
        }
        self.session.settle_writes().await?;
        self.mind_writes().await?;
        let receipts = self.session.writes().receipts();
        let mut needed = self.played.iter().filter(|it| self.routine.depends_on(it));
        if let Some(failure) = needed.find_map(|it| it.failure(receipts)) {
            return self.fail(failure).await;
        }
        let checks_held = self.wait_for_checks().await?;
        let page = self.wait_for_state().await?;
        let reads_now = !self.is_read;
        self.read_records().await?;
        // The checks are about the page that the steps led to, and not about the last page of its list.
        let first_page = self.reader.as_mut().and_then(|reader| reader.left_page.take());
        self.session.checked_page = first_page.filter(|_| checks_held && reads_now);
        let arguments = match &mut self.reader {
            Some(reader) => reader.conclude(self.session).await?,
            None => json!({}),
        };
        let (routine, played, reader) = (self.routine, &self.played, self.reader.as_ref());
        let showing = Showing { routine, played, reader, page: page.as_ref(), is_cut_short: false };
        let (arguments, doubt) = showing.claim(arguments, self.session).await?;
        self.reader = None;
        let called = self.call("finish", arguments).await?;
        let ending = called.ending.ok_or_else(|| RoutineStop::Unmet { cause: called.report.said() })?;
        Ok(qualified(ending, doubt, self.routine))
    }

    /// Stops at a needed write that the site refuses, and gives that refusal.
    async fn play_steps(&mut self, count: usize) -> Result<Option<RoutineStop>, Problem> {
        for (index, step) in self.routine.script.steps.iter().enumerate().take(count) {
            if self.routine.is_tried {
                self.session.reach(index + 1).await?;
            }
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
                let had_effect = self.play_step(step, index + 1).await?.map_err(stop)?;
                if let Some(rejection) = self.mind_writes().await? {
                    return Ok(Some(rejection));
                }
                self.is_read &= !had_effect;
                if !(step.repeat && had_effect) {
                    break;
                }
            }
            self.fitted += 1;
        }
        Ok(None)
    }

    /// Excuses the writes that the run made without need too. Gives the site's refusal of one that is needed.
    async fn mind_writes(&mut self) -> Result<Option<RoutineStop>, Problem> {
        let (receipts, why) = (self.session.writes().receipts(), self.routine.say(RoutineAnswer::PartOfTheRun));
        let (needed, others): (Vec<_>, Vec<_>) =
            self.played.iter().filter(|it| it.should_write()).partition(|it| self.routine.depends_on(it));
        let rejection = needed.iter().filter_map(|it| it.receipt(receipts)).find_map(played::rejection);
        let excused = others.iter().filter_map(|it| Some((it.receipt(receipts)?.name.clone(), Some(why.clone()))));
        let excused = excused.collect();
        self.session.mark_side_effects(excused).await?;
        Ok(rejection)
    }

    /// Ends at a write that did not go through. The judge still says what was proved before it.
    async fn fail(&mut self, stop: RoutineStop) -> Result<Ending, Problem> {
        if self.routine.is_tried {
            self.session.run_on();
        }
        if !self.routine.script.requirements.is_empty() {
            let (routine, played) = (self.routine, &self.played);
            let showing = Showing { routine, played, reader: None, page: None, is_cut_short: true };
            showing.claim(json!({}), self.session).await?;
            self.call("finish", json!({"answer": routine.say(RoutineAnswer::Stopped)})).await?;
        }
        Ok(Problem::from(stop).into())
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

    /// Whether it changed anything. The inner error says why the step does not fit the page.
    async fn play_step(&mut self, step: &'a Step, number: usize) -> Result<Result<bool, RoutineStop>, Problem> {
        let mut arguments = step.arguments.clone();
        // A field may hold its value already, and an option be the chosen one.
        let mut may_idle = step.may_be_skipped() || !matches!(&*step.tool, "click" | "press" | "drag" | "upload");
        for (name, target) in [("id", &step.target), ("to", &step.to)] {
            let Some(target) = target else { continue };
            match self.locate(target, step).await? {
                Ok(element) if step.may_be_skipped() && element.is(ElementState::Disabled) => return Ok(Ok(false)),
                Ok(element) if step.ticked.is_some() && step.ticked == tick_of(&element) => {
                    self.played.push(Played { step, number, at: None });
                    return Ok(Ok(false));
                }
                Ok(element) => {
                    self.met_password |= element.password;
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
        self.session.next_step(self.max_steps).await?;
        self.session.foretell(step.intent, step.allowed);
        let Called { report, ending, declined, .. } = self.send(&step.tool, arguments.into()).await?;
        if report.verdict == Verdict::Changed || !step.may_be_skipped() {
            self.played.push(Played { step, number, at: Some(self.session.journal.step) });
        }
        if let Some(problem) = ending.and_then(|ending| ending.problem) {
            if problem.code != ProblemCode::NeedsApproval || step.allowed {
                return Err(problem);
            }
            let routine = self.routine.script.name.clone();
            return Err(RoutineStop::StepNotAllowed { routine, number, cause: problem.fact }.into());
        }
        Ok(match report.verdict {
            _ if declined => return Err(RoutineStop::Declined.into()),
            Verdict::Refused => Err(RoutineStop::Refused { cause: report.said() }),
            _ if report.fell_short => Err(RoutineStop::Refused { cause: report.said() }),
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
        while has_page_checks && !self.session.review().await? {
            if Instant::now() > deadline {
                return Ok(false);
            }
            sleep(LOOK_INTERVAL).await;
        }
        Ok(true)
    }

    /// The page that the steps led to, if a requirement says how it should stand.
    async fn wait_for_state(&mut self) -> Result<Option<Survey>, Problem> {
        let demands = &self.routine.script.requirements;
        if !demands.iter().any(Demand::is_about_the_page) {
            return Ok(None);
        }
        let is_as_asked = |page: &Survey| demands.iter().all(|demand| demand.doubt_about(page).is_none());
        self.wait_for(OPTIONAL_PATIENCE, is_as_asked).await.map(Some)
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
        self.send(tool, arguments).await
    }

    async fn send(&mut self, tool: &str, arguments: Value) -> Result<Called, Problem> {
        let id = format!("step_{}", self.session.journal.step);
        let called = self.session.call(&ToolCall { id, name: tool.into(), arguments }).await?;
        // A model could try again, but a routine would only go on without the file.
        match called.report.downloads.iter().find_map(|download| Some((download.name.clone(), download.failure()?))) {
            Some((name, cause)) => Err(RoutineStop::DownloadFailed { name, cause }.into()),
            None => Ok(called),
        }
    }
}
