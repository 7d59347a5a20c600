//! `select`: native dropdowns, and those that a page draws itself.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Direction, ElementId, ElementState};

use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use super::typing::FieldKind;
use crate::fault::{Result, refuse};
use crate::observe::Look;
use crate::wording::{fold, quote, some_of};

/// How many screenfuls of a long list are searched.
const MOST_SCROLLS: usize = 60;

#[derive(Deserialize)]
struct NativeOption {
    label: String,
    value: String,
    disabled: bool,
}

impl Turn<'_> {
    pub async fn select(&mut self, id: ElementId, option: &str) -> Result<Deed> {
        if fold(option).is_empty() {
            refuse!("`option` is empty; give the option's label");
        }
        let subject = self.begin_on(id).await?;
        match self.field(&subject.node).await?.kind {
            FieldKind::Select => self.choose_native(&subject, option).await,
            _ => self.choose_drawn(&subject, option).await,
        }
    }

    /// The popup of a native dropdown is not part of the page, so the option is set and the events are sent.
    pub async fn choose_native(&mut self, subject: &Subject, wanted: &str) -> Result<Deed> {
        self.reach(subject, true).await?;
        let options: Vec<NativeOption> = self.page.ask(&subject.node, "options").await?;
        let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
        let by_value = || options.iter().position(|option| option.value == wanted);
        let Some(at) = best_match(&labels, wanted, true)?.or_else(by_value) else {
            return Err(missing(subject, wanted, &labels));
        };
        if options[at].disabled {
            refuse!("the option {} of {} is disabled", quote(labels[at], 60), subject.label());
        }
        let before = self.field(&subject.node).await?.value;
        self.acted = true;
        self.page.run::<()>(&subject.node.frame, "choose", json!([subject.node.key, at])).await?;
        Ok(Deed::Filled(Box::new(Filling::new(subject, &before, self.field(&subject.node).await?.value))))
    }

    async fn choose_drawn(&mut self, subject: &Subject, wanted: &str) -> Result<Deed> {
        let known: HashSet<_> = self.before.iter().flat_map(Look::elements).map(|element| element.id).collect();
        let offered = |look: &Look| options_in(look, &known, subject);
        if !subject.element.is(ElementState::Expanded) {
            self.click_on(subject).await?;
        }
        let look = self.look_again().await?;
        // It was open already, and the click closed it.
        if offered(&look).is_empty() && look.elements().count() < known.len() {
            let closed: HashSet<_> = look.elements().map(|element| element.id).collect();
            self.click_on(subject).await?;
            return self.pick_option(subject, wanted, &closed).await;
        }
        let is_there = |look: &Look| offered(look).iter().any(|option| fold(&option.element.name) == fold(wanted));
        if !is_there(&look) && self.page.ask::<Option<u32>>(&subject.node, "typingTarget").await?.is_some() {
            self.strike("Control+a").await?;
            for character in wanted.chars() {
                self.type_character(character).await?;
            }
        }
        self.pick_option(subject, wanted, &known).await
    }

    /// Searches the open list from where it is to its end, and then back to its start.
    async fn pick_option(&mut self, subject: &Subject, wanted: &str, known: &HashSet<ElementId>) -> Result<Deed> {
        let mut seen: Vec<String> = Vec::new();
        let mut directions = vec![Direction::Up, Direction::Down];
        let mut last_view = Vec::new();
        for _ in 0..MOST_SCROLLS {
            let look = self.look_again().await?;
            let options = options_in(&look, known, subject);
            let labels: Vec<_> = options.iter().map(|option| option.element.name.as_str()).collect();
            let scrollbox =
                look.controls().map(Subject::new).filter(|it| it.element.role == "scrollbox").find(|scrollbox| {
                    options.iter().any(|option| scrollbox.element.rect.contains(option.element.rect.center()))
                });
            // A partial match is good only once a whole one can no longer turn up.
            let is_complete = scrollbox.is_none() || directions.len() < 2;
            if let Some(at) = best_match(&labels, wanted, is_complete)? {
                self.click_on(&options[at]).await?;
                let before = subject.element.value.clone().unwrap_or_else(|| subject.element.name.clone());
                return Ok(Deed::Filled(Box::new(Filling::new(subject, &before, labels[at].to_owned()))));
            }
            let unseen: Vec<_> = labels.iter().filter(|label| !seen.iter().any(|it| it == *label)).collect();
            seen.extend(unseen.into_iter().map(|label| (*label).to_owned()).collect::<Vec<_>>());
            let view: Vec<_> =
                options.iter().map(|option| (option.element.name.clone(), option.element.rect.y as i32)).collect();
            if std::mem::replace(&mut last_view, view) == last_view {
                directions.pop();
            }
            let (Some(scrollbox), Some(direction)) = (scrollbox, directions.last()) else { break };
            self.scroll_by(*direction, Some(&scrollbox.node)).await?;
        }
        Err(missing(subject, wanted, &seen))
    }
}

/// What says that it is an option, or else whatever came with opening the list.
fn options_in(look: &Look, known: &HashSet<ElementId>, dropdown: &Subject) -> Vec<Subject> {
    let is_other = |it: &Subject| it.node.identity() != dropdown.node.identity();
    let named = || {
        look.controls()
            .map(Subject::new)
            .filter(is_other)
            .filter(|it| !it.element.name.is_empty() && it.element.value.is_none())
    };
    let new: Vec<_> = named().filter(|it| !known.contains(&it.element.id)).collect();
    if new.is_empty() { named().filter(|it| it.element.role == "option").collect() } else { new }
}

/// The label that equals `wanted`, or if allowed the only one that starts with or holds it.
fn best_match(labels: &[&str], wanted: &str, allow_partial: bool) -> Result<Option<usize>> {
    let folded = fold(wanted);
    let matching =
        |test: &dyn Fn(&str) -> bool| (0..labels.len()).filter(|at| test(&fold(labels[*at]))).collect::<Vec<_>>();
    let whole = matching(&|label| label == folded);
    if !whole.is_empty() || !allow_partial {
        return Ok(whole.first().copied());
    }
    match matching(&|label| label.contains(&folded))[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            let labels: Vec<_> = several.iter().map(|at| labels[*at]).collect();
            refuse!("`option` {} fits several options: {}", quote(wanted, 60), some_of(&labels, 300))
        }
    }
}

fn missing(subject: &Subject, wanted: &str, labels: &[impl AsRef<str>]) -> crate::fault::Fault {
    let offered =
        if labels.is_empty() { "it offered none".to_owned() } else { format!("it has {}", some_of(labels, 350)) };
    crate::fault::Fault::Refused(format!("{} has no option {}; {offered}", subject.label(), quote(wanted, 60)))
}
