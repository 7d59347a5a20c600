//! What an observation lists, and what `find` and `read` reach.

mod appearance;
mod controls;
mod layout;
mod names;
mod reach;
mod shortcuts;
mod text;

use crate::stage::Stage;

/// The listing with `[]` for each id, since ids go on counting from page to page.
fn without_ids(stage: &Stage) -> String {
    let blank = |line: &&str| match line.split_once('[').zip(line.split_once(']')) {
        Some(((indent, _), (_, rest))) if indent.trim().is_empty() => format!("{indent}[]{rest}"),
        _ => (*line).to_owned(),
    };
    stage.listing().iter().map(blank).collect::<Vec<_>>().join("\n")
}

/// Shows each page in one browser, and reports every listing that differs.
async fn assert_listings(cases: &[(&str, &[&str])]) {
    let mut stage = Stage::showing("").await;
    let mut faults = Vec::new();
    for (html, lines) in cases {
        stage.show(html).await;
        let (found, wanted) = (without_ids(&stage), lines.join("\n"));
        if found != wanted {
            faults.push(format!("{html}\n--- wanted\n{wanted}\n--- found\n{found}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
