//! A run's checks, made to hold for other values and on other days.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use waymark_files::tables::{cell_text, columns};
use waymark_proof::checks::{Plain, describe_check};
use waymark_protocol::{Check, RunResult, WriteState};

use super::Trace;
use super::marks::{Marks, marked_span, mentions, unmarked};
use crate::routines::facts::Unlearned;

pub fn general(trace: &Trace, marks: &Marks, output: Option<&Value>, warnings: &mut Vec<Unlearned>) -> Vec<Check> {
    let mut checks = Vec::new();
    for check in trace.result.checks.iter().map(|result| &result.check) {
        let (kept, is_whole) = loosened(check, trace, marks);
        if !is_whole {
            let check = describe_check(check);
            warnings.push(if kept.is_empty() { Unlearned::Check { check } } else { Unlearned::PartOfCheck { check } });
        }
        checks.extend(kept);
    }
    // What only the query uses need not be on the page.
    let is_queried = |key: &str| output.is_some_and(|rule| mentions(&rule["query"], key));
    // A receipt shows what was written better than a page, where a new row may be out of sight.
    let written = trace.result.writes.iter().filter(|it| matches!(it.state, WriteState::Saved | WriteState::Accepted));
    let written = written.filter(|_| !trace.result.requirements.is_empty());
    let written = json!(Vec::from_iter(written.flat_map(|it| &it.values).map(|it| marks.in_prose(&it.entered))));
    for key in marks.keys().filter(|key| !is_queried(key) && !mentions(&written, key) && marks.is_shown_for_sure(key)) {
        if !mentions(&json!(checks), key) {
            match witness(key, trace, marks) {
                Some(check) => checks.push(check),
                None if marks.is_implied(key) => {}
                None => warnings.push(Unlearned::UncheckedInput { name: key.into() }),
            }
        }
    }
    let RunResult { data, computed, .. } = trace.result;
    let is_always_drawn = |field: &str| {
        computed.iter().all(|it| it != field) && data.iter().all(|it| !cell_text(it.get(field)).is_empty())
    };
    // Pointing takes a card's fixed words along, such as those on its button.
    let is_fixed =
        |field: &str| trace.is_shown && data.len() > 1 && data.iter().all(|it| it.get(field) == data[0].get(field));
    let fields: Vec<_> = match output.map(|rule| rule["fields"].as_array()) {
        Some(Some(all)) => {
            all.iter().filter(|it| it["optional"] != true).filter_map(|it| it["name"].as_str()).collect()
        }
        Some(None) => columns(data).into_iter().filter(|it| is_always_drawn(it) && !is_fixed(it)).collect(),
        None => Vec::new(),
    };
    if !fields.is_empty() {
        checks.push(Check::Output { fields: fields.into_iter().map(String::from).collect() });
    }
    checks.dedup();
    checks
}

