//! Folds DevTools' events and the hooks' notes into what each action sent, and what came back.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde_json::Value;
use url::Url;
use waymark_protocol::{Carrier, Dispatch, Fact, Fate, Notice, Outgoing};

use super::body::Censor;
use super::cause::{Causes, Deed};
use super::entry::{Entry, WRITE_LIMIT};
use super::note::{Herald, Note, Origin, Scene};
use super::places::Places;
use super::sighting::{Sighting, Sightings};
use crate::guard::Guard;
use crate::mask::Mask;

/// Another site's server is more likely a tracker's, and may be out of reach altogether.
const FOREIGN_LIMIT: Duration = Duration::from_secs(6);
/// Many messages are never answered.
const SOCKET_LIMIT: Duration = Duration::from_millis(1_500);
const MOST_ENTRIES: usize = 300;
const MOST_HERALDS: usize = 30;
const MOST_NOTICES: usize = 20;
const MOST_CHANGES: usize = 3;
const SHORTEST_PASSWORD: usize = 4;

#[derive(Default)]
pub(crate) struct Ledger {
    pub sightings: Sightings,
    pub places: Places,
    pub(super) causes: Causes,
    pub(super) entries: VecDeque<Entry>,
    heralds: VecDeque<Herald>,
    passwords: Vec<String>,
    deeds: u32,
    ids: u32,
}

impl Ledger {
    /// Returns the action's number.
    pub fn begin(&mut self, is_passive: bool) -> u32 {
        self.deeds += 1;
        self.causes.deed = Some(Deed { number: self.deeds, is_passive, ..Deed::default() });
        if !is_passive {
            (self.causes.last_input, self.causes.last_input_ended) = (self.deeds, None);
        }
        self.deeds
    }

    /// The highest number that an action has had.
    pub fn count(&self) -> u32 {
        self.deeds
    }

    /// A person's input has been numbered by its page.
    pub fn begin_as(&mut self, number: u32) {
        let highest = self.deeds.max(number);
        self.deeds = number.saturating_sub(1);
        self.begin(false);
        (self.deeds, self.causes.last_input) = (highest, highest);
    }

    /// A press of a list's pager counts as an action only so that it can be held.
    pub fn begin_paging(&mut self, scene: Scene) {
        self.move_on();
        if self.sightings.is_on {
            self.deeds += 1;
            let scene = Scene { deed: self.deeds, ..scene };
            self.places.note_controls(self.deeds, Vec::new());
            self.places.note_scene(scene.clone());
            self.causes.deed = Some(Deed { number: self.deeds, scene: Some(scene), ..Deed::default() });
        }
    }

    pub fn end_paging(&mut self) {
        self.causes.deed.take_if(|deed| deed.scene.as_ref().is_some_and(|scene| scene.is_pager));
    }

    /// The answer to a box goes on with the action that raised it.
    pub fn resume(&mut self, is_confirmed: bool) -> u32 {
        let number = self.deed().unwrap_or_else(|| self.begin(false));
        if let Some(deed) = &mut self.causes.deed {
            (deed.ended, deed.is_confirmed) = (None, is_confirmed);
        }
        number
    }

    /// What leaves from now on is that action's again.
    pub fn take_up(&mut self, deed: Option<u32>) {
        self.causes.deed = deed.map(|number| Deed { number, ..Deed::default() });
    }

    pub fn end(&mut self) {
        if let Some(deed) = &mut self.causes.deed {
            let ended = *deed.ended.get_or_insert_with(Instant::now);
            self.causes.last_input_ended.get_or_insert(ended);
        }
    }

    /// What leaves from now on is an action's only if it can be followed back to one.
    pub fn move_on(&mut self) {
        self.causes.deed = None;
    }

    pub fn deed(&self) -> Option<u32> {
        self.causes.deed.as_ref().map(|deed| deed.number)
    }

    pub fn is_acting(&self) -> bool {
        self.causes.deed.as_ref().is_some_and(|deed| deed.ended.is_none())
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.causes.deed.as_mut().map(|deed| std::mem::take(&mut deed.notices)).unwrap_or_default()
    }

