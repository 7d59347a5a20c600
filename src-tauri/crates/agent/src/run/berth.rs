//! Where a run's browser comes from, and where it goes afterwards.

use std::time::Duration;

use tokio::time::timeout;
use waymark_browser::{Browser, HostPattern, LaunchOptions, ProfileLease};
use waymark_protocol::{Problem, Task};

use super::logins::{Harvest, Logins, SignIn};
use super::page::Page;

const HARVEST_LIMIT: Duration = Duration::from_secs(3);
const CLOSE_LIMIT: Duration = Duration::from_secs(10);

pub struct Berth {
    /// The browser of the turn before.
    pub idle: Option<Idle>,
    /// The kept logins of the sites that the task names.
    pub logins: Vec<SignIn>,
    /// A person may sign in.
    pub attended: bool,
    /// A follow-up may come for the browser.
    pub stays_open: bool,
    /// It is called before the run's end is logged, so that an offer is there with the result.
    pub keep: Box<dyn Fn(Harvest) + Send + Sync>,
}

/// A browser as a run left it.
pub struct Idle {
    browser: Browser,
    logins: Logins,
}

impl Berth {
    pub(super) async fn page(&mut self, task: &Task, launch: &LaunchOptions) -> Result<Page, Problem> {
        let reopens = task.reopens();
        let (mut browser, mut logins) = match self.idle.take() {
            Some(Idle { mut browser, logins }) => {
                browser.wake(launch.secrets.clone()).await;
                // Its guard has the same lists, and knows what the earlier turns named.
                let start = task.url.iter().filter(|_| !reopens);
                let hosts = task.bounds.secrets.iter().map(|grant| &grant.host);
                start.chain(hosts).filter_map(|it| HostPattern::parse(it).ok()).for_each(|it| browser.guard().name(it));
                browser.guard().name_those_in(&task.text);
                (browser, logins)
            }
            None => (Browser::launch(launch.clone()).await?, Logins::default()),
        };
        let kept = std::mem::take(&mut self.logins);
        let has_new_login = logins.begin(&mut browser, kept, task.url.as_deref(), self.attended).await;
        let is_inherited = reopens && !has_new_login && browser.may_rest() && browser.origin().is_some();
        Ok(Page { logins, is_inherited, ..Page::new(browser) })
    }

    pub(super) async fn harvest(&mut self, page: &mut Page) {
        if let Ok(harvest) = timeout(HARVEST_LIMIT, page.logins.harvest(&mut page.browser)).await {
            (self.keep)(harvest);
        }
    }

    /// Closes the browser, unless it is to stay. With no page, the run ended before it had taken one.
    pub(super) async fn leave(self, page: Option<Page>, patience: Duration) -> Option<Idle> {
        let Some(Page { mut browser, logins, .. }) = page else { return self.idle };
        if self.stays_open && browser.may_rest() && timeout(patience, browser.rest()).await.is_ok() {
            return Some(Idle { browser, logins });
        }
        let _ = timeout(patience, browser.close()).await;
        None
    }
}

impl Idle {
    pub fn profile(&self) -> Option<ProfileLease> {
        self.browser.profile().cloned()
    }

    pub fn signed_in_at(&self) -> Vec<String> {
        self.logins.sites().collect()
    }

    /// The person may have closed its window.
    pub fn is_open(&self) -> bool {
        self.browser.may_rest()
    }

    pub async fn close(self) {
        let _ = timeout(CLOSE_LIMIT, self.browser.close()).await;
    }
}
