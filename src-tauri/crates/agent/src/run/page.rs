//! The run's page: the browser, and the newest look at it.

use waymark_browser::Browser;
use waymark_model::vision::motion::Picture;
use waymark_proof::checks::Sighting;
use waymark_protocol::{Element, ElementState, EventKind, Observation, Point, Problem, Rect};

use super::journal::Journal;
use super::logins::Logins;

pub struct Page {
    pub(super) browser: Browser,
    pub(super) logins: Logins,
    /// It is as the turn before left it, so its address is not loaded again.
    pub(super) is_inherited: bool,
    /// The newest observation in the log.
    pub seen: Observation,
    /// The JPEG that goes with it.
    pub screenshot: Option<Vec<u8>>,
    /// The step that it is logged under.
    pub seen_in: u32,
    /// The look that ended an action. It is logged after the action is.
    pub(super) pending: Option<Observation>,
}

impl Page {
    pub(super) fn new(browser: Browser) -> Self {
        let (logins, is_inherited) = Default::default();
        Self {
            browser,
            logins,
            is_inherited,
            seen: Observation::default(),
            screenshot: None,
            seen_in: 0,
            pending: None,
        }
    }

    pub(super) async fn look(&mut self, journal: &Journal) -> Result<(), Problem> {
        let observation = match self.pending.take() {
            Some(observation) => observation,
            None => self.browser.observe().await?,
        };
        let screenshot = self.browser.screenshot().await;
        let screenshot = if self.browser.has_outrun(&observation) { self.picture_of(&observation) } else { screenshot };
        self.take_look(observation, screenshot, journal).await
    }

    pub(super) async fn take_look(
        &mut self,
        observation: Observation,
        screenshot: Option<Vec<u8>>,
        journal: &Journal,
    ) -> Result<(), Problem> {
        self.screenshot = screenshot;
        let hosts = self.browser.guard().take_blocked();
        if !hosts.is_empty() {
            journal.log(EventKind::Blocked { hosts }).await?;
        }
        (self.seen, self.seen_in) = (observation.clone(), journal.step);
        journal.observed(observation, self.screenshot.clone()).await
    }

    /// The newest screenshot, if a later look is at the same part of the same page.
    pub(super) fn picture_of(&self, later: &Observation) -> Option<Vec<u8>> {
        self.screenshot.clone().filter(|_| (&later.url, later.viewport) == (&self.seen.url, self.seen.viewport))
    }

    /// What is seen now is filed under the newest observation, whose screenshot its boxes fit.
    pub(super) fn sighting(&self) -> Sighting {
        let Observation { id, viewport, .. } = self.seen;
        let viewport = Rect { width: viewport.width, height: viewport.height, ..Rect::default() };
        Sighting { step: self.seen_in, observation: id, viewport }
    }

    pub(super) async fn topmost_at(&mut self, point: Point) -> Option<Element> {
        let hit = self.browser.control_box_at(point).await;
        let is_hit = |element: &&Element| {
            let rect = element.rect;
            hit.is_some_and(|hit| {
                (hit.x - rect.x).abs() + (hit.y - rect.y).abs() + (hit.width - rect.width).abs() < 2.0
            })
        };
        self.seen.elements.iter().rfind(is_hit).or_else(|| element_at(&self.seen, point)).cloned()
    }

    pub(super) async fn picture(&mut self) -> Picture {
        Picture::new(self.browser.picture().await.unwrap_or_default(), self.seen.viewport.scale)
    }
}

/// The smallest element whose box holds the point.
pub(super) fn element_at(page: &Observation, point: Point) -> Option<&Element> {
    let under =
        page.elements.iter().filter(|element| element.rect.contains(point) && !element.is(ElementState::Covered));
    under.min_by_key(|element| (element.rect.width * element.rect.height) as u64)
}
