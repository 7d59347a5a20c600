//! The days in a spreadsheet's column.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::routines;
use crate::tables::read::Cell;
use crate::text::excerpt;

/// Spreadsheets count days from here, and these counts are the years 1982 to 2118.
const EPOCH: Date = date(1899, 12, 30);
const LIKELY_SERIALS: std::ops::Range<f64> = 30_000.0..80_000.0;
const HALF_A_YEAR_IN_DAYS: i32 = 183;

pub struct Days {
    today: Date,
    /// Whether any of its cells can only be read day first, and whether any only month first.
    orders: [bool; 2],
}

impl Days {
    pub fn of<'a>(column: impl Iterator<Item = &'a Cell>, today: Date) -> Self {
        let mut orders = [false; 2];
        for cell in column {
            match readings(cell.to_string().trim()) {
                [Some(_), None] => orders[0] = true,
                [None, Some(_)] => orders[1] = true,
                _ => {}
            }
        }
        Self { today, orders }
    }

    /// `beside` has the days in the same row that state their year.
    pub fn read(&self, cell: &Cell, text: &str, beside: &[Date]) -> Result<Date, String> {
        let day = match routines::date(text, self.today.saturating_sub(1.day())) {
            Some(coming) if lacks_year(text) => self.unless_in_doubt(coming, beside),
            _ => self.stated(cell, text).ok_or_else(|| {
                let is_month = |part: &&str| part.parse::<u32>().is_ok_and(|number| number <= 12);
                match text.split(['/', '.', '-']).take(2).filter(is_month).count() {
                    2 => "is ambiguous, as either number could be the month".into(),
                    _ => "is not a date".into(),
                }
            }),
        };
        day.map_err(|cause| format!("\"{}\" {cause}. Write it year first, such as 2027-03-02", excerpt(text, 40)))
    }

    /// A day with no year is the coming one, unless that of another year lies nearer today or the row's other days.
    fn unless_in_doubt(&self, coming: Date, beside: &[Date]) -> Result<Date, String> {
        let is_near = |one: Date, other: Date| (one - other).get_days().abs() < HALF_A_YEAR_IN_DAYS;
        let [last, next] = [-1, 1].map(|years| coming.saturating_add(years.years()));
        let rival = [last, next].into_iter().find(|rival| beside.iter().any(|day| is_near(*rival, *day)));
        match rival.or((!is_near(coming, self.today)).then_some(last)) {
            Some(rival) => Err(format!(
                "is ambiguous, as it has no year and could be in {} or {}",
                rival.year().min(coming.year()),
                rival.year().max(coming.year())
            )),
            None => Ok(coming),
        }
    }

    /// The day of a cell that gives its year.
    pub fn stated(&self, cell: &Cell, text: &str) -> Option<Date> {
        let plain = match cell {
            Cell::Date(at) => Some(at.date()),
            Cell::Number(days) if LIKELY_SERIALS.contains(days) => EPOCH.checked_add((*days as i64).days()).ok(),
            _ => routines::date(text, self.today).filter(|_| !lacks_year(text)),
        };
        let year_last = || match (readings(text), self.orders) {
            ([Some(day), Some(_)], [true, false]) | ([Some(_), Some(day)], [false, true]) => Some(day),
            ([Some(one), Some(other)], _) => (one == other).then_some(one),
            ([one, other], _) => one.or(other),
        };
        plain.or_else(year_last)
    }
}

/// Such a date depends on the day on which it is read.
fn lacks_year(text: &str) -> bool {
    routines::date(text, date(2000, 1, 1)) != routines::date(text, date(2010, 1, 1))
}

/// A date with the year last, read day first and month first.
fn readings(text: &str) -> [Option<Date>; 2] {
    let [first, second, year] = text.split(['/', '.', '-']).collect::<Vec<_>>()[..] else { return [None; 2] };
    let read = |(day, month): (&str, &str)| {
        Date::new(year.parse().ok().filter(|year| *year > 1900)?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    [(first, second), (second, first)].map(read)
}

#[test]
fn a_day_with_no_year_is_the_coming_one_or_is_refused() {
    let days = Days::of([].iter(), date(2026, 12, 26));
    let read = |text: &str, beside: &[Date]| days.read(&Cell::Text(text.into()), text, beside);
    for (text, day) in
        [("12月26日", date(2026, 12, 26)), ("12月30日", date(2026, 12, 30)), ("3月2日", date(2027, 3, 2))]
    {
        assert_eq!(read(text, &[date(1990, 5, 1), date(2027, 1, 2)]), Ok(day));
    }
    for (text, beside) in [("12月20日", &[][..]), ("9月1日", &[]), ("12月30日", &[date(2027, 12, 20)])] {
        assert!(read(text, beside).unwrap_err().contains("no year and could be in 2026 or 2027"), "{text}");
    }
}
