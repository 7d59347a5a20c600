//! `eval`: try a suite of tasks, and print the scores.

use std::pin::pin;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use futures::FutureExt;
use serde_json::json;
use waymark_engine::Engine;
use waymark_protocol::{EvalRequest, Evaluation, Problem, Progress, Score, Trial};

use crate::args::{RunFlags, StrategyName};
use crate::report::word;
use crate::{run, terminal};

const LOOK_INTERVAL: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct EvalArgs {
    /// practice, flights, shop, office, miniwob, or a suite of your own
    #[arg(required_unless_present_any = ["list", "show"])]
    suite: Option<String>,
    /// List the suites and the past evaluations
    #[arg(long, conflicts_with_all = ["suite", "show"])]
    list: bool,
    /// Print past evaluations, one under the other
    #[arg(long, value_name = "ID", num_args = 1..=2, conflicts_with = "suite")]
    show: Vec<String>,
    /// Try only the tasks with this id or tag; may be given several times
    #[arg(long, value_name = "ID_OR_TAG")]
    only: Vec<String>,
    /// Draw this many tasks, by the seed
    #[arg(long, value_name = "N")]
    sample: Option<u32>,
    /// Decides the draw, and MiniWoB++'s episodes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How often to try each task
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
    /// Several models of the one endpoint, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    models: Vec<String>,
    /// Several strategies, with commas between
    #[arg(long, value_enum, value_name = "NAMES", value_delimiter = ',')]
    strategies: Vec<StrategyName>,
    /// How many trials go at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=16))]
    parallel: u32,
    /// Take only the Ith of every N drawn tasks, to share one draw between endpoints
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u32, u32)>,
    #[command(flatten)]
    flags: RunFlags,
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
    numbers.filter(|(number, of)| (1..=*of).contains(number)).ok_or("it must be like 2/3")
}

pub async fn execute(engine: &Engine, args: EvalArgs) -> Result<ExitCode, Problem> {
    let EvalArgs { suite, show, only, sample, seed, repeats, models, strategies, parallel, shard, flags, .. } = args;
    let json = flags.json;
    let Some(suite) = suite else {
        for id in &show {
            print(&engine.evaluation(id).await?, json);
        }
        return if show.is_empty() { list(engine, json).await } else { Ok(ExitCode::SUCCESS) };
    };
    let strategies = if strategies.is_empty() { Vec::from_iter(flags.strategy) } else { strategies };
    let strategies = strategies.into_iter().map(Into::into).collect();
    let request = EvalRequest { suite, only, sample, seed, repeats, models, strategies, parallel, shard };
    let (added, options) = run::read_flags(engine, flags).await?;
    let mut interrupted = pin!(terminal::interruption().fuse());
    let (id, mut told) = (engine.start_eval(request, added, options).await?, 0);
    let evaluation = loop {
        let evaluation = engine.evaluation(&id).await?;
        for trial in &evaluation.trials[told..] {
            told += 1;
            terminal::note(&format!("{told}/{}  {}", evaluation.planned, trial_line(trial)));
        }
        if evaluation.progress != Progress::Running {
            break evaluation;
        }
        if tokio::time::timeout(LOOK_INTERVAL, &mut interrupted).await.is_ok() {
            engine.stop_eval(&id);
        }
    };
    engine.shutdown().await;
    evaluation.problem.iter().for_each(|problem| terminal::note(&problem.message));
    print(&evaluation, json);
    Ok(if evaluation.progress == Progress::Finished { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn list(engine: &Engine, json: bool) -> Result<ExitCode, Problem> {
    let (suites, evaluations) = (engine.suites()?, engine.evaluations().await?);
    if json {
        terminal::print_json(&json!({"suites": suites, "evaluations": evaluations}));
        return Ok(ExitCode::SUCCESS);
    }
    for suite in suites {
        let count = suite.tasks.map(|count| format!(", {count} tasks")).unwrap_or_default();
        terminal::print(&format!("{:14}{}{count}", suite.name, suite.fault.unwrap_or(suite.title)));
    }
    for Evaluation { id, request, planned, .. } in evaluations {
        terminal::print(&format!("{id:14}an evaluation of {}, {planned} trials", request.suite));
    }
    Ok(ExitCode::SUCCESS)
}

fn print(evaluation: &Evaluation, json: bool) {
    if json {
        return terminal::print_json(&evaluation);
    }
    let Evaluation { id, request, planned, trials, scores, .. } = evaluation;
    terminal::print(&format!(
        "\n{} with seed {}: {} of {planned} trials (evaluation {id})",
        request.suite,
        request.seed,
        trials.len()
    ));
    terminal::print(
        "strategy   success       95% interval  false verified  right, unverified  steps   tokens    time  model",
    );
    scores.iter().for_each(|score| terminal::print(&score_lines(score)));
    trials.iter().filter(|trial| !trial.success).for_each(|trial| terminal::print(&trial_line(trial)));
}

fn score_lines(score: &Score) -> String {
    let Score { model, trials, successes, false_verified, right_unverified, mean_steps, mean_tokens, .. } = score;
    let success = format!("{successes}/{trials} {:.0}%", 100.0 * f64::from(*successes) / f64::from(*trials));
    let (interval, seconds) =
        (format!("{:.0}-{:.0}%", 100.0 * score.low, 100.0 * score.high), score.mean_duration_ms / 1000.0);
    let failures: String = score.failures.iter().map(|(kind, count)| format!("\n           {kind}: {count}")).collect();
    format!(
        "{:11}{success:14}{interval:14}{false_verified:14}{right_unverified:19}{mean_steps:7.1}{mean_tokens:9.0}{seconds:7.0}s  {model}{failures}",
        word(json!(score.strategy))
    )
}

fn trial_line(Trial { task, strategy, outcome, failure, finding, run, .. }: &Trial) -> String {
    let ruling = failure.as_ref().map_or("passed".into(), |kind| format!("FAILED, {kind}. {finding}"));
    format!("{task} ({}, run {run}, {}): {ruling}", word(json!(strategy)), word(json!(outcome)))
}
