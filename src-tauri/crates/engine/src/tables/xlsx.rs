//! A workbook of one sheet, in which every value keeps its type and all of its text.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use serde_json::Value;
use waymark_protocol::Record;

use super::{cell_text, columns};

/// Excel's limit for a cell, in UTF-16 units.
const MOST_CELL_UNITS: usize = 32_767;
/// Excel rounds to 15 digits, and shows a whole number of 12 with an exponent unless told otherwise.
const LEAST_INEXACT: f64 = 1e15;
const NARROWEST: usize = 8;
const WIDEST: usize = 60;

pub fn write(records: &[Record]) -> Result<Vec<u8>, XlsxError> {
    let column = |name: &str| (name.to_owned(), records.iter().map(|record| record.get(name)).collect());
    write_columns(columns(records).into_iter().map(column))
}

/// Each column is a heading and its values.
pub fn write_columns<'a>(
    columns: impl Iterator<Item = (String, Vec<Option<&'a Value>>)>,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let mut next = 0;
    for (name, values) in columns {
        next += write_field(sheet, next, &name, &values)?;
    }
    sheet.set_freeze_panes(1, 0)?;
    workbook.save_to_buffer()
}

/// Gives the number of columns taken: text that is too long for a cell goes on in further ones.
fn write_field(sheet: &mut Worksheet, first: u16, name: &str, values: &[Option<&Value>]) -> Result<u16, XlsxError> {
    let plain = Format::new().set_align(FormatAlign::Top);
    let (whole, wrapped) = (plain.clone().set_num_format("0"), plain.clone().set_text_wrap());
    // A cell that is formatted as text stays text when it is edited.
    let as_text = plain.clone().set_num_format("@");
    let (mut taken, mut widest) = (1, width(name));
    for (row, value) in (1..).zip(values) {
        let text = cell_text(*value);
        widest = widest.max(width(&text));
        match value.map(|value| (value, value.as_f64())) {
            Some((Value::Bool(flag), _)) => sheet.write_boolean_with_format(row, first, *flag, &plain).map(drop)?,
            Some((value, Some(number))) if number.abs() < LEAST_INEXACT => {
                sheet.write_number_with_format(row, first, number, if value.is_f64() { &plain } else { &whole })?;
            }
            _ => {
                let format = if width(&text) > WIDEST || text.contains('\n') { &wrapped } else { &as_text };
                for (offset, piece) in (0..).zip(pieces(&text)) {
                    write_text(sheet, row, first + offset, piece, format)?;
                    taken = taken.max(offset + 1);
                }
            }
        }
    }
    let heading = Format::new().set_bold().set_background_color("#F3F4F6").set_border_bottom(FormatBorder::Thin);
    for offset in 0..taken {
        let title = if offset == 0 { name.into() } else { format!("{name} ({})", offset + 1) };
        write_text(sheet, 0, first + offset, &title, &heading)?;
        sheet.set_column_width(first + offset, (widest + 2).clamp(NARROWEST, WIDEST) as f64)?;
    }
    Ok(taken)
}

fn write_text(sheet: &mut Worksheet, row: u32, column: u16, text: &str, format: &Format) -> Result<(), XlsxError> {
    // The library would take this for its own markup, and write it unescaped.
    if text.starts_with("<r>") && text.ends_with("</r>") {
        let (font, (head, rest)) = (Format::new(), text.split_at(1));
        return sheet.write_rich_string_with_format(row, column, &[(&font, head), (&font, rest)], format).map(drop);
    }
    sheet.write_string_with_format(row, column, text, format).map(drop)
}

fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let mut units = 0;
        let overflows = |c: char| {
            units += c.len_utf16();
            units > MOST_CELL_UNITS
        };
        let (piece, rest) = text.split_at(text.find(overflows).unwrap_or(text.len()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// Of the longest line, in digits. A Chinese character takes two.
fn width(text: &str) -> usize {
    let line_width = |line: &str| line.chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>();
    text.lines().map(line_width).max().unwrap_or(0)
}
