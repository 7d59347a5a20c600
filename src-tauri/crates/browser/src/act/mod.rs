//! One action from start to reply: look, act, wait for what it set going, look again, and say what differs.

mod blocks;
mod choose;
mod clicks;
mod compare;
mod date;
mod drag;
mod editor;
mod effect;
mod files;
mod filling;
mod gesture;
mod handouts;
mod keys;
mod navigate;
mod pointer;
mod recover;
mod restore;
mod scroll;
mod secret;
mod selection;
mod sequel;
mod settle;
mod sign_in;
mod texts;
mod turn;
mod typing;
mod wait;
mod witness;

use waymark_protocol::{Action, Fact, Gesture, Observation, Report, Verdict};

pub(crate) use self::choose::NativeOption;
use self::effect::Deed;
pub(crate) use self::keys::Key;
use self::pointer::Stroke;
pub(crate) use self::pointer::{press, turn_wheel};
pub(crate) use self::restore::Typed;
use self::settle::Expecting;
use self::turn::Turn;
pub(crate) use self::witness::{Known, Witnessed, await_effect, reply_to};
use crate::cdp::Block;
use crate::fault::{Fault, Result};
use crate::observe::{self, Look, Moment, Scope};
use crate::{Browser, Reply};

#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    Action(&'a Action),
    Gesture(&'a Gesture),
}

/// Fails only with `Fault::Closed`.
pub(crate) async fn perform(browser: &mut Browser, input: Input<'_>) -> Result<Reply> {
    let news = browser.tabs.follow()?;
    let mut turn = Turn::new(browser, news)?;
    let earlier_blocks = turn.take_blocks();
    turn.is_passive = matches!(
        input,
        Input::Action(Action::Hover { .. } | Action::Scroll { .. } | Action::Back {})
            | Input::Gesture(Gesture::Hover { .. } | Gesture::Scroll { .. } | Gesture::Wait { .. })
    );
    if let Input::Action(Action::Type { text, .. }) | Input::Gesture(Gesture::Type { text, .. }) = input {
        turn.page.cdp.update(|state| state.ledger.note_typed(text));
    }
    let outcome = match input {
        Input::Action(action) => turn.dispatch(action).await,
        Input::Gesture(gesture) => turn.gesture(gesture).await,
    };
    if let (Input::Action(Action::Type { text, replace: None, .. }), Ok(_)) = (input, &outcome) {
        turn.remember_typed(text);
    }
    let outcome = match outcome {
        // The input went in, and the page answered by leaving or asking.
        Err(Fault::Dialog | Fault::Left) if turn.acted => Ok(Deed::Input),
        outcome => outcome,
    };
    turn.conclude(outcome, earlier_blocks).await
}

