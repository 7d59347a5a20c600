//! `knowledge search`.

use std::process::ExitCode;

use clap::Subcommand;
use serde_json::json;
use waymark_engine::Engine;
use waymark_protocol::{LeftOutNote, LeftOutReason, NotePassage, Problem};

use crate::terminal;

#[derive(Subcommand)]
pub enum KnowledgeCommand {
    /// Show the passages that a run would be given for a task
    Search {
        /// The task, in Chinese or English
        query: String,
        /// The page that the run would be on
        #[arg(long)]
        url: Option<String>,
        /// Print a JSON array of passages
        #[arg(long)]
        json: bool,
    },
}

pub async fn execute(engine: &Engine, command: KnowledgeCommand) -> Result<ExitCode, Problem> {
    let KnowledgeCommand::Search { query, url, json } = command;
    let recall = engine.search_notes(&query, url.as_deref()).await?;
    for warning in &recall.warnings {
        terminal::note(&format!("warning: {warning}"));
    }
    for LeftOutNote { note, reason, detail, .. } in &recall.left_out {
        terminal::note(&match reason {
            LeftOutReason::Expired => format!("left out: {note} expired on {detail}"),
            LeftOutReason::Outdated => format!("left out: {note} is outdated, since the page lacks {detail}"),
        });
    }
    let passages = recall.passages.iter().map(describe).collect::<Vec<_>>().join("\n\n");
    terminal::print_either(
        json,
        &json!(recall.passages),
        if passages.is_empty() { "No note fits." } else { &passages },
    );
    Ok(ExitCode::SUCCESS)
}

fn describe(NotePassage { note, title, text, source, checked, confirmed, .. }: &NotePassage) -> String {
    let checked = if checked.is_empty() { String::new() } else { format!(", checked {checked}") };
    let doubt = if *confirmed { "" } else { ", unconfirmed" };
    format!("{title} [{note}]\nSource: {source}{checked}{doubt}\n{text}")
}
