//! The rule by which a routine makes its records: which lists, which of their rows, and which columns.

mod field;
mod list;
mod sheet;
pub mod sql;

use serde::Deserialize;
use serde_json::Value;
use waymark_proof::checks::Plain;
use waymark_protocol::{Check, Passage, Record, Survey};

use self::field::standing_cells;
pub use self::field::{Field, NUMBER};
pub use self::list::{KnownList, is_same_heading};
pub use self::sheet::{BEFORE, Sheet};

/// So many of a page's rows show where version 1's keys point.
const MOST_WITNESSES: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputRule {
    /// Without any, every list that has the fields is read.
    #[serde(default)]
    pub lists: Vec<KnownList>,
    pub query: Option<String>,
    /// Without any, the records are the rows as they are.
    #[serde(default)]
    pub fields: Vec<Field>,
    /// The run chose among the rows, and no query says how.
    #[serde(default)]
    pub picked: bool,
    /// What the page says when there are no results.
    empty_text: Option<String>,
    /// There is one record, and it stands in prose rather than in a list.
    #[serde(default)]
    pub prose: bool,
    /// The fields of that record may stand anywhere on the page.
    #[serde(default)]
    page: bool,
    /// Rows in a sidebar, or among the page's suggestions, count too.
    #[serde(default)]
    pub aside: bool,
    /// The fields go by their place in rows of this many cells.
    cells: Option<usize>,
}

impl OutputRule {
    /// A record for each row that has any field. What it lacks is null.
    pub fn records(&self, sheet: &Sheet, page: &[Passage]) -> Vec<Record> {
        if self.fields.is_empty() {
            return sheet.rows.clone();
        }
        let is_kept = |record: &Record| {
            let is_needed = |field: &Field| field.is_a_filter() || (self.prose && !field.optional);
            record.values().any(|it| !it.is_null()) && self.fields.iter().all(|it| !is_needed(it) || has(record, it))
        };
        let sized =
            |row: &&Record| !self.prose || self.cells.is_none_or(|it| it == sheet.cells(row, None, false).len());
        let rows = self.rows(sheet, page).into_iter().zip(&sheet.rows).filter(|(_, row)| sized(row));
        rows.map(|(record, _)| record).filter(is_kept).take(if self.prose { 1 } else { usize::MAX }).collect()
    }

    fn rows(&self, sheet: &Sheet, page: &[Passage]) -> Vec<Record> {
        let has_the_size = |row: &&Passage| self.cells.is_none_or(|count| count == standing_cells(row).len());
        let usual = page.iter().filter(|row| row.list.is_some() && !self.prose).filter(has_the_size);
        let usual: Vec<_> = usual.take(MOST_WITNESSES).collect();
        let mut records = vec![Record::new(); sheet.rows.len()];
        for field in &self.fields {
            for (record, value) in records.iter_mut().zip(field.read(sheet, &usual, self.cells.is_some())) {
                record.insert(field.name.clone(), value);
            }
        }
        records
    }

    /// The fields that no row has, though they are not optional.
    pub fn lacking(&self, sheet: &Sheet, page: &[Passage]) -> Vec<String> {
        let rows = self.rows(sheet, page);
        let lacking = self.fields.iter().filter(|it| !it.optional && !rows.iter().any(|row| has(row, it)));
        lacking.map(|field| field.name.clone()).collect()
    }

    /// For a rule that names no list: whether this is one that it means.
    pub fn is_for(&self, sheet: &Sheet, page: &[Passage]) -> bool {
        let is_whole = |record: &Record| self.fields.iter().all(|it| it.optional || has(record, it));
        let has_the_size = |count: usize| {
            let is_here = |row: &Passage| sheet.column_of(&row.cells.iter().map(String::as_str).collect::<Vec<_>>());
            let mut sized = page.iter().filter(|row| standing_cells(row).len() == count).take(MOST_WITNESSES);
            sized.any(|row| is_here(row).is_some())
        };
        self.records(sheet, page).iter().any(is_whole) && (self.prose || self.cells.is_none_or(has_the_size))
    }

    /// The records in a page's prose, or in rows that the reader takes for no list.
    pub fn records_in_passages(&self, page: &[Passage]) -> Vec<Record> {
        if self.page {
            let cells = cells_of_page(page);
            let read = |field: &Field| match field.read_on_page(&cells) {
                None if !field.optional => None,
                value => Some((field.name.clone(), value.into())),
            };
            return Vec::from_iter(self.fields.iter().map(read).collect::<Option<Record>>());
        }
        let sheets = Sheet::of_passages(page, self.prose, self.aside);
        let meant = sheets.iter().filter(|sheet| self.lists.is_empty() && self.is_for(sheet, page));
        meant.flat_map(|sheet| self.records(sheet, page)).collect()
    }

    /// Whether the query, or a field that is read from its rows, names this column.
    pub fn queries(&self, column: &str) -> bool {
        self.query
            .as_ref()
            .is_some_and(|query| sql::names(query, column) || self.fields.iter().any(|it| it.reads(column)))
    }

    pub fn states_empty(&self, page: &Survey) -> bool {
        self.empty_text.as_ref().is_some_and(|text| Plain::new(&page.text).contains(&Plain::new(text)))
    }

    /// The page says so in prose, of all its results, and not in one row, such as another day's in a strip of days.
    pub fn denies_results(&self, page: &Survey) -> bool {
        let mut prose = page.passages.iter().filter(|passage| passage.list.is_none());
        let says = |text: &str| prose.any(|passage| Plain::new(&passage.cells.join(" ")).contains(&Plain::new(text)));
        self.empty_text.as_deref().is_some_and(says)
    }

    /// The check under which a page that says `empty_text` needs no records.
    pub fn check_for_empty(&self) -> Option<Check> {
        let or_text = Some(self.empty_text.clone().filter(|_| !self.prose)?);
        Some(Check::Rows { contains: Vec::new(), at_least: 1, or_text })
    }
}

/// In reading order.
pub fn cells_of_page(page: &[Passage]) -> Vec<String> {
    page.iter().flat_map(standing_cells).filter(|cell| !cell.is_empty()).map(String::from).collect()
}

fn has(record: &Record, field: &Field) -> bool {
    record.get(&field.name).is_some_and(|value| *value != Value::Null)
}
