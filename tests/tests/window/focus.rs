//! Whose the keyboard is, with a visible browser and real key presses.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use serde_json::json;
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel, wait_for};

use crate::desktop::Desktop;
use crate::window::Window;

const BUSY: &str = r#"<title>Shop</title><input aria-label=Search id=search> <a href=/other target=_blank>Tab</a>
<button onclick="open('/other', '', 'width=500,height=400')">Pop-up</button> <button onclick="alert('Hello')">Alert</button>
<select aria-label=Size><option>Small<option>Large</select> <a href=/other download=file.txt>File</a>
<button onclick="window.focus(); said.textContent = `Focused: ${document.hasFocus()}, holding (${search.value})`">Tell</button>
<p id=said></p>"#;
const OTHER: &str = "<title>Other</title><button onclick=\"this.textContent = 'Pressed'\">Press</button>";
const LOGIN: &str = r#"<input aria-label=Name style="position: fixed; inset: 0; width: 100%; height: 100%"
  oninput="document.title = value == 'li.wei.from.accounts' ? 'Known' : 'Unknown'">"#;
const CHECKOUT: &str = "<button onclick=\"this.textContent = 'Paid'\">Pay now</button>";
const SENTENCE: &str = "take the cheapest one, not the first. ";

fn showing_the_browser(model: &ScriptedModel) -> Home {
    let home = Home::default();
    let settings = json!({"version": 1, "model": {"base_url": model.base_url(), "model": ScriptedModel::NAME}});
    home.file("settings.json", settings.to_string());
    home
}

/// A model that gives its first reply only once the sender is dropped.
fn held(script: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static) -> (ScriptedModel, mpsc::Sender<()>) {
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let model = ScriptedModel::start(move |request| {
        let _ = released.lock().unwrap().recv();
        script(request)
    });
    (model, release)
}

fn click(request: &ModelRequest, name: &str) -> Reply {
    Reply::call("click", json!({"id": request.id(&format!("\"{name}\""))}))
}

impl Desktop {
    fn type_keys(&self, text: &str) {
        self.xdotool(&["type", "--delay", "120", text]);
    }

    /// The window, and the number that the window manager knows it by.
    async fn start_task(&self, task: &str, url: &str) -> (Window, u32) {
        let window = self.open_window().await;
        let own = wait_for("the window to have the focus", || self.active_window());
        window.start_task(task, url).await;
        wait_for("the browser's window", || (self.stack().len() == 2).then_some(()));
        (window, own)
    }

    #[track_caller]
    fn assert_in_front(&self, own: u32) {
        assert_eq!(self.active_window(), Some(own));
        // A new window is on top for an instant.
        wait_for("the window to be the topmost", || (self.stack().last() == Some(&own)).then_some(()));
    }
}

impl Window {
    /// Waits for as long as keys keep arriving, which on a busy machine is long after they were pressed.
    async fn comes_to_hold(&self, name: &str, text: &str) {
        let (mut held, mut idle_looks) = (String::new(), 0);
        while held != text && idle_looks < 200 {
            tokio::time::sleep(Duration::from_millis(100)).await;
            let before = std::mem::replace(&mut held, self.value(name).await);
            idle_looks = if held == before { idle_looks + 1 } else { 0 };
        }
        assert_eq!(held, text);
    }
}

