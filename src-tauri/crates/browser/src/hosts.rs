//! Hosts and addresses as people write them.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use url::{Host, Url};
use waymark_protocol::Fact;

use crate::facts::HostPatternFault;
use crate::fault::{Fault, refuse};

/// `example.com` on any port, `*.example.com` with its subdomains, or either with a `:port`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostPattern {
    host: Host,
    subdomains: bool,
    port: Option<u16>,
}

impl HostPattern {
    /// Also takes a pasted address. The error is a sentence without its full stop, and names the text.
    pub fn parse(text: &str) -> Result<Self, Fact> {
        let text = text.trim();
        Self::read(text).map_err(|cause| HostPatternFault::NotAHost { text: text.into(), cause: cause.into() }.into())
    }

    pub fn matches(&self, url: &Url) -> bool {
        Endpoint::of(url).is_some_and(|endpoint| self.covers(&endpoint))
    }

    pub(crate) fn covers(&self, endpoint: &Endpoint) -> bool {
        let is_below = match (&self.host, &endpoint.host) {
            (Host::Domain(parent), Host::Domain(name)) if self.subdomains => {
                name.strip_suffix(parent.as_str()).is_some_and(|labels| labels.ends_with('.'))
            }
            _ => false,
        };
        (is_below || self.host == endpoint.host) && self.port.is_none_or(|port| port == endpoint.port)
    }

    /// The WebSockets that it covers, in the syntax of `URLPattern`.
    pub(crate) fn socket_patterns(&self) -> Vec<String> {
        let mut names = vec![self.host.to_string().replace(':', "\\:")];
        if let Host::Domain(name) = &self.host {
            names.push(format!("{name}."));
            names.extend([format!("*.{name}"), format!("*.{name}.")].into_iter().filter(|_| self.subdomains));
        }
        let port = self.port.map_or("*".to_owned(), |port| port.to_string());
        names.iter().flat_map(|name| ["ws", "wss"].map(|scheme| format!("{scheme}://{name}:{port}/*"))).collect()
    }

    fn read(text: &str) -> Result<Self, HostPatternFault> {
        let (is_address, rest) = text.split_once("://").map_or((false, text), |(_, rest)| (true, rest));
        let (authority, path) = rest.split_at(rest.find(['/', '\\', '?', '#']).unwrap_or(rest.len()));
        let authority = if is_address { authority.rsplit('@').next().unwrap_or_default() } else { authority };
        let (subdomains, authority) = authority.strip_prefix("*.").map_or((false, authority), |rest| (true, rest));
        let (name, port) = match authority.rsplit_once(':') {
            _ if authority.ends_with(']') || authority.parse::<Ipv6Addr>().is_ok() => (authority, None),
            Some((name, "*")) => (name, None),
            Some((name, port)) => {
                let port = port.parse().ok().filter(|port| *port > 0);
                (name, Some(port.ok_or(HostPatternFault::BadPort)?))
            }
            None => (authority, None),
        };
        if name.contains('*') {
            return Err(HostPatternFault::MisplacedStar);
        }
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        let is_range = !is_address && path.get(1..).is_some_and(|bits| bits.parse::<u8>().is_ok());
        match parse_host(name).ok_or(HostPatternFault::BadName)? {
            Host::Domain(name) if !name.split('.').all(is_label) => Err(HostPatternFault::BadName),
            Host::Ipv4(_) | Host::Ipv6(_) if subdomains => Err(HostPatternFault::SubdomainsOfAddress),
            Host::Ipv4(_) | Host::Ipv6(_) if is_range => Err(HostPatternFault::Range),
            host => Ok(Self { host, subdomains, port }),
        }
    }
}

impl fmt::Display for HostPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", if self.subdomains { "*." } else { "" }, self.host)?;
        self.port.map_or(Ok(()), |port| write!(formatter, ":{port}"))
    }
}

/// Where a connection goes, in the one spelling that its host has here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Endpoint {
    pub host: Host,
    pub port: u16,
}

impl Endpoint {
    pub fn of(url: &Url) -> Option<Self> {
        Some(Self { host: parse_host(url.host_str()?)?, port: url.port_or_known_default()? })
    }
}

