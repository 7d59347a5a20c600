//! What the in-page scripts tell as it happens, so that a navigation loses none of it. See `js/src/sent`.

use serde::Deserialize;
use serde_json::Value;
use waymark_protocol::{ListView, Notice};
use waymark_text::Meaning;

/// The function that they call.
pub(crate) const BINDING: &str = "waymarkNoted";
const LONGEST_NOTE: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub(super) enum Note {
    Request(Herald),
    Message { token: String, url: String, deed: Origin, body: String, waits: bool },
    Answer { token: String, body: String },
    Stored { url: String, deed: Origin, before: String, after: String, removes: bool },
    Place(Box<Scene>),
    Notice(Notice),
}

impl Note {
    /// From a call of a binding.
    pub fn of(event: &Value) -> Option<Self> {
        let payload = event["payload"].as_str().filter(|it| event["name"] == BINDING && it.len() <= LONGEST_NOTE);
        serde_json::from_str(payload?).ok()
    }
}

/// The token of the socket message that this call of a binding tells of, if the hooks keep it until they are told.
pub(crate) fn waiting_message(event: &Value) -> Option<String> {
    match Note::of(event)? {
        Note::Message { token, waits: true, .. } => Some(token),
        _ => None,
    }
}

/// The action that a script follows from: 0 for none, and None if that is unknown.
pub(super) type Origin = Option<u32>;

/// Comes just before DevTools tells of the request itself.
#[derive(Deserialize)]
pub(super) struct Herald {
    pub token: String,
    pub method: String,
    pub url: String,
    pub deed: Origin,
    pub body: Option<String>,
    /// The page has no way to read the answer.
    pub is_blind: bool,
}

/// Where an action's first input landed.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Scene {
    pub(super) deed: u32,
    pub document: String,
    pub control: String,
    pub is_command: bool,
    pub(super) is_link: bool,
    pub row: Vec<String>,
    pub dialog: String,
    pub heading: String,
    pub form: String,
    pub frame_url: String,
    pub field_keys: Vec<u32>,
    /// The earlier action whose list of choices this one only closes.
    pub(super) closes: Option<u32>,
    /// It was pressed in order to read a list.
    #[serde(skip)]
    pub is_pager: bool,
}

impl Scene {
    pub fn of_pager(control: String, document: String, list: &ListView) -> Self {
        let (heading, frame_url) = (list.title.clone(), list.url.clone());
        Self { control, document, heading, frame_url, is_pager: true, ..Self::default() }
    }

    /// Whether even a GET may be a deed: the control's words say so, or it stands in a record and has none.
    pub fn may_commit(&self) -> bool {
        let is_mute = !self.row.is_empty() && !self.control.contains(char::is_alphanumeric);
        (self.is_command || self.is_link) && (is_mute || Meaning::Commit.is_in(&self.control))
    }
}
