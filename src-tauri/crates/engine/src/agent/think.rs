//! One model call, tried again under the task's policy while its fault is of a passing kind.

use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::time::sleep;
use waymark_protocol::{EventKind, Problem, ProblemCode, RetryPolicy};

use super::Journal;
use crate::model::{Completion, Provider, Request};

/// Unless the provider asks for longer.
const LONGEST_DELAY: Duration = Duration::from_secs(30);

pub enum Thinking {
    Reply(Completion),
    /// The request was too long, and is not tried again here. `limit` is the context size if the
    /// error names it.
    Overflow {
        limit: Option<u32>,
    },
}

pub async fn think(
    provider: &dyn Provider,
    request: &Request,
    policy: &RetryPolicy,
    journal: &Journal,
) -> Result<Thinking, Problem> {
    let started = Instant::now();
    let mut delays = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(policy.first_delay_ms.into()))
        .with_max_delay(LONGEST_DELAY)
        .with_max_times(policy.attempts.saturating_sub(1) as usize)
        .build();
    let completion = loop {
        let fault = match provider.complete(request, &|text| journal.delta(text)).await {
            Ok(completion) => break completion,
            Err(fault) if fault.problem.code == ProblemCode::ContextTooSmall => {
                return Ok(Thinking::Overflow { limit: fault.context_limit });
            }
            Err(fault) => fault,
        };
        let Some(delay) = delays.next().filter(|_| fault.passing) else { return Err(fault.problem) };
        journal.warn(fault.problem).await?;
        sleep(fault.retry_after.unwrap_or(delay)).await;
    };
    let Completion { text, reasoning, calls, usage, .. } = completion.clone();
    let duration_ms = started.elapsed().as_millis() as u64;
    journal.log(EventKind::Thought { text, reasoning, calls, usage, duration_ms }).await?;
    Ok(Thinking::Reply(completion))
}
