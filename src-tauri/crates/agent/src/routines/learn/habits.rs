//! What a person does that a model does not: clicking into a field, peeking into a menu, typing half a word, and
//! mistyping a password.

use std::ops::Range;

use serde_json::{Map, json};
use waymark_proof::walls::{asks_for_password, is_sign_in_page};
use waymark_protocol::{Category, Element, ElementState, Observation};

use super::aim::has_namesakes;
use super::path::Move;

pub fn tidied<'a>(moves: &[Move<'a>]) -> Vec<Move<'a>> {
    let mut path: Vec<Move> = Vec::new();
    let mut is_of_a_try = false;
    for step in without_failed_sign_ins(moves) {
        // The boxes that a refused try raised go with it.
        is_of_a_try = (!step.enters() && step.was_mended()) || (is_of_a_try && step.tool == "dialog");
        if is_of_a_try {
            continue;
        }
        if step.enters() {
            path.pop_if(|last| last.is_plain_click() && last.is_idle() && last.is_at_element_of(step));
            forget_corrected(&mut path, step);
        } else if let Some(typed) = path.last_mut() {
            complete(typed, step);
        }
        path.push(by_address(step));
        forget_peek(&mut path);
    }
    while path.pop_if(|last| last.tool == "close_tab").is_some() {}
    path
}

/// From the first move on a sign-in page to the one that got past it.
pub fn sign_in(moves: &[Move]) -> Option<Range<usize>> {
    // A page that asks for no password may ask for a code.
    let is_a_key = |made: &Move| made.types_a_password() || (made.enters() && !asks_for_password(made.before));
    let typed = moves.iter().position(|made| is_a_key(made) && is_sign_in_page(made.before))?;
    let is_outside = |made: &Move| !asks_for_password(made.before) && !is_sign_in_page(made.before);
    let start = moves[..typed].iter().rposition(is_outside).map_or(0, |at| at + 1);
    Some(start..moves[typed..].iter().position(is_outside).map_or(moves.len(), |count| typed + count))
}

/// A replay that began with a wrong password could lock the account.
fn without_failed_sign_ins<'a, 'b>(moves: &'b [Move<'a>]) -> impl Iterator<Item = &'b Move<'a>> {
    let span = sign_in(moves).unwrap_or_default();
    let passwords: Vec<_> = span.clone().filter(|at| moves[*at].types_a_password()).collect();
    let (first, last) = (passwords.first().copied().unwrap_or(0), passwords.last().copied().unwrap_or(0));
    let is_in_vain = move |at: usize| match moves[at].enters() {
        true => {
            span.contains(&at) && moves[at + 1..span.end].iter().any(|it| it.enters() && it.has_name_of(&moves[at]))
        }
        false => (first..last).contains(&at),
    };
    (0..moves.len()).filter(move |at| !is_in_vain(*at)).map(|at| &moves[at])
}

/// Drops what the field was given before, if only the rest of its form was filled in since.
fn forget_corrected(path: &mut Vec<Move>, step: &Move) {
    let is_of_the_form = |it: &Element| it.role == "option" || it.value.is_some() || it.category == Category::Checkbox;
    let fills = |made: &Move| {
        made.is_idle() && (made.only_fills() || (made.tool == "click" && made.element.is_some_and(is_of_the_form)))
    };
    let mut unsent = (0..path.len()).rev().take_while(|at| fills(&path[*at]));
    let earlier = unsent.find(|at| path[*at].tool == "type" && path[*at].has_target_of(step));
    // The suggestion that followed it would be left without its typing.
    let stands_alone = |at: &usize| path.get(at + 1).is_none_or(|next| next.enters() || path[*at].knew(next.element));
    if let Some(at) = earlier.filter(stands_alone).filter(|_| step.text("replace").is_none()) {
        path.remove(at);
    }
}

/// "Sha" and a click on "Shanghai (SHA)" meant Shanghai, which another value can take the place of.
fn complete(typed: &mut Move, click: &Move) {
    let (Some(text), Some(chosen)) = (typed.text("text"), click.element) else { return };
    let held = typed.element.and_then(|field| click.after.element(field.id)?.value.as_deref());
    let taken = held.filter(|held| *held != text).map(lead).filter(|it| !it.is_empty() && chosen.name.starts_with(it));
    let meant = taken.unwrap_or(lead(&chosen.name));
    let is_suggested = taken.is_some() || (chosen.role == "option" && !typed.knew(click.element));
    let (name, text) = (chosen.name.to_lowercase(), text.trim().to_lowercase());
    let ends_a_word = |(at, _): (usize, &str)| !name[at + text.len()..].starts_with(char::is_alphanumeric);
    let is_whole = name.match_indices(&text).next().is_some_and(ends_a_word);
    let is_picked = typed.tool == "type" && typed.only_fills() && click.is_plain_click() && chosen.date.is_none();
    if is_picked && is_suggested && !is_whole && !meant.is_empty() && !typed.types_a_password() {
        typed.arguments.insert("text".into(), json!(meant));
    }
}

