//! When a run asks its examiner, and what it does with each answer.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::ZonedDateTime;
use serde::Deserialize;
use tokio::task::JoinSet;
use waymark_proof::carry::Crossing;
use waymark_proof::judge::{Case, Hearing, Judge};
use waymark_proof::requirements::{accept, open};
use waymark_protocol::registry::Finish;
use waymark_protocol::{CheckResult, EventKind, Inquiry, Intent, Opinion, Problem, Requirement, Split, Task};

use super::Examiner;
use super::asking::{Asking, Heard, Line, MOST_CHARS};
use super::brief::{self, Wishes};
use super::facts::ExaminerFault;
use crate::run::person::Person;
use crate::run::{Earlier, Journal, Session};

/// For so long after it gave no answer, the examiner holds up no further action.
const REST: Duration = Duration::from_secs(60);
/// The agent has the whole task, so this much tells it which part is meant.
const QUOTE_CHARS: usize = 60;

pub struct Inquiries {
    /// A routine has none.
    line: Option<Line>,
    wishes: Wishes,
    /// The request for requirements that is under way.
    splitting: JoinSet<Heard<Vec<Requirement>>>,
    /// Why there are no requirements.
    unsplit: Option<ExaminerFault>,
    failed_at: Option<Instant>,
    /// The last sound verdict, and all that it was given. The same case is not put twice.
    last_verdict: Option<(String, Opinion)>,
}

impl Inquiries {
    /// Asks for the requirements at once, unless the judge goes by checks.
    pub fn begin(
        examiner: Option<Arc<Examiner>>,
        task: &Task,
        earlier: &Earlier,
        judge: &Judge,
        journal: &Journal,
    ) -> Self {
        let wishes = Wishes {
            today: ZonedDateTime::now().date(),
            task: task.text.clone(),
            remarks: earlier.remarks.clone(),
            earlier: earlier.for_examiner(),
            said_earlier: earlier.said.clone(),
        };
        let line = examiner.map(|examiner| line_to(examiner, task));
        let mut inquiries =
            Self { line, wishes, splitting: JoinSet::new(), unsplit: None, failed_at: None, last_verdict: None };
        if judge.is_examined() {
            inquiries.split(journal);
        }
        inquiries
    }

    pub fn can_ask(&self) -> bool {
        self.line.is_some()
    }

    /// Nothing may be logged after the run's end.
    pub async fn abandon(&mut self) {
        self.splitting.shutdown().await;
    }

    /// The examiner's requests keep to what the agent's have shown of the model.
    pub fn note_reply(&mut self, limit: Option<usize>, took: Duration) {
        if let Some(line) = &mut self.line {
            (line.main_limit, line.slowest) = (limit, line.slowest.max(took));
        }
    }

    /// The task, the corrections and the answers.
    pub fn persons_words(&self) -> Vec<&str> {
        let (asked, answered) = self.wishes.texts();
        [asked, answered, self.wishes.said_earlier.iter().map(String::as_str).collect()].concat()
    }

    /// What the action that `about` describes is for. None if no examiner says.
    pub async fn intent(&mut self, about: &str, journal: &Journal) -> Result<Option<Intent>, Problem> {
        self.purpose(Inquiry::Intent, journal, |wishes, room| brief::for_intent(wishes, about, room)).await
    }

    async fn purpose(
        &mut self,
        inquiry: Inquiry,
        journal: &Journal,
        message: impl Fn(&Wishes, usize) -> Option<String>,
    ) -> Result<Option<Intent>, Problem> {
        let Self { line, wishes, failed_at, .. } = self;
        let Some(line) = line.as_ref().filter(|_| failed_at.is_none_or(|at| at.elapsed() > REST)) else {
            return Ok(None);
        };
        let asking = Asking::new(line, journal, inquiry);
        let heard = asking.settle(|room| message(wishes, room), |it: Purpose| Ok(it.kind)).await?;
        if matches!(heard, Err(ExaminerFault::Unreachable { .. } | ExaminerFault::Silent { .. })) {
            *failed_at = Some(Instant::now());
        }
        Ok(heard.ok())
    }

