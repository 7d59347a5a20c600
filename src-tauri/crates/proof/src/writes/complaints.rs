//! Whether the page said no to a deed.

use waymark_protocol::{Carrier, Fact, Notice, Outgoing, Tone};
use waymark_text::Meaning;

use super::deed::Deed;
use super::drafts::{Draft, Kind};
use super::facts::Objection;
use super::values::is_distinctive;

/// Unmarked text that is longer is no message.
const LONGEST_MESSAGE: usize = 200;

impl Deed {
    /// What the page said against it. The words that were entered are not the page's.
    pub fn complaint(&self, drafts: &[Draft]) -> Option<Fact> {
        let own = |text: &str| {
            let echoes =
                drafts.iter().map(|draft| &draft.entered).chain(&self.origin.row).filter(|it| is_distinctive(it));
            echoes.fold(text.to_owned(), |text, echo| text.replace(echo, " "))
        };
        let is_against = |notice: &&Notice| match (notice.tone, own(&notice.text)) {
            _ if notice.field.is_some() => !self.is_cleared(drafts),
            (Tone::Success, _) => false,
            (Tone::Error, text) => Meaning::Failure.is_in(&text) || !Meaning::Success.is_in(&text),
            (Tone::Plain, text) => Meaning::Failure.is_in(&text),
            (Tone::Alert, text) => {
                let is_ominous = Meaning::Negation.is_in(&text) || (self.input.presses() && self.keeps_open(drafts));
                Meaning::Failure.is_in(&text) || (is_ominous && !Meaning::Success.is_in(&text))
            }
        };
        let is_of_a_field = |notice: &Notice| self.said.iter().any(|it| it.field.is_some() && it.text == notice.text);
        let distinct = self.said.iter().filter(|notice| notice.field.is_some() || !is_of_a_field(notice));
        let against: Vec<_> = distinct.filter(is_against).take(3).map(objection).collect();
        if !against.is_empty() {
            return Some(Fact::clauses(against));
        }
        // Opening or closing an account, or changing its password, ends at the gate when all goes well.
        let is_of_account = (self.says(Meaning::Make) || self.says(Meaning::Remove))
            && Meaning::Account.is_in(&format!("{} {}", self.place.control, self.record()));
        let may_end_at_gate = is_of_account || drafts.iter().any(|it| it.kind == Kind::Secret);
        if !may_end_at_gate && self.candidates().into_iter().any(is_turned_away) {
            return Some(Objection::SignedOut.into());
        }
        if self.is_praised() || self.sent.is_empty() {
            return None;
        }
        if self.after.asks_to_sign_in && !may_end_at_gate {
            return Some(Objection::SignedOut.into());
        }
        let words = self.new_prose().find(|text| Meaning::PlainFailure.is_in(&own(text)))?;
        Some(Objection::Said { words: words.clone() }.into())
    }

    /// The short texts outside any list that it brought.
    pub fn new_prose(&self) -> impl Iterator<Item = &String> {
        let is_new = |text: &&String| self.origin.passages.iter().all(|earlier| !earlier.cells.contains(text));
        let prose = self.after.passages.iter().filter(|it| it.list.is_none()).flat_map(|it| &it.cells);
        prose.filter(|text| text.len() <= LONGEST_MESSAGE).filter(is_new)
    }

    /// Its form still holds what was entered.
    pub fn keeps_open(&self, drafts: &[Draft]) -> bool {
        drafts.iter().any(|draft| draft.kind == Kind::Text && self.after.fields.iter().any(|it| draft.is_held_by(it)))
    }

    pub fn is_praised(&self) -> bool {
        self.said.iter().any(|notice| notice.tone == Tone::Success)
    }

    /// A form that was sent and emptied marks its required fields as invalid, which is no complaint.
    fn is_cleared(&self, drafts: &[Draft]) -> bool {
        let is_blank = |draft: &Draft| {
            self.after.fields.iter().any(|it| it.id == draft.element && it.value.as_deref() == Some(""))
        };
        let mut texts = drafts.iter().filter(|draft| draft.kind == Kind::Text).peekable();
        !self.candidates().is_empty() && texts.peek().is_some() && texts.all(is_blank)
    }
}

/// A script's request was led to the gate, whose page the script takes for an answer.
fn is_turned_away(outgoing: &Outgoing) -> bool {
    let is_gate = |url: &str| Meaning::SignIn.is_in(url.split('?').next().unwrap_or(url));
    outgoing.dispatch.carrier == Carrier::Request
        && outgoing.landed.as_deref().is_some_and(is_gate)
        && !is_gate(&outgoing.dispatch.url)
}

fn objection(notice: &Notice) -> Objection {
    let words = notice.text.clone();
    match notice.field.clone() {
        Some(label) if words.is_empty() => Objection::Invalid { label },
        Some(label) => Objection::InvalidAs { label, words },
        None => Objection::Said { words },
    }
}
