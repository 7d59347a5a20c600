//! Brings a dropdown that the page draws to the choice that was asked, and closes it.

use serde::Deserialize;
use serde_json::json;
use waymark_protocol::{Choice, Element};
use waymark_text::{Meaning, fold_tight};

use super::missing;
use crate::act::effect::{Deed, Filling};
use crate::act::turn::{Subject, Turn};
use crate::facts::Effect;
use crate::fault::Result;
use crate::page::Node;

/// See `js/src/act/dropdown.ts`. A dropdown that has left the page has the default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub is_open: bool,
    picks: Vec<Pick>,
    has_chips: bool,
    /// A click on the dropdown's middle would land on one of its choices.
    pub is_chip_in_the_way: bool,
    is_in_dialog: bool,
    /// Its search box, if there is text in that.
    filter: Option<u32>,
}

/// Something that is chosen.
#[derive(Clone, Deserialize)]
struct Pick {
    label: String,
    /// What a click takes it back on.
    undo: Option<u32>,
}

/// The names that one wanted option goes by: as asked, in the list, and once it is chosen.
struct Names(Vec<String>);

impl Names {
    fn has(&self, label: &str) -> bool {
        self.0.iter().any(|name| fold_tight(name) == fold_tight(label))
    }

    fn is_among(&self, picks: &[Pick]) -> bool {
        picks.iter().any(|pick| self.has(&pick.label))
    }

    fn is_in(&self, shown: &str) -> bool {
        self.0.iter().any(|name| !name.is_empty() && fold_tight(shown).contains(&fold_tight(name)))
    }
}

