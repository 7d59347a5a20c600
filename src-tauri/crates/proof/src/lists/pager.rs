//! A list's pager, by which the agent's own actions are known to turn its pages.

use std::collections::HashSet;

use waymark_protocol::{Action, ListView, Rect, Report};
use waymark_text::Meaning;

/// What the latest action did to a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Next,
    /// Another control of its pager was used.
    Other,
    Scroll,
}

#[derive(Clone, Default)]
pub(super) struct Pager {
    /// The list is on the present page.
    pub is_shown: bool,
    /// Kept until another page has come of it, since that may take its time.
    pub turn: Option<Turn>,
    controls: Vec<Rect>,
    next: Option<Rect>,
    links: HashSet<String>,
}

impl Pager {
    pub fn see(&mut self, view: &ListView) {
        (self.is_shown, self.controls, self.next) = (true, view.pager.clone(), view.next);
        self.links.extend(view.pager_links.iter().cloned());
    }

    /// Says whether the action did no more than move about in the list.
    pub fn note(&mut self, action: &Action, report: &Report) -> bool {
        let target = report.target.as_ref().map(|target| &target.element);
        let hits = |control: &Rect| target.is_some_and(|element| control.contains(element.rect.center()));
        let says_next = target.is_some_and(|element| Meaning::NextPage.is_in(&element.name));
        self.turn = match action {
            _ if !self.is_shown => None,
            Action::Scroll { .. } | Action::Hover { .. } => Some(Turn::Scroll),
            _ if !self.controls.iter().any(hits) => None,
            // Several turns at once pass over pages.
            Action::Click { times: Some(2..), .. } | Action::Click { count: Some(2..), .. } => Some(Turn::Other),
            // Without the pager's word for it, » may as well lead to the last page.
            Action::Click { .. } if self.next.map_or(says_next && self.controls.len() == 1, |next| hits(&next)) => {
                Some(Turn::Next)
            }
            _ => Some(Turn::Other),
        };
        self.turn.is_some() || matches!(action, Action::Navigate { url } if self.links.contains(url))
    }

    /// Whether the view's address is one of the pager's, or would be but for the page's number.
    pub fn leads_to(&self, view: &ListView) -> bool {
        let is_renumbered = |number: String| {
            view.url.match_indices(&number).any(|(at, _)| {
                let (start, end) = (&view.url[..at], &view.url[at + number.len()..]);
                let mut middles = self.links.iter().filter_map(|link| link.strip_prefix(start)?.strip_suffix(end));
                middles.any(|middle| middle.parse::<u32>().is_ok())
            })
        };
        self.links.contains(&view.url) || view.page.map(|page| page.to_string()).is_some_and(is_renumbered)
    }
}
