//! Decides on a request to finish. This is the only place where a run becomes verified, and it is pure.

mod case;
mod change;
mod dates;
mod fact;
mod facts;
mod impossible;
mod list;
mod pairing;
mod queried;
mod records;
mod ruling;
mod sources;
#[cfg(test)]
mod tests;
mod trial;

use jiff::civil::Date;
use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Author, Cell, Check, CheckResult, Observation, Passage, Receipt, Report, Requirement, RequirementKind, Row, Survey,
    Task, Verdict,
};

pub use self::case::{Case, Decision, Hearing};
pub use self::facts::Ruling;
use crate::checks;
use crate::checks::{Evidence, Facts, FileTexts, Ledger, Sighting};
use crate::evidence::{self, Exhibit, Focus, Pieces, terms};
use crate::lists::{Lists, RowParts};

pub struct Judge {
    /// Every row and passage, in which records are grounded.
    pub evidence: Evidence,
    pub pieces: Pieces,
    /// The files that checks name, as they stand.
    pub files: FileTexts,
    pub task: String,
    /// What else was said in the conversation.
    heard: Vec<String>,
    /// What was written for this same task, by the runs that this one goes on from.
    written: Vec<Receipt>,
    today: Date,
    /// No model chooses the steps, so there is nobody to send a result back to.
    is_replay: bool,
    ledger: Ledger,
    requirements: Vec<Requirement>,
    /// Refusals in a row between which neither the page nor the set of met checks changed.
    refusals: (u32, Vec<bool>),
    times_sent_back: u32,
}

impl Judge {
    pub fn new(task: &Task, author: Author, today: Date) -> Self {
        Self {
            evidence: Evidence::default(),
            pieces: Pieces::default(),
            files: FileTexts::new(),
            task: task.text.clone(),
            heard: Vec::new(),
            written: Vec::new(),
            today,
            is_replay: author == Author::Routine,
            ledger: Ledger::new(author, &task.checks),
            requirements: Vec::new(),
            refusals: (0, Vec::new()),
            times_sent_back: 0,
        }
    }

    /// Whether an examiner has a say. Checks that the model did not choose take its place, unless a routine's
    /// requirements come with them.
    pub fn is_examined(&self) -> bool {
        !self.is_replay && (!self.ledger.is_given() || !self.requirements.is_empty())
    }

    /// From now on a model chooses the steps.
    pub fn hand_over(&mut self) {
        self.is_replay = false;
    }

    pub fn require(&mut self, requirements: Vec<Requirement>) {
        self.requirements = requirements;
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }

    /// A correction, an answer or an earlier turn, whose figures the result may repeat.
    pub fn hear(&mut self, text: &str) {
        self.heard.push(text.into());
    }

