//! The tools by which a model keeps track of its task and asks about it.

use waymark_proof::checks::checks_from_model;
use waymark_proof::walls::Wall;
use waymark_protocol::registry::SetChecks;
use waymark_protocol::{AskReason, Author, Called, Check, Fact, Problem, ProblemCode, ToolCall};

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
        if !session.person.was_spared && session.seems_done().await? {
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
