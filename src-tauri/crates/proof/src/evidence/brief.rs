//! The evidence as the examiner reads it: as much as bears on the task and the claim, in the room that there is.
//! Only a piece's first line starts at the margin, so that no page's text can pose as one.

use std::collections::{BTreeSet, HashSet};

use waymark_protocol::{Facet, Receipt};
use waymark_text::{excerpt, fold_tight, shorten};

use super::{Exhibit, FileRole, Kind, Line, Piece, Role, Terms, terms};
use crate::lists::List;

const MOST_LISTS: usize = 8;
const ROWS_SEARCHED: usize = 2_000;
const MOST_ROWS: usize = 40;
/// Enough to write a query by.
const SAMPLE_ROWS: usize = 10;
const MOST_LINES: usize = 80;
const LINE_CHARS: usize = 500;
/// A column of so few different values is told whole, since a query will want to name them.
const FEW_VALUES: usize = 8;
/// A line of this weight is shown even if it is all that is shown of its piece.
const NEEDED: i32 = 1_000;
/// A lighter line is background.
const TELLING: i32 = 30;
/// Where writes and queries are the proof, background fills the brief only up to here.
const BACKGROUND_CHARS: usize = 4_000;
/// For the count of what was left out.
const LAST_LINE_CHARS: usize = 60;

/// What the evidence is chosen for.
pub struct Focus<'a> {
    pub asked: Terms,
    pub claimed: Terms,
    /// The values of the first records.
    pub records: Vec<Vec<String>>,
    /// The lists that the claim's own query read.
    pub queried: Vec<&'a str>,
    /// Whether something is to be read off a page, where any line may be the one that shows it.
    pub rests_on_pages: bool,
}

struct Section {
    heading: String,
    is_needed: bool,
    /// Each with its weight.
    lines: Vec<(i32, String)>,
}

pub fn brief(exhibits: &[Exhibit], focus: &Focus, chars: usize) -> String {
    let shown = in_order(exhibits, focus);
    let open = shown.iter().rposition(|it| it.piece().is_some_and(|piece| piece.url().is_some()));
    let write_chars = (chars * 3 / 5 / shown.iter().filter_map(|it| it.write()).count().max(1)).clamp(70, 1_500);
    let rows = shown.iter().filter(|it| it.list().is_some()).flat_map(|list| list.lines().take(ROWS_SEARCHED));
    let mut reader = Reader { focus, listed: rows.map(|row| key(&row)).collect(), newer: HashSet::new() };
    let section = |(at, exhibit): (usize, &Exhibit)| match *exhibit {
        Exhibit::Write(receipt) => write(receipt, write_chars),
        Exhibit::List(list) => reader.list(list),
        Exhibit::Piece(piece) => reader.piece(piece, Some(at) == open),
    };
    let mut sections: Vec<_> = shown.iter().enumerate().rev().map(section).collect();
    sections.reverse();
    fitted(&sections, chars, if focus.rests_on_pages { chars } else { BACKGROUND_CHARS })
}

/// The oldest first, but with the list that the claim rests on after all other lists.
fn in_order<'a>(exhibits: &[Exhibit<'a>], focus: &Focus) -> Vec<Exhibit<'a>> {
    let (lists, mut all): (Vec<Exhibit>, Vec<Exhibit>) = exhibits.iter().partition(|it| it.list().is_some());
    let rank = |(at, exhibit): (usize, Exhibit<'a>)| {
        let list = exhibit.list()?;
        let held = focus.records.iter().filter(|values| exhibit.holding(values).is_some()).count();
        let drawn_on = if focus.queried.contains(&list.name()) { usize::MAX } else { held };
        let rank = (drawn_on, !list.is_aside(), !exhibit.is_own_word(), list.last_seen_in(), list.summary().complete);
        // Of the lists on one page, the main one is named first.
        (drawn_on > 0 || !list.is_aside()).then_some(((rank, std::cmp::Reverse(at)), exhibit))
    };
    let mut lists: Vec<_> = lists.into_iter().enumerate().filter_map(rank).collect();
    lists.sort_by_key(|(rank, _)| *rank);
    let main = lists.pop();
    all.extend(lists.iter().rev().take(MOST_LISTS - 1).map(|(_, list)| *list));
    all.sort_by_key(|exhibit| (exhibit.observation(), exhibit.write().is_some()));
    if let Some((_, main)) = main {
        let is_before = |other: &Exhibit| {
            other.list().is_some() || (other.observation(), other.write().is_some()) <= (main.observation(), false)
        };
        all.insert(all.iter().rposition(is_before).map_or(0, |at| at + 1), main);
    }
    all
}

