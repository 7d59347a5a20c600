//! Saving, keeping and playing the person's routines.

use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use url::Url;
use waymark_agent::routines::{self, Library, Mending, Origin, Routine, WaitingRepair, learn};
use waymark_agent::run::React;
use waymark_files as files;
use waymark_protocol::{
    Driver, Fact, InputField, Inputs, Language, Problem, ProblemCode, Repair, RoutineSummary, RunId, Task,
};

use super::Engine;
use crate::RunOptions;
use crate::facts::{RequestFault, Unfound};

impl Engine {
    /// One that cannot be read is listed with its fault.
    pub async fn routines(&self, language: Language) -> Result<Vec<RoutineSummary>, Problem> {
        let mut all = Vec::new();
        for name in self.library().names() {
            let unreadable = |fault: Problem| RoutineSummary {
                name: name.clone(),
                fault: Some(fault.message),
                fact: fault.fact,
                ..Default::default()
            };
            all.push(self.routine(&name, language).await.unwrap_or_else(unreadable));
        }
        Ok(all)
    }

    pub async fn routine(&self, name: &str, language: Language) -> Result<RoutineSummary, Problem> {
        let text = self.routine_text(name)?;
        let repair = self.mended(name).await.map(|(run, new)| Repair {
            run,
            diff: routines::diff(&text, &new),
            steps: routines::changed_steps(&text, &new).unwrap_or_default(),
        });
        Ok(RoutineSummary { repair, ..Routine::summary(name, &text, language, ZonedDateTime::now().date())? })
    }

    /// The values that a run entered or chose, each as the default of an input that it could become.
    pub async fn suggest_inputs(&self, id: &str) -> Result<Vec<InputField>, Problem> {
        learn::suggestions(&self.events(id).await?)
    }

    /// Makes a routine of a verified run. `inputs` names values as that run used them. Gives warnings.
    pub async fn save_routine(&self, id: &str, name: &str, inputs: Inputs) -> Result<Vec<Fact>, Problem> {
        self.expect_self_contained(id).await?;
        let lesson = learn::from_run(&self.events(id).await?, name, &inputs)?;
        self.add_routine(name, &lesson.text, id, inputs)?;
        Ok(lesson.warnings)
    }

    /// It was learned from `run`, which had these inputs.
    pub(super) fn add_routine(&self, name: &str, text: &str, run: &str, inputs: Inputs) -> Result<(), Problem> {
        self.library().add(name, readable(text)?)?;
        self.library().note_lesson(name, Origin { run: run.into(), inputs });
        Ok(())
    }

    pub fn routine_text(&self, name: &str) -> Result<String, Problem> {
        self.library().text(name)
    }

    pub fn save_routine_text(&self, name: &str, text: &str) -> Result<(), Problem> {
        self.library().replace(name, readable(text)?)
    }

    /// Lets a step, counted from 1, run without asking, or takes that back. A repair that waits goes on waiting.
    pub fn allow_step(&self, name: &str, number: usize, allowed: bool) -> Result<(), Problem> {
        let (library, text) = (self.library(), routines::with_allowance(&self.routine_text(name)?, number, allowed)?);
        let repair = library.repair(name);
        library.replace(name, &text)?;
        library.set_repair(name, repair)
    }

    pub fn delete_routine(&self, name: &str) -> Result<(), Problem> {
        self.library().delete(name)
    }

    /// Gives the name that it got, which is its file's unless that is taken. None of its steps comes allowed.
    pub fn import_routine(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        let unreadable = |cause| RequestFault::Unreadable { name: file_name.into(), cause };
        let (text, library) = (files::decode_text(bytes).map_err(unreadable)?, self.library());
        let name =
            files::numbered(files::stem(file_name, "routine")).find(|name| !library.has(name)).unwrap_or_default();
        library.add(&name, &routines::without_allowances(&text)?).map(|()| name)
    }

    pub fn export_routine(&self, name: &str, folder: &Path) -> Result<PathBuf, Problem> {
        let text = self.routine_text(name)?;
        let path = files::free_path(folder, name, "toml");
        files::write_new(&path, text.as_bytes()).map_err(|error| files::unwritable(&path, error))?;
        Ok(path)
    }