    /// Waits for a request for requirements that is under way.
    pub async fn await_split(
        &mut self,
        judge: &mut Judge,
        person: &mut Person,
        journal: &Journal,
    ) -> Result<(), Problem> {
        if let Some(Ok(heard)) = person.during(journal, self.splitting.join_next()).await? {
            self.take_split(heard?, judge);
        }
        Ok(())
    }

    fn take_split(&mut self, heard: Result<Vec<Requirement>, ExaminerFault>, judge: &mut Judge) {
        match heard {
            Ok(requirements) => judge.require(requirements),
            Err(fault) => self.unsplit = Some(fault),
        }
    }

    /// Drops any earlier request. The answer is logged as it arrives, whatever the run is doing then.
    fn split(&mut self, journal: &Journal) {
        let Some(line) = &self.line else { return };
        let asking = Asking::new(line, journal, Inquiry::Requirements);
        let (wishes, journal) = (self.wishes.clone(), journal.clone());
        (self.splitting, self.unsplit) = (JoinSet::new(), None);
        self.splitting.spawn(async move {
            let (asked, answered) = wishes.texts();
            // A password may have become a secret before the request left, or since.
            let vet = |split: Split| {
                accept(&asked, &answered, wishes.today, split.clone()).or_else(|_| {
                    let hide =
                        |texts: &[&str]| Vec::from_iter(texts.iter().map(|it| journal.secrets.scrub(it).into_owned()));
                    let (asked, answered) = (hide(&asked), hide(&answered));
                    let [asked, answered] = [&asked, &answered].map(|it| Vec::from_iter(it.iter().map(String::as_str)));
                    accept(&asked, &answered, wishes.today, split)
                })
            };
            let heard = asking.settle(|room| brief::for_requirements(&wishes, room), vet).await?;
            if let Ok(requirements) = &heard {
                journal.log(EventKind::Required { requirements: open(requirements) }).await?;
            }
            Ok(heard)
        });
    }
}

fn line_to(examiner: Arc<Examiner>, task: &Task) -> Line {
    let main_limit = task.limits.context_tokens.map(|limit| limit as usize);
    Line { examiner, retry: task.limits.retry.clone(), main_limit, slowest: Duration::ZERO }
}

#[derive(Deserialize)]
struct Purpose {
    kind: Intent,
}

impl Session {
    pub fn has_examiner(&self) -> bool {
        self.inquiries.can_ask()
    }

    pub fn requirements(&self) -> &[Requirement] {
        self.proof.judge.requirements()
    }

    /// For a pilot that brings its own.
    pub async fn require(&mut self, requirements: Vec<Requirement>) -> Result<(), Problem> {
        self.journal.log(EventKind::Required { requirements: open(&requirements) }).await?;
        self.proof.judge.require(requirements);
        Ok(())
    }

    /// A model that takes over from a routine brings its examiner along.
    pub(in crate::run) fn engage(&mut self, examiner: Arc<Examiner>, task: &Task) {
        if self.has_examiner() {
            return;
        }
        self.inquiries.line = Some(line_to(examiner, task));
        self.proof.judge.hand_over();
        if self.proof.judge.is_examined() && self.requirements().is_empty() {
            self.inquiries.split(&self.journal);
        }
    }

    /// Asks anew if the person has said more, and takes requirements that have arrived. It waits for nothing.
    pub(in crate::run) fn mind_requirements(&mut self) -> Result<(), Problem> {
        let remarks = std::mem::take(&mut self.person.remarks);
        remarks.iter().for_each(|remark| self.proof.judge.hear(&remark.text));
        self.inquiries.wishes.remarks.extend_from_slice(&remarks);
        if !remarks.is_empty() && self.proof.judge.is_examined() {
            self.proof.judge.require(Vec::new());
            self.inquiries.split(&self.journal);
        }
        if let Some(Ok(heard)) = self.inquiries.splitting.try_join_next() {
            self.inquiries.take_split(heard?, &mut self.proof.judge);
        }
        Ok(())
    }

