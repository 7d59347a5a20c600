//! Sums and products that keep their unit, and the look of what they were made from.

use jiff::civil::DateTime;
use waymark_text::value::{Amount, Look};

use super::QueryFault;
use super::comparison::{unclear, unlike, valued};
use super::datum::{Datum, Kind, Lineage};
use super::watch::Watch;

/// As many decimals as a result is given, unless the page shows more.
const UNIT_DECIMALS: usize = 2;
const BARE_DECIMALS: usize = 6;
const TRUE_DIGITS: f64 = 15.0;
/// A sum is kept in whole parts of this size, so that no error builds up.
const PARTS: f64 = 1e12;

pub type Outcome = Result<Option<Datum<'static>>, QueryFault>;

pub fn calculate(operator: &str, left: &Datum, right: &Datum, watch: &Watch) -> Outcome {
    let Some((left, right)) = valued(left, watch)?.zip(valued(right, watch)?) else { return Ok(None) };
    let is_a_spelt_zero = |datum: &Datum| datum.lineage == Lineage::Spelt && datum.figure() == Some(0.0);
    // Totals that cancel out leave only the literal, as in count(*) - count(*) + 5.
    let leaves_the_literal = |neutral: f64| {
        [(&left, &right), (&right, &left)].iter().any(|(total, literal)| {
            (total.lineage, literal.lineage) == (Lineage::Group, Lineage::Spelt) && total.figure() == Some(neutral)
        })
    };
    let lineage = match operator {
        "*" if is_a_spelt_zero(&left) || is_a_spelt_zero(&right) => Lineage::Spelt,
        "*" if leaves_the_literal(1.0) => Lineage::Spelt,
        "+" | "-" if leaves_the_literal(0.0) => Lineage::Spelt,
        _ => Lineage::of([left.lineage, right.lineage]),
    };
    if (operator, left.kind, right.kind) == ("-", Kind::Day, Kind::Day) {
        let at = |day: &Datum| day.key.parse::<DateTime>().map_err(|_| unclear(day));
        let days = at(&left)?.duration_since(at(&right)?).as_secs_f64() / 86_400.0;
        return Ok(shown(Amount::bare(days), lineage));
    }
    let (Some(one), Some(other)) = (amount(&left), amount(&right)) else {
        return Err(unlike(&left.shown, &right.shown));
    };
    let is_a_sum = matches!(operator, "+" | "-");
    let are_alike = one.unit == other.unit;
    if !are_alike && (one.is_money() && other.is_money() || is_a_sum && !one.unit.is_empty() && !other.unit.is_empty())
    {
        return Err(unlike(&one, &other));
    }
    let largest = one.number.abs().max(other.number.abs());
    let number = match operator {
        "+" => within_reach_of(largest, one.number + other.number),
        "-" => within_reach_of(largest, one.number - other.number),
        "*" => one.number * other.number,
        "/" => one.number / other.number,
        _ => one.number % other.number,
    };
    // The result looks like the operand that says the most.
    let weight = |amount: &Amount, datum: &Datum| {
        let has_a_unit = !amount.unit.is_empty() && (is_a_sum || !amount.is_percent());
        (amount.is_money(), has_a_unit, !amount.is_percent(), datum.lineage != Lineage::Spelt, amount.look.decimals)
    };
    let model = match operator {
        "/" if are_alike && !one.unit.is_empty() => Amount::default(),
        "/" => one,
        _ if weight(&other, &right) > weight(&one, &left) => other,
        _ => one,
    };
    Ok(shown(Amount { number, ..model }, lineage))
}

pub fn abs(datum: &Datum, watch: &Watch) -> Outcome {
    let Some(amount) = term(datum, watch)? else { return Ok(None) };
    Ok(shown(Amount { number: amount.number.abs(), ..amount }, datum.lineage))
}

/// Half goes away from zero, and a percentage is rounded as it is written.
pub fn round(datum: &Datum, decimals: usize, watch: &Watch) -> Outcome {
    let Some(mut amount) = term(datum, watch)? else { return Ok(None) };
    let decimals = decimals.min(BARE_DECIMALS * 2);
    amount.look.decimals = amount.look.decimals.min(decimals);
    amount.number = rounded(amount.figure(), decimals) / if amount.is_percent() { 100.0 } else { 1.0 };
    Ok(Some(Datum::amount(with_decimals(amount, decimals), datum.lineage)))
}

