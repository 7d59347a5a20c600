//! The pages that a list's rows lead to, whose fields become further columns.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Cell, Column, Fact};
use waymark_text::{Meaning, fold, pattern};

use super::{List, fill};
use crate::lists::facts::ListGap;
use crate::lists::fields::Facet;
use crate::lists::page::Page;

/// The same words on every row are a command, unless they are these or none.
static ONLY_SHOWS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^$ | \b(?:view|details?|show|more)\b | 查看 | 详情 | 詳情"));

/// A row's own page.
pub struct OwnPage {
    pub url: String,
    page: usize,
    row: usize,
}

impl List {
    /// By the column whose links differ most from row to row. A link that may do something is no mere visit.
    pub fn own_pages(&self) -> Vec<OwnPage> {
        let variety =
            |at: usize| self.rows().map(|row| &row[at]).filter(|it| !it.is_empty()).collect::<HashSet<_>>().len();
        let candidates = self.fields.0.iter().enumerate().filter(|(_, field)| field.facet == Facet::Link);
        let visits = candidates.filter_map(|(link, field)| {
            let text = self.fields.position(&field.column, Facet::Text)?;
            let is_deed = |row: &&[String]| {
                let tail = row[link].splitn(4, '/').nth(3).unwrap_or_default().replace(['_', '-'], " ");
                !row[link].is_empty() && (Meaning::Deed.is_in(&row[text]) || Meaning::Deed.is_in(&tail))
            };
            let linked = self.rows().filter(|row| !row[link].is_empty()).count();
            let is_command = |row: &[String]| !row[link].is_empty() && !ONLY_SHOWS.is_match(&fold(&row[text]));
            let commands = variety(text) * 2 <= linked && variety(text) <= 3 && self.rows().any(is_command);
            (!commands && self.rows().filter(is_deed).count() * 2 < linked)
                .then(|| (variety(link), variety(text), link))
        });
        // The first among equals.
        let Some((_, _, link)) = visits.rev().max_by_key(|(links, texts, _)| (*links, *texts)) else {
            return Vec::new();
        };
        let of_page = |(page, held): (usize, &Page)| {
            let urls = held.rows.iter().map(|row| row.values[link].clone()).enumerate();
            urls.filter(|(_, url)| url.starts_with("http"))
                .map(|(row, url)| OwnPage { url, page, row })
                .collect::<Vec<_>>()
        };
        self.pages.iter().enumerate().flat_map(of_page).collect()
    }

    /// Gives the row as it now stands, under the list's columns.
    pub fn add_particulars(&mut self, of: &OwnPage, particulars: Vec<(String, Cell)>) -> &[String] {
        let column = |label: String| Column { part: Some(format!("own page: {label}")), name: label };
        let (columns, cells): (Vec<_>, Vec<_>) =
            particulars.into_iter().map(|(label, cell)| (column(label), cell)).unzip();
        let slots = self.slots(&columns, [cells.as_slice()].into_iter());
        let values = &mut self.pages[of.page].rows[of.row].values;
        self.bytes += fill(values, &slots, &cells);
        values
    }

    /// What keeps the rows' own pages from being all there.
    pub fn set_unopened(&mut self, why: Option<ListGap>) {
        self.unopened = why.map(Fact::from);
    }
}
