//! One thing that left, as it was seen: nothing in it is masked yet.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;
use waymark_protocol::{Carrier, Dispatch, Fate};

use super::body::Censor;
use super::operation::operation;
use crate::mask::Mask;

/// How long the answer to a write is waited for.
pub(crate) const WRITE_LIMIT: Duration = Duration::from_secs(30);
/// For an answer's body, once its status has come.
const BODY_LIMIT: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub(crate) struct Entry {
    pub carrier: Carrier,
    pub method: String,
    pub url: String,
    pub fate: Fate,
    /// When it left, or for storage when it last changed.
    pub left: Instant,
    pub(super) id: u32,
    pub deed: u32,
    pub(super) sent: String,
    /// For storage, what it held before and after each of its last changes.
    pub(super) changes: Vec<(String, String)>,
    pub(super) answer: Option<String>,
    pub(super) status: Option<u16>,
    pub(super) landed: Option<String>,
    /// DevTools' names for the request and its frame.
    pub(super) request: String,
    pub(super) frame: String,
    /// The name under which the page's hooks will tell the answer's body.
    pub(super) token: Option<String>,
    /// Until when more is waited for.
    pub(super) due: Instant,
    pub(super) is_told: bool,
    /// It has not left yet.
    pub(super) is_held: bool,
}

impl Entry {
    pub(super) fn new(carrier: Carrier, method: &str, url: String, sent: String) -> Self {
        Self {
            carrier,
            method: method.to_owned(),
            url,
            fate: Fate::Pending,
            left: Instant::now(),
            id: 0,
            deed: 0,
            sent,
            changes: Vec::new(),
            answer: None,
            status: None,
            landed: None,
            request: String::new(),
            frame: String::new(),
            token: None,
            due: Instant::now(),
            is_told: false,
            is_held: false,
        }
    }

    /// From DevTools' account of a request.
    pub fn of_request(request: &Value, is_document: bool) -> Self {
        let text = |name: &str| request[name].as_str().unwrap_or_default();
        let parts = request["postDataEntries"].as_array().into_iter().flatten();
        let bytes = parts.filter_map(|part| BASE64_STANDARD.decode(part["bytes"].as_str()?).ok()).flatten();
        let sent = match text("postData") {
            "" => String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned(),
            whole => whole.to_owned(),
        };
        let carrier = if is_document { Carrier::Form } else { Carrier::Request };
        Self::new(carrier, text("method"), text("url").to_owned(), sent)
    }

    pub fn is_get(&self) -> bool {
        self.method == "GET"
    }

    pub(super) fn is_awaited(&self) -> bool {
        Instant::now() < self.due
    }

    pub(super) fn note_response(&mut self, status: Option<u16>) {
        (self.fate, self.status, self.is_told) = (Fate::Answered, self.status.or(status), false);
        let awaits_body = self.token.is_some() && self.answer.is_none();
        self.due = Instant::now() + if awaits_body { BODY_LIMIT } else { Duration::ZERO };
    }

    pub(super) fn note_body(&mut self, body: String) {
        (self.answer, self.is_told) = (Some(body), false);
        if self.carrier == Carrier::Socket || self.fate == Fate::Answered {
            self.note_response(None);
        }
    }

    /// Nothing more will be heard of it.
    pub(super) fn end(&mut self, fate: Fate) {
        self.due = Instant::now();
        if self.fate == Fate::Pending {
            (self.fate, self.is_told) = (fate, false);
        }
    }

    pub fn dispatch(&self, mask: &Mask, passwords: &[String]) -> Dispatch {
        let censor = Censor { mask, passwords };
        let changes: Vec<_> = self.changes.iter().map(|(before, after)| censor.change(before, after)).collect();
        Dispatch {
            carrier: self.carrier,
            method: self.method.clone(),
            url: censor.address(&self.url),
            operation: operation(&self.sent).map(|name| mask.masked(&name)),
            sent: if changes.is_empty() { censor.body(&self.sent) } else { changes.join("\n") },
            answer: self.answer.as_deref().map(|answer| censor.body(answer)),
            status: self.status,
        }
    }
}
