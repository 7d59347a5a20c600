//! Text as a row of words, in which nothing that could hold a message is passed over.

use std::collections::HashSet;

use waymark_text::{fold, is_unspaced};

/// More marks in a row than this are a word: dots and dashes can spell anything.
const MOST_MARKS: usize = 4;

/// Each Chinese character is a word, and so is a symbol or a character that does not show.
pub fn words(text: &str) -> Vec<String> {
    let is_mark = |letter: char| letter.is_ascii_punctuation() || "、。《》「」『』【】“”‘’—·".contains(letter);
    let is_gap = |letter: char| letter.is_whitespace() || is_mark(letter);
    let letters: Vec<_> = fold(text).chars().collect();
    let runs = letters.chunk_by(|&a, &b| is_gap(a) == is_gap(b) && !is_unspaced(a) && !is_unspaced(b));
    let says_something =
        |run: &&[char]| !is_gap(run[0]) || run.iter().filter(|&&letter| is_mark(letter)).count() > MOST_MARKS;
    runs.filter(says_something).map(String::from_iter).collect()
}

/// With a space on either side of each word, so that one line is found in another only by whole words.
pub fn line(words: &[String]) -> String {
    format!(" {} ", words.join(" "))
}

/// Words that may go anywhere, in any order.
pub struct Vocabulary {
    words: HashSet<String>,
    pairs: HashSet<String>,
}

impl Vocabulary {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts: Vec<_> = texts.into_iter().map(words).collect();
        let pairs = texts.iter().flat_map(|words| words.windows(2)).map(line).collect();
        Self { words: texts.into_iter().flatten().collect(), pairs }
    }

    /// From the first word that it lacks to the last.
    pub fn beyond<'a>(&self, words: &'a [String]) -> &'a [String] {
        let lacks = |at: &usize| !self.has(words, *at);
        let (first, last) = ((0..words.len()).find(lacks), (0..words.len()).rfind(lacks));
        first.zip(last).map_or(&[], |(first, last)| &words[first..=last])
    }

    /// Single characters would spell any Chinese name, so one counts only with a neighbour, if it has any.
    fn has(&self, words: &[String], at: usize) -> bool {
        let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
        let mut pairs =
            around.windows(2).filter(|pair| pair.iter().all(|word| word.starts_with(is_unspaced))).peekable();
        match pairs.peek() {
            Some(_) => pairs.any(|pair| self.pairs.contains(&line(pair))),
            None => self.words.contains(&words[at]),
        }
    }
}
