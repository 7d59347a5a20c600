//! A fact stands in the cited evidence, and a state on a page as the run left it.

use waymark_protocol::{EvidenceKind, RequirementKind};
use waymark_text::Meaning;

use super::facts::{Remedy, Shortfall};
use super::records::{SAMPLE, copied};
use super::trial::{Point, Proof, Trial};
use crate::checks::Plain;
use crate::evidence::{Exhibit, Line, Role, Showing, terms};

/// A model types no more records than these.
const MOST_RECORDS: usize = 200;

/// A piece of evidence, and its lines that have a value of the result.
pub type Bearing<'a> = (Exhibit<'a>, Vec<Line<'a>>);

impl<'a> Trial<'a> {
    /// Which value answers which of several facts is the examiner's to say. Code sees that none is cited in vain.
    pub fn prove_fact(&self, point: &Point<'a>) -> Proof {
        let is_of_use = |exhibit: &Exhibit| !exhibit.is_own_word() && (exhibit.write().is_none() || exhibit.stands());
        let cited: Vec<_> = point.cited.iter().copied().filter(is_of_use).collect();
        if cited.is_empty() {
            return Err(Shortfall::Unshown.so(Remedy::DoTheRest));
        }
        let accounted = self.accounted();
        let records = self.claim.data.iter().enumerate().filter(|(at, _)| !accounted.contains(at));
        let records = records.map(|(_, record)| copied(record, &self.claim.computed)).filter(|it| !it.is_empty());
        let mut records: Vec<_> = records.take(MOST_RECORDS).collect();
        if let Some(echo) = records.iter().find(|values| self.is_only_an_echo(values)) {
            return Err(Shortfall::OnlyEcho { values: echo.join(" | ") }.so(Remedy::DoTheRest));
        }
        // The examiner is shown the evidence for these. The others are grounded all the same.
        records.truncate(SAMPLE);
        if records.iter().any(|values| self.is_uncited(values)) {
            return Err(Shortfall::NotCited.so(Remedy::DoTheRest));
        }
        let bearing = self.bearing(&cited, &records);
        let has_values = !records.is_empty() || self.own_figures().any(|figure| !self.is_a_count(figure));
        if bearing.is_empty() && has_values {
            let is_other = |other: &&Point| other.at != point.at;
            let others = self.points.iter().filter(is_other).flat_map(|other| other.cited.iter().copied());
            let elsewhere: Vec<_> = others.chain(self.exhibits.iter().copied().filter(|it| it.is_worked())).collect();
            let is_drawn = self.claim.origin.lists.iter().any(|list| cited.iter().any(|it| it.name() == list.name));
            if !is_drawn && self.bearing(&elsewhere, &records).is_empty() {
                return Err(Shortfall::NotCited.so(Remedy::DoTheRest));
            }
        }
        let bearing =
            if bearing.is_empty() { cited.iter().map(|it| self.likeliest(*it, point)).collect() } else { bearing };
        let (exhibits, lines): (Vec<_>, Vec<_>) = bearing.iter().cloned().unzip();
        self.check_dates(point, &exhibits, &lines.concat())?;
        Ok(bearing.iter().rev().map(|(exhibit, lines)| exhibit.citation(lines.first())).collect())
    }

    pub fn prove_state(&self, point: &Point<'a>) -> Proof {
        self.check_writes(point, false)?;
        let is_of_use = |exhibit: &Exhibit| {
            self.is_as_left(*exhibit)
                || exhibit.stands()
                || matches!(exhibit.kind(), EvidenceKind::File | EvidenceKind::Tool)
        };
        let cited: Vec<_> = point.cited.iter().copied().filter(is_of_use).collect();
        if cited.is_empty() {
            let has_page = point.cited.iter().any(|exhibit| exhibit.kind() == EvidenceKind::Page);
            return Err(if has_page { Shortfall::NotAsLeft } else { Shortfall::Unshown }.so(Remedy::DoTheRest));
        }
        self.check_dates(point, &cited, &[])?;
        Ok(cited.into_iter().rev().map(|exhibit| exhibit.citation(self.likeliest(exhibit, point).1.first())).collect())
    }

