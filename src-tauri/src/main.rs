//! The Waymark window: a webview, and the commands that join it to the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod desktop;
mod facts;
mod screenshots;
mod watching;

use tauri::{Manager, RunEvent, Wry, async_runtime};
use tracing_subscriber::EnvFilter;
use waymark_engine::{Config, Engine};
use waymark_protocol::Problem;

/// The engine, or why it could not open. The window opens either way, so that it can say why.
struct Backend(Result<Engine, Problem>);

fn engine(app: &impl Manager<Wry>) -> Result<&Engine, Problem> {
    app.state::<Backend>().inner().0.as_ref().map_err(Problem::clone)
}

fn main() -> tauri::Result<()> {
    waymark_engine::register_as_reader();
    tracing_subscriber::fmt().with_env_filter(EnvFilter::from_env("WAYMARK_LOG")).with_writer(std::io::stderr).init();

    let app = tauri::Builder::default()
        .manage(Backend(async_runtime::block_on(async { Engine::open(Config::from_env()?) })))
        .manage(watching::Watches::default())
        .register_asynchronous_uri_scheme_protocol(screenshots::SCHEME, screenshots::serve)
        .plugin(desktop::keep_to_the_app())
        .on_window_event(desktop::let_go_once_seen)
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?;

    if let Ok(engine) = engine(&app) {
        async_runtime::spawn(engine.clone().keep_schedules());
    }
    app.run(|app, event| {
        if let (RunEvent::Exit, Ok(engine)) = (event, engine(app)) {
            async_runtime::block_on(engine.shutdown());
        }
    });
    Ok(())
}
