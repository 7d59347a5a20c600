//! People's spreadsheets as rows of typed cells. An error is the cause, without the file's name.

use serde::{Deserialize, Serialize};
use waymark_protocol::Fact;

use super::cell::Cell;
pub use super::delimiter::Headings;
pub use super::workbook::is_container;
use super::workbook::sheets;
use super::{delimiter, quotes};
use crate::child::Job;
use crate::facts::{DocumentFault, TableFault};

pub(crate) const SHEETS: Job<Vec<Sheet>> =
    Job { flag: "--read-workbook", read: |bytes| Ok(sheets(bytes)?), crashed: DocumentFault::Damaged };
pub(super) const MOST_CELLS: usize = 2_000_000;
pub(super) const TOO_MANY_CELLS: TableFault = TableFault::TooManyCells { millions: MOST_CELLS / 1_000_000 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// Empty for CSV.
    pub name: String,
    pub is_hidden: bool,
    /// Those that are not blank.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Counted from 1: the row in a workbook, and in CSV the line on which it begins.
    pub number: u32,
    /// From the first column to the last that is filled.
    pub cells: Vec<Cell>,
    /// How many it had with the blank ones at its end.
    pub width: usize,
    /// By hand, by a filter or in a folded group.
    pub is_hidden: bool,
}

/// Every sheet, hidden or not. It blocks.
pub fn workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Fact> {
    SHEETS.run(bytes)
}

/// CSV with commas, semicolons, tabs or bars.
pub fn delimited(text: &str, headings: Headings) -> Result<Vec<Row>, TableFault> {
    let stated = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    };
    let delimiter = stated.unwrap_or_else(|| delimiter::likeliest(text, headings));
    if let Some(at) = quotes::unclosed(text, delimiter) {
        return Err(TableFault::UnclosedQuote { row: line_ends(&text[..at]) + 1 });
    }
    let (mut rows, mut cells, mut line, mut counted) = (Vec::new(), 0, 1, 0);
    for record in delimiter::records(text, delimiter).skip(stated.iter().count()) {
        cells += record.len();
        if cells > MOST_CELLS {
            return Err(TOO_MANY_CELLS);
        }
        // A record's position is that of the line ends before it.
        let after_last = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        line += line_ends(&text[counted..start]);
        counted = start;
        rows.extend(Row::new(line as u32, record.iter().map(Cell::written).collect()));
    }
    Ok(rows)
}

/// How many lines end in a text, as any system ends them.
pub fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

impl Row {
    /// None if it is blank.
    pub(super) fn new(number: u32, mut cells: Vec<Cell>) -> Option<Self> {
        let width = cells.len();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_blank())? + 1);
        Some(Self { number, cells, width, is_hidden: false })
    }

    pub fn texts(&self) -> Vec<String> {
        self.cells.iter().map(Cell::to_string).collect()
    }
}

#[cfg(test)]
mod tests {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

    use super::*;
    use crate::tables::cell::Content;

    fn shown(rows: &[Row]) -> Vec<String> {
        rows.iter().map(|row| format!("{}: {}", row.number, row.texts().join("/"))).collect()
    }

    #[test]
    fn delimited_text_keeps_its_cells_and_lines() {
        let read = |text: &str| shown(&delimited(text, Headings::Unknown).unwrap());
        assert_eq!(
            read("Teas\r\n\r\na;b\r\n\"x\r\ny\";1,5\r\n;\r\n007;2,5"),
            ["1: Teas", "3: a/b", "4: x\r\ny/1,5", "7: 007/2,5"]
        );
        assert_eq!(read("sep=|\na|b,c"), ["2: a/b,c"]);
        assert_eq!(read("a\tb\r1,200\t2"), ["1: a/b", "2: 1,200/2"]);
        assert_eq!(read("note\nthis; that\nmore"), ["1: note", "2: this; that", "3: more"]);
    }

    #[test]
    fn a_quote_that_would_swallow_rows_is_a_fault() {
        let read = |rest: &str| delimited(&format!("no,note\nA,\"Big\" box\nB,{rest}"), Headings::Unknown);
        for rest in
            ["\"urgent", "\"urgent\nC,ok\n", "\"urgent\nC,\"ok\"\n", "\"urgent\nC,\"soon\nD,ok", "\"5\"\"\nC,ok"]
        {
            assert_eq!(read(rest), Err(TableFault::UnclosedQuote { row: 3 }), "{rest}");
        }
        for rest in ["\"two\n\"\"lines\"\"\"\r\nC,\"\"", "12\" wide\nC,\"a\nb\""] {
            assert_eq!(read(rest).unwrap().len(), 4, "{rest}");
        }
    }

    #[test]
    fn a_workbook_gives_every_sheet_with_its_types_however_far_apart_its_cells() {
        let (mut book, day) = (Workbook::new(), ExcelDateTime::from_ymd(2027, 1, 15).unwrap());
        let sheet = book.add_worksheet();
        sheet.write(2, 1, "007").unwrap().write(2, 2, 0.1 + 0.2).unwrap();
        sheet.write_with_format(2, 3, &day, &Format::new().set_num_format("yyyy\"年\"m\"月\"d\"日\"")).unwrap();
        sheet.write_with_format(2, 4, 0.3125, &Format::new().set_num_format("h:mm")).unwrap();
        sheet.write_with_format(2, 5, 123, &Format::new().set_num_format("000000")).unwrap();
        book.add_worksheet().write(0, 0, "near").unwrap().write(1_048_575, 16_383, "far").unwrap();
        let read = workbook(&book.save_to_buffer().unwrap()).unwrap();
        assert_eq!(shown(&read[0].rows), ["3: /007/0.3/2027-01-15/07:30:00/000123"]);
        let contents = [2, 3].map(|at| &read[0].rows[0].cells[at].content);
        assert!(matches!(contents, [Content::Number(_), Content::Date(_)]));
        assert_eq!(read[1].rows.iter().map(|row| row.number).collect::<Vec<_>>(), [1, 1_048_576]);

        let wide = book.add_worksheet();
        wide.write_column(0, 16_383, [1; 200]).unwrap();
        assert_eq!(workbook(&book.save_to_buffer().unwrap()), Err(TOO_MANY_CELLS.into()));
    }
}
