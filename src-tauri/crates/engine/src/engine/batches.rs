//! Starting, following and exporting batches.

use std::path::{Path, PathBuf};

use jiff::{Timestamp, ZonedDateTime};
use serde_json::json;
use sha2::{Digest, Sha256};
use waymark_browser::Standby;
use waymark_files as files;
use waymark_files::tables::{TableFile, TableFormat};
use waymark_protocol::{
    Batch, BatchPreview, BatchRow, ExportFormat, Fact, Language, Outcome, Problem, Record, RunResult, Task, WriteState,
};

use super::Engine;
use super::batch_work::Work;
use super::routines::in_profile_of;
use crate::batches::facts::{BatchFault, BatchNote, RowsFault};
use crate::batches::rows::{self, Rows, add_column};
use crate::batches::{
    self, BatchInput, BatchOptions, BatchStart, EncodingChoice, Entry, Heading, Inheritance, Ledger, Line, Lineage,
    ReadyBatch, RowsFile, describe_source, standing,
};

const SAMPLE_ROWS: usize = 5;
const RESULT_COLUMNS: [&str; 3] = ["outcome", "run_id", "answer"];

impl Engine {
    pub async fn preview_batch(&self, routine: &str, input: &BatchInput) -> Result<BatchPreview, Problem> {
        let Rows { source, lines } = self.read_rows(routine, input, None).await?;
        let (lines, faults) = lines.map_or_else(|faults| (Vec::new(), faults), |lines| (lines, Vec::new()));
        // Text beyond ASCII is what shows whether the encoding is right.
        let mut sample: Vec<_> = lines.iter().collect();
        sample.sort_by_key(|line| source.encoding.is_some() && line.inputs.values().all(|value| value.is_ascii()));
        sample.truncate(SAMPLE_ROWS);
        sample.sort_by_key(|line| line.row);
        let sample = sample.into_iter().map(|line| line.inputs.clone()).collect();
        Ok(BatchPreview { rows: lines.len() as u32, sample, faults, source })
    }

    /// Starts working a new batch in the background, and gives its id.
    pub async fn start_batch(
        &self,
        routine: &str,
        input: &BatchInput,
        options: BatchOptions,
    ) -> Result<String, Problem> {
        let id = self.batch_for(routine, input, BatchStart::Fresh).await?.id;
        self.resume_batch(&id, &[], options).await.map(|()| id)
    }

    /// The unfinished batch of these rows, or else a new one that goes on from the file's earlier batches.
    /// Nothing runs yet.
    pub async fn batch_for(
        &self,
        routine: &str,
        input: &BatchInput,
        start: BatchStart<'_>,
    ) -> Result<ReadyBatch, Problem> {
        let refused = |faults| Problem::from(BatchFault::NothingWasRun { faults });
        let kept = match start {
            BatchStart::Fresh => None,
            BatchStart::Resume { .. } => Lineage::chosen_encoding(&self.config.home, routine, &input.file.name),
        };
        let Rows { source, lines } = self.read_rows(routine, input, kept.clone()).await?;
        let lines = lines.map_err(|faults| refused([faults, describe_source(&source)].concat()))?;
        let heading = Heading {
            routine: routine.into(),
            file: input.file.name.clone(),
            started_at: Timestamp::now().as_millisecond(),
            rows: lines.len() as u32,
            fingerprint: format!("{:x}", Sha256::digest(json!([routine, lines]).to_string())),
            problem: None,
            chose_encoding: input.encoding.is_some() || (kept.is_some() && kept == source.encoding),
            source: Some(source),
        };
        let Inheritance { same, entries, repeated } = match start {
            BatchStart::Fresh => Inheritance::default(),
            BatchStart::Resume { again } => {
                let lineage = Lineage::of(&self.config.home, &heading);
                if let Some(row) = lineage.read_otherwise(&heading, &lines) {
                    return Err(refused(vec![BatchFault::ReadOtherwise { row }.into()]));
                }
                let inheritance = lineage.inheritance(&heading, &lines, !again.is_empty())?;
                batches::again::check(again, lines.iter().map(|line| line.row), &inheritance.entries)?;
                inheritance
            }
        };
        let ledger = same.map_or_else(|| Ledger::create(&self.config.home, &heading, &lines, &entries), Ok)?;
        Ok(ReadyBatch { id: ledger.id, repeated })
    }

