//! Looks at a page, gathered into one piece for as long as the page only shows more.

use std::collections::HashSet;
use std::sync::Arc;

use waymark_protocol::{Category, Element, ElementState, Observation, Passage, Rect, Survey};
use waymark_text::fold_tight;

use super::{Held, Kind, MOST_BYTES, MOST_LINES, Piece, Pieces, Role, Text};
use crate::checks::{Plain, Sighting};

/// Of one look. The lists have the further rows.
const MOST_ROWS: usize = 2_000;
const MOST_CONTROLS: usize = 600;

/// One look's part in a piece.
struct Look<'a> {
    passages: &'a [Passage],
    elements: &'a [Element],
    /// A dialog's words, and what pictures are said to show.
    remarks: Vec<&'a String>,
}

impl Pieces {
    pub(crate) fn see(&mut self, page: &Observation, at: Sighting, typed: &[String]) {
        let remarks = page.dialog.iter().map(|dialog| &dialog.message).chain(&page.pictures).collect();
        let lines = self.read(Look { passages: &page.passages, elements: &page.elements, remarks }, at, typed);
        let look = ((page.viewport.scroll_x, page.viewport.scroll_y), content(&lines));
        let only_adds = look.0 != self.last_look.0 || self.last_look.1.is_subset(&look.1);
        self.last_look = look;
        self.page(&page.url, &page.title, only_adds, at).take(lines);
    }

    /// The piece then holds the page exactly as it stands.
    pub(crate) fn see_whole(&mut self, page: &Survey, at: Sighting, typed: &[String]) {
        let look = Look { passages: &page.passages, elements: &page.elements, remarks: Vec::new() };
        let lines = self.read(look, at, typed);
        let only_adds = self.pages().next_back().is_some_and(|open| content(&open.lines).is_subset(&content(&lines)));
        self.page(&page.url, &page.title, only_adds, at).lines = lines;
    }

    pub(crate) fn see_more(&mut self, passages: &[Passage], at: Sighting, typed: &[String]) {
        let lines = self.read(Look { passages, elements: &[], remarks: Vec::new() }, at, typed);
        if let Some(open) = self.all.iter_mut().rfind(|piece| piece.url().is_some()) {
            open.take(lines);
        }
    }

    fn page(&mut self, url: &str, title: &str, only_adds: bool, at: Sighting) -> &mut Piece {
        let open = self.all.iter().rposition(|piece| piece.url().is_some());
        let index = open.filter(|open| only_adds && self.all[*open].url() == Some(url)).unwrap_or_else(|| {
            self.all.push(Piece::new(Kind::Page { url: url.into() }, title, at));
            self.all.len() - 1
        });
        let piece = &mut self.all[index];
        (piece.title, piece.at) = (title.into(), at);
        piece
    }

    fn read(&mut self, look: Look, at: Sighting, typed: &[String]) -> Vec<Held> {
        let typed: Vec<_> = typed.iter().map(|text| (fold_tight(text), text.as_str())).collect();
        let (mut lines, mut rows) = (Vec::new(), 0);
        let mut add = |cells: &[String], struck: &[String], role: Role, rect: Rect| {
            let hash = self.hash(if struck.is_empty() { cells } else { struck });
            if !self.texts.contains_key(&hash) && self.bytes <= MOST_BYTES {
                let text =
                    Text { hash, cells: cells.into(), struck: struck.into(), is_echo: echoes(cells, role, &typed) };
                self.bytes += text.bytes();
                self.texts.insert(hash, Arc::new(text));
            }
            lines.extend(self.texts.get(&hash).map(|text| Held { text: text.clone(), role, at: (at, rect) }));
        };
        look.remarks.into_iter().for_each(|text| add(std::slice::from_ref(text), &[], Role::Prose, Rect::default()));
        for Passage { cells, standing, list, aside, rect, .. } in look.passages.iter().take(MOST_LINES) {
            let role = if *aside { Role::Aside } else { list.map_or(Role::Prose, Role::Row) };
            rows += usize::from(list.is_some());
            match standing.is_empty() {
                _ if list.is_some() && rows > MOST_ROWS => {}
                true => add(cells, &[], role, *rect),
                false => add(standing, cells, role, *rect),
            }
        }
        let (fields, controls): (Vec<_>, Vec<_>) = look.elements.iter().partition(|it| setting(it).is_some());
        for field in fields.into_iter().take(MOST_CONTROLS) {
            let label = if field.name.is_empty() { &field.role } else { &field.name };
            let row = field.around.first().filter(|_| field.category == Category::Checkbox);
            let label = row.map_or_else(|| label.clone(), |row| format!("{label} ({row})"));
            add(&[label, setting(field).unwrap_or_default()], &[], Role::Field, field.rect);
        }
        for control in controls.into_iter().filter(|control| !control.name.is_empty()).take(MOST_CONTROLS) {
            let cells: Vec<_> =
                [&control.name].into_iter().chain(&control.date).chain(&control.captions).cloned().collect();
            add(&cells, &[], Role::Control, control.rect);
        }
        lines
    }
}

impl Piece {
    /// A field's new value takes the place of its old one.
    fn take(&mut self, lines: Vec<Held>) {
        let label = |line: &Held| (line.role == Role::Field).then(|| line.text.cells[0].clone());
        let labels: HashSet<_> = lines.iter().filter_map(label).collect();
        self.lines.retain(|line| label(line).is_none_or(|label| !labels.contains(&label)));
        let known: HashSet<_> = self.lines.iter().map(|line| line.text.hash).collect();
        let room = MOST_LINES.saturating_sub(self.lines.len());
        self.lines.extend(lines.into_iter().filter(|line| !known.contains(&line.text.hash)).take(room));
    }
}

fn content(lines: &[Held]) -> HashSet<u64> {
    lines.iter().filter(|line| matches!(line.role, Role::Prose | Role::Row(_))).map(|line| line.text.hash).collect()
}

/// What a field holds, or that a choice is made.
fn setting(element: &Element) -> Option<String> {
    match &element.value {
        _ if element.password => None,
        _ if element.is(ElementState::Checked) => Some("☑".into()),
        _ if element.is(ElementState::Unchecked) || element.category == Category::Checkbox => Some("☐".into()),
        Some(value) => Some(value.clone()),
        None if element.is(ElementState::Selected) => Some(element.date.clone().unwrap_or("selected".into())),
        None if element.category == Category::Input => Some(String::new()),
        None => element.captions.first().filter(|_| element.category == Category::Select).cloned(),
    }
}

/// Whether it has something that was typed, other than in a row beside values that were not.
fn echoes(cells: &[String], role: Role, typed: &[(String, &str)]) -> bool {
    let has_typed = |cell: &String| {
        let tight = fold_tight(cell);
        let mut candidates = typed.iter().filter(|(typed, _)| !typed.is_empty() && tight.contains(typed));
        candidates.any(|(_, typed)| Plain::new(cell).holds(&Plain::new(typed)))
    };
    let mut filled = cells.iter().filter(|cell| !cell.trim().is_empty());
    match role {
        _ if typed.is_empty() => false,
        Role::Row(_) | Role::Aside => filled.all(has_typed),
        Role::Field => has_typed(&cells[1]),
        Role::Prose | Role::Control => filled.any(has_typed),
    }
}
