//! The person's routines: one TOML file each, and beside it any repair that waits and the runs that picture its steps.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use waymark_files as files;
use waymark_protocol::{Inputs, Problem, RunId};

use super::facts::RoutineFault;

const MOST_NAME_CHARS: usize = 60;
const REPAIR_VERSION: u32 = 1;
const ORIGINS_VERSION: u32 = 1;
/// So many lessons are remembered beside the first, and so many replays.
const MOST_LATER_LESSONS: usize = 5;
const MOST_REPLAYS: usize = 3;

#[derive(Clone)]
pub struct Library(PathBuf);

/// The run in which a model got past a routine's fault.
#[derive(Serialize, Deserialize)]
pub struct WaitingRepair {
    pub run: RunId,
    /// How many steps fitted before it took over. Without it, all steps are learned anew.
    pub fitted: Option<usize>,
}

/// A run that took a routine's steps, with these inputs.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub run: RunId,
    pub inputs: Inputs,
}

/// Each with the newest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Origins {
    lessons: Vec<Origin>,
    replays: Vec<Origin>,
}

impl Origins {
    pub fn all(self) -> impl Iterator<Item = Origin> {
        self.lessons.into_iter().chain(self.replays)
    }
}

impl Library {
    pub fn new(home: &Path) -> Self {
        Self(home.join("routines"))
    }

    pub fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned())).collect();
        names.sort();
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name, "toml").is_ok_and(|path| path.exists())
    }

    pub fn text(&self, name: &str) -> Result<String, Problem> {
        let path = self.path(name, "toml")?;
        if !path.exists() {
            let (name, known) = (name.to_owned(), self.names());
            let fault = if known.is_empty() {
                RoutineFault::NoneSaved { name }
            } else {
                RoutineFault::NotAmong { name, known }
            };
            return Err(fault.into());
        }
        let unreadable = |cause| RoutineFault::UnreadableFile { path: path.display().to_string(), cause };
        Ok(files::read_text(&path).map_err(unreadable)?)
    }

    /// Refuses a name that a new routine cannot have.
    pub fn expect_free(&self, name: &str) -> Result<(), Problem> {
        let is_taken = self.path(name, "toml")?.exists();
        if is_taken { Err(RoutineFault::NameTaken { name: name.into() }.into()) } else { Ok(()) }
    }

    pub fn add(&self, name: &str, text: &str) -> Result<(), Problem> {
        self.expect_free(name)?;
        self.remove(name, "runs.json")?;
        self.replace(name, text)
    }

    /// A repair of the old text no longer applies.
    pub fn replace(&self, name: &str, text: &str) -> Result<(), Problem> {
        let path = self.path(name, "toml")?;
        files::write_atomically(&path, text.as_bytes()).map_err(|error| files::unwritable(&path, error))?;
        self.set_repair(name, None)
    }

    pub fn delete(&self, name: &str) -> Result<(), Problem> {
        if !self.has(name) {
            return self.text(name).map(drop);
        }
        ["toml", "repair.json", "runs.json"].into_iter().try_for_each(|ending| self.remove(name, ending))
    }

    pub fn repair(&self, name: &str) -> Option<WaitingRepair> {
        files::read_large_versioned(&self.path(name, "repair.json").ok()?, REPAIR_VERSION).ok()?
    }

    pub fn set_repair(&self, name: &str, repair: Option<WaitingRepair>) -> Result<(), Problem> {
        match repair {
            Some(repair) => files::write_versioned(&self.path(name, "repair.json")?, REPAIR_VERSION, &repair),
            None => self.remove(name, "repair.json"),
        }
    }

    pub fn origins(&self, name: &str) -> Origins {
        let read = |path: PathBuf| files::read_large_versioned(&path, ORIGINS_VERSION).ok()?;
        self.path(name, "runs.json").ok().and_then(read).unwrap_or_default()
    }

    /// A run that it learned steps from.
    pub fn note_lesson(&self, name: &str, origin: Origin) {
        self.note(name, |Origins { lessons, .. }| {
            lessons.insert(0, origin);
            if lessons.len() > MOST_LATER_LESSONS + 1 {
                lessons.remove(MOST_LATER_LESSONS);
            }
        });
    }

    pub fn note_replay(&self, name: &str, origin: Origin) {
        self.note(name, |Origins { replays, .. }| {
            replays.insert(0, origin);
            replays.truncate(MOST_REPLAYS);
        });
    }

    /// Pictures are not worth failing a run or an edit for.
    fn note(&self, name: &str, change: impl FnOnce(&mut Origins)) {
        let mut origins = self.origins(name);
        change(&mut origins);
        let write = |path: PathBuf| files::write_versioned(&path, ORIGINS_VERSION, &origins);
        if let Err(problem) = self.path(name, "runs.json").and_then(write) {
            tracing::warn!("{problem}");
        }
    }

    fn remove(&self, name: &str, ending: &str) -> Result<(), Problem> {
        let path = self.path(name, ending)?;
        if path.exists() { fs::remove_file(&path).map_err(|error| files::unwritable(&path, error)) } else { Ok(()) }
    }

    fn path(&self, name: &str, ending: &str) -> Result<PathBuf, Problem> {
        let is_plain =
            name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
        if !is_plain || name.chars().count() > MOST_NAME_CHARS {
            return Err(RoutineFault::BadName { name: name.into(), most: MOST_NAME_CHARS }.into());
        }
        Ok(self.0.join(format!("{name}.{ending}")))
    }
}
