//! Finding model servers on this computer, and trying a model before a run depends on it.

use std::time::{Duration, Instant};

use futures::future::join_all;
use serde_json::{Value, json};
use tokio::time::timeout;
use waymark_protocol::{ConnectionTest, LocalServer, Problem, ProblemCode};

use super::endpoint::Endpoint;
use super::{Defect, Message, Provider, Request, presets};
use crate::tools::Tool;

const DETECTION_TIMEOUT: Duration = Duration::from_secs(3);
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

/// The servers, among `base_urls`, that list their models. No key is sent.
pub async fn detect_local_servers(base_urls: &[String]) -> Vec<LocalServer> {
    let answers = join_all(base_urls.iter().map(|base_url| timeout(DETECTION_TIMEOUT, probe(base_url)))).await;
    answers.into_iter().flatten().flatten().collect()
}

async fn probe(base_url: &str) -> Option<LocalServer> {
    let endpoint = Endpoint::new(base_url, None).ok()?;
    let body = endpoint.text(endpoint.get("models").await.ok()?).await.ok()?;
    let listing: Value = serde_json::from_str(&body).ok()?;
    // Ollama with nothing pulled has `null` here.
    let models = listing.get("data")?.as_array().into_iter().flatten();
    let base = endpoint.base();
    let name = match listing["data"][0]["owned_by"].as_str() {
        Some("llamacpp") => "llama.cpp",
        _ => base.port().and_then(presets::local_server_on).unwrap_or(base.authority()),
    };
    Some(LocalServer {
        name: name.into(),
        base_url: base_url.into(),
        models: models.filter_map(|model| model["id"].as_str().map(String::from)).collect(),
    })
}

/// One small request, made as a run would make it.
pub async fn test_connection(provider: &dyn Provider) -> Result<ConnectionTest, Problem> {
    let request = Request {
        image: None,
        system: "This is a connection test.".into(),
        messages: vec![Message::User { text: "Call the ping tool now.".into() }],
        tools: vec![Tool {
            name: "ping".into(),
            description: "Confirm that the connection works.".into(),
            parameters: json!({"type": "object", "properties": {}}),
        }],
    };
    let started = Instant::now();
    let silent = "The model did not answer within a minute. If it is still loading, try again.";
    let completion = timeout(TEST_TIMEOUT, provider.complete(&request, &|_| {}))
        .await
        .map_err(|_| Problem::new(ProblemCode::ModelUnreachable, silent))?
        .map_err(|fault| fault.problem)?;
    if completion.defect == Some(Defect::Malformed) {
        let message = "The server did not answer as a model does. Check the base URL, which often ends in /v1.";
        return Err(Problem::new(ProblemCode::ModelRejected, message));
    }
    Ok(ConnectionTest { duration_ms: started.elapsed().as_millis() as u64, calls_tools: !completion.calls.is_empty() })
}
