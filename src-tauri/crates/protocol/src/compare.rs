//! How the records of two runs differ.

use serde::Serialize;
use ts_rs::TS;

use crate::Fact;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RowDiff {
    /// The fields of either run. Each row has a cell for every one.
    pub columns: Vec<String>,
    /// Those that changed, then those that were added, then those that are gone.
    pub rows: Vec<RowChange>,
    /// How many there are of each kind.
    pub summary: Fact,
    /// Why a row that seems to be added or gone may not be.
    pub doubt: Option<Fact>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RowChange {
    Changed { cells: Vec<String>, before: Vec<String> },
    Added { cells: Vec<String> },
    Gone { cells: Vec<String> },
}
