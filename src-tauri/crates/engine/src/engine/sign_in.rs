//! A browser that is opened only for the person to sign in. No model sees it, and no run is stored.

use std::sync::Arc;

use tokio::sync::Mutex;
use waymark_agent::run::SignIn;
use waymark_browser::{Browser, LaunchOptions, Remote};
use waymark_proof::walls::asks_for_password;
use waymark_protocol::{Action, Problem, Verdict};

use super::Engine;
use crate::RunOptions;
use crate::facts::{RequestFault, SetupFault, Unfound};

/// One at a time: the window shows no more, and so one that it has lost sight of does not stay for ever.
#[derive(Clone, Default)]
pub struct Booth(Arc<Mutex<Option<Visit>>>);

struct Visit {
    id: String,
    url: String,
    browser: Browser,
}

impl Booth {
    pub async fn remote(&self, id: &str) -> Option<Remote> {
        self.0.lock().await.as_ref().filter(|visit| visit.id == id).map(|visit| visit.browser.remote())
    }

    /// That visit, or any.
    pub async fn close(&self, id: Option<&str>) {
        let visit = self.0.lock().await.take_if(|visit| id.is_none_or(|id| visit.id == id));
        if let Some(visit) = visit {
            visit.browser.close().await;
        }
    }
}

impl Engine {
    /// Opens the address in a profile, or else with the site's kept login if it has one.
    /// [`Self::live_picture`] and [`Self::send_input`] take the id that it gives.
    pub async fn open_sign_in(&self, url: &str, profile: Option<&str>) -> Result<String, Problem> {
        self.booth.close(None).await;
        let (url, options) = (url.trim().to_owned(), RunOptions::default());
        let guard = self.guard(&Default::default(), Some(&url))?;
        let profile = self.lease(profile, &options).await?;
        let kept = if profile.is_none() { self.logins_for(&Default::default(), &guard).await? } else { Vec::new() };
        let launch = self.launch_options(self.settings()?.browser, options, "sign-in");
        let mut browser = Browser::launch(LaunchOptions { workspace: None, profile, guard, ..launch }).await?;
        for sign_in in &kept {
            browser.put_login(&sign_in.login).await;
        }
        let report = browser.act(&Action::Navigate { url: url.clone() }).await?.report;
        if report.verdict == Verdict::Refused {
            browser.close().await;
            return Err(SetupFault::Unopened { cause: report.said() }.into());
        }
        browser.remote().lend().await;
        let id = format!("sign-in-{:x}", fastrand::u64(..));
        *self.booth.0.lock().await = Some(Visit { id: id.clone(), url, browser });
        Ok(id)
    }

    /// Keeps the login, in the profile if there is one, and closes the browser. It stays open if it is not signed in.
    pub async fn finish_sign_in(&self, id: &str) -> Result<(), Problem> {
        {
            let mut slot = self.booth.0.lock().await;
            let Visit { url, browser, .. } = slot.as_mut().filter(|visit| visit.id == id).ok_or(Unfound::LivePage)?;
            if asks_for_password(&browser.observe().await?) {
                return Err(RequestFault::NotSignedIn.into());
            }
            if browser.is_throwaway() {
                let login = browser.login_here(std::slice::from_ref(url)).await.filter(|login| !login.is_empty());
                self.logins
                    .keep(&SignIn { id: fastrand::u64(..), login: login.ok_or(RequestFault::NothingToKeep)? })?;
            }
        }
        self.booth.close(Some(id)).await;
        Ok(())
    }

    pub async fn cancel_sign_in(&self, id: &str) {
        self.booth.close(Some(id)).await;
    }
}
