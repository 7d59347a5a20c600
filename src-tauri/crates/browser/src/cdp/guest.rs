//! What is done differently in the person's own browser, where no proxy can be set and all else is theirs.

use chromiumoxide_cdp::cdp::browser_protocol::network::SetBypassServiceWorkerParams;
use chromiumoxide_cdp::cdp::browser_protocol::page::AddScriptToEvaluateOnNewDocumentParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::{CloseTargetParams, DetachFromTargetParams};
use serde_json::{Value, json};

use super::Call;
use super::sessions::script;
use super::state::{State, text};

/// Such workers serve the person's tabs too, so their requests cannot be held or judged as the run's.
const NO_SHARED_WORKERS: &str = "delete globalThis.SharedWorker; delete Navigator.prototype.serviceWorker";
/// See `js/src/hooks.ts`.
const RELEASE: &str = "dispatchEvent(new Event('waymark:release'))";

impl State {
    pub fn is_personal(&self) -> bool {
        self.setup.personal
    }

    pub fn is_handed(&self, tab: &str) -> bool {
        self.handed.as_deref() == Some(tab)
    }

    /// For each session of one of the run's tabs.
    pub(super) fn guest_calls(&self, tab: &str) -> Vec<Call> {
        if !self.setup.personal {
            return Vec::new();
        }
        // A page that is running already may count on what it has found.
        let run_immediately = Some(!self.is_handed(tab));
        let calls = [
            SetBypassServiceWorkerParams::new(true).into(),
            AddScriptToEvaluateOnNewDocumentParams { run_immediately, ..NO_SHARED_WORKERS.into() }.into(),
            Call::bare("Page.setPrerenderingAllowed").relaying("isAllowed", false.into()),
        ];
        calls.into_iter().chain(self.socket_fence()).collect()
    }

    /// Interception does not see WebSockets, so for those that the lists forbid the network is off.
    pub fn socket_fence(&self) -> Option<Call> {
        let rule = |(pattern, is_allowed): (String, bool)| {
            json!({
                "urlPattern": pattern, "offline": !is_allowed,
                "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
            })
        };
        (self.setup.personal && self.guard.has_lists()).then(|| {
            // A browser whose rules have no `offline` of their own wants one for them all, and refuses this.
            let call = Call::bare("Network.emulateNetworkConditionsByRule");
            call.relaying("matchedNetworkConditions", self.guard.socket_rules().into_iter().map(rule).collect())
        })
    }

    /// Whether a download that the browser tells of is the run's.
    pub(super) fn is_own_download(&self, session: &str, event: &Value) -> bool {
        let frame = text(&event["frameId"]);
        let tab = self.sessions.get(session).map(|attachment| &attachment.tab);
        !self.setup.personal
            || self.tabs.iter().any(|it| tab == Some(&it.id) || it.id == frame || it.documents.contains_key(&frame))
    }

    /// Takes the hooks out of the tab that the person handed over.
    pub fn release_calls(&self, tab: &str) -> Vec<Call> {
        let sessions = if self.is_handed(tab) { self.sessions_in(tab) } else { Vec::new() };
        sessions.iter().map(|session| Call::from(script(RELEASE)).on(session)).collect()
    }

    /// Closes a tab, or only leaves it if it is the person's.
    pub fn parting_call(&self, tab: &str) -> Call {
        match self.is_handed(tab) {
            true => DetachFromTargetParams { session_id: self.tab(tab).map(|it| it.session.clone().into()) }.into(),
            false => CloseTargetParams::new(tab.to_owned()).into(),
        }
    }
}
