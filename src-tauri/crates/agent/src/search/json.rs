//! The engines that answer with JSON.

use std::sync::LazyLock;

use regex::Regex;
use scraper::Html;
use serde_json::Value;
use waymark_protocol::SearchHit;
use waymark_text::{excerpt, regex};

use super::{Miss, SearchFault};

static EMPHASIS: LazyLock<Regex> = LazyLock::new(|| regex("</?(strong|em|b|mark)>"));

pub fn baidu(body: &str) -> Result<Vec<SearchHit>, Miss> {
    // Its strings hold raw control characters, which JSON forbids.
    let answer = parse(&body.replace(char::is_control, " "))?;
    if answer["antiFlag"] == 1 {
        return Err(Miss::CHALLENGE);
    }
    list(&answer["feed"]["entry"], "abs", from_markup)
}

pub fn searxng(body: &str) -> Result<Vec<SearchHit>, Miss> {
    let answer = parse(body)?;
    let hits = list(&answer["results"], "content", str::to_owned)?;
    let describe = |pair: &Value| format!("{}: {}", text(&pair[0]), text(&pair[1]));
    let silent: Vec<_> = answer["unresponsive_engines"].as_array().into_iter().flatten().map(describe).collect();
    if !hits.is_empty() || silent.is_empty() {
        return Ok(hits);
    }
    let engines = excerpt(&silent.join(", "), 160);
    let is_block = ["captcha", "denied", "too many"].iter().any(|sign| engines.to_lowercase().contains(sign));
    let cause = SearchFault::SilentEngines { engines };
    Err(if is_block { Miss::Blocked(cause) } else { Miss::Failed(cause) })
}

pub fn brave(body: &str) -> Result<Vec<SearchHit>, Miss> {
    let answer = parse(body)?;
    if answer["web"].is_null() && (answer["type"] == "search" || answer["query"].is_object()) {
        return Ok(Vec::new());
    }
    list(&answer["web"]["results"], "description", from_markup)
}

pub fn tavily(body: &str) -> Result<Vec<SearchHit>, Miss> {
    list(&parse(body)?["results"], "content", str::to_owned)
}

/// A page in place of JSON is often a challenge.
fn parse(body: &str) -> Result<Value, Miss> {
    serde_json::from_str(body).map_err(|_| {
        let page = body.to_lowercase();
        let signs = ["captcha", "安全验证", "just a moment", "not a bot"];
        let is_challenge = page.trim_start().starts_with('<') && signs.iter().any(|sign| page.contains(sign));
        if is_challenge { Miss::CHALLENGE } else { Miss::UNRECOGNISED }
    })
}

fn list(entries: &Value, snippet: &str, plain: fn(&str) -> String) -> Result<Vec<SearchHit>, Miss> {
    const MAX_ENTRIES: usize = 50;
    // Baidu ends its list with an empty entry.
    let is_filled = |entry: &&Value| entry.as_object().is_none_or(|fields| !fields.is_empty());
    let hit = |entry: &Value| SearchHit {
        title: plain(text(&entry["title"])),
        url: text(&entry["url"]).into(),
        snippet: plain(text(&entry[snippet])),
    };
    Ok(entries.as_array().ok_or(Miss::UNRECOGNISED)?.iter().filter(is_filled).take(MAX_ENTRIES).map(hit).collect())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Drops emphasis and reads entities. Any other `<` is text, as in `Vec<T>`.
fn from_markup(markup: &str) -> String {
    Html::parse_fragment(&EMPHASIS.replace_all(markup, "").replace('<', "&lt;")).root_element().text().collect()
}
