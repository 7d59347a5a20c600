//! A password that the person spelled out. A model has seen it, so unlike a granted secret it may be found by a part.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, escape};
use url::Url;

use super::search::{SHORTEST, weight};

const LONGEST_HOST_IN_NAME: usize = 48;
/// The most characters of a value that are looked for before an ellipsis.
const LONGEST_CUT: usize = 100;

static ENDS_IN_ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(?:%(?:25)*[0-9a-f]{2}|\\[nrt]|\\u[0-9a-f]{4})$").expect("a valid pattern"));

/// How a password is found beside its spellings.
#[derive(Clone)]
pub(super) struct Traces {
    /// In each, the first group is the password.
    patterns: Vec<Regex>,
    is_word: bool,
}

impl Traces {
    /// One that is not `distinct` is known only by the words around it, and as the text of a call.
    pub fn new(value: &str, told: &[String], is_distinct: bool) -> Self {
        let whole = escape(value);
        let mut patterns = vec![format!(r#""text"\s*:\s*"({whole})""#)];
        if is_distinct {
            let cuts = value.char_indices().skip(SHORTEST).take(LONGEST_CUT).map(|(at, _)| escape(&value[..at]));
            patterns.extend(cuts.reduce(|shorter, cut| format!("{shorter}|{cut}")).map(|cuts| format!("({cuts})…")));
        } else {
            patterns.extend(told.iter().flat_map(|words| mentions(words, value).filter_map(|at| in_place(words, at))));
        }
        Self { patterns: patterns.iter().filter_map(|it| Regex::new(it).ok()).collect(), is_word: is_word(value) }
    }

    pub fn places(&self, text: &str, spelled: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
        let traced = self.patterns.iter().flat_map(|it| it.captures_iter(text)).filter_map(|it| it.get(1));
        spelled.chain(traced.map(|it| it.range())).filter(|place| !self.is_word || stands_alone(text, place)).collect()
    }
}

pub(super) fn is_in(told: &[String], value: &str) -> bool {
    !value.trim().is_empty() && told.iter().any(|words| mentions(words, value).next().is_some())
}

/// A word such as `admin`, which is also the user's name or the site's own. Hiding it everywhere would break the
/// site's addresses, and the gaps would give it away.
pub(super) fn is_commonplace(value: &str, told: &[String], shown: &str) -> bool {
    let shown = shown.to_ascii_lowercase();
    let is_shown = places(&shown, &value.to_ascii_lowercase()).next().is_some();
    value.chars().all(|it| it.is_ascii_alphabetic())
        && (is_shown || told.iter().any(|words| places(words, value).count() > 1))
}

/// They bear the host, so that a routine is never given the password that was saved for another site.
pub(super) fn names(url: Option<&Url>) -> impl Iterator<Item = String> + use<> {
    let host = url.and_then(Url::host_str).unwrap_or_default().trim_start_matches("www.");
    let host = host.to_ascii_uppercase().chars().take(LONGEST_HOST_IN_NAME).collect::<String>();
    let parts = host.split(|it: char| !it.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let stem = parts.fold("PASSWORD".to_owned(), |stem, part| format!("{stem}_{part}"));
    (1..).map(move |copy| if copy == 1 { stem.clone() } else { format!("{stem}_{copy}") })
}

pub(super) fn names_host(told: &[String], url: &Url) -> bool {
    let bare = |host: &str| host.trim_end_matches(['.', ':']).trim_start_matches("www.").to_ascii_lowercase();
    let mut words = told.iter().flat_map(|it| it.split(|it: char| !it.is_ascii_alphanumeric() && !"-.:".contains(it)));
    // A host of one word could be any word of the task.
    url.authority().contains(['.', ':']) && words.any(|word| bare(word) == bare(url.authority()))
}

/// All letters, all digits or very short, and so also a part of innocent words and numbers.
fn is_word(value: &str) -> bool {
    value.len() < SHORTEST
        || value.chars().all(|it| it.is_ascii_alphabetic())
        || value.chars().all(|it| it.is_ascii_digit())
}

fn stands_alone(text: &str, place: &Range<usize>) -> bool {
    let runs_on = |at: usize| {
        let kinds = [char::is_ascii_alphabetic, char::is_ascii_digit];
        kinds.iter().any(|is| text[..at].ends_with(|it| is(&it)) && text[at..].starts_with(|it| is(&it)))
    };
    (!runs_on(place.start) || ENDS_IN_ESCAPE.is_match(&text[..place.start])) && !runs_on(place.end)
}

fn places(text: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
    let all = text.match_indices(value).map(|(at, found)| at..at + found.len());
    all.filter(move |place| !is_word(value) || stands_alone(text, place))
}

/// Where the person wrote it, other than as a word of an address.
fn mentions(words: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
    let is_in_address =
        |at: usize| words[..at].rsplit(|it: char| !it.is_ascii_graphic()).next().is_some_and(|it| it.contains("://"));
    places(words, value).filter(move |place| !is_word(value) || !is_in_address(place.start))
}

/// The pattern for a mention with what comes before it, or else after it. None if it is all that was said.
fn in_place(words: &str, place: Range<usize>) -> Option<String> {
    let mut room = SHORTEST;
    let mut fits = |character: &char| {
        let has_room = room > 0;
        room = room.saturating_sub(weight(*character));
        has_room
    };
    let before: Vec<_> = words[..place.start].chars().rev().take_while(&mut fits).collect();
    let after: String = words[place.end..].chars().take_while(fits).collect();
    let before: String = before.into_iter().rev().collect();
    (place.len() < words.len()).then(|| format!("{}({}){}", escape(&before), escape(&words[place]), escape(&after)))
}
