//! A run's way into its log. An event is cleared of secrets, then stored, and announced afterwards.

use std::sync::Arc;

use tokio::sync::{Mutex, broadcast};
use waymark_browser::Secrets;
use waymark_protocol::{BlobHash, Ending, EventKind, Observation, Problem, RunId};
use waymark_store::Store;

use crate::secrets::{scrubbed, scrubbed_ending};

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
    pub secrets: Secrets,
    /// The step that events are filed under.
    pub step: u32,
    /// The latest step that any clone has filed under. Work that goes on beside the steps files there too.
    reached: Arc<Mutex<u32>>,
}

impl Journal {
    pub fn new(id: RunId, store: Store, signals: broadcast::Sender<Signal>) -> Self {
        Self { id, store, signals, secrets: Secrets::default(), step: 0, reached: Arc::default() }
    }

    pub fn hiding(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    pub fn run(&self) -> &str {
        &self.id
    }

    pub async fn log(&self, kind: EventKind) -> Result<(), Problem> {
        let mut reached = self.reached.lock().await;
        *reached = self.step.max(*reached);
        self.store.append(&self.id, *reached, scrubbed(&self.secrets, kind)?).await?;
        self.signal(Signal::Stored);
        Ok(())
    }

    pub async fn warn(&self, problem: Problem) -> Result<(), Problem> {
        self.log(EventKind::Warned { problem, wait: None }).await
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
        self.store.end(&self.id, scrubbed_ending(&self.secrets, ending)?).await?;
        self.signal(Signal::Stored);
        Ok(())
    }

    pub fn delta(&self, text: &str) {
        self.signal(Signal::Delta { step: self.step, text: self.secrets.scrub(text).into() });
    }

    fn signal(&self, signal: Signal) {
        // Fails only when nobody is watching.
        let _ = self.signals.send(signal);
    }
}
