//! A person at Waymark's visible browser. Every input is the display's own, and DevTools only says where things are.

use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;
use std::{env, fs, mem};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::{Home, chromium, wait_for};

/// Run on a document or a shadow root.
const FIND: &str = "function (selector, text) {
    const found = [...this.querySelectorAll(selector)].find((it) => it.checkVisibility() && it.textContent.includes(text));
    found?.scrollIntoViewIfNeeded();
    return found;
}";
/// Where the viewport begins on the screen, below the browser's own bars. Its size is emulated, and tells nothing.
const ORIGIN: &str = "[screenX + 4, screenY + 87]";

pub struct Hands {
    display: String,
    folder: Home,
}

impl Hands {
    pub fn install() -> Self {
        let folder = Home::default();
        let (notes, browser) = (folder.path().display().to_string(), chromium().display().to_string());
        let script = format!(
            r#"case "$*" in *--headless*) exec {browser} "$@";; esac
            echo $$ > {notes}/pid; printf '%s\n' "$@" > {notes}/arguments
            exec {browser} "$@" --remote-debugging-port=0"#
        );
        folder.script("google-chrome-stable", &script);
        Self { display: String::new(), folder }
    }

    /// At this display.
    pub fn at(self, display: &str) -> Self {
        Self { display: display.into(), ..self }
    }

    /// The `PATH` for Waymark, on which it finds a browser that these hands can see into.
    pub fn search_path(&self) -> String {
        format!("{}:{}", self.folder.path().display(), env::var("PATH").unwrap())
    }

    /// Waits for a shown element that matches the selector and holds the text, and gives its middle on the screen.
    #[track_caller]
    pub fn see(&self, selector: &str, text: &str) -> [i64; 2] {
        let mut last = None;
        wait_for(&format!("{selector} with {text:?}"), || {
            // A look costs the page its whole tree.
            sleep(Duration::from_millis(100));
            let place = self.locate(selector, text);
            let is_at_rest = mem::replace(&mut last, place) == place;
            place.filter(|_| is_at_rest)
        })
    }

    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        let [x, y] = self.see(selector, text).map(|it| it.to_string());
        self.xdotool(&["windowactivate", "--sync", &self.window().unwrap()]);
        self.xdotool(&["mousemove", &x, &y, "sleep", "0.1", "click", "1"]);
    }

    pub fn type_text(&self, text: &str) {
        // A character that no key has is lent one, which the browser has to learn of before it is taken back.
        self.xdotool(&["type", "--delay", if text.is_ascii() { "30" } else { "400" }, text]);
    }

    /// Keys as X names them, with spaces between: `ctrl+a Down Return`.
    pub fn press(&self, keys: &str) {
        self.xdotool(&[vec!["key", "--delay", "100"], keys.split(' ').collect()].concat());
    }

    fn window(&self) -> Option<String> {
        let pid = fs::read_to_string(self.folder.path().join("pid")).ok()?;
        self.xdotool(&["search", "--onlyvisible", "--pid", pid.trim()]).lines().next().map(Into::into)
    }

    fn locate(&self, selector: &str, text: &str) -> Option<[i64; 2]> {
        let arguments = fs::read_to_string(self.folder.path().join("arguments")).ok()?;
        let profile = arguments.lines().find_map(|it| it.strip_prefix("--user-data-dir="))?;
        let mut tab = Tab::titled(Path::new(profile), &self.xdotool(&["getwindowname", &self.window()?]))?;
        let tree = tab.call("DOM.getDocument", json!({"depth": -1, "pierce": true}))?;
        let element = roots(&tree["root"]).into_iter().find_map(|root| {
            let root = tab.call("DOM.resolveNode", json!({"backendNodeId": root}))?;
            let call = json!({
                "objectId": root["object"]["objectId"],
                "functionDeclaration": FIND,
                "arguments": [{"value": selector}, {"value": text}],
            });
            tab.call("Runtime.callFunctionOn", call)?["result"].get("objectId").cloned()
        })?;
        let quad = tab.call("DOM.getContentQuads", json!({"objectId": element}))?["quads"][0].clone();
        let origin = tab.call("Runtime.evaluate", json!({"expression": ORIGIN, "returnByValue": true}))?;
        let middle = |axis: usize| {
            let within = f64::midpoint(quad[axis].as_f64()?, quad[axis + 4].as_f64()?);
            Some((origin["result"]["value"][axis].as_f64()? + within) as i64)
        };
        Some([middle(0)?, middle(1)?])
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let run =
            Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").output();
        String::from_utf8(run.expect("xdotool is missing: use scripts/test").stdout).unwrap()
    }
}

/// The document, and the frames and shadow roots in it.
fn roots(node: &Value) -> Vec<&Value> {
    let is_root = node["nodeName"] == "#document" || ["open", "closed"].iter().any(|it| node["shadowRootType"] == *it);
    let inside = ["children", "shadowRoots"].into_iter().filter_map(|key| node[key].as_array()).flatten();
    let inner = inside.chain(node.get("contentDocument")).flat_map(roots);
    is_root.then(|| &node["backendNodeId"]).into_iter().chain(inner).collect()
}

struct Tab {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
}

impl Tab {
    /// The one whose title the window bears.
    fn titled(profile: &Path, window_title: &str) -> Option<Self> {
        let address = fs::read_to_string(profile.join("DevToolsActivePort")).ok()?;
        let (port, path) = address.split_once('\n')?;
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).ok()?;
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).ok()?;
        let mut tab = Self { socket, session: None };
        let targets = tab.call("Target.getTargets", json!({}))?;
        let is_shown = |it: &&Value| {
            it["type"] == "page" && it["title"].as_str().is_some_and(|it| window_title.starts_with(&format!("{it} - ")))
        };
        let shown = targets["targetInfos"].as_array()?.iter().find(is_shown)?;
        let attached = tab.call("Target.attachToTarget", json!({"targetId": shown["targetId"], "flatten": true}))?;
        tab.session = attached.get("sessionId").cloned();
        Some(tab)
    }

    /// None if it fails, as it does while the page is being replaced.
    fn call(&mut self, method: &str, params: Value) -> Option<Value> {
        let mut call = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.socket.send(Message::text(call.to_string())).ok()?;
        loop {
            let message: Value = serde_json::from_str(self.socket.read().ok()?.to_text().ok()?).ok()?;
            if message["id"] == 1 || message["method"] == "Target.detachedFromTarget" {
                return message.get("result").cloned();
            }
        }
    }
}
