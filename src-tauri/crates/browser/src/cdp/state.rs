//! What the browser's events have said so far.

use std::collections::{HashMap, HashSet};
use std::hash::RandomState;
use std::sync::Arc;
use std::time::Instant;

use chromiumoxide_cdp::cdp::browser_protocol::browser::BrowserContextId;
use serde_json::Value;
use waymark_protocol::Dialog;

use super::behind::ReadTest;
use super::challenge::Challenge;
use super::guest::Worker;
use super::handouts::{Copied, Framed, PDF, Printout, pass_response};
use super::hold::Hold;
use super::network::Network;
use super::requests::{Block, Request};
use super::strokes::Strokes;
use super::{Call, Loan, Setup, Transfer};
use crate::facts::NetError;
use crate::guard::Guard;
use crate::mask::Mask;
use crate::outgoing::Ledger;

#[derive(Default)]
pub(crate) struct State {
    pub closed: bool,
    /// In the order they were opened.
    pub tabs: Vec<TabState>,
    /// Those that Waymark opened for its own reading.
    pub behind: Vec<TabState>,
    pub(super) salt: RandomState,
    pub ledger: Ledger,
    pub hold: Hold,
    /// The downloads that have not been put away.
    pub transfers: Vec<Transfer>,
    /// Those that have not been saved.
    pub printouts: Vec<Printout>,
    /// The latest frames of those printouts.
    pub framed: Vec<Framed>,
    /// When a PDF that a page made last got to the viewer, which then downloads it.
    pub pdf_shown: Option<Instant>,
    /// What a page last put on the clipboard, until a reply tells of it.
    pub copied: Option<Copied>,
    /// When a page last opened a tab. It may have closed since.
    pub tab_opened: Option<Instant>,
    pub(super) setup: Setup,
    /// Each attached page and cross-site frame, by its session.
    pub(super) sessions: HashMap<String, Attachment>,
    /// In the person's browser, each attached worker, by its session.
    pub(super) workers: HashMap<String, Worker>,
    /// The rules for WebSockets that all sessions were last given.
    pub(super) fence: Value,
    /// In someone else's browser, the tab that is to be taken on once it is attached.
    pub expected_tab: Option<String>,
    /// The person's own tab, which is never closed.
    pub handed: Option<String>,
    /// Set while a person has the page.
    pub loan: Option<Loan>,
    pub strokes: Strokes,
    pub mask: Arc<Mask>,
    pub guard: Guard,
    pub(super) unjudged: Vec<Request>,
    /// What was turned away and no reply has told yet.
    pub blocks: Vec<Block>,
    /// The browser context that tabs are opened in, if not the default one.
    pub context: Option<String>,
}

pub(super) struct Attachment {
    pub tab: String,
    pub frame: String,
    /// The last web address that the frame had, or else its opener's.
    pub address: String,
}

