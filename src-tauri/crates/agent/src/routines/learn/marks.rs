//! Finds a run's values in texts, and puts their placeholders there.

use std::ops::Range;

use jiff::civil::Date;
use percent_encoding::percent_decode_str;
use regex::Captures;
use serde_json::{Map, Value, json};
use waymark_protocol::Inputs;
use waymark_text::day::relative::{self, Period, Phrase, Relative};
use waymark_text::day::{self, Day};

use super::path::Move;
use crate::placeholders::PLACEHOLDER;
use crate::routines::facts::Unlearnable;

/// Ways in which sites write a day. The first needs no mention in a placeholder.
const SPELLINGS: [&str; 18] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y/%-m/%-d",
    "%Y.%m.%d",
    "%Y%m%d",
    "%Y年%m月%d日",
    "%Y年%-m月%-d日",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%d.%m.%Y",
    "%d-%m-%Y",
    "%B %-d, %Y",
    "%b %-d, %Y",
    "%-d %B %Y",
    "%-d %b %Y",
    "%-m月%-d日",
    "%B %-d",
    "%b %-d",
];
/// A month is known by its first day.
const MONTH_SPELLINGS: [&str; 4] = ["%Y-%m", "%Y/%m", "%Y年%-m月", "%B %Y"];

#[derive(Clone, Default)]
pub struct Marks(Vec<Mark>);

#[derive(Clone)]
struct Mark {
    key: String,
    value: String,
    day: Option<Date>,
    /// The task counts its day from today.
    counted: Option<Counted>,
}

#[derive(Clone)]
struct Counted {
    day: Relative,
    /// Those of the task, if they name this day alone.
    words: Option<Range<usize>>,
    /// Nobody named it as an input.
    is_implied: bool,
    /// The words can mean no other day.
    is_sure: bool,
}

