use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, IntoExcelData, Workbook};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// 2 March 2027.
const DAY: f64 = 46_448.0;

fn shown(value: impl IntoExcelData, format: &Format) -> Option<String> {
    let mut book = Workbook::new();
    book.add_worksheet().write_with_format(0, 0, value, format).unwrap();
    sheets(&book.save_to_buffer().unwrap()).unwrap()[0].rows[0].cells[0].shown()
}

#[test]
fn a_cell_is_shown_as_its_format_says() {
    for (number, code, expected) in [
        (0.15, "0%", "15%"),
        (0.07, "0.00%", "7.00%"),
        (100.0 / 3.0, "0.00", "33.33"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.00", "0.00"),
        (2.675, "0.00_ ", "2.68"),
        (999_999.999, "#,##0.00", "1,000,000.00"),
        (123.0, "000000", "000123"),
        (123.0, "\"AB\"0000", "AB0123"),
        (2_112_345_678.0, "(000) 0000-0000", "(021) 1234-5678"),
        (5_551_234_567.0, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(555) 123-4567"),
        (8_613_812_345_678.0, r"\+0", "+8613812345678"),
        (123_456_789_012_345.0, "0", "123456789012345"),
        (123_456_789_012.0, "General", "123456789012"),
        (1234.5, "[$€-407]#,##0.00", "€1,234.50"),
        (-1234.5, r#"_ * #,##0.00_ ;_ * \-#,##0.00_ ;_ * "-"??_ ;_ @_ "#, "-1,234.50"),
        (-5.0, r"0.00_);[Red]\(0.00\)", "(5.00)"),
        (12.0, "General\"件\"", "12件"),
        (DAY, "dd/mm/yyyy", "02/03/2027"),
        (DAY, "yyyy\"年\"m\"月\"d\"日\";@", "2027年3月2日"),
        (DAY, "[$-409]mmmm d, yyyy", "March 2, 2027"),
        (DAY, "[$-F800]dddd, mmmm dd, yyyy", "2027-03-02"),
        (0.3125, "h:mm", "7:30"),
        (1.5, "[h]:mm", "36:00"),
    ] {
        assert_eq!(shown(number, &Format::new().set_num_format(code)).as_deref(), Some(expected), "{code}");
    }
    for (code, expected) in [("\"No. \"@", "No. A1"), ("0.00", "A1"), ("0;-0;0;_(@_)", "A1")] {
        assert_eq!(shown("A1", &Format::new().set_num_format(code)).as_deref(), Some(expected), "{code}");
    }
    assert_eq!(shown(DAY, &Format::new().set_num_format_index(14)).as_deref(), Some("2027-03-02"));
}

#[test]
fn a_format_that_cannot_be_followed_shows_nothing() {
    for code in [
        "#,##0,\"K\"",
        "\"x\"General",
        "[DBNum2][$-804]General",
        "[$-804]aaaa",
        "[$-407]d. mmmm yyyy",
        "[$-de-DE]mmm",
        "ggge",
        "上午/下午h:mm",
    ] {
        assert_eq!(shown(DAY, &Format::new().set_num_format(code)), None, "{code}");
    }
    assert_eq!(shown(90_388_499.811_58, &Format::new().set_num_format("0.000000000")), None);
}

fn ods(rows: &str) -> Result<Vec<Sheet>, TableFault> {
    let content = format!(
        "<office:document-content><table:table table:name=\"S\">{rows}</table:table></office:document-content>"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, text) in [("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    sheets(&zip.finish().unwrap().into_inner())
}

#[test]
fn an_ods_file_has_repeats_folded_groups_comments_and_values_that_it_does_not_spell() {
    let row = |row: &str, cell: &str, inside: &str| {
        let cell = format!(r#"<table:table-cell office:value-type="percentage" office:value="0.15" {cell}>"#);
        format!("<table:table-row {row}>{cell}{inside}</table:table-cell></table:table-row>")
    };
    let text = "<office:annotation><text:p>Why?</text:p></office:annotation><text:p>&lt;15<text:s/>%</text:p>";
    let rows = [
        row(
            r#"table:number-rows-repeated="2" table:visibility="filter""#,
            r#"table:number-columns-repeated="2""#,
            text,
        ),
        format!(r#"<table:table-row-group table:display="false">{}</table:table-row-group>"#, row("", "", text)),
        row("", "", ""),
    ];
    let sheets = ods(&rows.concat()).unwrap();
    let read = |row: &Row| (row.is_hidden, row.cells.iter().map(Cell::shown).collect::<Vec<_>>());
    let spelled = |count| (true, vec![Some("<15 %".into()); count]);
    let expected = [spelled(2), spelled(2), spelled(1), (false, vec![None])];
    assert_eq!(sheets[0].rows.iter().map(read).collect::<Vec<_>>(), expected);
}
