//! One move through a list, which waits for its rows and no longer. See `js/src/lists/moves.ts`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;
use waymark_protocol::{Fact, ListView, Point, Problem};

use super::facts::PagingFault;
use super::{Place, READING_LIMIT};
use crate::cdp::{Exchange, Loading, TabState};
use crate::facts::{HostBlock, Refusal};
use crate::fault::{Fault, Result};
use crate::outgoing::Scene;
use crate::page::{Frame, Node, Page};
use crate::{Browser, act, closed};

/// For a move's rows to come.
const MOVE_LIMIT: Duration = Duration::from_secs(30);
/// For a page that has no request under way, yet keeps a timer or a spinner going.
const BUSY_LIMIT: Duration = Duration::from_secs(6);
/// How long nothing at all must happen: where more rows are due, since a socket cannot be followed, and where not.
const LONG_SILENCE: Duration = Duration::from_secs(3);
const SHORT_SILENCE: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Toward {
    Start,
    Onward,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "nearly every move gives a view")]
pub enum Advance {
    /// Of a list that grows or scrolls, only the new rows.
    Moved(ListView),
    /// There is nothing further that way.
    End,
    /// There is more, or may be, and it could not be reached.
    Stuck(Fact),
}

#[derive(Deserialize)]
#[serde(tag = "move", rename_all = "snake_case")]
enum Plan {
    None,
    Lost,
    NoWay,
    Failed,
    Press { key: u32, label: String, trail: Value, may_end: bool },
    Scroll { wheel: Option<Wheel>, trail: Value, brief: bool, expects_more: bool },
}

#[derive(Deserialize)]
struct Wheel {
    at: Point,
    by: f64,
}

#[derive(Deserialize)]
struct Sighting {
    status: Status,
    wheel: Option<Wheel>,
    #[serde(default)]
    name: String,
    view: Option<ListView>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Moved,
    Busy,
    Still,
    Loading,
    Lost,
    Skipped,
}

fn stuck<T>(why: impl Into<Fact>) -> Result<T> {
    Err(Fault::refusal(why))
}

impl Browser {
    /// Makes one move by real input. Nothing is pressed but a pager.
    pub async fn advance(&mut self, view: &ListView, toward: Toward) -> std::result::Result<Advance, Problem> {
        let page = self.tabs.current().map_err(|_| closed())?;
        let outcome = match self.lists.places.get(&view.handle).cloned() {
            Some(place) => Move { browser: self, page: &page, place, view }.make(toward).await,
            None => stuck(PagingFault::Lost),
        };
        self.cdp.update(|state| state.ledger.end_paging());
        let mask = self.cdp.mask();
        if let Ok(Some(mut moved)) = outcome {
            self.lists.moved_at = Some(self.observations);
            moved.handle = view.handle;
            mask.list(&mut moved);
            return Ok(Advance::Moved(moved));
        }
        self.lists.moved_at = None;
        page.update(|tab| tab.network.end_action());
        match outcome {
            Ok(_) => Ok(Advance::End),
            Err(_) if self.cdp.state().closed => Err(closed()),
            Err(Fault::Left) => Ok(Advance::Stuck(PagingFault::Lost.into())),
            Err(fault) => Ok(Advance::Stuck(mask.fact(fault.said()))),
        }
    }
}

struct Move<'a> {
    browser: &'a mut Browser,
    page: &'a Page,
    place: Place,
    view: &'a ListView,
}

