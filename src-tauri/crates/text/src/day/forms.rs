//! The forms in which a day is written, and where in a text they stand.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::words::{self, CHINESE_DIGITS, MONTHS, WEEKDAYS};
use super::{Day, Doubt, Order, Reading, Year};
use crate::regex;

/// Where a form counts.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Anywhere,
    /// Unless its numbers run on, as in 10:15 March or 1/13/27/4.
    Apart,
    /// Nor before a word, which its last number may be counting: 15 March 12 guests.
    BeforeNoWord,
    /// Only as a whole text. In prose it is as often a version, a fraction or a code.
    Alone,
}

/// Of two that overlap, one from an earlier group wins, and then the one that starts first.
/// `{a}` and `{b}` are the day and the month in either order.
const FORMS: [&[(Reach, &str)]; 2] = [
    &[
        (Reach::Anywhere, "{yyyy}[-/.]{m}[-/.]{d}"),
        (Reach::Anywhere, "{年} ?年 ?{月} ?月 ?{日}(?: ?[日号號])?"),
        (Reach::Apart, r"{d}{th}(?: of |[-/. ]|\. )?{month}\.?(?:[-/, ]|, )?{year}"),
        (Reach::Apart, r"{month}\.?[-/ ]?{d}{th}(?:[-/., ]|, ){year}"),
        (Reach::Apart, "{a}/{b}/{year}"),
        (Reach::Apart, r"{a}\.{b}\.{year}"),
        (Reach::Apart, "{a}-{b}-{year}"),
    ],
    &[
        (Reach::Anywhere, "{月} ?月 ?{日} ?[日号號]"),
        (Reach::Apart, "{year}[-/ ]{month}[-/ ]{d}"),
        (Reach::Apart, r"{d}{th}[-/. ]?{month}(?:[-/.]|,? ['’])?{yy}"),
        (Reach::Apart, r"{month}\.?[-/ ]{d}{th}(?:[-/]|,? ['’]){yy}"),
        (Reach::BeforeNoWord, "{d}{th} {month} {yy}"),
        (Reach::Apart, "{a}/{b}/{yy}"),
        (Reach::Apart, r"{d}{th}(?: of |[- ]|\. )?{month}\.?"),
        // Mar-27 is left out: that is how a spreadsheet shows March 2027.
        (Reach::Apart, r"{month}\.? {d}{th}"),
        (Reach::Alone, "{yyyy}(?<m>[0-9]{2})(?<d>[0-9]{2})"),
        (Reach::Alone, r"{yyyy} ?[-/. ] ?{m} ?[-/. ] ?{d}\.?"),
        (Reach::Alone, "{a} ?[-/.] ?{b} ?[-/.] ?(?<y>(?:19|20)?[0-9]{2})"),
        (Reach::Alone, r"{month}\.? {d}{th},? {yy}"),
        (Reach::Alone, "{月} ?月 ?{日}"),
        (Reach::Alone, "{a}[-/]{b}"),
    ],
];
/// In prose, four digits are a year only if they are one of these.
const LIKELY_YEARS: Range<i16> = 1900..2100;

struct Form {
    group: usize,
    reach: Reach,
    pattern: Regex,
}

static IN_PROSE: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let compile = |(group, reach, source): (_, _, String)| Form { group, reach, pattern: regex(&source) };
    sources().filter(|(_, reach, _)| *reach != Reach::Alone).map(compile).collect()
});
static WHOLE: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let time = r"(?:(?:,? +|t)(?<time>(?:[上下]午 ?)?[0-9]{1,2}:[0-9:.]+(?: ?[ap]m)?)z?)?";
    sources().map(|(.., source)| regex(&format!("^{source}{time}$"))).collect()
});
static MIDNIGHT: LazyLock<Regex> = LazyLock::new(|| regex("^(?:00?[0:.]+(?: ?am)?|12[0:.]+ ?am|上午 ?(?:12)?[0:.]+)$"));

fn sources() -> impl Iterator<Item = (usize, Reach, String)> {
    let numerals = format!("[0-9]{{1,2}}|[{CHINESE_DIGITS}十]{{1,3}}");
    let marks = [
        ("{yyyy}", "(?<y>[0-9]{4})".into()),
        ("{year}", "(?<y>(?:19|20)[0-9]{2})".into()),
        ("{yy}", "(?<y>[0-9]{2})".into()),
        ("{m}", "(?<m>[0-9]{1,2})".into()),
        ("{d}", "(?<d>[0-9]{1,2})".into()),
        ("{a}", "(?<a>[0-9]{1,2})".into()),
        ("{b}", "(?<b>[0-9]{1,2})".into()),
        ("{th}", "(?:st|nd|rd|th)?".into()),
        ("{month}", format!("(?<name>{})", MONTHS.concat().join("|"))),
        ("{年}", format!("(?<y>(?:[0-9]{{2}}){{1,2}}|[{CHINESE_DIGITS}零]{{4}})")),
        ("{月}", format!("(?<m>{numerals})")),
        ("{日}", format!("(?<d>{numerals})")),
    ];
    let before = format!(r"(?:(?-u:\b)(?:{})\.?,? )?", WEEKDAYS.concat().join("|"));
    let after = r"(?:,? ?\(?(?:周|星期)[一二三四五六日天]\)?)?";
    let forms = FORMS.into_iter().enumerate().flat_map(|(group, forms)| forms.iter().map(move |form| (group, form)));
    forms.map(move |(group, (reach, form))| {
        let form = marks.iter().fold(form.to_string(), |form, (mark, source): &(_, String)| form.replace(mark, source));
        (group, *reach, format!("{before}{form}{after}"))
    })
}