fn fitted(sections: &[Section], chars: usize, background_chars: usize) -> String {
    let mut wishes = Vec::new();
    for (at, section) in sections.iter().enumerate().rev() {
        wishes.extend(section.is_needed.then_some((i32::MAX, at, None)));
        wishes.extend(section.lines.iter().enumerate().map(|(line, (weight, _))| (*weight, at, Some(line))));
    }
    wishes.sort_by_key(|(weight, ..)| std::cmp::Reverse(*weight));
    let (mut room, mut chosen) = (chars.saturating_sub(LAST_LINE_CHARS), BTreeSet::new());
    for (weight, at, line) in wishes {
        let heading = if chosen.contains(&(at, None)) { 0 } else { sections[at].heading.chars().count() + 1 };
        let cost = heading + line.map_or(0, |line| sections[at].lines[line].1.chars().count() + 3);
        if cost <= room && (weight >= TELLING || chars - room + cost <= background_chars) {
            room -= cost;
            chosen.extend([(at, None), (at, line)]);
        }
    }
    let text = |(at, line): &(usize, Option<usize>)| match line {
        None => sections[*at].heading.clone(),
        Some(line) => format!("  {}", sections[*at].lines[*line].1),
    };
    let unshown = (0..sections.len()).filter(|at| sections[*at].is_needed && !chosen.contains(&(*at, None))).count();
    let last = (unshown > 0).then(|| format!("({unshown} earlier pieces are left out for want of room)"));
    chosen.iter().map(text).chain(last).collect::<Vec<_>>().join("\n")
}

fn write(receipt: &Receipt, chars: usize) -> Section {
    let Receipt { name, state, control, record, values, .. } = receipt;
    let state = format!("{state:?}").to_lowercase();
    let undone = receipt.superseded_by.iter().map(|later| format!(" (replaced or undone by {later})"));
    let entered = values.iter().map(|it| format!(", {}={}", excerpt(&it.label, 60), quote(&it.entered, 300)));
    let rest: String = undone.chain(entered).collect();
    let heading = format!("[{name}] write {state}: {} on {}{rest}", excerpt(control, 60), quote(record, chars / 4));
    let changed = values.iter().filter_map(|entry| {
        let before = entry.before.iter().filter(|it| !it.is_empty()).map(|it| format!("was {}", quote(it, 100)));
        let after =
            entry.after.iter().filter(|it| **it != entry.entered).map(|it| format!("is now {}", quote(it, 100)));
        let told: Vec<_> = before.chain(after).collect();
        (!told.is_empty()).then(|| (30, format!("{} {}", excerpt(&entry.label, 60), told.join(", "))))
    });
    let said = receipt.said.iter().take(4).map(|said| (60, format!("the page said {}", quote(said, 200))));
    let sent = receipt.dispatches.iter().take(2).map(|it| {
        let operation = it.operation.as_deref().unwrap_or_default();
        (14, excerpt(&format!("sent {} {} {operation} {}", it.method, excerpt(&it.url, 120), it.sent), 300))
    });
    let about = format!("step {} at {}: {}", receipt.source.step, excerpt(&receipt.url, 150), receipt.summary);
    let lines = [(50, excerpt(&about, 400))].into_iter().chain(changed).chain(said).chain(sent).collect();
    Section { heading: excerpt(&heading, chars), is_needed: true, lines }
}

/// Goes from the newest piece to the oldest.
struct Reader<'a> {
    focus: &'a Focus<'a>,
    /// The rows that lists show, which a page need not.
    listed: HashSet<String>,
    /// The lines of newer pages.
    newer: HashSet<String>,
}

