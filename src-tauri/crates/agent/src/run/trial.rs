//! Trying a model before a run depends on it.

use std::time::{Duration, Instant};

use jiff::ZonedDateTime;
use tokio::time::timeout;
use waymark_model::{Defect, Message, Provider};
use waymark_protocol::{ConnectionTest, Problem, ProblemCode};

use super::context::Context;
use super::facts::RunFault;
use super::{Kit, prompt};

pub(super) const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
const TASK: &str = "This is a connection test, with no page. Call note now, with the text \"ping\".";

/// One request with a run's instructions and tools, since a provider may reject any of them. Nothing is run.
pub async fn test_connection(
    provider: &dyn Provider,
    mut kit: Kit,
    has_vision: bool,
) -> Result<ConnectionTest, Problem> {
    kit.outside.start().await;
    let mut context = Context::new(prompt::system(&ZonedDateTime::now()), kit.tools(has_vision, true), None);
    let request = context.request(vec![Message::User { text: TASK.into() }], None);
    let started = Instant::now();
    let outcome = timeout(TIME_TO_ANSWER, provider.complete(&request, &|_| {}))
        .await
        .map_err(|_| Problem::new(ProblemCode::ModelUnreachable, RunFault::SilentModel))?;
    let duration_ms = started.elapsed().as_millis() as u64;
    // Asked only now, since a local server knows the size once it has loaded the model.
    let limit = match &outcome {
        Ok(_) => provider.context_limit().await,
        Err(fault) => fault.context_limit,
    };
    context.limit = limit.map(|limit| limit as usize);
    context.room_for_notes(TASK)?;
    let completion = outcome?;
    if completion.defect == Some(Defect::Malformed) {
        return Err(Problem::new(ProblemCode::ModelRejected, RunFault::NotAModel));
    }
    Ok(ConnectionTest { duration_ms, calls_tools: !completion.calls.is_empty() })
}
