//! `history list`, `history show` and `history export`.

use std::process::ExitCode;

use serde_json::json;
use waymark_engine::Engine;
use waymark_protocol::Problem;

use crate::args::HistoryCommand;
use crate::{progress, report, terminal};

pub async fn execute(engine: &Engine, command: HistoryCommand) -> Result<ExitCode, Problem> {
    match command {
        HistoryCommand::List { limit, json } => list(engine, limit.unwrap_or(u32::MAX), json).await?,
        HistoryCommand::Show { id, json } => show(engine, &id, json).await?,
        HistoryCommand::Export { id, folder } => {
            terminal::print(&engine.export(&id, &folder).await?.display().to_string());
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn list(engine: &Engine, limit: u32, json: bool) -> Result<(), Problem> {
    let results = engine.history(limit, 0).await?;
    if json {
        terminal::print_json(&json!(results));
    } else if results.is_empty() {
        terminal::print("No runs yet. Try `waymark demo`.");
    } else {
        terminal::print(&report::list(&results));
    }
    Ok(())
}

async fn show(engine: &Engine, id: &str, json: bool) -> Result<(), Problem> {
    let (result, events) = (engine.result(id).await?, engine.events(id).await?);
    if json {
        let mut shown = json!(result);
        shown["events"] = json!(events);
        terminal::print_json(&shown);
    } else {
        let steps: Vec<_> = events.iter().flat_map(progress::lines).collect();
        terminal::print(&format!("{}\n\n{}", steps.join("\n"), report::result(&result)));
    }
    Ok(())
}
