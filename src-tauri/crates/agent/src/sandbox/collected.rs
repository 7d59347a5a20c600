//! What a run has seen, page by page, as code gets it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;
use waymark_proof::lists::Lists;
use waymark_protocol::{Fact, Observation, Passage, Report, ToolDetail, worded};
use waymark_text::fold_tight;

/// Of text outside lists, which have a limit of their own.
const MOST_TEXT_MB: usize = 64;
const BYTES_PER_PASSAGE: usize = 64;

worded! {
    enum CollectedLimit {
        Text { mb: usize } => "COLLECTED has every list's rows, but only the first {mb} MB of other text", "COLLECTED 含有所有列表的行，但其他文字只保留了前 {mb} MB";
    }
}

/// Each page's text. Its rows are those of the run's lists.
#[derive(Default)]
pub struct Collected {
    /// The oldest first.
    pages: Vec<Seen>,
    bytes: usize,
}

#[derive(Default)]
struct Seen {
    url: String,
    title: String,
    /// Each with whether it looked like a row.
    passages: Vec<(String, bool)>,
    held: Tally<u64>,
}

#[derive(Default, Serialize)]
struct Page<'a> {
    url: &'a str,
    title: &'a str,
    rows: Vec<Vec<&'a str>>,
    text: Vec<&'a str>,
}

/// Equal things that are seen together are all kept, as two equal payments must be. Seeing them again adds none.
#[derive(Default)]
struct Tally<T>(HashMap<T, usize>);

impl<T: Clone + Eq + Hash> Tally<T> {
    /// `together` counts those of the same sighting.
    fn is_new(&mut self, thing: T, together: &mut Self) -> bool {
        let times = *together.0.entry(thing.clone()).and_modify(|times| *times += 1).or_insert(1);
        let held = self.0.entry(thing).or_default();
        std::mem::replace(held, times.max(*held)) < times
    }
}

impl Collected {
    /// `page` is what the browser showed after the call.
    pub fn add_report(&mut self, report: &Report, page: &Observation) {
        match &report.detail {
            None => self.add(&page.url, &page.title, &report.passages),
            Some(ToolDetail::Search(search)) => {
                for hit in &search.hits {
                    let snippet = Passage { cells: vec![hit.snippet.clone()], ..Passage::default() };
                    self.add(&hit.url, &hit.title, &[snippet]);
                }
            }
            Some(_) => {}
        }
    }

    pub fn add(&mut self, url: &str, title: &str, passages: &[Passage]) {
        if passages.is_empty() || self.is_full() {
            return;
        }
        let index = self.pages.iter().position(|page| page.url == url).unwrap_or_else(|| {
            self.pages.push(Seen { url: url.into(), ..Seen::default() });
            self.pages.len() - 1
        });
        let (page, mut together) = (&mut self.pages[index], Tally::default());
        page.title = title.into();
        for Passage { cells, list, .. } in passages {
            let mut hasher = DefaultHasher::new();
            cells.hash(&mut hasher);
            if page.held.is_new(hasher.finish(), &mut together) {
                let text = cells.join(" ");
                self.bytes += text.len() + BYTES_PER_PASSAGE;
                page.passages.push((text, list.is_some()));
            }
        }
    }

    pub fn caveat(&self) -> Option<Fact> {
        self.is_full().then(|| CollectedLimit::Text { mb: MOST_TEXT_MB }.into())
    }

    fn is_full(&self) -> bool {
        self.bytes > MOST_TEXT_MB << 20
    }

    pub fn json(&self, lists: &Lists) -> String {
        let mut pages: Vec<_> =
            self.pages.iter().map(|seen| Page { url: &seen.url, title: &seen.title, ..Page::default() }).collect();
        let mut places: HashMap<_, _> = pages.iter().enumerate().map(|(at, page)| (page.url, at)).collect();
        let mut held = Tally::default();
        for list in lists.iter() {
            let mut together = Tally::default();
            // A file's rows have no address.
            for (url, cells) in list.texts().filter(|(url, _)| !url.is_empty()) {
                let at = *places.entry(url).or_insert_with(|| {
                    pages.push(Page { url, title: list.title(), ..Page::default() });
                    pages.len() - 1
                });
                if held.is_new((at, cells.clone()), &mut together) {
                    pages[at].rows.push(cells);
                }
            }
        }
        // What looked like a row and is in no list, such as a total, is text.
        for (page, seen) in pages.iter_mut().zip(&self.pages) {
            let rows: HashSet<_> = page.rows.iter().map(|cells| fold_tight(&cells.concat())).collect();
            let text = seen.passages.iter().filter(|(text, is_row)| !(*is_row && rows.contains(&fold_tight(text))));
            page.text = text.map(|(text, _)| text.as_str()).collect();
        }
        serde_json::to_string(&pages).expect("text can be written as JSON")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use waymark_proof::checks::Sighting;
    use waymark_protocol::{Cell, Column, ListView, Row};

    use super::*;

    #[test]
    fn twins_stay_repeats_go_and_a_total_is_text() {
        let (mut collected, mut lists) = (Collected::default(), Lists::default());
        for texts in [&["5", "5"][..], &["7", "5", "5"]] {
            let row =
                |text: &&str| Row { cells: vec![Cell { text: (*text).into(), ..Cell::default() }], ..Row::default() };
            let (columns, rows) = (vec![Column::default()], texts.iter().map(row).collect());
            lists.see(&[ListView { url: "a".into(), columns, rows, ..ListView::default() }], Sighting::default());
            let passage = |text: &&str| Passage { cells: vec![(*text).into()], list: Some(1), ..Passage::default() };
            collected.add("a", "A", &texts.iter().chain(&["Total"]).map(passage).collect::<Vec<_>>());
        }
        assert_eq!(
            serde_json::from_str::<Value>(&collected.json(&lists)).unwrap(),
            json!([{"url": "a", "title": "A", "rows": [["5"], ["5"], ["7"]], "text": ["Total"]}])
        );
    }
}
