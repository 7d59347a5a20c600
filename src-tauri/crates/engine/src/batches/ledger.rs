//! A batch on disk: what it is, its rows, and a log of what became of each that is only appended to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use waymark_files as files;
use waymark_protocol::{Batch, BatchSource, Outcome, Problem, Progress, RunId};

use super::Line;
use super::facts::BatchFault;

const VERSION: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Heading {
    pub routine: String,
    pub file: String,
    pub started_at: i64,
    pub rows: u32,
    /// Tells the same command when it is given again.
    pub fingerprint: String,
    pub problem: Option<Problem>,
    /// None if the batch is from a release that entered cells without their formats.
    pub source: Option<BatchSource>,
    /// The person named the encoding.
    #[serde(default)]
    pub chose_encoding: bool,
}

/// How a row stands. The log's last entry for it counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub row: u32,
    pub run: Option<RunId>,
    /// None puts it back in line.
    pub outcome: Option<Outcome>,
    pub flagged: bool,
    /// The site has taken something of it.
    #[serde(default)]
    pub written: bool,
    /// It ended at a sign-in page.
    #[serde(default)]
    pub signed_out: bool,
}

impl Entry {
    pub fn has_succeeded(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Verified | Outcome::Unverified))
    }

    pub fn is_running(&self) -> bool {
        self.outcome == Some(Outcome::Running)
    }
}

#[derive(Clone)]
pub struct Ledger {
    pub id: String,
    folder: PathBuf,
}

impl Ledger {
    /// Newest first.
    pub fn all(home: &Path) -> Vec<(Self, Heading)> {
        let folders = fs::read_dir(home.join("batches")).into_iter().flatten().flatten();
        let ledgers = folders.filter_map(|folder| Self::open(home, folder.file_name().to_str()?).ok());
        let mut all: Vec<_> = ledgers.filter_map(|ledger| Some((ledger.clone(), ledger.heading().ok()?))).collect();
        all.sort_by_key(|(_, heading)| -heading.started_at);
        all
    }

    pub fn open(home: &Path, id: &str) -> Result<Self, Problem> {
        let folder = home.join("batches").join(id);
        match id.bytes().all(|byte| byte.is_ascii_hexdigit()) && folder.join("batch.json").exists() {
            true => Ok(Self { id: id.into(), folder }),
            false => Err(BatchFault::Unknown { id: id.into() }.into()),
        }
    }

    pub fn create(home: &Path, heading: &Heading, lines: &[Line], entries: &[Entry]) -> Result<Self, Problem> {
        let id = format!("{:012x}", fastrand::u64(..1 << 48));
        let ledger = Self { folder: home.join("batches").join(&id), id };
        let rows: String = lines.iter().map(|line| format!("{}\n", serde_json::json!(line))).collect();
        let log: String = entries.iter().map(|entry| format!("\n{}", serde_json::json!(entry))).collect();
        for (name, text) in [("rows.jsonl", rows), ("log.jsonl", log)] {
            files::write_atomically(&ledger.folder.join(name), text.as_bytes())
                .map_err(|error| files::unwritable(&ledger.folder, error))?;
        }
        ledger.set_heading(heading).map(|()| ledger)
    }

    pub fn heading(&self) -> Result<Heading, Problem> {
        files::read_versioned(&self.folder.join("batch.json"), VERSION)
    }

    pub fn set_heading(&self, heading: &Heading) -> Result<(), Problem> {
        files::write_versioned(&self.folder.join("batch.json"), VERSION, heading)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> + Send + use<> {
        json_lines(&self.folder.join("rows.jsonl"))
    }

    /// The rows that have started.
    pub fn entries(&self) -> BTreeMap<u32, Entry> {
        let mut entries = self.last_entries();
        entries.retain(|_, entry| entry.outcome.is_some());
        entries
    }

    /// The rows that met a sign-in page when they last ran.
    pub fn signed_out_rows(&self) -> BTreeSet<u32> {
        self.last_entries().into_values().filter(|entry| entry.signed_out).map(|entry| entry.row).collect()
    }

    fn last_entries(&self) -> BTreeMap<u32, Entry> {
        let mut entries = BTreeMap::new();
        entries.extend(json_lines(&self.folder.join("log.jsonl")).map(|entry: Entry| (entry.row, entry)));
        entries
    }

    /// On the disk before it returns. The line break comes first, so that a torn entry spoils no other.
    pub fn note(&self, entry: &Entry) -> Result<(), Problem> {
        let append = || {
            let mut log = File::options().create(true).append(true).open(self.folder.join("log.jsonl"))?;
            log.write_all(format!("\n{}", serde_json::json!(entry)).as_bytes()).and_then(|()| log.sync_data())
        };
        append().map_err(|error| files::unwritable(&self.folder, error))
    }

    /// Held by whoever works the batch, and let go however they end.
    pub fn claim(&self) -> Option<File> {
        files::claim(&self.folder.join("lock"))
    }

    pub fn status(&self) -> Result<Batch, Problem> {
        let is_claimed = files::is_claimed(&self.folder.join("lock"));
        let (Heading { routine, file, started_at, rows, problem, source, .. }, entries) =
            (self.heading()?, self.entries());
        let count = |is_one: fn(&Entry) -> bool| entries.values().filter(|entry| is_one(entry)).count() as u32;
        let succeeded = count(Entry::has_succeeded);
        let (flagged, ended) = (count(|entry| entry.flagged), count(|entry| !entry.is_running()));
        let progress = match (is_claimed, ended < rows) {
            (true, _) => Progress::Running,
            (false, true) => Progress::Stopped,
            (false, false) => Progress::Finished,
        };
        let failed = ended - succeeded - flagged;
        let (id, source) = (self.id.clone(), source.unwrap_or_default());
        Ok(Batch { id, routine, file, source, started_at, progress, rows, succeeded, failed, flagged, problem })
    }
}

fn json_lines<T: DeserializeOwned>(path: &Path) -> impl Iterator<Item = T> + Send + use<T> {
    let lines = File::open(path).into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    lines.filter_map(|line| serde_json::from_str(&line).ok())
}
