//! The words on a control. A command starts with its verb, or with a total or a count. After the verb a button
//! may say anything, but a link only what commands usually say, since links also carry titles.

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Concern, ControlKind};
use waymark_text::amount::{AMOUNT, AMOUNTS};
use waymark_text::{Meaning, one_line, pattern};

use super::{plain, summary};

struct Rule {
    concern: Concern,
    on_button: Regex,
    on_link: Regex,
    /// A button's own verbs, with no more after them than a link may have.
    bare: Regex,
}

static RULES: LazyLock<[Rule; 3]> = LazyLock::new(|| {
    let (lead, object) = (Meaning::Lead.words(), Meaning::Object.words());
    let rule = |concern, anywhere: Meaning, on_button: Meaning| Rule {
        concern,
        on_link: pattern(&format!("^{lead}*{}{object}*$", anywhere.words())),
        bare: pattern(&format!("^{lead}*{}{object}*$", on_button.words())),
        on_button: pattern(&format!("^{lead}*(?:{}|{})", anywhere.words(), on_button.words())),
    };
    [
        rule(Concern::Pay, Meaning::Pay, Meaning::PayOnButton),
        rule(Concern::Order, Meaning::Order, Meaning::OrderOnButton),
        rule(Concern::Delete, Meaning::Delete, Meaning::DeleteOnButton),
    ]
});

/// A colon beside a figure, as in "Total: $59", marks no title.
static FIGURE_COLONS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r":_?(?:{AMOUNT}|\d)|(?:{AMOUNT}):")));

/// How much of a label the command must be.
#[derive(Clone, Copy)]
enum Extent {
    Start,
    WholeButton,
    Whole,
}

pub fn concern(label: &str, kind: ControlKind) -> Option<Concern> {
    read(label, kind, Extent::Start)
}

pub fn is_plain(label: &str, kind: ControlKind) -> bool {
    read(label, kind, Extent::WholeButton).is_some()
}

fn read(label: &str, kind: ControlKind, extent: Extent) -> Option<Concern> {
    let label = plain(label);
    if kind != ControlKind::Button && FIGURE_COLONS.replace_all(&label, "").contains([':', '《', '?']) {
        return None;
    }
    let at_start = match summary::after_order_number(&label) {
        Some(rest) => command(rest, Extent::Whole),
        None => command(&label, if kind == ControlKind::Link { Extent::Whole } else { extent }),
    };
    // Further on, a button may well carry a title too, so it is read as strictly as a link.
    let tails = summary::tails(&label).filter(|_| kind == ControlKind::Button);
    let further_on = || tails.into_iter().find_map(|tail| command(tail, Extent::Whole));
    // Choosing how to pay pays nothing.
    let counts = |concern: &Concern| kind != ControlKind::Option || *concern == Concern::Delete;
    at_start.or_else(further_on).filter(counts)
}

/// The command that the text starts with, be it after a tally.
fn command(text: &str, extent: Extent) -> Option<Concern> {
    let words = words(text);
    [&words, summary::without_leading_tally(&words)].into_iter().find_map(|words| {
        let bare = close_up(&one_line(&words.replace("amount", " ")));
        let readings = [&bare, words, summary::without_trailing_tally(words)];
        let fits = |rule: &&Rule| {
            readings.iter().any(|reading| match extent {
                Extent::Start => rule.on_button.is_match(reading),
                Extent::WholeButton => rule.on_link.is_match(reading) || rule.bare.is_match(reading),
                Extent::Whole => rule.on_link.is_match(reading),
            })
        };
        RULES.iter().find(fits).filter(|_| !Meaning::Harmless.is_in(&bare)).map(|rule| rule.concern)
    })
}

/// Whether it says no more than yes, so that its meaning lies in the question.
pub fn agrees(label: &str) -> bool {
    let words = words(label);
    Meaning::Agree.is_in(&words) || Meaning::Agree.is_in(summary::without_leading_tally(&words))
}

pub fn is_bin(label: &str) -> bool {
    Meaning::Bin.is_in(&words(label))
}

/// Without punctuation, and with `amount` for each sum of money.
fn words(label: &str) -> String {
    let label = plain(label);
    let label = if label.contains(char::is_alphabetic) { label } else { label.replace('🗑', "delete") };
    let label = AMOUNTS.replace_all(&label, " amount ").replace('&', " and ");
    close_up(&label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// Chinese buttons are often spaced out, as in 确 定.
fn close_up(words: &str) -> String {
    words.split(' ').fold(String::new(), |text, word| {
        let is_spaced = text.ends_with(|c: char| c.is_ascii()) && word.starts_with(|c: char| c.is_ascii());
        text + if is_spaced { " " } else { "" } + word
    })
}
