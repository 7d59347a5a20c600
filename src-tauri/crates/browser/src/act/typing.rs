//! `type`: replaces a field's content the way a person would, and reads back what it took.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::ElementId;

use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use crate::fault::{Fault, Result, refuse};
use crate::page::Node;
use crate::wording::quote;

const LONGEST_TEXT: usize = 50_000;
/// Longer text is entered in one go: no mask or suggestion list needs it key by key.
const LONGEST_KEYED: usize = 120;
const MOST_ERASING_KEYS: usize = 60;
const MOST_SLIDER_KEYS: usize = 400;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum FieldKind {
    Text,
    /// A native date, time, colour or range input.
    Picked,
    Select,
    File,
    Slider,
    Readonly,
    Other,
}

#[derive(Deserialize)]
pub(super) struct Field {
    pub kind: FieldKind,
    #[serde(rename = "type")]
    pub input_type: String,
    pub value: String,
    pub placeholder: String,
    secret: bool,
    multiline: bool,
    single_character: bool,
}

impl Turn<'_> {
    pub async fn field(&self, node: &Node) -> Result<Field> {
        self.page.ask::<Option<Field>>(node, "inspect").await?.ok_or(Fault::Left)
    }

    pub async fn type_into(&mut self, id: ElementId, text: &str, submit: bool) -> Result<Deed> {
        if text.chars().count() > LONGEST_TEXT {
            refuse!("`text` is longer than {LONGEST_TEXT} characters");
        }
        let subject = self.begin_on(id).await?;
        let field = self.field(&subject.node).await?;
        let label = subject.label();
        let mut filling = match field.kind {
            FieldKind::Select => return self.choose_native(&subject, text).await,
            FieldKind::File => refuse!("{label} takes a file; use `upload`"),
            FieldKind::Readonly => refuse!("{label} is read-only; click it, or use `set_date` or `select`"),
            FieldKind::Other
                if matches!(&*subject.element.role, "button" | "link" | "checkbox" | "radio" | "switch") =>
            {
                refuse!("{label} does not take text")
            }
            FieldKind::Picked => self.set_value(&subject, &field, text).await?,
            FieldKind::Slider => self.slide(&subject, &field, text).await?,
            FieldKind::Text | FieldKind::Other => self.replace_text(&subject, text).await?,
        };
        if submit {
            // Suggestions must not arrive after the form has gone, and Enter may clear the field.
            self.look_again().await?;
            filling.is_final = true;
            match self.strike("Enter").await {
                Ok(()) | Err(Fault::Dialog | Fault::Left) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(Deed::Filled(Box::new(filling)))
    }

    pub async fn set_value(&mut self, subject: &Subject, field: &Field, text: &str) -> Result<Filling> {
        self.reach(subject, true).await?;
        self.acted = true;
        if !self.page.run(&subject.node.frame, "setValue", json!([subject.node.key, text.trim()])).await? {
            let forms = [
                ("date", "2027-01-15"),
                ("time", "14:30"),
                ("datetime-local", "2027-01-15T14:30"),
                ("month", "2027-01"),
                ("week", "2027-W03"),
            ];
            let example = forms.iter().find(|(kind, _)| *kind == field.input_type).map_or("3", |(_, example)| example);
            refuse!("{} does not take {}; write it like {example}", subject.label(), quote(text, 60));
        }
        Ok(Filling::new(subject, &field.value, self.field(&subject.node).await?.value).wanting(text.trim()))
    }

    pub async fn replace_text(&mut self, subject: &Subject, text: &str) -> Result<Filling> {
        self.click_on(subject).await?;
        let node = self.focused_field(subject).await?;
        let field = self.field(&node).await?;
        self.erase(&node, &field.value).await?;
        let text =
            text.replace("\r\n", "\n").replace(|it: char| it.is_control() && !(field.multiline && it == '\n'), " ");
        let mut held = String::new();
        if text.chars().count() > LONGEST_KEYED {
            self.compose(&text).await?;
        } else {
            let mut current = node.clone();
            for character in text.chars() {
                self.type_character(character).await?;
                // A code split over several boxes moves the focus on after each character.
                if field.single_character {
                    self.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
                    let next = self.page.ask::<Option<u32>>(&current, "typingTarget").await?.unwrap_or(current.key);
                    if next != current.key {
                        held += &self.field(&current).await?.value;
                        current.key = next;
                        self.strike("Control+a").await?;
                    }
                }
            }
            if current.key != node.key {
                let all = held + &self.field(&current).await?.value;
                return Ok(Filling {
                    is_final: true,
                    secret: field.secret,
                    ..Filling::new(subject, &field.value, all).wanting(&text)
                });
            }
        }
        let typed = self.field(&node).await?.value;
        Ok(Filling { node, secret: field.secret, ..Filling::new(subject, &field.value, typed).wanting(&text) })
    }

    /// A click can open the real field, as a dropdown's search box or a table cell's editor.
    async fn focused_field(&mut self, subject: &Subject) -> Result<Node> {
        let node = self.browser.ids.get(subject.element.id).map_or(&subject.node, |entry| &entry.node).clone();
        self.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
        let mut key = self.page.ask::<Option<u32>>(&node, "typingTarget").await?;
        if key.is_none() {
            self.look_again().await?;
            key = self.page.ask(&node, "typingTarget").await?;
        }
        match key {
            Some(key) => Ok(Node { key, ..node }),
            None => refuse!("{} does not take text; it was clicked, and no field took the focus", subject.label()),
        }
    }

    async fn erase(&mut self, node: &Node, value: &str) -> Result<()> {
        let mut length = value.chars().count();
        if length == 0 {
            return Ok(());
        }
        self.strike("Control+a").await?;
        // A mask that keeps its own state gives up one character for each key.
        for _ in 0..MOST_ERASING_KEYS {
            self.strike("Backspace").await?;
            match self.field(node).await?.value.chars().count() {
                0 => return Ok(()),
                left if left >= length => break,
                left => length = left,
            }
        }
        // What refills itself when emptied is typed over.
        self.strike("Control+a").await
    }

    /// A slider that is drawn by the page is moved by its arrow keys.
    async fn slide(&mut self, subject: &Subject, field: &Field, text: &str) -> Result<Filling> {
        let Ok(wanted) = text.trim().parse::<f64>() else { refuse!("{} takes a number as `text`", subject.label()) };
        self.reach(subject, true).await?;
        self.page.ask::<bool>(&subject.node, "focus").await?;
        let mut value = field.value.clone();
        let is_below = |value: &str| value.parse::<f64>().ok().filter(|at| *at != wanted).map(|at| at < wanted);
        let direction = is_below(&value);
        for _ in 0..MOST_SLIDER_KEYS {
            let Some(upwards) = is_below(&value).filter(|upwards| Some(*upwards) == direction) else { break };
            self.strike(if upwards { "ArrowRight" } else { "ArrowLeft" }).await?;
            let mut moved = self.field(&subject.node).await?.value;
            if moved == value {
                self.page.run::<()>(&subject.node.frame, "nextFrame", json!([])).await?;
                moved = self.field(&subject.node).await?.value;
            }
            if std::mem::replace(&mut value, moved) == value {
                break;
            }
        }
        Ok(Filling { is_final: true, ..Filling::new(subject, &field.value, value).wanting(text.trim()) })
    }
}
