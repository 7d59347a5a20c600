//! Starting, following and exporting batches.

use std::path::{Path, PathBuf};

use jiff::{Timestamp, ZonedDateTime};
use serde_json::json;
use sha2::{Digest, Sha256};
use waymark_protocol::{
    Attachment, Batch, BatchPreview, BatchRow, ExportFormat, Inputs, Language, Outcome, Problem, ProblemCode, Record,
    RunResult,
};

use super::Engine;
use super::batch_work::Work;
use crate::batches::rows::{self, add_column};
use crate::batches::{
    self, BatchOptions, BatchStart, Entry, Heading, Inheritance, Ledger, Line, Lineage, ReadyBatch, busy,
    nothing_was_run,
};
use crate::files;
use crate::tables::{TableFile, TableFormat};
use crate::text::excerpt;

const SAMPLE_ROWS: usize = 5;
const CUT_OFF: &str = "It was cut off, and may already have been submitted.";
const RESULT_COLUMNS: [&str; 3] = ["outcome", "run_id", "answer"];

impl Engine {
    pub async fn preview_batch(&self, routine: &str, file: &Attachment) -> Result<BatchPreview, Problem> {
        Ok(match self.batch_lines(routine, file, &Inputs::new()).await? {
            Ok(lines) => {
                let sample = lines.iter().take(SAMPLE_ROWS).map(|line| line.inputs.clone()).collect();
                BatchPreview { rows: lines.len() as u32, sample, faults: Vec::new() }
            }
            Err(faults) => BatchPreview { rows: 0, sample: Vec::new(), faults },
        })
    }

    /// Starts working a new batch in the background, and gives its id.
    pub async fn start_batch(
        &self,
        routine: &str,
        file: &Attachment,
        options: BatchOptions,
    ) -> Result<String, Problem> {
        let id = self.batch_for(routine, file, &Inputs::new(), BatchStart::Fresh).await?.id;
        self.resume_batch(&id, &[], options).await.map(|()| id)
    }

    /// The unfinished batch of these rows, or else a new one that goes on from the file's earlier batches.
    /// Nothing runs yet. `fixed` gives the inputs that have no column.
    pub async fn batch_for(
        &self,
        routine: &str,
        file: &Attachment,
        fixed: &Inputs,
        start: BatchStart<'_>,
    ) -> Result<ReadyBatch, Problem> {
        let lines = self.batch_lines(routine, file, fixed).await?;
        let lines = lines.map_err(|faults| Problem::new(ProblemCode::BadInput, nothing_was_run(&faults)))?;
        let fingerprint = format!("{:x}", Sha256::digest(json!([routine, lines]).to_string()));
        let (routine, file, rows, started_at) =
            (routine.into(), file.name.clone(), lines.len() as u32, Timestamp::now().as_millisecond());
        let heading = Heading { routine, file, started_at, rows, fingerprint, problem: None };
        let Inheritance { same, entries, repeated } = match start {
            BatchStart::Fresh => Inheritance::default(),
            BatchStart::Resume { again } => {
                let lineage = Lineage::of(&self.config.home, &heading);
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
        let (claim, heading) = (ledger.claim().ok_or_else(busy)?, Heading { problem: None, ..ledger.heading()? });
        let entries: Vec<_> = ledger.entries().into_values().collect();
        batches::again::check(again, ledger.lines().map(|line| line.row), &entries)?;
        if let Some(row) = Lineage::of(&self.config.home, &heading).taken_over(&ledger, again) {
            let message = format!("A later batch of this file has taken over row {row}. Go on with that one.");
            return Err(Problem::new(ProblemCode::BadInput, message));
        }
        ledger.set_heading(&heading)?;
        let (stop, job) = self.jobs.enter(id);
        let (routine, misfits, halt) = (heading.routine.clone(), Default::default(), Default::default());
        let work = Work { engine: self.clone(), ledger, routine, options, stop, misfits, halt };
        work.recover(again).await?;
        tokio::spawn(async move {
            if let Err(problem) = work.run().await {
                let _ = work.ledger.set_heading(&Heading { problem: Some(problem), ..heading });
            }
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

    /// Newest first.
    pub async fn batches(&self) -> Result<Vec<Batch>, Problem> {
        Ledger::all(&self.config.home).iter().map(|(ledger, _)| ledger.status()).collect()
    }

    pub async fn batch_rows(&self, id: &str, offset: u32, limit: u32) -> Result<Vec<BatchRow>, Problem> {
        let ledger = Ledger::open(&self.config.home, id)?;
        let (mut entries, mut rows) = (ledger.entries(), Vec::new());
        for Line { row, inputs, .. } in ledger.lines().skip(offset as usize).take(limit as usize) {
            let entry = entries.remove(&row).unwrap_or_default();
            let note = excerpt(&self.row_result(&entry).await.0, 300);
            rows.push(BatchRow { row, inputs, run: entry.run, outcome: entry.outcome, flagged: entry.flagged, note });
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
            let told = RESULT_COLUMNS.map(String::from).into_iter().zip([outcome, json!(entry.run), note.into()]);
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

    async fn row_result(&self, entry: &Entry) -> (String, Option<RunResult>) {
        let result = self.result(entry.run.as_deref().unwrap_or_default()).await.ok();
        let note = result.as_ref().map(|result| match &result.problem {
            Some(problem) if result.outcome != Outcome::Unverified => problem.message.clone(),
            _ => result.answer.clone(),
        });
        (if entry.flagged { CUT_OFF.into() } else { note.unwrap_or_default() }, result)
    }

    async fn batch_lines(
        &self,
        routine: &str,
        file: &Attachment,
        fixed: &Inputs,
    ) -> Result<Result<Vec<Line>, Vec<String>>, Problem> {
        let (fields, bytes) = (self.routine(routine, Language::En).await?.inputs, self.blob(&file.hash).await?);
        let (name, fixed) = (file.name.clone(), fixed.clone());
        let reading = tokio::task::spawn_blocking(move || {
            rows::read(&name, &bytes, &fields, &fixed, ZonedDateTime::now().date())
        });
        Ok(reading.await.unwrap_or_else(|_| Err(vec![format!("{} is damaged.", file.name)])))
    }
}
