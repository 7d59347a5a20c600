//! Who would get what an input enters, found out without sending it.

use std::time::Duration;

use serde_json::json;
use url::Url;
use waymark_protocol::ElementId;

use crate::Browser;
use crate::act::Key;
use crate::hosts::web_address;
use crate::page::{Frame, PATIENCE, Page};

/// An advertisement that hangs must not hold up every look.
const BRIEFLY: Duration = Duration::from_secs(1);

/// What a key does with text.
#[derive(Debug, PartialEq)]
pub enum Keyed {
    Enters(String),
    Copies,
    Pastes,
}

impl Keyed {
    pub fn of(chord: &str) -> Option<Self> {
        let key = Key::parse(chord)?;
        let down = key.down();
        match (down.text, key.code.as_str()) {
            (Some(text), _) => Some(Self::Enters(text)),
            (None, "KeyV" | "Insert") => Some(Self::Pastes),
            (None, "KeyC" | "KeyX") if down.commands.is_some() => Some(Self::Copies),
            _ => None,
        }
    }
}

/// Where `navigate` would go.
pub fn destination(given: &str) -> Option<Url> {
    web_address(given).ok()
}

/// An origin is as a page's script has it, so that of a sandboxed frame is `null`.
impl Browser {
    /// That of the element's own frame.
    pub async fn origin_of(&mut self, id: ElementId) -> Option<String> {
        let frame = self.ids.get(id)?.node.frame.clone();
        origin(&self.tabs.current().ok()?, &frame, PATIENCE).await
    }

    /// That of the frame which has the focus, or which raised the open dialog.
    pub async fn origin_of_focus(&mut self) -> Option<String> {
        let page = self.tabs.current().ok()?;
        if let Some(url) = page.read(|tab| tab.dialog.as_ref().map(|_| tab.dialog_url.clone())).flatten() {
            return Some(url);
        }
        origin(&page, &*page.focused_frame().await.ok()?, PATIENCE).await
    }

    /// Those of the frames from other sites that have been looked into.
    pub async fn foreign_origins(&mut self) -> Vec<String> {
        let Ok(page) = self.tabs.current() else { return Vec::new() };
        let (own, mut origins) = (page.read(|tab| tab.session.clone()), Vec::new());
        for frame in page.known_frames().iter().filter(|frame| Some(&frame.session) != own.as_ref()) {
            origins.extend(origin(&page, frame, BRIEFLY).await);
        }
        origins
    }
}

async fn origin(page: &Page, frame: &Frame, limit: Duration) -> Option<String> {
    page.run_for(frame, "ownOrigin", json!([]), limit).await.ok()
}
