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

static NEGATIVE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-(\p{Sc} ?)?[0-9][0-9,.]*([eE][-+]?[0-9]+)?(%| ?\p{Sc})?$").expect("the pattern is valid")
});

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
    if needs_a_guard(&text) { format!("'{text}") } else { text.into() }
}

/// Text that begins with such a guard of its own gets a second, so that it reads back whole.
fn needs_a_guard(text: &str) -> bool {
    let start = text.trim_start_matches('\'').trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    start.starts_with(FORMULA_STARTS) && !NEGATIVE_NUMBER.is_match(text)
}

/// The value inside what keeps it from a spreadsheet's meddling: that apostrophe, or the formula `="00123"`.
pub fn unguarded(text: &str) -> String {
    let guarded = text.strip_prefix('\'').filter(|rest| needs_a_guard(rest) || NEGATIVE_NUMBER.is_match(rest));
    let literal = text.trim().strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    match literal.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => guarded.unwrap_or(text).into(),
    }
}

#[test]
fn a_guarded_value_reads_back_as_it_was() {
    for value in ["+86 138", "=1+1", "=\"a\"", "\t@x", "＋1", "-5", "'-5", "'+1", "''=1", "'t Hooft", "'", "007"] {
        assert_eq!(unguarded(&inert(value.into())), value);
    }
    assert_eq!(["-$25.00", "-1.234,50 €", "-$A$1"].map(needs_a_guard), [false, false, true]);
    let formulas = [r#"="00123""#, r#"="5"" nail""#, r#"="a"&"b""#, r#"=""#];
    assert_eq!(formulas.map(unguarded), ["00123", "5\" nail", formulas[2], formulas[3]]);
}
