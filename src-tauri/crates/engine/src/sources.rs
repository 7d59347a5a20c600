//! The pages that a result rests on, which may be in the logs of earlier turns.

use std::collections::{BTreeMap, HashMap};

use waymark_protocol::{RunEvent, RunId, RunResult, Source};
use waymark_store::Look;

/// Those of its requirements, its records and its writes.
pub fn of(result: &RunResult) -> impl Iterator<Item = &Source> {
    let cited = result.requirements.iter().flat_map(|it| &it.evidence).map(|it| &it.source);
    cited.chain(result.sources.iter().flatten()).chain(result.writes.iter().map(|it| &it.source))
}

/// Each turn numbers its observations anew.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PageId<'a> {
    pub earlier_run: Option<&'a str>,
    pub observation: u32,
}

impl<'a> From<&'a Source> for PageId<'a> {
    fn from(source: &'a Source) -> Self {
        Self { earlier_run: source.run.as_deref(), observation: source.observation }
    }
}

/// A run's events, and those of the earlier turns that it draws on.
pub struct Logs {
    pub own: Vec<RunEvent>,
    pub earlier: BTreeMap<RunId, Vec<RunEvent>>,
}

impl Logs {
    pub fn pages(&self) -> HashMap<PageId<'_>, Look<'_>> {
        let earlier = self.earlier.iter().map(|(run, events)| (Some(run.as_str()), events));
        let mut pages = HashMap::new();
        for (earlier_run, events) in earlier.chain([(None, &self.own)]) {
            let looks = events.iter().filter_map(Look::of);
            pages.extend(looks.map(|look| (PageId { earlier_run, observation: look.observation.id }, look)));
        }
        pages
    }
}
