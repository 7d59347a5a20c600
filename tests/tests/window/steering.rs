//! Watching a run and stepping in: pause, one step, a correction, the queue, and a take-over.

use std::sync::{Mutex, mpsc};

use serde_json::{Value, json};
use waymark_tests::{Home, ModelRequest, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::window::{ENTER, Window};

const COUNTER: &str = r#"<meta charset="utf-8"><title>Basket</title><body style="font: 24px sans-serif; margin: 60px">
<h1>Basket</h1><p id="basket">0 teas</p>
<button onclick="basket.textContent = `${parseInt(basket.textContent) + 1} teas`">Add one</button>"#;

/// It tells only whether the code is right, so that any sight of the code itself is a leak.
const GATE: &str = r#"<meta charset="utf-8"><title>Sign in</title><body style="font: 24px sans-serif; height: 3000px">
<style>body > * { position: fixed; left: 900px; width: 300px; margin: 0; font: inherit }</style>
<p style="top: 100px">Enter the code</p>
<input id="code" aria-label="Code" style="top: 150px; height: 50px" onkeydown="event.key == 'Enter' && judge()">
<p id="pad" style="top: 300px; height: 100px; background: #def; user-select: none">Pad</p>
<p id="said" style="top: 500px"></p>
<script>
  const done = new Set();
  pad.ondblclick = () => done.add("double");
  pad.onmousedown = ({ x }) => (pad.onmouseup = (up) => up.x - x > 150 && done.add("drag"));
  onwheel = ({ deltaY }) => deltaY > 0 && done.add("wheel");
  const judge = () => (said.textContent = `${code.value == "t7p.Q49" + "口令" ? "Right" : "Wrong"} ${[...done].sort()}`);
</script>"#;

const BACKSPACE: &str = "\u{E003}";
const SHIFT_ESCAPE: &str = "\u{E008}\u{E00C}\u{E000}";

/// A home whose settings name the model, with one run at a time.
pub fn home_with(model: &ScriptedModel) -> Home {
    let home = Home::default();
    let model = json!({"base_url": model.base_url(), "model": ScriptedModel::NAME});
    let settings = json!({"version": 1, "model": model, "parallel_runs": 1, "browser": {"headless": true}});
    home.file("settings.json", settings.to_string());
    home
}

fn mentions(request: &ModelRequest, text: &str) -> bool {
    request.body.to_string().contains(text)
}

impl Window {
    pub async fn start_task(&self, task: &str, url: &str) {
        self.go_to("New task").await;
        self.fill("task", task).await;
        self.fill("url", url).await;
        self.click("[type=submit]", "Run").await;
        self.find(".run-header h1", task).await;
    }

    async fn stands(&self, standing: &str) {
        self.find(&format!(".run-header[data-standing={standing}]"), "").await;
    }

    /// Works the mouse on the live picture. A move names a point of the 1280 pixels wide page.
    async fn mouse(&self, actions: &[Value]) {
        let picture = self.place(".live-surface").await;
        let scale = picture.width / 1280.0;
        let placed = actions.iter().cloned().map(|mut action| {
            for (axis, origin) in [("x", picture.x), ("y", picture.y)] {
                if let Some(along) = action[axis].as_f64() {
                    action[axis] = json!((origin + along * scale).round() as i64);
                }
            }
            action
        });
        let mouse = json!({"type": "pointer", "id": "mouse", "actions": placed.collect::<Vec<_>>()});
        self.post("/actions", json!({"actions": [mouse]})).await;
    }
}

#[tokio::test]
async fn a_run_is_paused_stepped_and_corrected_while_another_queues() {
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let model = ScriptedModel::start(move |request| {
        if request.number == 1 {
            let _ = released.lock().unwrap().recv();
        }
        if mentions(request, "Count the teas") {
            Reply::never()
        } else if mentions(request, "That is enough tea") {
            Reply::finish("Filled.")
        } else {
            Reply::text("The basket has room, so I add a tea.").and("click", json!({"id": request.id("Add one")}))
        }
    });
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", COUNTER)]));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task("Fill the basket", &pages.url("/")).await;
    model.request(1);
    window.find(".live-address", &pages.url("/")).await;
    window.find(".live-picture canvas:not([hidden])", "").await;
    window.click(".run-header button", "Pause").await;
    window.find(".run-header .badge", "Pausing…").await;
    drop(release);
    window.stands("paused").await;
    window.find(".live-words", "The basket has room").await;

    window.press(".run-header button", ".").await;
    window.find(".live-action", "1 teas").await;
    window.stands("paused").await;
    window.find(".live-action", "1 teas").await;
    window.fill("correction", "That is enough tea").await;
    window.click(".live-correction button", "Send").await;
    window.find(".live-correction [role=status]", "That is enough tea").await;

    window.start_task("Count the teas", &pages.url("/")).await;
    window.stands("queued").await;
    window.find(".activity [data-standing=queued]", "Count the teas").await;
    window.survey("queued").await;
    window.click(".activity [data-standing=paused]", "Fill the basket").await;
    window.stands("paused").await;
    window.survey("paused").await;
    assert!(model.requests().len() == 1, "a paused run asks the model nothing more");

    window.click(".run-header button", "Resume").await;
    assert_eq!(window.outcome().await, "Verified");
    assert!(model.requests().iter().any(|request| mentions(request, "That is enough tea")));
    window.click(".activity [data-standing=running]", "Count the teas").await;
    window.find(".live-words", "Thinking…").await;
    window.survey("watching").await;
    window.click(".run-header button", "Stop").await;
    assert_eq!(window.outcome().await, "Stopped");
    window.find(".rail:not(:has(.activity))", "").await;
}

#[tokio::test]
async fn a_code_typed_in_a_take_over_reaches_the_page_and_nothing_else() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("ask_user", json!({"question": "Could you enter the code?"})),
        2 => Reply::call("observe", "{}"),
        _ => Reply::finish("Signed in."),
    });
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", GATE)]));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task("Sign in", &pages.url("/")).await;
    window.find(".live-question", "Could you enter the code?").await;
    window.click(".run-header button", "Take over").await;
    window.find(".live-control", "Nothing you type is recorded").await;

    let to = |x: u32, y: u32| json!({"type": "pointerMove", "x": x, "y": y});
    let [down, up] = ["pointerDown", "pointerUp"].map(|kind| move || json!({"type": kind, "button": 0}));
    // The driver's clicks count as a double one only if the machine is quick, so the second is played here.
    let second_click = "const surface = document.querySelector('.live-surface');
        const { x, y, width } = surface.getBoundingClientRect();
        const at = { bubbles: true, detail: 2, clientX: x + width * 1000 / 1280, clientY: y + width * 350 / 1280 };
        for (const type of ['mousedown', 'mouseup']) surface.dispatchEvent(new MouseEvent(type, at))";
    window.mouse(&[to(1000, 350), down(), up()]).await;
    window.script(second_click, json!([])).await;
    window.mouse(&[to(930, 350), down(), to(1050, 350), to(1170, 350), up()]).await;
    window.mouse(&[to(1000, 175), down(), up()]).await;
    // T, P and the full stop are keys of the window's own at any other time.
    window.press("[name=page_keys]", &format!("t7p.Q490{BACKSPACE}")).await;
    // The driver has no input method, so its events are played here, a discarded spelling first.
    let compose = "const field = document.querySelector('[name=page_keys]');
        const { x, y } = field.getBoundingClientRect();
        field.parentNode.dispatchEvent(new WheelEvent('wheel', { bubbles: true, deltaY: 90, clientX: x, clientY: y }));
        field.dispatchEvent(new CompositionEvent('compositionstart', { bubbles: true }));
        for (field.value of ['kouling', '口令']) field.dispatchEvent(new InputEvent('input', { bubbles: true }));
        field.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true }))";
    window.script(compose, json!([])).await;
    window.press("[name=page_keys]", ENTER).await;
    window.survey("take-over").await;
    window.press("[name=page_keys]", SHIFT_ESCAPE).await;

    window.stands("asking").await;
    window.fill("answer", "It is in").await;
    window.click(".live-question [type=submit]", "Send").await;
    assert_eq!(window.outcome().await, "Verified");
    let looked = model.request(3);
    assert!(mentions(&looked, "Right double,drag,wheel"), "{}", looked.last());
    assert!(!model.requests().iter().any(|request| mentions(request, "Q49")));
    for file in ["history.db", "history.db-wal"] {
        let stored = std::fs::read(home.path().join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&stored).contains("t7p.Q49"), "the code is in {file}");
    }
}
