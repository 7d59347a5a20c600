//! The tools by which a model keeps track of its task, asks about it, and ends it.

use waymark_proof::checks::checks_from_model;
use waymark_proof::judge::Standing;
use waymark_proof::walls::Wall;
use waymark_protocol::registry::{Finish, PlanRequest, SetChecks};
use waymark_protocol::{
    AskReason, Author, Called, Check, Fact, Outcome, Problem, ProblemCode, Report, Survey, ToolCall, Verdict,
};

use super::{Handler, May, Session, misunderstood};
use crate::run::facts::{NotRun, RunFault};

impl Handler for SetChecks {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let inputs = self.inputs.into_iter().map(|it| (it.name, it.value)).collect();
        let from_note = match (self.note.filter(|note| !note.is_empty()), &session.aids.librarian) {
            (None, _) => Ok(Vec::new()),
            (Some(_), None) => Err(NotRun::SiteNotesOff.into()),
            (Some(note), Some(librarian)) => librarian.checks(&note, &inputs),
        };
        let (noted, own) = match from_note.and_then(|noted| Ok((noted, checks_from_model(&self.checks)?))) {
            Ok(checks) => checks,
            Err(cause) => return Ok(misunderstood(cause)),
        };
        let by = |author| move |check: Check| (author, check);
        let stated = noted.into_iter().map(by(Author::Note)).chain(own.into_iter().map(by(Author::Model))).collect();
        Ok(Called::reporting(session.proof.judge.state(stated, session.proof.has_acted, self.reason.as_deref())))
    }
}

impl Handler for PlanRequest {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let before = session.proof.judge.plan.parts();
        let revision = match session.proof.judge.plan.revise(self) {
            Ok(revision) => revision,
            Err(reason) => return Ok(Called::refused(reason)),
        };
        session.review_plan(&before).await?;
        Ok(Called::reporting(Report::new(Verdict::Answered, revision)))
    }
}

pub struct Note(pub String);

impl Handler for Note {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        Ok(Called::reporting(session.aids.notes.write(&self.0)))
    }
}

pub struct AskUser(pub String);

impl Handler for AskUser {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        if !session.person.was_spared && matches!(session.review().await?, Standing::Met | Standing::Short(_)) {
            session.person.was_spared = true;
            return Ok(Called::refused(NotRun::NoNeedToAsk));
        }
        let (page, desk, question) = (&session.page.seen, &session.person.desk, Fact::verbatim(&self.0));
        // With the browser hidden, the person can still type what a login needs.
        let can_only_answer = !desk.can_help(AskReason::Wall) && desk.can_help(AskReason::Question);
        let (reason, if_alone) = match Wall::on(page).filter(|wall| *wall != Wall::Login || !can_only_answer) {
            Some(wall) => (AskReason::Wall, wall.problem(&page.url)),
            None => {
                (AskReason::Question, Problem::new(ProblemCode::NeedsPerson, RunFault::Unanswered { question: self.0 }))
            }
        };
        session.person.consult(reason, question, if_alone, &session.journal).await
    }
}

impl Handler for Finish {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(mut self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        // A download that has failed unbeknown to the pilot is a reason not to finish yet.
        if !self.gave_up && !session.page.browser.finish_downloads().await {
            return Ok(Called { finishing: true, ..Called::refused(NotRun::DownloadsMissing) });
        }
        self.sql = self.sql.filter(|sql| !sql.trim().is_empty() && !self.gave_up);
        if let Some(sql) = &self.sql {
            match session.query(sql).await? {
                Ok(drawn) => (self.data, self.computed, self.origin) = (drawn.records, drawn.literals, drawn.origin),
                Err(cause) => return Ok(Called::refused(cause)),
            }
        }
        for list in session.reading.drawn_on() {
            if self.origin.lists.iter().all(|own| own.name != list.name) {
                self.origin.lists.push(list);
            }
        }
        let needs_page = session.proof.judge.has_checks() || (self.sql.is_none() && !self.data.is_empty());
        let page = if needs_page { session.survey().await? } else { Survey::default() };
        let page = session.checked_page.take().unwrap_or(page);
        let results = session.proof.weigh(&page, Some(&self), &session.journal).await?;
        let called = session.proof.judge.decide(self, &page, &results);
        if let Some(ending) = called.ending.as_ref().filter(|ending| ending.outcome == Outcome::Verified) {
            session.log_samples(ending).await?;
        }
        Ok(Called { finishing: true, ..called })
    }
}
