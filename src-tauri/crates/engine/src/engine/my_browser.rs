//! The person's own Chrome.

use waymark_browser::Personal;
use waymark_protocol::{ChromeState, ChromeTab, MyBrowser, Problem};

use super::Engine;

impl Engine {
    pub async fn chrome_state(&self) -> ChromeState {
        self.chrome.state().await
    }

    /// Waits for the person's Allow. The connection then serves every run until Chrome or the engine closes.
    pub async fn connect_chrome(&self) -> Result<(), Problem> {
        self.chrome.connect().await
    }

    /// For the person to hand one over. They are neither stored nor shown to a model.
    pub async fn chrome_tabs(&self) -> Result<Vec<ChromeTab>, Problem> {
        self.chrome.tabs().await
    }

    pub(super) fn personal(&self, choice: Option<MyBrowser>, is_sequel: bool) -> Option<Personal> {
        choice.map(|MyBrowser { tab }| Personal { chrome: self.chrome.clone(), tab, is_sequel })
    }
}
