//! Rows under column names, from wherever they were read.

use std::borrow::Cow;
use std::collections::BTreeMap;

use waymark_files::tables::{cell_text, columns};
use waymark_protocol::{ListView, Passage, Record};

/// So many rows tell whether a list is the one that is meant.
const TASTE: usize = 50;
/// What the reader puts after a column's name for its struck-out figure, and for its addresses.
pub const BEFORE: &str = " before";
const FURTHER: [&str; 3] = [BEFORE, " link", " picture"];

#[derive(Clone, Default)]
pub struct Sheet {
    pub columns: Vec<String>,
    pub rows: Vec<Record>,
    /// Those that a person sees, without the further ones.
    shown: Vec<String>,
}

impl Sheet {
    pub fn new(rows: Vec<Record>) -> Self {
        let columns: Vec<_> = columns(&rows).into_iter().map(String::from).collect();
        let is_further = |name: &str| {
            FURTHER.iter().filter_map(|ending| name.strip_suffix(ending)).any(|own| columns.iter().any(|it| it == own))
        };
        Self { shown: columns.iter().filter(|name| !is_further(name)).cloned().collect(), columns, rows }
    }

    /// Of its first rows only.
    pub fn of_view(view: &ListView) -> Self {
        let rows = view.rows.iter().take(TASTE).map(|row| {
            let cells = view.columns.iter().zip(&row.cells);
            record(cells.map(|(column, cell)| (column.name.clone(), cell.text.as_str(), cell.struck.as_deref())))
        });
        Self::new(rows.collect())
    }

    /// A page's prose as one sheet, or else each run of its rows. Columns with no heading are numbered.
    pub fn of_passages(passages: &[Passage], prose: bool, aside: bool) -> Vec<Self> {
        let mut lists: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for passage in passages.iter().filter(|it| it.list.is_none() == prose && (aside || !it.aside)) {
            lists.entry(passage.list).or_default().push(passage);
        }
        let sheet = |rows: Vec<&Passage>| {
            let headings = headings(passages, &rows).filter(|_| !prose);
            let row = |row: &&Passage| {
                let headings = headings.filter(|it| it.len() == row.cells.len());
                record(row.cells.iter().enumerate().map(|(at, cell)| {
                    let heading = headings.map(|it| it[at].clone()).filter(|it| !it.is_empty());
                    let standing = row.standing.get(at).unwrap_or(cell);
                    (heading.unwrap_or_else(|| format!("#{at}")), standing.as_str(), cell.split("~~").nth(1))
                }))
            };
            Self::new(rows.iter().filter(|row| Some(&row.cells) != headings).map(row).collect())
        };
        lists.into_values().map(sheet).collect()
    }

    /// With the first of each pair of names for the column that has the second.
    pub fn renamed(self, names: &[(String, String)]) -> Self {
        if names.is_empty() {
            return self;
        }
        let pair = |column: &str, side: fn(&(String, String)) -> &String| {
            let ending = |it| column.strip_prefix(side(it)).filter(|rest| rest.is_empty() || FURTHER.contains(rest));
            names.iter().find_map(|it| Some(format!("{}{}", it.0, ending(it)?)))
        };
        // A column whose name was taken from it is another by now.
        let entry = |(column, value): (String, _)| match pair(&column, |it| &it.1) {
            Some(name) => Some((name, value)),
            None => pair(&column, |it| &it.0).is_none().then_some((column, value)),
        };
        Self::new(self.rows.into_iter().map(|row| row.into_iter().filter_map(entry).collect()).collect())
    }

    /// Whether the page gave a column this name.
    pub fn is_named(column: &str) -> bool {
        column.strip_prefix('#').is_none_or(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// What a row shows in one column or in all, but for its gaps. A struck-out figure stands between `~~`.
    pub fn cells<'a>(&self, row: &'a Record, column: Option<&String>, with_struck: bool) -> Vec<Cow<'a, str>> {
        let cell = |name: &String| {
            let struck = with_struck.then(|| row.get(&format!("{name}{BEFORE}"))?.as_str()).flatten();
            let text = cell_text(row.get(name));
            struck.map_or(text.clone(), |struck| format!("~~{struck}~~ {text}").trim_end().to_owned().into())
        };
        let names = column.map_or(&self.shown[..], std::slice::from_ref);
        names.iter().map(cell).filter(|text| !text.is_empty()).collect()
    }

    /// The column in which the most of these texts stand.
    pub fn column_of(&self, texts: &[&str]) -> Option<&String> {
        let hits = |name: &&String| {
            let cells = self.rows.iter().take(TASTE).filter_map(|row| row.get(*name)?.as_str());
            cells.filter(|cell| texts.contains(cell)).count()
        };
        self.shown.iter().rev().filter(|name| hits(name) > 0).max_by_key(hits)
    }
}

fn record<'a>(cells: impl Iterator<Item = (String, &'a str, Option<&'a str>)>) -> Record {
    let mut record = Record::new();
    for (name, text, struck) in cells {
        let struck = struck.map(|figure| (format!("{name}{BEFORE}"), figure.into()));
        record.insert(name, text.into());
        record.extend(struck);
    }
    record
}

/// A table's first row or the line above it, if that is all words over rows that are not.
fn headings<'a>(passages: &'a [Passage], rows: &[&Passage]) -> Option<&'a Vec<String>> {
    let has_digit = |row: &Passage| row.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    let first = passages.iter().position(|it| it.list == rows[0].list)?;
    let body = rows.iter().find(|row| has_digit(row) && row.cells.len() > 1)?;
    let mut above = passages[..=first].iter().rev().take(2);
    above.find(|it| it.markup.is_empty() && it.cells.len() == body.cells.len() && !has_digit(it)).map(|it| &it.cells)
}
