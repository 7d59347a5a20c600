//! Which days are on sale, and the months that the date picker draws.

use jiff::civil::Date;
use jiff::{ToSpan, ZonedDateTime};
use serde::Serialize;

use super::holidays::holiday_on;
use super::name::say;
use super::schedule::Route;

const MONTHS_ON_SALE: i32 = 13;

#[derive(Debug, Clone, Copy)]
pub struct SellingWindow {
    pub today: Date,
    pub last: Date,
}

#[derive(Debug, Serialize)]
pub struct Month {
    pub title: String,
    /// Empty cells before the first day, in weeks that start on Sunday.
    pub blanks: i8,
    pub days: Vec<Day>,
}

#[derive(Debug, Serialize)]
pub struct Day {
    pub date: String,
    /// Shown in place of the day's number.
    pub name: Option<&'static str>,
    pub on_sale: bool,
    pub price: Option<u32>,
}

impl SellingWindow {
    pub fn now() -> Self {
        Self::opening(ZonedDateTime::now().date())
    }

    pub fn opening(today: Date) -> Self {
        Self { today, last: today.saturating_add(MONTHS_ON_SALE.months()) }
    }

    pub fn contains(&self, date: Date) -> bool {
        (self.today..=self.last).contains(&date)
    }

    pub fn month(&self, within: Date, route: &Route) -> Month {
        let first = within.first_of_month();
        let dates = first.series(1.day()).take(first.days_in_month() as usize);
        Month {
            title: first.strftime(say(route.language, "%Y年%-m月", "%B %Y")).to_string(),
            blanks: first.weekday().to_sunday_zero_offset(),
            days: dates.map(|date| self.day(date, route)).collect(),
        }
    }

    fn day(&self, date: Date, route: &Route) -> Day {
        let on_sale = self.contains(date);
        let name = match date == self.today {
            true => Some(say(route.language, "今天", "Today")),
            false => say(route.language, holiday_on(date), None),
        };
        Day { date: date.to_string(), name, on_sale, price: on_sale.then(|| route.lowest_fare(date)).flatten() }
    }
}
