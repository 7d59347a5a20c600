//! Pictures of a screen in each theme, language and size, for a person to judge.

use std::env;
use std::time::Duration;

use serde_json::json;

use crate::window::Window;

#[derive(Clone, Copy)]
struct Look {
    dark: bool,
    chinese: bool,
    small: bool,
}

const USUAL: Look = Look { dark: false, chinese: false, small: false };
const OPPOSITE: Look = Look { dark: true, chinese: true, small: true };

impl Window {
    /// With `WAYMARK_SCREENSHOTS` set, keeps the screen in two looks, or with `WAYMARK_SURVEY=all` in all eight.
    pub async fn survey(&self, name: &str) {
        if env::var_os("WAYMARK_SCREENSHOTS").is_none() {
            return;
        }
        let every = (0..8).map(|bits| Look { dark: bits & 1 > 0, chinese: bits & 2 > 0, small: bits & 4 > 0 });
        let all = env::var("WAYMARK_SURVEY").is_ok_and(|looks| looks == "all");
        for look in if all { every.collect() } else { vec![USUAL, OPPOSITE] } {
            self.wear(look).await;
            let marks = [(look.dark, "-dark"), (look.chinese, "-zh"), (look.small, "-small")];
            let suffix: String = marks.iter().filter(|(on, _)| *on).map(|(_, mark)| *mark).collect();
            self.picture(&format!("{name}{suffix}")).await;
        }
        self.wear(USUAL).await;
    }

    async fn wear(&self, Look { dark, chinese, small }: Look) {
        let (width, height) = if small { (1000, 640) } else { (1280, 820) };
        // The driver waits for ever on a resize that changes nothing.
        if self.script("return innerWidth", json!([])).await != width {
            self.post("/window/rect", json!({"width": width, "height": height})).await;
        }
        let script = "document.documentElement.dataset.theme = arguments[0];
            Object.defineProperty(navigator, 'language', { value: arguments[1], configurable: true });
            dispatchEvent(new Event('languagechange'))";
        self.script(script, json!([if dark { "dark" } else { "light" }, if chinese { "zh-CN" } else { "en" }])).await;
        // Lists measure themselves again after a resize, and nothing says when they have.
        tokio::time::sleep(Duration::from_millis(400)).await;
    }
}
