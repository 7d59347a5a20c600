//! The ReAct loop: one model call a step, then the calls that it asked for.

use std::sync::Arc;
use std::time::Instant;

use futures::future::{BoxFuture, join};
use jiff::ZonedDateTime;
use waymark_model::vision::Eye;
use waymark_model::vision::permit::unreadable_in_view;
use waymark_model::{Completion, Provider};
use waymark_proof::loops::{Alarm, Attempt, Trail};
use waymark_proof::walls::Wall;
use waymark_protocol::{
    AskReason, Driver, Ending, EventKind, Fact, ModelSettings, Problem, ProblemCode, Report, Task, ToolCall, Verdict,
};

use super::context::Context;
use super::facts::{NotRun, Question, RunFault, Sight};
use super::think::{Thinking, think};
use super::transcript::Transcript;
use super::{Examiner, Pilot, Session, picture, prompt};
use crate::knowledge::{Librarian, briefing};

/// How often one step's request is shortened because the provider found it too long.
const MOST_OVERFLOWS: usize = 4;

/// The pilot that asks a model.
pub struct React {
    pub settings: ModelSettings,
    pub send_screenshots: bool,
    pub provider: Box<dyn Provider>,
    pub examiner: Arc<Examiner>,
    pub librarian: Option<Librarian>,
    pub eye: Option<Eye>,
}

impl Pilot for React {
    fn driver(&self) -> Driver {
        Driver::Model { model: self.settings.model.clone(), base_url: self.settings.base_url.clone() }
    }

    fn examiner(&self) -> Option<Arc<Examiner>> {
        Some(self.examiner.clone())
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move {
            session.engage(self.examiner.clone(), task);
            let aids = &mut session.aids;
            (aids.librarian, aids.eye, aids.retry) =
                (self.librarian.take(), self.eye.take(), task.limits.retry.clone());
            // An outside server that fails is a warning, and the run goes on without it.
            for warning in session.kit.outside.start().await {
                session.journal.warn(Problem::new(ProblemCode::ToolUnavailable, warning)).await?;
            }
            let tools =
                session.kit.tools(session.aids.eye.is_some(), session.person.desk.can_help(AskReason::Approval));
            let limit = match task.limits.context_tokens {
                None => self.provider.context_limit().await,
                given => given,
            };
            let brief = session.aids.earlier.for_agent(limit)
                + &prompt::task(task)
                + &prompt::attached_tables(&session.read_attached_tables(task).await);
            let mut conversation = Conversation {
                provider: &*self.provider,
                model: &self.settings.model,
                task,
                session,
                context: Context::new(prompt::system(&ZonedDateTime::now()), tools, limit),
                transcript: Transcript::new(brief),
                trail: Trail::default(),
                send_screenshots: self.send_screenshots,
                advice: Vec::new(),
            };
            let ending = conversation.run().await?;
            Ok(session.blame_any_wall(ending))
        })
    }
}

struct Conversation<'a> {
    provider: &'a dyn Provider,
    model: &'a str,
    task: &'a Task,
    session: &'a mut Session,
    context: Context,
    transcript: Transcript,
    trail: Trail,
    send_screenshots: bool,
    /// What the next request says after the page, and no later one.
    advice: Vec<String>,
}

/// What one reply came to.
enum Turn {
    Acted,
    /// Nothing in it could be carried out, for this reason.
    Unusable(Fact),
    Ended(Box<Ending>),
}

