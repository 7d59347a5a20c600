//! The plain data that Waymark's parts exchange and store. No I/O lives here.
//!
//! These types are also the stored format of the event log, so a released field is never renamed
//! or removed, and a new one needs a default.

mod action;
mod check;
mod compare;
mod control;
mod conversation;
mod deed;
mod desktop;
mod ending;
mod eval;
mod event;
pub mod fact;
mod health;
mod history;
mod knowledge;
mod launch;
mod list;
mod login;
mod page;
mod problem;
mod proof;
mod receipt;
pub mod registry;
mod routine;
mod run;
mod safety;
pub mod schema;
mod sent;
mod settings;
mod spending;
mod steering;
mod tools;
mod vision;

pub use action::*;
pub use check::*;
pub use compare::*;
pub use control::*;
pub use conversation::*;
pub use deed::*;
pub use desktop::*;
pub use ending::*;
pub use eval::*;
pub use event::*;
pub use fact::Fact;
pub use health::*;
pub use history::*;
pub use knowledge::*;
pub use launch::*;
pub use list::*;
pub use login::*;
pub use page::*;
pub use problem::*;
pub use proof::*;
pub use receipt::*;
pub use routine::*;
pub use run::*;
pub use safety::*;
pub use sent::*;
pub use settings::*;
pub use spending::*;
pub use steering::*;
pub use tools::*;
pub use vision::*;
