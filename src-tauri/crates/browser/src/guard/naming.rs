//! Finds the addresses in a person's words.

use std::net::Ipv4Addr;

use crate::hosts::HostPattern;

pub(super) fn addresses_in(text: &str) -> impl Iterator<Item = HostPattern> {
    // Chinese runs straight into an address, with no space between.
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !".:/-_[]@%?=&#~+".contains(it));
    let words = words.map(|word| word.trim_end_matches(['.', ':', '?']).trim_start_matches(['.', ':']));
    words.filter(|word| looks_like_address(word)).filter_map(|word| HostPattern::parse(word).ok())
}

/// A price such as 10.5 would otherwise be read as 10.0.0.5, and a plain word as a host.
fn looks_like_address(word: &str) -> bool {
    let authority = word.split('/').next().unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default();
    let is_name = host.rsplit('.').next().is_some_and(|last| last.starts_with(|it: char| it.is_ascii_alphabetic()));
    word.contains("://")
        || word.starts_with('[')
        || host.parse::<Ipv4Addr>().is_ok()
        || host.eq_ignore_ascii_case("localhost")
        || (is_name && authority.contains(['.', ':']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_found_in_prose_and_numbers_are_not() {
        let text = "打开192.168.1.9:8080/a，花 10.5 元。At 10:30 see (http://wiki/x?to=10.0.0.1), nas.lan, [::1]:81 or \
            localhost. Note: router [4]";
        let found: Vec<_> = addresses_in(text).map(|pattern| pattern.to_string()).collect();
        assert_eq!(found, ["192.168.1.9:8080", "wiki", "nas.lan", "[::1]:81", "localhost"]);
    }
}
