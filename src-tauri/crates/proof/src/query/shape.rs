//! What can be told of a query without running it.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use sqlparser::ast::{
    BinaryOperator as Operator, Expr, FunctionArg, FunctionArgExpr, FunctionArguments, GroupByExpr, LimitClause,
    OrderByKind, OrderBySort, Query, Select, SelectItem, SetExpr, Value, Visit, Visitor,
};

use super::syntax::{parse, plain_name, tables};

/// Beside small numbers, those that turn one unit into another.
const FACTORS: [f64; 8] = [24.0, 30.0, 60.0, 100.0, 365.0, 1000.0, 3600.0, 10_000.0];
const SMALL: f64 = 12.0;

/// A query that wants only the first rows of one list.
#[derive(Debug, PartialEq)]
pub struct Lead {
    /// The column, and whether it falls. Without one, the list's own order.
    pub order: Option<(String, bool)>,
    pub rows: usize,
}

/// The literals that go into a query's results, as opposed to those that choose rows, count places or convert units.
pub fn constants(sql: &str) -> Vec<String> {
    let mut found = Constants::default();
    if let Ok(query) = parse(sql) {
        let Continue(()) = query.visit(&mut Projections(&mut found));
    }
    found.all
}

pub fn lead(sql: &str) -> Option<Lead> {
    let query = parse(sql).ok()?;
    let select = of_one_list(&query)?;
    if let [only] = &select.projection[..]
        && let Some((function, Some(column))) = call_in(only)
        && ["min", "max"].contains(&function.as_str())
    {
        return Some(Lead { order: Some((column, function == "max")), rows: 1 });
    }
    let Some(LimitClause::LimitOffset { limit: Some(limit), offset: None, .. }) = &query.limit_clause else {
        return None;
    };
    let order = match query.order_by.as_ref().map(|order| &order.kind) {
        Some(OrderByKind::Expressions(terms)) => {
            let first = terms.first()?;
            Some((column_in(&first.expr)?, matches!(first.options.sort, Some(OrderBySort::Desc))))
        }
        _ => None,
    };
    let is_plain = select.projection.visit(&mut Finder(|expr| matches!(expr, Expr::Function(_)))).is_continue();
    is_plain.then_some(Lead { order, rows: limit.to_string().parse().ok()? })
}

/// Whether it only counts all the rows of one list.
pub fn is_a_plain_count(sql: &str) -> bool {
    let Ok(query) = parse(sql) else { return false };
    of_one_list(&query).is_some_and(|select| {
        let is_a_count = |item: &SelectItem| call_in(item) == Some(("count".into(), None));
        select.selection.is_none() && select.projection.iter().all(is_a_count)
    })
}

fn of_one_list(query: &Query) -> Option<&Select> {
    let SetExpr::Select(select) = &*query.body else { return None };
    let is_ungrouped = matches!(&select.group_by, GroupByExpr::Expressions(terms, _) if terms.is_empty());
    let is_single = matches!(&select.from[..], [only] if only.joins.is_empty()) && tables(query).len() == 1;
    let is_flat = query.to_string().matches("SELECT ").count() == 1;
    (is_ungrouped && is_single && is_flat).then_some(&**select)
}

/// The function's name, and the column that is its one argument, or none for `*`.
fn call_in(item: &SelectItem) -> Option<(String, Option<String>)> {
    let (SelectItem::UnnamedExpr(Expr::Function(call)) | SelectItem::ExprWithAlias { expr: Expr::Function(call), .. }) =
        item
    else {
        return None;
    };
    let FunctionArguments::List(list) = &call.args else { return None };
    let column = match &list.args[..] {
        [FunctionArg::Unnamed(FunctionArgExpr::Expr(expr))] => Some(column_in(expr)?),
        [FunctionArg::Unnamed(FunctionArgExpr::Wildcard)] => None,
        _ => return None,
    };
    call.filter.is_none().then(|| (plain_name(&call.name), column))
}

