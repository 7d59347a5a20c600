//! The browser's tools.

use waymark_protocol::registry::Risk;
use waymark_protocol::{Action, Called, Problem, ToolCall};

use super::{Handler, May, Session};
use crate::run::facts::FileWork;
use crate::run::receipts::Move;

impl Handler for Action {
    fn may(&self) -> May<'_> {
        match (self.risk(), self) {
            (Risk::Looks, _) | (_, Self::Scroll { .. } | Self::Hover { .. } | Self::SwitchTab { .. }) => May::Look,
            (Risk::Moves | Risk::Commits, _) => May::SendInput(self),
        }
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        // The browser confines an upload to the workspace, but knows nothing of Waymark's own folder inside it.
        let workspace = &session.stock.workspace;
        let is_outside = |path: &String| workspace.hidden().is_some() && workspace.entry(path).is_none();
        if matches!(&self, Self::Upload { path, .. } if path.iter().any(is_outside)) {
            return Ok(Called::refused(FileWork::Outside));
        }
        if let Some(warning) = session.warn_before(Move::Action(&self)).await? {
            return Ok(Called::refused(warning));
        }
        if self.risk() != Risk::Looks {
            session.before_acting();
        }
        let mut reply = session.send(Move::Action(&self)).await?;
        session.account_for(&mut reply).await?;
        session.aids.permit.note_action(&self, &reply.report);
        session.proof.judge.note(&reply.report);
        session.reading.lists.note(&self, &reply.report);
        session.page.pending = Some(reply.observation);
        Ok(Called::reporting(reply.report))
    }
}
