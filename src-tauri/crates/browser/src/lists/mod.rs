//! The page's lists, across its frames. `js/src/lists` finds and reads them.

mod advance;
mod facts;
mod particulars;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Cell, ElementId, Fact, ListView, Observation, Problem, Rect, Viewport};

pub use self::advance::{Advance, Toward};
use self::facts::PagingFault;
use crate::facts::Refusal;
use crate::fault::Result;
use crate::mask::Mask;
use crate::page::{Frame, Node, PATIENCE, Page};
use crate::{Browser, closed};

const READING_LIMIT: Duration = Duration::from_secs(60);
const DEEPEST_FRAME: usize = 6;

/// What the browser remembers of its last reading.
#[derive(Default)]
pub(crate) struct Lists {
    places: HashMap<u32, Place>,
    last_handle: u32,
    /// Those that were read, the top one first. None where the reading failed.
    frames: Vec<Option<Arc<Frame>>>,
    /// How many observations had been made at the last move.
    moved_at: Option<u32>,
}

#[derive(Clone)]
struct Place {
    frame: Arc<Frame>,
    /// What the frame's script calls the list.
    name: String,
    drawn_at: Option<Rect>,
    /// The ways in which a pager in another frame leads to more of it.
    turned_elsewhere: [Option<Toward>; 2],
}

#[derive(Deserialize)]
struct FrameReading {
    lists: Vec<Listed>,
    frames: Vec<Child>,
    /// A pager with no list beside it, as a view with no rows.
    stray_pager: Option<ListView>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    weight: f64,
    blocked: bool,
    view: ListView,
}

#[derive(Deserialize)]
struct Child {
    key: u32,
    rect: Rect,
    blocked: bool,
}

#[derive(Default, Deserialize)]
struct Glimpse {
    url: String,
    title: String,
    viewport: Viewport,
}

#[derive(Default)]
struct Reading {
    lists: Vec<(Place, Listed)>,
    frames: Vec<Option<Arc<Frame>>>,
    stray_pager: Option<ListView>,
}

/// A list that neither has a pager nor is all there by its own count takes that of another frame.
fn lend(pager: ListView, place: &mut Place, view: &mut ListView) {
    if !view.pager.is_empty() || view.total.is_some_and(|total| total as usize == view.rows.len()) {
        return;
    }
    place.turned_elsewhere = [pager.before.map(|_| Toward::Start), pager.after.map(|_| Toward::Onward)];
    (view.before, view.after) = (pager.before.or(view.before), pager.after.or(view.after));
    (view.page, view.pager, view.next) = (view.page.or(pager.page), pager.pager, pager.next);
}

fn read_frame(page: &Page, frame: Arc<Frame>, drawn_at: Option<Rect>, depth: usize) -> BoxFuture<'_, Result<Reading>> {
    async move {
        let args = json!([drawn_at, *page.cdp.mask()]);
        // One slow advertisement must not hold up the reading.
        let limit =
            if drawn_at.is_some_and(|it| it.width < 500.0 || it.height < 300.0) { PATIENCE } else { READING_LIMIT };
        let own: FrameReading = page.run_for(&frame, "lists", args, limit).await?;
        let place = |list: Listed| {
            (Place { frame: frame.clone(), name: list.name.clone(), drawn_at, turned_elsewhere: [None; 2] }, list)
        };
        let mut reading = Reading {
            lists: own.lists.into_iter().map(place).collect(),
            frames: vec![Some(frame.clone())],
            stray_pager: own.stray_pager,
        };
        for child in own.frames.iter().filter(|_| depth < DEEPEST_FRAME) {
            let owner = Node { frame: frame.clone(), key: child.key };
            let inner = async { read_frame(page, page.frame(Some(&owner)).await?, Some(child.rect), depth + 1).await };
            let mut inner = inner.await.unwrap_or(Reading { frames: vec![None], ..Reading::default() });
            inner.lists.iter_mut().for_each(|(_, list)| list.blocked |= child.blocked);
            reading.lists.append(&mut inner.lists);
            reading.frames.append(&mut inner.frames);
            if reading.stray_pager.is_none() && !child.blocked {
                reading.stray_pager = inner.stray_pager;
            }
        }
        Ok(reading)
    }
    .boxed()
}