/// The terms of a sum or an average.
#[derive(Default)]
pub struct Total {
    parts: i128,
    count: i64,
    /// The largest term, which shows best how the page groups digits.
    model: Amount,
    decimals: usize,
    has_a_cell: bool,
    /// Adding ones and noughts is counting. Adding other literals is not.
    has_a_spelt_figure: bool,
}

impl Total {
    /// `times` is 1, or -1 for a term that leaves a window.
    pub fn add(&mut self, datum: &Datum, times: i8, watch: &Watch) -> Result<(), QueryFault> {
        let Some(term) = term(datum, watch)? else { return Ok(()) };
        if term.unit != self.model.unit && !term.unit.is_empty() && !self.model.unit.is_empty() {
            return Err(unlike(&self.model, &term));
        }
        let parts = (term.number * PARTS * f64::from(times)).round() as i128;
        let sum = self.parts.checked_add(parts).filter(|sum| sum.unsigned_abs() < i128::MAX as u128 / 2);
        self.parts = sum.ok_or_else(|| unclear(datum))?;
        self.count += i64::from(times);
        self.decimals = self.decimals.max(term.look.decimals);
        self.has_a_cell |= datum.lineage != Lineage::Spelt;
        self.has_a_spelt_figure |= datum.lineage == Lineage::Spelt && ![0.0, 1.0].contains(&term.number);
        let weight = |amount: &Amount| (!amount.unit.is_empty(), amount.number.abs());
        if weight(&term) >= weight(&self.model) {
            self.model = term;
        }
        Ok(())
    }

    pub fn result(&self, is_average: bool) -> Option<Datum<'static>> {
        let sum = within_reach_of(self.model.number.abs(), self.parts as f64 / PARTS);
        let number = if is_average { sum / self.count as f64 } else { sum };
        let look = Look { decimals: self.decimals, ..self.model.look.clone() };
        let lineage = if self.has_a_spelt_figure && !self.has_a_cell { Lineage::Spelt } else { Lineage::Group };
        shown(Amount { number, unit: self.model.unit.clone(), look }, lineage).filter(|_| self.count > 0)
    }
}

/// None for a word.
fn term(datum: &Datum, watch: &Watch) -> Result<Option<Amount>, QueryFault> {
    valued(datum, watch)?.map(|valued| amount(&valued).ok_or_else(|| unclear(datum))).transpose()
}

fn amount(datum: &Datum) -> Option<Amount> {
    let look = match datum.kind {
        Kind::Amount(mark) => Amount::read(&datum.shown, Some(mark)).map(|amount| amount.look),
        _ => None,
    };
    Some(Amount { number: datum.figure()?, unit: datum.unit.to_string(), look: look.unwrap_or_default() })
}

/// None if it is no number, as after a division by zero.
fn shown(amount: Amount, lineage: Lineage) -> Option<Datum<'static>> {
    let most = if amount.unit.is_empty() { BARE_DECIMALS } else { UNIT_DECIMALS };
    let is_finite = amount.number.is_finite();
    let amount = with_decimals(amount, most);
    let is_plain = amount.look == Look { decimals: BARE_DECIMALS, ..Look::default() };
    // Only its look is rounded, so that what is made from it next loses nothing.
    let figure = rounded(amount.figure(), amount.look.decimals);
    let seen = Amount { number: if amount.is_percent() { figure / 100.0 } else { figure }, ..amount.clone() };
    let exact = Datum::amount(amount, lineage);
    is_finite.then(|| match is_plain {
        true => Datum::number(exact.key, lineage),
        false => Datum { shown: seen.to_string().into(), ..exact },
    })
}

/// With as many more decimals as it needs, up to `most`. Money has none or its cents.
fn with_decimals(mut amount: Amount, most: usize) -> Amount {
    let figure = amount.figure();
    let suffices = |decimals: &usize| rounded(figure, *decimals) == within_reach_of(0.0, figure);
    let needed = (0..most).find(suffices).unwrap_or(most);
    let needed = if needed == 1 && amount.is_money() { UNIT_DECIMALS } else { needed };
    amount.look.decimals = amount.look.decimals.max(needed);
    amount
}

fn rounded(figure: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    within_reach_of(0.0, figure * scale).round() / scale
}

/// Without the digits that a float as large as `largest`, or as the result, cannot hold: 100.1 - 100 is 0.1.
fn within_reach_of(largest: f64, result: f64) -> f64 {
    let whole_digits = largest.max(result.abs()).max(1.0).log10().floor() + 1.0;
    let decimals = (TRUE_DIGITS - whole_digits).max(0.0) as usize;
    format!("{result:.decimals$}").parse().unwrap_or(result)
}
