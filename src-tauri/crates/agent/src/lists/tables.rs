//! The tables in a file, as lists.

use std::sync::LazyLock;

use regex::Regex;
use waymark_files::documents::Document;
use waymark_proof::checks::Sighting;
use waymark_proof::lists::Lists;
use waymark_protocol::{Cell, Column, EvidenceName, ListView, Row};
use waymark_text::{fold, pattern};

/// How far down the headings are looked for, since a sheet may begin with a title.
const ROWS_OF_TITLE: usize = 10;

static TOTAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(?:grand_|sub-?)?totals? | sum | [合总總小]_*[计計] | 汇总) :?$"));

/// One list for each sheet.
pub fn add_tables(lists: &mut Lists, path: &str, document: &Document, at: Sighting) -> Vec<EvidenceName> {
    let views = document.tables().filter_map(|(sheet, rows)| {
        let title = if sheet.is_empty() { path.into() } else { format!("{path}, {sheet}") };
        Some(ListView { title, ..view(&rows)? })
    });
    views.map(|view| lists.start(&view, at)).collect()
}

fn view(rows: &[&[String]]) -> Option<ListView> {
    let filled = |row: &&[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    let fullest = rows.iter().take(ROWS_OF_TITLE).map(filled).max()?;
    let (headings, rows) = rows[rows.iter().position(|row| filled(row) * 2 > fullest)?..].split_first()?;
    let width = rows.iter().chain([headings]).map(|row| row.len()).max()?;
    let column = |at: usize| {
        let heading = headings.get(at).map(|heading| heading.trim()).filter(|heading| !heading.is_empty());
        // Equal headings are two columns.
        Column { name: heading.map_or_else(|| format!("Column {}", at + 1), String::from), part: Some(at.to_string()) }
    };
    let rows = rows.iter().filter(|row| !is_total(row));
    let cell = |text: &String| Cell { text: text.trim().into(), ..Cell::default() };
    let rows = rows.map(|row| Row { cells: row.iter().map(cell).collect(), ..Row::default() }).collect();
    Some(ListView { columns: (0..width).map(column).collect(), rows, ..ListView::default() })
}

/// It begins with the word and has only figures after it, which a firm that is called Total seldom has.
fn is_total(row: &[String]) -> bool {
    let mut filled = row.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
    filled.next().is_some_and(|first| TOTAL.is_match(&fold(first)))
        && filled.all(|cell| cell.contains(|letter: char| letter.is_ascii_digit()) || cell == "-")
}

#[test]
fn a_total_is_no_row() {
    let is_total = |cells: [&str; 3]| is_total(&cells.map(String::from));
    for word in
        ["Total", "Totals:", "Grand total", "Subtotal", "Sub-total", "Sum", "合 计", "总计：", "總計", "小计", "汇总"]
    {
        assert!(is_total(["", word, "$12.50"]), "{word}");
    }
    assert!(!is_total(["Total", "Paris", "$12.50"]) && !is_total(["Total care", "", "$12.50"]));
}

#[test]
fn a_title_above_the_headings_is_no_row() {
    let rows = [&["Staff"][..], &["Name", "", "City"], &["Ann", "7", "Rome"]];
    let rows = rows.map(|row| row.iter().map(|cell| cell.to_string()).collect::<Vec<_>>());
    let view = view(&rows.each_ref().map(Vec::as_slice)).unwrap();
    assert_eq!(Vec::from_iter(view.columns.iter().map(|column| &column.name)), ["Name", "Column 2", "City"]);
    assert_eq!(view.rows.len(), 1);
}