    /// Takes the evidence of earlier turns: their lists, and the writes that count towards this task.
    pub fn inherit(&mut self, lists: &Lists, written: Vec<Receipt>) {
        let row = |RowParts { words, struck, addresses, at: (sighting, rect) }: RowParts| {
            let cells = (words.into_iter().map(|text| Cell { text: text.into(), ..Cell::default() }))
                .chain(struck.into_iter().map(|text| Cell { struck: Some(text.into()), ..Cell::default() }))
                .chain(addresses.into_iter().map(|link| Cell { link: Some(link.into()), ..Cell::default() }));
            (Row { cells: cells.collect(), rect, key: None }, sighting)
        };
        for (list, run) in lists.iter().filter_map(|list| Some((list, list.earlier()?))) {
            self.evidence.add_earlier(run, list.word_columns().map(String::from).collect(), list.parts().map(row));
        }
        self.written = written;
    }

    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.ledger.entries().iter().map(|(_, check)| check)
    }

    /// The files that checks name.
    pub fn file_paths(&self) -> Vec<String> {
        let path = |check: &Check| if let Check::File { path, .. } = check { Some(path.clone()) } else { None };
        self.checks().filter_map(path).collect()
    }

    pub fn has_checks(&self) -> bool {
        !self.ledger.entries().is_empty()
    }

    pub fn state(&mut self, stated: Vec<(Author, Check)>, has_acted: bool, reason: Option<&str>) -> Report {
        match self.ledger.state(stated, has_acted, reason.is_some_and(|reason| !reason.trim().is_empty())) {
            Ok(summary) => Report::new(Verdict::Answered, summary),
            Err(reason) => Report::refused(reason),
        }
    }

    /// Of an action, or a call that wrote in the workspace.
    pub fn note(&mut self, report: &Report) {
        if report.verdict == Verdict::Changed {
            self.refusals.0 = 0;
        }
    }

    pub fn see(&mut self, page: &Observation, at: Sighting, typed: &[String]) {
        self.evidence.add(&page.passages, at);
        self.pieces.see(page, at, typed);
    }

    pub fn see_whole(&mut self, page: &Survey, at: Sighting, typed: &[String]) {
        self.evidence.add(&page.passages, at);
        if page.abridged.is_none() {
            self.pieces.see_whole(page, at, typed);
        }
    }

    /// What a tool read of the page that is open.
    pub fn see_more(&mut self, passages: &[Passage], at: Sighting, typed: &[String]) {
        self.evidence.add(passages, at);
        self.pieces.see_more(passages, at, typed);
    }

    /// Comes before a claim's checks are judged. It names the pieces, and finds the records that have their own pages.
    pub fn prepare(&mut self, claim: &Finish, lists: &mut Lists) {
        self.pieces.name_all(lists);
        if claim.origin.sources.is_none() {
            records::find_own_pages(claim, &self.pieces, &mut self.evidence);
        }
    }

    pub fn results(&self, page: &Survey, request: &Finish) -> Vec<CheckResult> {
        let checks = self.ledger.entries();
        let of_query: Vec<_> = checks.iter().map(|(author, check)| queried::judge(*author, check, request)).collect();
        let rest: Vec<_> =
            checks.iter().zip(&of_query).filter(|(_, it)| it.is_none()).map(|(it, _)| it.clone()).collect();
        let Finish { data, computed, .. } = request;
        let facts = Facts { page, evidence: &self.evidence, data, computed, files: &self.files };
        let mut rest = checks::judge(&rest, &facts).into_iter();
        of_query.into_iter().filter_map(|result| result.or_else(|| rest.next())).collect()
    }

    /// Whether the decision depends on what an examiner says.
    pub fn wants_opinion(&self, claim: &Finish, case: &Case) -> bool {
        self.is_examined() && self.asks_something() && !claim.gave_up && case.checks.iter().all(|check| check.met)
    }

    /// The evidence for the examiner, in at most so many characters.
    pub fn brief(&self, claim: &Finish, case: &Case, chars: usize) -> String {
        let records: Vec<_> = claim.data.iter().take(records::SAMPLE).map(records::values).collect();
        let dates = self.requirements.iter().flat_map(|requirement| requirement.dates.iter().cloned());
        let focus = Focus {
            asked: terms(&self.said().map(String::from).chain(dates).collect::<Vec<_>>().join("\n")),
            claimed: terms(&format!("{}\n{}", claim.answer, records.concat().join("\n"))),
            records,
            queried: claim.origin.lists.iter().map(|list| list.name.as_str()).collect(),
            rests_on_pages: self
                .requirements
                .iter()
                .any(|requirement| matches!(requirement.kind, RequirementKind::Fact | RequirementKind::State)),
        };
        evidence::brief(&self.exhibits(case), &focus, chars)
    }

    fn asks_something(&self) -> bool {
        self.requirements.iter().any(|requirement| requirement.kind != RequirementKind::Context)
    }

    fn said(&self) -> impl Iterator<Item = &str> {
        [&self.task].into_iter().chain(&self.heard).map(String::as_str)
    }

    fn exhibits<'a>(&'a self, case: &Case<'a>) -> Vec<Exhibit<'a>> {
        let writes =
            self.written.iter().chain(case.receipts).filter(|receipt| !receipt.is_withdrawn()).map(Exhibit::Write);
        self.pieces.iter().map(Exhibit::Piece).chain(case.lists.iter().map(Exhibit::List)).chain(writes).collect()
    }
}
