//! Whether a text has a figure, however it spells it.

use std::cell::OnceCell;

use jiff::civil::Date;
use waymark_text::day::{Day, Year, relative};
use waymark_text::fold;

use super::{CODE_DIGITS, Figure, Kind, Number, RUN};

/// A page writes no larger count in words.
const MOST_IN_WORDS: usize = 100;

/// A text that figures are looked for in. It is read only if one may be there.
pub struct Showing<'a> {
    text: &'a str,
    /// Code worked its figures out, so they may be quoted rounded.
    is_worked: bool,
    today: Date,
    digits: String,
    figures: OnceCell<Vec<Figure>>,
    in_words: OnceCell<Vec<Figure>>,
}

impl<'a> Showing<'a> {
    pub fn new(text: &'a str, is_worked: bool, today: Date) -> Self {
        let narrow = |sign: char| match sign {
            '0'..='9' => Some(sign),
            '０'..='９' => char::from_u32(sign as u32 - 0xfee0),
            _ => None,
        };
        let digits = text.chars().filter_map(narrow).collect();
        Self { text, is_worked, today, digits, figures: OnceCell::new(), in_words: OnceCell::new() }
    }

    pub fn shows(&self, wanted: &Figure) -> bool {
        self.has_in_digits(wanted) || self.has_in_words(wanted)
    }

    fn has_in_words(&self, wanted: &Figure) -> bool {
        let Kind::Number(number) = &wanted.kind else { return false };
        if !wanted.is_in_words() && wanted.count().is_none_or(|count| count > MOST_IN_WORDS) {
            return false;
        }
        // The 三 of 张三本人 is a part of a name.
        let is_copied = !wanted.written.is_ascii() && self.text.contains(&wanted.written);
        is_copied || self.in_words.get_or_init(|| Figure::in_words(self.text)).iter().any(|it| it.gives(number, false))
    }

    fn has_in_digits(&self, wanted: &Figure) -> bool {
        let is_respelt = || match wanted.kind {
            Kind::Day(_) => ["day", "morrow", "天", "今", "明", "昨", "月"].iter().any(|word| self.text.contains(word)),
            _ => self.is_worked || self.text.contains(['万', '亿']),
        };
        if !self.digits.contains(&wanted.probe) && !is_respelt() {
            return false;
        }
        let all = self.figures.get_or_init(|| Figure::all(self.text));
        let has_day = |day: Day| all.iter().flat_map(Figure::days).any(|own| own.may_be(day));
        match &wanted.kind {
            Kind::Day(day) => has_day(*day) || self.counts_to(*day),
            Kind::Time(time) => all.iter().any(|own| matches!(own.kind, Kind::Time(own) if own == *time)),
            Kind::Code(code, days) => self.spells(code) || days.iter().any(|day| has_day(*day)),
            Kind::Number(number) => {
                let digits = wanted.written.replace(|sign: char| !sign.is_ascii_digit(), "");
                all.iter().any(|own| own.gives(number, self.is_worked))
                    || number.is_bare && digits.len() >= 3 && self.spells(&digits) && self.has_code_with(&digits)
            }
        }
    }

    /// Whether words such as "tomorrow" mean that day.
    fn counts_to(&self, day: Day) -> bool {
        let days = relative::find(&fold(self.text)).into_iter().flat_map(|phrase| phrase.days);
        days.filter_map(|relative| relative.on(self.today)).any(|date| day.may_be(date))
    }

    /// Whether runs of its letters and digits, one after another, are exactly this.
    fn spells(&self, code: &str) -> bool {
        let text = fold(self.text);
        let runs: Vec<_> = RUN.find_iter(&text).map(|run| run.as_str()).collect();
        (0..runs.len()).any(|start| {
            let mut rest = code;
            runs[start..].iter().map_while(|run| rest.strip_prefix(run).inspect(|left| rest = *left)).any(str::is_empty)
        })
    }

    /// The 5101 of MU5101 is a number, and the 280 of 1,280 is none.
    fn has_code_with(&self, digits: &str) -> bool {
        let mut all = self.figures.get().into_iter().flatten();
        digits.len() >= CODE_DIGITS || all.any(|own| matches!(&own.kind, Kind::Code(code, _) if code.contains(digits)))
    }
}

impl Figure {
    fn gives(&self, wanted: &Number, is_worked: bool) -> bool {
        let is_a_part = |parts: &[u32]| {
            wanted.is_of_a_moment && wanted.is_bare && parts.iter().any(|part| f64::from(*part) == wanted.readings[0].0)
        };
        match &self.kind {
            Kind::Number(own) => {
                let is_near = |(value, step): &(f64, f64), own: f64| {
                    (own - value).abs() <= if is_worked || wanted.is_scaled { step * 0.500_001 } else { step * 1e-6 }
                };
                own.currency.zip(wanted.currency).is_none_or(|(own, wanted)| own == wanted)
                    && wanted.readings.iter().any(|reading| own.readings.iter().any(|own| is_near(reading, own.0)))
            }
            Kind::Time(time) => is_a_part(&[time / 60, time / 60 % 12, time % 60]),
            Kind::Day(_) | Kind::Code(..) => self.days().iter().any(|day| {
                let (month, of_month) = day.month_and_day();
                let year = if let Year::Full(year) = day.year() { year } else { month.into() };
                is_a_part(&[year as u32, month as u32, of_month as u32])
            }),
        }
    }
}
