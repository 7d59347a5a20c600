//! `doctor`.

use std::path::PathBuf;
use std::process::ExitCode;

use futures::future::join_all;
use waymark_engine::{Engine, RunOptions};
use waymark_protocol::{Diagnosis, Health, Part, Problem};

use crate::terminal;

const PARTS: [Part; 6] = [Part::Browser, Part::Model, Part::Vision, Part::Embeddings, Part::Sandbox, Part::Storage];

#[derive(clap::Args)]
pub struct DoctorArgs {
    /// The browser to try [default: the saved one, or an installed Chrome, Chromium or Edge]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// The model's endpoint [default: the saved one]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The model's name [default: the saved one]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Print a JSON array with one object for each part
    #[arg(long)]
    json: bool,
}

/// A home folder that cannot be opened is a finding like any other, though the only one.
pub async fn execute(engine: Result<Engine, Problem>, args: DoctorArgs) -> ExitCode {
    let options =
        RunOptions { browser: args.browser, base_url: args.base_url, model: args.model, ..Default::default() };
    let diagnoses = match engine {
        Ok(engine) => tokio::select! {
            diagnoses = join_all(PARTS.map(|part| engine.diagnose(part, options.clone()))) => diagnoses,
            () = terminal::interruption() => return ExitCode::FAILURE,
        },
        Err(problem) => {
            let problem = Some(problem);
            vec![Diagnosis { part: Part::Storage, health: Health::Faulty, found: String::new(), problem }]
        }
    };
    let lines: Vec<_> = diagnoses.iter().map(describe).collect();
    terminal::print_either(args.json, &diagnoses, &lines.join("\n"));
    let faulty = diagnoses.iter().any(|diagnosis| diagnosis.health == Health::Faulty);
    if faulty { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn describe(Diagnosis { part, health, found, problem }: &Diagnosis) -> String {
    let health = match health {
        Health::Working => "working",
        Health::Absent => "not set up",
        Health::Faulty => "FAULTY",
    };
    let details = [found.as_str(), problem.as_ref().map_or("", |problem| &problem.message)];
    let details: Vec<_> = details.into_iter().flat_map(str::lines).collect();
    let line = format!("{:<12}{health:<12}{}", format!("{part:?}"), details.join(&format!("\n{:24}", "")));
    line.trim_end().into()
}
