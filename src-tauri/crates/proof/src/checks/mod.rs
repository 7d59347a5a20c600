//! Completion conditions, judged against the page and against what the run has seen.

mod cues;
mod evidence;
mod facts;
mod field;
mod ledger;
mod output;
mod plain;
#[cfg(test)]
mod tests;
mod written;

use std::collections::HashMap;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use waymark_protocol::{Author, Check, CheckResult, Fact, Passage, Record, Survey};
use waymark_text::{day, excerpt};

pub use self::cues::{cues, wants_more};
pub use self::evidence::{Evidence, Sighting, asks_for_former, is_gap};
pub use self::facts::describe_check;
use self::facts::{CheckFault, Finding};
pub use self::ledger::Ledger;
pub use self::plain::Plain;
pub use self::written::{check_from, checks_from_model};

/// Everything that checks are judged against.
pub struct Facts<'a> {
    pub page: &'a Survey,
    pub evidence: &'a Evidence,
    pub data: &'a [Record],
    /// The fields of `data` that were worked out. The judge looks for their source.
    pub computed: &'a [String],
    pub files: &'a FileTexts,
}

/// The files that checks name, by the path as the check gives it.
pub type FileTexts = HashMap<String, FileText>;

/// What the session found when it read a file.
#[derive(Clone, Debug)]
pub enum FileText {
    Text(Arc<str>),
    /// It is there, but has no text, for this reason.
    Unreadable(Fact),
    Missing(Fact),
}

/// What was found: `Ok` if it meets the check.
type Judged = Result<Finding, Finding>;

pub fn judge(checks: &[(Author, Check)], facts: &Facts) -> Vec<CheckResult> {
    // A check for any row at all is met by a menu, so there the person's words for "none" decide alone.
    let says_none = |check: &Check| match check {
        Check::Rows { contains, or_text: Some(none), .. } => contains.is_empty() && text(none, facts.page).is_ok(),
        _ => false,
    };
    let stated_empty = checks
        .iter()
        .any(|(author, check)| states_no_results(check, facts.page) || (*author != Author::Model && says_none(check)));
    let judge_one = |(author, check): &(Author, Check)| {
        let finding = match check {
            Check::Field { name, equals } => field::judge(name, equals, &facts.page.elements),
            Check::Url { contains } => url(contains, &facts.page.url),
            Check::Text { contains } => text(contains, facts.page),
            Check::Absent { contains } => absent(contains, facts.page),
            Check::Rows { contains, at_least, or_text } => rows(contains, *at_least, facts.page)
                .or_else(|found| or_text.as_ref().and_then(|empty| text(empty, facts.page).ok()).ok_or(found)),
            Check::Output { .. } if stated_empty && facts.data.is_empty() => Ok(Finding::NoRecordsAsStated),
            Check::Output { fields } => output::judge(fields, *author, facts),
            Check::File { path, contains } => file(path, contains, facts.files),
        };
        let met = finding.is_ok();
        CheckResult::new(check.clone(), *author, met, finding.unwrap_or_else(|found| found))
    };
    checks.iter().map(judge_one).collect()
}

/// Rejects a check that nothing could fail, since it would make "verified" mean nothing.
pub fn validate(check: &Check) -> Result<(), Fact> {
    let empty = |key: &str| Err(Fact::from(CheckFault::Empty { key: key.into() }));
    let filled = |key: &str, text: &str| if Plain::new(text).is_empty() { empty(key) } else { Ok(()) };
    match check {
        Check::Field { name, .. } => filled("name", name),
        Check::Url { contains } | Check::Text { contains } | Check::Absent { contains } => filled("contains", contains),
        Check::Rows { at_least: 0, .. } => Err(CheckFault::ZeroRows.into()),
        Check::Rows { contains, or_text, .. } => {
            contains.iter().try_for_each(|text| filled("contains", text))?;
            or_text.iter().try_for_each(|text| filled("or_text", text))
        }
        Check::Output { fields } if fields.is_empty() => empty("fields"),
        Check::Output { fields } => fields.iter().try_for_each(|field| filled("fields", field)),
        Check::File { path, .. } if path.trim().is_empty() => empty("path"),
        Check::File { contains, .. } => contains.iter().try_for_each(|text| filled("contains", text)),
    }
}

