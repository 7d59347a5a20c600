//! What the window learns of the desktop around it.

use serde::Serialize;
use ts_rs::TS;

use crate::RunId;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct About {
    pub version: String,
    /// The home folder.
    pub folder: String,
    /// Whether Waymark goes on when its window is closed.
    pub has_tray: bool,
    pub starts_at_login: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DesktopEvent {
    /// A run was chosen in the tray's menu.
    RunChosen {
        id: RunId,
    },
    /// Files are dragged over the window.
    FilesOver,
    FilesLeft,
    FilesDropped {
        count: usize,
    },
}
