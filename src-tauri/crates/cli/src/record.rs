//! `routine record`: the person does the job once, and it is saved as a routine.

use std::process::ExitCode;

use clap::ValueEnum;
use waymark_engine::Engine;
use waymark_protocol::{Inputs, LoginChoice, Problem, Task, Teaching};

use crate::args::{RunFlags, input};
use crate::{run, terminal};

#[derive(clap::Args)]
pub struct RecordArgs {
    name: String,
    /// VALUE, as you enter it, becomes the input KEY; may be given several times [default: every value entered]
    #[arg(long, value_name = "KEY=VALUE", value_parser = input)]
    input: Vec<(String, String)>,
    /// The job in words
    #[arg(long, value_name = "TEXT")]
    task: Option<String>,
    /// What becomes of a password that you type
    #[arg(long, value_enum, default_value = "unsaved")]
    login: Login,
    #[command(flatten)]
    flags: RunFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Login {
    /// The steps sign in, and the password is saved as a secret
    Secret,
    /// Those steps are left out, and the login is kept
    Kept,
    /// The steps sign in with a secret that you set later
    Unsaved,
}

pub async fn execute(engine: &Engine, args: RecordArgs) -> Result<ExitCode, Problem> {
    let RecordArgs { name, input, task, login, flags } = args;
    let (language, words) = (engine.language(), task.unwrap_or_default());
    engine.expect_free_name(&name)?;
    let (json, workspace) = (flags.json, flags.workspace.clone());
    let (task, options) = run::read_flags(engine, flags).await?;
    let id = engine.start_recording(Task { text: words.clone(), ..task }, None, language, options).await?;
    run::watch(engine, async { Ok(id.clone()) }, workspace, json).await?;
    let offered = engine.recording(&id, language).await?.inputs.into_iter();
    let offered: Inputs = offered.filter_map(|it| Some((it.name, it.default?))).collect();
    let login = match login {
        Login::Secret => LoginChoice::Secret,
        Login::Kept => LoginChoice::Kept,
        Login::Unsaved => LoginChoice::Unsaved,
    };
    let teaching = |inputs| Teaching { name: name.clone(), task: words.clone(), inputs, login, list: None };
    let mut inputs = if input.is_empty() { offered.clone() } else { input.into_iter().collect() };
    let warnings = match engine.save_recording(&id, teaching(inputs.clone()), language).await {
        // A slip in an input is not to cost the whole demonstration.
        Err(problem) if inputs != offered => {
            inputs = offered;
            [vec![problem.into()], engine.save_recording(&id, teaching(inputs.clone()), language).await?].concat()
        }
        saved => saved?,
    };
    warnings.iter().for_each(|warning| terminal::note(&format!("warning: {warning}")));
    let inputs: String = inputs.iter().map(|(key, value)| format!(" --input \"{key}={value}\"")).collect();
    let saved = format!("Saved. Play it with: waymark routine run \"{name}\"{inputs}");
    if json {
        terminal::note(&saved)
    } else {
        terminal::print(&saved)
    }
    Ok(ExitCode::SUCCESS)
}
