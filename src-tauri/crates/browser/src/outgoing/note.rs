//! What the in-page scripts tell as it happens, so that a navigation loses none of it. See `js/src/sent`.

use serde::Deserialize;
use waymark_protocol::Notice;

/// The function that they call.
pub(crate) const BINDING: &str = "waymarkNoted";

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub(super) enum Note {
    Request(Herald),
    Message { token: String, url: String, deed: Origin, body: String },
    Answer { token: String, body: String },
    Stored { url: String, deed: Origin, before: String, after: String, removes: bool },
    Place(Box<Scene>),
    Notice(Notice),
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
}

/// Where an action's first input landed.
#[derive(Clone, Deserialize)]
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
}
