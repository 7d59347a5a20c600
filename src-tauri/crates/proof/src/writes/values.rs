//! Values, as a site may respell them.

use waymark_protocol::{Element, ElementState};
use waymark_text::value::{self, Value};
use waymark_text::{day, fold, is_unspaced};

use crate::checks::Plain;

/// What a tick box holds, in any language.
pub(super) const TICKED: &str = "☑";
pub(super) const UNTICKED: &str = "☐";
/// From this length on, digits name something.
const CODE_DIGITS: usize = 6;

/// None if it is no field.
pub(super) fn held_by(element: &Element) -> Option<&str> {
    match (element.is(ElementState::Checked), element.is(ElementState::Unchecked)) {
        (true, _) => Some(TICKED),
        (_, true) => Some(UNTICKED),
        _ => element.value.as_deref(),
    }
}

pub(super) fn is_typed_into(element: &Element) -> bool {
    matches!(element.role.as_str(), "input" | "textarea") && !element.password
}

pub(super) fn are_same(one: &str, other: &str) -> bool {
    if one.trim() == other.trim() || Plain::new(one).equals(&Plain::new(other)) {
        return true;
    }
    if let (Ok(one), Ok(other)) = (day::read(one), day::read(other)) {
        return one.days().any(|day| other.days().any(|it| day.may_be(it)));
    }
    match (value::read(one), value::read(other)) {
        (Value::Amount(one), Value::Amount(other)) => {
            let fits = one.unit == other.unit || one.unit.is_empty() || other.unit.is_empty();
            fits && (one.number == other.number || one.figure() == other.figure())
        }
        (Value::Day(day, time), Value::Day(other, then)) => day == other && time.zip(then).is_none_or(|(a, b)| a == b),
        (Value::Time(one), Value::Time(other)) => one == other,
        _ => is_distinctive(one) && letters(one) == letters(other),
    }
}

/// Whether the text has the value, alone or among other words.
pub(super) fn shows(text: &str, value: &str) -> bool {
    let plain = Plain::new(value);
    let is_prose = value.split_whitespace().count() > 3;
    !plain.is_empty()
        && (Plain::new(text).holds(&plain)
            || are_same(text, value)
            || (is_prose && letters(text).contains(&letters(value))))
}

/// Whether it is only the start of the line that was entered.
pub(super) fn is_cut_short(held: &str, entered: &str) -> bool {
    let rest = entered.trim().strip_prefix(held.trim());
    rest.is_some_and(|rest| rest.contains(char::is_alphanumeric)) && !entered.contains('\n') && is_distinctive(held)
}

/// Whether it would hardly stand anywhere by chance or by default, as a small number, a day or a tick would.
pub(super) fn is_distinctive(value: &str) -> bool {
    let weight: usize = value.chars().filter(|it| it.is_alphabetic()).map(|it| 1 + usize::from(is_unspaced(it))).sum();
    let digits = value.chars().filter(char::is_ascii_digit).count();
    (weight + digits >= 3 && weight > 0 || digits >= CODE_DIGITS) && day::read(value).is_err()
}

/// The same label, whatever stands around it.
pub(super) fn is_label(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

pub(super) fn letters(text: &str) -> String {
    fold(text).chars().filter(|it| it.is_alphanumeric()).collect()
}
