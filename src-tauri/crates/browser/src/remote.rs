//! A person's way to the page, which works beside whatever the [`Browser`](crate::Browser) is doing.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::input::DispatchMouseEventType::{
    MouseMoved, MousePressed, MouseReleased,
};
use chromiumoxide_cdp::cdp::browser_protocol::input::{DispatchMouseEventParams, InsertTextParams, MouseButton};
use chromiumoxide_cdp::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use futures::future::join_all;
use tokio::sync::Mutex;
use waymark_protocol::{PersonInput, Point, Problem, ProblemCode};

use crate::act::Key;
use crate::camera::Camera;
use crate::cdp::{self, Call, Cdp, Loan};
use crate::facts::{InputRefusal, LaunchFault};
use crate::fault::{Fault, Result};
use crate::page::{PATIENCE, Page};

const MOST_INPUTS: usize = 500;
const LONGEST_TEXT: usize = 10_000;
/// How long the page's handlers get to reformat the last edit.
const LAST_EDIT: Duration = Duration::from_millis(100);

/// Shows the page to a person, and passes on their input while it is lent to them.
#[derive(Clone)]
pub struct Remote {
    cdp: Cdp,
    pub(crate) camera: Camera,
    has_window: bool,
    /// Whether the button is down. Input holds the lock, so none arrives once the page is reclaimed.
    pressed: Arc<Mutex<bool>>,
}

impl Remote {
    pub(crate) fn new(cdp: Cdp, has_window: bool) -> Self {
        Self { cdp, camera: Camera::default(), has_window, pressed: Arc::default() }
    }

    /// For naming the private addresses that the person gives.
    pub fn guard(&self) -> crate::Guard {
        self.cdp.state().guard.clone()
    }

    /// A JPEG of the tab in front, with only secrets masked. It is for showing, not for keeping.
    pub async fn picture(&self) -> Option<Vec<u8>> {
        self.camera.live(&self.front().ok()?).await
    }

    /// From now until [`Remote::reclaim`], whatever is entered in a field becomes a hidden value.
    pub async fn lend(&self) {
        let loan = Loan { opens_choosers: self.has_window };
        self.cdp.update(|state| {
            state.loan = Some(loan);
            state.tabs.iter_mut().for_each(|tab| tab.file_chooser = None);
        });
        self.tell_all_frames(&loan.opening()).await;
    }

    pub async fn reclaim(&self) {
        let mut pressed = self.pressed.lock().await;
        *pressed = false;
        tokio::time::sleep(LAST_EDIT).await;
        self.tell_all_frames(&Loan::closing()).await;
        self.cdp.update(|state| state.loan = None);
    }

    /// A page under a dialog gets the calls once that is answered.
    async fn tell_all_frames(&self, calls: &[Call]) {
        let sessions: Vec<_> = {
            let state = self.cdp.state();
            state.tabs.iter().flat_map(|tab| state.sessions_in(&tab.id)).collect()
        };
        let mut sent = Vec::new();
        for session in &sessions {
            sent.extend(calls.iter().map(|call| self.cdp.send(call.clone().on(session))));
        }
        tokio::select! {
            _ = join_all(sent) => {}
            _ = self.cdp.within(PATIENCE, |state| state.tabs.iter().any(|tab| tab.dialog.is_some())) => {}
        }
    }

    /// What the picture cannot show, a dialog or a file chooser, is told as an error.
    pub async fn send(&self, inputs: &[PersonInput]) -> std::result::Result<(), Problem> {
        let (code, fact) = match self.send_all(inputs).await {
            Ok(()) => return Ok(()),
            Err(Fault::Closed) => return Err(LaunchFault::Closed.into()),
            Err(Fault::Refused { why }) => (ProblemCode::BadInput, why),
            Err(fault) => (ProblemCode::BrowserFailed, InputRefusal::Failed { fault: fault.into() }.into()),
        };
        Err(Problem::new(code, self.cdp.mask().of_secrets().fact(fact)))
    }

