//! Prepares each new tab and cross-site frame before it runs any script.

use std::time::Instant;

use chromiumoxide_cdp::cdp::browser_protocol::emulation::{
    SetDeviceMetricsOverrideParams, SetFocusEmulationEnabledParams,
};
use chromiumoxide_cdp::cdp::browser_protocol::network;
use chromiumoxide_cdp::cdp::browser_protocol::page::{
    self, AddScriptToEvaluateOnNewDocumentParams, SetInterceptFileChooserDialogParams, StartScreencastParams,
};
use chromiumoxide_cdp::cdp::browser_protocol::target::{DetachFromTargetParams, SetAutoAttachParams};
use chromiumoxide_cdp::cdp::js_protocol::runtime::RunIfWaitingForDebuggerParams;
use serde_json::Value;

use super::hold::ruling;
use super::state::{Attachment, Loading, State, TabState, text};
use super::{Call, Loan};

const HOOKS: &str = include_str!("../../js/dist/hooks.js");
/// Of a request, as `LONGEST_BODY` in `js/src/sent/notes.ts`.
const LONGEST_BODY: i64 = 65_536;
const VIEWPORT: (u32, u32) = (1280, 800);

/// How each tab is prepared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setup {
    /// 0 keeps the screen's own.
    pub scale: f64,
    /// In someone else's browser, only the tabs that Waymark opened are touched.
    pub owned: bool,
    /// It is the person's everyday browser.
    pub personal: bool,
    /// All connections pass through the guard's proxy.
    pub proxied: bool,
    /// It may have a window, where a tab can be covered by another or minimised.
    pub shown: bool,
    /// Nothing holds that window back, so bringing a tab to the front would bring it over the person's work.
    pub comes_forward: bool,
}

impl State {
    pub fn auto_attach() -> Call {
        SetAutoAttachParams { flatten: Some(true), ..SetAutoAttachParams::new(true, true) }.into()
    }

    pub(super) fn attach(&mut self, parent: &str, event: &Value) -> Vec<Call> {
        let (session, info) = (text(&event["sessionId"]), &event["targetInfo"]);
        let id = text(&info["targetId"]);
        let is_behind = info["url"] == self.address_behind();
        let tab = match info["type"].as_str() {
            Some("page") if is_behind || self.adopts(info) => Some(id.clone()),
            Some("iframe") => self.sessions.get(parent).map(|attachment| attachment.tab.clone()),
            _ => None,
        };
        let resume = Call::from(RunIfWaitingForDebuggerParams::default());
        if let Some(calls) = self.worker_calls(parent, &session, info) {
            return calls.into_iter().chain([resume]).map(|call| call.on(&session)).collect();
        }
        let Some(tab) = tab else {
            let detach = DetachFromTargetParams { session_id: Some(session.clone().into()) };
            return vec![resume.on(&session), Call::from(detach).on(parent)];
        };

        let mut calls = vec![page::EnableParams::default().into()];
        calls.extend(self.guest_calls(&tab));
        calls.extend([
            script(HOOKS).into(),
            SetInterceptFileChooserDialogParams::new(true).into(),
            watch_network(),
            Call::bare("Console.enable"),
            Call::bare("Performance.enable"),
            Self::auto_attach(),
            self.interception(),
        ]);
        calls.extend(self.udp_ban());
        calls.extend(self.hold.is_on().then(|| script(&ruling("hold")).into()));
        if self.tab(&tab).is_some_and(|tab| tab.read_test.is_some()) {
            calls.extend(self.read_only_calls());
        }
        if tab == id {
            let (width, height) = VIEWPORT;
            calls.push(SetDeviceMetricsOverrideParams::new(width, height, self.setup.scale, false).into());
            calls.push(SetFocusEmulationEnabledParams::new(true).into());
            if self.setup.shown {
                // A tab that is out of sight is drawn only while it is filmed. No frame is wanted.
                let film = StartScreencastParams::builder().max_width(16).max_height(16).every_nth_frame(1_000_000);
                calls.push(film.build().into());
            }
            if self.is_handed(&id) {
                let (loading, title) = (Loading::Done, text(&info["title"]));
                self.tabs.push(TabState { loading, title, is_popup: false, ..new_tab(&session, info) });
            } else if is_behind {
                self.behind.push(new_tab(&session, info));
            } else {
                self.tabs.push(new_tab(&session, info));
                self.tab_opened = Some(Instant::now());
            }
        } else if let Some(tab) = self.tab_mut(&tab) {
            *tab.documents.entry(id.clone()).or_default() += 1;
        }
        calls.extend(self.loan.into_iter().flat_map(Loan::opening));
        if self.strokes.is_on() && self.tabs.iter().any(|open| open.id == tab) {
            calls.extend(self.strokes.calls_for(&session));
        }
        calls.push(resume);
        let opener = self.sessions.values().find(|it| info["openerId"] == it.frame);
        let address = web_address_in(info).or(opener.map(|it| it.address.clone())).unwrap_or_default();
        self.sessions.insert(session.clone(), Attachment { tab, frame: id, address });
        calls.into_iter().map(|call| call.on(&session)).collect()
    }

    pub(super) fn note_address(&mut self, session: &str, frame: &Value) {
        let attachment = self.sessions.get_mut(session).filter(|it| frame["id"] == it.frame);
        if let Some((attachment, address)) = attachment.zip(web_address_in(frame)) {
            attachment.address = address;
        }
    }

    fn adopts(&mut self, info: &Value) -> bool {
        if info["subtype"] == "prerender" || text(&info["url"]).starts_with("devtools:") {
            return false;
        }
        if let Some(context) = &self.context {
            return info["browserContextId"] == *context;
        }
        let is_expected = self.expected_tab.take_if(|id| info["targetId"] == *id).is_some();
        let is_new = self.tab(&text(&info["targetId"])).is_none();
        is_new && (is_expected || self.setup.owned || self.tab(&text(&info["openerId"])).is_some())
    }

    pub(super) fn detach(&mut self, session: &str) {
        self.workers.remove(session);
        let Some(Attachment { tab, frame, .. }) = self.sessions.remove(session) else { return };
        if tab == frame {
            self.tabs.retain(|open| open.id != tab);
            self.behind.retain(|open| open.id != tab);
            self.sessions.retain(|_, attachment| attachment.tab != tab);
            self.closed |= self.tabs.is_empty();
        } else if let Some(tab) = self.tab_mut(&tab) {
            tab.network.forget_frame(&frame);
        }
    }
}

/// For the document that is there, and for every later one.
pub(super) fn script(source: &str) -> AddScriptToEvaluateOnNewDocumentParams {
    AddScriptToEvaluateOnNewDocumentParams { run_immediately: Some(true), ..source.into() }
}

/// The hooks read the answers that matter, so none need be kept.
pub(super) fn watch_network() -> Call {
    let unbuffered = network::EnableParams::builder().max_total_buffer_size(0).max_resource_buffer_size(0);
    unbuffered.max_post_data_size(LONGEST_BODY).build().into()
}

fn web_address_in(info: &Value) -> Option<String> {
    let url = info["url"].as_str()?.trim_start_matches("blob:");
    url.starts_with("http").then(|| url.to_owned())
}

fn new_tab(session: &str, info: &Value) -> TabState {
    TabState {
        id: text(&info["targetId"]),
        session: session.to_owned(),
        url: text(&info["url"]),
        loading: if info["openerId"].is_string() { Loading::Announced(Instant::now()) } else { Loading::Done },
        is_popup: info["openerId"].is_string(),
        fronted: Some(Instant::now()),
        ..TabState::default()
    }
}
