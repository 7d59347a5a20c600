//! Asks before work is ended. The dialog is the system's, so that a stuck webview can still be quit.

use std::sync::atomic::{AtomicBool, Ordering};

use tauri::{AppHandle, async_runtime};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};
use waymark_engine::Engine;

use crate::backend::{enabled_schedules, engine, language, say};
use crate::facts::{QuitWords, TrayWords};

static IS_ASKING: AtomicBool = AtomicBool::new(false);

pub fn request(app: &AppHandle) {
    if IS_ASKING.swap(true, Ordering::SeqCst) {
        return;
    }
    let app = app.clone();
    async_runtime::spawn(async move {
        let losses = match engine(&app) {
            Ok(engine) => losses(engine).await,
            Err(_) => Vec::new(),
        };
        if losses.is_empty() { app.exit(0) } else { ask(app, &losses) }
    });
}

async fn losses(engine: &Engine) -> Vec<QuitWords> {
    let runs = engine.own_runs().await.unwrap_or_default();
    let all = [
        runs.first().map(|first| QuitWords::Runs { count: runs.len(), task: first.task.clone() }),
        engine.has_jobs().then_some(QuitWords::Jobs),
        (enabled_schedules(engine) > 0).then_some(QuitWords::Schedules),
    ];
    all.into_iter().flatten().collect()
}

fn ask(app: AppHandle, losses: &[QuitWords]) {
    let language = language(&app);
    let text: Vec<_> = losses.iter().map(|loss| say(loss, language)).collect();
    let buttons = MessageDialogButtons::OkCancelCustom(say(TrayWords::Quit, language), say(QuitWords::Stay, language));
    let dialog = app.dialog().message(text.join("\n\n")).title(say(QuitWords::Question, language));
    dialog.kind(MessageDialogKind::Warning).buttons(buttons).show(move |agreed| match agreed {
        true => app.exit(0),
        false => IS_ASKING.store(false, Ordering::SeqCst),
    });
}
