//! The pages, files and tools' results of a run as named pieces, which an examiner can cite beside lists and writes.

mod brief;
mod exhibit;
mod figure;
mod page;
mod terms;

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use serde_json::Value;
use waymark_protocol::registry::Finish;
use waymark_protocol::{EvidenceName, ListSummary, Record, Rect};

pub(crate) use self::brief::{Focus, brief};
pub(crate) use self::exhibit::{Exhibit, Line, is_own_file};
pub(crate) use self::figure::{Figure, Showing};
pub(crate) use self::terms::{Terms, spells_out, terms};
use crate::checks::Sighting;
use crate::lists::{Drawn, Lists};

const MOST_BYTES: usize = 128 << 20;
const MOST_LINES: usize = 20_000;
const MOST_QUERY_ROWS: usize = 500;
/// What a line takes beside its text.
const BYTES_PER_LINE: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// It was in the workspace at the start.
    Given,
    Downloaded,
    /// What it says is the agent's own word.
    Written,
}

#[derive(Default)]
pub struct Pieces {
    /// The oldest first.
    all: Vec<Piece>,
    /// The pages' lines by their hashes, each as it was first seen, which is when it is an echo or is none.
    texts: HashMap<u64, Arc<Text>>,
    hasher: RandomState,
    bytes: usize,
    /// How far the page was scrolled at the last observation, and the hashes of what that showed.
    last_look: ((f64, f64), HashSet<u64>),
}

pub(crate) struct Piece {
    /// Empty until the run is judged.
    pub name: EvidenceName,
    pub kind: Kind,
    pub title: String,
    /// When it was first and last seen.
    pub since: Sighting,
    pub at: Sighting,
    lines: Vec<Held>,
}

pub(crate) enum Kind {
    Page { url: String },
    File(FileRole),
    Tool { given: String },
    Python { code: String },
    Query { sql: String, rows: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Prose,
    /// Its cells are its label and its value.
    Field,
    /// A link or a button.
    Control,
    /// Rows of one list share the number.
    Row(u32),
    Aside,
}

struct Held {
    text: Arc<Text>,
    role: Role,
    at: (Sighting, Rect),
}

#[derive(Default)]
struct Text {
    hash: u64,
    cells: Vec<String>,
    /// The cells with what is struck out in them, if any is.
    struck: Vec<String>,
    is_echo: bool,
}

impl Pieces {
    pub fn add_file(&mut self, path: &str, role: FileRole, text: &str, at: Sighting) {
        self.put_file(Piece::of_text(Kind::File(role), path, text, at));
    }

    /// A file of rows, in which one row's name never goes with another's price.
    pub fn add_table(&mut self, path: &str, role: FileRole, rows: impl Iterator<Item = Vec<String>>, at: Sighting) {
        let line = |cells| Held {
            text: Arc::new(Text { cells, ..Text::default() }),
            role: Role::Row(0),
            at: (at, Rect::default()),
        };
        let lines = rows.take(MOST_LINES).map(line).collect();
        self.put_file(Piece { lines, ..Piece::new(Kind::File(role), path, at) });
    }

    fn put_file(&mut self, mut piece: Piece) {
        match self.all.iter_mut().find(|old| matches!(old.kind, Kind::File(_)) && old.title == piece.title) {
            Some(old) => {
                (piece.name, piece.since) = (std::mem::take(&mut old.name), old.since);
                *old = piece;
            }
            None => self.add(piece),
        }
    }

    /// `given` is what it was called with, which its output may merely repeat.
    pub fn add_tool(&mut self, name: &str, given: &str, output: &str, at: Sighting) {
        self.add(Piece::of_text(Kind::Tool { given: given.into() }, name, output, at));
    }

    pub fn add_python(&mut self, code: &str, output: &str, at: Sighting) {
        self.add(Piece::of_text(Kind::Python { code: code.into() }, "run_python", output, at));
    }

    pub fn add_query(&mut self, sql: &str, drawn: &Drawn, at: Sighting) {
        if let Some(piece) = Piece::of_query(sql, drawn, at) {
            self.add(piece);
        }
    }

    fn add(&mut self, mut piece: Piece) {
        if self.bytes > MOST_BYTES {
            piece.lines.clear();
        }
        self.bytes += piece.lines.iter().map(|line| line.text.bytes()).sum::<usize>();
        self.all.push(piece);
    }

    pub(crate) fn name_all(&mut self, lists: &mut Lists) {
        self.all.iter_mut().filter(|piece| piece.name.is_empty()).for_each(|piece| piece.name = lists.next_name());
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        self.all.iter()
    }

    pub(crate) fn pages(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        self.iter().filter(|piece| piece.url().is_some())
    }

    fn hash(&self, cells: &[String]) -> u64 {
        self.hasher.hash_one(cells)
    }
}

impl Piece {
    pub fn url(&self) -> Option<&str> {
        if let Kind::Page { url } = &self.kind { Some(url) } else { None }
    }

    pub fn was_open_in(&self, observation: u32) -> bool {
        self.url().is_some() && (self.since.observation..=self.at.observation).contains(&observation)
    }

    pub fn of_query(sql: &str, drawn: &Drawn, at: Sighting) -> Option<Self> {
        Self::of_rows(sql, &drawn.records, &drawn.literals, &drawn.origin.lists, at)
    }

    pub fn of_claim(claim: &Finish) -> Option<Self> {
        let sql = claim.sql.as_ref().filter(|_| claim.origin.sources.is_some())?;
        Self::of_rows(sql, &claim.data, &claim.computed, &claim.origin.lists, Sighting::default())
    }

    /// Without what the SQL spells out. None if it read no list, or one of the run's own making.
    fn of_rows(sql: &str, rows: &[Record], literals: &[String], lists: &[ListSummary], at: Sighting) -> Option<Self> {
        let line = |record: &Record| {
            let drawn = record.iter().filter(|(column, _)| !literals.contains(column));
            let (struck, cells): (Vec<_>, Vec<_>) = drawn.partition(|(column, _)| column.ends_with(" before"));
            let [cells, struck] = [cells, struck].map(|all| all.into_iter().map(|(_, it)| text_of(it)).collect());
            Held {
                text: Arc::new(Text { cells, struck, ..Text::default() }),
                role: Role::Row(0),
                at: (at, Rect::default()),
            }
        };
        let kind = Kind::Query { sql: sql.into(), rows: rows.len() };
        let lines = rows.iter().take(MOST_QUERY_ROWS).map(line).collect();
        (!lists.is_empty() && !lists.iter().any(is_own_file)).then(|| Self { lines, ..Self::new(kind, "query", at) })
    }

    fn of_text(kind: Kind, title: &str, text: &str, at: Sighting) -> Self {
        let line = |line: &str| {
            let text = Arc::new(Text { cells: vec![line.into()], ..Text::default() });
            Held { text, role: Role::Prose, at: (at, Rect::default()) }
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES).map(line).collect();
        Self { lines, ..Self::new(kind, title, at) }
    }

    fn new(kind: Kind, title: &str, at: Sighting) -> Self {
        Self { name: String::new(), kind, title: title.into(), since: at, at, lines: Vec::new() }
    }
}

impl Text {
    fn bytes(&self) -> usize {
        self.cells.iter().chain(&self.struck).map(String::len).sum::<usize>() + BYTES_PER_LINE
    }
}

/// A record's value as a page would show it. A gap is empty.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        other => other.to_string(),
    }
}
