//! What was entered, from the moment when it is typed or picked until a write carries it.

use waymark_protocol::{Element, ElementId, ElementState, Entry, MASK, Observation, Rect, Shown, Source, WriteState};
use waymark_text::Meaning;

use super::act::{Act, Input};
use super::values::{TICKED, UNTICKED, are_same, held_by, is_distinctive, is_label, is_typed_into, letters, shows};

/// A click that fills more fields than these has opened a record.
const MOST_FILLED_BY_A_PICK: usize = 2;
const TALLEST_LIST: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Text,
    Secret,
    /// Sent as an id, as a rule.
    Choice,
    /// A choice that no field shows.
    Pick,
    Tick,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Open,
    /// A search, a sign-in or a refused write has had it.
    Used,
    /// Its dialog or step has closed, and a later write may yet carry it.
    Stowed,
    /// Its page was left.
    Abandoned,
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub label: String,
    pub before: Option<String>,
    pub entered: String,
    pub kind: Kind,
    pub stage: Stage,
    pub is_search: bool,
    pub deed: u32,
    pub element: ElementId,
    pub form: String,
    pub url: String,
    /// The row that its field stands in.
    pub row: Vec<String>,
    pub record: String,
    pub in_dialog: bool,
    pub source: Source,
}

#[derive(Clone, Default)]
pub(super) struct Drafts {
    pub all: Vec<Draft>,
    pub typed: Vec<String>,
}

impl Draft {
    fn new(act: &Act, field: &Element, entered: &str, kind: Kind) -> Self {
        let names = || [&field.name].into_iter().chain(field.captions.first().filter(|_| is_typed_into(field)));
        let label = names().chain(&act.place.row).find(|name| !name.is_empty()).unwrap_or(&field.role);
        let before = held_by(field).filter(|_| kind != Kind::Secret);
        Self {
            label: label.trim_matches(|it: char| it.is_whitespace() || ":：*".contains(it)).into(),
            before: before.map(String::from),
            entered: entered.into(),
            kind,
            stage: Stage::Open,
            is_search: names().any(|name| Meaning::Search.is_in(name)),
            deed: act.deed.unwrap_or_default(),
            element: field.id,
            form: act.place.form.clone(),
            url: act.place.frame_url.clone(),
            row: act.place.row.clone(),
            record: act.place.record(),
            in_dialog: !act.place.dialog.is_empty(),
            source: Source {
                step: act.step,
                observation: act.before.id,
                rect: field.rect,
                text: entered.into(),
                run: None,
            },
        }
    }

    pub fn entry(&self, state: WriteState) -> Entry {
        Entry {
            label: self.label.clone(),
            before: self.before.clone(),
            entered: self.entered.clone(),
            after: None,
            state,
        }
    }

    pub fn is_change(&self) -> bool {
        self.before.as_deref().is_none_or(|before| before.trim() != self.entered.trim())
    }

    /// It waits on the present page for something to send it.
    pub fn is_waiting(&self) -> bool {
        self.stage == Stage::Open && !self.is_search && self.is_change()
    }

    pub fn is_held_by(&self, field: &Element) -> bool {
        let is_its_field = field.id == self.element || is_label(&field.name, &self.label);
        // Some dropdowns take the name of their choice.
        let is_named_so = self.kind == Kind::Choice && field.name == self.entered;
        held_by(field).is_some_and(|held| is_named_so || (is_its_field && are_same(held, &self.entered)))
    }

    /// It only served to find a place, to which this action has gone, as with the box above a menu.
    fn leads_away(&self, act: &Act) -> bool {
        let Some(item) = act.target.filter(|_| act.before.url != act.after.url) else { return false };
        let field = act.after.element(self.element);
        let is_blank_again = field.and_then(held_by) == Some("");
        let is_suggested = is_distinctive(&self.entered) && letters(&item.name).contains(&letters(&self.entered));
        (self.kind, self.stage) == (Kind::Text, Stage::Open)
            && self.before.as_deref() == Some("")
            && match act.input {
                Input::Click => is_suggested && (is_blank_again || (field.is_none() && item.role == "option")),
                Input::Enter => is_blank_again && item.id == self.element,
                _ => false,
            }
    }

