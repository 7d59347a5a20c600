//! The one path by which any pilot acts. It joins the page, the person and the proof, none of which knows the others' work.

use std::time::Instant;

use futures::FutureExt;
use waymark_model::vision::Eye;
use waymark_model::vision::permit::Permit;
use waymark_proof::carry::Ledger;
use waymark_proof::judge::Judge;
use waymark_proof::walls::Wall;
use waymark_protocol::{
    Action, Called, Control, Ending, EventKind, Fact, Observation, Opinion, Outcome, Problem, ProblemCode, Report,
    RetryPolicy, Survey, ToolCall, Verdict, registry,
};

use super::clearance::Clearance;
use super::examiner::Inquiries;
use super::facts::RunFault;
use super::notes::Notes;
use super::page::Page;
use super::person::Person;
use super::proof::Proof;
use super::reading::Reading;
use super::receipts::Receipts;
use super::stock::Stock;
use super::{Journal, Kit, tools};
use crate::knowledge::Librarian;
use crate::secrets::scrubbed;

pub struct Session {
    pub journal: Journal,
    /// The page that the next `finish` is judged on, if a routine has turned its list's pages since.
    pub checked_page: Option<Survey>,
    /// What the next `finish` is judged by in place of an examiner's verdict.
    pub own_opinion: Option<Opinion>,
    pub(super) page: Page,
    pub(super) person: Person,
    pub(super) proof: Proof,
    pub(super) inquiries: Inquiries,
    pub(super) receipts: Receipts,
    pub(super) clearance: Clearance,
    pub(super) reading: Reading,
    pub(super) ledger: Ledger,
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
    pub earlier: super::earlier::Digest,
}

impl Session {
    pub(super) fn new(
        journal: Journal,
        page: Page,
        person: Person,
        judge: Judge,
        inquiries: Inquiries,
        stock: Stock,
        kit: Kit,
    ) -> Self {
        let aids = Aids { permit: Permit::new(&judge.task), ..Aids::default() };
        Self {
            journal,
            checked_page: None,
            own_opinion: None,
            page,
            person,
            proof: Proof::new(judge),
            inquiries,
            receipts: Receipts::default(),
            clearance: Clearance::default(),
            reading: Reading::default(),
            ledger: Ledger::default(),
            stock,
            kit,
            aids,
        }
    }

    /// The newest observation.
    pub fn observation(&self) -> &Observation {
        &self.page.seen
    }

    /// The site of the kept login that the run was given.
    pub fn kept_login(&self) -> Option<&str> {
        self.page.logins.kept_site()
    }

    /// Step 0: opens the start address, or looks at whatever the browser shows.
    pub(super) async fn open(&mut self, url: Option<&str>) -> Result<(), Problem> {
        self.stock.take().await;
        self.stock.pass_over_downloads(&mut self.page.browser);
        let url = url.filter(|_| !self.page.is_inherited);
        let Some(url) = url else { return self.observe().await };
        let call = ToolCall { id: "start".into(), name: "navigate".into(), arguments: serde_json::json!({"url": url}) };
        let started = Instant::now();
        let reply = self.page.browser.act(&Action::Navigate { url: url.into() }).await?;
        self.page.pending = Some(reply.observation);
        let Called { report, .. } = self.conclude(&call, Called::reporting(reply.report), started).boxed().await?;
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
        self.clear_late().boxed().await?;
        if let Some(refusal) = self.take_refusal() {
            return self.conclude(call, refusal, Instant::now()).boxed().await;
        }
        self.reading.keep_up(&mut self.page, &mut self.proof.judge.evidence).await?;
        let mut started = Instant::now();
        let called = tools::handle(self, call, &mut started).boxed().await?;
        (self.clearance.is_granted, self.clearance.is_allowed, self.clearance.intent) = (false, false, None);
        self.clear_late().boxed().await?;
        let called = self.own_up(called);
        self.conclude(call, called, started).boxed().await
    }

    /// Refuses a call without running it.
    pub(super) async fn bar(&mut self, call: &ToolCall, reason: impl Into<Fact>) -> Result<Called, Problem> {
        self.conclude(call, Called::refused(reason), Instant::now()).boxed().await
    }

    /// Logs a call with the downloads that have ended, and then the page.
    async fn conclude(&mut self, call: &ToolCall, mut called: Called, started: Instant) -> Result<Called, Problem> {
        self.page.browser.tell_of_downloads(&mut called.report);
        self.log_call(call, called, started).await
    }

    pub(super) async fn log_call(
        &mut self,
        call: &ToolCall,
        mut called: Called,
        started: Instant,
    ) -> Result<Called, Problem> {
        self.stock.list_downloads(&mut self.page.browser, &mut called.report).await?;
        // Scrubbing keeps only what is stored.
        let report = Report { fell_short: called.report.fell_short, ..scrubbed(&self.journal.secrets, called.report)? };
        let duration_ms = started.elapsed().as_millis() as u64;
        let acted = EventKind::Acted { call: call.clone(), report: Box::new(report.clone()), duration_ms };
        self.journal.log(acted).await?;
        self.observe().await?;
        if registry::browser_tools().iter().any(|tool| tool.name == call.name) {
            self.proof.judge.see_more(&report.passages, self.page.sighting(), &self.receipts.writes.unkept());
        } else {
            self.proof.witness(&report.passages, &self.page);
        }
        self.note_call_read(call, &report).await;
        self.kit.python.collected.add_report(&report, &self.page.seen);
        Ok(Called { report, ..called })
    }

    pub async fn observe(&mut self) -> Result<(), Problem> {
        self.page.look(&self.journal).await?;
        let (Page { browser, logins, seen, .. }, was_lent) = (&mut self.page, &mut self.person.page_was_lent);
        logins.mind(browser, seen, std::mem::take(was_lent), &self.journal).boxed().await?;
        self.note_page_read().await;
        self.proof.judge.see(&self.page.seen, self.page.sighting(), &self.receipts.writes.unkept());
        let Observation { url, title, passages, .. } = &self.page.seen;
        self.kit.python.collected.add(url, title, passages);
        Ok(())
    }

    /// Waits out any hold, which is where a single step ends. Says whether the page was used, and so looked at again.
    pub async fn between_steps(&mut self) -> Result<bool, Problem> {
        self.person.desk.end_step();
        self.wait_out_hold().await
    }

    /// Stands still before a routine's step, unless the person has let the rest run. A step that was left out counts too.
    pub async fn reach(&mut self, number: usize) -> Result<(), Problem> {
        if number == 1 {
            // Someone who has taken over already holds the run.
            let _ = self.person.desk.control(Control::Pause);
        }
        self.person.desk.spend_step();
        self.person.desk.end_step();
        self.journal.log(EventKind::Reached { number }).await?;
        self.wait_out_hold().await.map(drop)
    }

    /// Makes all that is left one step.
    pub fn run_on(&self) {
        let _ = self.person.desk.control(Control::Resume);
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
