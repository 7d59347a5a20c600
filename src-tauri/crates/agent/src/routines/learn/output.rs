//! Learns where a run's records came from: its query's lists, or the rows that its typed values stand in.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Value, json};
use waymark_files::tables::{cell_text, columns};
use waymark_proof::checks::Plain;
use waymark_proof::query::tables_in;
use waymark_protocol::{Check, ListSample, QuerySample, Record, RequirementKind, RunResult};
use waymark_text::value;

use super::marks::Marks;
use super::{Trace, fields, values};
use crate::routines::facts::Unlearned;
use crate::routines::output::{OutputRule, Sheet, sql};
use crate::routines::target::turns_the_page;

const MOST_EXAMPLES: usize = 1_000;

pub struct Output<'a> {
    pub rule: Value,
    /// Those that the rule names, in the order in which they were read.
    pub lists: Vec<&'a ListSample>,
    /// The examiner's queries for more than the records, each as a replay can run it, if it can.
    pub further: HashMap<String, Option<String>>,
}

/// Rows that records may have been copied from.
struct Seen<'a> {
    sheet: Sheet,
    list: Option<&'a ListSample>,
    prose: bool,
    aside: bool,
}

impl Seen<'_> {
    fn of(rows: Vec<Record>) -> Self {
        Self { sheet: Sheet::new(rows), list: None, prose: false, aside: false }
    }
}

/// The rows of one sheet that records were copied from.
struct Share<'a, 'b> {
    seen: &'b Seen<'a>,
    rows: Vec<(&'a Record, usize)>,
}

pub fn learn<'a>(trace: &Trace<'a>, marks: &Marks, warnings: &mut Vec<Unlearned>) -> Option<Output<'a>> {
    let Output { mut rule, mut lists, mut further } = of_records(trace, marks, warnings)?;
    for answer in examined(trace).filter(|answer| !gives_the_records(answer, trace)) {
        let query = queried(&answer.sql, trace, marks).filter(|_| rule["query"].is_string());
        for list in query.iter().flat_map(|query| &query.lists) {
            if lists.iter().all(|known| known.summary.name != list.summary.name) {
                lists.push(list);
            }
        }
        further.insert(answer.sql.clone(), query.and_then(|query| query.rule["query"].as_str().map(String::from)));
    }
    lists.sort_by_key(|list| (list.is_shown, list.last_seen_in));
    let details =
        trace.moves.iter().any(|it| it.tool == "collect" && it.arguments.get("details") == Some(&json!(true)));
    let known = |list: &&ListSample| {
        json!({
            "name": list.summary.name,
            "title": Some(marks.in_prose(&list.summary.title)).filter(|title| !title.is_empty()),
            "columns": list.summary.columns,
            "parts": (!list.parts.is_empty()).then_some(&list.parts),
            "details": details.then_some(true),
        })
    };
    let empty_text = trace.result.checks.iter().find_map(|result| match &result.check {
        Check::Rows { or_text, .. } => or_text.as_ref(),
        _ => None,
    });
    // Words that stood beside results cannot mean that there are none.
    let cells = || trace.last_pages().flat_map(|page| &page.passages).flat_map(|passage| &passage.cells);
    rule["empty_text"] =
        json!(empty_text.filter(|text| cells().all(|cell| !Plain::new(cell).contains(&Plain::new(text)))));
    rule["lists"] = json!((!lists.is_empty()).then(|| lists.iter().map(known).collect::<Vec<_>>()));
    if lists.iter().any(|list| list.aside) {
        rule["aside"] = true.into();
    }
    rule.as_object_mut()?.retain(|_, value| !value.is_null());
    Some(Output { rule, lists, further })
}

