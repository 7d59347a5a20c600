//! A task, as it is matched against notes.

use std::collections::BTreeSet;

use super::site::Site;
use super::words::Words;

/// No more of a task is read.
const MOST_CHARACTERS: usize = 2_000;
/// Without a scheme, only these endings tell a host from a file name.
const DOMAINS: [&str; 14] = ["com", "cn", "org", "net", "io", "edu", "gov", "co", "uk", "hk", "tw", "jp", "de", "dev"];
/// Capitalised words after "on" that name a day and not a site.
const DAYS: [&str; 21] = [
    "Jan",
    "Feb",
    "Mar",
    "Apr",
    "May",
    "Jun",
    "Jul",
    "Aug",
    "Sep",
    "Oct",
    "Nov",
    "Dec",
    "Mon",
    "Tue",
    "Wed",
    "Thu",
    "Fri",
    "Sat",
    "Sun",
    "Christmas",
    "New",
];

#[derive(Clone)]
pub struct Query {
    pub text: String,
    pub words: Words,
    pub terms: BTreeSet<String>,
    /// The addresses that it spells out.
    pub sites: Vec<Site>,
}

impl Query {
    pub fn new(task: &str) -> Self {
        let text: String = task.chars().take(MOST_CHARACTERS).collect();
        let words = Words::new(&text);
        Self { terms: words.terms(), words, sites: addresses(&text), text }
    }

    /// Whether it says where the work is to be done, as in "on Expedia" or 在去哪儿上.
    pub fn names_a_site(&self) -> bool {
        let words: Vec<_> = self.text.split_whitespace().collect();
        let english = words.windows(2).any(|pair| {
            matches!(pair[0], "on" | "On" | "using" | "use" | "Use" | "open" | "Open")
                && pair[1].starts_with(|letter: char| letter.is_ascii_uppercase())
                && !DAYS.iter().any(|day| pair[1].starts_with(day))
        });
        let chinese = ["上查", "上找", "上搜", "上看", "上订", "上买", "官网"].iter().any(|sign| {
            // After 晚 or 早, 上 belongs to a time of day.
            self.text.match_indices(sign).any(|(at, _)| !self.text[..at].ends_with(['晚', '早', '马', '网']))
        });
        english || chinese || !self.sites.is_empty()
    }

    /// The short codes that it writes in capitals. "CAN" is an airport, and "can" is not.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        let is_code = |word: &&str| (2..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
        self.text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(is_code)
    }
}

/// The web addresses in a text.
pub fn addresses(text: &str) -> Vec<Site> {
    let in_address = |letter: char| letter.is_ascii_alphanumeric() || "-._:/@".contains(letter);
    let read = |piece: &str| {
        let piece = piece.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let site = Site::parse(Some(piece).filter(|piece| piece.contains(['.', ':']) && !piece.contains('@'))?)?;
        let known_ending = site.host.rsplit_once('.').is_some_and(|(_, ending)| DOMAINS.contains(&ending));
        (piece.contains("://") || known_ending).then_some(site)
    };
    text.split(|letter| !in_address(letter)).filter_map(read).collect()
}
