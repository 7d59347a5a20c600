//! The bar that every tab shows during a recording, and pointing with it. `js/src/bar` draws it.

mod face;
mod pointed;

use std::collections::HashSet;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, select_all};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use waymark_protocol::{Aim, Fact, Language, Point};

use self::face::{Command, Mode, State};
pub use self::pointed::{Pointed, PointedValue};
use crate::Browser;
use crate::cdp::Cdp;
use crate::fault::Result;
use crate::page::{Frame, Node, Page};

/// How soon a page that is loading, or under a dialog, is tried again.
const RETRY: Duration = Duration::from_millis(80);
const DEEPEST_FRAME: usize = 6;

pub enum BarEvent {
    Done,
    /// The bar says that Waymark is working, until [`Bar::ask`] is called.
    Pointed(Pointed),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Press {
    Command(Command),
    Moved(Point),
    Pointed(Option<u32>),
}

/// It is shown until it is dropped, and works beside whatever the [`Browser`] is doing.
pub struct Bar {
    state: watch::Sender<State>,
    events: mpsc::UnboundedReceiver<BarEvent>,
}

impl Browser {
    pub fn bar(&self, language: Language) -> Bar {
        let state = watch::Sender::new(State { language, mode: Mode::Recording, note: None, missed: false, at: None });
        let (told, events) = mpsc::unbounded_channel();
        self.remote.camera.mind_the_bar();
        tokio::spawn(Keeper { state: state.clone(), told }.keep_in_every_tab(self.cdp.clone()));
        Bar { state, events }
    }
}

impl Bar {
    /// Nothing is lost if the future is dropped. It never resolves once the browser has closed.
    pub async fn next(&mut self) -> BarEvent {
        match self.events.recv().await {
            Some(event) => event,
            None => pending().await,
        }
    }

    /// Has the person point, or with no aim go on using the page.
    pub fn ask(&self, aim: Option<Aim>) {
        self.state.send_modify(|it| (it.mode, it.missed) = (aim.map_or(Mode::Recording, Mode::Pointing), false));
    }

    /// Says that what was pointed at will not do.
    pub fn ask_again(&self, aim: Aim) {
        self.state.send_modify(|it| (it.mode, it.missed) = (Mode::Pointing(aim), true));
    }

    pub fn tell(&self, note: impl Into<Fact>) {
        self.state.send_modify(|it| it.note = Some(note.into()));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.state.send_modify(|it| it.mode = Mode::Gone);
    }
}

#[derive(Clone)]
struct Keeper {
    state: watch::Sender<State>,
    told: mpsc::UnboundedSender<BarEvent>,
}

impl Keeper {
    async fn keep_in_every_tab(self, cdp: Cdp) {
        let mut served = HashSet::new();
        while !cdp.state().closed && !self.told.is_closed() {
            for tab in cdp.state().tabs.iter().filter(|tab| served.insert(tab.id.clone())) {
                tokio::spawn(self.clone().keep_in(Page::new(&cdp, tab)));
            }
            tokio::select! {
                () = cdp.until(|state| state.tabs.iter().any(|tab| !served.contains(&tab.id))) => {}
                () = self.told.closed() => {}
            }
        }
    }

    async fn keep_in(self, page: Page) {
        let mut changes = self.state.subscribe();
        while page.read(|_| ()).is_some() && !page.cdp.state().closed {
            let face = json!(changes.borrow_and_update().face());
            let pressed = tokio::select! {
                pressed = attend(&page, None, &face, 0) => pressed,
                _ = changes.changed() => continue,
            };
            match pressed {
                _ if face.is_null() => return,
                Ok(None) => {}
                Ok(Some(frame)) => {
                    let presses: Vec<Press> = page.run(&frame, "takePresses", json!([])).await.unwrap_or_default();
                    presses.into_iter().for_each(|press| self.answer(press, &page, &frame));
                }
                Err(_) => tokio::time::sleep(RETRY).await,
            }
        }
    }

    fn answer(&self, press: Press, page: &Page, frame: &Arc<Frame>) {
        self.state.send_modify(|state| {
            let tell = |event| {
                self.told.send(event).ok();
                Mode::Working
            };
            state.missed = matches!(press, Press::Pointed(None));
            state.mode = match (press, state.mode) {
                (Press::Moved(at), mode) => {
                    state.at = Some(at);
                    mode
                }
                (Press::Command(Command::List), Mode::Recording) => Mode::Pointing(Aim::List),
                (Press::Command(Command::Value), Mode::Recording) => Mode::Pointing(Aim::Value),
                (Press::Command(Command::Done), Mode::Recording)
                | (Press::Command(Command::Cancel), Mode::Pointing(Aim::Element)) => tell(BarEvent::Done),
                (Press::Command(Command::Cancel), Mode::Pointing(_)) => Mode::Recording,
                (Press::Pointed(Some(key)), Mode::Pointing(aim)) => {
                    let node = Node { frame: frame.clone(), key };
                    tell(BarEvent::Pointed(Pointed { aim, tab: page.id.clone(), node }))
                }
                (_, mode) => mode,
            };
        });
    }
}

/// Draws the bar, and waits a while for a press in the frame that `owner` shows, or in one within it.
fn attend<'a>(
    page: &'a Page,
    owner: Option<Node>,
    face: &'a Value,
    depth: usize,
) -> BoxFuture<'a, Result<Option<Arc<Frame>>>> {
    async move {
        let frame = page.frame(owner.as_ref()).await?;
        let keys: Vec<u32> = page.run(&frame, "showBar", json!([face])).await?;
        let inner = keys.into_iter().filter(|_| depth < DEEPEST_FRAME).map(|key| {
            let owner = Node { frame: frame.clone(), key };
            async move {
                match attend(page, Some(owner), face, depth + 1).await {
                    Ok(None) | Err(_) => pending().await,
                    pressed => pressed,
                }
            }
            .boxed()
        });
        let own = async { Ok(page.run::<bool>(&frame, "awaitPress", json!([])).await?.then(|| frame.clone())) };
        select_all(inner.chain([own.boxed()])).await.0
    }
    .boxed()
}
