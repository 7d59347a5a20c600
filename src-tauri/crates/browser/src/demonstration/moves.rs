//! One input of the person's, with the page before and after it.

use std::sync::Arc;

use waymark_protocol::{Action, Button, Choice, Element, ElementState, Fact, Report, Target, Verdict};
use waymark_text::{day, fold_tight};

use super::Demonstrated;
use super::views::View;
use crate::Reply;
use crate::facts::{Effect, Mention, label};
use crate::page::Node;

#[derive(Clone)]
pub(super) struct Subject {
    pub node: Node,
    pub element: Element,
}

impl Subject {
    pub fn find(view: &View, node: Node) -> Option<Self> {
        Some(Self { element: view.element(&node)?.clone(), node })
    }

    pub fn is(&self, other: &Self) -> bool {
        self.node.identity() == other.node.identity()
    }

    pub fn has_role(&self, roles: &[&str]) -> bool {
        roles.contains(&&*self.element.role)
    }

    /// What it shows as its value in a later view.
    pub fn shown_in<'a>(&self, view: &'a View) -> Option<&'a str> {
        view.element(&self.node).map(|now| now.value.as_deref().unwrap_or(&now.name))
    }
}

pub(super) enum Kind {
    Press { button: Option<Button>, is_double: bool, hovered: Vec<Subject> },
    Drag(Element),
    Entry { text: String, is_day: bool, submit: bool },
    Choice(Choice),
    Day(String),
    Files(Vec<String>),
    Key { name: String, option: Option<Subject> },
    Plain(Action),
    Nothing,
}

pub(super) struct Move {
    pub kind: Kind,
    pub subject: Option<Subject>,
    pub before: Arc<View>,
    pub after: Arc<View>,
    pub reply: Reply,
    /// The person has left its field.
    pub is_left: bool,
    /// The next came before the page was at rest, and may be the other half of a double click.
    pub is_overtaken: bool,
}

impl Move {
    pub fn is_press(&self) -> bool {
        matches!(self.kind, Kind::Press { .. })
    }

    pub fn is_entry(&self) -> bool {
        matches!(self.kind, Kind::Entry { .. })
    }

    pub fn has_subject_of(&self, other: &Self) -> bool {
        self.subject.as_ref().zip(other.subject.as_ref()).is_some_and(|(ours, theirs)| ours.is(theirs))
    }

    pub fn is_on_floating(&self) -> bool {
        let is_it =
            |subject: &Subject| self.before.floating().any(|(node, _)| node.identity() == subject.node.identity());
        self.subject.as_ref().is_some_and(is_it)
    }

    pub fn is_in_picker(&self) -> bool {
        self.is_press() && self.is_on_floating() && self.is_on_arrow()
    }

    /// A press that does no more than enter a field, or open or turn its picker.
    pub fn is_in_widget(&self) -> bool {
        let is_on_field = self.subject.as_ref().is_some_and(|it| it.has_role(&["input", "textarea", "select"]));
        let is_in_place = self.is_press() && self.before.is_same_page(&self.after);
        is_in_place && (is_on_field || self.has_opened_days() || self.is_in_picker())
    }

    pub fn has_opened_days(&self) -> bool {
        self.is_press()
            && self.after.floating().any(|(node, it)| it.date.is_some() && self.before.element(node).is_none())
    }

    pub fn shows_day(&self, field: &Subject, date: &str) -> bool {
        let shown = field.shown_in(&self.after).zip(date.parse().ok());
        shown.is_some_and(|(shown, date)| day::may_show(shown, date))
    }

    /// It has brought up a list or a calendar. A dialog is a place of its own, and no part of one field.
    pub fn has_opened(&self) -> bool {
        let new = || self.after.floating().filter(|(node, _)| self.before.element(node).is_none()).map(|(_, it)| it);
        let is_dialog = new().any(|it| matches!(&*it.role, "dialog" | "overlay")) && !new().any(|it| it.date.is_some());
        let is_form = new().filter(|it| it.value.is_some()).count() > 2 && !new().any(|it| it.date.is_some());
        self.is_press() && self.before.is_same_page(&self.after) && new().next().is_some() && !is_dialog && !is_form
    }

    pub fn is_new_or_within(&self, field: &Subject) -> bool {
        let is_within = |own: &Subject| own.element.rect.contains(field.element.rect.center());
        self.before.element(&field.node).is_none() || self.subject.as_ref().is_some_and(is_within)
    }

    /// The button belongs to the picker or the list, and not to a dialog around the field.
    pub fn has_closed_own_layer(&self, chosen: &Self) -> bool {
        let stays = |it: &Subject| self.after.element(&it.node).is_some();
        chosen.subject.as_ref().is_some_and(stays) && !self.subject.as_ref().is_some_and(stays)
    }

    /// A press on an arrow, or on a month or a year of a picker that `opener` brought up.
    pub fn turns_calendar(&self, opener: Option<&Self>) -> bool {
        let Some(subject) = &self.subject else { return false };
        let is_in_its_picker = opener.is_some_and(|opener| {
            let is_still_open = self.after.floating().any(|(node, _)| opener.before.element(node).is_none());
            opener.has_opened_days() && is_still_open && opener.before.element(&subject.node).is_none()
        });
        self.is_on_floating() && (self.is_on_arrow() || is_in_its_picker)
    }

    fn is_on_arrow(&self) -> bool {
        let Some((subject, look)) = self.subject.as_ref().zip(self.before.look.as_ref()) else { return false };
        look.controls().any(|(node, it)| it.turn.is_some() && node.identity() == subject.node.identity())
    }

