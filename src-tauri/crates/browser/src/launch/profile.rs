//! A profile that is kept between browsers, and the lock that gives it to one of them at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::preferences::write_whole;
use crate::cdp::Cdp;
use crate::{cookies, scratch};

const LOCK: &str = "waymark.lock";
/// Chromium forgets cookies with no expiry when it exits, and many logins are just that.
const SESSION_COOKIES: &str = "waymark-session.json";
/// Within the profile, so that they are as private as it is and are deleted with it.
const COPIES: &str = "waymark-copies";
/// The parts of a profile that hold logins. `Local State` has the key to the cookies on Windows.
const LOGIN_PARTS: [&str; 6] = [
    SESSION_COOKIES,
    "Local State",
    "Default/Cookies",
    "Default/Network",
    "Default/Local Storage",
    "Default/IndexedDB",
];

/// The sole right to a profile's folder, until the last clone is dropped or the process ends.
#[derive(Clone, Debug)]
pub struct ProfileLease {
    folder: PathBuf,
    _lock: Arc<File>,
    _copy: Option<Arc<TempDir>>,
}

impl ProfileLease {
    /// `None` if someone else holds it. The folder must exist.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let lock = File::create(folder.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { folder: folder.into(), _lock: Arc::new(lock), _copy: None })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// A profile with this one's logins as they are on the disk. It is removed with the lease.
    pub fn copy(folder: &Path) -> io::Result<Self> {
        let copies = folder.join(COPIES);
        fs::create_dir_all(&copies)?;
        sweep(&copies);
        let copy = TempDir::with_prefix_in("run-", copies)?;
        let lease = Self::take(copy.path())?.ok_or(io::ErrorKind::WouldBlock)?;
        LOGIN_PARTS.iter().try_for_each(|part| copy_tree(&folder.join(part), &copy.path().join(part)))?;
        Ok(Self { _copy: Some(Arc::new(copy)), ..lease })
    }

    pub fn is_taken(folder: &Path) -> bool {
        File::open(folder.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Chromium's own locks name a host and a process id, and after a crash both can mislead it.
    pub(super) fn clear_stale_locks(&self) {
        scratch::remove_socket_folder(&self.folder);
        for name in ["SingletonLock", "SingletonSocket", "SingletonCookie"] {
            let _ = fs::remove_file(self.folder.join(name));
        }
    }

    pub(crate) async fn restore_session(&self, cdp: &Cdp) {
        let saved = fs::read(self.folder.join(SESSION_COOKIES)).unwrap_or_default();
        let saved: Value = serde_json::from_slice(&saved).unwrap_or_default();
        cookies::put(cdp, saved["cookies"].as_array().map_or(&[], Vec::as_slice)).await;
    }

    pub(crate) async fn save_session(&self, cdp: &Cdp) {
        let Some(mut cookies) = cookies::all(cdp).await else { return };
        cookies.retain(|cookie| cookie["session"] == true);
        if let Err(error) = write_whole(&self.folder, SESSION_COOKIES, &json!({ "version": 1, "cookies": cookies })) {
            tracing::warn!("the profile's session cookies were not saved: {error}");
        }
    }
}

/// Removes the copies that a crash left. A young one may not have its lock yet.
fn sweep(copies: &Path) {
    for copy in fs::read_dir(copies).into_iter().flatten().flatten() {
        let age = copy.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
        if age > Some(Duration::from_secs(60)) && !ProfileLease::is_taken(&copy.path()) {
            let _ = fs::remove_dir_all(copy.path());
        }
    }
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let copied = match fs::read_dir(from) {
        Ok(entries) => entries.flatten().try_for_each(|entry| copy_tree(&entry.path(), &to.join(entry.file_name()))),
        Err(_) => to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::copy(from, to)).map(drop),
    };
    copied.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
