//! Finds a browser and owns its process, or reaches one that is already running.

mod personal;
mod pipe;
mod preferences;
mod process;
mod profile;
mod program;
mod route;
mod standby;

use std::env;
use std::time::Duration;

pub use personal::{Chrome, Personal};
pub(crate) use process::{Process, Recipe};
pub use profile::ProfileLease;
pub(crate) use program::Program;
pub(crate) use route::{enter_context, proxy_for};
pub(crate) use standby::Borrowed;
pub use standby::Standby;
use url::Url;
use waymark_protocol::{Fact, Problem};

use crate::cdp::Link;
use crate::facts::LaunchFault;

const CONNECT_LIMIT: Duration = Duration::from_secs(15);

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub(crate) async fn attach(given: &str) -> Result<Link, Problem> {
    let address = socket_address(given).await?;
    let cause = match tokio::time::timeout(CONNECT_LIMIT, Link::over_socket(&address)).await {
        Ok(Ok(link)) => return Ok(link),
        Ok(Err(error)) => Fact::verbatim(error),
        Err(_) => LaunchFault::NoAnswer.into(),
    };
    Err(LaunchFault::MuteAt { address, cause }.into())
}

/// A running browser's socket, from its `ws://` address or from its `http://` one.
async fn socket_address(given: &str) -> Result<String, LaunchFault> {
    let failed = |cause| LaunchFault::NoneAt { address: given.to_owned(), cause };
    let mut url = Url::parse(given).map_err(|error| failed(Fact::verbatim(error)))?;
    if url.scheme().starts_with("ws") {
        return Ok(given.to_owned());
    }
    url.set_path("/json/version");
    let ask = async {
        let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(10)).build()?;
        client.get(url).send().await?.error_for_status()?.json::<serde_json::Value>().await
    };
    let version = ask.await.map_err(|error| failed(Fact::verbatim(error.without_url())))?;
    let address = version["webSocketDebuggerUrl"].as_str();
    address.map(str::to_owned).ok_or_else(|| failed(LaunchFault::NoSocket.into()))
}
