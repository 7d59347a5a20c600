//! A run's requirements, with what a replay needs to prove each again.

use jiff::civil::Date;
use serde_json::{Map, Value, json};
use waymark_proof::checks::Plain;
use waymark_protocol::{EvidenceKind, RequirementKind, RequirementResult};
use waymark_text::day;

use super::Trace;
use super::marks::{Marks, unmarked};
use super::output::Output;
use super::path::Move;
use crate::routines::demand::held_by;
use crate::routines::facts::{Unlearned, Unrepeated};

/// `warnings` has those of the output already.
pub fn kept(
    trace: &Trace,
    moves: &[Move],
    marks: &Marks,
    output: Option<&Output>,
    warnings: &mut Vec<Unlearned>,
) -> Vec<Value> {
    let lacks_a_field = warnings.iter().any(|warning| matches!(warning, Unlearned::Field { .. }));
    let keep = |result: &RequirementResult| {
        let (own, task) = (&result.requirement, &trace.task.text);
        let mut kept = json!({"quote": marks.in_quote(&own.quote, task), "kind": own.kind});
        let dates: Result<Vec<_>, _> = own.dates.iter().map(|date| kept_date(date, task, marks)).collect();
        let is_lost = dates.as_ref().err().cloned();
        kept["dates"] = json!(Some(Vec::from_iter(dates.into_iter().flatten().flatten())).filter(|it| !it.is_empty()));
        let query = result.sql.as_ref().and_then(|sql| output?.further.get(sql));
        kept["query"] = json!(query.cloned().flatten());
        let lack = match own.kind {
            RequirementKind::Context => return kept,
            RequirementKind::Change => lack_of_change(result, trace, moves, marks),
            RequirementKind::State => {
                describe_page(&mut kept, &own.quote, trace, marks);
                None
            }
            _ if output.is_none() => Some(Unrepeated::InWords),
            _ if lacks_a_field || query == Some(&None) => Some(Unrepeated::Worked),
            _ => None,
        };
        if let Some(cause) = lack.or(is_lost) {
            // What a demonstration left unproved is told with its own reason.
            let warning = Unlearned::Requirement { quote: own.quote.clone(), cause: cause.into() };
            warnings.extend(result.met.then_some(warning));
            kept["needs_model"] = true.into();
        }
        kept
    };
    trace.asked.iter().copied().map(keep).collect()
}

/// None if an input of plain text names the day, which then has a check of its own.
fn kept_date(date: &str, task: &str, marks: &Marks) -> Result<Option<String>, Unrepeated> {
    let Ok(date) = date.parse::<Date>() else { return Ok(None) };
    let spells = |text: &str| day::find(text).iter().any(|(_, day)| day.may_be(date));
    let constant = unmarked(&marks.in_task(task));
    match marks.placeholder_of(date) {
        Some(placeholder) => Ok(Some(placeholder)),
        None if spells(&constant) => Ok(Some(date.to_string())),
        None if spells(task) => Ok(None),
        None if constant.contains(&date.year().to_string()) => Ok(Some(date.to_string())),
        None => Err(Unrepeated::Day { date: date.to_string() }),
    }
}

fn lack_of_change(result: &RequirementResult, trace: &Trace, moves: &[Move], marks: &Marks) -> Option<Unrepeated> {
    let cites_a_file = result.evidence.iter().any(|it| it.kind == EvidenceKind::File);
    let is_cited = |made: &Move| made.receipt.is_some_and(|own| result.evidence.iter().any(|it| it.name == own.name));
    let Some(last) = moves.iter().rposition(is_cited) else {
        return (!cites_a_file || trace.wrote_files()).then_some(Unrepeated::Worked);
    };
    if result.sql.is_some() {
        return Some(Unrepeated::Worked);
    }
    // A person knows what they type.
    if trace.is_shown {
        return None;
    }
    let task = Plain::new(&trace.task.text);
    let was_looked_up = |made: &Move| {
        let text = made.text("text").filter(|text| unmarked(&marks.in_prose(text)).contains(char::is_numeric))?;
        let (value, mut earlier) = (Plain::new(text), trace.pages.iter().filter(|page| page.id <= made.before.id));
        let is_shown =
            earlier.any(|page| page.passages.iter().flat_map(|it| &it.cells).any(|it| Plain::new(it).holds(&value)));
        let is_read = is_shown || trace.moves.iter().any(|it| matches!(it.tool, "read_file" | "query" | "run_python"));
        (is_read && !task.holds(&value) && !text.contains("{{secret:"))
            .then(|| Unrepeated::LookedUp { value: text.into() })
    };
    moves[..=last].iter().filter(|made| made.tool == "type").find_map(was_looked_up)
}

/// The page's title, and its controls that the person named.
fn describe_page(kept: &mut Value, quote: &str, trace: &Trace, marks: &Marks) {
    let Some(page) = trace.last_pages().next() else { return };
    // A page with no title is listed under its address.
    let has_title = !page.title.is_empty() && !page.url.contains(&page.title);
    kept["page"] = json!(has_title.then(|| marks.in_prose(&page.title)));
    let mut controls = Map::new();
    for element in &page.elements {
        let (name, Some(held)) = (Plain::new(&element.name), held_by(element)) else { continue };
        if !name.is_empty() && Plain::new(quote).holds(&name) {
            controls.entry(&element.name).or_insert_with(|| marks.in_prose(held).into());
        }
    }
    kept["controls"] = json!((!controls.is_empty()).then_some(controls));
}
