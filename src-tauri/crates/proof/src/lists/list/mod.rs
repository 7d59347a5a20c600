//! One list: its rows over all the pages that were read, and whether those are all.

mod merge;
mod own_pages;
mod sample;
mod shelf;
mod whole;

use serde_json::Value;
use waymark_protocol::{
    Cell, Column, EvidenceName, Fact, ListOrder, ListSummary, ListView, Record, Rect, RunId, Source, Way,
};
use waymark_text::excerpt;

pub use self::own_pages::OwnPage;
use super::fields::{Facet, Fields, identity};
use super::page::{HeldRow, Page, prints};
use super::pager::Pager;
use crate::checks::Sighting;

const MOST_ROWS: usize = 200_000;
const MOST_BYTES: usize = 100 << 20;

#[derive(Clone, Default)]
pub struct List {
    name: EvidenceName,
    title: String,
    filters: Vec<String>,
    order: Option<ListOrder>,
    total: Option<u32>,
    fields: Fields,
    /// By their numbers. Those whose place is unknown come last.
    pages: Vec<Page>,
    /// The page that was seen last.
    cursor: usize,
    length: usize,
    bytes: usize,
    /// Why the last reading went no further.
    halt: Option<Fact>,
    /// What no further reading mends.
    flaw: Option<Fact>,
    unopened: Option<Fact>,
    pub(super) pager: Pager,
    /// Something was done that may have changed the rows which the page does not hold now.
    is_stale: bool,
    is_virtual: bool,
    aside: bool,
    /// The ids of the last observation that showed it, and of those in which the agent had turned to more of it.
    last_seen_in: u32,
    turned_in: Vec<u32>,
    /// The earlier turn that read it. It takes no more rows.
    earlier: Option<RunId>,
}

impl List {
    pub(super) fn new(name: EvidenceName, view: &ListView, at: Sighting) -> Self {
        let ListView { title, filters, order, .. } = view;
        let mut list =
            Self { name, title: title.clone(), filters: filters.clone(), order: order.clone(), ..Self::default() };
        let number = view.page.or((view.before != Some(Way::Page)).then_some(1));
        list.add_page(view, &prints(&view.rows), number, at);
        list
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn row_count(&self) -> usize {
        self.length
    }

    pub fn columns(&self) -> Vec<&str> {
        self.fields.0.iter().map(|field| field.name.as_str()).collect()
    }

    /// What each column holds.
    pub fn facets(&self) -> Vec<Facet> {
        self.fields.0.iter().map(|field| field.facet).collect()
    }

    /// A value for each column. A gap is empty.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.held().map(|(_, row)| row.values.as_slice())
    }

    /// A gap is null.
    pub fn records(&self) -> Vec<Record> {
        let value = |text: &String| if text.is_empty() { Value::Null } else { text.as_str().into() };
        let names = || self.fields.0.iter().map(|field| field.name.clone());
        self.rows().map(|row| names().zip(row.iter().map(value)).collect()).collect()
    }

    pub fn sources(&self) -> Vec<Source> {
        self.held().map(|(_, row)| self.source(row)).collect()
    }

    /// Each row's words, with the address of its page.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.held().map(|(url, row)| (url, self.words(row).collect()))
    }

    /// Each row as evidence.
    pub fn parts(&self) -> impl Iterator<Item = RowParts<'_>> {
        self.held().map(|(_, row)| {
            let of = |facets: &[Facet]| {
                let values = self.fields.0.iter().zip(&row.values).filter(|(_, value)| !value.is_empty());
                values.filter(|(field, _)| facets.contains(&field.facet)).map(|(_, value)| &**value).collect()
            };
            RowParts {
                words: self.words(row).collect(),
                struck: of(&[Facet::Before]),
                addresses: of(&[Facet::Link, Facet::Picture]),
                at: (Sighting { step: row.step, observation: row.observation, ..Sighting::default() }, row.rect),
            }
        })
    }

    /// The address of its first page. A file's table has none.
    pub fn url(&self) -> &str {
        &self.pages[0].url
    }

    pub fn is_aside(&self) -> bool {
        self.aside
    }

    pub fn is_shown(&self) -> bool {
        self.pager.is_shown
    }

    /// The id of the last observation that showed it.
    pub fn last_seen_in(&self) -> u32 {
        self.last_seen_in
    }

    pub fn summary(&self) -> ListSummary {
        let gap = self.gap();
        ListSummary {
            name: self.name.clone(),
            title: self.title.clone(),
            columns: self.columns().into_iter().map(String::from).collect(),
            rows: self.length as u32,
            pages: self.pages.len() as u32,
            total: self.total,
            complete: gap.is_none(),
            gap,
            filters: self.filters.clone(),
            order: self.order.clone(),
        }
    }

    pub(super) fn held(&self) -> impl Iterator<Item = (&str, &HeldRow)> {
        self.pages.iter().flat_map(|page| page.rows.iter().map(|row| (page.url.as_str(), row)))
    }

    pub(super) fn source(&self, row: &HeldRow) -> Source {
        let text = self.words(row).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ");
        Source {
            step: row.step,
            observation: row.observation,
            rect: row.rect,
            text: excerpt(&text, 400),
            run: self.earlier.clone(),
        }
    }

    fn words<'a>(&'a self, row: &'a HeldRow) -> impl Iterator<Item = &'a str> {
        self.fields.0.iter().zip(&row.values).filter(|(field, _)| field.facet == Facet::Text).map(|(_, it)| &**it)
    }

    /// Makes the fields that these rows need, and says where each part of their cells goes.
    fn slots<'a>(&mut self, columns: &[Column], rows: impl Iterator<Item = &'a [Cell]> + Clone) -> Vec<Slot> {
        let mut used = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let is_used =
                |facet: &Facet| rows.clone().any(|cells| cells.get(index).is_some_and(|it| !facet.of(it).is_empty()));
            for facet in Facet::ALL.into_iter().filter(|facet| *facet == Facet::Text || is_used(facet)) {
                if let Some(at) = self.fields.add(column, facet) {
                    let held = self.pages.iter_mut().flat_map(|page| &mut page.rows);
                    held.for_each(|row| row.values.insert(at, String::new()));
                }
                used.push((index, facet));
            }
        }
        let slot =
            |(cell, facet)| Some(Slot { cell, facet, field: self.fields.position(identity(&columns[cell]), facet)? });
        used.into_iter().filter_map(slot).collect()
    }
}

pub struct RowParts<'a> {
    pub words: Vec<&'a str>,
    pub struck: Vec<&'a str>,
    pub addresses: Vec<&'a str>,
    pub at: (Sighting, Rect),
}

struct Slot {
    cell: usize,
    facet: Facet,
    field: usize,
}

/// Gives the bytes that it took.
fn fill(values: &mut [String], slots: &[Slot], cells: &[Cell]) -> usize {
    for Slot { cell, facet, field } in slots {
        values[*field] = cells.get(*cell).map_or("", |cell| facet.of(cell)).into();
    }
    slots.iter().map(|slot| values[slot.field].len()).sum()
}
