//! Work of many runs, such as a batch or an evaluation, that goes on in the background.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::StreamExt;
use tokio_util::sync::{CancellationToken, DropGuard};
use waymark_agent::run::Queue;
use waymark_protocol::{Problem, RunResult};

use super::Engine;
use crate::Config;

#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<HashMap<String, CancellationToken>>>);

impl Jobs {
    /// The token fires on a stop, and the job counts as over once the guard is dropped.
    pub fn enter(&self, id: &str) -> (CancellationToken, DropGuard) {
        let (stop, mut jobs) = (CancellationToken::new(), self.tokens());
        jobs.retain(|_, job| !job.is_cancelled());
        jobs.insert(id.into(), stop.clone());
        (stop.clone(), stop.drop_guard())
    }

    pub fn stop(&self, id: &str) {
        self.tokens().get(id).into_iter().for_each(CancellationToken::cancel);
    }

    pub fn any(&self) -> bool {
        self.tokens().values().any(|job| !job.is_cancelled())
    }

    pub fn stop_all(&self) {
        self.tokens().values().for_each(CancellationToken::cancel);
    }

    fn tokens(&self) -> MutexGuard<'_, HashMap<String, CancellationToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine {
    /// For one run of a job, which keeps its own limit on how many go at once.
    pub(super) fn unqueued(&self) -> Self {
        Self { queue: Queue::default(), ..self.clone() }
    }

    pub(super) fn with_secrets(self, secrets: &BTreeMap<String, String>) -> Self {
        let mut config = Config::clone(&self.config);
        config.secrets.extend(secrets.clone());
        Self { config: Arc::new(config), ..self }
    }

    /// Waits for a run to end and its browser to close.
    pub(super) async fn ended(&self, id: &str) -> Result<RunResult, Problem> {
        self.subscribe(id, u32::MAX).count().await;
        if let Some(done) = self.live.get(id).map(|run| run.done) {
            done.cancelled().await;
        }
        self.result(id).await
    }
}