    /// An examiner that was out of reach earlier is tried once more.
    pub(in crate::run) async fn await_requirements(&mut self) -> Result<(), Problem> {
        self.mind_requirements()?;
        if matches!(self.inquiries.unsplit, Some(ExaminerFault::Unreachable { .. })) {
            self.inquiries.split(&self.journal);
        }
        self.inquiries.await_split(&mut self.proof.judge, &mut self.person, &self.journal).await
    }

    /// As the agent is told them.
    pub(in crate::run) fn checklist(&self) -> Option<String> {
        let requirements = Some(self.requirements()).filter(|requirements| !requirements.is_empty())?;
        Some(format!("Requirements:\n{}", brief::numbered(requirements, QUOTE_CHARS)))
    }

    /// What taking text to another place is for. The examiner is not shown the page that may have asked for it.
    pub(in crate::run) async fn intent_of_carrying(&mut self, crossing: &Crossing) -> Result<Option<Intent>, Problem> {
        let earlier = self.ledger.carried_to(&crossing.to).to_vec();
        self.inquiries
            .purpose(Inquiry::Carry, &self.journal, |wishes, room| {
                brief::for_carrying(wishes, crossing, &earlier, room)
            })
            .await
    }

    /// The pilot's own opinion if it gave one, or else the examiner's, unless that could alter nothing.
    pub(in crate::run) async fn hear_verdict(&mut self, claim: &Finish, checks: &[CheckResult]) -> Heard<Hearing> {
        if let Some(opinion) = self.own_opinion.take() {
            return self.with_queries(opinion).await.map(Ok);
        }
        let is_wanted = self.proof.judge.wants_opinion(claim, &self.case(checks));
        let Some(line) = self.inquiries.line.as_ref().filter(|_| is_wanted && !self.requirements().is_empty()) else {
            return Ok(Err(self.inquiries.unsplit.clone().unwrap_or(ExaminerFault::Absent)));
        };
        if let Some(opinion) = self.proof.judge.foregone_opinion(&self.case(checks)) {
            return Ok(Ok(Hearing { opinion, ..Hearing::default() }));
        }
        let (mut asking, mut usable) = (Asking::new(line, &self.journal, Inquiry::Verdict), None);
        loop {
            let Self { person, journal, proof, reading, receipts, inquiries, .. } = &mut *self;
            let (judge, writes) = (&proof.judge, &receipts.writes);
            let case = Case { checks, lists: &reading.lists, receipts: writes.receipts(), typed: writes.typed() };
            let evidence = |room| judge.brief(claim, &case, room);
            let message = |room| brief::for_verdict(&inquiries.wishes, judge.requirements(), claim, evidence, room);
            let whole = message(MOST_CHARS).unwrap_or_default();
            if let Some((_, opinion)) = inquiries.last_verdict.clone().filter(|(given, _)| *given == whole) {
                return self.with_queries(opinion).await.map(Ok);
            }
            let fault = match person.during(journal, asking.ask(message)).await?? {
                Ok(opinion) => {
                    let hearing = usable.insert(self.with_queries(opinion).await?);
                    let flaw = hearing.fault(self.requirements());
                    self.inquiries.last_verdict = flaw.is_none().then(|| (whole, hearing.opinion.clone()));
                    flaw.map(|cause| ExaminerFault::Unusable { cause })
                }
                Err(fault) => Some(fault),
            };
            if !asking.is_worth_repeating(fault.as_ref()).await? {
                // A flawed verdict may still prove a part.
                return Ok(usable.ok_or(fault.unwrap_or(ExaminerFault::Absent)));
            }
        }
    }

    async fn with_queries(&mut self, opinion: Opinion) -> Result<Hearing, Problem> {
        let mut drawn = HashMap::new();
        for sql in opinion.items.iter().filter_map(|item| item.sql.as_ref()).filter(|sql| !sql.trim().is_empty()) {
            if !drawn.contains_key(sql) {
                drawn.insert(sql.clone(), self.query(sql).await?);
            }
        }
        Ok(Hearing { opinion, drawn })
    }
}
