//! `routine run --rows`: a routine for each row of a spreadsheet.

use std::path::PathBuf;
use std::pin::pin;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use futures::FutureExt;
use indicatif::ProgressBar;
use waymark_engine::{BatchInput, BatchOptions, BatchStart, Engine, ReadyBatch, describe_source};
use waymark_protocol::{Batch, Inputs, Problem, Progress};

use crate::args::RunFlags;
use crate::facts::CommandFault;
use crate::{repair, run, terminal};

const LOOK_INTERVAL: Duration = Duration::from_millis(250);
const ROWS_AT_A_TIME: u32 = 200;

#[derive(clap::Args)]
pub struct BatchArgs {
    /// A CSV or Excel file with a column for each input. The same command again resumes it
    #[arg(long, value_name = "FILE", requires = "out")]
    pub rows: Option<PathBuf>,
    /// The results file, ending in .csv, .xlsx or .json
    #[arg(long, value_name = "FILE", requires = "rows")]
    out: Option<PathBuf>,
    /// The encoding of a CSV file, such as GBK or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", requires = "rows")]
    encoding: Option<String>,
    /// How many browsers to start, where no --cdp-url is given
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=16))]
    browsers: u32,
    /// The most rows at once on the routine's site
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    per_host: u32,
    /// The least time between two rows' starts, unless the site is on this computer
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 1000)]
    gap: u64,
    /// Run this flagged or failed row again; may be given several times
    #[arg(long, value_name = "ROW", requires = "rows")]
    again: Vec<u32>,
    /// Start over instead of resuming
    #[arg(long, requires = "rows", conflicts_with = "again")]
    fresh: bool,
}

pub async fn execute(
    engine: &Engine,
    name: &str,
    fixed: Inputs,
    batch: BatchArgs,
    mut flags: RunFlags,
) -> Result<ExitCode, Problem> {
    let (rows, out) = (batch.rows.unwrap_or_default(), batch.out.unwrap_or_default());
    if out.canonicalize().is_ok_and(|out| rows.canonicalize().is_ok_and(|rows| rows == out)) {
        return Err(CommandFault::OverwritesRows.into());
    }
    let (json, cdp_urls) = (flags.json, std::mem::take(&mut flags.browser.cdp_url));
    let (added, run) = run::read_flags(engine, flags).await?;
    let (browsers, per_host, gap) = (batch.browsers, batch.per_host, Duration::from_millis(batch.gap));
    let options = BatchOptions { browsers, cdp_urls, per_host, gap, language: engine.language(), added, run };
    let start = if batch.fresh { BatchStart::Fresh } else { BatchStart::Resume { again: &batch.again } };
    let input = BatchInput { file: engine.attach_file(&rows).await?, encoding: batch.encoding, fixed };
    let ReadyBatch { id, repeated } = engine.batch_for(name, &input, start).await?;
    // A file that cannot be written is found out before any row runs.
    engine.write_batch(&id, &out).await?;
    let before = engine.batch(&id)?;
    describe_source(&before.source).iter().for_each(|fact| terminal::note(&fact.to_string()));
    if before.succeeded + before.failed + before.flagged > 0 {
        terminal::note("Resuming: rows that have ended keep their results. Add --fresh to start over.");
    }
    if repeated > 0 {
        terminal::note(&format!(
            "Starting over with {repeated} of {} rows, whose last batch succeeded in full.",
            before.rows
        ));
    }
    let interrupted = terminal::interruption();
    engine.resume_batch(&id, &batch.again, options).await?;
    let ended = follow(engine, &id, interrupted).await?;
    engine.shutdown().await;
    engine.write_batch(&id, &out).await?;
    tell_of_trouble(engine, &ended).await?;
    repair::offer(engine, name).await;
    terminal::print_either(json, &ended, &format!("{}. The results are in {}.", tally(&ended), out.display()));
    Ok(if ended.succeeded == ended.rows { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn follow(engine: &Engine, id: &str, interrupted: impl Future<Output = ()>) -> Result<Batch, Problem> {
    let (bar, mut interrupted, mut told) =
        (ProgressBar::new(engine.batch(id)?.rows.into()), pin!(interrupted.fuse()), None);
    loop {
        let batch = engine.batch(id)?;
        let done = batch.succeeded + batch.failed + batch.flagged;
        bar.set_position(done.into());
        if told.replace(done) != Some(done) && bar.is_hidden() {
            terminal::note(&tally(&batch));
        }
        if batch.progress != Progress::Running {
            bar.finish_and_clear();
            return Ok(batch);
        }
        if tokio::time::timeout(LOOK_INTERVAL, &mut interrupted).await.is_ok() {
            bar.suspend(|| terminal::note("Stopping once the rows under way have ended."));
            engine.stop_batch(id);
        }
    }
}

async fn tell_of_trouble(engine: &Engine, batch: &Batch) -> Result<(), Problem> {
    for offset in (0..batch.rows).step_by(ROWS_AT_A_TIME as usize).take_while(|_| batch.flagged > 0) {
        for row in engine.batch_rows(&batch.id, offset, ROWS_AT_A_TIME).await?.iter().filter(|row| row.flagged) {
            let advice = match row.written {
                true => "Finish it on the site.".into(),
                false => format!("Look on the site, and add --again {} to run it.", row.row),
            };
            terminal::note(&format!("Row {} is flagged. {} {advice}", row.row, row.note));
        }
    }
    batch.problem.iter().for_each(|problem| terminal::note(&problem.message));
    if batch.progress == Progress::Stopped {
        terminal::note("Give the same command again to resume.");
    } else if batch.failed > 0 {
        terminal::note("Add --again ROW to run a failed row again, or --fresh to start over.");
    }
    Ok(())
}

fn tally(Batch { rows, succeeded, failed, flagged, .. }: &Batch) -> String {
    format!("{succeeded} of {rows} rows done, {failed} failed, {flagged} flagged")
}
