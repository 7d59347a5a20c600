//! What the judge is handed at a request to finish, and what it hands back.

use std::collections::HashMap;

use waymark_protocol::{
    Assessment, Called, CheckResult, EvidenceName, Fact, Opinion, Receipt, Requirement, RequirementKind,
    RequirementResult,
};

use super::facts::{Remedy, Shortfall};
use crate::lists::{Drawn, Lists};

/// The parts of a run that others keep.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// As judged on the last page.
    pub checks: &'a [CheckResult],
    pub lists: &'a Lists,
    pub receipts: &'a [Receipt],
    /// Every text that the agent typed or picked, in order.
    pub typed: &'a [String],
}

/// An examiner's opinion, and what came of each of its queries.
#[derive(Default)]
pub struct Hearing {
    pub opinion: Opinion,
    /// By their SQL.
    pub drawn: HashMap<String, Result<Drawn, Fact>>,
}

pub struct Decision {
    pub called: Called,
    pub requirements: Vec<RequirementResult>,
    /// Once the run ends, the writes that nothing asked for, each with why it is harmless.
    pub side_effects: Vec<(EvidenceName, Option<String>)>,
}

/// Something that is not proved. Without a remedy it is not worth sending back.
#[derive(Clone, PartialEq)]
pub struct Gap {
    pub why: Fact,
    pub remedy: Option<Remedy>,
}

waymark_protocol::worded! {
    enum OpinionFault {
        Skipped { number: usize } => "it has no item for requirement {number}", "没有对第 {number} 项要求作出判断";
        Uncited { number: usize } => "requirement {number} is met, with no evidence named", "第 {number} 项要求没有引用证据";
        BadQuery { number: usize, cause: Fact } => "the sql for requirement {number} failed: {cause}", "第 {number} 项要求的查询失败：{cause}";
    }
}

impl Hearing {
    /// What the examiner itself could mend, if it were asked again.
    pub fn fault(&self, requirements: &[Requirement]) -> Option<Fact> {
        let asked = (1..).zip(requirements).filter(|(_, it)| it.kind != RequirementKind::Context);
        let fault = |number: usize| match self.item(number) {
            None => Some(OpinionFault::Skipped { number }),
            Some(item) if !item.met => None,
            Some(item) => match self.query(item) {
                Some((_, Err(cause))) => Some(OpinionFault::BadQuery { number, cause: cause.clone() }),
                None if item.evidence.is_empty() => Some(OpinionFault::Uncited { number }),
                _ => None,
            },
        };
        asked.map(|(number, _)| number).find_map(fault).map(Fact::from)
    }

    /// Of two for one requirement, the one that withholds.
    pub(super) fn item(&self, number: usize) -> Option<&Assessment> {
        self.opinion.items.iter().filter(|item| item.requirement as usize == number).min_by_key(|item| item.met)
    }

    pub(super) fn query<'a>(&'a self, item: &'a Assessment) -> Option<(&'a str, &'a Result<Drawn, Fact>)> {
        let sql = item.sql.as_deref().filter(|sql| !sql.trim().is_empty())?;
        Some((sql, self.drawn.get(sql)?))
    }

    pub(super) fn excuse(&self, name: &str) -> Option<&str> {
        self.opinion.harmless.iter().find(|it| names(&it.evidence, name)).map(|it| it.why.as_str())
    }
}

/// A model may write e3 as `[E3]`.
pub fn names(cited: &str, name: &str) -> bool {
    !name.is_empty() && cited.trim_matches(|sign: char| !sign.is_ascii_alphanumeric()).eq_ignore_ascii_case(name)
}

impl Shortfall {
    pub fn so(self, remedy: Remedy) -> Gap {
        Gap { why: self.into(), remedy: Some(remedy) }
    }

    pub fn for_good(self) -> Gap {
        Gap { why: self.into(), remedy: None }
    }
}