impl Turn<'_> {
    async fn dispatch(&mut self, action: &Action) -> Result<Deed> {
        match action {
            Action::Observe {} => Ok(Deed::Answer(Box::new(Report::new(Verdict::Answered, Fact::verbatim(""))))),
            Action::Navigate { url } => self.navigate(url).await,
            Action::Back {} => self.back().await,
            Action::Click { id, button, count, times } => {
                self.click(*id, Stroke::new(*button, *count)?, times.unwrap_or(1)).await
            }
            Action::Hover { id } => self.hover(*id).await,
            Action::Drag { id, to, side } => self.drag(*id, *to, *side).await,
            Action::Type { id, text, submit, replace } => self.type_into(*id, text, replace.as_deref(), *submit).await,
            Action::Select { id, option } => self.select(*id, option).await,
            Action::SetDate { id, date } => self.set_date(*id, date).await,
            Action::Press { key, times } => self.press(key, times.unwrap_or(1)).await,
            Action::SelectText { text, id } => self.select_text(text, *id).await,
            Action::Scroll { direction, id } => self.scroll(*direction, *id).await,
            Action::Upload { id, path } => self.upload(*id, path).await,
            Action::Dialog { accept, text } => self.answer_dialog(*accept, text.as_deref()).await,
            Action::SwitchTab { tab } => self.switch_tab(*tab),
            Action::CloseTab { tab } => self.close_tab(*tab).await,
            Action::Wait { text, seconds } => self.wait(text.as_deref(), *seconds).await,
            Action::Find { text } => {
                let look = self.look(Scope::Whole, Moment::During).await?;
                let closed = observe::closed_sections(&self.page, &look).await;
                Ok(Deed::Answer(Box::new(observe::find(&look, &closed, &mut self.browser.ids, &self.page.id, text)?)))
            }
            Action::Read { offset, links } => {
                let look = self.look(if *links { Scope::Linked } else { Scope::Markdown }, Moment::During).await?;
                Ok(Deed::Answer(Box::new(observe::read(&look, offset.unwrap_or_default() as usize, *links)?)))
            }
        }
    }

    async fn conclude(mut self, mut outcome: Result<Deed>, earlier_blocks: Vec<Block>) -> Result<Reply> {
        let mut after = match &outcome {
            Err(fault @ (Fault::Closed | Fault::Crashed | Fault::Hung)) => Err(fault.clone()),
            _ => self.look_afterwards(outcome.as_ref().ok()).await,
        };
        let is_blocked = matches!(after, Err(Fault::Hung)) && self.has_write_under_way();
        if !is_blocked && let Err(fault @ (Fault::Closed | Fault::Crashed | Fault::Hung)) = &after {
            outcome = Err(Fault::refusal(self.recover(fault).await?));
            after = self.look(Scope::Near, Moment::After).await;
        }
        Box::pin(self.restore(&mut outcome, &mut after)).await;
        Box::pin(self.take_handouts()).await;
        let observation = self.observation(&after);
        let has_arrived = matches!(outcome, Ok(Deed::Visit));
        let mut report = effect::report(&mut self, outcome, after.as_ref().ok(), &observation);
        self.tell_blocks(&mut report, earlier_blocks, has_arrived);
        let (said, place) = (self.notices(after.as_ref().ok(), &observation), self.place());
        self.tell_notices(&mut report, &said, after.as_ref().ok());
        self.tell_writes(&mut report, &observation);
        self.browser.cdp.mask().report(&mut report);
        self.page.update(|tab| tab.network.end_action());
        self.browser.cdp.update(|state| state.ledger.end());
        self.browser.interrupted = observation.dialog.as_ref().and(self.before.or(self.browser.interrupted.take()));
        Ok(Reply { report, observation, deed: self.deed, place, said })
    }

    async fn look_afterwards(&mut self, deed: Option<&Deed>) -> Result<Look> {
        let mut expecting = match deed {
            Some(Deed::Visit) => Expecting::Page,
            _ if self.acted => Expecting::Effect,
            _ => Expecting::Nothing,
        };
        let (home, known_news) = (self.page.id.clone(), self.news.len());
        let mut attempts = 0;
        loop {
            let settled = self.settle(expecting).await;
            let news = self.browser.tabs.follow()?;
            if !news.is_empty() {
                self.news.extend(news);
                self.page = self.browser.tabs.current()?;
                // A tab that only passed by, as one for a download does, is not worth two announcements.
                if self.page.id == home {
                    self.news.truncate(known_news);
                }
                expecting = Expecting::Page;
            } else {
                match settled {
                    Ok(()) if Box::pin(self.close_viewer()).await => {}
                    Ok(()) => match self.look(Scope::Near, Moment::After).await {
                        // It navigated again, as a page that redirects by script does.
                        Err(Fault::Left) => expecting = Expecting::Page,
                        look => return look,
                    },
                    Err(Fault::Left) => {}
                    Err(fault) => return Err(fault),
                }
            }
            attempts += 1;
            if attempts == 5 {
                return Err(Fault::Left);
            }
        }
    }

    fn observation(&mut self, after: &Result<Look>) -> Observation {
        self.browser.observations += 1;
        let mut seen = Observation { id: self.browser.observations, ..self.page.cdp.state().facts_of(&self.page.id) };
        self.browser.cdp.mask().tab_facts(&mut seen);
        match after {
            Ok(look) => observe::observation(look, &mut self.browser.ids, seen),
            Err(fault) => observe::unreadable(seen, &fault.said().to_string()),
        }
    }
}
