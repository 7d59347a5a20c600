//! The rows in which two results differ, for the window's comparison and a schedule's notice.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use waymark_files::tables::{cell_text, columns};
use waymark_protocol::{Fact, Record, RowChange, RowDiff, RunResult, worded};

use crate::cells;

const MOST_TOLD: usize = 5;

worded! {
    enum RowNews {
        Counts { changed: usize, added: usize, gone: usize, same: usize } =>
            "{changed} changed, {added} added, {gone} gone, {same} the same",
            "{changed} 行有变化，新增 {added} 行，消失 {gone} 行，{same} 行相同";
        Same => "Both have the same rows", "两次的数据完全相同";
        Reordered => "The same rows, in another order", "数据相同，只是顺序不同";
        Partial =>
            "A list was read only in part, so a row that seems to be added or gone may just not have been read.",
            "有列表没有读全，看似新增或消失的数据可能只是没有读到。";
        Added { row: String } => "Added: {row:100}", "新增：{row:100}";
        Gone { row: String } => "Gone: {row:100}", "消失：{row:100}";
        Changed { row: String, cells: Vec<RowNews> } => "{row:40}: {cells:;}", "{row:40}：{cells:;}";
        Cell { column: String, before: String, after: String } =>
            "{column:30} {before:q40} → {after:q40}", "{column:30} {before:q40} → {after:q40}";
        More { count: usize } => "and {count} more", "另有 {count} 行";
        Lines { all: Vec<Fact> } => "{all:/}", "{all:/}";
    }
}

type Row<'a> = Vec<Cow<'a, str>>;

pub fn results(earlier: &RunResult, later: &RunResult) -> RowDiff {
    let is_partial = earlier.lists.iter().chain(&later.lists).any(|list| !list.complete);
    RowDiff { doubt: is_partial.then(|| RowNews::Partial.into()), ..records(&earlier.data, &later.data) }
}

/// The counts and the first few rows, a line each.
pub fn notice(diff: &RowDiff) -> Fact {
    let line = |row: &RowChange| match row {
        RowChange::Added { cells } => RowNews::Added { row: joined(cells.iter()) },
        RowChange::Gone { cells } => RowNews::Gone { row: joined(cells.iter()) },
        RowChange::Changed { cells, before } => {
            let all = || diff.columns.iter().zip(before.iter().zip(cells));
            let told = all().filter(|(_, (before, after))| before != after).map(|(column, (before, after))| {
                RowNews::Cell { column: column.clone(), before: before.clone(), after: after.clone() }
            });
            let kept = joined(all().filter(|(_, (before, after))| before == after).map(|(_, (cell, _))| cell).take(2));
            let cells: Vec<_> = told.take(MOST_TOLD).collect();
            match kept.is_empty() {
                true => RowNews::Lines { all: cells.iter().map(Fact::from).collect() },
                false => RowNews::Changed { row: kept, cells },
            }
        }
    };
    let more = diff.rows.len().checked_sub(MOST_TOLD).filter(|count| *count > 0).map(|count| RowNews::More { count });
    let rows = diff.rows.iter().take(MOST_TOLD).map(line).chain(more).map(Fact::from);
    RowNews::Lines { all: [diff.summary.clone()].into_iter().chain(diff.doubt.clone()).chain(rows).collect() }.into()
}

fn joined<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    cells.map(String::as_str).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
}

fn records(earlier: &[Record], later: &[Record]) -> RowDiff {
    let mut named = HashSet::new();
    let names: Vec<_> = columns(later).into_iter().chain(columns(earlier)).filter(|name| named.insert(*name)).collect();
    let [before, after] = [earlier, later].map(|records| -> Vec<Row> {
        records.iter().map(|record| names.iter().map(|name| cell_text(record.get(*name))).collect()).collect()
    });

    let mut left = Unpaired { before: before.iter().collect(), after: after.iter().collect() };
    let same = left.pair_by(Some).len();
    let changed = match identifying_column(&before, &after, names.len()) {
        _ if before.len() == 1 && after.len() == 1 => left.pair_by(|_| Some(())),
        Some(column) => left.pair_by(|row| Some(&row[column]).filter(|cell| !cell.is_empty())),
        // With nothing to know a row by, it has changed only if all its other cells have not.
        None => (0..names.len())
            .rev()
            .flat_map(|column| left.pair_by(|row| (row.len() > 1).then(|| (&row[..column], &row[column + 1..]))))
            .collect(),
    };

    let summary = match (changed.len(), left.after.len(), left.before.len()) {
        (0, 0, 0) if before == after => RowNews::Same,
        (0, 0, 0) => RowNews::Reordered,
        (changed, added, gone) => RowNews::Counts { changed, added, gone, same },
    };
    let owned = |row: &Row| row.iter().map(|cell| cell.to_string()).collect();
    let rows = (changed.into_iter().map(|(old, new)| RowChange::Changed { cells: owned(new), before: owned(old) }))
        .chain(left.after.into_iter().map(|row| RowChange::Added { cells: owned(row) }))
        .chain(left.before.into_iter().map(|row| RowChange::Gone { cells: owned(row) }));
    let columns = names.iter().map(|name| name.to_string()).collect();
    RowDiff { columns, rows: rows.collect(), summary: summary.into(), doubt: None }
}

