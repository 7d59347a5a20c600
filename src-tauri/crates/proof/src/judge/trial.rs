//! One claim held against the evidence: each requirement by the rule for its kind, and then what holds for all.

use std::collections::HashSet;

use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Assessment, Citation, EvidenceName, Fact, ProofState, Receipt, Requirement, RequirementKind, RequirementResult,
    Source, WriteState,
};
use waymark_text::excerpt;

use super::case::{Gap, names};
use super::facts::{Grounds, Remedy, Ruling, Shortfall};
use super::pairing::{Pairing, Rows};
use super::{Case, Hearing, Judge, change};
use crate::checks::Sighting;
use crate::evidence::{Exhibit, Figure, Piece};
use crate::requirements::{self, settle};

const MOST_CITATIONS: usize = 60;

pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub claim: &'a Finish,
    pub case: &'a Case<'a>,
    pub hearing: Option<&'a Hearing>,
    /// The examiner's queries and the claim's are among them, with no names.
    pub exhibits: Vec<Exhibit<'a>>,
    /// Those of the answer.
    pub figures: Vec<Figure>,
    /// The requirements that have an item.
    pub points: Vec<Point<'a>>,
}

/// A requirement, and what the examiner offers for it.
pub struct Point<'a> {
    pub at: usize,
    pub requirement: &'a Requirement,
    pub item: &'a Assessment,
    pub cited: Vec<Exhibit<'a>>,
    /// What its query gave.
    pub rows: Option<Result<Rows<'a>, Fact>>,
    /// For a list, which records those rows are.
    pub pairing: Pairing,
}

#[derive(Default)]
pub struct Findings {
    pub requirements: Vec<RequirementResult>,
    /// All that withholds the badge.
    pub gaps: Vec<Gap>,
    /// Why a record cannot have been seen.
    pub ungrounded: Option<Fact>,
    pub sources: Vec<Option<Source>>,
    pub side_effects: Vec<(EvidenceName, Option<String>)>,
    /// A change that was asked for stands refused.
    pub is_refused: bool,
}

pub type Proof = Result<Vec<Citation>, Gap>;

impl<'a> Trial<'a> {
    pub fn hold(judge: &Judge, claim: &Finish, case: &Case, hearing: Option<&Hearing>) -> Findings {
        let drawn = hearing.iter().flat_map(|hearing| &hearing.drawn);
        let queries = drawn.filter_map(|(sql, drawn)| Piece::of_query(sql, drawn.as_ref().ok()?, Sighting::default()));
        let queries: Vec<_> = queries.chain(Piece::of_claim(claim)).collect();
        let exhibits = judge.exhibits(case).into_iter().chain(queries.iter().map(Exhibit::Piece)).collect();
        let figures = Figure::claimed(&claim.answer);
        let mut trial = Trial { judge, claim, case, hearing, exhibits, figures, points: Vec::new() };
        trial.points = judge.requirements.iter().enumerate().filter_map(|(at, it)| trial.point(at, it)).collect();
        trial.findings()
    }

