//! The moves of a run that a replay needs, without its detours.

use serde_json::{Map, Value, json};
use waymark_protocol::{
    Category, Element, ElementState, Intent, Observation, Receipt, Report, ToolCall, Verdict, WriteState, registry,
};
use waymark_text::{Meaning, fold};

use crate::routines::facts::{Unlearnable, Unlearned};

#[derive(Clone)]
pub struct Move<'a> {
    pub tool: &'a str,
    pub arguments: Map<String, Value>,
    pub element: Option<&'a Element>,
    pub before: &'a Observation,
    pub after: &'a Observation,
    pub receipt: Option<&'a Receipt>,
    pub intent: Option<Intent>,
    pub downloads: bool,
    verdict: Verdict,
}

impl<'a> Move<'a> {
    pub fn new(call: &'a ToolCall, report: &'a Report, before: &'a Observation, after: &'a Observation) -> Self {
        let arguments = call.arguments.as_object().cloned().unwrap_or_default();
        let aimed_at = report.target.as_ref().map(|target| &target.element);
        let element = arguments.get("id").and_then(|id| before.element(id.as_u64()? as u32)).or(aimed_at);
        Self {
            tool: &call.name,
            element: element.filter(|_| arguments.contains_key("id")),
            arguments,
            before,
            after,
            receipt: None,
            intent: report.intent,
            downloads: !report.downloads.is_empty(),
            verdict: report.verdict,
        }
    }

    pub fn text(&self, argument: &str) -> Option<&str> {
        self.arguments.get(argument)?.as_str()
    }

    /// What it put in a field.
    pub fn entered(&self) -> Option<&str> {
        self.text(match self.tool {
            "type" => "text",
            "select" => "option",
            "set_date" => "date",
            _ => return None,
        })
    }

    /// A list of options is an entry too, though no one text.
    pub fn enters(&self) -> bool {
        matches!(self.tool, "type" | "select" | "set_date")
    }

    /// It is a choice in a list that takes several, and joins those made before.
    fn adds_a_choice(&self) -> bool {
        let held = |page: &'a Observation| page.element(self.element?.id)?.value.as_deref();
        let grew = |(was, is): (&str, &str)| !was.is_empty() && was.split(", ").all(|label| is.contains(label));
        self.text("option").is_some() && held(self.before).zip(held(self.after)).is_some_and(grew)
    }

    /// It closes something that the page put in the way, and may not another time.
    pub fn dismisses(&self, previous: Option<&Self>) -> bool {
        let covered = |page: &Observation| page.elements.iter().any(|element| element.is(ElementState::Covered));
        let was_asked_for = previous.is_some_and(|it| it.tool == "click" && !it.leaves() && !it.knew(self.element));
        let is_gone = self.element.is_some_and(|element| self.after.element(element.id).is_none());
        let says_so = self.element.is_some_and(|element| Meaning::Dismiss.is_in(&element.name));
        let uncovers = covered(self.before) && !covered(self.after) && previous.is_none_or(Self::leaves);
        let closes = !self.leaves() && is_gone && (says_so || uncovers);
        self.tool == "click" && !was_asked_for && (closes || self.settles_cookies())
    }

    /// The answer is often sent as a form, which loads the page anew.
    fn settles_cookies(&self) -> bool {
        let has_dialog = |page: &Observation| {
            page.elements.iter().any(|it| it.role.ends_with("dialog") && Meaning::Consent.is_in(&it.name))
        };
        let is_gone = self.element.is_some_and(|it| self.after.elements.iter().all(|other| other.name != it.name));
        let path = |page: &'a Observation| page.url.split(['?', '#']).next();
        has_dialog(self.before) && is_gone && path(self.before) == path(self.after)
    }

    pub fn is_plain_click(&self) -> bool {
        self.tool == "click" && self.arguments.iter().all(|(name, value)| name == "id" || value.is_null())
    }

    fn leaves(&self) -> bool {
        self.before.url != self.after.url
    }

    pub fn knew(&self, element: Option<&Element>) -> bool {
        element.is_some_and(|element| self.before.element(element.id).is_some())
    }

    /// It was a try at sending a form, which the site refused and took later.
    pub fn was_mended(&self) -> bool {
        self.receipt.is_some_and(|it| it.state == WriteState::Refused && it.superseded_by.is_some())
    }

    pub fn only_fills(&self) -> bool {
        self.enters() && self.arguments.get("submit") != Some(&Value::Bool(true)) && !self.leaves()
    }

    pub fn only_visits(&self) -> bool {
        let is_plain_link = |it: &Element| {
            it.role == "link" && !it.captions.iter().chain([&it.name]).any(|said| Meaning::Deed.is_in(said))
        };
        let follows_a_link = self.tool == "click" && self.leaves() && self.element.is_some_and(is_plain_link);
        self.receipt.is_none() && (matches!(self.tool, "navigate" | "back" | "scroll" | "hover") || follows_a_link)
    }

    /// It sent nothing, and stayed on its page.
    pub fn is_idle(&self) -> bool {
        self.receipt.is_none() && !self.leaves()
    }

    pub fn types_a_password(&self) -> bool {
        self.tool == "type" && self.element.is_some_and(|it| it.password)
    }

    pub fn is_at_element_of(&self, other: &Self) -> bool {
        self.element.zip(other.element).is_some_and(|(a, b)| a.id == b.id)
    }

