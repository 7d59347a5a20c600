//! What a model is shown of a list or of a query's rows: the headings, the count and the first rows.

use waymark_files::tables::cell_text;
use waymark_proof::lists::{Drawn, List, extent};
use waymark_protocol::{Fact, ListSummary, Report, ToolDetail, Verdict};
use waymark_text::{excerpt, quoted};

use super::facts::ListWork;

struct Room {
    rows: usize,
    cell_chars: usize,
    chars: usize,
}

const OF_A_LIST: Room = Room { rows: 8, cell_chars: 80, chars: 2_500 };
const OF_A_RESULT: Room = Room { rows: 50, cell_chars: 500, chars: 6_000 };
const HEADING_CHARS: usize = 3_000;

pub fn list(list: &List) -> Report {
    let summary = list.summary();
    let about = [
        Some(&summary.title).filter(|title| !title.is_empty()).map(|title| format!("Under: {}", excerpt(title, 120))),
        (!summary.filters.is_empty()).then(|| format!("Filters: {}", excerpt(&summary.filters.join("; "), 400))),
        (summary.order.as_ref())
            .map(|order| format!("Sorted by: {}{}", order.column, if order.descending { ", descending" } else { "" })),
    ];
    let rows = list.rows().map(<[String]>::to_vec);
    let (lines, detail) = table(&summary.columns, rows, list.row_count(), OF_A_LIST);
    let output = about.into_iter().flatten().chain([lines]).collect::<Vec<_>>().join("\n");
    Report { output: Some(output), detail: Some(detail), ..Report::new(Verdict::Answered, named(&summary)) }
}

/// One line, for a list whose rows the model reads in another way.
pub fn headings(list: &List) -> String {
    let summary = list.summary();
    let columns = excerpt(&quoted(&summary.columns), HEADING_CHARS);
    let place = if summary.title.is_empty() { list.url() } else { &summary.title };
    format!("{}. In {}, with the columns {columns}", Fact::from(named(&summary)), excerpt(place, 120))
}

pub fn result(drawn: &Drawn) -> Report {
    let part = |list: &ListSummary| ListWork::FromPart { name: list.name.clone(), extent: extent(list) };
    let words: Vec<_> = drawn.skipped.iter().take(5).map(|word| excerpt(word, 40)).collect();
    let said = ([ListWork::Gave { rows: drawn.records.len() }].into_iter())
        .chain(drawn.origin.lists.iter().filter(|list| !list.complete).map(part))
        .chain((!words.is_empty()).then_some(ListWork::PassedOver { words }));
    let rows = drawn.records.iter().map(|record| record.values().map(|it| cell_text(Some(it)).into()).collect());
    let (output, detail) = table(&drawn.columns, rows, drawn.records.len(), OF_A_RESULT);
    Report { output: Some(output), detail: Some(detail), ..Report::new(Verdict::Answered, Fact::clauses(said)) }
}

fn named(list: &ListSummary) -> ListWork {
    ListWork::Collected { name: list.name.clone(), extent: extent(list) }
}

fn table(
    columns: &[String],
    rows: impl Iterator<Item = Vec<String>>,
    count: usize,
    room: Room,
) -> (String, ToolDetail) {
    let mut lines = vec![format!("Columns: {}", excerpt(&quoted(columns), HEADING_CHARS))];
    let (mut shown, mut chars) = (vec![columns.to_vec()], 0);
    for row in rows.take(room.rows) {
        let cells: Vec<_> = row.iter().map(|cell| excerpt(cell, room.cell_chars)).collect();
        let line = excerpt(&cells.join(" | "), room.chars);
        chars += line.chars().count();
        if chars > room.chars && shown.len() > 1 {
            break;
        }
        lines.push(format!("- {line}"));
        shown.push(cells);
    }
    let unshown = count + 1 - shown.len();
    lines.extend((unshown > 0).then(|| format!("({unshown} more rows)")));
    (lines.join("\n"), ToolDetail::Table { rows: shown })
}
