//! The `waymark` command. Results go to standard output, and progress to standard error.

mod args;
mod batch;
mod bounds;
mod calibrate;
mod doctor;
mod eval;
mod export;
mod history;
mod import;
mod knowledge;
mod mcp;
mod progress;
mod report;
mod routine;
mod run;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;
use waymark_engine::{Config, Engine, Layout, PracticeSite};
use waymark_protocol::{Problem, ProblemCode};

use crate::args::{Args, Command};

/// As for a wrong command line: nothing was run.
const NOT_STARTED: u8 = 2;

#[tokio::main]
async fn main() -> ExitCode {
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
    let site = PracticeSite::start_on(port).await.map_err(|error| {
        Problem::new(ProblemCode::BadInput, format!("Cannot listen on port {port}: {error}. Choose another --port."))
    })?;
    site.set_layout(layout);
    terminal::print(&format!("{}/flights/", site.url()));
    terminal::note(
        "Serving the practice site, with a shop at /shop/ and a back office at /office/. Press Ctrl-C to stop.",
    );
    interrupted.await;
    Ok(ExitCode::SUCCESS)
}
