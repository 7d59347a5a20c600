//! CSV as Excel wants it.

use std::borrow::Cow;
use std::io;
use std::sync::LazyLock;

use csv::{Terminator, WriterBuilder};
use regex::Regex;
use waymark_protocol::Record;

use super::{cell_text, columns};

/// Without it, Excel reads the file in the system's old code page and garbles Chinese.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// East Asian editions of Excel also take the full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

static NEGATIVE_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^-[0-9][0-9,]*(\.[0-9]+)?([eE][-+]?[0-9]+)?%?$").expect("the pattern is valid"));

pub fn write(records: &[Record]) -> io::Result<Vec<u8>> {
    lines(records, true)
}

/// The start of a file, or more of one.
pub fn lines(records: &[Record], is_start: bool) -> io::Result<Vec<u8>> {
    let columns = columns(records);
    let start = Vec::from(if is_start { BYTE_ORDER_MARK } else { "" });
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(start);
    if is_start {
        writer.write_record(columns.iter().map(|name| inert(Cow::from(*name))))?;
    }
    for record in records {
        writer.write_record(columns.iter().map(|name| inert(cell_text(record.get(*name)))))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe goes before what a spreadsheet would work out.
fn inert(text: Cow<'_, str>) -> String {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    if start.starts_with(FORMULA_STARTS) && !NEGATIVE_NUMBER.is_match(&text) { format!("'{text}") } else { text.into() }
}
