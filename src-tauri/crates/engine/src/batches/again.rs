//! Which rows may be asked to run again.

use waymark_protocol::{Problem, ProblemCode};

use super::Entry;

/// Refuses all but rows that failed or were cut off, so that asking twice never submits twice.
pub fn check(again: &[u32], rows: impl Iterator<Item = u32>, entries: &[Entry]) -> Result<(), Problem> {
    let known: Vec<_> = rows.filter(|row| again.contains(row)).collect();
    let fault = |row: &u32| match entries.iter().find(|entry| entry.row == *row) {
        Some(entry) if !entry.has_succeeded() => None,
        Some(_) => Some(format!("Row {row} has succeeded. Only a failed or flagged row can run again.")),
        None if known.contains(row) => Some(format!("Row {row} has not run yet, so it cannot run again.")),
        None => Some(format!("The batch has no row {row}. Rows are numbered as in the spreadsheet.")),
    };
    let faults: Vec<_> = again.iter().filter_map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(Problem::new(ProblemCode::BadInput, super::nothing_was_run(&faults))) }
}
