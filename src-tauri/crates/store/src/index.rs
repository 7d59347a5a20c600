//! What is worked out from the log: each run's words, sites and blobs. It is brought up to date
//! before it is used, which keeps logging cheap.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::blobs;
use super::database::{Database, Error, column};
use super::terms::{self, Tag};

const RUNS_PER_COMMIT: usize = 100;
const POSITIONS_PER_MILLISECOND: i64 = 1024;
const MAX_ADDRESS_CHARS: usize = 2_000;
const MAX_TERMS_PER_TEXT: usize = 20_000;

/// The first position of the runs that started at this time.
pub fn position_at(millisecond: i64) -> i64 {
    millisecond.saturating_mul(POSITIONS_PER_MILLISECOND)
}

/// What a run has logged since it was last indexed.
#[derive(Default)]
struct News {
    run: i64,
    id: String,
    ended: bool,
    seq: u32,
    addresses: BTreeSet<String>,
    blobs: BTreeSet<String>,
}

impl Database {
    pub fn update_index(&mut self) -> Result<(), Error> {
        let behind = "SELECT number FROM runs INDEXED BY unindexed_runs WHERE NOT indexed
            AND (NOT running OR EXISTS (SELECT 1 FROM events WHERE run = runs.id AND seq > indexed_seq))
            ORDER BY number";
        for runs in column::<i64>(&self.connection, behind, [])?.chunks(RUNS_PER_COMMIT) {
            // The slow part comes before the transaction, so live runs go on logging meanwhile.
            let news: Vec<_> = runs.iter().map(|run| read_news(&self.connection, *run)).collect::<Result<_, _>>()?;
            let transaction = self.connection.transaction()?;
            news.iter().flatten().try_for_each(|news| record(&transaction, news))?;
            transaction.commit()?;
        }
        Ok(())
    }
}

/// Forgets what was worked out from a run's log, and reads that again.
pub fn renew(connection: &Connection, run: i64) -> rusqlite::Result<()> {
    for table in ["run_blobs", "run_addresses", "run_facets"] {
        connection.execute(&format!("DELETE FROM {table} WHERE run = ?"), [run])?;
    }
    connection.execute("UPDATE runs SET indexed_seq = 0, indexed = 0 WHERE number = ?", [run])?;
    read_news(connection, run)?.map_or(Ok(()), |news| record(connection, &news))
}

/// `None` if another process has indexed the run meanwhile.
fn read_news(connection: &Connection, run: i64) -> rusqlite::Result<Option<News>> {
    let state = connection
        .prepare_cached("SELECT id, NOT running, indexed_seq FROM runs WHERE number = ? AND NOT indexed")?
        .query_row([run], |row| {
            Ok(News { run, id: row.get(0)?, ended: row.get(1)?, seq: row.get(2)?, ..News::default() })
        });
    let Some(mut news) = state.optional()? else { return Ok(None) };
    let mut events = connection.prepare_cached(
        "SELECT seq, event, coalesce(event ->> '$.observation.url', event ->> '$.task.url')
         FROM events WHERE run = ? AND seq > ? ORDER BY seq",
    )?;
    let mut rows = events.query(params![news.id, news.seq])?;
    while let Some(row) = rows.next()? {
        news.seq = row.get(0)?;
        let event: String = row.get(1)?;
        news.blobs.extend(blobs::named_in(&event).map(String::from));
        let address: Option<String> = row.get(2)?;
        news.addresses.extend(address.map(|address| address.chars().take(MAX_ADDRESS_CHARS).collect::<String>()));
    }
    Ok(Some(news))
}

fn record(connection: &Connection, news: &News) -> rusqlite::Result<()> {
    let advance = "UPDATE runs SET indexed_seq = max(indexed_seq, ?), indexed = ? WHERE id = ? AND NOT indexed";
    if connection.prepare_cached(advance)?.execute(params![news.seq, news.ended, news.id])? == 0 {
        return Ok(());
    }
    for hash in &news.blobs {
        connection.prepare_cached("INSERT OR IGNORE INTO run_blobs VALUES (?, ?)")?.execute(params![news.run, hash])?;
    }
    for address in &news.addresses {
        let visit = "INSERT OR IGNORE INTO run_addresses VALUES (?, ?)";
        connection.prepare_cached(visit)?.execute(params![news.run, address])?;
    }
    list(connection, news.run)
}

