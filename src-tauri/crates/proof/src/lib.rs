//! Whether a task is done, and whether an action may go ahead. Nothing here reads a file, the network or the clock.

pub mod approvals;
pub mod checks;
pub mod judge;
pub mod lists;
pub mod loops;
pub mod plan;
pub mod query;
pub mod walls;