    pub fn has_name_of(&self, other: &Self) -> bool {
        self.element.zip(other.element).is_some_and(|(a, b)| (&a.name, a.password) == (&b.name, b.password))
    }

    pub fn has_target_of(&self, other: &Self) -> bool {
        self.element
            .zip(other.element)
            .is_some_and(|(a, b)| (&a.role, &a.name, &a.around) == (&b.role, &b.name, &b.around))
    }
}

pub fn straightened<'a>(moves: &[Move<'a>], warnings: &mut Vec<Unlearned>) -> Result<Vec<Move<'a>>, Unlearnable> {
    let mut path: Vec<Move> = Vec::new();
    for step in moves.iter().filter(|step| step.verdict != Verdict::Refused) {
        match step.tool {
            "vision_act" if step.verdict == Verdict::Changed => return Err(Unlearnable::BySight),
            "vision_act" | "vision_ask" | "set_checks" | "plan" | "note" | "finish" | "web_search" | "read_file"
            | "list_files" | "collect" => {}
            "query" if step.text("path").is_none() => {}
            tool if registry::browser_tools().iter().all(|it| it.name != tool) => {
                warnings.push(Unlearned::Tool { tool: tool.into() });
            }
            // A field that happened to hold its value already may not another time.
            _ if step.verdict == Verdict::Changed || step.enters() => extend(&mut path, step.clone()),
            _ => {}
        }
    }
    let is_needed = |(at, step): &(usize, &Move)| {
        let next = path[at + 1..].iter().find(|next| next.tool != "scroll").filter(|next| next.element.is_some());
        let loads_more = step.element.is_some() || step.after.viewport.page_height > step.before.viewport.page_height;
        match step.tool {
            "hover" => next.is_some_and(|next| !step.knew(next.element)),
            "scroll" => loads_more && next.is_some_and(|next| !step.knew(next.element)),
            _ => true,
        }
    };
    Ok(path.iter().enumerate().filter(is_needed).map(|(_, step)| step.clone()).collect())
}

fn extend<'a>(path: &mut Vec<Move<'a>>, mut step: Move<'a>) {
    if let Some(day) = step.element.and_then(|element| element.date.as_ref()).filter(|_| step.tool == "click") {
        let has_calendar = |page: &Observation| page.elements.iter().any(|element| element.date.is_some());
        let opener = path.iter().rposition(|earlier| !has_calendar(earlier.before));
        if let Some(at) = opener.filter(|at| path[*at].tool == "click" && !path[*at].leaves()) {
            let arguments = Map::from_iter([("date".into(), json!(day))]);
            step = Move { tool: "set_date", arguments, element: path[at].element, before: path[at].before, ..step };
            path.truncate(at);
        }
    }
    let visits_from = path.iter().rposition(|earlier| !earlier.only_visits()).map_or(0, |at| at + 1);
    let round_trip = (visits_from..path.len()).find(|at| path[*at].leaves() && path[*at].before.url == step.after.url);
    if let Some(at) = round_trip.filter(|_| step.only_visits() && step.leaves()) {
        return path.truncate(at);
    }
    let is_tick = |it: &Move| {
        it.is_plain_click() && it.element.is_some_and(|it| it.category == Category::Checkbox && it.role != "radio")
    };
    if is_tick(&step) && path.last().is_some_and(|last| is_tick(last) && last.has_target_of(&step)) {
        return drop(path.pop());
    }
    if step.enters() {
        forget_refused_try(path);
        // Replacing a part or adding a choice builds on what was entered before.
        if step.text("replace").is_none() && !step.adds_a_choice() {
            forget_earlier_entry(path, &step);
        }
    }
    path.push(step);
}

/// A form that is being corrected need not be sent wrong first. The boxes that the try raised go with it.
fn forget_refused_try(path: &mut Vec<Move>) {
    let Some(at) = path.iter().rposition(|earlier| earlier.tool != "dialog").filter(|at| path[*at].was_mended()) else {
        return;
    };
    let follows_an_entry = at.checked_sub(1).is_some_and(|before| path[before].only_fills());
    if path[at].enters() {
        path.truncate(at + 1);
        path[at].arguments.remove("submit");
        (path[at].receipt, path[at].after) = (None, path[at].before);
    } else if follows_an_entry {
        path.truncate(at);
    }
}

/// Drops what was put in the same field before, with its suggestion, unless something was sent in between.
fn forget_earlier_entry(path: &mut Vec<Move>, step: &Move) {
    let is_suggestion = |at: usize| {
        let typed = at.checked_sub(1).map(|at| &path[at]).filter(|it| it.tool == "type" && !it.knew(path[at].element));
        let holds_it = |typed: &Move| {
            path[at].element.zip(typed.entered()).is_some_and(|(it, text)| fold(&it.name).contains(&fold(text)))
        };
        path[at].tool == "click" && !path[at].leaves() && typed.is_some_and(holds_it)
    };
    let mut unsent = (0..path.len()).rev().take_while(|at| path[*at].only_fills() || is_suggestion(*at));
    if let Some(at) = unsent.find(|at| path[*at].only_fills() && path[*at].has_target_of(step)) {
        let end = if at + 1 < path.len() && is_suggestion(at + 1) { at + 2 } else { at + 1 };
        path.drain(at..end);
    }
}
