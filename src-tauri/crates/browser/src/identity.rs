//! Which browser a run would get.

use std::path::PathBuf;

use serde_json::json;
use waymark_protocol::{Problem, ProblemCode};

use crate::{Browser, LaunchOptions, launch};

impl Browser {
    /// Starts the browser unseen and closes it again. Gives its version, such as `Chrome/140.0.1.2`, and its path.
    pub async fn identify(executable: Option<PathBuf>) -> Result<(String, PathBuf), Problem> {
        let path = launch::find(executable)?;
        let options = LaunchOptions { executable: Some(path.clone()), headless: true, ..LaunchOptions::default() };
        let browser = Self::launch(options).await?;
        let version = browser.cdp.call("Browser.getVersion", json!({})).await;
        browser.close().await;
        let version = version.map_err(|fault| {
            Problem::new(ProblemCode::BrowserFailed, format!("{} started, and then failed: {fault}.", path.display()))
        })?;
        Ok((version["product"].as_str().unwrap_or_default().into(), path))
    }
}
