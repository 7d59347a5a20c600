//! Decides which hosts a browser may reach, and remembers those that it turned away.

mod address;
mod naming;
mod proxy;
mod resolver;
mod upstream;

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::watch;
use url::{Host, Url};
use waymark_protocol::{BlockReason, BlockedHost, Fact};

use self::address::is_private;
pub(crate) use self::proxy::Proxy;
use self::resolver::{Resolved, Resolver};
pub(crate) use self::upstream::Upstream;
use crate::facts::{HostBlock, HostPatternFault, NetError};
use crate::hosts::{Endpoint, HostPattern, web_address};

/// A page can ask for any number of hosts. Those beyond this are blocked without being listed.
const MOST_LISTED: usize = 200;
const MOST_PUBLIC: usize = 100;
const MOST_FAILURES: usize = 1_000;
const BLOCKED: &str = "net::ERR_BLOCKED_BY_CLIENT";

/// The limits of one run. Clones share what it has learnt. The default has no lists.
#[derive(Clone, Default)]
pub struct Guard(Arc<Shared>);

#[derive(Default)]
struct Shared {
    allow: Vec<HostPattern>,
    deny: Vec<HostPattern>,
    resolver: Resolver,
    /// Open connections watch it, to end when they are no longer allowed.
    exposed: watch::Sender<bool>,
    memory: std::sync::Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// What the person named, and so may be private.
    named: Vec<HostPattern>,
    /// The hosts whose documents were asked for.
    documents: HashSet<Host>,
    /// The latest hosts of documents and sockets that were not found to be private.
    public: VecDeque<HostPattern>,
    blocked: Vec<BlockedHost>,
    /// How many of `blocked` have been handed out.
    taken: usize,
    /// Why the proxy last failed to connect, which SOCKS cannot tell the browser.
    failures: HashMap<Endpoint, NetError>,
}

impl Guard {
    /// An empty allow list allows any host. The error names the first bad pattern.
    pub fn new(allow: &[String], deny: &[String]) -> Result<Self, Fact> {
        let read = |texts: &[String]| texts.iter().map(|text| HostPattern::parse(text)).collect::<Result<_, _>>();
        let allow = read(allow).map_err(|cause| HostPatternFault::InAllowList { cause })?;
        let deny = read(deny).map_err(|cause| HostPatternFault::InDenyList { cause })?;
        Ok(Self(Arc::new(Shared { allow, deny, ..Shared::default() })))
    }

    /// Names the start address, unless the lists forbid it.
    pub fn start_at(&self, address: &str) -> Result<(), Fact> {
        let Ok(url) = web_address(address) else { return Ok(()) };
        if let Some(blocked) = Endpoint::of(&url).and_then(|it| Some(blocked(&it, self.listed(&it)?))) {
            let why = HostBlock::of(blocked.clone());
            return Err(match blocked.reason {
                BlockReason::Denied => HostPatternFault::StartDenied { why }.into(),
                _ => HostPatternFault::StartNotAllowed { why, host: blocked.host }.into(),
            });
        }
        HostPattern::parse(url.as_str()).into_iter().for_each(|pattern| self.name(pattern));
        Ok(())
    }

    /// Keeps a private host within reach after public content. The lists still bind it.
    pub fn name(&self, pattern: HostPattern) {
        let named = &mut self.memory().named;
        if !named.contains(&pattern) {
            named.push(pattern);
        }
    }

    /// Names every address in something that the person wrote.
    pub fn name_those_in(&self, text: &str) {
        naming::addresses_in(text).for_each(|pattern| self.name(pattern));
    }

