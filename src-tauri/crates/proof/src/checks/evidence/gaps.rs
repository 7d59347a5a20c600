//! Tells a gap in the page's row from a value that a record left out.

use waymark_protocol::Record;
use waymark_text::is_address;

use super::index::{Wanted, is_gap};
use super::seen::{Layer, Seen};
use crate::checks::Plain;

/// How many records are asked which column a field comes from.
const WITNESSES: usize = 20;

/// The first record that has no value for the field, unless its row has none either.
/// `places` has where each record was found, which may be a passage, and `row_of` looks for a list's row.
pub fn first_omission<'a>(
    field: &str,
    data: &[Record],
    places: &[Option<&Seen>],
    row_of: impl Fn(&Record) -> Option<&'a Seen>,
) -> Option<usize> {
    let mut gaps = data.iter().enumerate().filter(|(_, record)| record.get(field).is_none_or(is_gap)).peekable();
    gaps.peek()?;
    let (columns, namesake) = (columns_of(field, data, row_of), field.to_lowercase());
    let is_empty_in = |row: &Seen| match &columns[..] {
        [] => row.headings().iter().any(|it| it.to_lowercase() == namesake && row.cell(Layer::Shown, it).is_empty()),
        columns => columns.iter().any(|(layer, column)| row.cell(*layer, column).is_empty()),
    };
    let is_excused = |at: usize, record: &Record| {
        record.contains_key(field) && places[at].is_some_and(|row| row.columns.is_some() && is_empty_in(row))
    };
    gaps.find(|(at, record)| !is_excused(*at, record)).map(|(at, _)| at)
}

/// Where the other records have this field from.
fn columns_of<'a>(field: &str, data: &[Record], row_of: impl Fn(&Record) -> Option<&'a Seen>) -> Vec<(Layer, &'a str)> {
    let filled = data.iter().filter_map(|record| Some((record, Wanted::new(field, record.get(field)?, false)?)));
    let found = filled.take(WITNESSES).filter_map(|(record, value)| {
        let row = row_of(record)?;
        let cells = row.headings().iter().flat_map(|column| Layer::ALL.map(|layer| (layer, column.as_str())));
        let holds = |(layer, column): &(Layer, &str)| match (layer, row.cell(*layer, column)) {
            (_, "") => false,
            (Layer::Link | Layer::Picture, address) => is_address(address, value.written),
            (Layer::Shown | Layer::Struck, text) => Plain::new(text).holds(&value.plain),
        };
        Some(cells.filter(holds).collect::<Vec<_>>())
    });
    let shared = |mut all: Vec<_>, next: Vec<_>| {
        all.retain(|column| next.contains(column));
        all
    };
    found.reduce(shared).unwrap_or_default()
}
