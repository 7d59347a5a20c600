//! Evaluations.

use tauri::ipc::Request;
use tauri::{State, command};
use waymark_engine::RunOptions;
use waymark_protocol::{EvalRequest, Evaluation, Suite};

use super::{Reply, sent_file};
use crate::Backend;

#[command]
pub async fn suites(backend: State<'_, Backend>) -> Reply<Vec<Suite>> {
    backend.engine()?.suites()
}

#[command]
pub async fn import_suite(backend: State<'_, Backend>, request: Request<'_>) -> Reply<String> {
    let (name, bytes) = sent_file(&request)?;
    backend.engine()?.import_suite(&name, &bytes)
}

#[command]
pub async fn start_eval(backend: State<'_, Backend>, request: EvalRequest) -> Reply<String> {
    backend.engine()?.start_eval(request, Default::default(), RunOptions { headless: true, ..Default::default() }).await
}

#[command]
pub async fn stop_eval(backend: State<'_, Backend>, id: String) -> Reply<()> {
    backend.engine()?.stop_eval(&id);
    Ok(())
}

#[command]
pub async fn evaluations(backend: State<'_, Backend>) -> Reply<Vec<Evaluation>> {
    backend.engine()?.evaluations().await
}

#[command]
pub async fn evaluation(backend: State<'_, Backend>, id: String) -> Reply<Evaluation> {
    backend.engine()?.evaluation(&id).await
}

#[command]
pub async fn delete_evaluation(backend: State<'_, Backend>, id: String) -> Reply<()> {
    backend.engine()?.delete_evaluation(&id).await
}
