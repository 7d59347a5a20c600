//! A list is proved by a query over all of it that gives the result, or by the site's own total or order.

use std::collections::HashSet;

use waymark_protocol::{Citation, RequirementKind};
use waymark_text::{Meaning, fold, value};

use super::case::Gap;
use super::facts::{Remedy, Shortfall};
use super::pairing::Rows;
use super::records::values;
use super::trial::{Point, Proof, Trial};
use crate::checks::Plain;
use crate::evidence::{Exhibit, Figure, FileRole, Line, Role, Showing, Terms, spells_out, terms};
use crate::lists::{List, extent};
use crate::query::{self, Lead};

/// As many rows as an answer can name in its own words.
const MOST_TOLD: usize = 200;
const MOST_SPARES_TRIED: usize = 20;

impl<'a> Trial<'a> {
    pub fn prove_list(&self, point: &Point<'a>) -> Proof {
        let rows = match &point.rows {
            Some(Ok(rows)) => rows,
            Some(Err(cause)) => return Err(Shortfall::QueryFailed { cause: cause.clone() }.so(Remedy::Collect)),
            None => return self.prove_without_query(point),
        };
        self.check_query(rows)?;
        let lists: Vec<_> = rows.origin.lists.iter().filter_map(|list| self.named(&list.name)).collect();
        match (rows.check_whole(), lists.first().and_then(|list| list.list())) {
            (Err(_), Some(list)) if query::is_a_plain_count(rows.sql) && self.tells_total_of(list) => {}
            (Err(_), Some(list)) if self.needs_only_its_start(point, rows, list) => {
                self.check_result(point, rows, &lists)?
            }
            (whole, _) => whole.and_then(|()| self.check_result(point, rows, &lists))?,
        }
        self.check_dates(point, &lists, &[])?;
        let first = rows.source(0).filter(|_| lists.len() == 1);
        let cite = |list: &Exhibit| {
            let citation = list.citation(None);
            Citation { source: first.cloned().unwrap_or(citation.source), ..citation }
        };
        Ok(lists.iter().map(cite).collect())
    }

    /// None missing, none twice, and none that was not asked for.
    fn check_result(&self, point: &Point, rows: &Rows, lists: &[Exhibit]) -> Result<(), Gap> {
        let gives = |at: usize| Shortfall::Gives { row: rows.text(at) }.so(Remedy::Correct);
        if rows.is_one_total() {
            let is_given = point.pairing.is_whole() && self.own_figures().next().is_none();
            return if is_given || self.tells(rows, 0, lists) { Ok(()) } else { Err(gives(0)) };
        }
        let accounted = self.accounted();
        if !point.pairing.is_whole() {
            let paired = || point.pairing.records.iter().flatten();
            let has_records = paired().any(|record| !accounted.contains(record));
            let is_told = || rows.len() <= MOST_TOLD && (0..rows.len()).all(|at| self.tells(rows, at, lists));
            let is_counted = || Meaning::Tally.is_in(&point.requirement.quote) && self.tells_count(rows.len());
            let is_filed = || point.cited.iter().any(|file| self.is_in_file(rows, *file));
            if has_records || !(is_told() || is_counted() || is_filed()) {
                let at = point.pairing.records.iter().position(Option::is_none).unwrap_or_default();
                let missing = Shortfall::Missing { rows: rows.len(), found: paired().count(), row: rows.text(at) };
                return Err(if rows.len() == 1 { gives(0) } else { missing.so(Remedy::Correct) });
            }
        }
        // A count may come with the rows that it counted, and any other requirement with a record of its own.
        let totals = self.points.iter().filter(|it| matches!(&it.rows, Some(Ok(rows)) if rows.is_one_total())).count();
        if totals > 0 && rows.len() == 1 && self.tells(rows, 0, lists) {
            return Ok(());
        }
        if rows.len() == 1 && self.tells_another(rows, lists) && !self.tells(rows, 0, lists) {
            return Err(gives(0));
        }
        let others = self.asks_for(RequirementKind::Fact) + self.asks_for(RequirementKind::Change);
        let spares = (0..self.claim.data.len()).filter(|record| !accounted.contains(record)).take(MOST_SPARES_TRIED);
        let mut spares = spares.map(|record| (record, values(&self.claim.data[record]))).filter(|(_, values)| {
            !values.is_empty() && (others + totals == 0 || lists.iter().any(|list| list.holding(values).is_some()))
        });
        let surplus =
            spares.nth(others).map(|(at, values)| Shortfall::Surplus { record: at + 1, values: values.join(" | ") });
        surplus.map_or(Ok(()), |surplus| Err(surplus.so(Remedy::Correct)))
    }

    /// The records that some query gives, with all its other rows.
    pub fn accounted(&self) -> HashSet<usize> {
        let whole = self.points.iter().filter(|point| point.pairing.is_whole());
        whole.flat_map(|point| point.pairing.records.iter().flatten().copied()).collect()
    }

