//! `scroll`: the page, a box, or a frame.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Direction, ElementId, Point};

use super::effect::Deed;
use super::turn::Turn;
use crate::cdp::wheel;
use crate::facts::{Effect, Mention};
use crate::fault::Result;
use crate::page::Node;

/// See `Scrolled` in `js/src/act/scroll.ts`.
#[derive(Deserialize)]
pub(super) struct Scrolled {
    what: String,
    pub moved: f64,
    remaining: f64,
    wheel: Option<Point>,
    distance: f64,
    frame: Option<u32>,
}

impl Turn<'_> {
    pub async fn scroll(&mut self, direction: Direction, id: Option<ElementId>) -> Result<Deed> {
        let node = match id {
            Some(id) => Some(self.begin_on(id).await?.node),
            None => self.begin().await.map(|_| None)?,
        };
        let Scrolled { what, moved, remaining, wheel, .. } = self.scroll_by(direction, node.as_ref()).await?;
        let (is_none, way) = (what == "none", direction.into());
        let what = if what == "box" { Mention::ScrollBox } else { Mention::Page };
        Ok(match wheel {
            _ if moved >= 1.0 => Deed::Scrolled(Effect::Scrolled { what, way, pixels: moved.round_ties_even() as u64 }),
            Some(_) if is_none || remaining >= 1.0 => Deed::Input,
            _ => Deed::Nothing(Effect::ScrolledToEnd { what, way }),
        })
    }

    pub async fn scroll_by(&mut self, direction: Direction, within: Option<&Node>) -> Result<Scrolled> {
        let (axis, sign) = match direction {
            Direction::Up => ("y", -1),
            Direction::Down => ("y", 1),
            Direction::Left => ("x", -1),
            Direction::Right => ("x", 1),
        };
        let mut frame = match within {
            Some(node) => node.frame.clone(),
            None => self.page.top_frame().await?,
        };
        let mut key = within.map(|node| node.key);
        self.acted = true;
        let scrolled = loop {
            let scrolled: Scrolled = self.page.run(&frame, "scroll", json!([key, axis, sign])).await?;
            if let Some(key) = scrolled.frame
                && let Ok(inner) = self.page.frame(Some(&Node { frame: frame.clone(), key })).await
            {
                frame = inner;
                continue;
            }
            // A frame that is as large as its content moves with the page around it.
            match frame.owner.clone().filter(|_| scrolled.what == "none") {
                Some(owner) => (frame, key) = (owner.frame, Some(owner.key)),
                None => break scrolled,
            }
        };
        if let Some(local) = scrolled.wheel
            && let Some(at) = self.to_top(&frame, local).await?
        {
            let (dx, dy) = if axis == "x" { (scrolled.distance, 0.0) } else { (0.0, scrolled.distance) };
            self.page.call(wheel(at, dx, dy)).await?;
        }
        Ok(scrolled)
    }
}
