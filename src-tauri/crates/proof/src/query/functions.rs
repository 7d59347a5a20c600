//! The functions and collations that a rewritten query calls.

use std::cell::Cell;
use std::cmp::Ordering;
use std::sync::Arc;

use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::Value as Sql;
use rusqlite::{Connection, Result};
use waymark_text::value::{Amount, first_figure};

use super::QueryFault;
use super::arithmetic::{self, Total};
use super::comparison::{self, unclear};
use super::datum::{Datum, Kind, Lineage};
use super::watch::Watch;

const FLAGS: FunctionFlags = FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_DETERMINISTIC);
const COMPARISONS_PER_CHECK: u32 = 1024;

/// None is NULL.
type Outcome = std::result::Result<Option<Sql>, QueryFault>;
type Scalar = fn(&Context, &Watch) -> Outcome;
type Collation = fn(&Datum, &Datum, &Watch) -> std::result::Result<Ordering, QueryFault>;

const SCALARS: [(&str, Scalar); 14] = [
    ("made", made),
    ("grouped", |call, _| Ok(Datum::raw(call.get_raw(0), Lineage::Group).map(stored))),
    ("beside", |call, _| Ok(argument(call, 0).map(beside).map(stored))),
    ("shown", |call, _| Ok(argument(call, 0).map(shown))),
    ("iso_day", |call, _| Ok(argument(call, 0).filter(|it| it.kind == Kind::Day).map(|day| day.sql()))),
    ("plain", plain),
    ("moment", moment),
    ("figure", |call, _| Ok(argument(call, 0).and_then(figure))),
    ("same", |call, _| Ok(comparison::same(argument(call, 0).as_ref(), argument(call, 1).as_ref())?.map(Sql::from))),
    ("compare", compare),
    ("calculate", calculate),
    ("amount_abs", |call, watch| worked(call, |datum| arithmetic::abs(datum, watch))),
    ("amount_round", round),
    ("amount_negative", negative),
];

const COLLATIONS: [(&str, Collation); 4] = [
    ("same", |one, other, _| Ok(comparison::identity(one, other))),
    ("caseless", |one, other, _| Ok(one.key.to_lowercase().cmp(&other.key.to_lowercase()))),
    ("rising", |one, other, watch| comparison::order(one, other, Ordering::Greater, watch)),
    ("falling", |one, other, watch| comparison::order(one, other, Ordering::Less, watch)),
];

pub fn add(connection: &Connection, watch: &Arc<Watch>) -> Result<()> {
    for (name, function) in SCALARS {
        let watch = watch.clone();
        connection.create_scalar_function(name, -1, FLAGS, move |call| {
            Ok(function(call, &watch).map_err(|fault| watch.fail(fault)).unwrap_or_default())
        })?;
    }
    for (name, is_average) in [("amount_sum", false), ("amount_avg", true)] {
        connection.create_window_function(name, 1, FLAGS, Adder { is_average, watch: watch.clone() })?;
    }
    Ok(())
}

pub fn add_collations(connection: &Connection, watch: &Arc<Watch>) -> Result<()> {
    for (name, collation) in COLLATIONS {
        let (watch, calls) = (watch.clone(), Cell::new(0_u32));
        connection.create_collation(name, move |one, other| {
            // A whole sort is one step to SQLite, so it is cut short from in here.
            calls.set(calls.get().wrapping_add(1));
            if watch.has_failed() || calls.get().is_multiple_of(COMPARISONS_PER_CHECK) && watch.check().is_err() {
                return Ordering::Equal;
            }
            let Some((first, second)) = Datum::read(one).zip(Datum::read(other)) else { return one.cmp(other) };
            collation(&first, &second, &watch).map_err(|fault| watch.fail(fault)).unwrap_or(Ordering::Equal)
        })?;
    }
    Ok(())
}

fn argument<'a>(call: &'a Context, at: usize) -> Option<Datum<'a>> {
    Datum::stored(call.get_raw(at))
}

fn stored(datum: Datum) -> Sql {
    Sql::Text(datum.to_string())
}

/// A raw value, and then the data that it was made from. With none it is a literal.
fn made(call: &Context, _: &Watch) -> Outcome {
    let parts = (1..call.len()).map(|at| argument(call, at).map_or(Lineage::Worked, |datum| datum.lineage));
    Ok(Datum::raw(call.get_raw(0), Lineage::of(parts)).map(stored))
}