/// The agent's query comes first, then the examiner's, and last the rows that the records were typed from.
fn of_records<'a>(trace: &Trace<'a>, marks: &Marks, warnings: &mut Vec<Unlearned>) -> Option<Output<'a>> {
    let RunResult { sql, data, .. } = trace.result;
    if let Some(query) = sql.as_ref().or(examined(trace).next().map(|it| &it.sql).filter(|_| data.is_empty())) {
        let queried = queried(query, trace, marks);
        warnings.extend(queried.is_none().then_some(Unlearned::Query));
        return queried;
    }
    if let ([record], true) = (&data[..], trace.is_shown) {
        let fields = values::fields(record, trace, marks);
        let lost = record.keys().filter(|name| fields.iter().all(|field| field["name"] != **name));
        warnings.extend(lost.map(|name| Unlearned::Field { name: name.clone() }));
        let rule = json!({"page": true, "prose": true, "fields": fields});
        return (!fields.is_empty()).then(|| Output { rule, lists: Vec::new(), further: HashMap::new() });
    }
    let own = || {
        let (query, (headings, rows)) = trace.query.and_then(|(query, table)| Some((query, table.split_first()?)))?;
        let record = |row: &Vec<String>| headings.iter().cloned().zip(row.iter().map(|cell| json!(cell))).collect();
        copied_from(query, rows.iter().map(record).collect(), trace, marks)
    };
    // Fields follow a card's parts when those move, which a query that adds nothing would only hinder.
    let mut choosing = trace.answers.iter().filter(|it| trace.answers.len() > 1 || !sql::takes_all(&it.sql));
    own().or_else(|| choosing.find_map(|it| copied_from(&it.sql, it.rows.clone(), trace, marks))).or_else(|| {
        let mut output = copied(trace, warnings)?;
        // All the rows were meant then, but on another day the query might have left some out.
        let lost = examined(trace).filter(|it| !sql::takes_all(&it.sql));
        output.further.extend(lost.map(|it| (it.sql.clone(), None)));
        Some(output)
    })
}

/// The queries by which the examiner proved a list.
fn examined<'a>(trace: &Trace<'a>) -> impl Iterator<Item = &'a QuerySample> + use<'a> {
    let (lists, answers) = (trace.result.requirements.iter(), trace.answers);
    let lists = lists.filter(|result| result.requirement.kind == RequirementKind::List);
    lists.filter_map(move |result| answers.iter().find(|answer| Some(&answer.sql) == result.sql.as_ref()))
}

fn gives_the_records(answer: &QuerySample, trace: &Trace) -> bool {
    let RunResult { sql, data, .. } = trace.result;
    let seen = [Seen::of(answer.rows.clone())];
    match sql.as_ref().or(examined(trace).next().map(|first| &first.sql).filter(|_| data.is_empty())) {
        Some(own) if *own == answer.sql => true,
        _ => answer.count as usize == data.len() && (data.len() != 1 || !shared_out(data, &[], &seen).is_empty()),
    }
}

fn queried<'a>(query: &str, trace: &Trace<'a>, marks: &Marks) -> Option<Output<'a>> {
    let sample = |name: &String| trace.samples.iter().find(|it| it.summary.name == *name);
    let lists: Vec<_> = tables_in(query).iter().map(sample).collect::<Option<_>>()?;
    let query = sql::marked(query, |text| marks.in_text(text));
    (!lists.is_empty()).then(|| Output { rule: json!({"query": query}), lists, further: HashMap::new() })
}

/// A model may type all that a query gives.
fn copied_from<'a>(query: &str, rows: Vec<Record>, trace: &Trace<'a>, marks: &Marks) -> Option<Output<'a>> {
    let count = Some(rows.len()).filter(|count| *count == trace.result.data.len())?;
    let seen = [Seen::of(rows)];
    let shares = shared_out(&trace.result.data, &trace.result.computed, &seen);
    let mut unlearned = Vec::new();
    let copy = rule_for(&shares, trace, &mut unlearned).filter(|_| unlearned.is_empty())?;
    let mut output = queried(query, trace, marks).filter(|_| shares[0].rows.len() == count)?;
    output.rule["fields"] = copy["fields"].clone();
    Some(output)
}

