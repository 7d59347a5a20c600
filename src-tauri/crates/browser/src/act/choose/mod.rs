//! `select`: native dropdowns, and those that a page draws itself.

mod drawn;
mod labels;
mod list;

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Choice, ElementId};
use waymark_text::fold_tight;

use self::labels::best_match;
use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use super::typing::FieldKind;
use crate::facts::{Refusal, some_of};
use crate::fault::{Fault, Result, refuse};

#[derive(Deserialize)]
pub(crate) struct NativeOption {
    pub label: String,
    pub value: String,
    disabled: bool,
}

impl Turn<'_> {
    pub async fn select(&mut self, id: ElementId, choice: &Choice) -> Result<Deed> {
        if choice.labels().iter().any(|label| fold_tight(label).is_empty()) {
            refuse!(EmptyOption);
        }
        let subject = self.begin_on(id).await?;
        choice.labels().iter().for_each(|label| self.browser.ids.note_choice(id, label));
        match (self.field(&subject.node).await?.kind, choice) {
            (FieldKind::Select, Choice::One(label)) => self.choose_native(&subject, label).await,
            (FieldKind::Select, Choice::Whole(labels)) => self.choose_only(&subject, labels).await,
            _ => Box::pin(self.choose_drawn(&subject, choice)).await,
        }
    }

    /// The popup of a native dropdown is not part of the page, so the option is set and the events are sent.
    pub async fn choose_native(&mut self, subject: &Subject, wanted: &str) -> Result<Deed> {
        let at = place_among(&self.native_options(subject).await?, subject, wanted)?;
        let before = self.field(&subject.node).await?.value;
        self.choose_at(subject, at).await?;
        self.native_choice(subject, &before).await
    }

    async fn choose_only(&mut self, subject: &Subject, labels: &[String]) -> Result<Deed> {
        let options = self.native_options(subject).await?;
        let places = labels.iter().map(|label| place_among(&options, subject, label)).collect::<Result<Vec<_>>>()?;
        let before = self.field(&subject.node).await?.value;
        self.acted = true;
        if !self.page.run::<bool>(&subject.node.frame, "chooseOnly", json!([subject.node.key, places])).await? {
            refuse!(TakesOneOption { element: subject.label() });
        }
        self.native_choice(subject, &before).await
    }

    async fn native_options(&mut self, subject: &Subject) -> Result<Vec<NativeOption>> {
        self.reach(subject, true).await?;
        let mut options: Vec<NativeOption> = self.page.ask(&subject.node, "options").await?;
        let secrets = self.page.cdp.mask().secrets.clone();
        options.iter_mut().for_each(|option| option.label = secrets.scrub(&option.label).into_owned());
        Ok(options)
    }

    async fn native_choice(&self, subject: &Subject, before: &str) -> Result<Deed> {
        Ok(Deed::Filled(Box::new(Filling::new(subject, before, self.field(&subject.node).await?.value))))
    }

    pub async fn choose_at(&mut self, dropdown: &Subject, at: usize) -> Result<()> {
        self.acted = true;
        self.page.run(&dropdown.node.frame, "choose", json!([dropdown.node.key, at])).await
    }
}

fn place_among(options: &[NativeOption], subject: &Subject, wanted: &str) -> Result<usize> {
    let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
    let by_value = || options.iter().position(|option| option.value == wanted);
    let at = best_match(&labels, wanted)?.or_else(by_value).ok_or_else(|| missing(subject, wanted, &labels))?;
    if options[at].disabled {
        refuse!(OptionDisabled { option: labels[at].into(), element: subject.label() });
    }
    Ok(at)
}

fn missing(subject: &Subject, wanted: &str, labels: &[impl AsRef<str>]) -> Fault {
    let (element, wanted) = (subject.label(), wanted.to_owned());
    Fault::refusal(match labels {
        [] => Refusal::NoOptions { element, wanted },
        _ => Refusal::NoSuchOption { element, wanted, options: some_of(labels, 350) },
    })
}
