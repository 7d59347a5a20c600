//! What the agent is told once before it goes ahead.

use waymark_protocol::{Category, Element, ElementState, Fact, Observation, WriteState};
use waymark_text::Meaning;

use super::Writes;
use super::act::Input;
use super::deed::Aim;
use super::drafts::{Draft, Kind, is_in_open_list};
use super::facts::WriteWarning;
use super::values::{are_same, is_label};
use super::write::{Write, went_well};

impl Writes {
    /// Before an input that would send what an earlier one has sent.
    pub fn warn_of_repeat(&mut self, input: &Input, target: Option<&Element>, page: &Observation) -> Option<Fact> {
        let target = target.filter(|_| input.presses())?;
        if let Some(reason) = self.refuse_stored_repeat(input, target, page) {
            return Some(reason);
        }
        let mut values: Vec<_> = self.drafts.waiting().map(|it| (it.label.as_str(), it.entered.as_str())).collect();
        if let Input::Text { text, .. } = input {
            values.retain(|(label, _)| !is_label(label, &target.name));
            values.push((&target.name, text));
        }
        let stands = |write: &Write| {
            let receipt = self.receipts.iter().find(|receipt| receipt.name == write.name)?;
            let may_have_worked = went_well(receipt.state) || receipt.state == WriteState::Unknown;
            (may_have_worked && receipt.superseded_by.is_none()).then_some(receipt)
        };
        let origin = self.deeds.last().map(|deed| &deed.origin.aim);
        let is_same = |write: &Write| is_repeated(write, input, &Aim::at(target, page), origin, &values, page);
        let same: Vec<_> = self
            .writes
            .iter()
            .enumerate()
            .filter(|(_, it)| is_same(it))
            .filter_map(|(at, it)| Some((at, stands(it)?)))
            .collect();
        let (at, receipt) = *same.last().filter(|_| same.iter().all(|(at, _)| !self.writes[*at].was_warned_of))?;
        let warning = WriteWarning::Repeats { control: receipt.control.clone(), standing: receipt.fact.clone() };
        self.writes[at].was_warned_of = true;
        Some(warning.into())
    }

    /// Whether entries wait on a page that has a button to send them with, and a click on this would leave them.
    pub fn would_lose_entries(&self, link: Option<&Element>, page: &Observation) -> bool {
        let sends = |it: &Element| {
            let is_named =
                [Meaning::Keep, Meaning::Make, Meaning::Submit].into_iter().any(|words| words.is_in(&it.name));
            it.category == Category::Button && !it.is(ElementState::Disabled) && is_named
        };
        let is_option = link.is_some_and(|link| is_in_open_list(link, page));
        !is_option && self.drafts.waiting().next().is_some() && page.elements.iter().any(sends)
    }

    /// Before leaving or finishing.
    pub fn warn_of_unsent(&mut self) -> Option<Fact> {
        let newest = self.drafts.waiting().map(|draft| draft.deed).max();
        if newest <= self.warned_up_to {
            return None;
        }
        self.warned_up_to = newest;
        Some(WriteWarning::Unsent { labels: self.drafts.waiting().map(|draft| draft.label.clone()).collect() }.into())
    }
}

fn is_repeated(
    write: &Write,
    input: &Input,
    aim: &Aim,
    origin: Option<&Aim>,
    values: &[(&str, &str)],
    page: &Observation,
) -> bool {
    let (deed, drafts) = (&write.sought.deed, &write.sought.drafts);
    if drafts.is_empty() {
        return *input == Input::Click && values.is_empty() && *aim == deed.origin.aim;
    }
    let is_same_control = match input {
        Input::Click if deed.input == Input::Click => {
            !deed.enters && aim.name == deed.aim.name && (deed.place.row.is_empty() || aim.around == deed.aim.around)
        }
        Input::Click => {
            deed.submits() && [Meaning::Keep, Meaning::Make, Meaning::Submit].iter().any(|it| it.is_in(&aim.name))
        }
        _ => deed.input.presses() && drafts.iter().any(|draft| is_label(&draft.label, &aim.name)),
    };
    let is_same_record = [&deed.aim.page, &deed.after.url].contains(&&aim.page)
        && (deed.place.dialog.is_empty() || origin == Some(&deed.origin.aim));
    let is_entered = |draft: &Draft| match values.iter().find(|(label, _)| is_label(label, &draft.label)) {
        Some((_, value)) => are_same(value, &draft.entered),
        None => draft.kind != Kind::Pick && page.elements.iter().any(|field| draft.is_held_by(field)),
    };
    let is_known = |(label, _): &(&str, &str)| drafts.iter().any(|draft| is_label(label, &draft.label));
    is_same_control && is_same_record && drafts.iter().all(is_entered) && values.iter().all(is_known)
}