fn copied<'a>(trace: &Trace<'a>, warnings: &mut Vec<Unlearned>) -> Option<Output<'a>> {
    let RunResult { data, computed, .. } = trace.result;
    let data = &data[..data.len().min(MOST_EXAMPLES)];
    let (lists, passages) = (seen_in_lists(trace), seen_in_passages(trace));
    let count = |shares: &[Share]| shares.iter().map(|share| share.rows.len()).sum::<usize>();
    let mut shares = shared_out(data, computed, &lists);
    if count(&shares) < data.len() {
        shares = [shared_out(data, computed, &passages), shares].into_iter().max_by_key(|it| count(it))?;
    }
    let rule = rule_for(&shares, trace, warnings)?;
    Some(Output { rule, lists: shares.iter().filter_map(|share| share.seen.list).collect(), further: HashMap::new() })
}

fn rule_for(shares: &[Share], trace: &Trace, warnings: &mut Vec<Unlearned>) -> Option<Value> {
    let result = trace.result;
    let examples =
        || shares.iter().flat_map(|share| share.rows.iter().map(|(it, at)| (*it, &share.seen.sheet.rows[*at])));
    let records: Vec<_> = examples().map(|(record, _)| record).collect();
    let sheet = Sheet::new(examples().map(|(_, row)| row.clone()).collect());
    let mut fields = Vec::new();
    for name in columns(&result.data) {
        let is_copied = result.computed.iter().all(|it| it != name);
        match is_copied.then(|| fields::field(name, &records, &sheet, &trace.task.text)).flatten() {
            Some(mut field) => {
                let is_part =
                    |list: &ListSample| field["column"].as_str().is_some_and(|it| list.parts.contains_key(it));
                let is_in_a_card = shares.iter().filter_map(|share| share.seen.list).any(is_part);
                let is_sure = field["optional"].is_null();
                if let Some(like) = fields::likeness(&field, &sheet).filter(|_| is_in_a_card && is_sure) {
                    field["like"] = like.into();
                }
                fields.push(field);
            }
            None => warnings.push(Unlearned::Field { name: name.into() }),
        }
    }
    let first = shares.first().filter(|_| !fields.is_empty())?.seen;
    let goes_by_place = |field: &Value| field["pattern"].as_str().is_some_and(|it| it.starts_with('^'));
    let size = (first.list.is_none() && fields.iter().all(goes_by_place))
        .then(|| sheet.cells(&sheet.rows[0], None, false).len());
    let mut rule = json!({"fields": fields, "prose": first.prose, "aside": first.aside, "cells": size});
    let reader = OutputRule::deserialize(&rule).ok()?;
    if !first.prose && shares.iter().any(|share| share.leaves_rows_out(&reader, shares, trace)) {
        warnings.push(Unlearned::ChoiceOfRows);
        rule["picked"] = true.into();
    }
    rule.as_object_mut()?.retain(|_, value| *value != false);
    Some(rule)
}

impl Share<'_, '_> {
    fn leaves_rows_out(&self, reader: &OutputRule, all: &[Share], trace: &Trace) -> bool {
        let read = |sheet: &Sheet| reader.records(sheet, &[]).into_iter().map(|it| json!(it).to_string());
        let own =
            |share: &Share| Sheet::new(share.rows.iter().map(|(_, at)| share.seen.sheet.rows[*at].clone()).collect());
        let given: HashSet<_> = all.iter().flat_map(|share| read(&own(share)).collect::<Vec<_>>()).collect();
        let goes_on = self.seen.list.is_some_and(|ListSample { summary, rows, .. }| {
            let has_next = trace.pages.last().is_some_and(|page| page.elements.iter().any(turns_the_page));
            summary.total.unwrap_or(0).max(summary.rows) as usize > rows.len().max(trace.result.data.len())
                || (!summary.complete && has_next)
        });
        goes_on || read(&self.seen.sheet).any(|record| !given.contains(&record))
    }
}

/// Those on the last page first, and then the latest.
fn seen_in_lists<'a>(trace: &Trace<'a>) -> Vec<Seen<'a>> {
    let mut lists: Vec<_> = trace.samples.iter().rev().collect();
    lists.sort_by_key(|list| (!list.is_shown, list.aside));
    let seen = |list: &'a ListSample| Seen {
        sheet: Sheet::new(list.rows.clone()),
        list: Some(list),
        prose: false,
        aside: false,
    };
    lists.into_iter().map(seen).collect()
}