impl Browser {
    /// Every list on the page, the main one first. A page that cannot be read, under a dialog for instance, has none.
    pub async fn lists(&mut self) -> std::result::Result<Vec<ListView>, Problem> {
        let page = self.tabs.current().map_err(|_| closed())?;
        self.lists.frames.clear();
        let Reading { mut lists, frames, stray_pager } =
            match async { read_frame(&page, page.top_frame().await?, None, 0).await }.await {
                Ok(reading) => reading,
                Err(_) if self.cdp.state().closed => return Err(closed()),
                Err(fault) => {
                    tracing::debug!(?fault, "lists could not be read");
                    Reading::default()
                }
            };
        lists.sort_by(|(_, a), (_, b)| a.blocked.cmp(&b.blocked).then(b.weight.total_cmp(&a.weight)));
        if let (Some(pager), Some((place, main))) = (stray_pager, lists.first_mut()) {
            lend(pager, place, &mut main.view);
        }
        let (mask, known) = (self.cdp.mask(), &mut self.lists);
        known.frames = frames;
        // A list that is still there keeps its handle.
        let before: HashMap<_, _> =
            known.places.drain().map(|(handle, it)| ((it.frame.document.clone(), it.name), handle)).collect();
        let views = lists.into_iter().map(|(place, Listed { mut view, .. })| {
            known.last_handle += 1;
            view.handle =
                *before.get(&(place.frame.document.clone(), place.name.clone())).unwrap_or(&known.last_handle);
            known.places.insert(view.handle, place);
            mask.list(&mut view);
            view
        });
        Ok(views.collect())
    }

    /// None if no list, pager or filter has changed since lists were last read.
    pub async fn lists_if_changed(&mut self) -> std::result::Result<Option<Vec<ListView>>, Problem> {
        let page = self.tabs.current().map_err(|_| closed())?;
        let frames = &self.lists.frames;
        let is_same_tab = frames.first().and_then(Option::as_ref).is_some_and(|top| top.id == page.id);
        if is_same_tab && frames.iter().all(Option::is_some) {
            let asked = frames.iter().flatten().map(|it| page.run_for(it, "listsChanged", json!([]), READING_LIMIT));
            if join_all(asked).await.iter().all(|changed| *changed == Ok(false)) {
                return Ok(None);
            }
        }
        self.lists().await.map(Some)
    }

    /// An observation of the address, title and viewport alone, at a cost that does not grow with the page.
    pub async fn glimpse(&mut self) -> std::result::Result<Observation, Problem> {
        let page = self.tabs.current().map_err(|_| closed())?;
        let asked = async { page.run(&*page.top_frame().await?, "glimpse", json!([])).await }.await;
        let untold = || Glimpse { url: page.read(|tab| tab.url.clone()).unwrap_or_default(), ..Glimpse::default() };
        let Glimpse { url, title, viewport } = asked.unwrap_or_else(|_| untold());
        // It is no action, so the next move still goes on from the last.
        self.lists.moved_at = self.lists.moved_at.map(|count| count + 1);
        self.observations += 1;
        let mut seen = Observation { id: self.observations, url, title, viewport, ..Observation::default() };
        self.cdp.mask().tab_facts(&mut seen);
        Ok(seen)
    }

    /// The handle of the list that an element is in, or whose heading, pager or scrolling box it is.
    pub async fn list_holding(&mut self, id: ElementId, views: &[ListView]) -> std::result::Result<u32, Fact> {
        let node = match self.ids.get(id) {
            Some(entry) => entry.node.clone(),
            None if self.ids.was_given(id) => return Err(Refusal::OldId { id }.into()),
            None => return Err(Refusal::NoSuchId { id }.into()),
        };
        let handle = self.list_around(&node, views).await.map_err(|fault| fault.said())?;
        handle.ok_or_else(|| PagingFault::NotInList { id }.into())
    }

    pub(crate) async fn list_around(&mut self, node: &Node, views: &[ListView]) -> Result<Option<u32>> {
        let name: Option<String> = self.tabs.current()?.ask(node, "listHolding").await?;
        let is_it = |place: &Place| place.frame.document == node.frame.document && Some(&place.name) == name.as_ref();
        Ok(views.iter().map(|view| view.handle).find(|handle| self.lists.places.get(handle).is_some_and(is_it)))
    }
}

impl Mask {
    fn list(&self, view: &mut ListView) {
        if self.is_empty() {
            return;
        }
        self.texts([&mut view.url, &mut view.title]);
        self.texts(view.filters.iter_mut().chain(&mut view.pager_links).chain(&mut view.next_link));
        self.texts(view.order.as_mut().map(|order| &mut order.column));
        self.secrets.scrub_across(view.columns.iter_mut().map(|column| &mut column.name));
        self.texts(view.columns.iter_mut().flat_map(|it| std::iter::once(&mut it.name).chain(&mut it.part)));
        self.cells(view.rows.iter_mut().flat_map(|row| &mut row.cells).collect());
    }

    /// A value may be spread over several cells.
    fn cells(&self, mut cells: Vec<&mut Cell>) {
        self.secrets.scrub_across(cells.iter_mut().map(|cell| &mut cell.text));
        for Cell { text, struck, link, picture } in cells {
            self.texts([struck, link, picture].into_iter().flatten().chain([text]));
        }
    }
}
