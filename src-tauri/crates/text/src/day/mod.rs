//! The one reader of days, as people, pages and spreadsheets write them in Chinese and English.

mod forms;
mod parts;
pub mod relative;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

use jiff::civil::Date;

pub use self::forms::{find, read};
pub use self::parts::may_show;

/// For so long after a day, whoever leaves out its year may well mean the one that has passed.
const RECENT_DAYS: i32 = 30;
/// A two-digit year that lies so far ahead may as well be a birth in the last century.
const YEARS_IN_DOUBT: RangeInclusive<i16> = 11..=30;
/// Leap days can lie eight years apart.
const LEAP_GAP: i16 = 8;

/// A day of the calendar, as far as its text says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Day {
    year: Year,
    month: i8,
    day: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Year {
    Unsaid,
    /// Its last two digits.
    Short(i16),
    Full(i16),
}

/// Which of two bare numbers is the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// What a text can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Plain(Day),
    /// Its numbers fit one order only, as in 03/31/2028.
    Ordered(Day, Order),
    Either {
        day_first: Day,
        month_first: Day,
    },
}

/// Why a text gives no date. It is worded to follow that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    NotADay,
    TimeOfDay,
    /// The earlier first.
    TwoDays(Date, Date),
}

pub(crate) fn is_month(word: &str) -> bool {
    words::month(&word.to_lowercase()).is_some()
}

impl Day {
    /// None if no year that it may be in has such a day.
    fn new(year: Year, month: i8, day: i8) -> Option<Self> {
        let example = match year {
            Year::Unsaid => 2000,
            Year::Short(digits) => 2000 + digits,
            Year::Full(year) => year,
        };
        Date::new(example, month, day).ok().map(|_| Self { year, month, day })
    }

    pub fn year(self) -> Year {
        self.year
    }

    pub fn month_and_day(self) -> (i8, i8) {
        (self.month, self.day)
    }

    /// Whether the two agree in all that both say.
    pub fn may_be(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        let years_agree = match (self.year, other.year) {
            (Year::Unsaid, _) | (_, Year::Unsaid) => true,
            (Year::Full(one), Year::Full(other)) => one == other,
            (Year::Short(one) | Year::Full(one), Year::Short(other) | Year::Full(other)) => one % 100 == other % 100,
        };
        years_agree && self.month_and_day() == other.month_and_day()
    }

    /// Its date, if the year is written in full.
    pub fn stated(self) -> Option<Date> {
        let Year::Full(year) = self.year else { return None };
        self.in_year(year)
    }

    /// With no year it is today or the next such day.
    pub fn likeliest(self, today: Date) -> Option<Date> {
        match self.year {
            Year::Unsaid => {
                (0..=LEAP_GAP).filter_map(|ahead| self.in_year(today.year() + ahead)).find(|date| *date >= today)
            }
            Year::Short(digits) => {
                let ahead = (digits - today.year()).rem_euclid(100);
                self.in_year(today.year() + if ahead > *YEARS_IN_DOUBT.end() { ahead - 100 } else { ahead })
            }
            Year::Full(year) => self.in_year(year),
        }
    }

    /// The likeliest date, unless it could well be in another year.
    pub fn date(self, today: Date) -> Result<Date, Doubt> {
        let date = self.likeliest(today).ok_or(Doubt::NotADay)?;
        let rival = match self.year {
            Year::Unsaid => self.last_before(today).filter(|last| (today - *last).get_days() <= RECENT_DAYS),
            Year::Short(_) if YEARS_IN_DOUBT.contains(&(date.year() - today.year())) => self.in_year(date.year() - 100),
            _ => None,
        };
        rival.map_or(Ok(date), |rival| Err(Doubt::between(rival, date)))
    }

    /// The latest date before `today` that has its month and day.
    pub fn last_before(self, today: Date) -> Option<Date> {
        (0..=LEAP_GAP).filter_map(|back| self.in_year(today.year() - back)).find(|date| *date < today)
    }

    pub fn in_year(self, year: i16) -> Option<Date> {
        Date::new(year, self.month, self.day).ok()
    }
}

impl From<Date> for Day {
    fn from(date: Date) -> Self {
        Self { year: Year::Full(date.year()), month: date.month(), day: date.day() }
    }
}

impl Reading {
    /// None if it could be two.
    pub fn day(self) -> Option<Day> {
        match self {
            Self::Plain(day) | Self::Ordered(day, _) => Some(day),
            Self::Either { .. } => None,
        }
    }

    pub fn days(self) -> impl Iterator<Item = Day> {
        match self {
            Self::Plain(day) | Self::Ordered(day, _) => [Some(day), None],
            Self::Either { day_first, month_first } => [Some(day_first), Some(month_first)],
        }
        .into_iter()
        .flatten()
    }

    /// The order that it gives away.
    pub fn order(self) -> Option<Order> {
        if let Self::Ordered(_, order) = self { Some(order) } else { None }
    }

    /// Where it could be two days, the one in this order.
    pub fn preferring(self, order: Order) -> Self {
        match (self, order) {
            (Self::Either { day_first: day, .. }, Order::DayFirst)
            | (Self::Either { month_first: day, .. }, Order::MonthFirst) => Self::Ordered(day, order),
            _ => self,
        }
    }

    pub fn date(self, today: Date) -> Result<Date, Doubt> {
        match self {
            Self::Plain(day) | Self::Ordered(day, _) => day.date(today),
            Self::Either { day_first, month_first } => {
                let dates = day_first.likeliest(today).zip(month_first.likeliest(today));
                Err(dates.map_or(Doubt::NotADay, |(one, other)| Doubt::between(one, other)))
            }
        }
    }
}

impl Doubt {
    pub fn between(one: Date, other: Date) -> Self {
        Self::TwoDays(one.min(other), one.max(other))
    }
}
