//! Says in one line what an action really did.

use std::collections::HashMap;

use jiff::civil::Date;
use url::Url;
use waymark_protocol::{Element, ElementState, FailedRequest, Observation, Report, Verdict};

use super::date::mentions;
use super::navigate::explain;
use super::turn::{Subject, Turn};
use crate::cdp::Exchange;
use crate::fault::Result;
use crate::observe::{Look, label};
use crate::page::Node;
use crate::wording::{quote, shorten, some_of};

const LONGEST_SUMMARY: usize = 700;

/// What an action knows of itself. The rest comes from comparing the page before and after.
pub(super) enum Deed {
    /// Input was sent, and only the page can tell what came of it.
    Input,
    Visit,
    Filled(Box<Filling>),
    Scrolled(String),
    Did(String),
    Nothing(String),
    Answer(Box<Report>),
}

pub(super) struct Filling {
    pub node: Node,
    pub label: String,
    pub before: String,
    /// What the field held straight after the input.
    pub entered: String,
    /// `entered` is what counts, whatever the field shows by the end.
    pub is_final: bool,
    pub wanted: Option<String>,
    pub day: Option<Date>,
    pub secret: bool,
}

impl Filling {
    pub fn new(subject: &Subject, before: &str, entered: String) -> Self {
        let (node, label, before) = (subject.node.clone(), subject.label(), before.to_owned());
        Self { node, label, before, entered, is_final: false, wanted: None, day: None, secret: false }
    }

    pub fn wanting(self, text: &str) -> Self {
        Self { wanted: Some(text.to_owned()), ..self }
    }

    /// What to say, and whether that is a change.
    fn read_back(&self, after: Option<&Look>) -> (String, bool) {
        let Self { label, .. } = self;
        let element = after.and_then(|look| look.by_node(&self.node)).filter(|_| !self.is_final && !self.secret);
        let holds = element.map_or(&self.entered, |element| element.value.as_ref().unwrap_or(&element.name));
        let changed = *holds != self.before;
        let tense = if changed { "now" } else { "still" };
        let missed = self.wanted.as_ref().filter(|wanted| wanted.trim() != holds.trim());
        let said = match (self.day, missed) {
            _ if self.secret && missed.is_some() => format!("{label} did not take the hidden text as it was typed"),
            _ if self.secret => format!("{label} {tense} holds the hidden text"),
            (Some(day), _) if element.is_none() => return (format!("picked {day}"), true),
            (Some(day), _) if !mentions(holds, day) => {
                format!("picked {day}, but {label} {tense} holds {}", quote(holds, 80))
            }
            (_, Some(wanted)) => format!("{label} {tense} holds {}, not {}", quote(holds, 120), quote(wanted, 120)),
            _ => format!("{label} {} holds {}", if changed { "now" } else { "already" }, quote(holds, 120)),
        };
        (said, changed)
    }
}

#[derive(Default)]
struct Account {
    phrases: Vec<String>,
    changed: bool,
}

impl Account {
    fn effect(&mut self, phrase: String) {
        self.changed = true;
        self.phrases.push(phrase);
    }
}

pub(super) fn report(turn: &mut Turn, outcome: Result<Deed>, after: Option<&Look>, seen: &Observation) -> Report {
    let mut events = std::mem::take(&mut turn.news);
    events.extend(turn.browser.workspace.collect(&turn.browser.cdp));
    let answered = turn.page.read(|tab| tab.network.answered.clone()).filter(|_| turn.acted).unwrap_or_default();
    let failed = answered.iter().filter_map(|exchange| {
        Some(FailedRequest { method: exchange.method.clone(), url: exchange.url.clone(), reason: exchange.failure()? })
    });
    let mut report = match outcome {
        Err(fault) => Report::refused([vec![fault.to_string()], events].concat().join("; ")),
        Ok(Deed::Answer(answer)) => {
            events.extend(Some(answer.summary.clone()).filter(|summary| !summary.is_empty()));
            Report { summary: events.join("; "), ..*answer }
        }
        Ok(deed) => {
            let account = account(turn, &deed, events, &answered, after, seen);
            let changes = after.filter(|after| is_same_page(turn, after)).map(|after| &after.changes);
            Report {
                added: changes.map(|changes| changes.added.clone()).unwrap_or_default(),
                removed: changes.map(|changes| changes.removed.clone()).unwrap_or_default(),
                ..Report::new(
                    if account.changed { Verdict::Changed } else { Verdict::NoEffect },
                    account.phrases.join("; "),
                )
            }
        }
    };
    report.summary = shorten(&report.summary.replace(char::is_control, " "), LONGEST_SUMMARY);
    Report { target: turn.target.take(), failed_requests: failed.collect(), ..report }
}

