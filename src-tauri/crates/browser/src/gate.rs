//! Lets the caller decide whether what an action set off may leave.

use std::sync::Arc;
use std::time::Instant;

use waymark_protocol::{Dispatch, Place};

use crate::Browser;
use crate::cdp::Cdp;
use crate::outgoing::Scene;

impl Browser {
    /// From now on, a form, request, beacon or socket message that follows from an action waits at the [`Gate`],
    /// unless `is_free` passes it. That is also asked of GETs: a form's, a button's and a link's. Those of
    /// a control that [may commit](Held::may_commit) wait in any case.
    pub async fn hold_writes(&self, is_free: impl Fn(&Dispatch) -> bool + Send + Sync + 'static) {
        self.cdp.carry_out(|state| state.start_holding(Arc::new(is_free))).await;
    }

    pub fn gate(&self) -> Gate {
        Gate { cdp: self.cdp.clone() }
    }
}

/// Where writes wait. Watch it beside each action, and ask it between them for those that came late.
#[derive(Clone)]
pub struct Gate {
    cdp: Cdp,
}

impl Gate {
    /// Never resolves if nothing comes. Nothing is lost if the future is dropped.
    pub async fn next(&self) -> Held {
        loop {
            self.cdp.until(|state| state.hold.has_untaken()).await;
            if let Some(held) = self.waiting() {
                return held;
            }
            if self.cdp.state().closed {
                std::future::pending::<()>().await;
            }
        }
    }

    pub fn waiting(&self) -> Option<Held> {
        let mut taken = None;
        self.cdp.update(|state| taken = state.take_held());
        let ((ticket, deed, dispatches), state) = (taken?, self.cdp.state());
        let place = state.ledger.places.of(deed, &state.mask).unwrap_or_default();
        let scene = state.ledger.places.scene(deed);
        let (is_pager, may_commit) = (scene.is_some_and(|it| it.is_pager), scene.is_some_and(Scene::may_commit));
        let (cdp, taken) = (self.cdp.clone(), Instant::now());
        Some(Held { deed, place, dispatches, is_pager, may_commit, cdp, ticket, taken, is_cleared: false })
    }
}

/// What one action is waiting to send. Dropping it declines.
///
/// Leave the action unpolled, and the browser alone, while deciding: that time then counts against no limit.
pub struct Held {
    /// As in [`crate::Reply`]. That action may have ended long ago.
    pub deed: u32,
    pub place: Place,
    pub dispatches: Vec<Dispatch>,
    /// [`Browser::advance`] pressed it.
    pub is_pager: bool,
    /// The control's words suggest a deed, or it is a record's and has none.
    pub may_commit: bool,
    cdp: Cdp,
    ticket: u32,
    taken: Instant,
    is_cleared: bool,
}

impl Held {
    pub fn release(mut self) {
        self.is_cleared = true;
    }

    /// The page's own retries are aborted too. The action under way, or else the next, brings the page back to the
    /// truth.
    pub fn decline(self) {}
}

impl Drop for Held {
    fn drop(&mut self) {
        drop(self.cdp.carry_out(|state| {
            state.hold.deliberation += self.taken.elapsed();
            state.rule_on(self.ticket, self.is_cleared)
        }));
    }
}