impl Turn<'_> {
    pub(super) async fn choose_drawn(&mut self, dropdown: &Subject, choice: &Choice) -> Result<Deed> {
        self.open_list(dropdown).await?;
        let before = self.standing(dropdown).await?.picks;
        let mut wanted = Vec::new();
        for label in choice.labels() {
            match self.take(dropdown, label).await {
                Ok(names) => wanted.push(names),
                Err(fault) => {
                    let value = joined(&self.standing(dropdown).await?.picks);
                    if value != joined(&before) && !wanted.is_empty() {
                        self.notes.push(Effect::Filled { field: dropdown.label(), value });
                    }
                    return Err(fault);
                }
            }
        }
        let is_whole = matches!(choice, Choice::Whole(_));
        let picks =
            if is_whole { self.drop_others(dropdown, &wanted).await? } else { self.standing(dropdown).await?.picks };

        let shown = self.shown_now(dropdown).await?;
        let is_shown = wanted.iter().all(|names| names.is_in(&shown));
        let is_held = |names: &Names| names.is_among(&picks) || (picks.is_empty() && names.is_in(&shown));
        let is_met = wanted.iter().all(is_held) && !(is_whole && picks.len() > wanted.len());
        if !is_met && !is_shown && wanted.len() == 1 && (picks.is_empty() || !is_whole) {
            // The choice shows somewhere else, or has opened a further list, which the page's changes will tell.
            return Ok(Deed::Input);
        }
        self.close_list(dropdown, is_met).await?;
        let filling = match is_shown && (is_met || !is_whole) && !wanted.is_empty() {
            true => Filling::new(dropdown, shown_by(&dropdown.element), shown),
            false => {
                let held = if picks.is_empty() && !is_met { shown } else { joined(&picks) };
                let wanted = (!is_met).then(|| choice.labels().join(", "));
                Filling { is_final: true, is_literal: true, wanted, ..Filling::new(dropdown, &joined(&before), held) }
            }
        };
        Ok(Deed::Filled(Box::new(filling)))
    }

    pub(super) async fn standing(&self, dropdown: &Subject) -> Result<Standing> {
        let mut standing: Standing = self.page.ask(&dropdown.node, "dropdownStanding").await?;
        self.page.cdp.mask().texts(standing.picks.iter_mut().map(|pick| &mut pick.label));
        Ok(standing)
    }

    /// Whether the option is chosen, and what it is called as a pick.
    pub(super) async fn meet(&self, dropdown: &Subject, option: &Subject) -> Result<(bool, String)> {
        let Node { frame, key } = &dropdown.node;
        let option = Some(option.node.key).filter(|_| option.node.frame.document == frame.document);
        self.page.run(frame, "meetOption", json!([key, option])).await
    }

    async fn shown_now(&mut self, dropdown: &Subject) -> Result<String> {
        Ok(self.look_again().await?.by_node(&dropdown.node).map(shown_by).unwrap_or_default().to_owned())
    }

    /// Where several may be chosen, a second click would take the choice back.
    async fn take(&mut self, dropdown: &Subject, label: &str) -> Result<Names> {
        let mut names = Names(vec![label.to_owned()]);
        let before = self.standing(dropdown).await?;
        // Some lists leave out what is chosen.
        if before.picks.iter().any(|pick| names.has(&pick.label) && (before.has_chips || pick.undo.is_none())) {
            return Ok(names);
        }
        let mut search = self.open_list(dropdown).await?;
        let option = self.find_option(&mut search, label).await?;
        let option = option.ok_or_else(|| missing(dropdown, label, &search.seen))?;
        let (is_chosen, name) = self.meet(dropdown, &option).await?;
        names.0 = vec![option.element.name.clone(), name];
        if !is_chosen {
            self.browser.ids.note_choice(dropdown.element.id, &option.element.name);
            self.click_on(&option).await?;
            self.look_again().await?;
        }
        let now = self.standing(dropdown).await?;
        let is_new = |pick: &&Pick| before.picks.iter().all(|old| old.label != pick.label);
        if let [chip] = now.picks.iter().filter(is_new).collect::<Vec<_>>()[..]
            && now.has_chips
        {
            names.0.push(chip.label.clone());
        }
        if names.is_among(&now.picks) {
            self.clear_filter(dropdown).await?;
        }
        Ok(names)
    }

    async fn clear_filter(&mut self, dropdown: &Subject) -> Result<()> {
        if let Standing { is_open: true, filter: Some(key), .. } = self.standing(dropdown).await? {
            let node = Node { key, ..dropdown.node.clone() };
            if self.page.ask(&node, "focus").await? {
                let text = self.field(&node).await?.value;
                self.erase(&node, &text).await?;
                self.look_again().await?;
            }
        }
        Ok(())
    }

    /// Tries once to take back each choice that is not wanted. Returns what is chosen then.
    async fn drop_others(&mut self, dropdown: &Subject, wanted: &[Names]) -> Result<Vec<Pick>> {
        let mut tried = Vec::new();
        loop {
            let Standing { mut picks, is_open, has_chips, .. } = self.standing(dropdown).await?;
            // A long list draws only some of its ticks, and the field may list them all.
            let shown = self.shown_now(dropdown).await?;
            let parts: Vec<_> = shown.split([',', '，', '、']).map(str::trim).collect();
            if is_open && !has_chips && parts.iter().any(|part| wanted.iter().any(|names| names.has(part))) {
                let unseen: Vec<_> =
                    parts.into_iter().filter(|part| picks.iter().all(|it| it.label != *part)).collect();
                picks.extend(unseen.into_iter().map(|label| Pick { label: label.into(), undo: None }));
            }
            let is_due = |pick: &&Pick| !tried.contains(&pick.label) && !wanted.iter().any(|it| it.has(&pick.label));
            let Some(Pick { label, undo }) = picks.iter().find(is_due).cloned() else { return Ok(picks) };
            let undo = match undo {
                Some(key) => {
                    let element = Element { role: "option".into(), name: label.clone(), ..Element::default() };
                    Some(Subject { node: Node { key, ..dropdown.node.clone() }, element })
                }
                None => {
                    let mut search = self.open_list(dropdown).await?;
                    let option = self.find_option(&mut search, &label).await?;
                    option.filter(|option| fold_tight(&option.element.name) == fold_tight(&label))
                }
            };
            if let Some(undo) = undo {
                self.click_on(&undo).await?;
                self.look_again().await?;
                self.clear_filter(dropdown).await?;
            }
            tried.push(label);
        }
    }

    /// Many lists hand over their choice only as they close, and one that stays open would cover the next field.
    async fn close_list(&mut self, dropdown: &Subject, may_confirm: bool) -> Result<()> {
        if !self.standing(dropdown).await?.is_open {
            return Ok(());
        }
        let look = self.look_again().await?;
        let confirms =
            |it: &Subject| it.element.role == "button" && Meaning::KeepChoice.is_in(&fold_tight(&it.element.name));
        match self.in_list(dropdown, &look).await?.into_iter().find(confirms) {
            Some(button) if may_confirm => self.click_on(&button).await?,
            Some(_) => return Ok(()),
            None => self.page.run(&dropdown.node.frame, "blur", json!([])).await?,
        }
        self.look_again().await?;
        let standing = self.standing(dropdown).await?;
        if standing.is_open && !standing.is_chip_in_the_way {
            self.click_on(dropdown).await?;
            self.look_again().await?;
        }
        // It comes last since it may cancel the choice, and would close a dialog too.
        if !standing.is_in_dialog && standing.is_open && self.standing(dropdown).await?.is_open {
            self.page.ask::<bool>(&dropdown.node, "focusDropdown").await?;
            self.strike("Escape").await?;
        }
        Ok(())
    }
}

fn shown_by(dropdown: &Element) -> &str {
    dropdown.value.as_ref().unwrap_or(&dropdown.name)
}

fn joined(picks: &[Pick]) -> String {
    picks.iter().map(|pick| pick.label.as_str()).collect::<Vec<_>>().join(", ")
}
