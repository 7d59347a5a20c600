//! One server: reaching it, calling it, and reaching it again after it has failed.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{HeaderName, HeaderValue};
use rmcp::model::{
    CallToolRequestParams, CallToolResult, ClientConfig, ContentBlock, Implementation, JsonObject, Tool,
};
use rmcp::service::{ClientInitializeError, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{RoleClient, ServiceError, ServiceExt};
use tokio::time::timeout;
use url::Url;
use waymark_model::{client_for, within_origin};
use waymark_protocol::Fact;
use waymark_text::excerpt;

use super::McpFault;
use super::config::{Place, Program, Spec};
use super::process::Process;
use crate::cause::root_cause;

pub struct Server {
    pub name: String,
    pub spec: Spec,
    link: Option<Link>,
}

struct Link {
    client: RunningService<RoleClient, ClientConfig>,
    process: Option<Process>,
}

impl Server {
    pub fn new(name: String, spec: Spec) -> Self {
        Self { name, spec, link: None }
    }

    /// Starts it and asks for its tools. The error is the cause.
    pub async fn start(&mut self) -> Result<Vec<Tool>, Fact> {
        let (link, tools) = within(self.spec.start_limit, async {
            let link = Link::open(&self.spec.place).await?;
            let tools = link.client.list_all_tools().await;
            Ok((link, tools.map_err(|error| McpFault::NoList { cause: cause(&error) })?))
        })
        .await?;
        self.link = Some(link);
        Ok(tools)
    }

    /// A call is never sent twice, since the first may have had its effect.
    pub async fn call(&mut self, tool: &str, arguments: JsonObject) -> Result<CallToolResult, Fact> {
        let link = match self.link.take().filter(|link| !link.client.is_transport_closed()) {
            Some(link) => link,
            None => within(self.spec.start_limit, Link::open(&self.spec.place)).await?,
        };
        let mut request = CallToolRequestParams::new(tool.to_owned());
        request.arguments = Some(arguments);
        let fault = match timeout(self.spec.timeout, link.client.call_tool(request)).await {
            Ok(Ok(result)) => {
                self.link = Some(link);
                return Ok(result);
            }
            Ok(Err(ServiceError::McpError(error))) => {
                self.link = Some(link);
                return Ok(CallToolResult::error(vec![ContentBlock::text(error.message)]));
            }
            Ok(Err(ServiceError::TransportClosed)) => with_last_words(McpFault::EndedInCall, link.process).await,
            Ok(Err(error)) => cause(&error),
            Err(_) => silence(self.spec.timeout),
        };
        Err(McpFault::MayHaveActed { fault }.into())
    }
}

impl Link {
    async fn open(place: &Place) -> Result<Self, Fact> {
        match place {
            Place::Program(program) => Self::over_pipes(program).await,
            Place::Http { url, headers } => Self::over_http(url, headers).await.map_err(|cause| {
                if url.path().trim_end_matches('/').ends_with("/sse") {
                    McpFault::Perhaps { fault: cause, guess: McpFault::OldTransport.into() }.into()
                } else {
                    cause
                }
            }),
            Place::Sse { .. } => Err(McpFault::OldTransport.into()),
        }
    }

    async fn over_pipes(program: &Program) -> Result<Self, Fact> {
        let (process, pipes) = Process::start(program).await?;
        match introduction().serve(pipes).await {
            Ok(client) => Ok(Self { client, process: Some(process) }),
            Err(_) => Err(with_last_words(McpFault::NotMcp, Some(process)).await),
        }
    }

    async fn over_http(url: &Url, headers: &[(HeaderName, HeaderValue)]) -> Result<Self, Fact> {
        let http = client_for(url).default_headers(headers.iter().cloned().collect()).redirect(within_origin(url));
        let http = http.pool_max_idle_per_host(0).build().map_err(|error| cause(&error))?;
        let config = StreamableHttpClientTransportConfig::with_uri(url.as_str());
        match introduction().serve(StreamableHttpClientTransport::with_client(http, config)).await {
            Ok(client) => Ok(Self { client, process: None }),
            Err(error) => Err(refusal(&error)),
        }
    }
}

fn introduction() -> ClientConfig {
    let mut config = ClientConfig::default();
    config.client_info = Implementation::new("waymark", env!("CARGO_PKG_VERSION"));
    config
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T, Fact>>) -> Result<T, Fact> {
    timeout(limit, work).await.unwrap_or_else(|_| Err(silence(limit)))
}

fn silence(limit: Duration) -> Fact {
    McpFault::Silent { seconds: limit.as_secs_f32().to_string() }.into()
}

async fn with_last_words(fault: McpFault, process: Option<Process>) -> Fact {
    let Some(process) = process else { return fault.into() };
    let Some(words) = process.last_words().await else { return fault.into() };
    McpFault::LastWords { fault: fault.into(), words }.into()
}

fn refusal(error: &ClientInitializeError) -> Fact {
    match error {
        _ if error.is_authorization_required() => McpFault::WantsKey.into(),
        ClientInitializeError::TransportError { error, .. } => cause(error),
        other => cause(other),
    }
}

fn cause(error: &(dyn Error + 'static)) -> Fact {
    let innermost = root_cause(error);
    if innermost.contains("error sending request") {
        McpFault::Unreachable.into()
    } else {
        Fact::verbatim(excerpt(&innermost, 200))
    }
}
