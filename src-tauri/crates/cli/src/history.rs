//! The `history` commands.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use serde_json::json;
use waymark_engine::Engine;
use waymark_protocol::{HistoryQuery, Outcome, Problem};

use crate::export::ExportArgs;
use crate::progress::Progress;
use crate::{report, terminal};

#[derive(Subcommand)]
pub enum HistoryCommand {
    /// List runs, newest first
    List {
        #[command(flatten)]
        filters: Filters,
        /// List no more than this many
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
        /// Print a JSON array of results
        #[arg(long)]
        json: bool,
    },
    /// Star a run, which keeps it however old it gets
    Star {
        id: String,
        /// Take the star away
        #[arg(long)]
        off: bool,
    },
    /// Delete runs with their screenshots and files
    Delete {
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
    /// Bring back runs that were deleted in the last ten minutes
    Restore {
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
    /// Write a run's records, a report, or its annotated screenshots into FOLDER
    Export(ExportArgs),
    /// Show one run with all its steps
    Show {
        id: String,
        /// Print the result and its "events" as one JSON object
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct Filters {
    /// Only runs with these words in the task, the answer or an address
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// Only runs that are running, verified, unverified, failed, blocked, stopped or interrupted
    #[arg(long, value_parser = outcome)]
    outcome: Option<Outcome>,
    /// Only runs that visited this host or one below it
    #[arg(long, value_name = "HOST")]
    site: Option<String>,
    /// Only runs of this model
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Only starred runs
    #[arg(long)]
    starred: bool,
}

impl From<Filters> for HistoryQuery {
    fn from(Filters { search, outcome, site, model, starred }: Filters) -> Self {
        Self { text: search.unwrap_or_default(), outcome, site, model, starred, ..Self::default() }
    }
}

fn outcome(name: &str) -> serde_json::Result<Outcome> {
    serde_json::from_value(json!(name))
}

pub async fn execute(engine: &Engine, command: HistoryCommand) -> Result<ExitCode, Problem> {
    match command {
        HistoryCommand::List { filters, limit, json } => {
            list(engine, filters.into(), limit.unwrap_or(u32::MAX), json).await?
        }
        HistoryCommand::Star { id, off } => engine.star(&id, !off).await?,
        HistoryCommand::Delete { ids } => {
            engine.delete_runs(ids.clone()).await?;
            terminal::print(&format!("Deleted. To undo within ten minutes: waymark history restore {}", ids.join(" ")));
        }
        HistoryCommand::Restore { ids } => engine.restore_runs(ids).await?,
        HistoryCommand::Show { id, json } => show(engine, &id, json).await?,
        HistoryCommand::Export(args) => crate::export::execute(engine, args).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn list(engine: &Engine, query: HistoryQuery, limit: u32, json: bool) -> Result<(), Problem> {
    let none = if query == HistoryQuery::default() { "No runs yet. Try `waymark demo`." } else { "No run matches." };
    let page = engine.search_history(query, None, limit).await?;
    let results: Vec<_> = page.runs.into_iter().map(|run| run.result).collect();
    let text = if results.is_empty() { none.into() } else { report::list(&results) };
    terminal::print_either(json, &results, &text);
    Ok(())
}

async fn show(engine: &Engine, id: &str, json: bool) -> Result<(), Problem> {
    let (result, events) = (engine.result(id).await?, engine.events(id).await?);
    if json {
        let mut shown = json!(result);
        shown["events"] = json!(events);
        terminal::print_json(&shown);
    } else {
        let result = report::with_full_paths(&result, &engine.own_workspace(result.conversation()));
        let mut progress = Progress::default();
        let steps: Vec<_> = events.iter().flat_map(|event| progress.lines(event)).collect();
        terminal::print(&format!("{}\n\n{}", steps.join("\n"), report::result(&result)));
    }
    Ok(())
}
