//! Where a run's Python code runs: in bubblewrap, in Daytona, or with the person's approval in neither.

mod bubblewrap;
mod collected;
mod daytona;
mod facts;
mod ground;
mod job;
mod output;
mod process;
mod unconfined;

use std::path::PathBuf;

use waymark_files::workspace::Workspace;
use waymark_proof::lists::Lists;
use waymark_protocol::{Fact, Problem, PythonMode, PythonSettings, SandboxKind};

use self::bubblewrap::Bubblewrap;
pub use self::collected::Collected;
pub use self::daytona::Rentals;
use self::daytona::{Account, Daytona, DaytonaFault};
use self::facts::SandboxFault;
use self::ground::Ground;
pub use self::job::{End, Job, Ran};

const LEAST_MEMORY_MB: u32 = 64;

/// Reads Daytona's key. A credential store may ask the person, so this is done only when it matters.
pub type KeySource = Box<dyn Fn() -> Result<Option<String>, Problem> + Send + Sync>;

/// One run's Python. Nothing is started before its first use.
pub struct Python {
    settings: PythonSettings,
    waymark_home: PathBuf,
    daytona_key: KeySource,
    route: Option<Route>,
    pub collected: Collected,
    pub rentals: Rentals,
}

enum Route {
    Bubblewrap { sandbox: Bubblewrap, found: String },
    Daytona(Box<Daytona>),
    Unconfined { python: PathBuf, why: Fact },
}

impl Python {
    pub fn new(mut settings: PythonSettings, waymark_home: PathBuf, daytona_key: KeySource) -> Self {
        (settings.seconds, settings.memory_mb) = (settings.seconds.max(1), settings.memory_mb.max(LEAST_MEMORY_MB));
        let (route, collected, rentals) = Default::default();
        Self { settings, waymark_home, daytona_key, route, collected, rentals }
    }

    /// Judged by what is installed and set, without trying it.
    pub fn is_usable(&self, can_approve: bool) -> bool {
        let has_key = || (self.daytona_key)().is_ok_and(|key| key.is_some());
        match self.settings.mode {
            PythonMode::Off => false,
            PythonMode::Daytona => has_key(),
            PythonMode::Automatic => {
                Bubblewrap::find().is_ok() || has_key() || (can_approve && unconfined::find().is_some())
            }
        }
    }

    /// Where code will run, or why it cannot.
    pub async fn sandbox(&mut self) -> Result<SandboxKind, Fact> {
        Ok(match self.route().await? {
            Route::Bubblewrap { .. } => SandboxKind::Bubblewrap,
            Route::Daytona(_) => SandboxKind::Daytona,
            Route::Unconfined { .. } => SandboxKind::None,
        })
    }

    /// For the doctor: the sandbox that answers, or why there is none. No Daytona sandbox is created.
    pub async fn examine(&mut self) -> Result<String, Fact> {
        match self.route().await? {
            Route::Bubblewrap { found, .. } => Ok(found.clone()),
            Route::Daytona(daytona) => daytona.examine().await,
            Route::Unconfined { why, .. } => Err(Fact::sentences([why.clone(), SandboxFault::OnlyApproved.into()])),
        }
    }

    pub fn job<'a>(&self, code: &'a str, lists: &Lists) -> Job<'a> {
        let PythonSettings { seconds, memory_mb, .. } = self.settings;
        Job { code, collected: self.collected.json(lists), seconds, memory_mb }
    }

    /// Without a sandbox, the caller must have the person's approval. The error is why the code did not run.
    pub async fn run(&mut self, job: &Job<'_>, workspace: &Workspace) -> Result<Ran, Fact> {
        let folder =
            workspace.path().map_err(|error| SandboxFault::NoWorkspace { cause: error.to_string() })?.to_owned();
        let ground = Ground::new(&folder, &self.waymark_home);
        match self.route().await? {
            Route::Bubblewrap { sandbox, .. } => Ok(sandbox.run(job, &ground?).await?),
            Route::Daytona(daytona) => daytona.run(job, workspace, &ground?).await,
            Route::Unconfined { python, .. } => Ok(unconfined::run(python, job, &folder).await?),
        }
    }

    async fn route(&mut self) -> Result<&mut Route, Fact> {
        let route = match self.route.take() {
            Some(route) => route,
            None => self.choose().await?,
        };
        Ok(self.route.insert(route))
    }

    async fn choose(&self) -> Result<Route, Fact> {
        let why = match self.settings.mode {
            PythonMode::Off => return Err(SandboxFault::Off.into()),
            PythonMode::Daytona => return Ok(self.daytona()?.ok_or(DaytonaFault::NoKey)?),
            PythonMode::Automatic => match async { Bubblewrap::find()?.probe().await }.await {
                Ok((sandbox, found)) => return Ok(Route::Bubblewrap { sandbox, found }),
                Err(why) => Fact::from(why),
            },
        };
        match (self.daytona()?, unconfined::find()) {
            (Some(route), _) => Ok(route),
            (None, Some(python)) => Ok(Route::Unconfined { python, why }),
            (None, None) => Err(Fact::sentences([why, SandboxFault::NoOtherPython.into()])),
        }
    }

    fn daytona(&self) -> Result<Option<Route>, Fact> {
        let Some(key) = (self.daytona_key)()? else { return Ok(None) };
        let account = Account::new(&self.settings, key)?;
        Ok(Some(Route::Daytona(Box::new(Daytona::new(account, self.rentals.clone())))))
    }
}
