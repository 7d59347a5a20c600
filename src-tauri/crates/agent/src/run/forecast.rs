//! What an input would set off, found out without sending it.

use waymark_browser::{Spot, Touch};
use waymark_proof::approvals;
use waymark_protocol::{Action, Activation, Button, Concern, ControlKind, ElementId, Fact, Gesture};

use super::page::Page;

/// One way in which an input can set something off.
#[derive(Clone, Copy)]
pub enum Probe<'a> {
    Touch(Touch, Spot),
    Drop(Spot),
    Choice(ElementId, &'a str),
}

/// What an input would do.
#[derive(Default)]
pub struct Forecast {
    pub concern: Option<Concern>,
    /// Its words leave no doubt, so no model is asked.
    pub is_plain: bool,
    pub control: Option<Activation>,
}

impl Forecast {
    pub fn id(&self) -> Option<ElementId> {
        self.control.as_ref()?.id
    }

    pub fn means_the_same(&self, other: &Self) -> bool {
        let meaning = |it: &Self| (it.concern, it.control.as_ref().map(approvals::meaning));
        meaning(self) == meaning(other) && self.id().zip(other.id()).is_none_or(|(one, other)| one == other)
    }
}

/// The first probe that finds a concern, or else the first control found.
pub async fn forecast(page: &mut Page, probes: &[Probe<'_>], said: &[&str]) -> Result<Forecast, Fact> {
    let mut harmless = None;
    for probe in probes {
        let control = match *probe {
            Probe::Touch(touch, spot) => page.browser.foresee(touch, spot).await?,
            Probe::Drop(spot) => page.browser.foresee(Touch::Click, spot).await?,
            Probe::Choice(id, wanted) => {
                let mut labels = page.browser.options_like(id, wanted).await;
                labels.extend(labels.is_empty().then(|| wanted.to_owned()));
                Some(Activation { id: Some(id), kind: ControlKind::Option, labels, ..Activation::default() })
            }
        };
        let Some(mut control) = control else { continue };
        if only_chooses(page, &control) {
            control.kind = ControlKind::Option;
        }
        let judge = if matches!(probe, Probe::Drop(_)) { approvals::of_drop } else { approvals::of_control };
        let is_mute = control.kind == ControlKind::Drawing || control.labels.is_empty();
        let by_hearsay = || said.iter().filter(|_| is_mute).find_map(|words| approvals::of_instruction(words));
        if let Some(concern) = judge(&control).or_else(by_hearsay) {
            let is_plain = matches!(probe, Probe::Drop(_)) || is_mute || approvals::is_plain_command(&control);
            return Ok(Forecast { concern: Some(concern), is_plain, control: Some(control) });
        }
        harmless.get_or_insert(control);
    }
    Ok(Forecast { concern: None, is_plain: false, control: harmless })
}

/// A tab "Buy" beside "Rent" is a choice, even if it is made of a button.
fn only_chooses(page: &Page, control: &Activation) -> bool {
    let listed = control.id.and_then(|id| page.seen.element(id));
    listed.is_some_and(|element| ["tab", "radio"].contains(&element.role.as_str()))
}

/// Every tool that takes an id may click its element on the way.
pub fn probes_of_action(action: &Action) -> Vec<Probe<'_>> {
    let touch = |touch, id: &ElementId| Probe::Touch(touch, Spot::Element(*id));
    match action {
        Action::Type { id, submit: true, .. } => vec![touch(Touch::Click, id), touch(Touch::Enter, id)],
        // It only opens a menu.
        Action::Click { button: Some(Button::Right), .. } => Vec::new(),
        Action::Click { id, .. } | Action::Type { id, .. } | Action::SetDate { id, .. } | Action::Upload { id, .. } => {
            vec![touch(Touch::Click, id)]
        }
        Action::Select { id, option } => {
            option.labels().iter().map(|label| Probe::Choice(*id, label)).chain([touch(Touch::Click, id)]).collect()
        }
        Action::Drag { id, to, .. } => vec![touch(Touch::Click, id), Probe::Drop(Spot::Element(*to))],
        Action::Press { key, .. } => probes_of_key(key),
        _ => Vec::new(),
    }
}

pub fn probes_of_gesture(gesture: &Gesture) -> Vec<Probe<'static>> {
    let click = gesture.point().map(|point| Probe::Touch(Touch::Click, Spot::Point(point)));
    let rest = match gesture {
        Gesture::Drag { to, .. } => vec![Probe::Drop(Spot::Point(*to))],
        Gesture::Key { key } => probes_of_key(key),
        Gesture::Type { text, point, enter, .. } => {
            let keys = [(*enter, Touch::Enter), (text.contains(' '), Touch::Space)];
            let spot = point.map_or(Spot::Focus, Spot::Point);
            keys.into_iter().filter(|(is_sent, _)| *is_sent).map(|(_, touch)| Probe::Touch(touch, spot)).collect()
        }
        _ => Vec::new(),
    };
    click.into_iter().chain(rest).collect()
}

fn probes_of_key(key: &str) -> Vec<Probe<'static>> {
    Touch::of_key(key).map(|touch| Probe::Touch(touch, Spot::Focus)).into_iter().collect()
}