/// Without what is added in brackets or after a mark.
fn lead(name: &str) -> &str {
    name.split(['(', '（', ',', '，', '|', '·']).next().unwrap_or_default().trim()
}

/// A link that nothing tells from its namesakes is known by where it led.
fn by_address<'a>(step: &Move<'a>) -> Move<'a> {
    let mut step = step.clone();
    let stays_in_tab = step.before.tabs.len() == step.after.tabs.len();
    if step.tool == "click" && step.only_visits() && stays_in_tab && has_namesakes(&step) {
        (step.tool, step.element) = ("navigate", None);
        step.arguments = Map::from_iter([("url".into(), json!(step.after.url))]);
    }
    step
}

/// Drops the last moves if they only opened things and closed them again.
fn forget_peek(path: &mut Vec<Move>) {
    let Some(last) = path.last() else { return };
    let looks = |made: &Move| made.is_idle() && matches!(made.tool, "click" | "press" | "hover") && !made.downloads;
    let mut peek = (0..path.len()).rev().take_while(|at| looks(&path[*at])).skip(1);
    let opens = |made: &Move| !is_alike(made.before, made.after);
    if let Some(at) = peek.find(|at| is_alike(path[*at].before, last.after) && opens(&path[*at])) {
        path.truncate(at);
    }
}

fn is_alike(one: &Observation, other: &Observation) -> bool {
    let states = |it: &Element| Vec::from_iter(it.states.iter().copied().filter(|it| *it != ElementState::Focused));
    let is_same = |(a, b): (&Element, &Element)| (&a.name, &a.value, states(a)) == (&b.name, &b.value, states(b));
    (&one.url, one.elements.len(), one.tabs.len()) == (&other.url, other.elements.len(), other.tabs.len())
        && one.elements.iter().zip(&other.elements).all(is_same)
        && one.passages.iter().map(|it| &it.cells).eq(other.passages.iter().map(|it| &it.cells))
}

#[cfg(test)]
mod tests {
    use waymark_protocol::{Fact, Report, ToolCall, Verdict};

    use super::*;

    fn page(elements: &[(u32, &str, &str, Option<&str>)]) -> Observation {
        let element = |&(id, role, name, value): &(u32, &str, &str, Option<&str>)| Element {
            id,
            role: role.into(),
            name: name.into(),
            value: value.map(String::from),
            ..Element::default()
        };
        Observation { elements: elements.iter().map(element).collect(), ..Observation::default() }
    }

    /// Each call leads from one page to the next.
    fn kept(calls: &[(&str, serde_json::Value)], pages: &[Observation]) -> Vec<String> {
        let call = |(name, arguments): &(&str, serde_json::Value)| ToolCall {
            name: (*name).into(),
            arguments: arguments.clone(),
            ..ToolCall::default()
        };
        let (calls, report) =
            (Vec::from_iter(calls.iter().map(call)), Report::new(Verdict::Changed, Fact::verbatim("")));
        let moves = calls.iter().zip(pages.windows(2)).map(|(call, pair)| Move::new(call, &report, &pair[0], &pair[1]));
        tidied(&Vec::from_iter(moves)).iter().map(|made| made.entered().unwrap_or(made.tool).into()).collect()
    }

    #[test]
    fn half_a_word_becomes_the_suggestion_that_was_chosen() {
        for (typed, role, chosen, held, meant) in [
            ("Sha", "option", "Shanghai (all airports) SHA", "Shanghai (SHA)", "Shanghai"),
            ("sh", "clickable", "上海(所有机场) SHA", "上海", "上海"),
            ("上", "option", "上海虹桥机场", "", "上海虹桥机场"),
            ("new y", "option", "New York, NY", "JFK", "New York"),
            ("PVG", "option", "Pudong PVG", "Pudong", "PVG"),
            ("New York", "option", "New York City", "New York City", "New York"),
            ("Sa", "button", "Save", "Sa", "Sa"),
        ] {
            let field = |value| (1, "input", "From", Some(value));
            let pages = [page(&[field("")]), page(&[field(typed), (2, role, chosen, None)]), page(&[field(held)])];
            let calls = [("type", json!({"id": 1, "text": typed})), ("click", json!({"id": 2}))];
            assert_eq!(kept(&calls, &pages), [meant, "click"]);
        }
    }

    #[test]
    fn a_peek_into_a_menu_is_dropped_and_a_choice_from_it_is_not() {
        let menu = |value| (1, "button", "Sort", Some(value));
        let open = || page(&[menu("Name"), (2, "option", "Price", None)]);
        let calls = [("click", json!({"id": 1})), ("press", json!({"key": "Escape"}))];
        assert!(kept(&calls, &[page(&[menu("Name")]), open(), page(&[menu("Name")])]).is_empty());
        let calls = [("click", json!({"id": 1})), ("click", json!({"id": 2}))];
        assert_eq!(kept(&calls, &[page(&[menu("Name")]), open(), page(&[menu("Price")])]), ["click", "click"]);
    }
}
