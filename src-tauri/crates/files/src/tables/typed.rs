//! A page's amounts and days as a spreadsheet's numbers, each with a format that shows it as the page did.

use std::collections::HashMap;

use jiff::civil::{Date, DateTime, Time, date};
use rust_xlsxwriter::{Format, FormatAlign};
use waymark_text::value::{self, Amount, Look, Mark, Value};

const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
/// Excel has no earlier year, and gives this one a leap day that it never had.
const FIRST_DAY: Date = date(1900, 3, 1);
const MOST_DIGITS: usize = 15;

#[derive(Default)]
pub struct Typed {
    /// For each row, its number and which format it has. None for what stays text.
    cells: Vec<Option<(f64, usize)>>,
    formats: Vec<Format>,
}

impl Typed {
    pub fn column(texts: &[&str], mark: Option<Mark>) -> Self {
        let (mut typed, mut known) = (Self::default(), HashMap::new());
        for (text, value) in texts.iter().zip(value::column_of_table(texts, mark)) {
            let cell = number(text, &value).map(|(number, code)| {
                let format = known.entry(code).or_insert_with_key(|code| {
                    typed.formats.push(Format::new().set_align(FormatAlign::Top).set_num_format(code));
                    typed.formats.len() - 1
                });
                (number, *format)
            });
            typed.cells.push(cell);
        }
        typed
    }

    pub fn get(&self, row: usize) -> Option<(f64, &Format)> {
        self.cells.get(row)?.map(|(number, format)| (number, &self.formats[format]))
    }
}

/// With the code of its format. A time alone stays text, since 3:45 may be a length of time.
fn number(text: &str, value: &Value) -> Option<(f64, String)> {
    let digits = text.chars().filter(|sign| sign.is_numeric()).count();
    match value {
        Value::Amount(amount) if (1..=MOST_DIGITS).contains(&digits) => Some((amount.number, format_of(amount))),
        Value::Day(day, time) if *day >= FIRST_DAY => {
            let days = day.to_datetime(time.unwrap_or(Time::MIN)).duration_since(DAY_ZERO).as_secs_f64() / 86_400.0;
            let clock = time.map_or("", |time| if time.second() == 0 { " hh:mm" } else { " hh:mm:ss" });
            Some((days, format!("yyyy-mm-dd{clock}")))
        }
        _ => None,
    }
}

/// A format's marks are always these. Each computer shows its own for them.
fn format_of(amount: &Amount) -> String {
    let Look { before, after, group, decimals, brackets, .. } = &amount.look;
    let quoted = |text: &str| if text.is_empty() { String::new() } else { format!("\"{}\"", text.replace('"', "")) };
    let whole = if group.is_some() { "#,##0" } else { "0" };
    let fraction = if *decimals > 0 { format!(".{}", "0".repeat(*decimals)) } else { String::new() };
    let after = if amount.is_percent() { "%".into() } else { quoted(after) };
    let code = format!("{}{whole}{fraction}{after}", quoted(before));
    if *brackets { format!("{code};({code})") } else { code }
}

#[test]
fn a_workbook_has_numbers_and_dates_that_look_as_the_page_did_and_codes_as_text() {
    use waymark_protocol::{Language, Record};

    use super::cell::Content;

    let names = ["Code", "Price", "Off", "Due", "Source"];
    let rows = [
        ["007", "$1,200.50", "15%", "25/01/2027", "12万"],
        ["120", "($25.00)", "7.5%", "02/03/2027 08:30", "3"],
        ["121", "Sold out", "", "never", "0.1234567890123456789"],
    ];
    let record = |row: [&str; 5]| names.into_iter().zip(row).map(|(name, text)| (name.into(), text.into())).collect();
    let (records, sources): ([Record; 3], _) = (rows.map(record), ["https://shop.example/?page=1".to_string()]);
    let bytes = super::TableFormat::Xlsx.write_sourced(&records, &sources, Language::En).unwrap();
    let read = super::read::workbook(&bytes).unwrap().remove(0).rows;
    assert_eq!(read[0].texts()[4..], ["Source", "Source (Waymark)"]);
    let contents = |row: usize| read[row].cells.iter().map(|cell| cell.content.clone()).collect::<Vec<_>>();
    let (text, due) = (|text: &str| Content::Text(text.into()), Content::Date(date(2027, 1, 25).into()));
    let [price, off, views] = [1200.5, 0.15, 120_000.0].map(Content::Number);
    assert_eq!(contents(1), [text("007"), price, off, due, views, text(&sources[0])]);
    let shown: Vec<_> = read[2].cells.iter().filter_map(|cell| cell.shown()).collect();
    assert_eq!(shown, ["120", "($25.00)", "7.5%", "2027-03-02 08:30", "3"]);
    assert_eq!((&contents(2)[0], contents(3)), (&text("120"), rows[2].map(text).into()));
}
