//! Finding a routine's list among those of a page.

use std::collections::BTreeMap;

use serde::Deserialize;
use waymark_proof::checks::Plain;
use waymark_protocol::ListView;

/// A list as the run saw it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownList {
    /// What the query calls it.
    #[serde(default)]
    pub name: String,
    /// The heading that it stands under.
    #[serde(default)]
    pub title: String,
    pub columns: Vec<String>,
    /// For cards, what tells the part in each column from the others.
    #[serde(default)]
    parts: BTreeMap<String, String>,
    /// Each row's own page is read too.
    #[serde(default)]
    pub details: bool,
}

impl KnownList {
    /// Whether at least half of the columns are the same.
    pub fn has_columns(&self, names: &[&str]) -> bool {
        let shared = self.columns.iter().filter(|own| names.iter().any(|name| name.eq_ignore_ascii_case(own))).count();
        shared > 0 && shared * 2 >= self.columns.len().min(names.len())
    }

    pub fn fits(&self, view: &ListView) -> bool {
        self.has_columns(&view.columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>())
    }

    pub fn has_title(&self, title: &str) -> bool {
        is_same_heading(&self.title, title)
    }

    /// The columns in which this view has another part of a card than the run saw.
    pub fn replaced(&self, view: &ListView) -> Vec<&String> {
        let is_other = |own: &str, part: &String| {
            view.columns.iter().any(|it| it.name == own && it.part.as_ref().is_some_and(|now| now != part))
        };
        self.parts.iter().filter(|(own, part)| is_other(own, part)).map(|(own, _)| own).collect()
    }

    /// The columns whose part of a card goes by another name in this view, each with that name.
    pub fn moved(&self, view: &ListView) -> Vec<(String, String)> {
        let name =
            |part: &String| view.columns.iter().find(|it| it.part.as_ref() == Some(part)).map(|it| it.name.clone());
        let names = self.parts.iter().filter_map(|(own, part)| Some((own.clone(), name(part)?)));
        names.filter(|(own, now)| own != now).collect()
    }
}

/// Figures do not count, since a heading often has the number of results.
pub fn is_same_heading(known: &str, seen: &str) -> bool {
    let (own, other) = (Plain::new(known), Plain::new(seen));
    let is_word = |piece: &&str| piece.starts_with(char::is_alphabetic);
    let words: Vec<_> = own.pieces().into_iter().filter(is_word).collect();
    let shared = words.iter().filter(|word| other.pieces().contains(word)).count();
    if words.is_empty() { !other.pieces().iter().any(is_word) || known.is_empty() } else { shared * 2 > words.len() }
}
