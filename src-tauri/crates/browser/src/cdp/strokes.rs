//! What a person does while they show a job, queued as it happens. See `js/src/demonstration`.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::page::{
    AddScriptToEvaluateOnNewDocumentParams, SetInterceptFileChooserDialogParams,
};
use chromiumoxide_cdp::cdp::js_protocol::runtime::{self, AddBindingParams};
use serde::Deserialize;
use serde_json::{Value, json};
use waymark_protocol::{Dialog, Notice, Observation, Point, Tab};

use super::sessions::script;
use super::state::text;
use super::{Call, Loan, State};
use crate::outgoing;

pub(crate) const PAGE_SCRIPT: &str = include_str!("../../js/dist/page.js");
const BINDING: &str = "waymarkShown";
/// A page that goes through its history so soon after an input does so for that input.
const OWN_TRAVEL: Duration = Duration::from_secs(1);
const MOST_REQUESTED: usize = 30;

#[derive(Default)]
pub(crate) struct Strokes {
    /// The time, in Unix milliseconds, that pages number inputs from. It is set while they listen.
    zero: Option<i64>,
    pub queue: VecDeque<Stroke>,
    /// The page has moved under the person since it was last looked at.
    pub has_scrolled: bool,
    /// The sessions whose new documents get the script.
    prepared: HashSet<String>,
    /// Where pages have lately asked to go. Any other navigation is the person's.
    requested: VecDeque<String>,
    /// By its tab, a navigation that has not arrived.
    under_way: HashMap<String, Stroke>,
    /// By its tab, the dialog that was last raised.
    asked: HashMap<String, Dialog>,
    /// When the last input began, unless its tab has moved since.
    last_input: Option<Instant>,
}

/// One input of the person's.
#[derive(Clone)]
pub(crate) struct Stroke {
    pub input: Input,
    pub tab: String,
    pub began: Instant,
    /// A button is up again, or a field was left.
    pub ended: Option<Instant>,
    pub deed: Option<u32>,
    /// What the browser knew of the tab then.
    pub facts: Observation,
    pub glance: Option<Arc<Glance>>,
    /// What the page showed in passing, if a later input came before it was at rest.
    pub notices: Vec<Notice>,
}

/// One frame's snapshot, from just before an input reached it.
pub(crate) struct Glance {
    pub session: String,
    pub context: i64,
    pub document: String,
    pub is_top: bool,
    pub snapshot: Value,
}

/// Keys name elements of the stroke's own document.
#[derive(Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Input {
    Press(Press),
    Entry(Entry),
    Choice {
        key: Option<u32>,
        was: String,
        labels: Vec<String>,
    },
    Files {
        key: Option<u32>,
        /// The script's number for the first.
        first: usize,
        names: Vec<String>,
    },
    Key {
        key: Option<u32>,
        name: String,
        /// What the arrow keys had led to.
        option: Option<u32>,
    },
    #[serde(skip)]
    Answer {
        dialog: Dialog,
        accept: bool,
        text: String,
    },
    #[serde(skip)]
    Visit {
        url: String,
        is_in_history: bool,
    },
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Press {
    pub key: Option<u32>,
    /// What was pressed, if that is no control.
    pub text: Option<PlainText>,
    pub is_right: bool,
    /// As fractions of the control's box.
    pub at: Option<Point>,
    pub hovered: Vec<u32>,
    pub onto: Option<u32>,
    /// It is the second of a double click.
    pub is_double: bool,
}

#[derive(Clone, Deserialize)]
pub(crate) struct PlainText {
    pub key: u32,
    pub words: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    pub key: Option<u32>,
    pub was: String,
    /// None until the field changes. Once the entry is sealed, a password is its placeholder.
    pub text: Option<String>,
    pub is_day: bool,
    pub is_submitted: bool,
    pub secret: Option<PasswordField>,
    is_sealed: bool,
}

#[derive(Clone, Deserialize)]
pub(crate) struct PasswordField {
    origin: String,
    name: String,
    around: String,
}

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
enum Told {
    Begun { deed: u32, document: String, is_top: bool, snapshot: Value, input: Box<Input> },
    Value { deed: u32, text: String },
    Ended { deed: u32, onto: Option<u32> },
    Submitted { deed: u32 },
    Doubled { deed: u32 },
    Scrolled {},
}

impl Strokes {
    pub fn is_on(&self) -> bool {
        self.zero.is_some()
    }

    fn numbered(&mut self, deed: u32) -> Option<&mut Stroke> {
        self.queue.iter_mut().rfind(|stroke| stroke.deed == Some(deed))
    }

