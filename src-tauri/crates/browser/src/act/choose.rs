//! `select`: native dropdowns, and those that a page draws itself.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Direction, Element, ElementId, ElementState};
use waymark_text::{fold, fold_tight};

use super::effect::{Deed, Filling};
use super::turn::{Subject, Turn};
use super::typing::FieldKind;
use crate::facts::{Refusal, some_of};
use crate::fault::{Fault, Result, refuse};
use crate::observe::Look;
use crate::page::Node;

/// How many screenfuls of a long list are searched.
const MOST_SCROLLS: usize = 60;

/// A number, a word, or any other one character, as in the scripts that put no spaces between words.
static WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}";
    Regex::new(&format!(r"\d+(?:[.,]\d+)*|[\p{{L}}\p{{M}}--[{unspaced}]]+|\S")).expect("a valid pattern")
});

#[derive(Deserialize)]
pub(crate) struct NativeOption {
    pub label: String,
    pub value: String,
    disabled: bool,
}

/// The search of a list that the page draws.
struct Search<'a> {
    dropdown: &'a Subject,
    /// The elements that are no part of the list.
    known: HashSet<ElementId>,
    /// The labels met so far.
    seen: Vec<String>,
}

impl Turn<'_> {
    pub async fn select(&mut self, id: ElementId, option: &str) -> Result<Deed> {
        if fold_tight(option).is_empty() {
            refuse!(EmptyOption);
        }
        let subject = self.begin_on(id).await?;
        match self.field(&subject.node).await?.kind {
            FieldKind::Select => self.choose_native(&subject, option).await,
            _ => self.choose_drawn(&subject, option).await,
        }
    }

    /// The popup of a native dropdown is not part of the page, so the option is set and the events are sent.
    pub async fn choose_native(&mut self, subject: &Subject, wanted: &str) -> Result<Deed> {
        self.reach(subject, true).await?;
        let mut options: Vec<NativeOption> = self.page.ask(&subject.node, "options").await?;
        let secrets = self.page.cdp.mask().secrets.clone();
        options.iter_mut().for_each(|option| option.label = secrets.scrub(&option.label).into_owned());
        let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
        let by_value = || options.iter().position(|option| option.value == wanted);
        let Some(at) = best_match(&labels, wanted)?.or_else(by_value) else {
            return Err(missing(subject, wanted, &labels));
        };
        if options[at].disabled {
            refuse!(OptionDisabled { option: labels[at].into(), element: subject.label() });
        }
        let before = self.field(&subject.node).await?.value;
        self.choose_at(subject, at).await?;
        Ok(Deed::Filled(Box::new(Filling::new(subject, &before, self.field(&subject.node).await?.value))))
    }

    pub async fn choose_at(&mut self, dropdown: &Subject, at: usize) -> Result<()> {
        self.acted = true;
        self.page.run(&dropdown.node.frame, "choose", json!([dropdown.node.key, at])).await
    }

    async fn choose_drawn(&mut self, subject: &Subject, wanted: &str) -> Result<Deed> {
        let was_open = subject.element.is(ElementState::Expanded);
        let bystander = self.page.ask::<Option<u32>>(&subject.node, "bystander").await?.filter(|_| !was_open);
        let (look, known) = self.open_list(subject).await?;
        let seen = options_in(&look, &known, subject).into_iter().map(|it| it.element.name).collect();
        let mut search = Search { dropdown: subject, known, seen };

        let mut found = None;
        if !search.seen.iter().any(|label| fold_tight(label) == fold_tight(wanted))
            && let Some(key) = self.page.ask::<Option<u32>>(&subject.node, "typingTarget").await?
            && Some(key) != bystander
        {
            self.strike("Control+a").await?;
            for character in wanted.chars() {
                self.type_character(character).await?;
            }
            found = self.seek_option(&mut search, wanted).await?;
            if found.is_none() {
                self.erase(&Node { key, ..subject.node.clone() }, wanted).await?;
            }
        }
        // A search box may match on something other than the labels, so the whole list gets its turn.
        if found.is_none() {
            found = self.seek_option(&mut search, wanted).await?;
        }
        match found {
            Some(option) => self.take_option(subject, &option).await,
            None => Err(missing(subject, wanted, &search.seen)),
        }
    }

    /// Returns the page with the list open, and the elements that are no part of the list.
    async fn open_list(&mut self, subject: &Subject) -> Result<(Look, HashSet<ElementId>)> {
        let was_open = subject.element.is(ElementState::Expanded);
        let before = self.before.iter().flat_map(Look::elements);
        let known: HashSet<_> = before.filter(|it| !(was_open && it.role == "option")).map(|it| it.id).collect();
        if !was_open {
            self.click_on(subject).await?;
        }
        let look = self.look_again().await?;
        // It was open without saying so, and the click closed it.
        if options_in(&look, &known, subject).is_empty() && look.elements().count() < known.len() {
            self.click_on(subject).await?;
            return Ok((self.look_again().await?, look.elements().map(|element| element.id).collect()));
        }
        Ok((look, known))
    }

    /// A partial match is good only once the whole list has shown no whole one.
    async fn seek_option(&mut self, search: &mut Search<'_>, wanted: &str) -> Result<Option<Subject>> {
        let whole = self.scroll_to_option(search, wanted).await?;
        if whole.is_some() {
            return Ok(whole);
        }
        let labels: Vec<_> = search.seen.iter().map(String::as_str).collect();
        let Some(label) = best_match(&labels, wanted)?.map(|at| labels[at].to_owned()) else { return Ok(None) };
        self.scroll_to_option(search, &label).await
    }

    /// Searches the open list from where it is to its end, and then back to its start.
    async fn scroll_to_option(&mut self, search: &mut Search<'_>, wanted: &str) -> Result<Option<Subject>> {
        let mut look = self.look_again().await?;
        let mut directions = vec![Direction::Up, Direction::Down];
        let mut last_view = Vec::new();
        for _ in 0..MOST_SCROLLS {
            let options = options_in(&look, &search.known, search.dropdown);
            let labels: Vec<_> = options.iter().map(|option| option.element.name.as_str()).collect();
            let scrollbox = scrollbox_around(&look, &options);
            if let Some(at) = labels.iter().position(|label| fold_tight(label) == fold_tight(wanted)) {
                return Ok(Some(options[at].clone()));
            }
            for label in labels {
                if !search.seen.iter().any(|it| it == label) {
                    search.seen.push(label.to_owned());
                }
            }
            let view: Vec<_> = options.iter().map(|it| (it.element.name.clone(), it.element.rect.y as i32)).collect();
            if std::mem::replace(&mut last_view, view) == last_view {
                directions.pop();
            }
            let (Some(scrollbox), Some(direction)) = (scrollbox, directions.last()) else { break };
            self.scroll_by(*direction, Some(&scrollbox.node)).await?;
            look = self.look_again().await?;
        }
        Ok(None)
    }

    async fn take_option(&mut self, subject: &Subject, option: &Subject) -> Result<Deed> {
        let label = &option.element.name;
        let before = shown_by(&subject.element);
        // Where several may be chosen, a second click would take the choice back.
        let is_chosen = option.element.is(ElementState::Selected) || option.element.is(ElementState::Checked);
        if !(is_chosen && shows_choice(before, label)) {
            self.click_on(option).await?;
        }
        let look = match self.look_again().await {
            Err(Fault::Left) => return Ok(Deed::Input),
            look => look?,
        };
        let Some(now) =
            look.by_node(&subject.node).map(shown_by).filter(|now| fold_tight(now).contains(&fold_tight(label)))
        else {
            // The choice shows somewhere else or not at all, which the page's changes will tell.
            return Ok(Deed::Input);
        };
        // A list that stays open would cover the next field.
        if look.by_node(&subject.node).is_some_and(|dropdown| dropdown.is(ElementState::Expanded)) {
            self.page.run::<()>(&subject.node.frame, "blur", json!([])).await?;
        }
        Ok(Deed::Filled(Box::new(Filling::new(subject, before, now.to_owned()))))
    }
}

