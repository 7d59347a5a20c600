//! Keeps what an action set off from leaving until it is ruled on.

use std::mem::take;
use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{ContinueRequestParams, FailRequestParams};
use chromiumoxide_cdp::cdp::browser_protocol::network::ErrorReason;
use chromiumoxide_cdp::cdp::browser_protocol::target::CloseTargetParams;
use chromiumoxide_cdp::cdp::js_protocol::runtime::{EvaluateParams, ExecutionContextId};
use serde_json::{Value, json};
use waymark_protocol::{Carrier, Dispatch};

use super::procession::{Procession, address};
use super::sessions::script;
use super::state::{State, text};
use super::{Call, ReadTest};
use crate::outgoing::{Entry, Scene, Sighting, waiting_message};

/// The browser may pause a request before the page has told what led to it.
const SIGHTING_LIMIT: Duration = Duration::from_secs(2);

/// A request that the browser keeps until it is told what to do.
pub(super) struct Paused {
    pub session: String,
    pub frame: String,
    id: String,
    /// Its name in the ledger, which is empty if the ledger will never hear of it.
    pub name: String,
    pub entry: Entry,
    is_beacon: bool,
    /// It is of a kind that can write, and no later leg of one that has left.
    may_write: bool,
}

impl Paused {
    pub fn new(session: &str, event: &Value) -> Self {
        let kind = text(&event["resourceType"]);
        let entry = Entry::of_request(&event["request"], kind == "Document");
        Self {
            session: session.to_owned(),
            frame: text(&event["frameId"]),
            id: text(&event["requestId"]),
            name: text(&event["networkId"]),
            is_beacon: kind == "Ping",
            may_write: matches!(&*kind, "Document" | "XHR" | "Fetch" | "Ping")
                && !matches!(&*entry.method, "HEAD" | "OPTIONS")
                && event["redirectedRequestId"].is_null(),
            entry,
        }
    }

    pub fn proceed(&self) -> Call {
        Call::from(ContinueRequestParams::new(self.id.clone())).on(&self.session)
    }

    pub fn fail(&self, reason: ErrorReason) -> Call {
        Call::from(FailRequestParams::new(self.id.clone(), reason)).on(&self.session)
    }
}

enum Valve {
    Request(Box<Paused>),
    /// The hooks keep it. See `js/src/sent/queue.ts`.
    Message {
        session: String,
        context: Option<ExecutionContextId>,
        token: String,
    },
}

struct Waiting {
    valve: Valve,
    entry: Entry,
    /// Set once the caller has it.
    ticket: Option<u32>,
}

/// An action whose write was declined, and whose page may show it as done.
#[derive(Clone, Copy)]
pub(crate) struct Declined {
    pub deed: u32,
    /// No script of the page's was waiting for the answer.
    pub is_form: bool,
}

#[derive(Default)]
pub(crate) struct Hold {
    /// Set once writes are held.
    is_free: Option<ReadTest>,
    unsighted: Vec<Paused>,
    waiting: Vec<Waiting>,
    /// Navigations, which would cancel what the latest action is waiting to send.
    following: Vec<Paused>,
    procession: Procession,
    tickets: u32,
    pub declined: Option<Declined>,
    /// The addresses whose GET was let through as a write.
    pub spent: Vec<String>,
    /// All the time that rulings have taken, which counts against no limit.
    pub deliberation: Duration,
}

impl Hold {
    pub fn is_on(&self) -> bool {
        self.is_free.is_some()
    }

    /// Something was kept at some time, and its ruling may still be on the way to the browser.
    pub(super) fn has_any(&self) -> bool {
        self.tickets > 0 || !self.waiting.is_empty() || !self.unsighted.is_empty()
    }

    pub fn has_untaken(&self) -> bool {
        self.waiting.iter().any(|it| it.ticket.is_none())
    }

    /// When a request is next to be judged without the page's word on it, or to leave without waiting for another.
    pub(super) fn due(&self) -> Option<Instant> {
        self.unsighted.iter().map(|it| it.entry.left + SIGHTING_LIMIT).chain(self.procession.due()).min()
    }

    /// An earlier write to this address was held, and has no answer yet.
    fn has_one_ahead(&self, entry: &Entry) -> bool {
        let place = address(entry);
        self.procession.goes_to(place) || self.waiting.iter().any(|it| address(&it.entry) == place)
    }
}

