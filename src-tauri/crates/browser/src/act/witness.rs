//! The effect of input that a person sent, told as that of an action.

use std::time::Instant;

use waymark_protocol::{Element, Notice, Observation, Target};

use super::effect::{self, Deed, Filling};
use super::settle::Expecting;
use super::turn::{Subject, Turn};
use crate::facts::Effect;
use crate::fault::Result;
use crate::observe::Look;
use crate::page::{Node, Page};
use crate::{Browser, Reply};

/// What is known of the input, before the page is compared.
pub(crate) enum Known {
    Input,
    Visit,
    Did(Effect),
    Filled { node: Node, element: Box<Element>, was: String, text: String },
}

pub(crate) struct Witnessed {
    pub page: Page,
    pub before: Option<Look>,
    pub began: Instant,
    /// When the next input began, if the page was not at rest by then.
    pub overtaken: Option<Instant>,
    pub deed: Option<u32>,
    pub target: Option<Target>,
    pub news: Vec<Effect>,
    pub passing: Vec<Notice>,
}

/// Waits for what the input set going.
pub(crate) async fn await_effect(browser: &mut Browser, page: &Page, began: Instant, is_new_page: bool) -> Result<()> {
    let mut turn = Turn { started: began, ..Turn::on(browser, page.clone(), Vec::new()) };
    turn.settle(if is_new_page { Expecting::Page } else { Expecting::Effect }).await
}

pub(crate) fn reply_to(
    browser: &mut Browser,
    Witnessed { page, before, began, overtaken, deed, target, news, passing }: Witnessed,
    known: Known,
    after: Option<&Look>,
    observation: Observation,
) -> Reply {
    let turn = Turn::on(browser, page, news);
    let mut turn = Turn { before, started: began, overtaken, deed, target, acted: true, ..turn };
    let outcome = match known {
        Known::Input => Deed::Input,
        Known::Visit => Deed::Visit,
        Known::Did(effect) => Deed::Did(effect),
        Known::Filled { node, element, was, text } => {
            let (secret, subject) = (element.password, Subject { node, element: *element });
            Deed::Filled(Box::new(Filling { is_final: true, secret, ..Filling::new(&subject, &was, text) }))
        }
    };
    let has_arrived = matches!(outcome, Deed::Visit);
    let mut report = effect::report(&mut turn, Ok(outcome), after, &observation);
    turn.tell_blocks(&mut report, Vec::new(), has_arrived);
    let (said, place) = (turn.notices_with(passing, after, &observation), turn.place());
    turn.tell_notices(&mut report, &said, after);
    turn.tell_writes(&mut report, &observation);
    turn.browser.cdp.mask().report(&mut report);
    Reply { report, observation, deed, place, said }
}