    /// The lists let it be reached, and the person has named neither it nor a domain above it, with or without `www`.
    pub fn is_stranger(&self, url: &Url) -> bool {
        let Some(endpoint) = Endpoint::of(url).filter(|it| self.listed(it).is_none()) else { return false };
        let name = url.domain().map(|name| name.trim_end_matches('.'));
        let domains = std::iter::successors(name, |name| Some(name.split_once('.')?.1));
        let kin = domains.flat_map(|name| [name.into(), format!("www.{name}")]).map(Host::Domain);
        let is_named = |host| covers(&self.memory().named, &Endpoint { host, port: endpoint.port });
        self.0.allow.is_empty() && !kin.chain([endpoint.host.clone()]).any(is_named)
    }

    /// The run was shown content from this address by other means than the browser. No name is looked up.
    pub fn note_public(&self, address: &str) {
        let Some(endpoint) = Url::parse(address).ok().as_ref().and_then(Endpoint::of) else { return };
        if self.0.resolver.known(&endpoint.host).is_none_or(|resolved| resolved.has_public()) {
            self.0.exposed.send_replace(true);
        }
    }

    /// The hosts that were turned away for the first time since the last call.
    pub fn take_blocked(&self) -> Vec<BlockedHost> {
        let memory = &mut *self.memory();
        let from = std::mem::replace(&mut memory.taken, memory.blocked.len());
        memory.blocked[from..].to_vec()
    }

    pub(crate) fn has_lists(&self) -> bool {
        !self.0.allow.is_empty() || !self.0.deny.is_empty()
    }

    /// URL patterns for WebSockets, each with whether it allows. The first that fits decides. No pattern can tell
    /// where a name leads, so once the run is exposed a host must be named, or have been judged.
    pub(crate) fn socket_rules(&self) -> Vec<(String, bool)> {
        let Shared { allow, deny, exposed, .. } = &*self.0;
        let (is_exposed, memory) = (*exposed.borrow(), self.memory());
        let known = memory.named.iter().chain(&memory.public).filter(|_| is_exposed && allow.is_empty());
        let hosts = deny.iter().map(|it| (it, false)).chain(allow.iter().chain(known).map(|it| (it, true)));
        let rules = hosts.flat_map(|(it, is_allowed)| it.socket_patterns().into_iter().map(move |it| (it, is_allowed)));
        let rest = ["ws", "wss"].map(|scheme| (format!("{scheme}://*:*/*"), allow.is_empty() && !is_exposed));
        rules.chain(rest).collect()
    }

    /// Judges a page's request, and lists its host if it is turned away. A public document exposes the run.
    pub(crate) async fn judge(&self, url: &Url, is_document: bool) -> Option<BlockedHost> {
        // The browser's own pages have no port, and so no endpoint.
        let endpoint = Endpoint::of(url)?;
        let may_take_sockets = is_document || matches!(url.scheme(), "ws" | "wss");
        if self.listed(&endpoint).is_none() && (may_take_sockets || self.shuns_private(&endpoint)) {
            if is_document {
                self.memory().documents.insert(endpoint.host.clone());
            }
            let resolved = self.resolve(&endpoint.host).await;
            // Behind a proxy, a public name need not resolve on this computer.
            if resolved.is_none() && is_document && Upstream::system().is_set() {
                self.0.exposed.send_replace(true);
            }
            if may_take_sockets && resolved.is_none_or(|it| it.has_public()) {
                self.remember_public(&endpoint.host);
            }
        }
        self.judge_by_known(endpoint)
    }

    fn remember_public(&self, host: &Host) {
        let public = &mut self.memory().public;
        // A page may put a star in a name, which would be read as a pattern.
        let pattern = Some(host.to_string()).filter(|it| !it.contains('*')).and_then(|it| HostPattern::parse(&it).ok());
        public.extend(pattern.filter(|it| !public.contains(it)));
        if public.len() > MOST_PUBLIC {
            public.pop_front();
        }
    }

