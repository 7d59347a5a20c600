//! Rewrites a query to work on [data](super::datum), from the leaves up. Every expression then gives a datum or NULL,
//! but for a condition, which gives SQLite's own truth.

use std::ops::ControlFlow::{self, Break, Continue};

use jiff::civil::DateTime;
use sqlparser::ast::{
    BinaryOperator as Operator, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, GroupByExpr, Ident,
    InTarget, LimitClause, NamedWindowExpr, ObjectName, OrderByExpr, OrderBySort, Query, Select, UnaryOperator, Value,
    VisitMut, VisitorMut, WindowFrameBound, WindowFrameUnits, WindowSpec, WindowType,
};

use super::QueryFault;
use super::syntax::{TOO_LONG, plain_name};

/// Some operands are written twice, so nesting could make it grow without end.
const MOST_BYTES: usize = 500_000;
const OF_DAYS: [&str; 7] = ["date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"];
const OF_NUMBERS: [&str; 4] = ["printf", "format", "sign", "typeof"];
const GATHERING: [&str; 4] = ["group_concat", "string_agg", "json_group_array", "json_group_object"];

type Flow<T = ()> = ControlFlow<QueryFault, T>;

pub fn by_value(mut query: Box<Query>, now: DateTime) -> Result<String, QueryFault> {
    match query.visit(&mut Rewriter { now, leaves: Vec::new(), starts: Vec::new(), bytes: 0 }) {
        Continue(()) => Ok(query.to_string()),
        Break(fault) => Err(fault),
    }
}

struct Rewriter {
    now: DateTime,
    /// The columns, aggregates and subqueries met so far. One of SQLite's own functions gives a raw value, whose
    /// lineage is that of the leaves inside its call.
    leaves: Vec<String>,
    /// For each expression that is open, where its leaves begin.
    starts: Vec<usize>,
    bytes: usize,
}

impl VisitorMut for Rewriter {
    type Break = QueryFault;

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> Flow {
        self.starts.push(self.leaves.len());
        if let Some(now) = self.clock_word(expr) {
            *expr = Expr::value(Value::SingleQuotedString(now));
        }
        let Expr::Function(call) = expr else { return Continue(()) };
        if OF_DAYS.contains(&plain_name(&call.name).as_str()) {
            self.set_the_clock(call);
        }
        if let Some(WindowType::WindowSpec(window)) = &mut call.over { keep_bounds(window) } else { Continue(()) }
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> Flow {
        let start = self.starts.pop().unwrap_or_default();
        let is_a_leaf = match &*expr {
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) | Expr::Subquery(_) | Expr::Exists { .. } => true,
            Expr::In { target, .. } => !matches!(target, InTarget::List(_)),
            Expr::Function(call) => is_an_aggregate(call),
            _ => false,
        };
        if let Some(sql) = self.expression(expr, start)? {
            self.bytes += sql.len();
            if sql.len() > MOST_BYTES || self.bytes > 100 * MOST_BYTES {
                return Break(TOO_LONG);
            }
            *expr = written(format!("({sql})"));
        }
        if is_a_leaf {
            self.leaves.truncate(start);
            self.leaves.push(expr.to_string());
        }
        Continue(())
    }

    fn pre_visit_select(&mut self, select: &mut Select) -> Flow {
        if let GroupByExpr::Expressions(terms, _) = &mut select.group_by {
            terms.iter_mut().for_each(keep_number);
        }
        select.named_window.iter_mut().try_for_each(|named| match &mut named.1 {
            NamedWindowExpr::WindowSpec(window) => keep_bounds(window),
            NamedWindowExpr::NamedWindow(_) => Continue(()),
        })
    }

    fn pre_visit_order_by_expr(&mut self, term: &mut OrderByExpr) -> Flow {
        keep_number(&mut term.expr);
        Continue(())
    }

