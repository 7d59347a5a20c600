//! The days in a spreadsheet's column.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::routines;
use crate::tables::read::Cell;
use crate::text::excerpt;

/// Spreadsheets count days from here, and these counts are the years 1982 to 2118.
const EPOCH: Date = date(1899, 12, 30);
const LIKELY_SERIALS: std::ops::Range<f64> = 30_000.0..80_000.0;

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

    pub fn read(&self, cell: &Cell, text: &str) -> Result<Date, String> {
        let plain = match cell {
            Cell::Date(at) => Some(at.date()),
            Cell::Number(days) if LIKELY_SERIALS.contains(days) => EPOCH.checked_add((*days as i64).days()).ok(),
            _ => routines::date(text, self.today),
        };
        let year_last = || match (readings(text), self.orders) {
            ([Some(day), Some(_)], [true, false]) | ([Some(_), Some(day)], [false, true]) => Some(day),
            ([Some(one), Some(other)], _) => (one == other).then_some(one),
            ([one, other], _) => one.or(other),
        };
        plain.or_else(year_last).ok_or_else(|| {
            let is_month = |part: &&str| part.parse::<u32>().is_ok_and(|number| number <= 12);
            let cause = match text.split(['/', '.', '-']).take(2).filter(is_month).count() {
                2 => "is ambiguous, as either number could be the month",
                _ => "is not a date",
            };
            format!("\"{}\" {cause}. Write it year first, such as 2027-03-02", excerpt(text, 40))
        })
    }
}

/// A date with the year last, read day first and month first.
fn readings(text: &str) -> [Option<Date>; 2] {
    let [first, second, year] = text.split(['/', '.', '-']).collect::<Vec<_>>()[..] else { return [None; 2] };
    let read = |(day, month): (&str, &str)| {
        Date::new(year.parse().ok().filter(|year| *year > 1900)?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    [(first, second), (second, first)].map(read)
}
