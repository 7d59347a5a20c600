//! Table files, read and written. Whatever a page wrote stays text in a spreadsheet.

pub mod cell;
mod compose;
mod csv;
mod delimiter;
mod file;
mod quotes;
pub mod read;
mod typed;
mod workbook;
mod xlsx;

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;
use waymark_protocol::{Fact, Language, Problem, ProblemCode, Record};

pub use self::compose::workbook_from;
pub use self::file::TableFile;
use crate::facts::{TableFault, TableHeading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Xlsx,
    Json,
}

impl TableFormat {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
        }
    }

    pub fn write(self, records: &[Record]) -> Result<Vec<u8>, Problem> {
        self.write_sourced(records, &[], Language::En)
    }

    /// A workbook gets a last column that says where each record was seen, if that is known of any.
    pub fn write_sourced(self, records: &[Record], sources: &[String], language: Language) -> Result<Vec<u8>, Problem> {
        let heading = Fact::from(TableHeading::Source).say(language).unwrap_or_default();
        let written = match self {
            Self::Csv => csv::lines(records, true).map_err(|error| error.to_string()),
            Self::Xlsx => xlsx::write(records, &heading, sources).map_err(|error| error.to_string()),
            Self::Json => Ok(format!("{:#}\n", Value::from(records)).into_bytes()),
        };
        written.map_err(|cause| Problem::new(ProblemCode::BadInput, TableFault::Unfit { ending: self.ending(), cause }))
    }
}

/// Every field of any record, in the order in which they first appear.
pub fn columns(records: &[Record]) -> Vec<&str> {
    let mut seen = HashSet::new();
    records.iter().flat_map(Record::keys).map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

/// A cell as people read it. A list or an object shows as JSON.
pub fn cell_text(value: Option<&Value>) -> Cow<'_, str> {
    match value {
        None | Some(Value::Null) => "".into(),
        Some(Value::String(text)) => text.into(),
        Some(other) => other.to_string().into(),
    }
}
