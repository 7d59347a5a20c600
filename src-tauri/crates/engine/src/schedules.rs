//! The stored schedules, and when each is due.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use croner::Cron;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};
use waymark_files as files;
use waymark_protocol::{Fact, Problem, RunId, Schedule, ScheduleNews, ScheduleStatus};

use crate::facts::{RequestFault, RequestFlaw};

const VERSION: u32 = 1;
/// A time that is noticed later than this was missed.
const GRACE_MS: i64 = 120_000;
const MOST_COUNTED: usize = 10_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    #[serde(flatten)]
    pub status: ScheduleStatus,
    /// Every time up to here has been run or counted as missed.
    pub settled_at: i64,
    /// Stands for the last verified result.
    pub fingerprint: Option<String>,
    /// The run that gave it.
    #[serde(default)]
    pub last_good_run: Option<RunId>,
}

#[derive(Default, Serialize, Deserialize)]
struct File {
    schedules: Vec<Kept>,
}

pub struct Schedules {
    path: PathBuf,
    pub news: Mutex<Vec<ScheduleNews>>,
}

impl Schedules {
    pub fn new(home: &Path) -> Self {
        Self { path: home.join("schedules.json"), news: Mutex::default() }
    }

    pub fn all(&self) -> Result<Vec<Kept>, Problem> {
        Ok(files::read_versioned::<File>(&self.path, VERSION)?.schedules)
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Vec<Kept>) -> T) -> Result<T, Problem> {
        // Two windows may edit at once.
        let lock = self.path.with_extension("json.lock");
        let turn = std::fs::File::create(&lock).and_then(|file| file.lock().map(|()| file));
        let _turn = turn.map_err(|error| files::unwritable(&lock, error))?;
        let mut schedules = self.all()?;
        let outcome = change(&mut schedules);
        files::write_versioned(&self.path, VERSION, &File { schedules }).map(|()| outcome)
    }

    pub fn tell(&self, news: ScheduleNews) {
        self.news.lock().unwrap_or_else(PoisonError::into_inner).push(news);
    }
}

impl Kept {
    pub fn new(schedule: Schedule, now: i64) -> Self {
        let status =
            ScheduleStatus { schedule, next_at: None, last_at: None, last_run: None, last_outcome: None, missed: 0 };
        Self { status, settled_at: now, fingerprint: None, last_good_run: None }
    }

    pub fn is_due(&self, now: i64, zone: &TimeZone) -> bool {
        let schedule = &self.status.schedule;
        schedule.enabled
            && times_after(schedule, self.settled_at, zone)
                .is_ok_and(|mut times| times.next().is_some_and(|at| at <= now))
    }

    /// Settles the times up to now, and says whether to run.
    pub fn settle(&mut self, now: i64, zone: &TimeZone) -> bool {
        let schedule = &self.status.schedule;
        let since = |moment| {
            let times = times_after(schedule, moment, zone).into_iter().flatten();
            times.take_while(|at| *at <= now).take(MOST_COUNTED).count()
        };
        let (passed, is_on_time) = (since(self.settled_at) as u32, since(self.settled_at.max(now - GRACE_MS)) > 0);
        self.status.missed = if is_on_time { passed.saturating_sub(1) } else { self.status.missed + passed };
        self.settled_at = now;
        is_on_time || (passed > 0 && self.status.schedule.catch_up)
    }
}

/// In milliseconds since the Unix epoch.
pub fn times_after(
    schedule: &Schedule,
    moment: i64,
    zone: &TimeZone,
) -> Result<impl Iterator<Item = i64> + use<>, Problem> {
    let bad = |cause| RequestFault::Schedule { cron: schedule.cron.clone(), cause };
    if schedule.cron.split_whitespace().count() != 5 {
        return Err(bad(RequestFlaw::CronFields.into()).into());
    }
    let cron = schedule.cron.parse::<Cron>().map_err(|error| bad(Fact::verbatim(error)))?;
    let start = ZonedDateTime::new(Timestamp::from_second(moment / 1000).unwrap_or_default(), zone.clone());
    Ok(cron.iter_after(start).map(|at| at.timestamp().as_millisecond()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_times_are_counted_and_caught_up_once_or_skipped() {
        let at = |time: &str| format!("2027-03-{time}+08:00").parse::<Timestamp>().unwrap().as_millisecond();
        let zone = TimeZone::fixed(jiff::tz::offset(8));
        for catch_up in [true, false] {
            let schedule = Schedule { cron: "0 9 * * *".into(), enabled: true, catch_up, ..Schedule::default() };
            let mut kept = Kept::new(schedule, at("01T08:00"));
            assert!(!kept.is_due(at("01T08:59"), &zone) && kept.is_due(at("01T09:00"), &zone));
            assert!(kept.settle(at("01T09:00"), &zone) && !kept.is_due(at("01T09:01"), &zone));
            assert_eq!((kept.settle(at("04T15:00"), &zone), kept.status.missed), (catch_up, 3));
            assert!(!kept.is_due(at("04T15:01"), &zone));
        }
    }
}
