//! A query over the lists, with where each of its rows was seen.

use jiff::civil::DateTime;
use waymark_protocol::registry::Origin;
use waymark_protocol::{Fact, Record};

use super::{List, Lists};
use crate::query::{self, Table};

/// What a query drew from the lists.
pub struct Drawn {
    pub columns: Vec<String>,
    pub records: Vec<Record>,
    /// For each record, the address of its page, or nothing.
    pub addresses: Vec<String>,
    pub origin: Origin,
    /// The columns that the SQL merely spells out.
    pub literals: Vec<String>,
    /// Words among amounts or dates, which it passed over.
    pub skipped: Vec<String>,
}

impl List {
    pub fn table(&self) -> Table<'_> {
        let rows = self.rows().map(|row| row.iter().map(String::as_str).collect()).collect();
        Table { rows, ..self.headings() }
    }

    fn headings(&self) -> Table<'_> {
        let columns = self.columns().into_iter().map(String::from).collect();
        Table { name: self.name().into(), columns, rows: Vec::new() }
    }
}

impl Lists {
    /// It blocks until it is done or `stop` says so.
    pub fn draw(
        &self,
        sql: &str,
        now: DateTime,
        stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Drawn, Fact> {
        let (lists, named) = (Vec::from_iter(self.iter()), query::tables_in(sql));
        let is_named = |list: &List| named.iter().any(|name| name == list.name());
        let tables: Vec<_> =
            lists.iter().map(|list| if is_named(list) { list.table() } else { list.headings() }).collect();
        let answer = query::run(sql, &tables, now, stop)?;
        let rows: Vec<Vec<_>> = lists.iter().map(|list| list.held().take_while(|_| is_named(list)).collect()).collect();
        let (sources, addresses) = (answer.origins.iter())
            .map(|origin| {
                let Some(query::Origin { table, row }) = origin else { return (None, String::new()) };
                let (url, row) = rows[*table][*row];
                (Some(lists[*table].source(row)), url.to_owned())
            })
            .unzip();
        let lists = answer.tables.iter().filter_map(|name| self.get(name)).map(List::summary).collect();
        Ok(Drawn {
            columns: answer.columns,
            records: answer.records,
            addresses,
            origin: Origin { lists, sources: Some(sources) },
            literals: answer.literals,
            skipped: answer.skipped,
        })
    }
}
