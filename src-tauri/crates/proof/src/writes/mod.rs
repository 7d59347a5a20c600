//! What a run has changed: entries are kept until an action carries them, and all that the action set off makes one
//! receipt.

mod act;
mod additions;
mod answers;
mod complaints;
mod deed;
mod drafts;
mod facts;
mod held;
mod looks;
mod reading;
mod repeats;
mod requests;
mod rows;
mod sequels;
mod sought;
#[cfg(test)]
mod stories;
#[cfg(test)]
mod tests;
mod values;
mod warnings;
mod write;

use std::collections::{HashMap, HashSet};

use waymark_protocol::{Carrier, EvidenceName, Fact, Intent, Outgoing, Receipt, WriteState};
use waymark_text::Meaning;

pub use self::act::{Act, Input};
use self::deed::Deed;
use self::drafts::{Draft, Drafts, Stage};
use self::facts::WriteStanding;
pub use self::held::{Proposal, Waiting};
pub use self::repeats::SentBefore;
use self::requests::is_get;
pub use self::requests::{may_leave_unasked, may_load_with, names_a_deed, turns_a_page};
pub use self::sought::{Found, Sought};
use self::write::{Write, changed_nothing, went_well};

/// How many actions back a late request can still find its cause.
const MOST_DEEDS: usize = 20;

#[derive(Clone, Default)]
pub struct Writes {
    drafts: Drafts,
    deeds: Vec<Deed>,
    /// The deeds of which something has been learnt since the last [`Writes::settle`].
    stirred: Vec<u32>,
    writes: Vec<Write>,
    receipts: Vec<Receipt>,
    /// The examiner's answers, by kind of deed.
    intents: HashMap<String, Option<Intent>>,
    /// The same by deed, for those whose requests were held.
    heard: HashMap<u32, Option<Intent>>,
    /// Addresses that wrote, and must not be loaded again.
    spent: HashSet<String>,
    warned_up_to: Option<u32>,
    /// The name of the receipt for what is unsent.
    unsent: Option<EvidenceName>,
    /// What earlier turns have sent, and the deeds that were stopped from sending it again.
    sent_before: Vec<SentBefore>,
    repeats: HashSet<u32>,
}

/// A kind of deed that code cannot tell from a search.
pub struct Question {
    /// What the answer is kept under.
    pub kind: String,
    pub about: String,
}

pub struct ReadBack {
    pub name: EvidenceName,
    /// In the order in which to try them.
    pub addresses: Vec<String>,
    pub sought: Sought,
}

impl Writes {
    /// The oldest first.
    pub fn receipts(&self) -> &[Receipt] {
        &self.receipts
    }

    /// Every text that was typed or picked, in searches too, but for a name that signed in.
    pub fn typed(&self) -> &[String] {
        &self.drafts.typed
    }

    /// Those of them that a page can only be echoing: the site has not taken them, or they were entered again since.
    pub fn unkept(&self) -> Vec<String> {
        let standing = |write: &&Write| {
            let receipt = self.receipts.iter().find(|receipt| receipt.name == write.name);
            receipt.is_some_and(|it| it.superseded_by.is_none() && write.is_kept(it.state))
        };
        let kept: Vec<_> = self.writes.iter().filter(standing).flat_map(|write| &write.sought.drafts).collect();
        let is_unkept = |text: &&String| {
            kept.iter().all(|it| it.entered != **text) || self.drafts.all.iter().any(|it| it.entered == **text)
        };
        self.drafts.typed.iter().filter(is_unkept).cloned().collect()
    }

    /// The form that was last entered in.
    pub fn newest_form(&self) -> &str {
        self.drafts.all.last().map_or("", |draft| &draft.form)
    }

    pub fn mark_side_effect(&mut self, name: &str, harmless: Option<String>) {
        if let Some(receipt) = self.receipts.iter_mut().find(|receipt| receipt.name == name) {
            (receipt.side_effect, receipt.harmless) = (true, harmless);
        }
    }

