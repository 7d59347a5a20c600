//! What a file says, whether it is text, a table or a PDF.

pub mod edit;
mod pdf;

use std::ops::Range;
use std::thread;

use tokio::sync::oneshot;
use waymark_protocol::{Fact, Language};

use crate::facts::{DocumentFault, TableFault, Undecodable};
use crate::tables::read::{self, Headings, Row, Sheet};
use crate::{child, encoding};

const MAX_TEXT_BYTES: usize = 20 << 20;
const PART_CHARS: usize = 4000;

/// A program calls this first, to have PDFs and workbooks read by children of itself. In such a child it never returns.
pub fn register_as_reader() {
    pdf::TEXT.serve();
    read::SHEETS.serve();
    child::register();
}

pub struct Document {
    /// A text file as it was written, and a workbook as CSV.
    pub text: String,
    /// If it is a table, its rows, each under the line of `text` on which it begins.
    rows: Vec<(usize, Vec<String>)>,
    /// Each sheet's name, and which of `rows` are its own.
    sheets: Vec<(String, Range<usize>)>,
}

/// As much of a document as a model is given at once.
pub struct Part<'a> {
    pub text: &'a str,
    /// The offset of the next part, if there is one.
    pub next: Option<usize>,
    lines: Range<usize>,
}

impl Document {
    /// Reads on a thread of its own, which a run that is stopped need not wait for.
    pub async fn read(name: &str, bytes: Vec<u8>, language: Language) -> Result<Self, Fact> {
        let (name, (sender, answer)) = (name.to_owned(), oneshot::channel());
        let work = move || drop(sender.send(Self::parse(&name, &bytes, language)));
        thread::Builder::new().spawn(work).map_err(Fact::verbatim)?;
        answer.await.unwrap_or_else(|_| Err(DocumentFault::Damaged.into()))
    }

    fn parse(name: &str, bytes: &[u8], language: Language) -> Result<Self, Fact> {
        if pdf::is_pdf(name, bytes) {
            return Ok(Self { text: pdf::TEXT.run(bytes)?, rows: Vec::new(), sheets: Vec::new() });
        }
        if is_workbook(name, bytes) {
            return Ok(Self::of_workbook(&read::workbook(bytes)?));
        }
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(DocumentFault::TooMuchText { megabytes: MAX_TEXT_BYTES >> 20 }.into());
        }
        let text = encoding::decode(bytes, language).map_err(|cause| match cause {
            Undecodable::NotText => Fact::from(DocumentFault::UnknownKind),
            _ => cause.into(),
        })?;
        let is_table = matches!(ending(name).as_str(), "csv" | "tsv");
        let rows = match is_table.then(|| read::delimited(&text, Headings::Unknown)) {
            // A broken table is still text, which has to be read to be mended.
            None | Some(Err(TableFault::UnclosedQuote { .. })) => Vec::new(),
            Some(rows) => rows?,
        };
        let sheets = vec![(String::new(), 0..rows.len())];
        Ok(Self { text, sheets, rows: rows.iter().map(|row| (row.number as usize, row.texts())).collect() })
    }

    fn of_workbook(sheets: &[Sheet]) -> Self {
        let (mut text, mut rows, mut line) = (String::new(), Vec::new(), 1);
        let mut spans = Vec::new();
        for sheet in sheets {
            spans.push((sheet.name.clone(), rows.len()..rows.len() + sheet.rows.len()));
            if sheets.len() > 1 {
                text += &format!("## Sheet: {}\n", sheet.name.replace('\n', " "));
                line += 1;
            }
            for cells in sheet.rows.iter().map(Row::texts) {
                let written = cells.iter().map(|cell| csv_field(cell)).collect::<Vec<_>>().join(",") + "\n";
                rows.push((line, cells));
                line += written.matches('\n').count();
                text += &written;
            }
        }
        Self { text, rows, sheets: spans }
    }

    /// The rows of each sheet, under its name. CSV has one, with no name.
    pub fn tables(&self) -> impl Iterator<Item = (&str, Vec<&[String]>)> {
        let rows = |span: &Range<usize>| self.rows[span.clone()].iter().map(|(_, cells)| cells.as_slice()).collect();
        self.sheets.iter().map(move |(name, span)| (name.as_str(), rows(span)))
    }

    /// What checks search. A table is also there cell by cell, since `100,200` would read as one number.
    pub fn searchable(&self) -> String {
        self.rows.iter().fold(self.text.clone(), |text, (_, cells)| text + "\n" + &cells.join(" | "))
    }

    /// Whole lines where it can, from an offset in characters. None past the end.
    pub fn part(&self, offset: usize) -> Option<Part<'_>> {
        let start = self.text.char_indices().nth(offset).map(|(at, _)| at).or((offset == 0).then_some(0))?;
        let (before, rest) = self.text.split_at(start);
        let end = rest.char_indices().nth(PART_CHARS).map_or(rest.len(), |(end, _)| {
            rest[..end].rfind(['\n', '\r']).filter(|at| *at > end / 2).map_or(end, |at| at + 1)
        });
        let text = &rest[..end];
        let first = read::line_ends(before) + 1;
        let lines = first..first + read::line_ends(text.trim_end()) + 1;
        Some(Part { text, next: (end < rest.len()).then(|| offset + text.chars().count()), lines })
    }

    /// The rows that begin in a part. None unless the document is a table.
    pub fn rows_in(&self, part: &Part) -> Option<Vec<Vec<String>>> {
        let shown = self.rows.iter().filter(|(line, _)| part.lines.contains(line));
        (!self.rows.is_empty()).then(|| shown.map(|(_, cells)| cells.clone()).collect())
    }
}

/// By its content, since sites hand out CSV named `.xls` and people rename workbooks to `.csv`.
pub fn is_workbook(name: &str, bytes: &[u8]) -> bool {
    read::is_container(bytes)
        && matches!(ending(name).as_str(), "xlsx" | "xlsm" | "xls" | "ods" | "et" | "csv" | "tsv" | "")
}

/// What follows the last dot of a file's name, in lower case.
pub fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

fn csv_field(cell: &str) -> String {
    let cell = cell.replace("\r\n", "\n").replace('\r', "\n");
    if cell.contains([',', '"', '\n']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

#[test]
fn one_column_is_read_whole_and_a_broken_table_as_text() {
    let read = |text: &str| Document::parse("a.csv", text.as_bytes(), Language::En).unwrap();
    assert_eq!(read("Title\nKettle | Shop\nTea | Shop\n").rows[1].1, ["Kettle | Shop"]);
    assert_eq!(read("Staff\nname;city\nAnn;Rome\n").rows[2].1, ["Ann", "Rome"]);
    assert!(read("a,b\n1,\"x\n2,y").rows.is_empty());
}
