//! A person's changes to a routine. Each gives the file's new text, which keeps its comments and can be read.

#[cfg(test)]
mod tests;
mod tree;
mod values;

use jiff::civil::Date;
use serde_json::{Value, json};
use waymark_protocol::{RoutineEdit, SecretGrant};

use self::tree::{items, put};
use super::facts::RoutineFault;
use super::format::{self, Script};
use super::rewrite;

pub fn edited(source: &str, edit: &RoutineEdit, today: Date) -> Result<String, RoutineFault> {
    let script = format::read_unfilled(source)?;
    let at = |number: &usize| script.index_of_step(*number);
    match edit {
        RoutineEdit::SetValue { step, value } => {
            let at = at(step)?;
            changed(source, today, |file| values::set(file, at, value, today))
        }
        RoutineEdit::MakeInput { step, name } => {
            let at = at(step)?;
            changed(source, today, |file| values::make_input(file, at, name.trim()))
        }
        RoutineEdit::SetDefault { name, value } => {
            changed(source, today, |file| values::set_default(file, name, value.trim(), today))
        }
        RoutineEdit::Delete { step } => {
            let (at, old) = (at(step)?, format::tree(source)?);
            set(&rewrite::without_table(source, "step", at)?, today, |file| {
                values::unsay(&old, at, file);
                values::retire_inputs(&old, file, today);
            })
        }
        RoutineEdit::Move { step, to } => {
            let (from, to) = (at(step)?, at(to)?);
            let moved = rewrite::with_table_moved(source, "step", from, to)?;
            let keeps_allowance = from == to || !script.steps[from].allowed;
            Ok(if keeps_allowance { moved } else { rewrite::with_flag(&moved, "step", to, "allowed", false)? })
        }
        RoutineEdit::SetOptional { step, optional } => {
            let at = at(step)?;
            set(source, today, |file| put(&mut file["step"][at], "optional", optional.then_some(true.into())))
        }
        RoutineEdit::SetTask { text } if text.trim().is_empty() => Err(RoutineFault::NoTask),
        RoutineEdit::SetTask { text } => set(source, today, |file| file["task"] = text.trim().into()),
        RoutineEdit::DropRequirement { number } => {
            let text = without(source, "requirement", *number, script.requirements.len())?;
            set(&text, today, |file| {
                for (at, step) in script.steps.iter().enumerate().filter(|(_, step)| !step.proves.is_empty()) {
                    let kept = step.proves.iter().filter(|it| *it != number);
                    let proves: Vec<_> = kept.map(|it| it - usize::from(it > number)).collect();
                    put(&mut file["step"][at], "proves", (!proves.is_empty()).then(|| proves.into()));
                }
            })
        }
        RoutineEdit::DropCheck { number } => without(source, "check", *number, script.checks.len()),
    }
}

/// The routine with another element for its step `number`.
pub fn retargeted(source: &str, number: usize, target: Value, today: Date) -> Result<String, RoutineFault> {
    let at = format::read_unfilled(source)?.index_of_step(number)?;
    set(source, today, |file| file["step"][at]["target"] = target)
}

/// The routine with further steps after its step `after`, or first with 0. Those with `proves` are needed writes.
pub fn extended(
    source: &str,
    after: usize,
    mut steps: Vec<Value>,
    secrets: &[SecretGrant],
    today: Date,
) -> Result<String, RoutineFault> {
    let script = format::read_unfilled(source)?;
    if after > 0 {
        script.index_of_step(after)?;
    }
    let file = format::tree(source)?;
    let list = |section: &str| file[section].as_array().cloned().unwrap_or_default();
    let (mut all, mut requirements) = (list("step"), list("requirement"));
    assign_proofs(&mut steps, &script, &mut requirements);
    all.splice(after..after, steps);
    let mut text = rewrite::with_section(source, "step", &all.into())?;
    if requirements.len() > script.requirements.len() {
        text = rewrite::with_section(&text, "requirement", &requirements.into())?;
    }
    let mut granted = script.secrets.clone();
    granted.extend(secrets.iter().filter(|it| !script.secrets.contains(it)).cloned());
    set(&text, today, |file| {
        if granted.len() > script.secrets.len() {
            file["secrets"] = json!(granted);
        }
    })
}

/// A needed write takes over a change that no step proves any more, or else brings its own.
/// Where a routine goes by its checks, every write is needed anyway.
fn assign_proofs(steps: &mut [Value], script: &Script, requirements: &mut Vec<Value>) {
    let mut unproved = script.unproved().into_iter();
    for step in steps {
        let is_needed = step["proves"].as_array().is_some_and(|it| !it.is_empty()) && !requirements.is_empty();
        let number = is_needed.then(|| {
            unproved.next().unwrap_or_else(|| {
                let quote = step["target"]["name"].as_str().filter(|it| !it.is_empty()).or(step["tool"].as_str());
                requirements.push(json!({"quote": quote, "kind": "change"}));
                requirements.len()
            })
        });
        put(step, "proves", number.map(|number| json!([number])));
    }
}

fn without(source: &str, section: &str, number: usize, count: usize) -> Result<String, RoutineFault> {
    if !(1..=count).contains(&number) {
        return Err(RoutineFault::NoSuchPart { section: section.into(), number });
    }
    Ok(rewrite::without_table(source, section, number - 1)?)
}

fn set(source: &str, today: Date, change: impl FnOnce(&mut Value)) -> Result<String, RoutineFault> {
    changed(source, today, |file| {
        change(file);
        Ok(())
    })
}

/// Makes a change that leaves the steps in their places. The person allowed a step as it was, so one that now does
/// something else asks again.
fn changed(
    source: &str,
    today: Date,
    change: impl FnOnce(&mut Value) -> Result<(), RoutineFault>,
) -> Result<String, RoutineFault> {
    let old = format::tree(source)?;
    let mut new = old.clone();
    change(&mut new)?;
    values::retire_inputs(&old, &mut new, today);
    let deed = |step: &Value| {
        let mut step = step.clone();
        put(&mut step, "proves", None);
        step
    };
    for (at, step) in items(&mut new, "step").enumerate().filter(|(_, step)| step["allowed"] == true) {
        if deed(step) != deed(&old["step"][at]) {
            put(step, "allowed", None);
        }
    }
    let text = rewrite::patched(source, &old, &new)?;
    format::read_unfilled(&text).map(|_| text)
}
