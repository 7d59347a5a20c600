//! A throwaway home folder, and the `waymark` command run against it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::{binary, wait_for};

pub struct Home(TempDir);

impl Default for Home {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Home {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file into the folder and gives its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path: PathBuf = self.path().join(name);
        fs::write(&path, content).unwrap();
        path.to_str().unwrap().into()
    }

    /// Writes a shell script that can be run, and gives its path.
    pub fn script(&self, name: &str, body: &str) -> String {
        // A file that this process had open for writing may still be so in a child, and then cannot be run.
        let (source, path) = (self.file("script", format!("#!/bin/sh\n{body}\n")), self.file(name, ""));
        assert!(Command::new("install").args([&source, &path]).status().unwrap().success());
        path
    }

    /// A program of this workspace that uses this home, has no key, and looks for no local server.
    /// It starts outside the checkout, and its temporary files go with the home.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(binary(program));
        command.current_dir(self.path()).stdin(Stdio::null());
        command.env("WAYMARK_HOME", self.path()).env("WAYMARK_LOCAL_SERVERS", "").env("TMPDIR", self.path());
        command.env("WAYMARK_KEY_STORE", "file").env("WAYMARK_SEARCH", "").env("WAYMARK_CHROME_DIR", "");
        command.env_remove("WAYMARK_API_KEY").env_remove("SHELL").env("LC_ALL", "C.UTF-8");
        command.env_remove("WAYMARK_EMBEDDINGS_URL").env_remove("WAYMARK_EMBEDDINGS_API_KEY");
        command
    }

    /// Runs `waymark` to its end.
    pub fn waymark(&self, arguments: &[&str]) -> Finished {
        Running::start(self.command("waymark").args(arguments)).wait()
    }
}

/// A child process that is killed if the test ends first.
pub struct Running {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let into = |file: &NamedTempFile| -> File { file.reopen().unwrap() };
        let child = command.stdout(into(&stdout)).stderr(into(&stderr)).spawn().unwrap();
        Self { child, stdout, stderr }
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// What it has printed so far.
    pub fn stdout(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    pub fn wait(mut self) -> Finished {
        let status = wait_for("the program to exit", || self.child.try_wait().unwrap());
        Finished { code: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
