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
            let mut namesakes = view.columns.iter().filter(|it| it.name == own);
            namesakes.any(|it| it.part.as_ref().is_some_and(|now| !self.is_same_part(part, now, view)))
        };
        self.parts.iter().filter(|(own, part)| is_other(own, part)).map(|(own, _)| own).collect()
    }

    fn is_same_part(&self, part: &str, now: &str, view: &ListView) -> bool {
        let before = Vec::from_iter(self.parts.values().map(String::as_str));
        let after = Vec::from_iter(view.columns.iter().filter_map(|it| it.part.as_deref()));
        part == now || is_restyled((part, &before), (now, &after))
    }

    /// If a card's parts have changed places: each of the list's `columns`, with the name that the run had for it.
    /// A new part that has taken a known one's name is left out.
    pub fn former_names(&self, view: &ListView, columns: &[String]) -> Option<Vec<(String, String)>> {
        let former = |column: &String| {
            // A part's link or picture is named after it.
            let owners = view.columns.iter().filter(|it| column.starts_with(&it.name));
            let owner = owners.max_by_key(|it| it.name.len())?;
            let now = owner.part.as_ref()?;
            let (own, _) = self.parts.iter().find(|(_, part)| self.is_same_part(part, now, view))?;
            Some(format!("{own}{}", &column[owner.name.len()..]))
        };
        let known: Vec<_> = columns.iter().map(former).collect();
        let is_free = |column: &&String| !self.parts.contains_key(*column) && !known.contains(&Some((*column).clone()));
        let pair = |(column, own): (&String, &Option<String>)| {
            Some((column.clone(), own.as_ref().or(Some(column).filter(is_free))?.clone()))
        };
        let mut pairs: Vec<_> = columns.iter().zip(&known).filter_map(pair).collect();
        pairs.sort_by_key(|(_, own)| self.columns.iter().position(|it| it == own).unwrap_or(usize::MAX));
        pairs.iter().any(|(column, own)| column != own).then_some(pairs)
    }

    /// The columns whose part of a card goes by another name in this view, each with that name.
    pub fn moved(&self, view: &ListView) -> Vec<(String, String)> {
        let name =
            |part: &String| view.columns.iter().find(|it| it.part.as_ref() == Some(part)).map(|it| it.name.clone());
        let names = self.parts.iter().filter_map(|(own, part)| Some((own.clone(), name(part)?)));
        names.filter(|(own, now)| own != now).collect()
    }
}

/// Whether a part's classes have only gained or lost words that are new to the card or gone from it, such as a prefix
/// or a hash, and what is left tells it from the card's other parts. Each is given with all the parts of its card.
fn is_restyled(before: (&str, &[&str]), after: (&str, &[&str])) -> bool {
    fn classes(part: &str) -> impl Iterator<Item = &str> {
        let markup = part.split(' ').next().unwrap_or_default();
        let names = markup.split('<').filter_map(|it| Some(it.split_once('.')?.1));
        names.flat_map(|name| name.split(['-', '_'])).filter(|word| !word.is_empty())
    }
    let is_lasting =
        |word: &&str| [before.1, after.1].iter().all(|card| card.iter().any(|it| classes(it).any(|own| own == *word)));
    let gist = |part: &str| {
        let words = Vec::from_iter(classes(part).filter(is_lasting)).join(" ");
        (!words.is_empty()).then(|| (words, part.split_once(' ').map(|(_, place)| place.to_owned())))
    };
    let own = gist(before.0);
    let is_alone = |card: &[&str]| card.iter().filter(|it| gist(it) == own).count() == 1;
    own.is_some() && own == gist(after.0) && is_alone(before.1) && is_alone(after.1)
}

/// Figures do not count, since a heading often has the number of results.
pub fn is_same_heading(known: &str, seen: &str) -> bool {
    let (own, other) = (Plain::new(known), Plain::new(seen));
    let is_word = |piece: &&str| piece.starts_with(char::is_alphabetic);
    let words: Vec<_> = own.pieces().into_iter().filter(is_word).collect();
    let shared = words.iter().filter(|word| other.pieces().contains(word)).count();
    if words.is_empty() { !other.pieces().iter().any(is_word) || known.is_empty() } else { shared * 2 > words.len() }
}

#[test]
fn a_part_outlives_a_prefix_or_a_hash_but_not_a_rival() {
    let is_first_kept = |before: &[&str], after: &[&str]| is_restyled((before[0], before), (after[0], after));
    let times = ["b.time<div.stop Time", "b.time<div.stop Time 2"];
    assert!(is_first_kept(&times, &["b.x-time<div.x-stop Time", "b.x-time<div.x-stop Time 2"]));
    assert!(!is_first_kept(&times, &["b.x-time<div.x-stop Time 2", "b.x-time<div.x-stop Time"]));
    assert!(is_first_kept(&["b.price_k3f"], &["b.price_9zq"]));
    assert!(!is_first_kept(&["b.price"], &["b.old-price", "b.new-price"]));
    assert!(!is_first_kept(&["b.city"], &["b.owner"]));
}
