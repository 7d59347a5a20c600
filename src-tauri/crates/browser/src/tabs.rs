//! Which tab the agent is in. It follows new tabs and dialogs, as a person's attention would.

use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::page::BringToFrontParams;
use chromiumoxide_cdp::cdp::browser_protocol::target::{
    AttachToTargetParams, CreateTargetParams, SetDiscoverTargetsParams,
};

use crate::cdp::{Cdp, Setup, State};
use crate::facts::Effect;
use crate::fault::{Fault, Result, refuse};
use crate::page::{PATIENCE, Page};

const RELEASE_LIMIT: Duration = Duration::from_secs(2);

pub(crate) struct Tabs {
    cdp: Cdp,
    stays_behind: bool,
    /// In someone else's browser, with no context of the run's own, a tab is taken on only by its id.
    is_guest: bool,
    /// Those that the agent has been told of, with the current one last.
    known: Vec<Page>,
}

impl Tabs {
    /// Starts in the tab that the person has handed over, or else in a new one.
    pub async fn open(cdp: &Cdp, setup: Setup, handed: Option<&str>) -> Result<Self> {
        drop(cdp.send(SetDiscoverTargetsParams::new(true)));
        let attached = cdp.send(State::auto_attach());
        if !setup.owned {
            // The tabs that are already there must be passed over before ours is expected.
            tokio::time::timeout(PATIENCE, attached).await.map_err(|_| Fault::Hung)??;
        }
        let is_guest = !setup.owned && cdp.state().context.is_none();
        let mut tabs = Self { cdp: cdp.clone(), stays_behind: setup.comes_forward, is_guest, known: Vec::new() };
        cdp.update(|state| state.handed = handed.map(str::to_owned));
        match handed {
            Some(id) => tabs.take_on(id).await?,
            None => tabs.open_blank().await?,
        }
        Ok(tabs)
    }

    async fn open_blank(&mut self) -> Result<()> {
        let (browser_context_id, background) = (self.cdp.state().context_id(), Some(self.stays_behind));
        let blank = CreateTargetParams { browser_context_id, background, ..CreateTargetParams::new("about:blank") };
        let created = self.cdp.call(blank).await?;
        self.take_on(created["targetId"].as_str().unwrap_or_default()).await
    }

    async fn take_on(&mut self, id: &str) -> Result<()> {
        if self.is_guest {
            self.cdp.update(|state| state.expected_tab = Some(id.to_owned()));
            self.cdp
                .call(AttachToTargetParams { flatten: Some(true), ..AttachToTargetParams::new(id.to_owned()) })
                .await?;
        }
        self.cdp.within(PATIENCE, |state| state.tab(id).is_some()).await;
        self.cdp.update(|state| (state.expected_tab, state.tab_opened) = (None, None));
        self.enter(id)
    }

    pub fn current(&self) -> Result<Page> {
        let state = self.cdp.state();
        let open = self.known.iter().rev().find(|page| !state.closed && state.tab(&page.id).is_some());
        open.cloned().ok_or(Fault::Closed)
    }

    fn enter(&mut self, id: &str) -> Result<()> {
        let page = match self.known.iter().position(|page| page.id == id) {
            Some(at) => self.known.remove(at),
            None => Page::new(&self.cdp, self.cdp.state().tab(id).ok_or(Fault::Left)?),
        };
        if !self.stays_behind {
            drop(page.send(BringToFrontParams::default()));
        }
        page.update(|tab| tab.fronted = Some(Instant::now()));
        self.known.push(page);
        Ok(())
    }

