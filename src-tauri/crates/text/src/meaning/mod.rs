//! What the words on a control or in a task mean. Each language has a table, whose entries are [patterns](pattern) for folded
//! text, with white space between them.

mod chinese;
mod english;
mod others;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use regex::Regex;

use crate::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// What may come before a command's verb.
    Lead,
    /// What usually follows it.
    Object,
    Pay,
    /// On a link, these and their like may as well be a title.
    PayOnButton,
    Order,
    OrderOnButton,
    Delete,
    DeleteOnButton,
    /// The same verbs as nouns, and what is removed without loss.
    Harmless,
    /// No more than yes, so that the meaning lies in the question.
    Agree,
    /// What is dropped here is deleted.
    Bin,
    /// A link with such a word may do something, and is no mere visit.
    Deed,
    NextPage,
    /// It closes what the page put in the way.
    Dismiss,
    /// The name of a dialog about cookies.
    Consent,
    /// It closes a picker and keeps the choice. "Save" and "Submit" are more often the form's.
    KeepChoice,
    /// It opens a date picker.
    Calendar,
    /// It changes the date that it stands beside.
    AlterDate,
    /// It only links the parts of a task.
    Joiner,
    /// It asks how many or how much.
    Tally,
    /// It speaks of a file.
    File,
    /// A site's word beside a total.
    Total,
    /// A site says that it found nothing.
    Nothing,
    /// A site says that it has put a list in order.
    Sorted,
}

impl Meaning {
    const COUNT: usize = Self::Sorted as usize + 1;

    pub fn is_in(self, label: &str) -> bool {
        self.regex().is_match(fold(label).trim())
    }

    /// For folded text.
    pub fn regex(self) -> &'static Regex {
        static COMPILED: [OnceLock<Regex>; Meaning::COUNT] = [const { OnceLock::new() }; Meaning::COUNT];
        COMPILED[self as usize].get_or_init(|| self.placed(&self.words()))
    }

    /// Any one entry, as a part of a larger [`pattern`].
    pub fn words(self) -> String {
        format!("(?:{})", self.entries().collect::<Vec<_>>().join("|"))
    }

    fn entries(self) -> impl Iterator<Item = &'static str> {
        [english::words(self), chinese::words(self), others::words(self)].into_iter().flat_map(str::split_whitespace)
    }

    /// Where in a label the words must stand.
    fn placed(self, words: &str) -> Regex {
        use Meaning::*;
        pattern(&match self {
            Lead | Pay | PayOnButton | Order | OrderOnButton | Delete | DeleteOnButton | Harmless | Bin => {
                format!("^{words}")
            }
            Object | Dismiss | KeepChoice => format!("^{words}$"),
            Agree | Joiner => format!("^{words}+$"),
            NextPage => format!(r"^(?:{words}\s*[›»>→]?|[›»>→])$"),
            Deed | Consent | Calendar | AlterDate | Tally | File | Total | Nothing | Sorted => words.into(),
        })
    }
}

/// A regex that is written in the source. White space only lays it out, and `_` stands for a space.
pub fn pattern(source: &str) -> Regex {
    let source: String = source.split_whitespace().collect();
    regex(&source.replace('_', " "))
}

/// A regex that is written in the source, just as it stands.
pub fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}
