//! Waymark's agent loop, checks and history. The window and the command line see only [`Engine`].

mod agent;
mod annotate;
mod approvals;
mod checks;
mod config;
mod documents;
mod engine;
mod files;
mod import;
mod knowledge;
mod loops;
mod model;
mod outside;
mod plan;
mod practice;
mod report;
mod routines;
mod sandbox;
mod schema;
mod search;
mod secrets;
mod settings;
mod store;
mod tables;
mod text;
mod tools;
mod vault;
mod vision;
mod walls;
mod workspace;

pub use checks::{describe_check, read_checks};
pub use config::{Config, RunOptions};
pub use engine::{Engine, ToolReply, Toolbox};
pub use practice::PracticeSite;
pub use tools::{Risk, Tool, read_task_call, task_tool};
