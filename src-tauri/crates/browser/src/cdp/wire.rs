//! A link with its count of calls, which one connection can leave to the next.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::browser::GetVersionParams;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Call, Link};

const ANSWER_LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Wire(Arc<Mutex<Line>>);

pub(super) struct Line {
    pub link: Link,
    /// It goes on counting, so that a late answer is never taken for another's.
    last_id: u64,
}

#[derive(Serialize)]
struct Outgoing<'a> {
    id: u64,
    #[serde(flatten)]
    call: &'a Call,
}

impl From<Link> for Wire {
    fn from(link: Link) -> Self {
        Self(Arc::new(Mutex::new(Line { link, last_id: 0 })))
    }
}

impl Wire {
    /// Waits until its last user has let go.
    pub(super) async fn hold(self) -> OwnedMutexGuard<Line> {
        self.0.lock_owned().await
    }

    /// Whether the browser is still there. All that it has said until now is thrown away.
    pub async fn answers(&self) -> bool {
        let asked = async {
            let mut line = self.0.lock().await;
            let id = line.send(&GetVersionParams::default().into()).await?;
            while serde_json::from_str::<Value>(&line.link.receive().await?).unwrap_or_default()["id"] != id {}
            Some(())
        };
        matches!(tokio::time::timeout(ANSWER_LIMIT, asked).await, Ok(Some(())))
    }
}

impl Line {
    /// The call's id, or None once the link has closed.
    pub async fn send(&mut self, call: &Call) -> Option<u64> {
        self.last_id += 1;
        let text = serde_json::to_string(&Outgoing { id: self.last_id, call }).unwrap_or_default();
        self.link.send(text).await.then_some(self.last_id)
    }
}
