//! `select_text` highlights words, to be copied, formatted or typed over. No secret is selected or moved so.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::ElementId;

use super::effect::Deed;
use super::keys::{Key, Transfer};
use super::turn::Turn;
use crate::background::BackgroundTab;
use crate::facts::Effect;
use crate::fault::{Result, refuse};

/// See `caret` in `js/src/act/editing.ts`.
#[derive(Deserialize)]
pub(super) struct Caret {
    mark: String,
    line: usize,
    column: usize,
}

impl Turn<'_> {
    pub async fn caret(&self) -> Result<Option<Caret>> {
        self.page.run(&*self.focused_frame().await?, "caret", json!([*self.page.cdp.mask()])).await
    }

    pub async fn caret_since(&self, was: &Caret) -> Result<Deed> {
        self.page.run::<()>(&*self.focused_frame().await?, "nextFrame", json!([])).await?;
        Ok(match self.caret().await?.filter(|is| is.mark != was.mark) {
            Some(Caret { line: 0, .. }) => Deed::Did(Effect::CaretMoved),
            Some(Caret { line, column, .. }) => Deed::Did(Effect::CaretAt { line, column }),
            None => Deed::Input,
        })
    }

    pub async fn select_text(&mut self, text: &str, id: Option<ElementId>) -> Result<Deed> {
        if text.trim().is_empty() {
            refuse!(NothingToSelect);
        }
        let (frame, key) = match id {
            Some(id) => self.begin_on(id).await.map(|subject| (subject.node.frame, Some(subject.node.key)))?,
            None => {
                self.begin().await?;
                (self.page.top_frame().await?, None)
            }
        };
        let text = text.to_owned();
        match self.page.run::<Option<String>>(&frame, "selectText", json!([key, text, *self.page.cdp.mask()])).await? {
            None if id.is_some() => refuse!(NotInElement { text }),
            None => refuse!(NotOnPage { text }),
            Some(selected) if selected.is_empty() => Ok(Deed::Nothing(Effect::Unselectable { text })),
            Some(selected) => {
                self.acted = true;
                Ok(Deed::Did(Effect::Selected { text: selected }))
            }
        }
    }

    /// 0 where even a length would tell of a hidden value.
    pub async fn selected_length(&self) -> Result<usize> {
        self.page.run(&*self.focused_frame().await?, "selectedLength", json!([*self.page.cdp.mask()])).await
    }

    pub async fn keep_secrets_from(&self, transfer: Transfer) -> Result<()> {
        let mask = self.page.cdp.mask().of_secrets();
        if mask.is_empty() {
            return Ok(());
        }
        let ask = async |question: &str| -> Result<bool> {
            self.page.run(&*self.focused_frame().await?, question, json!([mask])).await
        };
        match transfer {
            Transfer::Copy if ask("selectsHidden").await? => refuse!(SecretCopied),
            Transfer::Undo if ask("wasGivenSecret").await? => refuse!(SecretUndone),
            Transfer::Paste if self.clipboard().await?.is_none_or(|held| mask.secrets.is_in(&held)) => {
                refuse!(SecretPasted)
            }
            _ => Ok(()),
        }
    }

    /// All that a paste would give, which a page's own button may have copied. It is pasted where no page sees it.
    async fn clipboard(&self) -> Result<Option<String>> {
        let (tab, Some(paste)) = (BackgroundTab::blank(&self.page.cdp).await?, Key::parse("Control+v")) else {
            return Ok(None);
        };
        let frame = tab.page.top_frame().await?;
        tab.page.run::<()>(&frame, "awaitPaste", json!([])).await?;
        tab.page.call(paste.down()).await?;
        tab.page.run(&frame, "pastedText", json!([])).await
    }
}