    /// Gaps and words come last in either direction.
    fn post_visit_order_by_expr(&mut self, term: &mut OrderByExpr) -> Flow {
        let collation = if matches!(term.options.sort, Some(OrderBySort::Desc)) { "falling" } else { "rising" };
        term.expr = written(format!("{} COLLATE {collation}", term.expr));
        term.options.nulls_first.get_or_insert(false);
        Continue(())
    }

    fn post_visit_query(&mut self, query: &mut Query) -> Flow {
        let counts = match &mut query.limit_clause {
            Some(LimitClause::LimitOffset { limit, offset, .. }) => {
                [limit.as_mut(), offset.as_mut().map(|offset| &mut offset.value)]
            }
            Some(LimitClause::OffsetCommaLimit { offset, limit }) => [Some(offset), Some(limit)],
            None => [None, None],
        };
        for count in counts.into_iter().flatten() {
            *count = written(format!("CAST(plain({count}) AS INTEGER)"));
        }
        Continue(())
    }
}

impl Rewriter {
    /// What takes the place of an expression whose parts are rewritten. None if it can stay.
    fn expression(&self, expr: &mut Expr, start: usize) -> Flow<Option<String>> {
        let leaves: String = self.leaves[start..].iter().map(|leaf| format!(", {leaf}")).collect();
        let made = |raw: String| format!("made({raw}{leaves}) COLLATE same");
        let not = |negated: bool| if negated { "NOT " } else { "" };
        Continue(Some(match expr {
            Expr::Value(literal) if matches!(literal.value, Value::Placeholder(_)) => return Continue(None),
            Expr::Value(literal) => made(literal.to_string()),
            Expr::Collate { collation, .. } => {
                *collation = named(if plain_name(collation) == "nocase" { "caseless" } else { "same" });
                return Continue(None);
            }
            Expr::BinaryOp { left, op, right } => match op {
                Operator::And | Operator::Or => format!("{left} {op} {right}"),
                Operator::Eq => equal(left, right),
                Operator::NotEq => format!("NOT ({})", equal(left, right)),
                Operator::Is => format!("coalesce(same({left}, {right}), 1)"),
                Operator::IsNot => format!("NOT coalesce(same({left}, {right}), 1)"),
                Operator::Lt | Operator::LtEq | Operator::Gt | Operator::GtEq => {
                    format!("compare({left}, {right}) {op} 0")
                }
                Operator::Plus | Operator::Minus | Operator::Multiply | Operator::Divide | Operator::Modulo => {
                    format!("calculate({left}, '{op}', {right}) COLLATE same")
                }
                Operator::Glob => format!("{} GLOB shown({right})", text(left)),
                Operator::StringConcat => made(format!("{} || {}", text(left), text(right))),
                _ => made(format!("shown({left}) {op} shown({right})")),
            },
            Expr::IsNotDistinctFrom(left, right) => format!("coalesce(same({left}, {right}), 1)"),
            Expr::IsDistinctFrom(left, right) => format!("NOT coalesce(same({left}, {right}), 1)"),
            Expr::UnaryOp { op: UnaryOperator::Minus, expr } => format!("amount_negative({expr}) COLLATE same"),
            Expr::UnaryOp { op: UnaryOperator::Plus | UnaryOperator::Not, .. } => expr.to_string(),
            Expr::Between { expr, negated, low, high } => {
                format!("{}(compare({expr}, {low}) >= 0 AND compare({expr}, {high}) <= 0)", not(*negated))
            }
            Expr::In { expr, target: InTarget::List(all), negated, .. } => {
                let tests: Vec<_> = all.iter().map(|one| equal(expr, one)).collect();
                format!("{}coalesce(1 IN ({}), 0)", not(*negated), tests.join(", "))
            }
            // One gap in the subquery would make NOT IN true of nothing.
            Expr::In { negated, .. } => {
                let not = not(std::mem::take(negated));
                format!("{not}coalesce({expr}, 0)")
            }
            Expr::Like { negated, expr, pattern, escape_char, .. } => {
                let escape = escape_char.as_ref().map(|sign| format!(" ESCAPE shown({sign})")).unwrap_or_default();
                let like = format!("LIKE shown({pattern}){escape}");
                format!("{}({} {like} OR coalesce(iso_day({expr}) {like}, 0))", not(*negated), text(expr))
            }
            Expr::Cast { expr, data_type, .. } => match data_type.to_string().to_ascii_lowercase() {
                name if name.contains("date") || name.contains("time") => expr.to_string(),
                name if name.contains("text") || name.contains("char") => made(format!("CAST(shown({expr}) AS TEXT)")),
                _ => made(format!("CAST(figure({expr}) AS {data_type})")),
            },
            Expr::Substring { expr, substring_from, substring_for, .. } => {
                made(format!("substr({})", shown([&*expr].into_iter().chain(&*substring_from).chain(&*substring_for))))
            }
            Expr::Trim { expr, trim_characters, .. } => {
                made(format!("trim({})", shown([&**expr].into_iter().chain(trim_characters.iter().flatten()))))
            }
            Expr::Case { operand, conditions, .. } => {
                if let Some(operand) = operand.take() {
                    conditions.iter_mut().for_each(|when| when.condition = written(equal(&operand, &when.condition)));
                }
                format!("{expr} COLLATE same")
            }
            Expr::Subquery(_) => format!("beside({expr}) COLLATE same"),
            Expr::Function(call) => {
                let is_windowed = call.over.is_some();
                let sql = function(call, !leaves.is_empty(), made);
                if is_windowed { format!("beside({sql}) COLLATE same") } else { format!("{sql} COLLATE same") }
            }
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) | Expr::Nested(_) | Expr::Tuple(_) => {
                return Continue(None);
            }
            Expr::IsNull(_) | Expr::IsNotNull(_) | Expr::Exists { .. } => expr.to_string(),
            Expr::IsTrue(_) | Expr::IsNotTrue(_) | Expr::IsFalse(_) | Expr::IsNotFalse(_) => expr.to_string(),
            _ => return Break(QueryFault::Unsupported { part: expr.to_string() }),
        }))
    }

    /// What `CURRENT_DATE` or one of its like stands for.
    fn clock_word(&self, expr: &Expr) -> Option<String> {
        let word = match expr {
            Expr::Identifier(word) if word.quote_style.is_none() => word.value.to_ascii_lowercase(),
            Expr::Function(call) => plain_name(&call.name),
            _ => return None,
        };
        let formats = [("current_date", "%F"), ("current_time", "%T"), ("current_timestamp", "%F %T")];
        formats.iter().find(|(name, _)| *name == word).map(|(_, format)| self.now.strftime(format).to_string())
    }

    /// SQLite's own clock is in UTC, where it may be another day.
    fn set_the_clock(&self, call: &mut Function) {
        let literal = |text: String| Expr::value(Value::SingleQuotedString(text));
        let before_the_time = usize::from(plain_name(&call.name) == "strftime");
        if let FunctionArguments::List(list) = &mut call.args
            && list.args.len() == before_the_time
        {
            list.args.push(FunctionArg::Unnamed(FunctionArgExpr::Expr(literal("now".into()))));
        }
        for argument in arguments(call).filter(|argument| matches!(argument, Expr::Value(_))) {
            match argument.to_string().to_ascii_lowercase().as_str() {
                "'now'" => *argument = literal(self.now.strftime("%F %T").to_string()),
                "'localtime'" => *argument = literal("+0 days".into()),
                _ => {}
            }
        }
    }
}

