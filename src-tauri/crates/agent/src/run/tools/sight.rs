//! The vision tools. An action by sight needs a named condition, is checked like any other, and is kept as evidence.

use std::time::Duration;

use futures::FutureExt;
use waymark_model::vision::motion::Picture;
use waymark_model::vision::permit::unreadable_in_view;
use waymark_model::vision::{Glance, motion};
use waymark_proof::walls::Wall;
use waymark_protocol::{
    Called, ElementState, EventKind, Fact, Gesture, Observation, Point, Problem, Report, Target, ToolCall, Verdict,
    VisionAction, VisionCondition, VisionEvidence, VisionExchange,
};
use waymark_text::excerpt;

use super::{Handler, May, Session, hand_over};
use crate::run::carry::{Outbound, vet_carrying};
use crate::run::facts::{NotRun, Sight};
use crate::run::outlast;
use crate::run::page::element_at;
use crate::run::receipts::Move;
use crate::run::vetting::vet_gesture;

const LONGEST_ANSWER: usize = 2_000;
/// How often the model is asked afresh because the page moved while it was thinking.
const MOST_LOOKS: usize = 3;
/// Long enough for a drawn clock to tick again.
const CLOCK_TICK: Duration = Duration::from_millis(1_100);

/// The vision model says what the page shows. Its word proves nothing.
pub struct VisionAsk(pub String);

impl Handler for VisionAsk {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        session.observe().await?;
        let Some(eye) = &session.aids.eye else { return Ok(Called::refused(Sight::NoVision)) };
        let Some(picture) = session.page.browser.picture().await else { return Ok(Called::refused(Sight::NoPicture)) };
        let viewport = session.page.seen.viewport;
        let glance =
            outlast(&session.aids.retry, Some(&session.journal), || eye.answer(&picture, &viewport, &self.0)).await?;
        let report = match glance.reply.trim() {
            "" => Report::refused(Sight::NoAnswer),
            words => Report::new(Verdict::Answered, Sight::Answer { words: excerpt(words, LONGEST_ANSWER) }),
        };
        let mut evidence = eye.evidence(self.0, String::new(), VisionCondition::OnlyLooks, viewport);
        evidence.exchanges.push(kept(session, glance, None).await?);
        session.journal.log(EventKind::Sighted { evidence: Box::new(evidence) }).await?;
        Ok(Called::reporting(report))
    }
}

pub struct VisionAct {
    pub instruction: String,
    pub reason: String,
}

impl Handler for VisionAct {
    fn may(&self) -> May<'_> {
        May::Gesture
    }

    async fn run(self, session: &mut Session, call: &ToolCall) -> Result<Called, Problem> {
        let (aids, page) = (&session.aids, &session.page.seen);
        let Some(eye) = &aids.eye else { return Ok(Called::refused(Sight::NoVision)) };
        let Some(condition) = aids.permit.condition(page) else { return Ok(Called::refused(Sight::ElementsFirst)) };
        let mut evidence = eye.evidence(self.instruction, self.reason, condition, page.viewport);
        let idle = |said| Called::reporting(Report::new(Verdict::NoEffect, said));
        let sighted = consult_eye(session, &mut evidence).boxed().await?;
        let is_overtaken = session.is_overtaken().await?;
        let called = match sighted {
            _ if is_overtaken => Called::refused(NotRun::Overtaken),
            Err(fault) => Called::refused(fault),
            Ok(VisionAction::Finish { message }) => idle(Sight::DidNothing { words: message }),
            Ok(VisionAction::Fail { reason }) => idle(Sight::CouldNot { words: reason }),
            Ok(VisionAction::Act { gesture }) => {
                if let Some(point) = gesture.point() {
                    evidence.element_before = session.page.topmost_at(point).await;
                }
                let outbound = Outbound::Gesture(&gesture, evidence.element_before.as_ref().map(|under| under.id));
                if evidence.element_before.as_ref().is_some_and(Wall::is_challenge) {
                    hand_over(session).await?
                } else if let Some(refusal) = vet_carrying(session, call, outbound).boxed().await? {
                    refusal
                } else if let Some(refusal) = vet_gesture(session, call, &gesture, &evidence).boxed().await? {
                    refusal
                } else {
                    carry_out(session, gesture, &mut evidence).boxed().await?
                }
            }
        };
        session.journal.log(EventKind::Sighted { evidence: Box::new(evidence) }).await?;
        Ok(called)
    }
}

