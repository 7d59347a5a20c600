//! Each number, date and code of an answer comes from the task, the evidence, or a query or Python that code ran.

use percent_encoding::percent_decode_str;
use waymark_protocol::RequirementKind;
use waymark_text::fold;

use super::case::Gap;
use super::facts::{Remedy, Shortfall};
use super::pairing::Rows;
use super::records::{SAMPLE, values};
use super::trial::Trial;
use crate::checks::{Plain, asks_for_former};
use crate::evidence::{Exhibit, Figure, Kind, Line, Role, Showing, terms, text_of};
use crate::query;

const MOST_NAMED: usize = 5;
/// An amount that so many rows have belongs to none of them.
const MOST_HOLDERS: usize = 10;
/// Python has such numbers for its own purposes: places, indexes and widths.
const SMALL: usize = 12;

/// Where a figure was found.
#[derive(Default)]
struct Trace<'a> {
    is_settled: bool,
    /// The rows that have it, if it belongs to a row and has stood nowhere else.
    rows: Vec<(Exhibit<'a>, Line<'a>)>,
}

impl<'a> Trial<'a> {
    pub fn unsourced(&self) -> Option<Shortfall> {
        let in_words = self.claimed_in_words();
        let figures = self.own_figures().chain(self.not_given(&in_words));
        let figures: Vec<_> = figures.filter(|figure| !self.is_a_count(figure)).collect();
        let traces = self.trace(&figures, &self.witnesses());
        let lost = figures.iter().zip(&traces).filter(|(_, trace)| !trace.is_settled && trace.rows.is_empty());
        let lost: Vec<_> = lost.map(|(figure, _)| figure.written.clone()).take(MOST_NAMED).collect();
        if !lost.is_empty() {
            return Some(Shortfall::Unsourced { figures: lost });
        }
        figures.iter().zip(&traces).filter(|(_, trace)| !trace.is_settled).find_map(|(figure, trace)| {
            // A query's copy of a row has no other rows beside it to tell by.
            let is_a_copy = |(list, row): &&(Exhibit, Line)| {
                list.is_worked() && row.cells.iter().any(|cell| Figure::sole(cell).is_none())
            };
            let row =
                trace.rows.iter().filter(|it| !is_a_copy(it)).map(|(list, row)| self.meant_instead(*list, row, figure));
            let row = row.collect::<Option<Vec<_>>>()?.pop()?;
            Some(Shortfall::OtherRow { figure: figure.written.clone(), row })
        })
    }

    /// The answer's figures that the person did not give.
    pub fn own_figures(&self) -> impl Iterator<Item = &Figure> {
        self.not_given(&self.figures).into_iter()
    }

    /// Amounts, and counts where there is no other figure. Beside one, "the two bills" is a manner of speaking.
    fn claimed_in_words(&self) -> Vec<Figure> {
        let mut all = Figure::in_words(&self.claim.answer);
        if !self.is_read() || self.own_figures().next().is_some() || all.iter().any(Figure::is_money) {
            all.retain(Figure::is_money);
        }
        all
    }

    /// Whether something was to be found out.
    fn is_read(&self) -> bool {
        self.asks_for(RequirementKind::Fact) + self.asks_for(RequirementKind::List) > 0
    }