    /// Whether the answer's own words give this row.
    fn tells(&self, rows: &Rows, at: usize, lists: &[Exhibit]) -> bool {
        let cells = rows.filled(at);
        let (figures, names): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| Figure::sole(cell).is_some());
        let count_in = |cell: &str| Figure::sole(cell)?.count();
        let has_figure = |cell: &&String| {
            let shown = Showing::new(cell, rows.source(at).is_none(), self.judge.today);
            self.figures.iter().any(|figure| shown.shows(figure))
                || count_in(cell).is_some_and(|it| self.tells_count(it))
        };
        let (answer, task) = (Plain::new(&self.claim.answer), Plain::new(&self.judge.task));
        let is_in = |text: &Plain, name: &str| text.holds(&Plain::new(name));
        if names.is_empty() || rows.source(at).is_none() && rows.len() > 1 && !figures.is_empty() {
            return figures.iter().any(has_figure);
        } else if rows.source(at).is_none() {
            let is_asked = names.iter().all(|name| is_in(&task, name));
            let is_named = names.iter().any(|name| is_in(&answer, name) && !is_in(&task, name));
            return is_named
                || is_asked && (figures.iter().any(has_figure) || figures.is_empty() && is_in(&answer, names[0]));
        }
        let others = (0..rows.len()).filter(|other| *other != at).map(|other| rows.text(other));
        let others = fold(&others.filter(|other| *other != rows.text(at)).collect::<Vec<_>>().join("\n"));
        let is_its_own = |word: &String| {
            let all = || lists.iter().flat_map(|list| list.lines());
            let having = all().filter(|row| fold(&row.text()).contains(word)).count();
            !others.contains(word) && having <= (all().count() / 4).max(1)
        };
        let (told, asked) = (terms(&self.claim.answer), terms(&self.judge.task));
        let words =
            names.iter().flat_map(|name| terms(name)).filter(|word| told.contains(word) && !asked.contains(word));
        let whole = names.iter().filter(|name| is_in(&answer, name)).map(|name| fold(name));
        let is_telling =
            |cell: &&&String| count_in(cell).is_none_or(|count| count >= 100) && !others.contains(&fold(cell));
        cells.len() == 1 && is_in(&answer, &cells[0])
            || whole.chain(words.filter(|word| word.len() > 2)).any(|word| is_its_own(&word))
            || figures.iter().filter(is_telling).any(has_figure)
    }

    /// Whether one row is all that was asked for, and the answer names another.
    fn tells_another(&self, rows: &Rows, lists: &[Exhibit]) -> bool {
        let asked = self.judge.requirements.len() - self.asks_for(RequirementKind::Context);
        let Some(own) = rows.source(0).filter(|_| asked == 1) else { return false };
        let (answer, told) = (Plain::new(&self.claim.answer), terms(&self.claim.answer));
        let known = Plain::new(&format!("{} | {} | {}", self.judge.task, own.text, rows.text(0)));
        let cells = lists.iter().flat_map(|list| list.lines()).take(MOST_TOLD).flat_map(|line| line.cells);
        let cells: Vec<_> = cells.collect();
        cells.iter().filter(|cell| cell.len() > 3 && terms(cell).is_subset(&told)).any(|cell| {
            let plain = Plain::new(cell);
            answer.holds(&plain) && !known.holds(&plain) && cells.iter().filter(|other| *other == cell).count() == 1
        })
    }

    fn tells_count(&self, count: usize) -> bool {
        let has_no_other = self.own_figures().all(|figure| figure.count().is_none());
        self.figures.iter().any(|figure| figure.count() == Some(count))
            || has_no_other && spells_out(&self.claim.answer, count)
    }

    /// Whether a file that the run made has every value of the column that best tells the rows apart.
    pub fn is_in_file(&self, rows: &Rows, file: Exhibit) -> bool {
        if !matches!(file.file_role(), Some(FileRole::Written | FileRole::Downloaded)) || rows.len() == 0 {
            return false;
        }
        let held: Terms = file.lines().flat_map(|line| terms(&line.text())).collect();
        let all: Vec<_> = (0..rows.len()).map(|at| rows.cells(at)).collect();
        let columns = (0..all[0].len()).map(|column| HashSet::<&String>::from_iter(all.iter().map(|row| &row[column])));
        let columns: Vec<_> = columns.collect();
        let most = columns.iter().map(HashSet::len).max().unwrap_or_default();
        columns.iter().any(|values| values.len() == most && values.iter().all(|value| terms(value).is_subset(&held)))
    }

    /// Whether rows that were not read would all come after those that the query wants.
    fn needs_only_its_start(&self, point: &Point, rows: &Rows, list: &List) -> bool {
        let Some(Lead { order, rows: wanted }) = query::lead(rows.sql) else { return false };
        let is_in_order = match order {
            Some((column, falls)) => is_sorted(list, &column, falls),
            None => {
                let quote = &point.requirement.quote;
                spells_out(quote, wanted) || Figure::all(quote).iter().any(|figure| figure.count() == Some(wanted))
            }
        };
        list.has_its_start() && rows.len() == wanted && is_in_order
    }

    fn tells_total_of(&self, list: &List) -> bool {
        list.summary().total.is_some_and(|total| self.tells_count(total as usize))
    }

    fn prove_without_query(&self, point: &Point<'a>) -> Proof {
        let origin = &self.claim.origin.lists;
        // Code made a routine's records from all the rows of these.
        let read: Vec<_> =
            origin.iter().filter(|_| self.judge.is_replay).filter_map(|it| self.named(&it.name)).collect();
        let lists: Vec<_> =
            if read.is_empty() { self.lists_at_hand(point) } else { read.iter().filter_map(|it| it.list()).collect() };
        let part = lists.iter().map(|list| list.summary()).find(|list| !list.complete);
        let stated = || self.stated_total(point, &lists).or_else(|| self.stated_nothing(point, &lists));
        let proofs = match (read.is_empty(), &part) {
            (false, None) => Some(read.iter().map(|list| (*list, None)).collect()),
            (true, _) if self.claim.data.len() <= self.accounted().len() + usize::from(self.is_total_alone()) => {
                stated().map(|(exhibit, line)| vec![(exhibit, line)])
            }
            _ => None,
        };
        let shortfall =
            part.map_or(Shortfall::NoQuery, |part| Shortfall::Part { extent: extent(&part), name: part.name });
        let proofs: Vec<_> = proofs.ok_or(shortfall.so(Remedy::Collect))?;
        self.check_dates(point, &Vec::from_iter(proofs.iter().map(|(exhibit, _)| *exhibit)), &[])?;
        Ok(proofs.iter().map(|(exhibit, line)| exhibit.citation(line.as_ref())).collect())
    }

    /// Those that are cited, and those on a cited page, so that leaving one out hides nothing.
    fn lists_at_hand(&self, point: &Point) -> Vec<&'a List> {
        let is_cited = |list: &&List| {
            let shows_it = |cited: &Exhibit| cited.piece().is_some_and(|page| page.was_open_in(list.last_seen_in()));
            point.cited.iter().any(|cited| cited.name() == list.name() || shows_it(cited))
        };
        self.case.lists.iter().filter(|list| !list.is_aside()).filter(is_cited).collect()
    }

    fn is_total_alone(&self) -> bool {
        matches!(&self.claim.data[..], [only] if matches!(&values(only)[..], [value] if Figure::sole(value).is_some()))
    }

    /// A count must be more than the rows that were read, or it could be a page's number.
    fn stated_total(&self, point: &Point<'a>, lists: &[&'a List]) -> Option<(Exhibit<'a>, Option<Line<'a>>)> {
        if !Meaning::Tally.is_in(&point.requirement.quote) {
            return None;
        } else if let Some(list) = lists.iter().find(|list| self.tells_total_of(list)) {
            return Some((Exhibit::List(list), None));
        }
        let read = lists.iter().map(|list| list.row_count()).max().unwrap_or_default();
        let states = |line: &Line| {
            let text = line.text();
            let (shown, is_a_total) = (Showing::new(&text, false, self.judge.today), Meaning::Total.is_in(&text));
            let may_be_it = |figure: &&Figure| match figure.count() {
                Some(count) => count > read && (is_a_total || !line.is_a_row()),
                None => is_a_total,
            };
            line.role != Role::Field && self.own_figures().filter(may_be_it).any(|figure| shown.shows(figure))
        };
        let mut pieces =
            point.cited.iter().rev().filter(|it| it.piece().is_some() && !it.is_own_word() && !it.is_worked());
        pieces.find_map(|piece| Some((*piece, Some(piece.lines().find(states)?))))
    }

    fn stated_nothing(&self, point: &Point<'a>, lists: &[&'a List]) -> Option<(Exhibit<'a>, Option<Line<'a>>)> {
        let page = point.cited.iter().rfind(|exhibit| exhibit.piece().is_some_and(|piece| piece.url().is_some()))?;
        let is_on_it = |list: &&List| page.piece().is_some_and(|page| page.was_open_in(list.last_seen_in()));
        let has_rows = lists.iter().any(|list| list.row_count() > 0 && (is_on_it(list) || !list.summary().complete));
        let line = page.lines().find(|line| line.role != Role::Control && Meaning::Nothing.is_in(&line.text()))?;
        (!has_rows && self.own_figures().all(|figure| figure.count() == Some(0))).then_some((*page, Some(line)))
    }
}

/// The site must say that it has sorted them, since a first page may be in order by chance.
fn is_sorted(list: &List, column: &str, falls: bool) -> bool {
    let summary = list.summary();
    let Some(at) = summary.columns.iter().position(|name| name.eq_ignore_ascii_case(column)) else { return false };
    let is_said = match summary.order {
        Some(order) => order.column.eq_ignore_ascii_case(column) && order.descending == falls,
        None => summary.filters.iter().map(String::as_str).chain([list.url()]).any(|text| Meaning::Sorted.is_in(text)),
    };
    let ranks: Vec<_> =
        value::ranks(&Vec::from_iter(list.rows().map(|row| row[at].as_str()))).into_iter().flatten().collect();
    is_said
        && ranks.first() != ranks.last()
        && ranks.is_sorted_by(|one, next| if falls { one >= next } else { one <= next })
}
