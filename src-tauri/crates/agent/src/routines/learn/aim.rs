//! Turns moves into steps, whose targets go by role, name and context.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};
use waymark_proof::checks::Plain;
use waymark_protocol::{Category, Element, ListSample, Observation, Receipt};

use super::Trace;
use super::marks::{Marks, marked_span};
use super::path::Move;
use crate::routines::demand::tick_of;
use crate::routines::facts::Unlearnable;
use crate::routines::target::turns_the_page;

/// A count or a price at the end of a name.
static FIGURE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\s*([(（]\d+[)）]|[¥￥$€£]\s?[\d,.]+)\s*$").expect("a valid pattern"));

/// `lists` are those that the records were read from. A replay turns their pages by itself.
pub fn steps(moves: &[Move], lists: &[&ListSample], trace: &Trace, marks: &Marks) -> Result<Vec<Value>, Unlearnable> {
    let moves = &moves[..before_paging(moves, lists)];
    // A list that is gone from the last page is read before the step that sent the run elsewhere.
    let leaving = |list: &&ListSample| {
        moves.iter().position(|it| it.before.id >= list.last_seen_in && !it.only_fills() && !it.dismisses(None))
    };
    let leavings: Vec<_> = lists.iter().copied().filter(|list| !list.is_shown).filter_map(|it| leaving(&it)).collect();
    let step = |(at, made): (usize, &Move)| {
        let previous = at.checked_sub(1).map(|at| &moves[at]);
        let marks = &if trace.is_shown { marks.known_after(moves, at + 1) } else { marks.clone() };
        let mut step = Map::from_iter([("tool".into(), made.tool.into())]);
        if let Some(element) = made.element {
            let mut target = match target(element, made.before, marks) {
                // The person is warned, and keeps the rest of their work.
                Err(_) if trace.is_shown => json!({"role": element.role, "name": element.name}),
                target => target?,
            };
            let is_plain = target["or"].is_null() && target["context"].is_null() && made.only_visits();
            if let Some(words) =
                before_count(&element.name, &made.after.url).filter(|_| is_plain && made.tool == "click")
            {
                target["or"] = json!({"role": element.role, "name_starts": words});
            }
            step.insert("target".into(), target);
        }
        for (name, value) in made.arguments.iter().filter(|(name, value)| *name != "id" && !value.is_null()) {
            let value = match (name.as_str(), value) {
                ("submit", Value::Bool(false)) => continue,
                ("to", id) => {
                    let end = id.as_u64().and_then(|id| made.before.element(id as u32));
                    target(end.ok_or(Unlearnable::DragWithoutEnd)?, made.before, marks)?
                }
                ("url", Value::String(url)) => marks.in_address(url).into(),
                ("date", Value::String(day)) => marks.in_prose(day).into(),
                ("text" | "replace" | "option" | "path", Value::String(text)) => marks.in_text(text).into(),
                ("option" | "path", Value::Array(items)) => {
                    items.iter().map(|it| it.as_str().map_or(it.clone(), |text| marks.in_text(text).into())).collect()
                }
                _ => value.clone(),
            };
            step.insert(name.clone(), value);
        }
        let looks = previous.map_or(0, |previous| previous.after.id)..=made.before.id;
        let mut sources = trace.result.sources.iter().flatten();
        let has_records = match lists {
            [] => sources.any(|it| looks.contains(&it.observation)),
            _ => leavings.contains(&at),
        };
        let flags = [("optional", made.dismisses(previous)), ("read_first", has_records)];
        step.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| (name.into(), true.into())));
        step.extend(effects(made, trace).into_iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.into(), it)));
        Ok(Value::Object(step))
    };
    let mut steps = moves.iter().enumerate().map(step).collect::<Result<Vec<_>, Unlearnable>>()?;
    loosen_paging(&mut steps, moves, trace);
    Ok(steps)
}

/// The words of a link such as "Issues 66". A number that leads to a numbered address names a record, and is no count.
fn before_count<'a>(name: &'a str, address: &str) -> Option<&'a str> {
    let (words, figure) = name.rsplit_once(' ')?;
    let is_numbered = address.trim_end_matches('/').rsplit('/').next()?.contains(|c: char| c.is_ascii_digit());
    (figure.parse::<u32>().is_ok() && !is_numbered).then_some(words)
}

