//! One routine for each row of a spreadsheet.

pub mod again;
mod days;
pub mod facts;
mod ledger;
mod lineage;
mod misfits;
pub mod rows;
mod source;
pub mod standing;
#[cfg(test)]
mod tests;
mod value;

use std::time::Duration;

use waymark_protocol::{Attachment, Inputs, Language, Task};

pub use self::ledger::{Entry, Heading, Ledger};
pub use self::lineage::{Inheritance, Lineage};
pub use self::misfits::Misfits;
pub use self::rows::Line;
pub use self::source::{EncodingChoice, RowsFile, describe_source};
use crate::RunOptions;

/// Where a batch's inputs come from.
#[derive(Clone, Debug)]
pub struct BatchInput {
    pub file: Attachment,
    /// The name of a text file's encoding. Without one it is detected, or kept from the batch that is resumed.
    pub encoding: Option<String>,
    /// The inputs that have no column.
    pub fixed: Inputs,
}

/// How a batch of rows that have run before begins.
#[derive(Clone, Copy, Debug)]
pub enum BatchStart<'a> {
    Fresh,
    /// From where it stood, to run these rows again too.
    Resume {
        again: &'a [u32],
    },
}

/// A batch of which nothing new has run yet.
#[derive(Clone, Debug)]
pub struct ReadyBatch {
    pub id: String,
    /// How many of its rows will run anew, because their last batch succeeded in full.
    pub repeated: usize,
}

/// How a batch is worked. It never asks a person.
#[derive(Clone, Debug)]
pub struct BatchOptions {
    /// How many browsers to start, unless there are remote ones.
    pub browsers: u32,
    /// Running browsers, each of which takes one row at a time.
    pub cdp_urls: Vec<String>,
    /// The most rows at once on the routine's site.
    pub per_host: u32,
    /// The least time between two starts, unless the site is on this computer.
    pub gap: Duration,
    pub language: Language,
    /// Further checks, limits and bounds for each run.
    pub added: Task,
    pub run: RunOptions,
}

impl BatchOptions {
    /// This many hidden browsers at once.
    pub fn hidden(browsers: u32, language: Language) -> Self {
        let run = RunOptions { headless: true, ..RunOptions::default() };
        let gap = Duration::from_secs(1);
        Self { browsers, cdp_urls: Vec::new(), per_host: browsers, gap, language, added: Task::default(), run }
    }
}