    /// Works the rows that are left in the background, and also those whose numbers are in `again`.
    pub async fn resume_batch(&self, id: &str, again: &[u32], options: BatchOptions) -> Result<(), Problem> {
        // A model that cannot be used is refused now, and not when a row first needs it.
        self.repairer(&options.added, &options.run)?;
        let ledger = Ledger::open(&self.config.home, id)?;
        let (claim, heading) =
            (ledger.claim().ok_or(BatchFault::Busy)?, Heading { problem: None, ..ledger.heading()? });
        let entries: Vec<_> = ledger.entries().into_values().collect();
        batches::again::check(again, ledger.lines().map(|line| line.row), &entries)?;
        if let Some(row) = Lineage::of(&self.config.home, &heading).taken_over(&ledger, again) {
            return Err(BatchFault::TakenOver { row }.into());
        }
        ledger.set_heading(&heading)?;
        let (stop, job) = self.jobs.enter(id);
        let (routine, misfits, halt) = (heading.routine.clone(), Default::default(), Default::default());
        let standby = Standby::default();
        let engine = Self { standby: Some(standby.clone()), ..self.clone() };
        let work = Work { engine, ledger, routine, options, stop, misfits, halt };
        work.recover(again).await?;
        tokio::spawn(async move {
            if let Err(problem) = work.run().await {
                let _ = work.ledger.set_heading(&Heading { problem: Some(problem), ..heading });
            }
            standby.close().await;
            drop((claim, job));
        });
        Ok(())
    }

    /// No further row starts. Those under way finish, so that none is left in doubt.
    pub fn stop_batch(&self, id: &str) {
        self.jobs.stop(id);
    }

    pub fn batch(&self, id: &str) -> Result<Batch, Problem> {
        Ledger::open(&self.config.home, id)?.status()
    }

    /// The task of a row that waits, which says where to sign in. One that met the sign-in page may never get past it.
    pub async fn signed_out_task(&self, id: &str) -> Result<Task, Problem> {
        let ledger = Ledger::open(&self.config.home, id)?;
        let (name, begun) = (ledger.heading()?.routine, ledger.entries());
        let (left, signed_out) =
            (ledger.lines().filter(|line| !begun.contains_key(&line.row)), ledger.signed_out_rows());
        let next = left.min_by_key(|line| signed_out.contains(&line.row));
        let inputs = next.map(|line| line.inputs).unwrap_or_default();
        let (routine, task) = self.ready_routine(&name, inputs, self.language(), Task::default()).await?;
        Ok(in_profile_of(&routine, task, &Default::default()))
    }

    /// Newest first.
    pub async fn batches(&self) -> Result<Vec<Batch>, Problem> {
        Ledger::all(&self.config.home).iter().map(|(ledger, _)| ledger.status()).collect()
    }

    pub async fn batch_rows(&self, id: &str, offset: u32, limit: u32) -> Result<Vec<BatchRow>, Problem> {
        let ledger = Ledger::open(&self.config.home, id)?;
        let (mut entries, mut rows) = (ledger.entries(), Vec::new());
        for Line { row, inputs, .. } in ledger.lines().skip(offset as usize).take(limit as usize) {
            let entry = entries.remove(&row).unwrap_or_default();
            let note = BatchNote::Brief { note: self.row_result(&entry).await.0 }.into();
            let Entry { run, outcome, flagged, written, .. } = entry;
            rows.push(BatchRow { row, inputs, run, outcome, flagged, written, note });
        }
        Ok(rows)
    }

    pub async fn export_batch(&self, id: &str, format: ExportFormat, folder: &Path) -> Result<PathBuf, Problem> {
        let ending = match format {
            ExportFormat::Xlsx => "xlsx",
            ExportFormat::Json => "json",
            _ => "csv",
        };
        let path =
            files::free_path(folder, &format!("{}-results", files::stem(&self.batch(id)?.file, "batch")), ending);
        files::create_private_folder(folder).map_err(|error| files::unwritable(folder, error))?;
        self.write_batch(id, &path).await.map(|()| path)
    }

