//! The provider: a wire format at an endpoint, and what the server has taught it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use futures::future::BoxFuture;
use serde_json::Value;
use url::Url;
use waymark_protocol::{Api, ModelSettings, Problem};

use super::endpoint::Endpoint;
use super::wire::{Quirk, Wire};
use super::{Completion, Fault, OnText, Provider, Request};
use super::{anthropic, chat, context, discovery, free_form, reading, responses};

pub struct Client {
    endpoint: Endpoint,
    wire: Wire,
    /// Empty leaves the choice to the server.
    model: String,
    quirks: Mutex<Vec<Quirk>>,
}

impl Provider for Client {
    fn complete<'a>(&'a self, request: &'a Request, on_text: OnText<'a>) -> BoxFuture<'a, Result<Completion, Fault>> {
        Box::pin(async move {
            loop {
                let quirks = self.quirks().clone();
                let body = self.body(request, &quirks);
                let exchange = async {
                    let response = self.endpoint.post_with(self.wire.path, (self.wire.headers)(&quirks), &body).await?;
                    reading::read(&self.endpoint, response, (self.wire.assembly)(request, &quirks), on_text).await
                };
                match exchange.await {
                    Ok(mut completion) => {
                        if quirks.contains(&Quirk::ObjectsAsText) {
                            free_form::read_from_text(&mut completion, &request.tools);
                        } else if free_form::came_empty(&mut completion, &request.tools) {
                            self.quirks().push(Quirk::ObjectsAsText);
                            continue;
                        }
                        return Ok(Completion { request: Some(body), ..completion.inspected(&request.tools) });
                    }
                    Err(fault) if self.learn(&fault, request, &body) => {}
                    Err(fault) => return Err(fault),
                }
            }
        })
    }

    fn context_limit(&self) -> BoxFuture<'_, Option<u32>> {
        Box::pin(context::reported_limit(&self.endpoint, &self.model))
    }

    fn models(&self) -> BoxFuture<'_, Result<Vec<String>, Problem>> {
        Box::pin(discovery::listed_models(&self.endpoint))
    }
}

impl Client {
    pub fn new(settings: &ModelSettings, key: Option<String>) -> Result<Self, Problem> {
        let endpoint = Endpoint::new(&settings.base_url, key)?;
        let (wire, endpoint) = match settings.api.unwrap_or_else(|| api_of(&settings.base_url)) {
            Api::Chat => (chat::WIRE, endpoint),
            Api::Responses => (responses::WIRE, endpoint),
            Api::Anthropic => (anthropic::WIRE, endpoint.for_anthropic()),
        };
        Ok(Self { endpoint, wire, model: settings.model.trim().into(), quirks: Mutex::default() })
    }

    fn body(&self, request: &Request, quirks: &[Quirk]) -> Value {
        let rewritten = quirks.contains(&Quirk::ObjectsAsText).then(|| free_form::asked_as_text(request));
        let mut body = (self.wire.body)(rewritten.as_ref().unwrap_or(request), quirks);
        body["stream"] = (!quirks.contains(&Quirk::NoStream)).into();
        if !self.model.is_empty() {
            body["model"] = self.model.as_str().into();
        }
        body
    }

    /// Takes up a quirk that the rejection points to, if that makes the request a different one.
    /// Each is learned once, so the attempts come to an end.
    fn learn(&self, fault: &Fault, request: &Request, rejected: &Value) -> bool {
        let mut quirks = self.quirks();
        let named = self.wire.remedies.iter().filter(|(sign, _)| fault.objection.contains(sign));
        let helps = |quirk: &Quirk| {
            !quirks.contains(quirk) && self.body(request, &[quirks.as_slice(), &[*quirk]].concat()) != *rejected
        };
        let lesson = named.map(|(_, quirk)| *quirk).find(helps);
        quirks.extend(lesson);
        lesson.is_some()
    }

    fn quirks(&self) -> MutexGuard<'_, Vec<Quirk>> {
        self.quirks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The format that an address implies: by the method's path if that was pasted too, or by its host.
pub(super) fn api_of(base_url: &str) -> Api {
    let Ok(url) = Url::parse(base_url.trim()) else { return Api::Chat };
    match (url.path().trim_end_matches('/').rsplit('/').next(), url.host_str().unwrap_or_default()) {
        (Some("completions"), _) => Api::Chat,
        (Some("messages"), _) | (_, "api.anthropic.com") => Api::Anthropic,
        (Some("responses"), _) => Api::Responses,
        (_, host) if host == "api.openai.com" || host.ends_with(".api.openai.com") => Api::Responses,
        _ => Api::Chat,
    }
}