    /// Takes an action, with all that has left or was answered since the last one.
    pub fn note(&mut self, act: &Act, foretold: Option<Intent>, sent: Vec<Outgoing>) {
        if let Some(id) = act.deed.filter(|id| self.deed(*id).is_none()) {
            let enters = self.drafts.note(act);
            self.deeds.push(Deed { foretold, ..Deed::new(id, act, enters, self.deeds.last()) });
            self.deeds.drain(..self.deeds.len().saturating_sub(MOST_DEEDS));
        }
        let causes: Vec<_> = sent.iter().map(|it| it.deed).collect();
        self.take(sent);
        // What the page says belongs to the action whose request it follows, and else to the latest.
        let is_write = |id: &&u32| self.deed(**id).is_some_and(|deed| !deed.candidates().is_empty());
        let latest = self.deeds.last().map(|deed| deed.id).filter(|_| *act.input != Input::Leave);
        let Some(id) = causes.iter().filter(is_write).max().copied().or(act.deed).or(latest) else {
            return self.drafts.follow(act);
        };
        let is_present = act.deed == Some(id) || causes.contains(&id);
        if let Some(deed) = self.deed_mut(id).filter(|_| is_present || !act.said.is_empty()) {
            deed.hear(act.said);
            if is_present && (act.deed == Some(id) || act.after.url == act.before.url) {
                deed.see(act.before, act.after);
            }
            self.stirred.push(id);
        }
        let is_sent = act.deed.and_then(|id| self.deed(id)).is_some_and(|deed| self.may_write(deed));
        if !is_sent {
            self.drafts.follow(act);
        }
    }

    /// Takes what has left or was answered while nothing was done.
    pub fn take(&mut self, sent: Vec<Outgoing>) {
        for outgoing in sent {
            let id = outgoing.deed;
            let Some(deed) = self.deed_mut(id) else { continue };
            match deed.sent.iter_mut().find(|known| known.id == outgoing.id) {
                Some(known) => *known = outgoing,
                None => deed.sent.push(outgoing),
            }
            self.stirred.push(id);
        }
    }

    fn deed(&self, id: u32) -> Option<&Deed> {
        self.writes.iter().map(|write| &write.sought.deed).chain(&self.deeds).find(|deed| deed.id == id)
    }

    fn deed_mut(&mut self, id: u32) -> Option<&mut Deed> {
        self.writes.iter_mut().map(|write| &mut write.sought.deed).chain(&mut self.deeds).find(|deed| deed.id == id)
    }

    fn taken_by(&self, deed: &Deed) -> Vec<Draft> {
        self.drafts.all.iter().filter(|draft| deed.takes(draft)).cloned().collect()
    }

    /// It sent something that is no plain read, or the page stopped its form.
    fn may_write(&self, deed: &Deed) -> bool {
        let is_pressed = deed.input.presses() && (deed.place.is_command || deed.submits());
        let is_stopped = || {
            let drafts = self.taken_by(deed);
            (deed.submits() || !drafts.is_empty()) && deed.complaint(&drafts).is_some()
        };
        !deed.candidates().is_empty() || (is_pressed && is_stopped())
    }

    /// The outer None means that nobody has been asked.
    fn given_intent(&self, deed: &Deed) -> Option<Option<Intent>> {
        let heard = || self.heard.get(&deed.id).or_else(|| self.intents.get(&deed.kind())).copied();
        deed.foretold.map(Some).or_else(heard)
    }

    fn is_written(&self, id: u32) -> bool {
        self.writes.iter().any(|write| write.sought.deed.id == id)
    }

    /// To be asked and answered until there is none, before [`Writes::settle`].
    pub fn question(&self) -> Option<Question> {
        let mut open = self.stirred.iter().filter(|id| !self.is_written(**id)).filter_map(|id| self.deed(*id));
        open.find_map(|deed| {
            let (drafts, kind) = (self.taken_by(deed), deed.kind());
            let is_known = self.given_intent(deed).is_some() || deed.is_plainly_a_look(&drafts);
            (!is_known && self.may_write(deed)).then(|| Question { kind, about: deed.description(&drafts) })
        })
    }

    pub fn answer(&mut self, question: Question, intent: Option<Intent>) {
        self.intents.insert(question.kind, intent);
    }

