//! Routines behind a login: telling a login that has run out from a site that has changed.

use url::{Position, Url};
use waymark_proof::walls::{Wall, is_sign_in_page};
use waymark_protocol::{Problem, ProblemCode, worded};

use super::Routine;
use super::format::holds_a_secret;
use super::target::Miss;
use crate::run::Session;

worded! {
    enum SignedOut {
        ProfileLoginExpired { profile: String, site: String } =>
            "The login for {site} in the profile {profile:q} has expired. Sign in again in the window, and then go on.",
            "浏览器配置{profile:q}中 {site} 的登录已过期。请在窗口中重新登录，然后继续。";
        KeptLoginExpired { site: String } =>
            "Your kept login for {site} has expired. Sign in again in the window, and then go on.",
            "为 {site} 保留的登录已过期。请在窗口中重新登录，然后继续。";
        NoLoginKept { site: String } =>
            "{site} asks for a login, and the routine has none. Sign in once in the window, and then go on.",
            "{site} 要求登录，而流程没有可用的登录。请先在窗口中登录一次，然后继续。";
    }
}

impl Routine {
    /// Its own steps sign in, and so they need the page that a signed-out visitor gets.
    pub(super) fn has_sign_in_steps(&self) -> bool {
        let mut typed = self.script.steps.iter().filter_map(|step| step.arguments.get("text")?.as_str());
        !self.script.signed_in && self.script.profile.is_none() && typed.any(holds_a_secret)
    }

    /// It should have begun signed in and plainly has not, so there is nothing to wait for.
    pub(super) fn is_shut_out(&self, profile: Option<&str>, session: &Session) -> bool {
        let page = session.observation();
        let first = self.script.steps.first().and_then(|step| step.target.as_ref());
        (self.script.signed_in || profile.is_some() || session.kept_login().is_some())
            && !self.has_sign_in_steps()
            && Wall::on(page) == Some(Wall::Login)
            && first.is_none_or(|target| target.find(&page.elements) == Err(Miss::Absent))
    }

    /// Whether a replay that went wrong stands at a sign-in page that its steps know nothing of.
    pub(super) fn has_lost_login(&self, session: &Session) -> bool {
        !self.has_sign_in_steps() && is_sign_in_page(session.observation())
    }

    pub(super) fn signed_out(&self, profile: Option<&str>, session: &Session) -> Problem {
        let start = Url::parse(&self.script.start);
        let site = start.map_or(self.script.start.clone(), |url| url[Position::BeforeHost..Position::AfterPort].into());
        let fact = match (profile, session.kept_login()) {
            (Some(profile), _) => SignedOut::ProfileLoginExpired { profile: profile.into(), site },
            (None, Some(site)) => SignedOut::KeptLoginExpired { site: site.into() },
            (None, None) => SignedOut::NoLoginKept { site },
        };
        Problem::new(ProblemCode::SignedOut, fact)
    }
}
