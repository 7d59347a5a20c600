//! Takes hidden values out of a look.

use super::Look;
use crate::mask::Mask;

impl Mask {
    /// Done before anything is searched, compared or cut short.
    pub fn look(&self, look: &mut Look) {
        if self.is_empty() {
            return;
        }
        self.split_secrets(look);
        self.texts([&mut look.url, &mut look.title]);
        self.texts(look.passages.iter_mut().flat_map(|it| [&mut it.cells, &mut it.markup, &mut it.standing]).flatten());
        self.texts(look.changes.lists().into_iter().flatten());
        for notice in look.notices.iter_mut().map(|posted| &mut posted.notice) {
            self.texts(notice.field.iter_mut().chain([&mut notice.text]));
        }
        for line in &mut look.lines {
            self.texts(line.cells.iter_mut().chain(&mut line.picture));
            if let Some(control) = &mut line.control {
                self.element(&mut control.element);
                self.texts(&mut control.context.cells);
            }
        }
    }

    /// A link or a cell in the middle of a value spreads it over several lines.
    fn split_secrets(&self, look: &mut Look) {
        let parts = self.secrets.scrub_across(look.lines.iter_mut().flat_map(|line| match &mut line.control {
            Some(control) => std::slice::from_mut(&mut control.element.name),
            None => &mut line.cells[..],
        }));
        // A control's context leaves out other controls, and so may hold a value with a hole in it.
        let holds_part = |text: &String| parts.iter().any(|part| part.len() > 1 && text.contains(part));
        for control in look.lines.iter_mut().filter_map(|line| line.control.as_mut()) {
            if holds_part(&control.element.context) {
                control.forget_context(holds_part);
            }
            control.element.typed.take_if(|typed| holds_part(typed));
        }
        let parts = self.secrets.scrub_across(look.passages.iter_mut().flat_map(|passage| &mut passage.cells));
        for standing in look.passages.iter_mut().map(|passage| &mut passage.standing) {
            if standing.iter().any(|cell| parts.iter().any(|part| !part.is_empty() && cell.contains(part))) {
                standing.clear();
            }
        }
        let changes = &mut look.changes;
        for list in [&mut changes.added, &mut changes.removed, &mut changes.elsewhere, &mut changes.passing] {
            self.secrets.scrub_across(list);
        }
    }
}
