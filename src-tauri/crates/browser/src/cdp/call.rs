//! Commands are chromiumoxide's generated types. Replies are not: those fail on a field that another version of
//! Chromium lacks, or on a value that it has added.

use std::sync::atomic::{AtomicU32, Ordering};

use chromiumoxide_cdp::cdp::browser_protocol::input::{DispatchMouseEventParams, DispatchMouseEventType, MouseButton};
use chromiumoxide_types::{Command, MethodId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use waymark_protocol::Point;

/// One count for all links, so that an answer is never taken for another's, however late it is or whoever shares its link.
static LAST_ID: AtomicU32 = AtomicU32::new(0);

#[derive(Serialize)]
struct Outgoing<'a> {
    id: u32,
    #[serde(flatten)]
    call: &'a Call,
}

#[derive(Clone, Serialize)]
pub(crate) struct Call {
    /// None addresses the browser itself.
    #[serde(rename = "sessionId", skip_serializing_if = "Option::is_none")]
    pub(super) session: Option<String>,
    pub(super) method: MethodId,
    pub(super) params: Value,
}

impl<C: Command> From<C> for Call {
    fn from(command: C) -> Self {
        Self { session: None, method: command.identifier(), params: serde_json::to_value(command).unwrap_or_default() }
    }
}

impl Call {
    /// A command with no parameters, of a domain that has no generated types.
    pub(super) fn bare(method: &'static str) -> Self {
        Self { session: None, method: method.into(), params: Value::Object(Default::default()) }
    }

    /// A new id, and the message that has it. Chromium's ids have 31 bits.
    pub(super) fn numbered(&self) -> (u64, String) {
        let id = LAST_ID.fetch_add(1, Ordering::Relaxed) % i32::MAX.unsigned_abs() + 1;
        (id.into(), serde_json::to_string(&Outgoing { id, call: self }).unwrap_or_default())
    }

    /// The browser's own session has no name.
    pub fn on(self, session: &str) -> Self {
        Self { session: (!session.is_empty()).then(|| session.to_owned()), ..self }
    }

    /// Hands back what the browser gave. A generated type would drop the fields that it does not know, and even a
    /// required list if that is empty.
    pub fn relaying(mut self, field: &str, value: Value) -> Self {
        self.params[field] = value;
        self
    }
}

/// The part of a reply that `T` names. Its texts are moved, not copied.
pub(crate) fn read<T: DeserializeOwned + Default>(reply: Value) -> T {
    serde_json::from_value(reply).unwrap_or_default()
}

pub(crate) fn mouse(
    kind: DispatchMouseEventType,
    at: Point,
    button: MouseButton,
    clicks: u8,
) -> DispatchMouseEventParams {
    let event = DispatchMouseEventParams::new(kind, at.x, at.y);
    DispatchMouseEventParams { button: Some(button), click_count: Some(clicks.into()), ..event }
}

pub(crate) fn wheel(at: Point, right: f64, down: f64) -> DispatchMouseEventParams {
    let event = DispatchMouseEventParams::new(DispatchMouseEventType::MouseWheel, at.x, at.y);
    DispatchMouseEventParams { delta_x: Some(right), delta_y: Some(down), ..event }
}