    /// Plays a routine. `added` brings further checks, limits and bounds, and may move its start address; its text
    /// is not used. Where a step no longer fits, the model takes over if one is set.
    pub async fn run_routine(
        &self,
        name: &str,
        inputs: Inputs,
        language: Language,
        added: Task,
        options: RunOptions,
    ) -> Result<RunId, Problem> {
        let (routine, task) = self.ready_routine(name, inputs, language, added).await?;
        let task = in_profile_of(&routine, task, &options);
        let mut model = self.repairer(&task, &options)?;
        let inputs = routine.inputs().clone();
        let mending = Mending { routine, model: Box::new(move || model.take()), library: self.library() };
        let run = self.launch(task, Box::new(mending), options).await?;
        self.library().note_replay(name, Origin { run: run.clone(), inputs });
        Ok(run)
    }

    /// The model that would take over, if one is set.
    pub(super) fn repairer(&self, task: &Task, options: &RunOptions) -> Result<Option<React>, Problem> {
        match self.react(task, options) {
            Err(problem) if problem.code == ProblemCode::NoModel => Ok(None),
            model => model.map(Some),
        }
    }

    /// Takes over the repair that waits, or throws it away.
    pub async fn settle_repair(&self, name: &str, accept: bool) -> Result<(), Problem> {
        let (run, text) = self.mended(name).await.ok_or(Unfound::Repair { routine: name.into() })?;
        if !accept {
            return self.library().set_repair(name, None);
        }
        self.save_routine_text(name, &text)?;
        if let Driver::Routine { inputs, .. } = self.result(&run).await?.driver {
            self.library().note_lesson(name, Origin { run, inputs });
        }
        Ok(())
    }

    pub(crate) async fn ready_routine(
        &self,
        name: &str,
        inputs: Inputs,
        language: Language,
        added: Task,
    ) -> Result<(Routine, Task), Problem> {
        let mut routine =
            Routine::load(&self.routine_text(name)?, inputs, language, ZonedDateTime::now().date())?.named(name);
        let start = match added.url.clone() {
            None if self.is_practice(routine.start()) => Some(self.practice_origin().await?),
            given => given,
        };
        if let Some(start) = start {
            let bad =
                |error: url::ParseError| RequestFault::PartialAddress { text: start.clone(), error: error.to_string() };
            routine.move_to(&Url::parse(&start).map_err(bad)?);
        }
        let (own, mut task) = (routine.task(), added);
        (task.text, task.url, task.checks) = (own.text, own.url, [own.checks, task.checks].concat());
        if task.bounds.allow.is_empty() {
            task.bounds.allow = own.bounds.allow;
        }
        if task.bounds.secrets.is_empty() {
            task.bounds.secrets = own.bounds.secrets;
        }
        Ok((routine, task))
    }

    /// The run that repaired a routine, and the routine as that run would have it.
    pub(super) async fn mended(&self, name: &str) -> Option<(RunId, String)> {
        let WaitingRepair { run, fitted } = self.library().repair(name)?;
        let Driver::Routine { inputs, .. } = self.result(&run).await.ok()?.driver else { return None };
        let (text, events) = (self.routine_text(name).ok()?, self.events(&run).await.ok()?);
        Some((run, routines::mended(&text, fitted, &events, &inputs).ok()?))
    }

    pub(super) fn library(&self) -> Library {
        Library::new(&self.config.home)
    }
}

/// A profile or a running browser that was chosen for this run comes before the routine's own profile.
pub(super) fn in_profile_of(routine: &Routine, task: Task, options: &RunOptions) -> Task {
    let is_running = options.cdp_url.is_some() || options.my_browser.is_some() || task.my_browser.is_some();
    let own = routine.profile().filter(|_| !is_running).map(String::from);
    Task { profile: task.profile.or(own), ..task }
}

fn readable(text: &str) -> Result<&str, Problem> {
    Routine::summary("", text, Language::En, ZonedDateTime::now().date()).map(|_| text)
}
