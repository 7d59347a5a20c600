//! The one path by which any pilot acts: validate a call, carry it out, and log what came of it.

use std::time::Instant;

use serde_json::json;
use waymark_browser::Browser;
use waymark_protocol::{
    Action, Author, Check, CheckResult, EventKind, Observation, Problem, ProblemCode, Record, Report, Survey, ToolCall,
    Verdict,
};

use super::Journal;
use super::finish::{self, Refusals};
use crate::checks::{self, Evidence, Facts};
use crate::store::Ending;
use crate::tools::{self, Command, Finish, RunTool};

pub struct Session {
    pub journal: Journal,
    browser: Browser,
    checks: Vec<(Author, Check)>,
    evidence: Evidence,
    refusals: Refusals,
    observation: Observation,
}

/// What came of one call.
pub struct Called {
    pub report: Report,
    /// False if the call named no tool or had wrong arguments.
    pub understood: bool,
    /// Set if the call ends the run.
    pub ending: Option<Ending>,
}

impl Called {
    pub(super) fn reporting(report: Report) -> Self {
        Self { report, understood: true, ending: None }
    }
}

impl Session {
    pub(super) fn new(browser: Browser, journal: Journal, checks: Vec<(Author, Check)>) -> Self {
        let (evidence, refusals, observation) = Default::default();
        Self { journal, browser, checks, evidence, refusals, observation }
    }

    /// The newest observation.
    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    /// Step 0: opens the start address, or looks at whatever the browser shows.
    pub(super) async fn open(&mut self, url: Option<&str>) -> Result<(), Problem> {
        let Some(url) = url else { return self.observe().await };
        let call = ToolCall { id: "start".into(), name: "navigate".into(), arguments: json!({"url": url}) };
        let report = self.call(&call).await?.report;
        if report.verdict == Verdict::Refused {
            let cause = report.summary.trim_end_matches('.');
            let message = format!("The start page did not open: {cause}. Check the address and the network.");
            return Err(Problem::new(ProblemCode::StartPageFailed, message));
        }
        Ok(())
    }

    /// Starts the next step, if the task allows one more.
    pub async fn next_step(&mut self, max_steps: u32) -> Result<(), Problem> {
        if self.journal.step >= max_steps {
            self.judge(&[]).await?;
            let message = format!("The run reached its step limit of {max_steps}. Raise the limit, or split the task.");
            return Err(Problem::new(ProblemCode::StepLimit, message));
        }
        self.journal.step += 1;
        Ok(())
    }

    /// Carries out a call and observes the page after it. A refused call is a result, not an error.
    pub async fn call(&mut self, call: &ToolCall) -> Result<Called, Problem> {
        let started = Instant::now();
        let (called, observation) = match tools::parse(&call.name, &call.arguments) {
            Ok(Command::Browser(action)) => self.act(&action).await?,
            Ok(Command::Run(RunTool::Finish(request))) => (self.finish(request).await?, None),
            Err(reason) => (Called { understood: false, ..Called::reporting(Report::refused(reason)) }, None),
        };
        let duration_ms = started.elapsed().as_millis() as u64;
        let report = Box::new(called.report.clone());
        self.journal.log(EventKind::Acted { call: call.clone(), report, duration_ms }).await?;
        match observation {
            Some(observation) => self.record(observation).await?,
            None => self.observe().await?,
        }
        Ok(called)
    }

    pub async fn observe(&mut self) -> Result<(), Problem> {
        let observation = self.browser.observe().await?;
        self.record(observation).await
    }

    /// The whole page, in view or not.
    pub async fn survey(&mut self) -> Result<Survey, Problem> {
        let survey = self.browser.survey().await?;
        self.evidence.add(&survey.passages);
        Ok(survey)
    }

    pub(super) async fn close(self) {
        self.browser.close().await;
    }

    async fn act(&mut self, action: &Action) -> Result<(Called, Option<Observation>), Problem> {
        let reply = self.browser.act(action).await?;
        self.evidence.add(&reply.report.passages);
        if reply.report.verdict == Verdict::Changed {
            self.refusals.forget();
        }
        Ok((Called::reporting(reply.report), Some(reply.observation)))
    }

    async fn finish(&mut self, request: Finish) -> Result<Called, Problem> {
        let results = self.judge(&request.data).await?;
        Ok(finish::decide(request, &results, &mut self.refusals))
    }

    async fn judge(&mut self, data: &[Record]) -> Result<Vec<CheckResult>, Problem> {
        if self.checks.is_empty() {
            return Ok(Vec::new());
        }
        let page = self.survey().await?;
        let results = checks::judge(&self.checks, &Facts { page: &page, evidence: &self.evidence, data });
        self.journal.log(EventKind::Checked { results: results.clone() }).await?;
        Ok(results)
    }

    async fn record(&mut self, observation: Observation) -> Result<(), Problem> {
        let screenshot = self.browser.screenshot().await;
        self.evidence.add(&observation.passages);
        self.observation = observation.clone();
        self.journal.observed(observation, screenshot).await
    }
}