    /// The field that has come to show the day.
    pub fn field_set_to(&self, date: &str) -> Option<Subject> {
        let date = date.parse().ok()?;
        let (node, _) = self.after.look.as_ref()?.controls().find(|(node, now)| {
            let value = now.element.value.as_ref().filter(|value| day::may_show(value, date));
            value.is_some() && self.before.element(node).is_some_and(|was| was.value.as_ref() != value)
        })?;
        Subject::find(&self.before, node.clone())
    }

    /// The entry of a list that has closed, whose words the field has taken on.
    pub fn suggestion_taken(&self, field: &Subject) -> Option<Subject> {
        let now =
            field.shown_in(&self.after).filter(|now| !now.is_empty() && field.shown_in(&self.before) != Some(now));
        let now = fold_tight(now?);
        let gone =
            || self.before.floating().filter(|(node, it)| it.value.is_none() && self.after.element(node).is_none());
        let exact = gone().find(|(_, it)| fold_tight(&it.name) == now);
        let (node, element) = exact.or_else(|| gone().find(|(_, it)| fold_tight(&it.name).starts_with(&now)))?;
        Some(Subject { node: node.clone(), element: element.clone() })
    }

    pub fn aim_at(&mut self, subject: Subject, before: Arc<View>) {
        self.reply.report.target = Some(Target { element: subject.element.clone(), point: None });
        if let Some(place) = &mut self.reply.place {
            place.control.clone_from(&subject.element.name);
        }
        (self.subject, self.before) = (Some(subject), before);
    }

    /// A list or a picker floats outside the form that its field is sent with.
    pub fn take_place_of(&mut self, opener: Option<&Self>) {
        if let Some(place) = opener.and_then(|it| it.reply.place.clone()) {
            self.reply.place = Some(place);
        }
    }

    /// What went on inside a widget is not worth telling, and where the page went is.
    pub fn restate(&mut self, effect: Effect) {
        let report = &mut self.reply.report;
        let rest = (!self.before.is_same_page(&self.after)).then(|| report.said());
        report.restate(Mention::Line { clauses: Fact::clauses([effect.into()].into_iter().chain(rest)) });
        report.verdict = Verdict::Changed;
    }

    /// It goes on to the end of a later move.
    pub fn end_with(&mut self, last: Self, said: impl Into<Fact>) {
        let target = self.reply.report.target.take();
        self.reply = Reply { report: Report { target, verdict: Verdict::Changed, ..last.reply.report }, ..last.reply };
        self.reply.report.restate(said);
        self.after = last.after;
    }

    /// A click that only puts the caret somewhere, or lands beside everything, is no step.
    fn is_idle(&self, subject: &Subject) -> bool {
        let report = &self.reply.report;
        let has_done_little = report.added.is_empty() && self.before.is_same_page(&self.after);
        subject.has_role(&["file"]) || (subject.has_role(&["text"]) && has_done_little && !self.has_changed_state())
    }

    fn has_changed_state(&self) -> bool {
        let ticks = |view: &View| view.seen.elements.iter().filter(|it| it.is(ElementState::Checked)).count();
        ticks(&self.before) != ticks(&self.after) && self.reply.report.removed.is_empty()
    }

    pub fn into_actions(self) -> Vec<Demonstrated> {
        let id = self.subject.as_ref().filter(|it| !self.is_press() || !self.is_idle(it)).map(|it| it.element.id);
        let (mut before, screenshot) = (self.before.seen.clone(), self.before.picture.get().cloned());
        // A long page's listing leaves some controls out.
        let mut list = |element: &Element| {
            if before.elements.iter().all(|it| it.id != element.id) {
                before.elements.push(element.clone());
            }
        };
        self.subject.iter().for_each(|it| list(&it.element));
        let mut hovers = Vec::new();
        let action = match (self.kind, id) {
            (Kind::Press { button, is_double, hovered }, Some(id)) => {
                hovered.iter().for_each(|it| list(&it.element));
                hovers = hovered;
                Action::Click { id, button, count: is_double.then_some(2), times: None }
            }
            (Kind::Drag(onto), Some(id)) => {
                list(&onto);
                Action::Drag { id, to: onto.id, side: None }
            }
            (Kind::Entry { text: date, is_day: true, submit: false } | Kind::Day(date), Some(id))
                if !date.is_empty() =>
            {
                Action::SetDate { id, date }
            }
            (Kind::Entry { text, submit, .. }, Some(id)) => Action::Type { id, text, submit, replace: None },
            (Kind::Choice(option), Some(id)) => Action::Select { id, option },
            (Kind::Files(path), Some(id)) => Action::Upload { id, path },
            (Kind::Key { name: key, .. }, _) => Action::Press { key, times: None },
            (Kind::Plain(action), _) => action,
            _ => return Vec::new(),
        };
        // The page was looked at with its menus open. Before each hover, what that brought up was not there.
        let chain: Vec<_> = hovers.iter().map(|it| it.element.id).chain(id).collect();
        let shown_up_to = |at: usize| {
            let mut page = before.clone();
            page.elements.retain(|it| !chain[at + 1..].contains(&it.id));
            page
        };
        let hover = |(at, Subject { element, .. })| {
            let report = Report::new(Verdict::Changed, Effect::MenuShown { element: label(&element) });
            let (action, target) = (Action::Hover { id: element.id }, Some(Target { element, point: None }));
            let (report, observation) = (Report { target, ..report }, shown_up_to(at + 1));
            let reply = Reply { report, observation, deed: None, place: None, said: Vec::new() };
            Demonstrated { action, before: shown_up_to(at), screenshot: screenshot.clone(), reply }
        };
        let mut done: Vec<_> = hovers.into_iter().enumerate().map(hover).collect();
        done.push(Demonstrated { action, before, screenshot, reply: self.reply });
        done
    }
}
