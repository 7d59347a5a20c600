//! A database in memory that holds some lists, and can do nothing but read them.

use std::sync::Arc;

use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, Error, ErrorCode, params_from_iter};
use waymark_text::value::{self, Mark, Value};

use super::datum::{Datum, Lineage};
use super::watch::Watch;
use super::{Origin, QueryFault, Table, distinct, functions};

const STEPS_PER_CHECK: u16 = 200;
const MOST_VALUE_MEGABYTES: usize = 4;
const MOST_DEPTH: i32 = 100;
/// The rewritten query nests several calls for each operator.
const MOST_REWRITTEN_DEPTH: i32 = 5 * MOST_DEPTH;
/// What a value of the result takes beside its text and its name.
const BYTES_PER_VALUE: usize = 100;

pub struct Database {
    connection: Connection,
    columns: Vec<String>,
    watch: Arc<Watch>,
}

impl Database {
    pub fn load(tables: &[(usize, &Table)], year: i16, watch: &Arc<Watch>) -> Result<Self, QueryFault> {
        let mut database =
            Self { connection: Connection::open_in_memory()?, columns: Vec::new(), watch: watch.clone() };
        functions::add_collations(&database.connection, watch)?;
        database.connection.execute_batch("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; BEGIN")?;
        for (at, table) in tables {
            database.add(*at, table, year)?;
        }
        database.connection.execute_batch("COMMIT; PRAGMA query_only = ON")?;
        database.confine()?;
        Ok(database)
    }

    fn add(&mut self, at: usize, table: &Table, year: i16) -> Result<(), QueryFault> {
        let (name, columns) = (quoted(&table.name), distinct(&table.columns));
        let declared: Vec<_> = columns.iter().map(|name| format!("{} TEXT COLLATE same", quoted(name))).collect();
        self.connection.execute(&format!("CREATE TABLE {name} ({})", declared.join(", ")), [])?;
        let (mark, mut read) = (value::table_mark(table.rows.iter().flatten().copied()), Vec::new());
        for column in 0..columns.len() {
            let cells: Vec<_> = table.rows.iter().map(|row| row.get(column).copied().unwrap_or_default()).collect();
            let mut data = Vec::with_capacity(cells.len());
            for (row, (cell, value)) in cells.iter().zip(values(&cells, mark, year)).enumerate() {
                self.watch.check()?;
                let datum = Datum::new(cell, value, Lineage::Row(Origin { table: at, row }));
                data.push(datum.map(|datum| datum.to_string()));
            }
            read.push(data.into_iter());
        }
        let places = vec!["?"; columns.len()].join(", ");
        let mut insert = self.connection.prepare(&format!("INSERT INTO {name} VALUES ({places})"))?;
        for _ in &table.rows {
            self.watch.check()?;
            insert.execute(params_from_iter(read.iter_mut().map(|column| column.next().flatten())))?;
        }
        self.columns.extend(columns);
        Ok(())
    }

    fn confine(&mut self) -> rusqlite::Result<()> {
        // Otherwise a misspelt "column" is a string.
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        self.connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        self.connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, (MOST_VALUE_MEGABYTES << 20) as i32)?;
        self.connection.set_limit(Limit::SQLITE_LIMIT_EXPR_DEPTH, MOST_DEPTH)?;
        self.connection.authorizer(Some(|asked: AuthContext| match asked.action {
            AuthAction::Function { function_name: "load_extension" | "fts3_tokenizer" } => Authorization::Deny,
            AuthAction::Read { table_name, .. } if table_name.starts_with("sqlite_") => Authorization::Deny,
            AuthAction::Select | AuthAction::Recursive | AuthAction::Read { .. } | AuthAction::Function { .. } => {
                Authorization::Allow
            }
            _ => Authorization::Deny,
        }))?;
        let (watch, before, mut steps) = (self.watch.clone(), memory_used(), 0);
        let must_end = move || {
            steps += u64::from(STEPS_PER_CHECK);
            if steps > watch.limits.steps {
                watch.fail(QueryFault::TooManySteps);
            }
            watch.check_size(memory_used().saturating_sub(before));
            watch.check().is_err()
        };
        self.connection.progress_handler(STEPS_PER_CHECK.into(), Some(must_end))
    }

    /// Checks a query as it was written, and gives the names of its result's columns.
    pub fn columns_of(&self, sql: &str) -> Result<Vec<String>, QueryFault> {
        match self.connection.prepare(sql).map_err(QueryFault::from) {
            Ok(statement) => Ok(statement.column_names().map(String::from).collect()),
            Err(QueryFault::Invalid { cause }) if cause.starts_with("no such column") => {
                Err(QueryFault::NoColumn { cause, columns: self.columns.clone() })
            }
            Err(fault) => self.watch.check().and(Err(fault)),
        }
    }

    /// Runs a rewritten query.
    pub fn select(&self, sql: &str, each: impl FnMut(&[Option<Datum>])) -> Result<(), QueryFault> {
        let ended = self.rows(sql, each);
        self.watch.check().and(ended)
    }

    fn rows(&self, sql: &str, mut each: impl FnMut(&[Option<Datum>])) -> Result<(), QueryFault> {
        functions::add(&self.connection, &self.watch)?;
        self.connection.set_limit(Limit::SQLITE_LIMIT_EXPR_DEPTH, MOST_REWRITTEN_DEPTH)?;
        let mut statement = self.connection.prepare(sql)?;
        let (width, most) = (statement.column_count(), self.watch.limits.rows);
        let (mut rows, mut count, mut bytes) = (statement.query([])?, 0, 0);
        while let Some(row) = rows.next()? {
            let data: Vec<_> = (0..width).map(|at| Datum::stored(row.get_ref_unwrap(at))).collect();
            count += 1;
            if count > most {
                return Err(QueryFault::TooManyRows { rows: most });
            }
            bytes += width * BYTES_PER_VALUE + data.iter().flatten().map(|datum| datum.shown.len()).sum::<usize>();
            self.watch.check_size(bytes);
            self.watch.check()?;
            each(&data);
        }
        Ok(())
    }
}

/// A column that gives some days their year leaves out the present one.
fn values(cells: &[&str], mark: Option<Mark>, year: i16) -> Vec<Value> {
    let mut values = value::column_of_table(cells, mark);
    if values.iter().any(|value| matches!(value, Value::Day(..))) {
        for value in &mut values {
            if let Value::Yearless(month, day) = *value {
                *value = jiff::civil::Date::new(year, month, day).map_or(Value::Unclear, |day| Value::Day(day, None));
            }
        }
    }
    values
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\"").replace('\0', ""))
}

/// By all of SQLite in this process. Its own limit on the heap would bind the history too.
#[expect(unsafe_code, reason = "rusqlite does not wrap this counter")]
fn memory_used() -> usize {
    // SAFETY: it takes no argument, and reads a counter under SQLite's own lock.
    unsafe { rusqlite::ffi::sqlite3_memory_used() as usize }
}

impl From<Error> for QueryFault {
    fn from(error: Error) -> Self {
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::AuthorizationForStatementDenied), _) => Self::NotOneSelect,
            (Some(ErrorCode::TooBig), _) => Self::TooLarge { megabytes: MOST_VALUE_MEGABYTES },
            (_, Error::SqlInputError { msg, .. }) => Self::Invalid { cause: msg },
            (_, other) => Self::Invalid { cause: other.to_string() },
        }
    }
}