    pub fn note_typed(&mut self, text: &str) {
        self.causes.note_typed(text);
    }

    pub fn note_password(&mut self, text: &str) {
        if text.len() >= SHORTEST_PASSWORD && !self.passwords.iter().any(|known| known == text) {
            self.passwords.push(text.to_owned());
        }
    }

    /// What has really left since then, GETs aside.
    pub fn writes_since(&self, since: Instant) -> impl Iterator<Item = &Entry> {
        let has_left = |entry: &&Entry| !entry.is_get() && !matches!(entry.fate, Fate::Undelivered(_) | Fate::Declined);
        self.entries.iter().filter(move |entry| entry.left >= since).filter(has_left)
    }

    /// When patience with the last of the unanswered ones ends.
    pub fn due(&self) -> Option<Instant> {
        self.entries.iter().filter(|entry| entry.is_awaited()).map(|entry| entry.due).max()
    }

    pub fn take_news(&mut self, mask: &Mask) -> Vec<Outgoing> {
        let news = self.told(mask, |entry| !entry.is_told);
        self.entries.iter_mut().for_each(|entry| entry.is_told = true);
        news
    }

    pub fn unanswered(&self, mask: &Mask) -> Vec<Outgoing> {
        self.told(mask, |entry| entry.fate == Fate::Pending)
    }

