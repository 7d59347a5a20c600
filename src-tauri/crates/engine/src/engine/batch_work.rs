//! Working a batch's rows, several at once, so that none is ever silently submitted twice.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use futures::future::try_join_all;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use waymark_agent::routines::{self, Mending, Routine};
use waymark_model as model;
use waymark_protocol::{EventKind, Outcome, Problem, ProblemCode, RunResult, Task};

use super::Engine;
use super::routines::in_profile_of;
use crate::RunOptions;
use crate::batches::facts::BatchFault;
use crate::batches::{self, BatchOptions, Entry, Ledger, Line, Misfits, standing};

const MOST_BROWSERS: u32 = 16;

pub(super) struct Work {
    pub engine: Engine,
    pub ledger: Ledger,
    pub routine: String,
    pub options: BatchOptions,
    pub stop: CancellationToken,
    pub misfits: Arc<Misfits>,
    /// Why it stopped itself.
    pub halt: OnceLock<Problem>,
}

/// The rows that are left: those that were put back, and then the rest as they come off the disk.
struct Waiting(Mutex<(VecDeque<Line>, Box<dyn Iterator<Item = Line> + Send>)>);

impl Waiting {
    fn take(&self) -> Option<Line> {
        let (back, rest) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        back.pop_front().or_else(|| rest.next())
    }

    fn put_back(&self, line: Line) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0.push_back(line);
    }
}

/// The rows that met a sign-in page before. If one does again it waits aside, as the fault may be its own.
struct Doubted {
    rows: BTreeSet<u32>,
    aside: Mutex<Vec<(u32, RunResult)>>,
}

impl Work {
    /// Settles the rows that a killed process left running, and puts those in `again` back in line.
    pub async fn recover(&self, again: &[u32]) -> Result<(), Problem> {
        let entries = self.ledger.entries();
        for (line, entry) in self.ledger.lines().filter_map(|line| entries.get(&line.row).map(|entry| (line, entry))) {
            if entry.is_running() {
                self.settle(entry.clone(), &self.ready(&line).await?.0).await?;
            }
        }
        // A row that was left running may only now have turned out to be written.
        let entries: Vec<_> = self.ledger.entries().into_values().collect();
        let ended: Vec<_> = entries.iter().map(|entry| entry.row).filter(|row| again.contains(row)).collect();
        batches::again::check(&ended, ended.iter().copied(), &entries)?;
        for row in ended {
            self.ledger.note(&Entry { row, ..Entry::default() })?;
        }
        Ok(())
    }

    pub async fn ready(&self, line: &Line) -> Result<(Routine, Task), Problem> {
        let BatchOptions { language, added, .. } = &self.options;
        self.engine.ready_routine(&self.routine, line.inputs.clone(), *language, added.clone()).await
    }

    /// Fails when no browser is left to go on with, or when the rest should wait for a repair or a login.
    pub async fn run(&self) -> Result<(), Problem> {
        let started = self.ledger.entries();
        let rest = self.ledger.lines().filter(move |line| !started.contains_key(&line.row));
        let waiting = Waiting(Mutex::new((VecDeque::new(), Box::new(rest))));
        let doubted = Doubted { rows: self.ledger.signed_out_rows(), aside: Mutex::default() };
        let (site, turnstile) = (Semaphore::new(self.options.per_host.max(1) as usize), tokio::sync::Mutex::new(()));
        let mut browsers: Vec<_> = self.options.cdp_urls.iter().cloned().map(Some).collect();
        if browsers.is_empty() {
            browsers.resize(self.options.browsers.clamp(1, MOST_BROWSERS) as usize, None);
        }
        loop {
            let working =
                browsers.iter().map(|browser| self.work_with(browser.clone(), &waiting, &doubted, &site, &turnstile));
            let mut faults = try_join_all(working).await?;
            let mut has_failed = faults.iter().map(Option::is_some);
            browsers.retain(|_| has_failed.next() == Some(false));
            // A row may have been put back after the sound browsers had finished.
            let Some(line) = waiting.take() else { return self.give_up(doubted) };
            if self.stop.is_cancelled() {
                return self.halt.get().cloned().map_or(Ok(()), Err);
            }
            waiting.put_back(line);
            if let Some(fault) = faults.pop().flatten().filter(|_| browsers.is_empty()) {
                return Err(fault);
            }
        }
    }

    /// Fails the rows that wait aside, once no other is left. If none has ever got through, the login is to blame.
    fn give_up(&self, doubted: Doubted) -> Result<(), Problem> {
        let aside = doubted.aside.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !self.ledger.entries().values().any(Entry::has_succeeded) {
            return aside.into_iter().find_map(|(_, result)| result.problem).map_or(Ok(()), Err);
        }
        aside.iter().try_for_each(|(row, result)| self.ledger.note(&standing::entry(*row, result, false)))
    }

