//! A requirement's dates are those entered or shown in its evidence.

use jiff::civil::Date;
use percent_encoding::percent_decode_str;
use waymark_text::day::{self, Day};

use super::case::Gap;
use super::facts::{Remedy, Shortfall};
use super::trial::{Point, Trial};
use crate::evidence::{Exhibit, Figure, Line, Role, Showing};

impl<'a> Trial<'a> {
    /// `lines` are those that have the result's values.
    pub fn check_dates(&self, point: &Point, proofs: &[Exhibit<'a>], lines: &[Line]) -> Result<(), Gap> {
        let (wanted, entered) = (dates_of(point), self.last_entered());
        let is_entered = |date: Date| entered.iter().any(|text| self.shows(text, date));
        let strays = entered.iter().flat_map(|text| days_in(text)).filter(|day| !self.is_required(*day));
        let strays: Vec<_> = strays.collect();
        // A page that leaves the year unsaid cannot vouch for a day that the agent entered with another.
        let is_of_another_year =
            |date: Date| strays.iter().any(|day| day.month_and_day() == Day::from(date).month_and_day());
        let rows: Vec<_> = lines.iter().filter(|line| line.is_a_row()).map(Line::text).collect();
        // A strip of nearby days does not help a row that shows the wrong day which the agent entered.
        let is_astray = |date: Date| {
            let has_stray = |row: &String| {
                strays.iter().any(|day| Showing::new(row, false, self.judge.today).shows(&Figure::of_day(*day)))
            };
            let is_in_rows = || rows.iter().any(|row| self.shows(row, date));
            !is_entered(date) && (is_of_another_year(date) || rows.iter().any(has_stray) && !is_in_rows())
        };
        let sql = point.rows.as_ref().and_then(|rows| rows.as_ref().ok()).map_or("", |rows| rows.sql);
        let is_met =
            |date: Date| !is_astray(date) && (is_entered(date) || bounds(sql, date) || self.is_shown(proofs, date));
        other_day(wanted.into_iter().find(|date| !is_met(*date)))
    }

    /// Once a write has carried a day that nobody asked for, only the write itself can vouch for a date.
    pub fn check_dates_of_change(&self, point: &Point<'a>, proofs: &[Exhibit<'a>]) -> Result<(), Gap> {
        let (wanted, writes) = (dates_of(point), || proofs.iter().filter_map(|exhibit| exhibit.write()));
        let entered = || writes().flat_map(|receipt| &receipt.values).map(|entry| entry.entered.as_str());
        let is_carried = |date: &Date| {
            let befores = writes().flat_map(|receipt| &receipt.values).filter_map(|entry| entry.before.as_deref());
            entered().chain(writes().map(|it| it.record.as_str())).any(|text| self.shows(text, *date))
                || wanted.len() > 1 && befores.into_iter().any(|text| self.shows(text, *date))
        };
        let has_stray =
            entered().any(|text| !days_in(text).is_empty() && !self.required().any(|it| self.shows(text, it)));
        let all = [proofs, &point.cited[..]].concat();
        let is_around = |date: Date| {
            !has_stray && (self.is_shown(&all, date) || self.last_entered().iter().any(|text| self.shows(text, date)))
        };
        other_day(wanted.iter().copied().find(|date| !is_carried(date) && !is_around(*date)))
    }

    /// In these, or on a page that was open at the time. Links and asides offer other days as well.
    fn is_shown(&self, proofs: &[Exhibit<'a>], date: Date) -> bool {
        let is_around = |page: &Exhibit| {
            let was_open = |proof: &Exhibit| page.piece().is_some_and(|page| page.was_open_in(proof.observation()));
            proofs.iter().any(|proof| proof.piece().is_none() && was_open(proof))
        };
        self.exhibits.iter().copied().filter(is_around).chain(proofs.iter().copied()).any(|exhibit| {
            let filters = exhibit.list().map(|list| list.summary().filters).unwrap_or_default();
            let address = percent_decode_str(exhibit.url()).decode_utf8_lossy().replace("://", " ");
            let about =
                address.split(['?', '&', '=', '#']).chain([exhibit.title()]).chain(filters.iter().map(String::as_str));
            let mut lines = exhibit.lines().filter(|line| !matches!(line.role, Role::Control | Role::Aside));
            about.into_iter().any(|text| self.shows(text, date)) || lines.any(|line| self.shows(&line.text(), date))
        })
    }

    /// The texts with a day that the agent entered last, as many as the task has dates.
    fn last_entered(&self) -> Vec<&'a str> {
        let mut required: Vec<_> = self.required().collect();
        required.sort_unstable();
        required.dedup();
        let dated = self.case.typed.iter().rev().filter(|text| !days_in(text).is_empty());
        dated.take(required.len()).map(String::as_str).collect()
    }

    pub fn required(&self) -> impl Iterator<Item = Date> {
        self.judge.requirements.iter().flat_map(|it| &it.dates).filter_map(|date| date.parse().ok())
    }

    fn is_required(&self, day: Day) -> bool {
        self.required().any(|date| day.may_be(date))
    }

    fn shows(&self, text: &str, date: Date) -> bool {
        Showing::new(text, false, self.judge.today).shows(&Figure::of_day(date))
    }
}

fn dates_of(point: &Point) -> Vec<Date> {
    point.requirement.dates.iter().filter_map(|date| date.parse().ok()).collect()
}

fn other_day(date: Option<Date>) -> Result<(), Gap> {
    date.map_or(Ok(()), |date| Err(Shortfall::OtherDay { date: date.to_string() }.so(Remedy::Redate)))
}

/// Only what is a day beyond doubt, and no range such as 3-5.
fn days_in(text: &str) -> Vec<Day> {
    let whole = day::read(text).ok().filter(|_| text.len() > 5).into_iter().flat_map(|reading| reading.days());
    whole.chain(day::find(text).into_iter().map(|(_, day)| day)).collect()
}

/// Whether a query chooses its rows by that day: by name, as a bound beside it, by its month, or counting from today.
fn bounds(sql: &str, date: Date) -> bool {
    let has = |date: Date| day::find(sql).iter().any(|(_, day)| day.may_be(date));
    let is_beside = || sql.contains(['<', '>']) && [date.yesterday(), date.tomorrow()].into_iter().flatten().any(has);
    let stretches = ["%Y-%m'", "%Y-%m%%", "%Y-%m-%%", "'%Y'", "'%Y%%", "'%Y-%%"];
    let is_an_end = date.day() == 1 || date == date.last_of_month();
    let is_in_stretch = is_an_end && stretches.iter().any(|form| sql.contains(&date.strftime(form).to_string()));
    has(date)
        || is_beside()
        || is_in_stretch
        || ["'now'", "current_date"].iter().any(|now| sql.to_lowercase().contains(now))
}
