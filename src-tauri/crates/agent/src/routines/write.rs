//! Writes a routine as TOML in which each step is a few short lines.

use serde_json::Value;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

const SECTIONS: [&str; 6] = ["inputs", "requirement", "step", "output", "answer", "check"];

pub fn toml(file: &Value) -> String {
    let mut document = DocumentMut::from(table(file));
    for name in SECTIONS {
        document.remove(name);
        match &file[name] {
            Value::Array(all) => document[name] = Item::ArrayOfTables(all.iter().map(table).collect()),
            Value::Object(keys) if !keys.is_empty() => document[name] = Item::Table(table(&file[name])),
            _ => {}
        }
    }
    document.to_string()
}

/// One line for each key, and one for each table in a list.
pub fn table(keys: &Value) -> Table {
    let mut table: Table = entries(keys).collect();
    let lists = table.iter_mut().filter_map(|(_, item)| item.as_array_mut());
    for list in lists.filter(|list| list.iter().any(toml_edit::Value::is_inline_table)) {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    table
}

fn entries(keys: &Value) -> impl Iterator<Item = (&str, toml_edit::Value)> {
    keys.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name.as_str(), inline(value)?)))
}

pub fn inline(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().map(Into::into).or(number.as_f64().map(Into::into))?,
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().filter_map(inline).collect::<Array>().into(),
        Value::Object(_) => entries(value).collect::<InlineTable>().into(),
    })
}

#[test]
fn a_routine_is_written_in_short_lines() {
    let file = serde_json::json!({
        "version": 1,
        "allow": null,
        "inputs": {},
        "step": [{"tool": "click", "target": {"name": "Go", "context": null}}],
        "output": {"fields": [{"name": "价格", "pattern": r"\d+"}]},
    });
    let expected = r#"version = 1

[[step]]
tool = "click"
target = { name = "Go" }

[output]
fields = [
  { name = "价格", pattern = '\d+' },
]
"#;
    assert_eq!(toml(&file), expected);
}
