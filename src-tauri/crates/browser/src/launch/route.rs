//! Puts the guard's proxy in a browser's way, where that can be done.

use chromiumoxide_cdp::cdp::browser_protocol::target::CreateBrowserContextParams;
use url::Url;

use crate::cdp::Cdp;
use crate::facts::LaunchFault;
use crate::fault::Result;
use crate::guard::{Guard, Proxy, Upstream};
use crate::hosts::HostPattern;

/// Without one, requests are judged by interception.
pub(crate) async fn proxy_for(guard: &Guard, cdp_url: Option<&str>) -> std::result::Result<Option<Proxy>, LaunchFault> {
    let is_wanted = match cdp_url {
        // A proxy needs a context of its own, which has none of that browser's logins.
        Some(url) => guard.has_lists() && is_on_this_computer(url),
        None => guard.has_lists() || !Upstream::system().is_beyond_us(),
    };
    if !is_wanted {
        return Ok(None);
    }
    Proxy::start(guard.clone()).await.map(Some).map_err(|error| LaunchFault::NoPort { error: error.to_string() })
}

fn is_on_this_computer(cdp_url: &str) -> bool {
    let Ok(url) = Url::parse(cdp_url) else { return false };
    ["localhost", "127.0.0.1", "::1"].iter().any(|host| HostPattern::parse(host).is_ok_and(|host| host.matches(&url)))
}

pub(super) fn flags(proxy: &Proxy) -> Vec<String> {
    vec![
        format!("--proxy-server={}", proxy.url()),
        format!("--proxy-bypass-list={}", Proxy::BYPASS),
        "--disable-quic".into(),
        // Chrome reads the first, and the headless shell the second.
        "--webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
    ]
}

/// Has the tabs open in a new context, which uses the proxy and ends with the link at the latest.
pub(crate) async fn enter_context(cdp: &Cdp, proxy: Option<&Proxy>) -> Result<()> {
    let mut params = CreateBrowserContextParams::builder();
    if let Some(proxy) = proxy {
        params = params.proxy_server(proxy.url()).proxy_bypass_list(Proxy::BYPASS);
    }
    let created = cdp.call(params.dispose_on_detach(true).build()).await?;
    cdp.update(|state| state.context = created["browserContextId"].as_str().map(str::to_owned));
    Ok(())
}