    /// Brings the receipts up to date with what has been noted. `next_name` is given a new one's deed.
    pub fn settle(&mut self, mut next_name: impl FnMut(u32) -> EvidenceName) {
        let mut stirred = std::mem::take(&mut self.stirred);
        stirred.sort_unstable();
        stirred.dedup();
        for id in stirred {
            let Some(deed) = self.deed(id).cloned() else { continue };
            if !self.is_written(id) && !self.open(&deed, &mut next_name) {
                continue;
            }
            let Some(at) = self.writes.iter().position(|write| write.sought.deed.id == id) else { continue };
            if self.writes[at].found.as_ref().is_none_or(|found| found.state != WriteState::Saved) {
                self.writes[at].is_read_back = false;
            }
            self.spend(&deed);
            self.restate(at);
        }
        if self.drafts.unsent().next().is_none() {
            self.receipts.retain(|receipt| receipt.state != WriteState::Unsent);
        }
    }

    /// Makes a write of a deed, unless it only looks.
    fn open(&mut self, deed: &Deed, next_name: &mut impl FnMut(u32) -> EvidenceName) -> bool {
        if self.repeats.contains(&deed.id) {
            self.drafts.all.retain(|draft| !deed.takes(draft));
            return false;
        }
        if !self.may_write(deed) {
            return false;
        }
        let drafts = self.taken_by(deed);
        let intent = self.given_intent(deed).flatten();
        let is_look = intent
            .map_or_else(|| deed.is_plainly_a_look(&drafts) || deed.is_presumed_a_look(), |it| it == Intent::Look);
        if is_look && !deed.was_declined() {
            if deed.has_signed_in() {
                self.drafts.typed.retain(|text| drafts.iter().all(|draft| draft.entered != *text));
            }
            // A preview, or a field that asks the server what follows from it, leaves its entries unsent.
            if deed.input.presses() && !deed.says(Meaning::Preview) && (!deed.enters || deed.input != Input::Click) {
                let used =
                    self.drafts.all.iter_mut().filter(|draft| draft.form == deed.place.form && draft.deed <= deed.id);
                used.for_each(|draft| draft.stage = Stage::Used);
            }
            return false;
        }
        self.drafts.all.retain(|draft| !deed.takes(draft));
        // Those of a form that has gone with the write are no longer waiting, though it cannot be seen to carry them.
        let is_gone =
            |draft: &Draft| deed.after.fields.iter().all(|it| it.id != draft.element && !draft.is_held_by(it));
        if deed.after.url != deed.aim.page {
            let left = self.drafts.all.iter_mut().filter(|draft| draft.stage == Stage::Open && is_gone(draft));
            left.for_each(|draft| draft.stage = Stage::Abandoned);
        }
        let (is_read_back, found, superseded_by, was_warned_of) = Default::default();
        let sought = Sought { deed: deed.clone(), drafts };
        self.writes.push(Write {
            name: next_name(deed.id),
            sought,
            intent,
            is_read_back,
            found,
            superseded_by,
            was_warned_of,
        });
        true
    }

    /// A form that posts to its own address has shown that a GET there is harmless.
    fn spend(&mut self, deed: &Deed) {
        for Outgoing { dispatch, .. } in deed.candidates() {
            if is_get(dispatch) || (dispatch.carrier == Carrier::Form && dispatch.url != deed.place.frame_url) {
                self.spent.insert(dispatch.url.clone());
            }
        }
    }

    fn restate(&mut self, at: usize) {
        let receipt = self.writes[at].receipt();
        let state = receipt.state;
        let earlier = self.put(receipt).map(|earlier| earlier.state);
        if changed_nothing(state) && earlier != Some(state) {
            // Its values are still in the form, and go with the next try.
            let kept = self.writes[at].sought.drafts.iter().map(|draft| Draft { stage: Stage::Used, ..draft.clone() });
            let kept: Vec<_> =
                kept.filter(|draft| self.drafts.all.iter().all(|it| it.element != draft.element)).collect();
            self.drafts.all.extend(kept);
        }
        self.supersede(at, went_well(state));
    }