impl Reader<'_> {
    fn list(&self, list: &List) -> Section {
        let (summary, exhibit) = (list.summary(), Exhibit::List(list));
        let extent = summary.gap.as_ref().map_or("complete".into(), |gap| format!("a part ({gap})"));
        let columns = excerpt(&Vec::from_iter(summary.columns.iter().map(|it| quote(it, 80))).join(", "), 700);
        let heading = format!("[{}] list of {} rows, {}: {columns}", summary.name, summary.rows, excerpt(&extent, 120));
        let direction = |descending| if descending { "descending" } else { "ascending" };
        let about = [
            Some(format!("under {} at {}", quote(&summary.title, 120), excerpt(list.url(), 150))),
            Some(format!("filters: {}", excerpt(&summary.filters.join("; "), 300)))
                .filter(|_| !summary.filters.is_empty()),
            summary.order.map(|it| format!("sorted by {}, {}", quote(&it.column, 80), direction(it.descending))),
            list.earlier().map(|_| "read in an earlier turn, so it does not show what has changed since".into()),
            summary.total.map(|total| format!("the site says that it has {total} rows")),
        ];
        let mut lines: Vec<_> = about.into_iter().flatten().map(|line| (NEEDED, line)).collect();
        let most_rows = if self.focus.rests_on_pages { MOST_ROWS } else { SAMPLE_ROWS };
        let (facets, is_long) = (list.facets(), list.row_count() > most_rows.min(MOST_ROWS / 2));
        let is_worded = |at: usize| !matches!(facets[at], Facet::Link | Facet::Picture);
        for (at, column) in summary.columns.iter().enumerate().filter(|(at, _)| is_long && is_worded(*at)) {
            let mut values = BTreeSet::new();
            let are_few = list.rows().all(|row| !values.insert(row[at].as_str()) || values.len() <= FEW_VALUES);
            let values = Vec::from_iter(values.into_iter().map(|value| quote(value, 40))).join(", ");
            lines.extend(are_few.then(|| (40, format!("{} is one of {values}", quote(column, 80)))));
        }
        let held = self.focus.records.iter().filter_map(|values| exhibit.holding(values)?.pop());
        let held: HashSet<_> = held.map(|line| key(&line)).collect();
        let weighed = list.rows().zip(exhibit.lines()).enumerate().filter_map(|(at, (row, line))| {
            let is_held = !held.is_empty() && held.contains(&key(&line));
            let weight = match at {
                _ if is_held => 70,
                ..3 => 55,
                3..ROWS_SEARCHED => 8 + self.bearing(&line).min(30) + nearness(at),
                _ => return None,
            };
            // The first row shows what a picture's address is like. Others matter only where they are claimed.
            let is_claimed = |cell: &str| terms(cell).iter().all(|term| self.focus.claimed.contains(term));
            let tell = |(cell, facet): (&String, &Facet)| match facet {
                Facet::Picture if at > 0 && !is_held && !is_claimed(cell) => "…".to_owned(),
                _ => excerpt(cell, 120),
            };
            let cells: Vec<_> = row.iter().zip(&facets).map(tell).collect();
            Some((weight, excerpt(&format!("- {}", cells.join(" | ")), LINE_CHARS)))
        });
        lines.extend(heaviest(weighed.collect(), most_rows));
        Section { heading, is_needed: true, lines }
    }

    fn piece(&mut self, piece: &Piece, is_open: bool) -> Section {
        let (name, title) = (&piece.name, quote(&piece.title, 120));
        let heading = match &piece.kind {
            Kind::Page { url } => {
                let when = if is_open { "open now".into() } else { format!("step {}", piece.at.step) };
                format!("[{name}] page {title} at {} ({when})", excerpt(url, 200))
            }
            Kind::File(FileRole::Given) => format!("[{name}] file {title}, given"),
            Kind::File(FileRole::Downloaded) => format!("[{name}] file {title}, downloaded"),
            Kind::File(FileRole::Written) => format!("[{name}] file {title}, written by the agent"),
            Kind::Tool { given } => format!("[{name}] tool {title} given {}", quote(given, 300)),
            Kind::Python { code } => format!("[{name}] tool {title} ran {}", quote(code, 600)),
            Kind::Query { sql, rows } => format!("[{name}] tool {title} gave {rows} rows for {}", excerpt(sql, 400)),
        };
        let all: Vec<_> = Exhibit::Piece(piece).lines().collect();
        let text: String = all.iter().filter(|line| line.role != Role::Control).map(key).collect();
        let (mut lines, mut own) = (Vec::new(), HashSet::new());
        for (at, line) in all.iter().enumerate() {
            let (key, bearing) = (key(line), self.bearing(line));
            let is_told = match line.role {
                Role::Control => text.contains(&key) || bearing == 0 && !is_open,
                Role::Aside => !self.shares(line, &self.focus.claimed).any(|term| !self.focus.asked.contains(&term)),
                Role::Row(_) => piece.url().is_some() && self.listed.contains(&key),
                Role::Prose | Role::Field => false,
            };
            let standing = match line.role {
                // Each row of a list may have one.
                Role::Field if line.cells[1] == "☐" && line.cells[0].ends_with(')') => -12,
                Role::Field => 10,
                Role::Control => -8,
                _ => nearness(at),
            };
            let age = if is_open { 10 } else { -12 * i32::from(self.newer.contains(&key)) };
            let weight = standing + age + bearing.min(40);
            if !is_told && weight >= 0 && !key.is_empty() && own.insert(key) {
                lines.push((weight, self.line(line)));
            }
        }
        self.newer.extend(own);
        let is_needed = is_open || matches!(piece.kind, Kind::File(FileRole::Downloaded | FileRole::Written));
        Section { heading, is_needed, lines: heaviest(lines, MOST_LINES) }
    }

    /// A long one is shown from the first of its sentences that bears most.
    fn line(&self, line: &Line) -> String {
        let text = match line.role {
            Role::Field => format!("field {} = {}", quote(line.cells[0], 80), quote(line.cells[1], 300)),
            Role::Control => format!("control: {}", line.text()),
            Role::Aside => format!("aside: {}", line.text()),
            Role::Row(_) => format!("- {}", line.text()),
            Role::Prose => format!("> {}", line.text()),
        };
        let sentences: Vec<_> = text.split_inclusive(['.', '。', '|']).collect();
        let weight = |at: &usize| self.weight(&terms(sentences[*at]));
        let start = (0..sentences.len()).rev().filter(|_| text.chars().nth(LINE_CHARS).is_some()).max_by_key(weight);
        let text = match start {
            Some(start @ 2..) => format!("> …{}", sentences[start - 1..].concat()),
            _ => text.clone(),
        };
        let struck = Some(line.struck.join(" | ")).filter(|struck| !struck.is_empty());
        let struck = struck.map(|struck| format!(" (with what is struck out: {})", excerpt(&struck, 200)));
        let echo = if line.is_echo { " (echoes what the agent typed)" } else { "" };
        format!("{}{}{echo}", excerpt(&text, LINE_CHARS), struck.unwrap_or_default())
    }

    fn bearing(&self, line: &Line) -> i32 {
        self.weight(&terms(&line.text()))
    }

    /// Figures of the claim count most, and words of a few letters nothing.
    fn weight(&self, terms: &Terms) -> i32 {
        let weight = |term: &String| match (self.focus.claimed.contains(term), self.focus.asked.contains(term)) {
            (true, _) if term.contains(|sign: char| sign.is_ascii_digit()) => 6 + 3 * term.len().min(4) as i32,
            _ if term.len() < 4 => 0,
            (is_claimed, is_asked) => 5 * i32::from(is_claimed) + 4 * i32::from(is_asked),
        };
        terms.iter().map(weight).sum()
    }

    fn shares(&self, line: &Line, with: &Terms) -> impl Iterator<Item = String> {
        terms(&line.text()).into_iter().filter(move |term| term.len() > 2 && with.contains(term))
    }
}

/// What a line weighs for standing near the start.
fn nearness(at: usize) -> i32 {
    (80 / (at + 6)) as i32
}

/// In their own order.
fn heaviest(lines: Vec<(i32, String)>, most: usize) -> Vec<(i32, String)> {
    let mut numbered: Vec<_> = lines.into_iter().enumerate().collect();
    numbered.sort_by_key(|(_, (weight, _))| std::cmp::Reverse(*weight));
    numbered.truncate(most);
    numbered.sort_by_key(|(at, _)| *at);
    numbered.into_iter().map(|(_, line)| line).collect()
}

fn key(line: &Line) -> String {
    fold_tight(&line.cells.concat())
}

/// Line breaks are kept, as escapes, since a task may ask for them.
fn quote(text: &str, most: usize) -> String {
    let lines = Vec::from_iter(text.trim().lines().take(most).map(|line| excerpt(line, most)));
    serde_json::Value::from(shorten(&lines.join("\n"), most)).to_string()
}

#[test]
fn a_quoted_value_keeps_its_paragraphs() {
    assert_eq!(quote("One  more.\r\nTwo.\n", 20), r#""One more.\nTwo.""#);
}