impl Marks {
    pub fn new(given: &Inputs) -> Result<Self, Unlearnable> {
        let mut marks: Vec<Mark> = Vec::new();
        for (key, value) in given {
            let value = value.trim();
            if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || c == '_') || value.is_empty() {
                return Err(Unlearnable::BadInput { name: key.clone() });
            }
            if let Some(twin) = marks.iter().find(|mark| mark.value == value) {
                return Err(Unlearnable::TwinInputs { one: twin.key.clone(), other: key.clone() });
            }
            // Eight digits may as well be an order's number.
            let is_dated = value.contains(|c: char| !c.is_ascii_digit());
            let day = day::read(value).ok().filter(|_| is_dated).and_then(|reading| reading.day()?.stated());
            marks.push(Mark { key: key.clone(), value: value.into(), day, counted: None });
        }
        Ok(Self(marks))
    }

    /// Adds the days that a task counts from `today`, such as "tomorrow", and that it does not spell out as well.
    pub fn with_days_of(mut self, task: &str, today: Date) -> Self {
        let spelled = day::find(task);
        for Phrase { place, days, is_a_day } in relative::find(task) {
            for &day in &days {
                let Some(date) = day.on(today).filter(|date| spelled.iter().all(|(_, it)| !it.may_be(*date))) else {
                    continue;
                };
                let (words, is_sure) = (is_a_day.then(|| place.clone()), days.len() == 1);
                let counted = |is_implied| Counted { day, words, is_implied, is_sure };
                match self.0.iter_mut().find(|mark| mark.day == Some(date)) {
                    Some(mark) => drop(mark.counted.get_or_insert(counted(false))),
                    None => {
                        let name = day.to_string().replace(' ', "_");
                        let mut keys = (0..).map(|copy| name.clone() + &"_".repeat(copy));
                        let key = keys.find(|key| self.keys().all(|other| other != key)).unwrap_or_default();
                        self.0.push(Mark {
                            key,
                            value: date.to_string(),
                            day: Some(date),
                            counted: Some(counted(true)),
                        });
                    }
                }
            }
        }
        self
    }

    /// Drops the days that were only implied, and that `file` has no use for. Says whether there were any.
    pub fn drop_unused(&mut self, file: &Value) -> bool {
        let count = self.0.len();
        self.0.retain(|mark| !mark.counted.as_ref().is_some_and(|it| it.is_implied) || mentions(file, &mark.key));
        self.0.len() < count
    }

    /// Without the values that are first entered after so many moves. A link that has one's words is so by chance.
    pub fn known_after(&self, moves: &[Move], count: usize) -> Self {
        let is_known = |mark: &&Mark| {
            let enters = |made: &Move| made.entered().is_some_and(|text| !mark.places(text).is_empty());
            moves.iter().position(enters).is_none_or(|first| first < count)
        };
        Self(self.0.iter().filter(is_known).cloned().collect())
    }

    fn implied(&self, key: &str) -> Option<&Counted> {
        self.0.iter().find(|mark| mark.key == key)?.counted.as_ref().filter(|it| it.is_implied)
    }

    pub fn is_implied(&self, key: &str) -> bool {
        self.implied(key).is_some()
    }

    /// Whether a page that shows the value does so for the task's sake. Any page may show today's date.
    pub fn is_shown_for_sure(&self, key: &str) -> bool {
        self.implied(key).is_none_or(|it| it.is_sure && it.day != Relative::Days(0))
    }

    /// As prose, and "tomorrow" gives way to its input, which may be set to another day.
    pub fn in_task(&self, task: &str) -> String {
        let words = |mark: &Mark| Some((mark.counted.as_ref()?.words.clone()?, format!("{{{}}}", mark.key)));
        replaced(task, self.0.iter().filter_map(words).chain(self.prose_places(task)).collect())
    }

    /// The same, for some of the words of `task`.
    pub fn in_quote(&self, quote: &str, task: &str) -> String {
        let words = |mark: &Mark| {
            let words = &task[mark.counted.as_ref()?.words.clone()?];
            quote.find(words).map(|at| (at..at + words.len(), format!("{{{}}}", mark.key)))
        };
        replaced(quote, self.0.iter().filter_map(words).chain(self.prose_places(quote)).collect())
    }

    pub fn placeholder_of(&self, date: Date) -> Option<String> {
        self.0.iter().find(|mark| mark.day == Some(date)).map(|mark| format!("{{{}}}", mark.key))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|mark| mark.key.as_str())
    }

    pub fn declarations(&self) -> Map<String, Value> {
        let declare = |mark: &Mark| match (&mark.counted, mark.day) {
            (Some(counted), _) => json!({"kind": "date", "default": counted.day.to_string()}),
            (None, Some(day)) => json!({"kind": "date", "default": day.to_string()}),
            (None, None) => json!({"default": mark.value}),
        };
        self.0.iter().map(|mark| (mark.key.clone(), declare(mark))).collect()
    }

    /// For text that is entered or matched as it is spelled.
    pub fn in_text(&self, text: &str) -> String {
        replaced(text, self.0.iter().flat_map(|mark| mark.places(text)).collect())
    }

    /// For text in which the case of letters counts, and where a site may have lowered a value's.
    pub fn in_cased(&self, text: &str) -> String {
        let cased = |mark: &Mark| -> Vec<_> {
            let is_lowered =
                |found: &str| mark.day.is_none() && found != mark.value && found == mark.value.to_lowercase();
            let lowered = |(place, plain): (Range<usize>, String)| match is_lowered(&text[place.clone()]) {
                true => (place, format!("{{{}|lower}}", mark.key)),
                false => (place, plain),
            };
            mark.places(text).into_iter().map(lowered).collect()
        };
        replaced(text, self.0.iter().flat_map(cased).collect())
    }

    /// For text that is read, or compared by what it means, where a day may stand in any spelling.
    pub fn in_prose(&self, text: &str) -> String {
        replaced(text, self.prose_places(text))
    }

    fn prose_places(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let day_of = |(place, day): (Range<usize>, Day)| {
            let mark = self.0.iter().find(|mark| mark.day.is_some_and(|own| day.may_be(own)))?;
            Some((place, format!("{{{}}}", mark.key)))
        };
        let days = day::find(text).into_iter().filter_map(day_of);
        days.chain(self.0.iter().flat_map(|mark| mark.places(text))).collect()
    }

    /// The host is left alone, and each part after it is looked at as it reads once unescaped.
    pub fn in_address(&self, url: &str) -> String {
        let after_host = url.find("://").map_or(0, |at| at + 3);
        let (origin, rest) =
            url.split_at(url[after_host..].find(['/', '?', '#']).map_or(url.len(), |at| after_host + at));
        let mark_part = |part: &str| {
            let (part, end) = part.split_at(part.trim_end_matches(['/', '?', '&', '=', '#']).len());
            let spaced = part.replace('+', " ");
            let readable = percent_decode_str(&spaced).decode_utf8_lossy();
            let marked = self.in_cased(&readable);
            if end == "=" || marked == readable {
                return format!("{part}{end}");
            }
            let escaped = |found: &Captures| match self.0.iter().any(|it| it.key == found[1] && it.day.is_none()) {
                true => found[0].replace('}', "|url}"),
                false => found[0].to_owned(),
            };
            PLACEHOLDER.replace_all(&marked, escaped).into_owned() + end
        };
        origin.to_owned() + &rest.split_inclusive(['/', '?', '&', '=', '#']).map(mark_part).collect::<String>()
    }
}

