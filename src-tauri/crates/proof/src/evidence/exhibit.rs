//! Any piece of evidence, read the same way: as lines.

use waymark_protocol::{Citation, EvidenceKind, Fact, ListSummary, Receipt, Rect, Source, WriteState};
use waymark_text::{excerpt, fold, is_address};

use super::{FileRole, Kind, Piece, Role};
use crate::checks::{Plain, Sighting};
use crate::lists::{List, ListGap};

#[derive(Clone, Copy)]
pub enum Exhibit<'a> {
    Write(&'a Receipt),
    List(&'a List),
    Piece(&'a Piece),
}

#[derive(Clone)]
pub struct Line<'a> {
    pub cells: Vec<&'a str>,
    /// Text that has what is struck out.
    pub struck: Vec<&'a str>,
    pub addresses: Vec<&'a str>,
    pub role: Role,
    pub is_echo: bool,
    pub at: (Sighting, Rect),
}

pub fn is_own_file(list: &ListSummary) -> bool {
    list.gap == Some(Fact::from(ListGap::OwnFile))
}

impl<'a> Exhibit<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Write(receipt) => &receipt.name,
            Self::List(list) => list.name(),
            Self::Piece(piece) => &piece.name,
        }
    }

    pub fn title(self) -> &'a str {
        match self {
            Self::Write(receipt) => &receipt.control,
            Self::List(list) => list.title(),
            Self::Piece(piece) if piece.title.is_empty() => self.url(),
            Self::Piece(piece) => &piece.title,
        }
    }

    pub fn url(self) -> &'a str {
        match self {
            Self::Write(receipt) => &receipt.url,
            Self::List(list) => list.url(),
            Self::Piece(piece) => piece.url().unwrap_or_default(),
        }
    }

    pub fn kind(self) -> EvidenceKind {
        match self {
            Self::Write(_) => EvidenceKind::Write,
            Self::List(_) => EvidenceKind::List,
            Self::Piece(Piece { kind: Kind::Page { .. }, .. }) => EvidenceKind::Page,
            Self::Piece(Piece { kind: Kind::File(_), .. }) => EvidenceKind::File,
            Self::Piece(_) => EvidenceKind::Tool,
        }
    }

    /// The id of the last observation that it belongs to.
    pub fn observation(self) -> u32 {
        match self {
            Self::Write(receipt) => receipt.source.observation,
            Self::List(list) => list.last_seen_in(),
            Self::Piece(piece) => piece.at.observation,
        }
    }

    pub fn write(self) -> Option<&'a Receipt> {
        if let Self::Write(receipt) = self { Some(receipt) } else { None }
    }

    pub fn list(self) -> Option<&'a List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub fn piece(self) -> Option<&'a Piece> {
        if let Self::Piece(piece) = self { Some(piece) } else { None }
    }

    pub fn file_role(self) -> Option<FileRole> {
        if let Kind::File(role) = self.piece()?.kind { Some(role) } else { None }
    }

    /// A write that the site took, and that nothing later undid.
    pub fn stands(self) -> bool {
        self.write().is_some_and(|it| is_taken(it.state) && it.superseded_by.is_none())
    }

    /// Whether it holds only what the agent itself wrote down.
    pub fn is_own_word(self) -> bool {
        self.file_role() == Some(FileRole::Written) || self.list().is_some_and(|list| is_own_file(&list.summary()))
    }

    pub fn is_worked(self) -> bool {
        self.piece().is_some_and(|piece| matches!(piece.kind, Kind::Python { .. } | Kind::Query { .. }))
    }

    pub fn lines(self) -> Box<dyn Iterator<Item = Line<'a>> + 'a> {
        match self {
            Self::Write(receipt) => Box::new(lines_of(receipt).into_iter()),
            Self::List(list) => Box::new(list.parts().map(|row| Line {
                struck: row.struck,
                addresses: row.addresses,
                ..Line::new(row.words, Role::Row(0), row.at)
            })),
            Self::Piece(piece) => Box::new(piece.lines.iter().map(|held| Line {
                struck: held.text.struck.iter().map(String::as_str).collect(),
                is_echo: held.text.is_echo,
                ..Line::new(held.text.cells.iter().map(String::as_str).collect(), held.role, held.at)
            })),
        }
    }

    /// The lines in which all these values stand: one row, or for anything but a list a line for each.
    pub fn holding(self, values: &[String]) -> Option<Vec<Line<'a>>> {
        let wanted: Vec<_> = values.iter().map(|value| Wanted::new(value)).collect();
        let find = |wanted: &[Wanted]| {
            let mut found = self.lines().filter(|line| line.holds(wanted)).peekable();
            let first = found.peek().cloned();
            found.find(|line| !line.is_echo).or(first)
        };
        let apart = || wanted.chunks(1).map(find).collect::<Option<Vec<_>>>();
        find(&wanted).map(|line| vec![line]).or_else(|| self.list().is_none().then(apart)?)
    }

    pub fn holding_each(self, value: &str) -> impl Iterator<Item = Line<'a>> {
        let wanted = [Wanted::new(value)];
        self.lines().filter(move |line| line.holds(&wanted))
    }

    /// It points at the line if there is one.
    pub fn citation(self, line: Option<&Line>) -> Citation {
        let first = self.lines().find(|line| !matches!(line.role, Role::Control | Role::Aside));
        let source = match (self, line.or(first.as_ref())) {
            (Self::Write(receipt), _) => receipt.source.clone(),
            (_, Some(line)) => line.source(),
            (_, None) => {
                let step = self.piece().map_or(0, |piece| piece.at.step);
                Source { step, observation: self.observation(), rect: Rect::default(), text: String::new(), run: None }
            }
        };
        let source = Source { run: self.list().and_then(List::earlier).cloned().or(source.run), ..source };
        let title = if self.title().is_empty() { self.url() } else { self.title() };
        Citation { name: self.name().into(), kind: self.kind(), title: excerpt(title, 120), source }
    }
}

