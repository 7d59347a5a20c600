//! Keeps a tab that Waymark opened for its own reading from troubling anyone, or changing anything.

use std::hash::BuildHasher;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide_cdp::cdp::browser_protocol::browser::CancelDownloadParams;
use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    self, FailRequestParams, FulfillRequestParams, HeaderEntry, RequestPattern,
};
use chromiumoxide_cdp::cdp::browser_protocol::network::{
    ErrorReason, ResourceType, SetBypassServiceWorkerParams, SetCacheDisabledParams,
};
use chromiumoxide_cdp::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use serde_json::Value;
use waymark_protocol::Dispatch;

use super::Call;
use super::sessions::script;
use super::state::{State, TabState, text};
use crate::outgoing::Entry;

const SHIELD: &str = include_str!("../../js/dist/shield.js");

/// Whether a request other than GET only reads.
pub(crate) type ReadTest = Arc<dyn Fn(&Dispatch) -> bool + Send + Sync>;

impl State {
    /// Such a tab is known from its first moment by this address. Other runs in the same browser have others.
    pub fn address_behind(&self) -> String {
        format!("about:blank#waymark-{:x}", self.salt.hash_one(()))
    }

    pub(super) fn tab_behind(&self, session: &str) -> Option<&TabState> {
        let attachment = self.sessions.get(session)?;
        self.behind.iter().find(|tab| tab.id == attachment.tab)
    }

    /// For each session of a tab that may only read, and must read from the server.
    pub fn read_only_calls(&self) -> Vec<Call> {
        let pattern = |resource_type| RequestPattern { resource_type, ..Default::default() };
        let kinds = [ResourceType::Document, ResourceType::Xhr, ResourceType::Fetch, ResourceType::Ping];
        let patterns =
            if self.setup.proxied { kinds.map(|kind| pattern(Some(kind))).into() } else { vec![pattern(None)] };
        vec![
            fetch::EnableParams { patterns: Some(patterns), ..Default::default() }.into(),
            SetBypassServiceWorkerParams::new(true).into(),
            SetCacheDisabledParams::new(true).into(),
            script(SHIELD).into(),
        ]
    }

    /// The call that disposes of the event, if nobody else is to hear of it.
    pub(super) fn mind_behind(&self, session: &str, method: &str, event: &Value) -> Option<Call> {
        if method == "Browser.downloadWillBegin" {
            let frame = text(&event["frameId"]);
            self.behind.iter().find(|tab| tab.id == frame || tab.documents.contains_key(&frame))?;
            let browser_context_id = self.context_id();
            return Some(CancelDownloadParams { guid: text(&event["guid"]), browser_context_id }.into());
        }
        let tab = self.tab_behind(session)?;
        let call: Call = match method {
            "Page.javascriptDialogOpening" => HandleJavaScriptDialogParams::new(event["type"] == "beforeunload").into(),
            "Fetch.requestPaused" if event["resourceType"] == "Document" && tab.stand_in.is_some() => {
                inert_page(text(&event["requestId"]), tab.stand_in.as_ref()?)
            }
            "Fetch.requestPaused" => {
                let (is_read, request) = (tab.read_test.as_ref()?, &event["request"]);
                let entry = Entry::of_request(request, event["resourceType"] == "Document");
                let is_safe = matches!(&*entry.method, "GET" | "HEAD" | "OPTIONS");
                if event["resourceType"] != "Ping" && (is_safe || is_read(&entry.dispatch(&self.mask, &[]))) {
                    return None;
                }
                FailRequestParams::new(text(&event["requestId"]), ErrorReason::Aborted).into()
            }
            _ => return None,
        };
        Some(call.on(session))
    }
}

/// Answers a request with HTML that runs no script and loads no frame.
fn inert_page(request: String, html: &str) -> Call {
    let policy = "script-src 'none'; frame-src 'none'; object-src 'none'";
    let headers = [("content-type", "text/html; charset=utf-8"), ("content-security-policy", policy)];
    FulfillRequestParams {
        response_headers: Some(headers.map(|(name, value)| HeaderEntry::new(name, value)).into()),
        body: Some(BASE64_STANDARD.encode(html).into()),
        ..FulfillRequestParams::new(request, 200)
    }
    .into()
}
