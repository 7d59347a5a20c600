//! The numbers, days, times and codes in a text, and whether another text has them, however it spells them.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};
use waymark_text::day::{self, Day, Year, relative};
use waymark_text::{fold, pattern};

/// So many digits name something, as a phone number does, and may be written in groups.
const CODE_DIGITS: usize = 7;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"https?://[!#-&*-;=?-Z\x5f-z~]+ | [0-9]{1,3}(?:_[0-9]{3})+,[0-9]{2}\b | [a-z0-9]+(?:[-\x5f./:,@'+][a-z0-9]+)*",
    )
});
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:usd|eur|gbp|cny|rmb|no\.)?
        (?<figure>[0-9]{1,3}(?:[,'_][0-9]{3})+(?:\.[0-9]+)? | [0-9]{1,3}(?:[._][0-9]{3})+(?:,[0-9]+)? | [0-9]+(?:[.,][0-9]+)?)
        (?<unit>(?:[-/]?[a-z]+)*)$",
    )
});
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^t?(?<hour>[0-9]{1,2})(?::(?<minute>[0-9]{2})(?::[0-9.]+)?)?z?(?<half>[ap]\.?m)?(?:\+[0-9:]+)?$")
});
static HALF: LazyLock<Regex> = LazyLock::new(|| pattern(r"^_(?<half>[ap])\.?m\b"));
static SCALE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^_?(?:(?:k|m|bn|thousand|million|billion)(?-u:\b)|[千万亿])"));
static RUN: LazyLock<Regex> = LazyLock::new(|| pattern("[a-z]+|[0-9]+"));
static NUMBERING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[\s:;,。|(*\#])(?<number>[0-9]{1,3})(?:\.\s|[)、]|:\s|_\|)"));

#[derive(Clone, Debug)]
pub struct Figure {
    pub written: String,
    kind: Kind,
    /// Digits that any text which shows it has.
    probe: String,
    /// It is another reading of what other figures cover.
    is_a_guess: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    Day(Day),
    /// In minutes.
    Time(u32),
    Number(Number),
    /// Its letters and digits, and the days that it may be.
    Code(String, Vec<Day>),
}

#[derive(Clone, Debug, Default)]
struct Number {
    /// Each way to read it, with the worth of its last digit.
    readings: Vec<(f64, f64)>,
    currency: Option<char>,
    /// It is whole, and has no currency, percent sign or scale.
    is_bare: bool,
    is_scaled: bool,
    is_ordinal: bool,
    /// It may be a part of a day or a time, as in 2027 or 3月.
    is_of_a_moment: bool,
}

/// A text that figures are looked for in. It is read only if one may be there.
pub struct Showing<'a> {
    text: &'a str,
    /// Code worked its figures out, so they may be quoted rounded.
    is_worked: bool,
    today: Date,
    digits: String,
    figures: std::cell::OnceCell<Vec<Figure>>,
}

impl<'a> Showing<'a> {
    pub fn new(text: &'a str, is_worked: bool, today: Date) -> Self {
        let narrow = |sign: char| match sign {
            '0'..='9' => Some(sign),
            '０'..='９' => char::from_u32(sign as u32 - 0xfee0),
            _ => None,
        };
        Self { text, is_worked, today, digits: text.chars().filter_map(narrow).collect(), figures: Default::default() }
    }

    pub fn shows(&self, wanted: &Figure) -> bool {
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
    pub fn all(text: &str) -> Vec<Self> {
        Self::in_folded(&readable(text))
    }

    /// Those of an answer that need a source, which the numbering of a list and an ordinal do not.
    pub fn claimed(answer: &str) -> Vec<Self> {
        let (mut text, mut next) = (readable(answer), 1);
        let places: Vec<_> = NUMBERING.captures_iter(&text).filter_map(|it| Some(it.name("number")?.range())).collect();
        let is_a_list = places.iter().any(|place| &text[place.clone()] == "2");
        for place in places {
            let (number, opens) = (text[place.clone()].parse().unwrap_or(0), place.start == 0);
            if (number == 1 || number == next) && (is_a_list || opens || text[..place.start].ends_with('\n')) {
                text.replace_range(place.clone(), &" ".repeat(place.len()));
                next = number + 1;
            }
        }
        let mut all = Self::in_folded(&text);
        all.retain(|figure| {
            !figure.is_a_guess && !matches!(figure.kind, Kind::Number(Number { is_ordinal: true, .. }))
        });
        all
    }

    /// The figure that a cell is, if it has little else.
    pub fn sole(cell: &str) -> Option<Self> {
        let [only] = <[Self; 1]>::try_from(Self::all(cell)).ok()?;
        let letters = |text: &str| text.chars().filter(|sign| sign.is_alphabetic()).count();
        (letters(cell) <= letters(&only.written) + 3).then_some(only)
    }

    pub fn of_day(day: impl Into<Day>) -> Self {
        let day = day.into();
        Self {
            written: String::new(),
            kind: Kind::Day(day),
            probe: day.month_and_day().1.to_string(),
            is_a_guess: false,
        }
    }

    /// Each day that it may be.
    pub fn days(&self) -> Vec<Day> {
        match &self.kind {
            Kind::Day(day) => vec![*day],
            Kind::Code(_, days) => days.clone(),
            _ => Vec::new(),
        }
    }

    /// Its value, if it may be a count.
    pub fn count(&self) -> Option<usize> {
        match &self.kind {
            Kind::Number(number) if number.is_bare => Some(number.readings.first()?.0 as usize),
            _ => None,
        }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code(..))
    }

    pub fn is_money(&self) -> bool {
        matches!(self.kind, Kind::Number(Number { currency: Some(_), .. }))
    }

    pub fn has_decimals(&self) -> bool {
        matches!(&self.kind, Kind::Number(number) if number.readings[0].0.fract() != 0.0)
    }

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

    fn in_folded(text: &str) -> Vec<Self> {
        let (days, mut rest, mut all) = (day::find(text), text.to_owned(), Vec::new());
        for (place, day) in &days {
            rest.replace_range(place.clone(), &" ".repeat(place.len()));
            all.push(Self { written: text[place.clone()].into(), ..Self::of_day(*day) });
        }
        for token in TOKEN.find_iter(&rest).filter(|token| token.as_str().contains(is_digit)) {
            // As the 17 of "17 to 20 March" is.
            let is_by_a_day = days.iter().any(|(day, _)| day.start <= token.end() + 5 && token.start() <= day.end + 5);
            read(&rest, token.range(), is_by_a_day, &mut all);
        }
        all
    }
}

/// Folded, and without what folding would make a figure, or a part of one: m², ①, and the Chinese comma.
fn readable(text: &str) -> String {
    fold(&text.replace(|sign| matches!(sign, '²' | '³' | '①'..='⑳'), " ").replace('，', ", "))
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

fn read(text: &str, place: Range<usize>, is_of_a_moment: bool, all: &mut Vec<Figure>) {
    let (before, token, after) = (&text[..place.start], &text[place.clone()], &text[place.end..]);
    let digits = token.replace(|sign| !is_digit(sign), "");
    let figure = |kind, probe: &str| Figure {
        written: token.into(),
        kind,
        probe: probe.trim_matches('0').into(),
        is_a_guess: false,
    };
    if digits.is_empty() {
        return;
    } else if let Some(time) = TIME.captures(token).and_then(|found| time(&found, before, after)) {
        return all.push(figure(Kind::Time(time), &(time % 60).to_string()));
    }
    let days = || day::read(token).map(|reading| reading.days().collect::<Vec<_>>()).unwrap_or_default();
    let code = || Kind::Code(RUN.find_iter(token).map(|run| run.as_str()).collect(), days());
    let is_padded = token.len() > 2 && token.starts_with('0') && token.chars().all(is_digit);
    let is_a_day = token.len() == 8 && digits == token && !days().is_empty();
    if let Some(found) = NUMBER.captures(token).filter(|_| !is_padded && !is_a_day) {
        let mut number = number(&found, before, after);
        number.is_of_a_moment |= is_of_a_moment;
        let is_respelt = number.is_scaled || after.starts_with('%');
        return all.push(figure(Kind::Number(number), if is_respelt { "" } else { &digits }));
    }
    let Some(cut) = cut_in(token) else {
        return all.push(figure(code(), if days().is_empty() { &digits } else { "" }));
    };
    // 3-17 may be a day as well as a range.
    if !days().is_empty() {
        all.push(Figure { is_a_guess: true, ..figure(code(), "") });
    }
    read(text, place.start..place.start + cut, true, all);
    read(text, place.start + cut + 1..place.end, true, all);
}

/// Where a token is two things: a row of them, a label and its value, or a range. A phone number is one.
fn cut_in(token: &str) -> Option<usize> {
    let is_a_bound = |part: &str| TIME.is_match(part) || NUMBER.is_match(part) && !part.starts_with("00");
    let range = token.find(['-', '/', '+']).filter(|at| {
        let (from, to) = (&token[..*at], &token[at + 1..]);
        let is_a_phone = token.len() > CODE_DIGITS && [from, to].iter().all(|part| part.chars().all(is_digit));
        is_a_bound(from) && is_a_bound(to) && !is_a_phone
    });
    range.or_else(|| token.find([',', ':'])).filter(|_| !token.contains("://"))
}

fn time(found: &Captures, before: &str, after: &str) -> Option<u32> {
    let half = found.name("half").or_else(|| HALF.captures(after)?.name("half")).map(|half| half.as_str());
    let minute: u32 = found.name("minute").map_or(half.map(|_| 0), |minute| minute.as_str().parse().ok())?;
    let hour: u32 = found["hour"].parse().ok()?;
    let is_late = ["下午", "晚上", "傍晚"].iter().any(|word| before.trim_end().ends_with(word));
    Some(match half {
        _ if is_late || half.is_some_and(|half| half.starts_with('p')) => (hour % 12 + 12) * 60 + minute,
        Some(_) => hour % 12 * 60 + minute,
        None => hour * 60 + minute,
    })
}

fn number(found: &Captures, before: &str, after: &str) -> Number {
    let (figure, unit) = (&found["figure"], &found["unit"]);
    let with_mark = |mark: char| {
        let (whole, decimals) = figure.split_once(mark).unwrap_or((figure, ""));
        let is_grouped = whole.split(|sign| !is_digit(sign)).skip(1).all(|group| group.len() == 3);
        let value: f64 = format!("{}.{decimals}", whole.replace(|sign| !is_digit(sign), "")).parse().ok()?;
        is_grouped.then(|| (value, 10_f64.powi(-(decimals.len() as i32))))
    };
    // 1,280 is never taken for a fraction, though 1.280 may be a thousand.
    let is_thousands = figure.contains(',') && with_mark('.').is_some();
    let mut readings: Vec<_> = with_mark('.').into_iter().chain(with_mark(',').filter(|_| !is_thousands)).collect();
    readings.dedup();
    if readings.is_empty() {
        readings.push((f64::NAN, 1.0));
    }
    let (tail, first) = (format!("{unit}{}", after.chars().take(10).collect::<String>()), readings[0]);
    let scale = SCALE.find(&tail).map(|word| match word.as_str().trim() {
        "k" | "thousand" | "千" => 1e3,
        "万" => 1e4,
        "m" | "million" => 1e6,
        "亿" => 1e8,
        _ => 1e9,
    });
    let next = tail.trim_start().chars().next();
    let factor = scale.or((next == Some('%')).then_some(0.01));
    readings.extend(factor.map(|factor| (first.0 * factor, first.1 * factor)));
    let sign = |sign: Option<char>| sign.filter(|sign| "$€£¥₩₹₽元".contains(*sign));
    let opens_another = tail.trim_start().chars().nth(1).is_some_and(is_digit) && next != Some('元');
    let currency = sign(before.trim_end().chars().next_back()).filter(|sign| *sign != '元');
    let currency = currency.or(sign(next).filter(|_| !opens_another));
    Number {
        readings,
        currency: currency.map(|sign| if sign == '元' { '¥' } else { sign }),
        is_bare: currency.is_none() && factor.is_none() && first.1 == 1.0,
        is_scaled: scale.is_some() && (currency.is_some() || !tail.trim_start().starts_with('m')),
        is_ordinal: ["st", "nd", "rd", "th"].contains(&unit) || before.trim_end().ends_with('第') && figure.len() <= 2,
        is_of_a_moment: next.is_some_and(|sign| "年月日号点时分".contains(sign)) || (1900.0..2100.0).contains(&first.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_sourced(answer: &str, page: &str, is_worked: bool) -> bool {
        let page = Showing::new(page, is_worked, jiff::civil::date(2026, 12, 31));
        Figure::claimed(answer).iter().all(|figure| page.shows(figure))
    }

    #[test]
    fn a_figure_is_found_however_it_is_spelt() {
        for (answer, page) in [
            ("It costs $39.", "Aurora $39.00"),
            ("1280 元", "￥1,280.00"),
            ("EUR 1234.5", "1.234,50 €"),
            ("1,234.50", "1 234,50 €"),
            ("8.65 万元", "86,500.00"),
            ("200,000", "超过 20 万元"),
            ("a refund of $25", "-$25.00"),
            ("1.7L, a 2-year warranty", "1.7 L | 2 years"),
            ("21 November 2026, or 11月21日", "2026-11-21"),
            ("in 2026, in 11月", "2026-11-21"),
            ("4 March 2027", "03/04/2027"),
            ("March 17", "03-17"),
            ("17 to 20 March", "2027-03-17 2027-03-20"),
            ("1 January", "Due tomorrow"),
            ("7am to 7:30 pm", "07:00-19:30"),
            ("下午3:30", "2027-03-17T15:30:00Z"),
            ("MU 5101, inv101, X2", "MU5101 INV-101 Aurora X2"),
            ("+49 421 7700123 or 5550142", "+49 421 7700123, 555-0142"),
            ("3 to 5 days", "3-5 days"),
            ("MU5101：920，640", "MU5101 ¥920 ¥640"),
            ("See http://a.test:81/p/7?x=1.", "http://a.test:81/p/7?x=1"),
            ("1. Aurora\n2. Breeze, the 3rd, 第 4 个, 85 m²", "85平方米"),
        ] {
            assert!(is_sourced(answer, page, false), "{answer}");
        }
        assert!(is_sourced("about $37.58, or 33%", "37.583333 | 0.333333", true));
    }

    #[test]
    fn a_figure_is_not_found_in_its_neighbour() {
        for (answer, page) in [
            ("$29.00", "$39.00 $129.00 $29.50"),
            ("280", "1,280"),
            ("1.28", "1,280"),
            ("€39", "$39"),
            ("$39", "$39.40"),
            ("21 invoices", "2026-11-21"),
            ("$101", "INV-101"),
            ("INV-103", "INV-101 ORD-103"),
            ("555-0143", "555-0142 777-0143"),
            ("15 November", "15 October 2027"),
            ("2028-03-17", "2027-03-17"),
            ("7:00 pm", "07:00"),
            ("There are 2. They are new.", "three"),
        ] {
            assert!(!is_sourced(answer, page, false), "{answer}");
        }
        assert!(!is_sourced("$135.50", "$125.50", true));
    }
}
