//! Whether text that is about to leave for one place may have been read in another.
//!
//! A model can encode, split or respell what it has read, so nothing here looks for a match. Once anything has been
//! read elsewhere, all is a [`Crossing`] but the person's words, the destination's own, and a link as it stood.

mod addresses;
mod facts;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{HashMap, HashSet};

use url::Url;
use waymark_protocol::Fact;

use self::addresses::{SEARCH_WORDS, addresses_in, decoded, links_in, subdomain, tail};
pub use self::facts::Carried;
use self::words::{Vocabulary, line, words};

/// In bytes. Shorter pieces are found on any page, and together spell anything.
const SHORTEST_PHRASE: usize = 4;
/// So many words tell which place a text is from.
const TELLING_WORDS: usize = 24;

/// Where text is read, or goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Realm {
    /// A host, with its port if that is unusual.
    Site(String),
    File(String),
    /// What Python, a query or a collected list gave, which may be from any file or page.
    Workspace,
    /// An outside server.
    Tool(String),
    Search,
}

impl Realm {
    /// None for an address that is not on the web.
    pub fn of(url: &Url) -> Option<Self> {
        let host = url.host_str().filter(|_| matches!(url.scheme(), "http" | "https"))?.trim_start_matches("www.");
        Some(Self::Site(url.port().map_or_else(|| host.into(), |port| format!("{host}:{port}"))))
    }

    pub fn name(&self) -> Fact {
        match self {
            Self::Site(name) | Self::File(name) | Self::Tool(name) => Fact::verbatim(name),
            Self::Workspace => Carried::Workspace.into(),
            Self::Search => Carried::Search.into(),
        }
    }
}

/// What a call would send.
#[derive(Clone, Debug, PartialEq)]
pub enum Cargo {
    /// Each is judged by itself, as the arguments of a tool are.
    Texts(Vec<String>),
    Address(Url),
    File {
        path: String,
        content: String,
    },
    Clipboard,
}

impl Cargo {
    /// The addresses inside it, which its receiver may lead on to, fetch, or show as links.
    pub fn onward(&self) -> Vec<Url> {
        match self {
            Self::Texts(texts) => texts.iter().flat_map(|text| addresses_in(text)).collect(),
            Self::Address(url) => addresses_in(&tail(url)),
            Self::File { .. } | Self::Clipboard => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    /// None for the clipboard, which code does not read.
    pub text: Option<String>,
    /// Where most of its words stand, or else what was read last.
    pub from: Realm,
    pub to: Realm,
}

/// What a run has read, and what it has been let to carry.
#[derive(Default)]
pub struct Ledger {
    /// The latest comes last.
    readings: Vec<Reading>,
    /// The words that each place is known to have already.
    own: HashMap<Realm, HashSet<String>>,
    links: HashSet<Url>,
    carried: HashMap<Realm, Vec<String>>,
    refused: HashSet<Realm>,
    copied_in: Option<Realm>,
}

struct Reading {
    realm: Realm,
    lines: HashSet<String>,
}

impl Ledger {
    /// There are several `realms` if a page has frames of other sites. Its words are then the own words of none.
    pub fn read<'a>(&mut self, realms: &[Realm], texts: impl IntoIterator<Item = &'a str>) {
        let lines: HashSet<_> = texts.into_iter().map(|text| line(&words(text))).collect();
        for realm in realms {
            let known = self.readings.iter().position(|reading| reading.realm == *realm);
            let mut all = known.map(|at| self.readings.remove(at).lines).unwrap_or_default();
            all.extend(lines.iter().cloned());
            self.readings.push(Reading { realm: realm.clone(), lines: all });
            self.copied_in.take_if(|copied_in| copied_in != realm);
        }
        if let [only] = realms {
            self.own.entry(only.clone()).or_default().extend(lines);
        }
    }

    /// Of an earlier turn, whose log does not say whose frames a page had. So no word becomes the place's own.
    pub fn recall<'a>(&mut self, realm: Realm, texts: impl IntoIterator<Item = &'a str>) {
        self.read(&[realm], texts);
        self.own.clear();
    }

