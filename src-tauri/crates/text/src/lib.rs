//! What written text means. Nothing here reads a file, the network or the clock.

pub mod amount;
pub mod day;
mod excerpt;
mod meaning;
mod script;
pub mod value;

pub use excerpt::{excerpt, head, one_line, quoted, shorten};
pub use meaning::{Meaning, pattern, regex};
pub use script::{fold, fold_tight, is_unspaced};
