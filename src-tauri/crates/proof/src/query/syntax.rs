//! A query as a tree.

use std::convert::Infallible;
use std::ops::ControlFlow;

use sqlparser::ast::{ObjectName, Query, Statement, Visit, Visitor};
use sqlparser::dialect::SQLiteDialect;
use sqlparser::parser::{Parser, ParserError, ParserOptions};

use super::QueryFault;

const MOST_CHARACTERS: usize = 20_000;
pub const TOO_LONG: QueryFault = QueryFault::TooLong { characters: MOST_CHARACTERS };

pub fn parse(sql: &str) -> Result<Box<Query>, QueryFault> {
    if sql.chars().count() > MOST_CHARACTERS {
        return Err(TOO_LONG);
    }
    // Quoted text stays as it was typed, so that it is written back the same.
    let parser = Parser::new(&SQLiteDialect {}).with_options(ParserOptions::new().with_unescape(false));
    let parsed = parser.try_with_sql(sql).and_then(|mut parser| parser.parse_statements());
    let statements = parsed.map_err(|error| match error {
        ParserError::TokenizerError(cause) | ParserError::ParserError(cause) => QueryFault::Invalid { cause },
        ParserError::RecursionLimitExceeded => TOO_LONG,
    })?;
    match <[_; 1]>::try_from(statements) {
        Ok([Statement::Query(query)]) => Ok(query),
        _ => Err(QueryFault::NotOneSelect),
    }
}

/// Those that it reads and does not make itself, in lower case.
pub fn tables(query: &Query) -> Vec<String> {
    let mut names = Names::default();
    let ControlFlow::Continue(()) = query.visit(&mut names);
    names.read.retain(|name| !names.made.contains(name));
    names.read
}

/// Its last part, in lower case.
pub fn plain_name(name: &ObjectName) -> String {
    name.0.last().and_then(|part| part.as_ident()).map(|name| name.value.to_ascii_lowercase()).unwrap_or_default()
}

#[derive(Default)]
struct Names {
    read: Vec<String>,
    made: Vec<String>,
}

impl Visitor for Names {
    type Break = Infallible;

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Infallible> {
        let made = query.with.iter().flat_map(|with| &with.cte_tables);
        self.made.extend(made.map(|table| table.alias.name.value.to_ascii_lowercase()));
        ControlFlow::Continue(())
    }

    fn pre_visit_relation(&mut self, name: &ObjectName) -> ControlFlow<Infallible> {
        let name = plain_name(name);
        if !self.read.contains(&name) {
            self.read.push(name);
        }
        ControlFlow::Continue(())
    }
}
