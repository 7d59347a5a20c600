//! One routine for each row of a spreadsheet.

mod days;
mod ledger;
mod misfits;
pub mod rows;

use std::time::Duration;

use waymark_protocol::{Language, Task};

pub use self::ledger::{Entry, Heading, Ledger};
pub use self::misfits::Misfits;
pub use self::rows::Line;
use crate::RunOptions;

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
