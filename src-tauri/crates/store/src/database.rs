//! The database, and the log of runs in it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, TransactionBehavior, params};
use waymark_files as files;
use waymark_protocol::{Driver, Ending, EventKind, Outcome, Problem, RunEvent, RunResult, Task};

use super::claim::Claim;
use super::facts::HistoryFault;
use super::summary;
use super::upgrade::upgraded;

const FILE: &str = "history.db";
/// `schema.sql` makes version 2, and each later file the version in its name.
const VERSION: u32 = 3;
const TO_VERSION_3: &str = include_str!("schema_3.sql");

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Told(#[from] Problem),
}

impl Error {
    pub fn into_problem(self, home: &Path) -> Problem {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        let (file, cause) = (home.join(FILE).display().to_string(), self.to_string());
        match self {
            Self::Told(problem) => problem,
            Self::Io(_) => files::unwritable(home, cause),
            Self::Json(_) => HistoryFault::UnreadableRun { file, cause }.into(),
            Self::Sql(error) if matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)) => {
                HistoryFault::Damaged { file, cause }.into()
            }
            Self::Sql(_) => files::unwritable(&home.join(FILE), cause),
        }
    }
}

pub struct Database {
    pub home: PathBuf,
    pub(super) connection: Connection,
}

impl Database {
    pub fn open(home: &Path) -> Result<Self, Error> {
        // Processes that start together take turns, or both would make the tables.
        let turn = File::create(home.join("history.lock"))?;
        turn.lock()?;
        let mut connection = Connection::open(home.join(FILE))?;
        connection.set_prepared_statement_cache_capacity(32);
        connection.busy_timeout(Duration::from_secs(30))?;
        let file = home.join(FILE).display().to_string();
        match connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? {
            0 => connection.execute_batch(&format!(
                "PRAGMA auto_vacuum = INCREMENTAL; BEGIN; {} {TO_VERSION_3} PRAGMA user_version = {VERSION}; COMMIT",
                include_str!("schema.sql")
            ))?,
            1 => return Err(Error::Told(HistoryFault::TooOld { file }.into())),
            2 => connection.execute_batch(&format!("BEGIN; {TO_VERSION_3} PRAGMA user_version = {VERSION}; COMMIT"))?,
            VERSION => {}
            _ => return Err(Error::Told(HistoryFault::TooNew { file }.into())),
        }
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
        )?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        Ok(Self { home: home.into(), connection })
    }

    pub fn begin(&mut self, task: Task, driver: Driver) -> Result<Claim, Error> {
        let claim = loop {
            if let Some(claim) = Claim::take(&self.home, &format!("{:012x}", fastrand::u64(..1 << 48)))? {
                break claim;
            }
        };
        let result = summary::begun(&claim.id, now(), &task, &driver);
        let transaction = self.connection.transaction()?;
        let conversation = task.turn.as_ref().map(|turn| &turn.conversation);
        if transaction.prepare("SELECT 1 FROM runs WHERE running AND ? IN (id, thread)")?.exists([conversation])? {
            return Err(Error::Told(HistoryFault::TurnUnderWay.into()));
        }
        let insert = "INSERT INTO runs (id, running, result, thread) VALUES (?, 1, '', ?)";
        transaction.execute(insert, params![claim.id, conversation.or(task.batch.as_ref())])?;
        log(&transaction, result, 0, EventKind::Started { task, driver })?;
        transaction.commit()?;
        Ok(claim)
    }

    pub fn append(&mut self, id: &str, step: u32, kind: EventKind) -> Result<(), Error> {
        self.extend(id, |_| (step, kind))
    }

    pub fn end(&mut self, id: &str, ending: Ending) -> Result<(), Error> {
        self.extend(id, |result| {
            (result.steps, EventKind::Ended { result: Box::new(summary::ended(result.clone(), ending, now())) })
        })
    }

    /// Logs one more event, unless the run has ended.
    fn extend(&mut self, id: &str, event: impl FnOnce(&RunResult) -> (u32, EventKind)) -> Result<(), Error> {
        let transaction = self.connection.transaction()?;
        let result = result(&transaction, id)?;
        if result.outcome == Outcome::Running {
            let (step, kind) = event(&result);
            log(&transaction, result, step, kind)?;
        }
        Ok(transaction.commit()?)
    }

    /// Ends, as interrupted, each open run that no live process claims.
    pub fn close_abandoned_runs(&mut self) -> Result<(), Error> {
        for id in column::<String>(&self.connection, "SELECT id FROM runs WHERE running", [])? {
            if let Some(_claim) = Claim::take(&self.home, &id)? {
                self.end(&id, Problem::from(HistoryFault::Abandoned).into())?;
            }
        }
        Ok(())
    }

    pub fn results(&self, limit: u32, offset: u32) -> Result<Vec<RunResult>, Error> {
        let newest = "SELECT result FROM runs WHERE deleted_at IS NULL ORDER BY number DESC LIMIT ? OFFSET ?";
        let rows: Vec<String> = column(&self.connection, newest, [limit, offset])?;
        Ok(rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?)
    }

    pub fn result(&self, id: &str) -> Result<RunResult, Error> {
        result(&self.connection, id)
    }

    pub fn events(&self, id: &str, after_seq: u32) -> Result<(Vec<RunEvent>, bool), Error> {
        // Asked first, so that a run which ends in between is read once more, not cut short.
        let running = self.result(id)?.outcome == Outcome::Running;
        let newer = "SELECT event FROM events WHERE run = ? AND seq > ? ORDER BY seq";
        let rows: Vec<String> = column(&self.connection, newer, params![id, after_seq])?;
        Ok((rows.iter().map(|row| serde_json::from_str(row).map(upgraded)).collect::<Result<_, _>>()?, running))
    }
}

/// The first value of each row.
pub fn column<T: FromSql>(connection: &Connection, query: &str, parameters: impl Params) -> rusqlite::Result<Vec<T>> {
    connection.prepare_cached(query)?.query_map(parameters, |row| row.get(0))?.collect()
}

pub fn missing(id: &str) -> Problem {
    HistoryFault::NoSuchRun { id: id.into() }.into()
}

fn result(connection: &Connection, id: &str) -> Result<RunResult, Error> {
    let row: Option<String> =
        column(connection, "SELECT result FROM runs WHERE id = ? AND deleted_at IS NULL", [id])?.pop();
    Ok(serde_json::from_str(&row.ok_or_else(|| missing(id))?)?)
}

/// Appends an event and folds it into the run's row.
fn log(connection: &Connection, mut result: RunResult, step: u32, kind: EventKind) -> Result<(), Error> {
    let next = "SELECT coalesce(max(seq), 0) + 1 FROM events WHERE run = ?";
    let seq = connection.query_row(next, [&result.id], |row| row.get(0))?;
    let event = RunEvent { seq, at: now(), step, kind };
    summary::apply(&mut result, &event);
    connection.execute(
        "INSERT INTO events (run, seq, event) VALUES (?, ?, ?)",
        params![result.id, seq, serde_json::to_string(&event)?],
    )?;
    connection.execute(
        "UPDATE runs SET running = ?, result = ? WHERE id = ?",
        params![result.outcome == Outcome::Running, serde_json::to_string(&result)?, result.id],
    )?;
    Ok(())
}

pub fn now() -> i64 {
    Timestamp::now().as_millisecond()
}
