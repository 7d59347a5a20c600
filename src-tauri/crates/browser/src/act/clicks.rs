//! `click`: once, again and again while the control is redrawn, or along a row until one of its cells answers.

use serde_json::json;
use waymark_protocol::{Element, ElementId};
use waymark_text::Meaning;

use super::compare::compare;
use super::effect::{Account, Deed};
use super::pointer::Stroke;
use super::settle::Expecting;
use super::turn::{Subject, Turn};
use crate::facts::{Effect, Refusal};
use crate::fault::{Fault, Result, refuse};
use crate::observe::{Look, Moment, Scope, Standing};

const MOST_CLICKS: u32 = 60;
const MOST_CELLS: usize = 8;
/// A page that redirects by script is left again while it is looked at.
const MOST_LOOKS: usize = 4;

impl Turn<'_> {
    pub async fn click(&mut self, id: ElementId, stroke: Stroke, times: u32) -> Result<Deed> {
        if !(1..=MOST_CLICKS).contains(&times) {
            refuse!(TimesOutOfRange { most: MOST_CLICKS });
        }
        let subject = self.begin_on(id).await?;
        let subject = Box::pin(self.enable_by_leaving(subject)).await?;
        if times > 1 {
            return Box::pin(self.click_repeatedly(subject, stroke, times)).await;
        }
        let is_row = subject.element.role == "clickable" && self.choose_cell(&subject, 0).await?;
        match self.strike_on(&subject, stroke).await {
            Err(Fault::Refused { .. }) if self.has_loaded_unasked(&subject) => {
                return Ok(Deed::Did(Effect::LoadedUnasked { element: subject.label() }));
            }
            struck => struck?,
        }
        for rank in 1..MOST_CELLS {
            if !(is_row && Box::pin(self.came_to_nothing()).await? && self.choose_cell(&subject, rank).await?) {
                break;
            }
            self.strike_on(&subject, stroke).await?;
        }
        Ok(Deed::Input)
    }

    /// A "More" button may give way to its rows as soon as it is scrolled into view.
    fn has_loaded_unasked(&self, Subject { element, .. }: &Subject) -> bool {
        let is_gone = self.browser.ids.get(element.id).is_some_and(|entry| entry.standing == Standing::Gone);
        is_gone && !self.acted && Meaning::More.is_in(&element.name) && !Meaning::Remove.is_in(&element.name)
    }

    async fn choose_cell(&self, row: &Subject, rank: usize) -> Result<bool> {
        self.page.run(&row.node.frame, "chooseCell", json!([row.node.key, rank])).await
    }

    /// Nothing shows, and nothing was asked for or sent, so another try cannot do anything twice.
    async fn came_to_nothing(&mut self) -> Result<bool> {
        let deliberated = self.page.cdp.deliberation();
        let after = self.look_after_click().await?;
        let is_idle = self.page.read(|tab| {
            tab.network.answered.is_empty() && tab.network.pending().next().is_none() && tab.file_chooser.is_none()
        });
        let is_unruled = self.page.cdp.deliberation() == deliberated;
        let has_written = self.page.cdp.state().ledger.writes_since(self.started).next().is_some();
        Ok(is_idle == Some(true) && is_unruled && !has_written && !self.has_changed(&after))
    }

    /// The rest of the reply tells of the last click, since each is measured from the page just before it.
    async fn click_repeatedly(&mut self, mut subject: Subject, stroke: Stroke, times: u32) -> Result<Deed> {
        let deliberated = self.page.cdp.deliberation();
        self.strike_on(&subject, stroke).await?;
        let mut done = 1;
        let why = loop {
            let after = match self.look_after_click().await {
                Err(fault @ (Fault::Dialog | Fault::Left)) => break fault.said(),
                after => after?,
            };
            // One ruling must not cover many writes.
            if self.page.cdp.deliberation() > deliberated && done < times {
                break Effect::ClickWasHeld.into();
            }
            if !self.has_changed(&after) {
                break Effect::ClickWasIdle.into();
            }
            if done == times {
                return Ok(Deed::Did(Effect::ClickedOften { times }));
            }
            let Some(next) = self.before.as_ref().and_then(|before| successor(&subject, before, &after)) else {
                break Refusal::Gone { element: subject.label() }.into();
            };
            subject = next;
            self.before = Some(self.look(Scope::Near, Moment::Before).await?);
            match self.strike_on(&subject, stroke).await {
                Ok(()) | Err(Fault::Dialog | Fault::Left) => done += 1,
                Err(fault @ Fault::Refused { .. }) => break fault.said(),
                Err(fault) => return Err(fault),
            }
        };
        let said = Effect::ClickedFewer { done, times, why };
        if done > 1 {
            return Ok(Deed::Did(said));
        }
        self.notes.push(said);
        Ok(Deed::Input)
    }

    async fn look_after_click(&mut self) -> Result<Look> {
        for _ in 0..MOST_LOOKS {
            self.settle(Expecting::Effect).await?;
            match self.look(Scope::Near, Moment::After).await {
                Err(Fault::Left) => {}
                look => return look,
            }
        }
        Err(Fault::Left)
    }

    fn has_changed(&self, after: &Look) -> bool {
        let Some(before) = &self.before else { return true };
        let documents = |look: &Look| look.frames.iter().map(|frame| frame.document.clone()).collect::<Vec<_>>();
        let mut account = Account::default();
        compare(&mut account, self, &Deed::Input, before, after);
        let state = self.page.cdp.state();
        account.changed
            || documents(before) != documents(after)
            || before.url != after.url
            || state.tab_opened > Some(self.started)
            || state.transfers.iter().any(|transfer| transfer.began > self.started)
    }
}

/// The same control after a redraw, which may have changed its figures and the text around it.
fn successor(subject: &Subject, before: &Look, after: &Look) -> Option<Subject> {
    if let Some(same) = after.by_id(subject.element.id) {
        return Some(Subject::new(same));
    }
    let gist = |it: &Element| (it.role.clone(), it.name.replace(|letter: char| letter.is_ascii_digit(), ""));
    let wanted = gist(&subject.element);
    let [were, are] = [before, after]
        .map(|look| look.controls().filter(|(_, control)| gist(&control.element) == wanted).collect::<Vec<_>>());
    let at = were.iter().position(|(_, control)| control.element.id == subject.element.id)?;
    // Among rows, the button in the same place is another record's.
    let is_certain = were.len() == are.len() && (were.len() == 1 || !were[at].1.context.row);
    is_certain.then(|| Subject::new(are[at]))
}
