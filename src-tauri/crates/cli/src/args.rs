//! The flags that start a run or a browser. Doc comments are their help.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use waymark_engine::{Engine, RunOptions};
use waymark_protocol::{Api, Certificate, Limits, MyBrowser, Strategy};

use crate::bounds::BoundsArgs;

#[derive(clap::Args)]
#[command(after_help = "The model's key, if it needs one, is read from WAYMARK_API_KEY.")]
pub struct RunArgs {
    /// What to do, in plain words
    pub task: String,
    #[command(flatten)]
    pub flags: RunFlags,
}

#[derive(clap::Args)]
#[command(
    after_help = "The profile, the allowed hosts, the secrets and the approvals stay the earlier run's unless given."
)]
pub struct ContinueArgs {
    /// Any run of the conversation
    pub run_id: String,
    /// What to do next; without it, the last run goes on where it stopped
    pub text: Option<String>,
    #[command(flatten)]
    pub flags: RunFlags,
}

/// What `run`, `continue`, `routine run` and `eval` share.
#[derive(clap::Args)]
pub struct RunFlags {
    /// The page to open before the first model call
    #[arg(long)]
    pub url: Option<String>,
    /// The model's endpoint, such as http://127.0.0.1:8080/v1 [default: the saved one]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// The model's name [default: the saved one]
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// The format that the endpoint speaks [default: the saved one, or what the base URL implies]
    #[arg(long, value_enum)]
    pub api: Option<ApiName>,
    /// The examiner's endpoint; its key is read from WAYMARK_EXAMINER_API_KEY [default: the saved one, or the model's]
    #[arg(long, value_name = "URL")]
    pub examiner_base_url: Option<String>,
    /// The model that examines the work [default: the saved one, or the model itself]
    #[arg(long, value_name = "NAME")]
    pub examiner_model: Option<String>,
    /// A TOML file of checks that say when the task is done, in place of the examiner
    #[arg(long, value_name = "FILE")]
    pub checks: Option<PathBuf>,
    /// The most model calls to make
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_steps, value_parser = value_parser!(u32).range(1..))]
    pub max_steps: u32,
    /// The longest that the run may take
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().timeout_seconds, value_parser = value_parser!(u32).range(1..))]
    pub timeout: u32,
    /// How long to wait for a model that is busy or has become unreachable
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().retry.wait_seconds)]
    pub model_wait: u32,
    /// Also send the model each screenshot, with numbered boxes
    #[arg(long)]
    pub send_screenshots: bool,
    /// The model's context size [default: what the server reports]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub context_tokens: Option<u32>,
    /// What the model gets beside the page's elements [default: vision once a vision model is set, else knowledge]
    #[arg(long, value_enum)]
    pub strategy: Option<StrategyName>,
    /// The vision model's endpoint [default: the saved one]
    #[arg(long, value_name = "URL")]
    pub vision_base_url: Option<String>,
    /// The vision model's name, which picks its prompt and coordinates [default: the saved one]
    #[arg(long, value_name = "NAME")]
    pub vision_model: Option<String>,
    /// Screenshot pixels for each CSS pixel, from 0.5 to 4 [default: the screen's, or 1 when headless]
    #[arg(long, value_name = "N", value_parser = device_scale)]
    pub device_scale: Option<f64>,
    /// Work in this browser profile, which keeps logins; it is made on first use
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// A file for the task to upload; may be given several times
    #[arg(long, value_name = "FILE")]
    pub attach: Vec<PathBuf>,
    /// A JSON file of MCP servers whose tools the model may use, beside the saved ones
    #[arg(long, value_name = "FILE")]
    pub mcp_config: Option<PathBuf>,
    /// The folder for the run's files [default: one of its own]
    #[arg(long, value_name = "DIR")]
    pub workspace: Option<PathBuf>,
    #[command(flatten)]
    pub bounds: BoundsArgs,
    #[command(flatten)]
    pub browser: BrowserArgs,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ApiName {
    /// OpenAI Chat Completions
    Chat,
    /// OpenAI Responses
    Responses,
    /// Anthropic Messages
    Anthropic,
}