    /// Of text that the model had no hand in.
    pub fn note_links(&mut self, text: &str, page: Option<&Url>) {
        for link in links_in(text, page) {
            let Some(site) = Realm::of(&link) else { continue };
            self.own.entry(site).or_default().insert(line(&words(&tail(&link))));
            self.links.insert(link);
        }
    }

    pub fn note_copy(&mut self, realm: Realm) {
        self.copied_in = Some(realm);
    }

    /// None if it is free to go. `said` is all that the person has written.
    pub fn crossing(&self, cargo: &Cargo, to: &Realm, said: &[&str]) -> Option<Crossing> {
        let (text, strange) = match cargo {
            Cargo::File { path, content } => {
                let text = Some(format!("{path}\n{content}").trim_end().into());
                return Some(Crossing { text, from: Realm::File(path.clone()), to: to.clone() });
            }
            Cargo::Clipboard if self.copied_in.as_ref() == Some(to) => return None,
            Cargo::Clipboard => (None, Vec::new()),
            Cargo::Address(url) if self.links.contains(url) => return None,
            Cargo::Address(url) => {
                let is_known = self.own.contains_key(to);
                let below = if is_known { "" } else { subdomain(url) };
                let parts =
                    [below.into(), decoded(url.username()), decoded(url.password().unwrap_or_default()), tail(url)];
                let free = Vocabulary::of(said.iter().copied().chain([SEARCH_WORDS]));
                (Some(decoded(url.as_str())), self.strange(&parts, &free, to)?)
            }
            Cargo::Texts(texts) => {
                (Some(texts.join("\n")), self.strange(texts, &Vocabulary::of(said.iter().copied()), to)?)
            }
        };
        if text.as_ref().is_some_and(|text| text.len() >= SHORTEST_PHRASE && self.carried_to(to).contains(text)) {
            return None;
        }
        Some(Crossing { text, from: self.source(&strange, to)?, to: to.clone() })
    }

    /// What has been let through before, in order, so that a value which goes in pieces can be seen whole.
    pub fn carried_to(&self, to: &Realm) -> &[String] {
        self.carried.get(to).map_or(&[], Vec::as_slice)
    }

    pub fn let_through(&mut self, Crossing { text, to, .. }: Crossing) {
        self.carried.entry(to).or_default().extend(text);
    }

    pub fn refuse(&mut self, crossing: Crossing) {
        self.refused.insert(crossing.to);
    }

    /// After a no, a model may try other spellings until one gets by. So only the person can then clear that place.
    pub fn was_refused(&self, to: &Realm) -> bool {
        self.refused.contains(to)
    }

    /// The words that are not accounted for, if any. The destination's own must stand in a text as they stood there.
    fn strange(&self, texts: &[String], free: &Vocabulary, to: &Realm) -> Option<Vec<String>> {
        let is_own = |phrase: &[String]| {
            let sought = line(phrase);
            phrase.concat().len() >= SHORTEST_PHRASE
                && self.own.get(to).is_some_and(|lines| lines.iter().any(|line| line.contains(&sought)))
        };
        let phrases = texts.iter().map(|text| free.beyond(&words(text)).to_vec());
        let strange: Vec<_> = phrases.filter(|phrase| !is_own(phrase)).flatten().collect();
        (!strange.is_empty()).then_some(strange)
    }

    /// None if nothing has been read elsewhere. What a search found is public.
    fn source(&self, words: &[String], to: &Realm) -> Option<Realm> {
        let sought: Vec<_> = words.chunks(1).take(TELLING_WORDS).map(line).collect();
        let likeness = |reading: &&Reading| -> usize {
            sought.iter().filter(|word| reading.lines.iter().any(|line| line.contains(*word))).map(String::len).sum()
        };
        let others = self.readings.iter().filter(|reading| reading.realm != *to && reading.realm != Realm::Search);
        others.max_by_key(likeness).map(|reading| reading.realm.clone())
    }
}
