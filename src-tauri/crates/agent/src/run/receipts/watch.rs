//! An input on its way. What it sends is logged before it has ended, so that a run that is killed still shows it.

use std::pin::pin;
use std::time::Duration;

use tokio::time::sleep;
use waymark_browser::Reply;
use waymark_proof::writes::{Act, Input, Writes};
use waymark_protocol::{Action, Element, ElementState, Gesture, Intent, Observation, Outgoing, Place, Problem};

use crate::run::Session;

const GLANCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Move<'a> {
    Action(&'a Action),
    /// With the element under its point.
    Gesture(&'a Gesture, Option<&'a Element>),
}

#[derive(Clone)]
pub(in crate::run) struct UnderWay {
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
    pub(in crate::run) fn expect_reply_to(&mut self, step: Move<'_>, foretold: Option<Intent>) -> UnderWay {
        let under_way = UnderWay { input: step.input(), target: step.target(&self.page.seen), foretold };
        self.receipts.under_way.insert(under_way).clone()
    }

    /// Sends an input. Its reply is then due to [`Session::account_for`].
    pub(in crate::run) async fn send(&mut self, step: Move<'_>) -> Result<Reply, Problem> {
        let foretold = self.receipts.foretold.take().flatten();
        let under_way = self.expect_reply_to(step, foretold);
        let (mut clearer, browser) = self.clearer();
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
                    clearer.decide(held, &under_way.input, under_way.target.as_ref(), foretold).await?;
                    continue;
                }
                reply = &mut acting => return reply,
                () = sleep(GLANCE) => {}
            }
            let sent = unanswered();
            if !sent.is_empty() && sent != known {
                known.clone_from(&sent);
                let mut writes = clearer.writes.clone();
                under_way.note(&mut writes, clearer.page, clearer.journal.step, sent);
                clearer.logbook.log_early(writes, clearer.lists, clearer.journal).await?;
            }
        }
    }
}
