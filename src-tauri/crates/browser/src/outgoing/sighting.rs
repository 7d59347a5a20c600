//! What the ledger made of each request, kept for the moment at which the browser asks whether it may leave.

use std::collections::VecDeque;
use std::mem::replace;

use super::entry::Entry;
use super::note::Origin;

const MOST_SEEN: usize = 500;

pub(crate) enum Sighting {
    /// The page's own doing.
    Free,
    /// An action set it off.
    Caused(Box<Entry>),
    /// The page sends again what was declined.
    Retry,
}

impl From<Option<Entry>> for Sighting {
    fn from(caused: Option<Entry>) -> Self {
        caused.map_or(Self::Free, |entry| Self::Caused(Box::new(entry)))
    }
}

#[derive(Default)]
pub(crate) struct Sightings {
    /// None are kept unless writes are held.
    pub is_on: bool,
    /// By DevTools' name for the request, or the hooks' token for the message.
    seen: VecDeque<(String, Sighting)>,
    /// The wording of each declined request, with its action.
    declined: Vec<(String, u32)>,
}

impl Sightings {
    pub(super) fn note(&mut self, name: String, sighting: Sighting) {
        if self.is_on {
            self.seen.push_back((name, sighting));
            self.seen.drain(..self.seen.len().saturating_sub(MOST_SEEN));
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.seen.iter().any(|(known, _)| known == name)
    }

    /// A service worker has several sessions, and each pauses its request in turn. Only the first decides.
    pub fn take(&mut self, name: &str) -> Option<Sighting> {
        let (_, sighting) = self.seen.iter_mut().rfind(|(known, _)| known == name)?;
        Some(replace(sighting, Sighting::Free))
    }

    /// That of the page's request which a service worker passes on as this one.
    pub(super) fn take_original(&mut self, copy: &Entry) -> Option<Sighting> {
        let is_same = |it: &Entry| it.method == copy.method && it.url == copy.url;
        let (_, sighting) = self.seen.iter_mut().rfind(|(_, it)| matches!(it, Sighting::Caused(it) if is_same(it)))?;
        Some(replace(sighting, Sighting::Free))
    }

    pub(super) fn ban(&mut self, entry: &Entry) {
        self.allow(entry);
        self.declined.push((wording(entry), entry.deed));
    }

    pub(super) fn allow(&mut self, entry: &Entry) {
        let wording = wording(entry);
        self.declined.retain(|(known, _)| *known != wording);
    }

    /// What a later action sends is a new question, and no retry.
    pub(super) fn is_retry(&self, entry: &Entry, origin: Origin) -> bool {
        let is_repeated = |(known, deed): &(String, u32)| origin <= Some(*deed) && *known == wording(entry);
        self.declined.iter().any(is_repeated)
    }
}

/// Without what has digits in it, as a counter, a time or a fresh token has.
fn wording(entry: &Entry) -> String {
    let words = [&entry.method, &entry.url, &entry.sent].map(|text| text.split(|it: char| !it.is_alphanumeric()));
    let is_fixed = |word: &&str| !word.is_empty() && !word.contains(|it: char| it.is_ascii_digit());
    words.into_iter().flatten().filter(is_fixed).collect::<Vec<_>>().join(" ")
}
