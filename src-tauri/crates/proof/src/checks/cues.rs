//! What checks need of a long page, so that the rest of it can be left unread between steps.

use waymark_protocol::{Check, Cue, Survey};

use super::{Plain, field, rows, text};

/// Beside those that a check counts, since a row may have a cue's words and still not meet it.
const SPARE_ROWS: u32 = 20;

pub fn cues(check: &Check) -> Vec<Cue> {
    let cue = |texts: &[String], rows: u32| Cue {
        words: texts.iter().flat_map(|text| Plain::new(text).fixed_pieces()).collect(),
        in_markup: false,
        most: rows.saturating_add(SPARE_ROWS),
    };
    match check {
        Check::Field { name, .. } => {
            vec![Cue { words: Plain::label(name).fixed_pieces(), in_markup: true, most: SPARE_ROWS }]
        }
        Check::Text { contains } | Check::Absent { contains } => vec![cue(std::slice::from_ref(contains), 0)],
        Check::Rows { contains, at_least, or_text } => {
            let none = or_text.as_ref().map(|text| cue(std::slice::from_ref(text), 0));
            [cue(contains, *at_least)].into_iter().chain(none).collect()
        }
        Check::Url { .. } | Check::Output { .. } | Check::File { .. } => Vec::new(),
    }
}

/// Whether this survey lacks what the check looks for, and rows that it left out may have it.
pub fn wants_more(check: &Check, page: &Survey) -> bool {
    let is_unmet = || match check {
        Check::Field { name, equals } => field::judge(name, equals, &page.elements).is_err(),
        Check::Text { contains } | Check::Absent { contains } => text(contains, page).is_err(),
        Check::Rows { contains, at_least, .. } => rows(contains, *at_least, page).is_err(),
        Check::Url { .. } | Check::Output { .. } | Check::File { .. } => false,
    };
    page.abridged.as_ref().is_some_and(|outrun| cues(check).iter().any(|cue| outrun.contains(cue))) && is_unmet()
}
