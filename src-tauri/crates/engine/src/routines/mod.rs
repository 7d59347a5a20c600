//! Routines: readable files of steps that are played with no model, through the same tools, checks
//! and history as any run.

mod format;
mod inputs;
mod output;
mod play;
mod target;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use waymark_protocol::{InputField, Language, Problem, ProblemCode, Task};

use self::format::Script;
use self::inputs::Values;
pub use self::inputs::fill_all;

/// A routine with its inputs filled in, ready to play.
pub struct Routine {
    script: Script,
    inputs: Values,
    language: Language,
}

impl Routine {
    /// Reads a routine file. An input that is not `given` takes the file's default.
    pub fn load(source: &str, given: Values, language: Language, today: Date) -> Result<Self, Problem> {
        let (script, inputs) =
            format::read(source, given, today).map_err(|message| Problem::new(ProblemCode::BadInput, message))?;
        Ok(Self { script, inputs, language })
    }

    /// What it asks for, each with the value that it has now.
    pub fn fields(&self) -> Vec<InputField> {
        self.script.inputs.iter().map(|(name, input)| input.field(name, self.inputs.get(name).cloned())).collect()
    }

    /// The task that it does. A start address that is only a path lies under `origin`.
    pub fn task(&self, origin: &str) -> Task {
        let start = &self.script.start;
        Task {
            text: self.script.task.get(self.language).into(),
            url: Some(if start.starts_with('/') { format!("{origin}{start}") } else { start.clone() }),
            checks: self.script.checks.clone(),
            ..Task::default()
        }
    }
}