    fn told(&self, mask: &Mask, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Outgoing> {
        let censor = Censor { mask, passwords: &self.passwords };
        let tell = |entry: &Entry| Outgoing {
            id: entry.id,
            deed: entry.deed,
            dispatch: self.shown(entry, mask),
            fate: match entry.fate.clone() {
                Fate::Undelivered(why) => Fate::Undelivered(mask.fact(why)),
                fate => fate,
            },
            landed: entry.landed.as_deref().map(|url| censor.address(url)),
        };
        self.entries.iter().filter(|entry| !entry.is_held && is_wanted(entry)).map(tell).collect()
    }

    pub fn shown(&self, entry: &Entry, mask: &Mask) -> Dispatch {
        entry.dispatch(mask, &self.passwords)
    }

    /// For a write of which its page has told nothing.
    pub fn presume(&mut self, entry: Entry) -> Sighting {
        if self.is_retry(&entry, None) {
            return Sighting::Retry;
        }
        self.causes.of_write(&entry, None, &self.entries).map(|deed| Entry { deed, ..entry }).into()
    }

    fn is_retry(&self, entry: &Entry, origin: Origin) -> bool {
        self.sightings.is_retry(entry, origin.or(self.deed().filter(|_| self.is_acting())))
    }

    /// The guard turned away what was on its way to this address.
    pub fn note_blocked(&mut self, url: &Url, why: &Fact) {
        for entry in self.entries.iter_mut().filter(|entry| entry.url == url.as_str()) {
            entry.end(Fate::Undelivered(why.clone()));
        }
    }

    /// Something new may be starting.
    pub fn note_departure(&mut self, method: &str, event: &Value, is_from_worker: bool) {
        match method {
            "Network.requestWillBeSent" if event["redirectResponse"].is_null() => {
                let name = event["requestId"].as_str().unwrap_or_default();
                if !is_from_worker || !self.sightings.has(name) {
                    let sighting = self.start(event, is_from_worker);
                    self.sightings.note(name.to_owned(), sighting);
                }
            }
            "Network.requestWillBeSent" => {
                let [request, to] =
                    [&event["requestId"], &event["request"]["url"]].map(|it| it.as_str().unwrap_or_default());
                if let Some(entry) = self.causes.deed.as_mut().and_then(|deed| deed.take_round_trip(request, to)) {
                    self.add(entry, self.deed());
                }
            }
            "Page.frameRequestedNavigation" if event["reason"] == "formSubmissionGet" => {
                if let Some(deed) = &mut self.causes.deed {
                    deed.form_url = event["url"].as_str().and_then(|url| url.split('#').next()).map(str::to_owned);
                }
            }
            "Runtime.bindingCalled" => Note::of(event).into_iter().for_each(|note| self.take_note(note)),
            _ => {}
        }
    }

    /// Something that left may have been answered, or have failed.
    pub fn note_outcome(&mut self, method: &str, event: &Value, guard: &Guard) {
        let status = |response: &Value| response["status"].as_u64().map(|status| status as u16);
        let mut entries = self.entries.iter_mut().rev();
        let mut requested = || entries.find(|entry| event["requestId"] == entry.request);
        match method {
            "Network.requestWillBeSent" if !event["redirectResponse"].is_null() => {
                let Some(entry) = requested() else { return };
                (entry.landed, entry.is_told) = (event["request"]["url"].as_str().map(str::to_owned), false);
                // A redirect that keeps the method has the write sent again, elsewhere.
                if event["request"]["method"] == "GET" {
                    (entry.fate, entry.status) = (Fate::Answered, entry.status.or(status(&event["redirectResponse"])));
                }
            }
            "Network.responseReceived" => {
                requested().into_iter().for_each(|it| it.note_response(status(&event["response"])))
            }
            "Network.loadingFailed" => {
                let Some(entry) = requested() else { return };
                let error = guard.cause(&entry.url, event["errorText"].as_str().unwrap_or_default());
                entry.end(if error.kept_it_home() { Fate::Undelivered(error.explained()) } else { Fate::Lost });
            }
            "Page.frameNavigated" => self.forget_frame(&event["frame"]["id"]),
            "Page.frameDetached" if event["reason"] == "remove" => self.forget_frame(&event["frameId"]),
            "Target.detachedFromTarget" => self.forget_frame(&event["targetId"]),
            _ => {}
        }
    }

    /// A document that has gone hears no answer.
    fn forget_frame(&mut self, frame: &Value) {
        self.entries.iter_mut().filter(|entry| *frame == entry.frame).for_each(|entry| entry.end(Fate::Lost));
    }

    fn start(&mut self, event: &Value, is_from_worker: bool) -> Sighting {
        let text = |name: &str| event[name].as_str().unwrap_or_default().to_owned();
        let (is_document, is_beacon) = (event["type"] == "Document", event["type"] == "Ping");
        if !is_document && !is_beacon && event["type"] != "XHR" && event["type"] != "Fetch" {
            return Sighting::Free;
        }
        let mut entry = Entry::of_request(&event["request"], is_document);
        let is_same = |method: &String, url: &String| *method == entry.method && *url == entry.url;
        let herald = self.heralds.iter().rposition(|it| is_same(&it.method, &it.url));
        let herald = herald.and_then(|at| self.heralds.remove(at));
        // A service worker passes on what a page has asked for.
        if is_from_worker && herald.is_none() {
            let is_known = self.entries.iter().any(|it| it.fate == Fate::Pending && is_same(&it.method, &it.url));
            if let Some(original) = self.sightings.take_original(&entry).or(is_known.then_some(Sighting::Free)) {
                return original;
            }
        }
        if !entry.url.starts_with("http") || matches!(&*entry.method, "HEAD" | "OPTIONS") {
            return Sighting::Free;
        }
        let is_of_new_page = self.causes.deed.as_ref().is_some_and(|deed| deed.loaders.contains(&text("loaderId")));
        let (mut origin, mut is_blind) = (is_of_new_page.then_some(0), is_beacon);
        if let Some(herald) = herald {
            (origin, is_blind) = (herald.deed, herald.is_blind);
            (entry.token, entry.sent) = (Some(herald.token), herald.body.unwrap_or(entry.sent));
        }
        (entry.request, entry.frame) = (text("requestId"), text("frameId"));
        if self.is_retry(&entry, origin) {
            return Sighting::Retry;
        }
        let caused = if entry.is_get() {
            match (self.causes.of_get(&mut entry, origin.filter(|_| !is_blind), &self.entries), &mut self.causes.deed) {
                (None, Some(deed)) if is_document && deed.ended.is_none() && deed.loaders.is_empty() => {
                    Some(deed.visit.insert(Entry { deed: deed.number, ..entry }).clone()).filter(|_| !deed.is_passive)
                }
                (deed, _) => self.add(entry, deed),
            }
        } else {
            let carries_typed = self.causes.carries_typed(&entry, &self.entries);
            let is_the_sites = is_document || carries_typed || site_of(&entry.url) == site_of(&text("documentURL"));
            entry.due += if is_the_sites { WRITE_LIMIT } else { FOREIGN_LIMIT };
            match self.causes.of_write(&entry, origin, &self.entries) {
                // With no answer to read, it makes no receipt. Sent to another site, it is a tracker's.
                deed if is_beacon || (is_blind && !carries_typed) => {
                    deed.filter(|_| is_the_sites).map(|deed| Entry { deed, ..entry })
                }
                deed => self.add(entry, deed),
            }
        };
        if let Some(deed) = self.causes.deed.as_mut().filter(|deed| is_document && deed.ended.is_none()) {
            deed.loaders.insert(text("loaderId"));
        }
        caused.into()
    }

    fn take_note(&mut self, note: Note) {
        let deed = self.causes.deed.as_mut().filter(|deed| deed.ended.is_none());
        match (note, deed) {
            (Note::Request(herald), _) => keep(&mut self.heralds, herald, MOST_HERALDS),
            (Note::Message { token, url, deed, body, waits }, _) => {
                let entry = Entry::new(Carrier::Socket, "SEND", url, body);
                let entry = Entry { token: Some(token.clone()), due: entry.due + SOCKET_LIMIT, ..entry };
                let is_retry = waits && self.is_retry(&entry, deed);
                let sighting = if is_retry { Sighting::Retry } else { self.add_write(entry, deed).into() };
                if waits {
                    self.sightings.note(token, sighting);
                }
            }
            (Note::Answer { token, body }, _) => {
                if let Some(entry) = self.entries.iter_mut().rfind(|entry| entry.token.as_ref() == Some(&token)) {
                    entry.note_body(body);
                }
            }
            (Note::Stored { url, deed, before, after, removes }, _) => {
                let entry = Entry::new(Carrier::Storage, if removes { "DELETE" } else { "SET" }, url, String::new());
                self.add_write(Entry { fate: Fate::Answered, changes: vec![(before, after)], ..entry }, deed);
            }
            (Note::Place(scene), Some(deed)) if scene.deed == deed.number && deed.scene.is_none() => {
                self.places.note_scene(deed.scene.insert(*scene).clone());
            }
            (Note::Notice(notice), Some(deed)) if deed.notices.len() < MOST_NOTICES => deed.notices.push(notice),
            (Note::Place(_) | Note::Notice(_), _) => {}
        }
    }

    fn add_write(&mut self, entry: Entry, origin: Origin) -> Option<Entry> {
        let deed = self.causes.of_write(&entry, origin, &self.entries);
        self.add(entry, deed)
    }

    /// An action's changes to one store are one entry. Returns a copy of a new one.
    pub(super) fn add(&mut self, entry: Entry, deed: Option<u32>) -> Option<Entry> {
        let deed = deed?;
        let is_same_store = |it: &&mut Entry| it.carrier == Carrier::Storage && it.deed == deed && it.url == entry.url;
        if let Some(known) = self.entries.iter_mut().find(is_same_store) {
            known.changes.extend(entry.changes);
            known.changes.drain(..known.changes.len().saturating_sub(MOST_CHANGES));
            (known.method, known.left, known.is_told) = (entry.method, entry.left, false);
            None
        } else {
            self.ids += 1;
            keep(&mut self.entries, Entry { id: self.ids, deed, ..entry }, MOST_ENTRIES);
            self.entries.back().cloned()
        }
    }
}

fn keep<T>(latest: &mut VecDeque<T>, item: T, most: usize) {
    latest.push_back(item);
    latest.drain(..latest.len().saturating_sub(most));
}

/// The last two parts of its host's name, which is near enough for deciding how long to wait.
fn site_of(url: &str) -> Option<Vec<String>> {
    Some(Url::parse(url).ok()?.host_str()?.rsplit('.').take(2).map(str::to_owned).collect())
}
