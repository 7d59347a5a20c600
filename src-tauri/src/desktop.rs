//! What the window asks of the desktop around it.

use std::ffi::OsStr;

use tauri::plugin::{Builder, TauriPlugin};
use tauri::{AppHandle, Manager, UserAttentionType, WebviewWindow, Wry, async_runtime};
use url::Url;
use waymark_protocol::{Problem, ProblemCode};

use crate::facts::ShellFault;

pub fn main_window(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window("main")
}

pub fn bring_forward(app: &AppHandle) {
    if let Some(window) = main_window(app) {
        let _ = (window.show(), window.unminimize(), window.set_focus());
    }
}

/// Only while the window is behind: in front, it shows the same in place.
pub fn notify(window: &WebviewWindow, title: String, body: String) {
    if window.is_focused().unwrap_or(false) {
        return;
    }
    let _ = window.request_user_attention(Some(UserAttentionType::Informational));
    announce(title, body);
}

/// A desktop without a notification service shows nothing.
pub fn announce(title: String, body: String) {
    async_runtime::spawn_blocking(move || {
        drop(notify_rust::Notification::new().appname("Waymark").summary(&title).body(&as_plain_text(&body)).show());
    });
}

/// Window managers will not raise a window without giving it the keyboard, but all will keep one on top.
pub fn keep_in_view(window: &WebviewWindow, wanted: bool) {
    let _ = window.set_always_on_top(wanted && !window.is_focused().unwrap_or(false));
}

/// Linux desktops read a notification's body as markup.
fn as_plain_text(body: &str) -> String {
    match cfg!(target_os = "linux") {
        true => body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        false => body.into(),
    }
}

pub fn open_link(url: &str) -> Result<(), Problem> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    open(url.ok_or_else(|| Problem::new(ProblemCode::BadInput, ShellFault::NotWeb))?.as_str())
}

pub fn open(place: impl AsRef<OsStr>) -> Result<(), Problem> {
    open::that_detached(&place).map_err(|error| {
        let place = place.as_ref().display().to_string();
        Problem::new(ProblemCode::NotFound, ShellFault::NoProgram { place, error: error.to_string() })
    })
}

/// The webview can call every command, so it never leaves Waymark's own page.
pub fn keep_to_the_app() -> TauriPlugin<Wry> {
    Builder::new("keep-to-the-app").on_navigation(|_, url| is_the_app(url)).build()
}

fn is_the_app(url: &Url) -> bool {
    let host = url.host_str();
    url.scheme() == "tauri" || host == Some("tauri.localhost") || (tauri::is_dev() && host == Some("localhost"))
}
