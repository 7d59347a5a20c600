//! Site notes.

use tauri::ipc::Request;
use tauri::{State, command};
use waymark_protocol::{NoteSummary, Recall};

use super::{Reply, sent_file};
use crate::Backend;

#[command]
pub async fn notes(backend: State<'_, Backend>) -> Reply<Vec<NoteSummary>> {
    backend.engine()?.notes().await
}

#[command]
pub async fn note_text(backend: State<'_, Backend>, name: String) -> Reply<String> {
    backend.engine()?.note_text(&name)
}

#[command]
pub async fn save_note(backend: State<'_, Backend>, name: String, text: String) -> Reply<()> {
    backend.engine()?.save_note(&name, &text)
}

#[command]
pub async fn delete_note(backend: State<'_, Backend>, name: String) -> Reply<()> {
    backend.engine()?.delete_note(&name)
}

#[command]
pub async fn import_note(backend: State<'_, Backend>, request: Request<'_>) -> Reply<String> {
    let (name, bytes) = sent_file(&request)?;
    backend.engine()?.import_note(&name, &bytes)
}

#[command]
pub async fn search_notes(backend: State<'_, Backend>, query: String, url: Option<String>) -> Reply<Recall> {
    backend.engine()?.search_notes(&query, url.as_deref()).await
}