fn function(call: &mut Function, has_leaves: bool, made: impl Fn(String) -> String) -> String {
    let name = plain_name(&call.name);
    match name.as_str() {
        "nullif" => {
            if let [value, other] = &arguments(call).collect::<Vec<_>>()[..] {
                return format!("iif(same({value}, {other}), NULL, {value})");
            }
        }
        "sum" | "avg" | "abs" | "round" => call.name = named(&format!("amount_{name}")),
        "total" => {
            call.name = named("amount_sum");
            return format!("coalesce({call}, grouped(0))");
        }
        "min" => arguments(call).for_each(|value| *value = written(format!("{value} COLLATE rising"))),
        "max" => arguments(call).for_each(|value| *value = written(format!("{value} COLLATE falling"))),
        "lag" | "lead" | "nth_value" => arguments(call).skip(1).take(1).for_each(through("plain")),
        "coalesce" | "ifnull" | "iif" | "if" | "first_value" | "last_value" => {}
        "count" => return format!("grouped({call})"),
        name => {
            arguments(call).for_each(through(match name {
                _ if OF_DAYS.contains(&name) => "moment",
                _ if OF_NUMBERS.contains(&name) => "plain",
                _ => "shown",
            }));
            let is_of_rows = is_an_aggregate(call) && (has_leaves || !GATHERING.contains(&name));
            return if is_of_rows { format!("grouped({call})") } else { made(call.to_string()) };
        }
    }
    call.to_string()
}

