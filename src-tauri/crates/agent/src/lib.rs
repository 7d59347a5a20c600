//! A run: who chooses its steps, the tools that carry them out, and what it knows of sites.

pub mod annotate;
mod cause;
pub mod knowledge;
pub mod lists;
pub mod outside;
mod placeholders;
pub mod routines;
pub mod run;
pub mod sandbox;
pub mod search;
pub mod secrets;
