//! OpenAI's Chat Completions format, which most providers and local servers speak.

mod reply;
mod request;

use std::io::Cursor;
use std::pin::pin;

use futures::future::{BoxFuture, ready};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use reqwest::header::CONTENT_TYPE;
use serde_json::Value;
use sse_stream::SseByteStream;
use waymark_protocol::ProblemCode;

use self::reply::Assembly;
use super::endpoint::Endpoint;
use super::{Completion, Fault, OnText, Provider, Request};
use crate::text::excerpt;

pub struct ChatCompletions {
    pub endpoint: Endpoint,
    /// Empty leaves the choice to the server.
    pub model: String,
}

impl Provider for ChatCompletions {
    fn complete<'a>(&'a self, request: &'a Request, on_text: OnText<'a>) -> BoxFuture<'a, Result<Completion, Fault>> {
        Box::pin(async move {
            let response = self.endpoint.post("chat/completions", &request::body(&self.model, request)).await?;
            let content_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
            if content_type.is_some_and(|value| value.contains("event-stream")) {
                return self.read_stream(self.endpoint.chunks(response), on_text).await;
            }
            let body = self.endpoint.text(response).await?;
            if body.trim_start().starts_with("data:") {
                return self.read_stream(stream::once(ready(Ok(body.into_bytes()))), on_text).await;
            }
            let mut assembly = Assembly::default();
            assembly.add(&self.parse(&body)?, on_text);
            Ok(assembly.finish())
        })
    }
}

impl ChatCompletions {
    async fn read_stream(
        &self,
        chunks: impl Stream<Item = Result<Vec<u8>, Fault>> + Send,
        on_text: OnText<'_>,
    ) -> Result<Completion, Fault> {
        // Some servers omit the blank line after their last event.
        let chunks = chunks.chain(stream::once(ready(Ok(b"\n\n".to_vec()))));
        let mut events = pin!(SseByteStream::new(chunks.map_ok(Cursor::new).map_err(|fault| fault.problem)));
        let mut assembly = Assembly::default();
        while let Some(event) = events.next().await {
            match event.map_err(|error| self.broke_off(&error.to_string()))?.data.as_deref().map(str::trim) {
                None | Some("") => {}
                Some("[DONE]") => return Ok(assembly.finish()),
                Some(data) => assembly.add(&self.parse(data)?, on_text),
            }
        }
        if assembly.is_complete() { Ok(assembly.finish()) } else { Err(self.broke_off("the stream ended early")) }
    }

    /// Reads a whole reply or one chunk. Gateways put errors here too, under status 200.
    fn parse(&self, text: &str) -> Result<Value, Fault> {
        let json: Value = serde_json::from_str(text).unwrap_or_default();
        if !json["error"].is_null() {
            let status = json["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok());
            return Err(self.endpoint.fault(status.unwrap_or(500), text));
        }
        if !json.is_object() {
            let (base, start) = (self.endpoint.base(), excerpt(text, 80));
            let message = format!("{base} did not answer as a model does, but with \"{start}\". Check the base URL.");
            return Err(Fault::passing(ProblemCode::ModelRejected, message));
        }
        Ok(json)
    }

    fn broke_off(&self, cause: &str) -> Fault {
        let message = format!("The reply from {} broke off: {cause}", self.endpoint.base());
        Fault::passing(ProblemCode::ModelUnreachable, message)
    }
}
