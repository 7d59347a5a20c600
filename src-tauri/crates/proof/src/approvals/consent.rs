//! How far one yes reaches: a button, the box or page that asks again, and their requests are one deed.

use waymark_protocol::{Activation, Concern, ElementId, Observation};
use waymark_text::amount::AMOUNTS;

use super::prose::asks;
use super::record::{Setting, row_of};
use super::{labels, of_control, of_question, plain};

/// A site may ask in a dialog, and then on a page of its own.
const MOST_SEQUELS: usize = 2;
/// In bytes. A shorter piece of a record could stand anywhere.
const SHORTEST_NAME: usize = 4;

pub struct Consent {
    concern: Concern,
    names: Vec<String>,
    /// What the person had before them.
    texts: Vec<String>,
    controls: Vec<(ElementId, String)>,
    sequels: usize,
    had_box: bool,
}

impl Consent {
    pub fn new(concern: Concern, setting: &Setting, page: &Observation) -> Self {
        let texts = texts_of(page).chain([setting.control.clone(), setting.said.clone()]).collect();
        let controls = page.elements.iter().map(|it| (it.id, it.name.clone())).collect();
        Self { concern, names: setting.names(page), texts, controls, sequels: 0, had_box: page.dialog.is_some() }
    }

    /// What is left of it after a `confirm` box. None if that asks about something else.
    pub fn after_box(self, message: &str) -> Option<Self> {
        (!self.had_box && self.is_about_the_same(message)).then_some(Self { had_box: true, ..self })
    }

    /// The same for a control, which must be a new one that answers a new question. Once something has been written
    /// the deed may be over, so the question must then name the record.
    pub fn after_control(self, control: &Activation, page: &Observation, has_written: bool) -> Option<Self> {
        let element = page.element(control.id?)?;
        let news: Vec<_> = texts_of(page).filter(|text| !self.texts.contains(text)).collect();
        let question = format!("{} {}", control.surroundings, news.join(" "));
        let is_new = !self.controls.contains(&(element.id, element.name.clone()));
        let is_another_rows = !asks(&control.surroundings) && !row_of(element, page).is_empty();
        let answers = control.labels.iter().any(|label| labels::agrees(label))
            || (of_control(control).is_some_and(|concern| self.is_like(concern)) && !is_another_rows);
        let is_named = self.names.iter().any(|name| name.len() >= SHORTEST_NAME && question.contains(name));
        let goes_on = self.sequels < MOST_SEQUELS
            && is_new
            && answers
            && asks(&question)
            && (is_named || !has_written)
            && self.is_about_the_same(&format!("{question} {}", element.name));
        goes_on.then_some(Self { sequels: self.sequels + 1, ..self })
    }

    /// A price that the person has not seen is another matter.
    fn is_about_the_same(&self, question: &str) -> bool {
        let amounts = |text: &str| Vec::from_iter(AMOUNTS.find_iter(&plain(text)).map(|it| it.as_str().to_owned()));
        let seen = amounts(&self.texts.join(" | "));
        of_question(question).is_none_or(|asked| self.is_like(asked))
            && (self.concern == Concern::Delete || amounts(question).iter().all(|amount| seen.contains(amount)))
    }

    fn is_like(&self, other: Concern) -> bool {
        match self.concern {
            Concern::Delete => other == Concern::Delete,
            Concern::Pay | Concern::Order => other != Concern::Delete,
            concern => concern == Concern::Commit || concern == Concern::Unclear,
        }
    }
}

fn texts_of(page: &Observation) -> impl Iterator<Item = String> {
    page.passages.iter().map(|passage| passage.cells.join(" "))
}