    /// Takes rows until none is left, or gives the fault by which this browser was lost.
    async fn work_with(
        &self,
        cdp_url: Option<String>,
        waiting: &Waiting,
        doubted: &Doubted,
        site: &Semaphore,
        turnstile: &tokio::sync::Mutex<()>,
    ) -> Result<Option<Problem>, Problem> {
        loop {
            let _visit = site.acquire().await;
            let Some(line) = waiting.take() else { return Ok(None) };
            let (routine, task) = self.ready(&line).await?;
            if !task.url.as_deref().and_then(|url| url.parse().ok()).is_some_and(|url| model::is_loopback(&url)) {
                let _turn = turnstile.lock().await;
                sleep(self.options.gap).await;
            }
            if self.stop.is_cancelled() {
                waiting.put_back(line);
                return Ok(None);
            }
            let options = RunOptions { cdp_url: cdp_url.clone(), attended: false, ..self.options.run.clone() };
            let task = Task { batch: Some(self.ledger.id.clone()), ..in_profile_of(&routine, task, &options) };
            let mut entry = Entry { row: line.row, outcome: Some(Outcome::Running), ..Entry::default() };
            self.ledger.note(&entry)?;
            let pilot = Box::new(self.mending(routine, task.clone()));
            let id = match self.engine.unqueued().launch(task, pilot, options).await {
                Ok(id) => id,
                Err(refusal) => return self.ledger.note(&Entry { outcome: None, ..entry }).and(Err(refusal)),
            };
            entry.run = Some(id.clone());
            self.ledger.note(&entry)?;
            let result = self.engine.ended(&id).await?;
            let problem = result.problem.clone();
            if !self.settle(entry, &self.ready(&line).await?.0).await? {
                if doubted.rows.contains(&line.row)
                    && problem.as_ref().is_some_and(|it| it.code == ProblemCode::SignedOut)
                {
                    doubted.aside.lock().unwrap_or_else(PoisonError::into_inner).push((line.row, result));
                    continue;
                }
                waiting.put_back(line);
            }
            if problem.as_ref().is_some_and(|problem| is_lost_browser(problem.code)) {
                return Ok(problem);
            }
            match problem {
                Some(problem) if problem.code == ProblemCode::SignedOut => self.halt_with(problem),
                problem => self.halt_if_changed(&id, problem.as_ref()).await?,
            }
        }
    }

    fn mending(&self, routine: Routine, task: Task) -> Mending {
        let (engine, options, misfits) = (self.engine.clone(), self.options.run.clone(), self.misfits.clone());
        let model = move || engine.repairer(&task, &options).ok().flatten().filter(|_| misfits.allow_takeover());
        Mending { routine, model: Box::new(model), library: self.engine.library() }
    }

    /// Rows would only go on failing, and a repair is never used before the person has accepted it.
    async fn halt_if_changed(&self, run: &str, problem: Option<&Problem>) -> Result<(), Problem> {
        let has_fitted = problem.is_none_or(|problem| problem.code != ProblemCode::RoutineMismatch)
            && routines::takeover(&self.engine.events(run).await?).is_none();
        if self.misfits.note(has_fitted) && self.engine.mended(&self.routine).await.is_some() {
            self.halt_with(BatchFault::RepairWaits.into());
        }
        Ok(())
    }

    fn halt_with(&self, problem: Problem) {
        self.halt.get_or_init(|| problem);
        self.stop.cancel();
    }

    /// Notes how a row ended. False if it was cut off or signed out before it could send anything, and so is back in line.
    async fn settle(&self, entry: Entry, routine: &Routine) -> Result<bool, Problem> {
        let events = self.engine.events(entry.run.as_deref().unwrap_or_default()).await.unwrap_or_default();
        let Some(EventKind::Ended { result }) = events.last().map(|event| &event.kind) else {
            // With no log, nothing proves that it did not submit.
            self.ledger.note(&Entry { outcome: Some(Outcome::Interrupted), flagged: true, ..entry })?;
            return Ok(true);
        };
        let was_cut_off = matches!(result.outcome, Outcome::Interrupted | Outcome::Stopped)
            || result.problem.as_ref().is_some_and(|problem| is_lost_browser(problem.code));
        let saw_a_page = events.iter().any(|event| matches!(event.kind, EventKind::Observed { .. }));
        let may_have_submitted =
            routine.may_have_submitted(result.steps as usize) || routines::takeover(&events).is_some();
        let mut entry = standing::entry(entry.row, result, was_cut_off && saw_a_page && may_have_submitted);
        entry.outcome = entry.outcome.filter(|_| entry.flagged || !(was_cut_off || entry.signed_out));
        self.ledger.note(&entry).map(|()| entry.outcome.is_some())
    }
}

fn is_lost_browser(code: ProblemCode) -> bool {
    use ProblemCode::{BrowserClosed, BrowserConfined, BrowserFailed, BrowserMissing, MyBrowser};
    matches!(code, BrowserMissing | BrowserFailed | BrowserClosed | BrowserConfined | MyBrowser)
}