/// Two columns are left to SQLite, which can then join by an index.
fn equal(left: &Expr, right: &Expr) -> String {
    let is_native = |expr: &Expr| matches!(expr, Expr::Identifier(_) | Expr::CompoundIdentifier(_) | Expr::Tuple(_));
    match (left, right) {
        (_, Expr::Collate { .. }) => format!("{right} = {left}"),
        (Expr::Collate { .. }, _) => format!("{left} = {right}"),
        _ if is_native(left) && is_native(right) => format!("{left} = {right}"),
        _ => format!("same({left}, {right})"),
    }
}

fn is_an_aggregate(call: &Function) -> bool {
    let has_one_argument = matches!(&call.args, FunctionArguments::List(list) if list.args.len() == 1);
    match plain_name(&call.name).as_str() {
        "count" | "sum" | "total" | "avg" => true,
        "min" | "max" => has_one_argument,
        name => GATHERING.contains(&name) || call.over.is_some(),
    }
}

fn arguments(call: &mut Function) -> impl Iterator<Item = &mut Expr> {
    let list = if let FunctionArguments::List(list) = &mut call.args { &mut list.args[..] } else { &mut [] };
    list.iter_mut().filter_map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Some(expr),
        _ => None,
    })
}

fn through(function: &str) -> impl Fn(&mut Expr) {
    move |expr| *expr = written(format!("{function}({expr})"))
}

fn shown(all: impl Iterator<Item = impl std::fmt::Display>) -> String {
    all.map(|expr| format!("shown({expr})")).collect::<Vec<_>>().join(", ")
}

/// As text, in which a gap is empty.
fn text(expr: &Expr) -> String {
    format!("coalesce(shown({expr}), '')")
}

/// A number that counts columns or rows is no datum.
fn keep_number(expr: &mut Expr) {
    match expr {
        Expr::Collate { expr, .. } => keep_number(expr),
        Expr::Value(literal) if matches!(literal.value, Value::Number(..)) => *expr = written(literal.to_string()),
        _ => {}
    }
}

fn keep_bounds(window: &mut WindowSpec) -> Flow {
    let Some(frame) = &mut window.window_frame else { return Continue(()) };
    for bound in [&mut frame.start_bound].into_iter().chain(&mut frame.end_bound) {
        if let WindowFrameBound::Preceding(Some(count)) | WindowFrameBound::Following(Some(count)) = bound {
            if frame.units == WindowFrameUnits::Range {
                return Break(QueryFault::Unsupported { part: format!("RANGE {bound}") });
            }
            keep_number(count);
        }
    }
    Continue(())
}

/// SQL that is written out as it stands.
fn written(sql: String) -> Expr {
    Expr::value(Value::Placeholder(sql))
}

fn named(name: &str) -> ObjectName {
    vec![Ident::new(name)].into()
}
