//! The end of a replay: its answer, and the opinion that code gives the judge in place of an examiner's.

use serde_json::{Value, json};
use waymark_files::tables::cell_text;
use waymark_protocol::{
    Assessment, Ending, Fact, Harmless, Opinion, Outcome, Problem, ProblemCode, Receipt, Record, Survey,
};

use super::Routine;
use super::demand::Demand;
use super::facts::{RoutineAnswer, RoutineDoubt};
use super::played::{self, Played};
use super::read::Reader;
use crate::placeholders::fill;
use crate::run::Session;

/// Of a further query's rows, so many are told in the answer.
const MOST_TOLD: usize = 20;

/// What a replay has to show.
pub struct Showing<'a> {
    pub routine: &'a Routine,
    pub played: &'a [Played<'a>],
    pub reader: Option<&'a Reader<'a>>,
    /// The page that the steps led to, if a requirement is about that.
    pub page: Option<&'a Survey>,
    /// It went no further than a write that failed.
    pub is_cut_short: bool,
}

impl Showing<'_> {
    /// Leaves the opinion with the session. Gives the arguments of `finish`, and why it is not to be verified.
    pub async fn claim(&self, mut arguments: Value, session: &mut Session) -> Result<(Value, Option<Fact>), Problem> {
        let records = self.reader.map_or(&[][..], |reader| &reader.records);
        let (mut answer, mut items, mut doubts) = (self.answer(records), Vec::new(), Vec::new());
        for (demand, number) in self.routine.script.requirements.iter().zip(1..) {
            let sql = self.reader.filter(|_| demand.is_read()).and_then(|reader| reader.query_for(demand));
            if let Some(sql) = sql.as_ref().filter(|_| demand.query.is_some())
                && let Ok(drawn) = session.query(sql).await?
            {
                let rows: Vec<_> = drawn.records.iter().take(MOST_TOLD).map(in_one_line).collect();
                answer += &format!("\n{}: {}", demand.quote(), rows.join("; "));
            }
            let receipts = session.writes().receipts();
            let doubt = self.doubt_about(demand, number, receipts);
            let why = self.routine.say(doubt.clone().unwrap_or(RoutineAnswer::AsInTheRun.into()));
            let evidence = played::proofs(number, self.played, receipts);
            items.push(Assessment {
                requirement: number as u32,
                met: doubt.is_none(),
                why,
                evidence,
                sql,
                already: false,
            });
            doubts.extend(doubt);
        }
        let receipts = session.writes().receipts();
        let weaker = self.played.iter().filter(|it| self.routine.depends_on(it)).find_map(|it| it.shortfall(receipts));
        let doubt = weaker.or(self.reader.and_then(Reader::doubt).map(Fact::from)).or(doubts.into_iter().next());
        let excused = |it: &Receipt| Some(Harmless { evidence: it.name.clone(), why: it.harmless.clone()? });
        let harmless = receipts.iter().filter_map(excused).collect();
        session.own_opinion = (!items.is_empty()).then_some(Opinion { items, harmless });
        arguments["answer"] = json!(answer);
        Ok((arguments, doubt))
    }

    fn doubt_about(&self, demand: &Demand, number: usize, receipts: &[Receipt]) -> Option<Fact> {
        let proves = |it: &&Played| it.step.proves.contains(&number) && it.should_write();
        if let Some(shortfall) = self.played.iter().filter(proves).find_map(|it| it.shortfall(receipts)) {
            return Some(shortfall);
        }
        let reached = self.played.last().map_or(0, |last| last.number);
        let (done, left) = self.routine.script.steps.split_at(reached);
        let [has_begun, goes_on] = [done, left].map(|steps| steps.iter().any(|step| step.proves.contains(&number)));
        let doubt = match self.reader {
            _ if self.is_cut_short && (goes_on || !has_begun) => Some(RoutineDoubt::NotReached),
            _ if demand.needs_model => Some(RoutineDoubt::NeedsModel { quote: demand.quote().into() }),
            Some(reader) if demand.is_read() => reader.doubt(),
            None if demand.is_read() => Some(RoutineDoubt::NeedsModel { quote: demand.quote().into() }),
            _ => self.page.and_then(|page| demand.doubt_about(page)),
        };
        doubt.map(Fact::from)
    }

    fn answer(&self, records: &[Record]) -> String {
        let (script, count) = (&self.routine.script, records.len());
        if let Some(answer) = &script.answer {
            let wording = if count == 0 { &answer.empty } else { &answer.found };
            let first = records.first().into_iter().flatten();
            let values = first.map(|(name, value)| (format!("first.{name}"), cell_text(Some(value)).to_string()));
            let values = values.chain([("count".into(), count.to_string())]).collect();
            return fill(wording.get(self.routine.language), &values);
        }
        match (&script.output, records) {
            (None, _) => self.routine.say(RoutineAnswer::Done),
            (Some(rule), []) if rule.query.is_some() => self.routine.say(RoutineAnswer::NoMatches),
            (_, []) => self.routine.say(RoutineAnswer::NoResults),
            (_, [only]) => in_one_line(only),
            (_, [first, ..]) => self.routine.say(RoutineAnswer::Results { count, first: in_one_line(first) }),
        }
    }
}

/// The judge's ending, less the badge if there is a doubt. An answer never says "Done" of what was not proved.
pub fn qualified(mut ending: Ending, doubt: Option<Fact>, routine: &Routine) -> Ending {
    if let Some(doubt) = doubt.clone().filter(|_| matches!(ending.outcome, Outcome::Verified | Outcome::Unverified)) {
        (ending.outcome, ending.problem) = (Outcome::Unverified, Some(Problem::new(ProblemCode::WeakChecks, doubt)));
    }
    match &ending.problem {
        Some(problem) if routine.script.output.is_none() => ending.answer = routine.say(problem.clone()),
        _ => ending.answer.extend(doubt.map(|doubt| format!("\n{}", routine.say(doubt)))),
    }
    ending
}

fn in_one_line(record: &Record) -> String {
    let cells = record.values().map(|value| cell_text(Some(value))).filter(|text| !text.is_empty());
    cells.collect::<Vec<_>>().join(" · ")
}
