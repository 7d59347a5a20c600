//! Looks at a page across all its frames, and gives its controls their ids.

mod frames;
mod ids;
mod listing;
mod masking;
mod parts;
mod search;
mod sections;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use ids::{Ids, Standing};
pub(crate) use listing::{observation, unreadable};
pub(crate) use parts::{Parts, Unnamed};
pub(crate) use search::{find, read};
pub(crate) use sections::closed_sections;
use serde::{Deserialize, Serialize};
use waymark_protocol::{Cue, Element, ElementId, Passage, Rect, Survey, Viewport};

use crate::fault::Result;
use crate::notice::Posted;
use crate::page::{Frame, Node, Page};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    /// The viewport and its surroundings.
    Near,
    Whole,
    Markdown,
    /// Markdown, with the whole address of each link and picture.
    Linked,
}

/// `Before` starts watching an action, and `After` ends that and reports the changes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moment {
    Before,
    During,
    After,
    /// Reports the changes and goes on watching, since a person may have begun their next input.
    SoFar,
}

/// A frame's script gives one (see `js/src/see/snapshot.ts`), and those of its child frames are spliced in.
#[derive(Clone, Deserialize)]
pub(crate) struct Look {
    pub url: String,
    pub title: String,
    pub viewport: Viewport,
    /// The part of the page that was taken in.
    pub reach: Rect,
    pub lines: Vec<Line>,
    pub passages: Vec<Passage>,
    /// The top frame comes first.
    #[serde(skip)]
    pub frames: Vec<Arc<Frame>>,
    /// An overlay blocks part of the page.
    pub veiled: bool,
    pub truncated: bool,
    /// As in [`Survey`].
    abridged: Option<Vec<Cue>>,
    #[serde(default)]
    pub changes: Changes,
    /// Looked for only before and after an action.
    pub notices: Vec<Posted>,
    /// Elements that have left their documents since the last look.
    #[serde(skip)]
    gone: Vec<Node>,
    gone_keys: Vec<u32>,
    /// Elements that may hide a closed shadow root.
    hosts: Vec<u32>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Line {
    /// A row's texts, or the one of any other line of text.
    pub cells: Vec<String>,
    pub row: bool,
    /// In a whole look, its first word as the document has it. It is not masked, and never shown.
    opening: String,
    pub depth: usize,
    pub rect: Rect,
    /// What shows of a control or a frame, if something cuts it off.
    shown: Option<Rect>,
    group: u32,
    #[serde(skip)]
    frame_number: usize,
    pub floating: bool,
    pub passage: Option<usize>,
    /// What a picture is said to show.
    pub picture: Option<String>,
    /// Left out of the listing, since another line speaks for it.
    folded: bool,
    /// How many folded shapes it speaks for.
    more: usize,
    /// Links of different rows that share this number are the same link.
    twin: Option<u32>,
    /// The control, or in a whole look the element that holds the text.
    #[serde(skip)]
    pub node: Option<Node>,
    key: Option<u32>,
    /// The `<iframe>` whose lines take this one's place.
    frame_key: Option<u32>,
    pub control: Option<Control>,
}

impl Line {
    fn wording(&self) -> String {
        self.cells.join(" | ")
    }

