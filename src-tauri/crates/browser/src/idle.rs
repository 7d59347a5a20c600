//! A browser between two runs, which keeps its page and forgets the first one's business.

use crate::lists::Lists;
use crate::{Browser, ProfileLease, Secrets};

impl Browser {
    /// Whether Waymark started it for this run alone, and it is still there.
    pub fn may_rest(&self) -> bool {
        self.process.is_some() && !self.cdp.state().closed
    }

    pub fn profile(&self) -> Option<&ProfileLease> {
        self.process.as_ref()?.profile()
    }

    /// What the run had set off and nobody has cleared is never sent.
    pub async fn rest(&mut self) {
        self.drop_held().await;
        if self.cdp.state().loan.is_some() {
            self.remote.reclaim().await;
        }
        self.cdp.update(|state| state.ledger.move_on());
        if let Some(profile) = self.profile().cloned() {
            profile.save_session(&self.cdp).await;
        }
    }

    /// The passwords that the earlier run hid stay hidden.
    pub async fn wake(&mut self, secrets: Secrets) {
        self.drop_held().await;
        let earlier = self.cdp.mask().secrets.clone();
        earlier.passwords().iter().filter(|(_, value)| earlier.is_in(value)).for_each(|(_, value)| self.hide(value));
        self.cdp.update(|state| {
            std::sync::Arc::make_mut(&mut state.mask).secrets = secrets;
            state.blocks.clear();
        });
        (self.lists, self.copied) = (Lists::default(), None);
        self.dispatches();
        self.downloads.take_ended(|_| true);
        self.guard().take_blocked();
    }

    async fn drop_held(&mut self) {
        let gate = self.gate();
        std::iter::from_fn(|| gate.waiting()).for_each(crate::Held::decline);
        self.cdp.carry_out(|state| state.abort_held(None)).await;
    }
}