/// A total that stands beside a row leaves the record that row's.
fn beside(datum: Datum) -> Datum {
    Datum { lineage: if datum.lineage == Lineage::Group { Lineage::Worked } else { datum.lineage }, ..datum }
}

fn shown(datum: Datum) -> Sql {
    if datum.kind == Kind::Number { datum.sql() } else { Sql::Text(datum.shown.into()) }
}

fn plain(call: &Context, _: &Watch) -> Outcome {
    match argument(call, 0) {
        Some(datum) if matches!(datum.kind, Kind::Unclear | Kind::Yearless) => Err(unclear(&datum)),
        // To the function that it is given to, '-7 days' or '$%.2f' is no amount.
        Some(datum) if datum.lineage == Lineage::Spelt && !datum.unit.is_empty() => Ok(Some(shown(datum))),
        datum => Ok(datum.map(|datum| datum.sql())),
    }
}

/// SQLite would take a cell's number for a Julian day.
fn moment(call: &Context, watch: &Watch) -> Outcome {
    match argument(call, 0) {
        Some(datum) if matches!(datum.kind, Kind::Amount(_)) && datum.lineage != Lineage::Spelt => Err(unclear(&datum)),
        _ => plain(call, watch),
    }
}

/// What CAST makes a number of.
fn figure(datum: Datum) -> Option<Sql> {
    match datum.figure() {
        Some(_) if datum.kind == Kind::Number => Some(datum.sql()),
        Some(number) => Some(Amount { unit: datum.unit.into(), ..Amount::bare(number) }.figure().into()),
        None => first_figure(&datum.key).map(Sql::Real),
    }
}

fn compare(call: &Context, watch: &Watch) -> Outcome {
    let Some((one, other)) = argument(call, 0).zip(argument(call, 1)) else { return Ok(None) };
    Ok(comparison::compare(&one, &other, watch)?.map(|order| Sql::Integer(order as i64)))
}

fn calculate(call: &Context, watch: &Watch) -> Outcome {
    let Some(right) = argument(call, 2) else { return Ok(None) };
    worked(call, |left| arithmetic::calculate(call.get_raw(1).as_str().unwrap_or_default(), left, &right, watch))
}

fn negative(call: &Context, watch: &Watch) -> Outcome {
    worked(call, |datum| arithmetic::calculate("-", &Datum::number(0, Lineage::Spelt), datum, watch))
}

fn round(call: &Context, watch: &Watch) -> Outcome {
    let decimals = (call.len() > 1).then(|| argument(call, 1)?.figure()).flatten().unwrap_or_default();
    worked(call, |datum| arithmetic::round(datum, decimals as usize, watch))
}

/// What comes of the first argument, unless that is a gap.
fn worked(call: &Context, work: impl Fn(&Datum) -> arithmetic::Outcome) -> Outcome {
    argument(call, 0).map_or(Ok(None), |datum| Ok(work(&datum)?.map(stored)))
}

struct Adder {
    is_average: bool,
    watch: Arc<Watch>,
}

impl Adder {
    fn add(&self, call: &Context, total: &mut Total, times: i8) -> Result<()> {
        if let Some(Err(fault)) = argument(call, 0).map(|datum| total.add(&datum, times, &self.watch)) {
            self.watch.fail(fault);
        }
        Ok(())
    }
}

impl Aggregate<Total, Option<Sql>> for Adder {
    fn init(&self, _: &mut Context<'_>) -> Result<Total> {
        Ok(Total::default())
    }

    fn step(&self, call: &mut Context<'_>, total: &mut Total) -> Result<()> {
        self.add(call, total, 1)
    }

    fn finalize(&self, _: &mut Context<'_>, mut total: Option<Total>) -> Result<Option<Sql>> {
        self.value(total.as_mut())
    }
}

impl WindowAggregate<Total, Option<Sql>> for Adder {
    fn value(&self, total: Option<&mut Total>) -> Result<Option<Sql>> {
        Ok(total.and_then(|total| total.result(self.is_average)).map(stored))
    }

    fn inverse(&self, call: &mut Context<'_>, total: &mut Total) -> Result<()> {
        self.add(call, total, -1)
    }
}
