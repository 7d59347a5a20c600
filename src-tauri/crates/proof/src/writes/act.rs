//! An action, as far as it bears on writes.

use waymark_protocol::{Action, Button, Element, Gesture, Notice, Observation, Place};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Text {
        text: String,
        submit: bool,
    },
    Choice(String),
    /// As YYYY-MM-DD.
    Day(String),
    Files(Vec<String>),
    Click,
    Enter,
    /// Any other key, a right click or a drag.
    Touch,
    /// It leaves the page by the browser's own means.
    Leave,
    /// It looks, waits, or answers a box.
    Other,
}

pub struct Act<'a> {
    pub input: &'a Input,
    /// The browser's number for it. What only looks or moves has none.
    pub deed: Option<u32>,
    pub step: u32,
    pub target: Option<&'a Element>,
    pub place: &'a Place,
    pub before: &'a Observation,
    pub after: &'a Observation,
    pub said: &'a [Notice],
}

impl Input {
    fn key(key: &str) -> Self {
        if key.to_lowercase().ends_with("enter") { Self::Enter } else { Self::Touch }
    }

    /// Whether it may send a form.
    pub(super) fn presses(&self) -> bool {
        matches!(self, Self::Click | Self::Enter | Self::Text { submit: true, .. })
    }
}

impl From<&Action> for Input {
    fn from(action: &Action) -> Self {
        match action {
            Action::Type { text, submit, .. } => Self::Text { text: text.clone(), submit: *submit },
            Action::Select { option, .. } => Self::Choice(option.labels().join(", ")),
            Action::SetDate { date, .. } => Self::Day(date.clone()),
            Action::Upload { path, .. } => {
                Self::Files(path.iter().map(|path| path.rsplit(['/', '\\']).next().unwrap_or(path).into()).collect())
            }
            Action::Click { button: Some(Button::Right), .. } => Self::Touch,
            Action::Click { .. } => Self::Click,
            Action::Press { key, .. } => Self::key(key),
            Action::Drag { .. } => Self::Touch,
            Action::Navigate { .. } | Action::Back {} | Action::CloseTab { .. } => Self::Leave,
            Action::Observe {}
            | Action::Hover { .. }
            | Action::SelectText { .. }
            | Action::Scroll { .. }
            | Action::Dialog { .. }
            | Action::SwitchTab { .. }
            | Action::Find { .. }
            | Action::Read { .. }
            | Action::Wait { .. } => Self::Other,
        }
    }
}

impl From<&Gesture> for Input {
    fn from(gesture: &Gesture) -> Self {
        match gesture {
            Gesture::Type { text, enter, .. } => Self::Text { text: text.clone(), submit: *enter },
            Gesture::Click { .. } | Gesture::DoubleClick { .. } => Self::Click,
            Gesture::Key { key } => Self::key(key),
            Gesture::RightClick { .. } | Gesture::Drag { .. } => Self::Touch,
            Gesture::Hover { .. } | Gesture::Scroll { .. } | Gesture::Wait { .. } => Self::Other,
        }
    }
}

impl Act<'_> {
    /// Whether it took rows off a list or changed the address, as a search or a filter does.
    pub(super) fn narrows(&self) -> bool {
        let rows = |page: &Observation| -> Vec<Vec<String>> {
            page.passages.iter().filter(|it| it.list.is_some()).map(|it| it.cells.clone()).collect()
        };
        let (before, after) = (rows(self.before), rows(self.after));
        let is_same_view =
            self.before.shown == self.after.shown && self.before.viewport.scroll_y == self.after.viewport.scroll_y;
        let is_gone = |row: &Vec<String>| after.iter().all(|other| other.first() != row.first());
        self.before.url != self.after.url || (is_same_view && before.iter().any(is_gone))
    }
}