impl Move<'_> {
    /// None at the end.
    async fn make(mut self, toward: Toward) -> Result<Option<ListView>> {
        // A load that the last move set off must not be forgotten, or the list would seem to end.
        let is_fresh = self.browser.lists.moved_at != Some(self.browser.observations);
        self.page.update(|tab| if is_fresh { tab.network.begin_action() } else { tab.network.answered.clear() });
        // Scrolling that brings nothing may still leave a pager to press.
        for _ in 0..3 {
            let (frame, name) = (self.place.frame.clone(), self.place.name.clone());
            let args = json!([name, toward, is_fresh, self.view.truncated, self.view.rows.last().map(|row| &row.key)]);
            match self.page.run_for(&frame, "planMove", args, READING_LIMIT).await? {
                Plan::None if self.place.turned_elsewhere.contains(&Some(toward)) => {
                    return stuck(PagingFault::PagerElsewhere);
                }
                Plan::None => return Ok(None),
                Plan::Failed => return stuck(PagingFault::SaysItFailed),
                Plan::Lost => return stuck(PagingFault::Lost),
                Plan::NoWay => return stuck(PagingFault::NoWay),
                Plan::Press { key, label, trail, may_end } => {
                    let scene = Scene::of_pager(label, frame.document.clone(), self.view);
                    self.page.cdp.update(|state| state.ledger.begin_paging(scene));
                    self.page.update(|tab| tab.network.begin_action());
                    if !act::press(self.browser, &Node { frame, key }, PagingFault::Pager.into()).await? {
                        continue;
                    }
                    let moved = self.await_rows(&trail, if may_end { SHORT_SILENCE } else { LONG_SILENCE }).await?;
                    return if moved.is_some() || may_end { Ok(moved) } else { stuck(PagingFault::NoNewRows) };
                }
                Plan::Scroll { wheel, trail, brief, expects_more } => {
                    self.turn(wheel).await?;
                    let silence = match (brief, expects_more) {
                        (true, _) => Duration::ZERO,
                        (false, true) => LONG_SILENCE,
                        (false, false) => SHORT_SILENCE,
                    };
                    if let Some(moved) = self.await_rows(&trail, silence).await? {
                        return Ok(Some(moved));
                    }
                    self.page.run::<()>(&frame, "noteEnd", json!([name])).await?;
                }
            }
        }
        stuck(PagingFault::NoNewRows)
    }

    async fn turn(&mut self, wheel: Option<Wheel>) -> Result<()> {
        match wheel {
            Some(Wheel { at, by }) => act::turn_wheel(self.browser, &self.place.frame, at, by).await,
            None => Ok(()),
        }
    }

    /// None if the list stays as it was through a `silence` in which the page does nothing.
    async fn await_rows(&mut self, trail: &Value, silence: Duration) -> Result<Option<ListView>> {
        let start = Instant::now();
        let (mut requested, mut stirred) = (start, start);
        let deliberated = self.page.cdp.deliberation();
        while start.elapsed() < MOVE_LIMIT + (self.page.cdp.deliberation() - deliberated) {
            let has_document = |tab: &TabState| match tab.loading {
                Loading::Announced(at) => at.elapsed() > SHORT_SILENCE,
                loading => matches!(loading, Loading::Done | Loading::Parsed),
            };
            if !self.page.within(SHORT_SILENCE, has_document).await? {
                (requested, stirred) = (Instant::now(), Instant::now());
                continue;
            }
            let was_idle = self.is_idle();
            let sighting = match self.look(trail, was_idle, requested.elapsed() > BUSY_LIMIT).await {
                Err(Fault::Left) if self.page.check().is_ok() => None,
                sighting => Some(sighting?),
            };
            if !was_idle || !self.is_idle() {
                (requested, stirred) = (Instant::now(), Instant::now());
            }
            match sighting {
                Some(Sighting { status: Status::Moved, name, view, .. }) => {
                    // A page that failed to load may show no rows, or the old ones under a new number.
                    let is_stale = |it: &ListView| {
                        it.rows.is_empty()
                            || it.rows.iter().map(|row| &row.cells).eq(self.view.rows.iter().map(|row| &row.cells))
                    };
                    if let Some(why) = self.failure().filter(|_| view.as_ref().is_none_or(is_stale)) {
                        return stuck(why);
                    }
                    self.place.name = name;
                    self.browser.lists.places.insert(self.view.handle, self.place.clone());
                    return Ok(view);
                }
                Some(Sighting { status: Status::Skipped, .. }) => return stuck(PagingFault::Skipped),
                Some(Sighting { status: Status::Busy, wheel, .. }) => {
                    self.turn(wheel).await?;
                    stirred = Instant::now();
                }
                Some(Sighting { status, .. }) if self.is_idle() && stirred.elapsed() >= silence => {
                    return match (self.failure().filter(|_| !silence.is_zero()), status) {
                        (Some(why), _) => stuck(why),
                        (None, Status::Lost) => stuck(PagingFault::Lost),
                        (None, Status::Loading) => stuck(PagingFault::StillLoading),
                        (None, _) => Ok(None),
                    };
                }
                _ => {}
            }
            let pause = if was_idle { PAUSE } else { PAUSE * 4 };
            self.page.within(pause, |tab| !was_idle && tab.network.pending().next().is_none()).await?;
        }
        stuck(PagingFault::TooSlow { seconds: MOVE_LIMIT.as_secs() })
    }

    fn is_idle(&self) -> bool {
        self.page.read(|tab| tab.network.pending().next().is_none()) == Some(true)
    }

    async fn look(&mut self, trail: &Value, idle: bool, overdue: bool) -> Result<Sighting> {
        self.place.frame = self.frame_now().await?;
        let drawn_at = self.place.drawn_at.filter(|_| self.place.frame.owner.is_some());
        let wait = json!([{
            "trail": trail, "idle": idle, "overdue": overdue,
            "columns": self.view.columns, "drawnAt": drawn_at, "mask": *self.page.cdp.mask(),
        }]);
        self.page.run_for(&self.place.frame, "awaitRows", wait, READING_LIMIT).await
    }

    /// The document in the list's frame, or the top one if the pager has replaced the whole page.
    async fn frame_now(&self) -> Result<Arc<Frame>> {
        let is_there = |owner: &&Node| owner.frame.generation == self.page.generation(&owner.frame.id);
        self.page.frame(self.place.frame.owner.as_ref().filter(is_there)).await
    }

    /// Another site's failure is an advertisement's or a counter's, and a feed may well end with a 404.
    fn failure(&self) -> Option<Fact> {
        if let Some(block) = self.page.cdp.state().blocks.iter().find(|block| block.is_page) {
            return Some(Refusal::LeadsToBlocked { why: HostBlock::of(block.host.clone()) }.into());
        }
        let site = |url: &str| {
            let url = Url::parse(url).ok()?;
            Some(url.host_str()?.rsplit('.').take(2).collect::<Vec<_>>().join("."))
        };
        let matters = |it: &&Exchange| site(&it.url) == site(&self.view.url) && (it.is_page || it.status != Some(404));
        let why = self.page.read(|tab| tab.network.answered.iter().filter(matters).find_map(Exchange::failure))??;
        Some(PagingFault::RequestFailed { why }.into())
    }
}
