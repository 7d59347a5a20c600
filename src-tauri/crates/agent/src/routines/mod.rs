//! Routines: readable files of steps that are played with no model, through the same tools, judge
//! and history as any run.

mod allowance;
mod demand;
mod ending;
mod facts;
mod format;
mod inputs;
pub mod learn;
mod library;
mod login;
mod output;
mod play;
mod played;
mod read;
mod repair;
mod rewrite;
mod target;
#[cfg(test)]
mod tests;
mod write;

use jiff::civil::Date;
use serde_json::Value;
use url::{Position, Url};
use waymark_protocol::{
    Action, Bounds, Button, Check, Fact, InputField, Inputs, Language, Problem, RoutineStep, RoutineSummary, Task,
};

pub use self::allowance::{with_allowance, without_allowances};
use self::format::{Script, Step};
pub use self::library::{Library, WaitingRepair};
use self::played::Played;
pub use self::repair::{Mending, diff, mended, takeover};

/// A routine with its inputs filled in, ready to play.
pub struct Routine {
    script: Script,
    inputs: Inputs,
    language: Language,
}

impl Routine {
    /// Reads a routine file. An input that is not `given` takes the file's default.
    pub fn load(source: &str, given: Inputs, language: Language, today: Date) -> Result<Self, Problem> {
        let (script, inputs) = format::read(source, given, today)?;
        Ok(Self { script, inputs, language })
    }

    /// Reads a routine file and leaves its placeholders as they are.
    pub fn summary(name: &str, source: &str, language: Language, today: Date) -> Result<RoutineSummary, Problem> {
        let script = format::read_unfilled(source)?;
        let step = |step: &Step| {
            let value = ["text", "option", "date", "key", "url", "path"].iter().find_map(|it| step.arguments.get(*it));
            let (button, count, times, replace) = match step.action() {
                Ok(Action::Click { button, count, times, .. }) => (button, count, times, None),
                Ok(Action::Press { times, .. }) => (None, None, times, None),
                Ok(Action::Type { replace, .. }) => (None, None, None, replace),
                _ => Default::default(),
            };
            RoutineStep {
                tool: step.tool.clone(),
                target: step.target.as_ref().map(target::Target::label),
                value: value.and_then(|value| match value {
                    Value::Array(items) => Some(Vec::from_iter(items.iter().filter_map(Value::as_str)).join(", ")),
                    _ => value.as_str().map(String::from),
                }),
                replace: replace.filter(|part| !part.is_empty()),
                is_right_click: button == Some(Button::Right),
                is_double_click: count == Some(2),
                times: times.filter(|times| *times > 1),
                optional: step.optional,
                is_risky: allowance::is_risky(step),
                allowed: step.allowed,
            }
        };
        Ok(RoutineSummary {
            name: name.into(),
            task: script.task.get(language).into(),
            inputs: script.inputs.iter().map(|(name, input)| input.field(name, input.default_on(today))).collect(),
            steps: script.steps.iter().map(step).collect(),
            output: script.field_names(),
            start: script.start,
            requirements: script.requirements.iter().map(demand::Demand::requirement).collect(),
            checks: script.checks,
            ..RoutineSummary::default()
        })
    }

    /// A saved routine goes by its file's name.
    pub fn named(mut self, name: &str) -> Self {
        self.script.name = name.into();
        self
    }

    /// What it asks for, each with the value that it has now.
    pub fn fields(&self) -> Vec<InputField> {
        self.script.inputs.iter().map(|(name, input)| input.field(name, self.inputs.get(name).cloned())).collect()
    }

    pub fn start(&self) -> &str {
        &self.script.start
    }

    pub fn profile(&self) -> Option<&str> {
        self.script.profile.as_deref()
    }

    /// Starts it elsewhere, and takes the addresses on its old origin along. A bare origin keeps the old path.
    pub fn move_to(&mut self, start: &Url) {
        let old = Url::parse(&self.script.start).ok();
        let moved = |url: &Url| format!("{}{}", &start[..Position::BeforePath], &url[Position::BeforePath..]);
        for url in self.script.steps.iter_mut().filter_map(|step| step.arguments.get_mut("url")) {
            let parsed = url.as_str().and_then(|url| Url::parse(url).ok());
            if let Some(parsed) = parsed.filter(|url| old.as_ref().is_some_and(|old| old.origin() == url.origin())) {
                *url = moved(&parsed).into();
            }
        }
        let old = old.or_else(|| start.join(&self.script.start).ok());
        self.script.start =
            old.filter(|_| &start[Position::BeforePath..] == "/").map_or(start.to_string(), |it| moved(&it));
    }

    /// Whether a run that was cut off after this many steps may have sent what its log does not show yet.
    pub fn may_have_submitted(&self, logged: usize) -> bool {
        let Script { steps, requirements, .. } = &self.script;
        let knows_its_writes = !requirements.is_empty() || steps.iter().any(|step| step.receipt.is_some());
        let mut begun = steps.iter().filter(|step| !step.optional).take(logged + 1);
        begun.any(|step| if knows_its_writes { step.receipt.is_some() } else { step.may_submit() })
    }

    /// Whether the task needs the write of this step.
    fn depends_on(&self, played: &Played) -> bool {
        let is_part_of_checked_work = self.script.requirements.is_empty() && !played.step.optional;
        played.should_write() && (is_part_of_checked_work || !played.step.proves.is_empty())
    }

    fn say(&self, line: impl Into<Fact>) -> String {
        line.into().say(self.language).unwrap_or_default()
    }

    pub fn task(&self) -> Task {
        let Script { task, start, checks, allow, secrets, output, .. } = &self.script;
        let allows_none = checks.iter().any(|check| matches!(check, Check::Rows { or_text: Some(_), .. }));
        let for_empty = output.as_ref().and_then(output::OutputRule::check_for_empty).filter(|_| !allows_none);
        Task {
            text: task.get(self.language).into(),
            url: Some(start.clone()),
            checks: checks.iter().cloned().chain(for_empty).collect(),
            bounds: Bounds { allow: allow.clone(), secrets: secrets.clone(), ..Bounds::default() },
            ..Task::default()
        }
    }
}
