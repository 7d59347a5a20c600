//! Holds the examiner's split of a task to the person's own words.

mod facts;
#[cfg(test)]
mod tests;

use std::ops::Range;

use jiff::civil::Date;
use waymark_protocol::{Fact, ProofState, Requirement, RequirementKind, RequirementResult, Split};
use waymark_text::day::{self, Day, relative};
use waymark_text::{Meaning, excerpt, fold};

use self::facts::SplitFault;

const MOST_REQUIREMENTS: usize = 40;

/// All of `asked`, which is the task and its corrections, must be quoted. `also` may be.
pub fn accept(asked: &[&str], also: &[&str], today: Date, Split { items }: Split) -> Result<Vec<Requirement>, Fact> {
    if items.is_empty() {
        return Err(SplitFault::NoItems.into());
    } else if items.len() > MOST_REQUIREMENTS {
        return Err(SplitFault::TooMany { most: MOST_REQUIREMENTS }.into());
    }
    let mut texts: Vec<_> = asked.iter().chain(also).map(|text| Letters::new(text)).collect();
    let mut requirements = Vec::new();
    for item in items {
        let quotes: Vec<_> = texts.iter_mut().filter_map(|text| text.cover(&item.quote)).collect();
        let quote = quotes.into_iter().next().ok_or(SplitFault::Misquoted { quote: item.quote })?;
        let dates = dates(&item.dates, &quote, &[asked, also].concat(), today)?;
        let dates = if item.kind == RequirementKind::Context { Vec::new() } else { dates };
        requirements.push(Requirement { quote, kind: item.kind, dates });
    }
    let words: Vec<_> = texts[..asked.len()].iter().flat_map(Letters::left_out).take(5).collect();
    if words.is_empty() { Ok(requirements) } else { Err(SplitFault::LeftOut { words }.into()) }
}

/// As they stand before they are judged.
pub fn open(requirements: &[Requirement]) -> Vec<RequirementResult> {
    let result = |requirement: &Requirement| RequirementResult {
        requirement: requirement.clone(),
        state: if requirement.kind == RequirementKind::Context { ProofState::NotChecked } else { ProofState::Open },
        met: false,
        why: String::new(),
        fact: None,
        evidence: Vec::new(),
        sql: None,
    };
    requirements.iter().map(result).collect()
}

pub(crate) fn settle(result: &mut RequirementResult, state: ProofState, why: Fact) {
    (result.state, result.met) = (state, state == ProofState::Proved);
    (result.why, result.fact) = (why.to_string(), Some(why));
}

/// A text's folded letters and digits, since a model changes its spacing and punctuation freely.
struct Letters<'a> {
    text: &'a str,
    folded: String,
    /// For each byte of those, where its letter stands in the text, and whether it has been quoted.
    places: Vec<(Range<usize>, bool)>,
}

impl<'a> Letters<'a> {
    fn new(text: &'a str) -> Self {
        let (mut folded, mut places) = (String::new(), Vec::new());
        for (at, sign) in text.char_indices() {
            folded.extend(fold(sign.encode_utf8(&mut [0; 4])).chars().filter(|it| it.is_alphanumeric()));
            places.resize(folded.len(), (at..at + sign.len_utf8(), false));
        }
        Self { text, folded, places }
    }

    /// Marks the quote wherever it stands, and gives it with any ellipsis filled in.
    fn cover(&mut self, quote: &str) -> Option<String> {
        let whole = Letters::new(quote).folded;
        let starts: Vec<_> = self.folded.match_indices(&whole).map(|(at, _)| at).collect();
        if !whole.is_empty() && !starts.is_empty() {
            starts.into_iter().for_each(|at| self.mark(at..at + whole.len()));
            return Some(quote.trim().into());
        }
        let parts = quote.split('…').flat_map(|part| part.split("...")).map(|part| Letters::new(part).folded);
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        let (first, rest) = parts.split_first()?;
        let spans = self.folded.match_indices(first).map_while(|(start, _)| {
            let reach = |from: usize, part: &String| Some(from + self.folded[from..].find(part)? + part.len());
            Some(start..rest.iter().try_fold(start + first.len(), reach)?)
        });
        // Two requirements may begin with the same words.
        let span = spans.min_by_key(|span| self.places[span.start].1)?;
        self.mark(span.clone());
        Some(self.written_with_signs_of(quote.trim(), span).into())
    }

