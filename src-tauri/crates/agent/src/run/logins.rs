//! The logins in a run's browser: those that it was given, and those that were made while it watched.

use waymark_browser::{Browser, Login, Traces};
use waymark_proof::walls::{Door, asks_for_password};
use waymark_protocol::{Observation, Problem, ProblemCode, worded};

use super::Journal;

worded! {
    enum LoginNews {
        KeptLoginUsed { site: String } => "Using your kept login for {site}.", "已使用为 {site} 保留的登录状态。";
    }
}

/// One signing in. Its cookies change with use, and its id does not.
#[derive(Clone)]
pub struct SignIn {
    pub id: u64,
    pub login: Login,
}

/// What a run leaves to be kept.
#[derive(Default)]
pub struct Harvest {
    /// Only the person can say whether these are kept.
    pub new: Vec<SignIn>,
    pub renewed: Vec<SignIn>,
}

#[derive(Default)]
pub(super) struct Logins {
    held: Vec<Held>,
    /// Where the run began, and the way in that it stands at.
    start: Option<String>,
    approach: Option<Approach>,
    /// As at the last look. The traces are taken only if a person is there to sign in.
    entries: usize,
    traces: Option<Traces>,
}

struct Held {
    site: String,
    sign_in: SignIn,
    source: Source,
    /// The run has been to the site with it.
    is_used: bool,
    /// The site last asked for a password.
    is_refused: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Kept,
    ThisRun,
    EarlierTurn,
}

struct Approach {
    door: Door,
    origin: String,
    /// The hidden entries that had been made before it.
    entries: usize,
}

impl Logins {
    /// Puts in those that the browser lacks, and says whether there were any.
    pub async fn begin(
        &mut self,
        browser: &mut Browser,
        kept: Vec<SignIn>,
        start: Option<&str>,
        attended: bool,
    ) -> bool {
        self.held.iter_mut().for_each(|held| held.is_used = false);
        (self.start, self.traces) = (start.map(String::from), attended.then(Traces::default));
        let mut has_news = false;
        for sign_in in kept {
            if browser.is_throwaway() && self.held.iter().all(|held| held.sign_in.id != sign_in.id) {
                browser.put_login(&sign_in.login).await;
                self.hold(sign_in, Source::Kept);
                has_news = true;
            }
        }
        has_news
    }

    pub fn sites(&self) -> impl Iterator<Item = String> {
        self.held.iter().map(|held| held.site.clone())
    }

    pub fn kept_site(&self) -> Option<&str> {
        self.held.iter().rfind(|held| held.source == Source::Kept).map(|held| held.site.as_str())
    }

    /// Takes each look. `was_lent` if the person has had the page since the last.
    pub async fn mind(
        &mut self,
        browser: &mut Browser,
        page: &Observation,
        was_lent: bool,
        journal: &Journal,
    ) -> Result<(), Problem> {
        let Some(origin) = browser.origin().filter(|_| browser.is_throwaway() && page.dialog.is_none()) else {
            return Ok(());
        };
        if let Some(login) = self.new_login(browser, page, &origin, was_lent).await {
            self.hold(SignIn { id: fastrand::u64(..), login }, Source::ThisRun);
        }
        for held in self.held.iter_mut().filter(|held| held.sign_in.login.origins.contains(&origin)) {
            held.is_refused = asks_for_password(page);
            if !held.is_refused && !std::mem::replace(&mut held.is_used, true) && held.source == Source::Kept {
                let news = LoginNews::KeptLoginUsed { site: held.site.clone() };
                journal.warn(Problem::new(ProblemCode::LoginUsed, news)).await?;
            }
        }
        Ok(())
    }

    /// A way in has gone, after something private was typed or the site took note of the person, as on a scanned
    /// code. Where no way in was seen, their typing must have got them a session.
    async fn new_login(
        &mut self,
        browser: &mut Browser,
        page: &Observation,
        origin: &str,
        was_lent: bool,
    ) -> Option<Login> {
        let entries = browser.hidden_entries();
        let has_typed = std::mem::replace(&mut self.entries, entries) < entries;
        let passed = self.approach.take_if(|approach| approach.door.is_passed(page));
        if let Some(door) = Door::on(page) {
            let is_same = |approach: &&Approach| approach.origin == origin;
            let entries = self.approach.as_ref().filter(is_same).map_or(entries, |approach| approach.entries);
            self.approach = Some(Approach { door, origin: origin.into(), entries });
        }
        let was_unlocked = passed.as_ref().is_some_and(|approach| approach.entries < entries);
        if !was_unlocked && self.traces.is_none() {
            return None;
        }
        let ways_in: Vec<_> = self.start.iter().chain(passed.as_ref().map(|it| &it.origin)).cloned().collect();
        let login = browser.login_here(&ways_in).await?;
        let earlier = self.traces.as_mut().map(|traces| std::mem::replace(traces, login.traces()));
        let was_let_in = earlier.filter(|_| was_lent).zip(self.traces.as_ref()).is_some_and(|(earlier, now)| {
            if passed.is_some() { now.exceed(&earlier) } else { has_typed && now.has_new_session(&earlier) }
        });
        ((was_unlocked || was_let_in) && !asks_for_password(page)).then_some(login)
    }

    fn hold(&mut self, sign_in: SignIn, source: Source) {
        let site = sign_in.login.site();
        self.held.retain(|held| held.site != site);
        self.held.push(Held { site, sign_in, source, is_used: false, is_refused: false });
    }

    /// Leaves out what the site refused, and what has not changed, so that one run never undoes another's renewal.
    pub async fn harvest(&mut self, browser: &mut Browser) -> Harvest {
        let mut harvest = Harvest::default();
        for held in self.held.iter_mut().filter(|held| held.is_used && !held.is_refused) {
            let before = held.sign_in.login.clone();
            // A browser that was closed has nothing newer to tell.
            if browser.has_tab() {
                browser.update_login(&mut held.sign_in.login).await;
            }
            if held.sign_in.login.is_empty() {
                continue;
            }
            if held.source == Source::ThisRun {
                held.source = Source::EarlierTurn;
                harvest.new.push(held.sign_in.clone());
            } else if held.sign_in.login != before {
                harvest.renewed.push(held.sign_in.clone());
            }
        }
        harvest
    }
}
