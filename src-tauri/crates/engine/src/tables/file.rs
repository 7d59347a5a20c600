//! A table file that is written a record at a time, and replaces its namesake only when whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use waymark_protocol::{Problem, ProblemCode, Record};

use super::{TableFormat, csv};

pub struct TableFile {
    path: PathBuf,
    format: TableFormat,
    file: BufWriter<NamedTempFile>,
    added: usize,
    /// A workbook can be written only whole.
    held: Vec<Record>,
}

impl TableFile {
    pub fn create(path: &Path, format: TableFormat) -> Result<Self, Problem> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = NamedTempFile::new_in(folder).map_err(|error| unwritable(path, error))?;
        Ok(Self { path: path.into(), format, file: BufWriter::new(file), added: 0, held: Vec::new() })
    }

    /// Every record must have the first one's fields.
    pub fn add(&mut self, record: Record) -> Result<(), Problem> {
        let is_first = self.added == 0;
        self.added += 1;
        let written = match self.format {
            TableFormat::Csv => csv::lines(&[record], is_first).and_then(|bytes| self.file.write_all(&bytes)),
            TableFormat::Json => {
                write!(self.file, "{}\n{}", if is_first { "[" } else { "," }, serde_json::Value::Object(record))
            }
            TableFormat::Xlsx => {
                self.held.push(record);
                Ok(())
            }
        };
        written.map_err(|error| unwritable(&self.path, error))
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        let end = match self.format {
            TableFormat::Csv => Vec::new(),
            TableFormat::Json => (if self.added == 0 { "[]\n" } else { "\n]\n" }).into(),
            TableFormat::Xlsx => self.format.write(&self.held)?,
        };
        let finish = || {
            self.file.write_all(&end)?;
            self.file.into_inner()?.persist(&self.path)?;
            Ok(())
        };
        finish().map_err(|error| unwritable(&self.path, error))
    }
}

impl TableFormat {
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let ending = path.extension().unwrap_or_default();
        let format =
            [Self::Csv, Self::Xlsx, Self::Json].into_iter().find(|it| ending.eq_ignore_ascii_case(it.ending()));
        format.ok_or_else(|| {
            Problem::new(ProblemCode::BadInput, format!("{} must end in .csv, .xlsx or .json.", path.display()))
        })
    }
}

fn unwritable(path: &Path, error: io::Error) -> Problem {
    Problem::new(
        ProblemCode::Storage,
        format!("Cannot write {}: {error}. Close it if it is open, or choose another place.", path.display()),
    )
}