/// Asks once more after an unusable reply, and afresh whenever the page has moved meanwhile.
async fn consult_eye(
    session: &mut Session,
    evidence: &mut VisionEvidence,
) -> Result<Result<VisionAction, Sight>, Problem> {
    let (mut correction, mut looks): (Option<(String, String)>, _) = (None, 0);
    loop {
        session.observe().await?;
        let (Some(picture), Some(eye)) = (session.page.browser.picture().await, &session.aids.eye) else {
            return Ok(Err(Sight::NoPicture));
        };
        evidence.viewport = session.page.seen.viewport;
        let earlier = correction.as_ref().map(|(reply, fault)| (reply.as_str(), fault.as_str()));
        let look = || eye.look(&picture, &evidence.viewport, &evidence.instruction, earlier);
        let glance = outlast(&session.aids.retry, Some(&session.journal), look).await?;
        let has_moved = match &glance.mapped {
            Ok(VisionAction::Act { gesture }) => has_moved(session, gesture, picture).await?,
            _ => false,
        };
        let (reply, mapped) = (glance.reply.clone(), glance.mapped.clone());
        let fault = mapped.clone().err().map(Fact::from).or_else(|| has_moved.then(|| Sight::Moved.into()));
        evidence.exchanges.push(kept(session, glance, fault).await?);
        looks += usize::from(has_moved);
        match mapped {
            Ok(_) if looks == MOST_LOOKS => return Ok(Err(Sight::KeepsMoving)),
            Ok(_) if has_moved => {}
            Err(fault) if correction.is_none() => correction = Some((reply, Fact::from(fault).to_string())),
            Err(fault) => return Ok(Err(Sight::Unusable { fault: fault.into() })),
            Ok(action) => return Ok(Ok(action)),
        }
    }
}

async fn kept(session: &mut Session, glance: Glance, fault: Option<Fact>) -> Result<VisionExchange, Problem> {
    let Glance { image, width, height, reply, thought, usage, action, .. } = glance;
    let image = session.journal.keep(image).await?;
    Ok(VisionExchange {
        image,
        width,
        height,
        reply,
        thought,
        action,
        fault: fault.as_ref().map(Fact::to_string),
        fact: fault,
        usage,
    })
}

async fn has_moved(session: &mut Session, gesture: &Gesture, sent: Vec<u8>) -> Result<bool, Problem> {
    let Some(point) = gesture.point() else { return Ok(false) };
    let (then, now) = (&session.page.seen, session.page.browser.observe().await?);
    let place = |page: &Observation| {
        let under = element_at(page, point).map(|element| (element.id, element.rect));
        (page.url.clone(), page.viewport.scroll_x, page.viewport.scroll_y, under)
    };
    if place(then) != place(&now) {
        return Ok(true);
    }
    let (sent, first, second) =
        (Picture::new(sent, now.viewport.scale), session.page.picture().await, session.page.picture().await);
    Ok(motion::has_shifted(point, &sent, [&first, &second]))
}

async fn carry_out(session: &mut Session, gesture: Gesture, evidence: &mut VisionEvidence) -> Result<Called, Problem> {
    let step = Move::Gesture(&gesture, evidence.element_before.as_ref());
    if let Some(warning) = session.warn_before(step).await? {
        return Ok(Called::refused(warning));
    }
    session.before_acting();
    let point = gesture.point();
    let canvas = match &evidence.element_before {
        Some(under) => Some(under).filter(|under| under.is(ElementState::Unreadable)),
        None => unreadable_in_view(&session.page.seen),
    };
    let mut before = None;
    if let Some(area) = canvas.map(|canvas| canvas.rect) {
        // What lights up under the pointer is no effect of a click.
        if let Some(point) = point.filter(|_| !matches!(gesture, Gesture::Hover { .. })) {
            session.page.browser.rest_pointer(point).await;
        }
        before = Some((area, [session.page.picture().await, session.page.picture().await]));
    }
    let mut reply = session.send(step).await?;
    if let Some((area, [earlier, before])) = before.filter(|_| reply.report.verdict == Verdict::NoEffect) {
        let after = session.page.picture().await;
        let mut change = motion::Change::between(&before, &after, area);
        change.discount(&earlier, &before);
        if !change.is_empty() {
            change.discount(&after, &session.page.picture().await);
        }
        if !change.is_empty() && !point.is_some_and(|point| change.is_near(point)) {
            tokio::time::sleep(CLOCK_TICK).await;
            change.discount(&after, &session.page.picture().await);
        }
        if !change.is_empty() {
            reply.report.verdict = Verdict::Changed;
            reply.report.restate(Sight::Drawn);
            // Tells one drawing from the next, so that paging through a canvas is no loop.
            reply.report.added.push(format!("drawing {}", after.fingerprint()));
        }
    }
    if let Some(Point { x, y }) = point {
        reply.report.restate(Sight::At { effect: reply.report.said(), x: x.round() as i64, y: y.round() as i64 });
    }
    // The main model sees no picture, so this is all that it learns of what was there.
    if let Some(VisionExchange { thought, .. }) = evidence.exchanges.last().filter(|it| !it.thought.is_empty()) {
        reply
            .report
            .restate(Fact::clauses([reply.report.said(), Sight::Thought { words: excerpt(thought, 200) }.into()]));
    }
    reply.report.target = evidence.element_before.clone().map(|element| Target { element, point });
    let same = evidence.element_before.as_ref().and_then(|element| reply.observation.element(element.id));
    evidence.element_after = same.or_else(|| element_at(&reply.observation, point?)).cloned();
    session.account_for(&mut reply).await?;
    session.proof.judge.note(&reply.report);
    evidence.gesture = Some(gesture);
    session.page.pending = Some(reply.observation);
    Ok(Called::reporting(reply.report))
}
