//! Joins a person's moves into what they meant: a click into a field and its text, a dropdown and its option, a date
//! field and the clicks in its calendar. A move that may be the start of such a run is held until the next tells.

use std::sync::Arc;

use waymark_protocol::{Choice, ElementState, Fact, Verdict};
use waymark_text::{Meaning, fold_tight};

use super::Demonstrated;
use super::moves::{Kind, Move, Subject};
use super::views::View;
use crate::facts::{Effect, label};

#[derive(Default)]
pub(super) struct Meanings {
    held: Vec<Move>,
    /// The dropdown that was last chosen from, while its list stays open for more.
    open_list: Option<Subject>,
    /// A file chooser is opened by a press, and answered much later.
    last_pressed: Option<(Subject, Arc<View>)>,
}

impl Meanings {
    pub fn take(&mut self, mut new: Move) -> Vec<Demonstrated> {
        self.read_key_as_press(&mut new);
        let open_list = self.open_list.take();
        match &new.kind {
            Kind::Nothing => Vec::new(),
            Kind::Press { .. } => self.take_press(new, open_list),
            Kind::Entry { .. } => self.take_entry(new),
            Kind::Key { name, .. } => match (&**name, self.held.last_mut()) {
                ("Enter", Some(last)) if last.is_entry() && last.has_subject_of(&new) => {
                    if let Kind::Entry { submit, .. } = &mut last.kind {
                        *submit = true;
                    }
                    let said = Fact::clauses([last.reply.report.said(), new.reply.report.said()]);
                    last.end_with(new, said);
                    self.flush()
                }
                ("Escape", Some(last)) if last.is_in_widget() && (last.has_opened() || last.is_in_picker()) => {
                    self.flush_without_widget()
                }
                ("Escape", _) if open_list.is_some() => self.flush(),
                _ => self.flush_with(new),
            },
            Kind::Files(names) => {
                let name = names.join(", ");
                if let Some((pressed, view)) = self.last_pressed.take().filter(|_| new.subject.is_none()) {
                    self.held.retain(|held| !held.subject.as_ref().is_some_and(|it| it.is(&pressed)));
                    new.aim_at(pressed, view);
                }
                if let Some(subject) = &new.subject {
                    new.restate(Effect::FileGiven { name, element: label(&subject.element) });
                }
                self.flush_with(new)
            }
            _ => self.flush_with(new),
        }
    }

    /// Gives up waiting for what the held moves may have led to.
    pub fn flush(&mut self) -> Vec<Demonstrated> {
        self.held.drain(..).flat_map(Move::into_actions).collect()
    }

    fn flush_with(&mut self, new: Move) -> Vec<Demonstrated> {
        self.held.push(new);
        self.flush()
    }

    /// Drops what was done to open a list or a picker, and to find the way in it.
    fn flush_without_widget(&mut self) -> Vec<Demonstrated> {
        self.held.truncate(usize::from(self.held.first().is_some_and(|first| !first.is_in_widget())));
        self.flush()
    }

    /// Enter on a suggestion chooses it, as a click would.
    fn read_key_as_press(&mut self, new: &mut Move) {
        let Kind::Key { name, option } = &new.kind else { return };
        let Some(field) = new.subject.clone().filter(|_| name == "Enter") else { return };
        let Some(option) = option.clone().or_else(|| new.suggestion_taken(&field)) else { return };
        if field.has_role(&["select"]) && self.held.is_empty() {
            self.open_list = Some(field);
        }
        new.kind = Kind::Press { button: None, is_double: false, hovered: Vec::new() };
        new.aim_at(option, new.before.clone());
    }

    fn take_entry(&mut self, new: Move) -> Vec<Demonstrated> {
        let opener = self.held.first().filter(|first| first.is_press());
        let is_search = opener.is_some_and(|opener| {
            let is_its_box = |field: &Subject| opener.has_subject_of(&new) || opener.is_new_or_within(field);
            opener.subject.as_ref().is_some_and(|it| it.has_role(&["select"])) && new.subject.iter().any(is_its_box)
        });
        let mut done = Vec::new();
        if !is_search {
            // Typing clicks into the field anyway, and replaces all that it holds.
            self.held.retain(|held| !held.has_subject_of(&new));
            done = self.flush();
        }
        let is_over = new.is_left;
        self.held.push(new);
        if is_over {
            done.extend(self.flush());
        }
        done
    }

