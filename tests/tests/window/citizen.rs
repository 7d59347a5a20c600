//! Waymark on the desktop: a second start, the tray, quitting, and results as files.

use std::{env, fs};

use serde_json::{Value, json};
use waymark_tests::{Home, Pages, Reply, ScriptedModel, wait_for};

use crate::desktop::Desktop;
use crate::panel::Panel;
use crate::steering::home_with;
use crate::window::Window;

const PRICES: &str = "name,price\nkettle,40\n";
const QUESTION: &str = "Quit Waymark?";

impl Desktop {
    /// Waits for a window with this title to have the keyboard.
    fn turned_to(&self, title: &str) -> u32 {
        let is_it = |window: &u32| self.xdotool(&["getwindowname", &window.to_string()]).trim() == title;
        wait_for(title, || self.active_window().filter(is_it))
    }

    fn close_window(&self) {
        self.turned_to("Waymark");
        self.xdotool(&["key", "alt+F4"]);
    }

    fn wait_for_no_window(&self) {
        wait_for("the windows to go", || self.stack().is_empty().then_some(()));
    }

    fn save_as(&self, name: &str) {
        self.turned_to("Save as");
        self.xdotool(&["key", "ctrl+a"]);
        self.xdotool(&["type", name]);
        self.xdotool(&["key", "Return"]);
    }
}

fn last_run(home: &Home) -> Value {
    home.waymark(&["history", "list", "--json"]).json()[0].take()
}

#[tokio::test]
async fn with_no_tray_files_are_opened_and_closing_asks_before_it_interrupts() {
    let model = ScriptedModel::start(|request| match request.body.to_string().contains("Keep watch") {
        true => Reply::never(),
        false if request.number == 1 => Reply::call("write_file", json!({"path": "prices.csv", "text": PRICES}))
            .and("write_file", json!({"path": "page.html", "text": "<p>Kettles"})),
        false => Reply::finish("Written."),
    });
    let (home, pages, user) = (home_with(&model), Pages::serve(&[("/", "<p>kettle 40")]), Home::default());
    user.script("xdg-open", r#"echo "$1" >> "$HOME/opened""#);
    let folder = user.path().to_str().unwrap();
    let path = format!("{folder}:{}", env::var("PATH").unwrap());
    let desktop = Desktop::start_with(home.path(), "", &[("HOME", folder), ("PATH", &path)]);
    let window = desktop.open_window().await;
    window.start_task("Note the prices", &pages.url("/")).await;
    window.outcome().await;
    use_the_files(&desktop, &window, &home, &user).await;

    window.go_to("Help").await;
    window.find(".about", env!("CARGO_PKG_VERSION")).await;
    window.survey("help").await;
    window.click("dialog button", "Find out what is wrong").await;
    window.click("main button", "General").await;
    window.find("main", "This desktop has no tray").await;
    let entries = || fs::read_dir(user.path().join(".config/autostart")).map_or(0, Iterator::count);
    for (choice, count) in [("On", 1), ("Off", 0)] {
        window.click("[aria-label='Start at login'] button", choice).await;
        window.find("[aria-label='Start at login'] [aria-checked=true]", choice).await;
        assert_eq!(entries(), count);
    }
    window.survey("desktop-settings").await;

    window.start_task("Keep watch", &pages.url("/")).await;
    let own = desktop.look_away();
    assert_eq!(desktop.start_program(&home).wait().code, Some(0));
    assert_eq!((desktop.turned_to("Waymark"), desktop.stack()), (own, vec![own]));

    desktop.close_window();
    desktop.turned_to(QUESTION);
    desktop.xdotool(&["key", "Escape"]);
    desktop.turned_to("Waymark");
    assert_eq!(last_run(&home)["outcome"], "running");
    desktop.close_window();
    desktop.turned_to(QUESTION);
    desktop.xdotool(&["key", "Return"]);
    desktop.wait_for_no_window();
    let run = last_run(&home);
    assert_eq!([&run["outcome"], &run["problem"]["fact"]["kind"]], ["interrupted", "RunFault.Quit"]);
}

/// The desktop has no downloads folder, so copies land in the home folder.
async fn use_the_files(desktop: &Desktop, window: &Window, home: &Home, user: &Home) {
    let opened = |count: usize| {
        let lines = || fs::read_to_string(user.path().join("opened")).ok();
        wait_for("a file to be opened", || lines()?.lines().nth(count - 1).map(std::path::PathBuf::from))
    };
    window.click("[aria-label='Open prices.csv']", "").await;
    assert!(fs::read_to_string(opened(1)).unwrap().contains("kettle,40"));
    window.click("[aria-label='Open page.html']", "").await;
    window.find(".toast", "can run code").await;
    assert_eq!(opened(2), home.path().join("exports"));

    window.click("[aria-label='Save prices.csv as…']", "").await;
    desktop.save_as("mine");
    window.find(".toast", "mine.csv").await;
    assert_eq!(fs::read(home.path().join("exports/mine.csv")).unwrap(), fs::read(opened(1)).unwrap());
    window.click(".run-header button", "Export").await;
    window.click("[role=menuitem]", "Save as").await;
    desktop.save_as("answer.json");
    window.find(".toast", "answer.json").await;
    window.survey("files").await;
    window.click(".toast-actions button", "Open").await;
    let rows: Value = serde_json::from_slice(&fs::read(opened(3)).unwrap()).unwrap();
    assert_eq!(rows, json!([{"answer": "Written."}]));
    while !window.texts(".toast").await.is_empty() {
        window.script("document.querySelector('.toast > button:last-child')?.click()", json!([])).await;
    }
}

#[tokio::test]
async fn with_a_tray_the_work_goes_on_behind_a_closed_window() {
    let model = ScriptedModel::start(|_| Reply::call("ask_user", json!({"question": "Steel or glass?"})));
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", "<p>Kettles")]));
    let desktop = Desktop::start(home.path(), "");
    let panel = Panel::start(&desktop.bus.address);
    let window = desktop.open_window().await;
    window.click(".composer button", "Options").await;
    window.fill("maxSteps", "17").await;
    window.start_task("Price R&D kettles", &pages.url("/")).await;
    window.script("setTimeout(() => location.reload())", json!([])).await;
    window.click(".composer button", "Options").await;
    assert_eq!([window.value("maxSteps").await, window.value("task").await], ["17", ""]);

    panel.choose("Open Waymark");
    desktop.close_window();
    desktop.wait_for_no_window();
    panel.choose("Waiting for you: Price R&D kettles");
    desktop.turned_to("Waymark");
    window.find(".live-question", "Steel or glass?").await;

    window.go_to("Settings").await;
    window.click("main button", "General").await;
    window.click("[role=radio]", "中文").await;
    panel.choose("退出");
    desktop.turned_to("要退出 Waymark 吗？");
    desktop.xdotool(&["key", "Return"]);
    desktop.wait_for_no_window();
    assert_eq!(last_run(&home)["problem"]["fact"]["kind"], "RunFault.Quit");
}