/// Folds case, IDN, a trailing dot, and the many ways to write one IP address.
pub(crate) fn parse_host(text: &str) -> Option<Host> {
    Some(match text.parse().map(Host::Ipv6).or_else(|_| Host::parse(text)).ok()? {
        Host::Domain(name) => Host::Domain(name.trim_end_matches('.').to_owned()),
        Host::Ipv6(address) => address.to_ipv4_mapped().map_or(Host::Ipv6(address), Host::Ipv4),
        host => host,
    })
}

/// Takes `example.com` as people type it, and lets through nothing but the web.
pub(crate) fn web_address(given: &str) -> Result<Url, Fault> {
    let given = given.trim();
    let (first, rest) = given.split_once(':').unwrap_or((given, ""));
    let has_port = rest.split(['/', '?']).next().is_some_and(|port| port.parse::<u16>().is_ok());
    let has_scheme =
        given.contains(':') && !has_port && first.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    let host = first.split('/').next().unwrap_or_default();
    let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok();
    let parsed = match has_scheme {
        true => Url::parse(given),
        false if is_local || host.contains('.') => {
            Url::parse(&format!("{}://{given}", if is_local { "http" } else { "https" }))
        }
        false => refuse!(NotAnAddress { url: given.into() }),
    };
    match parsed {
        Ok(url) if matches!(url.scheme(), "http" | "https") || url.as_str() == "about:blank" => Ok(url),
        Ok(url) => refuse!(NotTheWeb { scheme: url.scheme().into() }),
        Err(error) => refuse!(BadAddress { url: given.into(), error: error.to_string() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_its_host_in_any_spelling_and_no_other() {
        let cases = [
            ("Example.COM.", "https://example.com:8443/ ws://EXAMPLE.com./", "http://www.example.com/"),
            ("*.example.com", "http://example.com/ http://a.b.example.com/", "http://badexample.com/"),
            ("example.com", "http://a@example.com/", "http://example.com@b.test/ http://example.com.b.test/"),
            ("example.com:443", "https://example.com/ wss://example.com/", "http://example.com/"),
            (" https://me@example.com:81/a?b=c:d ", "http://example.com:81/z", "https://example.com/"),
            ("例子.中国", "http://xn--fsqu00a.xn--fiqs8s/", "http://example.com/"),
            ("127.0.0.1:*", "http://2130706433/ http://0x7f.1:9/ http://[::ffff:7f00:1]/", "http://localhost/"),
            ("::1", "http://[0::1]:80/", "http://127.0.0.1/ about:blank"),
            ("[::1]:81", "http://[::1]:81/", "http://[::1]/"),
        ];
        for (text, matching, others) in cases {
            let pattern = HostPattern::parse(text).unwrap();
            let matches = |url: &str| pattern.matches(&Url::parse(url).unwrap());
            assert!(matching.split(' ').all(matches) && !others.split(' ').any(matches), "{text}");
            assert_eq!(HostPattern::parse(&pattern.to_string()).unwrap(), pattern);
        }
    }

    #[test]
    fn a_bad_pattern_is_refused_by_name() {
        let bad = ["", "*", "a.*.com", "*a.com", "a b", "a.com,b.com", "a.com:0", "a.com:x", ".com", "*.10.0.0.1"];
        for text in bad.into_iter().chain(["10.0.0.0/8", "file:///etc", "me@a.com"]) {
            assert!(HostPattern::parse(text).unwrap_err().to_string().starts_with(&format!("{text:?}")), "{text}");
        }
    }

    #[test]
    fn addresses_are_completed_as_people_type_them() {
        let completed = |given| web_address(given).map(String::from);
        assert_eq!(completed(" example.com/a?b=1:2 ").unwrap(), "https://example.com/a?b=1:2");
        assert_eq!(completed("localhost:8080/x").unwrap(), "http://localhost:8080/x");
        assert_eq!(completed("127.0.0.1:81").unwrap(), "http://127.0.0.1:81/");
        for refused in
            ["file:///etc/hosts", "javascript:alert(1)", "chrome://settings", "view-source:a.com", "flights", ""]
        {
            assert!(completed(refused).unwrap_err().said().to_string().contains("`url`"), "{refused}");
        }
    }
}
