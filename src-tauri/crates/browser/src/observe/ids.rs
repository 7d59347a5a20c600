//! An id names one element for as long as it lives and means the same. An identical replacement in the
//! same context inherits it, and nothing else ever gets it.

use std::collections::HashMap;

use waymark_protocol::{Element, ElementId};

use super::{Context, Control, Look};
use crate::page::Node;

/// For how many looks an id outlives its element, to be inherited or to explain a refusal.
const LOOKS_REMEMBERED: u32 = 30;

#[derive(Default)]
pub(crate) struct Ids {
    entries: HashMap<ElementId, Entry>,
    by_node: HashMap<(String, u32), ElementId>,
    last_id: ElementId,
    looks: u32,
}

pub(crate) struct Entry {
    pub node: Node,
    pub tab: String,
    pub standing: Standing,
    /// As the caller was last shown it.
    pub shown: Element,
    shown_context: Context,
    anchor: String,
    context: Context,
    /// The top-level document that it belongs to.
    page: String,
    last_seen: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    Live,
    Gone,
    /// The element is still there, but means something else and has this id now.
    Became(ElementId),
}

impl Ids {
    pub fn get(&self, id: ElementId) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn of_node(&self, node: &Node) -> Option<ElementId> {
        self.by_node.get(&node.identity()).copied()
    }

    pub fn was_given(&self, id: ElementId) -> bool {
        (1..=self.last_id).contains(&id)
    }

    pub(super) fn assign(&mut self, tab: &str, look: &mut Look) {
        let page = look.document().unwrap_or_default().to_owned();
        self.looks += 1;
        self.forget(tab, &page, look);
        let mut heirs = self.heirs(look);
        for line in &mut look.lines {
            let (Some(node), Some(control)) = (&line.node, &mut line.control) else { continue };
            let known = self.of_node(node);
            let kept = known.filter(|id| self.entries.get(id).is_some_and(|entry| entry.still_means(control)));
            let id = kept.or_else(|| heirs.remove(&node.identity())).unwrap_or_else(|| self.next_id());
            if let Some(old) = known.filter(|old| *old != id).and_then(|old| self.entries.get_mut(&old)) {
                old.standing = Standing::Became(id);
            }
            control.element.id = id;
            self.record(node, control, tab, &page);
        }
    }

    /// An id for plain text that `find` turned up, so that it can be scrolled to or clicked.
    pub(super) fn for_text(
        &mut self,
        node: &Node,
        mut element: Element,
        opening: &str,
        tab: &str,
        page: &str,
    ) -> Element {
        let known = self.by_node.get(&node.identity()).and_then(|id| self.entries.get(id));
        if let Some(entry) = known.filter(|entry| entry.shown.role != element.role || entry.shown.name == element.name)
        {
            return Element { id: entry.shown.id, ..element };
        }
        element.id = self.next_id();
        let (anchor, context) = (opening.to_owned(), Context::default());
        let control = Control { key: node.key, element, anchor, context, outside: false, turn: None, restless: false };
        self.record(node, &control, tab, page);
        control.element
    }

    pub(super) fn mark_shown(&mut self, control: &Control) {
        if let Some(entry) = self.entries.get_mut(&control.element.id) {
            entry.shown = control.element.clone();
            entry.shown_context = control.context.clone();
        }
    }

    fn next_id(&mut self) -> ElementId {
        self.last_id += 1;
        self.last_id
    }

    fn record(&mut self, node: &Node, control: &Control, tab: &str, page: &str) {
        let id = control.element.id;
        self.by_node.insert(node.identity(), id);
        let (shown, shown_context) = match self.entries.remove(&id) {
            Some(entry) => (entry.shown, entry.shown_context),
            None => (control.element.clone(), control.context.clone()),
        };
        let entry = Entry {
            node: node.clone(),
            tab: tab.to_owned(),
            standing: Standing::Live,
            shown,
            shown_context,
            anchor: control.anchor.clone(),
            context: control.context.clone(),
            page: page.to_owned(),
            last_seen: self.looks,
        };
        self.entries.insert(id, entry);
    }