/// The script that tells the hooks to keep socket messages, or what to do with one.
pub(super) fn ruling(word: &str) -> String {
    format!("dispatchEvent(new CustomEvent('waymark:ruling', {{ detail: {} }}))", json!(word))
}

impl State {
    /// Returns the calls for the tabs that are open already.
    pub fn start_holding(&mut self, is_free: ReadTest) -> Vec<Call> {
        (self.hold.is_free, self.ledger.sightings.is_on) = (Some(is_free), true);
        let calls = [self.interception(), script(&ruling("hold")).into()];
        let sessions = self.sessions.keys().filter(|session| self.tab_behind(session).is_none());
        sessions.flat_map(|session| calls.clone().map(|call| call.on(session))).collect()
    }

    /// Takes a request that the guard has passed.
    pub(super) fn admit(&mut self, paused: Paused) -> Vec<Call> {
        let is_anothers = self.loan.is_some() || self.tab_behind(&paused.session).is_some();
        if !self.hold.is_on() || !paused.may_write || is_anothers {
            return vec![paused.proceed()];
        }
        self.hold.unsighted.push(paused);
        self.sift()
    }

    pub(super) fn mind_hold(&mut self, session: &str, method: &str, event: &Value) -> Vec<Call> {
        match method {
            "Network.requestWillBeSent" => self.sift(),
            "Network.responseReceived" | "Network.loadingFailed" => {
                if self.hold.procession.note_answer(&text(&event["requestId"])) { self.sift() } else { Vec::new() }
            }
            "Runtime.bindingCalled" => {
                let Some(token) = waiting_message(event) else { return Vec::new() };
                let sighting = self.ledger.sightings.take(&token).unwrap_or(Sighting::Free);
                let context = event["executionContextId"].as_i64().map(ExecutionContextId::new);
                self.sort(Valve::Message { session: session.to_owned(), context, token }, sighting)
            }
            _ => Vec::new(),
        }
    }

    /// Deals with each paused request whose cause is known by now.
    pub(super) fn sift(&mut self) -> Vec<Call> {
        let mut calls = Vec::new();
        for paused in take(&mut self.hold.unsighted) {
            match self.sighting_of(&paused) {
                Some(sighting) => calls.extend(self.sort(Valve::Request(Box::new(paused)), sighting)),
                None => self.hold.unsighted.push(paused),
            }
        }
        let held: Vec<_> = self.hold.waiting.iter().map(|it| &it.entry).collect();
        calls.extend(self.hold.procession.advance(&held));
        let is_waiting = !self.hold.procession.is_empty() || held.iter().any(|it| Some(it.deed) == self.ledger.deed());
        if !is_waiting && self.hold.unsighted.iter().all(|it| it.entry.is_get()) {
            calls.extend(self.hold.following.drain(..).map(|it| it.proceed()));
        }
        calls
    }

    fn sighting_of(&mut self, paused: &Paused) -> Option<Sighting> {
        let (entry, ledger) = (&paused.entry, &mut self.ledger);
        let may_be_told = !paused.name.is_empty() && entry.left.elapsed() < SIGHTING_LIMIT;
        match ledger.sightings.take(&paused.name) {
            None if may_be_told && (!entry.is_get() || ledger.is_acting()) => None,
            None if entry.is_get() || paused.is_beacon => Some(Sighting::Free),
            None => Some(ledger.presume(entry.clone())),
            sighting => sighting,
        }
    }

    fn sort(&mut self, valve: Valve, sighting: Sighting) -> Vec<Call> {
        let is_free =
            |entry: &Entry| self.hold.is_free.as_ref().is_none_or(|test| test(&self.ledger.shown(entry, &self.mask)));
        let may_commit = |it: &Entry| it.is_get() && self.ledger.places.scene(it.deed).is_some_and(Scene::may_commit);
        let is_held = matches!(&sighting, Sighting::Caused(entry) if !is_free(entry) || may_commit(entry));
        let would_overtake = matches!(&valve, Valve::Request(it)
            if !it.entry.is_get() && self.hold.has_one_ahead(&it.entry) && !is_free(&it.entry));
        match (sighting, valve) {
            (Sighting::Retry, valve) => return self.turn(&valve, false),
            (Sighting::Caused(entry), valve) if is_held => {
                self.ledger.note_held(&entry);
                self.hold.waiting.push(Waiting { valve, entry: *entry, ticket: None });
            }
            (_, Valve::Request(paused)) if paused.entry.carrier == Carrier::Form => self.hold.following.push(*paused),
            (_, Valve::Request(paused)) if would_overtake => self.hold.procession.join(*paused),
            (_, valve) => return self.turn(&valve, true),
        }
        Vec::new()
    }

