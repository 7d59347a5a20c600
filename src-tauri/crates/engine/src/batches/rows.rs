//! Reads a routine's inputs from a spreadsheet as people save it, and names all that is wrong with it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use waymark_protocol::{InputField, InputKind, Inputs, Record};

use super::days::Days;
use crate::files;
use crate::tables::read::{self, Cell, Row};
use crate::text::quoted;

const MOST_ROWS: usize = 20_000;
const MOST_FAULTS: usize = 50;
/// How far down the headings may stand, under a title and notes.
const HEADING_DEPTH: usize = 10;
const TOTALS: [&str; 8] = ["total", "totals", "grandtotal", "sum", "合计", "总计", "合計", "總計"];
/// What a spreadsheet shows for a formula that failed.
const ERRORS: [&str; 9] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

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
    if sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(vec![format!("{name} is empty.")]);
    }
    let known = |row: &Row| fields.iter().filter(|field| !columns(row, field).is_empty()).count();
    let tops = sheets.iter().flat_map(|sheet| (0..sheet.rows.len().min(HEADING_DEPTH)).map(|at| &sheet.rows[at..]));
    let best = tops.rev().max_by_key(|rows| known(&rows[0])).filter(|rows| known(&rows[0]) > 0);
    let Some((headings, mut rows)) = best.and_then(<[Row]>::split_first) else {
        let inputs = quoted(fields.iter().map(|it| &it.name));
        return Err(vec![format!("{name} has no row of headings that names the inputs {inputs}.")]);
    };
    let (mut faults, mut places) = (Vec::new(), Vec::new());
    for field in fields {
        match columns(headings, field)[..] {
            [at] => places.push((field, at, Days::of(rows.iter().filter_map(|row| row.cells.get(at)), today))),
            [] if fixed.contains_key(&field.name) => {}
            [] => faults.push(format!("Row {}: the headings have no column \"{}\".", headings.number, field.name)),
            _ => faults.push(format!("Row {}: the column \"{}\" stands more than once.", headings.number, field.name)),
        }
    }
    if let Some((last, above)) = rows.split_last().filter(|(last, _)| is_total(last)) {
        rows = above;
        if places.iter().all(|(field, at, days)| value(last.cells.get(*at), field.kind, days).is_ok()) {
            faults
                .push(format!("Row {}: it looks like a total. Delete it, or move it up to have it run.", last.number));
        }
    }
    if rows.is_empty() || rows.len() > MOST_ROWS {
        faults.push(format!("{name} has {} rows under its headings. A batch takes from 1 to {MOST_ROWS}.", rows.len()));
    }
    let (mut lines, is_delimited) = (Vec::new(), !read::is_workbook(name, bytes));
    for row in rows.iter().take(MOST_ROWS) {
        if is_delimited && row.cells.len() > headings.width {
            let mend = "Put a value that holds the delimiter in quotes, or give the last column a heading";
            faults.push(format!("Row {}: it has more cells than there are headings. {mend}.", row.number));
        }
        let mut inputs = fixed.clone();
        for (field, at, days) in &places {
            match value(row.cells.get(*at), field.kind, days) {
                Ok(value) => drop(inputs.insert(field.name.clone(), value)),
                Err(cause) => faults.push(format!("Row {}, column \"{}\": {cause}.", row.number, field.name)),
            }
        }
        let others = others(headings, row, |at| places.iter().any(|place| place.1 == at));
        lines.push(Line { row: row.number, inputs, others });
    }
    if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS..).count();
        faults.push(format!("There are {more} more."));
    }
    if faults.is_empty() { Ok(lines) } else { Err(faults) }
}

fn columns(headings: &Row, field: &InputField) -> Vec<usize> {
    (0..headings.cells.len()).filter(|at| bare(&headings.cells[*at].to_string()) == bare(&field.name)).collect()
}

fn bare(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_total(row: &Row) -> bool {
    row.cells.iter().find(|cell| !cell.is_blank()).is_some_and(|cell| TOTALS.contains(&&*bare(&cell.to_string())))
}

fn others(headings: &Row, row: &Row, is_input: impl Fn(usize) -> bool) -> Record {
    let mut others = Record::new();
    for (at, heading) in headings.cells.iter().enumerate().filter(|(at, it)| !it.is_blank() && !is_input(*at)) {
        add_column(&mut others, heading.to_string(), row.cells.get(at).map(Cell::to_string).unwrap_or_default().into());
    }
    others
}

/// A second column of one name gets a number, so that neither is lost.
pub fn add_column(line: &mut Record, name: String, value: serde_json::Value) {
    let name = files::numbered(name).find(|name| !line.contains_key(name)).unwrap_or_default();
    line.insert(name, value);
}

fn value(cell: Option<&Cell>, kind: InputKind, days: &Days) -> Result<String, String> {
    let cell = cell.filter(|cell| !cell.is_blank()).ok_or("it is empty")?;
    let text = cell.to_string().replace('\u{a0}', " ").trim().to_owned();
    match kind {
        _ if ERRORS.contains(&&*text) => Err(format!("it holds the spreadsheet's error {text}")),
        InputKind::Text => Ok(text),
        InputKind::Date => days.read(cell, &text).map(|day| day.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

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
    fn a_column_shows_its_own_order_of_day_and_month_and_a_total_is_no_row() {
        for (rows, first) in [("A,03.02.2027\nB,25.02.2027", "2027-02-03"), ("A,3/2/2027\nB,2/25/2027", "2027-03-02")] {
            let lines = lines(format!("from_city,date,x,x\n{rows},1,2\n合计：,,1,2").as_bytes()).unwrap();
            assert_eq!(lines.iter().map(|line| &line.inputs["date"]).collect::<Vec<_>>(), [first, "2027-02-25"]);
            assert_eq!(serde_json::json!(lines[1].others), serde_json::json!({"x": "1", "x-2": "2"}));
        }
        assert_eq!(lines(b"from_city,date,\nA,2027-03-02,a note with no heading").unwrap().len(), 1);
    }

    #[test]
    fn every_fault_names_its_row_column_and_cause() {
        let text = "from_city,date\nA,3/2/2027\n,25/2/2027\nC,2027-02-30\n#N/A,2/25/2027\nE,2027-03-02,F\nTotal,46448";
        let faults = lines(text.as_bytes()).unwrap_err();
        let starts = [
            "Row 7: it looks like a total",
            "Row 2, column \"date\": \"3/2/2027\" is ambiguous",
            "Row 3, column \"from_city\": it is empty",
            "Row 4, column \"date\": \"2027-02-30\" is not",
            "Row 5, column \"from_city\": it holds the spreadsheet's error #N/A",
            "Row 6: it has more cells than there are headings",
        ];
        assert!(
            faults.len() == 6 && faults.iter().zip(starts).all(|(fault, start)| fault.starts_with(start)),
            "{faults:?}"
        );
        assert_eq!(lines(b"date,Date\n2027-01-01").unwrap_err().len(), 2);
    }
}