    /// Catches up with tabs that opened, closed or raised a dialog, and says what happened.
    pub fn follow(&mut self) -> Result<Vec<Effect>> {
        let before = self.known.last().map(|page| page.id.clone());
        let (new, asking) = {
            let state = self.cdp.state();
            self.known.retain(|page| state.tab(&page.id).is_some());
            let new: Vec<_> = state.tabs.iter().map(|tab| tab.id.clone()).filter(|id| !self.knows(id)).collect();
            (new, state.tabs.iter().find(|tab| tab.dialog.is_some()).map(|tab| tab.id.clone()))
        };
        let was_closed = before.as_ref().is_some_and(|id| !self.knows(id));
        let fallback = self.known.last().map(|page| page.id.clone()).filter(|_| was_closed);
        for id in fallback.iter().chain(&new).chain(&asking) {
            self.enter(id).ok();
        }
        let current = self.current()?.id;
        let tab = self.number_of(&current);
        Ok(match (new.is_empty(), was_closed) {
            (false, _) => vec![Effect::TabOpened { tab }],
            (true, true) => vec![Effect::TabClosed { tab }],
            (true, false) if before != Some(current) => vec![Effect::TabAsked { tab }],
            (true, false) => Vec::new(),
        })
    }

    /// Any tab, even one that has closed.
    pub fn page(&self, id: &str) -> Page {
        let known = self.known.iter().find(|page| page.id == id).cloned();
        let open = || self.cdp.state().tab(id).map(|tab| Page::new(&self.cdp, tab));
        known.or_else(open).unwrap_or_else(|| Page::closed(&self.cdp, id))
    }

    /// The person has gone to this tab.
    pub fn note_entered(&mut self, id: &str) {
        let (page, state) = (self.page(id), self.cdp.state());
        self.known.retain(|known| known.id != id && state.tab(&known.id).is_some());
        self.known.push(page);
    }

    pub fn knows(&self, id: &str) -> bool {
        self.known.iter().any(|page| page.id == id)
    }

    pub fn number_of(&self, id: &str) -> usize {
        self.cdp.state().tabs.iter().position(|tab| tab.id == id).map_or(0, |at| at + 1)
    }

    fn id_of(&self, number: u32) -> Result<String> {
        let state = self.cdp.state();
        match (number as usize).checked_sub(1).and_then(|at| state.tabs.get(at)) {
            Some(tab) => Ok(tab.id.clone()),
            None => refuse!(NoSuchTab { tab: number, count: state.tabs.len() }),
        }
    }

    /// Whether that was another tab.
    pub fn switch(&mut self, number: u32) -> Result<bool> {
        let id = self.id_of(number)?;
        let is_other = self.current()?.id != id;
        self.enter(&id).map(|()| is_other)
    }

    pub async fn close(&mut self, number: u32) -> Result<()> {
        let id = self.id_of(number)?;
        if self.cdp.state().tabs.len() == 1 {
            refuse!(OnlyTab);
        }
        if self.cdp.state().is_handed(&id) {
            refuse!(HandedTab { tab: number });
        }
        self.discard(&id).await
    }

    async fn part_with(&self, id: &str) -> Result<()> {
        // A page that is hung, or under a dialog, does not answer.
        let _ = tokio::time::timeout(RELEASE_LIMIT, self.cdp.carry_out(|state| state.release_calls(id))).await;
        let call = self.cdp.state().parting_call(id);
        self.cdp.call(call).await.map(drop)
    }

    async fn discard(&mut self, id: &str) -> Result<()> {
        self.cdp.carry_out(|state| state.abort_held(Some(id))).await;
        self.part_with(id).await?;
        self.cdp.within(PATIENCE, |state| state.tab(id).is_none()).await;
        self.known.retain(|page| page.id != id);
        self.current().and_then(|page| self.enter(&page.id))
    }

    /// Swaps a crashed or hung tab for a blank one.
    pub async fn replace(&mut self, page: &Page) -> Result<()> {
        self.open_blank().await?;
        self.discard(&page.id).await?;
        // The blank tab may have shared the process that ended with the other.
        let blank = self.current()?;
        if blank.probe().await == Err(Fault::Crashed) {
            self.open_blank().await?;
            self.discard(&blank.id).await?;
        }
        Ok(())
    }

    pub async fn close_all(&mut self) {
        let ids: Vec<_> = {
            let state = self.cdp.state();
            state.tabs.iter().chain(&state.behind).map(|tab| tab.id.clone()).collect()
        };
        let closing = ids.iter().map(|id| self.part_with(id));
        futures::future::join_all(closing).await;
        self.cdp.within(PATIENCE, |state| state.tabs.is_empty()).await;
    }
}
