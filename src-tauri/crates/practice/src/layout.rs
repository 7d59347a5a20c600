//! The flight site's layouts, which stand for a site that changes under a routine.

use std::str::FromStr;

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    #[default]
    Usual,
    /// Other ids, classes, wrappers and order, under the same names.
    Changed,
    /// Changed, and the home page's form is renamed and put behind a step.
    Redesigned,
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "usual" => Ok(Self::Usual),
            "changed" => Ok(Self::Changed),
            "redesigned" => Ok(Self::Redesigned),
            _ => Err("the layouts are usual, changed and redesigned"),
        }
    }
}