/// What remains of a check, and whether that is all of it.
fn loosened(check: &Check, trace: &Trace, marks: &Marks) -> (Vec<Check>, bool) {
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_in_task = |text: &str| Plain::new(&trace.task.text).holds(&Plain::new(text));
    let mut values = trace.result.data.iter().flat_map(|record| record.values()).map(|value| cell_text(Some(value)));
    match check {
        Check::Output { .. } => (Vec::new(), true),
        Check::File { path, contains } => {
            let was_downloaded = !trace.wrote_files();
            (
                Vec::from_iter(was_downloaded.then(|| Check::File { path: marks.in_text(path), contains: Vec::new() })),
                was_downloaded && contains.is_empty(),
            )
        }
        Check::Field { name, equals } => {
            let equals = marks.in_prose(equals);
            let is_whole = marked_span(&equals).is_none() || !unmarked(&equals).contains(char::is_alphanumeric);
            (Vec::from_iter(is_whole.then(|| Check::Field { name: name.clone(), equals })), is_whole)
        }
        Check::Url { contains } => {
            // Where an input is not in the address as it was written, a code may stand for it there.
            let address = json!(marks.in_text(&readable(trace.landing)));
            let has_codes = marks.keys().any(|key| !marks.is_implied(key) && !mentions(&address, key));
            let marked = marks.in_cased(&readable(contains));
            let path =
                marked.split_once("://").and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..])).unwrap_or(&marked);
            let may_vary =
                |part: &str| marked_span(part).is_none() && has_codes && (part.contains('=') || has_digit(part));
            // Such as the number of the page that the run had turned to.
            let is_later = |part: &str| {
                trace.landing != trace.result.final_url && !marks.in_cased(&readable(trace.landing)).contains(part)
            };
            let (left, kept): (Vec<_>, Vec<_>) =
                path.split(['?', '&']).filter(|it| !it.is_empty()).partition(|it| may_vary(it) || is_later(it));
            (kept.into_iter().map(|part| Check::Url { contains: part.into() }).collect(), left.is_empty())
        }
        Check::Text { contains } => {
            let marked = marks.in_prose(contains);
            let is_a_result =
                has_digit(&unmarked(&marked)) || values.any(|value| Plain::new(&value) == Plain::new(&marked));
            match marked_span(&marked) {
                _ if !is_a_result || is_in_task(contains) => (vec![Check::Text { contains: marked }], true),
                Some(span) => (vec![Check::Text { contains: marked[span].into() }], false),
                None if marks.is_empty() && trace.result.data.is_empty() => (vec![check.clone()], true),
                None => (Vec::new(), false),
            }
        }
        Check::Absent { contains } => (vec![Check::Absent { contains: marks.in_prose(contains) }], true),
        Check::Rows { contains, at_least, or_text } => {
            let is_button = |text: &str| {
                trace.last_pages().flat_map(|page| &page.elements).filter(|it| it.name == text).count() > 1
            };
            let is_constant = |text: &str| !text.contains(char::is_alphanumeric) || is_in_task(text) || is_button(text);
            let marked = contains.iter().map(|part| marks.in_prose(part));
            let kept: Vec<_> = marked
                .filter(|it| marked_span(it).is_some() || is_constant(it) || (marks.is_empty() && !has_digit(it)))
                .collect();
            let is_whole = kept.len() == contains.len() && *at_least == 1;
            let or_text = or_text.as_ref().map(|text| marks.in_prose(text));
            (vec![Check::Rows { contains: kept, at_least: 1, or_text }], is_whole)
        }
    }
}

/// A check that the last page shows an input.
fn witness(key: &str, trace: &Trace, marks: &Marks) -> Option<Check> {
    let mark = format!("{{{key}}}");
    // A person's earlier looks at the same address have open lists in them, and values that they changed since.
    let last_move = trace.moves.iter().rfind(|made| made.tool != "collect").filter(|_| trace.is_shown);
    let since = last_move.filter(|made| made.after.url == trace.landing).map_or(0, |made| made.after.id);
    let pages = || trace.last_pages().filter(move |page| page.id >= since);
    let mut fields = pages().flat_map(|page| &page.elements);
    let field =
        fields.find(|it| !it.name.is_empty() && it.value.as_ref().is_some_and(|value| marks.in_prose(value) == mark));
    let address = marks.in_cased(&readable(trace.landing));
    let part = address.split(['/', '?', '&', '#']).find(|part| mentions(&json!(part), key));
    let in_text = |in_rows: bool| {
        let passages = pages().flat_map(|page| &page.passages).filter(|it| it.list.is_some() == in_rows);
        let is_shown = passages.flat_map(|it| &it.cells).any(|cell| marks.in_prose(cell).contains(&mark));
        is_shown.then(|| Check::Text { contains: mark.clone() })
    };
    let in_address = part.and_then(|part| Some(Check::Url { contains: part[..marked_span(part)?.end].into() }));
    let in_field = field.map(|field| Check::Field { name: field.name.clone(), equals: mark.clone() });
    // Rows that were found by other words need not hold those.
    in_address.or_else(|| in_text(false)).or(in_field).or_else(|| in_text(true))
}

fn readable(url: &str) -> String {
    percent_decode_str(&url.replace('+', " ")).decode_utf8_lossy().into_owned()
}