fn is_same_page(turn: &Turn, after: &Look) -> bool {
    turn.before.as_ref().is_some_and(|before| before.document() == after.document())
}

fn account(
    turn: &Turn,
    deed: &Deed,
    events: Vec<String>,
    answered: &[Exchange],
    after: Option<&Look>,
    seen: &Observation,
) -> Account {
    let mut account = Account::default();
    match deed {
        Deed::Filled(filling) => {
            let (said, changed) = filling.read_back(after);
            account = Account { phrases: vec![said], changed };
        }
        Deed::Did(said) | Deed::Scrolled(said) => account.effect(said.clone()),
        Deed::Nothing(said) => account.phrases.push(said.clone()),
        Deed::Input | Deed::Visit | Deed::Answer(_) => {}
    }
    if let Some(dialog) = &seen.dialog {
        account.effect(format!("a dialog opened ({}): {}", dialog.kind, quote(&dialog.message, 150)));
    }
    events.into_iter().for_each(|event| account.effect(event));
    let moved = match (&turn.before, after) {
        (Some(before), Some(after)) => before.document() != after.document() || before.url != after.url,
        (_, after) => after.is_some() && matches!(deed, Deed::Visit),
    };
    if moved {
        account.effect(arrival(turn, seen));
    }
    let failures = answered.iter().filter(|exchange| !(exchange.is_page && exchange.frame == turn.page.id));
    let failures = failures
        .filter_map(|exchange| Some(format!("{} failed with {}", request(exchange, seen), exchange.failure()?)));
    account.phrases.extend(failures.take(3));

    if let (Some(before), Some(after)) = (&turn.before, after.filter(|after| is_same_page(turn, after))) {
        compare(&mut account, turn, deed, before, after);
    }
    if turn.page.read(|tab| tab.file_chooser.is_some()) == Some(true) {
        account.effect("it asks for a file; use `upload` on it".to_owned());
    }
    if !account.changed && matches!(deed, Deed::Input) {
        account.phrases.insert(0, "nothing changed on the page".to_owned());
        let sent = answered.iter().find(|exchange| exchange.method != "GET" && exchange.failure().is_none());
        account.phrases.extend(sent.map(|exchange| format!("{} was accepted", request(exchange, seen))));
    }
    let pending =
        turn.page.read(|tab| tab.network.pending().find(|it| it.status.is_none()).map(|it| request(it, seen)));
    account.phrases.extend(pending.flatten().map(|request| format!("{request} has not been answered yet")));
    account
}

fn arrival(turn: &Turn, seen: &Observation) -> String {
    let url = shorten(&seen.url, 300);
    match (turn.page.read(|tab| tab.error.clone()).flatten(), seen.status) {
        (Some(error), _) => format!("could not open {url}: {}", explain(&error)),
        (_, Some(status)) if status >= 400 => format!("now at {url}, which answered with status {status}"),
        _ => format!("now at {url}"),
    }
}

/// Without its query, and without its host where that is the page's own.
fn request(exchange: &Exchange, seen: &Observation) -> String {
    let (url, page) = (Url::parse(&exchange.url).ok(), Url::parse(&seen.url).ok());
    let host = url.as_ref().and_then(Url::host_str).filter(|host| page.as_ref().and_then(Url::host_str) != Some(host));
    let path = url.as_ref().map_or("", Url::path);
    format!("{} {}{}", exchange.method, host.unwrap_or_default(), shorten(path, 80))
}

