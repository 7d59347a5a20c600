//! Finds the column that each field of a run's records was copied from, and which part of its cell.

use regex::{Regex, escape};
use serde::Deserialize;
use serde_json::{Value, json};
use waymark_files::tables::cell_text;
use waymark_proof::checks::Plain;
use waymark_protocol::Record;
use waymark_text::fold;

use crate::routines::output::{BEFORE, Field, NUMBER, Sheet};

/// What a value looks like that shares its cell with other words.
pub const SHAPES: [&str; 7] = [
    r"-?[¥￥$€£]\s?\d[\d,]*(?:\.\d+)?",
    r"\d{1,2}:\d\d",
    r"\d{1,2}:\d\d(?: ?\+\d ?\w*)?",
    r"\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}日?",
    r"[\w.+-]+@[\w.-]+",
    r"(?-u:\b)\d?[A-Z]+-?\d[A-Z\d-]*",
    r"\d+(?:\.\d+)?%",
];
/// Any other part of a cell, and a former price, which no other pattern sees.
const PARTS: [&str; 7] =
    [r"[¥￥$€£]\s?(\d[\d,]*(?:\.\d+)?)", NUMBER, r"^(\D+?)\s+\S*\d", r"^(\S+)\s", r"\s(\S+)$", r"^\D+$", "~~(.+?)~~"];
const MOST_MATCHES: usize = 12;

/// The rule that gives each record's value from its row of `sheet`. `task` may name a label.
pub fn field(name: &str, records: &[&Record], sheet: &Sheet, task: &str) -> Option<Value> {
    let wanted: Vec<_> = records.iter().map(|it| it.get(name).filter(|it| !cell_text(Some(it)).is_empty())).collect();
    let (value, row) = wanted.iter().zip(&sheet.rows).find_map(|(value, row)| Some(((*value)?, row)))?;
    let rule = |way: &Value| {
        let mut rule = json!({"name": name});
        let keys =
            way.as_object().into_iter().flatten().filter(|(key, it)| !it.is_null() && (*key != "nth" || **it != 1));
        keys.for_each(|(key, it)| rule[key] = it.clone());
        let flags = [("number", value.is_number()), ("optional", wanted.contains(&None))];
        flags.into_iter().filter(|(_, is_set)| *is_set).for_each(|(flag, _)| rule[flag] = true.into());
        rule
    };
    let gives_all = |rule: &Value, is_same: fn(&Plain, &Plain) -> bool| {
        let Ok(field) = Field::deserialize(rule) else { return false };
        field.read(sheet, &[], false).iter().zip(&wanted).all(|(read, wanted)| match wanted {
            None => true,
            Some(Value::Number(number)) => read.as_f64() == number.as_f64(),
            Some(text) => is_same(&Plain::new(&cell_text(Some(read))), &Plain::new(&cell_text(Some(text)))),
        })
    };
    let ways = ways(name, value, row, sheet, (records.len() == 1).then_some(task));
    // A run may have respelled a day, or left a currency out.
    let tests: [fn(&Plain, &Plain) -> bool; 2] = [|a, b| a.pieces() == b.pieces(), Plain::equals];
    tests.into_iter().find_map(|is_same| ways.iter().map(rule).find(|rule| gives_all(rule, is_same)))
}

/// For a field that is a whole part of a card, the shape that all its cells have.
pub fn likeness(field: &Value, sheet: &Sheet) -> Option<String> {
    let column = field["column"].as_str().filter(|it| field["pattern"].is_null() && !it.ends_with(BEFORE))?;
    let cells = || sheet.rows.iter().filter_map(|row| row.get(column)?.as_str()).filter(|cell| !cell.is_empty());
    let mut shapes = SHAPES.iter().map(|shape| format!("^{shape}$"));
    shapes.find(|shape| Regex::new(shape).is_ok_and(|shape| cells().all(|cell| shape.is_match(cell))))
}

