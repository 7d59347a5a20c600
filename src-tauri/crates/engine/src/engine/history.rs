//! Past runs: reading, finding, starring and deleting them.

use std::fs;
use std::path::Path;

use waymark_protocol::{
    DiskUse, HistoryFacets, HistoryPage, HistoryQuery, Problem, RowDiff, RunEvent, RunId, RunResult, SentRequest,
    Spending,
};
use waymark_store::{self as store, Janitor};

use super::{Engine, in_background};
use crate::settings::SettingsFiles;
use crate::{Config, compare};

impl Engine {
    /// Newest first.
    pub async fn history(&self, limit: u32, offset: u32) -> Result<Vec<RunResult>, Problem> {
        self.store.results(limit, offset).await
    }

    pub async fn result(&self, id: &str) -> Result<RunResult, Problem> {
        self.store.result(id).await
    }

    pub async fn events(&self, id: &str) -> Result<Vec<RunEvent>, Problem> {
        Ok(self.store.events(id, 0).await?.0)
    }

    pub async fn compare_rows(&self, earlier: &str, later: &str) -> Result<RowDiff, Problem> {
        let (earlier, later) = (self.result(earlier).await?, self.result(later).await?);
        in_background(move || compare::results(&earlier, &later)).await
    }

    /// A screenshot, a request or an attached file, by the hash that an event gives.
    pub async fn blob(&self, hash: &str) -> Result<Vec<u8>, Problem> {
        self.store.blob(hash).await
    }

    pub async fn sent_request(&self, hash: &str) -> Result<SentRequest, Problem> {
        Ok(waymark_model::read_sent(&self.blob(hash).await?))
    }

    /// Newest first. `before` is the `next` of the page before.
    pub async fn search_history(
        &self,
        query: HistoryQuery,
        before: Option<i64>,
        limit: u32,
    ) -> Result<HistoryPage, Problem> {
        self.store.search(query, before, limit).await
    }

    /// The most recently used sites and models, in alphabetical order.
    pub async fn history_facets(&self) -> Result<HistoryFacets, Problem> {
        self.store.facets().await
    }

    /// The tokens of each month and model, the newest first. Deleted runs count too.
    pub async fn spending(&self) -> Result<Vec<Spending>, Problem> {
        self.store.spending().await
    }

    pub async fn star(&self, id: &str, starred: bool) -> Result<(), Problem> {
        self.store.star(id, starred).await
    }

    /// They can be restored for ten minutes. If one is unknown or running, none is deleted.
    pub async fn delete_runs(&self, ids: Vec<RunId>) -> Result<(), Problem> {
        self.store.delete(ids.clone()).await?;
        self.close_browsers_of(&ids).await;
        Ok(())
    }

    pub async fn restore_runs(&self, ids: Vec<RunId>) -> Result<(), Problem> {
        self.store.restore(ids).await
    }

    pub async fn disk_use(&self) -> Result<DiskUse, Problem> {
        let (runs, starred_runs) = self.store.counts().await?;
        let home = self.config.home.clone();
        in_background(move || {
            let size = |name: &str| size(&home.join(name));
            DiskUse {
                folder: home.display().to_string(),
                runs: runs.into(),
                starred_runs: starred_runs.into(),
                log: size("history.db") + size("history.db-wal"),
                evidence: size("blobs"),
                workspaces: size("workspaces"),
                profiles: size("profiles"),
            }
        })
        .await
    }

    /// Applies the retention setting and purges what is past restoring, as also happens by itself.
    /// It gives the number of runs that were too old to keep.
    pub async fn tidy_history(&self) -> Result<u64, Problem> {
        let (home, keep_days) = (self.config.home.clone(), self.settings()?.keep_days);
        in_background(move || store::tidy(&home, keep_days)).await?
    }
}

/// While the settings cannot be read, every run is kept.
pub(super) fn janitor(config: &Config) -> Janitor {
    let files = SettingsFiles::new(config);
    Janitor::start(config.home.clone(), move || files.load().ok()?.keep_days)
}

/// Links are not followed, and what vanishes meanwhile counts as nothing.
fn size(path: &Path) -> u64 {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => {
            fs::read_dir(path).into_iter().flatten().flatten().map(|entry| size(&entry.path())).sum()
        }
        found => found.map_or(0, |file| file.len()),
    }
}
