//! What written text means. Nothing here reads a file, the network or the clock.

mod address;
pub mod amount;
pub mod day;
mod excerpt;
mod meaning;
mod script;
pub mod value;

pub use address::{is_address, readable_address};
pub use excerpt::{excerpt, head, one_line, quoted, shorten};
pub use meaning::{Meaning, pattern, regex};
pub use script::{fold, fold_tight, is_unspaced};
