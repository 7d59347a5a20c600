//! The run's receipts: each input is watched for what it writes, which is then read back, logged and told.

mod facts;
mod read_back;
mod watch;

use std::time::Duration;

use futures::FutureExt;
use waymark_browser::Reply;
use waymark_proof::writes::{Act, Input, Writes};
use waymark_protocol::{
    Action, EvidenceName, Fact, Intent, Outgoing, Place, Problem, Receipt, Report, Verdict, WriteState,
};

use self::facts::WriteNews;
pub(super) use self::watch::Move;
use self::watch::UnderWay;
use super::logbook::Logbook;
use super::{Session, prompt};

/// How long a save that is still to come, or to be answered, is waited for.
const PENDING_SAVE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Receipts {
    pub writes: Writes,
    pub logbook: Logbook,
    /// As the pilot last heard of them.
    told: Vec<(EvidenceName, Fact)>,
    /// Set by a routine for its next step.
    pub foretold: Option<Option<Intent>>,
    under_way: Option<UnderWay>,
    /// What has left for inputs that are still to be noted, since a person does not wait for the log.
    ahead: Vec<Outgoing>,
    /// Something was done since pending saves were last waited for.
    has_acted: bool,
}

impl Session {
    pub fn writes(&self) -> &Writes {
        &self.receipts.writes
    }

    /// The next call is a routine's step, which has this intent if one was stored, and which its owner may have allowed.
    pub fn foretell(&mut self, intent: Option<Intent>, is_allowed: bool) {
        self.clearance.is_allowed = is_allowed;
        self.receipts.foretold = Some(intent);
    }

    /// The step that was foretold may have been refused before it began.
    pub fn forget_foretold(&mut self) {
        (self.receipts.foretold, self.clearance.is_allowed) = (None, false);
    }

    /// The reason to refuse a request to finish. It is given once for the same entries.
    pub fn warn_of_unsent(&mut self) -> Option<Fact> {
        self.receipts.writes.warn_of_unsent()
    }

    /// The reason to refuse an input, once: it would repeat a write, or leave entries behind.
    pub(super) async fn warn_before(&mut self, step: Move<'_>) -> Result<Option<Fact>, Problem> {
        let (input, target) = (step.input(), step.target(&self.page.seen));
        let may_leave = match (&input, &target) {
            (Input::Click, Some(link)) if link.role == "link" => self.page.browser.leads_away(link.id).await,
            _ => input == Input::Leave,
        };
        if may_leave {
            self.await_saves().boxed().await?;
        }
        let (Receipts { writes, foretold, .. }, page) = (&mut self.receipts, &self.page.seen);
        Ok(match foretold {
            Some(_) => None,
            None if may_leave && writes.would_lose_entries(target.as_ref(), page) => writes.warn_of_unsent(),
            None => writes.warn_of_repeat(&input, target.as_ref(), page),
        })
    }

    /// Takes the browser's reply to the input under way, and adds to its report how the writes now stand.
    pub(super) async fn account_for(&mut self, reply: &mut Reply) -> Result<(), Problem> {
        self.note(reply);
        self.clearance.granted.extend(reply.deed.filter(|_| self.clearance.is_granted));
        self.update_receipts().boxed().await?;
        reply.report.intent = reply.deed.and_then(|deed| self.writes().intent_of(deed)).max(self.clearance.intent);
        let news = self.receipts.take_news();
        let is_own = |receipt: &Receipt| receipt.source.observation == self.page.seen.id;
        let (own, others): (Vec<_>, Vec<_>) = news.into_iter().partition(is_own);
        tell(&mut reply.report, own, others);
        Ok(())
    }

    fn note(&mut self, reply: &Reply) {
        let Some(UnderWay { input, target, foretold }) = self.receipts.under_way.take() else { return };
        let is_refused = reply.report.verdict == Verdict::Refused && self.clearance.refusal.is_none();
        let act = Act {
            input: if is_refused { &Input::Other } else { &input },
            deed: reply.deed,
            step: self.journal.step,
            target: target.as_ref().or(reply.report.target.as_ref().map(|target| &target.element)),
            place: &reply.place.clone().unwrap_or_default(),
            before: &self.page.seen,
            after: &reply.observation,
            said: &reply.said,
        };
        self.receipts.has_acted |= reply.deed.is_some();
        let Receipts { writes, ahead, .. } = &mut self.receipts;
        let latest = writes.latest_deed().max(reply.deed.unwrap_or(0));
        ahead.extend(self.page.browser.dispatches());
        writes.note(&act, foretold, ahead.extract_if(.., |sent| sent.deed <= latest).collect());
    }