fn compare(account: &mut Account, turn: &Turn, deed: &Deed, before: &Look, after: &Look) {
    let changes = &after.changes;
    if let Deed::Scrolled(_) = deed {
        let grown = after.viewport.page_height - before.viewport.page_height;
        account.phrases.extend((grown > 50.0).then(|| format!("the page grew by {grown:.0} px")));
        return;
    }
    let filled = if let Deed::Filled(filling) = deed { Some(filling.node.identity()) } else { None };
    let earlier: HashMap<_, _> = before.controls().map(|(_, control)| (control.element.id, &control.element)).collect();
    let steady = after.controls().filter(|(node, control)| !control.restless && Some(node.identity()) != filled);
    let altered = steady.filter_map(|(_, control)| alteration(earlier.get(&control.element.id)?, &control.element));
    altered.take(5).for_each(|phrase| account.effect(phrase));

    account.phrases.extend(chosen_suggestion(turn, before, after));

    match (before.veiled, after.veiled) {
        (false, true) => account.effect("an overlay opened".to_owned()),
        (true, false) => account.effect("the overlay closed".to_owned()),
        _ => {}
    }
    match (day_span(before), day_span(after)) {
        (was, Some((first, last))) if was != Some((first, last)) => {
            account.effect(format!("a calendar shows {first} to {last}"))
        }
        (Some(_), None) => account.effect("the calendar closed".to_owned()),
        _ => {}
    }
    let is_uncovering = before.veiled && !after.veiled;
    let lists = [
        ("appeared", &changes.added, !is_uncovering, 240),
        ("gone", &changes.removed, before.veiled == after.veiled, if changes.added.is_empty() { 160 } else { 50 }),
        ("appeared out of view", &changes.elsewhere, true, 100),
        ("showed for a moment", &changes.passing, changes.added.is_empty() && matches!(deed, Deed::Input), 100),
    ];
    for (what, texts, matters, room) in lists {
        if matters && !texts.is_empty() {
            account.effect(format!("{what}: {}", some_of(texts, room)));
        }
    }
    if !account.changed {
        lesser_change(before, after).into_iter().for_each(|phrase| account.effect(phrase));
    }
}

/// Picking a suggestion may leave its field as it was typed, which would otherwise go unsaid.
fn chosen_suggestion(turn: &Turn, before: &Look, after: &Look) -> Option<String> {
    let picked = turn.target.as_ref().map(|target| &target.element).filter(|it| after.by_id(it.id).is_none())?;
    let field = before.elements().find(|element| element.is(ElementState::Focused) && element.id != picked.id)?;
    let (_, now) = after.by_id(field.id).filter(|(_, now)| now.element.value == field.value)?;
    let value = now.element.value.as_deref().filter(|value| !value.is_empty() && picked.name.contains(value))?;
    Some(format!("{} was taken, and {} holds {}", quote(&picked.name, 60), label(field), quote(value, 80)))
}

fn day_span(look: &Look) -> Option<(&String, &String)> {
    let dates = || look.elements().filter_map(|element| element.date.as_ref());
    dates().min().zip(dates().max())
}

fn alteration(was: &Element, is: &Element) -> Option<String> {
    if was.value != is.value {
        return Some(format!("{} now holds {}", label(is), quote(is.value.as_deref().unwrap_or_default(), 80)));
    }
    let gained = |state| is.is(state) && !was.is(state);
    let told = [
        (gained(ElementState::Checked), "checked"),
        (gained(ElementState::Unchecked), "unchecked"),
        (gained(ElementState::Selected), "selected"),
        (was.is(ElementState::Selected) && !is.is(ElementState::Selected), "not selected"),
        (gained(ElementState::Expanded), "expanded"),
        (gained(ElementState::Collapsed), "collapsed"),
        (gained(ElementState::Invalid), "invalid"),
        (gained(ElementState::Disabled), "disabled"),
        (was.is(ElementState::Disabled) && !is.is(ElementState::Disabled), "enabled"),
    ];
    let name = is.date.clone().unwrap_or_else(|| label(is));
    told.iter().find(|(holds, _)| *holds).map(|(_, state)| format!("{name} is now {state}"))
}

/// Changes that are worth telling only when there is no other.
fn lesser_change(before: &Look, after: &Look) -> Option<String> {
    let focus = |look: &'_ Look| look.elements().find(|element| element.is(ElementState::Focused)).cloned();
    let scrolled = after.viewport.scroll_y - before.viewport.scroll_y;
    if after.changes.reordered {
        Some("the order of items changed".to_owned())
    } else if scrolled.abs() >= 2.0 {
        Some(format!("the page scrolled {} by {:.0} px", if scrolled > 0.0 { "down" } else { "up" }, scrolled.abs()))
    } else if before.title != after.title {
        Some(format!("the title is now {}", quote(&after.title, 80)))
    } else if let Some(field) =
        focus(after).filter(|is| is.value.is_some() && focus(before).is_none_or(|was| was.id != is.id))
    {
        Some(format!("the focus is now in {}", label(&field)))
    } else {
        after.changes.restyled.then(|| "something changed its look, and no text or state did".to_owned())
    }
}