    /// Sets a tab or a cross-site frame listening, or stops it.
    pub(super) fn calls_for(&mut self, session: &str) -> Vec<Call> {
        let world = || Some("waymark".to_owned());
        let run =
            |source: &str| AddScriptToEvaluateOnNewDocumentParams { world_name: world(), ..script(source) }.into();
        let attend = run(&format!("globalThis.waymark?.attend({})", json!(self.zero)));
        if !self.is_on() {
            return [attend].into_iter().chain(Loan::closing()).collect();
        }
        let bind = |name: &str| AddBindingParams { name: name.into(), execution_context_name: world() }.into();
        // New documents get a binding only while this domain is on.
        let mut calls: Vec<Call> = vec![runtime::EnableParams::default().into()];
        if self.prepared.insert(session.to_owned()) {
            calls.push(run(PAGE_SCRIPT));
        }
        calls.extend([bind(BINDING), bind(outgoing::BINDING), attend]);
        calls.push(SetInterceptFileChooserDialogParams::new(false).into());
        calls
    }
}

impl State {
    /// Has every tab listen to the person, or stop.
    pub fn attend(&mut self, is_on: bool) -> Vec<Call> {
        let now = jiff::Timestamp::now().as_millisecond();
        self.strokes.zero = is_on.then(|| now - i64::from(self.ledger.count()) - 1);
        self.strokes.under_way.clear();
        self.ledger.move_on();
        let sessions: Vec<_> = self.tabs.iter().flat_map(|tab| self.sessions_in(&tab.id)).collect();
        let mut calls = Vec::new();
        for session in &sessions {
            calls.extend(self.strokes.calls_for(session).into_iter().map(|call| call.on(session)));
        }
        calls
    }

    pub fn is_attending(&self) -> bool {
        self.strokes.zero.is_some()
    }

    /// An observation with only what the browser itself knows. It is not masked.
    pub fn facts_of(&self, id: &str) -> Observation {
        let listed =
            |tab: &super::TabState| Tab { title: tab.title.clone(), url: tab.url.clone(), active: tab.id == id };
        let facts = self.tab(id).map(|tab| Observation {
            url: tab.url.clone(),
            title: tab.title.clone(),
            status: tab.status,
            dialog: tab.dialog.clone(),
            ..Observation::default()
        });
        Observation { tabs: self.tabs.iter().map(listed).collect(), ..facts.unwrap_or_default() }
    }

