//! A way to the browser, which one connection can leave to the next.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::browser::GetVersionParams;
use serde_json::Value;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::switchboard::Branch;
use super::{Call, Link};

const ANSWER_LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Wire(Arc<Mutex<Line>>);

pub(super) enum Line {
    Whole(Link),
    Shared(Branch),
}

impl From<Link> for Wire {
    fn from(link: Link) -> Self {
        Self(Arc::new(Mutex::new(Line::Whole(link))))
    }
}

impl From<Branch> for Wire {
    fn from(branch: Branch) -> Self {
        Self(Arc::new(Mutex::new(Line::Shared(branch))))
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
            while serde_json::from_str::<Value>(&line.receive().await?).unwrap_or_default()["id"] != id {}
            Some(())
        };
        matches!(tokio::time::timeout(ANSWER_LIMIT, asked).await, Ok(Some(())))
    }
}

impl Line {
    /// The call's id, or None once the link has closed.
    pub async fn send(&mut self, call: &Call) -> Option<u64> {
        let (id, text) = match self {
            Self::Shared(branch) if call.session.is_none() => call.clone().on(&branch.session).numbered(),
            _ => call.numbered(),
        };
        let is_open = match self {
            Self::Whole(link) => link.send(text).await,
            Self::Shared(branch) => branch.send(text),
        };
        is_open.then_some(id)
    }

    /// None once the browser has gone. Dropping the future loses no message.
    pub async fn receive(&mut self) -> Option<String> {
        match self {
            Self::Whole(link) => link.receive().await,
            Self::Shared(branch) => branch.receive().await,
        }
    }

    /// Whether this session stands in for the browser's own.
    pub fn is_root(&self, session: &str) -> bool {
        matches!(self, Self::Shared(branch) if branch.session == session)
    }
}
