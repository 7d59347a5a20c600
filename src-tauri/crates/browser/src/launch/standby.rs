//! Browsers that stay up between runs, since starting one costs more than a short run does.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chromiumoxide_cdp::cdp::browser_protocol::target::DisposeBrowserContextParams;
use waymark_protocol::Problem;

use super::process::{Process, Recipe};
use crate::cdp::{Cdp, Wire};
use crate::guard::{Guard, Proxy};

/// A browser grows with use, so it is replaced after this many runs.
const MOST_RUNS: u32 = 250;

/// Each run gets a browser to itself, and in it a context that ends with the run. Clones share their browsers.
#[derive(Clone, Default)]
pub struct Standby(Arc<Mutex<Vec<Kept>>>);

struct Kept {
    process: Process,
    wire: Wire,
    recipe: Recipe,
    runs: u32,
    /// For what the browser sends of its own accord, outside any run's context.
    proxy: Option<Proxy>,
}

/// Dropping it ends the browser.
pub(crate) struct Borrowed {
    kept: Box<Kept>,
    standby: Standby,
}

impl Standby {
    /// One that is idle and was started alike, or else a new one.
    pub(crate) async fn borrow(&self, recipe: Recipe, guard: &Guard) -> Result<Borrowed, Problem> {
        let lend = |kept| Borrowed { kept: Box::new(kept), standby: self.clone() };
        let proxy = super::proxy_for(guard, None).await?;
        while let Some(kept) = self.take() {
            if kept.recipe == recipe && kept.proxy.is_some() == proxy.is_some() && kept.wire.answers().await {
                return Ok(lend(kept));
            }
            end(kept).await;
        }
        let (process, link) = Process::start(&recipe, None, proxy.as_ref()).await?;
        Ok(lend(Kept { process, wire: link.into(), recipe, runs: 0, proxy }))
    }

    /// Ends the browsers that are idle.
    pub async fn close(&self) {
        while let Some(kept) = self.take() {
            end(kept).await;
        }
    }

    fn take(&self) -> Option<Kept> {
        self.idle().pop()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Standby {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Standby").field(&self.idle().len()).finish()
    }
}

impl Borrowed {
    pub fn process(&self) -> &Process {
        &self.kept.process
    }

    pub fn wire(&self) -> Wire {
        self.kept.wire.clone()
    }

    /// It is kept only if the run's context is surely gone, with its tabs, cookies and storage.
    pub async fn give_back(mut self, cdp: &Cdp) {
        let context = cdp.state().context_id();
        let is_clean = match context {
            Some(context) => cdp.call(DisposeBrowserContextParams::new(context)).await.is_ok(),
            None => false,
        };
        cdp.disconnect();
        self.kept.runs += 1;
        if is_clean && self.kept.runs < MOST_RUNS {
            self.standby.idle().push(*self.kept);
        } else {
            end(*self.kept).await;
        }
    }
}

/// Waiting for the process and removing its profile both block.
async fn end(kept: Kept) {
    drop(tokio::task::spawn_blocking(move || drop(kept)).await);
}
