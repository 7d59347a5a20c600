//! Code and rich-text editors, and replacing one part of a text.

use serde::Deserialize;
use serde_json::json;

use super::filling::Filling;
use super::turn::{Subject, Turn};
use super::typing::{Field, LONGEST_KEYED, printable};
use crate::fault::{Result, refuse};
use crate::mask::has_placeholder;
use crate::page::Node;

/// Editors bind this themselves, and by the system's own habit.
const SELECT_ALL: &str = if cfg!(target_os = "macos") { "Meta+a" } else { "Control+a" };

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Editor {
    Code,
    Rich,
}

/// See `selectPart` in `js/src/act/editing.ts`.
#[derive(Deserialize)]
struct Part {
    count: usize,
    enter: String,
    whole: String,
}

impl Turn<'_> {
    /// Replaces all that the focused editor holds.
    pub async fn rewrite(&mut self, subject: &Subject, node: &Node, field: &Field, text: &str) -> Result<Filling> {
        let before = self.content(node, field).await?;
        // Keys bring up a list of people to mention, but may also set off a shortcut.
        if field.editor == Some(Editor::Rich) && !text.contains(['\n', '\t']) && text.chars().count() <= LONGEST_KEYED {
            self.empty_editor(node).await?;
            for character in text.chars() {
                self.type_character(character).await?;
            }
            let filling = self.edited(subject, node, field, &before, text).await?;
            if !filling.falls_short(None) {
                return Ok(filling);
            }
        }
        self.empty_editor(node).await?;
        self.paste(node, text).await?;
        // Some drop a blank line, unless it comes as the end of one paste and the start of the next.
        if field.editor == Some(Editor::Rich)
            && text.contains("\n\n")
            && !self.content(node, field).await?.contains("\n\n")
        {
            self.empty_editor(node).await?;
            for piece in text.replace("\n\n", "\n\0\n").split('\0') {
                self.paste(node, piece).await?;
                self.let_draw(node).await?;
            }
        }
        self.edited(subject, node, field, &before, text).await
    }

    pub async fn replace_part(&mut self, subject: &Subject, part: &str, text: &str) -> Result<Filling> {
        let (node, field) = self.open_field(subject).await?;
        let before = self.content(&node, &field).await?;
        // Whether a guess is found in a hidden value would give that away.
        let mask = self.page.cdp.mask();
        let shows_hidden: bool = self.page.run(&node.frame, "selectsHidden", json!([*mask])).await?;
        if field.secret || shows_hidden || has_placeholder(text) || mask.masked(&before) != before {
            refuse!(PartOfSecret { element: subject.label() });
        }
        let (part, text) = (part.replace("\r\n", "\n"), printable(text, &field));
        let is_code = field.editor == Some(Editor::Code);
        let Part { count, enter, whole } = match is_code {
            true => {
                Part { count: before.matches(&part).count(), enter: String::new(), whole: before.replace(&part, &text) }
            }
            false => self.page.run(&node.frame, "selectPart", json!([node.key, part, text])).await?,
        };
        match count {
            0 => refuse!(NotInElement { text: part }),
            1 if is_code => return self.rewrite(subject, &node, &field, &whole).await,
            1 => self.let_draw(&node).await?,
            count => refuse!(PartRepeated { text: part, count }),
        }
        match enter.as_str() {
            "" => self.strike("Backspace").await?,
            lines if field.editor.is_some() && lines.contains('\n') => self.paste(&node, lines).await?,
            words => self.compose(words).await?,
        }
        match field.editor {
            Some(_) => self.edited(subject, &node, &field, &before, &whole).await,
            None => self.typed(subject, vec![node], &field, &whole).await,
        }
    }

    pub async fn empty_editor(&mut self, node: &Node) -> Result<()> {
        for key in [SELECT_ALL, "Backspace"] {
            self.strike(key).await?;
            self.let_draw(node).await?;
        }
        Ok(())
    }

    async fn paste(&mut self, node: &Node, text: &str) -> Result<()> {
        if !text.is_empty() && !self.page.run::<bool>(&node.frame, "paste", json!([text])).await? {
            self.compose(text).await?;
        }
        Ok(())
    }

    /// All of the text, of which a code editor draws only what is in view.
    async fn content(&mut self, node: &Node, field: &Field) -> Result<String> {
        self.let_draw(node).await?;
        if field.editor != Some(Editor::Code) {
            return Ok(self.field(node).await?.value);
        }
        self.strike(SELECT_ALL).await?;
        self.let_draw(node).await?;
        let code = self.page.ask(node, "selectedCode").await?;
        self.strike("ArrowRight").await?;
        Ok(code)
    }

    async fn edited(
        &mut self,
        subject: &Subject,
        node: &Node,
        field: &Field,
        before: &str,
        wanted: &str,
    ) -> Result<Filling> {
        let held = self.content(node, field).await?;
        // Rich text has its own idea of the space between paragraphs.
        let is_same = field.editor == Some(Editor::Rich) && held.split_whitespace().eq(wanted.split_whitespace());
        let secrets = self.page.cdp.mask().secrets.clone();
        let filling = Filling::new(subject, &secrets.scrub(before), secrets.scrub(&held).into_owned())
            .wanting(&secrets.scrub(if is_same { &held } else { wanted }));
        Ok(Filling { is_final: true, is_literal: true, ..filling })
    }
}
