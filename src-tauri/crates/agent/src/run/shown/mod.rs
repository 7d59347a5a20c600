//! A demonstration: a run with no model, whose pilot is the person. Each thing that they do is logged as a call.

mod facts;
mod proof;

use std::time::Instant;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use waymark_browser::{BarEvent, Demonstrated};
use waymark_protocol::{
    Action, Aim, Approve, Called, Driver, Element, Ending, EventKind, Language, Problem, ProblemCode, Task, ToolCall,
};

use super::pointing::Pointing;
use super::receipts::Move;
use super::{Pilot, Session};

/// What the person asks for in the window, where the bar in the page is not.
pub enum Wish {
    Point(Option<Aim>),
    Finish,
}

pub type Wishes = UnboundedSender<Wish>;

pub struct Demonstration {
    wishes: UnboundedReceiver<Wish>,
    /// That of its requirements.
    language: Language,
}

impl Pilot for Demonstration {
    fn driver(&self) -> Driver {
        Driver::Person { routine: None, step: 0, picks: false }
    }

    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(async move {
            let _open_gate = session.leave_to_person();
            let mut pointing = Pointing::begin(session);
            session.page.browser.begin_demonstration().await;
            session.journal.log(EventKind::Showing).await?;
            unless_closed(self.follow(&mut pointing, session, task.limits.max_steps).await)?;
            unless_closed(session.take_last_shown().await)?;
            let finding = pointing.finding();
            drop(pointing);
            proof::conclude(session, finding, self.language).boxed().await
        })
    }
}

impl Demonstration {
    pub fn new(language: Language) -> (Self, Wishes) {
        let (sender, wishes) = unbounded_channel();
        (Self { wishes, language }, sender)
    }

    /// Until the person is done, closes the browser, or has made as many steps as a routine can play.
    async fn follow(&mut self, pointing: &mut Pointing, session: &mut Session, most_steps: u32) -> Result<(), Problem> {
        while session.journal.step < most_steps && session.page.browser.has_tab() {
            let (closed, stirred) = (session.page.browser.closed(), session.page.browser.stirred());
            tokio::select! {
                biased;
                () = closed => break,
                () = stirred => {
                    let shown = session.page.browser.demonstrated().await;
                    session.take_shown(shown).await?;
                }
                event = pointing.next() => {
                    let BarEvent::Pointed(pointed) = event else { break };
                    session.take_last_shown().await?;
                    pointing.take(pointed, session).boxed().await?;
                    session.page.browser.begin_demonstration().await;
                }
                Some(wish) = self.wishes.recv() => match wish {
                    Wish::Point(aim) => {
                        if aim.is_some() {
                            pointing.ask(aim);
                        }
                        session.page.browser.come_forward();
                    }
                    Wish::Finish => break,
                },
            }
        }
        Ok(())
    }

    /// Has the person point at one element of the session's page, and records nothing. None if they leave it.
    pub async fn pick(&mut self, session: &mut Session) -> Result<Option<Element>, Problem> {
        let _open_gate = session.leave_to_person();
        let mut pointing = Pointing::begin(session);
        session.page.browser.remote().lend().await;
        session.journal.log(EventKind::Showing).await?;
        pointing.ask(Some(Aim::Element));
        session.page.browser.come_forward();
        loop {
            tokio::select! {
                () = session.page.browser.closed() => return Ok(None),
                event = pointing.next() => {
                    let BarEvent::Pointed(pointed) = event else { return Ok(None) };
                    match pointing.take(pointed, session).boxed().await? {
                        None => pointing.ask(Some(Aim::Element)),
                        picked => return Ok(picked),
                    }
                }
                Some(wish) = self.wishes.recv() => match wish {
                    Wish::Point(_) => session.page.browser.come_forward(),
                    Wish::Finish => return Ok(None),
                },
            }
        }
    }
}

/// Closing the browser is one way to finish.
fn unless_closed(outcome: Result<(), Problem>) -> Result<(), Problem> {
    outcome.or_else(|problem| if problem.code == ProblemCode::BrowserClosed { Ok(()) } else { Err(problem) })
}

impl Session {
    /// Nobody is asked about what the person sends themselves. Steps that were played before have left the gate
    /// standing, and it is held open until what this gives is dropped.
    fn leave_to_person(&mut self) -> JoinSet<()> {
        self.person.approves = Approve::Never;
        let (gate, mut keeper) = (self.page.browser.gate(), JoinSet::new());
        keeper.spawn(async move {
            loop {
                gate.next().await.release();
            }
        });
        keeper
    }

    /// Takes what is still pending, such as a field that is being typed in, and listens no longer.
    async fn take_last_shown(&mut self) -> Result<(), Problem> {
        let shown = self.page.browser.flush_demonstration().await;
        self.page.browser.end_demonstration().await;
        self.take_shown(shown).await
    }

    async fn take_shown(&mut self, all: Vec<Demonstrated>) -> Result<(), Problem> {
        for shown in all {
            unless_closed(self.log_shown(shown).boxed().await)?;
        }
        Ok(())
    }

    async fn log_shown(&mut self, shown: Demonstrated) -> Result<(), Problem> {
        let (Demonstrated { action, before, screenshot, mut reply }, started) = (shown, Instant::now());
        if before != self.page.seen {
            let screenshot = screenshot.or_else(|| self.page.picture_of(&before));
            self.page.take_look(before, screenshot, &self.journal).await?;
        }
        self.journal.step += 1;
        self.before_acting();
        self.expect_reply_to(Move::Action(&action), None);
        self.account_for(&mut reply).await?;
        self.reading.lists.note(&action, &reply.report);
        (self.page.pending, self.person.page_was_lent) = (Some(reply.observation), true);
        let call = call_for(&action, self.journal.step);
        self.log_call(&call, Called::reporting(reply.report), started).boxed().await.map(drop)
    }
}

/// The call that would have had the browser do the same.
fn call_for(action: &Action, step: u32) -> ToolCall {
    let tagged = if let Value::Object(tagged) = json!(action) { tagged.into_iter().next() } else { None };
    let (name, mut arguments) = tagged.unwrap_or_default();
    if let Some(arguments) = arguments.as_object_mut() {
        arguments.retain(|name, value| !value.is_null() && (name != "submit" || *value == true));
    }
    ToolCall { id: format!("step_{step}"), name, arguments }
}
