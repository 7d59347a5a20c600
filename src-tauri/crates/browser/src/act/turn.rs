//! The state of one action under way, and the step from an id to the element that it still names.

use std::time::Instant;

use serde_json::json;
use waymark_protocol::{Element, ElementId, Fact, Target};

use super::settle::Expecting;
use crate::Browser;
use crate::facts::{Effect, Mention, label};
use crate::fault::{Fault, Result, refuse};
use crate::observe::{self, Look, Moment, Scope, Standing};
use crate::page::{Node, Page};

pub(super) struct Turn<'a> {
    pub browser: &'a mut Browser,
    pub page: Page,
    /// The page just before the action's first input.
    pub before: Option<Look>,
    pub started: Instant,
    /// When a person's next input began, if that was before this one's effects were over.
    pub overtaken: Option<Instant>,
    /// Input has reached the page.
    pub acted: bool,
    /// The caller compares pictures, and so knows better whether a canvas changed.
    pub by_sight: bool,
    /// It only moves the pointer or scrolls, so what leaves meanwhile is seldom its doing.
    pub is_passive: bool,
    /// Its number in the ledger, once it is about to send input.
    pub deed: Option<u32>,
    pub target: Option<Target>,
    /// What happened to tabs and loading along the way.
    pub news: Vec<Effect>,
    /// What is worth saying, but is no effect.
    pub notes: Vec<Effect>,
    /// How many documents the tab had shown when the action began.
    pub documents: u32,
}

/// An element as it is now, and where to find it.
#[derive(Clone)]
pub(super) struct Subject {
    pub node: Node,
    pub element: Element,
}

impl Subject {
    pub fn new((node, control): (&Node, &observe::Control)) -> Self {
        Self { node: node.clone(), element: control.element.clone() }
    }

    pub fn label(&self) -> Fact {
        label(&self.element)
    }
}

impl<'a> Turn<'a> {
    pub fn new(browser: &'a mut Browser, news: Vec<Effect>) -> Result<Self> {
        let page = browser.tabs.current()?;
        Ok(Self::on(browser, page, news))
    }

    pub fn on(browser: &'a mut Browser, page: Page, news: Vec<Effect>) -> Self {
        let (notes, documents) = (Vec::new(), page.generation(&page.id));
        Self {
            browser,
            page,
            notes,
            documents,
            before: None,
            started: Instant::now(),
            overtaken: None,
            acted: false,
            by_sight: false,
            is_passive: false,
            deed: None,
            target: None,
            news,
        }
    }

    /// Whether what happened then may be this action's doing.
    pub fn spans(&self, time: Instant) -> bool {
        time >= self.started && self.overtaken.is_none_or(|end| time < end)
    }

    pub async fn look(&mut self, scope: Scope, moment: Moment) -> Result<Look> {
        observe::look(&self.page, &mut self.browser.ids, scope, moment).await
    }

    /// Waits for the last input's effects, in an action of several inputs.
    pub async fn look_again(&mut self) -> Result<Look> {
        self.settle(Expecting::Progress).await?;
        self.look(Scope::Near, Moment::During).await
    }

    pub fn watch_requests(&mut self) {
        self.started = Instant::now();
        self.page.update(|tab| {
            tab.network.begin_action();
            tab.file_chooser = None;
        });
    }

    /// Takes the look that the action's effect is measured from.
    pub async fn begin(&mut self) -> Result<&Look> {
        self.settle(Expecting::Nothing).await?;
        self.watch_requests();
        if self.deed.is_none() {
            self.page.cdp.update(|state| self.deed = Some(state.ledger.begin(self.is_passive)));
        }
        let look = self.look(Scope::Near, Moment::Before).await?;
        let controls = look.controls().map(|(node, control)| (node.identity(), control.element.clone())).collect();
        if let Some(deed) = self.deed {
            self.page.cdp.update(|state| state.ledger.places.note_controls(deed, controls));
        }
        Ok(self.before.insert(look))
    }

    /// Begins the action, and makes sure that the id means what it meant when it was shown.
    pub async fn begin_on(&mut self, id: ElementId) -> Result<Subject> {
        self.page.check()?;
        self.begin().await?;
        let subject = self.resolve(id).await;
        let shown = self.browser.ids.get(id).map(|entry| entry.shown.clone());
        self.target = shown.map(|element| Target { element, point: None });
        subject
    }

    pub async fn resolve(&mut self, id: ElementId) -> Result<Subject> {
        if let Some(near) = self.before.as_ref().and_then(|look| look.by_id(id)).map(Subject::new) {
            return self.vouch(id).map(|_| near);
        }
        // Its replacement may be out of reach.
        if self.browser.ids.get(id).is_some_and(|entry| entry.standing == Standing::Gone) {
            self.look(Scope::Whole, Moment::During).await?;
        }
        let subject = self.vouch(id)?;
        match self.page.run::<Option<String>>(&subject.node.frame, "wording", json!([subject.node.key])).await {
            Ok(Some(mut now)) if self.browser.ids.get(id).is_some_and(|entry| !entry.still_says(&now)) => {
                self.browser.cdp.mask().text(&mut now);
                refuse!(SaysOtherwise { element: subject.label(), now })
            }
            Ok(Some(_)) => Ok(subject),
            Ok(None) | Err(Fault::Left) => refuse!(Gone { element: subject.label() }),
            Err(fault) => Err(fault),
        }
    }

    /// The element by the latest look that took it in, unless it has changed since it was shown.
    pub fn vouch(&self, id: ElementId) -> Result<Subject> {
        let ids = &self.browser.ids;
        let Some(entry) = ids.get(id) else {
            match ids.was_given(id) {
                true => refuse!(OldId { id }),
                false => refuse!(NoSuchId { id }),
            }
        };
        let element = describe(&entry.shown);
        match entry.standing {
            _ if entry.tab != self.page.id => match self.browser.tabs.number_of(&entry.tab) {
                0 => refuse!(InClosedTab { element }),
                tab => refuse!(InOtherTab { element, tab }),
            },
            Standing::Gone => refuse!(Gone { element }),
            Standing::Became(heir) => {
                let now = ids.get(heir).map(|heir| describe(&heir.shown));
                refuse!(Became { element, now })
            }
            Standing::Live if !entry.reads_as_shown() => refuse!(SurroundingsChanged { element }),
            Standing::Live => Ok(Subject { node: entry.node.clone(), element: entry.shown.clone() }),
        }
    }
}

fn describe(element: &Element) -> Fact {
    match element.context.as_str() {
        "" => label(element),
        context => Mention::Beside { element: label(element), context: context.into() }.into(),
    }
}
