//! Where a run needs its person: questions, and walls that only they may get past.

use waymark_protocol::{AskReason, EventKind, Outcome, Problem, ProblemCode, Report, ToolCall, Verdict};

use super::{Called, Session};
use crate::agent::prompt;
use crate::store::Ending;
use crate::text::excerpt;
use crate::tools::Risk;
use crate::walls::Wall;

impl Session {
    /// The person's answer, or None with nobody there. They may have used the page, so look at it afterwards.
    pub async fn ask(&mut self, reason: AskReason, question: &str) -> Result<Option<String>, Problem> {
        let Some(answer) = self.desk.expect_answer(reason) else { return Ok(None) };
        self.journal.log(EventKind::Asked { reason, question: question.into() }).await?;
        let answer = answer.await.unwrap_or_default();
        self.journal.log(EventKind::Answered { answer: answer.clone() }).await?;
        Ok(Some(answer))
    }

    /// A run that got nowhere in front of a wall was blocked by it, whatever the model made of that.
    pub fn blame_any_wall(&self, ending: Ending) -> Ending {
        use ProblemCode::{ChecksUnmet, GaveUp, Loop, WeakChecks};
        let Some(wall) = Wall::on(&self.observation) else { return ending };
        let is_blocked = match ending.problem.as_ref().map(|problem| problem.code) {
            Some(ChecksUnmet | GaveUp | Loop) => true,
            None if ending.outcome == Outcome::Verified => false,
            None | Some(WeakChecks) => !wall.may_be_the_goal(&self.judge.task),
            Some(_) => false,
        };
        if is_blocked { Ending { answer: ending.answer, ..wall.problem(&self.observation.url).into() } } else { ending }
    }

    pub(super) fn would_challenge_a_wall(&self, call: &ToolCall) -> bool {
        let target = call.arguments["id"].as_u64().and_then(|id| self.observation.element(id as u32));
        let is_at_wall = Wall::on(&self.observation) == Some(Wall::Bot) || target.is_some_and(Wall::is_challenge);
        is_at_wall && Risk::of(&call.name) == Risk::Commits && call.name != "close_tab"
    }

    pub(super) async fn ask_user(&mut self, question: &str) -> Result<Called, Problem> {
        if !self.turned_back_a_question && self.review().await? {
            self.turned_back_a_question = true;
            return Ok(Called::reporting(Report::refused(prompt::NO_NEED_TO_ASK)));
        }
        match Wall::on(&self.observation) {
            // With the browser hidden, the person can still type what a login needs.
            Some(Wall::Login) if !self.desk.can_help(AskReason::Wall) && self.desk.can_help(AskReason::Question) => {}
            Some(wall) => return self.hand_over(wall, question).await,
            None => {}
        }
        let remedy = "Put the answer in the task, or run it in the window or a terminal.";
        let message = format!("The model asked, and nobody was there to answer: {} {remedy}", excerpt(question, 500));
        self.consult(AskReason::Question, question, Problem::new(ProblemCode::NeedsPerson, message)).await
    }

    pub(super) async fn hand_over(&mut self, wall: Wall, question: &str) -> Result<Called, Problem> {
        self.consult(AskReason::Wall, question, wall.problem(&self.observation.url)).await
    }

    async fn consult(&mut self, reason: AskReason, question: &str, if_alone: Problem) -> Result<Called, Problem> {
        Ok(match self.ask(reason, question).await? {
            Some(answer) => Called::reporting(Report::new(Verdict::Answered, prompt::answer(&answer))),
            None => Called {
                ending: Some(Ending { answer: question.into(), ..if_alone.into() }),
                ..Called::reporting(Report::refused("this needs a person, and nobody is there"))
            },
        })
    }
}