    fn not_given<'f>(&self, figures: &'f [Figure]) -> Vec<&'f Figure> {
        let said: Vec<_> = self.judge.said().map(|text| Showing::new(text, false, self.judge.today)).collect();
        let days: Vec<_> = self.required().chain([self.judge.today]).map(|date| date.to_string()).collect();
        let days = days.join(" ");
        let known = Showing::new(&days, false, self.judge.today);
        figures.iter().filter(|it| !known.shows(it) && !said.iter().any(|said| said.shows(it))).collect()
    }

    /// Of the records, or of the rows, pages, writes, values or files that code itself counted.
    pub fn is_a_count(&self, figure: &Figure) -> bool {
        let Some(count) = figure.count() else { return false };
        let counts = |exhibit: &Exhibit| match exhibit {
            Exhibit::Write(receipt) => receipt.values.len() == count,
            Exhibit::List(list) => {
                let list = list.summary();
                let known = [Some(list.rows), Some(list.pages).filter(|it| *it > 1), list.total];
                known.into_iter().flatten().any(|known| known as usize == count)
            }
            Exhibit::Piece(piece) => matches!(piece.kind, Kind::Query { rows, .. } if rows == count && rows != 1),
        };
        let how_many = |is_one: fn(&&Exhibit) -> bool| self.exhibits.iter().filter(is_one).count();
        let made = [how_many(|it| it.stands()), how_many(|it| it.file_role().is_some())];
        count == self.claim.data.len() || count > 0 && (made.contains(&count) || self.exhibits.iter().any(counts))
    }

    /// A query must read a list, and bring no figure of its own.
    pub fn check_query(&self, rows: &Rows) -> Result<(), Gap> {
        if rows.origin.lists.is_empty() || rows.len() > 0 && rows.cells(0).is_empty() {
            return Err(Shortfall::NoQuery.so(Remedy::Collect));
        }
        self.invented_in(rows.sql).map_or(Ok(()), |value| Err(Shortfall::Spelt { value }.so(Remedy::Correct)))
    }

    /// A figure that the claim's own query spells out, other than the person's, or a mark of 0 or 1.
    pub fn spelt_in_claim(&self) -> Option<Shortfall> {
        let rows = Rows::of_claim(self.claim).filter(|_| !self.judge.is_replay)?;
        let spelt = self.claim.data.iter().flatten().filter(|(field, _)| self.claim.computed.contains(field));
        let mut spelt = spelt.take(1_000).map(|(_, value)| text_of(value));
        let is_said = |it: &Figure| self.judge.said().any(|text| Showing::new(text, false, self.judge.today).shows(it));
        let is_all = rows.origin.lists.is_empty() || rows.len() > 0 && rows.cells(0).is_empty();
        let is_invented = |it: &Figure| !is_said(it) && it.count().is_none_or(|count| count > 1);
        let value = spelt.find(|value| is_all || Figure::all(value).iter().any(is_invented));
        value.or_else(|| self.invented_in(rows.sql)).map(|value| Shortfall::Spelt { value })
    }

    /// All but what the agent wrote itself, and what was worked out from figures that have no source.
    pub fn witnesses(&self) -> Vec<Exhibit<'a>> {
        let is_sound = |exhibit: &Exhibit| match exhibit.piece().map(|piece| &piece.kind) {
            Some(Kind::Query { sql, .. }) => self.invented_in(sql).is_none(),
            Some(Kind::Python { code }) => {
                let is_data = |figure: &Figure| !reads_data(code) || figure.has_decimals();
                self.invented(Figure::all(code).into_iter().filter(is_data).filter(|it| !is_a_device(it, code)))
                    .is_none()
            }
            _ => !exhibit.is_own_word(),
        };
        // Lists are long, and the newest piece is the likeliest.
        let (lists, others): (Vec<Exhibit>, Vec<Exhibit>) =
            self.exhibits.iter().rev().partition(|it| it.list().is_some());
        others.into_iter().chain(lists).filter(is_sound).collect()
    }

    /// Whether a tool or Python merely gave this figure back.
    pub fn is_given_to(&self, exhibit: Exhibit, figure: &Figure) -> bool {
        let given = match exhibit.piece().map(|piece| &piece.kind) {
            Some(Kind::Tool { given }) => given,
            Some(Kind::Python { code }) if !reads_data(code) || figure.count().is_none_or(|it| it > SMALL) => code,
            _ => return false,
        };
        Showing::new(given, false, self.judge.today).shows(figure)
    }

    fn invented_in(&self, sql: &str) -> Option<String> {
        self.invented(query::constants(sql).iter().flat_map(|constant| Figure::all(constant)))
    }

    /// The first that neither the person nor a page gave.
    fn invented(&self, figures: impl Iterator<Item = Figure>) -> Option<String> {
        let today = self.judge.today.to_string();
        let said = || self.judge.said().chain([today.as_str()]).map(|text| Showing::new(text, false, self.judge.today));
        let figures: Vec<_> = figures.filter(|figure| !said().any(|said| said.shows(figure))).collect();
        if figures.is_empty() {
            return None;
        }
        let seen: Vec<_> = self.exhibits.iter().copied().filter(|it| !it.is_worked() && !it.is_own_word()).collect();
        let traces = self.trace(&Vec::from_iter(&figures), &seen);
        let lost = figures.iter().zip(traces).find(|(_, trace)| !trace.is_settled && trace.rows.is_empty());
        lost.map(|(figure, _)| figure.written.clone())
    }

    fn trace(&self, figures: &[&Figure], exhibits: &[Exhibit<'a>]) -> Vec<Trace<'a>> {
        let (today, typed) = (self.judge.today, self.case.typed.join(" | "));
        let typed = Showing::new(&typed, false, today);
        // A fact's only figure is the fact, and belongs to its row as an amount does.
        let is_the_fact = self.asks_for(RequirementKind::Fact) > 0
            && matches!(figures, [only] if !only.is_code() && !only.is_in_words());
        // Where the task is to fill something in, the answer may say what was filled in.
        let doubts_echoes = self.is_read() || self.asks_for(RequirementKind::State) == 0;
        let is_typed: Vec<_> = figures.iter().map(|figure| doubts_echoes && typed.shows(figure)).collect();
        let mut traces: Vec<_> = figures.iter().map(|figure| self.trace_in_names(figure, &typed)).collect();
        for &exhibit in exhibits {
            let is_open = |at: &usize| !traces[*at].is_settled && !self.is_given_to(exhibit, figures[*at]);
            let mut open: Vec<_> = (0..figures.len()).filter(is_open).collect();
            for line in exhibit.lines() {
                if open.is_empty() {
                    break;
                }
                let texts = [line.text(), line.struck.join(" | "), line.addresses.join(" ")];
                let [shown, struck, linked] =
                    texts.each_ref().map(|text| Showing::new(text, exhibit.is_worked(), today));
                // "$39, down from $59" is honest. "$59" alone is so only if the former price was asked for.
                let may_strike = || {
                    self.judge.said().any(asks_for_former_price)
                        || self
                            .figures
                            .iter()
                            .any(|figure| figure.count().is_none() && shown.shows(figure) && !figure.is_code())
                        || self
                            .claim
                            .data
                            .iter()
                            .flat_map(|record| record.keys())
                            .take(50)
                            .any(|it| asks_for_former(it))
                };
                open.retain(|&at| {
                    let (figure, trace) = (figures[at], &mut traces[at]);
                    if shown.shows(figure) && !(line.is_echo && is_typed[at]) {
                        let is_of_a_row = (figure.is_money() || is_the_fact) && line.is_a_row();
                        trace.is_settled = !is_of_a_row || trace.rows.len() == MOST_HOLDERS;
                        trace.rows.push((exhibit, line.clone()));
                    } else if !line.struck.is_empty() && !shown.shows(figure) && struck.shows(figure) {
                        trace.is_settled = may_strike();
                    } else if !line.addresses.is_empty() && figure.is_code() {
                        trace.is_settled = linked.shows(figure);
                    }
                    !trace.is_settled
                });
            }
        }
        traces
    }

    /// Titles, addresses and files' names give no amounts, and they repeat what was typed.
    fn trace_in_names(&self, figure: &Figure, typed: &Showing) -> Trace<'a> {
        let has = |text: &str| Showing::new(text, false, self.judge.today).shows(figure);
        let is_in_address = |exhibit: &Exhibit| {
            let address = percent_decode_str(exhibit.url()).decode_utf8_lossy();
            let path = address.splitn(4, '/').nth(3).unwrap_or_default();
            figure.is_code() && (has(exhibit.url()) || has(exhibit.name()))
                || figure.count().is_none_or(|count| count > SMALL) && !figure.is_money() && path.split('/').any(has)
        };
        let is_titled = |exhibit: &Exhibit| exhibit.write().is_none() && has(exhibit.title());
        let is_named = self.exhibits.iter().any(|exhibit| is_in_address(exhibit) || is_titled(exhibit));
        Trace { is_settled: is_named && (figure.is_code() || !typed.shows(figure)), rows: Vec::new() }
    }

    /// The row that the result speaks of, if it gives this row's amount in place of that one's.
    fn meant_instead(&self, list: Exhibit, row: &Line, figure: &Figure) -> Option<String> {
        let has = |cell: &str, figure: &Figure| Showing::new(cell, false, self.judge.today).shows(figure);
        let column = row.cells.iter().position(|cell| has(cell, figure))?;
        if self.claim.data.iter().skip(SAMPLE).flat_map(values).any(|value| has(&value, figure)) {
            return None;
        }
        let records = self.claim.data.iter().take(SAMPLE).flat_map(values).collect::<Vec<_>>().join("\n");
        let told = format!("{}\n{}\n{records}", self.claim.answer, self.judge.task);
        let (words, told) = (terms(&told), Plain::new(&told));
        let is_meant = |other: &Line| {
            let is_name =
                |cell: &&str| !row.cells.contains(cell) && cell.chars().any(char::is_alphabetic) && cell.len() > 2;
            let mut names = other.cells.iter().copied().filter(is_name).filter(|name| terms(name).is_subset(&words));
            let amount = other.cells.get(column).filter(|cell| Figure::all(cell).iter().any(|it| it.is_like(figure)));
            other.role == row.role
                && other.cells.len() == row.cells.len()
                && names.any(|name| told.holds(&Plain::new(name)))
                && amount.is_some_and(|amount| !self.figures.iter().any(|figure| has(amount, figure)))
        };
        let meant = list.lines().take(5_000).find(|other| other.role != Role::Aside && is_meant(other))?;
        let theirs = terms(&meant.text());
        let is_its_own =
            |word: &String| words.contains(word) && !theirs.contains(word) && word.starts_with(char::is_alphabetic);
        let is_spoken_of = terms(&row.text()).iter().any(is_its_own)
            || self.figures.iter().filter(|figure| has(&row.text(), figure) && !has(&meant.text(), figure)).count() > 1;
        (!is_spoken_of).then(|| meant.text())
    }
}

