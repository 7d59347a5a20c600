//! A step's value, and the other places that name it: the suggestion that is chosen, the task, the checks.

use std::collections::BTreeMap;

use jiff::civil::Date;
use regex::Captures;
use serde_json::{Value, json};
use waymark_files::handwritten;
use waymark_protocol::Inputs;

use super::tree::{items, put};
use crate::placeholders::{PLACEHOLDER, fill, fill_all, sole_placeholder};
use crate::routines::facts::RoutineFault;
use crate::routines::format::{VALUE_KEYS, holds_a_secret, shown, unreadable};
use crate::routines::inputs::{self, Input};
use crate::routines::learn::{Marks, loosened, mentions};

/// Stands for a value while it is exchanged.
const PASSING: &str = "__passing";
/// A shorter figure is too likely to stand elsewhere by chance.
const TELLING_DIGITS: usize = 3;

pub fn set(file: &mut Value, at: usize, value: &str, today: Date) -> Result<(), RoutineFault> {
    let (key, old) = value_of(file, at)?;
    let is_plain = !PLACEHOLDER.is_match(value) && !value.trim().is_empty();
    let value = match key {
        "date" if !PLACEHOLDER.is_match(value) => resolved(key, &json!({"kind": "date"}), Some(value), today)?,
        _ => value.to_owned(),
    };
    if value == old {
        return Ok(());
    }
    let input = sole_placeholder(&old).filter(|name| file["inputs"].get(name).is_some());
    let is_list = file["step"][at][key].is_array();
    file["step"][at][key] = if is_list { value.split(", ").collect() } else { value.as_str().into() };
    let given = |name: &str, declaration: &Value| {
        let value = resolved(name, declaration, Some(&value), today).ok().filter(|_| is_plain)?;
        Some(Inputs::from([(name.to_owned(), value)]))
    };
    if let Some(name) = input {
        let Some(values) = given(name, &file["inputs"][name]) else { return Ok(()) };
        // A day keeps the spelling that its field takes.
        if old.contains('|') {
            file["step"][at][key] = fill(&old, &values).into();
        }
        if is_entered(file, name) {
            suggestion(file, at).into_iter().for_each(|target| fill_all(target, &values));
        } else {
            fix(file, &values);
        }
    } else if let Ok(marks) = Marks::new(&Inputs::from([(PASSING.into(), old.clone())]))
        && let Some(values) = given(PASSING, &marks.declarations()[PASSING])
    {
        spread(file, at, &old, &marks);
        fix(file, &values);
    }
    Ok(())
}

pub fn make_input(file: &mut Value, at: usize, name: &str) -> Result<(), RoutineFault> {
    let (key, old) = value_of(file, at)?;
    if PLACEHOLDER.is_match(&old) {
        return Err(RoutineFault::HasInput { number: at + 1 });
    }
    if file["step"][at][key].as_array().is_some_and(|all| all.len() > 1) {
        return Err(RoutineFault::SeveralValues { number: at + 1 });
    }
    if file["inputs"].get(name).is_some() {
        return Err(RoutineFault::InputTaken { name: name.into() });
    }
    let marks = Marks::new(&Inputs::from([(name.into(), old.clone())]))
        .map_err(|cause| RoutineFault::NoInput { cause: cause.into() })?;
    // A day is typed in the spelling that it had. In one that cannot be written again, it stays a text.
    let marked = marks.in_text(old.trim());
    if sole_placeholder(&marked).is_some() {
        (file["step"][at][key], file["inputs"][name]) = (marked.into(), marks.declarations()[name].clone());
        spread(file, at, &old, &marks);
    } else {
        (file["step"][at][key], file["inputs"][name]) = (format!("{{{name}}}").into(), json!({"default": old}));
    }
    Ok(())
}

/// With no value, the input is asked for each time.
pub fn set_default(file: &mut Value, name: &str, value: &str, today: Date) -> Result<(), RoutineFault> {
    let known = names(file);
    let input = file.get_mut("inputs").and_then(|inputs| inputs.get_mut(name));
    let input = input.ok_or(RoutineFault::NoSuchInput { name: name.into(), known })?;
    put(input, "default", (!value.is_empty()).then(|| value.into()));
    if value.is_empty() { Ok(()) } else { resolved(name, input, None, today).map(drop) }
}

