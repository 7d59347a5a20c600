//! Past runs.

use std::path::PathBuf;

use tauri::{State, command};
use waymark_protocol::{DiskUse, ExportFormat, HistoryFacets, HistoryPage, HistoryQuery, Language, RunEvent, RunId};

use super::Reply;
use crate::Backend;

#[command]
pub async fn search_history(
    backend: State<'_, Backend>,
    query: HistoryQuery,
    before: Option<i64>,
    limit: u32,
) -> Reply<HistoryPage> {
    backend.engine()?.search_history(query, before, limit).await
}

#[command]
pub async fn history_facets(backend: State<'_, Backend>) -> Reply<HistoryFacets> {
    backend.engine()?.history_facets().await
}

#[command]
pub async fn events(backend: State<'_, Backend>, id: RunId) -> Reply<Vec<RunEvent>> {
    backend.engine()?.events(&id).await
}

#[command]
pub async fn request(backend: State<'_, Backend>, hash: String) -> Reply<String> {
    Ok(String::from_utf8_lossy(&backend.engine()?.blob(&hash).await?).into_owned())
}

#[command]
pub async fn star(backend: State<'_, Backend>, id: RunId, starred: bool) -> Reply<()> {
    backend.engine()?.star(&id, starred).await
}

#[command]
pub async fn delete_runs(backend: State<'_, Backend>, ids: Vec<RunId>) -> Reply<()> {
    backend.engine()?.delete_runs(ids).await
}

#[command]
pub async fn restore_runs(backend: State<'_, Backend>, ids: Vec<RunId>) -> Reply<()> {
    backend.engine()?.restore_runs(ids).await
}

#[command]
pub async fn disk_use(backend: State<'_, Backend>) -> Reply<DiskUse> {
    backend.engine()?.disk_use().await
}

#[command]
pub async fn tidy_history(backend: State<'_, Backend>) -> Reply<u64> {
    backend.engine()?.tidy_history().await
}

#[command]
pub async fn export(
    backend: State<'_, Backend>,
    id: RunId,
    format: ExportFormat,
    language: Language,
) -> Reply<PathBuf> {
    // The engine chooses the folder, so the webview never names a path to write to.
    let engine = backend.engine()?;
    engine.export_as(&id, format, language, &engine.export_folder()).await
}
