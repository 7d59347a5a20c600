//! Each command makes one call on the engine. All are `async`, which keeps them off the UI thread.

use std::path::PathBuf;

use tauri::{State, command};
use waymark_engine::RunOptions;
use waymark_protocol::{
    Calibration, ConnectionTest, Language, LocalServer, ModelSettings, Preset, Problem, RunId, RunResult, Sample,
    Settings, Task,
};

use crate::Backend;

type Reply<T> = Result<T, Problem>;

/// Someone is at the window, so a run may ask and wait.
fn attended() -> RunOptions {
    RunOptions { attended: true, ..Default::default() }
}

#[command]
pub async fn start(backend: State<'_, Backend>, task: Task) -> Reply<RunId> {
    backend.engine()?.start(task, attended()).await
}

#[command]
pub async fn samples(backend: State<'_, Backend>, language: Language) -> Reply<Vec<Sample>> {
    backend.engine()?.samples(language).await
}

#[command]
pub async fn play_sample(backend: State<'_, Backend>, id: String, language: Language) -> Reply<RunId> {
    backend.engine()?.play_sample(&id, language, attended()).await
}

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
pub async fn history(backend: State<'_, Backend>, limit: u32, offset: u32) -> Reply<Vec<RunResult>> {
    backend.engine()?.history(limit, offset).await
}

#[command]
pub async fn settings(backend: State<'_, Backend>) -> Reply<Settings> {
    backend.engine()?.settings()
}

#[command]
pub async fn save_settings(backend: State<'_, Backend>, settings: Settings) -> Reply<()> {
    backend.engine()?.save_settings(&settings)
}

#[command]
pub async fn has_api_key(backend: State<'_, Backend>, base_url: String) -> Reply<bool> {
    Ok(backend.engine()?.has_api_key(&base_url))
}

#[command]
pub async fn save_api_key(backend: State<'_, Backend>, base_url: String, key: String) -> Reply<()> {
    backend.engine()?.save_api_key(&base_url, &key)
}

#[command]
pub async fn presets(backend: State<'_, Backend>) -> Reply<Vec<Preset>> {
    Ok(backend.engine()?.presets())
}

#[command]
pub async fn test_connection(
    backend: State<'_, Backend>,
    model: ModelSettings,
    key: Option<String>,
) -> Reply<ConnectionTest> {
    backend.engine()?.test_connection(&model, key.as_deref()).await
}

#[command]
pub async fn detect_local_servers(backend: State<'_, Backend>) -> Reply<Vec<LocalServer>> {
    Ok(backend.engine()?.detect_local_servers().await)
}

#[command]
pub async fn calibrate(backend: State<'_, Backend>) -> Reply<Calibration> {
    backend.engine()?.calibrate(RunOptions { headless: true, ..Default::default() }).await
}

/// The engine chooses the folder, so the webview never names a path to write to.
#[command]
pub async fn export(backend: State<'_, Backend>, id: RunId) -> Reply<PathBuf> {
    let engine = backend.engine()?;
    let folder = engine.export_folder();
    engine.export(&id, &folder).await
}
