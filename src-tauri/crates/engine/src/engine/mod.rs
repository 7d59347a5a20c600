//! The facade that every front end calls.

mod attachments;
mod batch_work;
mod batches;
mod calibration;
mod certificates;
mod conversations;
mod doctor;
mod editing;
mod evals;
mod examiner;
mod export;
mod history;
mod import;
mod jobs;
mod kit;
mod knowledge;
mod live;
mod logins;
mod made;
mod my_browser;
mod outside;
mod parked;
mod passwords;
mod pointing;
mod preview;
mod profiles;
mod quit;
mod recording;
mod rerun;
mod routines;
mod samples;
mod save_as;
mod schedules;
mod search;
mod secrets;
mod services;
mod sign_in;
mod start;
mod steering;
mod subscription;
mod toolbox;

use std::sync::Arc;

use futures::Stream;
use tokio::sync::OnceCell;
use waymark_agent::run::{self, Queue};
use waymark_browser::{Chrome, Standby};
use waymark_model::{self as model, Provider};
use waymark_protocol::{
    ConnectionTest, KeyStore, LocalServer, ModelSettings, Preset, Problem, RunUpdate, Settings, Task,
};
use waymark_store::{Janitor, Store};

use self::live::LiveRuns;
pub use self::toolbox::{ToolReply, Toolbox};
use crate::facts::HomeFault;
use crate::logins::LoginFiles;
use crate::schedules::Schedules;
use crate::settings::SettingsFiles;
use crate::{Config, PracticeSite, RunOptions};

/// Runs tasks and keeps their history. Clones share everything. Async methods need a tokio runtime;
/// the others do not.
#[derive(Clone)]
pub struct Engine {
    config: Arc<Config>,
    store: Store,
    _janitor: Janitor,
    files: Arc<SettingsFiles>,
    live: LiveRuns,
    queue: Queue,
    jobs: jobs::Jobs,
    offers: passwords::Offers,
    logins: Arc<LoginFiles>,
    login_offers: logins::LoginOffers,
    booth: sign_in::Booth,
    parked: parked::Parked,
    recorders: recording::Recorders,
    /// Set for the rows of a batch, whose browsers are kept.
    standby: Option<Standby>,
    chrome: Chrome,
    schedules: Arc<Schedules>,
    /// Started when a sample first needs it.
    practice: Arc<OnceCell<PracticeSite>>,
}

impl Engine {
    /// Opens the home folder, creating it if need be, and closes the runs that a crash left open.
    pub fn open(config: Config) -> Result<Self, Problem> {
        let files = Arc::new(SettingsFiles::new(&config));
        Ok(Self {
            store: Store::open(&config.home)?,
            _janitor: history::janitor(&config),
            logins: Arc::new(LoginFiles::new(&config.home, files.clone())),
            files,
            schedules: Arc::new(Schedules::new(&config.home)),
            jobs: Default::default(),
            offers: Default::default(),
            login_offers: Default::default(),
            booth: Default::default(),
            parked: Default::default(),
            recorders: Default::default(),
            standby: None,
            chrome: Chrome::in_one_of(config.chrome_folders.clone()),
            config: Arc::new(config),
            live: LiveRuns::default(),
            queue: Queue::default(),
            practice: Arc::default(),
        })
    }

    /// Stops this process's runs, and waits until they are stored and their browsers closed.
    pub async fn shutdown(&self) {
        self.jobs.stop_all();
        self.live.stop_all().await;
        tokio::join!(self.parked.close_all(), self.booth.close(None));
    }

    /// The events after `after_seq`, and then each new one up to `ended`. It also follows a run of
    /// another process, though without the model's streamed words. An unknown run gives nothing.
    pub fn subscribe(
        &self,
        id: &str,
        after_seq: u32,
    ) -> impl Stream<Item = RunUpdate> + Send + Unpin + 'static + use<> {
        let signals = self.live.get(id).map(|run| run.signals.subscribe());
        subscription::follow(self.store.clone(), id.into(), after_seq, signals)
    }

    pub fn settings(&self) -> Result<Settings, Problem> {
        self.files.load()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), Problem> {
        self.files.save(settings)
    }

    pub fn has_api_key(&self, base_url: &str) -> bool {
        self.config.api_key.is_some() || self.files.has_key(base_url)
    }

    /// Where saved keys go.
    pub fn key_store(&self) -> KeyStore {
        self.files.vault.place()
    }

    /// Saves a key for the base URL's origin. An empty key removes it.
    pub fn save_api_key(&self, base_url: &str, key: &str) -> Result<(), Problem> {
        self.files.save_key(base_url, key)
    }

    pub fn presets(&self) -> Vec<Preset> {
        model::presets()
    }

    /// Makes one request as a run would, with `key`, or without one with the key that a run would use.
    pub async fn test_connection(&self, model: &ModelSettings, key: Option<&str>) -> Result<ConnectionTest, Problem> {
        let (provider, kit) = (self.provider(model, key)?, self.kit(&Task::default(), &RunOptions::default())?);
        run::test_connection(&*provider, kit, self.settings()?.vision.is_some()).await
    }

    /// The models that the endpoint lists. The key is as for [`Self::test_connection`].
    pub async fn list_models(&self, model: &ModelSettings, key: Option<&str>) -> Result<Vec<String>, Problem> {
        self.provider(model, key)?.models().await
    }

    pub async fn detect_local_servers(&self) -> Vec<LocalServer> {
        model::detect_local_servers(&self.config.local_servers).await
    }

    fn provider(&self, model: &ModelSettings, key: Option<&str>) -> Result<Box<dyn Provider>, Problem> {
        let given = key.map(str::trim).filter(|key| !key.is_empty()).or(self.config.api_key.as_deref());
        model::connect(model, self.key_for(&model.base_url, given)?)
    }

    /// The saved key is read only if none is given.
    fn key_for(&self, base_url: &str, given: Option<&str>) -> Result<Option<String>, Problem> {
        given.map_or_else(|| self.files.key(base_url), |key| Ok(Some(key.into())))
    }
}

async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.map_err(|error| HomeFault::CutShort { error: error.to_string() }.into())
}