impl Mark {
    fn places(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let key = &self.key;
        let spellings = match self.day {
            None => vec![(self.value.clone(), format!("{{{key}}}"))],
            Some(day) => {
                let mark = |at, form| if at == 0 { format!("{{{key}}}") } else { format!("{{{key}|{form}}}") };
                let is_a_month = matches!(self.counted, Some(Counted { day: Relative::Start(Period::Month, _), .. }));
                SPELLINGS
                    .iter()
                    .chain(MONTH_SPELLINGS.iter().filter(|_| is_a_month))
                    .enumerate()
                    .map(|(at, form)| (day.strftime(form).to_string(), mark(at, form)))
                    .collect()
            }
        };
        let is_word = |character: char| character.is_ascii_alphanumeric();
        let cuts_a_word = |at: usize| text[..at].ends_with(is_word) && text[at..].starts_with(is_word);
        let mut places = Vec::new();
        for (spelled, mark) in spellings {
            let whole = in_any_case(text, &spelled).filter(|it| !cuts_a_word(it.start) && !cuts_a_word(it.end));
            places.extend(whole.map(|place| (place, mark.clone())));
        }
        places
    }
}

/// Every cell of a page is searched for every spelling, which is too often to compile a pattern.
fn in_any_case(text: &str, wanted: &str) -> impl Iterator<Item = Range<usize>> {
    text.char_indices().filter_map(move |(start, _)| {
        let mut rest = text[start..].chars();
        let is_next = |own: char| rest.next().is_some_and(|it| it.to_lowercase().eq(own.to_lowercase()));
        wanted.chars().all(is_next).then(|| start..text.len() - rest.as_str().len())
    })
}

/// Where two overlap, the earlier and then the longer wins. Secrets' placeholders stay whole.
fn replaced(text: &str, mut places: Vec<(Range<usize>, String)>) -> String {
    let secrets = text.match_indices("{{secret:").filter_map(|(at, _)| Some(at..at + text[at..].find("}}")? + 2));
    places.extend(secrets.map(|place| (place.clone(), text[place].to_owned())));
    places.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));
    let (mut marked, mut copied) = (String::new(), 0);
    for (place, mark) in places {
        if place.start >= copied {
            marked += &format!("{}{mark}", &text[copied..place.start]);
            copied = place.end;
        }
    }
    marked + &text[copied..]
}

pub fn mentions(tree: &Value, key: &str) -> bool {
    PLACEHOLDER.captures_iter(&tree.to_string()).any(|found| &found[1] == key)
}

/// From its first placeholder to its last.
pub fn marked_span(text: &str) -> Option<Range<usize>> {
    Some(PLACEHOLDER.find(text)?.start()..PLACEHOLDER.find_iter(text).last()?.end())
}

pub fn unmarked(text: &str) -> String {
    PLACEHOLDER.replace_all(text, "").into_owned()
}

#[test]
fn a_value_that_an_address_has_in_lower_case_is_filled_in_so() {
    let given = |city: &str, state: &str| Inputs::from([("city".into(), city.into()), ("state".into(), state.into())]);
    let marked = Marks::new(&given("New York", "Open")).unwrap().in_address("http://a.test/new%20york?s=Open");
    assert_eq!(crate::placeholders::fill(&marked, &given("Le Mans", "Shut")), "http://a.test/le%20mans?s=Shut");
}
