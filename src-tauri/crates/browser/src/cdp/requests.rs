//! Shows the guard what pages ask for. The proxy cannot tell that from the browser's own traffic.

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{self, RequestPattern, RequestStage};
use chromiumoxide_cdp::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use chromiumoxide_cdp::cdp::browser_protocol::page::NavigateParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{AddBindingParams, EvaluateParams};
use serde_json::Value;
use url::Url;
use waymark_protocol::BlockedHost;

use super::Call;
use super::hold::{Paused, ruling};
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
    held: Option<Paused>,
    /// What is held only asks about a socket, and goes nowhere.
    is_question: bool,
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
    /// Documents are always paused until judged, and without the proxy so is all else. So is what may be held,
    /// and what a script asks for, since only a paused request tells of a demand to sign in.
    pub(super) fn interception(&self) -> Call {
        use ResourceType::{Document, Fetch, Ping, Xhr};
        let kinds = match (self.setup.proxied, self.hold.is_on()) {
            (false, _) => vec![None],
            (true, false) => [Document, Xhr, Fetch].map(Some).into(),
            (true, true) => [Document, Xhr, Fetch, Ping].map(Some).into(),
        };
        let patterns = kinds.into_iter().map(|resource_type| RequestPattern { resource_type, ..Default::default() });
        // A document may turn out to be a PDF.
        let response = RequestPattern::builder().resource_type(Document).request_stage(RequestStage::Response).build();
        let patterns = Some(patterns.chain([response]).collect());
        fetch::EnableParams { patterns, handle_auth_requests: Some(true) }.into()
    }

    pub(super) fn udp_ban(&self) -> Option<Call> {
        (!self.setup.owned && !self.setup.personal && self.guard.has_lists()).then(|| script(NO_UDP).into())
    }

    pub(super) fn mind_guard(&mut self, session: &str, method: &str, event: &Value) -> Option<Call> {
        let (url, is_document, held) = match method {
            "Fetch.requestPaused" => {
                (&event["request"]["url"], event["resourceType"] == "Document", Some(Paused::new(session, event)))
            }
            "Page.frameNavigated" if self.is_off_the_web(&event["frame"]) => {
                return Some(Call::from(NavigateParams::new("about:blank")).on(session));
            }
            // A document that a service worker served was never held.
            "Page.frameNavigated" => (&event["frame"]["url"], true, None),
            "Network.webSocketCreated" if self.setup.personal => (&event["url"], false, None),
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
            is_question: false,
        });
        None
    }

    pub(super) fn ask_guard(&mut self, socket: Url, question: Paused) {
        let (is_behind, held) = (self.tab_behind(&question.session).is_some(), Some(question));
        self.unjudged.push(Request { url: Some(socket), is_document: false, is_behind, held, is_question: true });
    }

    /// Chromium keeps pages from leading a tab to these. Should one get there anyway, it does not stay.
    fn is_off_the_web(&self, frame: &Value) -> bool {
        let is_local = |url: Url| matches!(url.scheme(), "file" | "data" | "filesystem");
        self.tab(&text(&frame["id"])).is_some() && parsed(&frame["url"]).is_some_and(is_local)
    }

    /// Notes the guard's ruling, and returns the calls that carry it out.
    pub(super) fn rule(&mut self, request: Request, blocked: Option<BlockedHost>) -> Vec<Call> {
        let tab = request.held.as_ref().filter(|_| request.is_document).and_then(|held| self.tab(&held.frame));
        let is_page = tab.is_some();
        let is_blocked = blocked.is_some();
        let block = blocked.filter(|_| !request.is_behind).map(|host| Block { host, is_page });
        if let (Some(url), Some(block)) = (&request.url, &block) {
            self.ledger.note_blocked(url, &HostBlock::of(block.host.clone()));
        }
        let has_room = is_page || self.blocks.len() < MOST_UNTOLD;
        self.blocks.extend(block.filter(|block| has_room && !self.blocks.contains(block)));

        let mut calls = self.move_fence();
        calls.extend(match request.held {
            None => Vec::new(),
            Some(paused) if request.is_question => vec![paused.fail(ErrorReason::Aborted)],
            Some(paused) if !is_blocked => self.admit(paused),
            Some(paused) if is_page => self.abort(&paused),
            Some(paused) => vec![paused.fail(ErrorReason::BlockedByClient)],
        });
        calls
    }

    /// A worker is attached for its requests alone. None if this is no worker of the run's pages.
    pub(super) fn worker_calls(&mut self, parent: &str, session: &str, info: &Value) -> Option<Vec<Call>> {
        let kind = info["type"].as_str().filter(|kind| kind.ends_with("worker"))?;
        let is_in_context = self.context.as_ref().is_some_and(|context| info["browserContextId"] == *context);
        let is_ours = self.setup.owned || is_in_context || !parent.is_empty();
        if !is_ours || text(&info["url"]).starts_with("chrome") {
            return None;
        }
        let guest = self.guest_worker_calls(parent, session, info)?;
        if self.tab_behind(parent).is_some() && kind == "worker" {
            return Some(guest);
        }
        // A service worker passes on the requests of pages, whose own hooks tell of them.
        let hooks = [AddBindingParams::new(BINDING).into(), EvaluateParams::new(WORKER_HOOKS).into()];
        let holding = self.hold.is_on().then(|| EvaluateParams::new(ruling("hold")).into());
        let hooks = hooks.into_iter().chain(holding).filter(|_: &Call| kind != "service_worker");
        // A dedicated worker's requests are held with those of its page.
        let interception = (kind != "worker").then(|| self.interception());
        Some([watch_network()].into_iter().chain(guest).chain(interception).chain(hooks).collect())
    }
}

fn parsed(url: &Value) -> Option<Url> {
    Url::parse(url.as_str()?).ok()
}
