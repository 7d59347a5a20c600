//! The rows that a routine does not fit, and how much a batch spends on them.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// Each time that a batch is started or resumed.
const MOST_TAKEOVERS: u32 = 3;
/// One row may be odd. This many in succession mean that the site has changed.
const TELLING_STREAK: u32 = 2;

#[derive(Default)]
pub struct Misfits {
    takeovers: AtomicU32,
    streak: AtomicU32,
}

impl Misfits {
    /// Whether a model may take over one more row, which is then counted.
    pub fn allow_takeover(&self) -> bool {
        self.takeovers.fetch_add(1, Relaxed) < MOST_TAKEOVERS
    }

    /// Notes a row that has ended, and says whether the site seems to have changed.
    pub fn note(&self, has_fitted: bool) -> bool {
        if has_fitted {
            self.streak.store(0, Relaxed);
        }
        !has_fitted && self.streak.fetch_add(1, Relaxed) + 1 >= TELLING_STREAK
    }
}

#[test]
fn takeovers_run_out_and_only_misfits_in_succession_tell_of_a_change() {
    let misfits = Misfits::default();
    assert_eq!([(); 4].map(|()| misfits.allow_takeover()), [true, true, true, false]);
    assert_eq!([false, true, false, false].map(|has_fitted| misfits.note(has_fitted)), [false, false, false, true]);
}
