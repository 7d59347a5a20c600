//! Each step's picture, found in the logs of the routine's runs by the step's own target. So it follows the step
//! through any edit, and goes when its run is deleted.

use waymark_protocol::{Element, EventKind, Point, RunEvent, StepPicture};
use waymark_store::{Look, Moment, Steps};

use super::Routine;
use super::format::Step;

impl Routine {
    /// For each step, the page on which this run took it.
    pub fn pictures_in(&self, events: &[RunEvent]) -> Vec<Option<StepPicture>> {
        let log = Steps::of(events);
        let mut actions: Vec<_> = log.moments().filter(|it| matches!(it.event.kind, EventKind::Acted { .. })).collect();
        let mut next = 0;
        let picture = |step: &Step| {
            // Like steps, such as each "Next" of a form, are told apart by their order.
            let (at, picture) =
                (next..actions.len()).chain(0..next).find_map(|at| Some((at, taken(step, actions[at])?)))?;
            actions.remove(at);
            next = at;
            Some(picture)
        };
        self.script.steps.iter().map(picture).collect()
    }

    /// For each step, this run's last page if that shows its element. So ends a run in which one was picked.
    pub fn pictures_at_end_of(&self, events: &[RunEvent]) -> Vec<Option<StepPicture>> {
        let last = events.iter().rev().find_map(Look::of);
        let shown = |step: &Step| {
            let element = step.target.as_ref()?.find(&last?.observation.elements).ok()?;
            picture(last?, Some(element)).filter(|picture| picture.rect.is_some())
        };
        self.script.steps.iter().map(shown).collect()
    }
}

fn taken(step: &Step, moment: &Moment) -> Option<StepPicture> {
    let (EventKind::Acted { call, .. }, Some(before)) = (&moment.event.kind, moment.before) else { return None };
    // A date may have been set by clicks, the first of them on its field.
    if call.name != step.tool && (&*step.tool, &*call.name) != ("set_date", "click") {
        return None;
    }
    let Some(target) = &step.target else { return picture(before, None) };
    let element = target.find_in_any_role(&before.observation.elements).ok()?;
    picture(before, Some(element)).filter(|_| call.arguments["id"] == element.id)
}

fn picture(look: Look, element: Option<&Element>) -> Option<StepPicture> {
    let viewport = look.observation.viewport;
    let is_in_view = |Point { x, y }| (0.0..viewport.width).contains(&x) && (0.0..viewport.height).contains(&y);
    let rect = element.map(|element| element.rect).filter(|rect| is_in_view(rect.center()));
    Some(StepPicture { screenshot: look.screenshot?.clone(), viewport, rect })
}
