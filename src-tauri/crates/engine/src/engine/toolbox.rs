//! The browser tools on their own, for another agent to call. Nothing is logged, and approvals are its business.

use serde_json::Value;
use tokio::sync::Mutex;
use waymark_agent::lists::Alone;
use waymark_browser::{Browser, LaunchOptions, Reply};
use waymark_files::workspace::Workspace;
use waymark_proof::lists::Lists;
use waymark_protocol::registry::{Command, RunTool, Tool};
use waymark_protocol::{Action, Bounds, Fact, Language, Observation, Problem, Report, Verdict, registry};

use super::Engine;
use crate::RunOptions;
use crate::facts::SetupRemark;

/// One browser, started at the first call and again after it has been closed. Calls take turns.
pub struct Toolbox {
    launch: LaunchOptions,
    workspace: Workspace,
    language: Language,
    browser: Mutex<Option<Browser>>,
    /// Those that were collected outlive the browser.
    lists: Mutex<Lists>,
}

/// A tool's reply as its caller reads it.
pub struct ToolReply {
    pub text: String,
    pub refused: bool,
}

impl Engine {
    /// It keeps to the hosts of `bounds` and may type its secrets. A named profile stays in use for as long as it lives.
    pub async fn toolbox(
        &self,
        bounds: &Bounds,
        profile: Option<&str>,
        options: RunOptions,
    ) -> Result<Toolbox, Problem> {
        let (guard, profile) = (self.guard(bounds, None)?, self.lease(profile, &options).await?);
        let secrets = self.granted(&bounds.secrets)?;
        let launch = self.launch_options(self.settings()?.browser, options, "mcp");
        Ok(Toolbox {
            workspace: Workspace::new(launch.workspace.clone().unwrap_or_default()).hiding(&self.config.home),
            language: self.language(),
            launch: LaunchOptions { guard, profile, secrets, ..launch },
            browser: Mutex::default(),
            lists: Mutex::default(),
        })
    }
}

impl Toolbox {
    pub fn tools() -> impl Iterator<Item = &'static Tool> {
        registry::standalone_tools()
    }

    pub async fn call(&self, name: &str, arguments: &Value) -> ToolReply {
        let scrub = |text: String| self.launch.secrets.scrub(&text).into_owned();
        match self.reply(name, arguments).await {
            Ok(reply) => ToolReply { text: scrub(reply.text()), refused: reply.report.verdict == Verdict::Refused },
            Err(reason) => ToolReply { text: scrub(Report::refused(reason).headline()), refused: true },
        }
    }

    async fn reply(&self, name: &str, arguments: &Value) -> Result<Reply, Fact> {
        let (command, mut lists) = (registry::parse_standalone(name, arguments)?, self.lists.lock().await);
        let bare =
            |report| Reply { report, observation: Observation::default(), deed: None, place: None, said: Vec::new() };
        if let Command::Run(RunTool::Query(request)) = command {
            return Alone::query(&lists, request, self.workspace.clone(), self.language).await.map(bare);
        }
        // With no task, the caller's own addresses are the named ones.
        if let Command::Browser(Action::Navigate { url }) = &command {
            self.launch.guard.name_those_in(url);
        }
        let mut slot = self.browser.lock().await;
        let browser = match &mut *slot {
            Some(browser) => browser,
            None => slot.insert(Browser::launch(self.launch.clone()).await?),
        };
        let reply = match command {
            Command::Browser(action) => Alone { browser, lists: &mut lists }.act(&action).await,
            Command::Run(RunTool::Collect(request)) => {
                Alone { browser, lists: &mut lists }.collect(&request).await.map(bare)
            }
            Command::Run(_) | Command::Outside => unreachable!("it is no standalone tool"),
        };
        reply.map_err(|_| {
            *slot = None;
            SetupRemark::BrowserClosed.into()
        })
    }

    /// A JPEG of the viewport, if a page is open and can be drawn.
    pub async fn screenshot(&self) -> Option<Vec<u8>> {
        self.browser.lock().await.as_mut()?.screenshot().await
    }

    pub async fn close(&self) {
        if let Some(browser) = self.browser.lock().await.take() {
            browser.close().await;
        }
    }
}
