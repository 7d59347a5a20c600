//! Lists that outlive their run, so that a later turn can query them.

use waymark_protocol::{Facet, ListSummary, RunId, ShelvedList, ShelvedRow};

use super::List;
use crate::lists::fields::{Field, Fields};
use crate::lists::page::{HeldRow, Page};

impl List {
    pub fn earlier(&self) -> Option<&RunId> {
        self.earlier.as_ref()
    }

    /// The names of the columns that [`super::RowParts::words`] stand under.
    pub fn word_columns(&self) -> impl Iterator<Item = &str> {
        self.fields.0.iter().filter(|field| field.facet == Facet::Text).map(|field| field.name.as_str())
    }

    /// Whether it shows nothing that a fuller or equal reading does not, as a page of it that is opened again.
    pub fn adds_nothing_to(&self, other: &Self) -> bool {
        let is_no_wholer = self.gap().is_some() || (other.gap().is_none() && self.length == other.length);
        let start = || other.rows().position(|row| Some(row) == self.rows().next());
        let is_within = |start| other.rows().skip(start).take(self.length).eq(self.rows());
        is_no_wholer && self.filters == other.filters && start().is_some_and(is_within)
    }

    pub fn shelved(&self) -> ShelvedList {
        let row = |row: &HeldRow| ShelvedRow(row.values.clone(), row.step, row.observation, row.rect);
        ShelvedList {
            summary: self.summary(),
            facets: self.fields.0.iter().map(|field| field.facet).collect(),
            pages: self.pages.iter().map(|page| (page.url.clone(), page.rows.iter().map(row).collect())).collect(),
            last_seen_in: self.last_seen_in,
        }
    }

    pub(in crate::lists) fn unshelved(ShelvedList { summary, facets, pages, .. }: ShelvedList, run: RunId) -> Self {
        let ListSummary { name, title, columns, total, gap, filters, order, .. } = summary;
        let field = |(name, facet): (String, _)| Field { column: name.clone(), facet, name };
        let row = |ShelvedRow(values, step, observation, rect)| HeldRow { values, print: 0, step, observation, rect };
        let page = |((url, rows), number): ((String, Vec<_>), u32)| {
            let mut page = Page::default();
            (page.number, page.url, page.rows) = (Some(number), url, rows.into_iter().map(row).collect());
            page
        };
        let pages: Vec<_> = pages.into_iter().zip(1..).map(page).collect();
        Self {
            name,
            title,
            filters,
            order,
            total,
            fields: Fields(columns.into_iter().zip(facets).map(field).collect()),
            length: pages.iter().map(|page| page.rows.len()).sum(),
            pages,
            flaw: gap,
            earlier: Some(run),
            ..Self::default()
        }
    }
}
