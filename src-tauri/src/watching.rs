//! Forwards a run's updates to the window.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};

use futures::StreamExt;
use tauri::async_runtime::{self, JoinHandle};
use tauri::ipc::Channel;
use tauri::{Manager, WebviewWindow};
use waymark_protocol::{Problem, RunId, RunUpdate};

use crate::backend::engine;

/// Updates that are ready together travel together, so a stored run is drawn in a few renders.
const BATCH: usize = 128;

/// The forwarding tasks, by the id of their channel.
#[derive(Default)]
pub struct Watches(Mutex<HashMap<u32, JoinHandle<()>>>);

impl Watches {
    fn lock(&self) -> MutexGuard<'_, HashMap<u32, JoinHandle<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn start(window: &WebviewWindow, id: RunId, channel: Channel<Vec<RunUpdate>>) -> Result<(), Problem> {
    let engine = engine(window)?.clone();
    let channel_id = channel.id();
    let forward = async_runtime::spawn(async move {
        let mut batches = pin!(engine.subscribe(&id, 0).ready_chunks(BATCH).chain(futures::stream::iter([vec![]])));
        while let Some(batch) = batches.next().await {
            if channel.send(batch).is_err() {
                break;
            }
        }
    });
    window.state::<Watches>().lock().insert(channel_id, forward);
    Ok(())
}

pub fn stop(window: &WebviewWindow, channel_id: u32) {
    if let Some(forward) = window.state::<Watches>().lock().remove(&channel_id) {
        forward.abort();
    }
}
