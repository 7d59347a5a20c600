//! A run's way into its log. An event is cleared of secrets, then stored, and announced afterwards.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{Mutex, broadcast};
use waymark_browser::Secrets;
use waymark_protocol::{BlobHash, Ending, EventKind, Observation, Problem, ProblemCode, RunId, SecretGrant};
use waymark_store::Store;

use super::facts::RunFault;
use crate::secrets::{erased, scrubbed, scrubbed_ending};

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
    written: Arc<Mutex<Written>>,
}

/// What all clones have stored.
#[derive(Default)]
struct Written {
    /// The latest step. Work that goes on beside the steps files there too.
    step: u32,
    requests: Requests,
    /// The edition of the secrets that all of it is clear of, and the passwords in that.
    edition: usize,
    passwords: Vec<SecretGrant>,
}

/// Each request to a model by every hash that it has had, with the one that it has now.
#[derive(Clone, Default)]
struct Requests(HashMap<BlobHash, BlobHash>);

impl Requests {
    fn follow(&self, kind: &mut EventKind) {
        let request = match kind {
            EventKind::Thought { request, .. } => request,
            EventKind::Examined { examination } => &mut examination.request,
            _ => return,
        };
        *request = request.take().map(|hash| self.0.get(&hash).cloned().unwrap_or(hash));
    }
}

impl Journal {
    pub fn new(id: RunId, store: Store, signals: broadcast::Sender<Signal>) -> Self {
        Self { id, store, signals, secrets: Secrets::default(), step: 0, written: Arc::default() }
    }

    pub fn hiding(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    pub fn run(&self) -> &str {
        &self.id
    }

    pub async fn log(&self, mut kind: EventKind) -> Result<(), Problem> {
        let mut written = self.written.lock().await;
        written.step = self.step.max(written.step);
        Box::pin(self.erase_passwords(&mut written)).await?;
        if let EventKind::Corrected { text } | EventKind::Answered { answer: text, .. } = &kind {
            self.secrets.hear(text);
        }
        written.requests.follow(&mut kind);
        self.store.append(&self.id, written.step, scrubbed(&self.secrets, kind)?).await?;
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

    /// The body of a request to a model, which may have left before a password became a secret.
    pub async fn keep_request(&self, body: Value) -> Result<BlobHash, Problem> {
        let mut written = self.written.lock().await;
        let body = if self.secrets.edition() > 0 { scrubbed(&self.secrets, body)? } else { body };
        let hash = self.keep(body.to_string().into_bytes()).await?;
        written.requests.0.insert(hash.clone(), hash.clone());
        Ok(hash)
    }

    /// Takes the passwords that have become secrets out of all that was stored before, and says so.
    async fn erase_passwords(&self, written: &mut Written) -> Result<(), Problem> {
        let edition = self.secrets.edition();
        if edition == written.edition {
            return Ok(());
        }
        let mut requests = written.requests.clone();
        for hash in requests.0.values_mut() {
            // A run beside this one may have sent the same request, and erased it already.
            let body = self.store.blob(hash).await.ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
            *hash = self.keep(scrubbed(&self.secrets, body.unwrap_or_default())?.to_string().into_bytes()).await?;
        }
        let moves = written.requests.0.iter().map(|(first, old)| (old.clone(), requests.0[first].clone()));
        let moves: Vec<_> = moves.filter(|(old, new)| old != new).collect();
        let dropped = moves.iter().map(|(old, _)| old.clone()).collect();
        requests.0.extend(moves);
        written.requests = requests.clone();
        let secrets = self.secrets.clone();
        let edit = move |mut kind| {
            requests.follow(&mut kind);
            erased(&secrets, kind)
        };
        self.store.erase(&self.id, edit, dropped).await?;
        written.edition = edition;
        for (grant, _) in self.secrets.passwords() {
            if !written.passwords.contains(&grant) {
                written.passwords.push(grant.clone());
                let hidden = RunFault::PasswordHidden { name: grant.name, host: grant.host };
                let problem = Problem::new(ProblemCode::PasswordHidden, hidden);
                self.store.append(&self.id, written.step, EventKind::Warned { problem, wait: None }).await?;
            }
        }
        Ok(())
    }

    pub async fn end(&self, ending: Ending) -> Result<(), Problem> {
        self.erase_passwords(&mut *self.written.lock().await).await?;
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
