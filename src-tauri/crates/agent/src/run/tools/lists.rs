//! `collect` and `query` in a run, where each page is logged and the person may step in.

use std::time::{Duration, Instant};

use futures::FutureExt;
use serde_json::json;
use waymark_browser::{Advance, Browser, Toward};
use waymark_files::workspace::Workspace;
use waymark_proof::checks::Sighting;
use waymark_proof::lists::{Drawn, ListGap, Lists};
use waymark_protocol::registry::{Collect, Query};
use waymark_protocol::{
    Called, Ending, EventKind, EvidenceName, Fact, ListView, Passage, Problem, QuerySample, Report, ToolCall, Verdict,
};

use super::{Handler, May, Session, files};
use crate::lists::facts::ListWork;
use crate::lists::{self, Host, shown};
use crate::run::facts::FileWork;

/// Of all of a run's lists together. No model types more records than half of these.
const SAMPLED_ROWS: usize = 2_000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

impl Handler for Collect {
    fn may(&self) -> May<'_> {
        May::TurnPages
    }

    async fn run(self, session: &mut Session, call: &ToolCall) -> Result<Called, Problem> {
        session.before_acting();
        session.clearance.call = Some(call.clone());
        let chosen = match session.reading.aim.take() {
            Some(aim) => find_again(session, &aim).await?.ok_or_else(|| ListWork::NoList.into()),
            None => lists::choose(session, self.id).await?,
        };
        let name = match chosen {
            Ok(chosen) => lists::collect(session, chosen, &self).await?,
            Err(cause) => return Ok(Called::refused(cause)),
        };
        session.tell_progress(&name).await?;
        session.reading.told_at = None;
        Ok(Called::reporting(
            session.reading.lists.get(&name).map_or_else(|| Report::refused(ListWork::NoList), shown::list),
        ))
    }
}

async fn find_again(session: &mut Session, aim: &ListView) -> Result<Option<(ListView, EvidenceName)>, Problem> {
    let (views, names) = session.read().await?;
    let alike = views.into_iter().zip(names).filter(|(view, _)| view.columns == aim.columns && view.title == aim.title);
    Ok(alike.min_by_key(|(view, _)| view.handle != aim.handle))
}

impl Handler for Query {
    fn may(&self) -> May<'_> {
        if self.path.is_some() { May::WriteFiles } else { May::Look }
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let drawn = match session.query(&self.sql).await? {
            Ok(drawn) => drawn,
            Err(cause) => return Ok(Called::refused(cause)),
        };
        session.proof.judge.pieces.add_query(&self.sql, &drawn, session.page.sighting());
        let rows = shown::result(&drawn);
        let Some(path) = self.path else { return Ok(Called::reporting(rows)) };
        let parts = drawn.origin.lists.iter().filter(|list| !list.complete).cloned().collect();
        let language = session.stock.language;
        let write = move |workspace: &Workspace, path: &str| {
            workspace.write(path, &lists::spreadsheet(&drawn, path, language)?)
        };
        let mut saved =
            files::change(session, path.clone(), |path, bytes| FileWork::Wrote { path, bytes }, write).await?;
        let report = &mut saved.report;
        if report.verdict != Verdict::Refused {
            session.reading.saved_parts.insert(path, parts);
            report.restate(Fact::clauses([report.said(), rows.said()]));
            (report.output, report.detail) = (rows.output, rows.detail);
        }
        Ok(saved)
    }
}

/// For a pilot that reads lists itself.
impl Session {
    pub fn lists(&self) -> &Lists {
        &self.reading.lists
    }

    /// The lists on the page as it is now, the main one first.
    pub async fn list_views(&mut self) -> Result<Vec<ListView>, Problem> {
        Ok(self.read().await?.0)
    }

    /// Calls `collect` for one of those. There is no name if the call was refused.
    pub async fn collect(&mut self, view: &ListView, details: bool) -> Result<(Called, Option<EvidenceName>), Problem> {
        let arguments = if details { json!({"details": true}) } else { json!({}) };
        let call = ToolCall { id: format!("step_{}", self.journal.step), name: "collect".into(), arguments };
        self.reading.aim = Some(view.clone());
        let called = self.call(&call).await?;
        self.reading.aim = None;
        let name = self.reading.latest.clone().filter(|_| called.report.verdict == Verdict::Answered);
        Ok((called, name))
    }

