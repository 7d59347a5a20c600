//! Learns how to find again the single values that a person pointed at.

use regex::escape;
use serde::Deserialize;
use serde_json::{Value, json};
use waymark_protocol::{Passage, Record};

use super::fields::SHAPES;
use crate::routines::output::{Field, cells_of_page};

/// The rule for the latest of these looks that shows all the values. `mark` puts inputs into a label.
pub fn rule(record: &Record, looks: &[&[Passage]], mark: impl Fn(&str) -> String) -> Option<Value> {
    let fields = |look: &&[Passage]| {
        let cells = cells_of_page(look);
        record.iter().map(|(name, value)| field(name, value.as_str()?, &cells)).collect::<Option<Vec<_>>>()
    };
    let mut fields = looks.iter().rev().find_map(fields)?;
    for label in fields.iter_mut().filter_map(|field| field.get_mut("after")) {
        *label = mark(label.as_str()?).into();
    }
    Some(json!({"page": true, "prose": true, "fields": fields}))
}

/// The sturdiest way that gives this value and no other.
fn field(name: &str, value: &str, cells: &[String]) -> Option<Value> {
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for (at, cell) in cells.iter().enumerate() {
        let Some((before, after)) = cell.split_once(value) else { continue };
        let is_whole = cell == value;
        let pattern = between(before, value, after);
        let label = at.checked_sub(1).map(|at| cells[at].as_str());
        let is_name = |text: &str| text.trim_end_matches([':', '：', ' ']).ends_with(name);
        let beside_its_name =
            is_name(before) || label.is_some_and(is_name) || cells.get(at + 1).is_some_and(|it| it == name);
        let ways = if beside_its_name { &mut named } else { &mut unnamed };
        ways.extend((!is_whole).then(|| json!({"pattern": pattern})));
        ways.extend(label.map(|label| json!({"after": label, "pattern": pattern})));
    }
    let shaped = SHAPES.iter().map(|shape| json!({"pattern": format!("^{shape}$")}));
    // What stands beside a name is meant, and not its equal elsewhere.
    let ways = if named.is_empty() { shaped.chain(unnamed).collect() } else { named };
    let with_name = |way: Value| {
        let keys = way.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        Value::Object(
            [("name".into(), name.into())].into_iter().chain(keys.map(|(key, it)| (key.clone(), it.clone()))).collect(),
        )
    };
    let gives_it = |rule: &Value| Field::deserialize(rule).is_ok_and(|it| it.read_on_page(cells) == Some(value));
    ways.into_iter().map(with_name).find(gives_it)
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
    ] {
        let rule = field(name, value, &cells(then)).unwrap();
        assert_eq!(Field::deserialize(&rule).unwrap().read_on_page(&cells(now)), expected, "{rule}");
    }
}
