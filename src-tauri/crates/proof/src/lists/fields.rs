//! A list's columns as a query has them: a link, a picture or a struck-out figure is a column beside its own.

use waymark_protocol::Column;
pub(super) use waymark_protocol::Facet;

/// SQLite's own limit is 2,000.
const MOST_FIELDS: usize = 1_000;

fn suffix(facet: Facet) -> &'static str {
    match facet {
        Facet::Text => "",
        Facet::Before => " before",
        Facet::Link => " link",
        Facet::Picture => " picture",
    }
}

#[derive(Clone)]
pub(super) struct Field {
    /// The [`identity`] of its column.
    pub column: String,
    pub facet: Facet,
    pub name: String,
}

/// What is the same of a column on every page.
pub(super) fn identity(column: &Column) -> &str {
    column.part.as_ref().unwrap_or(&column.name)
}

#[derive(Clone, Default)]
pub(super) struct Fields(pub Vec<Field>);

impl Fields {
    pub fn position(&self, column: &str, facet: Facet) -> Option<usize> {
        self.0.iter().position(|field| field.facet == facet && field.column == column)
    }

    /// Where it now stands, unless it was there already or there is no room.
    pub fn add(&mut self, column: &Column, facet: Facet) -> Option<usize> {
        let own = identity(column);
        if self.0.len() >= MOST_FIELDS || self.position(own, facet).is_some() {
            return None;
        }
        let heading = self.position(own, Facet::Text).map_or(&column.name, |at| &self.0[at].name);
        let wanted = format!("{heading}{}", suffix(facet));
        let is_free = |name: &String| self.0.iter().all(|field| !field.name.eq_ignore_ascii_case(name));
        let name = [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted} {n}"))).find(is_free)?;
        let after = self.0.iter().rposition(|field| field.column == own && field.facet < facet);
        let at = after.map_or(self.0.len(), |at| at + 1);
        self.0.insert(at, Field { column: own.into(), facet, name });
        Some(at)
    }

    /// Headings must all be known. Cards differ in their parts, so half of those will do.
    pub fn fit(&self, columns: &[Column]) -> bool {
        let known = columns.iter().filter(|column| self.0.iter().any(|it| it.column == identity(column))).count();
        known == columns.len() || (columns.iter().any(|column| column.part.is_some()) && known * 2 >= columns.len())
    }
}
