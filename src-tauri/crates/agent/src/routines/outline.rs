//! A routine's steps as people read them.

use waymark_protocol::{Action, Button, RoutineStep};

use super::allowance;
use super::format::{Script, Step, VALUE_KEYS, holds_a_secret, shown};
use super::target::Target;
use crate::placeholders::sole_placeholder;

pub fn steps(script: &Script) -> Vec<RoutineStep> {
    script.steps.iter().map(|step| outline(step, script)).collect()
}

fn outline(step: &Step, script: &Script) -> RoutineStep {
    let (button, count, times, replace) = match step.action() {
        Ok(Action::Click { button, count, times, .. }) => (button, count, times, None),
        Ok(Action::Press { times, .. }) => (None, None, times, None),
        Ok(Action::Type { replace, .. }) => (None, None, None, replace),
        _ => Default::default(),
    };
    let value = VALUE_KEYS.iter().find_map(|key| step.arguments.get(*key)).and_then(shown);
    let input = value.as_deref().and_then(sole_placeholder).filter(|name| script.inputs.contains_key(*name));
    let flag = |name: &str| step.arguments.get(name)?.as_bool();
    RoutineStep {
        tool: step.tool.clone(),
        target: step.target.as_ref().map(Target::label),
        input: input.map(String::from),
        is_secret: value.as_deref().is_some_and(holds_a_secret),
        value,
        submit: flag("submit") == Some(true),
        ticked: step.ticked,
        to: step.to.as_ref().map(Target::label),
        accept: flag("accept"),
        replace: replace.filter(|part| !part.is_empty()),
        is_right_click: button == Some(Button::Right),
        is_double_click: count == Some(2),
        times: times.filter(|times| *times > 1),
        optional: step.optional,
        repeat: step.repeat,
        is_risky: allowance::is_risky(step),
        allowed: step.allowed,
    }
}
