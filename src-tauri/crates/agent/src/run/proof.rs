//! The run's proof: the judge, what it is shown, and its findings in the log.

use waymark_proof::checks;
use waymark_proof::judge::{Case, Decision, Hearing, Judge};
use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Check, CheckResult, Ending, EventKind, Fact, Passage, Problem, ProblemCode, Report, Survey, ToolCall, Verdict,
};

use super::Session;
use super::examiner::facts::ExaminerFault;
use super::journal::Journal;
use super::page::Page;

pub(super) struct Proof {
    pub judge: Judge,
    pub has_acted: bool,
    /// How the run ends if its time runs out before the judge has decided.
    pub unjudged: Option<Ending>,
    /// The checks as last logged.
    results: Vec<CheckResult>,
}

impl Proof {
    pub fn new(judge: Judge) -> Self {
        Self { judge, has_acted: false, unjudged: None, results: Vec::new() }
    }

    /// Of passages that are no part of the page.
    pub fn witness(&mut self, passages: &[Passage], page: &Page) {
        self.judge.evidence.add(passages, page.sighting());
    }

    /// Judges the checks on this page. They are logged if they are news, or the claim is a request to finish.
    pub async fn weigh(
        &mut self,
        page: &Survey,
        claim: Option<&Finish>,
        journal: &Journal,
    ) -> Result<Vec<CheckResult>, Problem> {
        let results = self.judge.results(page, claim.unwrap_or(&Finish::default()));
        let is_news = if claim.is_some() { !results.is_empty() } else { results != self.results };
        if is_news {
            self.results.clone_from(&results);
            journal.log(EventKind::Checked { results: results.clone() }).await?;
        }
        Ok(results)
    }

    /// Grounding many records takes long enough that a stop must be able to cut in.
    pub async fn study(&self, claim: &Finish) {
        for () in self.judge.evidence.study(&claim.data, &claim.computed) {
            tokio::task::yield_now().await;
        }
    }

    /// Keeps a result while it waits for the examiner.
    pub fn hold(&mut self, claim: &Finish) {
        self.unjudged = (self.judge.is_examined() && !claim.gave_up).then(|| Ending {
            answer: claim.answer.clone(),
            data: claim.data.clone(),
            sources: claim.origin.sources.clone().unwrap_or_else(|| vec![None; claim.data.len()]),
            sql: claim.sql.clone(),
            lists: claim.origin.lists.clone(),
            ..Problem::new(ProblemCode::WeakChecks, ExaminerFault::OutOfTime).into()
        });
    }

    /// An examiner that takes the rest of the run's time does not take its result too.
    pub fn salvage(&mut self, ending: &mut Ending) {
        let is_out_of_time = ending.problem.as_ref().is_some_and(|problem| problem.code == ProblemCode::TimeLimit);
        if let Some(unjudged) = self.unjudged.take().filter(|_| is_out_of_time) {
            *ending = unjudged;
        }
    }
}

impl Session {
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
        self.proof.judge.see_whole(&survey, self.page.sighting(), &self.receipts.writes.unkept());
        self.kit.python.collected.add(&survey.url, &survey.title, &survey.passages);
        self.stock.receive_downloads(&mut self.page.browser).await?;
        for path in self.proof.judge.file_paths() {
            let text = self.stock.text_of(&path).await;
            self.proof.judge.files.insert(path, text);
        }
        Ok(survey)
    }

    /// Judges the checks as the page stands. Says whether some are about the page, and all of those hold.
    pub async fn review(&mut self) -> Result<bool, Problem> {
        if !self.proof.judge.has_checks() {
            return Ok(false);
        }
        let page = self.skim().await?;
        let mut results = self.proof.weigh(&page, None, &self.journal).await?;
        results.retain(|result| !matches!(result.check, Check::Output { .. }));
        Ok(!results.is_empty() && results.iter().all(|result| result.met))
    }

    /// The same, but only of checks that came with the task, since no others say that it is done.
    pub(super) async fn seems_done(&mut self) -> Result<bool, Problem> {
        Ok(self.review().await? && !self.proof.judge.is_examined())
    }

    pub(super) fn before_acting(&mut self) {
        self.proof.has_acted = true;
    }

    /// A file that cannot be read as text is still evidence of being there.
    pub(super) async fn witness_file(&mut self, path: &str) {
        let Some(entry) = self.stock.workspace.entry(path) else { return };
        let document = self.stock.document(path).await.ok();
        let document = document.as_ref().map(|(_, document)| document);
        let (pieces, role, at) = (&mut self.proof.judge.pieces, self.stock.role(&entry), self.page.sighting());
        let scrub = |text: &str| self.journal.secrets.scrub(text).into_owned();
        let rows: Vec<_> = document.iter().flat_map(|it| it.tables()).flat_map(|(_, rows)| rows).collect();
        if rows.is_empty() {
            pieces.add_file(&entry.path, role, &scrub(document.map_or("", |it| &it.text)), at);
        } else {
            let rows = rows.iter().map(|row| row.iter().map(|cell| scrub(cell)).collect());
            pieces.add_table(&entry.path, role, rows, at);
        }
    }

    pub(super) fn witness_tool(&mut self, call: &ToolCall, report: &Report) {
        if report.verdict != Verdict::Refused {
            let output = self.journal.secrets.scrub(report.output.as_ref().unwrap_or(&report.summary));
            self.proof.judge.pieces.add_tool(&call.name, &call.arguments.to_string(), &output, self.page.sighting());
        }
    }

    pub(super) fn case<'a>(&'a self, checks: &'a [CheckResult]) -> Case<'a> {
        let writes = &self.receipts.writes;
        Case { checks, lists: &self.reading.lists, receipts: writes.receipts(), typed: writes.typed() }
    }

    pub(super) fn decide(&mut self, claim: Finish, checks: &[CheckResult], hearing: Result<Hearing, Fact>) -> Decision {
        let writes = &self.receipts.writes;
        let case = Case { checks, lists: &self.reading.lists, receipts: writes.receipts(), typed: writes.typed() };
        self.proof.judge.decide(claim, &case, hearing)
    }
}
