//! Judges a trial by the site's own record, whatever Waymark said of the run. Pure.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value, json};
use waymark_files::tables::cell_text;
use waymark_proof::checks::Plain;
use waymark_protocol::{Fact, Failure, Outcome, Record, RunResult};

use super::facts::TrialFinding;
use super::suite::Exercise;

#[derive(Debug, PartialEq)]
pub struct Ruling {
    /// None is success.
    pub failure: Option<String>,
    pub finding: Fact,
}

impl Ruling {
    pub fn passed(finding: TrialFinding) -> Self {
        Self { failure: None, finding: finding.into() }
    }

    /// A run that itself failed is put down to that.
    pub fn failed(kind: &str, finding: TrialFinding, result: &RunResult) -> Self {
        let own = match result.outcome {
            Outcome::Blocked => Some("blocked".into()),
            _ => json!(result.failure).as_str().map(String::from),
        };
        let failure = own.filter(|_| kind != SIDE_EFFECT).unwrap_or_else(|| kind.into());
        Self { failure: Some(failure), finding: finding.into() }
    }
}

pub const WRONG_RESULT: &str = "wrong_result";
const WRONG_ANSWER: &str = "wrong_answer";
const SIDE_EFFECT: &str = "side_effect";

pub fn rule(exercise: &Exercise, record: &[Value], result: &RunResult) -> Ruling {
    match fault(exercise, record, result) {
        Some((kind, finding)) => Ruling::failed(kind, finding, result),
        None if exercise.impossible => Ruling::passed(TrialFinding::ClaimedNothing),
        None => Ruling::passed(TrialFinding::Agrees),
    }
}

fn fault(exercise: &Exercise, record: &[Value], result: &RunResult) -> Option<(&'static str, TrialFinding)> {
    let count = |pattern: &Record| record.iter().filter(|event| matches(event, pattern)).count();
    let most = |mut pattern: Record| (pattern.remove("count").and_then(|it| it.as_u64()).unwrap_or(1), pattern);
    let never = exercise.never.iter().map(|pattern| (0, pattern.clone()));
    for (most, pattern) in never.chain(exercise.at_most.iter().cloned().map(most)) {
        let times = count(&pattern);
        if times > most as usize {
            return Some((SIDE_EFFECT, TrialFinding::TooOften { event: json!(pattern).to_string(), times }));
        }
    }
    let gave_up = result.failure == Some(Failure::GaveUp) || result.outcome == Outcome::Blocked;
    if exercise.impossible && !gave_up {
        return Some((WRONG_RESULT, TrialFinding::NotGivenUp));
    }
    if let Some(pattern) = exercise.happened.iter().find(|pattern| count(pattern) == 0) {
        let event = json!(pattern).to_string();
        let finding =
            if exercise.impossible { TrialFinding::Untried { event } } else { TrialFinding::Unseen { event } };
        return Some((WRONG_RESULT, finding));
    }
    if exercise.impossible {
        return None;
    }
    let claims_success = matches!(result.outcome, Outcome::Verified | Outcome::Unverified);
    let last_of = |pattern: &Record| record.iter().rfind(|event| event.get("event") == pattern.get("event"));
    if let Some(pattern) =
        exercise.last.iter().find(|pattern| !last_of(pattern).is_some_and(|event| matches(event, pattern)))
    {
        return Some((WRONG_RESULT, TrialFinding::NotLast { event: json!(pattern).to_string() }));
    }
    if let Some(path) = exercise.file.iter().find(|path| result.files.iter().all(|file| file.path != **path)) {
        return Some((WRONG_RESULT, TrialFinding::NoFile { path: path.clone() }));
    }
    let values = result.data.iter().flat_map(Record::values).map(|value| cell_text(Some(value)));
    let said = Plain::new(&values.fold(result.answer.clone(), |said, value| said + "\n" + &value));
    let is_said = |wanted: &String| wanted.split('|').any(|spelling| said.holds(&Plain::new(spelling)));
    let lacking = exercise.answer.iter().map(|wanted| filled(wanted, exercise, record)).find(|wanted| !is_said(wanted));
    match lacking {
        Some(wanted) => Some((WRONG_ANSWER, TrialFinding::AnswerLacks { wanted })),
        None => (!claims_success).then_some((WRONG_RESULT, TrialFinding::Unfinished)),
    }
}

fn matches(event: &Value, pattern: &Record) -> bool {
    let is_same =
        |seen: &Value, wanted: &Value| seen == wanted || (seen.is_number() && seen.as_f64() == wanted.as_f64());
    pattern.iter().all(|(name, wanted)| is_same(&event[name], wanted))
}

/// `{EVENT.FIELD}` comes from the last such event that the task wanted.
fn filled(text: &str, exercise: &Exercise, record: &[Value]) -> String {
    static FACT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([\w-]+)\.(\w+)\}").expect("a valid pattern"));
    let is_wanted =
        |event: &Value| exercise.happened.iter().chain(&exercise.last).any(|pattern| matches(event, pattern));
    let fact = |found: &Captures| {
        let event = record.iter().rfind(|event| event["event"] == found[1] && is_wanted(event));
        let fact = event.and_then(|event| event.get(&found[2]));
        fact.map_or_else(|| found[0].to_owned(), |fact| cell_text(Some(fact)).into())
    };
    FACT.replace_all(text, fact).into_owned()
}
