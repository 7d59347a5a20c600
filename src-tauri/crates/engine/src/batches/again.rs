//! Which rows may be asked to run again.

use waymark_protocol::{Fact, Problem};

use super::Entry;
use super::facts::BatchFault;

/// Refuses all but rows that failed or are flagged, and of which the site took nothing, so that none is submitted twice.
pub fn check(again: &[u32], rows: impl Iterator<Item = u32>, entries: &[Entry]) -> Result<(), Problem> {
    let known: Vec<_> = rows.filter(|row| again.contains(row)).collect();
    let fault = |&row: &u32| match entries.iter().find(|entry| entry.row == row) {
        Some(entry) if entry.has_succeeded() => Some(BatchFault::HasSucceeded { row }),
        Some(entry) => entry.written.then_some(BatchFault::WasWritten { row }),
        None if known.contains(&row) => Some(BatchFault::NotRunYet { row }),
        None => Some(BatchFault::NoSuchRow { row }),
    };
    let faults: Vec<_> = again.iter().filter_map(fault).map(Fact::from).collect();
    if faults.is_empty() { Ok(()) } else { Err(BatchFault::NothingWasRun { faults }.into()) }
}
