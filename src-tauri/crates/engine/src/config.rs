//! What the environment decides, as opposed to the settings that a person saves.

use std::env;
use std::path::PathBuf;

use waymark_protocol::{Api, Problem, ProblemCode};

use crate::model;

/// Where an [`Engine`](crate::Engine) keeps its files and what it may reach for.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The folder for history, screenshots and settings.
    pub home: PathBuf,
    /// A key that is used instead of any saved one.
    pub api_key: Option<String>,
    /// The base URLs at which local model servers are looked for.
    pub local_servers: Vec<String>,
}

impl Config {
    /// Takes nothing from the environment: no key, and no local servers to look for.
    pub fn new(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into(), api_key: None, local_servers: Vec::new() }
    }

    /// Reads `WAYMARK_HOME`, `WAYMARK_API_KEY` and `WAYMARK_LOCAL_SERVERS`.
    pub fn from_env() -> Result<Self, Problem> {
        let chosen = env::var_os("WAYMARK_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = chosen.or_else(|| Some(dirs::data_local_dir()?.join("waymark"))).ok_or_else(|| {
            Problem::new(ProblemCode::Storage, "This system has no data folder. Set WAYMARK_HOME to a writable folder.")
        })?;
        let api_key = env::var("WAYMARK_API_KEY").ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let local_servers = match env::var("WAYMARK_LOCAL_SERVERS") {
            Ok(list) => list.split(',').map(str::trim).filter(|url| !url.is_empty()).map(String::from).collect(),
            Err(_) => model::usual_local_servers(),
        };
        Ok(Self { home, api_key, local_servers })
    }
}

/// What one run does differently from the saved settings.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub base_url: Option<String>,
    pub model: Option<String>,
    /// The wire format that the base URL speaks.
    pub api: Option<Api>,
    /// The browser's executable.
    pub browser: Option<PathBuf>,
    /// A running browser to use instead of starting one.
    pub cdp_url: Option<String>,
    pub headless: bool,
    /// The folder for the run's files. Without one, the run gets its own.
    pub workspace: Option<PathBuf>,
}
