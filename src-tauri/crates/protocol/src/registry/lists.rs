//! The arguments of `collect` and `query`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ElementId;

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Collect {
    /// In it, if not the main list.
    #[serde(default)]
    pub id: Option<ElementId>,
    /// Open each row too. Slow.
    #[serde(default)]
    pub details: bool,
    /// At most.
    #[serde(default)]
    pub rows: Option<u32>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub sql: String,
    /// .xlsx or .csv, if a file is asked for.
    #[serde(default)]
    pub path: Option<String>,
}
