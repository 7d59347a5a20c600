//! Tells the webview what happens around it. Dropped files stay here, so that it never names a path to read.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tauri::ipc::Channel;
use tauri::{DragDropEvent, Manager, WebviewWindow};
use waymark_protocol::{DesktopEvent, Problem, ProblemCode};

use crate::facts::ShellFault;

#[derive(Default)]
pub struct Events(Mutex<State>);

#[derive(Default)]
struct State {
    listener: Option<Channel<DesktopEvent>>,
    dropped: Vec<PathBuf>,
}

impl Events {
    pub fn tell(&self, event: DesktopEvent) {
        let listener = self.lock().listener.clone();
        if let Some(listener) = listener {
            let _ = listener.send(event);
        }
    }

    pub fn follow(&self, drag: &DragDropEvent) {
        match drag {
            DragDropEvent::Enter { paths, .. } if !paths.is_empty() => self.tell(DesktopEvent::FilesOver),
            DragDropEvent::Leave => self.tell(DesktopEvent::FilesLeft),
            DragDropEvent::Drop { paths, .. } => {
                self.lock().dropped.clone_from(paths);
                self.tell(DesktopEvent::FilesDropped { count: paths.len() });
            }
            _ => {}
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn listen(window: &WebviewWindow, channel: Channel<DesktopEvent>) {
    let earlier = window.state::<Events>().lock().listener.replace(channel);
    // Dropping a channel speaks to the webview, which must not happen under the lock.
    drop(earlier);
}

pub fn dropped(window: &WebviewWindow, index: usize) -> Result<PathBuf, Problem> {
    let path = window.state::<Events>().lock().dropped.get(index).cloned();
    path.ok_or_else(|| Problem::new(ProblemCode::BadInput, ShellFault::DropLost))
}