    /// Returns the calls that the event asks for.
    pub(super) fn mind_strokes(&mut self, session: &str, method: &str, event: &Value) -> Vec<Call> {
        let tab = self.sessions.get(session).filter(|_| self.strokes.is_on()).map(|it| it.tab.clone());
        let Some(tab) = tab.filter(|id| self.tabs.iter().any(|open| open.id == *id)) else { return Vec::new() };
        match method {
            "Runtime.bindingCalled" if event["name"] == BINDING => {
                match serde_json::from_str(event["payload"].as_str().unwrap_or_default()) {
                    Ok(told) => self.take_told(told, &tab, session, event),
                    Err(_) => tracing::debug!("dropped an unreadable note of a person's input"),
                }
            }
            "Page.javascriptDialogOpening" => {
                self.strokes.asked.insert(tab, Dialog { kind: text(&event["type"]), message: text(&event["message"]) });
            }
            "Page.javascriptDialogClosed" => self.note_answer(&tab, event),
            "Page.frameRequestedNavigation" | "Page.windowOpen" => {
                let requested = &mut self.strokes.requested;
                requested.push_back(text(&event["url"]));
                requested.drain(..requested.len().saturating_sub(MOST_REQUESTED));
            }
            "Page.frameStartedNavigating" if event["frameId"] == tab => self.note_setting_out(&tab, event),
            "Page.navigatedWithinDocument" if event["frameId"] == tab => self.note_arrival(&tab),
            "Page.frameNavigated" if event["frame"]["id"] == tab => {
                for stroke in self.strokes.queue.iter_mut().filter(|stroke| stroke.tab == tab) {
                    stroke.ended.get_or_insert(stroke.began);
                }
                self.seal_ended();
                self.note_arrival(&tab);
                // A page that comes back from the cache is no new document, and may be from before it listened.
                if event["type"] == "BackForwardCacheRestore" {
                    return self.strokes.calls_for(session).into_iter().map(|call| call.on(session)).collect();
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn stroke(&self, tab: &str, input: Input) -> Stroke {
        let began = Instant::now();
        let ended = (!matches!(input, Input::Press(_) | Input::Entry(_))).then_some(began);
        let facts = self.facts_of(tab);
        Stroke { input, tab: tab.to_owned(), began, ended, deed: None, facts, glance: None, notices: Vec::new() }
    }

    fn enqueue(&mut self, stroke: Stroke) {
        self.seal_entry();
        let notices = self.ledger.take_notices();
        if let Some(last) = self.strokes.queue.back_mut() {
            last.notices.extend(notices);
        }
        if let Some(tab) = self.tab_mut(&stroke.tab).filter(|_| !matches!(stroke.input, Input::Visit { .. })) {
            tab.network.begin_action();
            tab.fronted = Some(stroke.began);
        }
        self.strokes.queue.push_back(stroke);
    }

    /// The last entry is whole. A password is a secret from now, which is before the page can send or show it.
    pub fn seal_entry(&mut self) {
        let Some(Stroke { input: Input::Entry(entry), .. }) = self.strokes.queue.back_mut() else { return };
        let was_sealed = std::mem::replace(&mut entry.is_sealed, true);
        let Some(text) = entry.text.as_mut().filter(|text| !was_sealed && !text.is_empty()) else { return };
        match &entry.secret {
            Some(PasswordField { origin, around, .. }) => {
                self.ledger.note_password(text);
                let placeholder = self.mask.secrets.adopt(text, origin, around);
                if placeholder.is_none() {
                    Arc::make_mut(&mut self.mask).hide(text);
                }
                entry.text = placeholder;
            }
            None => self.ledger.note_typed(text),
        }
    }

    fn take_told(&mut self, told: Told, tab: &str, session: &str, event: &Value) {
        let now = Some(Instant::now());
        match told {
            Told::Begun { deed, document, is_top, snapshot, input } => {
                let context = event["executionContextId"].as_i64().unwrap_or_default();
                let glance =
                    Some(Arc::new(Glance { session: session.to_owned(), context, document, is_top, snapshot }));
                self.enqueue(Stroke { deed: Some(deed), glance, ..self.stroke(tab, *input) });
                self.ledger.begin_as(deed);
                self.strokes.last_input = now;
            }
            Told::Value { deed, text } => {
                let Some(Stroke { input: Input::Entry(entry), .. }) = self.strokes.numbered(deed) else { return };
                if let Some(field) = &entry.secret {
                    Arc::make_mut(&mut self.mask).hide_parameter(&field.name, &text);
                }
                if !entry.is_sealed {
                    entry.text = Some(text);
                }
            }
            Told::Ended { deed, .. } | Told::Submitted { deed } | Told::Doubled { deed } => {
                let Some(stroke) = self.strokes.numbered(deed) else { return };
                stroke.ended = stroke.ended.or(now);
                match (&mut stroke.input, told) {
                    (Input::Press(press), Told::Ended { onto, .. }) => press.onto = press.onto.or(onto),
                    (Input::Press(press), Told::Doubled { .. }) => press.is_double = true,
                    (Input::Entry(entry), Told::Submitted { .. }) => entry.is_submitted = true,
                    _ => {}
                }
                self.seal_ended();
            }
            Told::Scrolled {} => self.strokes.has_scrolled = true,
        }
    }

    fn seal_ended(&mut self) {
        if self.strokes.queue.back().is_some_and(|stroke| stroke.ended.is_some()) {
            self.seal_entry();
        }
    }

    fn note_answer(&mut self, tab: &str, event: &Value) {
        let Some(dialog) = self.strokes.asked.remove(tab) else { return };
        let accept = event["result"] == true;
        let is_confirmed = accept && matches!(&*dialog.kind, "confirm" | "prompt");
        let answer = self.stroke(tab, Input::Answer { dialog, accept, text: text(&event["userInput"]) });
        let deed = Some(self.ledger.resume(is_confirmed));
        self.enqueue(Stroke { deed, ..answer });
    }

    fn note_setting_out(&mut self, tab: &str, event: &Value) {
        let (url, kind) = (text(&event["url"]), text(&event["navigationType"]));
        let is_in_history = kind.starts_with("history");
        let is_pages_own = is_in_history && self.strokes.last_input.is_some_and(|at| at.elapsed() < OWN_TRAVEL);
        if url.starts_with("http") && !kind.starts_with("reload") && !is_pages_own {
            let visit = self.stroke(tab, Input::Visit { url, is_in_history });
            self.strokes.under_way.insert(tab.to_owned(), visit);
        } else {
            self.strokes.under_way.remove(tab);
        }
    }

    /// A page's request and the browser's start come by different ways, and both have come by now.
    fn note_arrival(&mut self, tab: &str) {
        self.strokes.last_input = None;
        let Some(visit) = self.strokes.under_way.remove(tab) else { return };
        let Input::Visit { url, is_in_history } = &visit.input else { return };
        let count = self.strokes.requested.len();
        self.strokes.requested.retain(|requested| requested != url);
        let is_first_of_popup = self.tab(tab).is_some_and(|tab| tab.is_popup && tab.documents.is_empty());
        if *is_in_history || (self.strokes.requested.len() == count && !is_first_of_popup) {
            self.enqueue(visit);
            self.ledger.move_on();
        }
    }
}
