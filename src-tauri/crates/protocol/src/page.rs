//! What the browser saw. All geometry is in CSS pixels of the top-level viewport.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Names one element for as long as that element lives and means the same.
pub type ElementId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn center(&self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.x..=self.x + self.width).contains(&point.x) && (self.y..=self.y + self.height).contains(&point.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    /// Screenshot pixels per CSS pixel.
    pub scale: f64,
    pub scroll_x: f64,
    pub scroll_y: f64,
    pub page_width: f64,
    pub page_height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Input,
    Button,
    Link,
    Tab,
    Select,
    Checkbox,
    Date,
    Calendar,
    Navigation,
    Modal,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ElementState {
    Disabled,
    /// Something else lies over it and would take the click.
    Covered,
    Checked,
    Unchecked,
    Selected,
    Expanded,
    Collapsed,
    Readonly,
    Required,
    Invalid,
    Focused,
    /// Its content is drawn, as on a canvas, and has no elements.
    Unreadable,
}

/// Something on the page that can be acted on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Element {
    pub id: ElementId,
    /// The word after the id in its line: `input`, `button`, `link`, `calendar`, `option`, ...
    pub role: String,
    pub name: String,
    /// What a field holds. A password shows as a fixed mask.
    pub value: Option<String>,
    /// It is a field for a password, whether or not that is shown.
    pub password: bool,
    /// A calendar cell's day, as YYYY-MM-DD.
    pub date: Option<String>,
    /// The rest of its line, worded for a model.
    pub detail: String,
    /// `around`, worded for a reader.
    pub context: String,
    pub states: Vec<ElementState>,
    pub category: Category,
    /// From 0 to 1: how strongly `signals` support the category.
    pub confidence: f32,
    pub signals: Vec<String>,
    pub rect: Rect,
    /// What is left of `rect` where a frame or a scrolling box cuts it off, which may be nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<Rect>,
    /// The page's further words for it: a placeholder, a label, a select's first options, a day's price.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captions: Vec<String>,
    /// The text of the row, card or dialog around it, which tells it from its namesakes. A long piece is only begun.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub around: Vec<String>,
    /// What was typed into a password, with its secrets as placeholders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
    /// How far it is scrolled, if it scrolls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scrolled: Option<Point>,
    /// A file can be dropped on it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_drops: bool,
    /// It is moved by the arrow keys alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_arrows: bool,
    /// Which line of its observation's `text` it is, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl Element {
    /// Where a picture shows it, unless it is scrolled out of its frame or box.
    pub fn pictured(&self) -> Option<Rect> {
        self.shown.map_or(Some(self.rect), |part| (part.width > 0.0 && part.height > 0.0).then_some(part))
    }

    pub fn is(&self, state: ElementState) -> bool {
        self.states.contains(&state)
    }
}

/// Text that belongs together: one row, one card, or one stretch of prose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Passage {
    /// Its separate pieces of text, in reading order.
    pub cells: Vec<String>,
    /// Rows and cards of one list share a number. Prose has none.
    pub list: Option<u32>,
    pub rect: Rect,
    /// For a card, the tag and classes of each cell, as in `h3 title`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markup: Vec<String>,
    /// It is a row in a sidebar, or under a heading such as "You may also like".
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    /// Each cell without its struck-out figures, if any has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub standing: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Tab {
    pub title: String,
    pub url: String,
    pub active: bool,
}

/// An `alert`, `confirm`, `prompt` or `beforeunload` box that waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Dialog {
    pub kind: String,
    pub message: String,
}

/// What a look at the page came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    #[default]
    Unseen,
    Page,
    Overlay,
    Blank,
    Unreadable,
}

/// The viewport and its surroundings at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Observation {
    /// Counts up within one browser.
    pub id: u32,
    pub url: String,
    pub title: String,
    /// The HTTP status that the page came with.
    pub status: Option<u16>,
    pub tabs: Vec<Tab>,
    pub viewport: Viewport,
    pub dialog: Option<Dialog>,
    pub elements: Vec<Element>,
    pub passages: Vec<Passage>,
    /// What the pictures are said to show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<String>,
    pub shown: Shown,
    /// All of the above as a model reads it.
    pub text: String,
}

impl Observation {
    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.elements.iter().find(|element| element.id == id)
    }
}

/// The whole page, in view or not, which is what checks are judged against.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub url: String,
    pub title: String,
    /// Every piece of visible text, one line per line on the page. Field values are not in it.
    pub text: String,
    pub elements: Vec<Element>,
    pub passages: Vec<Passage>,
    /// Set if far rows of a long page were left out, to the cues that more rows had than were read.
    pub abridged: Option<Vec<Cue>>,
}

/// Tells the far rows of a long page that may bear on a check: each has all these folded words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub words: Vec<String>,
    /// They may stand in an attribute, as a field's name may.
    pub in_markup: bool,
    /// How many such rows are read.
    pub most: u32,
}
