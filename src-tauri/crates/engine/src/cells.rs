//! What a table of results needs to know of a column's values.

use waymark_text::value::{self, Value};

/// Each cell's place by value. Text gets none, since its order depends on the reader's language.
pub fn rank_cells(cells: &[String]) -> Vec<Option<u32>> {
    let cells = borrowed(cells);
    match value::column(&cells).iter().any(|value| matches!(value, Value::Text)) {
        true => vec![None; cells.len()],
        false => value::ranks(&cells),
    }
}

pub fn are_amounts(cells: &[String]) -> bool {
    value::is_numeric(&borrowed(cells))
}

/// Prices, weights and the like, unlike whole numbers, which may be the numbers of orders.
pub fn are_measures(cells: &[&str]) -> bool {
    let is_measure =
        |value: &Value| matches!(value, Value::Amount(it) if !it.unit.is_empty() || it.number.fract() != 0.0);
    value::column(cells).iter().any(is_measure)
}

fn borrowed(cells: &[String]) -> Vec<&str> {
    cells.iter().map(String::as_str).collect()
}
