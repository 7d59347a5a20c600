//! Where each typed record comes from: one row, one item's own page, or what code worked out.

use waymark_protocol::registry::Finish;
use waymark_protocol::{Fact, Passage, Record, Source};

use super::pairing::same;
use super::trial::Trial;
use crate::checks::{Evidence, Plain, asks_for_former, is_gap};
use crate::evidence::{Exhibit, Figure, Kind, Line, Pieces, Role, is_own_file, text_of};

/// How many records stand for a result where evidence is searched row by row.
pub const SAMPLE: usize = 5;
/// So many records that are on no page end the search for their pages.
const MOST_MISSES: usize = 20;

/// Without its gaps.
pub fn values(record: &Record) -> Vec<String> {
    copied(record, &[])
}

pub fn copied(record: &Record, computed: &[String]) -> Vec<String> {
    record
        .iter()
        .filter(|(field, value)| !computed.contains(field) && !is_gap(value))
        .map(|(_, it)| text_of(it))
        .collect()
}

/// Adds each record that is spread over one page to the rows, so that it is grounded like any other.
pub fn find_own_pages(claim: &Finish, pieces: &Pieces, evidence: &mut Evidence) {
    let grounds = evidence.ground(&claim.data, &claim.computed);
    let unplaced = claim.data.iter().zip(grounds).filter(|(_, ground)| ground.is_err());
    let mut misses = 0;
    for (record, _) in unplaced {
        let mut record = record.clone();
        record.retain(|field, value| !claim.computed.contains(field) && !is_gap(value));
        match pieces.iter().rev().map(Exhibit::Piece).find_map(|page| on_own_page(&record, page)) {
            Some(line) => {
                evidence.add(&[Passage { cells: values(&record), rect: line.at.1, ..Passage::default() }], line.at.0)
            }
            None if misses == MOST_MISSES => return,
            None => misses += 1,
        }
    }
}

/// The line of its first value. Rows of one table may lend values only from the same column, as a table of
/// properties does, so that one item's name never goes with the next one's price.
fn on_own_page<'a>(record: &Record, page: Exhibit<'a>) -> Option<Line<'a>> {
    if page.is_own_word() || page.is_worked() {
        return None;
    }
    let is_of_the_item = |line: &Line| !matches!(line.role, Role::Aside | Role::Control);
    let mut places = Vec::new();
    for (field, value) in record {
        let (text, value) = (text_of(value), Plain::new(&text_of(value)));
        let mut lines = page.holding_each(&text).filter(is_of_the_item).filter_map(|line| {
            let cells = if asks_for_former(field) && !line.struck.is_empty() { &line.struck } else { &line.cells };
            let column = cells.iter().position(|cell| Plain::new(cell).holds(&value));
            (column.is_some() || Plain::new(&cells.join(" ")).holds(&value)).then_some((line, column))
        });
        let first = lines.next()?;
        places.push(if first.0.is_a_row() { lines.find(|(line, _)| !line.is_a_row()).unwrap_or(first) } else { first });
    }
    let clash = |(one, column): &(Line, Option<usize>), (other, other_column): &(Line, Option<usize>)| {
        one.is_a_row()
            && one.role == other.role
            && one.cells != other.cells
            && (column != other_column || *column == Some(0))
    };
    // A search's heading names what was typed, and that is no reason to take the rows below for it.
    let has_its_own = places.iter().any(|(line, _)| !line.is_a_row() && !line.is_echo);
    let is_only_searched = !has_its_own && places.iter().filter(|(line, _)| line.is_a_row()).count() == 1;
    let is_one_item = !is_only_searched && !places.iter().any(|one| places.iter().any(|other| clash(one, other)));
    places.into_iter().next().map(|(line, _)| line).filter(|_| is_one_item)
}

impl Trial<'_> {
    /// For each record where it was seen, and what is wrong with the first that has no source.
    pub fn ground(&self) -> (Vec<Option<Source>>, Option<Fact>) {
        let Finish { data, computed, origin, .. } = self.claim;
        if let Some(sources) = &origin.sources {
            let own = origin.lists.iter().find(|list| is_own_file(list));
            return (sources.clone(), own.and_then(|list| list.gap.clone()));
        }
        let whole = self.judge.evidence.ground(data, &[]);
        if whole.iter().all(Result::is_ok) {
            return (whole.into_iter().flatten().collect(), None);
        }
        let (accounted, mut makers) = (self.accounted(), self.witnesses());
        makers.retain(|exhibit| exhibit.is_worked() || exhibit.stands());
        let (mut sources, mut fault) = (Vec::new(), None);
        for (at, (whole, rest)) in whole.into_iter().zip(self.judge.evidence.ground(data, computed)).enumerate() {
            let is_made = |values: Vec<String>| makers.iter().any(|maker| self.made(*maker, &values));
            let mut worked = data[at].iter().filter(|(field, value)| computed.contains(field) && !is_gap(value));
            let is_a_count = |value: &str| Figure::sole(value).is_some_and(|figure| self.is_a_count(&figure));
            let is_row = || accounted.contains(&at) && self.is_within_its_row(at);
            sources.push(match (whole, rest) {
                (Ok(source), _) => source,
                (_, rest) if fault.is_some() => rest.ok().flatten(),
                (_, Ok(source)) if worked.all(|(_, it)| is_a_count(&text_of(it)) || is_made(vec![text_of(it)])) => {
                    source
                }
                _ if is_row() || is_made(values(&data[at])) => None,
                (Err(finding), rest) => {
                    fault = Some(finding.into());
                    rest.ok().flatten()
                }
            });
        }
        (sources, fault)
    }

    /// Whether the row of a query that it is paired with has all its values.
    fn is_within_its_row(&self, record: usize) -> bool {
        self.points.iter().any(|point| {
            let row = point.pairing.records.iter().position(|paired| *paired == Some(record));
            let (Some(row), Some(Ok(rows))) = (row, &point.rows) else { return false };
            let cells = rows.filled(row).into_iter().chain(rows.source(row).map(|source| source.text.clone()));
            has_all(&Vec::from_iter(cells), &values(&self.claim.data[record])) && self.check_query(rows).is_ok()
        })
    }

    /// Whether one row of a query, Python's output or a saved write has all these values.
    fn made(&self, maker: Exhibit, values: &[String]) -> bool {
        let cells = |line: Line| Vec::from_iter(line.cells.into_iter().map(String::from));
        let is_given = values.iter().flat_map(|value| Figure::all(value)).any(|it| self.is_given_to(maker, &it));
        match maker.piece().map(|piece| &piece.kind) {
            Some(Kind::Query { .. }) => maker.lines().any(|line| has_all(&cells(line), values)),
            Some(Kind::Python { code }) if is_given || values.iter().all(|value| code.contains(value)) => false,
            _ => has_all(&Vec::from_iter(maker.lines().take(1_000).flat_map(cells)), values),
        }
    }
}

fn has_all(cells: &[String], values: &[String]) -> bool {
    let text = Plain::new(&cells.join(" | "));
    values.iter().all(|value| text.holds(&Plain::new(value)) || cells.iter().any(|cell| same(cell, value)))
}
