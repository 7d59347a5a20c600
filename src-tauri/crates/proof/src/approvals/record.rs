//! What a deed is done to, in the page's own words.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use waymark_protocol::{Element, ElementId, ElementState, Observation, Passage};
use waymark_text::{Meaning, excerpt, one_line, pattern};

use super::prose::asks;

const LONGEST_RECORD: usize = 240;

static PARTICULARS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""[^"]*"|“[^”]*”|「[^」]*」|„[^“]*“|«[^»]*»|\d[\d.,]*"#));

/// A control, with what stands around it.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub control: String,
    /// Its own, or that of the control which opened its dialog.
    pub row: Vec<String>,
    /// What its dialog or form says.
    pub said: String,
    pub heading: String,
    /// Those of its form, where that is known.
    pub fields: Option<Vec<ElementId>>,
}

impl Setting {
    /// The pieces of text that name the record, the most telling first.
    pub fn names(&self, page: &Observation) -> Vec<String> {
        let ticked: Vec<_> = ticked_rows(page).map(|row| row.cells.clone()).collect();
        let mut names = match &ticked[..] {
            _ if !self.row.is_empty() && !is_toolbar(&self.row, page) => self.row.clone(),
            [row] => row.clone(),
            rows => rows.iter().flat_map(|row| row.iter().take(2)).cloned().collect(),
        };
        let said = one_line(self.said.trim().trim_end_matches(&self.control));
        if asks(&said) {
            names.push(said.clone());
        }
        if names.is_empty() {
            let mut prose = page.passages.iter().filter(|it| it.list.is_none()).map(|it| it.cells.join(" "));
            let first_value = page.elements.iter().find_map(|field| self.name_in(field));
            let question = prose.rfind(|text| text.contains(['?', '？']) && super::of_question(text).is_some());
            let about = if said.is_empty() { self.heading.clone() } else { said };
            names.extend(question.or(first_value).into_iter().chain([about]));
        }
        names.retain(|name| !name.is_empty() && *name != self.control);
        names
    }

    /// What a field of its form holds, unless that is a search or the field's own prompt.
    fn name_in(&self, field: &Element) -> Option<String> {
        let is_own = self.fields.as_ref().is_none_or(|fields| fields.contains(&field.id));
        let is_telling = is_own && field.role == "input" && !field.password && !Meaning::Search.is_in(&field.name);
        let is_prompt = |value: &str| value == field.name || value.ends_with('…') || value.ends_with("...");
        field.value.clone().filter(|value| is_telling && !value.is_empty() && !is_prompt(value))
    }

    pub fn record(&self, page: &Observation) -> String {
        excerpt(&self.names(page).join(" | "), LONGEST_RECORD)
    }

    /// The same for the same deed on another record. One OK serves every dialog, so its question counts too.
    pub fn likeness(&self) -> String {
        let question = if asks(&self.said) || super::labels::agrees(&self.control) { &self.said } else { "" };
        let cells = self.row.iter().filter(|cell| !cell.is_empty() && **cell != self.control);
        let words = cells.fold(format!("{} {question}", self.control), |words, cell| words.replace(cell, ""));
        // Some sites put the verb in quotes too.
        let verb = |it: &Captures| if Meaning::Commit.is_in(&it[0]) { it[0].to_owned() } else { String::new() };
        PARTICULARS.replace_all(&words, verb).into_owned()
    }
}

/// The cells of the row or card that it stands in.
pub fn row_of(element: &Element, page: &Observation) -> Vec<String> {
    row_around(element, page).map(|row| row.cells.clone()).unwrap_or_default()
}

/// Whether it only looks like a row: it stands outside the list in which rows are ticked, and acts on those.
pub(crate) fn is_toolbar(row: &[String], page: &Observation) -> bool {
    let Some(ticked) = ticked_rows(page).last() else { return false };
    let mut listed = page.passages.iter().filter(|it| it.list == ticked.list).flat_map(|it| &it.cells);
    !listed.any(|cell| row.contains(cell))
}

fn ticked_rows(page: &Observation) -> impl Iterator<Item = &Passage> {
    let ticks = page.elements.iter().filter(|it| it.role == "checkbox" && it.is(ElementState::Checked));
    ticks.filter_map(|tick| row_around(tick, page))
}

fn row_around<'a>(element: &Element, page: &'a Observation) -> Option<&'a Passage> {
    page.passages.iter().find(|it| it.list.is_some() && it.rect.contains(element.rect.center()))
}
