//! One exchange with one engine, within limits of time and size.

use std::time::Duration;

use reqwest::header::{ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Response};
use serde_json::json;
use url::{Url, form_urlencoded};
use waymark_model::client_for;
use waymark_protocol::SearchEngine;
use waymark_text::excerpt;

use super::{Fence, Miss, SearchFault, is_chinese, service};
use crate::cause::root_cause;

const TIME_TO_CONNECT: Duration = Duration::from_secs(4);
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 2 << 20;
const MAX_REDIRECTS: usize = 3;
const USER_AGENT: &str = concat!("Mozilla/5.0 (compatible; Waymark/", env!("CARGO_PKG_VERSION"), ")");

pub async fn fetch(
    engine: SearchEngine,
    url: &Url,
    query: &str,
    key: Option<&str>,
    fence: &Fence,
) -> Result<String, Miss> {
    let client = client(url, key.is_some(), fence.clone()).map_err(unreachable)?;
    let language = if is_chinese(query) { "zh-CN,zh;q=0.9,en;q=0.5" } else { "en-US,en;q=0.9" };
    let request = request(&client, engine, url, query, key.unwrap_or_default()).header(ACCEPT_LANGUAGE, language);
    let mut response = request.send().await.map_err(unreachable)?;
    if let Some(miss) = refusal(engine, &response, fence) {
        return Err(miss);
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_BYTES {
            return Err(Miss::Failed(SearchFault::TooLarge { mb: MAX_BYTES >> 20 }));
        }
    }
    Ok(encoding_rs::UTF_8.decode(&body).0.into_owned())
}

fn request(client: &Client, engine: SearchEngine, url: &Url, query: &str, key: &str) -> RequestBuilder {
    let get = |pairs: &[(&str, &str)]| {
        let mut url = url.clone();
        url.query_pairs_mut().extend_pairs(pairs);
        client.get(url)
    };
    match engine {
        SearchEngine::DuckDuckGo => {
            let fields = [("q", query), ("b", ""), ("kl", "wt-wt")];
            let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
            client.post(url.clone()).header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form)
        }
        SearchEngine::Bing => get(&[("q", query)]),
        SearchEngine::Baidu => get(&[("wd", query), ("rn", "10"), ("pn", "0"), ("tn", "json")]),
        SearchEngine::Searxng => get(&[("q", query), ("format", "json")]),
        SearchEngine::Brave => {
            get(&[("q", query), ("count", "10")]).header(ACCEPT, "application/json").header("X-Subscription-Token", key)
        }
        SearchEngine::Tavily => {
            client.post(url.clone()).bearer_auth(key).json(&json!({"query": query, "max_results": 10}))
        }
    }
}

fn client(url: &Url, has_key: bool, fence: Fence) -> reqwest::Result<Client> {
    let start = url.clone();
    let redirects = Policy::custom(move |attempt| {
        let target = attempt.url();
        let is_own = target.origin() == start.origin() || (!has_key && is_same_site(&start, target));
        let is_open = !is_challenge(target) && fence.stops(target).is_none();
        if is_own && is_open && attempt.previous().len() <= MAX_REDIRECTS { attempt.follow() } else { attempt.stop() }
    });
    let client = client_for(url).user_agent(USER_AGENT).redirect(redirects);
    client.connect_timeout(TIME_TO_CONNECT).timeout(TIME_TO_ANSWER).build()
}

/// In China, www.bing.com sends everyone on to cn.bing.com.
fn is_same_site(start: &Url, target: &Url) -> bool {
    let Some((site, host)) = start.domain().zip(target.domain()) else { return false };
    let below = host.strip_suffix(site.trim_start_matches("www."));
    target.scheme() == "https" && target.port().is_none() && below.is_some_and(|it| it.is_empty() || it.ends_with('.'))
}

fn is_challenge(url: &Url) -> bool {
    url.host_str().is_some_and(|host| host.starts_with("wappass.")) || url.path().contains("captcha")
}

/// What the status alone says. The body is never quoted, since it may repeat the key.
fn refusal(engine: SearchEngine, response: &Response, fence: &Fence) -> Option<Miss> {
    let status = response.status().as_u16();
    Some(match status {
        202 if engine == SearchEngine::DuckDuckGo => Miss::CHALLENGE,
        200..=299 => return None,
        300..=399 => redirection(response, fence),
        401 if service(engine).is_some() => Miss::Failed(SearchFault::WrongKey),
        403 if engine == SearchEngine::Searxng => Miss::Blocked(SearchFault::NoJsonFormat),
        429 => Miss::Blocked(SearchFault::Busy),
        402 | 432 | 433 if service(engine).is_some() => Miss::Blocked(SearchFault::PlanSpent { status }),
        403 | 418 | 451 => Miss::Blocked(SearchFault::TurnedAway { status }),
        _ => Miss::Failed(SearchFault::Status { status }),
    })
}

fn redirection(response: &Response, fence: &Fence) -> Miss {
    let location = response.headers().get(LOCATION).map(|value| String::from_utf8_lossy(value.as_bytes()));
    match location.and_then(|location| response.url().join(&location).ok()) {
        Some(target) if is_challenge(&target) => Miss::CHALLENGE,
        Some(target) => fence.stops(&target).map(Miss::Fenced).unwrap_or_else(|| {
            let origin = excerpt(&target.origin().ascii_serialization(), 80);
            Miss::Failed(SearchFault::Redirected { origin })
        }),
        None => Miss::UNRECOGNISED,
    }
}

fn unreachable(error: reqwest::Error) -> Miss {
    if error.is_timeout() {
        return Miss::Failed(SearchFault::Slow);
    }
    Miss::Failed(SearchFault::Unreachable { cause: root_cause(&error.without_url()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_its_own_subdomains_over_https() {
        let start = Url::parse("https://www.find.test/search").unwrap();
        let same = |target: &str| is_same_site(&start, &Url::parse(target).unwrap());
        assert!(same("https://cn.find.test/search") && same("https://find.test/"));
        assert!(!["http://cn.find.test/", "https://unfind.test/", "https://find.test:8443/"].into_iter().any(same));
    }
}