/// A text that is a day and nothing else, but for its weekday or the midnight that spreadsheets add.
pub fn read(text: &str) -> Result<Reading, Doubt> {
    match read_with_time(text).ok_or(Doubt::NotADay)? {
        (_, Some(time)) if !MIDNIGHT.is_match(&time) => Err(Doubt::TimeOfDay),
        (reading, _) => Ok(reading),
    }
}

pub(super) fn read_with_time(text: &str) -> Option<(Reading, Option<String>)> {
    let text = crate::one_line(&crate::fold(text));
    let read = |found: Captures| Some((reading(&found)?, found.name("time").map(|time| time.as_str().into())));
    WHOLE.iter().filter_map(|form| form.captures(&text)).find_map(read)
}

/// The days in prose, in order, each with its place. One that could be two days is none.
pub fn find(text: &str) -> Vec<(Range<usize>, Day)> {
    if !text.contains(|sign: char| sign.is_ascii_digit() || sign == '月') {
        return Vec::new();
    }
    let (text, mut candidates) = (text.to_ascii_lowercase(), Vec::new());
    for Form { group, reach, pattern } in IN_PROSE.iter() {
        for found in pattern.captures_iter(&text) {
            let place = found.get_match().range();
            if stands_apart(&text, &place, *reach, found.name("name").is_some()) {
                candidates.extend(reading(&found).map(|reading| (*group, place, reading)));
            }
        }
    }
    candidates.sort_by_key(|(group, place, _)| (*group, place.start));
    let mut taken = BTreeMap::<usize, (Range<usize>, Reading)>::new();
    for (_, place, reading) in candidates {
        if taken.range(..place.end).next_back().is_none_or(|(_, (earlier, _))| earlier.end <= place.start) {
            taken.insert(place.start, (place, reading));
        }
    }
    let is_likely = |day: &Day| !matches!(day.year, Year::Full(year) if !LIKELY_YEARS.contains(&year));
    taken.into_values().filter_map(|(place, reading)| Some((place, reading.day().filter(is_likely)?))).collect()
}

fn stands_apart(text: &str, place: &Range<usize>, reach: Reach, has_name: bool) -> bool {
    let (before, inside, after) = (&text[..place.start], &text[place.clone()], &text[place.end..]);
    let is_digit = |sign: char| sign.is_ascii_digit();
    let joins = |sign: char| is_digit(sign) || (has_name && sign.is_ascii_alphabetic());
    let is_cut = |left: &str, right: &str| left.ends_with(joins) && right.starts_with(joins);
    let links = [':', '.', '/'];
    let runs_on = |left: &str, right: &str| {
        left.ends_with(is_digit) && right.strip_prefix(links).is_some_and(|rest| rest.starts_with(is_digit))
            || right.starts_with(is_digit) && left.strip_suffix(links).is_some_and(|rest| rest.ends_with(is_digit))
    };
    let is_whole = !is_cut(before, inside) && !is_cut(inside, after);
    let is_apart = is_whole && !runs_on(before, inside) && !runs_on(inside, after);
    match reach {
        Reach::Anywhere => is_whole,
        Reach::Apart => is_apart,
        Reach::BeforeNoWord => {
            is_apart && !after.trim_start_matches(' ').starts_with(|sign: char| sign.is_alphabetic() || sign == '%')
        }
        Reach::Alone => false,
    }
}

fn reading(found: &Captures) -> Option<Reading> {
    let number = |group| words::number(found.name(group)?.as_str());
    let year = match found.name("y").map(|year| year.as_str().chars().count()) {
        None => Year::Unsaid,
        Some(2) => Year::Short(number("y")?),
        Some(_) => Year::Full(number("y")?),
    };
    let day = |month: i16, day: i16| Day::new(year, month.try_into().ok()?, day.try_into().ok()?);
    let Some((first, second)) = number("a").zip(number("b")) else {
        let month = found.name("name").map_or_else(|| number("m"), |name| words::month(name.as_str()));
        return day(month?, number("d")?).map(Reading::Plain);
    };
    match (day(second, first), day(first, second)) {
        (Some(day), Some(_)) if first == second => Some(Reading::Plain(day)),
        (Some(day_first), Some(month_first)) => Some(Reading::Either { day_first, month_first }),
        (Some(day), None) => Some(Reading::Ordered(day, Order::DayFirst)),
        (None, day) => Some(Reading::Ordered(day?, Order::MonthFirst)),
    }
}