    async fn send_all(&self, inputs: &[PersonInput]) -> Result<()> {
        validate(inputs)?;
        let mut pressed = self.pressed.lock().await;
        if Some(self.cdp.state()).is_some_and(|state| state.loan.is_none() && !state.strokes.is_on()) {
            return Err(Fault::refusal(InputRefusal::HandedBack));
        }
        for input in inputs {
            let page = self.front()?;
            let sent = match page.check() {
                Err(Fault::Dialog) => answer_dialog(&page, input).await,
                _ => dispatch(&page, input, &mut pressed).await,
            };
            match sent {
                Ok(()) | Err(Fault::Left) => {}
                Err(Fault::Dialog) => {
                    let message = page.read(|tab| Some(tab.dialog.clone()?.message)).flatten();
                    return Err(Fault::refusal(InputRefusal::Dialog { message: message.unwrap_or_default() }));
                }
                Err(fault) => return Err(fault),
            }
        }
        let page = self.front()?;
        if page.read(|tab| tab.file_chooser.is_some()) == Some(true) {
            page.update(|tab| tab.file_chooser = None);
            return Err(Fault::refusal(InputRefusal::FileChooser));
        }
        Ok(())
    }

    fn front(&self) -> Result<Page> {
        let state = self.cdp.state();
        let tab = state.tabs.iter().max_by_key(|tab| (tab.dialog.is_some(), tab.fronted));
        tab.filter(|_| !state.closed).map(|tab| Page::new(&self.cdp, tab)).ok_or(Fault::Closed)
    }
}

fn validate(inputs: &[PersonInput]) -> Result<()> {
    if inputs.len() > MOST_INPUTS {
        return Err(Fault::refusal(InputRefusal::TooMany { most: MOST_INPUTS }));
    }
    for input in inputs {
        match input {
            PersonInput::Text { text } if text.chars().count() > LONGEST_TEXT => {
                return Err(Fault::refusal(InputRefusal::TooLong { most: LONGEST_TEXT }));
            }
            PersonInput::Key { key } if Key::parse(key).is_none() => {
                return Err(Fault::refusal(InputRefusal::UnknownKey));
            }
            _ => {}
        }
    }
    Ok(())
}

async fn dispatch(page: &Page, input: &PersonInput, pressed: &mut bool) -> Result<()> {
    let mut mouse = |kind, at: Point, clicks: u8, is_down: Option<bool>| {
        *pressed = is_down.unwrap_or(*pressed);
        let button = if *pressed || is_down.is_some() { MouseButton::Left } else { MouseButton::None };
        DispatchMouseEventParams { buttons: Some((*pressed).into()), ..cdp::mouse(kind, at, button, clicks) }
    };
    let event = match input {
        PersonInput::Move { point } => mouse(MouseMoved, *point, 0, None),
        PersonInput::Down { point, clicks } => mouse(MousePressed, *point, *clicks, Some(true)),
        PersonInput::Up { point, clicks } => mouse(MouseReleased, *point, *clicks, Some(false)),
        PersonInput::Wheel { point, dx, dy } => cdp::wheel(*point, *dx, *dy),
        PersonInput::Key { key } => return enter(page, Key::parse(key), "").await,
        PersonInput::Text { text } => {
            // Some fields listen for keys, so a single character is sent as one.
            let key = text.parse().ok().and_then(Key::of);
            return enter(page, key, text).await;
        }
    };
    page.call(event).await.map(drop)
}

async fn enter(page: &Page, key: Option<Key>, text: &str) -> Result<()> {
    let Some(key) = key else { return page.call(InsertTextParams::new(text)).await.map(drop) };
    page.call(key.down()).await?;
    page.call(key.up()).await.map(drop)
}

async fn answer_dialog(page: &Page, input: &PersonInput) -> Result<()> {
    let accept = match input {
        PersonInput::Key { key } if key == "Enter" || key == "Escape" => key == "Enter",
        PersonInput::Text { text } => {
            page.update(|tab| tab.prompt_reply.get_or_insert_default().push_str(text));
            return Ok(());
        }
        PersonInput::Key { .. } | PersonInput::Down { .. } => return Err(Fault::Dialog),
        PersonInput::Move { .. } | PersonInput::Up { .. } | PersonInput::Wheel { .. } => return Ok(()),
    };
    let mut text = String::new();
    page.update(|tab| text = tab.prompt_reply.take().unwrap_or_else(|| tab.prompt_text.clone()));
    if page.read(|tab| tab.asks_to_sign_in()) == Some(true) {
        let login = text.split_once(':').filter(|_| accept);
        page.cdp.update(|state| Arc::make_mut(&mut state.mask).hide(login.unwrap_or_default().1));
        page.cdp.carry_out(|state| state.answer_challenges(&page.id, login)).await;
        return Ok(());
    }
    page.update(|tab| tab.dialog = None);
    page.call(HandleJavaScriptDialogParams { accept, prompt_text: Some(text) }).await.map(drop)
}
