//! What a routine is later learned from.

use serde_json::Value;
use waymark_protocol::ListSample;

use super::List;
use crate::lists::fields::Facet;

impl List {
    /// With up to `rows` of its first rows. A file's table has none.
    pub fn sample(&self, rows: usize) -> Option<ListSample> {
        let parts = self.fields.0.iter().filter(|field| field.facet == Facet::Text && field.column != field.name);
        let record = |row: &[String]| {
            self.fields
                .0
                .iter()
                .zip(row)
                .map(|(field, text)| (field.name.clone(), Value::from(text.as_str())))
                .collect()
        };
        (!self.pages[0].url.is_empty() && self.earlier.is_none()).then(|| ListSample {
            summary: self.summary(),
            parts: parts.map(|field| (field.name.clone(), field.column.clone())).collect(),
            rows: self.rows().take(rows).map(record).collect(),
            aside: self.aside,
            is_shown: self.pager.is_shown,
            last_seen_in: self.last_seen_in,
            turned_in: self.turned_in.clone(),
        })
    }
}
