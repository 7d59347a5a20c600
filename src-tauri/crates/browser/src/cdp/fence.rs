//! Interception does not see WebSockets, and the person's browser has no proxy of ours. So there the network is off
//! for every socket that the guard has not passed.

use serde_json::{Value, json};
use url::Url;

use super::Call;
use super::state::State;

/// See `js/src/guest.ts`.
const QUESTION: &str = "/.waymark-socket";

/// The socket that a page is about to open, if this request only asks about it.
pub(super) fn socket_asked_in(request: &Value) -> Option<Url> {
    let url = Url::parse(request["url"].as_str().filter(|url| url.contains(QUESTION))?).ok()?;
    let (_, socket) = url.query_pairs().next().filter(|_| url.path() == QUESTION)?;
    Url::parse(&socket).ok()
}

impl State {
    pub fn socket_fence(&self) -> Option<Call> {
        let rule = |(pattern, is_allowed): (String, bool)| {
            json!({
                "urlPattern": pattern, "offline": !is_allowed,
                "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
            })
        };
        self.setup.personal.then(|| {
            // A browser whose rules have no `offline` of their own wants one for them all, and refuses this.
            let call = Call::bare("Network.emulateNetworkConditionsByRule");
            call.relaying("matchedNetworkConditions", self.guard.socket_rules().into_iter().map(rule).collect())
        })
    }

    /// Tells every page and worker, if the guard has learnt something since they were last told.
    pub(super) fn move_fence(&mut self) -> Vec<Call> {
        let Some(fence) = self.socket_fence().filter(|it| it.params != self.fence) else { return Vec::new() };
        self.fence = fence.params.clone();
        self.sessions.keys().chain(self.workers.keys()).map(|session| fence.clone().on(session)).collect()
    }
}
