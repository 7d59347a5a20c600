//! What a row's receipts say of it.

use waymark_protocol::{Intent, Outcome, ProblemCode, Receipt, RunResult, WriteState};

use super::Entry;

/// The writes that the row was for, and that nothing has mended or undone.
pub fn own_writes(result: &RunResult) -> impl Iterator<Item = &Receipt> {
    result.writes.iter().filter(|it| it.superseded_by.is_none() && it.harmless.is_none())
}

/// The write that keeps a row from having succeeded.
pub fn amiss(result: &RunResult) -> Option<&Receipt> {
    let in_state = |state| own_writes(result).find(|receipt| receipt.state == state);
    [WriteState::Unknown, WriteState::Different, WriteState::Refused].into_iter().find_map(in_state)
}

/// `may_have_sent_more` is for a run that was cut off, whose log may lack its last write.
pub fn entry(row: u32, result: &RunResult, may_have_sent_more: bool) -> Entry {
    use WriteState::{Accepted, Different, Saved, Unknown};
    let has_finished = matches!(result.outcome, Outcome::Verified | Outcome::Unverified);
    let has_succeeded = has_finished && amiss(result).is_none();
    let may_have_written = own_writes(result).any(|it| matches!(it.state, Saved | Accepted | Different | Unknown));
    // With no intent and no fresh load to go by, what was accepted may have been a search.
    let is_sure = |it: &Receipt| match it.state {
        Accepted => it.intent.is_some_and(|intent| intent != Intent::Look),
        state => matches!(state, Saved | Different),
    };
    Entry {
        row,
        run: Some(result.id.clone()),
        outcome: Some(if has_finished && !has_succeeded { Outcome::Failed } else { result.outcome }),
        flagged: !has_succeeded && (may_have_written || may_have_sent_more),
        written: own_writes(result).any(is_sure),
        signed_out: result.problem.as_ref().is_some_and(|problem| problem.code == ProblemCode::SignedOut),
    }
}
