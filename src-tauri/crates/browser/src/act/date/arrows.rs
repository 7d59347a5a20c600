//! Chooses the arrow to press. What each does is learned by trying it, since one that looks like
//! "next" may turn a year, or turn back.

use std::collections::HashMap;

use waymark_protocol::ElementState;

use super::picker::Picker;
use crate::act::turn::Subject;

/// Names an arrow across redraws: its `Control::turn`, and its place among those with the same.
pub(super) type Slot = (i32, usize);

/// By how many months each arrow has been seen to turn.
#[derive(Default)]
pub(super) struct Arrows(HashMap<Slot, i32>);

impl Arrows {
    pub fn learn(&mut self, slot: Slot, months: i32) {
        self.0.insert(slot, months);
    }

    pub fn turns_years(&self) -> bool {
        self.0.values().any(|months| months.abs() >= 12)
    }

    /// The arrow that gains most on a month `distance` away without passing it, or one worth trying.
    pub fn choose(&self, picker: &Picker, distance: i32) -> Option<(Slot, Subject)> {
        let way = distance.signum();
        let furthest = distance.abs() + picker.months().end() - picker.months().start();
        let arrows = usable(picker, way);
        let gain = |slot: &Slot| self.0.get(slot).map(|months| months * way);
        let helpful = arrows.iter().filter(|(slot, _)| gain(slot).is_some_and(|gain| (1..=furthest).contains(&gain)));
        let best = helpful.max_by_key(|(slot, _)| gain(slot));
        let mut untried = arrows.iter().filter(|(slot, _)| gain(slot).is_none());
        let chosen = match best {
            Some((known, _)) if distance.abs() > 12 && gain(known) < Some(12) => {
                untried.find(|(slot, _)| slot.0 == known.0).or(best)
            }
            Some(_) => best,
            // An arrow that says it goes the other way is believed, unless its twin has lied.
            None => {
                let has_lied = self.0.iter().any(|((turn, _), months)| turn * months < 0);
                let says_so = arrows.iter().any(|((turn, _), _)| turn.abs() > 1);
                let is_one_sided = arrows.len() > 1 && arrows.iter().all(|((turn, _), _)| *turn == -way);
                untried
                    .find(|((turn, _), _)| has_lied || is_one_sided || *turn == 2 * way || (*turn == way && !says_so))
            }
        };
        chosen.cloned()
    }
}

/// The likeliest to turn one month that way come first: the surer, and of two alike the inner.
fn usable(picker: &Picker, way: i32) -> Vec<(Slot, Subject)> {
    let off_centre = |arrow: &Subject| (arrow.element.rect.center().x - picker.rect.center().x).abs() as u32;
    let slots = picker.arrows.iter().enumerate().map(|(at, (turn, arrow))| {
        let place = picker.arrows[..at].iter().filter(|(other, _)| other == turn).count();
        ((*turn, place), arrow.clone())
    });
    let mut arrows: Vec<_> = slots.filter(|(_, arrow)| !arrow.element.is(ElementState::Disabled)).collect();
    arrows.sort_by_key(|((turn, _), arrow)| (-turn * way, off_centre(arrow)));
    arrows
}