#[tokio::test]
async fn all_that_is_typed_while_the_agent_works_arrives_in_the_window() {
    let is_done = Arc::new(AtomicBool::new(false));
    let done = is_done.clone();
    let (model, release) = held(move |request| match request.number {
        1 => Reply::call("type", json!({"id": request.id("\"Search\""), "text": "tea"})),
        2 => click(request, "Tab"),
        3 => Reply::call("switch_tab", json!({"tab": 1})),
        4 => Reply::call("close_tab", json!({"tab": 2})),
        5 => click(request, "Pop-up"),
        6 => click(request, "Press"),
        7 => Reply::call("close_tab", json!({"tab": 2})),
        8 => click(request, "Alert").and("dialog", json!({"accept": true})),
        9 => click(request, "Size").and("press", json!({"key": "Escape"})),
        10 => Reply::call("select", json!({"id": request.id("\"Size\""), "option": "Large"})),
        11 => click(request, "File"),
        12 => click(request, "Tell"),
        _ => {
            done.store(true, Ordering::SeqCst);
            Reply::never()
        }
    });
    let (home, pages) = (showing_the_browser(&model), Pages::serve(&[("/", BUSY), ("/other", OTHER)]));
    let desktop = Desktop::start(home.path(), "");
    let (window, own) = desktop.start_task("Look around", &pages.url("/")).await;
    model.request(1);
    desktop.assert_in_front(own);

    window.click("[name=correction]", "").await;
    drop(release);
    let mut typed = String::new();
    wait_for("the agent to be done", || {
        desktop.type_keys(SENTENCE);
        typed += SENTENCE;
        desktop.assert_in_front(own);
        is_done.load(Ordering::SeqCst).then_some(())
    });
    window.comes_to_hold("correction", &typed).await;
    assert!(model.request(7).last().contains("\"Pressed\""));
    let page = model.request(13);
    assert!(page.last().contains("Focused: true, holding (tea)") && page.last().contains("Large"), "{}", page.last());
}

#[tokio::test]
async fn a_name_typed_in_a_take_over_arrives_in_order_though_the_browser_is_minimised() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("ask_user", json!({"question": "Could you sign in?"})),
        _ => Reply::never(),
    });
    let (home, pages) = (showing_the_browser(&model), Pages::serve(&[("/", LOGIN)]));
    let desktop = Desktop::start(home.path(), "");
    let (window, own) = desktop.start_task("Sign in", &pages.url("/")).await;
    window.find(".live-question", "Could you sign in?").await;
    let browser = desktop.stack()[0].to_string();
    desktop.xdotool(&["windowminimize", "--sync", &browser]);

    window.click(".run-header button", "Take over").await;
    window.find(".live-picture canvas:not([hidden])", "").await;
    window.click(".live-surface", "").await;
    desktop.type_keys("li.wei.from.accounts");
    wait_for("the whole name", || desktop.xdotool(&["getwindowname", &browser]).starts_with("Known").then_some(()));
    desktop.assert_in_front(own);
}

#[tokio::test]
async fn an_approval_comes_into_view_and_takes_no_key_of_a_sentence() {
    let (model, release) = held(|request| match request.find("Pay now") {
        Some(_) => click(request, "Pay now"),
        None => Reply::finish("Paid."),
    });
    let (home, pages) = (showing_the_browser(&model), Pages::serve(&[("/", CHECKOUT)]));
    let desktop = Desktop::start(home.path(), "");
    let (window, own) = desktop.start_task("Pay the bill", &pages.url("/")).await;
    model.request(1);
    window.click("[name=correction]", "").await;
    desktop.type_keys("wait, ");
    window.comes_to_hold("correction", "wait, ").await;
    let browser = desktop.stack()[0];
    desktop.turn_to(browser);

    drop(release);
    window.find(".live-approval button:enabled", "Allow").await;
    wait_for("the approval to be on top", || (desktop.stack() == [browser, own]).then_some(()));
    assert_eq!(desktop.active_window(), Some(browser));

    desktop.turn_to(own);
    desktop.type_keys(SENTENCE);
    window.comes_to_hold("correction", &format!("wait, {SENTENCE}")).await;
    window.picture("approval-while-typing").await;
    desktop.xdotool(&["key", "Return"]);
    window.find(".live-correction [role=status]", "cheapest").await;
    window.find(".run-header[data-standing=asking]", "").await;
    assert_eq!(model.requests().len(), 1);
    desktop.turn_to(browser);
    wait_for("the window to give way again", || (desktop.stack() == [own, browser]).then_some(()));
}
