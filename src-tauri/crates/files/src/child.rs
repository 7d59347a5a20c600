//! The libraries for PDFs and workbooks trust their input, so they run in a child process that can be lost.

use std::alloc::System;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, Output, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, thread};

use cap::Cap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use waymark_protocol::Fact;

use crate::facts::DocumentFault;

const MOST_MEGABYTES: usize = 1000;
const MOST_SECONDS: u64 = 20;
const STACK_BYTES: usize = 64 << 20;
const EXIT_TOO_SLOW: i32 = 124;
/// What Rust prints before it aborts. By exit status alone, that is the same as a stack overflow.
const OUT_OF_MEMORY: &str = "memory allocation of";

/// Only a child lowers the limit.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);
static PROGRAM: OnceLock<io::Result<PathBuf>> = OnceLock::new();

/// From now on, jobs go to children of this program, which must serve them.
pub fn register() {
    PROGRAM.get_or_init(env::current_exe);
}

/// A child takes a file on its standard input, and answers in JSON.
pub struct Job<T> {
    /// The argument that asks a child for this job.
    pub flag: &'static str,
    pub read: fn(&[u8]) -> Result<T, Fact>,
    /// What a panic or a stack overflow says of the file.
    pub crashed: DocumentFault,
}

impl<T: Serialize + DeserializeOwned + 'static> Job<T> {
    /// Blocks. A process that has not registered does the job itself, with no limits.
    pub fn run(&self, bytes: &[u8]) -> Result<T, Fact> {
        let Some(program) = PROGRAM.get() else { return (self.read)(bytes) };
        let mut command = Command::new(program.as_ref().map_err(Fact::verbatim)?);
        let output = feed(command.arg(self.flag), bytes).map_err(Fact::verbatim)?;
        match output.status.code() {
            Some(0) => serde_json::from_slice(&output.stdout).map_err(Fact::verbatim)?,
            Some(EXIT_TOO_SLOW) => Err(DocumentFault::TooSlow { seconds: MOST_SECONDS }.into()),
            _ if String::from_utf8_lossy(&output.stderr).contains(OUT_OF_MEMORY) => {
                Err(DocumentFault::TooLargeUnpacked { megabytes: MOST_MEGABYTES as u64 }.into())
            }
            _ => Err(Fact::from(&self.crashed)),
        }
    }

    /// If this process was started for the job, does it and exits.
    pub fn serve(&self) {
        if env::args_os().nth(1).is_none_or(|flag| flag != self.flag) {
            return;
        }
        MEMORY.set_limit(MOST_MEGABYTES << 20).expect("next to nothing is allocated yet");
        // The child keeps its own time, so that it ends even if its parent is killed.
        thread::spawn(|| {
            thread::sleep(Duration::from_secs(MOST_SECONDS));
            process::exit(EXIT_TOO_SLOW)
        });
        let read = self.read;
        let answer = move || -> io::Result<()> {
            let (mut bytes, mut out) = (Vec::new(), BufWriter::new(io::stdout().lock()));
            io::stdin().read_to_end(&mut bytes)?;
            serde_json::to_writer(&mut out, &read(&bytes))?;
            out.flush()
        };
        let answered = thread::Builder::new().stack_size(STACK_BYTES).spawn(answer).map(|worker| worker.join());
        process::exit(if matches!(answered, Ok(Ok(Ok(())))) { 0 } else { 1 });
    }
}

fn feed(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // If the child dies before it has read everything, its exit says why.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input));
    child.wait_with_output()
}