    fn turn(&self, valve: &Valve, is_open: bool) -> Vec<Call> {
        match valve {
            Valve::Request(paused) if is_open => vec![paused.proceed()],
            Valve::Request(paused) => self.abort(paused),
            Valve::Message { session, context, token } => {
                let word = format!("{}{token}", if is_open { '+' } else { '-' });
                let call = EvaluateParams { context_id: *context, ..EvaluateParams::new(ruling(&word)) };
                vec![Call::from(call).on(session)]
            }
        }
    }

    /// An aborted navigation leaves the tab on its page, where any other failure would show an error page.
    /// A tab that was opened only for it is closed.
    pub(super) fn abort(&self, paused: &Paused) -> Vec<Call> {
        let tab = self.tab(&paused.frame).filter(|_| paused.entry.carrier == Carrier::Form);
        let empty = tab.filter(|tab| tab.is_popup && tab.status.is_none());
        let close = empty.map(|tab| CloseTargetParams::new(tab.id.clone()).into());
        [paused.fail(ErrorReason::Aborted)].into_iter().chain(close).collect()
    }

    /// Gives out all that waits of the earliest action: a ticket for it, the action, and what would be sent.
    pub fn take_held(&mut self) -> Option<(u32, u32, Vec<Dispatch>)> {
        let Self { hold, ledger, mask, .. } = self;
        let deed = hold.waiting.iter().find(|it| it.ticket.is_none())?.entry.deed;
        hold.tickets += 1;
        let mut dispatches = Vec::new();
        for waiting in hold.waiting.iter_mut().filter(|it| it.ticket.is_none() && it.entry.deed == deed) {
            waiting.ticket = Some(hold.tickets);
            dispatches.push(ledger.shown(&waiting.entry, mask));
        }
        Some((hold.tickets, deed, dispatches))
    }

    pub fn rule_on(&mut self, ticket: u32, is_cleared: bool) -> Vec<Call> {
        let ruled: Vec<_> = self.hold.waiting.extract_if(.., |it| it.ticket == Some(ticket)).collect();
        let mut calls = Vec::new();
        for Waiting { valve, entry, .. } in ruled {
            if is_cleared {
                self.hold.spent.extend(entry.is_get().then(|| entry.url.clone()));
                self.ledger.note_released(&entry);
                match valve {
                    Valve::Request(paused) => self.hold.procession.join(*paused),
                    message => calls.extend(self.turn(&message, true)),
                }
                continue;
            }
            calls.extend(self.turn(&valve, false));
            let is_form = matches!(&valve, Valve::Request(paused) if paused.entry.carrier == Carrier::Form);
            let is_form = is_form && self.hold.declined.is_none_or(|earlier| earlier.is_form);
            self.hold.declined = Some(Declined { deed: entry.deed, is_form });
            // The page was on its way to say that it is done.
            if self.ledger.deed() == Some(entry.deed) {
                calls.extend(take(&mut self.hold.following).iter().flat_map(|it| self.abort(it)));
            }
            self.ledger.note_declined(entry);
        }
        calls.extend(self.sift());
        calls
    }

    /// Aborts what is kept in this tab, or in all. Chromium would send it once the session has gone.
    pub fn abort_held(&mut self, tab: Option<&str>) -> Vec<Call> {
        let sessions = tab.map(|tab| self.sessions_in(tab));
        let is_meant = |it: &Paused| sessions.as_ref().is_none_or(|sessions| sessions.contains(&it.session));
        let Self { hold, ledger, .. } = self;
        let mut all: Vec<_> = hold.unsighted.extract_if(.., |it| is_meant(it)).collect();
        all.extend(hold.following.extract_if(.., |it| is_meant(it)));
        for it in hold.waiting.extract_if(.., |it| matches!(&it.valve, Valve::Request(paused) if is_meant(paused))) {
            ledger.note_declined(it.entry);
            if let Valve::Request(paused) = it.valve {
                all.push(*paused);
            }
        }
        all.iter().map(|paused| paused.fail(ErrorReason::Aborted)).chain(self.sift()).collect()
    }
}
