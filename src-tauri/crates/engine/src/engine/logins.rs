//! Logins that stay: offered after a run that signed in, and given to later runs that name the site.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use url::Url;
use waymark_agent::run::{Harvest, SignIn};
use waymark_browser::Guard;
use waymark_protocol::{Bounds, KeptLogin, Problem, RunId};

use super::{Engine, in_background};
use crate::facts::Unfound;

/// A batch may sign in for each of its rows.
const MOST_OFFERS: usize = 50;

/// They wait in memory, oldest first, until the person keeps or dismisses them.
#[derive(Clone, Default)]
pub struct LoginOffers(Arc<Mutex<VecDeque<(RunId, SignIn)>>>);

impl LoginOffers {
    fn of(&self, id: &str) -> Vec<SignIn> {
        self.all().iter().filter(|(run, _)| run == id).map(|(_, sign_in)| sign_in.clone()).collect()
    }

    fn take(&self, id: &str, Harvest { new, renewed }: &Harvest) {
        let mut all = self.all();
        for (_, offered) in all.iter_mut() {
            if let Some(newer) = renewed.iter().find(|it| it.id == offered.id) {
                offered.clone_from(newer);
            }
        }
        all.extend(new.iter().map(|sign_in| (id.to_owned(), sign_in.clone())));
        let excess = all.len().saturating_sub(MOST_OFFERS);
        all.drain(..excess);
    }

    fn all(&self) -> MutexGuard<'_, VecDeque<(RunId, SignIn)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine {
    /// By site.
    pub fn logins(&self) -> Vec<KeptLogin> {
        self.logins.list()
    }

    /// The browsers that wait for a follow-up with it are closed too. The site is not told.
    pub async fn forget_login(&self, site: &str) -> Result<(), Problem> {
        self.logins.forget(site)?;
        self.parked.close_signed_in_at(site).await;
        Ok(())
    }

    /// The sites that this process's run signed in to, until the person has kept or dismissed them.
    pub fn offered_logins(&self, id: &str) -> Vec<String> {
        self.login_offers.of(id).iter().map(|sign_in| sign_in.login.site()).collect()
    }

    pub fn keep_offered_logins(&self, id: &str) -> Result<(), Problem> {
        let offered = self.login_offers.of(id);
        if offered.is_empty() {
            return Err(Unfound::OfferedLogin.into());
        }
        offered.iter().try_for_each(|sign_in| self.logins.keep(sign_in))?;
        self.dismiss_offered_logins(id);
        Ok(())
    }

    pub fn dismiss_offered_logins(&self, id: &str) {
        self.login_offers.all().retain(|(run, _)| run != id);
    }

    /// Only those of sites that the person named, so that no page can lead a run into one of their other accounts.
    pub(super) async fn logins_for(&self, bounds: &Bounds, guard: &Guard) -> Result<Vec<SignIn>, Problem> {
        // Asking a guard whether its lists allow a start also names the site, so that is asked of a spare one.
        let (logins, guard, lists) = (self.logins.clone(), guard.clone(), self.guard(bounds, None)?);
        let is_wanted = move |origin: &str| {
            Url::parse(origin).is_ok_and(|url| !guard.is_stranger(&url)) && lists.start_at(origin).is_ok()
        };
        in_background(move || logins.open(is_wanted)).await?
    }

    /// What becomes of the logins that a run ends with.
    pub(super) fn login_keeper(&self, id: &str) -> Box<dyn Fn(Harvest) + Send + Sync> {
        let (logins, offers, id) = (self.logins.clone(), self.login_offers.clone(), id.to_owned());
        Box::new(move |harvest| {
            offers.take(&id, &harvest);
            if let Err(problem) = harvest.renewed.iter().try_for_each(|sign_in| logins.renew(sign_in)) {
                tracing::warn!("a kept login was not renewed: {problem}");
            }
        })
    }
}
