//! The Waymark window: a webview, and the commands that join it to the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod backend;
mod commands;
mod desktop;
mod events;
mod facts;
mod files;
mod instance;
mod quitting;
mod screenshots;
mod tray;
mod watching;

use tauri::{Manager, RunEvent, Window, WindowEvent, async_runtime};
use tauri_plugin_window_state::StateFlags;
use tracing_subscriber::EnvFilter;
use waymark_engine::Engine;

use crate::backend::{Backend, engine};
use crate::instance::Instance;

fn main() -> tauri::Result<()> {
    waymark_engine::register_as_reader();
    tracing_subscriber::fmt().with_env_filter(EnvFilter::from_env("WAYMARK_LOG")).with_writer(std::io::stderr).init();

    let instance = Instance::of_this_start();
    let backend = Backend(async_runtime::block_on(async { Engine::open(instance.config.clone()?) }));
    // A home folder that cannot be opened is told of at once.
    let is_hidden = instance.is_at_login && backend.0.is_ok();
    let mut context = context();
    context.config_mut().app.windows[0].visible = !is_hidden;
    let geometry = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;

    let app = tauri::Builder::default()
        .plugin(instance.only_one(context.config_mut()))
        .plugin(instance.login_item())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(geometry).build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(desktop::keep_to_the_app())
        .manage(backend)
        .manage(instance)
        .manage(events::Events::default())
        .manage(tray::Tray::default())
        .manage(watching::Watches::default())
        .register_asynchronous_uri_scheme_protocol(screenshots::SCHEME, screenshots::serve)
        .on_window_event(on_window_event)
        .invoke_handler(commands::handler())
        .build(context)?;

    if let Ok(engine) = engine(&app) {
        async_runtime::spawn(engine.clone().keep_schedules());
    }
    app.run(|app, event| match event {
        RunEvent::Ready => tray::keep(app.clone()),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => desktop::bring_forward(app),
        RunEvent::Exit => {
            // A start during the wait below must not be handed to a window that is going.
            tauri_plugin_single_instance::destroy(app);
            if let Ok(engine) = engine(app) {
                async_runtime::block_on(engine.quit());
            }
        }
        _ => {}
    });
    Ok(())
}

/// Tauri compresses the UI into a cache with no lock. If the unit tests, which are compiled at the
/// same time, embedded it too, the program could get a half-written script and open blank.
fn context() -> tauri::Context {
    #[cfg(test)]
    unreachable!("unit tests open no window");
    #[cfg(not(test))]
    tauri::generate_context!()
}

fn on_window_event(window: &Window, event: &WindowEvent) {
    match event {
        // A window that the person has turned to has been seen, and may be covered again.
        WindowEvent::Focused(true) => drop(window.set_always_on_top(false)),
        WindowEvent::DragDrop(drag) => window.state::<events::Events>().follow(drag),
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            if !tray::take_in(window) {
                quitting::request(window.app_handle());
            }
        }
        _ => {}
    }
}
