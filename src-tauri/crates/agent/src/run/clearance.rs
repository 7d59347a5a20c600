//! What an action sets off is held by the browser until code, the examiner or the person has cleared it.

use std::pin::pin;

use futures::FutureExt;
use waymark_browser::{Browser, Gate, Held};
use waymark_proof::approvals::{self, Consent, Setting};
use waymark_proof::judge::Judge;
use waymark_proof::lists::Lists;
use waymark_proof::writes::{Input, Proposal, Question, Waiting, Writes, may_leave_unasked, turns_a_page};
use waymark_protocol::{
    Action, Approval, Approve, Called, Concern, Element, Fact, Intent, Observation, Problem, RequirementKind, ToolCall,
    Verdict, WriteState,
};

use super::approval::{self, About};
use super::examiner::Inquiries;
use super::logbook::Logbook;
use super::person::Person;
use super::{Journal, Session};

#[derive(Default)]
pub(super) struct Clearance {
    /// The latest input, which is what a question is filed under.
    pub call: Option<ToolCall>,
    /// The yes that the latest input had, with the number of writes before it.
    pub consent: Option<(Consent, usize)>,
    /// All that the input under way sends is cleared.
    pub is_granted: bool,
    /// The same of earlier ones, whose requests may come late.
    pub granted: Vec<u32>,
    /// The owner has allowed the routine's step that comes next.
    pub is_allowed: bool,
    /// What the examiner said of the input under way before it was sent.
    pub intent: Option<Intent>,
    /// Why something was held back during this call.
    pub refusal: Option<Called>,
}

/// All of a session that clearing needs. The browser is not among it, since it is at work meanwhile.
pub(super) struct Clearer<'a> {
    pub clearance: &'a mut Clearance,
    pub person: &'a mut Person,
    pub inquiries: &'a mut Inquiries,
    pub judge: &'a mut Judge,
    pub writes: &'a mut Writes,
    pub logbook: &'a mut Logbook,
    pub lists: &'a mut Lists,
    pub journal: &'a Journal,
    pub page: &'a Observation,
}

impl Clearance {
    pub fn grant(&mut self, concern: Concern, setting: &Setting, page: &Observation, writes: &Writes) {
        self.consent = Some((Consent::new(concern, setting, page), count_sent(writes)));
    }
}

pub(super) fn count_sent(writes: &Writes) -> usize {
    writes.receipts().iter().filter(|it| !matches!(it.state, WriteState::Unsent | WriteState::Declined)).count()
}

