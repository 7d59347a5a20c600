//! The tray icon, which lets Waymark go on with its window closed. Without one, the window is never left hidden.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tauri::menu::{Menu, MenuEvent, MenuItem, PredefinedMenuItem};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Manager, Window, Wry, async_runtime};
use waymark_protocol::{DesktopEvent, Hold, RunResult};

use crate::backend::{enabled_schedules, engine, language, say};
use crate::events::Events;
use crate::facts::TrayWords;
use crate::{desktop, quitting};

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
/// A panel may start after Waymark at a login, or be restarted.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_RUNS: usize = 8;

/// The ids of the menu's items. A run's is its own, and one that only informs has none.
const OPEN: &str = "open";
const QUIT: &str = "quit";

#[derive(Default)]
pub struct Tray {
    is_shown: AtomicBool,
}

#[derive(PartialEq)]
enum Line {
    Item { id: Option<String>, text: String },
    Rule,
}

pub fn is_shown(app: &impl Manager<Wry>) -> bool {
    app.state::<Tray>().is_shown.load(Ordering::SeqCst)
}

/// Hides the window if the tray can bring it back, and says so the first time.
pub fn take_in(window: &Window) -> bool {
    static TOLD: Once = Once::new();
    let is_hidden = is_shown(window) && window.hide().is_ok();
    if is_hidden {
        let language = language(window);
        TOLD.call_once(|| desktop::announce(say(TrayWords::Stays, language), say(TrayWords::StaysHint, language)));
    }
    is_hidden
}

pub fn keep(app: AppHandle) {
    thread::spawn(move || {
        let (mut has_host, mut made, mut listed, mut last_shown) = (host_probe(), None, Vec::new(), Instant::now());
        loop {
            let icon = if has_host() { made.get_or_insert_with(|| make(&app)).as_ref() } else { None };
            app.state::<Tray>().is_shown.store(icon.is_some(), Ordering::SeqCst);
            if let Some(icon) = icon {
                last_shown = Instant::now();
                let lines = async_runtime::block_on(lines(&app));
                if lines != listed && list(&app, icon, &lines).is_ok() {
                    listed = lines;
                }
            } else if last_shown.elapsed() > PATIENCE && is_window_hidden(&app) {
                desktop::bring_forward(&app);
            }
            thread::sleep(LOOK_INTERVAL);
        }
    });
}

fn is_window_hidden(app: &AppHandle) -> bool {
    desktop::main_window(app).is_some_and(|window| matches!(window.is_visible(), Ok(false)))
}

/// Making an icon succeeds even where no panel would show it, so the panel is asked.
#[cfg(target_os = "linux")]
fn host_probe() -> impl FnMut() -> bool {
    use dbus::blocking::Connection;
    use dbus::blocking::stdintf::org_freedesktop_dbus::Properties;

    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let bus = Connection::new_session().ok();
    move || {
        bus.as_ref().is_some_and(|bus| {
            let watcher = bus.with_proxy(WATCHER, "/StatusNotifierWatcher", Duration::from_secs(5));
            watcher.get(WATCHER, "IsStatusNotifierHostRegistered").unwrap_or(false)
        })
    }
}

#[cfg(not(target_os = "linux"))]
fn host_probe() -> impl FnMut() -> bool {
    || true
}

/// On Linux this panics on the main thread if the indicator library is not installed.
fn make(app: &AppHandle) -> Option<TrayIcon> {
    let (give, given) = mpsc::channel();
    let handle = app.clone();
    let build = move || {
        let icon = TrayIconBuilder::new().icon(handle.default_window_icon()?.clone()).tooltip("Waymark");
        icon.menu(&Menu::new(&handle).ok()?).on_menu_event(on_choice).build(&handle).ok()
    };
    app.run_on_main_thread(move || drop(give.send(panic::catch_unwind(AssertUnwindSafe(build))))).ok()?;
    given.recv().ok()?.ok()?
}

fn on_choice(app: &AppHandle, choice: MenuEvent) {
    match choice.id().as_ref() {
        QUIT => quitting::request(app),
        OPEN => desktop::bring_forward(app),
        run => {
            app.state::<Events>().tell(DesktopEvent::RunChosen { id: run.into() });
            desktop::bring_forward(app);
        }
    }
}

async fn lines(app: &AppHandle) -> Vec<Line> {
    let language = language(app);
    let item = |id: Option<&str>, words: TrayWords| Line::Item { id: id.map(Into::into), text: say(words, language) };
    let (mut runs, schedules) = match engine(app) {
        Ok(engine) => (engine.own_runs().await.unwrap_or_default(), enabled_schedules(engine)),
        Err(_) => (Vec::new(), 0),
    };
    runs.sort_by_key(|run| !matches!(standing(run), TrayWords::Waiting { .. }));
    let unlisted = runs.len().saturating_sub(MOST_RUNS);
    let notes = [
        runs.is_empty().then_some(TrayWords::Idle),
        (unlisted > 0).then_some(TrayWords::More { count: unlisted }),
        (schedules > 0).then_some(TrayWords::Scheduled { count: schedules }),
    ];
    let mut lines = vec![item(Some(OPEN), TrayWords::Open), Line::Rule];
    lines.extend(runs.iter().take(MOST_RUNS).map(|run| item(Some(&run.id), standing(run))));
    lines.extend(notes.into_iter().flatten().map(|note| item(None, note)));
    lines.extend([Line::Rule, item(Some(QUIT), TrayWords::Quit)]);
    lines
}

fn standing(run: &RunResult) -> TrayWords {
    let task = run.task.clone();
    match run.hold {
        None => TrayWords::Running { task },
        Some(Hold::Queued) => TrayWords::Queued { task },
        Some(Hold::Paused) => TrayWords::Paused { task },
        Some(Hold::Asking | Hold::TakenOver) => TrayWords::Waiting { task },
    }
}

fn list(app: &AppHandle, icon: &TrayIcon, lines: &[Line]) -> tauri::Result<()> {
    let menu = Menu::new(app)?;
    for line in lines {
        match line {
            Line::Rule => menu.append(&PredefinedMenuItem::separator(app)?)?,
            Line::Item { id, text } => {
                // A single ampersand marks a shortcut key.
                let (text, is_enabled) = (text.replace('&', "&&"), id.is_some());
                menu.append(&MenuItem::with_id(
                    app,
                    id.as_deref().unwrap_or_default(),
                    text,
                    is_enabled,
                    None::<&str>,
                )?)?;
            }
        }
    }
    icon.set_menu(Some(menu))
}
