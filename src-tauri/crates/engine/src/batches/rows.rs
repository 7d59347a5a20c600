//! Reads a routine's inputs from a spreadsheet as people save it, and names all that is wrong with it.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use waymark_protocol::{InputField, InputKind, Inputs, Record};

use super::days::Days;
use crate::files;
use crate::tables::read::{self, Cell, Headings, Row, Sheet};
use crate::text::quoted;

const MOST_ROWS: usize = 20_000;
const MOST_FAULTS: usize = 50;
/// How far down the headings may stand, under a title and notes.
const HEADING_DEPTH: usize = 10;
const TOTALS: [&str; 8] = ["total", "totals", "grandtotal", "sum", "合计", "总计", "合計", "總計"];
/// What a spreadsheet shows for a formula that failed.
const ERRORS: [&str; 9] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];
const KEEP_DIGITS: &str = "Format the column as text, and enter the number again";

/// How a spreadsheet saves a long number to CSV.
static SHORTENED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^-?[1-9]([.,][0-9]+)?E\+[0-9]{2,3}$").expect("the pattern is valid"));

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
    let is_heading = |text: &str| fields.iter().any(|field| bare(text) == bare(&field.name));
    let sheets = read::sheets_with(name, bytes, Headings::Named(&is_heading))
        .map_err(|cause| vec![format!("Cannot read {name}: {cause}.")])?;
    if sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(vec![format!("{name} is empty.")]);
    }
    let tables = tables(&sheets, fields);
    let Some((headings, mut rows)) = tables.first().and_then(|(_, rows)| rows.split_first()) else {
        let inputs = quoted(fields.iter().map(|it| &it.name));
        return Err(vec![format!("{name} has no row of headings that names the inputs {inputs}.")]);
    };
    let (mut faults, mut places) = (Vec::new(), Vec::new());
    if tables.len() > 1 && !rows.is_empty() {
        let names = quoted(tables.iter().map(|(name, _)| name));
        let mend = "Put the rows on one sheet, or save the sheet to run as a file of its own";
        faults.push(format!("The sheets {names} each have rows under these headings, and a batch takes one. {mend}."));
    }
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
        if places.iter().all(|(field, at, days)| value(last.cells.get(*at), field.kind, days, &[]).is_ok()) {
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
        let dates = places.iter().filter(|(field, ..)| matches!(field.kind, InputKind::Date));
        let stated = |at: usize, days: &Days| row.cells.get(at).and_then(|cell| days.stated(cell, &trimmed(cell)));
        let beside: Vec<_> = dates.filter_map(|(_, at, days)| stated(*at, days)).collect();
        let mut inputs = fixed.clone();
        for (field, at, days) in &places {
            match value(row.cells.get(*at), field.kind, days, &beside) {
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

/// The sheets whose headings name the most inputs, each from its headings down. One with rows beats one without.
fn tables<'a>(sheets: &'a [Sheet], fields: &[InputField]) -> Vec<(&'a str, &'a [Row])> {
    let known = |rows: &[Row]| fields.iter().filter(|field| !columns(&rows[0], field).is_empty()).count();
    let table = |sheet: &'a Sheet| {
        let tops = (0..sheet.rows.len().min(HEADING_DEPTH)).map(|at| &sheet.rows[at..]);
        Some((sheet.name.as_str(), tops.rev().max_by_key(|rows| known(rows)).filter(|rows| known(rows) > 0)?))
    };
    let mut tables: Vec<_> = sheets.iter().filter_map(table).collect();
    let rank = |(_, rows): &(&str, &[Row])| (known(rows), rows.len() > 1);
    let best = tables.iter().map(rank).max();
    tables.retain(|table| Some(rank(table)) == best);
    tables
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

fn trimmed(cell: &Cell) -> String {
    cell.to_string().replace('\u{a0}', " ").trim().to_owned()
}

fn value(cell: Option<&Cell>, kind: InputKind, days: &Days, beside: &[Date]) -> Result<String, String> {
    let cell = cell.filter(|cell| !cell.is_blank()).ok_or("it is empty")?;
    let text = trimmed(cell);
    match kind {
        _ if ERRORS.contains(&&*text) => Err(format!("it holds the spreadsheet's error {text}")),
        _ if SHORTENED.is_match(&text) => {
            Err(format!("a spreadsheet has shortened a long number to {text}, so its digits are lost. {KEEP_DIGITS}"))
        }
        _ if matches!(cell, Cell::Number(number) if number.abs() >= 1e15) => {
            Err(format!("a spreadsheet keeps only 15 digits of a number, so {text} may be cut short. {KEEP_DIGITS}"))
        }
        InputKind::Text => Ok(text),
        InputKind::Date => days.read(cell, &text, beside).map(|day| day.to_string()),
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

    fn codes(name: &str, bytes: &[u8]) -> Result<Vec<String>, String> {
        let field = InputField { name: "no".into(), kind: InputKind::Text, default: None, suggestions: Vec::new() };
        let lines = read(name, bytes, &[field], &Inputs::new(), date(2026, 12, 25)).map_err(|it| it.join("\n"))?;
        Ok(lines.iter().map(|line| line.inputs["no"].clone()).collect())
    }

    #[test]
    fn the_headings_tell_one_column_from_a_table_under_a_title() {
        for (text, first) in [
            ("no\nKettle | Shop\nTea | Shop", "Kettle | Shop"),
            ("Parcels\nno\na;b\nc;d", "a;b"),
            ("no\n\"a, b\"", "a, b"),
            ("Parcels\nno; who\nA; Li", "A"),
            ("Parcels, March\nBy Li\nno|who\nA|Li", "A"),
        ] {
            assert_eq!(codes("a.csv", text.as_bytes()).unwrap()[0], first);
        }
        assert!(codes("a.csv", b"no\nA, B").unwrap_err().contains("more cells than there are headings"));
    }

    #[test]
    fn lost_digits_and_a_second_sheet_of_rows_are_faults() {
        let fault = codes("a.csv", b"no\n7.73012E+14\n1E5\n77301200000000012345").unwrap_err();
        assert!(fault.starts_with("Row 2, column \"no\": a spreadsheet has shortened") && !fault.contains('\n'));

        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet().write(0, 0, "no").unwrap();
        book.add_worksheet().write_column(0, 0, ["no", "A"]).unwrap();
        assert_eq!(codes("a.xlsx", &book.save_to_buffer().unwrap()).unwrap(), ["A"]);
        book.add_worksheet().write_column(0, 0, ["no", "B"]).unwrap();
        book.worksheet_from_index(1).unwrap().write(2, 0, 1.234e17).unwrap();
        let faults = codes("a.xlsx", &book.save_to_buffer().unwrap()).unwrap_err();
        assert!(
            faults.contains("\"Sheet2\", \"Sheet3\" each have rows") && faults.contains("only 15 digits"),
            "{faults}"
        );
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