/// The parts of a run's row that it is found by.
struct Entry {
    position: Option<i64>,
    starred: bool,
    started_at: i64,
    outcome: String,
    model: Option<String>,
    /// The task, the answer and the values of its records.
    texts: [Option<String>; 3],
}

/// Makes a run findable as it now stands, unless it is deleted.
pub fn list(connection: &Connection, run: i64) -> rusqlite::Result<()> {
    let Some(entry) = read_entry(connection, run)? else { return Ok(()) };
    let addresses: Vec<String> = column(connection, "SELECT address FROM run_addresses WHERE run = ?", [run])?;
    let sites: BTreeSet<_> = addresses.iter().filter_map(|address| terms::site(address)).collect();
    let position = entry.position.map_or_else(|| take_position(connection, run, entry.started_at), Ok)?;
    connection
        .prepare_cached("INSERT OR REPLACE INTO run_words (rowid, words) VALUES (?, ?)")?
        .execute(params![position, words(&entry, &addresses, &sites)])?;
    for (kind, value) in sites.iter().map(|site| ("site", site)).chain(entry.model.iter().map(|name| ("model", name))) {
        let facet = "INSERT INTO run_facets VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        connection.prepare_cached(facet)?.execute(params![run, kind, value])?;
    }
    Ok(())
}

/// Takes a run out of every listing. Its log and its hold on its blobs stay.
pub fn unlist(connection: &Connection, run: i64, deleted_at: i64) -> rusqlite::Result<()> {
    connection.execute("DELETE FROM run_words WHERE rowid = (SELECT position FROM runs WHERE number = ?)", [run])?;
    connection.execute("DELETE FROM run_facets WHERE run = ?", [run])?;
    connection.execute("UPDATE runs SET position = NULL, deleted_at = ? WHERE number = ?", [deleted_at, run])?;
    Ok(())
}

fn read_entry(connection: &Connection, run: i64) -> rusqlite::Result<Option<Entry>> {
    let mut statement = connection.prepare_cached(
        "SELECT position, starred, result ->> 'started_at', result ->> 'outcome',
            nullif(result ->> '$.driver.model', ''), result ->> 'task', result ->> 'answer',
            (SELECT group_concat(atom, ' ') FROM json_tree(result, '$.data'))
         FROM runs WHERE number = ? AND deleted_at IS NULL",
    )?;
    let entry = statement.query_row([run], |row| {
        Ok(Entry {
            position: row.get(0)?,
            starred: row.get(1)?,
            started_at: row.get(2)?,
            outcome: row.get(3)?,
            model: row.get(4)?,
            texts: [row.get(5)?, row.get(6)?, row.get(7)?],
        })
    });
    entry.optional()
}

fn take_position(connection: &Connection, run: i64, started_at: i64) -> rusqlite::Result<i64> {
    let mut taken = connection.prepare_cached("SELECT 1 FROM runs WHERE position = ?")?;
    let mut position = position_at(started_at);
    while taken.exists([position])? {
        position += 1;
    }
    connection.prepare_cached("UPDATE runs SET position = ? WHERE number = ?")?.execute([position, run])?;
    Ok(position)
}

fn words(entry: &Entry, addresses: &[String], sites: &BTreeSet<String>) -> String {
    let texts = entry.texts.iter().flatten().cloned().chain(addresses.iter().map(|address| terms::decoded(address)));
    let tags = (sites.iter().flat_map(|site| terms::domains(site)).map(Tag::Site))
        .chain([Tag::Outcome(&entry.outcome)])
        .chain(entry.model.as_deref().map(Tag::Model))
        .chain(entry.starred.then_some(Tag::Starred));
    let words = texts.flat_map(|text| terms::split(&text).into_iter().take(MAX_TERMS_PER_TEXT));
    words.chain(tags.map(|tag| tag.term())).collect::<Vec<_>>().join(" ")
}