    fn text(&self) -> String {
        if self.row { format!("- {}", self.wording()) } else { self.wording() }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Control {
    pub key: u32,
    pub element: Element,
    /// Its name, or what stands for a name that changes while the meaning stays.
    pub anchor: String,
    pub context: Context,
    /// A day of the month before or after the one shown.
    pub outside: bool,
    /// On a calendar's arrow: negative for back, positive for forward, and larger the surer that is.
    pub turn: Option<i32>,
    /// It changes of its own accord.
    pub restless: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Context {
    pub cells: Vec<String>,
    /// Which of them were cut short, and so end in an ellipsis.
    cut: Vec<bool>,
    /// The cells are a row's, and so tell which thing the control acts on.
    pub row: bool,
}

/// See `Changes` in `js/src/watch/diff.ts`.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Changes {
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub reordered: Vec<String>,
    pub elsewhere: Vec<String>,
    pub passing: Vec<String>,
    pub restyled: bool,
    pub painted: bool,
}

impl Changes {
    fn lists(&mut self) -> [&mut Vec<String>; 5] {
        [&mut self.added, &mut self.removed, &mut self.elsewhere, &mut self.passing, &mut self.reordered]
    }
}

pub(crate) async fn look(page: &Page, ids: &mut Ids, scope: Scope, moment: Moment) -> Result<Look> {
    Ok(named(page, ids, frames::capture(page, scope, moment, None).await?))
}

pub(crate) async fn survey(page: &Page, ids: &mut Ids, cues: Option<&[Cue]>) -> Result<Look> {
    Ok(named(page, ids, frames::capture(page, Scope::Whole, Moment::During, cues).await?))
}

/// For text that a person has pressed.
pub(crate) fn id_for_text(ids: &mut Ids, page: &Page, node: &Node, element: Element) -> Element {
    ids.for_text(node, element, "", &page.id, &node.frame.top().document)
}

fn named(page: &Page, ids: &mut Ids, mut look: Look) -> Look {
    page.cdp.mask().look(&mut look);
    for control in look.lines.iter_mut().filter_map(|line| line.control.as_mut()) {
        control.element.around = control.context.words();
    }
    ids.assign(&page.id, &mut look);
    look
}

impl Control {
    pub fn forget_context(&mut self, is_unwanted: impl Fn(&String) -> bool) {
        let Context { cells, cut, .. } = &mut self.context;
        (*cells, *cut) = cells.drain(..).zip(cut.drain(..)).filter(|(cell, _)| !is_unwanted(cell)).unzip();
        self.element.context = cells.join(" | ");
    }
}

impl Context {
    /// Only what is the page's own.
    fn words(&self) -> Vec<String> {
        let own = |(cell, cut): (&String, &bool)| {
            cell.chars().take(cell.chars().count().saturating_sub(usize::from(*cut))).collect()
        };
        self.cells.iter().zip(&self.cut).map(own).filter(|cell: &String| !cell.is_empty()).collect()
    }
}

impl Look {
    pub fn document(&self) -> Option<&str> {
        self.frames.first().map(|frame| frame.document.as_str())
    }

    /// Lines of one group are shown together or not at all.
    fn groups(&self) -> impl Iterator<Item = &[Line]> {
        self.lines.chunk_by(|a, b| (a.frame_number, a.group) == (b.frame_number, b.group))
    }

    pub fn controls(&self) -> impl Iterator<Item = (&Node, &Control)> {
        self.lines.iter().filter_map(|line| line.node.as_ref().zip(line.control.as_ref()))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.controls().map(|(_, control)| &control.element)
    }

    pub fn by_id(&self, id: ElementId) -> Option<(&Node, &Control)> {
        self.controls().find(|(_, control)| control.element.id == id)
    }

    /// The same element, even if it has since been renamed and so given a new id.
    pub fn by_node(&self, node: &Node) -> Option<&Element> {
        let is_same = |other: &Node| other.key == node.key && other.frame.document == node.frame.document;
        self.controls().find(|(other, _)| is_same(other)).map(|(_, control)| &control.element)
    }

    pub fn text(&self) -> String {
        self.passages.iter().map(|passage| passage.cells.join(" ")).collect::<Vec<_>>().join("\n")
    }

    /// Its pieces of text that `other` has no match for, where two match if their `gist` is the same.
    pub fn cells_not_in(&self, other: &Self, gist: impl Fn(&str) -> String) -> Vec<&String> {
        let known: HashSet<_> = other.passages.iter().flat_map(|it| &it.cells).map(|cell| gist(cell)).collect();
        self.passages.iter().flat_map(|it| &it.cells).filter(|cell| !known.contains(&gist(cell))).collect()
    }

    pub fn into_survey(self) -> Survey {
        let text = self.text();
        let elements = self.lines.into_iter().filter_map(|line| line.control).map(|control| control.element).collect();
        Survey { url: self.url, title: self.title, text, elements, passages: self.passages, abridged: self.abridged }
    }
}
