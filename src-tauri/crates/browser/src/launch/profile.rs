//! A profile that is kept between browsers, and the lock that gives it to one of them at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::storage::{GetCookiesParams, SetCookiesParams};
use serde_json::{Value, json};

use super::preferences::write_whole;
use crate::cdp::{Call, Cdp};
use crate::scratch;

const LOCK: &str = "waymark.lock";
/// Chromium forgets cookies with no expiry when it exits, and many logins are just that.
const SESSION_COOKIES: &str = "waymark-session.json";

/// The sole right to a profile's folder, until the last clone is dropped or the process ends.
#[derive(Clone, Debug)]
pub struct ProfileLease {
    folder: PathBuf,
    _lock: Arc<File>,
}

impl ProfileLease {
    /// `None` if someone else holds it. The folder must exist.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let lock = File::create(folder.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { folder: folder.into(), _lock: Arc::new(lock) })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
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
        // One call each, as a single cookie that the browser rejects would fail a whole batch.
        let cookies = saved["cookies"].as_array().into_iter().flatten();
        let set = |cookie: &Value| {
            cdp.call(Call::from(SetCookiesParams::new(Vec::new())).relaying("cookies", json!([cookie])))
        };
        futures::future::join_all(cookies.map(set)).await;
    }

    pub(crate) async fn save_session(&self, cdp: &Cdp) {
        let Ok(mut jar) = cdp.call(GetCookiesParams::default()).await else { return };
        let Some(cookies) = jar["cookies"].as_array_mut() else { return };
        cookies.retain(|cookie| cookie["session"] == true);
        for cookie in cookies.iter_mut().filter_map(Value::as_object_mut) {
            cookie.remove("expires");
        }
        if let Err(error) = write_whole(&self.folder, SESSION_COOKIES, &json!({ "version": 1, "cookies": cookies })) {
            tracing::warn!("the profile's session cookies were not saved: {error}");
        }
    }
}
