//! The runs that this process is working on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;
use waymark_agent::run::{Desk, Signal};
use waymark_protocol::RunId;
use waymark_store::Claim;

/// A subscriber further behind than this loses streamed words, but never an event.
const SIGNAL_BACKLOG: usize = 1024;

#[derive(Clone, Default)]
pub struct LiveRuns(Arc<Mutex<HashMap<RunId, Handle>>>);

#[derive(Clone)]
pub struct Handle {
    pub stop: CancellationToken,
    /// Fires once the run is no longer this process's concern.
    pub done: CancellationToken,
    pub signals: broadcast::Sender<Signal>,
    pub desk: Desk,
}

/// Keeps a run listed and claimed. Dropping it, also in a panic, gives up both.
pub struct Entry {
    runs: LiveRuns,
    pub handle: Handle,
    claim: Claim,
}

impl LiveRuns {
    pub fn enter(&self, claim: Claim, desk: Desk) -> Entry {
        let signals = broadcast::Sender::new(SIGNAL_BACKLOG);
        let handle = Handle { stop: CancellationToken::new(), done: CancellationToken::new(), signals, desk };
        self.handles().insert(claim.id.clone(), handle.clone());
        Entry { runs: self.clone(), handle, claim }
    }

    pub fn get(&self, id: &str) -> Option<Handle> {
        self.handles().get(id).cloned()
    }

    pub fn announce_quit(&self) {
        self.handles().values().for_each(|handle| handle.desk.quit());
    }

    pub async fn stop_all(&self) {
        let handles: Vec<_> = self.handles().values().cloned().collect();
        handles.iter().for_each(|handle| handle.stop.cancel());
        for handle in handles {
            handle.done.cancelled().await;
        }
    }

    fn handles(&self) -> MutexGuard<'_, HashMap<RunId, Handle>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.runs.handles().remove(&self.claim.id);
        self.handle.done.cancel();
    }
}
