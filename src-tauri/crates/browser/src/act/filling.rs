//! What was put into a field, and whether the field kept it.

use jiff::civil::Date;
use waymark_protocol::{Element, Fact};
use waymark_text::day;

use super::turn::Subject;
use crate::facts::Effect;
use crate::observe::Look;
use crate::page::Node;

pub(super) struct Filling {
    pub node: Node,
    pub element: Element,
    pub label: Fact,
    pub before: String,
    /// What the field held straight after the input.
    pub entered: String,
    /// `entered` is what counts, whatever the field shows by the end.
    pub is_final: bool,
    /// No other way of writing what was wanted will do, as in code.
    pub is_literal: bool,
    pub wanted: Option<String>,
    pub day: Option<Date>,
    pub secret: bool,
}

impl Filling {
    pub fn new(subject: &Subject, before: &str, entered: String) -> Self {
        Self {
            node: subject.node.clone(),
            element: subject.element.clone(),
            label: subject.label(),
            before: before.to_owned(),
            entered,
            is_final: false,
            is_literal: false,
            wanted: None,
            day: None,
            secret: false,
        }
    }

    pub fn wanting(self, text: &str) -> Self {
        Self { wanted: Some(text.to_owned()), ..self }
    }

    /// What the page shows in the field, unless that does not count.
    fn shown(&self, after: Option<&Look>) -> Option<String> {
        let now = successor(after.filter(|_| !self.is_final && !self.secret)?, &self.node, &self.element)?.element;
        Some(now.value.unwrap_or(now.name))
    }

    /// What was entered as the listing has it, with the marks for headings and bold.
    fn with_marks(&self, after: Option<&Look>) -> Option<String> {
        let listed = successor(after.filter(|_| self.is_final)?, &self.node, &self.element)?.element.value?;
        let bare = |text: &str| text.replace(['#', '*', ' '], "");
        (bare(&listed) == bare(&self.entered)).then_some(listed)
    }

    /// The field holds something else than was asked, and not just another way of writing it.
    pub fn falls_short(&self, after: Option<&Look>) -> bool {
        let shown = self.shown(after);
        let holds = shown.as_ref().unwrap_or(&self.entered);
        match (self.day, &self.wanted) {
            (Some(day), _) => shown.is_some() && !day::may_show(holds, day),
            (None, Some(wanted)) if self.is_literal || self.secret => wanted.trim() != holds.trim(),
            (None, Some(wanted)) => !is_rewriting(holds, wanted),
            (None, None) => false,
        }
    }

    /// What to say, and whether that is a change.
    pub fn read_back(&self, after: Option<&Look>) -> (Effect, bool) {
        let shown = self.shown(after);
        let holds = shown.as_ref().unwrap_or(&self.entered);
        let changed = *holds != self.before;
        let missed = self.wanted.clone().filter(|wanted| wanted.trim() != holds.trim());
        let (field, value) = (self.label.clone(), holds.clone());
        let said = match (self.day, missed) {
            (_, Some(_)) if self.secret => Effect::NotFilledHidden { field },
            _ if self.secret && changed => Effect::FilledHidden { field },
            _ if self.secret => Effect::AlreadyFilledHidden { field },
            (Some(day), _) if shown.is_none() => return (Effect::Picked { day: day.to_string() }, true),
            (Some(day), _) if !day::may_show(holds, day) => match changed {
                true => Effect::PickedOtherwise { day: day.to_string(), field, value },
                false => Effect::PickedInVain { day: day.to_string(), field, value },
            },
            (_, Some(wanted)) if changed => Effect::FilledOtherwise { field, value, wanted },
            (_, Some(wanted)) => Effect::NotFilled { field, value, wanted },
            _ if changed => Effect::Filled { field, value: self.with_marks(after).unwrap_or(value) },
            _ => Effect::AlreadyFilled { field, value },
        };
        (said, changed)
    }
}

/// A field in a later look, or the one that was drawn in its place.
pub(super) fn successor(look: &Look, node: &Node, was: &Element) -> Option<Subject> {
    let fields = || look.controls().filter(|(other, _)| other.frame.document == node.frame.document);
    let is_twin = |it: &Element| {
        it.value.is_some()
            && (it.id == was.id || (it.role == was.role && it.name == was.name && it.rect.contains(was.rect.center())))
    };
    let same = fields().find(|(other, _)| other.key == node.key);
    same.or_else(|| fields().find(|(_, control)| is_twin(&control.element))).map(Subject::new)
}

/// Whether a field has only put the text in its own form: with a mask, a unit, more decimals or a completion.
fn is_rewriting(held: &str, wanted: &str) -> bool {
    let only = |text: &str, keep: fn(char) -> bool| text.to_lowercase().replace(|it| !keep(it), "");
    let (letters, wanted_letters) = (only(held, char::is_alphanumeric), only(wanted, char::is_alphanumeric));
    if let Some(number) = wanted.trim().replace(',', "").parse::<f64>().ok().filter(|it| it.is_finite()) {
        let digits = only(held, |it| it.is_ascii_digit() || ".,-".contains(it));
        let readings = [digits.replace(',', ""), digits.replace('.', "").replace(',', ".")];
        let is_masked =
            wanted.chars().all(|it| it.is_ascii_digit()) && letters == wanted_letters && digits.parse::<f64>().is_err();
        return is_masked || held == wanted || readings.iter().any(|it| it.parse() == Ok(number));
    }
    let today = jiff::ZonedDateTime::now().date();
    match day::read(wanted).and_then(|reading| reading.date(today)) {
        Ok(date) if day::may_show(held, date) => true,
        _ if wanted_letters.is_empty() => letters.is_empty(),
        _ => letters.contains(&wanted_letters),
    }
}
