//! Running routines on their schedules while Waymark is open.

use std::sync::PoisonError;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;
use sha2::{Digest, Sha256};
use waymark_agent::routines::Routine;
use waymark_files as files;
use waymark_protocol::{Fact, NewsKind, Outcome, Problem, RunResult, Schedule, ScheduleNews, ScheduleStatus, Task};
use waymark_text::excerpt;

use super::Engine;
use super::routines::in_profile_of;
use crate::facts::RequestFault;
use crate::schedules::{Kept, times_after};
use crate::{RunOptions, compare};

/// The clock is read afresh each time, which also copes with sleep and with changes to it.
const LOOK_INTERVAL: Duration = Duration::from_secs(10);

impl Engine {
    pub fn schedules(&self) -> Result<Vec<ScheduleStatus>, Problem> {
        let with_next = |Kept { status, .. }| {
            let next =
                times_after(&status.schedule, now(), &TimeZone::system()).ok().and_then(|mut times| times.next());
            ScheduleStatus { next_at: next.filter(|_| status.schedule.enabled), ..status }
        };
        Ok(self.schedules.all()?.into_iter().map(with_next).collect())
    }

    /// Its times count from now.
    pub fn save_schedule(&self, mut schedule: Schedule) -> Result<(), Problem> {
        times_after(&schedule, now(), &TimeZone::system())?.next().ok_or(RequestFault::NeverDue)?;
        if schedule.enabled {
            let today = jiff::ZonedDateTime::now().date();
            Routine::load(&self.routine_text(&schedule.routine)?, schedule.inputs.clone(), Default::default(), today)?;
        }
        self.schedules.edit(|all| match all.iter_mut().find(|kept| kept.status.schedule.id == schedule.id) {
            Some(kept) => (kept.status.schedule, kept.settled_at) = (schedule, now()),
            None => {
                schedule.id = format!("{:08x}", fastrand::u32(..));
                all.push(Kept::new(schedule, now()));
            }
        })
    }

    pub fn delete_schedule(&self, id: &str) -> Result<(), Problem> {
        self.schedules.edit(|all| all.retain(|kept| kept.status.schedule.id != id))
    }

    /// Each piece of news is given once.
    pub fn take_schedule_news(&self) -> Vec<ScheduleNews> {
        std::mem::take(&mut self.schedules.news.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Runs what is due, one at a time, and never returns. Of several processes, one does the work.
    pub async fn keep_schedules(self) {
        let mut claim = None;
        loop {
            claim = claim.or_else(|| files::claim(&self.config.home.join("schedules.lock")));
            if claim.is_some()
                && let Err(problem) = self.run_due().await
            {
                tracing::warn!("schedules are not kept: {problem}");
            }
            tokio::time::sleep(LOOK_INTERVAL).await;
        }
    }

    async fn run_due(&self) -> Result<(), Problem> {
        let (moment, zone) = (now(), TimeZone::system());
        for kept in self.schedules.all()?.into_iter().filter(|kept| kept.is_due(moment, &zone)) {
            let schedule = kept.status.schedule;
            if self.edit_schedule(&schedule.id, |kept| kept.settle(moment, &zone))? == Some(true) {
                let ended = self.run_scheduled(&schedule).await;
                let news = self.edit_schedule(&schedule.id, |kept| note(kept, ended))?;
                if let Some(news) = news.flatten() {
                    self.schedules.tell(self.with_rows(news).await);
                }
            }
        }
        Ok(())
    }

    /// The earlier run may have been deleted, which leaves the new answer to tell.
    async fn with_rows(&self, news: ScheduleNews) -> ScheduleNews {
        let (Some(earlier), Some(run)) = (&news.earlier, &news.run) else { return news };
        match self.compare_rows(earlier, run).await {
            Ok(diff) => ScheduleNews { text: compare::notice(&diff), ..news },
            Err(_) => ScheduleNews { earlier: None, ..news },
        }
    }

    async fn run_scheduled(&self, Schedule { routine, inputs, .. }: &Schedule) -> Result<RunResult, Problem> {
        let language = self.settings()?.language.unwrap_or_default();
        let (routine, task) = self.ready_routine(routine, inputs.clone(), language, Task::default()).await?;
        let options = RunOptions { headless: true, ..RunOptions::default() };
        let id = self.launch(in_profile_of(&routine, task, &options), Box::new(routine), options).await?;
        self.ended(&id).await
    }

    fn edit_schedule<T>(&self, id: &str, change: impl FnOnce(&mut Kept) -> T) -> Result<Option<T>, Problem> {
        self.schedules.edit(|all| all.iter_mut().find(|kept| kept.status.schedule.id == id).map(change))
    }
}

/// Keeps how a scheduled run ended, and says what of that the person should hear.
fn note(kept: &mut Kept, ended: Result<RunResult, Problem>) -> Option<ScheduleNews> {
    let (status, run) = (&mut kept.status, ended.as_ref().ok().map(|result| result.id.clone()));
    // A schedule that an older release kept knows only its last run.
    let last_if_good = status.last_run.clone().filter(|_| status.last_outcome.is_some_and(is_good));
    kept.last_good_run = kept.last_good_run.take().or(last_if_good);
    (status.last_at, status.last_run, status.last_outcome) =
        (Some(now()), run.clone(), ended.as_ref().ok().map(|it| it.outcome));
    let (kind, earlier, text) = match ended {
        Ok(result) if is_good(result.outcome) => {
            let earlier = kept.last_good_run.replace(result.id);
            let fingerprint = format!("{:x}", Sha256::digest(json!(result.data).to_string()));
            kept.fingerprint.replace(fingerprint.clone()).filter(|known| *known != fingerprint)?;
            (NewsKind::Changed, earlier, Fact::verbatim(excerpt(&result.answer, 300)))
        }
        Ok(result) => (NewsKind::Failed, None, result.problem?.into()),
        Err(problem) => (NewsKind::Failed, None, problem.into()),
    };
    Some(ScheduleNews { routine: kept.status.schedule.routine.clone(), run, earlier, kind, text })
}

fn is_good(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Verified | Outcome::Unverified)
}

fn now() -> i64 {
    Timestamp::now().as_millisecond()
}
