//! The one path by which any pilot acts. It joins the page, the person and the proof, none of which knows the others' work.

use std::time::Instant;

use waymark_model::vision::Eye;
use waymark_model::vision::permit::Permit;
use waymark_proof::checks;
use waymark_proof::judge::{Judge, Standing};
use waymark_proof::walls::Wall;
use waymark_protocol::{
    Action, Called, Ending, EventKind, Fact, Observation, Outcome, PlanPart, Problem, ProblemCode, RetryPolicy, Survey,
    ToolCall, Verdict,
};

use super::facts::RunFault;
use super::notes::Notes;
use super::page::Page;
use super::person::Person;
use super::proof::Proof;
use super::reading::Reading;
use super::stock::Stock;
use super::{Journal, Kit, tools};
use crate::knowledge::Librarian;
use crate::secrets::scrubbed;

pub struct Session {
    pub journal: Journal,
    /// The page that the next `finish` is judged on, if a routine has turned its list's pages since.
    pub checked_page: Option<Survey>,
    pub(super) page: Page,
    pub(super) person: Person,
    pub(super) proof: Proof,
    pub(super) reading: Reading,
    pub(super) stock: Stock,
    pub(super) kit: Kit,
    pub(super) aids: Aids,
}

/// What only a model works with.
#[derive(Default)]
pub(super) struct Aids {
    pub librarian: Option<Librarian>,
    pub eye: Option<Eye>,
    pub permit: Permit,
    pub retry: RetryPolicy,
    pub notes: Notes,
}

impl Session {
    pub(super) fn new(journal: Journal, page: Page, person: Person, judge: Judge, stock: Stock, kit: Kit) -> Self {
        let aids = Aids { permit: Permit::new(&judge.task), ..Aids::default() };
        Self {
            journal,
            checked_page: None,
            page,
            person,
            proof: Proof::new(judge),
            reading: Reading::default(),
            stock,
            kit,
            aids,
        }
    }

    /// The newest observation.
    pub fn observation(&self) -> &Observation {
        &self.page.seen
    }

    /// Step 0: opens the start address, or looks at whatever the browser shows.
    pub(super) async fn open(&mut self, url: Option<&str>) -> Result<(), Problem> {
        self.stock.take().await;
        let Some(url) = url else { return self.observe().await };
        let call = ToolCall { id: "start".into(), name: "navigate".into(), arguments: serde_json::json!({"url": url}) };
        let started = Instant::now();
        let reply = self.page.browser.act(&Action::Navigate { url: url.into() }).await?;
        self.page.pending = Some(reply.observation);
        let Called { report, .. } = self.conclude(&call, Called::reporting(reply.report), started).await?;
        match report.verdict {
            Verdict::Refused => {
                Err(Problem::new(ProblemCode::StartPageFailed, RunFault::StartPage { cause: report.said() }))
            }
            _ => Ok(()),
        }
    }

    /// Starts the next step, if the task allows one more.
    pub async fn next_step(&mut self, steps: u32) -> Result<(), Problem> {
        self.between_steps().await?;
        if self.journal.step >= steps {
            self.review().await?;
            return Err(Problem::new(ProblemCode::StepLimit, RunFault::StepLimit { steps }));
        }
        self.journal.step += 1;
        Ok(())
    }

    /// Carries out a call and observes the page after it. A refused call is a result, not an error.
    pub async fn call(&mut self, call: &ToolCall) -> Result<Called, Problem> {
        self.person.desk.spend_step();
        self.reading.keep_up(&mut self.page, &mut self.proof.judge.evidence).await?;
        let mut started = Instant::now();
        let called = tools::handle(self, call, &mut started).await?;
        self.conclude(call, called, started).await
    }

    /// Refuses a call without running it.
    pub(super) async fn bar(&mut self, call: &ToolCall, reason: impl Into<Fact>) -> Result<Called, Problem> {
        self.conclude(call, Called::refused(reason), Instant::now()).await
    }

    /// Logs a call with the downloads that have ended, and then the page.
    async fn conclude(&mut self, call: &ToolCall, mut called: Called, started: Instant) -> Result<Called, Problem> {
        self.stock.list_downloads(&mut self.page.browser, &mut called.report).await?;
        let report = scrubbed(&self.journal.secrets, called.report)?;
        let duration_ms = started.elapsed().as_millis() as u64;
        let acted = EventKind::Acted { call: call.clone(), report: Box::new(report.clone()), duration_ms };
        self.journal.log(acted).await?;
        self.observe().await?;
        self.proof.witness(&report.passages, &self.page);
        self.kit.python.collected.add_report(&report, &self.page.seen);
        Ok(Called { report, ..called })
    }

