//! Putting a task together, and starting it.

use tauri::ipc::Request;
use tauri::{State, command};
use waymark_protocol::{Attachment, Inputs, Language, Preview, Profile, RunId, Sample, Task};

use super::{Reply, attended, sent_file};
use crate::Backend;

#[command]
pub async fn start(backend: State<'_, Backend>, task: Task) -> Reply<RunId> {
    backend.engine()?.start(task, attended()).await
}

#[command]
pub async fn samples(backend: State<'_, Backend>, language: Language) -> Reply<Vec<Sample>> {
    backend.engine()?.samples(language).await
}

#[command]
pub async fn sample_task(backend: State<'_, Backend>, id: String, inputs: Inputs, language: Language) -> Reply<Task> {
    backend.engine()?.sample_task(&id, inputs, language).await
}

#[command]
pub async fn play_sample(backend: State<'_, Backend>, id: String, inputs: Inputs, language: Language) -> Reply<RunId> {
    backend.engine()?.play_sample_with(&id, inputs, language, attended()).await
}

#[command]
pub async fn task_of(backend: State<'_, Backend>, id: RunId) -> Reply<Task> {
    backend.engine()?.task_of(&id).await
}

#[command]
pub async fn run_again(backend: State<'_, Backend>, id: RunId, language: Language) -> Reply<RunId> {
    backend.engine()?.run_again(&id, language, attended()).await
}

#[command]
pub async fn attach(backend: State<'_, Backend>, request: Request<'_>) -> Reply<Attachment> {
    let (name, bytes) = sent_file(&request)?;
    backend.engine()?.attach(&name, bytes).await
}

#[command]
pub async fn preview(backend: State<'_, Backend>, url: String, profile: Option<String>) -> Reply<Preview> {
    backend.engine()?.preview(&url, profile.as_deref()).await
}

#[command]
pub async fn last_page(backend: State<'_, Backend>, id: RunId) -> Reply<Preview> {
    backend.engine()?.last_page(&id).await
}

#[command]
pub async fn profiles(backend: State<'_, Backend>) -> Reply<Vec<Profile>> {
    backend.engine()?.profiles()
}

#[command]
pub async fn create_profile(backend: State<'_, Backend>, name: String) -> Reply<()> {
    backend.engine()?.create_profile(&name)
}

#[command]
pub async fn delete_profile(backend: State<'_, Backend>, name: String) -> Reply<()> {
    backend.engine()?.delete_profile(&name)
}
