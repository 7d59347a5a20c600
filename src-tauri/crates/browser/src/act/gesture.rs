//! Input at a place instead of on an element, for what only a picture shows.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchMouseEventType::MouseMoved;
use waymark_protocol::{Gesture, Point};

use super::effect::Deed;
use super::pointer::Stroke;
use super::turn::Turn;
use crate::cdp::wheel;
use crate::fault::{Result, refuse};
use crate::mask::has_placeholder;
use crate::page::PATIENCE;

const LONGEST_TEXT: usize = 2_000;
const LONGEST_WAIT: f64 = 10.0;

impl Turn<'_> {
    pub async fn gesture(&mut self, gesture: &Gesture) -> Result<Deed> {
        self.by_sight = true;
        let view = self.begin().await?.viewport;
        match gesture {
            Gesture::Click { point } => self.click_at(*point, Stroke::Single).await?,
            Gesture::DoubleClick { point } => self.click_at(*point, Stroke::Double).await?,
            Gesture::RightClick { point } => self.click_at(*point, Stroke::Right).await?,
            Gesture::Hover { point } => {
                self.acted = true;
                self.move_to(*point).await?;
            }
            Gesture::Drag { from, to } => self.drag_between(*from, *to).await?,
            Gesture::Type { text, point, clear, enter } => self.type_at(*point, text, *clear, *enter).await?,
            Gesture::Key { key } => self.strike(key).await?,
            Gesture::Scroll { point, right, down } => {
                let at = point.unwrap_or(Point { x: view.width / 2.0, y: view.height / 2.0 });
                self.acted = true;
                self.page.call(wheel(at, *right, *down)).await?;
            }
            Gesture::Wait { seconds } => {
                let pause = Duration::try_from_secs_f64(seconds.min(LONGEST_WAIT)).unwrap_or_default();
                self.page.within(pause, |_| false).await?;
            }
        }
        Ok(Deed::Input)
    }

    pub async fn move_to(&self, point: Point) -> Result<()> {
        self.page.answer(self.mouse(MouseMoved, point, false), PATIENCE).await.map(drop)
    }

    async fn click_at(&mut self, point: Point, stroke: Stroke) -> Result<()> {
        self.move_to(point).await?;
        self.click_there(point, stroke).await
    }

    async fn type_at(&mut self, point: Option<Point>, text: &str, clear: bool, enter: bool) -> Result<()> {
        if text.chars().count() > LONGEST_TEXT {
            refuse!(TextAtPointTooLong { most: LONGEST_TEXT });
        }
        if let Some(point) = point {
            self.click_at(point, Stroke::Single).await?;
            self.look_again().await?;
        }
        let revealed = match has_placeholder(text) {
            true => Some(self.reveal(&self.focused_frame().await?, text).await?),
            false => self.reveal_password(text).await?,
        };
        if clear {
            self.strike("Control+a").await?;
            self.strike("Backspace").await?;
        }
        if let Some(revealed) = revealed {
            self.insert(&revealed).await?;
        } else {
            for character in text.chars() {
                self.type_character(character).await?;
            }
        }
        if enter { self.strike("Enter").await } else { Ok(()) }
    }
}