    pub async fn observe(&mut self) -> Result<(), Problem> {
        self.page.look(&self.journal).await?;
        let Observation { url, title, passages, .. } = &self.page.seen;
        self.proof.witness(passages, &self.page);
        self.kit.python.collected.add(url, title, passages);
        Ok(())
    }

    /// The whole page, in view or not. The judge is also shown the files that its checks name.
    pub async fn survey(&mut self) -> Result<Survey, Problem> {
        let survey = self.page.browser.survey().await?;
        self.show_judge(survey).await
    }

    /// As much of the page as can bear on the checks.
    async fn skim(&mut self) -> Result<Survey, Problem> {
        let cues: Vec<_> = self.proof.judge.checks().flat_map(checks::cues).collect();
        let survey = self.page.browser.survey_for(Some(&cues)).await?;
        let falls_short = self.proof.judge.checks().any(|check| checks::wants_more(check, &survey));
        if falls_short { self.survey().await } else { self.show_judge(survey).await }
    }

    async fn show_judge(&mut self, survey: Survey) -> Result<Survey, Problem> {
        self.proof.witness(&survey.passages, &self.page);
        self.kit.python.collected.add(&survey.url, &survey.title, &survey.passages);
        self.stock.receive_downloads(&mut self.page.browser).await?;
        let judge = &mut self.proof.judge;
        for path in judge.file_paths() {
            let (at_start, now) = self.stock.then_and_now(&path).await;
            judge.files_at_start.entry(path.clone()).or_insert(at_start);
            judge.files.insert(path, now);
        }
        Ok(survey)
    }

    /// Judges the checks as the page stands.
    pub async fn review(&mut self) -> Result<Standing, Problem> {
        if !self.proof.judge.has_checks() {
            return Ok(Standing::Unmet);
        }
        let page = self.skim().await?;
        let results = self.proof.weigh(&page, None, &self.journal).await?;
        Ok(self.proof.judge.standing(&results, &page))
    }

    /// Ticks the parts of the plan whose checks hold as the page stands, and logs it if it is no longer as `before`.
    pub(super) async fn review_plan(&mut self, before: &[PlanPart]) -> Result<(), Problem> {
        if self.proof.judge.plan.awaits_checks() {
            let page = self.skim().await?;
            self.proof.judge.tick(&page);
        }
        self.proof.log_plan(before, &self.journal).await
    }

    pub(super) async fn before_acting(&mut self) -> Result<(), Problem> {
        if self.proof.judge.wants_start() {
            self.proof.judge.start = Some(self.survey().await?);
        }
        self.proof.has_acted = true;
        Ok(())
    }

    /// Waits out any hold, which is where a single step ends. Says whether the page was used, and so looked at again.
    pub async fn between_steps(&mut self) -> Result<bool, Problem> {
        self.person.desk.end_step();
        self.wait_out_hold().await
    }

    /// Waits out any hold, and says whether the person has stepped in since the model last decided.
    pub(super) async fn is_overtaken(&mut self) -> Result<bool, Problem> {
        self.wait_out_hold().await?;
        Ok(!self.person.news.is_empty())
    }

    async fn wait_out_hold(&mut self) -> Result<bool, Problem> {
        let mut was_used = false;
        loop {
            self.person.pass(&self.journal).await?;
            if !std::mem::take(&mut self.person.page_was_used) {
                return Ok(was_used);
            }
            was_used = true;
            self.reading.lists.note_unknown();
            self.observe().await?;
        }
    }

    /// A run that got nowhere in front of a wall was blocked by it, whatever the model made of that.
    pub fn blame_any_wall(&self, ending: Ending) -> Ending {
        use ProblemCode::{ChecksUnmet, GaveUp, Loop, WeakChecks};
        let Some(wall) = Wall::on(&self.page.seen) else { return ending };
        let is_blocked = match ending.problem.as_ref().map(|problem| problem.code) {
            Some(ChecksUnmet | GaveUp | Loop) => true,
            None if ending.outcome == Outcome::Verified => false,
            None | Some(WeakChecks) => !wall.may_be_the_goal(&self.proof.judge.task),
            Some(_) => false,
        };
        if is_blocked { Ending { answer: ending.answer, ..wall.problem(&self.page.seen.url).into() } } else { ending }
    }
}