    /// Also after its page has loaded again, or was left and opened anew.
    fn is_of_same_field(&self, other: &Self) -> bool {
        let is_renewed = self.stage != Stage::Open && !self.in_dialog && self.kind != Kind::Pick;
        let is_alike = self.label == other.label && self.form == other.form && self.row == other.row;
        let is_passed_on = self.kind == Kind::Pick && self.before.as_deref() == Some("");
        let is_added_to = self.kind == Kind::File || (is_passed_on && self.entered != other.entered);
        (self.element == other.element && !is_added_to) || (is_renewed && is_alike)
    }
}

/// It stands under a dropdown's open field, as an option does that is made of a link.
pub(super) fn is_in_open_list(item: &Element, page: &Observation) -> bool {
    page.elements.iter().filter(|it| it.is(ElementState::Expanded) && it.value.is_some()).any(
        |Element { rect, .. }| {
            let list = Rect { y: rect.y + rect.height, height: TALLEST_LIST, ..*rect };
            list.contains(item.rect.center()) && item.value.is_none()
        },
    )
}

/// After a choice the dropdown has the same words as before, and is still open or lists the choice beside itself.
fn keeps_its_words(field: &Element, option: &str, page: &Observation) -> bool {
    let is_it = |it: &Element| it.value == field.value && it.rect.contains(field.rect.center());
    let is_listed = option.split(", ").all(|label| page.elements.iter().any(|it| are_same(&it.name, label)));
    field.value.as_deref().is_some_and(|words| !words.is_empty() && !shows(words, option))
        && page.elements.iter().any(|it| (is_listed || it.is(ElementState::Expanded)) && is_it(it))
}

/// The field is blank, also on a page that has loaded again, and the choice has come to stand elsewhere, as in a table.
fn passes_on(act: &Act, field: &Element, option: &str) -> bool {
    let twin = || act.after.elements.iter().find(|it| it.role == field.role && it.name == field.name);
    let count = |page: &Observation, label: &str| {
        let offered = page.elements.iter().filter(|it| it.role == "option" && shows(&it.name, label)).count();
        let cells = page.passages.iter().flat_map(|it| &it.cells);
        cells.filter(|cell| shows(cell, label)).count().saturating_sub(offered)
    };
    // A table that is out of view may draw only its counter.
    let is_new = |cell: &&String| act.before.passages.iter().all(|it| !it.cells.contains(cell));
    let is_counter = |cell: &String| cell.contains(|it: char| it.is_ascii_digit()) && !is_distinctive(cell);
    let is_counted = act.after.passages.iter().flat_map(|it| &it.cells).filter(is_new).any(is_counter);
    act.after.element(field.id).or_else(twin).and_then(held_by) == Some("")
        && (is_counted || option.split(", ").any(|label| count(act.after, label) > count(act.before, label)))
}

/// The field that a grid's cell opened in order to be typed into, holding what the cell showed.
fn editor_of_cell(act: &Act) -> Option<Element> {
    let is_cell = |it: &Element| !it.password && !is_typed_into(it) && held_by(it).is_none();
    let cell = act.target.filter(|it| matches!(act.input, Input::Text { .. }) && is_cell(it))?;
    let is_editor =
        |it: &&Element| is_typed_into(it) && it.is(ElementState::Focused) && act.before.element(it.id).is_none();
    let editor = act.after.elements.iter().find(is_editor)?;
    Some(Element { value: Some(cell.name.clone()), ..editor.clone() })
}

