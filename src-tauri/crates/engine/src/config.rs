//! What the environment decides, as opposed to the settings that a person saves.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use waymark_agent::search;
use waymark_model as model;
use waymark_protocol::{Api, Certificate, ModelSettings, MyBrowser, Problem, SearchSettings, Service};

use crate::facts::{HomeFault, RequestFault};

const PYPI: &str = "https://pypi.org/simple";
pub const SECRET_PREFIX: &str = "WAYMARK_SECRET_";

/// Where an [`Engine`](crate::Engine) keeps its files and what it may reach for.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Config {
    /// The folder for history, screenshots and settings.
    pub home: PathBuf,
    /// A key that is used instead of any saved one.
    pub api_key: Option<String>,
    /// The base URLs at which local model servers are looked for.
    pub local_servers: Vec<String>,
    /// An embeddings endpoint that is used instead of the saved one.
    pub embeddings: Option<ModelSettings>,
    pub embeddings_api_key: Option<String>,
    /// The vision model's key, used instead of any saved one.
    pub vision_api_key: Option<String>,
    /// The key for an examiner with an address of its own, used instead of any saved one.
    pub examiner_api_key: Option<String>,
    /// Save keys in the system's credential store where there is one, and not only in `keys.json`.
    pub system_key_store: bool,
    /// Secrets' values by name, used instead of any saved ones.
    pub secrets: BTreeMap<String, String>,
    /// The simple API of the package index that MiniWoB++ is downloaded from.
    pub package_index: Option<String>,
    /// Keys that are used instead of any saved ones.
    pub service_keys: Vec<(Service, String)>,
    /// An order and addresses that are used instead of the saved ones.
    pub search: SearchSettings,
    /// Search at an engine's public address where no other is given.
    pub usual_search_addresses: bool,
    /// The user-data folders in which the person's own Chrome is looked for.
    pub chrome_folders: Vec<PathBuf>,
}

impl Config {
    /// Takes nothing from the environment: no key, no credential store, no local servers and no search engine.
    pub fn new(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into(), ..Self::default() }
    }

    /// Reads `WAYMARK_HOME`, the models' keys, `WAYMARK_LOCAL_SERVERS`, `WAYMARK_CHROME_DIR`,
    /// `WAYMARK_KEY_STORE`, `WAYMARK_SECRET_*`, `WAYMARK_SEARCH*`, the services' keys and `WAYMARK_EMBEDDINGS_*`.
    pub fn from_env() -> Result<Self, Problem> {
        let chosen = env::var_os("WAYMARK_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = chosen.or_else(|| Some(dirs::data_local_dir()?.join("waymark"))).ok_or(HomeFault::NoDataFolder)?;
        let variable = |name| env::var(name).ok().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let embeddings = variable("WAYMARK_EMBEDDINGS_URL").map(|base_url| ModelSettings {
            base_url,
            model: variable("WAYMARK_EMBEDDINGS_MODEL").unwrap_or_default(),
            ..ModelSettings::default()
        });
        let local_servers = match env::var("WAYMARK_LOCAL_SERVERS") {
            Ok(list) => list.split(',').map(str::trim).filter(|url| !url.is_empty()).map(String::from).collect(),
            Err(_) => model::usual_local_servers(),
        };
        let system_key_store = !variable("WAYMARK_KEY_STORE").is_some_and(|store| store.eq_ignore_ascii_case("file"));
        let services = [
            (Service::Brave, "WAYMARK_BRAVE_API_KEY"),
            (Service::Tavily, "WAYMARK_TAVILY_API_KEY"),
            (Service::Daytona, "WAYMARK_DAYTONA_API_KEY"),
        ];
        let service_keys =
            services.into_iter().filter_map(|(service, name)| Some((service, variable(name)?))).collect();
        Ok(Self {
            home,
            secrets: secrets_from_env(),
            package_index: ["WAYMARK_PYPI_INDEX", "PIP_INDEX_URL"].into_iter().find_map(variable).or(Some(PYPI.into())),
            system_key_store,
            api_key: variable("WAYMARK_API_KEY"),
            vision_api_key: variable("WAYMARK_VISION_API_KEY"),
            examiner_api_key: variable("WAYMARK_EXAMINER_API_KEY"),
            local_servers,
            embeddings,
            embeddings_api_key: variable("WAYMARK_EMBEDDINGS_API_KEY"),
            service_keys,
            search: search_from_env()?,
            usual_search_addresses: true,
            chrome_folders: chrome_folders(),
        })
    }

    pub(crate) fn service_key(&self, service: Service) -> Option<&str> {
        self.service_keys.iter().find(|(owner, _)| *owner == service).map(|(_, key)| key.as_str())
    }
}

