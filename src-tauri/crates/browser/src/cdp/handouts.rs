//! What a page hands to its reader past the screen. See `js/src/handouts`.

use std::time::Instant;

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{ContinueRequestParams, ContinueResponseParams, HeaderEntry};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Call;
use super::state::{State, text};

pub(super) const PDF: &str = "application/pdf";
const MARK: &str = "waymark:handout:";
/// Of those that wait to be saved. A page may print in a loop.
const MOST_PRINTOUTS: usize = 10;
const MOST_FRAMES: usize = 40;
const DISPOSITION: &str = "content-disposition";

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
enum Handout {
    Printed { title: String, html: String, frames: Vec<String> },
    Framed(Framed),
    Copied { text: String },
}

/// A document as it stood when it called `print()`.
#[derive(Clone)]
pub(crate) struct Printout {
    /// One on the document's own site, by the browser's word and not the page's.
    pub address: String,
    pub title: String,
    pub html: String,
    /// The tokens of its frames from other origins.
    pub frames: Vec<String>,
    pub asked: Instant,
}

/// What a frame from another origin showed when the page around it was printed.
#[derive(Deserialize, Serialize)]
pub(crate) struct Framed {
    pub token: String,
    html: String,
    width: u32,
    height: u32,
}

/// What a page's script put on the clipboard.
pub struct Copied {
    /// One on the page's own site, by the browser's word.
    pub address: String,
    pub text: String,
}

impl State {
    pub(super) fn note_handout(&mut self, session: &str, event: &Value) {
        let handout = event["message"]["text"].as_str().and_then(|text| text.strip_prefix(MARK));
        let Some(handout) = handout.and_then(|json| serde_json::from_str(json).ok()) else { return };
        let Some(attachment) = self.sessions.get(session).filter(|_| self.tab_behind(session).is_none()) else {
            return;
        };
        match handout {
            Handout::Printed { title, html, frames } if self.printouts.len() < MOST_PRINTOUTS => {
                let address = attachment.address.clone();
                self.printouts.push(Printout { address, title, html, frames, asked: Instant::now() });
            }
            Handout::Framed(framed) => {
                if self.framed.len() == MOST_FRAMES {
                    self.framed.remove(0);
                }
                self.framed.push(framed);
            }
            // What a person copies while they have the page is theirs.
            Handout::Copied { text } if self.loan.is_none() => {
                self.copied = Some(Copied { address: attachment.address.clone(), text })
            }
            _ => {}
        }
    }
}

/// Lets a document's response go on, if the event is its pause. A PDF goes on as a download, since nothing can be
/// read in the browser's viewer, and asking for it again could send a form twice.
pub(super) fn pass_response(method: &str, event: &Value) -> Option<Call> {
    let status = event["responseStatusCode"].as_i64();
    if method != "Fetch.requestPaused" || (status.is_none() && event["responseErrorReason"].is_null()) {
        return None;
    }
    let id = text(&event["requestId"]);
    let mut headers: Vec<HeaderEntry> = Vec::deserialize(&event["responseHeaders"]).unwrap_or_default();
    let is_pdf = |header: &HeaderEntry| {
        header.name.eq_ignore_ascii_case("content-type") && header.value.to_ascii_lowercase().starts_with(PDF)
    };
    if !matches!(status, Some(200..300)) || !headers.iter().any(is_pdf) {
        return Some(ContinueRequestParams::new(id).into());
    }
    let given = headers.extract_if(.., |header| header.name.eq_ignore_ascii_case(DISPOSITION)).last();
    let given = given.map(|header| header.value).unwrap_or_default();
    let parameters = given.split(';').skip_while(|part| !part.contains('='));
    headers.push(HeaderEntry::new(DISPOSITION, Vec::from_iter(["attachment"].into_iter().chain(parameters)).join(";")));
    let response = ContinueResponseParams::new(id);
    Some(ContinueResponseParams { response_code: status, response_headers: Some(headers), ..response }.into())
}
