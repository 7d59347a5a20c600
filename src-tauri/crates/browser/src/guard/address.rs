//! Which IP addresses are not on the public internet.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

pub(super) fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_private_v4(address),
        IpAddr::V6(address) => match embedded(address) {
            Some(inner) => is_private_v4(inner),
            // Unique local, link-local, site-local and multicast, or a translator on the local network.
            None => matches!(address.segments(), [0xfc00..=0xffff, ..] | [0x64, 0xff9b, 1, ..]),
        },
    }
}

/// 198.18.0.0/15 is reserved too, but fake-IP proxies resolve every public name into it.
fn is_private_v4(address: Ipv4Addr) -> bool {
    let is_special = matches!(address.octets(), [0 | 224..=255, ..] | [100, 64..=127, ..] | [192, 0, 0, _]);
    is_special || address.is_loopback() || address.is_private() || address.is_link_local()
}

/// The IPv4 address inside a mapped, compatible, NAT64 or 6to4 one. `::` and `::1` fall in 0.0.0.0/8.
fn embedded(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0 | 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from_bits((u32::from(high) << 16) | u32::from(low)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn address_classes_end_where_they_should() {
        let private = "0.0.0.0 127.9.9.9 10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 169.254.0.1 100.64.0.0 \
            100.127.255.255 224.0.0.1 255.255.255.255 :: ::1 fc00::1 fdff::1 fe80::1 ::ffff:10.0.0.1 ::10.0.0.1 \
            64:ff9b::7f00:1 2002:c0a8:101::";
        let public = "203.0.113.1 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 198.18.0.1 198.19.255.255 \
            2001:db8::1 ::ffff:203.0.113.1 64:ff9b::cb00:7101";
        for (addresses, expected) in [(private, true), (public, false)] {
            for address in addresses.split(' ') {
                assert_eq!(is_private(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}
