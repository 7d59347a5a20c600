//! `run_task`: a whole task for Waymark's own agent, with its checked result.

use futures::StreamExt;
use rmcp::RoleServer;
use rmcp::model::{CallToolResult, ContentBlock, ProgressNotificationParam};
use rmcp::service::RequestContext;
use serde_json::{Value, json};
use waymark_engine::{Engine, RunOptions, read_task_call};
use waymark_protocol::{Bounds, FollowUp, Outcome, Problem, ProblemCode, RunId, RunResult, RunUpdate, Task, Turn};

use super::refusal;
use crate::progress::Progress;
use crate::report;

/// What the server's command line fixes for every task. No call can widen it.
pub struct Runner {
    pub engine: Engine,
    pub options: RunOptions,
    pub bounds: Bounds,
}

impl Runner {
    pub async fn call(&self, arguments: &Value, context: &RequestContext<RoleServer>) -> CallToolResult {
        let result = match self.run(arguments, context).await {
            Ok(result) => result,
            Err(problem) => return refusal(&format!("refused: {}", problem.message)),
        };
        let content = vec![ContentBlock::text(report::result(&result))];
        let mut reply = match result.outcome {
            Outcome::Verified | Outcome::Unverified => CallToolResult::success(content),
            _ => CallToolResult::error(content),
        };
        reply.structured_content = Some(json!(result));
        reply
    }

    async fn run(&self, arguments: &Value, context: &RequestContext<RoleServer>) -> Result<RunResult, Problem> {
        let (mut asked, follows) =
            read_task_call(arguments).map_err(|cause| Problem::new(ProblemCode::BadInput, cause))?;
        if let Some(id) = follows {
            // The earlier run's bounds and profile stay behind, since they may be wider than this server's.
            let next = self.engine.next_turn(&id, FollowUp { text: asked.text, files: Vec::new() }).await?;
            asked.turn = next.turn.map(|turn| Turn { reopens: turn.reopens && asked.url.is_none(), ..turn });
            (asked.text, asked.url) = (next.text, asked.url.or(next.url));
            if asked.checks.is_empty() {
                (asked.checks, asked.checks_from_template) = (next.checks, next.checks_from_template);
            }
        }
        let task = Task { strategy: self.engine.usual_strategy(&self.options)?, bounds: self.bounds.clone(), ..asked };
        let id = self.engine.start(task, self.options.clone()).await?;
        if context.ct.run_until_cancelled(self.follow(&id, context)).await.is_none() {
            self.engine.stop(&id);
        }
        self.engine.result(&id).await
    }

    /// Resolves when the run has ended.
    async fn follow(&self, id: &RunId, context: &RequestContext<RoleServer>) {
        let (mut updates, mut progress) = (self.engine.subscribe(id, 0), Progress::default());
        while let Some(update) = updates.next().await {
            if let RunUpdate::Event { event } = update
                && let Some(token) = context.meta.get_progress_token()
                && let Some(line) = progress.lines(&event).first()
            {
                let news = ProgressNotificationParam::new(token, event.seq.into()).with_message(line.trim());
                let _ = context.peer.notify_progress(news).await;
            }
        }
    }
}
