//! The tools that run code: Python, and those of outside MCP servers.

use serde_json::Value;
use waymark_protocol::{Called, Concern, Fact, Problem, Record, Report, SandboxKind, ToolCall, ToolDetail, Verdict};

use super::{About, Handler, May, Outbound, Session};
use crate::run::Kit;
use crate::run::facts::CodeRun;
use crate::sandbox::{End, Ran};

pub struct Python {
    pub code: String,
    pub sandbox: SandboxKind,
}

impl Handler for Python {
    fn may(&self) -> May<'_> {
        let concern = if self.sandbox == SandboxKind::None { Concern::UnsandboxedCode } else { Concern::AnyAction };
        May::RunCode(Some(concern), About::Call)
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        session.before_acting();
        let job = session.kit.python.job(&self.code, &session.reading.lists);
        let Ran { output, end, remarks } = match session.kit.python.run(&job, &session.stock.workspace).await {
            Ok(ran) => ran,
            Err(cause) => return Ok(Called::refused(cause)),
        };
        if matches!(end, End::Exit(0)) {
            let printed = session.journal.secrets.scrub(&output);
            session.proof.judge.pieces.add_python(&self.code, &printed, session.page.sighting());
        }
        let output = Some(output).filter(|output| !output.trim().is_empty());
        let (verdict, how, exit_code) = match end {
            End::Exit(0) => (Verdict::Answered, if output.is_some() { CodeRun::Ran } else { CodeRun::Silent }, Some(0)),
            End::Exit(code) => (Verdict::Refused, CodeRun::Failed { code: code.into() }, Some(code)),
            End::Limit(limit) => (Verdict::Refused, CodeRun::Ended { limit: job.describe(limit) }, None),
        };
        let said = Fact::clauses([how.into()].into_iter().chain(remarks).chain(session.kit.python.collected.caveat()));
        let detail = Some(ToolDetail::Python { sandbox: self.sandbox, exit_code });
        Ok(Called::reporting(Report { output, detail, ..Report::new(verdict, said) }))
    }
}

pub struct Outside {
    server: String,
    tool: String,
    schema: Value,
    arguments: Record,
    concern: Option<Concern>,
}

impl Outside {
    pub fn read(kit: &Kit, call: &ToolCall) -> Result<Self, Fact> {
        let offer = kit.outside.offer(&call.name)?;
        let concern = offer.concern.or((!offer.only_reads).then_some(Concern::AnyAction));
        Ok(Self {
            server: offer.server.clone(),
            tool: offer.own_name.clone(),
            schema: offer.tool.parameters.clone(),
            arguments: offer.read(&call.arguments)?,
            concern,
        })
    }
}

impl Handler for Outside {
    fn may(&self) -> May<'_> {
        May::RunCode(self.concern, About::Outside { server: &self.server, tool: &self.tool })
    }

    fn sends(&self) -> Option<Outbound<'_>> {
        Some(Outbound::Tool { server: &self.server, schema: &self.schema, arguments: &self.arguments })
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        Ok(Called::reporting(session.kit.outside.call(&self.server, &self.tool, self.arguments).await))
    }
}
