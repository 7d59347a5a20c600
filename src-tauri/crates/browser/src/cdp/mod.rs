//! The one DevTools connection: calls go out in order, and events fold into a `State` that anyone can wait on.

mod behind;
mod call;
mod challenge;
mod error_page;
mod fence;
mod guest;
mod handouts;
mod hold;
mod link;
mod loan;
mod network;
mod procession;
mod requests;
mod sessions;
mod state;
mod strokes;
mod switchboard;
mod transfer;
mod wire;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use behind::ReadTest;
pub(crate) use call::{Call, mouse, read, wheel};
use chromiumoxide_cdp::cdp::browser_protocol::browser::GetVersionParams;
use futures::StreamExt;
use futures::future::{BoxFuture, join_all};
use futures::stream::FuturesUnordered;
pub use handouts::Copied;
pub(crate) use handouts::{Framed, Printout};
pub(crate) use hold::Declined;
pub(crate) use link::Link;
pub(crate) use loan::Loan;
pub(crate) use network::Exchange;
pub(crate) use requests::Block;
use serde::Deserialize;
use serde_json::Value;
pub(crate) use sessions::Setup;
pub(crate) use state::{Loading, State, TabState};
pub(crate) use strokes::{Glance, Input, PAGE_SCRIPT, Press, Stroke};
pub(crate) use switchboard::Switchboard;
use tokio::sync::{mpsc, oneshot, watch};
pub(crate) use transfer::{Transfer, TransferState};
pub(crate) use wire::Wire;

use crate::fault::{Fault, Result};
use crate::guard::Guard;
use crate::mask::Mask;

const CALL_LIMIT: Duration = Duration::from_secs(15);

type Answer = oneshot::Sender<Result<Value>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming {
    id: Option<u64>,
    session_id: Option<String>,
    #[serde(default)]
    method: String,
    #[serde(default, alias = "result")]
    params: Value,
    error: Option<Value>,
}

#[derive(Clone)]
pub(crate) struct Cdp {
    outbox: mpsc::UnboundedSender<(Call, Answer)>,
    state: watch::Sender<State>,
    pump: tokio::task::AbortHandle,
}

impl Cdp {
    pub fn new(wire: Wire, setup: Setup, guard: Guard) -> Self {
        let (outbox, commands) = mpsc::unbounded_channel();
        let state = watch::Sender::new(State::new(setup, guard));
        let pump = tokio::spawn(pump(wire, commands, state.clone())).abort_handle();
        Self { outbox, state, pump }
    }

    /// Sends at once, so that calls can be pipelined. The future may be dropped if the answer does not matter.
    pub fn send<C: Into<Call>>(&self, command: C) -> impl Future<Output = Result<Value>> + use<C> {
        let (reply, answer) = oneshot::channel();
        let _ = self.outbox.send((command.into(), reply));
        async move { answer.await.unwrap_or(Err(Fault::Closed)) }
    }

    /// A call on the browser itself, which answers whatever its pages do.
    pub async fn call(&self, command: impl Into<Call>) -> Result<Value> {
        tokio::time::timeout(CALL_LIMIT, self.send(command)).await.unwrap_or(Err(Fault::Closed))
    }

    pub fn state(&self) -> watch::Ref<'_, State> {
        self.state.borrow()
    }

    pub fn mask(&self) -> Arc<Mask> {
        self.state().mask.clone()
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        self.state.send_modify(change);
    }

    /// Sends at once the calls that a change asks for. The future may be dropped if their answers do not matter.
    pub fn carry_out(&self, change: impl FnOnce(&mut State) -> Vec<Call>) -> BoxFuture<'static, ()> {
        let mut calls = Vec::new();
        self.update(|state| calls = change(state));
        let answers = join_all(calls.into_iter().map(|call| self.send(call)).collect::<Vec<_>>());
        Box::pin(async { drop(tokio::time::timeout(CALL_LIMIT, answers).await) })
    }

    /// How long the caller has spent over held writes. A wait is made longer by what this grows meanwhile.
    pub fn deliberation(&self) -> Duration {
        self.state().hold.deliberation
    }

    /// Also resolves when the browser closes, since nothing more can happen then.
    pub async fn until(&self, mut holds: impl FnMut(&State) -> bool) {
        let _ = self.state.subscribe().wait_for(|state| state.closed || holds(state)).await;
    }

    /// Whether it came to hold within the limit.
    pub async fn within(&self, mut limit: Duration, mut holds: impl FnMut(&State) -> bool) -> bool {
        loop {
            let (began, deliberated) = (Instant::now(), self.deliberation());
            if tokio::time::timeout(limit, self.until(&mut holds)).await.is_ok() {
                return true;
            }
            limit = (limit + (self.deliberation() - deliberated)).saturating_sub(began.elapsed());
            if limit.is_zero() {
                return false;
            }
        }
    }

    /// Waits while something that left may yet be answered, unless `is_over`. Whether there was anything.
    pub async fn await_answers(&self, deadline: Instant, mut is_over: impl FnMut(&State) -> bool) -> bool {
        let (mut has_waited, deliberated) = (false, self.deliberation());
        loop {
            let deadline = deadline + (self.deliberation() - deliberated);
            let due =
                Some(self.state()).filter(|state| !state.closed && !is_over(state)).and_then(|it| it.ledger.due());
            let Some(left) = due.and_then(|due| due.min(deadline).checked_duration_since(Instant::now())) else {
                return has_waited;
            };
            has_waited = true;
            self.within(left, |state| state.ledger.due() != due || is_over(state)).await;
        }
    }

    /// Disconnects, once what is held has been aborted: Chromium would take the silence for leave to send it.
    pub fn let_go(&self) {
        let has_held = self.state().hold.has_any();
        match tokio::runtime::Handle::try_current().ok().filter(|_| has_held) {
            Some(runtime) => {
                let (aborted, cdp) = (self.carry_out(|state| state.abort_held(None)), self.clone());
                runtime.spawn(async move {
                    aborted.await;
                    // Calls go out in order, so earlier rulings have arrived once this is answered.
                    let _ = cdp.call(GetVersionParams::default()).await;
                    cdp.disconnect();
                });
            }
            None => self.disconnect(),
        }
    }

    pub fn disconnect(&self) {
        self.pump.abort();
        self.update(|state| state.closed = true);
    }
}

