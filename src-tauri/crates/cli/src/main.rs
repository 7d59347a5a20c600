//! The `waymark` command. Results go to standard output, and progress to standard error.

mod args;
mod batch;
mod bounds;
mod calibrate;
mod doctor;
mod eval;
mod export;
mod facts;
mod history;
mod import;
mod knowledge;
mod mcp;
mod progress;
mod proof;
mod record;
mod repair;
mod report;
mod routine;
mod run;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;
use waymark_engine::{Config, Engine, Layout, PracticeSite};
use waymark_protocol::Problem;

use crate::args::{CalibrateArgs, ContinueArgs, DemoArgs, McpArgs, RunArgs};
use crate::doctor::DoctorArgs;
use crate::eval::EvalArgs;
use crate::facts::CommandFault;
use crate::history::HistoryCommand;
use crate::import::ImportArgs;
use crate::knowledge::KnowledgeCommand;
use crate::routine::RoutineCommand;
use crate::terminal::NOT_STARTED;

/// A browser agent whose results are checked by code.
#[derive(Parser)]
#[command(name = "waymark", version, after_help = "Start with `waymark demo`, which needs no model and no key.")]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Have a model do a task in a browser
    Run(Box<RunArgs>),
    /// Follow a run up, or have it go on where it stopped
    Continue(Box<ContinueArgs>),
    /// Search for flights on the bundled practice site, with no model
    Demo(DemoArgs),
    /// Save a verified run as a routine, and play it with no model
    #[command(subcommand)]
    Routine(RoutineCommand),
    /// Measure the agent on a test set
    Eval(Box<EvalArgs>),
    /// Look at past runs
    #[command(subcommand)]
    History(HistoryCommand),
    /// Look up site notes
    #[command(subcommand)]
    Knowledge(KnowledgeCommand),
    /// Bring settings, keys, MCP servers and notes over from OpenManus
    Import(ImportArgs),
    /// Measure how well the vision model hits the targets of a bundled page
    Calibrate(CalibrateArgs),
    /// Check the browser, the models, the sandbox and the home folder
    Doctor(DoctorArgs),
    /// Offer the browser tools and whole tasks to another agent, over MCP's stdio transport
    Mcp(McpArgs),
    /// Serve the bundled practice site on this computer
    Practice {
        /// The flight site's layout: usual, changed or redesigned
        #[arg(long, default_value = "usual")]
        layout: Layout,
        /// The port to listen on; 0 takes a free one
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
    },
}

#[tokio::main]
async fn main() -> ExitCode {
    waymark_engine::register_as_reader();
    let command = Args::parse().command;
    let filter = EnvFilter::try_from_env("WAYMARK_LOG").unwrap_or_else(|_| EnvFilter::new("error"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    execute(command).await.unwrap_or_else(|problem| {
        terminal::note(&format!("error: {problem}"));
        ExitCode::from(NOT_STARTED)
    })
}

async fn execute(command: Command) -> Result<ExitCode, Problem> {
    let engine = || Engine::open(Config::from_env()?);
    match command {
        Command::Run(args) => run::task(&engine()?, *args).await,
        Command::Continue(args) => run::follow_up(&engine()?, *args).await,
        Command::Demo(args) => run::demo(&engine()?, args).await,
        Command::Routine(command) => routine::execute(&engine()?, command).await,
        Command::Eval(args) => eval::execute(&engine()?, *args).await,
        Command::History(command) => history::execute(&engine()?, command).await,
        Command::Knowledge(command) => knowledge::execute(&engine()?, command).await,
        Command::Import(args) => import::execute(&engine()?, args),
        Command::Calibrate(args) => calibrate::execute(&engine()?, args).await,
        Command::Doctor(args) => Ok(doctor::execute(engine(), args).await),
        Command::Mcp(args) => mcp::serve(&engine()?, args).await,
        Command::Practice { port, layout } => practice(port, layout).await,
    }
}

async fn practice(port: u16, layout: Layout) -> Result<ExitCode, Problem> {
    let interrupted = terminal::interruption();
    let site =
        PracticeSite::start_on(port).await.map_err(|error| CommandFault::Port { port, error: error.to_string() })?;
    site.set_layout(layout);
    terminal::print(&format!("{}/flights/", site.url()));
    terminal::note(
        "Serving the practice site, with a shop at /shop/ and a back office at /office/. Press Ctrl-C to stop.",
    );
    interrupted.await;
    Ok(ExitCode::SUCCESS)
}
