//! A provider's address and key, and HTTP exchanges with it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::{Stream, StreamExt};
use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder, RequestBuilder, Response};
use serde_json::Value;
use url::{Host, Url};
use waymark_protocol::{Problem, ProblemCode};

use super::facts::ModelFault;
use super::fault::Asker;
use super::wire::Headers;
use super::{Fault, patience};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Long, because a local model on a CPU is silent while it reads the prompt.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(300);
const MAX_REPLY_BYTES: usize = 32 << 20;
const MAX_REDIRECTS: usize = 5;
const ANTHROPIC_VERSION: &str = "2023-06-01";

pub struct Endpoint {
    base: Url,
    key: Option<String>,
    auth: Auth,
    client: Client,
    has_answered: AtomicBool,
    sees: bool,
}

/// How the key is presented.
enum Auth {
    Bearer,
    Anthropic,
    /// Azure's older addresses take a bearer for a sign-in token.
    AzureKey,
}

/// Accepts a base URL also as people paste it: with a final slash, or with the method's own path.
pub fn parse_base_url(text: &str) -> Result<Url, Problem> {
    let bad = |fault| Problem::new(ProblemCode::BadInput, fault);
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or_else(|| bad(ModelFault::NotABaseUrl { text: text.into() }))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(bad(ModelFault::PasswordInUrl));
    }
    // Whoever owns that name would be sent the key.
    if url.host_str().is_some_and(|host| host.starts_with("your-resource.")) {
        return Err(bad(ModelFault::AzurePlaceholder));
    }
    let path = url.path().trim_end_matches('/');
    let methods = ["/chat/completions", "/responses", "/messages"];
    let path = methods.iter().find_map(|method| path.strip_suffix(method)).unwrap_or(path).to_owned();
    url.set_path(&path);
    Ok(url)
}

impl Endpoint {
    pub fn new(base_url: &str, key: Option<String>) -> Result<Self, Problem> {
        let base = parse_base_url(base_url)?;
        if key.as_ref().is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(Problem::new(ProblemCode::BadKey, ModelFault::MalformedKey));
        }
        let client = client_for(&base)
            .user_agent(concat!("waymark/", env!("CARGO_PKG_VERSION")))
            .redirect(within_origin(&base))
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT);
        let client = client.build().map_err(|error| Fault::unreachable(&base, &error).problem)?;
        let auth = if base.path().contains("/openai/deployments/") { Auth::AzureKey } else { Auth::Bearer };
        Ok(Self { base, key, auth, client, has_answered: AtomicBool::new(false), sees: false })
    }

    /// Anthropic's own clients take the address without `/v1`, so that is how gateways publish it.
    pub(super) fn for_anthropic(self) -> Self {
        let base = if self.base.path().ends_with("/v1") { self.base.clone() } else { self.url("v1") };
        Self { base, auth: Auth::Anthropic, ..self }
    }

    /// A vision model's faults have remedies of their own.
    pub(super) fn for_vision(self) -> Self {
        Self { sees: true, ..self }
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    /// Null where the answer is no JSON.
    pub async fn get(&self, path: &str) -> Result<Value, Fault> {
        let body = self.text(self.send(self.client.get(self.url(path))).await?).await?;
        Ok(serde_json::from_str(&body).unwrap_or_default())
    }

    /// Gives the answer's body.
    pub async fn post(&self, path: &str, body: &Value) -> Result<String, Fault> {
        self.text(self.post_with(path, &[], body).await?).await
    }

    pub(super) async fn post_with(&self, path: &str, headers: Headers, body: &Value) -> Result<Response, Fault> {
        let request = self.client.post(self.url(path)).json(body);
        self.send(headers.iter().fold(request, |request, (name, value)| request.header(*name, *value))).await
    }

    /// A reply's bytes as they arrive, up to the size limit.
    pub fn chunks(&self, response: Response) -> impl Stream<Item = Result<Vec<u8>, Fault>> + Send {
        let mut received = 0;
        response.bytes_stream().map(move |chunk| {
            let chunk = chunk.map_err(|error| Fault::unreachable(&self.base, &error))?;
            received += chunk.len();
            if received > MAX_REPLY_BYTES {
                return Err(Fault::lasting(ProblemCode::ModelRejected, ModelFault::TooLarge));
            }
            Ok(chunk.into())
        })
    }

    pub async fn text(&self, response: Response) -> Result<String, Fault> {
        let bytes = futures::TryStreamExt::try_concat(self.chunks(response)).await?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Sorts an error that the provider sent. Some quote the key, which must not reach the history.
    pub fn fault(&self, status: u16, body: &str) -> Fault {
        // A placeholder for a local server, such as "x", would match ordinary words.
        let secret = self.key.as_ref().filter(|key| key.len() > 5);
        let body = secret.map_or_else(|| body.into(), |key| body.replace(key, "[key]"));
        Fault::answered(&self.base, status, &body, Asker { has_key: self.key.is_some(), sees: self.sees })
    }

    fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches('/')));
        url
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, Fault> {
        let response = self.signed(request).send().await.map_err(|error| Fault {
            never_answered: !self.has_answered.load(Ordering::Relaxed),
            ..Fault::unreachable(&self.base, &error)
        })?;
        self.has_answered.store(true, Ordering::Relaxed);
        if response.status().is_success() {
            return Ok(response);
        }
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let body = self.text(response).await.unwrap_or_default();
        Err(patience::advised(self.fault(status, &body), &headers))
    }

    fn signed(&self, mut request: RequestBuilder) -> RequestBuilder {
        if matches!(self.auth, Auth::Anthropic) {
            request = request.header("anthropic-version", ANTHROPIC_VERSION);
        }
        let Some(key) = &self.key else { return request };
        match self.auth {
            Auth::Bearer => request.bearer_auth(key),
            Auth::Anthropic => request.header("x-api-key", key),
            Auth::AzureKey => request.header("api-key", key),
        }
    }
}

/// A proxy would look for a local server on its own machine.
pub fn client_for(url: &Url) -> ClientBuilder {
    match (is_loopback(url), url.scheme()) {
        // Loading the system's certificates is slow, and fails where there are none.
        (true, "http") => Client::builder().no_proxy().tls_certs_only([]),
        (true, _) => Client::builder().no_proxy(),
        (false, _) => Client::builder(),
    }
}

/// A redirect to another origin would take the key and the pages along.
pub fn within_origin(base: &Url) -> Policy {
    let origin = base.origin();
    Policy::custom(move |attempt| {
        let allowed = attempt.url().origin() == origin && attempt.previous().len() <= MAX_REDIRECTS;
        if allowed { attempt.follow() } else { attempt.stop() }
    })
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_url_is_taken_as_people_paste_it() {
        for base in ["http://127.0.0.1:1/v1", " http://127.0.0.1:1/v1/ ", "http://127.0.0.1:1/v1/chat/completions"] {
            assert_eq!(Endpoint::new(base, None).unwrap().url("models").as_str(), "http://127.0.0.1:1/v1/models");
        }
        for base in ["localhost:8080/v1", "", "https://YOUR-RESOURCE.azure.test", "https://me:secret@api.test/v1"] {
            assert_eq!(parse_base_url(base).unwrap_err().code, ProblemCode::BadInput);
        }
    }
}
