//! A run as one file: its records as a table, or all of it as a report.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use waymark_files as files;
use waymark_files::tables::TableFormat;
use waymark_protocol::{ExportFormat, Language, Problem, Record, RunResult, Source};
use waymark_store::Look;

use super::{export_name, unwritable};
use crate::engine::{Engine, in_background};
use crate::report;
use crate::sources::{self, Logs, PageId};

impl Engine {
    /// Writes a run into a new file or folder inside `folder`, and gives its path.
    /// The language is that of a report, and of the heading of a workbook's sources.
    pub async fn export_as(
        &self,
        id: &str,
        format: ExportFormat,
        language: Language,
        folder: &Path,
    ) -> Result<PathBuf, Problem> {
        let mut result = self.result(id).await?;
        let (ending, bytes) = match format {
            ExportFormat::Folder => return self.export(id, folder).await,
            ExportFormat::Html => ("html", self.report(result.clone(), language).await?),
            ExportFormat::Csv => self.table(&mut result, TableFormat::Csv, language).await?,
            ExportFormat::Xlsx => self.table(&mut result, TableFormat::Xlsx, language).await?,
            ExportFormat::Json => self.table(&mut result, TableFormat::Json, language).await?,
        };
        let path = files::free_path(folder, &export_name(&result), ending);
        let written = fs::create_dir_all(folder).and_then(|()| files::write_new(&path, &bytes));
        written.map(|()| path).map_err(|error| unwritable(folder, error))
    }

    /// Takes the result's records, and gives the file's ending and bytes.
    async fn table(
        &self,
        result: &mut RunResult,
        format: TableFormat,
        language: Language,
    ) -> Result<(&'static str, Vec<u8>), Problem> {
        let sources = match format {
            TableFormat::Xlsx => addresses(&result.sources, &self.logs(result).await?),
            _ => Vec::new(),
        };
        let records = take_rows(result);
        Ok((format.ending(), in_background(move || format.write_sourced(&records, &sources, language)).await??))
    }

    async fn report(&self, result: RunResult, language: Language) -> Result<Vec<u8>, Problem> {
        let logs = self.logs(&result).await?;
        let mut pictures = HashMap::new();
        let mut hashes: Vec<_> = report::charts(&result.files).map(|(_, hash)| hash).collect();
        hashes.extend(logs.own.iter().filter_map(|event| Look::of(event)?.screenshot));
        let pages = logs.pages();
        hashes.extend(sources::of(&result).filter_map(|source| pages.get(&PageId::from(source))?.screenshot));
        for hash in hashes {
            if !pictures.contains_key(hash)
                && let Ok(bytes) = self.store.blob(hash).await
            {
                pictures.insert(hash.clone(), bytes);
            }
        }
        in_background(move || report::render(&result, &logs, &pictures, language).into_bytes()).await
    }

    /// An earlier turn that has been deleted shows nothing.
    async fn logs(&self, result: &RunResult) -> Result<Logs, Problem> {
        let mut earlier: BTreeMap<_, _> =
            sources::of(result).filter_map(|it| Some((it.run.clone()?, vec![]))).collect();
        for (run, events) in &mut earlier {
            *events = self.events(run).await.unwrap_or_default();
        }
        Ok(Logs { own: self.events(&result.id).await?, earlier })
    }
}

/// For each record, the address of the page on which it was seen, or nothing.
fn addresses(sources: &[Option<Source>], logs: &Logs) -> Vec<String> {
    let pages = logs.pages();
    let address = |source: &Option<Source>| Some(pages.get(&PageId::from(source.as_ref()?))?.observation.url.clone());
    sources.iter().map(|source| address(source).unwrap_or_default()).collect()
}

/// The records, or without any the answer.
fn take_rows(result: &mut RunResult) -> Vec<Record> {
    match result.data.iter().all(Record::is_empty) {
        true => vec![Record::from_iter([("answer".into(), result.answer.clone().into())])],
        false => std::mem::take(&mut result.data),
    }
}