fn shown_by(dropdown: &Element) -> &str {
    dropdown.value.as_ref().unwrap_or(&dropdown.name)
}

/// Whether `label` stands whole among the choices shown: "City 3" is not in "City 30".
fn shows_choice(shown: &str, label: &str) -> bool {
    format!(" {} ", shown.replace([',', '，', '、', '|'], " ")).contains(&format!(" {label} "))
}

fn scrollbox_around(look: &Look, options: &[Subject]) -> Option<Subject> {
    let holds_options =
        |it: &Subject| options.iter().any(|option| it.element.rect.contains(option.element.rect.center()));
    // The innermost comes last, after any panel that the dropdown itself scrolls in.
    look.controls().map(Subject::new).filter(|it| it.element.role == "scrollbox" && holds_options(it)).last()
}

/// What says that it is an option, or else whatever came with opening the list.
fn options_in(look: &Look, known: &HashSet<ElementId>, dropdown: &Subject) -> Vec<Subject> {
    let is_other = |it: &Subject| it.node.identity() != dropdown.node.identity();
    let named = || {
        look.controls()
            .map(Subject::new)
            .filter(is_other)
            .filter(|it| !it.element.name.is_empty() && it.element.value.is_none())
    };
    let new: Vec<_> = named().filter(|it| !known.contains(&it.element.id)).collect();
    if new.is_empty() { named().filter(|it| it.element.role == "option").collect() } else { new }
}

/// The label that equals `wanted`, or else the only one that holds its words.
fn best_match(labels: &[&str], wanted: &str) -> Result<Option<usize>> {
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

fn missing(subject: &Subject, wanted: &str, labels: &[impl AsRef<str>]) -> Fault {
    let (element, wanted) = (subject.label(), wanted.to_owned());
    Fault::refusal(match labels {
        [] => Refusal::NoOptions { element, wanted },
        _ => Refusal::NoSuchOption { element, wanted, options: some_of(labels, 350) },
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
