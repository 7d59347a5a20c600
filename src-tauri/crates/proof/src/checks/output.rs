//! Grounding: every record stands, whole, in one row, card or passage that the run saw.

use waymark_protocol::Author;

use super::evidence::is_gap;
use super::{Facts, Finding, Judged};

pub(super) fn judge(fields: &[String], author: Author, facts: &Facts) -> Judged {
    if facts.data.is_empty() {
        return Err(Finding::NoRecords);
    }
    if let Some(field) = fields.iter().find(|field| author != Author::Model && facts.computed.contains(field)) {
        return Err(Finding::Computed { field: field.clone() });
    }
    // Code made a routine's records, so a gap in them is the page's own.
    let is_read = |field: &String| facts.data.iter().any(|record| record.get(field).is_some_and(|it| !is_gap(it)));
    let doubted: Vec<_> = fields.iter().filter(|field| author != Author::Routine || !is_read(field)).cloned().collect();
    facts.evidence.vouch(facts.data, facts.computed, &doubted)?;
    Ok(Finding::AllSeen { records: facts.data.len() })
}
