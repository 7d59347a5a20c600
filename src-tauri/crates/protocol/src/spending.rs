//! The tokens that runs have used, and what the person pays for them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Usage;

/// What one model used in one month, in runs that are kept or deleted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Spending {
    /// As YYYY-MM, in local time.
    pub month: String,
    /// Empty where the server chose it.
    pub model: String,
    pub usage: Usage,
}

/// For a million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    pub currency: Currency,
    pub input: f64,
    pub output: f64,
    /// Without one, cached input costs as much as any other.
    pub cached: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "UPPERCASE")]
pub enum Currency {
    Cny,
    Usd,
    Eur,
}
