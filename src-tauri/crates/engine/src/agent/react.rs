//! The ReAct loop: one model call a step, then the calls that it asked for.

use futures::future::BoxFuture;
use jiff::ZonedDateTime;
use waymark_protocol::{Driver, ModelSettings, Problem, ProblemCode, Task, ToolCall, Verdict};

use super::think::{Thinking, think};
use super::transcript::Transcript;
use super::{Pilot, Session, prompt};
use crate::model::{Completion, Provider, Request};
use crate::store::Ending;
use crate::tools;

/// The pilot that asks a model.
pub struct React {
    pub settings: ModelSettings,
    pub provider: Box<dyn Provider>,
}

/// What one reply came to.
enum Turn {
    Acted,
    /// Nothing in it could be carried out, for this reason.
    Unusable(String),
    Ended(Ending),
}

impl Pilot for React {
    fn driver(&self) -> Driver {
        Driver::Model { model: self.settings.model.clone(), base_url: self.settings.base_url.clone() }
    }

    fn steer<'a>(&'a self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>> {
        Box::pin(self.run(task, session))
    }
}

impl React {
    async fn run(&self, task: &Task, session: &mut Session) -> Result<Ending, Problem> {
        let system = prompt::system(&ZonedDateTime::now());
        let mut transcript = Transcript::new(prompt::task(task));
        let mut unusable = 0;
        loop {
            session.next_step(task.limits.max_steps).await?;
            let messages = transcript.messages(session.observation());
            let request = Request { system: system.clone(), messages, tools: tools::all().cloned().collect() };
            let completion = match think(&*self.provider, &request, &task.limits.retry, &session.journal).await? {
                Thinking::Reply(completion) => completion,
                Thinking::Overflow { limit } => {
                    let size = limit.map(|limit| format!(" of {limit} tokens")).unwrap_or_default();
                    let message = format!("The request does not fit the model's context{size}.");
                    return Err(Problem::new(ProblemCode::ContextTooSmall, message));
                }
            };
            match follow(completion, &mut transcript, session).await? {
                Turn::Acted => unusable = 0,
                Turn::Ended(ending) => return Ok(ending),
                Turn::Unusable(reason) => {
                    unusable += 1;
                    if unusable >= task.limits.retry.unusable_replies {
                        return Err(unusable_model(unusable, &reason));
                    }
                }
            }
        }
    }
}

async fn follow(completion: Completion, transcript: &mut Transcript, session: &mut Session) -> Result<Turn, Problem> {
    let calls = completion.calls.clone();
    let silent = completion.text.trim().is_empty();
    transcript.reply(completion);
    if !calls.is_empty() {
        return carry_out(&calls, transcript, session).await;
    }
    let reason = if silent { "it was empty" } else { "it called no tool" };
    let warning = format!("The model's reply could not be used: {reason}.");
    session.journal.warn(Problem::new(ProblemCode::UnusableReply, warning)).await?;
    session.observe().await?;
    transcript.tell(prompt::REMINDER.into());
    Ok(Turn::Unusable(reason.into()))
}

/// Runs calls in order, up to the first that is refused.
async fn carry_out(calls: &[ToolCall], transcript: &mut Transcript, session: &mut Session) -> Result<Turn, Problem> {
    for (index, call) in calls.iter().enumerate() {
        let called = session.call(call).await?;
        if let Some(ending) = called.ending {
            return Ok(Turn::Ended(ending));
        }
        transcript.result(&call.id, &called.report);
        if called.report.verdict == Verdict::Refused {
            calls[index + 1..].iter().for_each(|skipped| transcript.skipped(&skipped.id));
            let nothing_usable = index == 0 && !called.understood;
            return Ok(if nothing_usable { Turn::Unusable(called.report.summary) } else { Turn::Acted });
        }
    }
    Ok(Turn::Acted)
}

fn unusable_model(replies: u32, reason: &str) -> Problem {
    let message = format!(
        "The model gave {replies} unusable replies in a row (the last: {reason}). Choose a model that is good at tool calls."
    );
    Problem::new(ProblemCode::UnusableReply, message)
}
