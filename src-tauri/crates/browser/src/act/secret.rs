//! Typing a secret. Keys go wherever the focus is by the time they arrive, so the value never travels as keys:
//! it is inserted by the script of the very document whose origin was checked.

use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchKeyEventType::{KeyUp, RawKeyDown};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::effect::Filling;
use super::turn::{Subject, Turn};
use super::typing::Field;
use crate::fault::{Result, refuse};
use crate::page::{Frame, Node};

/// See `js/src/mask/entry.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Insertion {
    Done,
    NoField,
    TooLong,
}

/// A text with its values in it, and the one document that may have it.
pub(super) struct Revealed {
    frame: Arc<Frame>,
    origin: String,
    written: String,
    text: String,
}

impl Turn<'_> {
    /// Refuses unless every secret in the text is granted on the frame's origin.
    pub async fn reveal(&self, frame: &Arc<Frame>, written: &str) -> Result<Revealed> {
        let origin: String = self.page.run(frame, "ownOrigin", json!([])).await?;
        let text = self.page.cdp.mask().secrets.reveal(written, &origin)?;
        Ok(Revealed { frame: frame.clone(), origin, written: written.to_owned(), text })
    }

    /// The same for the focused field, if that is a password's and the person gave the text: it is a secret from now.
    pub async fn reveal_password(&self, text: &str) -> Result<Option<Revealed>> {
        let secrets = self.page.cdp.mask().secrets.clone();
        if !secrets.was_told(text) {
            return Ok(None);
        }
        let frame = self.focused_frame().await?;
        let found: Option<(String, String)> = self.page.run(&frame, "aroundPassword", json!([])).await?;
        let Some((origin, shown)) = found else { return Ok(None) };
        let written = secrets.adopt(text, &origin, &shown);
        Ok(written.map(|written| Revealed { frame, origin, written, text: text.to_owned() }))
    }

    /// The same for the open prompt, which belongs to the frame that raised it.
    pub fn reveal_to_dialog(&self, written: &str) -> Result<String> {
        let url = self.page.read(|tab| Url::parse(&tab.dialog_url).ok()).flatten();
        let origin = url.map(|url| url.origin().ascii_serialization()).unwrap_or_default();
        self.page.cdp.mask().secrets.reveal(written, &origin)
    }

    pub async fn focused_frame(&self) -> Result<Arc<Frame>> {
        self.page.focused_frame().await
    }

    /// Fills the focused and emptied field, and tells of it in the text's own placeholders.
    pub async fn fill_with_secret(
        &mut self,
        subject: &Subject,
        node: Node,
        field: &Field,
        revealed: &Revealed,
    ) -> Result<Filling> {
        let was_taken = self.insert(revealed).await?;
        let entered = if was_taken { revealed.written.clone() } else { String::new() };
        let before = if field.value == revealed.text { &revealed.written } else { &field.value };
        let filling = Filling::new(subject, before, entered).wanting(&revealed.written);
        Ok(Filling { node, secret: field.secret || !was_taken, is_final: true, ..filling })
    }

    /// Says whether the fields then hold the whole text. One that is split over boxes goes a character at a time.
    pub async fn insert(&mut self, revealed: &Revealed) -> Result<bool> {
        let Revealed { frame, origin, written, text } = revealed;
        let may_advance: bool = self.page.run(frame, "focusMayAdvance", json!([])).await?;
        let pieces = if may_advance { text.chars().map(String::from).collect() } else { vec![text.clone()] };
        for (at, piece) in pieces.iter().enumerate() {
            self.compose_around(RawKeyDown).await?;
            let inserted = self.page.run(frame, "insertSecret", json!([piece, origin, at == 0])).await?;
            self.compose_around(KeyUp).await?;
            match inserted {
                Insertion::Done => self.page.run::<()>(frame, "nextFrame", json!([])).await?,
                Insertion::NoField => refuse!(SecretWithoutFocus),
                Insertion::TooLong => refuse!(SecretTooLong),
            }
        }
        let (was_taken, name): (bool, String) = self.page.run(frame, "sealSecret", json!([text, written])).await?;
        self.page.cdp.update(|state| Arc::make_mut(&mut state.mask).hide_parameter(&name, text));
        Ok(was_taken)
    }
}
