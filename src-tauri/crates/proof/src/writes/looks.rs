//! Tells a deed that only looks from one that writes, and words the question where code cannot.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use waymark_protocol::{Carrier, Dispatch, Element};
use waymark_text::{Meaning, excerpt, quoted};

use super::deed::Deed;
use super::drafts::Draft;
use super::requests::{is_get, is_named_write, parameter_names, route, selectors};
use super::values::is_typed_into;

/// How many requests and fields the examiner is shown.
const MOST_SHOWN: usize = 12;

impl Deed {
    /// Whether its words, or those of what it sent, make it a search, a preview, a sign-in or a matter of layout.
    pub fn is_plainly_a_look(&self, drafts: &[Draft]) -> bool {
        let sent: Vec<_> = self.candidates().into_iter().map(|it| &it.dispatch).collect();
        let is_stored = sent.iter().all(|it| it.carrier == Carrier::Storage);
        let sends_a_write = !is_stored && sent.iter().any(|it| is_named_write(it));
        let is_in_search_box = drafts.iter().any(|draft| draft.deed == self.id && draft.is_search);
        let searches = self.says(Meaning::Search) && !self.says(Meaning::Write);
        if searches || is_in_search_box || self.says(Meaning::Preview) {
            return !sends_a_write;
        }
        if drafts.is_empty() && self.only_opens() {
            return true;
        }
        if [Meaning::Keep, Meaning::Make, Meaning::Remove].into_iter().any(|words| self.says(words)) {
            return false;
        }
        let lays_out = is_stored && !self.submits() && drafts.is_empty() && self.origin.row.is_empty();
        let is_fetched = sent.iter().all(|it| is_get(it) && it.carrier != Carrier::Form);
        let fetches = is_fetched && !sends_a_write && !self.says(Meaning::Submit);
        self.signs_in(&sent) || (!sent.is_empty() && (lays_out || fetches))
    }

    /// A GET that led straight to a blank form, or to a question, as "Add" and "Delete" do at first.
    fn only_opens(&self) -> bool {
        let sent = self.candidates();
        let is_direct = !sent.is_empty() && sent.iter().all(|it| is_get(&it.dispatch) && it.landed.is_none());
        let is_new = |field: &&Element| self.place.fields.iter().all(|known| known.name != field.name);
        let is_blank = |field: &&Element| {
            is_typed_into(field) && field.value.as_deref() == Some("") && !Meaning::Search.is_in(&field.name)
        };
        let asks = || self.new_prose().any(|text| text.contains(['?', '？']) && Meaning::Remove.is_in(text));
        is_direct
            && !self.is_praised()
            && (self.after.fields.iter().filter(is_blank).filter(is_new).count() > 1 || asks())
    }

    /// It sent a password to the gate, which then gave way.
    pub fn has_signed_in(&self) -> bool {
        let sent: Vec<_> = self.candidates().into_iter().map(|it| &it.dispatch).collect();
        self.signs_in(&sent) && self.after.is_past_password
    }

    fn signs_in(&self, sent: &[&Dispatch]) -> bool {
        let is_at_gate = sent.iter().any(|it| Meaning::SignIn.is_in(it.operation.as_ref().unwrap_or(&route(it))));
        let is_named = self.says(Meaning::SignIn) || Meaning::SignIn.is_in(&self.place.heading);
        is_at_gate || (is_named && self.place.fields.iter().any(|field| field.password))
    }

    /// With nobody to ask, only a GET gets the benefit of the doubt.
    pub fn is_presumed_a_look(&self) -> bool {
        let sent = self.candidates();
        let only_gets = !sent.is_empty() && sent.iter().all(|it| is_get(&it.dispatch) && !is_named_write(&it.dispatch));
        only_gets && !self.says(Meaning::Remove)
    }

    /// What an intent is kept under. One path can serve a whole application, and one OK every dialog.
    pub fn kind(&self) -> String {
        let words = format!("{:?} {:?}", self.place.control, self.place.dialog);
        let names: BTreeSet<_> = self.candidates().into_iter().flat_map(|it| parameter_names(&it.dispatch)).collect();
        format!("{} {} {names:?}", words.replace(|it: char| it.is_ascii_digit(), ""), self.routes())
    }

    pub fn routes(&self) -> String {
        let request = |it: &Dispatch| format!("{} {} {:?} {:?}", it.method, route(it), it.operation, selectors(it));
        let requests: BTreeSet<_> = self.candidates().into_iter().map(|it| request(&it.dispatch)).collect();
        format!("{requests:?}")
    }

    /// For the examiner.
    pub fn description(&self, drafts: &[Draft]) -> String {
        let deed = if self.enters { "Entered in" } else { "Pressed" };
        let control = match &self.listed_as {
            Some(listed) if !self.place.control.contains(char::is_alphanumeric) => excerpt(listed, 200),
            _ => format!("{:?}", self.place.control),
        };
        let mut text = format!(
            "{deed}: {control}\nIn: {:?}\nPage: {}\n",
            excerpt(&self.record(), 400),
            excerpt(&self.place.frame_url, 200)
        );
        for draft in drafts.iter().take(MOST_SHOWN) {
            let _ = writeln!(text, "Entered: {:?} = {:?}", excerpt(&draft.label, 60), excerpt(&draft.entered, 100));
        }
        let fields: Vec<_> = self.place.fields.iter().take(MOST_SHOWN).map(|it| excerpt(&it.name, 40)).collect();
        if !fields.is_empty() {
            let _ = writeln!(text, "Fields: {}", quoted(fields));
        }
        let sent = self.candidates();
        for Dispatch { method, url, operation, sent, .. } in sent.iter().take(MOST_SHOWN).map(|it| &it.dispatch) {
            let operation = operation.as_deref().unwrap_or_default();
            let _ = writeln!(
                text,
                "Request: {method} {} {} {}",
                excerpt(url, 150),
                excerpt(operation, 100),
                excerpt(sent, 250)
            );
        }
        let shown: Vec<_> = self.new_prose().take(MOST_SHOWN / 2).map(|it| excerpt(it, 100)).collect();
        if !shown.is_empty() {
            let _ = writeln!(text, "Then shown: {}", quoted(shown));
        }
        if sent.is_empty() {
            text += "No request: the page stopped it. Judge what it would have done.";
        }
        text
    }
}
