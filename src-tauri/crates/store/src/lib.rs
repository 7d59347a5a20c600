//! History: the event log in SQLite, and screenshots beside it under their hashes.

mod blobs;
mod claim;
mod database;
mod erase;
mod facts;
mod index;
mod marks;
mod note_index;
mod search;
mod spending;
mod steps;
mod summary;
mod terms;
#[cfg(test)]
mod tests;
mod threads;
mod tidy;
mod upgrade;

use std::path::Path;
use std::sync::mpsc;
use std::thread;

use tokio::sync::oneshot;
use waymark_files as files;
use waymark_protocol::{
    BlobHash, Driver, Ending, EventKind, HistoryFacets, HistoryPage, HistoryQuery, Problem, RunEvent, RunId, RunResult,
    Spending, Task,
};

pub use self::claim::Claim;
use self::database::{Database, Error};
pub use self::facts::HistoryFault;
pub use self::note_index::{IndexEntry, IndexError, NoteIndex};
pub use self::steps::{Look, Moment, Steps};
pub use self::tidy::{Janitor, tidy};

type Job = Box<dyn FnOnce(&mut Database) + Send>;

/// A handle to the thread that reads and writes the history. Jobs run in the order they were asked for,
/// and to their end even if the caller stops waiting, so cancelling a run cannot tear its log.
#[derive(Clone)]
pub struct Store {
    jobs: mpsc::Sender<Job>,
}

impl Store {
    pub fn open(home: &Path) -> Result<Self, Problem> {
        files::create_private_folder(home).map_err(|error| files::unwritable(home, error))?;
        let mut database = Database::open(home).map_err(|error| error.into_problem(home))?;
        database.close_abandoned_runs().map_err(|error| error.into_problem(home))?;
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || queue.into_iter().for_each(|job| job(&mut database)));
        Ok(Self { jobs })
    }

    /// Starts a run's log. The run counts as live for as long as the claim is held.
    pub async fn begin(&self, task: Task, driver: Driver) -> Result<Claim, Problem> {
        self.ask(move |database| database.begin(task, driver)).await
    }

    pub async fn append(&self, id: &str, step: u32, kind: EventKind) -> Result<(), Problem> {
        let id = id.to_owned();
        self.ask(move |database| database.append(&id, step, kind)).await
    }

    pub async fn end(&self, id: &str, ending: Ending) -> Result<(), Problem> {
        let id = id.to_owned();
        self.ask(move |database| database.end(&id, ending)).await
    }

    /// Edits each event of a run, and leaves nothing of what they held. The blobs that they no longer name are
    /// removed with those in `dropped`, unless another run has them.
    pub async fn erase(
        &self,
        id: &str,
        edit: impl Fn(EventKind) -> Result<EventKind, Problem> + Send + 'static,
        dropped: Vec<BlobHash>,
    ) -> Result<(), Problem> {
        let id = id.to_owned();
        self.ask(move |database| database.erase(&id, edit, dropped.into_iter().collect())).await
    }

    /// Newest first.
    pub async fn results(&self, limit: u32, offset: u32) -> Result<Vec<RunResult>, Problem> {
        self.read(move |database| database.results(limit, offset)).await
    }

    pub async fn result(&self, id: &str) -> Result<RunResult, Problem> {
        let id = id.to_owned();
        self.read(move |database| database.result(&id)).await
    }

    /// Every turn of the conversation that this run is in, the oldest first.
    pub async fn conversation(&self, id: &str) -> Result<Vec<RunResult>, Problem> {
        let id = id.to_owned();
        self.read(move |database| database.conversation(&id)).await
    }

    /// The events after `after_seq`, and whether more may follow.
    pub async fn events(&self, id: &str, after_seq: u32) -> Result<(Vec<RunEvent>, bool), Problem> {
        let id = id.to_owned();
        let (mut events, running) = self.read(move |database| database.events(&id, after_seq)).await?;
        upgrade::approvals(&mut events);
        Ok((events, running))
    }

    pub async fn search(&self, query: HistoryQuery, before: Option<i64>, limit: u32) -> Result<HistoryPage, Problem> {
        self.read(move |database| database.search(&query, before, limit)).await
    }

    pub async fn facets(&self) -> Result<HistoryFacets, Problem> {
        self.ask(Database::facets).await
    }

    /// How many runs there are, and how many of them are starred.
    pub async fn counts(&self) -> Result<(u32, u32), Problem> {
        self.ask(Database::counts).await
    }

    /// The newest month first, and in it the model that used most.
    pub async fn spending(&self) -> Result<Vec<Spending>, Problem> {
        self.ask(Database::spending).await
    }

    pub async fn star(&self, id: &str, starred: bool) -> Result<(), Problem> {
        let id = id.to_owned();
        self.ask(move |database| database.star(&id, starred)).await
    }

    pub async fn delete(&self, ids: Vec<RunId>) -> Result<(), Problem> {
        self.read(move |database| database.delete(&ids)).await
    }

    pub async fn restore(&self, ids: Vec<RunId>) -> Result<(), Problem> {
        self.ask(move |database| database.restore(&ids)).await
    }

    /// The blob is kept for a day, and after that for as long as an event names it.
    pub async fn put_blob(&self, bytes: Vec<u8>) -> Result<BlobHash, Problem> {
        self.ask(move |database| Ok(blobs::put(&database.home, &bytes)?)).await
    }

    pub async fn blob(&self, hash: &str) -> Result<Vec<u8>, Problem> {
        let hash = hash.to_owned();
        self.ask(move |database| Ok(blobs::get(&database.home, &hash)?)).await
    }

    /// Another process can die at any time, so every reader first settles what it left open.
    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Database) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        self.ask(|database| database.close_abandoned_runs().and_then(|()| job(database))).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Database) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let (answer, answered) = oneshot::channel();
        let _ = self.jobs.send(Box::new(move |database| {
            let _ = answer.send(job(database).map_err(|error| error.into_problem(&database.home)));
        }));
        answered.await.map_err(|_| HistoryFault::Closed)?
    }
}
