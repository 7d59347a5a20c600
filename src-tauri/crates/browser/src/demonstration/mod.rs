//! Turns a person's real input into actions, each with its report.
//!
//! The page's script takes a snapshot as each input begins, and `cdp::strokes` queues them. So however fast the person
//! is, an input has the page as it found it, and the next input's snapshot tells what came of it. Only the last one
//! is waited on. `strokes` makes a move of each, and `meaning` joins moves into what was meant.

mod files;
mod meaning;
mod moves;
mod strokes;
mod views;

use std::collections::HashMap;
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::page::BringToFrontParams;
use waymark_protocol::{Action, Observation};

use self::meaning::Meanings;
use self::views::View;
use crate::cdp::State;
use crate::observe::Parts;
use crate::{Browser, Reply};

/// One thing that the person did.
#[derive(Clone, Debug)]
pub struct Demonstrated {
    /// Its ids are those of `before`.
    pub action: Action,
    pub before: Observation,
    /// Of `before`. There is none if the person was quicker than the camera.
    pub screenshot: Option<Vec<u8>>,
    pub reply: Reply,
}

#[derive(Default)]
pub(crate) struct Demonstration {
    parts: Parts,
    meanings: Meanings,
    /// The page as it was last seen, and last pictured.
    latest: Option<Arc<View>>,
    pictured: Option<Arc<View>>,
    /// The first stroke's own view, if it has served as the end of the one before.
    upcoming: Option<Arc<View>>,
    /// The page from before the dialog that is open.
    interrupted: Option<Arc<View>>,
    /// The tab that the actions so far have led to, and its number then.
    tab: Option<(String, u32)>,
    /// The placeholders that password fields hold.
    passwords: HashMap<(String, u32), String>,
}

/// An input is over, or the next has begun, or it has raised a dialog.
fn has_stroke(state: &State) -> bool {
    let queue = &state.strokes.queue;
    let is_cut_short = |tab: &str| state.tab(tab).is_none_or(|tab| tab.dialog.is_some());
    queue.len() > 1 || queue.front().is_some_and(|stroke| stroke.ended.is_some() || is_cut_short(&stroke.tab))
}

impl Browser {
    /// From now the person's input in this browser's tabs is heard. No action may be sent until the end.
    pub async fn begin_demonstration(&mut self) {
        self.demonstration = Demonstration::default();
        self.cdp.carry_out(|state| state.attend(true)).await;
        self.come_forward();
        if let Ok(page) = self.tabs.current() {
            self.note_tab(&page);
            self.look_at_rest(&page).await;
        }
    }

    /// Raises the window of the current tab, for the person to work in.
    pub fn come_forward(&self) {
        if let Ok(page) = self.tabs.current() {
            drop(page.send(BringToFrontParams::default()));
        }
    }

    /// The person has left the page of this look, so that a picture taken now would not fit it.
    pub fn has_outrun(&self, seen: &Observation) -> bool {
        let Ok(page) = self.tabs.current() else { return false };
        let state = self.cdp.state();
        state.is_attending() && state.facts_of(&page.id).url != seen.url
    }

    /// What has not been taken by [`Browser::flush_demonstration`] is dropped.
    pub async fn end_demonstration(&mut self) {
        let stopped = self.cdp.carry_out(|state| {
            state.seal_entry();
            state.strokes.queue.clear();
            state.attend(false)
        });
        tokio::select! {
            () = stopped => {}
            () = self.cdp.until(|state| state.tabs.iter().any(|tab| tab.dialog.is_some())) => {}
        }
    }

    /// Resolves when [`Browser::demonstrated`] has something to do, or the browser has gone.
    pub fn stirred(&self) -> impl Future<Output = ()> + Send + 'static + use<> {
        let cdp = self.cdp.clone();
        let has_scrolled = |state: &State| state.strokes.has_scrolled && state.strokes.queue.is_empty();
        async move { cdp.until(|state| has_stroke(state) || has_scrolled(state)).await }
    }

    /// What the person has done, as far as its meaning is known. This future must not be dropped half way.
    pub async fn demonstrated(&mut self) -> Vec<Demonstrated> {
        let mut done = Vec::new();
        while done.is_empty() && has_stroke(&self.cdp.state()) {
            done = Box::pin(self.take_stroke()).await;
        }
        let is_stale = Some(self.cdp.state()).is_some_and(|it| it.strokes.has_scrolled && it.strokes.queue.is_empty());
        if is_stale {
            self.cdp.update(|state| state.strokes.has_scrolled = false);
            if let Ok(page) = self.tabs.current() {
                Box::pin(self.look_at_rest(&page)).await;
            }
        }
        done
    }

    /// All that the person has done, with a field that is still being filled. The browser may have closed.
    pub async fn flush_demonstration(&mut self) -> Vec<Demonstrated> {
        self.cdp.update(State::seal_entry);
        let mut done = Vec::new();
        let count = self.cdp.state().strokes.queue.len();
        for _ in 0..count {
            done.extend(Box::pin(self.take_stroke()).await);
        }
        done.extend(self.demonstration.meanings.flush());
        done
    }
}