    /// Writes a line for each record of each row, in the format that the path's ending names.
    pub async fn write_batch(&self, id: &str, path: &Path) -> Result<(), Problem> {
        let ledger = Ledger::open(&self.config.home, id)?;
        let fields =
            self.routine(&ledger.heading()?.routine, Language::En).await.map(|it| it.output).unwrap_or_default();
        let (mut entries, mut table) = (ledger.entries(), TableFile::create(path, TableFormat::of(path)?)?);
        for Line { row, inputs, others } in ledger.lines() {
            let entry = entries.remove(&row).unwrap_or_default();
            let (note, result) = self.row_result(&entry).await;
            let outcome =
                if entry.flagged { json!("flagged") } else { entry.outcome.map_or(json!("waiting"), |it| json!(it)) };
            let mut line = Record::from_iter([("row".into(), row.into())]);
            let given = inputs.into_iter().map(|(name, value)| (name, value.into())).chain(others);
            let told =
                RESULT_COLUMNS.map(String::from).into_iter().zip([outcome, json!(entry.run), note.to_string().into()]);
            given.chain(told).for_each(|(name, value)| add_column(&mut line, name, value));
            let records =
                result.map(|result| result.data).filter(|data| !data.is_empty()).unwrap_or(vec![Record::new()]);
            for mut record in records {
                let mut line = line.clone();
                fields
                    .iter()
                    .for_each(|name| add_column(&mut line, name.clone(), record.remove(name).unwrap_or_default()));
                table.add(line)?;
            }
        }
        table.finish()
    }

    async fn row_result(&self, entry: &Entry) -> (Fact, Option<RunResult>) {
        let result = self.result(entry.run.as_deref().unwrap_or_default()).await.ok();
        let cut_off = || if entry.flagged { BatchNote::CutOff.into() } else { Fact::verbatim("") };
        let note = result.as_ref().map_or_else(cut_off, |result| note_on(entry, result));
        (note, result)
    }

    /// `kept` is the encoding to take if the input names none.
    async fn read_rows(&self, routine: &str, input: &BatchInput, kept: Option<String>) -> Result<Rows, Problem> {
        let BatchInput { file, encoding, fixed } = input.clone();
        let (fields, bytes) = (self.routine(routine, Language::En).await?.inputs, self.blob(&file.hash).await?);
        let encoding = encoding.map(EncodingChoice::Chosen).or(kept.map(EncodingChoice::Kept));
        let (encoding, language) = (encoding.unwrap_or(EncodingChoice::Detect), self.language());
        let reading = tokio::task::spawn_blocking(move || {
            let file = RowsFile { name: &file.name, bytes: &bytes, encoding: &encoding, language };
            rows::read(&file, &fields, &fixed, ZonedDateTime::now().date())
        });
        let damaged = RowsFault::Damaged { file: input.file.name.clone() };
        Ok(reading.await.unwrap_or(Rows { source: Default::default(), lines: Err(vec![damaged.into()]) }))
    }
}

/// The answer, or what went wrong.
fn note_on(entry: &Entry, result: &RunResult) -> Fact {
    if let Some(receipt) = standing::amiss(result) {
        let control = receipt.control.clone();
        return match receipt.state {
            WriteState::Unknown => BatchNote::Unanswered { control }.into(),
            _ => BatchNote::WriteAmiss { control, standing: receipt.fact.clone() }.into(),
        };
    }
    let problem = result.problem.clone().filter(|_| result.outcome != Outcome::Unverified).map(Fact::from);
    let taken = standing::own_writes(result).filter(|it| matches!(it.state, WriteState::Saved | WriteState::Accepted));
    match (taken.last().filter(|_| entry.flagged), problem) {
        (Some(taken), Some(rest)) => BatchNote::PartlyWritten { control: taken.control.clone(), rest }.into(),
        _ if entry.flagged => BatchNote::CutOff.into(),
        _ if entry.signed_out => BatchNote::SignedOutAgain.into(),
        (_, problem) => problem.unwrap_or_else(|| Fact::verbatim(&result.answer)),
    }
}
