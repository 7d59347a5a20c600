//! Retention, and giving back the space of deleted runs. It has a connection of its own and commits
//! in small steps, so live runs hardly wait for it and a process may end in the middle of it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rusqlite::{Connection, params};
use serde_json::Value;
use waymark_protocol::Problem;

use super::database::{Database, Error, column, now};
use super::marks::UNDO_MS;
use super::{blobs, index};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// A round with nothing to do costs a few lookups.
const ROUND: Duration = Duration::from_secs(5 * 60);
const RUNS_PER_COMMIT: u32 = 50;
/// Writing a larger database anew would hold up live runs for seconds.
const MAX_REWRITTEN_BYTES: i64 = 128 << 20;
const MAX_BYTES_REWRITTEN_IN_A_RUN: i64 = 16 << 20;

const COMPACT: &str = "compact";
const SWEEP: &str = "sweep";

/// Tidies in the background, at once and then in rounds, until its last clone is dropped.
#[derive(Clone)]
pub struct Janitor {
    _employed: mpsc::Sender<()>,
}

impl Janitor {
    pub fn start(home: PathBuf, keep_days: impl Fn() -> Option<u32> + Send + 'static) -> Self {
        let (employed, dismissal) = mpsc::channel();
        thread::spawn(move || {
            loop {
                if let Err(problem) = tidy(&home, keep_days()) {
                    tracing::debug!("the history was not tidied: {problem}");
                }
                if dismissal.recv_timeout(ROUND) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        Self { _employed: employed }
    }
}

/// Blocks until it is done, and gives the number of runs that were too old to keep.
pub fn tidy(home: &Path, keep_days: Option<u32>) -> Result<u64, Problem> {
    let work = || -> Result<u64, Error> {
        let turn = File::create(home.join("tidy.lock"))?;
        turn.lock()?;
        Database::open(home)?.tidy(keep_days, now())
    };
    work().map_err(|error| error.into_problem(home))
}

impl Database {
    pub(super) fn tidy(&mut self, keep_days: Option<u32>, now: i64) -> Result<u64, Error> {
        self.update_index()?;
        let expired = match keep_days {
            Some(days @ 1..) => self.expire(now - i64::from(days) * DAY_MS)?,
            _ => 0,
        };
        let overdue = "SELECT number FROM runs WHERE deleted_at <= ?";
        let mut overdue = column(&self.connection, overdue, [now - UNDO_MS])?;
        // Oldest first, so that a shared blob goes with the run that put it last.
        overdue.sort_unstable();
        for run in overdue {
            self.purge(run)?;
        }
        if self.due_at(COMPACT)?.is_some() {
            self.compact(MAX_REWRITTEN_BYTES)?;
        }
        if self.due_at(SWEEP)?.is_none_or(|due_at| due_at <= now) {
            // A younger blob may belong to a task that has not been started yet.
            for hashes in blobs::all(&self.home) {
                self.release(&hashes, now - DAY_MS)?;
            }
            schedule(&self.connection, SWEEP, now + DAY_MS)?;
        }
        Ok(expired)
    }

    /// Deletes past undoing the runs that started before this time, but those that an evaluation leads to.
    fn expire(&mut self, kept_from: i64) -> Result<u64, Error> {
        let old = "SELECT number FROM runs WHERE position < ? AND NOT starred AND NOT running
            AND id NOT IN (SELECT value FROM json_each(?)) LIMIT ?";
        let (end, spared) = (index::position_at(kept_from), evaluated_runs(&self.home).to_string());
        let mut expired = 0;
        while self.connection.prepare_cached(old)?.exists(params![end, spared, 1])? {
            let transaction = self.connection.transaction()?;
            for run in column(&transaction, old, params![end, spared, RUNS_PER_COMMIT])? {
                index::unlist(&transaction, run, 0)?;
                expired += 1;
            }
            transaction.commit()?;
        }
        Ok(expired)
    }

    /// The row goes last, so that a purge which is cut short is taken up again.
    fn purge(&mut self, run: i64) -> Result<(), Error> {
        let (conversation, ended_at): (String, i64) = self.connection.query_row(
            "SELECT coalesce(result ->> '$.turn.conversation', id), (result ->> 'started_at') + (result ->> 'duration_ms')
             FROM runs WHERE number = ?",
            [run],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )?;
        self.update_index()?;
        let own = "SELECT hash FROM run_blobs AS own WHERE run = ?
            AND NOT EXISTS (SELECT 1 FROM run_blobs WHERE hash = own.hash AND run != own.run)";
        for hash in column::<String>(&self.connection, own, [run])? {
            // A blob that was put again after the run is wanted by someone else.
            blobs::remove_unless_newer(&self.home, &hash, ended_at)?;
        }
        let sharers = "SELECT 1 FROM runs WHERE (id = ?1 OR thread = ?1) AND number != ?2";
        if !self.connection.prepare_cached(sharers)?.exists(params![conversation, run])? {
            remove_workspace(&self.home, &conversation);
        }
        let transaction = self.connection.transaction()?;
        transaction.execute("DELETE FROM runs WHERE number = ?", [run])?;
        schedule(&transaction, COMPACT, 0)?;
        Ok(transaction.commit()?)
    }

    /// Removes those of the blobs that no run uses and that were last put no later than `put_by`.
    pub(super) fn release(&mut self, hashes: &[String], put_by: i64) -> Result<(), Error> {
        self.update_index()?;
        let mut users = self.connection.prepare_cached("SELECT 1 FROM run_blobs WHERE hash = ?")?;
        for hash in hashes {
            if !users.exists([hash])? {
                blobs::remove_unless_newer(&self.home, hash, put_by)?;
            }
        }
        Ok(())
    }

    /// Clears edited text from the files while a run waits. What that leaves undone is owed to the next round.
    pub(super) fn wipe(&self) -> Result<(), Error> {
        schedule(&self.connection, COMPACT, 0)?;
        if let Err(error) = self.compact(MAX_BYTES_REWRITTEN_IN_A_RUN) {
            tracing::warn!("the history will be compacted later: {error}");
        }
        Ok(())
    }

    /// Shrinks the file, and clears deleted text from the word index and the write-ahead log.
    fn compact(&self, max_rewritten_bytes: i64) -> Result<(), Error> {
        let number = |query: &str| self.connection.query_row(query, [], |row| row.get::<_, i64>(0));
        let used_pages = number("PRAGMA page_count")? - number("PRAGMA freelist_count")?;
        let bytes = used_pages * number("PRAGMA page_size")?;
        let is_small = bytes <= max_rewritten_bytes;
        self.connection.execute("INSERT INTO run_words (run_words) VALUES ('optimize')", [])?;
        if is_small {
            self.connection.execute_batch("VACUUM")?;
        } else {
            // It frees one page for each row that is read.
            self.connection
                .prepare("PRAGMA incremental_vacuum")?
                .query_map([], |_| Ok(()))?
                .try_for_each(|page| page)?;
        }
        let was_busy = number("PRAGMA wal_checkpoint(TRUNCATE)")? != 0;
        if !was_busy && (is_small || bytes > MAX_REWRITTEN_BYTES) {
            self.connection.execute("DELETE FROM chores WHERE name = ?", [COMPACT])?;
        }
        Ok(())
    }

    fn due_at(&self, chore: &str) -> rusqlite::Result<Option<i64>> {
        Ok(column(&self.connection, "SELECT due_at FROM chores WHERE name = ?", [chore])?.pop())
    }
}

fn schedule(connection: &Connection, chore: &str, due_at: i64) -> rusqlite::Result<()> {
    connection.execute("INSERT OR REPLACE INTO chores VALUES (?, ?)", params![chore, due_at]).map(drop)
}

/// The ids of the runs of every kept evaluation, whichever version wrote it.
fn evaluated_runs(home: &Path) -> Value {
    let files = fs::read_dir(home.join("evals")).into_iter().flatten().flatten();
    let evaluations = files.filter_map(|file| serde_json::from_slice::<Value>(&fs::read(file.path()).ok()?).ok());
    let trials = evaluations.filter_map(|evaluation| evaluation["trials"].as_array().cloned()).flatten();
    trials.filter_map(|trial| trial["run"].as_str().map(String::from)).collect()
}

/// Only the folder that Waymark made for the run. Links in it are not followed.
fn remove_workspace(home: &Path, id: &str) {
    let folder = home.join("workspaces").join(id);
    if folder.file_name() == Some(id.as_ref())
        && let Err(error) = fs::remove_dir_all(&folder)
        && error.kind() != ErrorKind::NotFound
    {
        tracing::warn!("cannot remove {}: {error}", folder.display());
    }
}
