//! Runs, their history, batches, schedules, evaluations and exports. The window and the command line see only [`Engine`].

mod batches;
mod cells;
mod checks_file;
mod compare;
mod config;
mod engine;
mod eval;
mod facts;
mod import;
mod logins;
mod loopback;
mod report;
mod schedules;
mod settings;
mod sources;
mod task_tool;
mod vault;

pub use batches::{BatchInput, BatchOptions, BatchStart, ReadyBatch, describe_source};
pub use cells::{are_amounts, rank_cells};
pub use checks_file::read_checks;
pub use config::{Config, RunOptions};
pub use engine::{Engine, ToolReply, Toolbox};
pub use task_tool::{read_task_call, task_tool};
pub use waymark_files::documents::register_as_reader;
pub use waymark_files::language::system_language;
pub use waymark_files::tables::{cell_text, columns};
pub use waymark_practice::{Layout, PracticeSite};
pub use waymark_proof::checks::describe_check;
pub use waymark_proof::lists::{count as list_count, extent as list_extent};
pub use waymark_protocol::registry::{Risk, Tool};
