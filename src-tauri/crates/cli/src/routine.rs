//! `routine`: save a verified run, and play it again.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io};

use clap::Subcommand;
use waymark_engine::Engine;
use waymark_protocol::{Problem, RoutineStep};

use crate::args::{RunFlags, input};
use crate::batch::{self, BatchArgs};
use crate::facts::CommandFault;
use crate::record::{self, RecordArgs};
use crate::{repair, run, terminal};

#[derive(Subcommand)]
pub enum RoutineCommand {
    /// Make a routine of a verified run
    Save {
        run_id: String,
        name: String,
        /// VALUE, as that run used it, becomes the input KEY; may be given several times
        #[arg(long, value_name = "KEY=VALUE", value_parser = input)]
        input: Vec<(String, String)>,
    },
    /// Make a routine by doing its job once in a browser, with no model
    Record(Box<RecordArgs>),
    /// Play a routine, once or for each row of a spreadsheet
    Run(Box<PlayArgs>),
    /// List the saved routines
    List {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Print a routine's file
    Show { name: String },
    /// Let steps run without asking, as batches and schedules need, and list the steps
    Allow {
        name: String,
        /// Their numbers, counted from 1
        #[arg(value_name = "STEP")]
        steps: Vec<NonZeroUsize>,
        /// Have them ask again
        #[arg(long, requires = "steps")]
        revoke: bool,
    },
    /// Add a routine from a file
    Import { file: PathBuf },
    /// Delete a routine
    Delete { name: String },
    /// Show the repair that a model found, or settle it
    Repair {
        name: String,
        /// Change the routine so
        #[arg(long, conflicts_with = "reject")]
        accept: bool,
        /// Keep the routine as it is
        #[arg(long)]
        reject: bool,
    },
}

#[derive(clap::Args)]
pub struct PlayArgs {
    name: String,
    /// An input's value; may be given several times
    #[arg(long, value_name = "KEY=VALUE", value_parser = input)]
    input: Vec<(String, String)>,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    flags: RunFlags,
}

pub async fn execute(engine: &Engine, command: RoutineCommand) -> Result<ExitCode, Problem> {
    let language = engine.language();
    match command {
        RoutineCommand::Run(args) => return play(engine, *args).await,
        RoutineCommand::Record(args) => return record::execute(engine, *args).await,
        RoutineCommand::Save { run_id, name, input } => {
            for warning in engine.save_routine(&run_id, &name, input.into_iter().collect()).await? {
                terminal::note(&format!("warning: {warning}"));
            }
            terminal::print(&format!("Saved. Play it with: waymark routine run \"{name}\""));
        }
        RoutineCommand::List { json: true } => terminal::print_json(&engine.routines(language).await?),
        RoutineCommand::List { json: false } => {
            for routine in engine.routines(language).await? {
                terminal::print(&format!("{}  {}", routine.name, routine.fault.unwrap_or(routine.task)));
            }
        }
        RoutineCommand::Show { name } => terminal::print(engine.routine_text(&name)?.trim_end()),
        RoutineCommand::Allow { name, steps, revoke } => {
            // The highest comes first, so that a number beyond the last step changes nothing.
            for number in steps.into_iter().collect::<BTreeSet<_>>().into_iter().rev() {
                engine.allow_step(&name, number.get(), !revoke)?;
            }
            for (step, number) in engine.routine(&name, language).await?.steps.iter().zip(1..) {
                terminal::print(&format!("{number:>3}  {}", outline(step)));
            }
        }
        RoutineCommand::Import { file } => {
            let path = file.display().to_string();
            let unreadable =
                |error: io::Error| CommandFault::Unreadable { path: path.clone(), error: error.to_string() };
            let name = engine.import_routine(&path, &fs::read(&file).map_err(unreadable)?)?;
            terminal::print(&format!("Imported as \"{name}\"."));
        }
        RoutineCommand::Delete { name } => engine.delete_routine(&name)?,
        RoutineCommand::Repair { name, accept: false, reject: false } => {
            terminal::print(&repair::diff(engine, &name).await.unwrap_or_else(|| "No repair is waiting.".into()));
        }
        RoutineCommand::Repair { name, accept, .. } => engine.settle_repair(&name, accept).await?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Such as `click Pay now  [allowed]`.
fn outline(step: &RoutineStep) -> String {
    let RoutineStep { tool, target, value, is_risky, allowed, .. } = step;
    let manner = [
        step.is_right_click.then(|| "(right)".into()),
        step.is_double_click.then(|| "(double)".into()),
        step.times.map(|times| format!("({times} times)")),
        step.replace.as_ref().map(|part| format!("(in place of {part})")),
    ];
    let words: Vec<_> =
        [tool].into_iter().chain(target).chain(value).chain(manner.iter().flatten()).map(String::as_str).collect();
    let standing = match (allowed, is_risky) {
        (true, _) => "  [allowed]",
        (false, true) => "  [may ask]",
        (false, false) => "",
    };
    words.join(" ") + standing
}

async fn play(engine: &Engine, PlayArgs { name, input, batch, flags }: PlayArgs) -> Result<ExitCode, Problem> {
    let inputs = input.into_iter().collect();
    if batch.rows.is_some() {
        return batch::execute(engine, &name, inputs, batch, flags).await;
    }
    let (json, workspace) = (flags.json, flags.workspace.clone());
    let (added, options) = run::read_flags(engine, flags).await?;
    let start = engine.run_routine(&name, inputs, engine.language(), added, options);
    let code = run::watch(engine, start, workspace, json).await?;
    repair::offer(engine, &name).await;
    Ok(code)
}
