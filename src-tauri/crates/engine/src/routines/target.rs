//! Finding a step's element by what a person would call it.

use std::fmt;

use serde::Deserialize;
use waymark_protocol::{Element, ElementId};

use crate::checks::Plain;

/// Every part that is given must fit.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    role: Option<String>,
    /// The whole name.
    name: Option<String>,
    /// The start of the name, for names that end in something that varies.
    name_starts: Option<String>,
    /// A part of the text of the row, card or dialog around it.
    context: Option<String>,
    /// What to look for instead when nothing fits.
    or: Option<Box<Target>>,
}

#[derive(Debug, PartialEq)]
pub enum Miss {
    Absent,
    /// This many fit, and a routine never guesses.
    Ambiguous(usize),
}

impl Target {
    pub fn find(&self, elements: &[Element]) -> Result<ElementId, Miss> {
        match elements.iter().filter(|element| self.fits(element)).collect::<Vec<_>>()[..] {
            [] => self.or.as_ref().map_or(Err(Miss::Absent), |other| other.find(elements)),
            [only] => Ok(only.id),
            ref several => Err(Miss::Ambiguous(several.len())),
        }
    }

    fn fits(&self, element: &Element) -> bool {
        self.role.as_ref().is_none_or(|role| *role == element.role)
            && self.name.as_ref().is_none_or(|name| Plain::label(name) == Plain::label(&element.name))
            && self.name_starts.as_ref().is_none_or(|start| Plain::new(&element.name).starts_with(&Plain::new(start)))
            && self.context.as_ref().is_none_or(|part| Plain::new(&element.context).holds(&Plain::new(part)))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.role.as_deref().unwrap_or("element"))?;
        let parts = [("named", &self.name), ("whose name starts with", &self.name_starts), ("within", &self.context)];
        parts.iter().try_for_each(|(words, text)| text.iter().try_for_each(|text| write!(f, " {words} \"{text}\"")))
    }
}