/// An input that nothing acts on any more would be asked for and then ignored, so its default takes its place.
pub fn retire_inputs(old: &Value, file: &mut Value, today: Date) {
    let is_used = |file: &Value, name: &str| is_entered(file, name) || mentions(&file["step"], name);
    for name in names(file) {
        if is_used(old, &name) && !is_used(file, &name) {
            let value = resolved(&name, &file["inputs"][&name], None, today).unwrap_or_else(|_| name.clone());
            fix(file, &Inputs::from([(name, value)]));
        }
    }
}

/// Takes the value of the deleted step `at` out of the task's words, which a verified replay would vouch for.
pub fn unsay(old: &Value, at: usize, file: &mut Value) {
    let Some((_, value)) = value_of(old, at).ok().filter(|_| enters_a_value(&old["step"][at])) else { return };
    let name = sole_placeholder(&value).unwrap_or(PASSING);
    let steps = file["step"].as_array().into_iter().flatten();
    if is_entered(file, name) || steps.flat_map(|step| VALUE_KEYS.map(|key| &step[key])).any(|it| *it == value) {
        return;
    }
    let marks = Marks::new(&Inputs::from([(PASSING.into(), value.clone())])).ok().filter(|_| name == PASSING);
    let without = |words: &str| {
        let marked = marks.as_ref().map_or_else(|| words.to_owned(), |marks| marks.in_prose(words));
        let gap = |found: &Captures| if found[1] == *name { "…".to_owned() } else { found[0].to_owned() };
        PLACEHOLDER.replace_all(&marked, gap).into_owned()
    };
    reword(file.get_mut("task"), &without);
    items(file, "requirement").for_each(|it| reword(it.get_mut("quote"), &without));
}

fn enters_a_value(step: &Value) -> bool {
    matches!(step["tool"].as_str(), Some("type" | "select" | "set_date"))
}

fn names(file: &Value) -> Vec<String> {
    file["inputs"].as_object().into_iter().flat_map(|inputs| inputs.keys().cloned()).collect()
}

/// The argument that holds a step's value, and that value as the person sees it.
fn value_of(file: &Value, at: usize) -> Result<(&'static str, String), RoutineFault> {
    let (step, number) = (&file["step"][at], at + 1);
    let key = VALUE_KEYS.into_iter().find(|key| step.get(key).is_some()).ok_or(RoutineFault::NoValue { number })?;
    let text = shown(&step[key]).unwrap_or_default();
    if holds_a_secret(&text) { Err(RoutineFault::SecretValue { number }) } else { Ok((key, text)) }
}

/// What an input so declared makes of `given`, or else of its default.
fn resolved(name: &str, declaration: &Value, given: Option<&str>, today: Date) -> Result<String, RoutineFault> {
    let input: Input = handwritten::shaped(declaration.clone()).map_err(unreadable)?;
    let given = given.map(|value| (name.to_owned(), value.to_owned())).into_iter().collect();
    let mut values = inputs::resolve(&BTreeMap::from([(name.to_owned(), input)]), given, today)?;
    Ok(values.remove(name).unwrap_or_default())
}

/// Whether a step, the start or a query uses the input's value itself, and not only to find an element.
fn is_entered(file: &Value, name: &str) -> bool {
    let all = |section: &str| file[section].as_array().into_iter().flatten();
    let values = all("step").flat_map(|step| VALUE_KEYS.map(|key| &step[key]));
    let queries = all("requirement").map(|it| &it["query"]);
    values.chain(queries).chain([&file["start"], &file["output"]]).any(|place| mentions(place, name))
}

/// Writes the values in the place of their inputs, which are gone then.
fn fix(file: &mut Value, values: &Inputs) {
    if let Some(inputs) = file.get_mut("inputs") {
        values.keys().for_each(|name| put(inputs, name, None));
    }
    fill_all(file, values);
}

/// The target of the click that follows typing, which may choose a suggestion.
fn suggestion(file: &mut Value, at: usize) -> Option<&mut Value> {
    let (step, next) = (&file["step"][at], &file["step"][at + 1]);
    let may_choose = step["tool"] == "type" && next["tool"] == "click" && next["target"]["role"] != "button";
    file.get_mut("step")?.get_mut(at + 1)?.get_mut("target").filter(|_| may_choose)
}

