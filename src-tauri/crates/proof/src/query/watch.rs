//! What SQLite's callbacks share while a query runs: its limits, its first fault, and the words passed over.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::QueryFault;

const MOST_SKIPPED: usize = 5;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of SQLite's machine.
    pub steps: u64,
    pub rows: usize,
    /// For the result, and again for what SQLite sorts and groups on the way.
    pub megabytes: usize,
}

impl Limits {
    pub const USUAL: Self = Self { steps: 200_000_000, rows: 200_000, megabytes: 400 };
}

pub struct Watch {
    pub limits: Limits,
    stop: Box<dyn Fn() -> bool + Send + Sync>,
    fault: OnceLock<QueryFault>,
    skipped: Mutex<Vec<String>>,
}

impl Watch {
    pub fn new(limits: Limits, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { limits, stop: Box::new(stop), fault: OnceLock::new(), skipped: Mutex::default() }
    }

    /// Ends the query. A collation has no other way to, so every callback goes by this one.
    pub fn fail(&self, fault: QueryFault) {
        self.fault.get_or_init(|| fault);
    }

    pub fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Whether the query may go on.
    pub fn check(&self) -> Result<(), QueryFault> {
        if (self.stop)() {
            self.fail(QueryFault::Stopped);
        }
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    pub fn check_size(&self, bytes: usize) {
        if bytes > self.limits.megabytes << 20 {
            self.fail(QueryFault::TooLarge { megabytes: self.limits.megabytes });
        }
    }

    pub fn skip(&self, word: &str) {
        let mut skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
        if skipped.len() < MOST_SKIPPED && !skipped.iter().any(|known| known == word) {
            skipped.push(word.into());
        }
    }

    pub fn skipped(&self) -> Vec<String> {
        self.skipped.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