fn chrome_folders() -> Vec<PathBuf> {
    if let Some(list) = env::var_os("WAYMARK_CHROME_DIR") {
        return env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect();
    }
    let names = match env::consts::OS {
        "windows" => [r"Google\Chrome\User Data", r"Chromium\User Data"],
        "macos" => ["Google/Chrome", "Chromium"],
        _ => ["google-chrome", "chromium"],
    };
    dirs::config_local_dir().into_iter().flat_map(|root| names.map(|name| root.join(name))).collect()
}

fn search_from_env() -> Result<SearchSettings, Problem> {
    let engine = |word: &str| {
        search::named(word).ok_or_else(|| {
            let known = search::ENGINES.map(|engine| search::name(engine).to_lowercase()).into();
            Problem::from(RequestFault::SearchEngine { word: word.trim().into(), known })
        })
    };
    let engines = |list: String| list.split(',').filter(|word| !word.trim().is_empty()).map(engine).collect();
    let url = |engine| {
        let url = env::var(format!("WAYMARK_SEARCH_{}_URL", search::name(engine).to_uppercase())).ok()?;
        (!url.trim().is_empty()).then_some((engine, url))
    };
    let order = env::var("WAYMARK_SEARCH").ok().map(engines).transpose()?;
    Ok(SearchSettings { order, urls: search::ENGINES.into_iter().filter_map(url).collect() })
}

fn secrets_from_env() -> BTreeMap<String, String> {
    let secret = |(variable, value): (OsString, OsString)| {
        let name = variable.to_str()?.strip_prefix(SECRET_PREFIX)?;
        // A value that was read from a file ends in a line break that is no part of it.
        Some((name.to_owned(), value.to_str()?.trim_end_matches(['\r', '\n']).to_owned()))
    };
    env::vars_os().filter_map(secret).collect()
}

/// What one run does differently from the saved settings.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub base_url: Option<String>,
    pub model: Option<String>,
    /// The wire format that the base URL speaks.
    pub api: Option<Api>,
    pub vision_base_url: Option<String>,
    pub vision_model: Option<String>,
    pub examiner_base_url: Option<String>,
    pub examiner_model: Option<String>,
    /// Device pixels per CSS pixel. By default the screen's own.
    pub scale: Option<f64>,
    /// The browser's executable.
    pub browser: Option<PathBuf>,
    /// A running browser to use instead of starting one.
    pub cdp_url: Option<String>,
    /// The person's own Chrome, whatever the task says.
    pub my_browser: Option<MyBrowser>,
    pub headless: bool,
    /// Trusted beside the saved ones.
    pub certificates: Vec<Certificate>,
    /// Also send the model each screenshot, with numbered boxes.
    pub send_screenshots: bool,
    /// A person is there to answer through [`Engine::answer`](crate::Engine::answer). Otherwise a question ends the run.
    pub attended: bool,
    /// That person has the live picture and can take over, so a wall can be handed to them even if the browser is hidden.
    pub shows_page: bool,
    /// The browser waits for a follow-up when the run has ended.
    pub stays_open: bool,
    /// For how long, instead of the saved minutes.
    pub idle_time: Option<Duration>,
    /// The folder for the run's files. Without one, the run gets its own.
    pub workspace: Option<PathBuf>,
    /// A file of MCP servers to use beside the saved ones.
    pub mcp_config: Option<PathBuf>,
}
