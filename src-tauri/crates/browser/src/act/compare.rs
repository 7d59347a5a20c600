//! How a page differs from what it was before an action.

use std::collections::HashMap;

use waymark_protocol::{Element, ElementState, Fact};

use super::effect::{Account, Deed};
use super::texts;
use super::turn::Turn;
use crate::facts::{Effect, Mention, label};
use crate::observe::Look;

pub(super) fn compare(account: &mut Account, turn: &Turn, deed: &Deed, before: &Look, after: &Look) {
    if let Deed::Scrolled(_) = deed {
        let grown = after.viewport.page_height - before.viewport.page_height;
        account.phrases.extend((grown > 50.0).then(|| Effect::PageGrew { pixels: grown.round_ties_even() as u64 }));
        return;
    }
    let filled = if let Deed::Filled(filling) = deed { Some(filling.node.identity()) } else { None };
    let earlier: HashMap<_, _> = before.controls().map(|(_, control)| (control.element.id, &control.element)).collect();
    let steady = after.controls().filter(|(node, control)| !control.restless && filled != Some(node.identity()));
    let altered = steady.filter_map(|(_, control)| alteration(earlier.get(&control.element.id)?, &control.element));
    altered.take(5).for_each(|phrase| account.effect(phrase));

    account.phrases.extend(chosen_suggestion(turn, before, after));
    compare_layers(account, before, after);
    texts::tell(account, turn, deed, before, after);
    if after.changes.painted && !turn.by_sight && filled.is_none() {
        account.effect(Effect::Painted);
    }
    // Filling a field always moves the focus and restyles it, whether or not the value was taken.
    if !account.changed && filled.is_none() {
        lesser_change(turn, before, after).into_iter().for_each(|phrase| account.effect(phrase));
    }
}

fn compare_layers(account: &mut Account, before: &Look, after: &Look) {
    match (before.veiled, after.veiled) {
        (false, true) => account.effect(Effect::OverlayOpened),
        (true, false) => account.effect(Effect::OverlayClosed),
        _ => {}
    }
    match (day_span(before), day_span(after)) {
        (was, Some((first, last))) if was != Some((first, last)) => {
            account.effect(Effect::CalendarShows { first: first.clone(), last: last.clone() })
        }
        (Some(_), None) => account.effect(Effect::CalendarClosed),
        _ => {}
    }
}

/// Picking a suggestion may leave its field as it was typed, which would otherwise go unsaid.
fn chosen_suggestion(turn: &Turn, before: &Look, after: &Look) -> Option<Effect> {
    let picked = turn.target.as_ref().map(|target| &target.element).filter(|it| after.by_id(it.id).is_none())?;
    let field = before.elements().find(|element| element.is(ElementState::Focused) && element.id != picked.id)?;
    let (_, now) = after.by_id(field.id).filter(|(_, now)| now.element.value == field.value)?;
    let value = now.element.value.as_deref().filter(|value| !value.is_empty() && picked.name.contains(value))?;
    Some(Effect::SuggestionTaken { suggestion: picked.name.clone(), field: label(field), value: value.into() })
}

fn day_span(look: &Look) -> Option<(&String, &String)> {
    let dates = || look.elements().filter_map(|element| element.date.as_ref());
    dates().min().zip(dates().max())
}

fn alteration(was: &Element, is: &Element) -> Option<Effect> {
    if was.value != is.value {
        return Some(Effect::ValueChanged { field: label(is), value: is.value.clone().unwrap_or_default() });
    }
    let gained = |state| is.is(state) && !was.is(state);
    let told = [
        (gained(ElementState::Checked), Mention::Checked),
        (gained(ElementState::Unchecked), Mention::Unchecked),
        (gained(ElementState::Selected), Mention::Selected),
        (was.is(ElementState::Selected) && !is.is(ElementState::Selected), Mention::Unselected),
        (gained(ElementState::Expanded), Mention::Expanded),
        (gained(ElementState::Collapsed), Mention::Collapsed),
        (gained(ElementState::Invalid), Mention::Invalid),
        (gained(ElementState::Disabled), Mention::Disabled),
        (was.is(ElementState::Disabled) && !is.is(ElementState::Disabled), Mention::Enabled),
    ];
    let (_, state) = told.into_iter().find(|(holds, _)| *holds)?;
    Some(Effect::StateChanged { element: is.date.as_ref().map_or_else(|| label(is), Fact::verbatim), state })
}

/// Changes that are worth telling only when there is no other.
fn lesser_change(turn: &Turn, before: &Look, after: &Look) -> Option<Effect> {
    // A title may hold a clock.
    let wording = |title: &str| title.replace(|it: char| it.is_ascii_digit(), "");
    let scrolled = after.viewport.scroll_y - before.viewport.scroll_y;
    if scrolled.abs() >= 2.0 {
        let way = if scrolled > 0.0 { Mention::Down } else { Mention::Up };
        Some(Effect::PageScrolled { way, pixels: scrolled.abs().round_ties_even() as u64 })
    } else if wording(&before.title) != wording(&after.title) {
        Some(Effect::Retitled { title: after.title.clone() })
    } else {
        change_of_focus(turn, before, after).or_else(|| after.changes.restyled.then_some(Effect::Restyled))
    }
}

/// A click gives even a dead button the focus, so there it counts only for what is then worked by keys.
fn change_of_focus(turn: &Turn, before: &Look, after: &Look) -> Option<Effect> {
    let by_key = turn.target.is_none() && !turn.by_sight;
    let is = after.elements().find(|element| element.is(ElementState::Focused))?;
    match before.elements().find(|was| was.id == is.id && was.is(ElementState::Focused)) {
        Some(was) => (by_key && was.scrolled != is.scrolled && is.scrolled.is_some())
            .then(|| Effect::ElementScrolled { element: label(is) }),
        None => (by_key || is.value.is_some() || is.takes_arrows).then(|| Effect::FocusMoved { element: label(is) }),
    }
}
