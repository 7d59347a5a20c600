//! Pages to point at while building checks.

use waymark_browser::{Browser, LaunchOptions};
use waymark_protocol::{Action, EventKind, Preview, Problem, ProblemCode, Verdict};

use super::Engine;
use crate::RunOptions;

impl Engine {
    /// Opens an address in a hidden browser and looks once. No run is stored.
    pub async fn preview(&self, url: &str, profile: Option<&str>) -> Result<Preview, Problem> {
        let options = RunOptions { headless: true, ..RunOptions::default() };
        let guard = self.guard(&Default::default(), Some(url))?;
        let profile = self.lease(profile, &options).await?;
        let launch = self.launch_options(self.settings()?.browser, options, "preview");
        let mut browser = Browser::launch(LaunchOptions { workspace: None, profile, guard, ..launch }).await?;
        let reply = browser.act(&Action::Navigate { url: url.trim().into() }).await;
        let picture = browser.screenshot().await;
        browser.close().await;

        let reply = reply?;
        if reply.report.verdict == Verdict::Refused {
            let cause = reply.report.summary.trim_end_matches('.');
            let message = format!("The page did not open: {cause}. Check the address and the network.");
            return Err(Problem::new(ProblemCode::StartPageFailed, message));
        }
        let screenshot = match picture {
            Some(jpeg) => Some(self.store.put_blob(jpeg).await?),
            None => None,
        };
        Ok(Preview { observation: reply.observation, screenshot })
    }

    /// The page that a run saw last.
    pub async fn last_page(&self, id: &str) -> Result<Preview, Problem> {
        let last = self.events(id).await?.into_iter().rev().find_map(|event| match event.kind {
            EventKind::Observed { observation, screenshot } => Some(Preview { observation: *observation, screenshot }),
            _ => None,
        });
        last.ok_or_else(|| Problem::new(ProblemCode::NotFound, "That run ended before it saw a page."))
    }
}
