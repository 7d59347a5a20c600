//! Editing a routine step by step, and trying the result.

use jiff::ZonedDateTime;
use jiff::civil::Date;
use serde_json::Value;
use waymark_agent::routines::{self, Origin, Routine, edit};
use waymark_protocol::{Inputs, Language, Problem, RoutineEdit, RoutineFlaw, RunId, SecretGrant, StepPicture, Task};

use super::Engine;
use super::routines::in_profile_of;
use crate::RunOptions;

impl Engine {
    pub fn edit_routine(&self, name: &str, edit: &RoutineEdit) -> Result<(), Problem> {
        self.change_routine(name, |text| Ok(edit::edited(text, edit, today())?))
    }

    /// None if the text is a routine.
    pub fn locate_fault(&self, text: &str) -> Option<RoutineFlaw> {
        routines::flaw(text)
    }

    /// One for each step, from the runs that taught or played it and are still in the history.
    pub async fn routine_pictures(&self, name: &str) -> Result<Vec<Option<StepPicture>>, Problem> {
        let text = self.routine_text(name)?;
        let count = Routine::summary(name, &text, Language::En, today())?.steps.len();
        let (mut taken, mut shown) = (vec![None; count], vec![None; count]);
        for Origin { run, inputs } in self.library().origins(name).all() {
            if taken.iter().all(Option::is_some) {
                break;
            }
            let Ok(events) = self.events(&run).await else { continue };
            let routine = Routine::as_run_with(&text, inputs, today())?;
            fill_gaps(&mut taken, routine.pictures_in(&events));
            fill_gaps(&mut shown, routine.pictures_at_end_of(&events));
        }
        fill_gaps(&mut taken, shown);
        Ok(taken)
    }

    /// Plays a routine with no model, and pauses before each step.
    pub async fn try_routine(
        &self,
        name: &str,
        inputs: Inputs,
        language: Language,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let (routine, task) = self.ready_routine(name, inputs, language, Task::default()).await?;
        let (task, inputs) = (in_profile_of(&routine, task, &options), routine.inputs().clone());
        let run = self.launch(task, Box::new(routine.step_by_step()), options).await?;
        self.library().note_replay(name, Origin { run: run.clone(), inputs });
        Ok(run)
    }

    /// `run` recorded them with these inputs.
    pub(super) fn insert_steps(
        &self,
        name: &str,
        after: usize,
        steps: Vec<Value>,
        secrets: &[SecretGrant],
        run: &str,
        inputs: Inputs,
    ) -> Result<(), Problem> {
        self.change_routine(name, |text| Ok(edit::extended(text, after, steps, secrets, today())?))?;
        self.library().note_lesson(name, Origin { run: run.into(), inputs });
        Ok(())
    }

    /// The element was picked in `run`, which had these inputs.
    pub(super) fn retarget_step(
        &self,
        name: &str,
        number: usize,
        target: Value,
        run: &str,
        inputs: Inputs,
    ) -> Result<(), Problem> {
        self.change_routine(name, |text| Ok(edit::retargeted(text, number, target, today())?))?;
        self.library().note_lesson(name, Origin { run: run.into(), inputs });
        Ok(())
    }

    fn change_routine(&self, name: &str, change: impl FnOnce(&str) -> Result<String, Problem>) -> Result<(), Problem> {
        let old = self.routine_text(name)?;
        let new = change(&old)?;
        if new == old { Ok(()) } else { self.save_routine_text(name, &new) }
    }
}

fn fill_gaps(pictures: &mut [Option<StepPicture>], others: Vec<Option<StepPicture>>) {
    for (picture, other) in pictures.iter_mut().zip(others) {
        *picture = picture.take().or(other);
    }
}

fn today() -> Date {
    ZonedDateTime::now().date()
}