    /// With the signs at the quote's ends, such as a closing bracket or a `%`, as far as the text has them there.
    fn written_with_signs_of(&self, quote: &str, span: Range<usize>) -> &'a str {
        let is_shared = |(own, quoted): &(char, char)| own == quoted && !own.is_alphanumeric();
        let (start, end) = (self.places[span.start].0.start, self.places[span.end - 1].0.end);
        let opening = &quote[..quote.find(char::is_alphanumeric).unwrap_or_default()];
        let closing = &quote[quote.trim_end_matches(|sign: char| !sign.is_alphanumeric()).len()..];
        let before = self.text[..start].chars().rev().zip(opening.chars().rev()).take_while(is_shared);
        let after = self.text[end..].chars().zip(closing.chars()).take_while(is_shared);
        let bytes = |(sign, _): (char, char)| sign.len_utf8();
        &self.text[start - before.map(bytes).sum::<usize>()..end + after.map(bytes).sum::<usize>()]
    }

    fn mark(&mut self, span: Range<usize>) {
        self.places[span].iter_mut().for_each(|(_, is_quoted)| *is_quoted = true);
    }

    fn written(&self, span: Range<usize>) -> &'a str {
        &self.text[self.places[span.start].0.start..self.places[span.end - 1].0.end]
    }

    /// The stretches that no quote has, but for joiners and the numbers of a list.
    fn left_out(&self) -> Vec<String> {
        let (mut left, mut start) = (Vec::new(), 0);
        for stretch in self.places.chunk_by(|one, other| one.1 == other.1) {
            let span = start..start + stretch.len();
            start = span.end;
            let (letters, after) = (&self.folded[span.clone()], &self.text[self.places[span.end - 1].0.end..]);
            let words = letters.trim_end_matches(|sign: char| sign.is_ascii_digit());
            let is_numbering = letters.len() - words.len() <= 2
                && after.starts_with(['.', ')', '、', '）'])
                && start < self.places.len();
            let words = if is_numbering { words } else { letters };
            if !stretch[0].1 && !words.is_empty() && !Meaning::Joiner.is_in(words) {
                left.push(excerpt(self.written(span), 120));
            }
        }
        left
    }
}

/// One is refused if the person wrote no such day, while a day that the quote does write is missing.
fn dates(given: &[String], quote: &str, said: &[&str], today: Date) -> Result<Vec<String>, SplitFault> {
    let read = |date: &String| date.trim().parse::<Date>().map_err(|_| SplitFault::NotADate { date: date.clone() });
    let dates = given.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let is_given = |(_, days): &Written| days.iter().any(|day| dates.iter().any(|date| day.may_be(*date)));
    let all: Vec<_> = said.iter().flat_map(|text| written_days(text, today)).collect();
    let is_written = |date: &&Date| all.iter().flat_map(|(_, days)| days).any(|day| day.may_be(**date));
    let own = written_days(quote, today);
    let is_vague = said.iter().any(|text| relative::find(&fold(text)).iter().any(|phrase| !phrase.is_a_day));
    let missing = match own.is_empty() && !is_vague && !all.iter().any(is_given) {
        true => all.first(),
        false => own.iter().find(|written| !is_given(written)),
    };
    match dates.iter().find(|date| !is_written(date)).zip(missing) {
        Some((date, (written, _))) => Err(SplitFault::OtherDate { date: date.to_string(), written: written.clone() }),
        None => Ok(dates.iter().map(Date::to_string).collect()),
    }
}

/// Words for a day, and each day that they may mean.
type Written = (String, Vec<Day>);

fn written_days(text: &str, today: Date) -> Vec<Written> {
    let text = fold(text);
    let dated = day::find(&text);
    let is_apart = |place: &Range<usize>| dated.iter().all(|(it, _)| it.end <= place.start || place.end <= it.start);
    let phrases = relative::find(&text).into_iter().filter(|phrase| phrase.is_a_day && is_apart(&phrase.place));
    let counted = phrases.map(|phrase| {
        (phrase.place, phrase.days.iter().filter_map(|day| day.on(today)).map(Day::from).collect::<Vec<_>>())
    });
    let all = dated.iter().map(|(place, day)| (place.clone(), vec![*day])).chain(counted);
    all.map(|(place, days)| (text[place].into(), days)).collect()
}
