//! Finding a step's element by what a person would call it.

use serde::Deserialize;
use waymark_proof::checks::Plain;
use waymark_protocol::{Element, ElementState, Fact};
use waymark_text::Meaning;

use super::facts::Sought;

/// Sites swap these for each other without changing what a control means.
const PRESSED_ROLES: [&str; 3] = ["button", "link", "clickable"];

/// Every part that is given must fit.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    role: Option<String>,
    /// The whole name.
    name: Option<String>,
    /// The start of the name, for names that end in something that varies.
    name_starts: Option<String>,
    /// A part of the name.
    name_has: Option<String>,
    /// A calendar cell's day.
    date: Option<String>,
    /// A part of the text of the row, card or dialog around it.
    context: Option<String>,
    /// What to look for instead when nothing fits.
    or: Option<Box<Target>>,
}

#[derive(Debug, PartialEq)]
pub enum Miss {
    Absent,
    /// This many fit the choice so described, and a routine never guesses.
    Ambiguous(usize, Fact),
}

impl Target {
    pub fn find<'a>(&self, elements: &'a [Element]) -> Result<&'a Element, Miss> {
        let mut fitting: Vec<_> = elements.iter().filter(|element| self.fits(element)).collect();
        // The row of "Kettle" is not the row of "Kettle Pro".
        if fitting.iter().any(|element| self.is_whole_cell_of(element)) {
            fitting.retain(|element| self.is_whole_cell_of(element));
        }
        // Nor is 张三丰 the 张三 of "张三 (销售)", though no space says so.
        if fitting.iter().any(|element| self.is_whole_start_of(element)) {
            fitting.retain(|element| self.is_whole_start_of(element));
        }
        match fitting[..] {
            [] => self.or.as_ref().map_or(Err(Miss::Absent), |other| other.find(elements)),
            [only] => Ok(only),
            ref several => Err(Miss::Ambiguous(several.len(), self.described())),
        }
    }

    /// As [`Target::find`], but a button may have become a link.
    pub fn find_in_any_role<'a>(&self, elements: &'a [Element]) -> Result<&'a Element, Miss> {
        let is_pressed = |role: &str| PRESSED_ROLES.contains(&role);
        match self.find(elements) {
            Err(Miss::Absent) if self.name.is_some() && self.role.as_deref().is_some_and(is_pressed) => {
                let found = Self { role: None, or: None, ..self.clone() }.find(elements);
                found.ok().filter(|element| is_pressed(&element.role)).ok_or(Miss::Absent)
            }
            found => found,
        }
    }

    /// It is "Next", or the number of a page.
    pub fn is_in_a_pager(&self) -> bool {
        self.name.as_ref().is_some_and(|name| Meaning::NextPage.is_in(name) || name.parse::<u32>().is_ok())
    }

    /// What a person would call it.
    /// What it knows of the element's name.
    pub fn words(&self) -> Option<&str> {
        [&self.name, &self.name_starts, &self.name_has].into_iter().find_map(Option::as_deref)
    }

    pub fn label(&self) -> String {
        let name = self.words().or(self.date.as_deref()).or(self.role.as_deref());
        let within = self.context.as_ref().map(|context| format!(" ({context})")).unwrap_or_default();
        format!("{}{within}", name.unwrap_or_default())
    }

    pub fn described(&self) -> Fact {
        let parts = [
            Some(self.role.clone().map_or(Sought::Element, |role| Sought::Role { role })),
            self.name.clone().map(|text| Sought::Named { text }),
            self.name_starts.clone().map(|text| Sought::NameStarts { text }),
            self.name_has.clone().map(|text| Sought::NameHas { text }),
            self.date.clone().map(|text| Sought::Day { text }),
            self.context.clone().map(|text| Sought::Within { text }),
        ];
        Fact::sentences(parts.into_iter().flatten())
    }

    fn fits(&self, element: &Element) -> bool {
        self.role.as_ref().is_none_or(|role| *role == element.role)
            && self.name.as_ref().is_none_or(|name| Plain::label(name) == Plain::label(&element.name))
            && self.name_starts.as_ref().is_none_or(|start| Plain::new(&element.name).starts_with(&Plain::new(start)))
            && self.name_has.as_ref().is_none_or(|part| Plain::new(&element.name).holds(&Plain::new(part)))
            && (self.date.is_none() || self.date == element.date)
            && self.context.as_ref().is_none_or(|part| Plain::new(&element.around.join(" | ")).holds(&Plain::new(part)))
    }

    fn is_whole_start_of(&self, element: &Element) -> bool {
        let rest = self.name_starts.as_ref().and_then(|start| element.name.strip_prefix(start.as_str()));
        // Where words are spaced, `fits` has seen to this already, whatever the case of the letters.
        rest.is_none_or(|rest| !rest.starts_with(char::is_alphabetic))
    }

    fn is_whole_cell_of(&self, element: &Element) -> bool {
        self.context.as_ref().is_some_and(|part| element.around.iter().any(|cell| Plain::new(cell) == Plain::new(part)))
    }
}

/// Whether it is a usable control that leads to further results.
pub fn turns_the_page(element: &Element) -> bool {
    element.value.is_none() && !element.is(ElementState::Disabled) && Meaning::NextPage.is_in(&element.name)
}
