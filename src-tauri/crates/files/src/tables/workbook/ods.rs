//! The rows that an ods file hides and the text that it shows for each value, of which calamine says nothing.

use std::collections::{BTreeMap, HashMap};

use calamine::Data;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::xml::{self, Archive, attribute};
use super::{HiddenRows, damaged};
use crate::facts::TableFault;
use crate::tables::cell::Look;

pub const CONTENT: &str = "content.xml";

#[derive(Default)]
pub struct Styling {
    pub hidden: HiddenRows,
    /// By row and then by column, each under the first of its repeats.
    looks: BTreeMap<u32, BTreeMap<usize, Look>>,
}

impl Styling {
    pub fn look(&self, (row, column): (u32, usize), value: &Data) -> Look {
        let look = || Some(self.looks.range(..=row).next_back()?.1.range(..=column).next_back()?.1.clone());
        match value {
            Data::String(_) | Data::Error(_) => Look::Plain,
            _ => look().unwrap_or(Look::Unknown),
        }
    }
}

/// Each sheet's, by its name.
pub fn stylings(archive: &mut Archive) -> Result<HashMap<String, Styling>, TableFault> {
    let mut walk = Walk::default();
    xml::walk(archive, CONTENT, |event| walk.visit(event))?;
    Ok(walk.done)
}

#[derive(Default)]
struct Walk {
    done: HashMap<String, Styling>,
    name: Option<String>,
    sheet: Styling,
    /// The first of the present row's repeats, and the row after them.
    rows: (u32, u32),
    column: usize,
    /// For each group of rows that is open here, whether it is folded away.
    groups: Vec<bool>,
    cell: Option<OpenCell>,
}

struct OpenCell {
    column: usize,
    /// None for text, which shows itself.
    bare_look: Option<Look>,
    shown: String,
    /// The elements that are open inside it, and whether the outermost is a paragraph and no comment or drawing.
    depth: usize,
    in_paragraph: bool,
}

impl Walk {
    fn visit(&mut self, event: Event) -> Result<(), TableFault> {
        match (&mut self.cell, event) {
            (Some(OpenCell { depth: 0, .. }), Event::End(_)) => self.close_cell(),
            (Some(cell), event) => cell.visit(event)?,
            (None, Event::Start(element)) => self.open(&element),
            (None, Event::End(element)) => match element.local_name().as_ref() {
                "table-row-group" => _ = self.groups.pop(),
                "table" => {
                    self.done.extend(self.name.take().zip(Some(std::mem::take(&mut self.sheet))));
                    self.rows = (0, 0);
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, element: &BytesStart) {
        let repeats = |name| attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX));
        match element.local_name().as_ref() {
            "table" => self.name = attribute(element, "name"),
            "table-row-group" => {
                let is_folded = attribute(element, "display").as_deref() == Some("false");
                self.groups.push(is_folded || self.groups.last() == Some(&true));
            }
            "table-row" => {
                let (first, count) = (self.rows.1, repeats("number-rows-repeated"));
                (self.rows, self.column) = ((first, first.saturating_add(count)), 0);
                let is_hidden = attribute(element, "visibility").is_some_and(|it| it != "visible");
                if is_hidden || self.groups.last() == Some(&true) {
                    self.sheet.hidden.add(first, count);
                }
            }
            "table-cell" | "covered-table-cell" => {
                let (column, kind) = (self.column, attribute(element, "value-type"));
                self.column = column.saturating_add(repeats("number-columns-repeated") as usize);
                let bare_look = match kind.as_deref() {
                    None | Some("string") => None,
                    Some("percentage" | "currency" | "time") => Some(Look::Unknown),
                    Some(_) if attribute(element, "style-name").is_some() => Some(Look::Unknown),
                    Some(_) => Some(Look::Plain),
                };
                self.cell = Some(OpenCell { column, bare_look, shown: String::new(), depth: 0, in_paragraph: false });
            }
            _ => {}
        }
    }

    fn close_cell(&mut self) {
        let Some(OpenCell { column, bare_look: Some(bare_look), shown, .. }) = self.cell.take() else { return };
        let look = if shown.trim().is_empty() { bare_look } else { Look::Formatted(shown.trim().into()) };
        self.sheet.looks.entry(self.rows.0).or_default().insert(column, look);
    }
}

impl OpenCell {
    fn visit(&mut self, event: Event) -> Result<(), TableFault> {
        let is_shown = self.in_paragraph && self.depth > 0 && self.bare_look.is_some();
        match event {
            Event::Start(element) => {
                match element.local_name().as_ref() {
                    name if self.depth == 0 => self.in_paragraph = name == "p",
                    "s" if is_shown => self.shown.push(' '),
                    _ => {}
                }
                self.depth += 1;
            }
            Event::End(_) => self.depth -= 1,
            Event::Text(text) if is_shown => self.shown += &text.xml10_content(),
            Event::GeneralRef(name) if is_shown => {
                self.shown += &unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?;
            }
            _ => {}
        }
        Ok(())
    }
}
