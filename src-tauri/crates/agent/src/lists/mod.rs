//! The tools `collect` and `query`, for a run and for an MCP client alike.

mod alone;
pub mod facts;
mod query;
pub mod shape;
pub mod shown;
mod sweep;
mod tables;

pub use self::alone::Alone;
pub use self::query::{draw, spreadsheet};
pub use self::sweep::{Host, choose, collect, fresh_views, settle};
pub use self::tables::add_tables;
