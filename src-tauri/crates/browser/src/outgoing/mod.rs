//! What actions set off: requests, socket messages and changes to the browser's storage.

mod body;
mod cause;
mod entry;
mod ledger;
mod note;
mod operation;
mod places;
mod ruling;
mod sighting;

pub(crate) use self::entry::{Entry, WRITE_LIMIT};
pub(crate) use self::ledger::Ledger;
pub(crate) use self::note::{BINDING, Scene, waiting_message};
pub(crate) use self::sighting::Sighting;
