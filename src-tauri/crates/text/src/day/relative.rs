//! Days that are named from today: "tomorrow", 下周五, the first of "last month".

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use jiff::Span;
use jiff::civil::{Date, Weekday};
use regex::{Captures, Regex};

use super::words::{WEEKDAYS, number};
use crate::pattern;

/// Longer names first, since 后天 is a part of 大后天.
const NEAR_DAYS: [(&str, i16); 15] = [
    ("day after tomorrow", 2),
    ("day before yesterday", -2),
    ("today", 0),
    ("tonight", 0),
    ("tomorrow", 1),
    ("yesterday", -1),
    ("大后天", 3),
    ("大前天", -3),
    ("后天", 2),
    ("前天", -2),
    ("今", 0),
    ("明", 1),
    ("昨", -1),
    ("当天", 0),
    ("本日", 0),
];
const CHINESE_WEEKDAYS: &str = "一二三四五六日";

static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
    let count = "[0-9]{1,3}|[一二两三四五六七八九十]{1,3}";
    let (weekday, which) = ("(?:mon|tues|wednes|thurs|fri|satur|sun)day", "this|next|last");
    pattern(&format!(
        r"(?i)(?<near>(?-u:\b)(?:(?:the_)?day_(?:after_tomorrow|before_yesterday)|today|tonight|tomorrow|yesterday)(?-u:\b)
            |大?[后前]天|[今明昨][天日晚早]|当天|本日)
        |(?-u:\b)(?:in_(?<ahead>{count})_(?<unit>day|week)s?
            |(?<by>{count})_(?<byUnit>day|week)s?_(?<way>ago|from_now)
            |(?<spanWay>last|past|next)_(?<span>{count})_days
            |(?<weekday>{weekday})(?:_of)?_(?<week>{which})_week
            |(?:(?<vague>{which}|coming|past)_)?(?<bare>{weekday})
            |(?:(?<edge>start|end)_of_)?(?<which>{which})_(?<period>week|month|year))(?-u:\b)
        |(?<zhBy>{count})_?(?<zhUnit>天|周)[以之]?(?<zhWay>[前后])
        |(?<zhSpanWay>最?近|过去|未来)_?(?<zhSpan>{count})_?[天日]
        |(?:(?<zhWeek>[本这下上])个?)?(?:周|星期|礼拜)(?<zhWeekday>[一二三四五六日天])
        |(?<zhWhich>[本这下上今明去])个?(?<zhPeriod>周|星期|月|年)"
    ))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relative {
    Days(i16),
    /// In the week that is so many after this one. Weeks start on Monday.
    InWeek(Weekday, i8),
    /// The first after today.
    Coming(Weekday),
    /// The last before today.
    Past(Weekday),
    /// Of the period that is so many after this one.
    Start(Period, i8),
    End(Period, i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Week,
    Month,
    Year,
}

/// Words that count from today.
pub struct Phrase {
    pub place: Range<usize>,
    /// The days that it may mean, or that may bound it.
    pub days: Vec<Relative>,
    /// It means one day, and no stretch of days.
    pub is_a_day: bool,
}

pub fn find(text: &str) -> Vec<Phrase> {
    PHRASE.captures_iter(text).filter_map(|found| phrase(&found)).collect()
}

/// The day that a whole text names, if it can mean only one.
pub fn read(text: &str) -> Option<Relative> {
    let Phrase { place, days, .. } = find(text).pop()?;
    (place.len() == text.len() && days.len() == 1).then(|| days[0])
}

fn phrase(found: &Captures) -> Option<Phrase> {
    use Relative::*;
    let part = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map(|it| it.as_str().to_lowercase());
    let count = |written: String| number(&written.replace('两', "二"));
    let is_back = |way: &str| matches!(way, "ago" | "前" | "last" | "past" | "近" | "最近" | "过去" | "上" | "去");
    let offset = |which: &str| if is_back(which) { -1 } else { i8::from(matches!(which, "next" | "下" | "明")) };
    let sign = if part(&["way", "zhWay", "spanWay", "zhSpanWay"]).is_some_and(|it| is_back(&it)) { -1 } else { 1 };
    let (days, is_a_day) = if let Some(name) = part(&["near"]) {
        (vec![Days(NEAR_DAYS.iter().find(|(known, _)| name.contains(known))?.1)], true)
    } else if let Some(written) = part(&["ahead", "by", "zhBy"]) {
        let length = if matches!(&*part(&["unit", "byUnit", "zhUnit"])?, "week" | "周") { 7 } else { 1 };
        (vec![Days(sign * length * count(written)?)], true)
    } else if let Some(written) = part(&["span", "zhSpan"]) {
        // Today may or may not be counted among them.
        let length = count(written)?;
        ([0, length, length - 1, 1].map(|days| Days(sign * days)).into(), false)
    } else if let Some(name) = part(&["weekday", "bare", "zhWeekday"]) {
        let day = weekday(&name)?;
        let days = match (part(&["week", "zhWeek"]), part(&["vague"]).as_deref()) {
            (Some(which), _) => vec![InWeek(day, offset(&which))],
            (None, Some("coming")) => vec![Coming(day)],
            (None, Some("past")) => vec![Past(day)],
            (None, Some("last")) => vec![Past(day), InWeek(day, -1)],
            (None, Some("next")) => vec![InWeek(day, 1), Coming(day)],
            (None, _) => vec![Coming(day), InWeek(day, 0), Past(day)],
        };
        (days, true)
    } else {
        let period = match &*part(&["period", "zhPeriod"])? {
            "month" | "月" => Period::Month,
            "year" | "年" => Period::Year,
            _ => Period::Week,
        };
        let ahead = offset(&part(&["which", "zhWhich"])?);
        match part(&["edge"]).as_deref() {
            Some("start") => (vec![Start(period, ahead)], true),
            Some(_) => (vec![End(period, ahead)], true),
            // A search often ends before the first day of the next period, or else today.
            None => (vec![Start(period, ahead), End(period, ahead), Start(period, ahead + 1), Days(0)], false),
        }
    };
    let days = days.into_iter().filter(|day| !matches!(day, Start(_, 2))).collect();
    Some(Phrase { place: found.get(0)?.range(), days, is_a_day })
}

fn weekday(name: &str) -> Option<Weekday> {
    let in_chinese = || CHINESE_WEEKDAYS.chars().position(|sign| name.replace('天', "日").starts_with(sign));
    let at = WEEKDAYS.iter().position(|names| names[0] == name).or_else(in_chinese)?;
    Weekday::from_monday_zero_offset(at as i8).ok()
}

impl Relative {
    pub fn on(self, today: Date) -> Option<Date> {
        let after = |date: Date, span: Span| date.checked_add(span).ok();
        match self {
            Self::Days(days) => after(today, Span::new().days(days)),
            Self::InWeek(day, weeks) => {
                let days = day.to_monday_zero_offset() - today.weekday().to_monday_zero_offset();
                after(today, Span::new().days(7 * weeks + days))
            }
            Self::Coming(day) => today.nth_weekday(1, day).ok(),
            Self::Past(day) => today.nth_weekday(-1, day).ok(),
            Self::Start(Period::Week, ahead) => Self::InWeek(Weekday::Monday, ahead).on(today),
            Self::Start(Period::Month, ahead) => after(today.first_of_month(), Span::new().months(ahead)),
            Self::Start(Period::Year, ahead) => after(today.first_of_year(), Span::new().years(ahead)),
            Self::End(period, ahead) => Self::Start(period, ahead + 1).on(today)?.yesterday().ok(),
        }
    }
}

/// In words that [`read`] takes back.
impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |day: Weekday| WEEKDAYS[day.to_monday_zero_offset() as usize][0];
        let which = |ahead: i8| ["last", "this", "next"][(ahead.signum() + 1) as usize];
        let unit = |period: Period| ["week", "month", "year"][period as usize];
        match *self {
            Self::Days(days @ -1..=1) => f.write_str(["yesterday", "today", "tomorrow"][(days + 1) as usize]),
            Self::Days(days @ 2..) => write!(f, "in {days} days"),
            Self::Days(days) => write!(f, "{} days ago", -days),
            Self::InWeek(day, weeks) => write!(f, "{} of {} week", name(day), which(weeks)),
            Self::Coming(day) => write!(f, "coming {}", name(day)),
            Self::Past(day) => write!(f, "past {}", name(day)),
            Self::Start(period, ahead) => write!(f, "start of {} {}", which(ahead), unit(period)),
            Self::End(period, ahead) => write!(f, "end of {} {}", which(ahead), unit(period)),
        }
    }
}

