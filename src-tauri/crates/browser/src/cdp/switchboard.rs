//! Shares one socket among several users, each in a browser session of its own. Chrome asks the person about every
//! socket, and undoes all that a session has set up when it ends.

use std::collections::HashMap;

use chromiumoxide_cdp::cdp::browser_protocol::target::DetachFromTargetParams;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::call::Call;
use super::link::Link;

type Inbox = UnboundedSender<String>;

/// The socket closes with its last clone and branch.
#[derive(Clone)]
pub(crate) struct Switchboard(UnboundedSender<(String, Inbox)>);

/// Dropping it ends its session.
pub(crate) struct Branch {
    board: Switchboard,
    inbox: Inbox,
    messages: UnboundedReceiver<String>,
    /// It stands in for the browser's own, nameless one.
    pub(super) session: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    id: Option<u32>,
    session_id: Option<String>,
}

impl Switchboard {
    pub fn over(link: Link) -> Self {
        let (board, calls) = unbounded_channel();
        tokio::spawn(route(link, calls));
        Self(board)
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    /// None once the browser has gone.
    pub async fn branch(&self) -> Option<Branch> {
        let (inbox, messages) = unbounded_channel();
        let mut branch = Branch { board: self.clone(), inbox, messages, session: String::new() };
        branch.send(Call::bare("Target.attachToBrowserTarget").numbered().1);
        let answer: Value = serde_json::from_str(&branch.receive().await?).ok()?;
        branch.session = answer["result"]["sessionId"].as_str()?.to_owned();
        Some(branch)
    }
}

impl Branch {
    pub(super) fn send(&self, call: String) -> bool {
        self.board.0.send((call, self.inbox.clone())).is_ok()
    }

    pub(super) async fn receive(&mut self) -> Option<String> {
        tokio::select! {
            biased;
            message = self.messages.recv() => message,
            () = self.board.0.closed() => None,
        }
    }
}

impl Drop for Branch {
    fn drop(&mut self) {
        let detach = DetachFromTargetParams { session_id: Some(self.session.clone().into()) };
        self.send(Call::from(detach).numbered().1);
    }
}

/// An answer goes to whoever made the call, and an event to whoever has made calls in its session.
async fn route(mut link: Link, mut calls: UnboundedReceiver<(String, Inbox)>) -> Option<()> {
    let envelope = |text: &str| serde_json::from_str::<Envelope>(text).unwrap_or_default();
    let (mut callers, mut sessions) = (HashMap::<u32, Inbox>::new(), HashMap::<String, Inbox>::new());
    loop {
        tokio::select! {
            call = calls.recv() => {
                let (text, inbox) = call?;
                let Envelope { id, session_id } = envelope(&text);
                callers.extend(id.map(|id| (id, inbox.clone())));
                if let Some(session) = session_id {
                    sessions.insert(session, inbox);
                } else {
                    // A branch has come or gone.
                    callers.retain(|_, inbox| !inbox.is_closed());
                    sessions.retain(|_, inbox| !inbox.is_closed());
                }
                link.send(text).await.then_some(())?;
            }
            message = link.receive() => {
                let text = message?;
                let inbox = match envelope(&text) {
                    Envelope { id: Some(id), .. } => callers.remove(&id),
                    Envelope { session_id, .. } => session_id.and_then(|session| sessions.get(&session).cloned()),
                };
                let _ = inbox.map(|inbox| inbox.send(text));
            }
        }
    }
}