/// Holds the wire, and never waits on anyone but the browser.
async fn pump(wire: Wire, mut commands: mpsc::UnboundedReceiver<(Call, Answer)>, state: watch::Sender<State>) {
    let mut waiting: HashMap<u64, (Option<String>, Answer)> = HashMap::new();
    let mut line = wire.hold().await;
    let mut judging = FuturesUnordered::new();
    'open: loop {
        let (mut outgoing, mut answer) = (Vec::new(), None);
        let due = state.borrow().hold.due();
        tokio::select! {
            // A ruling is noted before the events that follow from it.
            biased;
            Some((request, blocked)) = judging.next() => {
                state.send_modify(|state| outgoing = state.rule(request, blocked));
            }
            () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now).into()), if due.is_some() => {
                state.send_modify(|state| outgoing = state.sift());
            }
            command = commands.recv() => match command {
                Some((call, reply)) => match state.borrow().objection(&call) {
                    Some(fault) => drop(reply.send(Err(fault))),
                    None => (outgoing, answer) = (vec![call], Some(reply)),
                },
                None => break,
            },
            message = line.receive() => match message {
                Some(text) => match parse(&text) {
                    Some(Incoming { id: Some(id), params, error, .. }) => {
                        if let Some((_, reply)) = waiting.remove(&id) {
                            let _ = reply.send(error.map_or(Ok(params), |error| Err(fault_from(&error))));
                        }
                    }
                    Some(event) => {
                        if event.method == "Target.detachedFromTarget" {
                            let gone = event.params["sessionId"].as_str();
                            for (_, (_, reply)) in waiting.extract_if(|_, (session, _)| session.as_deref() == gone) {
                                let _ = reply.send(Err(Fault::Left));
                            }
                        }
                        let session = event.session_id.as_deref().filter(|it| !line.is_root(it)).unwrap_or_default();
                        state.send_modify(|state| {
                            outgoing = state.apply(session, &event.method, &event.params);
                            judging.extend(state.unjudged.drain(..).map(|it| it.judged(state.guard.clone())));
                        });
                    }
                    None => tracing::debug!("dropped an unreadable DevTools message"),
                },
                None => break,
            },
        }
        for call in outgoing {
            let Some(id) = line.send(&call).await else { break 'open };
            waiting.extend(answer.take().map(|reply| (id, (call.session, reply))));
        }
    }
    state.send_modify(|state| state.closed = true);
}

/// Chromium passes on half a surrogate pair from a title or a dialog, which JSON parsers reject.
fn parse(text: &str) -> Option<Incoming> {
    let without_surrogates = || {
        let mut parts = text.split("\\ud");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |mended, part| match part.get(3..) {
            Some(rest) if part.starts_with(['8', '9', 'a', 'b', 'c', 'd', 'e', 'f']) => mended + "\\ufffd" + rest,
            _ => mended + "\\ud" + part,
        })
    };
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_surrogates())).ok()
}

fn fault_from(error: &Value) -> Fault {
    let message = error["message"].as_str().unwrap_or_default();
    let signs = [
        "context",
        "navigated or closed",
        "Session with given id",
        "No frame",
        "Not attached",
        "Promise was collected",
    ];
    if signs.iter().any(|sign| message.contains(sign)) {
        Fault::Left
    } else {
        Fault::Protocol { message: message.to_owned() }
    }
}