fn column_in(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Identifier(name) => Some(name.value.clone()),
        Expr::CompoundIdentifier(names) => Some(names.last()?.value.clone()),
        _ => None,
    }
}

struct Finder(fn(&Expr) -> bool);

impl Visitor for Finder {
    type Break = ();

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        if self.0(expr) { Break(()) } else { Continue(()) }
    }
}

struct Projections<'a>(&'a mut Constants);

impl Visitor for Projections<'_> {
    type Break = Infallible;

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<Infallible> {
        select.projection.visit(self.0)
    }
}

#[derive(Default)]
struct Constants {
    all: Vec<String>,
    /// What each open expression does with its parts.
    open: Vec<Use>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Chooses,
    Adds,
    Other,
}

impl Visitor for Constants {
    type Break = Infallible;

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Infallible> {
        let outer = self.open.last().copied().unwrap_or(Use::Other);
        if let Expr::Value(literal) = expr
            && outer != Use::Chooses
        {
            let is_a_factor = |number: f64| number.fract() == 0.0 && number <= SMALL || FACTORS.contains(&number);
            let is_exempt = |number: f64| number == 0.0 || outer != Use::Adds && is_a_factor(number);
            match &literal.value {
                Value::Number(number, _) if !number.parse().is_ok_and(is_exempt) => self.all.push(number.to_string()),
                Value::SingleQuotedString(text) if !text.contains('%') => self.all.push(text.clone()),
                _ => {}
            }
        }
        use Operator::{Divide, Minus, Modulo, Multiply, Plus, StringConcat};
        self.open.push(match expr {
            _ if outer == Use::Chooses => outer,
            Expr::Nested(_) | Expr::UnaryOp { .. } => outer,
            Expr::BinaryOp { op: Plus | Minus | StringConcat, .. } => Use::Adds,
            Expr::BinaryOp { op: Multiply | Divide | Modulo, .. } => Use::Other,
            // A subquery's own results are visited in their turn.
            Expr::BinaryOp { .. } | Expr::Between { .. } | Expr::In { .. } | Expr::Like { .. } | Expr::Subquery(_) => {
                Use::Chooses
            }
            _ => Use::Other,
        });
        Continue(())
    }

    fn post_visit_expr(&mut self, _: &Expr) -> ControlFlow<Infallible> {
        self.open.pop();
        Continue(())
    }
}

#[test]
fn only_literals_that_reach_the_result_are_constants() {
    let innocent = "SELECT round(100.0 * sum(a > 500) / count(*), 2), printf('%.2f', a) FROM e1 WHERE a < 70 LIMIT 50";
    assert_eq!(constants(innocent), [""; 0]);
    let cooked = "SELECT 5 + count(*) - count(*), a * 1.17, replace(a, '39', '29') FROM e1, (SELECT 135.5)";
    assert_eq!(constants(cooked), ["5", "1.17", "39", "29", "135.5"]);
}

#[test]
fn a_lead_is_the_start_of_one_list() {
    let by = |falls, rows| Some(Lead { order: Some(("Price".into(), falls)), rows });
    assert_eq!(lead(r#"SELECT * FROM e1 WHERE a = 'b' ORDER BY "Price" DESC LIMIT 3"#), by(true, 3));
    assert_eq!(lead("SELECT min(Price) FROM e1"), by(false, 1));
    assert_eq!(lead("SELECT a FROM e1 LIMIT 5"), Some(Lead { order: None, rows: 5 }));
    for sql in ["SELECT * FROM e1", "SELECT sum(a) FROM e1 LIMIT 1", "SELECT a FROM e1 GROUP BY a LIMIT 1"] {
        assert_eq!(lead(sql), None, "{sql}");
    }
    assert!(is_a_plain_count("SELECT count(*) AS n FROM e1") && !is_a_plain_count("SELECT count(*) FROM e1 WHERE a"));
}