/// The sturdiest first. `task` is given if there is one record, which may then stand beside its label.
fn ways(name: &str, value: &Value, row: &Record, sheet: &Sheet, task: Option<&str>) -> Vec<Value> {
    let (text, cells) = (cell_text(Some(value)), sheet.cells(row, None, false));
    let holds = |cell: &str| value.is_number() || Plain::new(cell).holds(&Plain::new(&text));
    let is_label = |cell: &str| {
        let is_asked_for = cells.len() == 2 && task.is_some_and(|task| Plain::new(task).holds(&Plain::new(cell)));
        cell.ends_with([':', '：']) || fold(cell) == fold(&name.replace('_', " ")) || is_asked_for
    };
    let labels = cells.windows(2).filter(|pair| is_label(&pair[0]) && holds(&pair[1]));
    let mut places: Vec<_> = labels.map(|pair| json!({"after": pair[0]})).collect();
    let mut columns: Vec<_> = sheet.columns.iter().filter(|it| Sheet::is_named(it)).collect();
    columns.retain(|it| row.get(*it).and_then(Value::as_str).is_some_and(holds));
    // Two columns may agree in the few rows that the run gave.
    columns.sort_by_key(|column| !fold(&name.replace('_', " ")).contains(&fold(column)));
    places.extend(columns.into_iter().map(|column| json!({"column": column})));

    let own = cells.iter().find_map(|cell| cell.split_once(&*text)).unwrap_or_default();
    let patterns: Vec<_> = beside(own).chain(SHAPES.into_iter().chain(PARTS).map(String::from)).collect();
    let parts = |place: &Value, most: usize| {
        let with = |(pattern, nth)| {
            let mut way = place.clone();
            (way["pattern"], way["nth"]) = (json!(pattern), json!(nth));
            way
        };
        patterns.iter().flat_map(|pattern| (1..=most).map(move |nth| (pattern, nth))).map(with).collect::<Vec<_>>()
    };
    let mut ways = places.clone();
    ways.extend(places.iter().flat_map(|place| parts(place, 3)));
    if sheet.columns.iter().any(|it| !Sheet::is_named(it)) {
        ways.extend(parts(&json!({}), MOST_MATCHES));
        ways.extend((1..=cells.len()).map(|nth| json!({"pattern": "^.+$", "nth": nth})));
    }
    ways
}

/// Patterns for the label or the unit that shares a value's cell, such as "Total: 5" or "3 in stock".
fn beside((before, after): (&str, &str)) -> impl Iterator<Item = String> {
    let label = before.trim_end().rsplit([' ', '，', ',']).next().filter(|it| it.ends_with([':', '：'])).map(escape);
    let unit = after.split_whitespace().next().filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let patterns = [
        label.as_ref().map(|label| format!(r"{label}\s*(.+)$")),
        label.as_ref().map(|label| format!(r"{label}\s*([^\s,;，；。]*[^\s,;，；。.])")),
        unit.map(|unit| format!(r"({NUMBER})\s*{}", escape(unit))),
    ];
    patterns.into_iter().flatten()
}

#[test]
fn a_field_is_its_column_or_a_part_of_it_and_keeps_its_sign() {
    let row = |[item, from, price, was]: [&str; 4]| -> Record {
        serde_json::from_value(json!({"Item": item, "From": from, "Price": price, "Price before": was})).unwrap()
    };
    let then = Sheet::new(vec![row(["Kettle T101", "07:30 Bath", "$1,280.00", "$1,300.00"])]);
    let now = Sheet::new(vec![row(["7 Cups T9", "21:05 Ely", "-$25.00", ""]), row(["Mug", "", "Sold out", "$9.00"])]);
    for (value, expected) in [
        (json!("Kettle T101"), json!(["7 Cups T9", "Mug"])),
        (json!("T101"), json!(["T9", null])),
        (json!("07:30"), json!(["21:05", null])),
        (json!("Bath"), json!(["Ely", null])),
        (json!("$1,280.00"), json!(["-$25.00", "Sold out"])),
        (json!("1,280.00"), json!(["-$25.00", null])),
        (json!(1280), json!([-25, null])),
        (json!(1300), json!([null, 9])),
    ] {
        let rule = field("it", &[&Record::from_iter([("it".into(), value)])], &then, "").unwrap();
        assert_eq!(json!(Field::deserialize(&rule).unwrap().read(&now, &[], false)), expected, "{rule}");
    }
}
