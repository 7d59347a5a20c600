//! What code can tell of a request by itself.

use url::Url;
use waymark_protocol::{Carrier, Dispatch};
use waymark_text::head;

use super::values::{is_distinctive, letters, shows};
use super::words::Words;

/// A body keeps only the start of a long text.
const COMPARED: usize = 40;

/// Whether its name says that it only reads.
pub(super) fn is_read(dispatch: &Dispatch) -> bool {
    let reads = |name: &str, words: Words| words.are_in(name) && !Words::Write.are_in(name);
    match &dispatch.operation {
        _ if dispatch.carrier == Carrier::Storage => false,
        Some(operations) => {
            operations.split(", ").all(|operation| match operation.split(' ').next() {
                Some("query" | "subscription") => true,
                Some("mutation") => false,
                _ => reads(operation.rsplit(['.', '/', ':']).next().unwrap_or(operation), Words::Read),
            }) || (operations == "call" && reads(&ending(dispatch), Words::Read))
        }
        None => ["GET", "POST"].contains(&dispatch.method.as_str()) && reads(&ending(dispatch), Words::ReadAt),
    }
}

/// Whether a page may send it while it is read back. An application starts with remote calls such as `version`, which
/// name no deed of any kind.
pub fn may_load_with(dispatch: &Dispatch) -> bool {
    let deeds = [Words::Write, Words::Make, Words::Keep, Words::Remove, Words::Submit, Words::SignIn];
    let is_idle = |operation: &str| {
        let name = operation.rsplit(['.', '/', ':']).next().unwrap_or(operation);
        !operation.starts_with("mutation") && name != "call" && deeds.iter().all(|words| !words.are_in(name))
    };
    is_read(dispatch) || dispatch.operation.as_ref().is_some_and(|operations| operations.split(", ").all(is_idle))
}

/// Whether it is no business of the person's: a read, a report on the visit, or a note that the page keeps for itself.
pub(super) fn is_beside_the_point(dispatch: &Dispatch) -> bool {
    match dispatch.carrier {
        Carrier::Storage => Words::Scratch.are_in(&dispatch.url),
        _ => is_read(dispatch) || (Words::Tracking.are_in(&route(dispatch)) && !is_named_write(dispatch)),
    }
}

pub(super) fn is_named_write(dispatch: &Dispatch) -> bool {
    Words::Write.are_in(dispatch.operation.as_ref().unwrap_or(&ending(dispatch)))
}

pub(super) fn is_get(dispatch: &Dispatch) -> bool {
    dispatch.method == "GET"
}

/// Its path without ids, which is the same for every record.
pub(super) fn route(dispatch: &Dispatch) -> String {
    let path = Url::parse(&dispatch.url).map_or(dispatch.url.clone(), |url| url.path().to_owned());
    path.split('/').filter(|part| !part.contains(|it: char| it.is_ascii_digit())).collect::<Vec<_>>().join("/")
}

fn ending(dispatch: &Dispatch) -> String {
    route(dispatch).rsplit('/').find(|part| !part.is_empty()).unwrap_or_default().to_owned()
}

pub(super) fn carries(dispatch: &Dispatch, value: &str) -> bool {
    let start = letters(value.lines().next().unwrap_or_default());
    let query = Url::parse(&dispatch.url).ok().map(|url| url.query_pairs().map(|(_, it)| format!("{it} ")).collect());
    [Some(&dispatch.sent), query.as_ref()].into_iter().flatten().any(|text: &String| match is_distinctive(value) {
        true => !start.is_empty() && letters(text).contains(head(&start, COMPARED)),
        false => shows(text, value),
    })
}
