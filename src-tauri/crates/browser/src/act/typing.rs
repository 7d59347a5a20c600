//! `type`: replaces a field's content the way a person would, and reads back what it took.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Element, ElementId, ElementState};

use super::editor::Editor;
use super::effect::Deed;
use super::filling::{Filling, successor};
use super::pointer::Stroke;
use super::turn::{Subject, Turn};
use crate::facts::Effect;
use crate::fault::{Fault, Result, refuse};
use crate::mask::has_placeholder;
use crate::observe::Look;
use crate::page::Node;

const LONGEST_TEXT: usize = 50_000;
/// Longer text is entered in one go: no mask or suggestion list needs it key by key.
pub(super) const LONGEST_KEYED: usize = 120;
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
    pub editor: Option<Editor>,
    multiline: bool,
    /// It may be one of several boxes that a code is split over.
    may_advance: bool,
}

impl Turn<'_> {
    pub async fn field(&self, node: &Node) -> Result<Field> {
        self.page.ask::<Option<Field>>(node, "inspect").await?.ok_or(Fault::Left)
    }

    pub async fn type_into(&mut self, id: ElementId, text: &str, part: Option<&str>, submit: bool) -> Result<Deed> {
        if text.chars().count() > LONGEST_TEXT {
            refuse!(TextTooLong { most: LONGEST_TEXT });
        }
        self.note_password(id, text);
        let subject = self.begin_on(id).await?;
        let field = self.field(&subject.node).await?;
        let element = subject.label();
        let part = part.filter(|part| !part.is_empty());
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
            FieldKind::Text | FieldKind::Other => match part {
                Some(part) => self.replace_part(&subject, part, text).await?,
                None => self.replace_text(&subject, text).await?,
            },
        };
        if !submit {
            if field.kind == FieldKind::Text && !filling.is_final && !filling.secret {
                self.try_leaving(&filling).await?;
            }
        } else if filling.falls_short(None) {
            self.notes.push(Effect::NotSubmitted);
        } else {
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

    /// Many fields judge their text only when they are left. One that has brought up suggestions is not left.
    async fn try_leaving(&mut self, filling: &Filling) -> Result<()> {
        let look = self.look_again().await?;
        let Some(own) = look.by_node(&filling.node).map(|field| field.rect) else { return Ok(()) };
        let Some(before) = &self.before else { return Ok(()) };
        let floating = |look: &Look| look.lines.iter().filter(|line| line.floating).count();
        let is_offered = |it: &Element| {
            before.by_id(it.id).is_none() && (it.rect.center().y - own.center().y).abs() > own.height / 2.0
        };
        if floating(&look) > floating(before) || look.elements().any(is_offered) {
            return Ok(());
        }
        self.page.ask(&filling.node, "leaveAndReturn").await
    }

    /// A button may stay disabled until the field that is being edited is left.
    pub async fn enable_by_leaving(&mut self, subject: Subject) -> Result<Subject> {
        if !subject.element.is(ElementState::Disabled)
            || subject.element.role != "button"
            || !self.page.run::<bool>(&subject.node.frame, "leaveField", json!([])).await?
        {
            return Ok(subject);
        }
        Ok(self.look_again().await?.by_id(subject.element.id).map_or(subject, Subject::new))
    }

    pub async fn let_draw(&self, node: &Node) -> Result<()> {
        self.page.run(&node.frame, "nextFrame", json!([])).await
    }

    /// Clicks, and returns the field that keys then go to.
    pub async fn open_field(&mut self, subject: &Subject) -> Result<(Node, Field)> {
        let bystander = self.page.ask(&subject.node, "bystander").await?;
        self.click_on(subject).await?;
        let mut node = self.focused_field(subject, bystander).await?;
        // A grid's first click often only chooses the row.
        for stroke in [Stroke::Single, Stroke::Double] {
            if node.is_some() || !Box::pin(self.click_cell_again(subject, stroke)).await? {
                break;
            }
            node = self.focused_field(subject, bystander).await?;
        }
        let Some(node) = node else { refuse!(NoFieldFocused { element: subject.label() }) };
        let field = self.field(&node).await?;
        Ok((node, field))
    }

    /// False unless it is a grid's cell that is as it was, and for which nothing has been sent.
    async fn click_cell_again(&mut self, subject: &Subject, stroke: Stroke) -> Result<bool> {
        let Ok(cell) = self.vouch(subject.element.id) else { return Ok(false) };
        if self.has_sent() || !self.page.ask::<bool>(&cell.node, "isGridCell").await? {
            return Ok(false);
        }
        match self.strike_on(&cell, stroke).await {
            Err(Fault::Refused { .. }) => Ok(false),
            struck => struck.map(|()| true),
        }
    }

    pub async fn replace_text(&mut self, subject: &Subject, text: &str) -> Result<Filling> {
        let revealed = if has_placeholder(text) { Some(self.reveal(&subject.node.frame, text).await?) } else { None };
        let (node, field) = self.open_field(subject).await?;
        let revealed = match revealed {
            None if field.secret => self.reveal_password(text).await?,
            revealed => revealed,
        };
        let text = printable(text, &field);
        match field.editor {
            Some(_) if revealed.is_none() => return self.rewrite(subject, &node, &field, &text).await,
            Some(_) => self.empty_editor(&node).await?,
            None => self.erase(&node, &field.value).await?,
        }
        if let Some(revealed) = revealed {
            return self.fill_with_secret(subject, node, &field, &revealed).await;
        }
        let boxes = self.enter(&node, &field, &text).await?;
        let filling = self.typed(subject, boxes, &field, &text).await?;
        if filling.node.key == node.key || !filling.falls_short(None) {
            return Ok(filling);
        }
        // The page draws the field anew as it changes, so all must go in as one change.
        let (node, _) = self.open_field(&Subject { node: filling.node, element: filling.element }).await?;
        self.strike("Control+a").await?;
        self.compose(&text).await?;
        self.typed(subject, vec![node], &field, &text).await
    }

    /// Reads the boxes back, or the field that was drawn in their place. `field` is the first as it was.
    pub async fn typed(&mut self, subject: &Subject, boxes: Vec<Node>, field: &Field, text: &str) -> Result<Filling> {
        let (mut held, mut now) = (String::new(), Subject { node: boxes[0].clone(), ..subject.clone() });
        for part in &boxes {
            if let Some(field) = self.page.ask::<Option<Field>>(part, "inspect").await? {
                held += &field.value;
                continue;
            }
            now = successor(&self.look_again().await?, part, &subject.element).ok_or(Fault::Left)?;
            held += &self.field(&now.node).await?.value;
        }
        let secrets = self.page.cdp.mask().secrets.clone();
        let filling = Filling::new(subject, &secrets.scrub(&field.value), secrets.scrub(&held).into_owned())
            .wanting(&secrets.scrub(text));
        Ok(Filling { node: now.node, element: now.element, secret: field.secret, is_final: boxes.len() > 1, ..filling })
    }

    /// Returns the boxes that the text went into: several, where the page moves the focus on as they fill.
    async fn enter(&mut self, node: &Node, field: &Field, text: &str) -> Result<Vec<Node>> {
        let mut boxes = vec![node.clone()];
        if text.chars().count() > LONGEST_KEYED || text.contains('\n') {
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
            } else if at < 2 && self.page.ask::<Option<Field>>(node, "inspect").await?.is_none() {
                // The field is gone, and further keys would be the page's shortcuts.
                break;
            }
            self.type_character(character).await?;
        }
        Ok(boxes)
    }

    /// A click can open the real field, as a dropdown's search box or a table cell's editor.
    async fn focused_field(&mut self, subject: &Subject, bystander: Option<u32>) -> Result<Option<Node>> {
        let node = self.browser.ids.get(subject.element.id).map_or(&subject.node, |entry| &entry.node).clone();
        self.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
        let mut key = self.page.ask::<Option<u32>>(&node, "typingTarget").await?;
        if key.is_none() || key == bystander {
            self.look_again().await?;
            key = self.page.ask(&node, "typingTarget").await?;
        }
        Ok(key.filter(|key| Some(*key) != bystander).map(|key| Node { key, ..node }))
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
            match self.page.ask::<Option<Field>>(node, "inspect").await?.map_or(0, |it| it.value.chars().count()) {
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

/// Only a field of several lines takes line breaks and tabs.
pub(super) fn printable(text: &str, field: &Field) -> String {
    let is_unwanted = |it: char| it.is_control() && !(field.multiline && matches!(it, '\n' | '\t'));
    text.replace("\r\n", "\n").replace(is_unwanted, " ")
}
