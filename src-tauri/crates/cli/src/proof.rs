//! What a run proved and what it changed, as lines of text.

use waymark_protocol::{Citation, Entry, EvidenceKind, ProofState, Receipt, RequirementResult, WriteState};
use waymark_text::excerpt;

const VALUE_CHARS: usize = 80;
const LINE_CHARS: usize = 300;
const MOST_CITED: usize = 4;

/// Nothing, if there are no requirements.
pub fn checklist(requirements: &[RequirementResult]) -> String {
    headed("What was asked:", requirements.iter().map(requirement))
}

/// Nothing, if nothing was written.
pub fn changes(writes: &[Receipt]) -> String {
    headed("What was changed:", writes.iter().map(receipt))
}

/// A requirement's own line.
pub fn item(result: &RequirementResult) -> String {
    let (mark, remark) = match result.state {
        ProofState::Proved => ('✓', ""),
        ProofState::Unproved => ('✗', ""),
        ProofState::Open => ('○', ""),
        ProofState::NotChecked => ('–', " (background, not checked)"),
    };
    format!("{mark} {}{remark}", excerpt(&result.requirement.quote, LINE_CHARS))
}

/// A receipt's own line.
pub fn deed(receipt: &Receipt) -> String {
    let (mark, state) = match receipt.state {
        WriteState::Saved => ('✓', "Saved"),
        WriteState::Accepted => ('✓', "Accepted"),
        WriteState::Different => ('✗', "Saved differently"),
        WriteState::Refused => ('✗', "Refused"),
        WriteState::Unknown => ('?', "No answer"),
        WriteState::Declined => ('–', "Declined"),
        WriteState::Unsent => ('–', "Not sent"),
    };
    let names = [&receipt.control, &receipt.record].into_iter().filter(|name| !name.is_empty());
    format!("{mark} {state}: {}", names.map(|name| quoted(name)).collect::<Vec<_>>().join(" on "))
}

fn requirement(result: &RequirementResult) -> String {
    let why = Some(result.why.clone()).filter(|_| result.state == ProofState::Unproved);
    let mut cited: Vec<_> = result.evidence.iter().take(MOST_CITED).map(citation).collect();
    cited.extend((result.evidence.len() > MOST_CITED).then(|| format!("{} more", result.evidence.len() - MOST_CITED)));
    under(item(result), why.into_iter().chain([cited.join("; ")]))
}

fn citation(Citation { kind, title, source, .. }: &Citation) -> String {
    let kind = match kind {
        EvidenceKind::Write => "change",
        EvidenceKind::List => "list",
        EvidenceKind::Page => "page",
        EvidenceKind::File => "file",
        EvidenceKind::Tool => "tool",
    };
    format!("{kind} {} (step {})", quoted(title), source.step)
}

fn receipt(receipt: &Receipt) -> String {
    let remarks = [
        Some(receipt.summary.clone()),
        receipt.superseded_by.as_ref().map(|_| "A later change mended or undid this one.".into()),
        receipt.side_effect.then(|| match &receipt.harmless {
            Some(why) => format!("The task did not ask for this, and it looks harmless: {why}"),
            None => "The task did not ask for this.".into(),
        }),
    ];
    under(deed(receipt), receipt.values.iter().map(entry).chain(remarks.into_iter().flatten()))
}

fn entry(Entry { label, before, entered, after, state }: &Entry) -> String {
    let before = before.as_deref().filter(|before| !before.is_empty()).map(|before| format!("{} → ", quoted(before)));
    let after = after.as_deref().filter(|_| *state != WriteState::Saved);
    let after = after.map(|after| format!(", but it now holds {}", quoted(after)));
    format!("{label}: {}{}{}", before.unwrap_or_default(), quoted(entered), after.unwrap_or_default())
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, VALUE_CHARS))
}

/// Each detail is put on one line, so that a page's words cannot pass for an item of their own.
fn under(line: String, details: impl Iterator<Item = String>) -> String {
    let details = details.filter(|detail| !detail.is_empty());
    details.fold(line, |lines, detail| format!("{lines}\n    {}", excerpt(&detail, 2 * LINE_CHARS)))
}

fn headed(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("{heading}\n{}", items.join("\n")) }
}

#[test]
fn a_change_shows_its_values_before_and_after_and_whether_it_was_asked_for() {
    use waymark_protocol::{Fact, Rect};
    let receipt = serde_json::json!({
        "name": "e1", "state": "different", "summary": "the date was erased", "fact": Fact::verbatim(""),
        "control": "Save", "record": "Edit\ncustomer", "url": "", "dispatches": [], "said": [], "side_effect": true,
        "values": [
            {"label": "Phone", "before": "555-0100", "entered": "555-0142", "after": "555 0142", "state": "saved"},
            {"label": "Due", "before": "", "entered": "31/2", "after": "", "state": "different"},
        ],
        "source": {"step": 1, "observation": 1, "rect": Rect::default(), "text": ""},
    });
    assert_eq!(
        changes(&[serde_json::from_value(receipt).unwrap()]),
        r#"What was changed:
✗ Saved differently: "Save" on "Edit customer"
    Phone: "555-0100" → "555-0142"
    Due: "31/2", but it now holds ""
    the date was erased
    The task did not ask for this."#
    );
}
