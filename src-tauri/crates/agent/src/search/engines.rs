//! Which engines there are, and which of them a run may use.

use url::Url;
use waymark_protocol::{SearchEngine, SearchSettings, Service};

use super::SearchFault;
use SearchEngine::{Baidu, Bing, Brave, DuckDuckGo, Searxng, Tavily};

/// In the usual order: those that someone took the trouble to set up come first.
pub const ENGINES: [SearchEngine; 6] = [Searxng, Brave, Tavily, DuckDuckGo, Bing, Baidu];

/// Its name, its usual origin, and the path that is searched at.
fn about(engine: SearchEngine) -> (&'static str, Option<&'static str>, &'static str) {
    match engine {
        DuckDuckGo => ("DuckDuckGo", Some("https://html.duckduckgo.com"), "/html/"),
        Bing => ("Bing", Some("https://www.bing.com"), "/search"),
        Baidu => ("Baidu", Some("https://www.baidu.com"), "/s"),
        Searxng => ("SearXNG", None, "/search"),
        Brave => ("Brave", Some("https://api.search.brave.com"), "/res/v1/web/search"),
        Tavily => ("Tavily", Some("https://api.tavily.com"), "/search"),
    }
}

pub fn name(engine: SearchEngine) -> &'static str {
    about(engine).0
}

pub fn named(text: &str) -> Option<SearchEngine> {
    ENGINES.into_iter().find(|engine| name(*engine).eq_ignore_ascii_case(text.trim()))
}

/// The service whose key the engine needs.
pub fn service(engine: SearchEngine) -> Option<Service> {
    match engine {
        Brave => Some(Service::Brave),
        Tavily => Some(Service::Tavily),
        DuckDuckGo | Bing | Baidu | Searxng => None,
    }
}

/// The address as it was given, or the usual one if that may be used.
pub fn address(engine: SearchEngine, settings: &SearchSettings, knows_usual: bool) -> Option<String> {
    let given = settings.urls.get(&engine).map(|url| url.trim()).filter(|url| !url.is_empty());
    given.or(about(engine).1.filter(|_| knows_usual)).map(String::from)
}

/// A bare origin gets the engine's usual path, and so does the folder that SearXNG is served from.
pub fn endpoint(engine: SearchEngine, address: &str) -> Result<Url, SearchFault> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or(SearchFault::BadAddress)?;
    let (given, path) = (url.path().trim_end_matches('/').to_owned(), about(engine).2);
    if given.is_empty() || (engine == Searxng && !given.ends_with(path)) {
        url.set_path(&format!("{given}{path}"));
    }
    Ok(url)
}
