//! Reading xlsx, xls and ods.

mod format;
mod ods;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, OdsError, Range, Reader, SheetVisible, Xls, Xlsx, XlsxError};
use jiff::civil::DateTime;
use zip::ZipArchive;

use self::format::Format;
use self::xml::Archive;
use super::cell::{Cell, Content, Look};
use super::read::{MOST_CELLS, Row, Sheet, TOO_MANY_CELLS};
use crate::facts::TableFault;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of xls, and of any workbook that has a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";
const MOST_UNPACKED_BYTES: u64 = 100 << 20;
const TOO_LARGE: TableFault = TableFault::TooLargeUnpacked { megabytes: MOST_UNPACKED_BYTES >> 20 };
/// Lower ids are built in.
const FIRST_OWN_FORMAT: u32 = 164;

/// Whether the bytes begin as a workbook's do.
pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// A damaged or crafted workbook may panic, or take any amount of memory.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, TableFault> {
    if bytes.starts_with(COMPOUND) {
        return xls_sheets(bytes);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED_BYTES.into()) {
        return Err(TOO_LARGE);
    }
    match archive.index_for_name(ods::CONTENT) {
        Some(_) => ods_sheets(bytes, &mut archive),
        None => xlsx_sheets(bytes, &mut archive),
    }
}

fn xlsx_sheets(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>, TableFault> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| TableFault::NotAWorkbook)?;
    let (parts, counts_from_1904) =
        (xlsx::parts(archive).map_err(|_| TableFault::NotAWorkbook)?, book.has_1904_epoch());
    let (mut grid, mut formats) = (Grid::default(), HashMap::new());
    let listed = book.sheets_metadata().to_vec();
    let read = |sheet: calamine::Sheet| {
        // Cell by cell, since a whole range takes memory for all the blanks between its corners.
        let mut cells = match book.worksheet_cells_reader(&sheet.name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(grid.take(&sheet, &HiddenRows::default())),
            cells => cells.map_err(damaged)?,
        };
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let given = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let id = given.and_then(|given| given.format_id).unwrap_or(0);
            // Calamine says "General" of a built-in format that it does not know.
            let code =
                given.map(|given| &*given.format_code).filter(|code| id >= FIRST_OWN_FORMAT || *code != "General");
            let format = formats.entry(id).or_insert_with(|| Format::new(id, code, counts_from_1904));
            let ((row, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
            grid.put((row, column as usize), &value, format.look(&value))?;
        }
        Ok(grid.take(&sheet, &xlsx::hidden_rows(archive, parts.get(&sheet.name))?))
    };
    listed.into_iter().map(read).collect()
}

fn xls_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, TableFault> {
    let mut book = Xls::new(Cursor::new(bytes)).map_err(|_| TableFault::Locked)?;
    let (records, mut grid) = (xls::Book::open(bytes, book.has_1904_epoch())?, Grid::default());
    let listed = book.sheets_metadata().to_vec();
    let read = |(at, sheet): (usize, &calamine::Sheet)| {
        let (range, styling) = (book.worksheet_range(&sheet.name).map_err(damaged)?, records.styling(at)?);
        grid.put_all(&range, |place, value| records.look(&styling, place, value))?;
        Ok(grid.take(sheet, &styling.hidden))
    };
    listed.iter().enumerate().map(read).collect()
}

fn ods_sheets(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>, TableFault> {
    let (stylings, mut grid) = (ods::stylings(archive)?, Grid::default());
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        OdsError::CellLimitExceeded { .. } => TOO_MANY_CELLS,
        _ => TableFault::NotAWorkbook,
    })?;
    let listed = book.sheets_metadata().to_vec();
    let read = |sheet: &calamine::Sheet| {
        let styling = stylings.get(&sheet.name).ok_or(TableFault::SheetMissing)?;
        let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
        grid.put_all(&range, |place, value| styling.look(place, value))?;
        Ok(grid.take(sheet, &styling.hidden))
    };
    listed.iter().map(read).collect()
}

/// How many rows are hidden from each start, counted from 0.
#[derive(Default)]
struct HiddenRows(BTreeMap<u32, u32>);

impl HiddenRows {
    fn add(&mut self, first: u32, count: u32) {
        self.0.insert(first, count);
    }

    fn has(&self, row: u32) -> bool {
        self.0.range(..=row).next_back().is_some_and(|(first, count)| row - first < *count)
    }
}

/// One sheet's cells at a time, and a count over all sheets.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<u32, Vec<Cell>>,
    cells: usize,
    text_bytes: u64,
}

impl Grid {
    fn put_all(&mut self, range: &Range<Data>, look: impl Fn((u32, usize), &Data) -> Look) -> Result<(), TableFault> {
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            let place = (top + row as u32, left as usize + column);
            self.put(place, value, look(place, value))
        })
    }

    fn put(&mut self, (row, column): (u32, usize), value: &Data, look: Look) -> Result<(), TableFault> {
        let cell = Cell { content: content(value), look };
        if cell.is_blank() {
            return Ok(());
        }
        let cells = self.rows.entry(row).or_default();
        self.cells += (column + 1).saturating_sub(cells.len());
        // A workbook stores a text once, however many cells show it.
        self.text_bytes += if let Content::Text(text) = &cell.content { text.len() as u64 } else { 0 };
        self.text_bytes += if let Look::Formatted(shown) = &cell.look { shown.len() as u64 } else { 0 };
        if self.cells > MOST_CELLS {
            return Err(TOO_MANY_CELLS);
        }
        if self.text_bytes > MOST_UNPACKED_BYTES {
            return Err(TOO_LARGE);
        }
        cells.resize(cells.len().max(column + 1), Cell::text(""));
        cells[column] = cell;
        Ok(())
    }

    fn take(&mut self, sheet: &calamine::Sheet, hidden: &HiddenRows) -> Sheet {
        let row =
            |(at, cells): (u32, _)| Some(Row { is_hidden: hidden.has(at), ..Row::new(at.saturating_add(1), cells)? });
        let rows = std::mem::take(&mut self.rows).into_iter().filter_map(row).collect();
        Sheet { name: sheet.name.clone(), is_hidden: sheet.visible != SheetVisible::Visible, rows }
    }
}

fn content(value: &Data) -> Content {
    match value {
        Data::Int(number) => Content::Number(*number as f64),
        Data::Float(number) if number.is_finite() => Content::Number(*number),
        Data::DateTime(time) if time.is_duration() || (0.0..1.0).contains(&time.as_f64()) => {
            let seconds = (time.as_f64().abs() * 86_400.0).round() as u64;
            let sign = if time.as_f64() < 0.0 { "-" } else { "" };
            Content::Text(format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
        }
        Data::DateTime(time) => date(time).map_or(Content::Number(time.as_f64()), Content::Date),
        Data::DateTimeIso(text) => text.parse().map_or_else(|_| Content::Text(text.clone()), Content::Date),
        other => Content::Text(other.to_string()),
    }
}

fn date(time: &ExcelDateTime) -> Option<DateTime> {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let at = DateTime::new(year as i16, month as i8, day as i8, hour as i8, minute as i8, second as i8, 0).ok()?;
    at.checked_add(jiff::SignedDuration::from_secs((milli >= 500).into())).ok()
}

fn damaged(error: impl Display) -> TableFault {
    TableFault::Damaged { cause: error.to_string() }
}
