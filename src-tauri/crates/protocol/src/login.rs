//! Logins that outlive their browser.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What may be shown of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeptLogin {
    /// A host, with its port if that is not the usual one.
    pub site: String,
    /// Where to go to sign in again.
    pub url: String,
    /// When the person signed in, in milliseconds since the Unix epoch.
    pub kept_at: i64,
}