    /// It is the last look at its address. What was typed into a page that has been left is gone.
    pub fn is_as_left(&self, exhibit: Exhibit) -> bool {
        let Some(page) = exhibit.piece() else { return exhibit.list().is_some_and(|list| list.is_shown()) };
        let mut later = self.judge.pieces.pages().skip_while(|other| !std::ptr::eq(*other, page)).skip(1).peekable();
        let has_entries = || exhibit.lines().any(|line| line.role == Role::Field && line.is_echo);
        let is_lost = || has_entries() && self.asks_for(RequirementKind::Change) == 0;
        page.url().is_some() && (later.peek().is_none() || later.all(|other| other.url() != page.url()) && !is_lost())
    }

    /// Whether it stands only in evidence that no requirement cites. One that stands nowhere is not grounded.
    fn is_uncited(&self, values: &[String]) -> bool {
        let holds = |exhibit: &Exhibit| !exhibit.is_own_word() && exhibit.holding(values).is_some();
        let cited = self.points.iter().flat_map(|point| &point.cited);
        let worked = self.exhibits.iter().filter(|exhibit| exhibit.is_worked());
        !cited.chain(worked).any(holds) && self.exhibits.iter().any(holds)
    }

    fn is_only_an_echo(&self, values: &[String]) -> bool {
        let typed: Vec<_> = self.case.typed.iter().map(|text| Plain::new(text)).collect();
        // A table may say in its only row that it found nothing for what was typed.
        let is_a_notice = |line: &Line| {
            line.cells.iter().filter(|cell| !cell.is_empty()).count() == 1 && Meaning::Nothing.is_in(&line.text())
        };
        let is_shown = |exhibit: &Exhibit| {
            let lines = exhibit.holding(values).unwrap_or_default();
            !exhibit.is_own_word() && lines.iter().any(|line| !line.is_echo && !is_a_notice(line))
        };
        values.iter().all(|value| typed.iter().any(|typed| typed.holds(&Plain::new(value))))
            && !self.exhibits.iter().any(is_shown)
    }

    /// Those that have one of the records, or else a figure of the answer.
    fn bearing(&self, exhibits: &[Exhibit<'a>], records: &[Vec<String>]) -> Vec<Bearing<'a>> {
        let figures: Vec<_> = self.own_figures().collect();
        let has_figure = |line: &Line| {
            let text = line.text();
            let shown = Showing::new(&text, true, self.judge.today);
            figures.iter().any(|figure| shown.shows(figure))
        };
        let lines = |exhibit: &Exhibit<'a>| match records {
            [] if figures.is_empty() => Vec::new(),
            [] => exhibit.lines().filter(has_figure).take(SAMPLE).collect(),
            _ => records.iter().filter_map(|values| exhibit.holding(values)).flatten().collect(),
        };
        exhibits.iter().map(|exhibit| (*exhibit, lines(exhibit))).filter(|(_, lines)| !lines.is_empty()).collect()
    }

    /// With the line that shares most words with the requirement and the answer, for the box on the screenshot.
    fn likeliest(&self, exhibit: Exhibit<'a>, point: &Point) -> Bearing<'a> {
        let wanted = terms(&format!("{} {}", point.requirement.quote, self.claim.answer));
        let shared = |line: &Line| terms(&line.text()).intersection(&wanted).filter(|term| term.len() > 3).count();
        let lines = exhibit.lines().take(1_000).map(|line| (shared(&line), line)).filter(|(shared, _)| *shared > 0);
        (
            exhibit,
            lines.min_by_key(|(shared, _)| std::cmp::Reverse(*shared)).map(|(_, line)| line).into_iter().collect(),
        )
    }
}
