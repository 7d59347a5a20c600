//! Addresses in text, and what an address tells its host.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::{Position, Url};
use waymark_text::regex;

/// What the address of a search has beside the words that are sought.
pub const SEARCH_WORDS: &str = "www search s q query wd keyword";

/// Each reaches as far as any site might take it to.
pub fn addresses_in(text: &str) -> Vec<Url> {
    static WHOLE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?i)https?://[^\s"<>，。；、（）「」“”]+"#));
    found(&WHOLE, text).collect()
}

/// Those, and the same cut short at a bracket or at Chinese. With a `page`, also its Markdown links to its own site.
pub fn links_in(text: &str, page: Option<&Url>) -> Vec<Url> {
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?i)https?://[!-~&&[^"<>()\[\]|]]+"#));
    static RELATIVE: LazyLock<Regex> = LazyLock::new(|| regex(r"\]\((/[^\s)]*)\)"));
    let relative = RELATIVE.captures_iter(text).filter_map(|link| page?.join(&link[1]).ok());
    addresses_in(text).into_iter().chain(found(&PLAIN, text)).chain(relative).collect()
}

fn found(pattern: &Regex, text: &str) -> impl Iterator<Item = Url> {
    let ends = ['.', ',', ';', ':', '!', ')', '\''];
    pattern.find_iter(text).filter_map(move |address| Url::parse(address.as_str().trim_end_matches(ends)).ok())
}

/// All that follows the host, decoded.
pub fn tail(url: &Url) -> String {
    decoded(&url[Position::BeforePath..])
}

pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

/// Whoever owns a domain hears of any name below it.
pub fn subdomain(url: &Url) -> &str {
    url.domain().and_then(|name| name.trim_end_matches('.').rsplitn(3, '.').nth(2)).unwrap_or_default()
}
