//! Decides which action, if any, something that left follows from.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use waymark_protocol::{Carrier, Notice};
use waymark_text::Meaning;

use super::body::readable;
use super::entry::{Entry, WRITE_LIMIT};
use super::note::{Origin, Scene};

/// After an action, for what cannot be followed back to it: a worker's request, or a database's callback.
const GRACE: Duration = Duration::from_secs(2);
/// For how long typed text is looked for in what the page sends by itself.
const TYPED_MEMORY: Duration = Duration::from_secs(90);
/// In bytes, so that two Chinese characters are enough.
const SHORTEST_TYPED: usize = 4;
const MOST_HABITS: usize = 2_000;
const MOST_GETS: usize = 3;

/// The latest action.
#[derive(Default)]
pub(super) struct Deed {
    pub number: u32,
    pub ended: Option<Instant>,
    /// It only moves the pointer or scrolls.
    pub is_passive: bool,
    /// It raised a box that was then accepted.
    pub is_confirmed: bool,
    pub scene: Option<Scene>,
    /// What the page showed on the way, which may be gone by the end.
    pub notices: Vec<Notice>,
    /// The address that a form is being sent to by GET.
    pub form_url: Option<String>,
    /// The GET of a link that is taken for a visit, unless the server sends it straight back.
    pub visit: Option<Entry>,
    /// The documents that it opened, whose own requests are no part of it.
    pub loaders: HashSet<String>,
}

impl Deed {
    fn ended_within(&self, limit: Duration) -> bool {
        !self.is_passive && self.ended.is_none_or(|ended| ended.elapsed() < limit)
    }

    /// Gives up the visit if this redirect leads back to the page with the link.
    pub fn take_round_trip(&mut self, request: &str, to: &str) -> Option<Entry> {
        let page = |url: &str| url.split(['?', '#']).next().map(str::to_owned);
        let from = page(&self.scene.as_ref()?.frame_url);
        self.visit.take_if(|visit| visit.request == request && page(to) == from && visit.url != to)
    }

    fn is_command(&self) -> bool {
        let says_so = |label: &str| [Meaning::Deed, Meaning::Delete].iter().any(|meaning| meaning.is_in(label));
        let commands =
            |scene: &Scene| scene.is_command || scene.may_commit() || (scene.is_link && says_so(&scene.control));
        self.is_confirmed || self.scene.as_ref().is_some_and(commands)
    }
}

#[derive(Default)]
pub(super) struct Causes {
    pub deed: Option<Deed>,
    /// The number of the last action that was not passive.
    pub last_input: u32,
    /// When that ended.
    pub last_input_ended: Option<Instant>,
    typed: VecDeque<(Instant, String)>,
    /// How often the page has sent each kind of thing by itself.
    habits: HashMap<u64, u32>,
    hasher: RandomState,
}

impl Causes {
    pub fn note_typed(&mut self, text: &str) {
        self.typed.retain(|(at, _)| at.elapsed() < TYPED_MEMORY);
        // A line break or a quote is spelt in many ways.
        let longest = text.split(['\n', '"', '\\']).map(str::trim).max_by_key(|piece| piece.len());
        self.typed.extend(longest.filter(|it| it.len() >= SHORTEST_TYPED).map(|it| (Instant::now(), it.to_owned())));
    }

    /// Whether it has text that was typed lately, and that has not gone the same way before. An autosave sends it
    /// again with what a later input changed, such as a day or a tick, and so may count once more for each.
    pub fn carries_typed(&self, entry: &Entry, earlier: &VecDeque<Entry>) -> bool {
        let holds = |entry: &Entry, text: &str| {
            readable(&entry.sent).contains(text) || entry.changes.iter().any(|(_, after)| after.contains(text))
        };
        let is_no_news = |other: &Entry| {
            self.last_input_ended.is_some_and(|ended| other.left > ended) || self.gist(other) == self.gist(entry)
        };
        self.typed.iter().filter(|(at, text)| at.elapsed() < TYPED_MEMORY && holds(entry, text)).any(|(at, text)| {
            let mut same_way = earlier.iter().filter(|other| other.left > *at && other.url == entry.url);
            !same_way.any(|other| holds(other, text) && is_no_news(other))
        })
    }

    /// The same for one poll and the next.
    fn gist(&self, entry: &Entry) -> u64 {
        let words = entry.sent.replace(|it: char| it.is_ascii_digit(), "");
        self.hasher.hash_one((&entry.method, entry.url.split('?').next(), words))
    }

    pub fn is_habit(&self, entry: &Entry) -> bool {
        self.habits.contains_key(&self.gist(entry))
    }

    /// None for what the page does by itself.
    pub fn of_write(&mut self, entry: &Entry, origin: Origin, earlier: &VecDeque<Entry>) -> Option<u32> {
        let gist = self.gist(entry);
        let repeats = self.habits.get(&gist).copied().unwrap_or_default();
        let is_storage = entry.carrier == Carrier::Storage;
        let is_near = |deed: &&Deed| match entry.carrier {
            Carrier::Form => deed.ended_within(WRITE_LIMIT),
            _ if deed.ended.is_none() => !deed.is_passive && repeats == 0,
            _ => {
                let is_repeat = earlier.iter().any(|other| other.deed == deed.number && self.gist(other) == gist);
                deed.ended_within(GRACE) && repeats == 0 && (is_storage || !is_repeat)
            }
        };
        // The hooks are told of no action while a list is read.
        let is_paging = |deed: &Deed| deed.loaders.is_empty() && deed.scene.as_ref().is_some_and(|it| it.is_pager);
        let deed = match origin.filter(|_| !self.deed.as_ref().is_some_and(is_paging)) {
            Some(0) => None,
            // A heartbeat is one even when a click brings it forward.
            Some(deed) => Some(deed).filter(|deed| *deed <= self.last_input && (repeats < 2 || is_storage)),
            None => self.deed.as_ref().filter(is_near).map(|deed| deed.number),
        };
        let deed =
            deed.or_else(|| (self.deed.is_some() && self.carries_typed(entry, earlier)).then_some(self.last_input));
        if deed.is_none() && (repeats > 0 || self.habits.len() < MOST_HABITS) {
            self.habits.insert(gist, repeats + 1);
        }
        deed.map(|deed| self.pick_closed_by(deed).unwrap_or(deed))
    }

    fn pick_closed_by(&self, deed: u32) -> Option<u32> {
        let scene = self.deed.as_ref()?.scene.as_ref().filter(|scene| scene.deed == deed)?;
        scene.closes.filter(|pick| *pick < deed)
    }

    /// A GET counts if a form or a command made it, straight away, and nothing else has left.
    pub fn of_get(&self, entry: &mut Entry, origin: Origin, earlier: &VecDeque<Entry>) -> Option<u32> {
        let deed = self.deed.as_ref().filter(|deed| deed.ended.is_none() && deed.loaders.is_empty())?;
        if deed.form_url.as_ref() == Some(&entry.url) {
            return Some(deed.number);
        }
        let is_direct = entry.carrier == Carrier::Form || origin == Some(deed.number);
        let sent: Vec<_> =
            earlier.iter().filter(|it| it.deed == deed.number && it.carrier != Carrier::Storage).collect();
        entry.carrier = Carrier::Request;
        let has_room = sent.len() < MOST_GETS && sent.iter().all(|it| it.is_get());
        (is_direct && has_room && deed.is_command()).then_some(deed.number)
    }
}
