//! The facade that every front end calls.

mod calibration;
mod export;
mod knowledge;
mod live;
mod samples;
mod start;
mod subscription;
mod toolbox;

use std::sync::Arc;

use futures::Stream;
use tokio::sync::OnceCell;
use waymark_protocol::{
    ConnectionTest, LocalServer, ModelSettings, Preset, Problem, ProblemCode, RunEvent, RunResult, RunUpdate, Settings,
};

use self::live::LiveRuns;
pub use self::toolbox::{ToolReply, Toolbox};
use crate::settings::SettingsFiles;
use crate::store::Store;
use crate::{Config, PracticeSite, model};

/// Runs tasks and keeps their history. Clones share everything. Async methods need a tokio runtime;
/// the others do not.
#[derive(Clone)]
pub struct Engine {
    config: Arc<Config>,
    store: Store,
    files: Arc<SettingsFiles>,
    live: LiveRuns,
    /// Started when a sample first needs it.
    practice: Arc<OnceCell<PracticeSite>>,
}

impl Engine {
    /// Opens the home folder, creating it if need be, and closes the runs that a crash left open.
    pub fn open(config: Config) -> Result<Self, Problem> {
        Ok(Self {
            store: Store::open(&config.home)?,
            files: Arc::new(SettingsFiles::new(&config.home)),
            config: Arc::new(config),
            live: LiveRuns::default(),
            practice: Arc::default(),
        })
    }

    /// Asks a run of this process to stop. For any other run it does nothing.
    pub fn stop(&self, id: &str) {
        self.live.stop(id);
    }

    /// Answers the question that a run of this process is waiting on.
    pub fn answer(&self, id: &str, answer: &str) -> Result<(), Problem> {
        let message = "That run is not waiting for an answer here. It may have ended, or belong to a terminal.";
        self.live.answer(id, answer).then_some(()).ok_or_else(|| Problem::new(ProblemCode::NotFound, message))
    }

    /// Stops this process's runs, and waits until they are stored and their browsers closed.
    pub async fn shutdown(&self) {
        self.live.stop_all().await;
    }

    /// The events after `after_seq`, and then each new one up to `ended`. It also follows a run of
    /// another process, though without the model's streamed words. An unknown run gives nothing.
    pub fn subscribe(
        &self,
        id: &str,
        after_seq: u32,
    ) -> impl Stream<Item = RunUpdate> + Send + Unpin + 'static + use<> {
        subscription::follow(self.store.clone(), id.into(), after_seq, self.live.signals(id))
    }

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

    /// A screenshot, as JPEG, by the hash that an `observed` event gives.
    pub async fn blob(&self, hash: &str) -> Result<Vec<u8>, Problem> {
        self.store.blob(hash).await
    }

    pub fn settings(&self) -> Result<Settings, Problem> {
        self.files.load()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), Problem> {
        self.files.save(settings)
    }

    pub fn has_api_key(&self, base_url: &str) -> bool {
        matches!(self.api_key(base_url), Ok(Some(_)))
    }

    /// Saves a key for the base URL's origin. An empty key removes it.
    pub fn save_api_key(&self, base_url: &str, key: &str) -> Result<(), Problem> {
        self.files.save_key(base_url, key)
    }

    pub fn presets(&self) -> Vec<Preset> {
        model::presets()
    }

    /// Makes one small request with `key`, or without one with the key that a run would use.
    pub async fn test_connection(&self, model: &ModelSettings, key: Option<&str>) -> Result<ConnectionTest, Problem> {
        let key = match key.map(str::trim).filter(|key| !key.is_empty()) {
            Some(key) => Some(key.into()),
            None => self.api_key(&model.base_url)?,
        };
        let provider = model::connect(model, key)?;
        model::test_connection(&*provider).await
    }

    pub async fn detect_local_servers(&self) -> Vec<LocalServer> {
        model::detect_local_servers(&self.config.local_servers).await
    }

    fn api_key(&self, base_url: &str) -> Result<Option<String>, Problem> {
        match &self.config.api_key {
            Some(key) => Ok(Some(key.clone())),
            None => self.files.key(base_url),
        }
    }
}
