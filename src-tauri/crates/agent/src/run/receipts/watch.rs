//! An input on its way. What it sends is logged before it has ended, so that a run that is killed still shows it.

use std::pin::pin;
use std::time::Duration;

use tokio::time::sleep;
use waymark_browser::{Held, Reply};
use waymark_proof::lists::Lists;
use waymark_proof::writes::{Act, Input, Writes};
use waymark_protocol::{
    Action, Element, ElementState, EventKind, Fate, Gesture, Intent, Observation, Outgoing, Place, Problem,
};

use super::Receipts;
use crate::run::clearance::Clearer;
use crate::run::{Journal, Session};

const GLANCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Move<'a> {
    Action(&'a Action),
    /// With the element under its point.
    Gesture(&'a Gesture, Option<&'a Element>),
}

#[derive(Clone)]
pub(super) struct UnderWay {
    pub input: Input,
    pub target: Option<Element>,
    pub foretold: Option<Intent>,
}

impl Move<'_> {
    pub(super) fn input(self) -> Input {
        match self {
            Self::Action(action) => action.into(),
            Self::Gesture(gesture, _) => gesture.into(),
        }
    }

    pub(super) fn target(self, page: &Observation) -> Option<Element> {
        let focused = || page.elements.iter().rfind(|element| element.is(ElementState::Focused));
        let target = match self {
            Self::Action(Action::Press { .. }) => focused(),
            Self::Action(action) => action.element().and_then(|id| page.element(id)),
            Self::Gesture(gesture, _) if gesture.point().is_none() => focused(),
            Self::Gesture(_, under) => under,
        };
        target.cloned()
    }
}

impl UnderWay {
    /// With no reply from the browser, the page is all that there is to go by.
    pub fn note(&self, writes: &mut Writes, page: &Observation, step: u32, sent: Vec<Outgoing>) {
        let target = self.target.as_ref();
        let place = &Place {
            control: target.map(|target| target.name.clone()).unwrap_or_default(),
            is_command: true,
            row: target.map(|target| target.around.clone()).unwrap_or_default(),
            heading: page.title.clone(),
            frame_url: page.url.clone(),
            form: writes.newest_form().into(),
            fields: page.elements.iter().filter(|element| element.value.is_some()).cloned().collect(),
            ..Place::default()
        };
        let deed = sent.iter().map(|outgoing| outgoing.deed).max();
        let act = Act { input: &self.input, deed, step, target, place, before: page, after: page, said: &[] };
        writes.note(&act, self.foretold, sent);
    }
}

impl Session {
    /// Sends an input. Its reply is then due to [`Session::account_for`].
    pub(in crate::run) async fn send(&mut self, step: Move<'_>) -> Result<Reply, Problem> {
        let Self { page, receipts, reading, journal, clearance, person, inquiries, proof, .. } = self;
        let foretold = receipts.foretold.take().flatten();
        let under_way = UnderWay { input: step.input(), target: step.target(&page.seen), foretold };
        receipts.under_way = Some(under_way.clone());
        let (browser, seen) = (&mut page.browser, &page.seen);
        let (unanswered, gate) = (browser.unanswered(), browser.gate());
        let mut acting = pin!(async {
            match step {
                Move::Action(action) => browser.act(action).await,
                Move::Gesture(gesture, _) => browser.gesture(gesture).await,
            }
        });
        let mut known = Vec::new();
        loop {
            tokio::select! {
                biased;
                held = gate.next() => {
                    let (judge, writes) = (&mut proof.judge, &mut receipts.writes);
                    let mut clearer = Clearer { clearance, person, inquiries, judge, writes, journal, page: seen };
                    let Some(held) = clearer.clear(held, &under_way.input, under_way.target.as_ref()).await? else {
                        continue;
                    };
                    if inquiries.can_ask() && held.deed > receipts.writes.latest_deed() {
                        let mut writes = receipts.writes.clone();
                        under_way.note(&mut writes, seen, journal.step, as_if_sent(&held));
                        receipts.log_early(writes, &mut reading.lists, journal).await?;
                    }
                    held.release();
                    continue;
                }
                reply = &mut acting => return reply,
                () = sleep(GLANCE) => {}
            }
            let sent = unanswered();
            if !sent.is_empty() && sent != known {
                known.clone_from(&sent);
                let mut writes = receipts.writes.clone();
                under_way.note(&mut writes, seen, journal.step, sent);
                receipts.log_early(writes, &mut reading.lists, journal).await?;
            }
        }
    }
}

fn as_if_sent(held: &Held) -> Vec<Outgoing> {
    let pending = |(dispatch, id)| Outgoing { id, deed: held.deed, dispatch, fate: Fate::Pending, landed: None };
    held.dispatches.iter().cloned().zip(0..).map(pending).collect()
}

impl Receipts {
    /// Logs the new receipt that `writes`, a copy, would make as things stand. It is withdrawn if it was a search.
    pub(super) async fn log_early(
        &mut self,
        mut writes: Writes,
        lists: &mut Lists,
        journal: &Journal,
    ) -> Result<(), Problem> {
        writes.settle(|| self.reserved.get_or_insert_with(|| lists.next_name()).clone());
        let new = writes.receipts().iter().find(|receipt| Some(&receipt.name) == self.reserved.as_ref());
        let Some(receipt) = new.filter(|receipt| !self.logged.contains(receipt)) else { return Ok(()) };
        self.logged.retain(|known| known.name != receipt.name);
        self.logged.push(receipt.clone());
        journal.log(EventKind::Wrote { receipt: Box::new(receipt.clone()) }).await
    }
}
