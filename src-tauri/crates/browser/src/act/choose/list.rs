//! Opens a list that the page draws, and finds an option in it by typing or by scrolling.

use std::collections::HashSet;

use serde_json::json;
use waymark_protocol::{Direction, ElementId, ElementState};
use waymark_text::fold_tight;

use super::labels::best_match;
use crate::act::turn::{Subject, Turn};
use crate::fault::Result;
use crate::observe::{Look, Moment, Scope};
use crate::page::Node;

/// How many screenfuls of a long list are searched.
const MOST_SCROLLS: usize = 60;

pub struct Search<'a> {
    pub dropdown: &'a Subject,
    /// The elements that are no part of the list.
    known: HashSet<ElementId>,
    /// A field that had the focus before, and must get no keys.
    bystander: Option<u32>,
    /// The labels met so far.
    pub seen: Vec<String>,
}

impl Turn<'_> {
    /// Opens the list unless it is open.
    pub(super) async fn open_list<'a>(&mut self, dropdown: &'a Subject) -> Result<Search<'a>> {
        let standing = self.standing(dropdown).await?;
        let was_open = standing.is_open || (!self.acted && dropdown.element.is(ElementState::Expanded));
        let bystander = self.page.ask::<Option<u32>>(&dropdown.node, "bystander").await?.filter(|_| !was_open);
        let mut look = self.look(Scope::Near, Moment::During).await?;
        let mut known: HashSet<_> = look.elements().map(|it| it.id).collect();
        if was_open {
            let listed = self.in_list(dropdown, &look).await?;
            let options = look.elements().filter(|it| it.role == "option" && listed.is_empty());
            for option in listed.iter().map(|it| &it.element).chain(options) {
                known.remove(&option.id);
            }
        } else {
            if standing.is_chip_in_the_way {
                self.reach(dropdown, true).await?;
                self.page.ask::<bool>(&dropdown.node, "focusDropdown").await?;
                self.strike("Alt+ArrowDown").await?;
            } else {
                self.click_on(dropdown).await?;
            }
            look = self.look_again().await?;
            // It was open without saying so, and the click closed it.
            if options_in(&look, &known, dropdown).is_empty() && look.elements().count() < known.len() {
                known = look.elements().map(|it| it.id).collect();
                self.click_on(dropdown).await?;
                look = self.look_again().await?;
            }
        }
        let options = options_in(&look, &known, dropdown);
        if let Some(first) = options.first() {
            self.meet(dropdown, first).await?;
        }
        let seen = options.into_iter().map(|it| it.element.name).collect();
        Ok(Search { dropdown, known, bystander, seen })
    }

    /// The controls in the dropdown's list, if the page shows which list that is.
    pub(super) async fn in_list(&self, dropdown: &Subject, look: &Look) -> Result<Vec<Subject>> {
        let Node { frame, key } = &dropdown.node;
        let near = || look.controls().filter(|(node, _)| node.frame.document == frame.document);
        let keys: Vec<_> = near().map(|(node, _)| node.key).collect();
        let keys: Vec<u32> = self.page.run(frame, "inList", json!([key, keys])).await?;
        Ok(near().filter(|(node, _)| keys.contains(&node.key)).map(Subject::new).collect())
    }

    pub(super) async fn find_option(&mut self, search: &mut Search<'_>, wanted: &str) -> Result<Option<Subject>> {
        let node = &search.dropdown.node;
        if !search.seen.iter().any(|label| fold_tight(label) == fold_tight(wanted))
            && let Some(key) = self.page.ask::<Option<u32>>(node, "typingTarget").await?
            && Some(key) != search.bystander
        {
            self.strike("Control+a").await?;
            for character in wanted.chars() {
                self.type_character(character).await?;
            }
            if let Some(found) = self.seek_option(search, wanted).await? {
                return Ok(Some(found));
            }
            self.erase(&Node { key, ..node.clone() }, wanted).await?;
        }
        // A search box may match on something other than the labels, so the whole list gets its turn.
        self.seek_option(search, wanted).await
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
