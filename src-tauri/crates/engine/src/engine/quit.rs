//! The work that this process has in hand, and ending it because the person quits.

use waymark_protocol::{HistoryQuery, Outcome, Problem, RunResult};

use super::Engine;

const MOST_RUNS: u32 = 200;

impl Engine {
    /// This process's runs that have not ended, the oldest first.
    pub async fn own_runs(&self) -> Result<Vec<RunResult>, Problem> {
        let query = HistoryQuery { outcome: Some(Outcome::Running), without_rows: true, ..Default::default() };
        let runs = self.search_history(query, None, MOST_RUNS).await?.runs;
        Ok(runs.into_iter().rev().map(|entry| entry.result).filter(|run| self.is_own_run(&run.id)).collect())
    }

    /// Whether a batch or an evaluation goes on here, even between two of its runs.
    pub fn has_jobs(&self) -> bool {
        self.jobs.any()
    }

    /// As [`Self::shutdown`], but the runs end as interrupted, since nobody chose to stop them.
    pub async fn quit(&self) {
        self.live.announce_quit();
        self.shutdown().await;
    }
}
