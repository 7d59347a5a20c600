//! `type`: replaces a field's content the way a person would, and reads back what it took.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::ElementId;

use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use crate::fault::{Fault, Result, refuse};
use crate::mask::has_placeholder;
use crate::page::Node;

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
    pub secret: bool,
    multiline: bool,
    /// It may be one of several boxes that a code is split over.
    may_advance: bool,
}

impl Turn<'_> {
    pub async fn field(&self, node: &Node) -> Result<Field> {
        self.page.ask::<Option<Field>>(node, "inspect").await?.ok_or(Fault::Left)
    }

    pub async fn type_into(&mut self, id: ElementId, text: &str, submit: bool) -> Result<Deed> {
        if text.chars().count() > LONGEST_TEXT {
            refuse!(TextTooLong { most: LONGEST_TEXT });
        }
        self.note_password(id, text);
        let subject = self.begin_on(id).await?;
        let field = self.field(&subject.node).await?;
        let element = subject.label();
        let mut filling = match field.kind {
            FieldKind::Select | FieldKind::Picked | FieldKind::Slider if has_placeholder(text) => {
                refuse!(SecretInOtherControl { element })
            }
            FieldKind::Select => return self.choose_native(&subject, text).await,
            FieldKind::File => refuse!(TakesFile { element }),
            FieldKind::Readonly => refuse!(ReadOnly { element }),
            FieldKind::Other
                if matches!(&*subject.element.role, "button" | "link" | "checkbox" | "radio" | "switch") =>
            {
                refuse!(TakesNoText { element })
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
            refuse!(WrongForm { element: subject.label(), text: text.into(), example });
        }
        Ok(Filling::new(subject, &field.value, self.field(&subject.node).await?.value).wanting(text.trim()))
    }

    pub async fn replace_text(&mut self, subject: &Subject, text: &str) -> Result<Filling> {
        let revealed = if has_placeholder(text) { Some(self.reveal(&subject.node.frame, text).await?) } else { None };
        let bystander = self.page.ask(&subject.node, "bystander").await?;
        self.click_on(subject).await?;
        let node = self.focused_field(subject, bystander).await?;
        let field = self.field(&node).await?;
        let revealed = match revealed {
            None if field.secret => self.reveal_password(text).await?,
            revealed => revealed,
        };
        // A code editor's textarea is empty whatever the editor holds.
        if field.multiline && field.value.is_empty() {
            self.strike("Control+a").await?;
            self.strike("Backspace").await?;
        }
        self.erase(&node, &field.value).await?;
        if let Some(revealed) = revealed {
            return self.fill_with_secret(subject, node, &field, &revealed).await;
        }
        let is_unwanted = |it: char| it.is_control() && !(field.multiline && it == '\n');
        let text = text.replace("\r\n", "\n").replace(is_unwanted, " ");
        let boxes = self.enter(&node, &field, &text).await?;
        let mut held = String::new();
        for part in &boxes {
            held += &self.field(part).await?.value;
        }
        let secrets = self.page.cdp.mask().secrets.clone();
        let filling = Filling::new(subject, &secrets.scrub(&field.value), secrets.scrub(&held).into_owned())
            .wanting(&secrets.scrub(&text));
        // An editor is read back from what it shows, not from the textarea that caught the keys.
        if subject.element.role == "textarea" && subject.node.key != node.key {
            return Ok(Filling { before: subject.element.value.clone().unwrap_or_default(), ..filling });
        }
        Ok(Filling { node, secret: field.secret, is_final: boxes.len() > 1, ..filling })
    }

    /// Returns the boxes that the text went into: several, where the page moves the focus on as they fill.
    async fn enter(&mut self, node: &Node, field: &Field, text: &str) -> Result<Vec<Node>> {
        let mut boxes = vec![node.clone()];
        if text.chars().count() > LONGEST_KEYED {
            return self.compose(text).await.map(|()| boxes);
        }
        for (at, character) in text.chars().enumerate() {
            if field.may_advance && at > 0 {
                self.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
                let focused = self.page.ask::<Option<u32>>(node, "typingTarget").await?;
                if let Some(key) = focused.filter(|key| boxes.iter().all(|filled| filled.key != *key)) {
                    boxes.push(Node { key, ..node.clone() });
                    self.strike("Control+a").await?;
                }
            }
            self.type_character(character).await?;
        }
        Ok(boxes)
    }

    /// A click can open the real field, as a dropdown's search box or a table cell's editor.
    async fn focused_field(&mut self, subject: &Subject, bystander: Option<u32>) -> Result<Node> {
        let node = self.browser.ids.get(subject.element.id).map_or(&subject.node, |entry| &entry.node).clone();
        self.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
        let mut key = self.page.ask::<Option<u32>>(&node, "typingTarget").await?;
        if key.is_none() || key == bystander {
            self.look_again().await?;
            key = self.page.ask(&node, "typingTarget").await?;
        }
        match key {
            Some(key) if Some(key) != bystander => Ok(Node { key, ..node }),
            _ => refuse!(NoFieldFocused { element: subject.label() }),
        }
    }

    pub async fn erase(&mut self, node: &Node, value: &str) -> Result<()> {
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
        let Ok(wanted) = text.trim().parse::<f64>() else { refuse!(TakesNumber { element: subject.label() }) };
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
        let goal = if value.parse() == Ok(wanted) { value.clone() } else { text.trim().to_owned() };
        Ok(Filling { is_final: true, ..Filling::new(subject, &field.value, value).wanting(&goal) })
    }
}
