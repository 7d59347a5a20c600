//! Files that go with a task: kept in the history, and put in the workspace of each run of it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use waymark_protocol::{Attachment, Fact, Problem, Task};

use super::Engine;
use crate::facts::{HomeFault, RequestFault, RequestFlaw};

const MAX_BYTES: u64 = 50 << 20;
const MAX_FILES: usize = 20;
/// Leaves room for " (2)" within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 240;

impl Engine {
    /// Stores a file for [`Task::files`]. Of a path, only the last part is kept.
    pub async fn attach(&self, name: &str, bytes: Vec<u8>) -> Result<Attachment, Problem> {
        let (name, size) = (base_name(name)?, bytes.len() as u64);
        if size > MAX_BYTES {
            return Err(refusal(&name, RequestFlaw::Larger { megabytes: MAX_BYTES >> 20 }));
        }
        Ok(Attachment { name, hash: self.store.put_blob(bytes).await?, bytes: size })
    }

    /// As [`Engine::attach`], from the disk.
    pub async fn attach_file(&self, path: &Path) -> Result<Attachment, Problem> {
        let (name, mut bytes) = (path.to_string_lossy(), Vec::new());
        if path.is_dir() {
            return Err(refusal(&name, RequestFlaw::Folder));
        }
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| refusal(&name, Fact::verbatim(error)))?;
        self.attach(&name, bytes).await
    }

    pub(super) async fn check_files(&self, task: &Task) -> Result<(), Problem> {
        if task.files.len() > MAX_FILES {
            return Err(RequestFault::ManyFiles { most: MAX_FILES, count: task.files.len() }.into());
        }
        for file in &task.files {
            base_name(&file.name)?;
            self.content(file).await?;
        }
        Ok(())
    }

    /// The task, with its files under the names that they got in the workspace. A failure ends the run.
    pub(super) async fn place_files(&self, mut task: Task, run: &str, folder: Option<&Path>) -> Result<Task, Problem> {
        let Some(folder) = folder else { return Ok(task) };
        for file in &mut task.files {
            match self.place_file(file, folder).await {
                Ok(name) => file.name = name,
                Err(problem) => return self.store.end(run, problem.clone().into()).await.and(Err(problem)),
            }
        }
        Ok(task)
    }

    async fn place_file(&self, file: &Attachment, folder: &Path) -> Result<String, Problem> {
        let placed = place(folder, &base_name(&file.name)?, &self.content(file).await?);
        let (name, folder) = (file.name.clone(), folder.display().to_string());
        placed.map_err(|error| HomeFault::Unplaced { name, folder, error: error.to_string() }.into())
    }

    async fn content(&self, file: &Attachment) -> Result<Vec<u8>, Problem> {
        let gone = |_| refusal(&file.name, RequestFlaw::NoLongerStored);
        self.store.blob(&file.hash).await.map_err(gone)
    }
}

fn base_name(path: &str) -> Result<String, Problem> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().trim();
    if matches!(name, "" | "." | "..") || name.contains(|letter: char| letter.is_control()) {
        return Err(refusal(path, RequestFlaw::NoFileName));
    }
    if name.len() > MAX_NAME_BYTES {
        return Err(refusal(path, RequestFlaw::LongFileName));
    }
    Ok(if cfg!(windows) { name.replace(':', "_") } else { name.into() })
}

/// Never overwrites: beside a different `cv.pdf`, the file becomes `cv (2).pdf`.
pub(super) fn place(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<String> {
    fs::create_dir_all(folder)?;
    let (stem, extension) = name.split_at(name.rfind('.').filter(|dot| *dot > 0).unwrap_or(name.len()));
    let mut copy = 1;
    loop {
        let name = if copy == 1 { name.to_owned() } else { format!("{stem} ({copy}){extension}") };
        let path = folder.join(&name);
        match File::create_new(&path) {
            Ok(mut file) => return file.write_all(bytes).map(|()| name),
            Err(_) if holds(&path, bytes) => return Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            Err(error) => return Err(error),
        }
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}

fn refusal(name: &str, cause: impl Into<Fact>) -> Problem {
    RequestFault::Attachment { name: name.into(), cause: cause.into() }.into()
}
