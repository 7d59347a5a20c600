//! A requirement as a routine keeps it.

use std::collections::BTreeMap;

use serde::Deserialize;
use waymark_proof::checks::Plain;
use waymark_protocol::{Element, ElementState, Requirement, RequirementKind, Survey};

use super::facts::RoutineDoubt;
use super::output::is_same_heading;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Demand {
    quote: String,
    pub kind: RequirementKind,
    #[serde(default)]
    dates: Vec<String>,
    /// For a list other than the records. Its rows are added to the answer.
    pub query: Option<String>,
    /// For a state, the title of the page that the steps lead to, and what its controls hold.
    page: Option<String>,
    #[serde(default)]
    controls: BTreeMap<String, String>,
    /// The run met it by something that the steps do not repeat.
    #[serde(default)]
    pub needs_model: bool,
}

impl Demand {
    pub fn quote(&self) -> &str {
        &self.quote
    }

    pub fn requirement(&self) -> Requirement {
        Requirement { quote: self.quote.clone(), kind: self.kind, dates: self.dates.clone() }
    }

    pub fn is_read(&self) -> bool {
        matches!(self.kind, RequirementKind::Fact | RequirementKind::List)
    }

    pub fn is_about_the_page(&self) -> bool {
        self.page.is_some() || !self.controls.is_empty()
    }

    /// How this page differs from the one that the run left.
    pub fn doubt_about(&self, page: &Survey) -> Option<RoutineDoubt> {
        if let Some(meant) = self.page.as_ref().filter(|meant| !is_same_heading(meant, &page.title)) {
            return Some(RoutineDoubt::OtherPage { title: page.title.clone(), meant: meant.clone() });
        }
        let holds = |name: &str, value: &str| {
            let mut held = page.elements.iter().filter(|element| element.name == name).filter_map(held_by);
            held.any(|held| {
                held == value || (!Plain::new(value).is_empty() && Plain::new(held).equals(&Plain::new(value)))
            })
        };
        let (name, value) = self.controls.iter().find(|(name, value)| !holds(name, value))?;
        Some(RoutineDoubt::NotHeld { name: name.clone(), value: value.clone() })
    }
}

pub fn tick_of(element: &Element) -> Option<bool> {
    let is_ticked = element.is(ElementState::Checked);
    (is_ticked || element.is(ElementState::Unchecked)).then_some(is_ticked)
}

pub fn held_by(element: &Element) -> Option<&str> {
    let tick = tick_of(element).map(|is_ticked| if is_ticked { "on" } else { "off" });
    tick.or(element.value.as_deref().filter(|_| !element.password))
}