struct Unpaired<'a> {
    before: Vec<&'a Row<'a>>,
    after: Vec<&'a Row<'a>>,
}

impl<'a> Unpaired<'a> {
    /// Takes out the rows that have one with the same key on the other side, first with first.
    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a Row<'a>) -> Option<K>) -> Vec<(&'a Row<'a>, &'a Row<'a>)> {
        let mut waiting = HashMap::<K, VecDeque<usize>>::new();
        for (place, row) in self.before.iter().enumerate() {
            key(row).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(place));
        }
        let (mut before, mut pairs) = (Vec::from_iter(self.before.drain(..).map(Some)), Vec::new());
        self.after.retain(|&row| {
            let partner = key(row).and_then(|key| before[waiting.get_mut(&key)?.pop_front()?].take());
            pairs.extend(partner.map(|partner| (partner, row)));
            partner.is_none()
        });
        self.before = before.into_iter().flatten().collect();
        pairs
    }
}

/// The first column that tells nearly all rows apart. A price names no row, and a count of the rows only as a last resort.
fn identifying_column(before: &[Row], after: &[Row], columns: usize) -> Option<usize> {
    let candidates = (0..columns).filter_map(|column| {
        let sides = [before, after].map(|rows| Vec::from_iter(rows.iter().map(|row| &*row[column])));
        let tells_apart = |cells: &Vec<&str>| {
            let distinct: HashSet<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
            distinct.len() * 10 >= cells.len() * 9 && !cells::are_measures(cells)
        };
        let counts = |cells: &Vec<&str>| cells.iter().zip(1..).all(|(cell, place)| cell.parse::<usize>() == Ok(place));
        sides.iter().all(tells_apart).then(|| (sides.iter().all(counts), column))
    });
    candidates.min().map(|(_, column)| column)
}

#[cfg(test)]
mod tests {
    use waymark_protocol::Language;

    use super::*;

    /// Rows are parted by semicolons and cells by spaces, under the headings A, B and so on.
    fn diff(earlier: &str, later: &str) -> RowDiff {
        let record = |row: &str| ('A'..).map(String::from).zip(row.split_whitespace().map(Into::into)).collect();
        let [earlier, later] = [earlier, later].map(|rows| Vec::from_iter(rows.split_terminator(';').map(record)));
        records(&earlier, &later)
    }

    #[test]
    fn rows_are_known_by_what_names_them() {
        for (earlier, later, told) in [
            ("Ann $5; Bob $6", "Ann $5; Bob $6", "Both have the same rows"),
            ("Ann $5; Bob $6", "Bob $6; Ann $5", "The same rows, in another order"),
            ("", "Ann $5", "0 changed, 1 added, 0 gone, 0 the same\nAdded: Ann · $5"),
            ("tea $5; tea $5", "tea $5", "0 changed, 0 added, 1 gone, 1 the same\nGone: tea · $5"),
            ("74", "75", "1 changed, 0 added, 0 gone, 0 the same\nA \"74\" → \"75\""),
            // The same price does not make one row of two.
            (
                "$5 Ann; $6 Bob",
                "$5 Cy; $6 Bob",
                "0 changed, 1 added, 1 gone, 1 the same\nAdded: $5 · Cy\nGone: $5 · Ann",
            ),
            // Nor does the same place.
            (
                "1 Ann; 2 Bob",
                "1 Cy; 2 Ann",
                "1 changed, 1 added, 1 gone, 0 the same\nAnn: A \"1\" → \"2\"\nAdded: 1 · Cy\nGone: 2 · Bob",
            ),
            (
                "1001 open $5; 1002 open $6",
                "1001 paid $7; 1002 open $6",
                "1 changed, 0 added, 0 gone, 1 the same\n1001: B \"open\" → \"paid\"; C \"$5\" → \"$7\"",
            ),
            // No one column names these.
            (
                "SHA Mon $5; SHA Tue $6; PEK Mon $7",
                "SHA Mon $5; SHA Tue $8; PEK Mon $7",
                "1 changed, 0 added, 0 gone, 2 the same\nSHA · Tue: C \"$6\" → \"$8\"",
            ),
        ] {
            assert_eq!(notice(&diff(earlier, later)).to_string(), told, "{earlier} → {later}");
        }
    }

    #[test]
    fn a_notice_of_many_rows_is_short() {
        let rows = |price: &str| String::from_iter((0..20_000).map(|row| format!("item-{row} {price};")));
        let told = notice(&diff(&rows("$5"), &rows("$6"))).say(Language::Zh).unwrap();
        let lines: Vec<_> = told.lines().collect();
        assert_eq!((lines.len(), lines[1], lines[6]), (7, "item-0：B “$5” → “$6”", "另有 19995 行"));
    }
}
