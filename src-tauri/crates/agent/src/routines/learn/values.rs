//! Learns how to find again the single values that a person pointed at.

use regex::escape;
use serde::Deserialize;
use serde_json::Value;
use waymark_protocol::{Passage, Record};

use super::Trace;
use super::fields::SHAPES;
use super::marks::Marks;
use crate::routines::output::{Field, cells_of_page};

/// The fields for the latest of the looks that show the most of the values.
pub fn fields(record: &Record, trace: &Trace, marks: &Marks) -> Vec<Value> {
    let fields = |look: &&[Passage]| {
        let cells = cells_of_page(look);
        let field = |(name, value): (&String, &Value)| {
            field(name, trace.trailing_names.contains(&name.as_str()), value.as_str()?, &cells)
        };
        Vec::from_iter(record.iter().filter_map(field))
    };
    let mut fields = trace.passages.iter().map(fields).max_by_key(Vec::len).unwrap_or_default();
    for (key, value) in fields.iter_mut().filter_map(Value::as_object_mut).flatten() {
        if let ("after" | "before", Value::String(label)) = (key.as_str(), value) {
            *label = marks.in_prose(label);
        }
    }
    fields
}

/// The sturdiest way that gives this value and no other.
fn field(name: &str, name_follows: bool, value: &str, cells: &[String]) -> Option<Value> {
    let is_name = |text: &str| text.trim_end_matches([':', '：', ' ']).ends_with(name);
    let way = |after: Option<&String>, before: Option<&String>, pattern: Option<&String>| {
        let keys = [("after", after), ("before", before), ("pattern", pattern)];
        let keys = keys.into_iter().filter_map(|(key, text)| Some((key, text?.as_str())));
        Value::from_iter([("name", name)].into_iter().chain(keys))
    };
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for (at, cell) in cells.iter().enumerate() {
        let Some((lead, trail)) = cell.split_once(value) else { continue };
        let (pattern, previous, next) = (between(lead, value, trail), cells[..at].last(), cells.get(at + 1));
        let pattern = pattern.as_ref();
        if !name_follows && previous.is_some_and(|it| is_name(it)) {
            named.push(way(previous, None, pattern));
        } else if name_follows && next.is_some_and(|it| it == name) {
            named.push(way(None, next, pattern));
        }
        let ways = if is_name(lead) || trail.trim() == name { &mut named } else { &mut unnamed };
        ways.extend((cell != value).then(|| way(None, None, pattern)));
        // Either neighbour may change with the value. If something comes between, the two disagree.
        ways.extend([way(previous, next, pattern), way(previous, None, pattern)]);
    }
    let shaped = SHAPES.iter().map(|shape| way(None, None, Some(&format!("^{shape}$"))));
    // What stands beside a name is meant, and not its equal elsewhere.
    let ways = if named.is_empty() { shaped.chain(unnamed).collect() } else { named };
    ways.into_iter().find(|rule| Field::deserialize(rule).is_ok_and(|it| it.read_on_page(cells) == Some(value)))
}

/// Goes by the nearest word on each side. A figure must stay one, or the next label could pass for a missing value.
fn between(before: &str, value: &str, after: &str) -> Option<String> {
    let is_figure = value.chars().filter(char::is_ascii_digit).count() * 2 >= value.chars().count();
    let loose = |word: &str| {
        let letters = word.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty());
        let spelled = Vec::from_iter(letters.map(escape)).join(r"\d+");
        let [opens, ends] = [word.chars().next(), word.chars().last()].map(|it| it.is_some_and(|c| c.is_ascii_digit()));
        let figure = |is_there: bool| if is_there { r"\d+" } else { "" };
        format!("{}{spelled}{}", figure(opens), figure(ends && !spelled.is_empty()))
    };
    let (lead, trail) = (before.split_whitespace().last(), after.split_whitespace().next());
    let lead_pattern = lead.map_or("^".into(), |word| loose(word) + r"\s*");
    let trail_pattern = trail.map_or("$".into(), |word| format!(r"\s*{}", loose(word)));
    let inner = if is_figure { r".*?\d.*?" } else { ".+?" };
    (is_figure || lead.is_some() || trail.is_some()).then(|| format!("{lead_pattern}({inner}){trail_pattern}"))
}

#[test]
fn a_value_is_found_by_what_stands_beside_it_or_not_at_all() {
    let cells = |page: &str| Vec::from_iter(page.split('|').map(String::from));
    for (name, value, then, now, expected) in [
        ("Paid", "0", "Due|0|Paid|0", "New|Due|4|Paid|17", Some("17")),
        ("Paid", "0", "Due|0|Paid|0|Owner", "Due|4|Paid|Owner", None),
        ("Owner", "Ann", "Owner:|Ann", "Owner:|Bo|Owner:|Cy", None),
        ("Owner", "Ann", "Hello|Ann|Owner:|Ann", "Hello|Ann|Owner:|Bo Li", Some("Bo Li")),
        ("合计", "¥520", "订单|合计：¥520", "订单|备注|合计：¥1,040.50", Some("¥1,040.50")),
        ("Value", "12", "Page 1|Found 12 results in 3 s", "Found 1,204 results in 9 s", Some("1,204")),
        ("Value", "$9.00", "Kettle|$9.00|Buy", "Mug|New|$12.50|Buy", Some("$12.50")),
        ("Value", "Kettle", "Home|Kettle|$9.00", "Home|Mug|$12.50", Some("Mug")),
        ("Value", "Acme", "Acme|Contacts", "Bolt|Contacts", Some("Bolt")),
        ("Value", "Acme", "Home|Acme|Contacts", "Home|Closed today|Bolt|Contacts", None),
        ("Orders", "12", "12|Orders|12|Visits", "3|Visits|40|Orders", Some("40")),
    ] {
        let rule = field(name, name == "Orders", value, &cells(then)).unwrap();
        assert_eq!(Field::deserialize(&rule).unwrap().read_on_page(&cells(now)), expected, "{rule}");
    }
}
