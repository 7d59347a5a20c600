//! A Chat Completions endpoint that answers from a script and remembers what it was asked.

mod reply;

use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

pub use self::reply::Reply;
use crate::{Server, wait_for};

pub struct ScriptedModel {
    server: Server,
    requests: Arc<Mutex<Vec<ModelRequest>>>,
}

impl ScriptedModel {
    /// The one model that the endpoint lists.
    pub const NAME: &str = "scripted";

    /// Computes each reply from its request.
    pub fn start(script: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static) -> Self {
        let requests = Arc::<Mutex<Vec<ModelRequest>>>::default();
        let (script, seen) = (Arc::new(script), requests.clone());
        let complete = async move |headers: HeaderMap, Json(body): Json<Value>| {
            let authorization = headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
            let request = {
                let mut seen = seen.lock().unwrap();
                let request = ModelRequest { number: seen.len() + 1, authorization, body };
                seen.push(request.clone());
                request
            };
            script(&request).into_response(request.number).await
        };
        let routes = Router::new()
            .route("/v1/chat/completions", post(complete))
            .route("/v1/models", get(Json(json!({"data": [{"id": Self::NAME}]}))));
        Self { server: Server::start(routes), requests }
    }

    /// Gives the replies in order, and then the last one again and again.
    pub fn replying(replies: impl Into<Vec<Reply>>) -> Self {
        let replies = replies.into();
        Self::start(move |request| replies[request.number.min(replies.len()) - 1].clone())
    }

    pub fn base_url(&self) -> String {
        self.server.url("/v1")
    }

    pub fn requests(&self) -> Vec<ModelRequest> {
        self.requests.lock().unwrap().clone()
    }

    /// Waits for the request of this number, counted from 1.
    pub fn request(&self, number: usize) -> ModelRequest {
        wait_for("a request to the model", || self.requests.lock().unwrap().get(number - 1).cloned())
    }
}

#[derive(Clone, Debug)]
pub struct ModelRequest {
    /// Counts from 1.
    pub number: usize,
    pub authorization: Option<String>,
    pub body: Value,
}

impl ModelRequest {
    pub fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().unwrap()
    }

    /// The last message, which holds the newest observation.
    pub fn last(&self) -> &str {
        self.messages().last().unwrap()["content"].as_str().unwrap()
    }

    /// The id of the first element whose line holds `text`.
    pub fn find(&self, text: &str) -> Option<u32> {
        let id = |line: &str| line.trim_start().strip_prefix('[')?.split_once(']')?.0.parse().ok();
        self.last().lines().filter(|line| line.contains(text)).find_map(id)
    }

    #[track_caller]
    pub fn id(&self, text: &str) -> u32 {
        self.find(text).unwrap_or_else(|| panic!("no element with {text} in:\n{}", self.last()))
    }
}
