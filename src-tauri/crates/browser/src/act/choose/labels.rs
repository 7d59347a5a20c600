//! Which of a dropdown's labels is meant.

use std::sync::LazyLock;

use regex::Regex;
use waymark_text::{fold, fold_tight};

use crate::facts::some_of;
use crate::fault::{Result, refuse};

/// A number, a word, or any other one character, as in the scripts that put no spaces between words.
static WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}";
    Regex::new(&format!(r"\d+(?:[.,]\d+)*|[\p{{L}}\p{{M}}--[{unspaced}]]+|\S")).expect("a valid pattern")
});

/// The label that equals `wanted`, or else the only one that holds its words.
pub fn best_match(labels: &[&str], wanted: &str) -> Result<Option<usize>> {
    let folded = fold_tight(wanted);
    if let Some(whole) = labels.iter().position(|label| fold_tight(label) == folded) {
        return Ok(Some(whole));
    }
    let partial: Vec<_> = (0..labels.len()).filter(|at| holds_words(labels[*at], &folded)).collect();
    match partial[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            let labels: Vec<_> = several.iter().map(|at| labels[*at]).collect();
            refuse!(SeveralOptions { wanted: wanted.into(), options: some_of(&labels, 300) })
        }
    }
}

/// Whether some whole words in a row spell `folded`: "West" is in "West End", and not in "Westfield".
fn holds_words(label: &str, folded: &str) -> bool {
    let label = fold(label);
    let words: Vec<_> = WORDS.find_iter(&label).map(|word| word.as_str()).collect();
    (0..words.len()).any(|first| {
        let mut rests = words[first..].iter().scan(folded, |rest, word| {
            *rest = rest.strip_prefix(*word)?;
            Some(*rest)
        });
        rests.any(str::is_empty)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn part_of_a_label_matches_only_by_whole_words() {
        for (labels, wanted, chosen) in [
            ("Westfield Park|North", "West", None),
            ("Westfield Park|West End", "west", Some(1)),
            ("Westfield Park|North", "Park", Some(0)),
            ("Female|Other", "male", None),
            ("Москва|Тверь", "Моск", None),
            ("Cafétéria|Bar", "Café", None),
            ("New York (JFK)|Newark (EWR)", "newyork", Some(0)),
            ("New York (JFK)|Newark (EWR)", "ＥＷＲ", Some(1)),
            ("15 kg|1.5 kg|5kg", "5", Some(2)),
            ("11月|12月", "1月", None),
            ("北京首都机场|上海虹桥机场", "上海", Some(1)),
            ("北京PEK|上海虹桥SHA", "sha", Some(1)),
            ("スカイツリー|トウキョウタワー", "トウキョウ", Some(1)),
            ("กรุงเทพมหานคร|เชียงใหม่", "กรุงเทพ", Some(0)),
        ] {
            let labels: Vec<_> = labels.split('|').collect();
            assert_eq!(best_match(&labels, wanted).ok(), Some(chosen), "{wanted} in {labels:?}");
        }
        assert!(best_match(&["上海虹桥机场", "上海浦东机场"], "上海").is_err());
    }
}
