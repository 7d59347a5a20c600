//! Reads a routine's inputs from a spreadsheet as people save it, and names all that is wrong with it.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use waymark_protocol::{InputField, InputKind, Inputs, Record};

use crate::routines;
use crate::tables::read::{self, Cell, Row};
use crate::text::{excerpt, quoted};

const MOST_ROWS: usize = 20_000;
const MOST_FAULTS: usize = 50;
/// How far down the headings may stand, under a title and notes.
const HEADING_DEPTH: usize = 10;
/// Spreadsheets count days from here, and these counts are the years 1982 to 2118.
const EPOCH: Date = date(1899, 12, 30);
const LIKELY_SERIALS: std::ops::Range<f64> = 30_000.0..80_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// As the spreadsheet numbers it.
    pub row: u32,
    pub inputs: Inputs,
    /// Its other columns, which go into the results.
    pub others: Record,
}

/// `fixed` gives the inputs that have no column.
pub fn read(
    name: &str,
    bytes: &[u8],
    fields: &[InputField],
    fixed: &Inputs,
    today: Date,
) -> Result<Vec<Line>, Vec<String>> {
    let sheets = read::sheets(name, bytes).map_err(|cause| vec![format!("Cannot read {name}: {cause}.")])?;
    let known = |row: &Row| fields.iter().filter(|field| !columns(row, field).is_empty()).count();
    let tops = sheets.iter().flat_map(|sheet| (0..sheet.rows.len().min(HEADING_DEPTH)).map(|at| &sheet.rows[at..]));
    let best = tops.rev().max_by_key(|rows| known(&rows[0])).filter(|rows| known(&rows[0]) > 0);
    let Some((headings, rows)) = best.and_then(<[Row]>::split_first) else {
        return Err(vec![format!(
            "{name} has no row of headings that names the inputs {}.",
            quoted(fields.iter().map(|it| &it.name))
        )]);
    };
    let (mut faults, mut places) = (Vec::new(), Vec::new());
    for field in fields {
        match columns(headings, field)[..] {
            [at] => places.push((field, at)),
            [] if fixed.contains_key(&field.name) => {}
            [] => faults.push(format!("Row {}: the headings have no column \"{}\".", headings.number, field.name)),
            _ => faults.push(format!("Row {}: the column \"{}\" stands more than once.", headings.number, field.name)),
        }
    }
    if rows.is_empty() || rows.len() > MOST_ROWS {
        faults.push(format!("{name} has {} rows under its headings. A batch takes from 1 to {MOST_ROWS}.", rows.len()));
    }
    let mut lines = Vec::new();
    for row in rows.iter().take(MOST_ROWS) {
        let mut inputs = fixed.clone();
        for (field, at) in &places {
            match value(row.cells.get(*at), field.kind, today) {
                Ok(value) => drop(inputs.insert(field.name.clone(), value)),
                Err(cause) => faults.push(format!("Row {}, column \"{}\": {cause}.", row.number, field.name)),
            }
        }
        let others = headings
            .cells
            .iter()
            .enumerate()
            .filter(|(at, it)| !it.is_blank() && places.iter().all(|place| place.1 != *at));
        let others =
            others.map(|(at, it)| (it.to_string(), row.cells.get(at).map(Cell::to_string).unwrap_or_default().into()));
        lines.push(Line { row: row.number, inputs, others: others.collect() });
    }
    if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS..).count();
        faults.push(format!("There are {more} more."));
    }
    if faults.is_empty() { Ok(lines) } else { Err(faults) }
}

fn columns(headings: &Row, field: &InputField) -> Vec<usize> {
    let bare =
        |text: &str| text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>();
    (0..headings.cells.len()).filter(|at| bare(&headings.cells[*at].to_string()) == bare(&field.name)).collect()
}

fn value(cell: Option<&Cell>, kind: InputKind, today: Date) -> Result<String, String> {
    let cell = cell.filter(|cell| !cell.is_blank()).ok_or("it is empty")?;
    let text = cell.to_string().replace('\u{a0}', " ").trim().to_owned();
    let day = match (kind, cell) {
        (InputKind::Text, _) => return Ok(text),
        (InputKind::Date, Cell::Date(at)) => Some(at.date()),
        (InputKind::Date, Cell::Number(days)) if LIKELY_SERIALS.contains(days) => {
            EPOCH.checked_add((*days as i64).days()).ok()
        }
        (InputKind::Date, _) => routines::date(&text, today).or_else(|| only_reading(&text)),
    };
    day.map(|day| day.to_string()).ok_or_else(|| {
        let numbers = text.split(['/', '.', '-']).map(|part| part.parse::<u32>().is_ok_and(|number| number <= 12));
        let cause = if numbers.take(2).filter(|is_month| *is_month).count() == 2 {
            "is ambiguous, as either number could be the month"
        } else {
            "is not a date"
        };
        format!("\"{}\" {cause}. Write it year first, such as 2027-03-02", excerpt(&text, 40))
    })
}

/// A date with the year last, if day and month can be read only one way.
fn only_reading(text: &str) -> Option<Date> {
    let [first, second, year] = text.split(['/', '.', '-']).collect::<Vec<_>>()[..] else { return None };
    let read = |month: &str, day: &str| {
        Date::new(year.parse().ok().filter(|year| *year > 1900)?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    match (read(first, second), read(second, first)) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Result<Vec<Line>, Vec<String>> {
        let field = |name: &str, kind| InputField { name: name.into(), kind, default: None, suggestions: Vec::new() };
        read(
            "rows.csv",
            bytes,
            &[field("from_city", InputKind::Text), field("date", InputKind::Date)],
            &Inputs::new(),
            date(2026, 12, 25),
        )
    }

    #[test]
    fn files_are_read_as_people_save_them() {
        let text = "三月的出差航班\r\n\r\n From City ;DATE;备注\r\n上海;2027/3/2;客户会议\r\n;;\r\n上海;2027年3月2日\r\n上海;46448\r\n";
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&encoding_rs::GBK.encode(text).0[..], &utf16, format!("\u{feff}{text}").as_bytes()] {
            let lines = lines(bytes).unwrap();
            assert_eq!(lines.iter().map(|line| line.row).collect::<Vec<_>>(), [4, 6, 7]);
            assert!(lines.iter().all(|line| line.inputs["from_city"] == "上海" && line.inputs["date"] == "2027-03-02"));
            assert_eq!(lines[0].others["备注"], "客户会议");
        }
    }

    #[test]
    fn every_fault_names_its_row_column_and_cause() {
        let faults = lines(b"from_city,date\nA,3/2/2027\n,25/2/2027\nC,2027-02-30").unwrap_err();
        let starts = [
            "Row 2, column \"date\": \"3/2/2027\" is ambiguous",
            "Row 3, column \"from_city\": it is empty",
            "Row 4, column \"date\": \"2027-02-30\" is not",
        ];
        assert!(
            faults.len() == 3 && faults.iter().zip(starts).all(|(fault, start)| fault.starts_with(start)),
            "{faults:?}"
        );
        assert_eq!(lines(b"date,Date\n2027-01-01").unwrap_err().len(), 2);
    }
}
