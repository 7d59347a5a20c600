//! What is done differently in the person's own browser, where no proxy can be set and all else is theirs.

use chromiumoxide_cdp::cdp::browser_protocol::network::SetBypassServiceWorkerParams;
use chromiumoxide_cdp::cdp::browser_protocol::page::AddScriptToEvaluateOnNewDocumentParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::{CloseTargetParams, DetachFromTargetParams};
use chromiumoxide_cdp::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use url::Url;

use super::Call;
use super::fence::socket_asked_in;
use super::hold::Paused;
use super::sessions::script;
use super::state::{State, text};

const GUEST: &str = include_str!("../../js/dist/guest.js");
/// It would serve the person's tabs too.
const NO_SERVICE_WORKER: &str = "delete Navigator.prototype.serviceWorker";
/// See `js/src/hooks.ts`.
const RELEASE: &str = "dispatchEvent(new Event('waymark:release'))";

/// One that works for a tab of the run's.
pub(super) struct Worker {
    tab: String,
    /// The script of a service worker, which other tabs may be using.
    service: Option<String>,
}

impl State {
    pub fn is_personal(&self) -> bool {
        self.setup.personal
    }

    pub fn is_handed(&self, tab: &str) -> bool {
        self.handed.as_deref() == Some(tab)
    }

    /// For each session of one of the run's tabs. They come before the hooks, which are not to hear the guest script.
    pub(super) fn guest_calls(&self, tab: &str) -> Vec<Call> {
        if !self.setup.personal {
            return Vec::new();
        }
        // A page that is running already may count on what it has found.
        let run_immediately = Some(!self.is_handed(tab));
        let calls = [
            script(GUEST).into(),
            SetBypassServiceWorkerParams::new(true).into(),
            AddScriptToEvaluateOnNewDocumentParams { run_immediately, ..NO_SERVICE_WORKER.into() }.into(),
            Call::bare("Page.setPrerenderingAllowed").relaying("isAllowed", false.into()),
        ];
        calls.into_iter().chain(self.socket_fence()).collect()
    }

    /// None if the worker is to be left alone. Only a handed page can have a service worker to send through.
    pub(super) fn guest_worker_calls(&mut self, parent: &str, session: &str, info: &Value) -> Option<Vec<Call>> {
        if !self.setup.personal {
            return Some(Vec::new());
        }
        let owner = self.sessions.get(parent).map(|it| &it.tab);
        let tab = owner.or(self.workers.get(parent).map(|it| &it.tab))?.clone();
        let (service, calls) = match info["type"].as_str()? {
            "worker" => (None, vec![EvaluateParams::new(GUEST).into(), SetBypassServiceWorkerParams::new(true).into()]),
            "service_worker" if self.is_handed(&tab) => (Some(text(&info["url"])), Vec::new()),
            _ => return None,
        };
        self.workers.insert(session.to_owned(), Worker { tab, service });
        Some(calls.into_iter().chain(self.socket_fence()).collect())
    }

    /// Takes the events of requests that are not the run's, so that nothing else hears of them.
    pub(super) fn mind_guest(&mut self, session: &str, method: &str, event: &Value) -> Option<Vec<Call>> {
        let request = event.get("request").filter(|_| self.setup.personal)?;
        let paused = || (method == "Fetch.requestPaused").then(|| Paused::new(session, event));
        if let Some(socket) = socket_asked_in(request) {
            paused().into_iter().for_each(|question| self.ask_guard(socket.clone(), question));
            return Some(Vec::new());
        }
        let is_passed_on = method != "Fetch.authRequired" && self.is_passed_on(session, request);
        is_passed_on.then(|| paused().iter().map(Paused::proceed).collect())
    }

    /// The run's pages go round a service worker, so what it sends in a page's name is another tab's. A referrer that
    /// is only an origin may be the worker's own.
    fn is_passed_on(&self, session: &str, request: &Value) -> bool {
        let script = self.workers.get(session).and_then(|it| it.service.as_deref());
        let referrer = request["headers"]["Referer"].as_str().and_then(|it| Url::parse(it).ok());
        script.zip(referrer).is_some_and(|(script, referrer)| referrer.path() != "/" && referrer.as_str() != script)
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
        if !self.is_handed(tab) {
            return Vec::new();
        }
        let workers = self.workers.iter().filter(|(_, it)| it.tab == tab && it.service.is_none());
        let workers = workers.map(|(session, _)| Call::from(EvaluateParams::new(RELEASE)).on(session));
        self.sessions_in(tab).iter().map(|session| Call::from(script(RELEASE)).on(session)).chain(workers).collect()
    }

    /// Closes a tab, or only leaves it if it is the person's.
    pub fn parting_call(&self, tab: &str) -> Call {
        match self.is_handed(tab) {
            true => DetachFromTargetParams { session_id: self.tab(tab).map(|it| it.session.clone().into()) }.into(),
            false => CloseTargetParams::new(tab.to_owned()).into(),
        }
    }
}