#[test]
fn each_phrase_gives_its_days_in_words_that_are_read_back() {
    // A Wednesday.
    let today = jiff::civil::date(2027, 3, 10);
    for (phrases, expected) in [
        ("today|Tonight|今天|今晚|当天|本日", "03-10"),
        ("tomorrow|明天|明日|明早", "03-11"),
        ("yesterday|昨天", "03-09"),
        ("the day after tomorrow|后天|两天后|in 2 days", "03-12"),
        ("day before yesterday|前天|2 days ago|2天前", "03-08"),
        ("大后天|3 days from now", "03-13"),
        ("大前天", "03-07"),
        ("in 2 weeks|两周后", "03-24"),
        ("下周五|下个星期五|Friday next week", "03-19"),
        ("这周日|本周天", "03-14"),
        ("上礼拜一", "03-01"),
        ("next Friday", "03-19 03-12"),
        ("last Monday", "03-08 03-01"),
        ("Thursday|周四", "03-11 03-11 03-04"),
        ("last 7 days|最近七天|过去 7 天", "03-10 03-03 03-04 03-09"),
        ("next 3 days|未来三天", "03-10 03-13 03-12 03-11"),
        ("last month|上个月", "02-01 02-28 03-01 03-10"),
        ("this week|本周", "03-08 03-14 03-15 03-10"),
        ("next year|明年", "01-01 12-31 03-10"),
    ] {
        for phrase in phrases.split('|') {
            let found = find(&format!("查 {phrase} 的")).pop().unwrap();
            let days: Vec<_> =
                found.days.iter().map(|it| it.on(today).unwrap().strftime("%m-%d").to_string()).collect();
            assert_eq!((days.join(" "), found.place.len()), (expected.into(), phrase.len()), "{phrase}");
            assert!(found.days.iter().all(|day| read(&day.to_string()) == Some(*day)), "{phrase}");
        }
    }
    assert_eq!(["next friday", "last month", "by tomorrow", "todays"].map(read), [None; 4]);
}