/// For an item's own page, and for a history that has no lists.
fn seen_in_passages<'a>(trace: &Trace<'a>) -> Vec<Seen<'a>> {
    let of_kind = |(prose, aside): (bool, bool)| {
        let sheets = trace.passages.iter().rev().flat_map(move |passages| Sheet::of_passages(passages, prose, aside));
        sheets.map(move |sheet| Seen { sheet, list: None, prose, aside })
    };
    [(false, false), (true, false), (false, true)].into_iter().flat_map(of_kind).collect()
}

/// Gives each record a row, in as few sheets as will do.
fn shared_out<'a, 'b>(records: &'a [Record], computed: &[String], all: &'b [Seen<'a>]) -> Vec<Share<'a, 'b>> {
    let values = |record: &'a Record| {
        let copied = record.iter().filter(|(name, _)| !computed.contains(name));
        let plain = copied.map(|(_, value)| (value.as_f64(), Plain::new(&cell_text(Some(value)))));
        (record, plain.filter(|(_, plain)| !plain.is_empty()).collect::<Vec<_>>())
    };
    let mut left: Vec<_> = records.iter().map(values).filter(|(_, values)| !values.is_empty()).collect();
    let rows: Vec<Vec<_>> = all.iter().map(|seen| seen.sheet.rows.iter().map(RowText::of).collect()).collect();
    let mut shares = Vec::new();
    while !left.is_empty() {
        let share = |(seen, rows): (&'b Seen<'a>, &Vec<RowText>)| {
            let row_of = |(record, values): &(&'a Record, Vec<_>)| {
                let fitting = rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.fit(values)?)));
                Some((*record, fitting.rev().max_by_key(|(_, fit)| *fit)?.0))
            };
            Share { seen, rows: left.iter().filter_map(row_of).collect() }
        };
        let best = all.iter().zip(&rows).map(share).rev().max_by_key(|share| share.rows.len());
        let Some(best) = best.filter(|share| !share.rows.is_empty()) else { break };
        left.retain(|(record, _)| best.rows.iter().all(|(taken, _)| taken != record));
        shares.push(best);
    }
    shares
}

/// Each cell, with its amount if it is one.
struct RowText(Vec<(Option<f64>, Plain)>);

impl RowText {
    fn of(row: &Record) -> Self {
        let amount =
            |text| if let value::Value::Amount(amount) = value::read(text) { Some(amount.number) } else { None };
        Self(row.values().filter_map(Value::as_str).map(|text| (amount(text), Plain::new(text))).collect())
    }

    /// How many of the values are whole cells, if it has them all. The row of "Kettle" is not that of "Kettle Pro".
    fn fit(&self, values: &[(Option<f64>, Plain)]) -> Option<usize> {
        let fit = |(number, text): &(Option<f64>, Plain)| {
            let is_whole = self.0.iter().any(|(amount, cell)| cell == text || (number.is_some() && amount == number));
            (is_whole || self.0.iter().any(|(_, cell)| cell.holds(text))).then_some(usize::from(is_whole))
        };
        values.iter().map(fit).sum()
    }
}

/// Whether a rule finds what it reads on the page that a run ended on.
pub fn still_fits(rule: &Value, trace: &Trace) -> bool {
    let Ok(rule) = OutputRule::deserialize(rule) else { return false };
    let fits = |list: &ListSample| {
        let columns: Vec<_> = list.summary.columns.iter().map(String::as_str).collect();
        let is_known = rule.lists.is_empty() || rule.lists.iter().any(|known| known.has_columns(&columns));
        let is_lost = |column: &String| {
            rule.query.as_ref().is_some_and(|query| sql::names(query, column)) && !list.summary.columns.contains(column)
        };
        is_known
            && !rule.lists.iter().flat_map(|known| &known.columns).any(is_lost)
            && (rule.query.is_some() || list.rows.is_empty() || rule.is_for(&Sheet::new(list.rows.clone()), &[]))
    };
    trace.samples.iter().any(|list| list.is_shown && !rule.prose && fits(list))
        || trace.last_pages().any(|page| !rule.records_in_passages(&page.passages).is_empty())
}