fn url(part: &str, url: &str) -> Judged {
    let readable = percent_decode_str(url).decode_utf8_lossy();
    let spaced = percent_decode_str(&url.replace('+', " ")).decode_utf8_lossy().into_owned();
    // 2027-11-1 is the start of another day, 2027-11-15.
    let ends_in_a_day = day::find(part).last().is_some_and(|(place, _)| place.end == part.len());
    let holds = |text: &str| {
        let runs_on = |at: usize| text[at + part.len()..].starts_with(|c: char| c.is_ascii_digit());
        text.match_indices(part).any(|(at, _)| !(ends_in_a_day && runs_on(at)))
    };
    let found = Finding::Shown { text: url.into() };
    if [url, &readable, &spaced].into_iter().any(holds) { Ok(found) } else { Err(found) }
}

fn text(part: &str, page: &Survey) -> Judged {
    let wanted = Plain::new(part);
    if !Plain::new(&page.text).contains(&wanted) {
        return Err(Finding::NoText { start: excerpt(&page.text, 80) });
    }
    let line = page.text.lines().find(|line| Plain::new(line).contains(&wanted));
    Ok(shown(line.unwrap_or(part)))
}

/// A page that shows nothing, or was read in part, proves no absence.
fn absent(part: &str, page: &Survey) -> Judged {
    let wanted = Plain::new(part);
    let mut values = page.elements.iter().filter_map(|element| element.value.as_deref());
    match (text(part, page), values.find(|value| Plain::new(value).contains(&wanted))) {
        (Ok(found), _) => Err(found),
        (_, Some(value)) => Err(shown(value)),
        _ if page.text.trim().is_empty() => Err(Finding::Blank),
        _ if wants_more(&Check::Text { contains: part.into() }, page) => Err(Finding::Unread),
        _ => Ok(Finding::Absent),
    }
}

fn file(path: &str, parts: &[String], files: &FileTexts) -> Judged {
    match files.get(path) {
        None => Err(Finding::NoFile),
        Some(FileText::Text(_) | FileText::Unreadable(_)) if parts.is_empty() => Ok(Finding::FileExists),
        Some(FileText::Missing(cause) | FileText::Unreadable(cause)) => {
            Err(Finding::FileUnread { cause: cause.clone() })
        }
        Some(FileText::Text(text)) => {
            let held = Plain::new(text);
            let lacking: Vec<_> = parts.iter().filter(|part| !held.contains(&Plain::new(part))).cloned().collect();
            match lacking.is_empty() {
                true => Ok(shown(text)),
                false => Err(Finding::FileLacks { lacking, start: excerpt(text, 80) }),
            }
        }
    }
}

fn rows(parts: &[String], at_least: u32, page: &Survey) -> Judged {
    let wanted: Vec<_> = parts.iter().map(|part| Plain::new(part)).collect();
    let rows: Vec<_> = page.passages.iter().filter(|passage| passage.list.is_some()).map(passage_text).collect();
    let matches = |row: Plain| wanted.iter().all(|part| row.contains(part));
    let matching = rows.iter().filter(|row| wanted.is_empty() || matches(Plain::new(row))).count();
    match (matching, rows.len()) {
        (_, 0) => Err(Finding::NoRows),
        (matching, _) if page.abridged.is_some() && matching < at_least as usize => Err(Finding::Rows { matching }),
        _ if page.abridged.is_some() => Ok(Finding::EnoughRows { at_least }),
        (matching, _) if matching >= at_least as usize => Ok(Finding::Rows { matching }),
        (matching, all) => Err(Finding::TooFewRows { matching, all }),
    }
}

fn states_no_results(check: &Check, page: &Survey) -> bool {
    let Check::Rows { contains, or_text: Some(empty), .. } = check else { return false };
    rows(contains, 1, page).is_err() && text(empty, page).is_ok()
}

fn shown(text: &str) -> Finding {
    Finding::Shown { text: excerpt(text, 120) }
}

fn passage_text(passage: &Passage) -> String {
    passage.cells.join(" ")
}

#[test]
fn an_address_is_not_met_by_a_day_that_only_begins_alike() {
    let meets = |address| url("on=2027-11-1", address).is_ok();
    assert_eq!(["/?on=2027-11-1", "/?on=2027-11-1&n=2", "/?on=2027-11-15"].map(meets), [true, true, false]);
}
