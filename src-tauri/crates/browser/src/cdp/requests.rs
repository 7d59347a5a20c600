//! Shows the guard what pages ask for. The proxy cannot tell that from the browser's own traffic.

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{self, ContinueRequestParams, FailRequestParams, RequestPattern};
use chromiumoxide_cdp::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use chromiumoxide_cdp::cdp::browser_protocol::page::NavigateParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::CloseTargetParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{AddBindingParams, EvaluateParams};
use serde_json::Value;
use url::Url;
use waymark_protocol::BlockedHost;

use super::Call;
use super::sessions::{script, watch_network};
use super::state::{State, text};
use crate::facts::HostBlock;
use crate::guard::Guard;
use crate::outgoing::BINDING;

const WORKER_HOOKS: &str = include_str!("../../js/dist/worker.js");
const MOST_UNTOLD: usize = 50;
/// WebRTC sends UDP past any proxy, and only a browser that Waymark starts can be told not to.
const NO_UDP: &str =
    "for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) delete globalThis[name]";

/// A request that was turned away.
#[derive(Clone, PartialEq)]
pub(crate) struct Block {
    pub host: BlockedHost,
    /// It would have loaded a whole tab.
    pub is_page: bool,
}

/// What a page asked for, on its way to the guard.
pub(super) struct Request {
    url: Option<Url>,
    is_document: bool,
    /// It is from a tab that the agent knows nothing of.
    is_behind: bool,
    /// Set if the browser waits for the ruling.
    held: Option<Held>,
}

struct Held {
    session: String,
    request: String,
    frame: String,
}

impl Request {
    pub async fn judged(self, guard: Guard) -> (Self, Option<BlockedHost>) {
        let blocked = match &self.url {
            Some(url) => guard.judge(url, self.is_document).await,
            None => None,
        };
        (self, blocked)
    }
}

impl State {
    /// Documents are always held until judged, and without the proxy so is all else.
    pub(super) fn interception(&self) -> Call {
        let pattern = RequestPattern {
            resource_type: self.setup.proxied.then_some(ResourceType::Document),
            ..Default::default()
        };
        fetch::EnableParams { patterns: Some(vec![pattern]), ..Default::default() }.into()
    }

    pub(super) fn udp_ban(&self) -> Option<Call> {
        (!self.setup.owned && self.guard.has_lists()).then(|| script(NO_UDP).into())
    }

    pub(super) fn mind_guard(&mut self, session: &str, method: &str, event: &Value) -> Option<Call> {
        let (url, is_document, held) = match method {
            "Fetch.requestPaused" => {
                let (request, frame) = (text(&event["requestId"]), text(&event["frameId"]));
                let held = Held { session: session.to_owned(), request, frame };
                (&event["request"]["url"], event["resourceType"] == "Document", Some(held))
            }
            "Page.frameNavigated" if self.is_off_the_web(&event["frame"]) => {
                return Some(Call::from(NavigateParams::new("about:blank")).on(session));
            }
            // A document that a service worker served was never held.
            "Page.frameNavigated" => (&event["frame"]["url"], true, None),
            _ if !self.setup.proxied => return None,
            // The proxy turns these away. They are judged here only to be listed.
            "Network.requestWillBeSent" if event["type"] != "Document" => (&event["request"]["url"], false, None),
            "Network.webSocketCreated" | "Network.webTransportCreated" => (&event["url"], false, None),
            _ => return None,
        };
        self.unjudged.push(Request {
            url: parsed(url),
            is_document,
            is_behind: self.tab_behind(session).is_some(),
            held,
        });
        None
    }

    /// Chromium keeps pages from leading a tab to these. Should one get there anyway, it does not stay.
    fn is_off_the_web(&self, frame: &Value) -> bool {
        let is_local = |url: Url| matches!(url.scheme(), "file" | "data" | "filesystem");
        self.tab(&text(&frame["id"])).is_some() && parsed(&frame["url"]).is_some_and(is_local)
    }

    /// Notes the guard's ruling, and returns the calls that carry it out.
    pub(super) fn rule(&mut self, request: Request, blocked: Option<BlockedHost>) -> Vec<Call> {
        let tab = request.held.as_ref().filter(|_| request.is_document).and_then(|held| self.tab(&held.frame));
        let (is_page, is_empty_popup) = (tab.is_some(), tab.is_some_and(|tab| tab.is_popup && tab.status.is_none()));
        let is_blocked = blocked.is_some();
        let block = blocked.filter(|_| !request.is_behind).map(|host| Block { host, is_page });
        if let (Some(url), Some(block)) = (&request.url, &block) {
            self.ledger.note_blocked(url, &HostBlock::of(block.host.clone()));
        }
        let has_room = is_page || self.blocks.len() < MOST_UNTOLD;
        self.blocks.extend(block.filter(|block| has_room && !self.blocks.contains(block)));

        let Some(Held { session, request, frame }) = request.held else { return Vec::new() };
        if !is_blocked {
            return vec![Call::from(ContinueRequestParams::new(request)).on(&session)];
        }
        // An aborted navigation leaves the tab on its page, where any other failure would show an error page.
        let reason = if is_page { ErrorReason::Aborted } else { ErrorReason::BlockedByClient };
        let fail = Call::from(FailRequestParams::new(request, reason)).on(&session);
        let close = is_empty_popup.then(|| CloseTargetParams::new(frame).into());
        [fail].into_iter().chain(close).collect()
    }

    /// A worker is attached for its requests alone. None if this is no worker of the run's pages.
    pub(super) fn worker_calls(&self, parent: &str, info: &Value) -> Option<Vec<Call>> {
        let kind = info["type"].as_str().filter(|kind| kind.ends_with("worker"))?;
        let is_in_context = self.context.as_ref().is_some_and(|context| info["browserContextId"] == *context);
        let is_ours = self.setup.owned || is_in_context || !parent.is_empty();
        if !is_ours || text(&info["url"]).starts_with("chrome") {
            return None;
        }
        if self.tab_behind(parent).is_some() && kind == "worker" {
            return Some(Vec::new());
        }
        // A service worker passes on the requests of pages, whose own hooks tell of them.
        let hooks = [AddBindingParams::new(BINDING).into(), EvaluateParams::new(WORKER_HOOKS).into()];
        let hooks = hooks.into_iter().filter(|_: &Call| kind != "service_worker");
        // A dedicated worker's requests are held with those of its page.
        let interception = (!self.setup.proxied && kind != "worker").then(|| self.interception());
        Some([watch_network()].into_iter().chain(interception).chain(hooks).collect())
    }
}

fn parsed(url: &Value) -> Option<Url> {
    Url::parse(url.as_str()?).ok()
}
