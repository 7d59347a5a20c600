//! Stepping into a run.

use tauri::{State, command};
use waymark_protocol::{Control, PersonInput, RunId};

use super::Reply;
use crate::Backend;

#[command]
pub async fn stop(backend: State<'_, Backend>, id: RunId) -> Reply<()> {
    backend.engine()?.stop(&id);
    Ok(())
}

#[command]
pub async fn answer(backend: State<'_, Backend>, id: RunId, answer: String) -> Reply<()> {
    backend.engine()?.answer(&id, &answer)
}

#[command]
pub async fn control(backend: State<'_, Backend>, id: RunId, control: Control) -> Reply<()> {
    backend.engine()?.control(&id, control)
}

#[command]
pub async fn send_input(backend: State<'_, Backend>, id: RunId, inputs: Vec<PersonInput>) -> Reply<()> {
    backend.engine()?.send_input(&id, inputs).await
}

#[command]
pub async fn is_own_run(backend: State<'_, Backend>, id: RunId) -> Reply<bool> {
    Ok(backend.engine()?.is_own_run(&id))
}

#[command]
pub async fn approve(backend: State<'_, Backend>, id: RunId, approved: bool) -> Reply<()> {
    backend.engine()?.approve(&id, approved)
}
