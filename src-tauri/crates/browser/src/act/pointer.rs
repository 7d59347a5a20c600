//! Real mouse input, sent only to what is visible, still, enabled and uncovered.

use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchMouseEventType::{
    self, MouseMoved, MousePressed, MouseReleased,
};
use chromiumoxide_cdp::cdp::browser_protocol::input::{DispatchMouseEventParams, MouseButton};
use serde::Deserialize;
use serde_json::{Value, json};
use waymark_protocol::{Button, ElementId, ElementState, Fact, Point, Rect};

use super::effect::Deed;
use super::settle::Expecting;
use super::turn::{Subject, Turn};
use crate::facts::{Mention, Obstacle, Refusal};
use crate::fault::{Fault, Result, refuse};
use crate::page::{Frame, Node, PATIENCE};
use crate::{Browser, cdp};

/// How long an obstacle is given to go away, and a moving element to arrive.
const OBSTACLE_LIMIT: Duration = Duration::from_millis(700);
const MOTION_LIMIT: Duration = Duration::from_secs(4);
/// A row may scroll from under the pointer before its button has shown.
const MOST_HOVERS: u32 = 3;

/// Which button is pressed, and how often in one go.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Single,
    Double,
    Right,
}

impl Stroke {
    pub fn new(button: Option<Button>, count: Option<u32>) -> Result<Self> {
        Ok(match (button, count.unwrap_or(1)) {
            (Some(Button::Right), 1 | 2) => Self::Right,
            (_, 1) => Self::Single,
            (_, 2) => Self::Double,
            _ => refuse!(CountOutOfRange),
        })
    }
}

#[derive(Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Aim {
    Ready {
        point: Point,
        #[serde(default)]
        rect: Rect,
        scrolled: bool,
    },
    Gone,
    Hidden,
    /// It shows only while the pointer is over that element.
    AwaitsHover {
        host: u32,
    },
    Disabled,
    Moving,
    Covered {
        /// None is the edge of the page.
        by: Option<Obstacle>,
    },
}

fn covered(element: Fact, by: Option<Obstacle>) -> Refusal {
    Refusal::Covered { element, by: by.map_or(Mention::PageEdge, Mention::from) }
}

/// Clicks an element that has no id, and takes no look before or after. False if it has gone meanwhile.
pub(crate) async fn press(browser: &mut Browser, node: &Node, element: Fact) -> Result<bool> {
    let mut turn = Turn::new(browser, Vec::new())?;
    loop {
        let element = element.clone();
        let obstacle = match turn.page.run(&node.frame, "aim", json!([node.key, true])).await? {
            Aim::Ready { point: local, rect, .. } => match turn.lift(&node.frame, local).await? {
                Aim::Ready { point, .. } => {
                    turn.move_to(point).await?;
                    let args = json!([node.key, rect, local, node.frame.owner.is_some()]);
                    if turn.page.run(&node.frame, "holdsStill", args).await? {
                        return match turn.click_there(point, Stroke::Single).await {
                            Ok(()) | Err(Fault::Left) => Ok(true),
                            Err(fault) => Err(fault),
                        };
                    }
                    Refusal::Moving { element }
                }
                Aim::Covered { by } => covered(element, by),
                _ => Refusal::LeavingView { element },
            },
            Aim::Gone => return Ok(false),
            Aim::Hidden | Aim::AwaitsHover { .. } => Refusal::Invisible { element },
            Aim::Disabled => Refusal::Disabled { element },
            Aim::Moving => Refusal::Moving { element },
            Aim::Covered { by } => covered(element, by),
        };
        if turn.started.elapsed() > MOTION_LIMIT {
            return Err(Fault::refusal(obstacle));
        }
        turn.page.run::<()>(&node.frame, "nextFrame", json!([])).await?;
    }
}