    fn take_press(&mut self, mut new: Move, open_list: Option<Subject>) -> Vec<Demonstrated> {
        let Some(subject) = new.subject.clone() else { return Vec::new() };
        self.last_pressed = Some((subject.clone(), new.before.clone()));
        if subject.element.date.is_some() {
            return self.take_day(new, &subject);
        }
        if let Some(last) = self.held.last_mut() {
            let confirms = Meaning::KeepChoice.is_in(&fold_tight(&subject.element.name)) && new.is_on_floating();
            if matches!(last.kind, Kind::Day(_) | Kind::Choice(_)) && confirms && new.has_closed_own_layer(last) {
                let said = last.reply.report.said();
                last.end_with(new, said);
                return self.flush();
            }
        }
        let has_first_half = self.held.last().is_some_and(|last| last.is_press() && last.has_subject_of(&new));
        if let Kind::Press { is_double, .. } = &mut new.kind {
            *is_double &= has_first_half;
            if let Some(first) = self.held.pop_if(|_| *is_double) {
                (new.subject, new.before) = (first.subject, first.before);
                new.reply.report.target = first.reply.report.target;
            }
        }
        if new.turns_calendar(self.held.first()) {
            self.held.push(new);
            return Vec::new();
        }
        if let Some((dropdown, before)) = self.dropdown_of(&new, &subject, open_list) {
            // Such as the line that says that nothing was found.
            if new.reply.report.verdict == Verdict::NoEffect && !new.is_overtaken {
                return Vec::new();
            }
            new.take_place_of(self.held.first());
            self.held.retain(|held| matches!(held.kind, Kind::Choice(_) | Kind::Day(_)));
            let mut done = self.flush();
            let (stays_open, value) = (new.after.element(&subject.node).is_some(), subject.element.name);
            new.kind = Kind::Choice(Choice::One(value.clone()));
            new.restate(Effect::Filled { field: label(&dropdown.element), value });
            self.open_list = stays_open.then(|| dropdown.clone());
            new.aim_at(dropdown, before);
            self.held.push(new);
            if !stays_open {
                done.extend(self.flush());
            }
            return done;
        }
        let is_elsewhere = self.held.first().is_some_and(|first| first.before.element(&subject.node).is_some());
        let mut done = if is_elsewhere { self.flush_without_widget() } else { self.flush() };
        let may_lead_on = subject.element.value.is_some() || new.has_opened() || new.is_overtaken;
        self.held.push(new);
        if !may_lead_on {
            done.extend(self.flush());
        }
        done
    }

    /// The dropdown in which this press has chosen, and the page from before that was opened.
    fn dropdown_of(&self, new: &Move, option: &Subject, open_list: Option<Subject>) -> Option<(Subject, Arc<View>)> {
        let opener = self.held.first().filter(|first| first.is_press());
        let (dropdown, before) = match opener {
            Some(opener) => (opener.subject.clone()?, opener.before.clone()),
            None => (Subject::find(&new.before, open_list?.node)?, new.before.clone()),
        };
        let is_offered =
            option.has_role(&["option"]) || opener.is_none_or(|it| it.before.element(&option.node).is_none());
        let is_entry = option.element.value.is_none() && !option.has_role(&["link", "button", "text", "tab", "switch"]);
        let is_in_list = option.has_role(&["option"]) || new.is_on_floating();
        let name = fold_tight(&option.element.name);
        let shown = dropdown.shown_in(&new.after).map(fold_tight).unwrap_or_default();
        let has_typed = self.held.iter().any(Move::is_entry);
        let is_fixed = dropdown.element.is(ElementState::Readonly) && option.has_role(&["option"]);
        let is_dropdown = dropdown.has_role(&["select"])
            || is_fixed
            || (!has_typed && shown == name && dropdown.shown_in(&before).map(fold_tight).as_ref() != Some(&name));
        // One that opens a further list is a step on the way, as in a tree of regions.
        let leads_on = new.has_opened() && !shown.contains(&name);
        (is_offered && is_entry && is_in_list && is_dropdown && !name.is_empty() && !leads_on)
            .then_some((dropdown, before))
    }

    fn take_day(&mut self, mut new: Move, cell: &Subject) -> Vec<Demonstrated> {
        let date = cell.element.date.clone().unwrap_or_default();
        let opener = self.held.first().filter(|first| first.is_in_widget() || matches!(first.kind, Kind::Day(_)));
        let opened = opener.filter(|it| it.has_opened_days()).and_then(|it| it.subject.clone());
        let Some(field) = new.field_set_to(&date).or(opened) else { return self.flush_with(new) };
        let own = field.clone();
        let is_same = |it: &Move| it.subject.as_ref().is_some_and(|it| it.is(&own));
        let start = opener.filter(|it| it.is_press() || is_same(it)).map_or(&new.before, |it| &it.before).clone();
        let (field, start) = match Subject::find(&start, field.node.clone()) {
            Some(field) => (field, start),
            None => (field, new.before.clone()),
        };
        // A second day for the same field corrects the first, unless the field holds a range.
        let is_range =
            |it: &Move| matches!(&it.kind, Kind::Day(first) if new.shows_day(&field, first) && *first != date);
        if self.held.first().is_some_and(|first| is_same(first) && is_range(first)) {
            self.held.truncate(1);
            return self.flush_with(new);
        }
        new.take_place_of(opener);
        self.held.retain(|held| held.is_press() || !is_same(held));
        let mut done = self.flush_without_widget();
        let stays_open = new.after.floating().any(|(_, it)| it.date.is_some());
        new.restate(Effect::Picked { day: date.clone() });
        new.kind = Kind::Day(date);
        new.aim_at(field, start);
        self.held.push(new);
        if !stays_open {
            done.extend(self.flush());
        }
        done
    }
}
