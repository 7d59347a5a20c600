//! JSON schemas in the plain form that every provider accepts, and fitting loose values to them.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value};
use waymark_text::excerpt;

use crate::{Fact, worded};

/// The schema of `T` with no references, null unions, formats or defaults.
pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07()
        .with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        })
        .with_transform(RecursiveTransform(simplify));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

fn simplify(schema: &mut schemars::Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|key, _| !["format", "default", "title", "minimum", "maximum"].contains(&key.as_str()));
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(plain) = types.iter().find(|name| *name != "null").cloned()
    {
        schema.insert("type".into(), plain);
    }
}

/// The alternatives of an enum's schema.
pub fn variants(schema: &Value) -> impl Iterator<Item = &Value> {
    schema["oneOf"].as_array().into_iter().flatten()
}

/// Why an object does not fit a schema.
#[derive(Debug, PartialEq)]
pub struct Mismatch {
    pub key: String,
    pub fault: Fact,
}

worded! {
    enum SchemaFault {
        Missing { key: String } => "`{key}` is missing", "缺少 `{key}`";
        Unknown { key: String, known: Vec<String> } =>
            "`{key}` is unknown; the known ones are {known:q}", "无法识别 `{key}`；可用的有{known:q}";
        Unexpected { key: String } => "`{key}` is unknown; nothing is expected here", "无法识别 `{key}`；此处不需要任何参数";
        WrongValue { key: String, expected: Fact, given: String } =>
            "`{key}` must be {expected}, not {given}", "`{key}` 必须是{expected}，不能是 {given}";
    }
}

worded! {
    enum SchemaType {
        OneOf { choices: Vec<String> } => "one of {choices:q}", "{choices:q}之一";
        Text => "text", "文字";
        Integer => "a whole number", "整数";
        Number => "a number", "数字";
        Boolean => "true or false", " true 或 false";
        List { item: Fact } => "a list in which each item is {item}", "列表，且每一项都是{item}";
        Object => "an object", "对象";
    }
}

/// Fits an object to an object's schema. Where the meaning is plain a value is converted, so `"12"`
/// serves as a number, one item as a list, and null as left out.
pub fn conform(schema: &Value, given: &Map<String, Value>) -> Result<Map<String, Value>, Mismatch> {
    let mut fitted = Map::new();
    for (key, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        let mismatch = |fault: SchemaFault| Mismatch { key: key.clone(), fault: fault.into() };
        let property = schema["properties"].get(key).ok_or_else(|| mismatch(unknown_key(schema, key)))?;
        let property = alternative(property, value);
        let value = convert(property, value).ok_or_else(|| {
            let given = excerpt(&value.to_string(), 60);
            mismatch(SchemaFault::WrongValue { key: key.clone(), expected: expectation(property), given })
        })?;
        fitted.insert(key.clone(), value);
    }
    complete(schema, fitted)
}

/// Refuses an object that lacks a required key.
pub fn complete(schema: &Value, given: Map<String, Value>) -> Result<Map<String, Value>, Mismatch> {
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match required.find(|key| !given.contains_key(*key)) {
        Some(key) => Err(Mismatch { key: key.into(), fault: SchemaFault::Missing { key: key.into() }.into() }),
        None => Ok(given),
    }
}

fn unknown_key(schema: &Value, key: &str) -> SchemaFault {
    let key = excerpt(key, 40);
    match schema["properties"].as_object().filter(|known| !known.is_empty()) {
        Some(known) => SchemaFault::Unknown { key, known: known.keys().cloned().collect() },
        None => SchemaFault::Unexpected { key },
    }
}

/// Of a text or a list, the one that a value is meant as. Some models write a list as text.
fn alternative<'a>(schema: &'a Value, value: &Value) -> &'a Value {
    let is_written_list = |text: &str| serde_json::from_str::<Vec<String>>(text).is_ok();
    let meant = if value.is_array() || value.as_str().is_some_and(is_written_list) { "array" } else { "string" };
    schema["anyOf"].as_array().into_iter().flatten().find(|it| it["type"] == meant).unwrap_or(schema)
}

fn convert(schema: &Value, value: &Value) -> Option<Value> {
    if let Some(choices) = schema["enum"].as_array() {
        let wanted = value.as_str()?.trim();
        return choices.iter().find(|choice| choice.as_str().is_some_and(|c| c.eq_ignore_ascii_case(wanted))).cloned();
    }
    match (schema["type"].as_str().unwrap_or_default(), value) {
        ("string", Value::String(_)) | ("boolean", Value::Bool(_)) | ("object", Value::Object(_)) | ("", _) => {
            Some(value.clone())
        }
        ("string", Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        ("boolean", Value::String(text)) => text.trim().to_lowercase().parse::<bool>().ok().map(Value::from),
        ("number", _) => number(value).map(Value::from),
        ("integer", _) => {
            let whole = number(value).filter(|n| n.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(n))?;
            Some((whole as u32).into())
        }
        ("array", Value::Array(items)) => items.iter().map(|item| convert(&schema["items"], item)).collect(),
        ("array", _) => match value.as_str().and_then(|text| serde_json::from_str(text).ok()) {
            Some(written_as_text @ Value::Array(_)) => convert(schema, &written_as_text),
            _ => Some(Value::Array(vec![convert(&schema["items"], value)?])),
        },
        _ => None,
    }
}

/// Ids are shown as `[12]`, and some models copy the brackets.
fn number(value: &Value) -> Option<f64> {
    let written = || value.as_str()?.trim_matches([' ', '[', ']']).parse().ok();
    value.as_f64().or_else(written).filter(|number| number.is_finite())
}

fn expectation(schema: &Value) -> Fact {
    if let Some(choices) = schema["enum"].as_array() {
        return SchemaType::OneOf { choices: choices.iter().filter_map(Value::as_str).map(String::from).collect() }
            .into();
    }
    Fact::from(match schema["type"].as_str().unwrap_or_default() {
        "string" => SchemaType::Text,
        "integer" => SchemaType::Integer,
        "number" => SchemaType::Number,
        "boolean" => SchemaType::Boolean,
        "array" => SchemaType::List { item: expectation(&schema["items"]) },
        _ => SchemaType::Object,
    })
}
