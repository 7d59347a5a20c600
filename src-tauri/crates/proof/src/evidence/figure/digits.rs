//! Reads the figures that are written in digits.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use waymark_text::{day, fold, pattern};

use super::{CODE_DIGITS, Figure, Kind, Number, RUN};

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

impl Figure {
    pub(super) fn in_folded(text: &str) -> Vec<Self> {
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
pub fn readable(text: &str) -> String {
    fold(&text.replace(|sign| matches!(sign, '²' | '³' | '①'..='⑳'), " ").replace('，', ", "))
}

pub fn is_digit(sign: char) -> bool {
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
