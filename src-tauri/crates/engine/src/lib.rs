//! Waymark's agent loop, checks and history. The window and the command line see only [`Engine`].

mod agent;
mod annotate;
mod checks;
mod config;
mod engine;
mod files;
mod knowledge;
mod loops;
mod model;
mod practice;
mod report;
mod routines;
mod sandbox;
mod schema;
mod settings;
mod store;
mod tables;
mod text;
mod tools;
mod vault;
mod vision;
mod walls;

pub use checks::{describe_check, read_checks};
pub use config::{Config, RunOptions};
pub use engine::{Engine, ToolReply, Toolbox};
pub use practice::PracticeSite;
pub use tools::{Risk, Tool};