/// Turns the wheel at a point of a frame, unless something covers the frame there.
pub(crate) async fn turn_wheel(browser: &mut Browser, frame: &Frame, at: Point, down: f64) -> Result<()> {
    let turn = Turn::new(browser, Vec::new())?;
    if let Some(at) = turn.to_top(frame, at).await? {
        turn.page.call(cdp::wheel(at, 0.0, down)).await?;
    }
    Ok(())
}

impl Turn<'_> {
    pub async fn hover(&mut self, id: ElementId) -> Result<Deed> {
        let subject = self.begin_on(id).await?;
        self.point_at(&subject, false).await?;
        self.acted = true;
        Ok(Deed::Input)
    }

    pub async fn click_on(&mut self, subject: &Subject) -> Result<()> {
        self.strike_on(subject, Stroke::Single).await
    }

    pub async fn strike_on(&mut self, subject: &Subject, stroke: Stroke) -> Result<()> {
        let point = self.point_at(subject, true).await?;
        if matches!(stroke, Stroke::Right) {
            self.page.run::<()>(&subject.node.frame, "withholdMenu", json!([])).await?;
        }
        self.click_there(point, stroke).await
    }

    pub async fn click_there(&mut self, point: Point, stroke: Stroke) -> Result<()> {
        self.page.check()?;
        self.acted = true;
        let (button, held, clicks) = match stroke {
            Stroke::Single => (MouseButton::Left, 1, 1),
            Stroke::Double => (MouseButton::Left, 1, 2),
            Stroke::Right => (MouseButton::Right, 2, 1),
        };
        for count in 1..=clicks {
            let [pressed, released] = [(MousePressed, held), (MouseReleased, 0)].map(|(kind, held)| {
                let event = cdp::mouse(kind, point, button.clone(), count);
                self.page.send(DispatchMouseEventParams { buttons: Some(held), ..event })
            });
            self.page.answer(pressed, PATIENCE).await?;
            self.page.answer(released, PATIENCE).await?;
        }
        Ok(())
    }

    pub fn mouse(
        &self,
        kind: DispatchMouseEventType,
        at: Point,
        is_down: bool,
    ) -> impl Future<Output = Result<Value>> + use<> {
        let is_move = kind == MouseMoved;
        let button = if is_move && !is_down { MouseButton::None } else { MouseButton::Left };
        let event = cdp::mouse(kind, at, button, (!is_move).into());
        self.page.send(DispatchMouseEventParams { buttons: Some(is_down.into()), ..event })
    }

    /// Refuses unless a person could use the element now. It is scrolled into view if need be.
    pub async fn reach(&mut self, subject: &Subject, must_be_enabled: bool) -> Result<(Point, Point, Rect)> {
        if must_be_enabled && subject.element.date.is_some() && subject.element.is(ElementState::Disabled) {
            refuse!(Disabled { element: subject.label() });
        }
        let since = Instant::now();
        let (mut subject, mut hovers) = (subject.clone(), 0);
        loop {
            let aim = self.page.run(&subject.node.frame, "aim", json!([subject.node.key, must_be_enabled])).await?;
            let element = subject.label();
            let (obstacle, limit) = match aim {
                Aim::Ready { point, rect, scrolled } => match self.lift(&subject.node.frame, point).await? {
                    Aim::Ready { point: lifted, scrolled: false, .. } if !scrolled => return Ok((lifted, point, rect)),
                    Aim::Covered { by } => (covered(element, by), OBSTACLE_LIMIT),
                    _ => {
                        subject = self.after_scrolling(subject).await?;
                        (Refusal::LeavingView { element }, MOTION_LIMIT)
                    }
                },
                Aim::Gone => {
                    subject = self.after_scrolling(subject).await?;
                    (Refusal::Gone { element }, OBSTACLE_LIMIT)
                }
                Aim::AwaitsHover { host } if hovers < MOST_HOVERS => {
                    hovers += 1;
                    match Box::pin(self.hover_over(&subject.node.frame, host)).await? {
                        Aim::Covered { by } => (covered(element, by), OBSTACLE_LIMIT),
                        _ => continue,
                    }
                }
                Aim::Hidden | Aim::AwaitsHover { .. } => (Refusal::Invisible { element }, OBSTACLE_LIMIT),
                Aim::Disabled => (Refusal::Disabled { element }, OBSTACLE_LIMIT),
                Aim::Moving => (Refusal::Moving { element }, MOTION_LIMIT),
                Aim::Covered { by } => (covered(element, by), OBSTACLE_LIMIT),
            };
            if since.elapsed() > limit {
                return Err(Fault::refusal(obstacle));
            }
            self.page.run::<()>(&subject.node.frame, "nextFrame", json!([])).await?;
        }
    }

    /// What the pointer brings out on its way is no effect of the action.
    async fn hover_over(&mut self, frame: &Frame, key: u32) -> Result<Aim> {
        let aim = match self.page.run(frame, "aim", json!([key, false])).await? {
            Aim::Ready { point, .. } => self.lift(frame, point).await?,
            obstacle => obstacle,
        };
        if let Aim::Ready { point, .. } = aim {
            self.move_to(point).await?;
        }
        self.settle(Expecting::Progress).await?;
        if !self.acted && self.before.is_some() {
            self.begin().await?;
        }
        Ok(aim)
    }

    /// What scrolling brought into view is no effect of the action, and a virtual list may have reused the element.
    async fn after_scrolling(&mut self, subject: Subject) -> Result<Subject> {
        self.page.run::<()>(&subject.node.frame, "nextFrame", json!([])).await?;
        if self.acted {
            let look = self.look_again().await?;
            return Ok(look.by_id(subject.element.id).map_or(subject, Subject::new));
        }
        self.begin().await?;
        self.resolve(subject.element.id).await
    }

    /// Carries a point out through the frames around it, checking that nothing covers them there.
    async fn lift(&self, mut frame: &Frame, mut point: Point) -> Result<Aim> {
        let mut any_scrolled = false;
        while let Some(owner) = &frame.owner {
            let size: Point = self.page.run(frame, "size", json!([])).await?;
            let fraction = Point { x: point.x / size.x, y: point.y / size.y };
            match self.page.run(&owner.frame, "passThrough", json!([owner.key, fraction])).await? {
                Aim::Ready { point: outer, scrolled, .. } => (point, any_scrolled) = (outer, any_scrolled || scrolled),
                obstacle => return Ok(obstacle),
            }
            frame = &owner.frame;
        }
        Ok(Aim::Ready { point, rect: Rect::default(), scrolled: any_scrolled })
    }

    /// None where something covers the frame.
    pub async fn to_top(&self, frame: &Frame, point: Point) -> Result<Option<Point>> {
        Ok(if let Aim::Ready { point, .. } = self.lift(frame, point).await? { Some(point) } else { None })
    }

    /// Moves the pointer onto the element, and returns where that is in the top-level viewport.
    pub async fn point_at(&mut self, subject: &Subject, must_be_enabled: bool) -> Result<Point> {
        let since = Instant::now();
        loop {
            let (point, local, rect) = self.reach(subject, must_be_enabled).await?;
            self.move_to(point).await?;
            let node = self.browser.ids.get(subject.element.id).map_or(&subject.node, |entry| &entry.node);
            let args = json!([node.key, rect, local, node.frame.owner.is_some()]);
            if self.page.run(&node.frame, "holdsStill", args).await? {
                self.mark(subject, local, rect);
                return Ok(point);
            }
            if since.elapsed() > MOTION_LIMIT {
                refuse!(Moving { element: subject.label() });
            }
        }
    }

    /// Records the point on the element as it was shown, wherever it has been scrolled to since.
    fn mark(&mut self, subject: &Subject, local: Point, rect: Rect) {
        if let Some(target) = self.target.as_mut().filter(|target| target.element.id == subject.element.id) {
            let shown = target.element.rect;
            let x = shown.x + (local.x - rect.x) / rect.width.max(1.0) * shown.width;
            target.point = Some(Point { x, y: shown.y + (local.y - rect.y) / rect.height.max(1.0) * shown.height });
        }
    }
}
