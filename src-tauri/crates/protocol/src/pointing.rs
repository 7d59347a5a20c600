//! What a person points at in a page, and what they keep of a list.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ListOrder, Record};

/// What the person is asked to point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    List,
    Value,
    Element,
}

/// Columns go by the page's names for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ListShape {
    pub columns: Vec<KeptColumn>,
    /// A row is kept if it meets them all.
    pub filters: Vec<RowFilter>,
    pub order: Option<ListOrder>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeptColumn {
    pub column: String,
    /// Its heading in the result.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RowFilter {
    pub column: String,
    pub test: CellTest,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CellTest {
    Contains,
    Lacks,
    Is,
    IsNot,
    AtLeast,
    AtMost,
}

/// The list that was pointed at, in a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ShapedList {
    /// All that it has, kept or not, each with one of its values.
    pub columns: Vec<(String, String)>,
    pub shape: ListShape,
    /// The first of those that the shape keeps.
    pub rows: Vec<Record>,
    pub kept: u32,
    /// How many rows it was tried on.
    pub read: u32,
}