/// Marks what follows from the value of step `at`. One that another step enters too is only followed to its own field.
fn spread(file: &mut Value, at: usize, value: &str, marks: &Marks) {
    let step = file["step"][at].clone();
    if !enters_a_value(&step) {
        return;
    }
    let others = file["step"].as_array().into_iter().flatten().enumerate().filter(|(other, _)| *other != at);
    let is_shared = others.flat_map(|(_, other)| VALUE_KEYS.map(|key| &other[key])).any(|other| *other == value);
    let is_telling = !is_shared && (value.len() >= TELLING_DIGITS || value.parse::<f64>().is_err());
    let (text, prose) = (|it: &str| marks.in_text(it), |it: &str| marks.in_prose(it));
    let field = step["target"]["name"].as_str();
    for check in items(file, "check").filter(|it| it["kind"] == "field") {
        if is_telling || check["name"].as_str() == field {
            mark(check.get_mut("equals"), &prose);
        }
    }
    for controls in items(file, "requirement").filter_map(|it| it.get_mut("controls")?.as_object_mut()) {
        let own = controls.iter_mut().filter(|(name, _)| is_telling || Some(name.as_str()) == field);
        own.for_each(|(_, held)| mark(Some(held), &prose));
    }
    let in_words = |words: &str| {
        let (marked, count) = (prose(words), |text: &str| PLACEHOLDER.find_iter(text).count());
        if is_telling || (!is_shared && count(&marked) == count(words) + 1) { marked } else { words.into() }
    };
    mark(file.get_mut("task"), &in_words);
    items(file, "requirement").for_each(|it| mark(it.get_mut("quote"), &in_words));
    if !is_telling {
        return suggestion(file, at).into_iter().for_each(|target| mark_target(target, true, marks));
    }
    for later in items(file, "step").skip(at + 1) {
        // A field and a button keep their names, whatever was entered.
        let is_pointed_at = matches!(later["tool"].as_str(), Some("click" | "hover"));
        if let Some(target) = later.get_mut("target") {
            let follows_by_name = is_pointed_at && target["role"] != "button";
            mark_target(target, follows_by_name, marks);
        }
    }
    for check in items(file, "check") {
        match check["kind"].as_str() {
            Some("url") => mark(check.get_mut("contains"), &|it| marks.in_cased(it)),
            Some("file") => mark(check.get_mut("path"), &text),
            _ => mark(check.get_mut("contains"), &prose),
        }
    }
    for requirement in items(file, "requirement") {
        ["dates", "page"].into_iter().for_each(|key| mark(requirement.get_mut(key), &prose));
    }
    mark(file.get_mut("answer"), &prose);
}

fn mark_target(target: &mut Value, by_name: bool, marks: &Marks) {
    let name = target["name"].clone();
    let keys =
        ["context"].into_iter().chain(["name", "name_starts", "name_has", "date"].into_iter().filter(|_| by_name));
    keys.for_each(|key| mark(target.get_mut(key), &|it| marks.in_text(it)));
    if let Some(other) = target.get_mut("or") {
        return mark_target(other, by_name, marks);
    }
    // What stands around a value, such as a city's code, differs from one value to the next.
    let marked = target["name"].as_str().filter(|marked| name != *marked && target.get("context").is_none());
    if let Some(loose) = target["role"].as_str().zip(marked).and_then(|(role, name)| loosened(role, name)) {
        target["or"] = loose["or"].clone();
    }
}

/// Marks each text in a place, unless that would break a placeholder that it has.
fn mark(place: Option<&mut Value>, marked: &dyn Fn(&str) -> String) {
    reword(place, &|text| {
        let new = marked(text);
        let is_whole = PLACEHOLDER.find_iter(text).all(|old| new.contains(old.as_str())) && !new.contains("{{");
        if is_whole { new } else { text.into() }
    });
}

fn reword(place: Option<&mut Value>, worded: &dyn Fn(&str) -> String) {
    match place {
        Some(Value::String(text)) => *text = worded(text),
        Some(Value::Array(all)) => all.iter_mut().for_each(|it| reword(Some(it), worded)),
        Some(Value::Object(all)) => all.values_mut().for_each(|it| reword(Some(it), worded)),
        _ => {}
    }
}
