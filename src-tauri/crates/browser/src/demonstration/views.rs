//! The page before and after a person's input.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Element, Observation};

use crate::cdp::{Input, State, Stroke};
use crate::facts::Effect;
use crate::fault::{Fault, Result};
use crate::observe::{self, Look, Unnamed};
use crate::page::{Frame, Node, Page};
use crate::{Browser, act};

/// For a second click to make a double one.
const DOUBLE_CLICK: Duration = Duration::from_millis(300);
/// A page may redirect by script, or open a tab that does.
const MOST_LOOKS: usize = 5;

pub(super) struct View {
    /// None under a dialog, or if the page had gone before it could be looked at.
    pub look: Option<Look>,
    pub seen: Observation,
    pub picture: OnceLock<Vec<u8>>,
}

impl View {
    pub fn element(&self, node: &Node) -> Option<&Element> {
        self.look.as_ref()?.by_node(node)
    }

    /// The controls that are drawn over the page, as those of a list or a picker are.
    pub fn floating(&self) -> impl Iterator<Item = (&Node, &Element)> {
        let lines = self.look.iter().flat_map(|look| &look.lines).filter(|line| line.floating);
        lines.filter_map(|line| Some((line.node.as_ref()?, &line.control.as_ref()?.element)))
    }

    pub fn is_same_page(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|view| view.look.as_ref().and_then(Look::document));
        ours.is_some() && ours == theirs && self.seen.url == other.seen.url
    }
}

/// What came of a stroke.
pub(super) struct Sequel {
    pub page: Page,
    pub after: Arc<View>,
    pub news: Vec<Effect>,
    /// When the next stroke began, if the page was not at rest by then.
    pub overtaken: Option<Instant>,
}

impl Browser {
    fn view(&mut self, page: &Page, look: Result<Unnamed>, mut facts: Observation, was: Option<(Node, &str)>) -> View {
        self.observations += 1;
        facts.id = self.observations;
        self.cdp.mask().tab_facts(&mut facts);
        let mut look = look.map(|look| look.named(page, &mut self.ids));
        for line in look.iter_mut().flat_map(|look| &mut look.lines) {
            let (Some(node), Some(control)) = (&line.node, &mut line.control) else { continue };
            let element = &mut control.element;
            if element.password && element.value.as_ref().is_some_and(|value| !value.is_empty()) {
                element.typed = self.demonstration.passwords.get(&node.identity()).cloned();
            } else if let Some((_, was)) = was.as_ref().filter(|(field, _)| field.identity() == node.identity()) {
                element.value = Some(self.cdp.mask().masked(was)).filter(|_| !element.password).or(Some(String::new()));
            }
        }
        let seen = match &look {
            Ok(look) => observe::observation(look, &mut self.ids, facts),
            Err(fault) => observe::unreadable(facts, &fault.said().to_string()),
        };
        View { look: look.ok(), seen, picture: OnceLock::new() }
    }

    pub(super) fn page_of(&self, stroke: &Stroke) -> Page {
        self.tabs.page(&stroke.tab)
    }

    /// The frame that the stroke was in. It may be gone, and never have been looked into.
    pub(super) fn frame_of(&self, stroke: &Stroke) -> Option<Arc<Frame>> {
        let glance = stroke.glance.as_ref()?;
        let known = self.demonstration.parts.frame(&glance.document);
        Some(known.unwrap_or_else(|| Arc::new(Frame::glimpsed(&stroke.tab, glance))))
    }

    /// The page as the stroke found it.
    pub(super) async fn view_at(&mut self, stroke: &Stroke) -> Arc<View> {
        let page = self.page_of(stroke);
        let Some(glance) = &stroke.glance else {
            let is_current = |view: &Arc<View>| view.seen.url == stroke.facts.url && stroke.facts.dialog.is_none();
            let fault = if stroke.facts.dialog.is_some() { Fault::Dialog } else { Fault::Left };
            let latest = self.demonstration.latest.clone().filter(is_current);
            return latest.unwrap_or_else(|| Arc::new(self.view(&page, Err(fault), stroke.facts.clone(), None)));
        };
        // Only a look tells where an inner frame belongs.
        if !glance.is_top && self.demonstration.parts.frame(&glance.document).is_none() {
            let _ = self.demonstration.parts.look(&page).await;
        }
        let frame = self.frame_of(stroke);
        let was = match &stroke.input {
            Input::Entry(entry) => entry.key.map(|key| (key, &*entry.was)),
            Input::Choice { key, was, .. } => key.map(|key| (key, &**was)),
            _ => None,
        };
        let was = frame.clone().zip(was).map(|(frame, (key, was))| (Node { frame, key }, was));
        let snapshot = frame.zip(Look::deserialize(&glance.snapshot).ok()).ok_or(Fault::Left);
        let look = snapshot.map(|(frame, snapshot)| self.demonstration.parts.around(frame, snapshot));
        let view = self.view(&page, look, stroke.facts.clone(), was);
        let fits = |it: &&Arc<View>| it.is_same_page(&view) && it.seen.viewport == view.seen.viewport;
        if let Some(picture) = self.demonstration.pictured.as_ref().filter(fits).and_then(|it| it.picture.get()) {
            view.picture.get_or_init(|| picture.clone());
        }
        Arc::new(view)
    }