impl Clearer<'_> {
    /// Why a deed with this intent must wait, if it must. `worded` is what its words say.
    pub async fn concern(
        &mut self,
        intent: Option<Intent>,
        worded: Option<Concern>,
    ) -> Result<Option<Concern>, Problem> {
        Ok(match intent {
            Some(Intent::Look) => None,
            Some(Intent::Edit) => {
                self.inquiries.await_split(self.judge, self.person, self.journal).boxed().await?;
                let all = self.judge.requirements();
                (!all.is_empty() && all.iter().all(|it| it.kind != RequirementKind::Change)).then_some(Concern::Unasked)
            }
            Some(Intent::Commit) => worded.or(Some(Concern::Commit)),
            None => worded.or(Some(Concern::Unclear)),
        })
    }

    /// Does work in the browser that may have to wait for something to be cleared.
    pub async fn during<T>(&mut self, gate: &Gate, work: impl Future<Output = T>) -> Result<T, Problem> {
        let mut work = pin!(work);
        loop {
            tokio::select! {
                biased;
                held = gate.next() => self.decide(held, &Input::Other, None, None).await?,
                outcome = &mut work => return Ok(outcome),
            }
        }
    }

    /// The one place where a write is let go, which is after the log has it. The rest is of the action under way.
    pub async fn decide(
        &mut self,
        held: Held,
        input: &Input,
        target: Option<&Element>,
        foretold: Option<Intent>,
    ) -> Result<(), Problem> {
        let Clearance { is_granted, granted, .. } = &self.clearance;
        // A routine asks no model, and its owner has accepted its lists.
        let only_pages = held.is_pager && (!self.inquiries.can_ask() || held.dispatches.iter().all(turns_a_page));
        // With `always`, the person has allowed each action before it is done.
        let is_cleared = self.person.approves != Approve::Risky
            || only_pages
            || granted.contains(&held.deed)
            || (*is_granted && held.deed > self.writes.latest_deed());
        let (deed, place, dispatches) = (held.deed, &held.place, &held.dispatches[..]);
        // The examiner may have judged the control's words already.
        let may_commit = held.may_commit && self.clearance.intent.is_none();
        let waiting = Waiting { deed, place, dispatches, may_commit, input, target, page: self.page };
        let refusal = match self.writes.proposal(&waiting) {
            Some(proposal) => match self.writes.refuse_repeat(&waiting, &proposal) {
                Some(reason) => Some(Called::refused(reason)),
                None if is_cleared => None,
                None => self.weigh(deed, proposal).boxed().await?,
            },
            None => None,
        };
        if let Some(refusal) = refusal {
            held.decline();
            self.clearance.refusal.get_or_insert(refusal);
            return Ok(());
        }
        let step = self.journal.step;
        // No action tells of a pager, and one that needed a yes was none.
        let is_a_deed = !held.is_pager || self.clearance.granted.contains(&deed);
        if is_a_deed {
            if held.is_pager {
                self.writes.note_unseen(&waiting, step, foretold);
            }
            let writes = self.writes.as_if_sent(&waiting, step, foretold);
            self.logbook.log_early(writes, self.lists, self.journal).boxed().await?;
        }
        held.release();
        Ok(())
    }

    /// The examiner is asked each kind of question once.
    pub async fn intent(&mut self, question: Question) -> Result<Option<Intent>, Problem> {
        if let Some(intent) = self.writes.known_answer(&question) {
            return Ok(intent);
        }
        let intent = self.inquiries.intent(&question.about, self.journal).boxed().await?;
        self.writes.answer(question, intent);
        Ok(intent)
    }

    /// None means let it go.
    async fn weigh(&mut self, deed: u32, proposal: Proposal) -> Result<Option<Called>, Problem> {
        let Proposal { question, setting, routes, values, presumed, .. } = proposal;
        let intent = self.intent(question).await?;
        self.writes.note_intent(deed, intent);
        let Some(concern) = self.concern(intent.or(presumed), approvals::of_question(&setting.said)).await? else {
            return Ok(None);
        };
        let (call, record) = (self.clearance.call.clone().unwrap_or_default(), setting.record(self.page));
        let target = self.clearance.call.as_ref().and_then(|call| approval::target_of(call, &setting, self.page));
        let approval = Approval { concern, call, target, record, values, has_kind: false };
        let about = About::Deed { control: &setting.control, kind: &format!("{} {routes}", setting.likeness()) };
        let refusal = approval::seek(self.person, approval, about, self.page, self.journal).boxed().await?;
        if refusal.is_none() {
            self.clearance.granted.push(deed);
            self.clearance.grant(concern, &setting, self.page, self.writes);
        }
        Ok(refusal)
    }
}

impl Session {
    /// A model's writes are held whatever is approved, to be logged before they leave and never sent twice.
    pub(super) async fn start_holding(&mut self) {
        if self.person.approves == Approve::Risky || self.has_examiner() {
            self.page.browser.hold_writes(may_leave_unasked).await;
        }
    }

    pub(super) fn clearer(&mut self) -> (Clearer<'_>, &mut Browser) {
        let Self { clearance, person, inquiries, proof, receipts, reading, journal, page, .. } = self;
        let (judge, lists) = (&mut proof.judge, &mut reading.lists);
        let (writes, logbook, browser) = (&mut receipts.writes, &mut receipts.logbook, &mut page.browser);
        (Clearer { clearance, person, inquiries, judge, writes, logbook, lists, journal, page: &page.seen }, browser)
    }

    /// Decides on what was set off after its action had ended.
    pub(super) async fn clear_late(&mut self) -> Result<(), Problem> {
        let (mut clearer, browser) = self.clearer();
        let (gate, mut has_decided) = (browser.gate(), false);
        while let Some(held) = gate.waiting() {
            clearer.decide(held, &Input::Other, None, None).await?;
            has_decided = true;
        }
        if has_decided && clearer.clearance.refusal.is_some() {
            self.restore_page().await?;
        }
        Ok(())
    }

    /// After a no outside an action, looking brings the page back to the truth.
    pub(super) async fn restore_page(&mut self) -> Result<(), Problem> {
        let (mut clearer, browser) = self.clearer();
        let reply = clearer.during(&browser.gate(), browser.act(&Action::Observe {})).boxed().await??;
        self.page.pending = Some(reply.observation);
        Ok(())
    }

    /// What was held back before a call began refuses that call, which was decided on without knowing it.
    pub(super) fn take_refusal(&mut self) -> Option<Called> {
        self.clearance.refusal.take()
    }

    /// Adds to a call's result that something was held back during it.
    pub(super) fn own_up(&mut self, mut called: Called) -> Called {
        let Some(refusal) = self.take_refusal() else { return called };
        if called.ending.is_none() {
            let effect = (!called.report.summary.is_empty()).then(|| called.report.said());
            called.report.restate(Fact::clauses([refusal.report.said()].into_iter().chain(effect)));
            called.report.verdict = Verdict::Refused;
        }
        Called { declined: refusal.declined, ending: refusal.ending.or(called.ending), ..called }
    }
}
