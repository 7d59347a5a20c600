//! What the words on a control or in a task mean. Each language has a table, whose entries are [patterns](pattern) for folded
//! text, with white space between them.

mod chinese;
mod english;
mod others;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use regex::Regex;

use crate::{fold, is_unspaced};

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
    // From here on they tell of writes, and are looked for in text that is spelled out.
    /// A control or a field that narrows what is shown.
    Search,
    Preview,
    SignIn,
    /// A control or heading that opens or closes an account.
    Account,
    /// A control that shows further rows.
    More,
    /// A control that keeps what a form holds.
    Keep,
    /// A control, heading or address of a form that makes something new, and is blank again afterwards.
    Make,
    /// A control that sends a form, to whatever end.
    Submit,
    Remove,
    Undo,
    /// A message that says no.
    Failure,
    /// So plainly that the message needs no marking.
    PlainFailure,
    /// Enough to make an alert a no.
    Negation,
    /// It went well, or is going well.
    Success,
    /// The name of an operation that reads, unless it also has a word that writes.
    Read,
    /// The same of the end of an address, where `list` or `read` may as well write.
    ReadAt,
    Write,
    /// A name in an address that acts as soon as it is opened.
    Irreversible,
    /// A label or an icon's name that starts or ends with a verb for what cannot be taken back. It only raises a doubt.
    Commit,
    /// An address that is told of what visitors do.
    Tracking,
    /// A place in storage for what is not sent yet, or for how the page is laid out.
    Scratch,
}

impl Meaning {
    const COUNT: usize = Self::Scratch as usize + 1;

    pub fn is_in(self, label: &str) -> bool {
        self.regex().is_match(self.reading(label).trim())
    }

    fn reading(self, label: &str) -> String {
        if self as usize >= Self::Search as usize { spelled_out(label) } else { fold(label) }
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
            Commit => format!("^{words}|{words}$"),
            _ => words.into(),
        })
    }
}

/// Folded words with single spaces, also of a name such as `getUser_list`. Chinese buttons are often spaced out.
fn spelled_out(text: &str) -> String {
    let (mut parted, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if last.is_lowercase() && letter.is_uppercase() {
            parted.push(' ');
        }
        parted.push(letter);
        last = letter;
    }
    let folded = fold(&parted);
    let words = folded.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(String::new(), |text, word| {
        let is_joined = text.is_empty() || (text.ends_with(is_unspaced) && word.starts_with(is_unspaced));
        text + if is_joined { "" } else { " " } + word
    })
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