#[derive(Default)]
pub(crate) struct TabState {
    /// Its target id, which is also its top frame's id.
    pub id: String,
    pub session: String,
    pub url: String,
    pub title: String,
    pub status: Option<u16>,
    /// Why the last navigation failed.
    pub error: Option<NetError>,
    /// The document is the browser's own, in the place of one that did not open.
    pub shows_error: bool,
    /// The document is the browser's viewer, in which nothing can be read.
    pub shows_pdf: bool,
    pub loading: Loading,
    pub crashed: bool,
    /// A page opened it.
    pub is_popup: bool,
    pub dialog: Option<Dialog>,
    /// The address of the frame that raised the dialog.
    pub dialog_url: String,
    pub(super) challenges: Vec<Challenge>,
    /// The origins whose sign-in was dismissed. A script that polls one does not raise it again.
    pub(super) spurned: HashSet<String>,
    /// What an open prompt suggests.
    pub prompt_text: String,
    /// What a person has typed in its place.
    pub prompt_reply: Option<String>,
    /// When it last came to the front.
    pub fronted: Option<Instant>,
    pub network: Network,
    /// When the page last asked for a new window.
    pub opened_window: Option<Instant>,
    /// The file input whose chooser was held back, with its session.
    pub file_chooser: Option<(String, i64)>,
    /// What a native drag that was held back carries.
    pub drag: Option<Value>,
    /// Counts the documents that each frame has shown.
    pub documents: HashMap<String, u32>,
    pub has_socket: bool,
    /// Set if the tab may only read.
    pub read_test: Option<ReadTest>,
    /// The HTML that it is given in the place of a server's.
    pub stand_in: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Loading {
    #[default]
    Done,
    /// A navigation was announced then, and may never start.
    Announced(Instant),
    /// The server has not answered yet. Calls on the page wait until it does.
    Requested,
    Parsing,
    /// The document is there, and its pictures and frames may not be.
    Parsed,
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

impl State {
    pub(super) fn new(setup: Setup, guard: Guard) -> Self {
        Self { setup, guard, ..Self::default() }
    }

    pub fn context_id(&self) -> Option<BrowserContextId> {
        self.context.clone().map(BrowserContextId::from)
    }

    pub fn tab(&self, id: &str) -> Option<&TabState> {
        self.tabs.iter().chain(&self.behind).find(|tab| tab.id == id)
    }

    pub fn tab_mut(&mut self, id: &str) -> Option<&mut TabState> {
        self.tabs.iter_mut().chain(&mut self.behind).find(|tab| tab.id == id)
    }

    /// A cross-site frame has a session of its own. Any other shares its parent's.
    pub fn session_of(&self, frame: &str) -> Option<&str> {
        self.sessions.iter().find(|(_, attachment)| attachment.frame == frame).map(|(session, _)| session.as_str())
    }

    /// The tab's own session and those of its cross-site frames.
    pub fn sessions_in(&self, tab: &str) -> Vec<String> {
        self.sessions.iter().filter(|(_, it)| it.tab == tab).map(|(session, _)| session.clone()).collect()
    }

    /// Folds in one event, and returns the calls that it asks for.
    pub(super) fn apply(&mut self, session: &str, method: &str, event: &Value) -> Vec<Call> {
        if let Some(call) = pass_response(method, event) {
            return vec![call.on(session)];
        }
        if let Some(calls) = self.mind_guest(session, method, event) {
            return calls;
        }
        if let Some(call) = self.mind_behind(session, method, event) {
            return vec![call];
        }
        self.mind_ledger(session, method, event);
        let mut commands = self.mind_loan(session, method, event);
        commands.extend(self.mind_strokes(session, method, event));
        commands.extend(self.mind_guard(session, method, event));
        commands.extend(self.mind_hold(session, method, event));
        if method == "Page.frameNavigated" {
            self.note_address(session, &event["frame"]);
            if event["frame"]["mimeType"] == PDF && self.tab_behind(session).is_none() {
                self.pdf_shown = Some(Instant::now());
            }
        }
        match method {
            "Fetch.authRequired" => commands.extend(self.note_challenge(session, event)),
            "Console.messageAdded" => self.note_handout(session, event),
            "Target.attachedToTarget" => return self.attach(session, event),
            "Target.detachedFromTarget" => self.detach(&text(&event["sessionId"])),
            "Target.targetInfoChanged" => {
                let info = &event["targetInfo"];
                if let Some(tab) = self.tab_mut(&text(&info["targetId"])) {
                    (tab.url, tab.title) = (text(&info["url"]), text(&info["title"]));
                }
            }
            "Target.targetCrashed" => {
                if let Some(tab) = self.tab_mut(&text(&event["targetId"])) {
                    tab.crashed = true;
                }
            }
            // Only the page tells that a frame from before Waymark came is its own.
            "Page.downloadWillBegin" if !self.setup.personal => {}
            "Browser.downloadWillBegin" | "Page.downloadWillBegin" => {
                if self.is_own_download(session, event) && self.transfers.iter().all(|it| it.id != event["guid"]) {
                    self.transfers.push(Transfer::begin(event));
                }
            }
            "Browser.downloadProgress" => {
                if let Some(transfer) = self.transfers.iter_mut().find(|it| it.id == event["guid"]) {
                    transfer.note_progress(event);
                }
            }
            _ => {
                let tab = self.sessions.get(session).map(|attachment| attachment.tab.clone());
                let mut tabs = self.tabs.iter_mut().chain(&mut self.behind);
                if let Some(tab) = tabs.find(|open| tab.as_ref() == Some(&open.id)) {
                    tab.apply(session, method, event, &self.guard);
                }
            }
        }
        commands
    }

    /// What a person sends while they have the page is theirs.
    fn mind_ledger(&mut self, session: &str, method: &str, event: &Value) {
        if self.loan.is_some() {
            self.ledger.move_on();
        } else if self.tab_behind(session).is_none() {
            self.ledger.note_departure(method, event, !self.sessions.contains_key(session));
        }
        self.ledger.note_outcome(method, event, &self.guard);
    }
}

impl TabState {
    fn apply(&mut self, session: &str, method: &str, event: &Value, guard: &Guard) {
        let is_top = event["frameId"] == self.id;
        match method {
            "Page.frameRequestedNavigation" if is_top && event["disposition"] == "currentTab" => {
                self.loading = Loading::Announced(Instant::now());
            }
            "Page.frameStartedLoading" if is_top => self.loading = Loading::Requested,
            "Page.frameStoppedLoading" if is_top => self.loading = Loading::Done,
            "Page.domContentEventFired" if session == self.session && self.loading == Loading::Parsing => {
                self.loading = Loading::Parsed;
            }
            "Page.navigatedWithinDocument" if is_top => self.loading = Loading::Done,
            "Page.frameNavigated" => self.note_document(&event["frame"]),
            "Page.frameDetached" if event["reason"] == "remove" => {
                let frame = text(&event["frameId"]);
                self.network.forget_frame(&frame);
                self.documents.remove(&frame);
            }
            "Page.javascriptDialogOpening" => {
                self.dialog = Some(Dialog { kind: text(&event["type"]), message: text(&event["message"]) });
                self.dialog_url = text(&event["url"]);
                (self.prompt_text, self.prompt_reply) = (text(&event["defaultPrompt"]), None);
            }
            "Page.javascriptDialogClosed" => self.dialog = None,
            "Network.webSocketCreated" => self.has_socket = true,
            "Page.windowOpen" => self.opened_window = Some(Instant::now()),
            "Page.fileChooserOpened" => {
                self.file_chooser = event["backendNodeId"].as_i64().map(|node| (session.to_owned(), node));
            }
            "Input.dragIntercepted" => self.drag = Some(event["data"].clone()),
            _ => {
                let ended = self.network.apply(method, event, guard);
                if let Some(page) = ended.filter(|exchange| exchange.is_page && exchange.frame == self.id) {
                    (self.status, self.error) = (page.status, page.error);
                }
            }
        }
    }

    fn note_document(&mut self, frame: &Value) {
        let id = text(&frame["id"]);
        if id == self.id {
            self.loading = Loading::Parsing;
            self.network.forget_other_loaders(&text(&frame["loaderId"]));
            self.shows_error = !frame["unreachableUrl"].is_null();
            self.shows_pdf = frame["mimeType"] == PDF;
            if !self.shows_error {
                self.error = None;
            }
        }
        *self.documents.entry(id).or_default() += 1;
    }
}
