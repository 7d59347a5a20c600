//! Calendar cells' full dates, and `set_date`.

mod reading;
mod setting;

/// A page on which `script` can call `inline` and `popup` of `picker.js`.
fn page(html: &str, script: &str) -> String {
    let picker = include_str!("dates/picker.js");
    format!("<meta charset=utf-8><body style='font:13px sans-serif'>{html}<script>{picker}\n{script}</script>")
}