    /// What has been learnt of writes since the pilot last heard.
    pub async fn news_of_writes(&mut self) -> Result<Vec<String>, Problem> {
        self.clear_late().boxed().await?;
        self.receipts.writes.take(self.page.browser.dispatches());
        self.update_receipts().boxed().await?;
        let line =
            |receipt: Receipt| format!("Of an earlier action:\n{}", prompt::page_data(&late(receipt).to_string()));
        Ok(self.receipts.take_news().into_iter().map(line).collect())
    }

    /// Waits for pending saves, reads them back, and lists what nothing has carried.
    pub async fn settle_writes(&mut self) -> Result<(), Problem> {
        self.await_saves().boxed().await?;
        self.close_writes().await
    }

    async fn await_saves(&mut self) -> Result<(), Problem> {
        if std::mem::take(&mut self.receipts.has_acted) {
            let (mut clearer, browser) = self.clearer();
            clearer.during(&browser.gate(), browser.await_writes(PENDING_SAVE)).boxed().await?;
        }
        self.clear_late().boxed().await?;
        let sent = self.page.browser.dispatches();
        if !sent.is_empty() {
            // Only a look tells what the page has made of the answers.
            let (mut clearer, browser) = self.clearer();
            let Reply { observation, said, .. } =
                clearer.during(&browser.gate(), browser.act(&Action::Observe {})).boxed().await??;
            let (before, after, place) = (&self.page.seen, &observation, &Place::default());
            let step = self.journal.step;
            let act = Act { input: &Input::Other, deed: None, step, target: None, place, before, after, said: &said };
            self.receipts.writes.note(&act, None, sent);
        }
        self.update_receipts().boxed().await
    }

    /// Logs what is known, and waits for nothing: for a run that is cut short, perhaps in the middle of an action.
    pub(super) async fn close_writes(&mut self) -> Result<(), Problem> {
        let sent = self.page.browser.dispatches();
        match self.receipts.under_way.take() {
            Some(under_way) => under_way.note(&mut self.receipts.writes, &self.page.seen, self.journal.step, sent),
            None => self.receipts.writes.take(sent),
        }
        self.make_receipts();
        self.receipts.writes.list_unsent(|| self.reading.lists.next_name());
        self.log_writes().await
    }

    async fn update_receipts(&mut self) -> Result<(), Problem> {
        while let Some(question) = self.receipts.writes.question() {
            self.log_before_asking().await?;
            self.clearer().0.intent(question).await?;
        }
        self.make_receipts();
        self.log_writes().await?;
        while let Some(wanted) = self.receipts.writes.read_back() {
            let found = read_back::look_for(&mut self.page.browser, &wanted).await;
            self.receipts.writes.found(&wanted.name, found);
            self.log_writes().await?;
        }
        Ok(())
    }

    /// The examiner may take long, and a run that is killed meanwhile must still show what it has sent.
    async fn log_before_asking(&mut self) -> Result<(), Problem> {
        let writes = self.receipts.writes.clone();
        self.receipts.logbook.log_early(writes, &mut self.reading.lists, &self.journal).await
    }

    fn make_receipts(&mut self) {
        self.receipts.logbook.settle(&mut self.receipts.writes, &mut self.reading.lists);
    }

    /// Each with the reason why it is harmless, if it is.
    pub async fn mark_side_effects(&mut self, all: Vec<(EvidenceName, Option<String>)>) -> Result<(), Problem> {
        for (name, harmless) in all {
            self.receipts.writes.mark_side_effect(&name, harmless);
        }
        self.log_writes().await
    }

    async fn log_writes(&mut self) -> Result<(), Problem> {
        self.receipts.logbook.log(self.receipts.writes.receipts(), &self.journal).await
    }
}

impl Receipts {
    fn take_news(&mut self) -> Vec<Receipt> {
        let telling = |receipt: &Receipt| (receipt.name.clone(), receipt.fact.clone());
        let all = || self.writes.receipts().iter().filter(|receipt| receipt.state != WriteState::Unsent);
        let news = all().filter(|receipt| !self.told.contains(&telling(receipt))).cloned().collect();
        self.told = all().map(telling).collect();
        news
    }
}

fn late(receipt: Receipt) -> Fact {
    WriteNews::Of { control: receipt.control, standing: receipt.fact }.into()
}

fn tell(report: &mut Report, mut own: Vec<Receipt>, others: Vec<Receipt>) {
    // The refusal says so already.
    own.retain(|receipt| receipt.state != WriteState::Declined);
    if own.is_empty() && others.is_empty() {
        return;
    }
    let has_left = own.iter().any(|receipt| !receipt.dispatches.is_empty());
    let effect =
        (!report.summary.is_empty() && (report.verdict != Verdict::NoEffect || !has_left)).then(|| report.said());
    if has_left {
        report.verdict = Verdict::Changed;
    }
    let own = own.into_iter().map(|receipt| receipt.fact);
    report.restate(Fact::clauses(effect.into_iter().chain(own).chain(others.into_iter().map(late))));
}
