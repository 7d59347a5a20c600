//! The rule by which a routine reads its records from a page's rows.

use regex::Regex;
use serde::{Deserialize, Deserializer};
use waymark_protocol::{Passage, Record, Survey};

use crate::checks::Plain;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputRule {
    /// What the page says when there are no results.
    empty_text: Option<String>,
    fields: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
    /// Looked for in each of a row's cells.
    #[serde(deserialize_with = "pattern")]
    pattern: Regex,
    /// Which of the row's matches is meant, counted from 1. By default the first.
    nth: Option<std::num::NonZeroUsize>,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

impl OutputRule {
    /// One record for each row in which every field is found.
    pub fn records(&self, page: &Survey) -> Vec<Record> {
        let record = |row: &Passage| self.fields.iter().map(|f| Some((f.name.clone(), f.read(row)?.into()))).collect();
        page.passages.iter().filter(|passage| passage.list.is_some()).filter_map(record).collect()
    }

    pub fn states_empty(&self, page: &Survey) -> bool {
        self.empty_text.as_ref().is_some_and(|text| Plain::new(&page.text).contains(&Plain::new(text)))
    }
}

impl Field {
    fn read<'a>(&self, row: &'a Passage) -> Option<&'a str> {
        let mut matches = row.cells.iter().flat_map(|cell| self.pattern.find_iter(cell));
        matches.nth(self.nth.map_or(0, |nth| nth.get() - 1)).map(|found| found.as_str())
    }
}