impl Drafts {
    /// Takes what the action entered, and says whether there was anything.
    pub fn note(&mut self, act: &Act) -> bool {
        if let Some(typed) = self.all.last_mut().filter(|typed| typed.leads_away(act)) {
            typed.stage = Stage::Used;
            return false;
        }
        let unnamed = Element { name: act.place.control.clone(), ..Element::default() };
        let editor = editor_of_cell(act);
        let field = editor.as_ref().or(act.target).unwrap_or(&unnamed);
        let now = act.after.element(field.id).and_then(held_by);
        let changed = now.filter(|now| Some(*now) != held_by(field));
        // What a field makes of a text is what will be sent. One that is blank again has dropped it, or sent it.
        let taken = |text| changed.filter(|now| !now.is_empty()).unwrap_or(text);
        let drafts = match act.input {
            Input::Text { .. } if field.password => vec![Draft::new(act, field, MASK, Kind::Secret)],
            Input::Text { text, submit: true } => vec![Draft::new(act, field, text, Kind::Text)],
            Input::Text { text, .. } => vec![Draft::new(act, field, taken(text), Kind::Text)],
            Input::Day(day) => {
                let entered = if are_same(taken(day), day) { day } else { taken(day) };
                vec![Draft::new(act, field, entered, Kind::Text)]
            }
            // It shows no choice, but only what it is for.
            Input::Choice(option) if keeps_its_words(field, option, act.after) => {
                let label = field.value.clone().unwrap_or_default();
                vec![Draft { label, before: None, is_search: false, ..Draft::new(act, field, option, Kind::Pick) }]
            }
            Input::Choice(option) => {
                let is_held = held_by(field).is_some() && !passes_on(act, field, option);
                let kind = if is_held { Kind::Choice } else { Kind::Pick };
                vec![Draft::new(act, field, taken(option), kind)]
            }
            Input::Files(names) => names.iter().map(|name| Draft::new(act, field, name, Kind::File)).collect(),
            Input::Click if field.is(ElementState::Unchecked) => {
                vec![Draft::new(act, field, now.unwrap_or(TICKED), Kind::Tick)]
            }
            Input::Click if field.is(ElementState::Checked) => {
                vec![Draft::new(act, field, now.unwrap_or(UNTICKED), Kind::Tick)]
            }
            Input::Click if act.target.is_some() => self.picked(act, field),
            Input::Touch | Input::Enter if field.password => Vec::new(),
            Input::Touch | Input::Enter => {
                let changed = changed.filter(|now| !now.is_empty() || *act.input == Input::Touch);
                let kind = |now| if [TICKED, UNTICKED].contains(&now) { Kind::Tick } else { Kind::Choice };
                changed.map(|now| Draft::new(act, field, now, kind(now))).into_iter().collect()
            }
            Input::Click | Input::Leave | Input::Other => Vec::new(),
        };
        let has_entered = !drafts.is_empty();
        for mut draft in drafts {
            if act.narrows() && (draft.kind != Kind::Text || draft.before.as_ref().is_none_or(String::is_empty)) {
                draft.stage = Stage::Used;
            }
            self.put(draft, field.role == "radio", act);
        }
        has_entered
    }