impl Conversation<'_> {
    async fn run(&mut self) -> Result<Ending, Problem> {
        let limits = &self.task.limits;
        let mut unusable = 0;
        loop {
            self.session.between_steps().await?;
            self.prepare().await?;
            self.session.next_step(limits.max_steps).await?;
            self.hear_the_person();
            self.tell_requirements()?;
            let asked_at = Instant::now();
            let reply = self.ask_model().await?;
            let took = asked_at.elapsed();
            // A local server may tell its context size only once the first request has loaded the model.
            if self.transcript.len() == 0 && self.context.limit.is_none() {
                self.context.limit = self.provider.context_limit().await.map(|limit| limit as usize);
                // Ollama cuts a request that is too long and says nothing, so such a reply must not be acted on.
                self.measure_room()?;
            }
            self.session.inquiries.note_reply(self.context.limit, took);
            match self.follow(reply).await? {
                Turn::Acted => unusable = 0,
                Turn::Ended(ending) => return Ok(*ending),
                Turn::Unusable(reason) => {
                    unusable += 1;
                    if unusable >= limits.retry.unusable_replies {
                        return Err(Problem::new(
                            ProblemCode::UnusableReply,
                            RunFault::UnusableReplies { count: unusable, last: reason },
                        ));
                    }
                }
            }
            if let Some(ending) = self.mind_loops().await? {
                return Ok(ending);
            }
        }
    }

    /// Looks up the site, and works out what the model should be told beside the page.
    async fn prepare(&mut self) -> Result<(), Problem> {
        if let Some(librarian) = &mut self.session.aids.librarian
            && let Some(recall) = librarian.recall(&self.task.text, &self.session.page.seen).await
        {
            self.session.aids.permit.note_recall(&recall);
            self.transcript.briefing = briefing(&recall);
            self.session.journal.log(EventKind::Recalled { recall }).await?;
        }
        self.advice.extend(self.session.news_of_writes().await?);
        if self.session.seems_done().await? {
            self.advice.push(prompt::CHECKS_HOLD.into());
        } else if let Some(wall) = Wall::on(self.session.observation()) {
            self.advice.push(wall.advice().into());
        } else if unreadable_in_view(self.session.observation()).is_some() {
            let has_eye = self.session.aids.eye.is_some();
            self.advice.push(if has_eye {
                prompt::USE_VISION.into()
            } else {
                format!("Note: {}.", Fact::from(Sight::NoVision))
            });
        }
        Ok(())
    }

    /// After the person has stepped in, what led nowhere before may work.
    fn hear_the_person(&mut self) {
        for line in std::mem::take(&mut self.session.person.news) {
            self.transcript.hear(None, line);
            self.trail = Trail::default();
        }
    }

    /// The first request is the same whether or not the examiner has answered by then.
    fn tell_requirements(&mut self) -> Result<(), Problem> {
        self.session.mind_requirements()?;
        if self.transcript.len() > 0 {
            self.advice.extend(self.session.checklist());
        }
        Ok(())
    }

    fn measure_room(&mut self) -> Result<(), Problem> {
        self.session.aids.notes.room = self.context.room_for_notes(&prompt::task(self.task))?;
        Ok(())
    }

    async fn ask_model(&mut self) -> Result<Completion, Problem> {
        let advice = std::mem::take(&mut self.advice);
        let screenshot = self.session.page.screenshot.as_deref().filter(|_| self.send_screenshots);
        self.context.image = picture::numbered(screenshot, self.session.observation()).await;
        for _ in 0..=MOST_OVERFLOWS {
            self.measure_room()?;
            let request = self.context.fit(&mut self.transcript, &self.session.observation().text, &advice)?;
            let Session { journal, person, reading, page, proof, .. } = &mut *self.session;
            let thinking = think(self.provider, self.model, &request, &self.task.limits.retry, journal);
            let keeping_up = reading.keep_up(page, &mut proof.judge.evidence);
            let (thought, kept_up) = join(person.during(journal, thinking), keeping_up).await;
            kept_up?;
            match thought?? {
                Thinking::Reply { reply, image_rejected } => {
                    self.send_screenshots &= !image_rejected;
                    self.context.calibrate(&request, reply.usage.input_tokens);
                    return Ok(*reply);
                }
                Thinking::Overflow { limit } => self.context.overflowed(&request, limit),
            }
            journal.warn(Problem::new(ProblemCode::ContextTooSmall, RunFault::Shortened)).await?;
        }
        Err(Problem::new(ProblemCode::ContextTooSmall, RunFault::NeverFits { remedy: RunFault::RaiseContext.into() }))
    }

    async fn follow(&mut self, reply: Completion) -> Result<Turn, Problem> {
        let (calls, (reason, correction)) = (reply.calls.clone(), prompt::correction(&reply));
        self.transcript.reply(reply);
        self.transcript.answered_page.clone_from(&self.session.observation().text);
        if !calls.is_empty() {
            return self.carry_out(&calls).await;
        }
        self.session.person.desk.spend_step();
        let warning = RunFault::UnusableReply { reason: Fact::from(&reason) };
        self.session.journal.warn(Problem::new(ProblemCode::UnusableReply, warning)).await?;
        self.session.observe().await?;
        self.transcript.tell(correction.into());
        Ok(Turn::Unusable(reason.into()))
    }

    /// Runs calls in order, up to the first that is refused.
    async fn carry_out(&mut self, calls: &[ToolCall]) -> Result<Turn, Problem> {
        for (index, call) in calls.iter().enumerate() {
            if self.session.is_overtaken().await? {
                return self.drop_calls(&calls[index..]).await;
            }
            self.session.person.desk.spend_step();
            let attempt = Attempt::new(call, self.session.observation());
            let called = match self.trail.bars(&attempt) {
                true => self.session.bar(call, NotRun::Barred).await?,
                false => self.session.call(call).await?,
            };
            if let Some(ending) = called.ending {
                return Ok(Turn::Ended(Box::new(ending)));
            }
            match self.session.person.last_words.take() {
                Some(words) => self.transcript.hear(Some(&call.id), words),
                None => self.transcript.result(&call.id, &called.report),
            }
            let notes = std::mem::take(&mut self.session.aids.notes.fresh);
            // Broken calls and refused finishes have limits of their own, and a person who says no is already watching.
            // A fresh note beside a dead action is no progress.
            let is_aside = called.finishing || called.declined || (!notes.is_empty() && calls.len() > 1);
            self.transcript.keep_notes(notes);
            if called.understood && !is_aside {
                self.trail.record(attempt, &called.report, self.session.observation());
            }
            if called.report.verdict == Verdict::Refused || called.report.fell_short {
                let why = || if called.report.fell_short { NotRun::FellShort } else { NotRun::Skipped };
                // Providers insist on a result for every call, also one that was not run.
                for skipped in &calls[index + 1..] {
                    self.transcript.result(&skipped.id, &Report::refused(why()));
                }
                let nothing_usable = index == 0 && !called.understood;
                return Ok(if nothing_usable { Turn::Unusable(called.report.said()) } else { Turn::Acted });
            }
        }
        Ok(Turn::Acted)
    }

    async fn drop_calls(&mut self, calls: &[ToolCall]) -> Result<Turn, Problem> {
        for call in calls {
            let called = self.session.bar(call, NotRun::Overtaken).await?;
            self.transcript.result(&call.id, &called.report);
        }
        Ok(Turn::Acted)
    }

    /// Escalates from a hint to a new plan to the person, and with nobody there ends the run.
    async fn mind_loops(&mut self) -> Result<Option<Ending>, Problem> {
        let Some(alarm) = self.trail.end_step() else { return Ok(None) };
        let (Alarm::Hint(diagnosis) | Alarm::NewPlan(diagnosis) | Alarm::Person(diagnosis)) = &alarm;
        let stuck = Problem::new(ProblemCode::Loop, RunFault::Stuck { diagnosis: diagnosis.clone() });
        self.session.journal.warn(stuck.clone()).await?;
        match &alarm {
            Alarm::Hint(_) => self.advice.push(prompt::loop_hint(diagnosis)),
            Alarm::NewPlan(_) => self.advice.push(prompt::new_plan(diagnosis)),
            Alarm::Person(_) => {
                let question = stuck.clone().and(Question::WhatNow).into();
                let Some(heard) = self.session.person.ask(AskReason::Loop, question, &self.session.journal).await?
                else {
                    return Ok(Some(stuck.and(RunFault::UnstickIt).into()));
                };
                self.trail = Trail::default();
                self.transcript.hear(None, Fact::from(heard).to_string());
                self.session.observe().await?;
            }
        }
        Ok(None)
    }
}
