//! Routines: readable files of steps that are played with no model, through the same tools, judge
//! and history as any run.

mod allowance;
mod demand;
pub mod edit;
mod ending;
mod facts;
mod flaw;
mod format;
mod inputs;
pub mod learn;
mod library;
mod login;
mod outline;
mod output;
mod pictures;
mod play;
mod played;
mod read;
mod repair;
mod resume;
mod rewrite;
mod target;
#[cfg(test)]
mod tests;
mod write;

use jiff::civil::Date;
use url::{Position, Url};
use waymark_protocol::{Bounds, Check, Fact, InputField, Inputs, Language, Problem, RoutineSummary, Task};

pub use self::allowance::{with_allowance, without_allowances};
pub use self::flaw::flaw;
use self::format::Script;
pub use self::library::{Library, Origin, WaitingRepair};
use self::played::Played;
pub use self::repair::{Mending, changed_steps, diff, mended, takeover};
pub use self::resume::{Resumption, Retarget};

/// A routine with its inputs filled in, ready to play.
pub struct Routine {
    script: Script,
    inputs: Inputs,
    language: Language,
    /// It pauses before each step.
    is_tried: bool,
}

impl Routine {
    /// Reads a routine file. An input that is not `given` takes the file's default.
    pub fn load(source: &str, given: Inputs, language: Language, today: Date) -> Result<Self, Problem> {
        let (script, inputs) = format::read(source, given, today)?;
        Ok(Self { script, inputs, language, is_tried: false })
    }

    /// As a past run had it, though its inputs may have changed since.
    pub fn as_run_with(source: &str, mut inputs: Inputs, today: Date) -> Result<Self, Problem> {
        let unfilled = format::read_unfilled(source)?;
        inputs.retain(|name, _| unfilled.inputs.contains_key(name));
        let (script, inputs) = format::read(source, inputs, today).unwrap_or((unfilled, Inputs::new()));
        Ok(Self { script, inputs, language: Language::En, is_tried: false })
    }

    pub fn step_by_step(self) -> Self {
        Self { is_tried: true, ..self }
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub fn step_count(&self) -> usize {
        self.script.steps.len()
    }

    /// Reads a routine file and leaves its placeholders as they are.
    pub fn summary(name: &str, source: &str, language: Language, today: Date) -> Result<RoutineSummary, Problem> {
        let script = format::read_unfilled(source)?;
        Ok(RoutineSummary {
            name: name.into(),
            task: script.task.get(language).into(),
            inputs: script.inputs.iter().map(|(name, input)| input.field(name, input.default_on(today))).collect(),
            steps: outline::steps(&script),
            unproved: script.unproved(),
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