    /// Gives the receipt that it replaces.
    fn put(&mut self, receipt: Receipt) -> Option<Receipt> {
        match self.receipts.iter_mut().find(|known| known.name == receipt.name) {
            Some(known) => {
                let (side_effect, harmless) = (known.side_effect, known.harmless.clone());
                Some(std::mem::replace(known, Receipt { side_effect, harmless, ..receipt }))
            }
            None => {
                self.receipts.push(receipt);
                None
            }
        }
    }

    /// Marks what this write has mended or undone. One that turns out to have failed has done neither.
    fn supersede(&mut self, at: usize, has_worked: bool) {
        let (earlier, rest) = self.writes.split_at_mut(at);
        let later = &rest[0];
        let (mut has_undone, last) = (false, earlier.len().saturating_sub(1));
        for (index, write) in earlier.iter_mut().enumerate().rev() {
            let Some(receipt) = self.receipts.iter_mut().find(|receipt| receipt.name == write.name) else { continue };
            if write.superseded_by.as_ref().is_some_and(|name| *name != later.name) {
                continue;
            }
            let is_taken_back = index == last && later.sought.deed.says(Meaning::Undo);
            let may_stand = !changed_nothing(receipt.state);
            let undoes = has_worked && may_stand && !has_undone && (is_taken_back || later.undoes(write));
            let mends = has_worked && !went_well(receipt.state) && later.mends(write, receipt);
            has_undone |= undoes;
            write.superseded_by = (undoes || mends).then(|| later.name.clone());
            receipt.superseded_by.clone_from(&write.superseded_by);
        }
    }

    /// The next write to look for in a fresh load. There is none while entries wait, which a load might disturb.
    pub fn read_back(&self) -> Option<ReadBack> {
        let write = self.writes.iter().find(|write| write.wants_reading_back());
        let Write { name, sought, .. } = write.filter(|_| self.drafts.waiting().next().is_none())?;
        let deed = &sought.deed;
        let landed = deed
            .candidates()
            .into_iter()
            .filter(|it| it.dispatch.carrier == Carrier::Form)
            .find_map(|it| it.landed.clone());
        let is_framed = deed.place.frame_url != deed.aim.page;
        let landing = landed.filter(|_| is_framed).unwrap_or_else(|| deed.after.url.clone());
        let mut addresses = vec![deed.place.frame_url.clone(), landing];
        if sought.makes() {
            addresses.reverse();
        }
        addresses.dedup();
        addresses.retain(|url| url.starts_with("http") && !self.spent.contains(url.split('#').next().unwrap_or(url)));
        Some(ReadBack { name: name.clone(), addresses, sought: sought.clone() })
    }

    pub fn found(&mut self, name: &str, found: Option<Found>) {
        let Some(at) = self.writes.iter().position(|write| write.name == name) else { return };
        // What a later write did to the record says nothing against this one.
        let is_overtaken = self.writes[at + 1..].iter().any(|later| later.is_at_record_of(&self.writes[at]));
        let write = &mut self.writes[at];
        (write.is_read_back, write.found) = (true, found.filter(|it| it.state == WriteState::Saved || !is_overtaken));
        self.restate(at);
    }

    /// Lists the entries that nothing has carried. That receipt goes again once they are sent.
    pub fn list_unsent(&mut self, next_name: impl FnOnce() -> EvidenceName) {
        let unsent: Vec<_> = self.drafts.unsent().collect();
        let Some(last) = unsent.last() else { return };
        let fact = Fact::from(WriteStanding::Unsent { labels: unsent.iter().map(|it| it.label.clone()).collect() });
        let receipt = Receipt {
            name: self.unsent.get_or_insert_with(next_name).clone(),
            state: WriteState::Unsent,
            summary: fact.to_string(),
            fact,
            control: String::new(),
            record: last.record.clone(),
            url: last.url.clone(),
            values: unsent.iter().map(|draft| draft.entry(WriteState::Unsent)).collect(),
            dispatches: Vec::new(),
            said: Vec::new(),
            intent: None,
            superseded_by: None,
            side_effect: false,
            harmless: None,
            source: last.source.clone(),
        };
        self.put(receipt);
    }
}
