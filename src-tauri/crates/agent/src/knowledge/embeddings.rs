//! Texts as vectors, from an endpoint that speaks OpenAI's embeddings format.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use waymark_model::Endpoint;
use waymark_protocol::{Fact, ModelSettings, Problem};

use super::facts::RecallFault;

/// The most that DashScope takes in one request.
pub const BATCH: usize = 10;
const TIMEOUT: Duration = Duration::from_secs(15);

pub struct Embedder {
    endpoint: Endpoint,
    model: String,
    /// Vectors are comparable only if this is the same.
    pub identity: String,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

impl Embedder {
    pub fn new(settings: &ModelSettings, key: Option<String>) -> Result<Self, Problem> {
        let base_url = settings.base_url.trim().trim_end_matches('/').trim_end_matches("/embeddings");
        let model = settings.model.trim().to_owned();
        Ok(Self { endpoint: Endpoint::new(base_url, key)?, identity: format!("{model} {base_url}"), model })
    }

    /// One vector of length 1 for each text.
    pub async fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, Fact> {
        let request = json!({"model": self.model, "input": texts});
        let body = tokio::time::timeout(TIMEOUT, self.endpoint.post("embeddings", &request))
            .await
            .map_err(|_| RecallFault::NoAnswer { seconds: TIMEOUT.as_secs() })?
            .map_err(|fault| fault.problem)?;
        let reply = serde_json::from_str::<Reply>(&body).ok().filter(|reply| reply.data.len() == texts.len());
        let mut items = reply.ok_or(RecallFault::TooFewVectors)?.data;
        items.sort_by_key(|item| item.index);
        Ok(items.into_iter().map(|item| unit(item.embedding)).collect())
    }
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = vector.iter().map(|number| number * number).sum::<f32>().sqrt().max(f32::EPSILON);
    vector.into_iter().map(|number| number / length).collect()
}
