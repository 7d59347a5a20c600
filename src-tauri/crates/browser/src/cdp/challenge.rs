//! A server's demand for a user name and a password, which stands as a dialog until it is answered.

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    AuthChallengeResponse, AuthChallengeResponseResponse as Response, ContinueWithAuthParams,
};
use serde_json::Value;
use waymark_protocol::Dialog;

use super::Call;
use super::state::{State, TabState, text};

const SIGN_IN: &str = "sign-in";

/// A request that waits for the answer.
pub(crate) struct Challenge {
    session: String,
    request: String,
}

impl Challenge {
    fn answer(self, response: AuthChallengeResponse) -> Call {
        Call::from(ContinueWithAuthParams::new(self.request, response)).on(&self.session)
    }

    fn cancel(self) -> Call {
        self.answer(AuthChallengeResponse::new(Response::CancelAuth))
    }
}

impl State {
    pub(super) fn note_challenge(&mut self, session: &str, event: &Value) -> Vec<Call> {
        let challenge = Challenge { session: session.to_owned(), request: text(&event["requestId"]) };
        let (demand, kind) = (&event["authChallenge"], text(&event["resourceType"]));
        // The browser's own box is for a person at its window.
        if demand["source"] == "Proxy" || self.loan.is_some_and(|loan| loan.opens_choosers) || self.strokes.is_on() {
            return vec![challenge.answer(AuthChallengeResponse::new(Response::Default))];
        }
        let id = self.sessions.get(session).map(|attachment| &attachment.tab);
        let Some(tab) = self.tabs.iter_mut().find(|tab| Some(&tab.id) == id) else { return vec![challenge.cancel()] };
        let origin = text(&demand["origin"]);
        let is_wanted = kind == "Document" || (matches!(&*kind, "XHR" | "Fetch") && !tab.spurned.contains(&origin));
        if !is_wanted || (tab.dialog.is_some() && !(tab.asks_to_sign_in() && tab.dialog_url == origin)) {
            return vec![challenge.cancel()];
        }
        // One whose dialog gave way to a script's must not get another host's password.
        let stale = if tab.dialog.is_none() { std::mem::take(&mut tab.challenges) } else { Vec::new() };
        let message = format!("{origin} {}", text(&demand["realm"])).trim_end().to_owned();
        (tab.dialog, tab.dialog_url) = (Some(Dialog { kind: SIGN_IN.into(), message }), origin);
        (tab.prompt_text, tab.prompt_reply) = (String::new(), None);
        tab.challenges.push(challenge);
        stale.into_iter().map(Challenge::cancel).collect()
    }

    /// Signs in with a user and a password, or declines to.
    pub fn answer_challenges(&mut self, tab: &str, login: Option<(&str, &str)>) -> Vec<Call> {
        let Some(tab) = self.tab_mut(tab).filter(|tab| tab.asks_to_sign_in()) else { return Vec::new() };
        tab.dialog = None;
        let Some((user, password)) = login else {
            tab.spurned.insert(tab.dialog_url.clone());
            return tab.challenges.drain(..).map(Challenge::cancel).collect();
        };
        let (username, password) = (Some(user.to_owned()), Some(password.to_owned()));
        let response = AuthChallengeResponse { response: Response::ProvideCredentials, username, password };
        tab.challenges.drain(..).map(|challenge| challenge.answer(response.clone())).collect()
    }
}

impl TabState {
    pub fn asks_to_sign_in(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.kind == SIGN_IN)
    }
}
