//! A Chat Completions endpoint that answers from a script and remembers what it was asked.

mod reply;
mod stand_in;

use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

pub use self::reply::Reply;
pub use self::stand_in::StandIn;
use crate::{Server, wait_for};

type Script = Arc<dyn Fn(&ModelRequest) -> Reply + Send + Sync>;

/// The script plays the agent. A [`StandIn`] answers the examiner's requests, which are counted apart.
pub struct ScriptedModel {
    server: Server,
    requests: Arc<Mutex<Vec<ModelRequest>>>,
    stand_in: Arc<Mutex<StandIn>>,
}

impl ScriptedModel {
    /// The one model that the endpoint lists.
    pub const NAME: &str = "scripted";

    /// Computes each reply from its request.
    pub fn start(script: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static) -> Self {
        let (requests, stand_in) = (Arc::<Mutex<Vec<ModelRequest>>>::default(), Arc::<Mutex<StandIn>>::default());
        let (script, seen, examiner): (Script, _, _) = (Arc::new(script), requests.clone(), stand_in.clone());
        let complete = async move |headers: HeaderMap, Json(body): Json<Value>| {
            let authorization = headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
            let mut request = ModelRequest { number: 1, authorization, body };
            {
                let mut seen = seen.lock().unwrap();
                request.number += seen.iter().filter(|earlier| earlier.inquiry() == request.inquiry()).count();
                seen.push(request.clone());
            }
            let (number, examiner) = (request.number, examiner.lock().unwrap().clone());
            // A script may wait for its test, and must not keep the other party waiting.
            let reply = move || if request.inquiry().is_some() { examiner.reply(&request) } else { script(&request) };
            spawn_blocking(reply).await.unwrap().into_response(number).await
        };
        let routes = Router::new()
            .route("/v1/chat/completions", post(complete))
            .route("/v1/models", get(Json(json!({"data": [{"id": Self::NAME}]}))));
        Self { server: Server::start(routes), requests, stand_in }
    }

    /// Gives the replies in order, and then the last one again and again.
    pub fn replying(replies: impl Into<Vec<Reply>>) -> Self {
        let replies = replies.into();
        Self::start(move |request| replies[request.number.min(replies.len()) - 1].clone())
    }

    pub fn examiner(self, stand_in: StandIn) -> Self {
        *self.stand_in.lock().unwrap() = stand_in;
        self
    }

    pub fn base_url(&self) -> String {
        self.server.url("/v1")
    }

    /// The agent's requests.
    pub fn requests(&self) -> Vec<ModelRequest> {
        self.asked(None)
    }

    /// Waits for the agent's request of this number, counted from 1.
    pub fn request(&self, number: usize) -> ModelRequest {
        wait_for("a request to the model", || {
            let requests = self.requests.lock().unwrap();
            requests.iter().find(|request| request.number == number && request.inquiry().is_none()).cloned()
        })
    }

    /// The examiner's requests that offer this tool.
    pub fn examined(&self, tool: &str) -> Vec<ModelRequest> {
        self.asked(Some(tool))
    }

    fn asked(&self, inquiry: Option<&str>) -> Vec<ModelRequest> {
        self.requests.lock().unwrap().iter().filter(|request| request.inquiry() == inquiry).cloned().collect()
    }
}

#[derive(Clone, Debug)]
pub struct ModelRequest {
    /// Counts from 1, for the agent and for each of the examiner's tools.
    pub number: usize,
    pub authorization: Option<String>,
    pub body: Value,
}

impl ModelRequest {
    /// The one tool of a request that is the examiner's.
    pub fn inquiry(&self) -> Option<&str> {
        let [tool] = &self.body["tools"].as_array()?[..] else { return None };
        tool["function"]["name"].as_str().filter(|name| ["requirements", "verdict", "intent"].contains(name))
    }

    /// The name and kind of each piece of evidence that a request for a verdict shows.
    pub fn evidence(&self) -> Vec<(&str, &str)> {
        let named = self.last().lines().filter(|line| line.starts_with("[e")).filter_map(|it| it[1..].split_once("] "));
        named.map(|(name, rest)| (name, rest.split([' ', ':']).next().unwrap())).collect()
    }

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