fn is_taken(state: WriteState) -> bool {
    matches!(state, WriteState::Saved | WriteState::Accepted)
}

fn lines_of(receipt: &Receipt) -> Vec<Line<'_>> {
    let Source { step, observation, rect, .. } = receipt.source;
    let line = |cells, role| Line::new(cells, role, (Sighting { step, observation, ..Sighting::default() }, rect));
    let mut lines = vec![line(vec![&*receipt.control, &*receipt.record], Role::Prose)];
    for entry in &receipt.values {
        lines.push(Line {
            is_echo: !is_taken(receipt.state),
            ..line(vec![&*entry.label, &*entry.entered], Role::Field)
        });
        lines.push(line(entry.before.iter().chain(&entry.after).map(String::as_str).collect(), Role::Prose));
    }
    lines.extend(receipt.said.iter().map(|said| line(vec![said.as_str()], Role::Prose)));
    lines
}

/// A record's value, with a word by which most lines are quickly ruled out.
struct Wanted<'a> {
    written: &'a str,
    plain: Plain,
    word: String,
}

impl<'a> Wanted<'a> {
    fn new(written: &'a str) -> Self {
        let plain = Plain::new(written);
        let words = plain.fixed_pieces().into_iter().filter(|piece| piece.starts_with(char::is_alphabetic));
        Self { written, word: words.max_by_key(String::len).unwrap_or_default(), plain }
    }
}

impl<'a> Line<'a> {
    fn new(cells: Vec<&'a str>, role: Role, at: (Sighting, Rect)) -> Self {
        Self { cells, struck: Vec::new(), addresses: Vec::new(), role, is_echo: false, at }
    }

    pub fn text(&self) -> String {
        self.cells.join(" | ")
    }

    pub fn is_a_row(&self) -> bool {
        matches!(self.role, Role::Row(_) | Role::Aside)
    }

    pub fn source(&self) -> Source {
        let (Sighting { step, observation, .. }, rect) = self.at;
        Source { step, observation, rect, text: excerpt(&self.cells.join(" "), 400), run: None }
    }

    /// What is struck out counts here. Whether a field may hold it is settled when its record is grounded.
    fn holds(&self, wanted: &[Wanted]) -> bool {
        let text = [&self.cells[..], &self.struck[..]].concat().join(" ");
        let (folded, plain) = (fold(&text), std::cell::LazyCell::new(|| Plain::new(&text)));
        let is_linked = |value: &Wanted| self.addresses.iter().any(|address| is_address(address, value.written));
        let shown: Vec<_> = wanted.iter().filter(|value| !is_linked(value)).collect();
        shown.iter().all(|value| folded.contains(&value.word)) && shown.iter().all(|value| plain.holds(&value.plain))
    }
}
