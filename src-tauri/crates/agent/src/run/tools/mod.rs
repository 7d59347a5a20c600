//! One handler for each tool. A call is parsed here, once, and held to what its handler says it may do.

mod code;
mod files;
mod finish;
mod lists;
mod page;
mod search;
mod sight;
mod task;

use std::time::Instant;

use futures::FutureExt;
use waymark_proof::walls::Wall;
use waymark_protocol::registry::{self, Command, Risk, RunTool};
use waymark_protocol::{Action, AskReason, Called, Concern, Fact, Problem, ToolCall};

use super::Session;
use super::approval::About;
use super::carry::{Outbound, vet_carrying};
use super::facts::Question;
use super::vetting::{seek_approval, vet_action};

/// The most that a call can do.
enum May<'a> {
    /// It only looks, or speaks to Waymark or the person.
    Look,
    SendInput(&'a Action),
    /// It sends input that is not known yet, and has that vetted once it is.
    Gesture,
    /// It presses a list's pager, and nothing else.
    TurnPages,
    WriteFiles,
    /// It runs code, which can leave any file behind. With no concern, it has been said to only read.
    RunCode(Option<Concern>, About<'a>),
}

trait Handler: Send + Sync {
    fn may(&self) -> May<'_>;

    /// What it takes out of the run.
    fn sends(&self) -> Option<Outbound<'_>> {
        if let May::SendInput(action) = self.may() { Some(Outbound::Action(action)) } else { None }
    }

    fn run(self, session: &mut Session, call: &ToolCall) -> impl Future<Output = Result<Called, Problem>> + Send;
}

/// `started` is moved past any wait for the person.
pub(super) async fn handle(session: &mut Session, call: &ToolCall, started: &mut Instant) -> Result<Called, Problem> {
    let command = registry::parse(&call.name, &call.arguments);
    let turn = Turn { session, call, started };
    let tool = match command {
        Err(reason) => return Ok(misunderstood(reason)),
        Ok(Command::Browser(action)) => return turn.take(action).await,
        Ok(Command::Outside) => match code::Outside::read(&turn.session.kit, call) {
            Ok(outside) => return turn.take_as_evidence(outside).await,
            Err(reason) => return Ok(misunderstood(reason)),
        },
        Ok(Command::Run(tool)) => tool,
    };
    match tool {
        RunTool::Collect(request) => turn.take(request).await,
        RunTool::Query(request) => turn.take(request).await,
        RunTool::SetChecks(request) => turn.take(request).await,
        RunTool::Note { text } => turn.take(task::Note(text)).await,
        RunTool::AskUser { question } => turn.take(task::AskUser(question)).await,
        RunTool::Finish(request) => turn.take(request).await,
        RunTool::VisionAct { instruction, reason } => turn.take(sight::VisionAct { instruction, reason }).await,
        RunTool::VisionAsk { question } => turn.take_as_evidence(sight::VisionAsk(question)).await,
        RunTool::WebSearch { query } => turn.take_as_evidence(search::WebSearch(query)).await,
        RunTool::RunPython { code } => match turn.session.kit.python.sandbox().await {
            Ok(sandbox) => turn.take(code::Python { code, sandbox }).await,
            Err(cause) => Ok(Called::refused(cause)),
        },
        RunTool::ListFiles {} => turn.take(files::List).await,
        RunTool::ReadFile { path, offset } => turn.take(files::Read { path, offset }).await,
        RunTool::WriteFile { path, text } => turn.take(files::Write { path, text }).await,
        RunTool::EditFile { path, old, new } => turn.take(files::Edit { path, old, new }).await,
    }
}

struct Turn<'a> {
    session: &'a mut Session,
    call: &'a ToolCall,
    started: &'a mut Instant,
}

impl Turn<'_> {
    /// For a tool whose answer comes from outside the page.
    async fn take_as_evidence(self, handler: impl Handler) -> Result<Called, Problem> {
        let Self { session, call, started } = self;
        let called = Turn { session, call, started }.take(handler).await?;
        session.witness_tool(call, &called.report);
        Ok(called)
    }

    async fn take(self, handler: impl Handler) -> Result<Called, Problem> {
        let Self { session, call, started } = self;
        let runs_code = matches!(handler.may(), May::RunCode(..));
        if matches!(handler.may(), May::Gesture) {
            session.reading.lists.note_unknown();
        }
        if let Some(outbound) = handler.sends()
            && let Some(refusal) = vet_carrying(session, call, outbound).boxed().await?
        {
            *started = Instant::now();
            return Ok(refusal);
        }
        let refusal = clear(session, call, handler.may()).boxed().await?;
        *started = Instant::now();
        if let Some(refusal) = refusal {
            return Ok(refusal);
        }
        session.stock.receive_downloads(&mut session.page.browser).await?;
        let mut called = handler.run(session, call).boxed().await?;
        if runs_code {
            called.report.files = session.stock.find_made_files().await?;
        }
        Ok(called)
    }
}

/// None means go ahead.
async fn clear(session: &mut Session, call: &ToolCall, may: May<'_>) -> Result<Option<Called>, Problem> {
    let (concern, about) = match may {
        May::SendInput(action) if challenges_a_wall(session, Some(action)) => {
            return hand_over(session).await.map(Some);
        }
        May::Gesture | May::TurnPages if challenges_a_wall(session, None) => return hand_over(session).await.map(Some),
        May::Look | May::Gesture => return Ok(None),
        May::SendInput(action) => return vet_action(session, call, action).await,
        May::TurnPages | May::WriteFiles => (Some(Concern::AnyAction), About::Call),
        May::RunCode(concern, about) => (concern, about),
    };
    session.clearance.consent = None;
    match concern {
        Some(concern) => seek_approval(session, concern, call, None, about).await,
        None => Ok(None),
    }
}

/// With no action, of an input by sight.
fn challenges_a_wall(session: &Session, action: Option<&Action>) -> bool {
    let page = &session.page.seen;
    let target = action.and_then(Action::element).and_then(|id| page.element(id));
    let is_at_wall = Wall::on(page) == Some(Wall::Bot) || target.is_some_and(Wall::is_challenge);
    is_at_wall
        && action.is_none_or(|action| action.risk() == Risk::Commits && !matches!(action, Action::CloseTab { .. }))
}

async fn hand_over(session: &mut Session) -> Result<Called, Problem> {
    let if_alone = Wall::Bot.problem(&session.page.seen.url);
    session.person.consult(AskReason::Wall, Question::Wall.into(), if_alone, &session.journal).await
}

fn misunderstood(reason: impl Into<Fact>) -> Called {
    Called { understood: false, ..Called::refused(reason) }
}
