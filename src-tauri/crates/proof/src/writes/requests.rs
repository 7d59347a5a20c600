//! What code can tell of a request by itself.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use url::Url;
use waymark_protocol::{Carrier, Dispatch};
use waymark_text::{Meaning, head, regex};

use super::values::{is_distinctive, letters, shows};

/// A body keeps only the start of a long text.
const COMPARED: usize = 40;
/// In words, as in `delete_item.php`.
const LONGEST_NAME: usize = 3;

/// A name and the start of its value, in a query, a form or JSON.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| regex(r#"([\w$.-]+)(?:\\?"\s*:\s*\\?"?|=)([\w$./-]*)"#));
/// The name of a parameter that says what is to be done, where one address serves many deeds.
static SELECTOR: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)^(?:[acmr]|do|op|act|fn)$|(?:action|operation|cmd|command|method|func|event|intent|task|type|mode|step)$",
    )
});
static POSITION: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(?:p|pn|pg|start|first|skip|limit|after|current)$|page|offset|cursor|pagination"));

/// Whether its name says that it only reads.
pub(super) fn is_read(dispatch: &Dispatch) -> bool {
    let reads = |name: &str, words: Meaning| words.is_in(name) && !Meaning::Write.is_in(name);
    match &dispatch.operation {
        _ if dispatch.carrier == Carrier::Storage => false,
        Some(operations) => {
            operations.split(", ").all(|operation| match operation.split(' ').next() {
                Some("query" | "subscription") => true,
                Some("mutation") => false,
                _ => reads(operation.rsplit(['.', '/', ':']).next().unwrap_or(operation), Meaning::Read),
            }) || (operations == "call" && reads(&ending(dispatch), Meaning::Read))
        }
        None => ["GET", "POST"].contains(&dispatch.method.as_str()) && reads(&ending(dispatch), Meaning::ReadAt),
    }
}

/// Whether a page may send it while it is read back. An application starts with remote calls such as `version`, which
/// name no deed of any kind.
pub fn may_load_with(dispatch: &Dispatch) -> bool {
    let deeds = [Meaning::Write, Meaning::Make, Meaning::Keep, Meaning::Remove, Meaning::Submit, Meaning::SignIn];
    let is_idle = |operation: &str| {
        let name = operation.rsplit(['.', '/', ':']).next().unwrap_or(operation);
        !operation.starts_with("mutation") && name != "call" && deeds.iter().all(|words| !words.is_in(name))
    };
    is_read(dispatch) || dispatch.operation.as_ref().is_some_and(|operations| operations.split(", ").all(is_idle))
}

/// Whether it is no business of the person's: a read, a report on the visit, or a note that the page keeps for itself.
pub(super) fn is_beside_the_point(dispatch: &Dispatch) -> bool {
    match dispatch.carrier {
        Carrier::Storage => Meaning::Scratch.is_in(&dispatch.url),
        _ => is_read(dispatch) || (Meaning::Tracking.is_in(&route(dispatch)) && !is_named_write(dispatch)),
    }
}

/// Whether it need not even be held. A form that is sent by GET is known by its query.
pub fn may_leave_unasked(dispatch: &Dispatch) -> bool {
    let is_form = dispatch.carrier == Carrier::Form && dispatch.url.contains('?');
    is_beside_the_point(dispatch) || (is_get(dispatch) && !is_form && !may_write_by_get(dispatch))
}

/// Whether an address names a deed, as `/items/5/delete` and `?do=remove` do. `/add` opens a form, and a longer name is
/// a title.
pub(super) fn may_write_by_get(dispatch: &Dispatch) -> bool {
    names_a_deed(&dispatch.url)
}

/// The same of an address that is to be opened.
pub fn names_a_deed(address: &str) -> bool {
    let query = Url::parse(address).ok().map(|url| Vec::from_iter(url.query_pairs().into_owned()));
    let names = query.into_iter().flatten().flat_map(|(key, value)| [key, value]).chain([ending_of(address)]);
    let mut names = names.filter(|name| name.split(|it: char| !it.is_alphanumeric()).count() <= LONGEST_NAME);
    names.any(|name| Meaning::Irreversible.is_in(&name))
}

/// Whether what a pager sent asks for a place in a list, and names no deed.
pub fn turns_a_page(dispatch: &Dispatch) -> bool {
    let is_deed = |word: &str| [Meaning::Write, Meaning::Make, Meaning::Submit].iter().any(|it| it.is_in(word));
    let names_a_place = parameters(dispatch).any(|(name, value)| POSITION.is_match(name) || value.starts_with("Page$"));
    let name = format!("{} {:?} {:?}", ending(dispatch), dispatch.operation, selectors(dispatch));
    names_a_place && (is_get(dispatch) || !is_deed(&name))
}

pub(super) fn parameters(dispatch: &Dispatch) -> impl Iterator<Item = (&str, &str)> {
    let texts = [dispatch.url.split_once('?').map_or("", |(_, query)| query), &dispatch.sent];
    let found = texts.into_iter().flat_map(|text| PARAMETER.captures_iter(text));
    found.map(|it| it.extract().1).map(|[name, value]| (name, value))
}

/// Such as `action=delete`.
pub(super) fn selectors(dispatch: &Dispatch) -> BTreeSet<(&str, &str)> {
    parameters(dispatch).filter(|(name, _)| SELECTOR.is_match(name)).collect()
}

/// Without those that have an id in them.
pub(super) fn parameter_names(dispatch: &Dispatch) -> impl Iterator<Item = &str> {
    parameters(dispatch).map(|(name, _)| name).filter(|name| !name.contains(|it: char| it.is_ascii_digit()))
}

pub(super) fn is_named_write(dispatch: &Dispatch) -> bool {
    Meaning::Write.is_in(dispatch.operation.as_ref().unwrap_or(&ending(dispatch)))
}

pub(super) fn is_get(dispatch: &Dispatch) -> bool {
    dispatch.method == "GET"
}

/// Its path without ids, which is the same for every record.
pub(super) fn route(dispatch: &Dispatch) -> String {
    route_of(&dispatch.url)
}

fn route_of(address: &str) -> String {
    let path = Url::parse(address).map_or(address.to_owned(), |url| url.path().to_owned());
    path.split('/').filter(|part| !part.contains(|it: char| it.is_ascii_digit())).collect::<Vec<_>>().join("/")
}

fn ending(dispatch: &Dispatch) -> String {
    ending_of(&dispatch.url)
}

fn ending_of(address: &str) -> String {
    route_of(address).rsplit('/').find(|part| !part.is_empty()).unwrap_or_default().to_owned()
}

pub(super) fn carries(dispatch: &Dispatch, value: &str) -> bool {
    let start = letters(value.lines().next().unwrap_or_default());
    let query = Url::parse(&dispatch.url).ok().map(|url| url.query_pairs().map(|(_, it)| format!("{it} ")).collect());
    [Some(&dispatch.sent), query.as_ref()].into_iter().flatten().any(|text: &String| match is_distinctive(value) {
        true => !start.is_empty() && letters(text).contains(head(&start, COMPARED)),
        false => shows(text, value),
    })
}
