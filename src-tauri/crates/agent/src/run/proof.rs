//! The run's proof: the judge, what it is shown, and its findings in the log.

use waymark_proof::judge::Judge;
use waymark_protocol::registry::Finish;
use waymark_protocol::{CheckResult, EventKind, Passage, PlanPart, Problem, Survey};

use super::journal::Journal;
use super::page::Page;

pub(super) struct Proof {
    pub judge: Judge,
    pub has_acted: bool,
    /// The checks as last logged.
    results: Vec<CheckResult>,
}

impl Proof {
    pub fn new(judge: Judge) -> Self {
        Self { judge, has_acted: false, results: Vec::new() }
    }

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
        let before = self.judge.plan.parts();
        self.judge.tick(page);
        self.log_plan(&before, journal).await?;
        if let Some(claim) = claim.filter(|claim| claim.sql.is_none()) {
            self.study(claim).await;
        }
        let results = self.judge.results(page, claim.unwrap_or(&Finish::default()));
        let is_news = if claim.is_some() { !results.is_empty() } else { results != self.results };
        if is_news {
            self.results.clone_from(&results);
            journal.log(EventKind::Checked { results: results.clone() }).await?;
        }
        Ok(results)
    }

    /// Grounding many records takes long enough that a stop must be able to cut in.
    async fn study(&self, claim: &Finish) {
        for () in self.judge.evidence.study(&claim.data, &claim.computed) {
            tokio::task::yield_now().await;
        }
    }

    /// What an unmet check found differs on every page, which alone is no news.
    pub async fn log_plan(&self, before: &[PlanPart], journal: &Journal) -> Result<(), Problem> {
        let outline = |part: &PlanPart| {
            let checks: Vec<_> = part.checks.iter().map(|result| (result.check.clone(), result.met)).collect();
            (part.title.clone(), part.state, checks)
        };
        let parts = self.judge.plan.parts();
        if parts.iter().map(outline).eq(before.iter().map(outline)) {
            return Ok(());
        }
        journal.log(EventKind::Planned { parts }).await
    }
}
