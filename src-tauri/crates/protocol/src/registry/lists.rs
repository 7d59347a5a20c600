//! The arguments of `collect` and `query`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ElementId;

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Collect {
    /// Anything in the list, unless it is the page's main one.
    #[serde(default)]
    pub id: Option<ElementId>,
    /// Add the fields of each row's own page. Slow.
    #[serde(default)]
    pub details: bool,
    /// Stop after about this many.
    #[serde(default)]
    pub rows: Option<u32>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub sql: String,
    /// Save the rows as this .xlsx or .csv file.
    #[serde(default)]
    pub path: Option<String>,
}