    fn forget(&mut self, tab: &str, page: &str, look: &Look) {
        for node in &look.gone {
            let id = self.by_node.remove(&node.identity());
            if let Some(entry) = id.and_then(|id| self.entries.get_mut(&id)) {
                (entry.standing, entry.last_seen) = (Standing::Gone, self.looks);
            }
        }
        let is_stale =
            |entry: &Entry| entry.standing != Standing::Live && entry.last_seen + LOOKS_REMEMBERED < self.looks;
        let count = self.entries.len();
        self.entries.retain(|_, entry| !is_stale(entry) && (entry.tab != tab || entry.page == page));
        if self.entries.len() < count {
            self.by_node.retain(|_, id| self.entries.contains_key(id));
        }
    }

    /// New elements that are the one and only match for the one and only departed element of their meaning.
    fn heirs(&self, look: &Look) -> HashMap<(String, u32), ElementId> {
        let meaning = |node: &Node, role: &str, anchor: &str, context: &Context| {
            (node.frame.document.clone(), role.to_owned(), anchor.to_owned(), context.identity().join("\n"))
        };
        let mut matches: HashMap<_, (Vec<ElementId>, Vec<&Node>)> = HashMap::new();
        for (id, entry) in self.entries.iter().filter(|(_, entry)| entry.standing == Standing::Gone) {
            let meant = meaning(&entry.node, &entry.shown.role, &entry.anchor, &entry.context);
            matches.entry(meant).or_default().0.push(*id);
        }
        if matches.is_empty() {
            return HashMap::new();
        }
        for (node, control) in look.controls().filter(|(node, _)| !self.by_node.contains_key(&node.identity())) {
            let meant = meaning(node, &control.element.role, &control.anchor, &control.context);
            matches.entry(meant).and_modify(|(_, heirs)| heirs.push(node));
        }
        let unique = matches.into_values().filter(|(ids, heirs)| ids.len() == 1 && heirs.len() == 1);
        unique.map(|(ids, heirs)| (heirs[0].identity(), ids[0])).collect()
    }
}

impl Entry {
    fn still_means(&self, now: &Control) -> bool {
        let is_same_row = || {
            !(self.context.row || now.context.row) || one_holds_other(&self.context.identity(), &now.context.identity())
        };
        self.shown.role == now.element.role && self.anchor == now.anchor && is_same_row()
    }

    /// Whether text that `find` turned up is still in its element, which holds `now`.
    pub fn still_says(&self, now: &str) -> bool {
        self.shown.role != "text" || now.contains(&self.anchor)
    }

    /// Whether the text around it still says what it said when the caller last saw it, prices included.
    pub fn reads_as_shown(&self) -> bool {
        one_holds_other(&self.shown_context.cells, &self.context.cells)
    }
}

impl Context {
    /// The cells that say which thing this is. A count or a price can change while the thing stays.
    fn identity(&self) -> Vec<&str> {
        let is_amount = |cell: &str| {
            let digits = cell.chars().filter(char::is_ascii_digit).count();
            let is_price = cell.contains(['¥', '￥', '$', '€', '£', '元']);
            digits > 0
                && (is_price || digits <= 3)
                && !cell.contains(':')
                && !cell.chars().any(|it| it.is_alphabetic() && it != '元')
        };
        let cells = self.cells.iter().enumerate();
        cells.filter(|(at, cell)| *at == 0 || !is_amount(cell)).map(|(_, cell)| cell.as_str()).collect()
    }
}

/// Text may be added, as an error message is, or be out of reach, as a wide table's last column is.
fn one_holds_other(a: &[impl AsRef<str>], b: &[impl AsRef<str>]) -> bool {
    // The script masks digits that keep changing by themselves with `#`.
    let words = |cell: &str| cell.replace(|it: char| it == '#' || it.is_ascii_digit(), "");
    let is_same = |a: &str, b: &str| a == b || (a.contains('#') != b.contains('#') && words(a) == words(b));
    let (a, b): (Vec<&str>, Vec<&str>) = (a.iter().map(AsRef::as_ref).collect(), b.iter().map(AsRef::as_ref).collect());
    let (fewer, more) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    fewer.iter().all(|cell| more.iter().any(|other| is_same(cell, other)))
}
