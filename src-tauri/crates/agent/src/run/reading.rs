//! The run's lists: read from each page that it stands on, and from the tables among its files.

use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use waymark_files::documents::Document;
use waymark_files::workspace::Entry;
use waymark_proof::checks::Evidence;
use waymark_proof::lists::{List, ListGap, Lists, extent};
use waymark_protocol::{Ending, EvidenceName, Fact, Language, ListSummary, ListView, Problem, ProblemCode};

use super::facts::RunFault;
use super::page::Page;
use crate::lists::{add_tables, fresh_views, shown};

#[derive(Default)]
pub(super) struct Reading {
    pub lists: Lists,
    /// The list that was collected last, which is the result of a run that is cut short.
    pub latest: Option<EvidenceName>,
    /// When the collect that is under way last told of its progress.
    pub told_at: Option<Instant>,
    /// The list that a routine's next `collect` is for.
    pub aim: Option<ListView>,
    /// The lists that a routine has typed its records from.
    pub cited: Vec<EvidenceName>,
    /// For each file that a query saved, the lists that it had only a part of.
    pub saved_parts: BTreeMap<String, Vec<ListSummary>>,
    /// The lists in each file, as that file was then.
    tables: HashMap<String, (Entry, Vec<EvidenceName>)>,
}

impl Reading {
    /// Costs next to nothing if no list has changed.
    pub async fn keep_up(&mut self, page: &mut Page, evidence: &mut Evidence) -> Result<(), Problem> {
        if page.seen.dialog.is_some() {
            return Ok(());
        }
        if let Some(views) = fresh_views(&mut page.browser).await? {
            self.take(&views, page, evidence);
        }
        Ok(())
    }

    pub fn take(&mut self, views: &[ListView], page: &Page, evidence: &mut Evidence) -> Vec<EvidenceName> {
        views.iter().for_each(|view| evidence.add_rows(view, page.sighting()));
        self.lists.see(views, page.sighting())
    }

    /// Makes lists of a file's tables, and gives a line on each. A file that the run wrote proves nothing.
    pub fn take_file(&mut self, entry: &Entry, document: &Document, is_evidence: bool, page: &Page) -> Vec<String> {
        if self.tables.get(&entry.path).is_none_or(|(read, _)| read != entry) {
            let names = add_tables(&mut self.lists, &entry.path, document, page.sighting());
            for name in names.iter().filter(|_| !is_evidence) {
                self.lists.get_mut(name).into_iter().for_each(|list| list.spoil(ListGap::OwnFile));
            }
            self.tables.insert(entry.path.clone(), (entry.clone(), names));
        }
        self.tables[&entry.path].1.iter().filter_map(|name| self.lists.get(name)).map(shown::headings).collect()
    }

    /// The lists that the result rests on, apart from those of its own query.
    pub fn drawn_on(&self) -> Vec<ListSummary> {
        let cited = self.cited.iter().filter_map(|name| self.lists.get(name)).map(List::summary);
        cited.chain(self.saved_parts.values().flatten().cloned()).collect()
    }

    /// Gives a run that was cut short the rows that it had collected.
    pub fn salvage(&mut self, ending: &mut Ending, language: Language) {
        use ProblemCode::{BrowserClosed, StepLimit, TimeLimit};
        let code = ending.problem.as_ref().map(|problem| problem.code);
        let is_cut_short = ending.outcome.is_cut_off() || matches!(code, Some(StepLimit | TimeLimit | BrowserClosed));
        let Some(name) = self.latest.as_ref().filter(|_| is_cut_short) else { return };
        let Some(list) = self.lists.get_mut(name) else { return };
        if self.told_at.is_some() {
            list.halt(ending.problem.clone().map_or(ListGap::Stopped.into(), Fact::from));
        }
        let summary = list.summary();
        ending.answer = Fact::from(RunFault::RowsSoFar { extent: extent(&summary) }).say(language).unwrap_or_default();
        (ending.data, ending.sources) = (list.records(), list.sources().into_iter().map(Some).collect());
        ending.lists = vec![summary];
    }
}
