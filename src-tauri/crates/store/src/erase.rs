//! The one edit that the log allows: taking a password out of a run, and out of every trace that the files keep.

use std::collections::BTreeSet;

use rusqlite::params;
use waymark_protocol::{EventKind, Problem, RunEvent};

use super::database::{Database, Error, column, missing};
use super::{blobs, index, summary};

impl Database {
    pub fn erase(
        &mut self,
        id: &str,
        edit: impl Fn(EventKind) -> Result<EventKind, Problem>,
        mut dropped: BTreeSet<String>,
    ) -> Result<(), Error> {
        let transaction = self.connection.transaction()?;
        let run: i64 = column(&transaction, "SELECT number FROM runs WHERE id = ?", [id])?.pop().ok_or(missing(id))?;
        let started = "SELECT result ->> 'started_at' FROM runs WHERE number = ?";
        let (started_at, mut result) = (transaction.query_row(started, [run], |row| row.get(0))?, None);
        for old in column::<String>(&transaction, "SELECT event FROM events WHERE run = ? ORDER BY seq", [id])? {
            let mut event: RunEvent = serde_json::from_str(&old)?;
            event.kind = edit(event.kind)?;
            let new = serde_json::to_string(&event)?;
            if new != old {
                dropped.extend(blobs::named_in(&old).map(String::from));
                let rewrite = "UPDATE events SET event = ? WHERE run = ? AND seq = ?";
                transaction.execute(rewrite, params![new, id, event.seq])?;
            }
            if let EventKind::Started { task, driver } = &event.kind {
                result = Some(summary::begun(id, started_at, task, driver));
            }
            result.iter_mut().for_each(|result| summary::apply(result, &event));
        }
        let result = serde_json::to_string(&result.ok_or(missing(id))?)?;
        transaction.execute("UPDATE runs SET result = ? WHERE id = ?", [&result, id])?;
        index::renew(&transaction, run)?;
        transaction.commit()?;
        self.release(&Vec::from_iter(dropped), i64::MAX)?;
        self.wipe()
    }
}
