//! A download as the browser's events tell of it.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;

use super::state::text;

#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub id: String,
    pub name: String,
    pub received: u64,
    /// The length that the server gave, or 0.
    announced: u64,
    pub began: Instant,
    pub state: TransferState,
    /// Where the browser says that it has put the whole file.
    pub path: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TransferState {
    Running,
    Complete,
    Broken,
}

impl Transfer {
    pub(super) fn begin(event: &Value) -> Self {
        let (id, name) = (text(&event["guid"]), text(&event["suggestedFilename"]));
        Self { id, name, received: 0, announced: 0, began: Instant::now(), state: TransferState::Running, path: None }
    }

    pub(super) fn note_progress(&mut self, event: &Value) {
        let bytes = |name| event[name].as_f64().unwrap_or_default() as u64;
        (self.received, self.announced) = (bytes("receivedBytes"), self.announced.max(bytes("totalBytes")));
        self.path = event["filePath"].as_str().map(PathBuf::from).or(self.path.take());
        self.state = match event["state"].as_str() {
            Some("completed") => TransferState::Complete,
            Some("canceled") => TransferState::Broken,
            _ => TransferState::Running,
        };
    }

    pub fn is_running(&self) -> bool {
        self.state == TransferState::Running
    }

    /// Chromium can call a download complete that the server cut short.
    pub fn is_whole(&self) -> bool {
        self.state == TransferState::Complete && self.received >= self.announced
    }
}
