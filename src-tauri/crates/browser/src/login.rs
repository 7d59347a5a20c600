//! What a site knows a browser by, taken out of one browser and put into others.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::page::{
    AddScriptToEvaluateOnNewDocumentParams, RemoveScriptToEvaluateOnNewDocumentParams,
};
use chromiumoxide_cdp::cdp::js_protocol::runtime::EvaluateParams;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::timeout;
use url::{Host, Url};

use crate::background::BackgroundTab;
use crate::cdp::State;
use crate::fault::Result;
use crate::page::Page;
use crate::{Browser, cookies};

/// A page that is busy for longer keeps its storage to itself.
const READ_LIMIT: Duration = Duration::from_secs(1);
const READ_STORAGE: &str =
    "JSON.stringify([location.origin, { local: { ...localStorage }, session: { ...sessionStorage } }])";

/// It stands for the person at a site, so it is never logged or printed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Login {
    /// The page that signing in led to, without its query.
    pub url: String,
    /// That page's origin, and the others of its site that led there.
    pub origins: BTreeSet<String>,
    cookies: Vec<Value>,
    /// By origin.
    storage: BTreeMap<String, Storage>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Storage {
    local: BTreeMap<String, String>,
    session: BTreeMap<String, String>,
}

/// What the site in front has left in the browser, for telling afterwards whether it has left more.
#[derive(Default)]
pub struct Traces {
    all: BTreeSet<String>,
    /// The cookies that no script may read, as those of a server's sessions are.
    guarded: BTreeSet<String>,
}

impl Traces {
    pub fn exceed(&self, earlier: &Self) -> bool {
        !self.all.is_subset(&earlier.all)
    }

    pub fn has_new_session(&self, earlier: &Self) -> bool {
        !self.guarded.is_subset(&earlier.guarded)
    }
}

impl Login {
    /// The host, with its port if that is not the usual one.
    pub fn site(&self) -> String {
        Url::parse(&self.url).map(|url| url.authority().to_owned()).unwrap_or_default()
    }

    pub fn traces(&self) -> Traces {
        let trace = |cookie: &Value| json!([cookie["name"], cookie["value"]]).to_string();
        let items = self.storage.values().flat_map(|storage| storage.local.iter().chain(&storage.session));
        Traces {
            all: self.cookies.iter().map(trace).chain(items.map(|item| json!(item).to_string())).collect(),
            guarded: self.cookies.iter().filter(|cookie| cookie["httpOnly"] == true).map(trace).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cookies.is_empty() && self.storage.values().all(|it| it.local.is_empty() && it.session.is_empty())
    }

    fn owns(&self, cookie: &Value) -> bool {
        let Ok(url) = Url::parse(&self.url) else { return false };
        let domain = cookie["domain"].as_str().unwrap_or_default().trim_start_matches('.');
        is_within(url.host_str().unwrap_or_default(), domain) || is_within(domain, family(&url))
    }
}

impl Browser {
    /// Whether Waymark started it with a profile that ends with it. No other has logins put in or taken out.
    pub fn is_throwaway(&self) -> bool {
        self.borrowed.is_some() || self.process.as_ref().is_some_and(|process| process.profile().is_none())
    }

    /// It grows as a person enters values, and as secrets are typed.
    pub fn hidden_entries(&self) -> usize {
        self.cdp.mask().entries()
    }

    /// The origin of the page in front, unmasked.
    pub fn origin(&self) -> Option<String> {
        self.address().as_ref().map(origin_of)
    }

    /// What the site in front knows this browser by. Those of `ways_in` that are the site's own count as it.
    pub async fn login_here(&self, ways_in: &[String]) -> Option<Login> {
        let here = self.address()?;
        let ways_in = ways_in.iter().filter_map(|address| crate::hosts::web_address(address).ok());
        let is_kin = |url: &Url| url.domain().is_some() && family(url) == family(&here);
        let origins = ways_in.filter(is_kin).chain([here.clone()]).map(|url| origin_of(&url)).collect();
        // Java servers put the session in the path, after a semicolon.
        let url = origin_of(&here) + here.path().split(';').next().unwrap_or_default();
        let mut login = Login { url, origins, cookies: Vec::new(), storage: BTreeMap::new() };
        self.update_login(&mut login).await;
        Some(login)
    }

