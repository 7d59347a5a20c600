//! One model call, and its record in the log.

use std::time::Instant;

use waymark_model::{Completion, Fault, Provider, Request};
use waymark_protocol::{EventKind, Problem, ProblemCode, RetryPolicy};

use super::facts::RunFault;
use super::{Journal, outlast};
use crate::secrets::scrubbed_request;

pub enum Thinking {
    Reply {
        reply: Box<Completion>,
        /// The model answered only once the image was left out.
        image_rejected: bool,
    },
    /// The request was too long, and is not tried again here. `limit` is the context size if the
    /// error names it.
    Overflow { limit: Option<u32> },
}

pub async fn think(
    provider: &dyn Provider,
    model: &str,
    request: &Request,
    policy: &RetryPolicy,
    journal: &Journal,
) -> Result<Thinking, Problem> {
    let started = Instant::now();
    let (mut request, mut image_rejected) = (scrubbed_request(&journal.secrets, request)?, false);
    let mut completion = loop {
        let blames_image = |fault: &Fault| request.image.is_some() && fault.may_be_about_image();
        let attempt = || async {
            provider.complete(&request, &|text| journal.delta(text)).await.map_err(|mut fault| {
                fault.passing &= !blames_image(&fault);
                fault
            })
        };
        match outlast(policy, Some(journal), attempt).await {
            Ok(completion) => break completion,
            Err(fault) if fault.problem.code == ProblemCode::ContextTooSmall => {
                return Ok(Thinking::Overflow { limit: fault.context_limit });
            }
            Err(fault) if blames_image(&fault) => (request.to_mut().image, image_rejected) = (None, true),
            Err(fault) => return Err(fault.problem),
        }
    };
    if image_rejected {
        journal.warn(Problem::new(ProblemCode::ImagesRejected, RunFault::ImagesRejected)).await?;
    }
    let duration_ms = started.elapsed().as_millis() as u64;
    let request = match completion.request.take() {
        Some(body) => Some(journal.keep_request(body).await?),
        None => None,
    };
    let Completion { text, reasoning, calls, usage, .. } = completion.clone();
    journal
        .log(EventKind::Thought { model: model.into(), text, reasoning, calls, usage, request, duration_ms })
        .await?;
    Ok(Thinking::Reply { reply: Box::new(completion), image_rejected })
}

#[cfg(test)]
mod tests {
    use axum::Router;
    use axum::http::StatusCode;
    use tokio::net::TcpListener;
    use tokio::sync::broadcast;
    use waymark_model::{Message, connect};
    use waymark_protocol::{Driver, ModelSettings, Task};
    use waymark_store::Store;

    use super::*;

    #[tokio::test]
    async fn a_rejected_image_is_left_out_with_one_warning() {
        let answer = |body: String| async move {
            match body.contains("image_url") {
                true => (StatusCode::BAD_REQUEST, "content must be a string"),
                false => (StatusCode::OK, r#"{"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}"#),
            }
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base_url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        let provider = connect(&ModelSettings { base_url, ..Default::default() }, None).unwrap();
        let home = tempfile::tempdir().unwrap();
        let (store, task) = (Store::open(home.path()).unwrap(), Task::default());
        let driver = Driver::Model { model: "m".into(), base_url: String::new() };
        let claim = store.begin(task.clone(), driver).await.unwrap();
        let journal = Journal::new(claim.id.clone(), store.clone(), broadcast::channel(1).0);
        let messages = vec![Message::User { text: "Task".into() }];
        let request = Request { system: String::new(), messages, tools: Vec::new(), image: Some(vec![1]) };

        let thinking = think(&*provider, "m", &request, &task.limits.retry, &journal).await.unwrap();
        assert!(matches!(thinking, Thinking::Reply { reply, image_rejected: true } if reply.text == "Hi"));
        let (events, _) = store.events(&claim.id, 1).await.unwrap();
        assert_eq!(events.len(), 2);
        assert!(
            matches!(&events[0].kind, EventKind::Warned { problem, .. } if problem.code == ProblemCode::ImagesRejected)
        );
    }
}
