//! Turns names into addresses, once for both the check and the connection.

use std::collections::HashMap;
use std::env;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use url::Host;

use super::address::is_private;
use crate::hosts::parse_host;

const KEPT_FOR: Duration = Duration::from_secs(60);

/// `WAYMARK_HOSTS=shop.example=127.0.0.1,…` lets a local server stand in for a public site.
static STAND_INS: LazyLock<HashMap<Host, IpAddr>> = LazyLock::new(|| {
    let entry = |text: &str| {
        let (name, address) = text.split_once('=')?;
        Some((parse_host(name.trim())?, address.trim().parse().ok()?))
    };
    env::var("WAYMARK_HOSTS").unwrap_or_default().split(',').filter_map(entry).collect()
});

#[derive(Clone)]
pub(super) struct Resolved {
    pub addresses: Vec<IpAddr>,
    pub counts_as_public: bool,
}

impl Resolved {
    pub fn has_public(&self) -> bool {
        self.counts_as_public || self.addresses.iter().any(|address| !is_private(*address))
    }
}

#[derive(Default)]
pub(super) struct Resolver(Mutex<HashMap<Host, (Instant, Resolved)>>);

impl Resolver {
    /// What can be said without asking anyone.
    pub fn known(&self, host: &Host) -> Option<Resolved> {
        if let Some(address) = STAND_INS.get(host) {
            return Some(Resolved { addresses: vec![*address], counts_as_public: true });
        }
        let addresses = match host {
            Host::Ipv4(address) => vec![(*address).into()],
            Host::Ipv6(address) => vec![(*address).into()],
            Host::Domain(_) if is_loopback(host) => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Host::Domain(_) => {
                let (at, resolved) = self.0.lock().ok()?.get(host)?.clone();
                return (at.elapsed() < KEPT_FOR).then_some(resolved);
            }
        };
        Some(Resolved { addresses, counts_as_public: false })
    }

    pub async fn resolve(&self, host: &Host) -> Option<Resolved> {
        if let Some(known) = self.known(host) {
            return Some(known);
        }
        let found = tokio::net::lookup_host((host.to_string(), 0)).await.ok()?;
        let resolved = Resolved { addresses: found.map(|it| it.ip()).collect(), counts_as_public: false };
        let mut kept = self.0.lock().ok()?;
        kept.retain(|_, (at, _)| at.elapsed() < KEPT_FOR);
        kept.insert(host.clone(), (Instant::now(), resolved.clone()));
        Some(resolved)
    }
}

pub(super) fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}