    fn point(&self, at: usize, requirement: &'a Requirement) -> Option<Point<'a>> {
        let hearing = self.hearing?;
        let item = hearing.item(at + 1)?;
        let mut rows =
            hearing.query(item).map(|(sql, drawn)| drawn.as_ref().map(|it| Rows::of(sql, it)).map_err(Fact::clone));
        let is_a_list = requirement.kind == RequirementKind::List;
        if is_a_list && rows.is_none() {
            rows = Rows::of_claim(self.claim).map(Ok);
        }
        let is_cited = |exhibit: &&Exhibit| {
            let is_implied = self.judge.is_replay && exhibit.write().is_none() && !exhibit.name().is_empty();
            is_implied || item.evidence.iter().any(|cited| names(cited, exhibit.name()))
        };
        let pairing = match &rows {
            Some(Ok(rows)) if is_a_list && item.met => rows.pair(self.claim),
            _ => Pairing::default(),
        };
        Some(Point {
            at,
            requirement,
            item,
            cited: self.exhibits.iter().filter(is_cited).copied().collect(),
            rows,
            pairing,
        })
    }

    fn findings(&self) -> Findings {
        let (sources, ungrounded) = self.ground();
        let mut findings = Findings { sources, ..Findings::default() };
        findings.requirements = requirements::open(&self.judge.requirements);
        let spelt = || Some(self.spelt_in_claim()?.so(Remedy::Copy));
        let copied = ungrounded.clone().map(|why| Gap { why, remedy: Some(Remedy::Copy) });
        let of_claim = copied.or_else(spelt).or_else(|| Some(self.unsourced()?.so(Remedy::Copy)));
        findings.ungrounded = ungrounded;
        match self.hearing.filter(|_| self.judge.asks_something()) {
            Some(hearing) => self.weigh(hearing, of_claim.as_ref(), &mut findings),
            None => findings.gaps.extend(self.writes().filter_map(|receipt| change::flaw(receipt, false))),
        }
        let is_told = |gap: &Gap| findings.requirements.iter().any(|result| result.fact.as_ref() == Some(&gap.why));
        let of_claim = of_claim.filter(|gap| !is_told(gap));
        findings.gaps.extend(of_claim);
        findings
    }

    fn weigh(&self, hearing: &Hearing, of_claim: Option<&Gap>, findings: &mut Findings) {
        let mut used: HashSet<_> = self.points.iter().flat_map(|it| &it.cited).map(|it| it.name()).collect();
        let mut lacks_a_change = false;
        for (at, result) in findings.requirements.iter_mut().enumerate() {
            let kind = result.requirement.kind;
            if kind == RequirementKind::Context {
                settle(result, ProofState::NotChecked, Grounds::AsksNothing.into());
                continue;
            }
            let point = self.points.iter().find(|point| point.at == at);
            let proof = point.map_or(Err(Shortfall::Unassessed.for_good()), |point| self.prove(point, &mut used));
            // A value that has no source spoils what was to be found out, and leaves a change as it is.
            let is_read = matches!(kind, RequirementKind::Fact | RequirementKind::List);
            match proof.and_then(|cited| of_claim.filter(|_| is_read).map_or(Ok(cited), |gap| Err(gap.clone()))) {
                Ok(mut evidence) => {
                    evidence.truncate(MOST_CITATIONS);
                    result.evidence = evidence;
                    result.sql = point.and_then(|point| Some(point.rows.as_ref()?.as_ref().ok()?.sql.into()));
                    settle(result, ProofState::Proved, point.and_then(Point::why).unwrap_or(Grounds::Shown.into()));
                }
                Err(Gap { why, remedy }) => {
                    lacks_a_change |= kind == RequirementKind::Change;
                    let shown = point.filter(|point| point.item.already).into_iter().flat_map(|point| &point.cited);
                    result.evidence = shown.filter(|it| self.is_as_left(**it)).map(|it| it.citation(None)).collect();
                    settle(result, ProofState::Unproved, why.clone());
                    let why = Ruling::Of { quote: result.requirement.quote.clone(), why }.into();
                    findings.gaps.push(Gap { why, remedy });
                }
            }
        }
        for receipt in self.writes() {
            let excuse = hearing.excuse(&receipt.name);
            findings.is_refused |= lacks_a_change && receipt.state == WriteState::Refused && excuse.is_none();
            if used.contains(&*receipt.name) || matches!(receipt.state, WriteState::Unsent | WriteState::Declined) {
                continue;
            }
            if receipt.state != WriteState::Refused {
                findings.side_effects.push((receipt.name.clone(), excuse.map(|why| excerpt(why, 300))));
            }
            let (control, record) = (receipt.control.clone(), receipt.record.clone());
            let gap = change::flaw(receipt, false).unwrap_or(Shortfall::SideEffect { control, record }.for_good());
            findings.gaps.extend(excuse.is_none().then_some(gap));
        }
    }

    /// `used` gains the writes that a query's rows account for.
    fn prove(&self, point: &Point<'a>, used: &mut HashSet<&'a str>) -> Proof {
        let proof = match point.requirement.kind {
            RequirementKind::Change => self.prove_change(point, used),
            RequirementKind::List if point.item.met => self.prove_list(point),
            RequirementKind::Fact if point.item.met => self.prove_fact(point),
            _ => self.prove_state(point),
        };
        if point.item.met {
            return proof;
        }
        let own = proof.err().filter(|_| point.requirement.kind == RequirementKind::Change);
        let own = own.unwrap_or(Shortfall::Unshown.so(Remedy::DoTheRest));
        Err(Gap { why: point.why().unwrap_or(own.why), ..own })
    }

    /// Those that nothing later mended or undid.
    pub fn writes(&self) -> impl Iterator<Item = &'a Receipt> {
        self.exhibits.iter().filter_map(|it| it.write()).filter(|receipt| receipt.superseded_by.is_none())
    }

    pub fn asks_for(&self, kind: RequirementKind) -> usize {
        self.judge.requirements.iter().filter(|requirement| requirement.kind == kind).count()
    }

    pub fn named(&self, name: &str) -> Option<Exhibit<'a>> {
        self.exhibits.iter().copied().find(|exhibit| exhibit.name() == name)
    }
}

impl Point<'_> {
    fn why(&self) -> Option<Fact> {
        let why = excerpt(&self.item.why, 500);
        (!why.is_empty()).then(|| Fact::verbatim(why.trim_end_matches(['.', '。'])))
    }
}
