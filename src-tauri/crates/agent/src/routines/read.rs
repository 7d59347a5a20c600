//! A replay's records: its lists are found on the page, collected to their ends, and queried.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use waymark_protocol::{Called, EvidenceName, ListView, Problem, Record, RequirementKind, Survey};

use super::demand::Demand;
use super::facts::{RoutineDoubt, RoutineStop};
use super::output::{KnownList, OutputRule, Sheet, sql};
use super::target::turns_the_page;
use crate::run::Session;

/// How long a target or the results may take to appear.
pub const PATIENCE: Duration = Duration::from_secs(15);
pub const LOOK_INTERVAL: Duration = Duration::from_millis(150);

pub struct Reader<'a> {
    rule: &'a OutputRule,
    max_steps: u32,
    pub records: Vec<Record>,
    /// For each list that was read, what the query calls it and what this run does.
    names: Vec<(String, EvidenceName)>,
    /// What `SELECT *` stands for, if the parts of the one list's cards have changed places.
    former_names: Option<Vec<(String, String)>>,
    /// Why the records may not be those that the run would have given.
    doubt: Option<RoutineDoubt>,
    /// The last reading turned pages, away from this one.
    pub left_page: Option<Survey>,
    /// It had no pager to follow, yet the page leads on.
    has_more: bool,
}

/// One of the page's lists that is to be read.
struct Choice<'a> {
    at: usize,
    known: Option<&'a KnownList>,
    is_sure: bool,
}

impl<'a> Reader<'a> {
    pub fn new(rule: &'a OutputRule, max_steps: u32) -> Self {
        let doubt = rule.picked.then_some(RoutineDoubt::Picked).filter(|_| rule.query.is_none());
        let (records, names, former_names, left_page) = Default::default();
        Self { rule, max_steps, records, names, former_names, doubt, left_page, has_more: false }
    }

    pub fn doubt(&self) -> Option<RoutineDoubt> {
        self.doubt.clone().or(self.has_more.then_some(RoutineDoubt::UnreadPages))
    }

    pub async fn read(&mut self, session: &mut Session) -> Result<(), Problem> {
        (self.left_page, self.has_more) = (None, false);
        if self.rule.query.is_some() && self.unread().next().is_none() {
            return Ok(());
        }
        let Some((page, mut views)) = self.wait_for_rows(session).await? else { return Ok(()) };
        let (chosen, mut fresh) = (self.choose(&views, &page), Vec::new());
        if chosen.is_empty() {
            fresh = self.rule.records_in_passages(&page.passages);
            self.has_more = !self.rule.prose && page.elements.iter().any(turns_the_page);
        }
        let titles: Vec<_> = views.iter().map(|view| view.title.clone()).collect();
        for (nth, choice) in chosen.iter().enumerate() {
            // Reading one list takes the others' handles away.
            if nth > 0 {
                views = session.list_views().await?;
            }
            let view = views.get(choice.at).filter(|view| view.title == titles[choice.at]);
            fresh.extend(self.collect(view.ok_or(RoutineStop::NoRows)?, choice, &page, session).await?);
        }
        // An earlier reading may have had the same rows. Equal rows of one reading are all kept.
        let key = |record: &Record| json!(record).to_string();
        let known: HashSet<_> = self.records.iter().map(key).collect();
        self.records.extend(fresh.into_iter().filter(|record| known.is_empty() || !known.contains(&key(record))));
        let mut read = self.names.iter().rev().take(chosen.len()).filter_map(|(_, name)| session.lists().get(name));
        self.left_page = read.any(|list| list.summary().pages > 1).then_some(page);
        Ok(())
    }

    /// None if the page says that there are no results. What it still lists then is something else.
    async fn wait_for_rows(&self, session: &mut Session) -> Result<Option<(Survey, Vec<ListView>)>, Problem> {
        let (rule, deadline, mut has_waited) = (self.rule, Instant::now() + PATIENCE, false);
        loop {
            let page = session.survey().await?;
            let views = if rule.prose { Vec::new() } else { session.list_views().await? };
            let chosen = self.choose(&views, &page);
            let has_rows = chosen.iter().any(|choice| !views[choice.at].rows.is_empty())
                || (chosen.is_empty() && !rule.records_in_passages(&page.passages).is_empty());
            let is_empty = rule.denies_results(&page) || (!has_rows && rule.states_empty(&page));
            // Another list may stand in for the right one while that loads.
            let is_ready = has_rows && (chosen.is_empty() || chosen.iter().any(|choice| choice.is_sure));
            if !is_ready && !is_empty && Instant::now() < deadline {
                has_waited = true;
                sleep(LOOK_INTERVAL).await;
                continue;
            }
            let mut views = views;
            if has_waited {
                // So that the history shows what was read.
                session.observe().await?;
                views = session.list_views().await?;
            }
            return match is_empty {
                true => Ok(None),
                false if has_rows || !chosen.is_empty() => Ok(Some((page, views))),
                false => Err(self.nearest_miss(&views, &page).into()),
            };
        }
    }

