//! The real window, worked over WebDriver as a person would work it.

use std::path::Path;
use std::time::{Duration, Instant};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use waymark_protocol::Rect;

use crate::picture::Picture;

const PATIENCE: Duration = Duration::from_secs(120);

pub const CONTROL_A: &str = "\u{E009}a\u{E000}";
pub const ENTER: &str = "\u{E007}";
pub const ARROW_UP: &str = "\u{E013}";
pub const ARROW_RIGHT: &str = "\u{E014}";

pub struct Window {
    client: reqwest::Client,
    session: String,
}

impl Window {
    pub async fn open(driver_port: u16, program: &Path) -> Self {
        let client = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        let mut window = Self { client, session: format!("http://127.0.0.1:{driver_port}/session") };
        let wanted = json!({"capabilities": {"alwaysMatch": {"tauri:options": {"application": program}}}});
        let opened = window.post("", wanted).await;
        window.session = format!("{}/{}", window.session, opened["sessionId"].as_str().unwrap());
        window
    }

    pub async fn close(self) {
        self.client.delete(&self.session).send().await.unwrap().error_for_status().unwrap();
    }

    /// Waits for an element that matches the selector and holds the text.
    pub async fn find(&self, selector: &str, text: &str) -> Value {
        let script = "return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.textContent.includes(arguments[1])) ?? null";
        let deadline = Instant::now() + PATIENCE / 2;
        while Instant::now() < deadline {
            let element = self.script(script, json!([selector, text])).await;
            if element.is_object() {
                return element;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("no {selector} with {text:?}. The window says: {:?}", self.texts("body").await)
    }

    pub async fn click(&self, selector: &str, text: &str) {
        let element = self.find(selector, text).await;
        // The driver does not scroll to an element that shows in part, and then misses its centre.
        self.script("arguments[0].scrollIntoView({ block: 'nearest' })", json!([element])).await;
        self.on(element, "click", json!({})).await;
    }

    pub async fn press(&self, selector: &str, keys: &str) {
        self.on(self.find(selector, "").await, "value", json!({"text": keys})).await;
    }

    pub async fn go_to(&self, screen: &str) {
        self.click("nav button", screen).await;
    }

    /// Turns from the conversation to the open run's review.
    pub async fn show_steps(&self) {
        self.click(".run-header [role=radio]:last-of-type", "").await;
        self.find(".review", "").await;
    }

    /// Waits for the open run to end, and gives the word for how.
    pub async fn outcome(&self) -> String {
        self.find(".run-header[data-outcome]:not([data-outcome=running])", "").await;
        self.texts(".run-header .badge").await.remove(0)
    }

    /// Types over the content of the field with this name.
    pub async fn fill(&self, name: &str, text: &str) {
        let field = format!("[name={name}]");
        // On a busy machine the driver's keys can arrive late or incomplete.
        for _ in 0..3 {
            self.press(&field, CONTROL_A).await;
            self.press(&field, text).await;
            for _ in 0..30 {
                if self.value(name).await == text {
                    return;
                }
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            eprintln!("{name} holds {:?} after {text:?} was typed", self.value(name).await);
        }
        panic!("{name} did not take {text:?}");
    }

    pub async fn value(&self, name: &str) -> String {
        let field = self.find(&format!("[name={name}]"), "").await;
        self.script("return arguments[0].value", json!([field])).await.as_str().unwrap().into()
    }

    pub async fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)";
        serde_json::from_value(self.script(script, json!([selector])).await).unwrap()
    }

    /// Where an element is drawn, in the pixels of [`Self::picture`].
    pub async fn place(&self, selector: &str) -> Rect {
        let element = self.find(selector, "").await;
        let place = self.script("return arguments[0].getBoundingClientRect().toJSON()", json!([element])).await;
        serde_json::from_value(place).unwrap()
    }

    /// What the window shows once its images are in. `WAYMARK_SCREENSHOTS` names a folder to keep it in.
    pub async fn picture(&self, name: &str) -> Picture {
        let script = "const decoded = Promise.allSettled([...document.images].map((image) => image.decode()));
            // An image that is replaced or never scrolled to does not settle.
            Promise.race([decoded, new Promise((give_up) => setTimeout(give_up, 5000))])
            .then(() => requestAnimationFrame(() => requestAnimationFrame(arguments[0])))";
        self.post("/execute/async", json!({"script": script, "args": []})).await;
        // The driver takes its screenshot at the next paint, which a still page never has.
        let repaint = "let on; document.body.style.outlineOffset = '-3px';
            return setInterval(() => document.body.style.outline = (on = !on) ? 'solid #00000001' : '', 50)";
        let repainting = self.script(repaint, json!([])).await;
        let encoded = value_of(self.client.get(format!("{}/screenshot", self.session))).await;
        self.script("clearInterval(arguments[0])", json!([repainting])).await;
        let png = BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap();
        if let Some(folder) = std::env::var_os("WAYMARK_SCREENSHOTS") {
            std::fs::write(Path::new(&folder).join(format!("{name}.png")), &png).unwrap();
        }
        Picture::decode(&png)
    }

    pub async fn script(&self, script: &str, args: Value) -> Value {
        self.post("/execute/sync", json!({"script": script, "args": args})).await
    }

    pub async fn on(&self, element: Value, command: &str, body: Value) {
        let id = element.as_object().and_then(|reference| reference.values().next()?.as_str()).unwrap();
        self.post(&format!("/element/{id}/{command}"), body).await;
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        value_of(self.client.post(format!("{}{path}", self.session)).json(&body)).await
    }
}

async fn value_of(request: reqwest::RequestBuilder) -> Value {
    let response = request.send().await.unwrap();
    let (status, url) = (response.status(), response.url().clone());
    let mut reply: Value = response.json().await.unwrap();
    assert!(status.is_success(), "{url}: {reply}");
    reply["value"].take()
}
