//! A workbook of one sheet, in which every value keeps its type and all of its text.

use std::io::Write;

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use serde_json::Value;
use waymark_protocol::Record;
use waymark_text::value::table_mark;

use super::typed::Typed;
use super::{cell_text, columns};

/// Excel's limit for a cell, in UTF-16 units.
const MOST_CELL_UNITS: usize = 32_767;
/// Excel rounds to 15 digits, and shows a whole number of 12 with an exponent unless told otherwise.
const LEAST_INEXACT: f64 = 1e15;
const NARROWEST: usize = 8;
const WIDEST: usize = 60;

/// Text that is an amount or a day becomes one, in the format that it was written in.
pub fn write(records: &[Record], source_heading: &str, sources: &[String]) -> Result<Vec<u8>, XlsxError> {
    let fields = columns(records);
    let mut names: Vec<_> = fields.iter().map(|name| name.to_string()).collect();
    let has_sources = sources.iter().any(|source| !source.is_empty());
    if has_sources {
        let is_taken = fields.contains(&source_heading);
        names.push(if is_taken { format!("{source_heading} (Waymark)") } else { source_heading.into() });
    }
    let row = |(at, record): (usize, &Record)| {
        let values = fields.iter().map(|name| record.get(*name).cloned().unwrap_or_default());
        values.chain(sources.get(at).map(|source| source.as_str().into())).collect::<Vec<_>>()
    };
    let mut layout = Layout::new(&names);
    records.iter().enumerate().for_each(|record| layout.fit(&row(record)));
    let mark = table_mark(records.iter().flat_map(Record::values).filter_map(Value::as_str));
    for (column, name) in layout.0.iter_mut().zip(&fields) {
        let texts: Vec<_> = records.iter().map(|record| cell_text(record.get(*name))).collect();
        column.typed = Typed::column(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), mark);
    }
    let mut bytes = Vec::new();
    layout.stream(records.iter().enumerate().map(|record| Ok(row(record))), &mut bytes)?;
    Ok(bytes)
}

pub fn write_rows(mut layout: Layout, rows: &[Vec<Value>]) -> Result<Vec<u8>, XlsxError> {
    rows.iter().for_each(|row| layout.fit(row));
    let mut workbook = Workbook::new();
    layout.fill(workbook.add_worksheet(), rows.iter().map(Ok))?;
    workbook.save_to_buffer()
}

/// The columns, which must have been fitted to every row before the first is written.
#[derive(Default)]
pub struct Layout(Vec<Column>);

struct Column {
    name: String,
    widest: usize,
    /// Text that is too long for a cell goes on in further ones.
    cells: u16,
    typed: Typed,
}

impl Layout {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let column = |name: &str| Column { name: name.into(), widest: width(name), cells: 1, typed: Typed::default() };
        Self(names.into_iter().map(|name| column(name.as_ref())).collect())
    }

    pub fn fit(&mut self, row: &[Value]) {
        for (column, text) in self.0.iter_mut().zip(row.iter().map(|value| cell_text(Some(value)))) {
            column.widest = column.widest.max(width(&text));
            column.cells = column.cells.max(pieces(&text).len() as u16);
        }
    }

    /// Holds one row in memory at a time.
    pub fn stream(
        &self,
        rows: impl Iterator<Item = Result<Vec<Value>, XlsxError>>,
        file: impl Write + Send,
    ) -> Result<(), XlsxError> {
        let mut workbook = Workbook::new();
        self.fill(workbook.add_worksheet_with_constant_memory()?, rows)?;
        workbook.save_to_writer(file)
    }

    fn fill(
        &self,
        sheet: &mut Worksheet,
        rows: impl Iterator<Item = Result<impl AsRef<[Value]>, XlsxError>>,
    ) -> Result<(), XlsxError> {
        let (formats, mut firsts, mut next) = (Formats::new(), Vec::new(), 0);
        for Column { name, widest, cells, .. } in &self.0 {
            firsts.push(next);
            for copy in 1..=*cells {
                let title = if copy == 1 { name.clone() } else { format!("{name} ({copy})") };
                write_text(sheet, 0, next, &title, &formats.heading)?;
                sheet.set_column_width(next, (widest + 2).clamp(NARROWEST, WIDEST) as f64)?;
                next += 1;
            }
        }
        for (row, values) in (1..).zip(rows) {
            for ((first, column), value) in firsts.iter().zip(&self.0).zip(values?.as_ref()) {
                match column.typed.get(row as usize - 1).filter(|_| value.is_string()) {
                    Some((number, format)) => sheet.write_number_with_format(row, *first, number, format).map(drop)?,
                    None => formats.write(sheet, row, *first, value)?,
                }
            }
        }
        sheet.set_freeze_panes(1, 0).map(drop)
    }
}

struct Formats {
    heading: Format,
    plain: Format,
    whole: Format,
    wrapped: Format,
    /// A cell that is formatted as text stays text when it is edited.
    text: Format,
}

impl Formats {
    fn new() -> Self {
        let plain = Format::new().set_align(FormatAlign::Top);
        Self {
            heading: Format::new().set_bold().set_background_color("#F3F4F6").set_border_bottom(FormatBorder::Thin),
            whole: plain.clone().set_num_format("0"),
            wrapped: plain.clone().set_text_wrap(),
            text: plain.clone().set_num_format("@"),
            plain,
        }
    }

    fn write(&self, sheet: &mut Worksheet, row: u32, first: u16, value: &Value) -> Result<(), XlsxError> {
        match (value, value.as_f64()) {
            (Value::Bool(flag), _) => sheet.write_boolean_with_format(row, first, *flag, &self.plain).map(drop),
            (_, Some(number)) if number.abs() < LEAST_INEXACT => {
                let format = if value.is_f64() { &self.plain } else { &self.whole };
                sheet.write_number_with_format(row, first, number, format).map(drop)
            }
            _ => {
                let text = cell_text(Some(value));
                let format = if width(&text) > WIDEST || text.contains('\n') { &self.wrapped } else { &self.text };
                (first..).zip(pieces(&text)).try_for_each(|(at, piece)| write_text(sheet, row, at, piece, format))
            }
        }
    }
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
