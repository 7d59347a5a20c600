//! Runs that belong together. A conversation's thread is the id of its first run, which itself has none.

use waymark_protocol::{Driver, GroupKind, HistoryGroup, RunResult};

use super::database::{Database, Error, column};

const MEMBERS: &str = "runs WHERE (id = ?1 OR thread = ?1) AND deleted_at IS NULL ORDER BY number";

impl Database {
    pub fn conversation(&self, id: &str) -> Result<Vec<RunResult>, Error> {
        let any = self.result(id)?;
        let rows: Vec<String> =
            column(&self.connection, &format!("SELECT result FROM {MEMBERS}"), [any.conversation()])?;
        Ok(rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?)
    }

    /// None for a run that stands alone.
    pub(super) fn group_of(&self, run: &RunResult) -> Result<Option<HistoryGroup>, Error> {
        let (kind, id) = match &run.batch {
            Some(batch) => (GroupKind::Batch, batch.as_str()),
            None => (GroupKind::Conversation, run.conversation()),
        };
        let query = format!("SELECT id, running, result ->> 'outcome' = 'verified' FROM {MEMBERS}");
        let mut statement = self.connection.prepare_cached(&query)?;
        let members = statement.query_map([id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        let members: Vec<(String, u32, u32)> = members.collect::<Result<_, _>>()?;
        let title = match (kind, &run.driver) {
            (GroupKind::Conversation, _) if members.len() < 2 => return Ok(None),
            (GroupKind::Batch, Driver::Routine { name, .. }) => name.clone(),
            _ => column(&self.connection, &format!("SELECT result ->> 'task' FROM {MEMBERS} LIMIT 1"), [id])?
                .pop()
                .unwrap_or_default(),
        };
        Ok(Some(HistoryGroup {
            kind,
            id: id.into(),
            title,
            running: members.iter().map(|(_, running, _)| running).sum(),
            verified: members.iter().map(|(.., verified)| verified).sum(),
            runs: members.into_iter().map(|(id, ..)| id).collect(),
        }))
    }
}
