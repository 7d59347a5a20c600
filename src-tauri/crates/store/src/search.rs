//! Finding runs. Each query walks one index from the newest run and stops when its page is full.

use rusqlite::{Row, params};
use serde_json::json;
use waymark_protocol::{HistoryEntry, HistoryFacets, HistoryPage, HistoryQuery, Problem};

use super::database::{Database, Error, column};
use super::facts::HistoryFault;
use super::index::position_at;
use super::terms::{self, Tag};

const MAX_QUERY_CHARS: usize = 2_000;
const MAX_FACETS: u32 = 200;

const WHOLE: &str = "result";
const WITHOUT_ROWS: &str = "json_set(result, '$.data', json_array(), '$.sources', json_array())";
const ALL: &str = "runs WHERE position >= ?1 AND position < ?2";
const MATCHING: &str = "run_words CROSS JOIN runs ON position = run_words.rowid
    WHERE run_words MATCH ?4 AND run_words.rowid >= ?1 AND run_words.rowid < ?2";
/// What a later run of the same thread must be, to stand for both.
const LATER: &str = "SELECT 1 FROM runs AS later
    WHERE later.thread = coalesce(runs.thread, runs.id) AND later.position > runs.position";
const LATER_MATCHES: &str = "AND +later.position IN (SELECT rowid FROM run_words WHERE run_words MATCH ?4)";

impl Database {
    pub fn search(&mut self, query: &HistoryQuery, before: Option<i64>, limit: u32) -> Result<HistoryPage, Error> {
        let Some(conditions) = conditions(query)? else { return Ok(HistoryPage { runs: Vec::new(), next: None }) };
        self.update_index()?;
        let first = query.from.map_or(i64::MIN, position_at);
        let until = query.until.map_or(i64::MAX, position_at);
        let end = until.min(before.unwrap_or(i64::MAX));
        let (one_more, conditions) = (i64::from(limit) + 1, conditions.join(" AND "));
        let (runs, order, fits, values) = match conditions.as_str() {
            "" => (ALL, "position", "", params![first, end, one_more]),
            _ => (MATCHING, "run_words.rowid", LATER_MATCHES, params![first, end, one_more, conditions]),
        };
        let newest = query.grouped.then(|| format!("AND NOT EXISTS ({LATER} AND later.position < {until} {fits})"));
        let runs = format!("{runs} {} ORDER BY {order} DESC LIMIT ?3", newest.unwrap_or_default());
        let result = if query.without_rows { WITHOUT_ROWS } else { WHOLE };
        let sql = format!("SELECT position, {result}, starred, json_array_length(result, '$.data') FROM {runs}");
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut found: Vec<_> = statement.query_and_then(values, entry)?.collect::<Result<_, _>>()?;
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        for (_, entry) in found.iter_mut().filter(|_| query.grouped) {
            entry.group = self.group_of(&entry.result)?;
        }
        let next = found.last().filter(|_| has_more).map(|(position, _)| *position);
        Ok(HistoryPage { runs: found.into_iter().map(|(_, entry)| entry).collect(), next })
    }

    pub fn facets(&mut self) -> Result<HistoryFacets, Error> {
        self.update_index()?;
        let recent = "SELECT value FROM (SELECT value FROM facets WHERE kind = ? ORDER BY newest_run DESC LIMIT ?)
            ORDER BY value";
        let values = |kind: &str| column(&self.connection, recent, params![kind, MAX_FACETS]);
        Ok(HistoryFacets { sites: values("site")?, models: values("model")? })
    }

    /// How many runs there are, and how many of them are starred.
    pub fn counts(&mut self) -> Result<(u32, u32), Error> {
        self.update_index()?;
        let counts = "SELECT count(*), coalesce(sum(starred), 0) FROM runs WHERE position IS NOT NULL";
        Ok(self.connection.query_row(counts, [], |row| Ok((row.get(0)?, row.get(1)?)))?)
    }
}

fn entry(row: &Row) -> Result<(i64, HistoryEntry), Error> {
    let result = serde_json::from_str(&row.get::<_, String>(1)?)?;
    Ok((row.get(0)?, HistoryEntry { result, starred: row.get(2)?, rows: row.get(3)?, group: None }))
}

/// What a run's words must hold. `None` for a text that no run can hold, such as `*`.
fn conditions(query: &HistoryQuery) -> Result<Option<Vec<String>>, Problem> {
    if query.text.chars().count() > MAX_QUERY_CHARS {
        return Err(HistoryFault::SearchTooLong { most: MAX_QUERY_CHARS }.into());
    }
    let mut conditions = terms::phrases(&query.text);
    if conditions.is_empty() && !query.text.trim().is_empty() {
        return Ok(None);
    }
    let outcome = json!(query.outcome);
    let site = query.site.as_deref().map(|site| terms::site(site).unwrap_or_else(|| site.into()));
    let tags = [
        outcome.as_str().map(Tag::Outcome),
        site.as_deref().map(Tag::Site),
        query.model.as_deref().map(Tag::Model),
        query.starred.then_some(Tag::Starred),
    ];
    conditions.extend(tags.iter().flatten().map(Tag::term));
    Ok(Some(conditions))
}