    /// Takes the cookies as they are now, and the storage of those origins that a tab shows.
    pub async fn update_login(&self, login: &mut Login) {
        let Some(mut cookies) = cookies::all(&self.cdp).await else { return };
        cookies.retain(|cookie| login.owns(cookie));
        cookies.sort_by_cached_key(|cookie| json!([cookie["domain"], cookie["path"], cookie["name"]]).to_string());
        login.cookies = cookies;
        let pages: Vec<_> = {
            let state = self.cdp.state();
            let is_there = |url: &str| Url::parse(url).is_ok_and(|url| login.origins.contains(&origin_of(&url)));
            state.tabs.iter().rev().filter(|tab| is_there(&tab.url)).map(|tab| Page::new(&self.cdp, tab)).collect()
        };
        for page in pages {
            login.storage.extend(storage_of(&page).await.filter(|(origin, _)| login.origins.contains(origin)));
        }
    }

    /// Nothing is asked of the site. If a part cannot be put in, the site will ask for a sign-in.
    pub async fn put_login(&self, login: &Login) {
        cookies::put(&self.cdp, &login.cookies).await;
        for (origin, Storage { local, session }) in &login.storage {
            if self.put_local(origin, local).await.and(self.put_session(origin, session).await).is_err() {
                tracing::warn!("the storage of a kept login was not restored");
            }
        }
    }

    async fn put_local(&self, origin: &str, items: &BTreeMap<String, String>) -> Result<()> {
        if !items.is_empty() {
            let tab = BackgroundTab::showing(&self.cdp, origin, "").await?;
            tab.page.call(EvaluateParams::new(filling("localStorage", origin, items))).await?;
        }
        Ok(())
    }

    /// It belongs to a tab, so it is filled in when the tab gets there. Only once: the site may clear it to sign out.
    async fn put_session(&self, origin: &str, items: &BTreeMap<String, String>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let page = self.tabs.current()?;
        let script = AddScriptToEvaluateOnNewDocumentParams::new(filling("sessionStorage", origin, items));
        let added = page.call(script).await?;
        let identifier = added["identifier"].as_str().unwrap_or_default().to_owned();
        let (shown, root) = (page.generation(&page.id), format!("{origin}/"));
        tokio::spawn(async move {
            let has_arrived = |state: &State| {
                let tab = state.tab(&page.id);
                tab.is_none_or(|tab| tab.url.starts_with(&root) && tab.documents.get(&tab.id) > Some(&shown))
            };
            page.cdp.until(has_arrived).await;
            drop(page.send(RemoveScriptToEvaluateOnNewDocumentParams::new(identifier)));
        });
        Ok(())
    }

    fn address(&self) -> Option<Url> {
        let url = self.tabs.current().ok()?.read(|tab| Url::parse(&tab.url).ok().filter(|_| !tab.shows_error))??;
        matches!(url.scheme(), "http" | "https").then_some(url)
    }
}

async fn storage_of(page: &Page) -> Option<(String, Storage)> {
    let answer = timeout(READ_LIMIT, page.call(EvaluateParams::new(READ_STORAGE))).await.ok()?.ok()?;
    serde_json::from_str(answer["result"]["value"].as_str()?).ok()
}

fn filling(store: &str, origin: &str, items: &BTreeMap<String, String>) -> String {
    let (origin, items) = (json!(origin), json!(Vec::from_iter(items)));
    format!("if (location.origin === {origin}) for (const [key, value] of {items}) {store}.setItem(key, value)")
}

fn origin_of(url: &Url) -> String {
    url.origin().ascii_serialization()
}

fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|labels| labels.is_empty() || labels.ends_with('.'))
}

/// The domain whose hosts are one site. Under a country, a short name such as `com` or `co` is taken as public.
fn family(url: &Url) -> &str {
    let Some(Host::Domain(name)) = url.host() else { return url.host_str().unwrap_or_default() };
    let lengths: Vec<_> = name.rsplit('.').map(str::len).collect();
    let labels = if matches!(lengths[..], [2, ..=3, ..]) { 3 } else { 2 };
    name.rmatch_indices('.').nth(labels - 1).map_or(name, |(dot, _)| &name[dot + 1..])
}

#[test]
fn a_login_has_the_cookies_of_its_own_site_alone() {
    for (host, own, others) in [
        ("oa.corp.test", "oa.corp.test .corp.test api.corp.test", "mycorp.test other.test"),
        ("oa.corp.com.cn", ".corp.com.cn api.corp.com.cn", "other.com.cn"),
        ("www.ab.cn", ".ab.cn www.ab.cn", "cd.cn"),
        ("10.0.0.1:81", "10.0.0.1", "11.0.0.1"),
        ("intranet", "intranet", "extranet"),
    ] {
        let (origins, cookies, storage) = Default::default();
        let login = Login { url: format!("http://{host}/"), origins, cookies, storage };
        let owns = |domain: &str| login.owns(&json!({ "domain": domain }));
        assert!(own.split(' ').all(owns) && !others.split(' ').any(owns), "{host}");
    }
}
