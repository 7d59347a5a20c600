//! Site notes: short Markdown files, found by a task and a page, and given with their sources.

mod embeddings;
mod facts;
mod front_matter;
mod landmarks;
mod note;
mod notebook;
mod passage;
mod query;
mod rank;
mod search;
mod shelf;
mod site;
mod template;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;
use url::Url;
use waymark_protocol::{Check, Fact, LeftOutNote, LeftOutReason, Observation, Recall, Shown};

pub use self::embeddings::Embedder;
use self::facts::{RecallFault, TemplateFault};
use self::note::Note;
pub use self::notebook::Notebook;
pub use self::passage::briefing;
use self::query::Query;
use self::search::{Candidate, Search};
use self::site::Site;
pub use self::site::address;

/// Looks up notes for one task as its run moves from site to site.
pub struct Librarian {
    search: Search,
    today: Date,
    visit: Option<Visit>,
    /// By note, the landmarks that are gone. Once all have been seen, the note holds for the run.
    missing: BTreeMap<String, Vec<String>>,
    /// The notes that the model has been given.
    given: BTreeMap<String, Arc<Note>>,
    /// Not yet reported.
    warnings: Vec<Fact>,
    warned: Vec<Fact>,
}

/// A stay on one server, or on a blank page.
struct Visit {
    site: Option<Site>,
    candidates: Vec<Candidate>,
    /// The notes whose site this has turned out to be.
    here: BTreeSet<String>,
    told: Option<Recall>,
}

impl Librarian {
    /// An embedder that could not be set up is reported with the first recall.
    pub fn new(home: &Path, embedder: Result<Option<Embedder>, Fact>, today: Date) -> Self {
        Self {
            warnings: embedder.as_ref().err().into_iter().cloned().collect(),
            search: Search::new(home, embedder.ok().flatten()),
            today,
            visit: None,
            missing: BTreeMap::new(),
            given: BTreeMap::new(),
            warned: Vec::new(),
        }
    }

    /// `Some` at the first call, and afterwards only when the site has changed or this page changes
    /// which notes hold. Faults become warnings, each given once.
    pub async fn recall(&mut self, task: &str, page: &Observation) -> Option<Recall> {
        let query = Query::new(task);
        let site = Url::parse(&page.url).ok().and_then(|url| Site::of(&url));
        // A blank tab in the middle of a run is not another site.
        let stays =
            |visit: &Visit| site.as_ref().is_none_or(|now| visit.site.as_ref().is_some_and(|was| was.same_server(now)));
        let mut visit = match self.visit.take() {
            Some(visit) if stays(&visit) => visit,
            _ => {
                let candidates = self.search.candidates(&query, site.as_ref(), &mut self.warnings).await;
                let candidates = candidates.unwrap_or_else(|cause| {
                    self.warnings.push(RecallFault::Index { cause }.into());
                    Vec::new()
                });
                Visit { site: site.clone(), candidates, here: BTreeSet::new(), told: None }
            }
        };
        let learned = site.is_some_and(|site| self.look(&mut visit, &site, page));
        let recall = (learned || visit.told.is_none()).then(|| self.select(&visit, &query, page));
        let news = recall.filter(|recall| visit.told.as_ref() != Some(recall));
        visit.told = news.clone().or(visit.told);
        self.visit = Some(visit);
        let facts: Vec<_> = self.warnings.drain(..).filter(|warning| !self.warned.contains(warning)).collect();
        self.warned.extend_from_slice(&facts);
        Some(Recall { warnings: facts.iter().map(Fact::to_string).collect(), facts, ..news? })
    }

    /// The checks of a note's template with its placeholders filled.
    pub fn checks(&self, note: &str, inputs: &BTreeMap<String, String>) -> Result<Vec<Check>, Fact> {
        let usable = || self.given.values().filter(|note| !note.template.is_empty() && self.fault(note).is_none());
        let Some(found) = usable().find(|usable| usable.name == note.trim()) else {
            let (note, others) = (note.to_owned(), usable().map(|note| note.name.clone()).collect::<Vec<_>>());
            let fault = if others.is_empty() {
                TemplateFault::NoneHas { note }
            } else {
                TemplateFault::OthersHave { note, others }
            };
            return Err(fault.into());
        };
        found.template.fill(inputs).map_err(|cause| TemplateFault::Unusable { note: found.name.clone(), cause }.into())
    }

    /// Notes whose site this page is on, and their landmarks. Tells whether anything is new.
    fn look(&mut self, visit: &mut Visit, site: &Site, page: &Observation) -> bool {
        let mut learned = false;
        for note in visit.candidates.iter().map(|candidate| &candidate.note) {
            // A search from the command line has only an address to go by.
            let titled = page.shown == Shown::Unseen || page.title.contains(&note.front.site_title);
            if !titled || !note.sites.iter().any(|own| own.includes(site)) {
                continue;
            }
            learned |= visit.here.insert(note.name.clone());
            let seen_whole = self.missing.get(&note.name).is_some_and(Vec::is_empty);
            if !seen_whole && let Some(gone) = landmarks::missing(note, site, page) {
                learned |= self.missing.insert(note.name.clone(), gone.clone()).is_none() || gone.is_empty();
            }
        }
        learned
    }

    fn select(&mut self, visit: &Visit, query: &Query, page: &Observation) -> Recall {
        let is_here = |note: &Note| visit.here.contains(&note.name);
        let mut notes = rank::rank(&visit.candidates, query, visit.site.is_some(), is_here, self.today);
        let left_out = notes.iter().filter_map(|note| self.fault(note)).collect();
        notes.retain(|note| self.fault(note).is_none());
        let passages = passage::compose(&notes, query, |note| Url::parse(&page.url).ok().filter(|_| is_here(note)));
        for Candidate { note, .. } in &visit.candidates {
            if passages.iter().any(|passage| passage.note == note.name) {
                self.given.insert(note.name.clone(), note.clone());
            }
        }
        Recall { passages, left_out, ..Recall::default() }
    }

    /// Why a note that fits must not be used.
    fn fault(&self, note: &Note) -> Option<LeftOutNote> {
        let expired = note.expires.filter(|date| *date < self.today);
        let gone = self.missing.get(&note.name).filter(|gone| !gone.is_empty()).cloned();
        let (reason, fact) = match (expired, note.front.page.version.clone()) {
            (Some(date), _) => (LeftOutReason::Expired, Fact::verbatim(date)),
            (None, version) if version.is_empty() => {
                (LeftOutReason::Outdated, RecallFault::Landmarks { gone: gone? }.into())
            }
            (None, version) => (LeftOutReason::Outdated, RecallFault::LandmarksOf { gone: gone?, version }.into()),
        };
        Some(LeftOutNote { note: note.name.clone(), reason, detail: fact.to_string(), fact: Some(fact) })
    }
}