    /// Runs a query, once any doubt that scrolling settles is settled. It logs no call.
    pub async fn query(&mut self, sql: &str) -> Result<Result<Drawn, Fact>, Problem> {
        lists::settle(self, sql).await?;
        self.reading.told_at = None;
        Ok(lists::draw(&self.reading.lists, sql).await)
    }

    /// The records that `finish` will be given come from this list.
    pub fn cite(&mut self, name: impl AsRef<str>) {
        self.reading.cited.push(name.as_ref().into());
    }

    /// That field of those records may hold a figure that is struck out.
    pub fn ask_for_struck(&mut self, field: &str) {
        self.proof.judge.evidence.ask_for_struck(field);
    }

    /// A routine is learned from the log alone.
    pub(super) async fn log_samples(&mut self, ending: &Ending, proofs: Vec<String>) -> Result<(), Problem> {
        let is_typed = ending.sql.is_none() && !ending.data.is_empty();
        let (mut queries, mut read) = (Vec::new(), ending.lists.clone());
        for sql in proofs {
            let Ok(Drawn { mut records, origin, .. }) = lists::draw(self.lists(), &sql).await else { continue };
            let count = records.len() as u32;
            records.truncate(if is_typed { SAMPLED_ROWS / 2 } else { 1 });
            queries.push(QuerySample { sql, count, rows: records });
            read.extend(origin.lists);
        }
        let (mut lists, mut room) = (Vec::new(), if is_typed { SAMPLED_ROWS } else { 0 });
        for list in Vec::from_iter(self.lists().iter()).into_iter().rev() {
            if is_typed || read.iter().any(|own| own.name == list.name()) {
                lists.extend(list.sample(room / 2));
                room -= list.row_count().min(room / 2);
            }
        }
        lists.reverse();
        if lists.is_empty() { Ok(()) } else { self.journal.log(EventKind::Sampled { lists, queries }).await }
    }

    async fn tell_progress(&mut self, name: &str) -> Result<(), Problem> {
        (self.reading.latest, self.reading.told_at) = (Some(name.into()), Some(Instant::now()));
        let Some(list) = self.reading.lists.get(name) else { return Ok(()) };
        self.journal.log(EventKind::Listed { list: list.summary() }).await
    }
}

impl Host for Session {
    fn browser(&mut self) -> &mut Browser {
        &mut self.page.browser
    }

    fn lists_mut(&mut self) -> &mut Lists {
        &mut self.reading.lists
    }

    async fn read(&mut self) -> Result<(Vec<ListView>, Vec<EvidenceName>), Problem> {
        let views = self.page.browser.lists().await?;
        let names = self.reading.take(&views, &self.page, &mut self.proof.judge.evidence);
        Ok((views, names))
    }

    /// What looks like a pager may be a wizard's, and place an order.
    async fn advance(&mut self, view: &ListView, toward: Toward) -> Result<Advance, Problem> {
        if self.clearance.refusal.is_none() {
            let (mut clearer, browser) = self.clearer();
            let advance = clearer.during(&browser.gate(), browser.advance(view, toward)).boxed().await??;
            if self.clearance.refusal.is_none() {
                return Ok(advance);
            }
            self.restore_page().boxed().await?;
        }
        Ok(Advance::Stuck(ListGap::Interrupted.into()))
    }

    async fn record(&mut self, view: &ListView) -> Result<Sighting, Problem> {
        self.page.pending = Some(self.page.browser.glimpse().await?);
        self.page.look(&self.journal).await?;
        self.proof.judge.evidence.add_rows(view, self.page.sighting());
        Ok(self.page.sighting())
    }

    fn record_row(&mut self, values: &[String]) {
        self.proof.witness(&[Passage { cells: values.to_vec(), ..Passage::default() }], &self.page);
    }

    async fn may_go_on(&mut self, list: &str) -> Result<bool, Problem> {
        let is_due = self.reading.told_at.is_none_or(|told_at| told_at.elapsed() >= PROGRESS_INTERVAL);
        if is_due || self.reading.latest.as_deref() != Some(list) {
            self.tell_progress(list).await?;
        }
        let heard = self.person.news.len();
        self.is_overtaken().await?;
        Ok(self.person.news.len() == heard)
    }
}
