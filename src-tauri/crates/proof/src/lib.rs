//! Whether a task is done, and whether an action may go ahead. Nothing here reads a file, the network or the clock.

pub mod approvals;
pub mod carry;
pub mod checks;
pub mod evidence;
pub mod judge;
pub mod lists;
pub mod loops;
pub mod query;
pub mod requirements;
pub mod walls;
pub mod writes;
