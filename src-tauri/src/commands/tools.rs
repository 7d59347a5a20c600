//! Setting up the tools beyond the browser, and fetching what they made.

use std::path::PathBuf;

use tauri::ipc::Request;
use tauri::{State, command};
use waymark_protocol::{ImportReport, McpServer, RunId, Search, SecretGrant, Service};

use super::{Reply, sent_file};
use crate::Backend;

#[command]
pub async fn try_search(backend: State<'_, Backend>, query: String) -> Reply<Search> {
    backend.engine()?.try_search(&query).await
}

#[command]
pub async fn has_service_key(backend: State<'_, Backend>, service: Service) -> Reply<bool> {
    Ok(backend.engine()?.has_service_key(service))
}

#[command]
pub async fn save_service_key(backend: State<'_, Backend>, service: Service, key: String) -> Reply<()> {
    backend.engine()?.save_service_key(service, &key)
}

#[command]
pub async fn secrets(backend: State<'_, Backend>) -> Reply<Vec<SecretGrant>> {
    backend.engine()?.secrets()
}

#[command]
pub async fn save_secret(backend: State<'_, Backend>, grant: SecretGrant, value: String) -> Reply<()> {
    backend.engine()?.save_secret(&grant, &value)
}

#[command]
pub async fn delete_secret(backend: State<'_, Backend>, name: String) -> Reply<()> {
    backend.engine()?.delete_secret(&name)
}

#[command]
pub async fn mcp_config(backend: State<'_, Backend>) -> Reply<String> {
    backend.engine()?.mcp_config()
}

#[command]
pub async fn save_mcp_config(backend: State<'_, Backend>, text: String) -> Reply<()> {
    backend.engine()?.save_mcp_config(&text)
}

#[command]
pub async fn mcp_servers(backend: State<'_, Backend>) -> Reply<Vec<McpServer>> {
    backend.engine()?.mcp_servers().await
}

#[command]
pub async fn import_file(backend: State<'_, Backend>, request: Request<'_>) -> Reply<ImportReport> {
    let (name, bytes) = sent_file(&request)?;
    backend.engine()?.import_file(&name, &bytes)
}

#[command]
pub async fn save_made_file(backend: State<'_, Backend>, id: RunId, path: String) -> Reply<PathBuf> {
    let engine = backend.engine()?;
    engine.save_made_file(&id, &path, &engine.export_folder()).await
}
