//! The run's person: where it stands still for them, what it asks them, and what they have said.

use futures::future::join;
use tokio_util::sync::CancellationToken;
use waymark_browser::Remote;
use waymark_protocol::{Approval, Approve, AskReason, Called, Ending, EventKind, Fact, Hold, Problem, Report, Verdict};

use super::desk::{ALL, YES};
use super::facts::{Heard, NotRun};
use super::{Desk, Journal, prompt};

pub struct Person {
    pub desk: Desk,
    /// What they want to be asked about.
    pub approves: Approve,
    remote: Remote,
    /// What the person did that the model has not been told.
    pub news: Vec<String>,
    /// Their corrections and answers that the examiner has not been told.
    pub remarks: Vec<Remark>,
    /// The person has had the page since the run last looked at it.
    pub page_was_used: bool,
    /// They could have signed in since then, which they also can while a question waits.
    pub page_was_lent: bool,
    /// What they have said no to, since they last said anything else.
    pub declined: Vec<String>,
    /// The kinds of deed that they have allowed for the rest of the run.
    pub allowed: Vec<String>,
    /// A question has been turned back as needless.
    pub was_spared: bool,
    /// Their latest answer, as the model is told it.
    pub last_words: Option<String>,
}

#[derive(Clone)]
pub struct Remark {
    /// What it answers. A correction has none.
    pub question: Option<String>,
    pub text: String,
}

impl Person {
    pub fn new(desk: Desk, remote: Remote, approves: Approve) -> Self {
        desk.show(remote.clone());
        Self {
            desk,
            remote,
            approves,
            was_spared: false,
            news: Vec::new(),
            remarks: Vec::new(),
            page_was_used: false,
            page_was_lent: false,
            declined: Vec::new(),
            allowed: Vec::new(),
            last_words: None,
        }
    }

    /// Returns once the run may go on.
    pub async fn pass(&mut self, journal: &Journal) -> Result<(), Problem> {
        self.stand(None, |_| true, journal).await
    }

    /// Lets the person step in at once during work that leaves the page alone, such as a model call.
    pub async fn during<T>(&mut self, journal: &Journal, work: impl Future<Output = T>) -> Result<T, Problem> {
        let done = CancellationToken::new();
        let working = async {
            let _done = done.drop_guard_ref();
            work.await
        };
        let minding = async {
            while done.run_until_cancelled(self.desk.wish_beyond(None)).await.is_some() {
                self.pass(journal).await?;
            }
            Ok::<_, Problem>(())
        };
        let (outcome, minded) = join(working, minding).await;
        minded.map(|()| outcome)
    }

    /// None with nobody there. They may have used the page, so look at it afterwards.
    pub async fn ask(
        &mut self,
        reason: AskReason,
        question: Fact,
        journal: &Journal,
    ) -> Result<Option<Heard>, Problem> {
        if !self.desk.can_help(reason) {
            return Ok(None);
        }
        let answer = self.put(reason, question.clone(), None, journal).await?.trim().to_owned();
        self.declined.clear();
        self.page_was_lent = true;
        if answer.is_empty() {
            return Ok(Some(Heard::GoOn));
        }
        self.remarks.push(Remark { question: Some(question.to_string()), text: journal.secrets.scrub(&answer).into() });
        Ok(Some(Heard::Answer { answer }))
    }

    /// Asks on behalf of a call, which ends the run if nobody is there.
    pub async fn consult(
        &mut self,
        reason: AskReason,
        question: Fact,
        if_alone: Problem,
        journal: &Journal,
    ) -> Result<Called, Problem> {
        let Some(heard) = self.ask(reason, question.clone(), journal).await? else {
            let ending = Some(Ending { answer: question.to_string(), ..if_alone.into() });
            return Ok(Called { ending, ..Called::refused(NotRun::NoPerson) });
        };
        let report = Report::new(Verdict::Answered, heard);
        self.last_words = Some(report.summary.clone());
        Ok(Called::reporting(report))
    }

    /// With a `kind`, they may allow the rest of it.
    pub async fn approve(
        &mut self,
        approval: Approval,
        kind: Option<String>,
        question: Fact,
        journal: &Journal,
    ) -> Result<bool, Problem> {
        let approval = Approval { has_kind: kind.is_some(), ..approval };
        let answer = self.put(AskReason::Approval, question, Some(Box::new(approval)), journal).await?;
        self.allowed.extend(kind.filter(|_| answer == ALL));
        Ok(answer == YES || answer == ALL)
    }

    async fn put(
        &mut self,
        reason: AskReason,
        question: Fact,
        approval: Option<Box<Approval>>,
        journal: &Journal,
    ) -> Result<String, Problem> {
        self.remote.lend().await;
        self.desk.pose(reason);
        journal
            .log(EventKind::Asked { reason, question: question.to_string(), fact: Some(question), approval })
            .await?;
        // A pause takes hold only after the answer is logged.
        self.stand(Some(Hold::Asking), |hold| *hold != Hold::Paused, journal).await?;
        let answer = self.desk.take_answer();
        self.remote.guard().name_those_in(&answer);
        let approved = (reason == AskReason::Approval).then_some(answer == YES || answer == ALL);
        journal.log(EventKind::Answered { answer: answer.clone(), approved }).await?;
        Ok(answer)
    }

    async fn stand(
        &mut self,
        mut hold: Option<Hold>,
        counts: fn(&Hold) -> bool,
        journal: &Journal,
    ) -> Result<(), Problem> {
        loop {
            let wanted = self.desk.wanted().filter(counts);
            for text in self.desk.take_corrections() {
                self.remote.guard().name_those_in(&text);
                self.declined.clear();
                self.news.push(prompt::person_corrects(&text));
                self.remarks.push(Remark { question: None, text: journal.secrets.scrub(&text).into() });
                journal.log(EventKind::Corrected { text }).await?;
            }
            if wanted != hold {
                self.shift(hold, wanted, journal).await?;
                hold = wanted;
            } else if hold.is_some() {
                self.desk.wish_beyond(hold).await;
            } else {
                return Ok(());
            }
        }
    }

    async fn shift(&mut self, from: Option<Hold>, to: Option<Hold>, journal: &Journal) -> Result<(), Problem> {
        let is_lent = |hold| matches!(hold, Some(Hold::TakenOver | Hold::Asking));
        match (is_lent(from), is_lent(to)) {
            (false, true) => self.remote.lend().await,
            (true, false) => self.remote.reclaim().await,
            _ => {}
        }
        self.desk.stand(to);
        if from == Some(Hold::TakenOver) {
            (self.page_was_used, self.page_was_lent) = (true, true);
            self.news.push(prompt::person_used_the_page());
        }
        if matches!((from, to), (Some(Hold::TakenOver), _) | (Some(Hold::Paused), None)) {
            journal.log(EventKind::Resumed).await?;
        }
        match to {
            Some(hold) => journal.log(EventKind::Held { hold }).await,
            None => Ok(()),
        }
    }
}
