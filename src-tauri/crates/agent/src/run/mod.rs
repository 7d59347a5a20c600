//! A run from start to end: a [`Pilot`] chooses the steps, and a [`Session`] carries them out.

mod approval;
mod awake;
mod berth;
mod carry;
mod clearance;
mod context;
mod desk;
mod earlier;
mod examiner;
pub mod facts;
mod forecast;
mod journal;
mod kit;
mod logbook;
mod logins;
mod notes;
mod outage;
mod page;
mod person;
mod picture;
mod pointing;
mod prompt;
mod proof;
mod queue;
mod react;
mod reading;
mod receipts;
mod session;
mod shown;
mod stock;
mod think;
mod tools;
mod transcript;
mod trial;
mod vetting;

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use jiff::ZonedDateTime;
use tokio_util::sync::CancellationToken;
use waymark_browser::LaunchOptions;
use waymark_files::workspace::Workspace;
use waymark_proof::judge::Judge;
use waymark_protocol::{Author, Driver, Ending, EventKind, Hold, Outcome, Problem, ProblemCode, Task};

pub use self::berth::{Berth, Idle};
pub use self::desk::Desk;
pub use self::earlier::Earlier;
pub use self::examiner::Examiner;
use self::examiner::Inquiries;
use self::facts::RunFault;
pub use self::journal::{Journal, Signal};
pub use self::kit::Kit;
pub use self::logins::{Harvest, SignIn};
pub use self::outage::outlast;
use self::person::Person;
use self::queue::Place;
pub use self::queue::Queue;
pub use self::react::React;
pub use self::session::Session;
pub use self::shown::{Demonstration, Wish, Wishes};
use self::stock::Stock;
pub use self::trial::test_connection;

/// How long the browser may take to close by itself, after a stop and otherwise.
const CLOSE_AFTER_STOP: Duration = Duration::from_millis(500);
const CLOSE_AFTER_END: Duration = Duration::from_secs(10);

/// Who chooses the steps: a model, a routine or the person.
pub trait Pilot: Send + Sync {
    fn driver(&self) -> Driver;

    /// It signs in by fixed steps, which a kept login would only get in the way of.
    fn signs_in(&self) -> bool {
        false
    }

    /// Whom the run asks for the task's requirements while its browser starts.
    fn examiner(&self) -> Option<Arc<Examiner>> {
        None
    }

    /// Works the task, with its start address already open. The future may be dropped at any wait.
    fn steer<'a>(&'a mut self, task: &'a Task, session: &'a mut Session) -> BoxFuture<'a, Result<Ending, Problem>>;
}

pub struct Run {
    pub task: Task,
    pub earlier: Earlier,
    pub pilot: Box<dyn Pilot>,
    pub launch: LaunchOptions,
    pub berth: Berth,
    pub workspace: Workspace,
    pub journal: Journal,
    pub desk: Desk,
    pub place: Place,
}

impl Run {
    /// Works until the task ends, time runs out or `stop` fires; then logs the end, and closes the browser
    /// or gives it back.
    pub async fn supervise(mut self, kit: Kit, stop: CancellationToken) -> Option<Idle> {
        let seconds = self.task.limits.timeout_seconds;
        let (mut session, desk, rentals) = (None, self.desk.clone(), kit.python.rentals.clone());
        let mut ending = tokio::select! {
            biased;
            () = stop.cancelled() => match desk.is_quitting() {
                true => Problem::new(ProblemCode::Interrupted, RunFault::Quit).into(),
                false => Ending::new(Outcome::Stopped),
            },
            () = desk.countdown(Duration::from_secs(seconds.into())) => {
                Problem::new(ProblemCode::TimeLimit, RunFault::TimeLimit { seconds }).into()
            }
            ended = self.work(kit, &mut session) => ended.unwrap_or_else(Ending::from),
        };
        desk.close();
        if let Some(session) = &mut session {
            session.inquiries.abandon().await;
            session.proof.salvage(&mut ending);
            if let Err(problem) = last_writes(session, &ending, &stop).await {
                tracing::error!("the last writes were not stored: {problem}");
            }
            session.reading.salvage(&mut ending, session.stock.language);
            ending.downloads = session.stock.last_downloads(&mut session.page.browser).await;
            self.berth.harvest(&mut session.page).await;
            if self.task.batch.is_none() {
                let shelved = session.shelve(&ending).await;
                ending.shelf =
                    shelved.inspect_err(|problem| tracing::error!("the lists were not kept: {problem}")).ok().flatten();
            }
        }
        // A named profile needs its time to be written down.
        let hurried = ending.outcome.is_cut_off() && self.launch.profile.is_none();
        let patience = if hurried { CLOSE_AFTER_STOP } else { CLOSE_AFTER_END };
        if let Err(problem) = self.journal.end(ending).await {
            tracing::error!("the end of the run was not stored: {problem}");
        }
        let idle = self.berth.leave(session.map(|session| session.page), patience).await;
        // However hurried the end, a hosted sandbox costs money until it is deleted.
        rentals.close().await;
        idle
    }

    async fn wait_in_queue(&self) -> Result<(), Problem> {
        if self.place.may_work() {
            return Ok(());
        }
        self.desk.stand(Some(Hold::Queued));
        self.journal.log(EventKind::Held { hold: Hold::Queued }).await?;
        self.place.turn().await;
        self.desk.stand(None);
        self.journal.log(EventKind::Resumed).await
    }

    /// The session is left in `slot`, so that its browser can be closed properly however this ends.
    async fn work(&mut self, kit: Kit, slot: &mut Option<Session>) -> Result<Ending, Problem> {
        self.wait_in_queue().await?;
        let author = Author::of_task(&self.task, &self.pilot.driver());
        let judge = Judge::new(&self.task, author, ZonedDateTime::now().date());
        let inquiries = Inquiries::begin(self.pilot.examiner(), &self.task, &self.earlier, &judge, &self.journal);
        let page = self.berth.page(&self.task, &self.launch).await?;
        let closed = page.browser.closed();
        // A person closes the browser to say that they are done.
        let needs_browser = !matches!(self.pilot.driver(), Driver::Person { .. });
        let person = Person::new(self.desk.clone(), page.browser.remote(), kit.approve);
        let stock = Stock::new(self.workspace.clone(), kit.language, self.journal.clone());
        let session = slot.insert(Session::new(self.journal.clone(), page, person, judge, inquiries, stock, kit));
        session.take_up(std::mem::take(&mut self.earlier));
        let steered = async {
            session.start_holding().await;
            // The person's tab may hold what is not saved yet.
            let stays = self.task.reopens() && session.page.browser.has_handed_tab();
            match session.open(self.task.url.as_deref().filter(|_| !stays)).await {
                // A follow-up may need no page at all.
                Err(problem) if problem.code == ProblemCode::StartPageFailed && self.task.reopens() => {}
                opened => opened?,
            }
            self.pilot.steer(&self.task, session).await
        };
        tokio::select! {
            biased;
            ended = steered => ended,
            () = closed, if needs_browser => Err(Problem::new(ProblemCode::BrowserClosed, RunFault::BrowserClosed)),
        }
    }
}

/// A pending save is waited for before the browser closes, unless the run is to end at once.
async fn last_writes(session: &mut Session, ending: &Ending, stop: &CancellationToken) -> Result<(), Problem> {
    let code = ending.problem.as_ref().map(|problem| problem.code);
    if !matches!(code, Some(ProblemCode::TimeLimit | ProblemCode::BrowserClosed))
        && let Some(Ok(())) = stop.run_until_cancelled(session.settle_writes()).await
    {
        return Ok(());
    }
    session.close_writes().await
}
