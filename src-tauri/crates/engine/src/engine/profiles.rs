//! Named browser profiles, which keep logins from run to run.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::time::{Instant, sleep};
use waymark_browser::ProfileLease;
use waymark_files as files;
use waymark_protocol::{Driver, Outcome, Problem, ProblemCode, Profile, Task};

use super::{Engine, in_background};
use crate::RunOptions;
use crate::facts::{RequestFault, SetupFault, Unfound};

const LONGEST_NAME: usize = 40;
/// Names the run that has the profile.
const HOLDER: &str = "waymark.run";
/// It is there while the profile's browser only waits for a follow-up. Whoever removes it gets the profile.
const VACANCY: &str = "waymark.idle";
/// Listing the profiles touches each lock for an instant.
const WAIT_FOR_GLANCE: Duration = Duration::from_millis(60);
const WAIT_FOR_CLOSING: Duration = Duration::from_secs(15);
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

impl Engine {
    /// By name.
    pub fn profiles(&self) -> Result<Vec<Profile>, Problem> {
        let entries = fs::read_dir(self.config.home.join("profiles")).into_iter().flatten().flatten();
        let mut profiles: Vec<_> = entries
            .filter(|entry| entry.path().is_dir())
            .filter_map(|entry| {
                let name = entry.file_name().into_string().ok().filter(|name| is_name(name))?;
                let in_use = ProfileLease::is_taken(&entry.path()) && !entry.path().join(VACANCY).exists();
                Some(Profile { name, in_use })
            })
            .collect();
        profiles.sort_by_key(|profile| profile.name.to_lowercase());
        Ok(profiles)
    }

    pub fn create_profile(&self, name: &str) -> Result<(), Problem> {
        let folder = self.profile_folder(name)?;
        if folder.exists() {
            return Err(RequestFault::ProfileExists { name: name.trim().into() }.into());
        }
        files::create_private_folder(&folder).map_err(|error| files::unwritable(&folder, error))
    }

    /// Removes the profile with all its logins.
    pub async fn delete_profile(&self, name: &str) -> Result<(), Problem> {
        let folder = self.profile_folder(name)?;
        if !folder.is_dir() {
            return Err(Unfound::Profile { name: name.into() }.into());
        }
        let _lease = self.claim(&folder).await?.ok_or_else(|| in_use(name))?;
        fs::remove_dir_all(&folder).map_err(|error| files::unwritable(&folder, error))
    }

    /// Takes a profile, making it on first use. It waits only for the closing browser of a run that has ended.
    pub(super) async fn lease(
        &self,
        name: Option<&str>,
        options: &RunOptions,
    ) -> Result<Option<ProfileLease>, Problem> {
        let Some(name) = name else { return Ok(None) };
        if options.cdp_url.is_some() {
            return Err(RequestFault::ProfileOfRunningBrowser.into());
        }
        let folder = self.profile_folder(name)?;
        files::create_private_folder(&folder).map_err(|error| files::unwritable(&folder, error))?;
        self.claim(&folder).await?.ok_or_else(|| in_use(name)).map(Some)
    }

    /// As [`Self::lease`]. A batch's row works in a copy, and so does a routine that finds the profile busy.
    pub(super) async fn lease_for(
        &self,
        task: &Task,
        driver: &Driver,
        options: &RunOptions,
    ) -> Result<Option<ProfileLease>, Problem> {
        let Some(name) = task.profile.as_deref() else { return Ok(None) };
        let may_share = task.batch.is_some() || matches!(driver, Driver::Routine { .. });
        let _original = match self.lease(Some(name), options).await {
            Ok(lease) if task.batch.is_some() => lease,
            Err(problem) if may_share && problem.code == ProblemCode::ProfileInUse => None,
            leased => return leased,
        };
        let folder = self.profile_folder(name)?;
        in_background(move || ProfileLease::copy(&folder).map(Some).map_err(|error| files::unwritable(&folder, error)))
            .await?
    }

    /// None if a run is at work in it.
    async fn claim(&self, folder: &Path) -> Result<Option<ProfileLease>, Problem> {
        let since = Instant::now();
        loop {
            let _ = fs::remove_file(folder.join(VACANCY));
            if let Some(lease) = take(folder)? {
                let _ = fs::remove_file(folder.join(HOLDER));
                return Ok(Some(lease));
            }
            let patience = if self.holder_has_ended(folder).await { WAIT_FOR_CLOSING } else { WAIT_FOR_GLANCE };
            if since.elapsed() > patience {
                return Ok(None);
            }
            sleep(RETRY_INTERVAL).await;
        }
    }

    async fn holder_has_ended(&self, folder: &Path) -> bool {
        let Ok(id) = fs::read_to_string(folder.join(HOLDER)) else { return false };
        self.result(&id).await.is_ok_and(|result| result.outcome != Outcome::Running)
    }

    fn profile_folder(&self, name: &str) -> Result<PathBuf, Problem> {
        let name = name.trim();
        if !is_name(name) {
            return Err(RequestFault::ProfileName { name: name.into(), most: LONGEST_NAME }.into());
        }
        Ok(self.config.home.join("profiles").join(name))
    }
}

/// Lets any process have a profile whose browser is idle.
pub(super) struct Vacancy(PathBuf);

impl Vacancy {
    pub fn post(folder: &Path) -> Self {
        let _ = fs::write(folder.join(VACANCY), "");
        Self(folder.join(VACANCY))
    }

    pub fn is_claimed(&self) -> bool {
        !self.0.exists()
    }
}

impl Drop for Vacancy {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Notes which run has the profile, so that the next can tell a working browser from a closing one.
pub(super) fn sign(lease: ProfileLease, run: &str) -> ProfileLease {
    let _ = fs::write(lease.folder().join(HOLDER), run);
    lease
}

fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|letter| letter.is_alphanumeric() || " -_.@".contains(letter))
        && !name.starts_with('.')
        && !name.ends_with('.')
}

fn take(folder: &Path) -> Result<Option<ProfileLease>, Problem> {
    ProfileLease::take(folder).map_err(|error| files::unwritable(folder, error))
}

fn in_use(name: &str) -> Problem {
    SetupFault::ProfileInUse { name: name.into() }.into()
}
