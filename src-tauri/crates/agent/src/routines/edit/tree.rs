//! A routine's file as plain data.

use serde_json::Value;

pub fn items<'a>(file: &'a mut Value, section: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    file.get_mut(section).and_then(Value::as_array_mut).into_iter().flatten()
}

/// None takes the key away.
pub fn put(table: &mut Value, key: &str, value: Option<Value>) {
    let Some(table) = table.as_object_mut() else { return };
    match value {
        Some(value) => table.insert(key.into(), value),
        None => table.shift_remove(key),
    };
}