    /// Waits until the page is at rest after the first stroke of the queue, or the next one begins.
    pub(super) async fn sequel(&mut self, stroke: &Stroke) -> Sequel {
        let (cdp, mut page, mut news) = (self.cdp.clone(), self.page_of(stroke), Vec::new());
        let has_next = |state: &State| state.strokes.queue.len() > 1;
        let look = tokio::select! {
            biased;
            () = cdp.until(has_next) => Err(Fault::Closed),
            look = self.look_when_settled(stroke, &mut page, &mut news) => look,
        };
        let next = cdp.state().strokes.queue.get(1).cloned();
        let Some(next) = next else {
            let facts = cdp.state().facts_of(&page.id);
            let facts = if cdp.state().tab(&page.id).is_some() { facts } else { stroke.facts.clone() };
            let after = Arc::new(self.view(&page, look, facts, None));
            self.end_watch(&page, &after, stroke.deed).await;
            return Sequel { page, after, news, overtaken: None };
        };
        let is_new = !self.tabs.knows(&next.tab) && !matches!(next.input, Input::Visit { .. });
        if is_new || (next.tab != page.id && cdp.state().tab(&page.id).is_none()) {
            news.extend(self.tabs.follow().unwrap_or_default());
            page = self.page_of(&next);
        }
        let after = match next.tab == page.id {
            true => {
                let view = self.view_at(&next).await;
                self.demonstration.upcoming.insert(view).clone()
            }
            false => {
                let (look, facts) = (self.demonstration.parts.look(&page).await, cdp.state().facts_of(&page.id));
                Arc::new(self.view(&page, look, facts, None))
            }
        };
        Sequel { page, after, news, overtaken: Some(next.began) }
    }

    async fn look_when_settled(&mut self, stroke: &Stroke, page: &mut Page, news: &mut Vec<Effect>) -> Result<Unnamed> {
        if matches!(stroke.input, Input::Press(_)) {
            tokio::time::sleep(DOUBLE_CLICK.saturating_sub(stroke.ended.unwrap_or(stroke.began).elapsed())).await;
        }
        let mut is_new_page = matches!(stroke.input, Input::Visit { .. });
        for _ in 0..MOST_LOOKS {
            let settled = act::await_effect(self, page, stroke.began, is_new_page).await;
            let told = self.tabs.follow()?;
            if told.is_empty() {
                let look = match settled {
                    Ok(()) => self.demonstration.parts.look(page).await,
                    Err(fault) => Err(fault),
                };
                if !matches!(look, Err(Fault::Left)) {
                    return look;
                }
            } else {
                *page = self.tabs.current()?;
                news.extend(told);
                if page.id == stroke.tab {
                    news.clear();
                }
            }
            is_new_page = true;
        }
        Err(Fault::Left)
    }

    /// Ends the watch in each frame, where the page's storage is compared too.
    async fn end_watch(&mut self, page: &Page, view: &View, deed: Option<u32>) {
        let latest = deed.unwrap_or_else(|| self.cdp.state().ledger.count());
        let frames = view.look.iter().flat_map(|look| &look.frames);
        futures::future::join_all(frames.map(|frame| page.run::<()>(frame, "restAfter", json!([latest])))).await;
    }

    /// Keeps a picture of the view, unless the person goes on meanwhile.
    pub(super) async fn picture_at_rest(&mut self, view: &Arc<View>) {
        let is_still = |state: &State| state.strokes.queue.is_empty();
        if view.look.is_none() || !is_still(&self.cdp.state()) {
            return;
        }
        let (cdp, picture) = (self.cdp.clone(), self.screenshot().await);
        if let Some(picture) = picture.filter(|_| is_still(&cdp.state())) {
            view.picture.get_or_init(|| picture);
            self.demonstration.pictured = Some(view.clone());
        }
    }

    pub(super) async fn look_at_rest(&mut self, page: &Page) {
        let count = self.cdp.state().ledger.count();
        let look = self.demonstration.parts.look(page).await;
        if look.is_ok() && self.cdp.state().strokes.queue.is_empty() {
            let facts = self.cdp.state().facts_of(&page.id);
            let view = Arc::new(self.view(page, look, facts, None));
            self.end_watch(page, &view, Some(count)).await;
            self.picture_at_rest(&view).await;
            self.demonstration.latest = Some(view);
        }
    }
}