    /// A click on a suggestion, an option or a day.
    fn picked(&mut self, act: &Act, item: &Element) -> Vec<Draft> {
        let stays = act.before.url == act.after.url && !act.place.is_command;
        let is_option =
            matches!(item.role.as_str(), "option" | "calendar") || (stays && is_in_open_list(item, act.before));
        let filled = act.before.elements.iter().filter_map(|field| {
            let now = act.after.element(field.id)?.value.as_deref()?;
            let is_its_doing = is_option || shows(&item.name, now) || shows(now, &item.name);
            let is_new = Some(now) != field.value.as_deref() && !now.is_empty() && !field.password;
            (is_new && is_its_doing).then(|| Draft::new(act, field, now, Kind::Choice))
        });
        let filled: Vec<_> = filled.collect();
        if (1..=MOST_FILLED_BY_A_PICK).contains(&filled.len()) || (is_option && !filled.is_empty()) {
            return filled;
        }
        if !is_option {
            return Vec::new();
        }
        if item.is(ElementState::Selected)
            && act.after.element(item.id).is_some_and(|it| !it.is(ElementState::Selected))
        {
            return vec![Draft { before: Some(TICKED.into()), ..Draft::new(act, item, UNTICKED, Kind::Tick) }];
        }
        let mut pick = Draft::new(act, item, item.date.as_ref().unwrap_or(&item.name), Kind::Pick);
        // What was typed only served to find it.
        let finds = |last: &mut Draft| last.kind == Kind::Text && letters(&item.name).contains(&letters(&last.entered));
        if let Some(typed) = self.all.pop_if(finds).filter(|typed| !typed.is_search) {
            if act.after.elements.iter().any(|field| typed.is_held_by(field)) {
                return vec![Draft { kind: Kind::Choice, deed: pick.deed, stage: Stage::Open, ..typed }];
            }
            (pick.label, pick.form) = (typed.label, typed.form);
        } else if let Some(list) =
            act.before.elements.iter().rfind(|it| it.is(ElementState::Expanded) && !it.name.is_empty())
        {
            pick.label.clone_from(&list.name);
        }
        vec![pick]
    }

    fn put(&mut self, mut draft: Draft, is_radio: bool, act: &Act) {
        if !matches!(draft.kind, Kind::Secret | Kind::Tick)
            && !draft.entered.is_empty()
            && !self.typed.contains(&draft.entered)
        {
            self.typed.push(draft.entered.clone());
        }
        if let Some(at) = self.all.iter().position(|earlier| earlier.is_of_same_field(&draft)) {
            let earlier = self.all.remove(at);
            // An option in a popup stands elsewhere than the field that it fills.
            if earlier.element == draft.element {
                (draft.form, draft.row, draft.in_dialog) = (earlier.form, earlier.row, earlier.in_dialog);
            }
            if earlier.element == draft.element || draft.before.as_ref() == Some(&earlier.entered) {
                draft.before = earlier.before;
            }
        }
        if is_radio {
            let is_given_up = |it: &Draft| act.after.element(it.element).is_some_and(|field| !it.is_held_by(field));
            self.all.retain(|it| it.kind != Kind::Tick || !is_given_up(it));
        }
        self.all.push(draft);
    }

    /// Marks those whose fields the action has taken away.
    pub fn follow(&mut self, act: &Act) {
        if act.after.shown == Shown::Unreadable {
            return;
        }
        let is_pressed = |draft: &Draft| act.input.presses() && act.place.is_command && draft.form == act.place.form;
        let is_shown =
            |draft: &Draft| act.after.elements.iter().any(|it| it.id == draft.element || draft.is_held_by(it));
        let has_left = act.before.url != act.after.url;
        let is_search = Meaning::Search.is_in(&act.place.control);
        for draft in self.all.iter_mut().filter(|draft| draft.stage == Stage::Open) {
            let is_gone = !is_shown(draft) && (draft.in_dialog || act.after.shown != Shown::Overlay);
            let was_shown = act.before.element(draft.element).is_some();
            let is_shut = draft.in_dialog && act.before.shown == Shown::Overlay && act.after.shown != Shown::Overlay;
            if is_pressed(draft) && (is_search || (act.narrows() && !is_gone)) {
                draft.stage = Stage::Used;
            } else if is_gone && (is_shut || (is_pressed(draft) && draft.kind != Kind::Pick && was_shown)) {
                draft.stage = Stage::Stowed;
            } else if is_gone && has_left && *act.input != Input::Other {
                draft.stage = Stage::Abandoned;
            }
        }
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Draft> {
        self.all.iter().filter(|draft| draft.is_waiting())
    }

    pub fn unsent(&self) -> impl Iterator<Item = &Draft> {
        let is_lost = |draft: &Draft| draft.stage == Stage::Abandoned && !draft.is_search && draft.is_change();
        self.all.iter().filter(move |draft| draft.is_waiting() || is_lost(draft))
    }
}