impl From<ApiName> for Api {
    fn from(name: ApiName) -> Self {
        match name {
            ApiName::Chat => Self::Chat,
            ApiName::Responses => Self::Responses,
            ApiName::Anthropic => Self::Anthropic,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StrategyName {
    /// Nothing
    Dom,
    /// Site notes
    Knowledge,
    /// Site notes, and a vision model where elements are blind
    Vision,
}

pub fn input(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.trim().into(), value.into()))
        .ok_or("it must be KEY=VALUE, such as city=Paris")
}

fn device_scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|scale| (0.5..=4.0).contains(scale)).ok_or("it must be a number from 0.5 to 4")
}

impl From<StrategyName> for Strategy {
    fn from(name: StrategyName) -> Self {
        match name {
            StrategyName::Dom => Self::Dom,
            StrategyName::Knowledge => Self::Knowledge,
            StrategyName::Vision => Self::Vision,
        }
    }
}

#[derive(clap::Args)]
pub struct DemoArgs {
    /// The city to leave from, in Chinese or English [default: 上海]
    #[arg(long, value_name = "CITY")]
    pub from: Option<String>,
    /// The city to fly to, in Chinese or English [default: 北京]
    #[arg(long, value_name = "CITY")]
    pub to: Option<String>,
    /// The day of the flight [default: the next 15 January]
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<String>,
    #[command(flatten)]
    pub browser: BrowserArgs,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "The vision model's key, if it needs one, is read from WAYMARK_VISION_API_KEY.")]
pub struct CalibrateArgs {
    /// The vision model's endpoint [default: the saved one]
    #[arg(long, value_name = "URL")]
    pub vision_base_url: Option<String>,
    /// The vision model's name [default: the saved one]
    #[arg(long, value_name = "NAME")]
    pub vision_model: Option<String>,
    #[command(flatten)]
    pub browser: BrowserArgs,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct McpArgs {
    /// The endpoint of the model that run_task uses [default: the saved one]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// That model's name [default: the saved one]
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// Work in this browser profile, which keeps logins; it is made on first use
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// The folder that uploads come from and downloads go to [default: workspaces/mcp in the home folder]
    #[arg(long, value_name = "DIR")]
    pub workspace: Option<PathBuf>,
    #[command(flatten)]
    pub bounds: BoundsArgs,
    #[command(flatten)]
    pub browser: BrowserArgs,
}

#[derive(clap::Args)]
pub struct BrowserArgs {
    /// The browser to start [default: an installed Chrome, Chromium or Edge]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Use a running browser at this DevTools address instead of starting one; a batch takes several
    #[arg(long, value_name = "URL")]
    pub cdp_url: Vec<String>,
    /// Work in a new tab of your own Chrome, with its logins; tick chrome://inspect/#remote-debugging there first
    #[arg(long, conflicts_with_all = ["cdp_url", "trust_cert"])]
    my_browser: bool,
    /// As --my-browser, in the one open tab that has these words in its title or address
    #[arg(long, value_name = "WORDS", conflicts_with_all = ["cdp_url", "trust_cert"])]
    my_tab: Option<String>,
    /// Hide the browser; with no display it is always hidden
    #[arg(long)]
    headless: bool,
    /// Trust an intranet's authority or self-signed certificate, beside the saved ones; may be given several times
    #[arg(long, value_name = "FILE", conflicts_with = "cdp_url")]
    #[arg(value_parser = PathBufValueParser::new().try_map(|path| Engine::certificates_at(&path)))]
    trust_cert: Vec<CertificateFile>,
}

type CertificateFile = Vec<Certificate>;

impl From<BrowserArgs> for RunOptions {
    fn from(BrowserArgs { browser, cdp_url, my_browser, my_tab, headless, trust_cert }: BrowserArgs) -> Self {
        Self {
            browser,
            cdp_url: cdp_url.into_iter().next(),
            my_browser: (my_browser || my_tab.is_some()).then_some(MyBrowser { tab: my_tab }),
            headless,
            certificates: trust_cert.concat(),
            ..Self::default()
        }
    }
}
