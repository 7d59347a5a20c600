//! Reading xlsx, xls and ods, within limits that a small file cannot unpack its way past.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::sync::LazyLock;

use calamine::{Data, ExcelDateTime, Reader, Sheets, open_workbook_auto_from_rs};
use jiff::civil::DateTime;
use regex::Regex;
use zip::ZipArchive;

use super::padding::padded;
use super::read::{Cell, MOST_CELLS, Row, Sheet, too_many_cells};

pub const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls, and of any workbook that has a password.
pub const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";
const MOST_UNPACKED_BYTES: u64 = 100 << 20;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    if bytes.starts_with(ZIP) {
        check_unpacked_size(bytes)?;
    }
    let mut book = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| match bytes.starts_with(COMPOUND) {
        true => "the workbook needs a password, or is damaged",
        false => "it is not a workbook, or is damaged",
    })?;
    let (names, mut grid) = (book.sheet_names(), Grid::default());
    let read = |name: String| {
        match &mut book {
            // Cell by cell, since a whole range takes memory for all the blanks between its corners.
            Sheets::Xlsx(book) => match book.worksheet_cells_reader(&name) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => {}
                cells => {
                    let mut cells = cells.map_err(damaged)?;
                    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
                        let (row, column) = cell.get_position();
                        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                        let value = Data::from(cell.get_value().clone());
                        let code = match (&value, format) {
                            (Data::Float(number), Some(format)) => padded(*number, &format.format_code),
                            _ => None,
                        };
                        grid.put(row, column as usize, &code.map_or(value, Data::String))?;
                    }
                }
            },
            book => {
                let range = book.worksheet_range(&name).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    grid.put(top + row as u32, left as usize + column, value)?;
                }
            }
        }
        Ok(Sheet { name, rows: grid.take_rows() })
    };
    names.into_iter().map(read).collect()
}

/// One sheet's cells at a time, and a count over all sheets.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<u32, Vec<Cell>>,
    cells: usize,
    text_bytes: u64,
}

impl Grid {
    fn put(&mut self, row: u32, column: usize, value: &Data) -> Result<(), String> {
        let cell = cell(value);
        if cell.is_blank() {
            return Ok(());
        }
        let cells = self.rows.entry(row).or_default();
        self.cells += (column + 1).saturating_sub(cells.len());
        // A workbook stores a text once, however many cells show it.
        self.text_bytes += if let Cell::Text(text) = &cell { text.len() as u64 } else { 0 };
        if self.cells > MOST_CELLS {
            return Err(too_many_cells());
        }
        if self.text_bytes > MOST_UNPACKED_BYTES {
            return Err(too_large());
        }
        cells.resize(cells.len().max(column + 1), Cell::Text(String::new()));
        cells[column] = cell;
        Ok(())
    }

    fn take_rows(&mut self) -> Vec<Row> {
        let rows = std::mem::take(&mut self.rows).into_iter();
        rows.filter_map(|(index, cells)| Row::new(index.saturating_add(1), cells)).collect()
    }
}

fn cell(value: &Data) -> Cell {
    match value {
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) => Cell::Number(*number),
        Data::DateTime(time) if time.is_duration() || (0.0..1.0).contains(&time.as_f64()) => {
            let seconds = (time.as_f64().abs() * 86_400.0).round() as u64;
            let sign = if time.as_f64() < 0.0 { "-" } else { "" };
            Cell::Text(format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
        }
        Data::DateTime(time) => date(time).map_or(Cell::Number(time.as_f64()), Cell::Date),
        Data::DateTimeIso(text) => text.parse().map_or_else(|_| Cell::Text(text.clone()), Cell::Date),
        other => Cell::Text(other.to_string()),
    }
}

fn date(time: &ExcelDateTime) -> Option<DateTime> {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let at = DateTime::new(year as i16, month as i8, day as i8, hour as i8, minute as i8, second as i8, 0).ok()?;
    at.checked_add(jiff::SignedDuration::from_secs((milli >= 500).into())).ok()
}

/// By what an archive says of itself, which is quick, and then by unpacking it, since it may lie.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED_BYTES.into()) {
        return Err(too_large());
    }
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?.take(room + 1);
        room = room.checked_sub(io::copy(&mut entry, &mut io::sink()).map_err(damaged)?).ok_or_else(too_large)?;
    }
    let content = archive.by_name("content.xml").ok().and_then(|entry| io::read_to_string(entry).ok());
    if content.is_some_and(|xml| ods_cells(&xml) > MOST_CELLS) { Err(too_many_cells()) } else { Ok(()) }
}

/// The cells that an ods file's sheets span, once its repeated rows and columns are spelled out.
fn ods_cells(xml: &str) -> usize {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"<table:(table|table-row|table-cell|covered-table-cell)((?:\s[^>]*)?)/?>").expect("a valid pattern")
    });
    static REPEATS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"-repeated\s*=\s*["']([0-9]+)"#).expect("a valid pattern"));
    let (mut earlier, mut sheet, mut row, mut column, mut widest) = (0_usize, 0, 0_usize, 0_usize, 0);
    for (_, [tag, attributes]) in MARK.captures_iter(xml).map(|mark| mark.extract()) {
        let repeats = REPEATS.captures(attributes).map_or(1, |count| count[1].parse().unwrap_or(usize::MAX));
        match tag {
            "table" => (earlier, sheet, row, widest) = (earlier.saturating_add(sheet), 0, 0, 0),
            "table-row" => (row, column) = (row.saturating_add(repeats), 0),
            _ => {
                column = column.saturating_add(repeats);
                if attributes.contains("value") || attributes.contains("formula") {
                    widest = widest.max(column);
                    sheet = row.saturating_mul(widest);
                }
            }
        }
    }
    earlier.saturating_add(sheet)
}

fn too_large() -> String {
    format!("it unpacks to more than the limit of {} MB", MOST_UNPACKED_BYTES >> 20)
}

fn damaged(error: impl Display) -> String {
    format!("the workbook is damaged ({error})")
}
