//! One read-only SELECT over lists, in which amounts and days work by value and come out as the page shows them.
//!
//! SQLite holds each cell as a [`datum`]: its value, its look and its row in one text. It first checks the query as
//! written, and then runs a [`rewrite`] whose operators are [`functions`] that know these.

mod arithmetic;
mod comparison;
mod database;
mod datum;
mod facts;
mod functions;
mod rewrite;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::HashSet;
use std::sync::Arc;

use jiff::civil::DateTime;
use serde_json::Value;
use waymark_protocol::Record;

use self::database::Database;
use self::datum::{Datum, Lineage};
pub use self::facts::QueryFault;
pub use self::shape::{Lead, constants, is_a_plain_count, lead};
use self::watch::{Limits, Watch};

#[derive(Clone, Debug, Default)]
pub struct Table<'a> {
    pub name: String,
    pub columns: Vec<String>,
    /// An empty or missing cell is a gap.
    pub rows: Vec<Vec<&'a str>>,
}

/// A row of one of the tables that were given. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub table: usize,
    pub row: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub columns: Vec<String>,
    /// A cell is its text, a gap is null, and a plain figure that was worked out is a number.
    pub records: Vec<Record>,
    /// For each record, the row of its first cell. One that sums or counts rows has none.
    pub origins: Vec<Option<Origin>>,
    /// The names of the tables that it read.
    pub tables: Vec<String>,
    /// The columns in which the SQL spells a value out, which no list vouches for.
    pub literals: Vec<String>,
    /// Some of the words, such as "Sold out", that a sum, an order or a comparison passed over.
    pub skipped: Vec<String>,
}

/// It blocks, and asks `stop` as it goes. `now` is the local time that `date('now')` gives.
pub fn run(
    sql: &str,
    tables: &[Table],
    now: DateTime,
    stop: impl Fn() -> bool + Send + Sync + 'static,
) -> Result<Answer, QueryFault> {
    run_watched(sql, tables, now, Watch::new(Limits::USUAL, stop))
}

/// The tables that a query names, in lower case. None if it is no query.
pub fn tables_in(sql: &str) -> Vec<String> {
    syntax::parse(sql).map(|query| syntax::tables(&query)).unwrap_or_default()
}

fn run_watched(sql: &str, tables: &[Table], now: DateTime, watch: Watch) -> Result<Answer, QueryFault> {
    let (query, watch) = (syntax::parse(sql)?, Arc::new(watch));
    let named = syntax::tables(&query).into_iter().map(|name| find(name, tables)).collect::<Result<Vec<_>, _>>()?;
    let database = Database::load(&named, now.year(), &watch)?;
    let columns = distinct(&database.columns_of(sql)?);
    let tables = named.iter().map(|(_, table)| table.name.clone()).collect();
    let mut answer = Answer { columns, tables, ..Answer::default() };
    database.select(&rewrite::by_value(query, now)?, |row| answer.add(row))?;
    answer.skipped = watch.skipped();
    Ok(answer)
}

fn find<'a>(name: String, tables: &'a [Table<'a>]) -> Result<(usize, &'a Table<'a>), QueryFault> {
    let found = tables.iter().enumerate().find(|(_, table)| table.name.eq_ignore_ascii_case(&name));
    found.ok_or_else(|| match tables {
        [] => QueryFault::NoLists,
        _ => QueryFault::NoTable { name, tables: tables.iter().map(|table| table.name.clone()).collect() },
    })
}

/// With a number after each name that SQL would take for an earlier one.
fn distinct(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let free = |name: &String| {
        let (mut free, mut copy) = (name.clone(), 1);
        while !taken.insert(free.to_ascii_lowercase()) {
            copy += 1;
            free = format!("{name} ({copy})");
        }
        free
    };
    names.iter().map(free).collect()
}

impl Answer {
    fn add(&mut self, row: &[Option<Datum>]) {
        let mut record = Record::with_capacity(row.len());
        for (name, datum) in self.columns.iter().zip(row) {
            let is_spelt = datum.as_ref().is_some_and(|it| it.lineage == Lineage::Spelt && !it.shown.is_empty());
            if is_spelt && !self.literals.contains(name) {
                self.literals.push(name.clone());
            }
            record.insert(name.clone(), datum.as_ref().map_or(Value::Null, Datum::json));
        }
        self.records.push(record);
        self.origins.push(match Lineage::of(row.iter().flatten().map(|datum| datum.lineage)) {
            Lineage::Row(origin) => Some(origin),
            _ => None,
        });
    }
}