    fn unread(&self) -> impl Iterator<Item = &'a KnownList> {
        self.rule.lists.iter().filter(|known| self.names.iter().all(|(name, _)| *name != known.name))
    }

    fn choose(&self, views: &[ListView], page: &Survey) -> Vec<Choice<'a>> {
        let rule = self.rule;
        let candidates = || views.iter().enumerate().filter(|(_, view)| rule.aside || !view.aside);
        // A table's headings vouch for it where there is no other. The parts of a card fit suggestions as well.
        let choice = |known: &'a KnownList, (at, view): (usize, &ListView)| {
            let is_only_table = candidates().filter(|(_, it)| known.fits(it)).count() == 1
                && view.columns.iter().all(|column| column.part.is_none());
            Choice { at, known: Some(known), is_sure: known.has_title(&view.title) || is_only_table }
        };
        let fitting =
            |known: &'a KnownList| candidates().filter(|(_, it)| known.fits(it)).map(move |it| choice(known, it));
        let mut chosen: Vec<Choice> = Vec::new();
        match &rule.lists[..] {
            [] => {
                let meant = candidates().filter(|(_, view)| rule.is_for(&Sheet::of_view(view), &page.passages));
                for (at, view) in meant {
                    let is_sure = chosen.first().is_none_or(|first| views[first.at].title == view.title);
                    chosen.push(Choice { at, known: None, is_sure });
                }
            }
            _ if rule.query.is_some() => {
                for known in self.unread() {
                    let free = fitting(known).filter(|it| chosen.iter().all(|other| other.at != it.at));
                    let best = free.min_by_key(|it| !it.is_sure).filter(|it| it.is_sure || chosen.is_empty());
                    chosen.extend(best);
                }
            }
            [known] => chosen.extend(fitting(known).min_by_key(|it| (!it.is_sure, views[it.at].title != known.title))),
            // The run read a list in several groups, and there may be another by now.
            several => {
                let all = || several.iter().flat_map(fitting);
                chosen.extend(
                    (0..views.len()).filter_map(|at| all().filter(|it| it.at == at).min_by_key(|it| !it.is_sure)),
                );
            }
        }
        chosen
    }

    async fn collect(
        &mut self,
        view: &ListView,
        choice: &Choice<'_>,
        page: &Survey,
        session: &mut Session,
    ) -> Result<Vec<Record>, Problem> {
        let moved = choice.known.map(|known| known.moved(view)).unwrap_or_default();
        if let Some((column, _)) = moved.iter().find(|(column, _)| self.rule.queries(column)) {
            return Err(RoutineStop::NoColumns { fields: vec![column.clone()] }.into());
        }
        if choice.known.is_some_and(|known| known.replaced(view).iter().any(|column| self.rule.queries(column))) {
            self.doubt.get_or_insert(RoutineDoubt::Rearranged);
        }
        if !choice.is_sure {
            self.doubt.get_or_insert(RoutineDoubt::OtherList { title: view.title.clone() });
        }
        session.next_step(self.max_steps).await?;
        let (Called { report, .. }, name) = session.collect(view, choice.known.is_some_and(|it| it.details)).await?;
        let list = name.and_then(|name| session.lists().get(&name));
        let list = list.ok_or_else(|| RoutineStop::Unread { cause: report.said() })?;
        self.names.push((choice.known.map(|it| it.name.clone()).unwrap_or_default(), list.name().into()));
        if self.rule.query.is_some() {
            if let [known] = &self.rule.lists[..] {
                self.former_names = known.former_names(view, &list.summary().columns);
            }
            return Ok(Vec::new());
        }
        let sheet = Sheet::new(list.records()).renamed(&moved);
        let moves: Vec<_> = self.rule.fields.iter().map(|field| field.has_moved(&sheet)).collect();
        if moves.contains(&Some(true)) && moves.contains(&None) && !sheet.rows.is_empty() {
            self.doubt.get_or_insert(RoutineDoubt::Rearranged);
        }
        let fields = self.rule.lacking(&sheet, &page.passages);
        // Every cell of a column may be empty today, but a column that is gone is a change to the site.
        let is_gone = |name: &String| self.rule.fields.iter().any(|it| it.name == *name && !it.has_column_in(&sheet));
        match fields.into_iter().filter(is_gone).collect::<Vec<_>>() {
            fields if fields.is_empty() || sheet.rows.is_empty() => Ok(self.rule.records(&sheet, &page.passages)),
            fields => Err(RoutineStop::NoColumns { fields }.into()),
        }
    }

    fn nearest_miss(&self, views: &[ListView], page: &Survey) -> RoutineStop {
        let lacking = views.iter().map(|view| self.rule.lacking(&Sheet::of_view(view), &page.passages));
        let nearest = lacking.min_by_key(Vec::len).filter(|it| (1..self.rule.fields.len()).contains(&it.len()));
        nearest.map_or(RoutineStop::NoRows, |fields| RoutineStop::NoColumns { fields })
    }

    /// The query that proves a requirement, over this run's lists.
    pub fn query_for(&self, demand: &Demand) -> Option<String> {
        let of_records = self.rule.query.as_ref().filter(|_| demand.kind == RequirementKind::List);
        let query = demand.query.as_ref().or(of_records).filter(|_| !self.names.is_empty())?;
        Some(self.over_own_lists(query))
    }

    fn over_own_lists(&self, query: &str) -> String {
        let query = sql::renamed(query, &self.names);
        self.former_names.as_ref().map(|names| sql::spelt_out(&query, names)).unwrap_or(query)
    }

    /// Settles the records, and gives the arguments by which `finish` gets them.
    pub async fn conclude(&mut self, session: &mut Session) -> Result<Value, Problem> {
        if let Some(query) = self.rule.query.as_ref().filter(|_| !self.names.is_empty()) {
            let query = self.over_own_lists(query);
            let answer = session.query(&query).await?.map_err(|cause| RoutineStop::Unread { cause })?.records;
            if self.rule.fields.is_empty() {
                self.records = answer;
                return Ok(json!({"sql": query}));
            }
            self.records = self.rule.records(&Sheet::new(answer), &[]);
        }
        self.names.iter().for_each(|(_, name)| session.cite(name));
        self.rule.fields.iter().filter(|it| it.reads_struck()).for_each(|it| session.ask_for_struck(&it.name));
        Ok(json!({"data": self.records}))
    }
}