/// What a move did, for a replay to be held to.
fn effects(made: &Move, trace: &Trace) -> [(&'static str, Value); 4] {
    let tick = made.element.filter(|it| made.tool == "click" && it.role != "radio").and_then(|element| {
        let (was, is) = (tick_of(element)?, made.after.element(element.id).and_then(tick_of));
        (is != Some(was)).then_some(!was)
    });
    let intent = made.receipt.map_or(made.intent, |receipt| receipt.intent);
    let proves = |receipt: &Receipt| {
        let all = trace.asked.iter().zip(1..);
        all.filter(|(it, _)| it.evidence.iter().any(|cited| cited.name == receipt.name)).map(|it| it.1).collect()
    };
    let proves: Option<Vec<usize>> = made.receipt.map(proves);
    [
        ("ticked", json!(tick)),
        ("intent", json!(intent)),
        ("receipt", json!(made.receipt.map(|receipt| receipt.state))),
        ("proves", json!(proves.filter(|numbers| !numbers.is_empty()))),
    ]
}

/// How many moves come before those that only turned the pages of these lists.
pub fn before_paging(moves: &[Move], lists: &[&ListSample]) -> usize {
    let turns = |at: &usize| {
        let looks = moves[*at].after.id..moves.get(at + 1).map_or(u32::MAX, |next| next.after.id);
        lists.iter().flat_map(|list| &list.turned_in).any(|look| looks.contains(look))
    };
    moves.len() - (0..moves.len()).rev().take_while(turns).count()
}

/// For rows that are in no list of the reader's. Another search has another number of pages, and a run that
/// read to the last asks for them all.
fn loosen_paging(steps: &mut Vec<Value>, moves: &[Move], trace: &Trace) {
    let pages_on =
        |(step, made): &(&Value, &Move)| step["read_first"] == true && made.element.is_some_and(turns_the_page);
    let first = steps.len() - steps.iter().zip(moves).rev().take_while(pages_on).count();
    let read_to_the_last = trace.pages.last().is_some_and(|page| !page.elements.iter().any(turns_the_page));
    if read_to_the_last {
        steps.truncate(first + 1);
    }
    for step in &mut steps[first..] {
        step[if read_to_the_last { "repeat" } else { "optional" }] = true.into();
    }
}

/// Nothing tells its element from another of that name.
pub fn has_namesakes(made: &Move) -> bool {
    made.element.is_some_and(|element| target(element, made.before, &Marks::default()).is_err())
}

pub fn target(element: &Element, page: &Observation, marks: &Marks) -> Result<Value, Unlearnable> {
    let role = &element.role;
    if let Some(day) = &element.date {
        return Ok(json!({"date": marks.in_text(day)}));
    }
    let is_field = element.value.is_some() || element.category == Category::Input;
    let name = if is_field { element.name.clone() } else { marks.in_text(&element.name) };
    if let Some(target) = loosened(role, &name) {
        return Ok(target);
    }
    let mut target = json!({"role": role, "name": name, "context": context(element, page, marks, is_field || name != element.name)?});
    if let Some(figure) = FIGURE.find(&name).filter(|figure| figure.start() > 0) {
        target["or"] = json!({"role": role, "name_starts": name[..figure.start()], "context": target["context"]});
    }
    Ok(target)
}

/// The target for a name that holds a placeholder and more.
pub fn loosened(role: &str, name: &str) -> Option<Value> {
    let span = marked_span(name).filter(|span| span.len() < name.len())?;
    // What stands around a value, such as a city's code, differs from one value to the next.
    // A remark in brackets, such as "(all airports)", may not.
    let rest = &name[span.end..];
    let remark_end = rest.trim_start().starts_with('(').then(|| rest.find(')')).flatten().map(|at| at + 1);
    let word_end = remark_end.or_else(|| rest.find(|c: char| c.is_whitespace() || c.is_ascii_alphanumeric()));
    let (lead, whole) = (&name[..word_end.map_or(name.len(), |at| span.end + at)], json!({"role": role, "name": name}));
    let loosest = json!({"role": role, if span.start == 0 { "name_starts" } else { "name_has" }: name[span.clone()]});
    let closer = json!({"role": role, "name_starts": lead, "or": loosest});
    let mut target = whole;
    target["or"] = if lead.len() > span.len() { closer } else { loosest };
    Some(target)
}

/// What tells an element from its namesakes, those out of view in the same list included.
fn context(
    element: &Element,
    page: &Observation,
    marks: &Marks,
    is_named_well: bool,
) -> Result<Option<String>, Unlearnable> {
    let is_namesake =
        |other: &&Element| other.id != element.id && (&other.role, &other.name) == (&element.role, &element.name);
    let namesakes: Vec<_> = page.elements.iter().filter(is_namesake).collect();
    let in_list = page.passages.iter().any(|row| row.list.is_some() && row.rect.contains(element.rect.center()));
    if namesakes.is_empty() && (is_named_well || !in_list) {
        return Ok(None);
    }
    let cells: Vec<_> = element.around.iter().filter(|cell| **cell != element.name).collect();
    let marked =
        cells.iter().map(|cell| marks.in_text(cell)).find_map(|cell| Some(cell[marked_span(&cell)?].to_owned()));
    let is_own =
        |cell: &&String| namesakes.iter().all(|other| other.around.iter().all(|it| Plain::new(it) != Plain::new(cell)));
    let own = cells.into_iter().filter(is_own).min_by_key(|cell| FIGURE.is_match(cell)).cloned();
    match marked.or(own.filter(|_| !namesakes.is_empty())) {
        None if !namesakes.is_empty() => Err(Unlearnable::Namesakes { name: element.name.clone() }),
        context => Ok(context),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_links_count_may_change_and_a_records_number_may_not() {
        assert_eq!(before_count("Issues 66", "http://10.0.0.1/team2/issues/"), Some("Issues"));
        assert_eq!(before_count("Order 66", "http://shop.example/orders/7"), None);
        assert_eq!(before_count("Order 66", "http://shop.example/order?id=7"), None);
        assert_eq!(before_count("New issue", "http://shop.example/new"), None);
    }
}