    fn judge_by_known(&self, endpoint: Endpoint) -> Option<BlockedHost> {
        let is_private = || self.0.resolver.known(&endpoint.host).is_some_and(|resolved| !resolved.has_public());
        let private = || (self.shuns_private(&endpoint) && is_private()).then_some(BlockReason::Private);
        let blocked = blocked(&endpoint, self.listed(&endpoint).or_else(private)?);
        let listed = &mut self.memory().blocked;
        if listed.len() < MOST_LISTED && !listed.contains(&blocked) {
            listed.push(blocked.clone());
        }
        Some(blocked)
    }

    /// The error that the browser would have given for a request, had there been no proxy of ours.
    pub(crate) fn cause(&self, url: &str, error: &str) -> NetError {
        let signs = ["ERR_SOCKS", "ERR_CONNECTION_CLOSED", "ERR_CONNECTION_RESET", "ERR_EMPTY_RESPONSE"];
        let endpoint = Url::parse(url).ok().as_ref().and_then(Endpoint::of);
        let endpoint = endpoint.filter(|_| signs.iter().any(|sign| error.contains(sign)));
        endpoint.and_then(|it| self.memory().failures.get(&it).cloned()).unwrap_or_else(|| error.into())
    }

    fn note_outcome(&self, endpoint: &Endpoint, failure: Option<&NetError>) {
        let failures = &mut self.memory().failures;
        if failures.len() >= MOST_FAILURES {
            failures.clear();
        }
        match failure {
            Some(failure) => failures.insert(endpoint.clone(), failure.clone()),
            None => failures.remove(endpoint),
        };
    }

    fn listed(&self, endpoint: &Endpoint) -> Option<BlockReason> {
        let Shared { allow, deny, .. } = &*self.0;
        if covers(deny, endpoint) {
            return Some(BlockReason::Denied);
        }
        (!allow.is_empty() && !covers(allow, endpoint)).then_some(BlockReason::NotAllowed)
    }

    fn shuns_private(&self, endpoint: &Endpoint) -> bool {
        let is_exposed = *self.0.exposed.borrow();
        is_exposed && !covers(&self.0.allow, endpoint) && !covers(&self.memory().named, endpoint)
    }

    /// Whether a connection may go to this one of a host's addresses.
    fn permits(&self, endpoint: &Endpoint, resolved: &Resolved, address: IpAddr) -> bool {
        resolved.counts_as_public || !is_private(address) || !self.shuns_private(endpoint)
    }

    /// Every look-up goes through here, so a name cannot be private when judged and public when fetched.
    async fn resolve(&self, host: &Host) -> Option<Resolved> {
        let resolved = self.0.resolver.resolve(host).await?;
        if resolved.has_public() && self.memory().documents.contains(host) {
            self.0.exposed.send_replace(true);
        }
        Some(resolved)
    }

    fn memory(&self) -> std::sync::MutexGuard<'_, Memory> {
        self.0.memory.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl fmt::Debug for Guard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Guard").field("allow", &self.0.allow).field("deny", &self.0.deny).finish()
    }
}

fn covers(patterns: &[HostPattern], endpoint: &Endpoint) -> bool {
    patterns.iter().any(|pattern| pattern.covers(endpoint))
}

fn blocked(Endpoint { host, port }: &Endpoint, reason: BlockReason) -> BlockedHost {
    BlockedHost { host: if matches!(port, 80 | 443) { host.to_string() } else { format!("{host}:{port}") }, reason }
}

#[test]
fn a_named_site_takes_in_its_subdomains_and_any_other_in_reach_is_a_stranger() {
    let guard = Guard::new(&[], &["denied.test".into()]).unwrap();
    guard.name_those_in("Copy from www.shop.test to 127.0.0.1:81 for li@mail.test");
    let is_stranger = |host| guard.is_stranger(&Url::parse(&format!("http://{host}/")).unwrap());
    assert!(!["shop.test", "eu.shop.test", "127.0.0.1:81", "denied.test"].into_iter().any(is_stranger));
    assert!(["myshop.test", "shop.test.other.test", "127.0.0.1:82", "mail.test"].into_iter().all(is_stranger));
}
