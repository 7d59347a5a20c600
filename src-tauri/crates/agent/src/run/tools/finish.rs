//! `finish`: code completes the evidence, the examiner gives its verdict, and the judge decides.

use waymark_proof::judge::Decision;
use waymark_protocol::registry::Finish;
use waymark_protocol::{Called, EventKind, Fact, Outcome, Problem, RequirementKind, Survey, ToolCall};

use super::{Handler, May, Session};
use crate::run::facts::NotRun;
use crate::secrets::scrubbed;

impl Handler for Finish {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(mut self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        // A download that has failed unbeknown to the pilot is a reason not to finish yet.
        if !self.gave_up && !session.page.browser.finish_downloads().await {
            return Ok(Called { finishing: true, ..Called::refused(NotRun::DownloadsMissing) });
        }
        // The evidence is masked, and a finding would quote a secret's pieces as figures.
        (self.answer, self.data) = scrubbed(&session.journal.secrets, (self.answer, self.data))?;
        // A password's placeholder has figures in it, which are then the person's own.
        session.journal.secrets.passwords().iter().for_each(|(grant, _)| session.proof.judge.hear(&grant.name));
        session.settle_writes().await?;
        session.reading.keep_up(&mut session.page, &mut session.proof.judge.evidence).await?;
        if let Err(cause) = draw_records(&mut self, session).await? {
            return Ok(Called::refused(cause));
        }
        session.proof.hold(&self);
        let called = rule_on(self, session, true).await?;
        session.proof.unjudged = None;
        Ok(Called { finishing: true, ..called })
    }
}

impl Session {
    /// For a demonstration, whose browser may be gone. A routine can be learned from it however it is judged.
    pub(in crate::run) async fn judge_as_seen(&mut self, mut claim: Finish) -> Result<Called, Problem> {
        if let Err(cause) = draw_records(&mut claim, self).await? {
            return Ok(Called::refused(cause));
        }
        let called = rule_on(claim, self, false).await?;
        if let Some(ending) = called.ending.as_ref().filter(|ending| ending.outcome != Outcome::Verified) {
            self.log_samples(ending, Vec::new()).await?;
        }
        Ok(called)
    }
}

/// Runs the claim's query, and notes the lists that it rests on.
async fn draw_records(claim: &mut Finish, session: &mut Session) -> Result<Result<(), Fact>, Problem> {
    claim.sql = claim.sql.take().filter(|sql| !sql.trim().is_empty() && !claim.gave_up);
    if let Some(sql) = &claim.sql {
        match session.query(sql).await? {
            Ok(drawn) => (claim.data, claim.computed, claim.origin) = (drawn.records, drawn.literals, drawn.origin),
            Err(cause) => return Ok(Err(cause)),
        }
    }
    for list in session.reading.drawn_on() {
        if claim.origin.lists.iter().all(|own| own.name != list.name) {
            claim.origin.lists.push(list);
        }
    }
    Ok(Ok(()))
}

async fn rule_on(claim: Finish, session: &mut Session, looks_again: bool) -> Result<Called, Problem> {
    if claim.gave_up {
        session.mind_requirements()?;
    } else {
        session.await_requirements().await?;
        let changes = session.requirements().iter().any(|it| it.kind == RequirementKind::Change);
        if let Some(warning) = (changes && session.has_examiner()).then(|| session.warn_of_unsent()).flatten() {
            return Ok(Called::refused(warning));
        }
    }
    let page = if looks_again { session.survey().await? } else { Survey::default() };
    complete_evidence(&claim, session).await;
    let page = session.checked_page.take().unwrap_or(page);
    let checks = session.proof.weigh(&page, Some(&claim), &session.journal).await?;
    let hearing = session.hear_verdict(&claim, &checks).await?.map_err(Fact::from);
    // The verdict is on the task and the page as they were before the person stepped in.
    if session.has_examiner() && !session.person.news.is_empty() {
        return Ok(Called::refused(NotRun::Overtaken));
    }
    let Decision { called, requirements, side_effects } = session.decide(claim, &checks, hearing);
    let queries = requirements.iter().filter_map(|result| result.sql.clone()).collect();
    if !requirements.is_empty() {
        session.journal.log(EventKind::Judged { requirements }).await?;
    }
    session.mark_side_effects(side_effects).await?;
    if let Some(ending) = called.ending.as_ref().filter(|ending| ending.outcome == Outcome::Verified) {
        session.log_samples(ending, queries).await?;
    }
    Ok(called)
}

async fn complete_evidence(claim: &Finish, session: &mut Session) {
    if !session.requirements().is_empty() {
        for path in session.stock.made() {
            session.witness_file(&path).await;
        }
    }
    if claim.sql.is_none() {
        session.proof.study(claim).await;
    }
    session.proof.judge.prepare(claim, &mut session.reading.lists);
}
