//! Lists: as a page shows one, and as a run has read it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Fact, Record, Rect};

/// Names a piece of a run's evidence, such as `e3`. A list is a table under its name.
pub type EvidenceName = String;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Cell {
    /// What it says, without what is struck out, or what its icon means. Empty is a gap.
    pub text: String,
    pub struck: Option<String>,
    /// Whole addresses.
    pub link: Option<String>,
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    /// The page's heading, or else a name for this part of a card. No two of a list are alike.
    pub name: String,
    /// For a part of a card, what tells it from the others on any page of the list.
    pub part: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    pub rect: Rect,
    /// Tells it from an equal row while its list scrolls or grows, as its place among virtual rows does.
    pub key: Option<String>,
}

/// How a list leads to rows that it does not hold now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    Page,
    LoadMore,
    /// Its end is out of view, so only scrolling there tells whether more comes.
    Scroll,
    /// It draws only the rows near the view.
    Virtual,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ListOrder {
    pub column: String,
    pub descending: bool,
}

/// As much of a list as a page holds at one moment.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ListView {
    /// Names it to the browser, until lists are read again.
    pub handle: u32,
    /// That of its frame.
    pub url: String,
    /// The heading or caption that it stands under.
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// It is a sidebar, a menu, or suggestions.
    pub aside: bool,
    /// What its search boxes, dropdowns, chips and tabs are set to, such as `Status: Open`.
    pub filters: Vec<String>,
    pub order: Option<ListOrder>,
    /// How many rows the site says that the whole list has.
    pub total: Option<u32>,
    /// Counted from 1, where the page tells.
    pub page: Option<u32>,
    pub before: Option<Way>,
    pub after: Option<Way>,
    /// Where the controls of its pager are, and the addresses that they lead to.
    pub pager: Vec<Rect>,
    pub pager_links: Vec<String>,
    /// Of those, the one that leads to the very next page.
    pub next: Option<Rect>,
    pub next_link: Option<String>,
    /// The page holds more of it than one look takes in.
    pub truncated: bool,
}

/// A list that a run has read, without its rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ListSummary {
    pub name: EvidenceName,
    pub title: String,
    pub columns: Vec<String>,
    pub rows: u32,
    pub pages: u32,
    /// As the site states it.
    pub total: Option<u32>,
    /// Its end was reached, and its count agrees with any total.
    pub complete: bool,
    /// Why it is only a part.
    pub gap: Option<Fact>,
    pub filters: Vec<String>,
    pub order: Option<ListOrder>,
}

/// What a query gave that proved a requirement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct QuerySample {
    pub sql: String,
    pub count: u32,
    /// The first ones.
    pub rows: Vec<Record>,
}

/// A list as it stood when a model finished, from which a routine learns where the records came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ListSample {
    pub summary: ListSummary,
    /// The [`Column::part`] of each column that has one.
    pub parts: BTreeMap<String, String>,
    /// The first ones, if the records were typed.
    pub rows: Vec<Record>,
    pub aside: bool,
    /// It is on the last page.
    pub is_shown: bool,
    /// The ids of the last observation that showed it, and of those in which the agent had turned to more of it.
    pub last_seen_in: u32,
    pub turned_in: Vec<u32>,
}

/// A list as a run leaves it to later turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShelvedList {
    pub summary: ListSummary,
    /// One for each column.
    pub facets: Vec<Facet>,
    /// Each page's address and rows.
    pub pages: Vec<(String, Vec<ShelvedRow>)>,
    /// The id of the last observation that showed it.
    pub last_seen_in: u32,
}

/// Its values, and the step, the observation and the box in which it was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShelvedRow(pub Vec<String>, pub u32, pub u32, pub Rect);

/// The part of a cell that a list's column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facet {
    Text,
    Before,
    Link,
    Picture,
}

impl Facet {
    pub const ALL: [Self; 4] = [Self::Text, Self::Before, Self::Link, Self::Picture];

    pub fn of(self, cell: &Cell) -> &str {
        match self {
            Self::Text => &cell.text,
            Self::Before => cell.struck.as_deref().unwrap_or_default(),
            Self::Link => cell.link.as_deref().unwrap_or_default(),
            Self::Picture => cell.picture.as_deref().unwrap_or_default(),
        }
    }
}
