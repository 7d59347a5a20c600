//! Results as people read them.

use std::path::{self, Path};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use waymark_engine::{cell_text, columns, describe_check, list_extent};
use waymark_protocol::{BlockReason, BlockedHost, CheckResult, Record, RunResult};
use waymark_text::excerpt;

use crate::proof;

const CELL_CHARS: usize = 60;

pub fn result(result: &RunResult) -> String {
    let parts = [
        result.answer.clone(),
        result.lists.iter().map(|list| format!("From {}.", list_extent(list))).collect::<Vec<_>>().join("\n"),
        records(&result.data),
        caveats(result),
        result.files.iter().map(|file| format!("File: {}", file.path)).collect::<Vec<_>>().join("\n"),
        blocked(&result.blocked),
        proof::changes(&result.writes),
        proof::checklist(&result.requirements),
        result.checks.iter().map(check).collect::<Vec<_>>().join("\n"),
        result.problem.as_ref().map(|problem| problem.message.clone()).unwrap_or_default(),
        verdict(result),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The result with the full path of each file that is in `workspace`.
pub fn with_full_paths(result: &RunResult, workspace: &Path) -> RunResult {
    let mut result = result.clone();
    for file in &mut result.files {
        if let Some(full) = path::absolute(workspace.join(&file.path)).ok().filter(|full| full.exists()) {
            file.path = full.display().to_string();
        }
    }
    result
}

pub fn list(results: &[RunResult]) -> String {
    let row = |run: &RunResult| {
        vec![run.id.clone(), local_time(run.started_at), outcome(run), run.steps.to_string(), run.task.clone()]
    };
    table(&["id", "started", "outcome", "steps", "task"], results.iter().map(row))
}

fn caveats(result: &RunResult) -> String {
    // A query's count or sum comes from no one row.
    let unseen = result.sources.iter().filter(|source| source.is_none() && result.sql.is_none()).count();
    let unseen = (unseen > 0).then(|| format!("Records that no page showed: {unseen}."));
    let computed =
        (!result.computed.is_empty()).then(|| format!("Computed by the model: {}.", result.computed.join(", ")));
    unseen.into_iter().chain(computed).collect::<Vec<_>>().join("\n")
}

fn blocked(hosts: &[BlockedHost]) -> String {
    let line = |BlockedHost { host, reason }: &BlockedHost| match reason {
        BlockReason::NotAllowed => format!("Blocked {host}: to reach it, add --allow {host}"),
        BlockReason::Denied => format!("Blocked {host}: it is on the deny list"),
        BlockReason::Private => format!("Blocked {host}: to reach this private address, name it in the task"),
    };
    hosts.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn verdict(result: &RunResult) -> String {
    let (steps, seconds) = (result.steps, result.duration_ms as f64 / 1000.0);
    let plural = if steps == 1 { "" } else { "s" };
    format!("{} · {steps} step{plural} · {seconds:.1} s · run {}", outcome(result), result.id)
}

fn outcome(result: &RunResult) -> String {
    let outcome = word(json!(result.outcome));
    match (result.failure, result.partly_proved()) {
        (Some(failure), _) => format!("{outcome}: {}", word(json!(failure))),
        (None, Some((proved, all))) => format!("{outcome}: {proved} of {all} proved"),
        (None, None) => outcome,
    }
}

fn check(result: &CheckResult) -> String {
    let described = format!("{} [{}]", describe_check(&result.check), word(json!(result.author)));
    if result.met { format!("✓ {described}") } else { format!("✗ {described} (found: {})", result.found) }
}

fn records(records: &[Record]) -> String {
    let columns = columns(records);
    let row = |record: &Record| columns.iter().map(|key| cell_text(record.get(*key)).into()).collect();
    if columns.is_empty() { String::new() } else { table(&columns, records.iter().map(row)) }
}

/// Columns are padded by display width, since a Chinese character takes two places.
fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let clipped = |row: Vec<String>| row.iter().map(|cell| excerpt(cell, CELL_CHARS)).collect();
    let rows: Vec<Vec<String>> =
        [header.iter().map(|name| name.to_string()).collect()].into_iter().chain(rows).map(clipped).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// An enum's name, as the JSON has it.
pub fn word(value: Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn local_time(milliseconds: i64) -> String {
    let local = |at: Timestamp| TimeZone::system().to_datetime(at).strftime("%Y-%m-%d %H:%M").to_string();
    Timestamp::from_millisecond(milliseconds).map(local).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_columns_line_up() {
        let data: Vec<Record> =
            serde_json::from_value(json!([{"city": "上海虹桥", "n": 1}, {"city": "Oslo", "n": 22}])).unwrap();
        assert_eq!(records(&data), "city      n\n上海虹桥  1\nOslo      22");
    }
}
