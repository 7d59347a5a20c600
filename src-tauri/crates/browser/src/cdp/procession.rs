//! Lets writes to one address leave in the order that the page made them.
//!
//! Holding takes away the time between them. Let go at once, an older draft could arrive last and replace a newer one.

use std::time::{Duration, Instant};

use waymark_protocol::Carrier;

use super::Call;
use super::hold::Paused;
use crate::outgoing::Entry;

/// The next one leaves after this long, answered or not.
const ANSWER_LIMIT: Duration = Duration::from_secs(2);

struct Unanswered {
    name: String,
    address: String,
    due: Instant,
}

#[derive(Default)]
pub(super) struct Procession {
    /// Free to leave, the oldest first.
    queued: Vec<Paused>,
    out: Vec<Unanswered>,
}

pub(super) fn address(entry: &Entry) -> &str {
    entry.url.split('?').next().unwrap_or_default()
}

impl Procession {
    pub fn join(&mut self, paused: Paused) {
        let place = self.queued.partition_point(|it| it.entry.left <= paused.entry.left);
        self.queued.insert(place, paused);
    }

    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }

    pub fn goes_to(&self, place: &str) -> bool {
        self.out.iter().any(|it| it.address == place) || self.queued.iter().any(|it| address(&it.entry) == place)
    }

    /// Whether it was one of those that others may wait for.
    pub fn note_answer(&mut self, name: &str) -> bool {
        self.out.extract_if(.., |it| it.name == name).count() > 0
    }

    pub fn due(&self) -> Option<Instant> {
        self.out.iter().map(|it| it.due).min()
    }

    /// Sends each request that has nothing ahead of it, here or among those that are `held`.
    pub fn advance(&mut self, held: &[&Entry]) -> Vec<Call> {
        let now = Instant::now();
        self.out.retain(|it| it.due > now);
        let mut calls = Vec::new();
        for paused in std::mem::take(&mut self.queued) {
            let place = address(&paused.entry);
            let is_behind = self.goes_to(place)
                || held.iter().any(|it| it.left < paused.entry.left && address(it) == place)
                // A navigation would cancel the rest.
                || (paused.entry.carrier == Carrier::Form && !self.is_empty());
            if is_behind {
                self.queued.push(paused);
                continue;
            }
            calls.push(paused.proceed());
            self.out.push(Unanswered { address: place.to_owned(), name: paused.name, due: now + ANSWER_LIMIT });
        }
        calls
    }
}
