//! Addresses as people read them.

use std::borrow::Cow;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};

use crate::regex;

/// Writes out the escaped words of an address, so `%E4%B8%8A` becomes `上`. Escapes of ASCII, of other encodings than
/// UTF-8 and of what cannot be seen stay, so that the result opens the same page.
pub fn readable_address(address: &str) -> Cow<'_, str> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)(?:%[89A-F][0-9A-F])+"));
    static VISIBLE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\pL\pM\pN\pP\pS--\p{DI}]+$"));
    ESCAPES.replace_all(address, |found: &Captures| {
        let words = percent_decode_str(&found[0]).decode_utf8().ok();
        words.filter(|words| VISIBLE.is_match(words)).unwrap_or(found[0].into()).into_owned()
    })
}

/// Whether `written` is the address, as it is or as it reads.
pub fn is_address(address: &str, written: &str) -> bool {
    address == written || (address.contains('%') && readable_address(address) == written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_written_out_and_the_address_stays_the_same() {
        assert_eq!(readable_address("/wiki/%E4%B8%8A%E6%B5%B7?q=caf%C3%A9%20%26"), "/wiki/上海?q=café%20%26");
        for kept in ["/a%2Fb%0A%25", "/gbk?q=%C9%CF%BA%A3", "/%E2%80%AEfdp.exe", "/%E3%80%80", "/%E3%85%A4", "/100%"] {
            assert_eq!(readable_address(kept), kept);
        }
    }
}
