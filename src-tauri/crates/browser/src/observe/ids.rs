//! An id names one element for as long as it lives and means the same. An identical replacement in the
//! same context inherits it, and nothing else ever gets it.

mod likeness;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use waymark_protocol::{Element, ElementId};

use self::likeness::{Counts, untallied};
use super::{Context, Control, Line, Look};
use crate::page::Node;

/// For how many looks an id outlives its element, to be inherited or to explain a refusal.
const LOOKS_REMEMBERED: u32 = 30;
/// How many lines on each side tell apart controls that are otherwise alike.
const NEIGHBOURS: usize = 4;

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
    /// A digest of the lines around it.
    setting: u64,
    /// Whether counts have told it from a look-alike since it was last shown.
    counts: Counts,
    /// The options that have been chosen in it since it was last shown.
    choices: Vec<String>,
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

    /// A dropdown may show its choice beside itself, and is no other for that.
    pub fn note_choice(&mut self, dropdown: ElementId, option: &str) {
        if let Some(entry) = self.entries.get_mut(&dropdown) {
            entry.choices.push(option.to_owned());
        }
    }

    pub(super) fn assign(&mut self, tab: &str, look: &mut Look) {
        let page = look.document().unwrap_or_default().to_owned();
        self.looks += 1;
        self.forget(tab, &page, look);
        let settings = settings(&look.lines);
        let heirs = self.heirs(look, &settings);
        self.note_look_alikes(look, &heirs);
        for (at, line) in look.lines.iter_mut().enumerate() {
            let (Some(node), Some(control)) = (&line.node, &mut line.control) else { continue };
            let known = self.of_node(node);
            let stays = |entry: &Entry| entry.still_means(control) || self.shows_its_choice(entry, control);
            let returns = |entry: &Entry| entry.is_redrawn_as(control) || self.shows_its_choice(entry, control);
            let kept = known.filter(|id| self.entries.get(id).is_some_and(stays));
            let heir = || heirs.get(&at).copied().filter(|id| returns(&self.entries[id]));
            let id = kept.or_else(heir).unwrap_or_else(|| self.next_id());
            if let Some(old) = known.filter(|old| *old != id).and_then(|old| self.entries.get_mut(&old)) {
                old.standing = Standing::Became(id);
            }
            control.element.id = id;
            self.record(node, control, settings[at], tab, &page);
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
        self.record(node, &control, 0, tab, page);
        control.element
    }

    pub(super) fn mark_shown(&mut self, control: &Control) {
        if let Some(entry) = self.entries.get_mut(&control.element.id) {
            entry.shown = control.element.clone();
            entry.shown_context = control.context.clone();
            entry.counts = Counts::MayChange;
            entry.choices.clear();
        }
    }

    /// Whether all that is new beside a dropdown is what was chosen in it.
    fn shows_its_choice(&self, entry: &Entry, now: &Control) -> bool {
        let is_alike = |role: &str, anchor: &str| entry.shown.role == role && entry.anchor == anchor;
        let is_only_one = || self.entries.values().filter(|it| is_alike(&it.shown.role, &it.anchor)).count() == 1;
        // Among rows, the option may also be the name of the record that has moved up.
        is_alike(&now.element.role, &now.anchor)
            && now.context.adds_only(&entry.choices, &entry.context)
            && (entry.context.lead() == now.context.lead() || is_only_one())
    }

    fn next_id(&mut self) -> ElementId {
        self.last_id += 1;
        self.last_id
    }

    fn record(&mut self, node: &Node, control: &Control, setting: u64, tab: &str, page: &str) {
        let id = control.element.id;
        self.by_node.insert(node.identity(), id);
        let (shown, shown_context, counts, choices) = match self.entries.remove(&id) {
            Some(entry) => (entry.shown, entry.shown_context, entry.counts, entry.choices),
            None => (control.element.clone(), control.context.clone(), Counts::MayChange, Vec::new()),
        };
        let entry = Entry {
            node: node.clone(),
            tab: tab.to_owned(),
            standing: Standing::Live,
            shown,
            shown_context,
            anchor: control.anchor.clone(),
            context: control.context.clone(),
            setting,
            counts,
            choices,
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

    /// By their lines, new elements that are the one and only match for the one and only departed element.
    fn heirs(&self, look: &Look, settings: &[u64]) -> HashMap<usize, ElementId> {
        let departed: Vec<_> = self.entries.values().filter(|entry| entry.standing == Standing::Gone).collect();
        let mut heirs = HashMap::new();
        if departed.is_empty() {
            return heirs;
        }
        let controls =
            look.lines.iter().enumerate().filter_map(|(at, it)| Some((at, it.node.as_ref()?, it.control.as_ref()?)));
        let new: Vec<_> = controls.filter(|(_, node, _)| self.of_node(node).is_none()).collect();
        let mut inherited = HashSet::new();
        for kinship in [Kinship::Context, Kinship::Setting, Kinship::Lead] {
            let mut kin: HashMap<_, (Vec<&Entry>, Vec<usize>)> = HashMap::new();
            for entry in departed.iter().filter(|entry| !inherited.contains(&entry.shown.id)) {
                let mark = kinship.mark(&entry.node, &entry.shown.role, &entry.anchor, &entry.context, entry.setting);
                kin.entry(mark).or_default().0.push(entry);
            }
            for &(at, node, control) in new.iter().filter(|(at, ..)| !heirs.contains_key(at)) {
                let mark = kinship.mark(node, &control.element.role, &control.anchor, &control.context, settings[at]);
                kin.entry(mark).and_modify(|(_, lines)| lines.push(at));
            }
            for (mut entries, lines) in kin.into_values() {
                // Those that left earlier had been replaced already.
                let latest = entries.iter().map(|entry| entry.last_seen).max();
                entries.retain(|entry| Some(entry.last_seen) == latest);
                let ([entry], [at]) = (&entries[..], &lines[..]) else { continue };
                // The last of several that are alike is not known by being left over.
                let is_unchanged =
                    |now: &Control| now.anchor == entry.anchor && now.context.cells == entry.context.cells;
                if kinship != Kinship::Lead || !look.lines[*at].control.as_ref().is_some_and(is_unchanged) {
                    inherited.insert(entry.shown.id);
                    heirs.insert(*at, entry.shown.id);
                }
            }
        }
        heirs
    }

    /// Of the controls whose words have changed, finds those that only a count tells from another, then or now.
    fn note_look_alikes(&mut self, look: &Look, heirs: &HashMap<usize, ElementId>) {
        let is_reworded = |(at, line): (usize, &Line)| {
            let (node, now) = line.node.as_ref().zip(line.control.as_ref())?;
            let entry = self.entries.get(&self.of_node(node).or_else(|| heirs.get(&at).copied())?)?;
            let is_in_row = entry.context.row || now.context.row;
            (entry.anchor != now.anchor || (is_in_row && entry.context.cells != now.context.cells)).then_some(entry)
        };
        let reworded: Vec<_> = look.lines.iter().enumerate().filter_map(is_reworded).collect();
        if reworded.is_empty() {
            return;
        }
        let gist = |role: &str, anchor: &str, context: &Context| digest((role, untallied(anchor), context.gist()));
        let gist_of = |entry: &Entry| gist(&entry.shown.role, &entry.anchor, &entry.context);
        let mut census: HashMap<u64, (u32, u32)> = HashMap::new();
        let was_there = |entry: &&Entry| match entry.standing {
            Standing::Live => entry.last_seen + 1 == self.looks,
            Standing::Gone => entry.last_seen == self.looks,
            Standing::Became(_) => false,
        };
        for entry in self.entries.values().filter(was_there) {
            census.entry(gist_of(entry)).or_default().0 += 1;
        }
        for (_, now) in look.controls() {
            census.entry(gist(&now.element.role, &now.anchor, &now.context)).or_default().1 += 1;
        }
        let has_twin = |entry: &&Entry| census.get(&gist_of(entry)).is_some_and(|&(then, now)| then.max(now) > 1);
        let twins: Vec<_> = reworded.into_iter().filter(has_twin).map(|entry| entry.shown.id).collect();
        for id in twins {
            self.entries.entry(id).and_modify(|entry| entry.counts = Counts::Matter);
        }
    }
}

/// What a redrawn control must share with the one that it replaces, besides its role and name.
#[derive(Clone, Copy, PartialEq)]
enum Kinship {
    Context,
    /// For one of several that are alike.
    Setting,
    /// For one whose context has gained or lost something.
    Lead,
}

impl Kinship {
    fn mark(self, node: &Node, role: &str, anchor: &str, context: &Context, setting: u64) -> u64 {
        let kind = (&node.frame.document, role);
        match self {
            Self::Context => digest((kind, anchor, context.identity())),
            Self::Setting => digest((kind, anchor, &context.cells, setting)),
            Self::Lead => digest((kind, untallied(anchor), context.lead())),
        }
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// For each line, a digest of its neighbours' words.
fn settings(lines: &[Line]) -> Vec<u64> {
    let own: Vec<_> = lines.iter().map(|it| digest((&it.cells, it.control.as_ref().map(|it| &it.anchor)))).collect();
    let around = |at: usize| (&own[at.saturating_sub(NEIGHBOURS)..at], &own[at..own.len().min(at + NEIGHBOURS + 1)]);
    (0..own.len()).map(|at| digest(around(at))).collect()
}

impl Entry {
    fn still_means(&self, now: &Control) -> bool {
        let is_in_row = (self.context.row || now.context.row) && !self.context.is_regrouped(&now.context);
        self.shown.role == now.element.role
            && self.counts.same_name(&self.anchor, &now.anchor)
            && (!is_in_row || self.context.is_of_same_thing(&now.context, self.counts))
    }

    /// Another element has only its context to show that it is the same, in a row or not.
    fn is_redrawn_as(&self, now: &Control) -> bool {
        self.counts.same_name(&self.anchor, &now.anchor) && self.context.is_of_same_thing(&now.context, self.counts)
    }

    /// Whether text that `find` turned up is still in its element, which holds `now`.
    pub fn still_says(&self, now: &str) -> bool {
        self.shown.role != "text" || now.contains(&self.anchor)
    }

    /// Whether the text around it still says what it said when the caller last saw it, prices included.
    pub fn reads_as_shown(&self) -> bool {
        self.shown_context.reads_as(&self.context, self.counts)
    }
}