/// In a task, words such as "list" and "before" are about a price only next to the word for one.
fn asks_for_former_price(task: &str) -> bool {
    let task = fold(task);
    // At its start, "list" is what the person wants done.
    let words: Vec<_> = task.strip_prefix("list ").unwrap_or(&task).split_whitespace().collect();
    let is_of_price = |word: &&str| ["price", "cost", "价"].iter().any(|price| word.contains(price));
    words.windows(2).any(|pair| pair.iter().any(is_of_price) && asks_for_former(&pair.join(" ")))
        || words.iter().any(|word| is_of_price(word) && asks_for_former(word))
}

fn reads_data(code: &str) -> bool {
    ["open(", "read_", "load", "Path("].iter().any(|call| code.contains(call))
}

/// A number by which Python rounds, formats or converts, and which it adds to nothing.
fn is_a_device(figure: &Figure, code: &str) -> bool {
    let is_added = |(at, written): (usize, &str)| {
        code[..at].trim_end().ends_with(['+', '-']) || code[at + written.len()..].trim_start().starts_with(['+', '-'])
    };
    let is_factor = |count: usize| count <= SMALL || [24, 60, 100, 1000].contains(&count);
    let stands_alone = |(at, written): &(usize, &str)| {
        let is_figure = |sign: char| sign.is_ascii_digit() || sign == '.';
        !code[..*at].ends_with(is_figure) && !code[at + written.len()..].starts_with(is_figure)
    };
    let is_a_name = figure.is_code() && figure.days().is_empty();
    is_a_name
        || figure.count().is_some_and(is_factor)
            && !code.match_indices(&figure.written).filter(stands_alone).any(is_added)
}

#[test]
fn a_former_price_is_asked_for_only_by_its_name() {
    let asking = ["What is its list price?", "List the old prices", "它的原价是多少"];
    assert_eq!(asking.map(asks_for_former_price), [true; 3]);
    assert_eq!(["List prices of kettles", "原味酸奶的价格", "旧书的价格"].map(asks_for_former_price), [false; 3]);
}
