//! The workspace, and the documents and tables that people bring.

mod child;
mod disk;
pub mod documents;
pub mod encoding;
pub mod facts;
pub mod handwritten;
pub mod language;
pub mod tables;
pub mod workspace;

pub use disk::*;
pub use encoding::line_at;
