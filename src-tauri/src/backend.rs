//! The engine, as every part of the shell reaches it.

use tauri::{Manager, Wry};
use waymark_engine::{Engine, system_language};
use waymark_protocol::{Fact, Language, Problem};

/// The engine, or why it could not open. The window opens either way, so that it can say why.
pub struct Backend(pub Result<Engine, Problem>);

pub fn engine(app: &impl Manager<Wry>) -> Result<&Engine, Problem> {
    app.state::<Backend>().inner().0.as_ref().map_err(Problem::clone)
}

/// The person's language, for what the shell shows outside the webview.
pub fn language(app: &impl Manager<Wry>) -> Language {
    engine(app).and_then(Engine::settings).ok().and_then(|settings| settings.language).unwrap_or_else(system_language)
}

pub fn say(words: impl Into<Fact>, language: Language) -> String {
    words.into().say(language).unwrap_or_default()
}

pub fn enabled_schedules(engine: &Engine) -> usize {
    engine.schedules().unwrap_or_default().iter().filter(|status| status.schedule.enabled).count()
}
