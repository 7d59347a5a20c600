//! Python inside bubblewrap: no network, no environment, and none of the person's files.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;
use waymark_protocol::{Problem, ProblemCode};

use crate::text::excerpt;

/// A Python elsewhere, as under a home folder, would be out of the sandbox's sight.
const SYSTEM_PROGRAMS: &str = "/usr/bin:/usr/local/bin:/bin";
const SYSTEM_FILES: [&str; 6] = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
const TIME_TO_START: Duration = Duration::from_secs(20);

pub struct Sandbox {
    bubblewrap: PathBuf,
    python: PathBuf,
}

impl Sandbox {
    pub fn find() -> Result<Self, Problem> {
        if !cfg!(target_os = "linux") {
            return Err(unavailable("The sandbox needs bubblewrap, which exists only on Linux."));
        }
        let bubblewrap = which::which("bwrap")
            .map_err(|_| unavailable("bubblewrap is not installed. Install the package bubblewrap."))?;
        let python = which::which_in("python3", Some(SYSTEM_PROGRAMS), "/")
            .map_err(|_| unavailable("The system has no Python 3. Install the package python3."))?;
        Ok(Self { bubblewrap, python })
    }

    /// Really starts Python, and gives its version and the program that confines it.
    pub async fn probe(&self) -> Result<String, Problem> {
        let output = tokio::time::timeout(TIME_TO_START, self.python().arg("--version").output())
            .await
            .map_err(|_| unavailable("Python did not start in the sandbox within 20 seconds. Try again."))?
            .map_err(|error| unavailable(format!("Cannot start {}: {error}.", self.bubblewrap.display())))?;
        if !output.status.success() {
            return Err(unavailable(format!(
                "bubblewrap cannot start Python: {}. Allow unprivileged user namespaces, which a container, AppArmor \
                 or a sysctl may forbid.",
                excerpt(&String::from_utf8_lossy(&output.stderr), 200).trim_end_matches('.')
            )));
        }
        Ok(format!("{} · {}", String::from_utf8_lossy(&output.stdout).trim(), self.bubblewrap.display()))
    }

    /// Further arguments go to Python. bubblewrap fails rather than share the network.
    fn python(&self) -> Command {
        let mut command = Command::new(&self.bubblewrap);
        command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(SYSTEM_FILES.into_iter().flat_map(|path| ["--ro-bind-try", path, path]));
        command.args(["--dev", "/dev", "--tmpfs", "/tmp", "--chdir", "/tmp"]).arg(&self.python).arg("-I");
        command.env_clear().env("PATH", SYSTEM_PROGRAMS).stdin(Stdio::null()).kill_on_drop(true);
        command
    }
}

fn unavailable(message: impl Into<String>) -> Problem {
    Problem::new(ProblemCode::NotFound, message)
}
