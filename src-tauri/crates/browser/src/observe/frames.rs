//! Takes a snapshot in each frame, and splices them into one reading order.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::performance::GetMetricsParams;
use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde_json::{Value, json};
use waymark_protocol::{Cue, Passage};

use super::{Line, Look, Moment, Scope};
use crate::fault::Result;
use crate::page::{Frame, Node, PATIENCE, Page};

const WHOLE_PAGE_LIMIT: Duration = Duration::from_secs(25);
/// One slow advertisement must not hold up the look.
const CHILD_LIMIT: Duration = Duration::from_secs(3);
const DEEPEST_FRAME: usize = 12;
const DEEPEST_CLOSED_ROOT: usize = 8;

#[derive(Clone, Copy)]
struct Capture<'a> {
    page: &'a Page,
    scope: Scope,
    moment: Moment,
    cues: Option<&'a [Cue]>,
    parts: Option<&'a Mutex<Vec<Part>>>,
}

/// One frame's own snapshot.
type Part = (Arc<Frame>, Look);

pub(super) async fn capture(page: &Page, scope: Scope, moment: Moment, cues: Option<&[Cue]>) -> Result<Look> {
    Capture { page, scope, moment, cues, parts: None }.frame(page.top_frame().await?, Value::Null, 0).await
}

/// A look while a person has the page, and what it was spliced from.
pub(super) async fn capture_parts(page: &Page) -> Result<(Look, Vec<Part>)> {
    let parts = Mutex::default();
    let capture = Capture { page, scope: Scope::Near, moment: Moment::SoFar, cues: None, parts: Some(&parts) };
    let look = capture.frame(page.top_frame().await?, Value::Null, 0).await?;
    Ok((look, parts.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

impl<'a> Capture<'a> {
    fn frame(self, frame: Arc<Frame>, placement: Value, depth: usize) -> BoxFuture<'a, Result<Look>> {
        async move {
            let snapshot = self.snapshot(&frame, placement).await?;
            let children = snapshot.lines.iter().filter_map(|line| {
                let owner = Node { frame: frame.clone(), key: line.frame_key? };
                let shown = line.shown.unwrap_or(line.rect);
                let placement = json!({ "drawnAt": line.rect, "shown": shown, "reach": snapshot.reach });
                Some(self.child(owner, placement, depth + 1))
            });
            let children = join_all(children).await;
            self.page.check()?;
            if let Some(parts) = self.parts {
                parts.lock().unwrap_or_else(PoisonError::into_inner).push((frame.clone(), snapshot.clone()));
            }
            Ok(splice(frame, snapshot, children))
        }
        .boxed()
    }

    async fn child(self, owner: Node, placement: Value, depth: usize) -> Option<Look> {
        if depth > DEEPEST_FRAME {
            return None;
        }
        let look = async { self.frame(self.page.frame(Some(&owner)).await?, placement, depth).await };
        let limit = if self.scope == Scope::Near { CHILD_LIMIT } else { PATIENCE };
        tokio::time::timeout(limit, look).await.ok()?.ok()
    }

    /// How often the page has been restyled and laid out. See `js/src/see/stillness.ts`.
    async fn renderings(self, frame: &Frame) -> Result<Option<[f64; 2]>> {
        self.page.run::<()>(frame, "layOut", json!([])).await?;
        let answer = self.page.call(GetMetricsParams::default()).await?;
        let count = |name: &str| answer["metrics"].as_array()?.iter().find(|it| it["name"] == name)?["value"].as_f64();
        Ok(count("RecalcStyleCount").zip(count("LayoutCount")).map(<[f64; 2]>::from))
    }

    /// Looks again for as long as closed shadow roots turn up, since each may hold more.
    async fn snapshot(self, frame: &Arc<Frame>, placement: Value) -> Result<Look> {
        let mask = self.page.cdp.mask();
        let deed = self.page.cdp.state().ledger.deed();
        let may_be_still = self.scope == Scope::Near && frame.owner.is_none();
        let renderings = if may_be_still { self.renderings(frame).await? } else { None };
        let request = json!([{
            "scope": self.scope, "frame": placement, "moment": self.moment, "mask": *mask, "cues": self.cues, "deed": deed,
            "renderings": renderings,
        }]);
        let limit = if self.scope == Scope::Near { PATIENCE } else { WHOLE_PAGE_LIMIT };
        let take = || self.page.run_for::<Look>(frame, "snapshot", request.clone(), limit);
        let mut snapshot = take().await?;
        for _ in 0..DEEPEST_CLOSED_ROOT {
            let hosts: Vec<_> = snapshot.hosts.iter().map(|&key| Node { frame: frame.clone(), key }).collect();
            if !join_all(hosts.iter().map(|host| self.page.open_closed_root(host))).await.contains(&Ok(true)) {
                break;
            }
            let gone = snapshot.gone_keys;
            snapshot = take().await?;
            snapshot.gone_keys.extend(gone);
        }
        Ok(snapshot)
    }
}

pub(super) fn splice(frame: Arc<Frame>, mut look: Look, children: Vec<Option<Look>>) -> Look {
    let node = |key| Node { frame: frame.clone(), key };
    look.frames = vec![frame.clone()];
    look.gone = look.gone_keys.drain(..).map(node).collect();
    let mut children = children.into_iter();
    for mut line in std::mem::take(&mut look.lines) {
        if line.frame_key.take().is_some() {
            if let Some(child) = children.next().flatten() {
                look.absorb(child, line.depth, line.floating);
                continue;
            }
            line.cells.push("(a frame that could not be read)".to_owned());
        }
        if let Some(control) = &mut line.control {
            control.element.rect = line.rect;
            control.element.shown = line.shown;
            control.element.context = control.context.cells.join(" | ");
        }
        line.node = line.control.as_ref().map(|control| control.key).or(line.key).map(node);
        look.lines.push(line);
    }
    look
}

impl Look {
    fn absorb(&mut self, child: Look, depth: usize, floating: bool) {
        let (frames, passages) = (self.frames.len(), self.passages.len());
        let lists = self.passages.iter().filter_map(|passage| passage.list).max().unwrap_or_default();
        self.lines.extend(child.lines.into_iter().map(|line| Line {
            depth: line.depth + depth,
            frame_number: line.frame_number + frames,
            floating: line.floating || floating,
            passage: line.passage.map(|passage| passage + passages),
            ..line
        }));
        let renumber = |passage: Passage| Passage { list: passage.list.map(|list| list + lists), ..passage };
        self.passages.extend(child.passages.into_iter().map(renumber));
        self.frames.extend(child.frames);
        self.gone.extend(child.gone);
        self.notices.extend(child.notices);
        self.truncated |= child.truncated;
        if let Some(outrun) = child.abridged {
            self.abridged.get_or_insert_default().extend(outrun);
        }

        let (ours, mut theirs) = (&mut self.changes, child.changes);
        std::iter::zip(ours.lists(), theirs.lists()).for_each(|(list, more)| list.append(more));
        ours.restyled |= theirs.restyled;
        ours.painted |= theirs.painted;
    }
}
