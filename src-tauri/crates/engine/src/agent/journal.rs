//! A run's way into its log. An event is stored first and announced afterwards.

use tokio::sync::broadcast;
use waymark_protocol::{BlobHash, EventKind, Observation, Problem, RunId};

use crate::store::{Ending, Store};

/// What a live run tells its subscribers.
#[derive(Clone, Debug)]
pub enum Signal {
    /// The log has grown.
    Stored,
    Delta {
        step: u32,
        text: String,
    },
}

#[derive(Clone)]
pub struct Journal {
    id: RunId,
    store: Store,
    signals: broadcast::Sender<Signal>,
    /// The step that events are filed under.
    pub step: u32,
}

impl Journal {
    pub fn new(id: RunId, store: Store, signals: broadcast::Sender<Signal>) -> Self {
        Self { id, store, signals, step: 0 }
    }

    pub async fn log(&self, kind: EventKind) -> Result<(), Problem> {
        self.store.append(&self.id, self.step, kind).await?;
        self.signal(Signal::Stored);
        Ok(())
    }

    pub async fn warn(&self, problem: Problem) -> Result<(), Problem> {
        self.log(EventKind::Warned { problem }).await
    }

    pub async fn observed(&self, observation: Observation, screenshot: Option<Vec<u8>>) -> Result<(), Problem> {
        let screenshot = match screenshot {
            Some(bytes) => Some(self.keep(bytes).await?),
            None => None,
        };
        self.log(EventKind::Observed { observation: Box::new(observation), screenshot }).await
    }

    pub async fn keep(&self, bytes: Vec<u8>) -> Result<BlobHash, Problem> {
        self.store.put_blob(bytes).await
    }

    pub async fn end(&self, ending: Ending) -> Result<(), Problem> {
        self.store.end(&self.id, ending).await?;
        self.signal(Signal::Stored);
        Ok(())
    }

    pub fn delta(&self, text: &str) {
        self.signal(Signal::Delta { step: self.step, text: text.into() });
    }

    fn signal(&self, signal: Signal) {
        // Fails only when nobody is watching.
        let _ = self.signals.send(signal);
    }
}
